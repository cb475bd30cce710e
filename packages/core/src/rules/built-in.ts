// The server's own validation of built-in kinds. One walk of the object finds the faults of every subject.

import { type FieldPath, formatPath } from '../object/field-path.js';
import { invalid, type RuleFinding, under } from '../object/finding.js';
import { groupOf, type KubeObject } from '../object/identity.js';
import { isLive } from '../object/live.js';
import { getOrCreate } from '../object/maps.js';
import { gateOfApi, type ServedKind } from '../release/kinds.js';
import type { Release } from '../release/release.js';
import type { Submission } from '../schema/apply/requests.js';
import { ACCESS_KINDS } from './kubernetes/access/index.js';
import { ADMISSION_KINDS } from './kubernetes/admission/index.js';
import { CERTIFICATES_KINDS } from './kubernetes/certificates/index.js';
import { type Check, type KindChecks, Walk } from './kubernetes/checks/index.js';
import { CONFIG_KINDS } from './kubernetes/config/index.js';
import { CRD_KINDS } from './kubernetes/crd/index.js';
import { DEVICES_KINDS } from './kubernetes/devices/index.js';
import { FLOW_CONTROL_KINDS } from './kubernetes/flow-control/index.js';
import { NETWORK_KINDS } from './kubernetes/network/index.js';
import { POD_KINDS } from './kubernetes/pod/index.js';
import { STORAGE_KINDS } from './kubernetes/storage/index.js';
import { isRefusal, subjects } from './kubernetes/subjects.js';
import { WORKLOADS_KINDS } from './kubernetes/workloads/index.js';

/** The most used families come first. */
function checkNamed(key: keyof KindChecks): KindChecks[keyof KindChecks] {
  return (
    WORKLOADS_KINDS[key] ??
    NETWORK_KINDS[key] ??
    CONFIG_KINDS[key] ??
    POD_KINDS[key] ??
    ACCESS_KINDS[key] ??
    STORAGE_KINDS[key] ??
    CRD_KINDS[key] ??
    ADMISSION_KINDS[key] ??
    FLOW_CONTROL_KINDS[key] ??
    CERTIFICATES_KINDS[key] ??
    DEVICES_KINDS[key]
  );
}

const known = new Map<ServedKind, unknown>();

function checkOf(served: ServedKind): Check<KubeObject> | undefined {
  const check = getOrCreate(known, served, () => {
    const apiVersion = gateOfApi(served) ? `${groupOf(served.apiVersion)}/v1` : served.apiVersion;
    return checkNamed(`${apiVersion} ${served.kind}` as keyof KindChecks);
  });
  return check as Check<KubeObject> | undefined;
}

/** Adds to the findings of decoding. Every known field must have its type. */
export function validateBuiltIn(
  { object, update, schema, findings: decoding }: Submission,
  served: ServedKind,
): RuleFinding[] {
  const { release } = schema.catalog;
  const check = checkOf(served);
  const found = check ? walk(check, object, update?.stored.object, release) : [];
  const deprecation = release.deprecationOf(served);
  if (deprecation) {
    const message = `${served.apiVersion} ${served.kind} is deprecated since ${deprecation.since}; use ${deprecation.successor}`;
    found.push(under(subjects.deprecated, invalid(['apiVersion'], message)));
  }
  return decoding.length === 0 ? found : [...decoding, ...withoutMisspelt(found, decoding)];
}

function walk(
  check: Check<KubeObject>,
  object: KubeObject,
  old: KubeObject | undefined,
  release: Release,
): RuleFinding[] {
  const { findings } = new Walk(check, object, old, release);
  if (!old || isLive(old) || !findings.some(({ rule }) => rule === subjects.immutable.id)) return findings;
  // An old manifest that the server would not even keep was never stored, and its mending is no update.
  const wasRefused = new Walk(check, old, old, release).findings.some(isRefusal);
  return wasRefused ? new Walk(check, object, undefined, release).findings : findings;
}

/** A field that is missing beside an unknown one is most likely that one, misspelt. */
function withoutMisspelt(found: RuleFinding[], decoding: RuleFinding[]): RuleFinding[] {
  const refused = decoding.filter(isRefusal);
  const parents = new Set(refused.map(({ field }) => parentOf(field)));
  // One that is only a warning may be a newer release's choice for its struct, but excuses no missing field.
  const parentsOfErrors = new Set(
    refused.flatMap(({ field, severity }) => (severity === 'warning' ? [] : parentOf(field))),
  );
  return found.filter(
    ({ type, field }) =>
      type !== 'FieldValueRequired' || !(parentsOfErrors.has(parentOf(field)) || parents.has(formatPath(field))),
  );
}

function parentOf(field: FieldPath): string {
  return formatPath(field.slice(0, -1));
}
