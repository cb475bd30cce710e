import { describeCluster } from '@keelguard/testkit/vitest';
import { expect, it } from 'vitest';
import { object } from '../../test/manifests.js';
import { site, UNCHECKED } from '../../test/support.js';

const secret = (rest, metadata = '') => `apiVersion: v1\nkind: Secret\n${rest}\nmetadata:\n  name: db\n${metadata}`;

function loginDefinition(group, rule) {
  const spec = {
    type: 'object',
    properties: { pin: { type: 'string', format: 'password', maxLength: 64 } },
    'x-kubernetes-validations': [rule],
  };
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec } } };
  return object('apiextensions.k8s.io/v1', 'CustomResourceDefinition', `logins.${group}`, {
    spec: {
      group,
      scope: 'Namespaced',
      names: { kind: 'Login', plural: 'logins' },
      versions: [{ name: 'v1', served: true, storage: true, schema }],
    },
  });
}

await describeCluster('a sync shows no secret', (cluster) => {
  const slips = [
    ['the tail of a value', secret('stringData: {password: abc,S3cr3t!Tail}')],
    ['an alias in a label', secret('stringData: {password: &v S3cr3t!}', '  labels: {a: *v}')],
  ];

  it.each([...slips, ['an alias in the namespace', secret('stringData: {password: &v S3cr3t!}', '  namespace: *v')]])(
    'when it refuses %s',
    async (_, manifest) => {
      const result = await (await site(cluster())).sync(manifest);

      expect(result.status).toBe('refused');
      expect(JSON.stringify(result)).toMatch(/^(?!.*S3cr3t).*\(hidden\)/);
    },
  );

  it.each([
    ['a value that is read as an alias', secret('stringData:\n  password: *S3cr3t')],
    ['a value that is read as a tag', secret('stringData:\n  password: !!S3cr3t" x')],
    ['a Secret that a missing "---" has renamed', `${secret('data: {a: b,S3cr3t!}')}kind: ConfigMap`],
  ])('when its input is in doubt for %s', async (_, manifest) => {
    const result = await (await site(cluster())).sync(manifest);

    expect(result).toMatchObject({ status: 'refused', problems: [expect.stringMatching(/^<input>:\d+:\d+: /)] });
    expect(JSON.stringify(result)).not.toContain('S3cr3t');
  });

  it.each(slips)('when the server refuses %s', async (_, manifest) => {
    const result = await (await site(cluster())).sync(manifest, UNCHECKED);

    expect(result.objects).toMatchObject([{ action: 'failed', reason: expect.stringContaining('(hidden)') }]);
    expect(JSON.stringify(result)).not.toContain('S3cr3t');
  });

  it('when the server quotes the old and the new password of a custom resource', async () => {
    const here = await site(cluster());
    const login = (pin) => object(`${here.group}/v1`, 'Login', 'a', { spec: { pin } });
    const rule = { rule: 'self.pin == oldSelf.pin', messageExpression: "'from ' + oldSelf.pin + ' to ' + self.pin" };
    await here.given([loginDefinition(here.group, rule)], { source: 'definitions' });
    await here.given([login('old-S3cr3t')]);

    const result = await here.sync([login('new-S3cr3t')]);

    expect(result.objects).toMatchObject([
      { action: 'failed', reason: expect.stringContaining('from (hidden) to (hidden)') },
    ]);
    expect(JSON.stringify(result)).not.toContain('S3cr3t');
  });
});
