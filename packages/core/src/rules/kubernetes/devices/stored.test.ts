// The rows of verdicts/ have one server each, so none can store an object under other gates or an older release.
import { describe, expect, it } from 'vitest';
import { claim, manifest, request, slice, template } from '../../../../test/device-manifests.js';
import { droppedIn, verdictOn } from '../../../../test/verdict-rows.js';

const live = (object) => ({ ...object, metadata: { ...object.metadata, uid: 'a', resourceVersion: '7' } });
const tainted = (effect) => slice({ devices: [{ name: 'a', taints: [{ key: 'a', effect }] }] });
const constrained = (constraint) => claim({ requests: [request('a')], constraints: [constraint] });
const distinct = constrained({ distinctAttribute: 'a/b' });
const capitals = constrained({ matchAttribute: 'A/b' });
const selecting = (expression) => manifest('DeviceClass', { selectors: [{ cel: { expression } }] });

describe('an update of a live object', () => {
  it.each([
    {
      behaviour: 'keeps the distinctAttribute of a template',
      object: template({ spec: distinct.spec }),
      version: '1.35',
    },
    {
      behaviour: 'keeps a selector whose gate is off',
      object: selecting('device.allowMultipleAllocations'),
      version: '1.35',
    },
    { behaviour: 'keeps an effect that the release does not know', object: tainted('Later'), version: '1.36' },
    { behaviour: "keeps the capitals of a claim's constraint", object: capitals, version: '1.37' },
    {
      behaviour: "keeps the capitals of a template's constraint",
      object: template({ spec: capitals.spec }),
      version: '1.37',
    },
  ])('$behaviour', ({ object, version: kubernetesVersion }) => {
    expect(verdictOn(object, { kubernetesVersion }).severity).toBe('error');
    expect(verdictOn(object, { kubernetesVersion, existing: [live(object)] }).faults).toEqual([]);
  });

  it('has a field checked, and not dropped, if it uses the feature already', () => {
    const options = { kubernetesVersion: '1.35', existing: [live(tainted('NoSchedule'))] };

    expect(droppedIn(tainted('NoExecute'), options)).toEqual([]);
    expect(verdictOn(tainted('Evict'), options).faults).toEqual(['devices spec.devices[0].taints[0].effect']);
  });

  it('has a field dropped if it does not use the feature yet', () => {
    const options = { kubernetesVersion: '1.35', existing: [live(slice({ devices: [{ name: 'a', taints: [] }] }))] };

    expect(droppedIn(tainted('Evict'), options)).toEqual(['spec.devices[0].taints']);
    expect(verdictOn(tainted('Evict'), options).faults).toEqual([]);
  });
});
