// Findings as the reports for CI need them: with their place in the repository, and their object.

import { describeFinding } from '../object/finding.js';
import { describeObject, groupKindOf } from '../object/identity.js';
import { counted } from '../object/show.js';
import { unknownKind } from '../rules/kubernetes/decoding.js';
import { Places } from './places.js';
import type { Outcome } from './result.js';

export interface FileLocation {
  /** From the root of the repository, with "/". Undefined for a file outside it, and for a pipe. */
  path?: string;
  /** Of a file outside the repository. */
  url?: string;
}

/** Takes a file as the user spelt it. */
export type LocateFile = (file: string) => FileLocation;

export interface Remark extends FileLocation {
  outcome: Outcome;
  finding: Outcome['findings'][number];
  /** The path, or else the user's spelling. */
  file: string;
  line?: number;
  column?: number;
  /** If it stands for every object of an unknown kind. */
  wholeKind?: { groupKind: string; objects: number };
}

/** The remarks of each outcome, in the order of its lines. */
export function remarksByOutcome(outcomes: readonly Outcome[], locate: LocateFile): Remark[][] {
  const places = new Places();
  return outcomes.map((outcome) =>
    outcome.findings
      .map((finding): Remark => {
        const place = places.placeOf(outcome, finding);
        const location = locate(place.file);
        return { outcome, finding, ...place, ...location, file: location.path ?? place.file };
      })
      .sort((a, b) => (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0)),
  );
}

/** An unknown kind has one remedy, so it is given once, however many objects it has. Old ones cannot hide new ones. */
export function remarksOf(outcomes: readonly Outcome[], locate: LocateFile): Remark[] {
  const kinds = new Map<string, { objects: number }>();
  const remarks: Remark[] = [];
  for (const remark of remarksByOutcome(outcomes, locate).flat()) {
    const { outcome, finding } = remark;
    if (finding.rule === unknownKind.id && outcome.heading) {
      const groupKind = groupKindOf(outcome.heading);
      const key = `${finding.isOld === true} ${groupKind}`;
      const earlier = kinds.get(key);
      if (earlier) {
        earlier.objects++;
        continue;
      }
      remark.wholeKind = { groupKind, objects: 1 };
      kinds.set(key, remark.wholeKind);
    }
    remarks.push(remark);
  }
  return remarks;
}

/** `Deployment shop/web: spec.replicas: MESSAGE` */
export function describeRemark({ outcome: { heading }, finding, wholeKind }: Remark): string {
  if (!heading) return describeFinding(finding);
  return wholeKind
    ? `${heading.kind} (${counted(wholeKind.objects, 'object')}): ${finding.message}`
    : `${describeObject(heading)}: ${describeFinding(finding)}`;
}

/** `web.yaml:7:3`, or the file alone for what was rendered. */
export function describePlace({ file, line, column }: Remark): string {
  return [file, line, column].filter((part) => part !== undefined).join(':');
}

export function describeSeverity({ finding: { severity, isOld } }: Remark): string {
  return isOld ? `old ${severity}` : severity;
}
