import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { versionsToJudge } from '@keelguard/core/engine/ruleset';
import { Downloads } from '@keelguard/core/host/download/downloads';
import { fileLocator } from '@keelguard/core/host/file-locator';
import { pluginsSettled } from '@keelguard/core/host/plugins/running';
import type { ManifestFile } from '@keelguard/core/manifest/file';
import { listed } from '@keelguard/core/object/show';
import { UserError } from '@keelguard/core/object/user-error';
import { noticesOf } from '@keelguard/core/report/notices';
import { formatTestJson } from '@keelguard/core/report/test/json';
import { formatTestJunit } from '@keelguard/core/report/test/junit';
import { hasPassed, type TestRun } from '@keelguard/core/report/test/result';
import { formatTestText } from '@keelguard/core/report/test/text';
import { type Input, loadEach } from '@keelguard/core/workflows/load/load';
import { arrangeFixtures } from '@keelguard/core/workflows/test/fixtures';
import { runTests } from '@keelguard/core/workflows/test/run-tests';
import { type Command, Option } from 'commander';
import { gatherInput } from '../check-input.js';
import { EXIT_FINE, EXIT_NO, type Io, painterFor, tell } from '../io.js';
import { addJudgingOptions, type JudgingFlags } from '../judging-flags.js';
import { addRenderOptions, type RenderFlags } from '../render-flags.js';
import { loadFixtures } from '../test-loading.js';
import { type VarFlag, varOption } from '../var-flag.js';

const FORMATS = {
  text: (run, io) => formatTestText(run, painterFor(io)),
  junit: (run, io) => formatTestJunit(run, fileLocator(io)),
  json: formatTestJson,
} satisfies Record<string, (run: TestRun, io: Io) => string>;

interface TestFlags extends JudgingFlags, RenderFlags, VarFlag {
  output: keyof typeof FORMATS;
}

export function addTestCommand(program: Command, io: Io): void {
  const command = program
    .command('test')
    .description('Test policies and plugins with manifests that say which findings they expect')
    .argument('<paths...>', 'files, folders, or - for stdin');
  addRenderOptions(addJudgingOptions(command))
    .addOption(varOption())
    .addOption(
      new Option('-o, --output <format>', 'the format of the report').choices(Object.keys(FORMATS)).default('text'),
    )
    .action(async (paths: string[], flags: TestFlags) => {
      const { run, notices } = await test(paths, flags, io);
      await pluginsSettled();
      if (run.tests.length === 0)
        throw new UserError(`found no test in ${listed(paths, 'or')}; a test is a manifest that is not a policy`);
      for (const notice of notices) tell(io, `warning: ${notice}`);
      io.stdout.write(FORMATS[flags.output](run, io));
      io.setExitStatus(run.tests.every(hasPassed) ? EXIT_FINE : EXIT_NO);
    });
}

async function test(paths: string[], flags: TestFlags, io: Io): Promise<{ run: TestRun; notices: string[] }> {
  const { crds = [], existing = [], namespace, values, release, allowRemote, kubernetesVersion } = flags;
  const downloads = new Downloads({ cwd: io.cwd, env: io.env, allowRemote, cache: flags.cache });
  const { added, loadedConfig, ...input } = await gatherInput(
    {
      ...{ paths, crds, existing, namespace, downloads, allowRemote },
      config: flags.config,
      vars: flags.var,
      rendering: { values, release },
      schemaLocations: flags.schemaLocation,
      kubernetesVersions: flags.writtenVersions,
      targetsFor: (config) =>
        versionsToJudge({ config, kubernetesVersions: kubernetesVersion }).map((one) => ({ kubernetesVersion: one })),
      load: loadFixtures,
    },
    io,
  );
  // The config's sets are the clusters of the repository, and would hide existing objects from those of the tests.
  const request = { ...input, config: { ...loadedConfig.config, sets: [] }, namespace, now: io.now() };
  const versions = versionsToJudge({ ...request, kubernetesVersions: kubernetesVersion });
  const fixtures = arrangeFixtures(request, versions, {
    files: new Set(loadedConfig.files.policies.map(({ file }) => realpathSync.native(resolve(io.cwd, file)))),
    objects: loadedConfig.policyObjects,
  });
  const loadAs = (files: ManifestFile[]): Input[] => loadEach({ ...request, config: fixtures.config, files }, versions);
  const inputs = loadAs(fixtures.files);
  if (allowRemote) await added.load().fetchFor(inputs, request);
  const run = runTests(inputs, () => loadAs(fixtures.together), fixtures, request);
  run.check.notices.push(...downloads.notices, ...(added.loaded?.gapsIn(run.check).notices ?? []));
  return { run, notices: [...noticesOf(run.check), ...downloads.reminders] };
}
