import { describe, expect, it } from 'vitest';
import { configMap, findingsOf, testRule } from '../../test/support.js';
import { EMPTY_CONFIG } from '../config/config.js';
import { judge } from '../engine/judge.js';
import { ServerRules } from '../engine/server-rules.js';
import { identityOf } from '../object/identity.js';
import { soundRules } from './added.js';

const checks = [{ group: '', kind: 'ConfigMap' }];
const ruleWith = (parts, id = 'team/a') => testRule({ id, checks, ...parts });
const index = (fact) => ({ id: 'all', kinds: checks, entries: () => [['key', fact]] });
const reading = (...reads) => ({
  across: {
    reads,
    ask: () => 1,
    answer: (_, inventory) => inventory.get(reads[0], 'key').map(({ fact }) => ({ message: fact })),
  },
});
const check = () => [];

describe("a user's rule", () => {
  it.each([
    [{ check, id: 'policy/mine' }, "needs a family of its own, since policy/ is Keelguard's"],
    [{ check: 'yes' }, 'has a check or claims that is no function'],
    [{ check, alsoOn: 'DELETE' }, 'has an "alsoOn" that is no list of'],
    [{ check, alsoOn: [{ kinds: checks, operations: ['delete'], subresource: '' }] }, 'has an "alsoOn"'],
    [{ across: { reads: [] } }, 'needs "ask" and "answer"'],
    [reading({ id: 'all' }), 'needs "across.reads"'],
    [reading(index(1), index(2)), 'reads two indexes of one id'],
  ])('is refused for %j', (parts, why) => {
    expect(() => soundRules([ruleWith(parts)])).toThrow(why);
  });

  it.each([
    [{ check: () => 'wrong' }, 'check must return an array'],
    [{ check: () => ['wrong'] }, 'check must return findings'],
    [{ check: () => [{ message: 'wrong', field: 'data.a' }] }, 'check must return findings'],
    [{ check: () => Promise.reject(new Error('late')) }, 'check must not be async'],
    [{ claims: () => ['host'] }, 'claims must return claims'],
    [reading({ ...index(1), entries: () => ['key', 1] }), 'entries must return pairs'],
  ])('fails with what it returned wrong: %#', (parts, why) => {
    const rules = new ServerRules({ ...EMPTY_CONFIG, addedRules: soundRules([ruleWith(parts)]) });
    const object = configMap('a');

    const { failures } = judge(rules, { from: 'server', object, id: identityOf(object) });

    expect(failures).toMatchObject([{ message: expect.stringContaining(why) }]);
  });

  it('is run by a server though it is in the family of the built-in admission', () => {
    const rule = ruleWith({ check: () => [{ message: 'no' }] }, 'admission/pod-owner');
    const rules = new ServerRules({ ...EMPTY_CONFIG, addedRules: soundRules([rule]) });
    const object = configMap('a');

    const { findings } = judge(rules, { from: 'server', object, id: identityOf(object) });

    expect(findings).toMatchObject([{ rule: rule.id }]);
    expect(rules.enabled.filter(({ id }) => id.startsWith('admission/'))).toHaveLength(1);
  });

  it('fails if it reads an index that it did not declare', () => {
    const [rule] = soundRules([ruleWith({ across: { ...reading(index(1)).across, reads: [] } })]);

    expect(() => rule.across.answer(1, { get: () => [] })).toThrow('only the indexes of "across.reads"');
  });

  it("gets its own facts, though another rule's index has the same id", () => {
    const rules = ['a', 'b'].map((name) => ruleWith(reading(index(`of ${name}`)), `team/${name}`));

    expect(findingsOf(configMap('one'), { rules, existing: configMap('two') })).toMatchObject([
      { rule: 'team/a', message: 'of a' },
      { rule: 'team/b', message: 'of b' },
    ]);
  });
});
