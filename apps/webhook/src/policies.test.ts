import { boundPolicy, createAccount, STRAY_ERRORS, strayPlugin, streamOf } from '@keelguard/testkit';
import { describeCluster } from '@keelguard/testkit/vitest';
import { Installation } from '@keelguard/testkit/webhook';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { resourcesOf, site } from '../test/support.js';

const CONFIG = 'policies: [policies.yaml]\nplugins: [rules.mjs]';
const said = (expression, message) => ({ expression, message });
const POLICIES = [
  ...boundPolicy('no-debug', said('!has(object.data.debug)', 'debug is on')),
  ...boundPolicy('kept', said('!has(oldObject.data.keep) && object == null', 'it is to be kept'), {
    on: { operations: ['DELETE'] },
  }),
  ...boundPolicy('few', said('object.spec.replicas <= 3', 'too many'), {
    on: { apiGroups: ['apps'], operations: ['UPDATE'], resources: ['deployments/scale'] },
  }),
  ...boundPolicy('no-shell', said("!object.command.exists(word, word == 'sh')", 'no shells'), {
    on: { operations: ['CONNECT'], resources: ['pods/exec'] },
  }),
  ...boundPolicy(
    'by-people',
    {
      expression: "!request.userInfo.username.startsWith('system:serviceaccount:')",
      messageExpression: "'not by ' + request.userInfo.username",
    },
    { on: { resources: ['serviceaccounts'] } },
  ),
  ...boundPolicy('may', "authorizer.group('').resource('pods').check('create').allowed()", {
    on: { resources: ['limitranges'] },
  }),
  ...boundPolicy('frozen', said('false', 'the namespace is frozen'), {
    binding: { matchResources: { namespaceSelector: { matchLabels: { frozen: 'true' } } } },
  }),
  ...boundPolicy('banned', said('!(object.metadata.name in params.data)', 'its name is banned'), {
    on: { resources: ['services'] },
    spec: { paramKind: { apiVersion: 'v1', kind: 'ConfigMap' } },
    binding: { paramRef: { name: 'banned', parameterNotFoundAction: 'Allow' } },
  }),
];
const filesWith = (word, policies = POLICIES) => ({
  'policies.yaml': streamOf(policies),
  'word.mjs': `export const WORD = '${word}';`,
  'rules.mjs': `
import { forbidden } from 'keelguard';
import { WORD } from './word.mjs';
const kinds = [{ group: '', kind: 'ConfigMap' }];
export default [
  {
    id: 'team/word',
    severity: 'error',
    checks: kinds,
    check: ({ data }) => (data?.[WORD] ? [forbidden(['data'], 'has ' + WORD)] : []),
  },
  {
    id: 'team/accounts-stay',
    severity: 'error',
    checks: [],
    alsoOn: [{ kinds: [{ group: '', kind: 'ServiceAccount' }], operations: ['DELETE'], subresource: '' }],
    check: (_, { request }) => [forbidden([], 'no ' + request.operation)],
  },
];`,
});
const refused = (text) => ({ code: 403, message: expect.stringContaining(text) });

