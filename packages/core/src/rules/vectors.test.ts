import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { holds } from '../../test/property.js';
import { findingsOf, fixture, withoutUnknownKinds } from '../../test/support.js';
import { check } from '../workflows/check/check-text.js';
import { RULES } from './index.js';

describe.each(['fleet', 'gardener'])('%s/*', (family) => {
  const cases = fixture(`${family}.json`);

  it.each(cases)('$id', ({ object, existing, valid, rules, fields }) => {
    // A selector with bad syntax is reported at the exact part of it.
    const listedField = (field) =>
      fields.includes(field) ? field : fields.find((listed) => /selector/i.test(listed) && field.startsWith(listed));
    const found = findingsOf(object, { ...withoutUnknownKinds, existing }).map(
      ({ severity, rule, field }) => `${severity} ${rule} ${listedField(field)}`,
    );

    const severity = valid ? 'warning' : 'error';
    expect(found.sort()).toEqual(rules.map((rule, index) => `${severity} ${rule} ${fields[index]}`).sort());
  });

  it('has a case for every rule that is on by default', () => {
    const enabled = RULES.filter(({ id, severity }) => id.startsWith(`${family}/`) && severity !== 'ignore');

    expect(new Set(cases.flatMap(({ rules }) => rules))).toEqual(new Set(enabled.map(({ id }) => id)));
  });

  it('survives a value of any shape in any place', () => {
    const replaced = (value, steps, by) => {
      const keys = typeof value === 'object' && value !== null ? Object.keys(value) : [];
      if (keys.length === 0 || steps.length === 0) return by;
      const key = keys[steps[0] % keys.length];
      return Object.assign(structuredClone(value), { [key]: replaced(value[key], steps.slice(1), by) });
    };
    holds(
      fc.property(
        fc.constantFrom(...cases),
        fc.array(fc.nat(), { maxLength: 9 }),
        fc.jsonValue({ maxDepth: 2 }),
        ({ object }, steps, by) => {
          const { objects } = check({ ...object, spec: replaced(object.spec, steps, by) });

          expect(objects).toHaveLength(1);
          expect(objects[0].findings.filter(({ message }) => /^the rule \S+ failed/.test(message))).toEqual([]);
        },
      ),
      1000,
    );
  });
});

describe('gardener/no-in-place-update', () => {
  const { object } = fixture('gardener.json').find(
    ({ object, valid }) => valid && object.spec.strategy?.type === 'InPlaceUpdate',
  );
  const withRules = (rules) =>
    findingsOf(object, { config: { rules: { ...withoutUnknownKinds.config.rules, ...rules } } });

  it('is turned on by its id, and not by its family', () => {
    expect(withRules({ 'gardener/no-in-place-update': 'error' })).toMatchObject([
      { type: 'FieldValueNotSupported', field: 'spec.strategy.type' },
    ]);
    expect(withRules({ 'gardener/*': 'error' })).toEqual([]);
  });
});
