// Holds Keelguard's verdicts against a real API server's. Usage: npm run differential -- --help
import { writeFileSync } from 'node:fs';
import { describeSystemError } from '../../packages/core/src/host/system-error.js';
import { UserError } from '../../packages/core/src/object/user-error.js';
import { findPrograms, ProgramsMissingError, startControlPlane } from '../../packages/testkit/src/index.js';
import { ADMISSION_PLANE } from './admission/controllers.js';
import { runAdmission } from './admission/run.js';
import { HELP, type Options, parseOptions } from './options.js';
import { formatJsonLines, formatReport } from './report.js';
import { runDifferential } from './run.js';

/** The admission mode stores thousands of objects. */
const THROWAWAY_DATA = { ETCD_UNSAFE_NO_FSYNC: 'true', GOGC: '200' };

try {
  const options = parseOptions(process.argv.slice(2));
  if (options.help) process.stdout.write(HELP);
  else process.exitCode = (await run(options)) ? 0 : 1;
} catch (error) {
  console.error(error instanceof UserError || error instanceof ProgramsMissingError ? error.message : error);
  process.exitCode = 2;
}

async function run(options: Options): Promise<boolean> {
  // A path that cannot be written should not cost a long run.
  if (options.out) write(options.out, '', 'a');
  const { kubernetesVersion: version, featureGates } = options;
  const plane = await startControlPlane(await findPrograms({ version }), {
    featureGates,
    ...(options.admission ? { ...ADMISSION_PLANE, env: THROWAWAY_DATA } : {}),
  });
  try {
    console.log(`Kubernetes ${plane.version}, --seed ${options.seed}\n`);
    if (options.admission) {
      const tally = await runAdmission(plane, options);
      process.stdout.write(tally.format());
      if (options.out) write(options.out, tally.toJsonLines(), 'w');
      return tally.passes;
    }
    const tally = await runDifferential(plane, options);
    process.stdout.write(formatReport(tally));
    if (options.out) write(options.out, formatJsonLines(tally), 'w');
    return tally.passes && (options.manifests !== undefined || tally.badSeeds.length === 0);
  } finally {
    await plane.stop();
  }
}

function write(file: string, text: string, flag: 'a' | 'w'): void {
  try {
    writeFileSync(file, text, { flag });
  } catch (error) {
    throw new UserError(`--out: cannot write ${file}: ${describeSystemError(error)}`);
  }
}
