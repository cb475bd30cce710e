// biome-ignore-all lint/suspicious/noTemplateCurlyInString: placeholders are what is tested
import { describe, expect, it } from 'vitest';
import { declared, lookupsOf } from '../../../test/flux.js';
import { ReleaseValues } from './values.js';

const ENCRYPTED = (type) => `ENC[AES256_GCM,data:eA==,iv:aXY=,tag:dGFn,type:${type}]`;

function valuesOf(kind, data, valuesFrom, values?) {
  const store = {
    apiVersion: 'v1',
    kind,
    metadata: { name: 'store' },
    [kind === 'Secret' ? 'stringData' : 'data']: data,
  };
  const references = valuesFrom.map((reference) => ({ kind, name: 'store', ...reference }));
  return new ReleaseValues(declared('HelmRelease', { valuesFrom: references, values }), lookupsOf(store));
}

describe("a HelmRelease's values", () => {
  it.each([
    ['true', false, 'set', 'true'],
    ['"true"', false, 'set-string', 'true'],
    ['{a,b}', true, 'set-string', '\\{a\\,b\\}'],
  ])('set %j at a targetPath, if literal is %s', (text, literal, flag, value) => {
    const { settings } = valuesOf('ConfigMap', { key: text }, [{ valuesKey: 'key', targetPath: 'a.b', literal }]);

    expect(settings).toMatchObject([{ flag, name: 'a.b', value: { value } }]);
  });

  it.each([
    { behaviour: 'wins inside a map of spec.values', path: 'a.b', values: { a: { b: 1 } }, wins: true },
    { behaviour: 'loses at the top of spec.values', path: 'a', values: { a: 1 }, wins: false },
    { behaviour: 'wins over an earlier reference', path: 'a.b', before: [{}], wins: true },
    { behaviour: 'loses to a later reference', path: 'a.b', after: [{}], wins: false },
    {
      behaviour: 'loses in a map that was merged before',
      path: 'a.b',
      before: [{}],
      values: { a: { b: 1 } },
      wins: false,
    },
  ])('have a targetPath that $behaviour', ({ path, before = [], after = [], values, wins }) => {
    const references = [...before, { valuesKey: 'key', targetPath: path }, ...after];

    const { settings } = valuesOf('ConfigMap', { 'values.yaml': 'a: { b: 2 }', key: '3' }, references, values);

    expect(settings).toHaveLength(wins ? 1 : 0);
  });

  it('hide the strings and the long numbers of a Secret', () => {
    const text = 'password: hunter2\npin: 12345678\nport: 5432\nenabled: true\nblank: ""';

    const { layers, unknowns } = valuesOf('Secret', { 'values.yaml': text }, [{}]);

    expect(layers[0].value).toEqual({
      password: '${SECRET_VALUE_1}',
      pin: '${SECRET_VALUE_2}',
      port: 5432,
      enabled: true,
      blank: '',
    });
    expect(['SECRET_VALUE_2', 'HOME'].map(unknowns.isPlaceholder)).toEqual([true, false]);
    expect(unknowns.mayBeCompleted).toBeUndefined();
  });

  it('lack what SOPS has encrypted, if that is no string', () => {
    const text = JSON.stringify({ token: ENCRYPTED('str'), on: ENCRYPTED('bool'), plain: 'a', sops: { mac: 'x' } });

    const { layers, unknowns } = valuesOf('ConfigMap', { 'values.yaml': text }, [{}]);

    expect(layers[0].value).toEqual({ token: '${SECRET_VALUE_1}', plain: 'a' });
    expect(unknowns.mayBeCompleted).toContain('SOPS');
  });

  it('may come from an empty text, and need no key that is optional', () => {
    const { findings, unknowns } = valuesOf('ConfigMap', { 'values.yaml': '# None.\n' }, [
      {},
      { valuesKey: 'x', optional: true },
    ]);

    expect([findings, unknowns.mayBeCompleted]).toEqual([[], undefined]);
  });
});
