import { boundPolicy } from '@keelguard/testkit';
import { describeCluster } from '@keelguard/testkit/vitest';
import { describe, expect, it } from 'vitest';
import {
  annotated,
  configMap,
  configMaps,
  crd,
  deployment,
  namespace,
  object,
  role,
  secret,
  widget,
  within,
} from '../../test/manifests.js';
import { ANEW, actionsOf, clientOf, failure, PART_OF, site, TRACKING_ID } from '../../test/support.js';
import { ValidatorStore } from './store.js';

const FLEET = 'placement.kubernetes-fleet.io';
const text = (manifest) =>
  Object.entries(manifest)
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
    .join('');
const override = (name) =>
  object(`${FLEET}/v1`, 'ResourceOverride', name, {
    spec: {
      resourceSelectors: [{ group: 'apps', version: 'v1', kind: 'Deployment', name: 'web' }],
      policy: { overrideRules: [{ overrideType: 'Delete' }] },
    },
  });

await describeCluster('the plan of a sync', (cluster) => {
  describe('refuses, and writes nothing,', () => {
    const good = configMap('new');

    it.each([
      ['an error finding', [good, { ...configMap('a'), dta: {} }], /found 1 error/],
      ['text that does not parse', [good, 'a: [b'], /<input 1>:1:/],
      ['a template', [good, 'kind: {{ kind }}\n'], /template/],
      ['a missing separator', [text(configMap('a')) + text(good)], /appears twice/],
      ['text that kubectl drops', [`${text(good)}...\n${text(configMap('a'))}`], /drops the text/],
      ['a kustomization', [good, { file: 'a/kustomization.yaml', text: 'resources: []' }], /kustomize build/],
      ['an object declared twice', [good, { file: 'other/a.yaml', text: text(good) }], /other\/a.yaml:1: .* twice/],
      ['a generated name', [good, { ...good, metadata: { generateName: 'a-' } }], /no metadata.name/],
      ['its own parent', [configMap('keelguard-shop')], /own record/],
      ['a misspelt opt-out', [annotated(good, { 'keelguard.dev/prune': 'false' })], /"enabled" or "disabled"/],
      ['no objects', ['# nothing'], /ConfigMap \S+old; .* --allow-empty/],
    ])('%s', async (_, manifests, reason) => {
      const here = await site(cluster());
      await here.given([configMap('old')]);
      const { sync, writes } = await here.proxied();

      // No setting of the rules lets an object go missing.
      const result = await sync(manifests, { ...ANEW, config: { rules: { 'input/*': 'ignore' } } });

      expect(result).toMatchObject({ status: 'refused', objects: [] });
      expect(result.problems[0]).toMatch(reason);
      expect(writes()).toEqual([]);
    });

    it('an object that breaks one of the policies given', async () => {
      const { sync, names } = await site(cluster());
      const policies = boundPolicy('short-names', 'size(object.metadata.name) < 3');

      expect(await sync([configMap('a'), configMap('long')], { policies })).toMatchObject({
        status: 'refused',
        problems: ['the check found 1 error'],
      });
      expect(await names('configmaps')).toEqual([]);
      expect(await sync([configMap('a')], { policies })).toMatchObject({ status: 'synced' });
    });

    it('one identity under two versions, or with a namespace that its kind does not have', async () => {
      const here = await site(cluster());
      const versions = ['v1', 'v2'].map((version) => widget(here.group, 'a', {}, version));

      const { problems } = await here.sync([
        crd(here.group, { versions: ['v1', 'v2'] }),
        ...versions,
        namespace('n'),
        within('x', namespace('n')),
      ]);

      expect(problems).toEqual([
        expect.stringMatching(/Widget .* twice/),
        expect.stringMatching(/Namespace n .* twice/),
      ]);
    });

    it.each([1, 20])("objects that are nobody's or another source's, among %i new ones", async (count) => {
      const here = await site(cluster());
      await here.kubectl('create configmap nobodys');
      await here.given([configMap('theirs')], { source: 'other' });
      const { sync, writes } = await here.proxied();

      const { problems } = await sync([...configMaps(count), configMap('nobodys'), configMap('theirs')]);

      expect(problems).toEqual([
        expect.stringMatching(/nobodys exists and belongs to no source; --adopt/),
        expect.stringMatching(/theirs exists and belongs to the source "other"; --adopt/),
      ]);
      expect(writes()).toEqual([]);
    });

    it('a member of a source of the same name in another namespace', async () => {
      const [here, there] = [await site(cluster()), await site(cluster())];
      await there.given([within(here.namespace, good)]);

      expect((await here.sync([good])).problems).toEqual([expect.stringMatching(/"shop" of another namespace/)]);
    });

    it('a ConfigMap in the place of the parent, even with adopt', async () => {
      const here = await site(cluster());
      await here.kubectl('create configmap keelguard-shop');
      const { sync, writes } = await here.proxied();

      expect((await sync([good], { adopt: true })).problems).toEqual([expect.stringMatching(/another name/)]);
      expect(writes()).toEqual([]);
    });

    it('an object that a program added to the store in error', async () => {
      const here = await site(cluster());
      await here.given([configMap('old')]);
      const store = new ValidatorStore(clientOf(cluster()), { source: 'shop', namespace: here.namespace });

      const { problems } = await store.add(good).add({ kind: 'ConfigMap' }).add(configMap('..')).apply();

      expect(problems).toEqual([expect.stringMatching(/^object 2: /), expect.stringMatching(/^object 3: /)]);
      expect(await here.names('configmaps')).toEqual(['old']);
    });
  });

  it.each([
    [6, 1, {}, 'synced'],
    [12, 6, {}, 'synced'],
    [11, 5, {}, 'refused'],
    [11, 5, { allowEmpty: true }, 'refused'],
    [11, 5, { maxDeletions: 6 }, 'synced'],
    [3, 2, { maxDeletions: 0 }, 'refused'],
    [8, 0, { allowEmpty: true }, 'synced'],
    [8, 0, { allowEmpty: true, maxDeletions: 7 }, 'refused'],
  ])('from %i members to %i with %j is %s', async (before, after, options, status) => {
    const here = await site(cluster());
    await here.given(configMaps(before));

    const result = await here.sync(configMaps(after), options);

    const message = new RegExp(`ConfigMap ${here.namespace}/c${before - 1}.*--max-deletions ${before - after}$`);
    expect(result).toMatchObject({ status, problems: status === 'refused' ? [expect.stringMatching(message)] : [] });
    expect(await here.names('configmaps')).toHaveLength(status === 'refused' ? before : after);
  });

  it('stamps before it checks, and applies what it stamped', async () => {
    const here = await site(cluster());
    const config = {
      labels: {
        require: [{ selector: 'team,app.kubernetes.io/instance' }],
        stamp: [{ app: 'sales', key: 'team', method: 'label' }],
      },
    };

    expect((await here.sync([configMap('a')], { config })).findings).toMatchObject([
      { findings: [{ rule: 'labels/required' }] },
    ]);
    await here.given([configMap('a')], { config, app: 'store' });

    expect((await here.get('configmaps', 'a')).metadata).toMatchObject({
      labels: { team: 'sales', 'app.kubernetes.io/instance': 'store' },
      annotations: { 'argocd.argoproj.io/tracking-id': `store:/ConfigMap:${here.namespace}/a` },
    });
  });

  it("gives the mark of --app to a declared object that the config's stamps spare", async () => {
    const here = await site(cluster());
    const config = { labels: { stamp: [{ app: 'sales', key: 'team', method: 'label' }] } };

    await here.given([configMap('istio-ca-root-cert')], { config, app: 'store' });

    const { labels, annotations } = (await here.get('configmaps', 'istio-ca-root-cert')).metadata;
    expect([labels.team, labels['app.kubernetes.io/instance']]).toEqual([undefined, 'store']);
    expect(annotations).toHaveProperty(['argocd.argoproj.io/tracking-id']);
  });

  it('gives rules the live object as the old version', async () => {
    const here = await site(cluster());
    const check = ({ data }, { old }) =>
      old && old.data.id !== data.id ? [{ type: 'FieldValueInvalid', field: ['data'], message: 'fixed' }] : [];
    const rules = [
      {
        id: 'test/fixed',
        severity: 'error',
        description: '',
        remedy: '',
        checks: [{ group: '', kind: 'ConfigMap' }],
        check,
      },
    ];
    await here.given([configMap('a', { id: '1' })], { rules });

    expect(await here.sync([configMap('a', { id: '2' })], { rules })).toMatchObject({ status: 'refused' });
  });

  it('lets an update keep a fault that the server lets stay, and refuses a new one', async () => {
    const here = await site(cluster());
    const definition = (size) => crd('ratchet.example.com', { spec: { size, colour: { type: 'string' } } });
    const sized = (size, colour) => widget('ratchet.example.com', 'a', { size, colour });
    await here.given([definition({ type: 'integer' }), sized(9, 'red')]);
    const tighter = definition({ type: 'integer', maximum: 5 });

    expect(await here.sync([tighter, sized(8, 'blue')])).toMatchObject({ status: 'refused' });
    expect(await here.sync([tighter, sized(9, 'blue')])).toMatchObject({
      status: cluster().version === '1.29' ? 'refused' : 'synced',
    });
  });

  describe('takes the cluster as inventory', () => {
    const open = { type: 'array', items: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
    const spec = { resourceSelectors: open, policy: { type: 'object', properties: { overrideRules: open } } };
    const withFleet = async () => {
      await (await site(cluster())).given([crd(FLEET, { kind: 'ResourceOverride', spec })], { adopt: true });
      return site(cluster());
    };

    it('less what is about to be swept, but with what is kept', async () => {
      const here = await withFleet();
      await here.given([override('first')]);

      const renamed = await here.sync([annotated(override('second'), { 'keelguard.dev/prune': 'disabled' })], ANEW);
      const { findings } = await here.sync([override('third')]);

      expect(actionsOf(renamed)).toEqual(['created ResourceOverride/second', 'deleted ResourceOverride/first']);
      expect(findings[0].findings).toMatchObject([
        { rule: 'fleet/one-override-per-resource', message: expect.stringContaining('/second') },
      ]);
    });

    it('as far as an account of one namespace can see it', async () => {
      const here = await withFleet();
      await here.kubectl('create -f -', override('rival'));

      const { findings } = await (await here.limitedTo(['resourceoverrides']))([override('ours')]);

      expect(findings[0].findings).toMatchObject([{ rule: 'fleet/one-override-per-resource' }]);
    });

    async function syncWithFailingInventory(status) {
      const here = await withFleet();
      const { sync } = await here.proxied(({ path, query }) =>
        path.endsWith('/resourceoverrides') && !query.has('labelSelector') ? failure(status) : undefined,
      );
      return sync([override('a')]);
    }

    it('and only warns if the account may not read it', async () => {
      expect(await syncWithFailingInventory(403)).toMatchObject({
        status: 'synced',
        warnings: [expect.stringMatching(/resourceoverrides: injected/)],
      });
    });

    it('and stops if the server fails to give it', async () => {
      await expect(syncWithFailingInventory(400)).rejects.toThrow(/resourceoverrides: injected/);
    });
  });

  it.each(['the CRD', '/openapi/v3'])('checks a custom resource by %s', async (way) => {
    const here = await site(cluster());
    await here.given([crd(here.group)], { source: 'operator' });
    const sync = way === 'the CRD' ? here.sync : await here.limitedTo(['widgets']);
    await expect
      .poll(async () => (await cluster().api.request('GET', `/openapi/v3/apis/${here.group}/v1`)).status)
      .toBe(200);

    const { findings } = await sync([widget(here.group, 'a', { size: 'big', colour: 1 })]);

    expect(findings[0].findings.map(({ field }) => field).sort()).toEqual(['spec.colour', 'spec.size']);
    expect(await sync([widget(here.group, 'a', { size: 1 })])).toMatchObject({
      status: 'synced',
      findings: [],
      warnings: [],
    });
  });

  describe('with an account of one namespace', () => {
    it('applies and sweeps', async () => {
      const here = await site(cluster());
      const sync = await here.limitedTo(['secrets', 'deployments']);

      expect(await sync([secret('a'), deployment('web')])).toMatchObject({ status: 'synced', warnings: [] });
      expect(actionsOf(await sync([deployment('web')]))).toEqual(['unchanged Deployment/web', 'deleted Secret/a']);
    });

    it('records no kind or namespace that it cannot list, so the next sync is not stuck', async () => {
      const here = await site(cluster());
      const sync = await here.limitedTo([]);

      const { objects } = await sync([configMap('a'), role('a'), within('default', configMap('b'))]);

      expect(objects).toMatchObject([
        { action: 'created' },
        { action: 'failed', reason: expect.stringContaining('cannot list resource "roles"') },
        { action: 'failed', reason: expect.stringContaining('in the namespace "default"') },
      ]);
      expect([await here.recorded(), await here.recorded('additional-namespaces')]).toEqual(['ConfigMap', '']);
      expect(await sync([configMap('a')])).toMatchObject({ status: 'synced' });
    });

    it('sweeps though it has other kinds in another namespace', async () => {
      const [here, there] = [await site(cluster()), await site(cluster())];
      const sync = await here.limitedTo(['secrets'], {
        verbs: ['*'],
        resources: ['configmaps'],
        namespace: there.namespace,
      });
      const staying = [secret('a'), within(there.namespace, configMap('b'))];
      await sync([...staying, secret('old')]);

      expect(await sync(staying)).toMatchObject({ status: 'synced', objects: [{}, {}, { action: 'deleted' }] });
    });

    it.each([
      ['create', ['get', 'list', 'patch']],
      ['patch', ['get', 'list', 'create']],
      ['delete', ['get', 'list', 'create', 'patch']],
    ])('names the missing right to %s', async (verb, verbs) => {
      const here = await site(cluster());
      await here.given([secret('old')]);

      const { status, objects } = await (await here.limitedTo([], { verbs, resources: ['secrets'] }))(
        [secret('new')],
        ANEW,
      );

      expect(status).toBe('incomplete');
      expect(objects.find(({ action }) => action === 'failed').reason).toContain(`cannot ${verb} resource "secrets"`);
    });

    it('names the missing right to the Lease', async () => {
      const here = await site(cluster());

      expect(await (await here.limitedTo([]))([configMap('a')], { namespace: 'default' })).toMatchObject({
        status: 'refused',
        problems: [expect.stringContaining('cannot get resource "leases"')],
      });
    });
  });

  it("does not take a child with the source's label for its own", async () => {
    const here = await site(cluster());
    await here.given([configMap('a')]);
    const { labels, annotations } = (await here.get('configmaps', 'a')).metadata;
    await here.kubectl('create -f -', configMap('child', {}, { labels, annotations }));

    expect([Object.keys(labels), Object.keys(annotations)]).toEqual([[PART_OF], [TRACKING_ID]]);
    expect((await here.sync([configMap('a'), configMap('child')])).problems).toEqual([
      expect.stringMatching(/not its own; --adopt/),
    ]);
  });

  it.each([
    [{ dryrun: true }],
    [{ dryRun: 'false' }],
    [{ maxDeletions: -1 }],
    [{ source: 'a:b' }],
    [{ source: undefined }],
    [{ namespace: '' }],
  ])('throws on the option %j', (options) => {
    expect(() => new ValidatorStore(clientOf(cluster()), { source: 'shop', ...options })).toThrow(
      Object.keys(options)[0],
    );
  });
});
