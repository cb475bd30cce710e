import { scratchFolder } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import { chartFile, PATH, rendererPaths } from '../../test/renderers.js';
import { keelguard, manifest } from '../../test/support.js';

/** Written without quotes, each breaks a parser. */
const PASSWORDS = [
  '*S3cr3t',
  '{{S3cr3t}}',
  '!!int S3cr3t',
  '{[S3cr3t]: a}',
  '&S3cr3t [*S3cr3t]',
  '@S3cr3t',
  'a: S3cr3t',
];
const secret = (password) => manifest('Secret', 's', `stringData:\n  password: ${password}\n`);

async function expectConcealed(files, PATH) {
  const { status, stdout, stderr } = await keelguard(['check', '.'], { cwd: scratchFolder(files), env: { PATH } });

  expect(stdout + stderr).not.toContain('S3cr3t');
  expect(status).toBe(1);
}

describe.runIf(PATH)('Kustomize tells no secret', () => {
  const generator = (rest) => ({ 'kustomization.yaml': `secretGenerator: [{name: db, ${rest}}]` });

  it.each(PASSWORDS)('of a resource with the password %s', (password) =>
    expectConcealed({ 'kustomization.yaml': 'resources: [s.yaml]', 's.yaml': secret(password) }, PATH),
  );

  it.each([
    ['a literal beside a bad one', generator('literals: [password=S3cr3t, token]')],
    ['a literal with a comma', generator('literals: [password=abc,S3cr3t]')],
    ['a literal with no key', generator('literals: ["=S3cr3t"]')],
    ['literals that are a map', generator('literals: [{password: S3cr3t}]')],
    ['literals that are no list', generator('literals: password=S3cr3t')],
    ['a wrapped line of an env file', { ...generator('envs: [.env]'), '.env': 'KEY=abc\nS3cr3t/xx==\n' }],
    ['an env file in Latin-1', { ...generator('envs: [.env]'), '.env': Buffer.from('KEY=S3cr3t\xe9\n', 'latin1') }],
    ['a resource with no kind', { 'kustomization.yaml': 'resources: [s.yaml]', 's.yaml': 'data:\n  a: S3cr3t\n' }],
    [
      'a resource with no name',
      { 'kustomization.yaml': 'resources: [s.yaml]', 's.yaml': 'apiVersion: v1\nkind: Secret\ndata:\n  a: S3cr3t\n' },
    ],
    [
      'a JSON patch that is broken',
      {
        'kustomization.yaml':
          'patches: [{target: {kind: Secret}, patch: "- op: add\\n  path: /data/a\\n  value: S3cr3t: ["}]',
      },
    ],
  ])('of %s', (_, files) => expectConcealed(files, PATH));
});

describe.each(Object.entries(rendererPaths ?? {}))('%s tells no secret', (_, PATH) => {
  const chart = (values, expression = '{{ .Values.password }}') => ({
    'Chart.yaml': chartFile('app'),
    'values.yaml': values,
    'templates/s.yaml': secret(expression),
  });
  const schema = (password) => ({
    'values.schema.json': JSON.stringify({
      $schema: 'http://json-schema.org/draft-07/schema#',
      properties: { password },
    }),
  });

  it.each(PASSWORDS)('of the password %s, in values or from a template', async (password) => {
    await expectConcealed(chart(`password: ${password}`), PATH);
    await expectConcealed(chart(`password: '${password}'`), PATH);
  });

  it.each([
    ['a value that misses its pattern', { ...chart('password: S3cr3t'), ...schema({ pattern: '^x$' }) }],
    ['a value that misses its format', { ...chart('password: S3cr3t'), ...schema({ format: 'uuid' }) }],
    ['a value that is no list', chart('password: S3cr3t', '{{ range .Values.password }}{{ end }}')],
    [
      'a value that takes the place of a map',
      {
        ...chart('db: {auth: S3cr3t}', '{{ fail "no" }}'),
        'charts/db/Chart.yaml': chartFile('db'),
        'charts/db/values.yaml': 'auth: {password: S3cr3t}',
      },
    ],
  ])('of %s', (_, files) => expectConcealed(files, PATH));
});
