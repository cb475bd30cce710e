// The annotations of a pod that mean something to the server.

import { isInt32, isObject, type Json, parseEmbeddedJson } from '../../../object/json.js';
import { show } from '../../../object/show.js';
import type { core } from '../../../release/types.js';
import {
  about,
  all,
  annotation,
  type Check,
  ifFeature,
  ratcheted,
  syntax,
  unlessEmpty,
  when,
} from '../checks/index.js';
import { subjects } from '../subjects.js';
import { profileAnnotations } from './profile-annotations.js';
import { podTolerations } from './tolerations.js';

export const MIRROR = 'kubernetes.io/config.mirror';

const TOLERATION_FIELDS = new Map(
  ['key', 'operator', 'value', 'effect', 'tolerationSeconds'].map((field) => [field.toLowerCase(), field]),
);

/** As Go reads JSON: names in any case, null as absent, and unknown fields passed over. */
function readToleration(written: Json): core.Toleration | undefined {
  if (written === null) return {};
  if (!isObject(written)) return undefined;
  const toleration: Record<string, Json | undefined> = {};
  for (const [name, value] of Object.entries(written)) {
    const field = TOLERATION_FIELDS.get(name.toLowerCase());
    if (!field || value === null) continue;
    if (field === 'tolerationSeconds' ? !Number.isInteger(value) : typeof value !== 'string') return undefined;
    toleration[field] = value === '' ? undefined : value;
  }
  return toleration;
}

function readTolerations(text: string): core.Toleration[] | undefined {
  const written = parseEmbeddedJson(text);
  if (written === null) return [];
  const items = Array.isArray(written) ? written.map(readToleration) : undefined;
  return items?.every((item) => item !== undefined) ? items : undefined;
}

const tolerationsAsJson: Check<string> = (text, site) => {
  const items = readTolerations(text);
  if (items) podTolerations(items, site);
  else site.invalid(`${show(text)} is not a JSON list of tolerations; move them to spec.tolerations`);
};

const deletionCost = syntax((text) =>
  /^(?:0|-\d+|[1-9]\d*)$/.test(text) && isInt32(Number(text))
    ? undefined
    : 'is not a 32-bit integer without "+" or leading zeros',
);

const ineffective =
  (field: string): Check<string> =>
  (_, site) =>
    site.deprecated(`this annotation no longer has any effect; set ${field}`);

const mirror = annotation(MIRROR, (_, site) =>
  site.invalid('this marks the copy of a static pod, which needs spec.nodeName; remove the annotation'),
);

export const podAnnotations: Check<core.PodTemplateSpec> = when(
  ({ metadata }) => metadata.annotations,
  all(
    annotation('controller.kubernetes.io/pod-deletion-cost', ifFeature('PodDeletionCost', ratcheted(deletionCost))),
    annotation('scheduler.alpha.kubernetes.io/tolerations', about(subjects.scheduling, unlessEmpty(tolerationsAsJson))),
    annotation('scheduler.alpha.kubernetes.io/critical-pod', ineffective('priorityClassName')),
    annotation('security.alpha.kubernetes.io/sysctls', ineffective('securityContext.sysctls')),
    annotation('security.alpha.kubernetes.io/unsafe-sysctls', ineffective('securityContext.sysctls')),
    when(({ spec }) => !spec.nodeName, mirror),
    about(subjects.security, profileAnnotations),
  ),
);