await describeCluster('policies and plugins at admission', (cluster) => {
  let installation = null;
  let replica = null;
  /** Its objects are older than the webhook. */
  let earlier = null;

  beforeAll(async () => {
    earlier = await site(cluster());
    const metadata = { name: 'offender', finalizers: ['example.com/wait'] };
    await cluster().api.create(earlier.configMaps, { metadata, data: { debug: 'on' } });
    installation = await Installation.create(cluster(), CONFIG, [], filesWith('red'));
    replica = await installation.start();
    const offender = { metadata: { name: 'a' }, data: { debug: 'on' } };
    // The API server takes a moment to hear of the registration.
    await vi.waitUntil(
      async () => (await earlier.send('POST', `${earlier.configMaps}?dryRun=All`, offender)).code === 403,
      60_000,
    );
  });
  afterAll(() => installation?.remove());

  it("refuse an old offender's update until it is being deleted", async () => {
    const path = `${earlier.configMaps}/offender`;
    const release = { metadata: { finalizers: null } };

    expect(await earlier.send('PATCH', path, release)).toMatchObject(refused('[policy/no-debug] debug is on'));
    expect(await earlier.send('DELETE', path)).toMatchObject({ code: 200 });
    expect(await earlier.send('PATCH', path, { data: { red: 'x' } })).toMatchObject(refused('[team/word]'));
    expect(await cluster().api.request('PATCH', path, release)).toMatchObject({
      status: 200,
      warnings: [expect.stringContaining('debug is on (allowed, since the old version had it)')],
    });
    expect(await earlier.send('GET', path)).toMatchObject({ code: 404 });
  });

  it('judge a deletion by the old object, one by one or as a collection', async () => {
    const { send, configMaps } = await site(cluster());
    for (const name of ['keep', 'drop'])
      await cluster().api.create(configMaps, { metadata: { name }, data: { [name]: 'yes' } });

    expect(await send('DELETE', `${configMaps}/keep`)).toMatchObject(refused('[policy/kept] it is to be kept'));
    expect(await send('DELETE', `${configMaps}/drop`)).toMatchObject({ code: 200 });
    expect(await send('DELETE', configMaps)).toMatchObject(refused('[policy/kept]'));
  });

  it('judge a subresource, and not its object', async () => {
    const { kubectl } = await site(cluster());

    expect(await kubectl('create deployment web --image web --replicas 9')).toMatchObject({ status: 0 });
    expect((await kubectl('scale deployment web --replicas 4')).stderr).toContain('[policy/few] too many');
    expect(await kubectl('scale deployment web --replicas 3')).toMatchObject({ status: 0, stderr: '' });
  });

  it('judge a connection', async () => {
    const { send, namespace } = await site(cluster());
    const exec = (command) => send('POST', `/api/v1/namespaces/${namespace}/pods/web/exec?stdout=1&command=${command}`);

    expect(await exec('sh')).toMatchObject(refused('[policy/no-shell] no shells'));
    expect(await exec('ls')).toMatchObject({ code: 404 });
  });

  it('know the user', async () => {
    const { kubectl, namespace } = await site(cluster());
    await createAccount(cluster(), namespace, 'robot', [{ verbs: ['create'], resources: ['serviceaccounts'] }]);
    const robot = `system:serviceaccount:${namespace}:robot`;

    expect(await kubectl('create serviceaccount a')).toMatchObject({ status: 0, stderr: '' });
    expect((await kubectl(`create serviceaccount b --as ${robot}`)).stderr).toContain(`not by ${robot}`);
    expect((await kubectl('delete serviceaccount a')).stderr).toContain('[team/accounts-stay] no DELETE');
  });

  it('warn that they cannot ask the authorizer', async () => {
    const { kubectl } = await site(cluster());

    expect(
      await kubectl('create -f -', { apiVersion: 'v1', kind: 'LimitRange', metadata: { name: 'a' } }),
    ).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^Warning: \[policy\/may\] .* it asks the authorizer/),
    });
  });

  it('know the labels of a Namespace that was made a moment ago', async () => {
    await cluster().api.create('/api/v1/namespaces', { metadata: { name: 'ice', labels: { frozen: 'true' } } });

    expect(
      await earlier.send('POST', '/api/v1/namespaces/ice/configmaps', { metadata: { name: 'a' }, data: { a: 'b' } }),
    ).toMatchObject(refused('[policy/frozen] the namespace is frozen'));
  });

  it('follow a parameter in the cluster', async () => {
    const { kubectl } = await site(cluster());
    const create = () => kubectl('create service externalname web --external-name web.example --dry-run=server');
    expect(await create()).toMatchObject({ status: 0, stderr: '' });

    await kubectl('create configmap banned --from-literal web=');

    await expect.poll(async () => (await create()).stderr).toContain('[policy/banned] its name is banned');
  });

  it('are reloaded when only a policy or an imported module changes, unless it is broken', async () => {
    const { send, configMaps } = await site(cluster());
    const codesFor = (...keys) =>
      Promise.all(
        keys.map(
          async (key) =>
            (await send('POST', `${configMaps}?dryRun=All`, { metadata: { name: 'a' }, data: { [key]: 'x' } })).code,
        ),
      );

    await installation.apply(CONFIG, [], filesWith('blue', boundPolicy('no-trace', '!has(object.data.trace)')));
    await replica.logged(/^the config was reloaded$/);

    expect(await codesFor('red', 'debug', 'blue', 'trace')).toEqual([201, 201, 403, 403]);
    await expect.poll(() => resourcesOf(cluster())).toEqual(['configmaps', 'serviceaccounts']);

    await installation.editConfig(CONFIG, filesWith("it's"));
    await replica.logged(/last good one stays: .*rules.mjs: the plugin was not loaded: SyntaxError/);

    expect(await codesFor('blue', 'green')).toEqual([403, 201]);
  });

  it('cannot end the server by process.exit', async () => {
    const { send, configMaps } = await site(cluster());
    const create = () => send('POST', `${configMaps}?dryRun=All`, { metadata: { name: 'a' }, data: { a: 'b' } });
    const edit = (text) => installation.editConfig('plugins: [rules.mjs]', { 'rules.mjs': text });

    await edit("import { exit } from 'node:process'; exit();");
    await replica.logged(/last good one stays: .*the plugin was not loaded: .*must not call process.exit/);
    await edit(`export default [
      { id: 'team/exit', severity: 'error', checks: [{ group: '', kind: 'ConfigMap' }], check: () => process.exit() },
    ];`);

    await expect
      .poll(create)
      .toMatchObject({ message: expect.stringMatching(/team\/exit .*must not call process.exit/) });
  });

  it.each(Object.keys(STRAY_ERRORS))('cannot end the server by %s, which is counted and logged', async (name) => {
    const { send, configMaps } = await site(cluster());
    const create = (data) => send('POST', `${configMaps}?dryRun=All`, { metadata: { name: 'a' }, data });
    await installation.editConfig('plugins: [rules.mjs]', { 'rules.mjs': strayPlugin });
    await expect.poll(() => create({ refuse: 'yes' })).toMatchObject(refused('[team/stray]'));
    const before = await replica.metric('keelguard_plugin_errors_total');

    expect(await create({ stray: name, secret: 'confidential' })).toMatchObject({ code: 201 });

    await expect.poll(() => replica.metric('keelguard_plugin_errors_total')).toBe(before + 1);
    expect(await replica.logged(STRAY_ERRORS[name].logged)).toMatchObject({
      plugin: expect.stringMatching(/^rules\.mjs(:\d+)?$/),
    });
    expect(JSON.stringify(replica.log)).not.toContain('confidential');
    expect(await create({ refuse: 'yes' })).toMatchObject(refused('[team/stray]'));
  });
});
