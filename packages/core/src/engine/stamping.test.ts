import { describe, expect, it } from 'vitest';
import { configMap, faultsOf, findingsOf, objectsSeen, pod, testRule } from '../../test/support.js';
import { setInstance } from '../labels/instance/instance.js';
import { DEFAULT_KEY, TRACKING_ID } from '../labels/instance/mark.js';
import { check } from '../workflows/check/check-text.js';

const stamping = (stamp, require = []) => ({ config: { labels: { stamp: [stamp], require } } });

describe('labels.stamp', () => {
  it.each([
    ['no app', '- method: label', /:3:5: .*"app"/],
    ['an unknown method', '- app: a\n    method: both', /:4:5: .*"annotation\+label"/],
    ['an unknown key', '- app: a\n    installationID: b', /:4:5: .*did you mean "installationId"/],
    ['a bad label key', '- app: a\n    key: a/b/c', /:4:5: labels.stamp\[0\].key: .*more than one "\/"/],
    ['a bad app', '- method: annotation\n    app: "a:b"', /:4:5: labels.stamp\[0\].app: .*holds ":"/],
  ])('refuses %s, with its line', (_, entry, message) => {
    expect(() => check(configMap('a'), { config: `labels:\n  stamp:\n  ${entry}` })).toThrow(message);
  });

  it('marks the objects under its match as `label` does', () => {
    const mark = { app: 'shop', key: 'owner', installationId: 'west' };
    const options = { ...stamping({ ...mark, match: { kinds: ['ConfigMap'] } }), namespace: 'prod' };

    const [matched, other] = objectsSeen([configMap('a'), pod()], options);

    expect(matched).toEqual(setInstance(configMap('a', { namespace: 'prod' }), mark));
    expect(other.metadata).toEqual({ name: 'web', namespace: 'prod' });
  });

  it('names no namespace in the id unless one is given', () => {
    const [{ metadata }] = objectsSeen(configMap('a'), stamping({ app: 'shop' }));

    expect(metadata.annotations).toEqual({ [TRACKING_ID]: 'shop:/ConfigMap:/a' });
  });

  it('meets labels.require', () => {
    const options = stamping({ app: 'shop', match: { names: ['a'] } }, [{ selector: `${DEFAULT_KEY}=shop` }]);

    expect(faultsOf(configMap('a'), options)).toEqual([]);
    expect(findingsOf(configMap('b'), options)).toMatchObject([{ rule: 'labels/required' }]);
  });

  it('warns where it overwrites another value', () => {
    const withLabel = (value) => configMap('a', { labels: { [DEFAULT_KEY]: value } });

    expect(findingsOf(withLabel('shop'), stamping({ app: 'shop' }))).toEqual([]);
    expect(findingsOf(withLabel('old'), stamping({ app: 'shop' }))).toMatchObject([
      { rule: 'labels/overwritten', severity: 'warning', field: `metadata.labels[${DEFAULT_KEY}]` },
    ]);
  });

  it('reports an object that cannot take the mark', () => {
    const findings = findingsOf(configMap('a', { labels: { version: 2 } }), stamping({ app: 'shop' }));

    expect(findings.filter(({ rule }) => rule.startsWith('labels/'))).toMatchObject([
      { rule: 'labels/stamp', severity: 'error', field: 'metadata.labels[version]' },
    ]);
  });

  it('does not stamp the objects that exist', () => {
    const seen = [];
    const spy = testRule({
      id: 'test/old',
      checks: [{ group: '', kind: 'ConfigMap' }],
      check(object, { old }) {
        seen.push(object.metadata.labels, old.metadata.labels);
        return [];
      },
    });

    check(configMap('a'), { ...stamping({ app: 'shop' }), existing: configMap('a'), rules: [spy] });

    expect(seen).toEqual([{ [DEFAULT_KEY]: 'shop' }, undefined]);
  });
});
