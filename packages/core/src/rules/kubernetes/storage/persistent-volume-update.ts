// What may change in a PersistentVolume.

import type { core } from '../../../release/types.js';
import { type Check, frozenWithout, refuseChange } from '../checks/index.js';
import { RENAMED_NODE_LABELS } from '../fields/node-selector.js';
import { subjects } from '../subjects.js';
import { SOURCE_FIELDS } from './persistent-sources.js';

type Spec = core.PersistentVolumeSpec;

const ONCE_CREATED = 'once the volume exists';

/** A CSI volume may gain the Secret for its expansion. */
function sourceOf(spec: Spec, old: Spec): object {
  const source = Object.fromEntries(SOURCE_FIELDS.map((field) => [field, spec[field]]));
  if (!spec.csi || old.csi?.controllerExpandSecretRef) return source;
  return { ...source, csi: { ...spec.csi, controllerExpandSecretRef: undefined } };
}

/** The old affinity, with the beta labels renamed that the new one has replaced by their successors. */
function withRenamedLabels(old: core.VolumeNodeAffinity, affinity?: core.VolumeNodeAffinity): core.VolumeNodeAffinity {
  const renamed = structuredClone(old);
  for (const [termIndex, term] of (renamed.required?.nodeSelectorTerms ?? []).entries()) {
    const expressions = affinity?.required?.nodeSelectorTerms?.[termIndex]?.matchExpressions;
    for (const [index, expression] of (term.matchExpressions ?? []).entries()) {
      const successor = RENAMED_NODE_LABELS.get(expression.key ?? '');
      if (successor && successor === expressions?.[index]?.key) expression.key = successor;
    }
  }
  return renamed;
}

export const persistentVolumeUpdate: Check<Spec> = (spec, site, old) => {
  if (!old) return;
  refuseChange(sourceOf(spec, old), sourceOf(old, old), site.storedAs(site), 'in the source of an existing volume');
  refuseChange(spec.volumeMode, old.volumeMode, site.at('volumeMode'), ONCE_CREATED);
  if (old.nodeAffinity && !site.release.has('MutablePVNodeAffinity')) {
    const allowed = withRenamedLabels(old.nodeAffinity, spec.nodeAffinity);
    refuseChange(spec.nodeAffinity, allowed, site.at('nodeAffinity'), 'once it is set');
  }
  const [attributes, oldAttributes] = [spec.volumeAttributesClassName, old.volumeAttributesClassName];
  const here = site.at('volumeAttributesClassName');
  if (!site.release.has('VolumeAttributesClass'))
    frozenWithout('VolumeAttributesClass')(attributes, here, oldAttributes);
  else if (oldAttributes !== undefined && attributes === undefined)
    here
      .about(subjects.immutable)
      .forbidden('the volume has a class of attributes, which can be replaced but not removed; restore it');
};
