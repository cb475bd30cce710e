import { describe, expect, it } from 'vitest';
import { parseConfig } from '../config/parse.js';
import { ServerRules } from '../engine/server-rules.js';
import { Source } from '../manifest/source.js';
import { notFound } from '../object/finding.js';
import { toPolicyReport } from '../report/policy-report.js';
import { Audit } from './audit.js';

const NOW = new Date('2027-01-15T12:00:00Z');
const colours = {
  id: 'test/colours',
  kinds: [{ group: '', kind: 'ConfigMap' }],
  entries: ({ data }, { name }) => [[name, data?.colour ?? null]],
};
const paint = {
  id: 'test/paint',
  severity: 'warning',
  checks: [{ group: '', kind: 'Pod' }],
  across: {
    reads: [colours],
    ask: ({ uses }) => uses,
    answer(name, inventory) {
      if (name === 'throw') throw new Error('broken');
      const found = inventory.get(colours, name);
      return !found || found[0]?.fact ? [] : [notFound(['uses'], 'no colour')];
    },
  },
};
const object = (kind, name, rest = {}) => ({
  apiVersion: 'v1',
  kind,
  metadata: { namespace: 'shop', name, uid: `uid-${name}` },
  ...rest,
});

function auditWith(config = '') {
  const heard = { stale: [], checks: [] };
  const audit = new Audit(
    new ServerRules(parseConfig(new Source('keelguard.yaml', config), { addedRules: [paint], notices: [] })),
    {
      onStale: (key) => heard.stale.push(key),
      onCheck: (cause) => heard.checks.push(cause),
    },
  );
  /** What the change made stale, with the findings that each then has. */
  const after = (change) => {
    heard.checks.length = 0;
    change();
    const verdicts = heard.stale.splice(0).map((key) => [key, audit.verdictOn(key, NOW)?.findings.length ?? 0]);
    return { ...Object.fromEntries(verdicts), checks: heard.checks.join() };
  };
  return { audit, after };
}

describe('Audit', () => {
  it('answers again only where a key that was read has changed', () => {
    const { audit, after } = auditWith();
    after(() => {
      for (const name of ['a', 'b']) audit.record(object('Pod', name, { uses: `for-${name}` }));
    });
    const configMap = (data) => () => audit.record(object('ConfigMap', 'for-a', { data }));

    expect(after(configMap({ colour: 'red' }))).toEqual({
      'ConfigMap/shop/for-a': 0,
      'Pod/shop/a': 0,
      checks: 'object,dependency',
    });
    expect(after(configMap({ colour: 'red', size: '2' }))).toEqual({ 'ConfigMap/shop/for-a': 0, checks: 'object' });
    expect(after(() => audit.forget('ConfigMap/shop/for-a'))).toMatchObject({ 'Pod/shop/a': 1, checks: 'dependency' });

    after(() => audit.record(object('Pod', 'a', { uses: 'other' })));
    expect(after(configMap({ colour: 'red' }))).toEqual({ 'ConfigMap/shop/for-a': 0, checks: 'object' });
  });

  it('keeps nothing of an object that has nothing to tell', () => {
    const { audit, after } = auditWith();

    expect(after(() => audit.record(object('Pod', 'a')))).toEqual({ checks: 'object' });
    expect([...audit.keys()]).toEqual([]);
  });

  it('takes a kind that cannot be read for unknown, and not for empty', () => {
    const { audit, after } = auditWith();
    after(() => audit.record(object('Pod', 'a', { uses: 'absent' })));

    expect(after(() => audit.setUnreadKinds(colours.kinds))).toMatchObject({ 'Pod/shop/a': 0 });
    expect(after(() => audit.setUnreadKinds([]))).toMatchObject({ 'Pod/shop/a': 1 });
  });

  it('gives an error for a rule that throws, and goes on', () => {
    const { audit } = auditWith('labels: { require: [{ selector: team }] }');
    audit.record(object('Pod', 'a', { uses: 'throw' }));

    expect(audit.verdictOn('Pod/shop/a', NOW).findings).toMatchObject([
      { rule: 'labels/required' },
      { rule: 'test/paint', severity: 'error' },
    ]);
  });
});

describe('toPolicyReport', () => {
  it('stays small enough to store, with the errors first and every finding counted', () => {
    const finding = (severity) => ({ rule: 'a/b', severity, field: ['spec'], message: 'x'.repeat(1000) });
    const findings = [...Array(5000).fill(finding('warning')), finding('error')];

    const report = toPolicyReport({ id: { group: '', kind: 'Pod', name: 'a' }, apiVersion: 'v1', uid: '1', findings });

    expect(JSON.stringify(report).length).toBeLessThan(2 ** 19);
    expect(report.results[0].result).toBe('fail');
    expect(report.summary).toMatchObject({ fail: 1, warn: 5000 });
  });
});
