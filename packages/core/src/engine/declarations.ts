// Reads files for a sync. What a check may pass with a warning stops it, since an object that is missed is deleted.
import { type Blank, blankOf, blanksMarkedIn, isConfigFile } from '../manifest/blank.js';
import type { ManifestFile, Skipped } from '../manifest/file.js';
import * as input from '../manifest/input-rules.js';
import { type Entry, type InputFinding, readEntries, type SkippedDocument } from '../manifest/read.js';
import { holdsFluxKustomization, isKustomizationFile } from '../manifest/recognize.js';
import { mayBeDamagedManifest } from '../manifest/remains.js';
import { holdsCiphertext } from '../manifest/sops.js';
import { describeFinding } from '../object/finding.js';
import { describeObject, type Identity, type KubeObject } from '../object/identity.js';
import type { KindMatch } from '../object/rule.js';
import { type Engine, type Settings, setUpEngine } from './setup.js';
import { placeOf } from './sources.js';

const OBJECT_FIELDS: unknown[] = ['apiVersion', 'kind', 'metadata', 'items'];

export interface Declaration {
  /** Stamped, but without the server's defaults. */
  object: KubeObject;
  id: Identity;
  /** `file:line` */
  place: string;
  /** The path of its file. */
  origin: string;
}

export interface Declarations {
  objects: Declaration[];
  /** Each reason to doubt that these are all of the objects, with its place. */
  doubts: string[];
  /** A pipe that brings nothing usually means that the program before it failed. */
  emptyPipes: string[];
  /** The documents that are taken to be no manifests. */
  passedOver: string[];
  blanks: Blank[];
  /** The kinds of other objects that the rules need, to judge these. */
  reads: KindMatch[];
}

export function readDeclarations(
  request: Settings & { files: readonly ManifestFile[]; skipped?: readonly Skipped[] },
): Declarations {
  const engine = setUpEngine(request);
  const result: Declarations = { objects: [], doubts: [], emptyPipes: [], passedOver: [], blanks: [], reads: [] };
  for (const { file, reason } of request.skipped ?? []) {
    if (reason === 'Helm chart') result.doubts.push(unrendered(file, 'Helm chart', 'helm template'));
    if (reason === 'Kustomize folder') result.doubts.push(unrendered(file, 'kustomization', 'kustomize build'));
  }

  for (const { file, documents } of engine.surroundings.scanInput(request.files)) {
    const { source, named, problem } = file;
    const countBefore = result.objects.length;
    const skipped: SkippedDocument[] = [];
    if (problem) result.doubts.push(`${source.file}: ${problem.message}`);
    else if (isKustomizationFile(source.file) && !source.isRendered && !holdsFluxKustomization(source.text))
      result.doubts.push(unrendered(source.file, 'kustomization', 'kustomize build'));
    else {
      for (const entry of readEntries(documents, { named, isKnownKind: engine.surroundings.isKnownKind }))
        if ('reason' in entry) skipped.push(entry);
        else addEntry(entry, file, engine, result);
    }
    for (const document of skipped) noteSkipped(document, result);
    const blank = blankOf(
      file,
      result.objects.length > countBefore,
      skipped.map(({ reason }) => reason),
    );
    result.blanks.push(...(blank ? [blank] : []), ...blanksMarkedIn(source.text));
    if (!problem && !file.mustHaveDocument && source.text.trim() === '')
      result.passedOver.push(`${source.file} (empty)`);
    if (file.mustHaveDocument && result.objects.length === countBefore) result.emptyPipes.push(source.file);
  }
  result.reads = engine.pipeline.kindsReadFor(result.objects.map(({ id }) => id));
  return result;
}

function noteSkipped({ document, reason }: SkippedDocument, { doubts, passedOver }: Declarations): void {
  const { place } = document;
  if (reason === 'not a manifest' && mayBeDamagedManifest(document))
    doubts.push(`${place}: this is no manifest, but may have been one; mend it, or list the file in ignorePaths`);
  else if (reason === 'encrypted') doubts.push(encrypted(place));
  else if (reason === 'not YAML or JSON')
    doubts.push(`${place}: this does not parse; mend it, or list the file in ignorePaths`);
  else if (reason !== 'empty list' && !isConfigFile(document.source.file)) passedOver.push(place);
}

function addEntry(entry: Entry, file: ManifestFile, { pipeline, surroundings }: Engine, result: Declarations): void {
  for (const finding of entry.findings) {
    if (!entry.object || hidesAnObject(finding))
      result.doubts.push(`${placeOf(entry, finding)}: ${describeFinding(finding)}`);
  }
  if (!entry.object) return;
  const place = entry.document.place;
  const crds = surroundings.crdsAt(surroundings.whereaboutsOf(file));
  const id = pipeline.identify(entry.object, crds);
  if (file.source.isRendered && (entry.isEncrypted || holdsCiphertext(entry.object, entry.document.text)))
    result.doubts.push(`${place}: ${describeObject(id)} has values that SOPS encrypted; decrypt what it is made of`);
  else if (entry.isEncrypted) result.doubts.push(encrypted(place));
  result.objects.push({
    object: pipeline.stamp(entry.object, crds).object,
    id,
    place,
    origin: file.path,
  });
}

/** Where a "---" or a "-" is missing, the second object's keys overwrite the first's. */
function hidesAnObject({ rule, field }: InputFinding): boolean {
  if (rule === input.unreadText.id) return true;
  return rule === input.duplicateKey.id && field.length === 1 && OBJECT_FIELDS.includes(field[0]);
}

function encrypted(place: string): string {
  return `${place}: this is encrypted with SOPS; pipe the decrypted text in, or list the file in ignorePaths`;
}

function unrendered(file: string, what: string, command: string): string {
  return `${file}: this ${what} is not rendered; pipe the output of "${command}" into "keelguard sync -"`;
}
