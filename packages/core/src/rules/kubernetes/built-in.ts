// The server's own validation of built-in kinds. One walk of the object finds the faults of every subject.
import { type FieldPath, formatPath } from '../../object/field-path.js';
import type { RuleFinding } from '../../object/finding.js';
import type { KubeObject } from '../../object/identity.js';
import type { ServedKind } from '../../schema/built-in/catalog.js';
import { ACCESS_KINDS } from './access/index.js';
import { ADMISSION_KINDS } from './admission/index.js';
import { type Check, Walk } from './checks/index.js';
import { CONFIG_KINDS } from './config/index.js';
import { CRD_KINDS } from './crd/index.js';
import { DEVICES_KINDS } from './devices/index.js';
import { FLOW_CONTROL_KINDS } from './flow-control/index.js';
import { NETWORK_KINDS } from './network/index.js';
import { POD_KINDS } from './pod/index.js';
import { STORAGE_KINDS } from './storage/index.js';
import { WORKLOADS_KINDS } from './workloads/index.js';

const CHECKS = new Map(
  [
    ACCESS_KINDS,
    ADMISSION_KINDS,
    CONFIG_KINDS,
    CRD_KINDS,
    DEVICES_KINDS,
    FLOW_CONTROL_KINDS,
    NETWORK_KINDS,
    POD_KINDS,
    STORAGE_KINDS,
    WORKLOADS_KINDS,
  ].flatMap((kinds) => Object.entries(kinds)),
);

export interface Submission {
  /** Decoded, with every known field of its type. */
  object: KubeObject;
  old: KubeObject | undefined;
  served: ServedKind;
  minor: number;
}

/** Adds to the findings about unknown fields. */
export function validateBuiltIn({ object, old, served, minor }: Submission, unknown: RuleFinding[]): RuleFinding[] {
  const check = CHECKS.get(`${served.apiVersion} ${served.kind}`) as Check<KubeObject> | undefined;
  const found = check ? new Walk(check, object, old, minor).findings : [];
  if (unknown.length === 0) return found;
  // A field that is missing beside an unknown one is most likely that one, misspelt.
  const parents = new Set(unknown.map(({ field }) => parentOf(field)));
  const isExplained = ({ type, field }: RuleFinding): boolean =>
    type === 'FieldValueRequired' && (parents.has(parentOf(field)) || parents.has(formatPath(field)));
  return [...unknown, ...found.filter((finding) => !isExplained(finding))];
}

function parentOf(field: FieldPath): string {
  return formatPath(field.slice(0, -1));
}
