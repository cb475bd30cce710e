import { describe, expect, it } from 'vitest';
import { fixture } from '../../test/support.js';
import { DIALECT } from '../../test/yaml-dialect.js';
import { canonicalJson } from '../object/json.js';
import { ReadFault } from './read-fault.js';
import { parseYaml } from './yaml.js';

describe("kubectl's YAML", () => {
  const probes = fixture('kubectl-yaml-cases.json');

  it.each(probes.filter(({ kubectl }) => !kubectl.startsWith('ERR')))(
    'reads $yaml as $kubectl',
    ({ yaml, kubectl }) => {
      // JSON.parse would round the large integers.
      const expected = /^\d+$/.test(kubectl) ? kubectl : canonicalJson(JSON.parse(kubectl));

      expect(canonicalJson(parseYaml(yaml).value.v)).toBe(expected);
    },
  );

  it.each(probes.filter(({ kubectl }) => kubectl.startsWith('ERR')))('refuses $yaml', ({ yaml }) => {
    expect(() => parseYaml(yaml)).toThrow(expect.any(ReadFault));
  });

  it.each(DIALECT.filter((row) => row[2] !== undefined))('reads %s', (_, text, value) => {
    expect(parseYaml(text).value.v).toEqual(value);
  });

  it.each(DIALECT.filter((row) => row[2] === undefined))('refuses %s', (_, text) => {
    expect(() => parseYaml(text)).toThrow(expect.any(ReadFault));
  });

  it('keeps __proto__ as data', () => {
    const { value } = parseYaml('__proto__: {polluted: true}');

    expect(Object.keys(value)).toEqual(['__proto__']);
    expect(value.polluted).toBeUndefined();
  });
});
