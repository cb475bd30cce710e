// Findings as the reports for CI need them: with their place in the repository, and their object.

import { describeFinding } from '../object/finding.js';
import { describeObject, groupKindOf } from '../object/identity.js';
import { counted } from '../object/show.js';
import { unknownKind } from '../rules/kubernetes/decoding.js';
import { deliveryTellerFor } from './delivery.js';
import { declarationOf, FindingLocator } from './finding-locator.js';
import type { ObjectFinding, ObjectResult } from './result.js';

export interface RepositoryLocation {
  /** From the root of the repository, with "/". Undefined for a file outside it, and for a pipe. */
  path?: string;
  /** The URL of a file outside the repository. */
  url?: string;
}

/** Takes a file as the user spelt it. */
export type LocateFile = (file: string) => RepositoryLocation;

export interface Diagnostic extends RepositoryLocation {
  outcome: ObjectResult;
  finding: ObjectFinding;
  /** The path, or else the user's spelling. */
  file: string;
  line?: number;
  column?: number;
  /** The object's own file, spelt as `file` is. */
  origin: string;
  /** How the object comes to its cluster. Empty for a plain manifest. */
  delivery: string;
  /** Set if it stands for every object of an unknown kind. */
  wholeKind?: { groupKind: string; objects: number };
}

/** The diagnostics of each outcome, in the order of its lines. */
export function diagnosticsByOutcome(outcomes: readonly ObjectResult[], locate: LocateFile): Diagnostic[][] {
  const locator = new FindingLocator();
  const nameOf = (file: string): string => locate(file).path ?? file;
  const tellDelivery = deliveryTellerFor(outcomes, nameOf);
  return outcomes.map((outcome) =>
    outcome.findings
      .map((finding): Diagnostic => {
        const found = locator.locationOf(outcome, finding);
        const declaration = declarationOf(outcome);
        const isInDownload = outcome.file.download && found.file === outcome.document.source.file;
        // CI can annotate only a file of the repository.
        const place = (isInDownload && declaration) || found;
        const location = isInDownload && !declaration ? {} : locate(place.file);
        const file = location.path ?? place.file;
        // A download's name changes with its version.
        const own = declaration?.file ?? outcome.document.source.file;
        const origin = own === place.file ? file : nameOf(own);
        const delivery = tellDelivery(outcome, finding, place.file);
        return { outcome, finding, ...place, ...location, file, origin, delivery };
      })
      .sort((a, b) => (a.line ?? 0) - (b.line ?? 0) || (a.column ?? 0) - (b.column ?? 0)),
  );
}

/** An unknown kind has one remedy, so it is given once, however many objects it has. Old and new findings count apart. */
export function diagnosticsOf(outcomes: readonly ObjectResult[], locate: LocateFile): Diagnostic[] {
  const kinds = new Map<string, { objects: number }>();
  const diagnostics: Diagnostic[] = [];
  for (const diagnostic of diagnosticsByOutcome(outcomes, locate).flat()) {
    const { outcome, finding } = diagnostic;
    if (finding.rule === unknownKind.id && outcome.heading) {
      const groupKind = groupKindOf(outcome.heading);
      const key = `${finding.isOld === true} ${groupKind}`;
      const earlier = kinds.get(key);
      if (earlier) {
        earlier.objects++;
        continue;
      }
      diagnostic.wholeKind = { groupKind, objects: 1 };
      kinds.set(key, diagnostic.wholeKind);
    }
    diagnostics.push(diagnostic);
  }
  return diagnostics;
}

/** `Deployment shop/web: spec.replicas: MESSAGE (DELIVERY)` */
export function describeDiagnostic({ outcome: { heading }, finding, wholeKind, delivery }: Diagnostic): string {
  if (heading && wholeKind) return `${heading.kind} (${counted(wholeKind.objects, 'object')}): ${finding.message}`;
  const subject = heading ? `${describeObject(heading)}: ` : '';
  return `${subject}${describeFinding(finding)}${delivery && ` (${delivery})`}`;
}

/** `web.yaml:7:3`, or the file alone for what cannot be traced. */
export function describeLocation({ file, line, column }: Diagnostic): string {
  return [file, line, column].filter((part) => part !== undefined).join(':');
}

export function describeSeverity({ finding: { severity, isOld } }: Diagnostic): string {
  return isOld ? `old ${severity}` : severity;
}
