import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { startKeelguard } from '../../test/process.js';
import { keelguard, manifest, root } from '../../test/support.js';

const CONFIG = 'apiVersion: keelguard.dev/v1alpha1\nkind: Config\nlabels: {require: [{selector: team}]}\n';
const configMaps = (count) => Array.from({ length: count }, (_, at) => manifest('ConfigMap', `A${at}`)).join('---\n');

function checkWaitingForThreads(cwd, count, program = 'keelguard.js', prelude = ':') {
  const preload = join(root, 'apps/cli/test/wait-for-threads.cjs');
  const command = [process.execPath, '-r', preload, join(root, 'dist', program), 'check', '.', '-o', 'json'];
  const { status, output } = spawnSync('bash', ['-c', `${prelude}; exec "$@"`, '-', ...command, `--threads=${count}`], {
    cwd,
    env: { PATH: process.env.PATH },
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  return { status, stdout: output[1], stderr: output[2], delivered: Number(output[3]) };
}

describe('the threads of a check', () => {
  it('judge by the bundled catalogue too', () => {
    const issuer = (at) => manifest('Issuer', `a${at}`, 'spec: { selfSinged: {}, future: 1 }\n', 'cert-manager.io/v1');
    const cwd = scratchFolder({ 'a.yaml': Array.from({ length: 3000 }, (_, at) => issuer(at)).join('---\n') });

    const [alone, shared] = [1, 2].map((count) => checkWaitingForThreads(cwd, count));

    expect(JSON.parse(alone.stdout).summary).toMatchObject({ errors: 3000, warnings: 3000, unchecked: 0 });
    expect(shared.stdout).toBe(alone.stdout);
    expect(shared.delivered).toBeGreaterThan(1000);
  });

  // The two ways into the built program: with the code that was compiled for this Node, and without.
  it.each(['keelguard.js', 'main.mjs'])('of %s do their part, and leave the output as it is', (program) => {
    const cwd = scratchFolder({ 'keelguard.yaml': CONFIG, 'a.yaml': configMaps(4000) });

    const { delivered, ...alone } = checkWaitingForThreads(cwd, 1, program);

    expect(JSON.parse(alone.stdout).summary).toMatchObject({ invalid: 4000, errors: 8000 });
    expect(delivered).toBe(0);
    for (const count of [2, 4]) {
      const { delivered, ...shared } = checkWaitingForThreads(cwd, count, program);
      expect(shared).toEqual(alone);
      expect(delivered).toBeGreaterThan(1000);
    }
  });

  it('deliver nothing that rests on the size of their stack', () => {
    const rule = `[dyn(1)]${`.map(x, dyn(${'['.repeat(100)}x${']'.repeat(100)}))`.repeat(60)}.all(y, y != y)`;
    const spec = { type: 'object', 'x-kubernetes-validations': [{ rule }] };
    const schema = { openAPIV3Schema: { type: 'object', properties: { spec } } };
    const versions = [{ name: 'v1', served: true, storage: true, schema }];
    const definition = { group: 'a.example', scope: 'Namespaced', names: { kind: 'Deep', plural: 'deeps' }, versions };
    const crdRest = `spec: ${JSON.stringify(definition)}\n`;
    const cwd = scratchFolder({
      'a.yaml': manifest('CustomResourceDefinition', 'deeps.a.example', crdRest, 'apiextensions.k8s.io/v1'),
      'b.yaml': configMaps(1000),
      'c.yaml': manifest('Deep', 'a', 'spec: {}\n', 'a.example/v1'),
    });

    const alone = checkWaitingForThreads(cwd, 1);

    expect(alone.stdout).toContain('kubernetes/cel-unevaluated');
    expect(checkWaitingForThreads(cwd, 2)).toEqual(alone);
  });

  it.runIf(process.platform === 'linux')('are not started where addresses are short', () => {
    const cwd = scratchFolder({ 'a.yaml': configMaps(4000) });

    expect(checkWaitingForThreads(cwd, 4, 'keelguard.js', 'ulimit -v 64000000')).toEqual(
      checkWaitingForThreads(cwd, 1),
    );
  });

  it('are not started beside a policy', () => {
    const policy = (kind, spec) => manifest(kind, 'a', `spec: ${spec}\n`, 'admissionregistration.k8s.io/v1');
    const matching =
      "{resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]}";
    const cwd = scratchFolder({
      'keelguard.yaml': `${CONFIG}policies: [policy.yaml]\nignorePaths: [policy.yaml]\n`,
      'policy.yaml': [
        policy('ValidatingAdmissionPolicy', `{matchConstraints: ${matching}, validations: [{expression: 'false'}]}`),
        policy('ValidatingAdmissionPolicyBinding', '{policyName: a, validationActions: [Deny]}'),
      ].join('---\n'),
      'a.yaml': configMaps(1000),
    });

    expect(checkWaitingForThreads(cwd, 2)).toMatchObject({ stdout: expect.stringContaining('policy/a'), delivered: 0 });
  });

  it('are not started beside a plugin, which may keep state', async () => {
    const config = `${CONFIG}plugins: [./rules.mjs]\n`;
    const rules = `import { isMainThread } from 'node:worker_threads';
      import { writeFileSync } from 'node:fs';
      writeFileSync(new URL(isMainThread ? 'main' : 'thread', import.meta.url), '');
      export default [{ id: 'acme/a', severity: 'error', description: 'A.', remedy: 'B.', checks: [{ group: '', kind: 'Pod' }], check: () => [] }];`;
    const cwd = scratchFolder({ 'keelguard.yaml': config, 'rules.mjs': rules });

    await startKeelguard(['check', '--config', join(cwd, 'keelguard.yaml'), '--threads=2'], '', configMaps(8000))
      .result;

    expect(['main', 'thread'].map((name) => existsSync(join(cwd, name)))).toEqual([true, false]);
  });

  it.each(['0', '17', '1.5', 'all'])('cannot number %s', async (count) => {
    expect(await keelguard(['check', '--threads', count])).toMatchObject({
      status: 2,
      stderr: `keelguard: --threads: expected a whole number from 1 to 16, but found "${count}"\n`,
    });
  });
});
