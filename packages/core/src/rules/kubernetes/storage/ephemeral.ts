// The volumes for which Kubernetes makes a claim of the pod's own, named POD-VOLUME.

import { stringAt } from '../../../object/json.js';
import { show } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import { type Check, required, shape, templateMetadata } from '../checks/index.js';
import { claimSpec } from './claim.js';

const MAX_CLAIM_NAME = 253;

const metadata = templateMetadata((field) => `a claim's template takes only labels and annotations; remove ${field}`);

export const ephemeral: Check<core.EphemeralVolumeSource> = shape({
  volumeClaimTemplate: required(shape({ metadata, spec: claimSpec })),
});

/** Only a Pod has these checked, since the names of a template's pods are not yet known. */
export const ephemeralClaimNames: Check<core.Volume[]> = (volumes, site) => {
  const { object } = site.walk;
  const podName = object.kind === 'Pod' && stringAt(object, 'metadata', 'name');
  if (!podName || !volumes.some((volume) => volume.ephemeral)) return;
  const claimNames = new Set(volumes.filter((volume) => volume.ephemeral).map(({ name }) => `${podName}-${name}`));
  for (const [index, { name = '', ephemeral: source, persistentVolumeClaim }] of volumes.entries()) {
    const length = podName.length + 1 + name.length;
    if (source && length > MAX_CLAIM_NAME)
      site
        .at(index, 'name')
        .invalid(
          `the claim is named after the pod and the volume, with ${length} characters, but at most ${MAX_CLAIM_NAME} are allowed`,
        );
    const claimName = persistentVolumeClaim?.claimName;
    if (claimName && claimNames.has(claimName))
      site
        .at(index, 'persistentVolumeClaim', 'claimName')
        .invalid(`${show(claimName)} is the claim of one of the pod's ephemeral volumes; mount that volume instead`);
  }
};
