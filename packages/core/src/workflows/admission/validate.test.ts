import { describe, expect, it } from 'vitest';
import { configMap, fixture, override, testRule } from '../../../test/support.js';
import { parseConfig } from '../../config/parse.js';
import { index } from '../../engine/judge.js';
import { Ledger, liveHolder } from '../../engine/ledger.js';
import { ServerRules } from '../../engine/server-rules.js';
import { Source } from '../../manifest/source.js';
import { formatPath } from '../../object/field-path.js';
import { identityOf } from '../../object/identity.js';
import { validate } from './validate.js';

async function judge(
  object,
  { old, config = {}, existing = [], added = [], warnOnly = false, dryRun = false, now = '2027-01-15' } = {},
) {
  const rules = new ServerRules(
    parseConfig(new Source('keelguard.yaml', JSON.stringify(config)), { addedRules: added, notices: [] }),
  );
  const ledger = new Ledger([]);
  for (const other of existing) {
    const id = identityOf(other);
    ledger.add(liveHolder(id), index(rules, { from: 'server', object: other, id }).contribution);
  }
  const reserved = [];
  const arbiter = {
    ledger,
    catchUp: async () => {},
    contest: async (holder, claims) => ledger.conflicts(holder, claims),
    async reserve(_, claims) {
      reserved.push(...claims.map(({ subject }) => subject));
      return [];
    },
  };
  const write = { id: identityOf(object), object, old, dryRun };
  const { findings } = await validate(write, { rules, now: new Date(now), warnOnly }, arbiter);
  return {
    faults: findings.map(({ severity, rule, field }) => `${severity} ${rule} ${formatPath(field)}`.trim()),
    reserved,
  };
}

const faultsOf = async (object, options) => (await judge(object, options)).faults;
const labelled = (labels, name = 'settings') => configMap(name, { namespace: 'shop', labels });
const requiring = (selector, match = {}) => ({ labels: { require: [{ match, selector }] } });
const patching = (...paths) => {
  const object = override('tune', ['web']);
  object.spec.policy.overrideRules = [{ jsonPatchOverrides: paths.map((path) => ({ op: 'remove', path })) }];
  return object;
};
const patch = (index) => `fleet/patch-path spec.policy.overrideRules[0].jsonPatchOverrides[${index}].path`;
const LABELS = 'labels/required metadata.labels';
const TARGET = 'fleet/one-override-per-resource spec.resourceSelectors';

describe('an update', () => {
  it.each([
    { behaviour: 'keeps a bad value', from: ['/kind'], to: ['/kind'], expected: [`warning ${patch(0)}`] },
    { behaviour: 'moves it in its list', from: ['/kind'], to: ['/spec/a', '/kind'], expected: [`warning ${patch(1)}`] },
    { behaviour: 'puts another in its place', from: ['/kind'], to: ['/status'], expected: [`error ${patch(0)}`] },
    {
      behaviour: 'copies it',
      from: ['/kind'],
      to: ['/kind', '/kind'],
      expected: [`warning ${patch(0)}`, `error ${patch(1)}`],
    },
    { behaviour: 'breaks a sound object', from: ['/spec/a'], to: ['/kind'], expected: [`error ${patch(0)}`] },
    { behaviour: 'mends it', from: ['/kind'], to: ['/spec/a'], expected: [] },
  ])('that $behaviour', async ({ from, to, expected }) => {
    expect(await faultsOf(patching(...to), { old: patching(...from) })).toEqual(expected);
  });

  it.each([
    { behaviour: 'adds an unrelated label', from: {}, to: { other: 'x' }, expected: 'warning' },
    { behaviour: 'adds one of two missing labels', from: {}, to: { team: 'a' }, expected: 'warning' },
    { behaviour: 'swaps which label is missing', from: { team: 'a' }, to: { tier: 'web' }, expected: 'error' },
    { behaviour: 'removes a second label', from: { team: 'a' }, to: {}, expected: 'error' },
    { behaviour: 'changes a bad value to another', from: { tier: 'x' }, to: { tier: 'y' }, expected: 'error' },
  ])('that $behaviour gets: $expected', async ({ from, to, expected }) => {
    const options = { old: labelled(from), config: requiring('team,tier=web') };

    expect(await faultsOf(labelled(to), options)).toEqual([`${expected} ${LABELS}`]);
  });

  it('does not inherit an error from which the old version was excepted', async () => {
    const exceptions = [{ rule: 'labels/required', match: { selector: 'legacy' }, reason: 'old' }];
    const options = { old: labelled({ legacy: 'yes' }), config: { ...requiring('team'), exceptions } };

    expect(await faultsOf(labelled({}), options)).toEqual([`error ${LABELS}`]);
  });

  it('may swap two selectors of one resource', async () => {
    const inVersions = (...versions) => {
      const object = override('mine', ['web', 'web']);
      for (const [index, version] of versions.entries()) object.spec.resourceSelectors[index].version = version;
      return object;
    };

    const config = { rules: { 'fleet/same-resource': 'error' } };
    const fault = 'fleet/same-resource spec.resourceSelectors[1]';

    expect(await faultsOf(inVersions('v1', 'v2'), { config })).toEqual([`error ${fault}`]);
    expect(await faultsOf(inVersions('v1', 'v2'), { config, old: inVersions('v2', 'v1') })).toEqual([
      `warning ${fault}`,
    ]);
  });

  it('may keep a contested claim, but not add one', async () => {
    const options = { old: override('mine', ['web']), existing: [override('theirs', ['web', 'db'])] };

    expect(await faultsOf(override('mine', ['api', 'web']), options)).toEqual([`warning ${TARGET}[1]`]);
    expect(await faultsOf(override('mine', ['db']), options)).toEqual([`error ${TARGET}[0]`]);
  });

  it.each([...fixture('fleet.json'), ...fixture('gardener.json')])(
    'may remove the finalizer of $id',
    async ({ object, existing }) => {
      const old = { ...object, metadata: { ...object.metadata, finalizers: ['example.com/wait'] } };

      expect((await faultsOf(object, { old, existing })).filter((fault) => fault.startsWith('error'))).toEqual([]);
    },
  );
});

