// What a sync makes of its input. What a check may pass with a warning stops it, since an object that is missed is deleted.
import { placeOf } from '@keelguard/core/manifest/background';
import { type Blank, blankOf, blanksMarkedIn, isConfigFile } from '@keelguard/core/manifest/blank';
import { duplicateKey, unreadText } from '@keelguard/core/manifest/input-rules';
import type { Entry, InputFinding, SkippedDocument } from '@keelguard/core/manifest/read';
import { holdsFluxKustomization, isKustomizationFile } from '@keelguard/core/manifest/recognize';
import { holdsCiphertext } from '@keelguard/core/manifest/sops';
import { describeFinding } from '@keelguard/core/object/finding';
import { describeObject, type Identity, type KubeObject } from '@keelguard/core/object/identity';
import type { Input } from '@keelguard/core/workflows/load/load';
import { isLoadedObject, type LoadedObject } from '@keelguard/core/workflows/load/loaded-file';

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
}

export function declarationsOf(input: Input): Declarations {
  const result: Declarations = { objects: [], doubts: [], emptyPipes: [], passedOver: [], blanks: [] };
  for (const { file, reason } of input.skipped) {
    if (reason === 'Helm chart') result.doubts.push(unrendered(file, 'Helm chart', 'helm template'));
    if (reason === 'Kustomize folder') result.doubts.push(unrendered(file, 'kustomization', 'kustomize build'));
  }

  for (const loaded of input.files) {
    const { file } = loaded;
    const { source, problem } = file;
    const countBefore = result.objects.length;
    const skipped: SkippedDocument[] = [];
    if (problem) result.doubts.push(`${source.file}: ${problem.message}`);
    else if (isKustomizationFile(source.file) && !source.isRendered && !holdsFluxKustomization(source.text))
      result.doubts.push(unrendered(source.file, 'kustomization', 'kustomize build'));
    else {
      for (const one of loaded.readAndKeep()) {
        if ('reason' in one) skipped.push(one);
        else if (isLoadedObject(one)) addObject(one, file.path, result);
        else noteFaults(one, result);
      }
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
  return result;
}

function noteSkipped({ document, reason, mayBeDamaged }: SkippedDocument, { doubts, passedOver }: Declarations): void {
  const { place } = document;
  if (reason === 'not a manifest' && mayBeDamaged)
    doubts.push(`${place}: this is no manifest, but may have been one; mend it, or list the file in ignorePaths`);
  else if (reason === 'encrypted') doubts.push(encrypted(place));
  else if (reason === 'not YAML or JSON')
    doubts.push(`${place}: this does not parse; mend it, or list the file in ignorePaths`);
  else if (reason !== 'empty list' && !isConfigFile(document.source.file)) passedOver.push(place);
}

function noteFaults(entry: Entry, { doubts }: Declarations): void {
  for (const finding of entry.findings)
    if (!entry.object || hidesAnObject(finding)) doubts.push(`${placeOf(entry, finding)}: ${describeFinding(finding)}`);
}

function addObject({ entry, id, written, stamped }: LoadedObject, origin: string, result: Declarations): void {
  noteFaults(entry, result);
  const { place, source, text } = entry.document;
  if (source.isRendered && (entry.isEncrypted || holdsCiphertext(written, text)))
    result.doubts.push(`${place}: ${describeObject(id)} has values that SOPS encrypted; decrypt what it is made of`);
  else if (entry.isEncrypted) result.doubts.push(encrypted(place));
  result.objects.push({ object: stamped.object, id, place, origin });
}

/** Where a "---" or a "-" is missing, the second object's keys overwrite the first's. */
function hidesAnObject({ rule, field }: InputFinding): boolean {
  if (rule === unreadText.id) return true;
  return rule === duplicateKey.id && field.length === 1 && OBJECT_FIELDS.includes(field[0]);
}

function encrypted(place: string): string {
  return `${place}: this is encrypted with SOPS; pipe the decrypted text in, or list the file in ignorePaths`;
}

function unrendered(file: string, what: string, command: string): string {
  return `${file}: this ${what} is not rendered; pipe the output of "${command}" into "keelguard sync -"`;
}
