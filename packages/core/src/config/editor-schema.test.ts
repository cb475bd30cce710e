import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { describe, expect, it } from 'vitest';
import { validateValue } from '../rules/kubernetes/custom/openapi.js';
import { findUnknownFields } from '../schema/custom/unknown-fields.js';
import { editorSchema } from './editor-schema.js';
import { CONFIG_SHAPE } from './shape.js';

const committed = JSON.parse(readFileSync(new URL('../../../../keelguard.schema.json', import.meta.url), 'utf8'));
const editorAccepts = new Ajv({ allowUnionTypes: true }).compile(committed);
const programAccepts = (config) =>
  findUnknownFields(config ?? {}, CONFIG_SHAPE).length + validateValue(config ?? {}, CONFIG_SHAPE).length === 0;
const keysOf = ({ properties = {}, items }) => [
  ...Object.entries(properties).flatMap(([key, schema]) => [{ key, ...schema }, ...keysOf(schema)]),
  ...(items ? keysOf(items) : []),
];

describe('keelguard.schema.json', () => {
  it('is current; `npm run generate:config-schema` writes it', () => {
    expect(committed).toEqual(editorSchema());
  });

  it('describes every key', () => {
    expect(keysOf(committed).map(({ key }) => key)).toContain('expires');
    expect(keysOf(committed).filter(({ description }) => !description)).toEqual([]);
  });

  it.each([
    [null, true],
    [{ crds: null, labels: { stamp: null }, rules: null }, true],
    [{ kubernetesVersion: 1.34, vars: { A: 1, B: 'b' }, policies: ['a'], plugins: ['a.mjs'] }, true],
    [{ rules: { 'team/*': 'ignore' }, exceptions: [{ rule: 'a', reason: 'b', match: { paths: ['c'] } }] }, true],
    [{ crd: [] }, false],
    [{ crds: 'a' }, false],
    [{ crds: [''] }, false],
    [{ kind: 'Other' }, false],
    [{ rules: { a: 'off' } }, false],
    [{ exceptions: [{ rule: 'a' }] }, false],
    [{ labels: { stamp: [{ app: 'a', match: null }] } }, false],
    [{ labels: { require: [{ selector: 'a', match: { paths: ['b'] } }] } }, false],
    [{ labels: { require: [{ selector: 'a', match: { kinds: [] } }] } }, false],
  ])('agrees with the programs on %j', (config, accepted) => {
    expect([editorAccepts(config), programAccepts(config)]).toEqual([accepted, accepted]);
  });
});
