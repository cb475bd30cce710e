import { withoutCredentials } from '../delivery/addresses.js';
import { concealValue, type Excerpt, excerptAt, lineAround } from '../manifest/excerpt.js';
import { Locator } from '../manifest/locator.js';
import type { InputFinding } from '../manifest/read.js';
import { holdsSecret } from '../manifest/secret-clues.js';
import { isCommonName } from '../manifest/secrets.js';
import type { Place } from '../manifest/written.js';
import { stepOf } from '../object/field-path.js';
import type { ObjectResult } from './result.js';
import { excerptOfPlace, type PlaceOfFinding, placesOf } from './traced-place.js';

/** What a renderer made has a line and a column only where it can be traced. */
export interface SourceLocation {
  file: string;
  line?: number;
  column?: number;
}

interface OpenDocument {
  locator: Locator;
  holdsSecret?: boolean;
}

/** For an object of a download, the line of the repository that brings it in. */
export function declarationOf({ file }: ObjectResult): Required<SourceLocation> | undefined {
  const place = file.download?.declaredAt();
  if (!place) return undefined;
  const { source, start } = place.document;
  return { file: source.file, ...source.positionAt(start + place.offset) };
}

/** Finds outcomes and their findings in the text. Ask in input order: it keeps one document parsed. */
export class FindingLocator {
  #current: OpenDocument | undefined;
  #traced: { outcome: ObjectResult; placeOf: PlaceOfFinding } | undefined;

  /** Where the finding is, or with none, the object itself. */
  locationOf(outcome: ObjectResult, finding?: InputFinding): SourceLocation {
    const place = finding && this.#placeOf(outcome, finding);
    const { source, start } = (place ?? outcome).document;
    if (source.isRendered) return { file: source.file };
    return { file: source.file, ...source.positionAt(start + (place?.offset ?? this.#offsetOf(outcome, finding))) };
  }

  /** Undefined where there is no line, or none that is certain to be free of secrets. */
  excerptOf(outcome: ObjectResult, finding: InputFinding): Excerpt | undefined {
    const place = this.#placeOf(outcome, finding);
    const { document } = place ?? outcome;
    if (document.source.isRendered) return undefined;
    const offset = place?.offset ?? this.#offsetOf(outcome, finding);
    const line = lineAround(document, offset).replaceAll('ssh://git@', '');
    if (withoutCredentials(line) !== line) return undefined;
    if (place) return excerptOfPlace(place, outcome, finding);
    const excerpt = excerptAt(document, offset);
    if (excerpt.before.trim() === '' && excerpt.after === '') return undefined;
    if (!outcome.heading) return outcome.mayHoldSecret ? undefined : excerpt;
    const current = this.#open(outcome);
    current.holdsSecret ??= holdsSecret(document);
    if (!outcome.mayHoldSecret && !current.holdsSecret) return excerpt;
    // The finding's own path has been through concealment, and no other key has.
    const keys = finding.field.map(stepOf);
    return concealValue(excerpt, (key) => keys.includes(key) || isCommonName(key));
  }

  /** Undefined unless the fault is known to be written outside the object's own text. */
  #placeOf(outcome: ObjectResult, finding: InputFinding): Place | undefined {
    if (finding.place || !outcome.file.tracer || !outcome.heading) return finding.place;
    if (this.#traced?.outcome !== outcome) this.#traced = { outcome, placeOf: placesOf(outcome) };
    return this.#traced.placeOf(finding);
  }

  #offsetOf(outcome: ObjectResult, finding: InputFinding | undefined): number {
    return (
      finding?.offset ??
      this.#open(outcome).locator.offsetOf([...outcome.path, ...(finding?.writtenAt ?? finding?.field ?? [])])
    );
  }

  #open({ document }: ObjectResult): OpenDocument {
    if (this.#current?.locator.document !== document) this.#current = { locator: new Locator(document) };
    return this.#current;
  }
}
