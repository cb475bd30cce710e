import type { Exception } from '../config/config.js';
import type { Graded } from '../engine/grading.js';
import type { Document } from '../manifest/document.js';
import type { ManifestFile, Skipped } from '../manifest/file.js';
import type { InputFinding } from '../manifest/read.js';
import type { FieldPath } from '../object/field-path.js';
import type { Heading } from '../object/identity.js';
import type { RuleInfo } from '../object/rule.js';

/** An object, or a document that cannot be read as one. Its positions are worked out when a report needs them. */
export interface ObjectResult {
  document: Document;
  file: ManifestFile;
  /** Undefined outside every set. */
  set: string | undefined;
  /** Where it is in the document: at the top, or in `items`. */
  path: FieldPath;
  /** Undefined for a document that cannot be read. */
  heading?: Heading;
  hasSchema: boolean;
  /** Then its lines are not to be quoted. */
  mayHoldSecret: boolean;
  findings: ObjectFinding[];
  /** It has an error that is reported for another object, which is made of the same line. */
  hasRepeatedError?: boolean;
}

export type ObjectFinding = Graded<InputFinding> & {
  /** With --new-only, the base had it too. */
  isOld?: boolean;
  /** In a check against several releases, those in which it holds. */
  kubernetesVersions?: string[];
  /** If several clusters get the fault, all of them. */
  clusters?: string[];
};

export interface CheckResult {
  /** Those that it was judged for, the oldest first. */
  kubernetesVersions: string[];
  /** The version of the cluster, if the check is for an upgrade of it. */
  upgradeFrom?: string;
  files: number;
  /** In input order. */
  outcomes: ObjectResult[];
  skipped: Skipped[];
  /** How many charts, kustomizations and applications gave no objects. */
  notRendered: number;
  /** How many things `--allow-remote` would fetch. */
  notFetched?: number;
  /** How many findings the exceptions removed. */
  excepted: number;
  expiredExceptions: readonly Exception[];
  /** What weakens the run without being a fault of any object. */
  notices: string[];
  rules: readonly RuleInfo[];
  /** A pipe that brought no document, which usually means that the program before it failed. */
  emptyPipe?: string;
  /** Whether the findings were compared with those of a base. */
  isNewOnly?: boolean;
}
