import { describe, expect, it } from 'vitest';
import { object, withRoot } from '../../../../test/crd-manifests.js';
import { refuses } from '../../../../test/support.js';

const names = [...'abcdefghij'];
const root = object(Object.fromEntries(names.map((name) => [name, { type: 'string' }])));
const selecting = (fields) => withRoot(root, { selectableFields: fields.map((name) => ({ jsonPath: `.${name}` })) });

// No server of today can be made to store such a CRD.
describe('a live CRD with too many selectable fields', () => {
  const nine = names.slice(1);
  const stored = selecting(nine);
  const live = { ...stored, metadata: { ...stored.metadata, uid: 'a', resourceVersion: '1' } };

  it.each([
    { behaviour: 'may keep them', kubernetesVersion: '1.35', fields: nine, isRefused: false },
    { behaviour: 'may not exchange one', kubernetesVersion: '1.35', fields: names.slice(0, 9), isRefused: true },
    { behaviour: 'may not keep them before 1.35', kubernetesVersion: '1.34', fields: nine, isRefused: true },
  ])('$behaviour', ({ kubernetesVersion, fields, isRefused }) => {
    expect(refuses(selecting(fields), { kubernetesVersion, existing: [live] })).toBe(isRefused);
  });
});
