// The verdicts on a CRD's rules are held against the server in test/verdicts/. These are what it cannot show.
import { describe, expect, it } from 'vitest';
import { releaseOf } from '../../release/release.js';
import { describeType, INT, listOf, objectNamed, STRING } from '../declarations/types.js';
import { estimateCost, typeCheck } from './index.js';

const environment = {
  release: releaseOf('1.30'),
  variables: new Map([
    ['user', objectNamed('User')],
    ['user.quota', INT],
  ]),
  fieldsOf: (name) =>
    name === 'User'
      ? new Map([
          ['name', STRING],
          ['groups', listOf(STRING)],
        ])
      : undefined,
};

describe('typeCheck', () => {
  it.each([
    ['user.quota + 1', 'int'],
    ['user.?groups[0]', 'optional(string)'],
    ['user.groups.map(group, {group: size(group)})', 'list(map(string, int))'],
    ['[]', 'list(dyn)'],
    ['[] + [user]', 'list(User)'],
    ['dyn(1) + dyn(1)', 'dyn'],
  ])('gives %s the type %s', (source, type) => {
    expect(describeType(typeCheck(source, environment).type)).toBe(type);
  });

  it.each([
    ['user.nme', /column \d, User has no field "nme"; did you mean "name"\?/],
    ['true &&\n  usr.name == ""', /line 2, column 3, there is no variable "usr"; did you mean "user"\?/],
    ['user.name == 1', /the operator "==" does not apply to string and int/],
    ['user.name.startsWith(1)', /no function string.startsWith\(int\), only string.startsWith\(string\)/],
    ['ip.isCanonical(user.name)', /1.30 does not allow the function "ip.isCanonical" .* needs 1.31/],
  ])('says what is wrong with %j', (source, message) => {
    expect(typeCheck(source, environment).problem).toMatch(message);
  });

  it('keeps a library whose gate is switched off for stored expressions', () => {
    const source = 'dyn(user).labelSelector("a")';
    const switchedOff = { ...environment, release: releaseOf('1.33', { AuthorizeWithSelectors: false }) };

    expect(typeCheck(source, switchedOff).problem).toMatch(/gate AuthorizeWithSelectors; the config switches it off/);
    expect(typeCheck(source, { ...switchedOff, isStored: true }).problem).toBeUndefined();
  });

  it('lets a stored expression of 1.37 use includes, and prices it by the size of its target', () => {
    const newest = { ...environment, release: releaseOf('1.37') };
    const checked = typeCheck('dyn(user).includes(1)', { ...newest, isStored: true });

    expect(typeCheck('dyn(user).includes(1)', newest).problem).toMatch(/1.37 does not allow the function "includes"/);
    expect(estimateCost(checked, { maxSize: 500 }, newest.release)).toBe(502);
  });

  it('lets a stored expression use the libraries of the next version', () => {
    expect(typeCheck('isIP(user.name)', { ...environment, isStored: true }).type).toEqual({ kind: 'bool' });
  });

  it('gets through macros that use their target twice', () => {
    const checked = typeCheck(`optional.of(1)${'.optMap(n, n)'.repeat(60)}.hasValue()`, environment);

    expect(estimateCost(checked, { maxSize: 0 }, environment.release)).toBeGreaterThan(2 ** 60);
  });

  it('gives up on a type that doubles at each step', () => {
    expect(typeCheck(`[1]${'.map(a, {a: a})'.repeat(60)}`, environment).problem).toMatch(/types are too large/);
  });

  it.each(['true', 'a == a', '[a, a] == []'])('gives up on a type that doubles from name to name, in %s', (body) => {
    const source = `cel.bind(a, 1, ${'cel.bind(a, {a: a}, '.repeat(60)}${body}${')'.repeat(61)}`;

    expect(typeCheck(source, { ...environment, hasBindings: true }).problem).toMatch(/types are too large/);
  });
});
