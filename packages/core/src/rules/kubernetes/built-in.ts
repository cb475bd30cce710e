// The server's own validation of built-in kinds. One walk of the object finds the faults of every subject.

import { type FieldPath, formatPath } from '../../object/field-path.js';
import { invalid, type RuleFinding, under } from '../../object/finding.js';
import type { KubeObject } from '../../object/identity.js';
import { isLive } from '../../object/live.js';
import { getOrCreate } from '../../object/maps.js';
import type { ServedKind } from '../../release/kinds.js';
import { ACCESS_KINDS } from './access/index.js';
import { ADMISSION_KINDS } from './admission/index.js';
import { type Check, type KindChecks, Walk } from './checks/index.js';
import { CONFIG_KINDS } from './config/index.js';
import { CRD_KINDS } from './crd/index.js';
import { DEVICES_KINDS } from './devices/index.js';
import { FLOW_CONTROL_KINDS } from './flow-control/index.js';
import { NETWORK_KINDS } from './network/index.js';
import { POD_KINDS } from './pod/index.js';
import { STORAGE_KINDS } from './storage/index.js';
import * as subjects from './subjects.js';
import { WORKLOADS_KINDS } from './workloads/index.js';

/** The most used families come first. */
function checkOf(key: keyof KindChecks): KindChecks[keyof KindChecks] {
  return (
    WORKLOADS_KINDS[key] ??
    NETWORK_KINDS[key] ??
    CONFIG_KINDS[key] ??
    POD_KINDS[key] ??
    STORAGE_KINDS[key] ??
    ACCESS_KINDS[key] ??
    CRD_KINDS[key] ??
    ADMISSION_KINDS[key] ??
    FLOW_CONTROL_KINDS[key] ??
    DEVICES_KINDS[key]
  );
}

const known = new Map<ServedKind, { key: string; check: Check<KubeObject> | undefined }>();

function rulesOf(served: ServedKind): { key: string; check: Check<KubeObject> | undefined } {
  return getOrCreate(known, served, () => {
    const key = `${served.apiVersion} ${served.kind}` as keyof KindChecks;
    return { key, check: checkOf(key) as Check<KubeObject> | undefined };
  });
}

export interface Submission {
  /** Decoded, with every known field of its type. */
  object: KubeObject;
  old: KubeObject | undefined;
  served: ServedKind;
  minor: number;
}

/** By `APIVERSION KIND`: the minor version that deprecated it, and what to use. */
const DEPRECATED = new Map<string, [since: number, successor: string]>([
  ['v1 Endpoints', [33, 'an EndpointSlice of discovery.k8s.io/v1']],
  ['flowcontrol.apiserver.k8s.io/v1beta3 FlowSchema', [29, 'flowcontrol.apiserver.k8s.io/v1']],
  ['flowcontrol.apiserver.k8s.io/v1beta3 PriorityLevelConfiguration', [29, 'flowcontrol.apiserver.k8s.io/v1']],
]);

/** Adds to the findings of decoding. */
export function validateBuiltIn(submission: Submission, decoding: RuleFinding[]): RuleFinding[] {
  const { key, check } = rulesOf(submission.served);
  const found = walk(check, submission);
  const [since = Infinity, successor] = DEPRECATED.get(key) ?? [];
  if (submission.minor >= since)
    found.push(
      under(subjects.deprecated, invalid(['apiVersion'], `${key} is deprecated since 1.${since}; use ${successor}`)),
    );
  return decoding.length === 0 ? found : [...decoding, ...withoutMisspelt(found, decoding)];
}

function walk(check: Check<KubeObject> | undefined, { object, old, minor }: Submission): RuleFinding[] {
  if (!check) return [];
  const { findings } = new Walk(check, object, old, minor);
  if (!old || isLive(old) || !findings.some(({ rule }) => rule === subjects.immutable.id)) return findings;
  // An old manifest that the server would not even keep was never stored, and its mending is no update.
  const wasRefused = new Walk(check, old, old, minor).findings.some(subjects.isRefusal);
  return wasRefused ? new Walk(check, object, undefined, minor).findings : findings;
}

/** A field that is missing beside an unknown one is most likely that one, misspelt. */
function withoutMisspelt(found: RuleFinding[], decoding: RuleFinding[]): RuleFinding[] {
  const parents = new Set(decoding.filter(subjects.isRefusal).map(({ field }) => parentOf(field)));
  return found.filter(
    ({ type, field }) =>
      type !== 'FieldValueRequired' || !(parents.has(parentOf(field)) || parents.has(formatPath(field))),
  );
}

function parentOf(field: FieldPath): string {
  return formatPath(field.slice(0, -1));
}
