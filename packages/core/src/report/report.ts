// The public shape of a result: what `-o json` prints and the library returns.
import type { FindingType } from '../object/finding.js';
import type { Severity } from '../object/rule.js';

export type Status = 'valid' | 'invalid' | 'unchecked';

export interface ReportedFinding {
  rule: string;
  severity: Severity;
  type: FindingType;
  /** In the API server's notation. Empty for the document as a whole. */
  field: string;
  /** The file that holds the faulty value, if that is not the object's. The line and the column are in it. */
  file?: string;
  /** Absent, like the column, where a rendered value cannot be traced. */
  line?: number;
  column?: number;
  message: string;
  /** Only under --new-only: whether the base had it too. */
  old?: boolean;
  /** Only in a check against several releases: those in which it holds. */
  kubernetesVersions?: string[];
  /** Only if several clusters get the fault: all of them. */
  clusters?: string[];
}

/** A document that cannot be read has no kind. */
export interface ReportedObject {
  file: string;
  line?: number;
  apiVersion?: string;
  kind?: string;
  namespace?: string;
  name?: string;
  /** The Flux and Argo CD objects that deliver it, outermost first. */
  via?: { kind: string; namespace?: string; name: string }[];
  /** The name of its set, if there are several. */
  cluster?: string;
  status: Status;
  findings: ReportedFinding[];
}

export interface Summary {
  /** Those that it was judged for, such as `1.34`, the oldest first. */
  kubernetesVersions: string[];
  files: number;
  objects: number;
  valid: number;
  invalid: number;
  unchecked: number;
  errors: number;
  warnings: number;
  skipped: number;
  /** The charts, kustomizations and applications that gave no objects. */
  notRendered: number;
  /** The charts, repositories, artifacts, files and schemas that `--allow-remote` would fetch. */
  notFetched: number;
  /** Findings that an exception removed. */
  excepted: number;
  /** Only under --new-only: those of the errors and warnings that the base had too. */
  old?: number;
}

export interface Report {
  /** In input order. */
  objects: ReportedObject[];
  summary: Summary;
  skipped: { file: string; line?: number; reason: string }[];
  /** What the program prints as warnings on standard error. */
  notices: string[];
  expiredExceptions: { file: string; line: number; rule: string; reason: string; expires: string }[];
}
