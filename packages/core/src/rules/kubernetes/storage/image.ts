// A volume that holds the files of an image.
import type { core } from '../../../release/types.js';
import { type Check, ifFeature, oneOf, ratcheted, required, shape, where } from '../checks/index.js';

export const pullPolicy: Check<string> = oneOf('Always', 'IfNotPresent', 'Never');

const reference: Check<string> = required(undefined, 'name the image whose files the volume holds');

export const image: Check<core.ImageVolumeSource> = shape({
  reference: ifFeature(
    'requiresTemplateImageReferences',
    ratcheted(reference),
    where((site) => site.walk.object.kind === 'Pod', reference),
  ),
  pullPolicy: required(pullPolicy),
});