describe('claims', () => {
  const object = override('mine', ['web', 'db']);

  it('are reserved if they are new', async () => {
    expect(await judge(object, { old: override('mine', ['web']) })).toEqual({
      faults: [],
      reserved: ['Deployment.apps "db"'],
    });
  });

  it.each([
    { dryRun: true },
    { warnOnly: true },
    { config: { rules: { 'fleet/*': 'warning' } } },
    { config: { exceptions: [{ rule: 'fleet/*', reason: 'trial' }] } },
    { config: requiring('team') },
  ])('are not reserved with %j', async (options) => {
    expect((await judge(object, options)).reserved).toEqual([]);
  });
});

describe('the rules in a server', () => {
  it('leave kubernetes/* to the API server, whatever the config says', async () => {
    expect(
      await faultsOf(labelled({ 'bad key': 'x' }, 'Bad_Name'), { config: { rules: { 'kubernetes/name': 'error' } } }),
    ).toEqual([]);
  });

  it('refuse nothing with warnOnly', async () => {
    const options = { warnOnly: true, existing: [override('theirs', ['web'])] };

    expect(await faultsOf(patching('/kind'), options)).toEqual([`warning ${patch(0)}`, `warning ${TARGET}[0]`]);
  });

  it('cover Secrets only where they are named', async () => {
    const secret = { ...labelled({}), kind: 'Secret' };

    expect(await faultsOf(secret, { config: requiring('team') })).toEqual([]);
    expect(await faultsOf(secret, { config: requiring('team', { kinds: ['*.core'] }) })).toEqual([]);
    expect(await faultsOf(secret, { config: requiring('team', { kinds: ['Secret'] }) })).toEqual([`error ${LABELS}`]);
  });

  it('see an exception expire with no reload', () => {
    const config = { exceptions: [{ rule: 'labels/required', reason: 'moving', expires: '2027-01-15' }] };
    const rules = new ServerRules(parseConfig(new Source('keelguard.yaml', JSON.stringify(config))));
    const countOn = (time) =>
      rules.grader.gradeAll([{ rule: 'labels/required', field: [] }], {}, new Date(time)).length;

    expect(['2027-01-15T23:59Z', '2027-01-16T00:00Z'].map(countOn)).toEqual([0, 1]);
  });
});

describe.each([
  ['check', (fail) => ({ check: fail })],
  ['claims', (fail) => ({ claims: fail })],
  ['answer', (fail) => ({ across: { reads: [], ask: () => 1, answer: fail } })],
])('a rule whose %s throws', (_, partsWith) => {
  const fail = () => {
    throw new Error('boom');
  };
  const added = [
    testRule({
      id: 'team/fragile',
      severity: 'warning',
      checks: [{ group: '', kind: 'ConfigMap' }],
      ...partsWith(fail),
    }),
  ];

  it('refuses the request, and the other rules still run', async () => {
    expect(await faultsOf(labelled({}), { added, config: requiring('team') })).toEqual([
      `error ${LABELS}`,
      'error team/fragile',
    ]);
  });

  it('does not trap an object on which it already threw', async () => {
    expect(await faultsOf(labelled({}), { added, old: labelled({}) })).toEqual(['warning team/fragile']);
  });
});
