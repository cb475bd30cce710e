import { describe, expect, it } from 'vitest';
import { faultsOf, objectsSeen, pod } from '../../../test/support.js';

describe('an unknown field', () => {
  it.each([
    ['of a later version', pod({}, { securityContext: { appArmorProfile: null } }), 'securityContext.appArmorProfile'],
    ['of a later version, with another type', pod({}, { resources: { claims: 1, limits: null } }), 'resources'],
    [
      "of a container's like struct",
      pod({}, { securityContext: { capabilities: { add: 1 } } }),
      'securityContext.capabilities',
    ],
  ])('%s is only that, and reaches no check', (_, object, field) => {
    expect(faultsOf(object, { kubernetesVersion: '1.29' })).toEqual([`kubernetes/unknown-field spec.${field}`]);
  });

  it("that no version has is kept for the user's rules", () => {
    expect(objectsSeen(pod({}, { warpDrive: true }))[0].spec.warpDrive).toBe(true);
  });
});
