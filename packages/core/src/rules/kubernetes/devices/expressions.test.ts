import { expect, it } from 'vitest';
import { manifest, selector } from '../../../../test/device-manifests.js';
import { findingsOf } from '../../../../test/support.js';

it.each([
  ['device.allowMultipleAllocations', /DRAConsumableCapacity, and it is on from Kubernetes 1\.36$/],
  ["device.attributes['a'].modes.includes('b')", /needs the feature gate DRAListTypeAttributes/],
  ['device.model', /has no field "model"$/],
])('names the gate, if there is one, that would let %s compile', (expression, message) => {
  const object = manifest('DeviceClass', { selectors: [selector(expression)] });

  expect(findingsOf(object, { kubernetesVersion: '1.35' })).toMatchObject([
    { message: expect.stringMatching(message) },
  ]);
});
