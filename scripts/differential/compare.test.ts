import { describe, expect, it } from 'vitest';
import { defineRule } from '../../packages/core/src/object/rule.js';
import { stateBehind } from './cluster-state.js';
import { compareVerdicts, compareWarnings } from './compare.js';
import { compareDefaults } from './defaults.js';
import { askKeelguard } from './keelguard.js';
import { Shape } from './shape.js';
import { isHarmless } from './storable.js';
import { Tally } from './tally.js';

const accepts = (...warnings) => ({ accepted: true, status: 201, message: '', causes: [], warnings, body: '{}' });
const refuses = (message, ...causes) => ({ ...accepts(), accepted: false, status: 422, message, causes });
const refusesAt = (field) => refuses('bad', { field, message: 'bad' });
const at = (fields) => fields.map((field) => ({ rule: 'kubernetes/ports', field, message: 'bad' }));
const errorsAt = (...fields) => ({ errors: at(fields), warnings: [] });

describe('compareVerdicts', () => {
  it.each([
    [undefined, accepts(), errorsAt()],
    ['false alarm', accepts(), errorsAt('spec')],
    ['missed', refusesAt('spec'), errorsAt()],
    [undefined, refusesAt('spec.ports.name'), errorsAt('spec.type', 'spec.ports[1].name')],
    [undefined, refusesAt('spec'), errorsAt('spec.ports[1].name')],
    [undefined, refusesAt('spec.ports[0].name'), errorsAt('spec.ports[0]')],
    [undefined, refusesAt('<nil>'), errorsAt('spec')],
    ['other field', refusesAt('spec.ports[0].name'), errorsAt('spec')],
    ['other field', refusesAt('spec.ports'), errorsAt('spec.type')],
    ['crash', accepts(), { ...errorsAt(), crash: 'TypeError' }],
  ])('%# gives %s', (category, server, ours) => {
    expect(compareVerdicts(server, ours)?.category).toBe(category);
  });
});

describe('compareWarnings', () => {
  it.each([
    [[], ['spec.volumes[0].storageOS: old'], ['spec.volumes[0].storageos'], 'create'],
    [[], ['v1 Endpoints is old'], ['apiVersion'], 'create'],
    [[], ['flowcontrol.apiserver.k8s.io/v1beta3 FlowSchema is old'], ['apiVersion'], 'create'],
    [[], ['spec.addressType: old'], ['addressType'], 'create'],
    [['warning missed', 'warning added'], ['metadata.labels[a.b/v1]: old'], ['spec.c'], 'create'],
    [['warning missed'], ['v1 Endpoints is old'], [], 'create'],
    [['warning missed', 'warning added'], ['spec.a.b: old'], ['spec.c'], 'create'],
    [[], [], ['spec.c'], 'update'],
  ])('%# gives %j', (categories, theirs, ours, operation) => {
    const differences = compareWarnings(accepts(...theirs), { errors: [], warnings: at(ours) }, operation);

    expect(differences.map(({ category }) => category)).toEqual(categories);
  });
});

describe('compareDefaults', () => {
  const properties = {
    name: { type: 'string', default: '' },
    on: { type: 'boolean' },
    list: { type: 'array' },
    map: { additionalProperties: { type: 'string', default: '' } },
  };
  const kind = { kind: 'Service', shape: Shape.root('Service', { properties: { spec: { properties } } }) };

  it.each([
    [[], { name: '', list: null, clusterIP: '10.96.0.9' }, { list: [] }],
    [['spec.map.a'], { map: { a: '' } }, {}],
    [['spec.on'], { on: false }, {}],
    [['spec.list[1]'], { list: [1] }, { list: [1, 2] }],
    [['spec.clusterIP'], { clusterIP: '10.96.0.9' }, { clusterIP: 'None' }],
  ])('%# gives %j', (fields, theirs, ours) => {
    const differences = compareDefaults(kind, { spec: theirs, status: { phase: 'New' } }, { spec: ours });

    expect(differences.map(({ field }) => field)).toEqual(fields);
  });
});

describe('stateBehind', () => {
  const port = (number) => ({ message: `Invalid value: ${number}: provided port is not in the valid range.` });

  it.each([
    ['no such namespace', refuses('namespaces "shop" not found')],
    [undefined, refuses('namespaces "Shop" not found')],
    ['no such PriorityClass', refuses('no PriorityClass with name high was found')],
    [undefined, refuses('no PriorityClass with name system-high was found')],
    [undefined, refuses('pod rejected: Pod Overhead set without a class')],
    ['outside the range of node ports', refuses('', port(80))],
    [undefined, refuses('', port(65536))],
    [undefined, refuses('', port(80), { message: 'Required value' })],
  ])('%# gives %s', (reason, answer) => {
    expect(stateBehind(answer, {})).toBe(reason);
  });
});

describe('Tally', () => {
  const one = { seed: { kind: { kind: 'Pod' } }, object: {} };
  const passesWith = (caught, ...others) => {
    const tally = new Tally();
    for (let count = 0; count < caught; count++) tally.add(one, refusesAt('spec'), errorsAt('spec'));
    for (const [server, ours] of others) tally.add(one, server, ours);
    return tally.passes;
  };

  it('passes from 98% caught', () => {
    const miss = [refusesAt('spec'), errorsAt()];

    expect([passesWith(49, miss), passesWith(48, miss)]).toEqual([true, false]);
  });

  it('fails on one false alarm', () => {
    expect(passesWith(1000, [accepts(), errorsAt('spec')])).toBe(false);
  });
});

describe('askKeelguard', () => {
  const configMap = (rest) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'same' }, ...rest });

  it('judges each object of a batch alone, and lays a crash on its own object', () => {
    const brittle = defineRule({
      id: 'test/brittle',
      severity: 'error',
      description: 'Throws.',
      remedy: 'None.',
      checks: [{ group: '', kind: 'ConfigMap' }],
      check: (object) => (object.immutable ? object.no.such : []),
    });
    const batch = [configMap({ data: { a: 'b' } }), configMap({ surplus: 1 }), configMap({ data: { c: 'd' } })];

    expect(askKeelguard(batch, {})).toMatchObject([
      { errors: [], defaulted: { data: { a: 'b' } } },
      { errors: [{ field: 'surplus' }] },
      { errors: [], defaulted: { data: { c: 'd' } } },
    ]);
    const answers = askKeelguard([configMap({}), configMap({ immutable: true })], { rules: [brittle] });
    expect(answers.map(({ crash }) => crash)).toEqual([undefined, expect.stringContaining('test/brittle')]);
  });
});

describe('isHarmless', () => {
  const webhook = (group) => ({
    kind: 'MutatingWebhookConfiguration',
    webhooks: [{ rules: [{ apiGroups: [group] }] }],
  });

  it.each([
    [true, webhook('unserved.example.com')],
    [false, webhook('*')],
    [
      false,
      { kind: 'ValidatingAdmissionPolicy', spec: { matchConstraints: { resourceRules: [{ apiGroups: [''] }] } } },
    ],
    [false, { kind: 'APIService', spec: { group: 'unserved.example.com', service: { name: 'a' } } }],
    [false, { kind: 'CustomResourceDefinition', spec: { conversion: { webhook: {} } } }],
  ])('%# gives %s', (expected, object) => {
    expect(isHarmless(object)).toBe(expected);
  });
});
