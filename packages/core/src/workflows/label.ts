// Sets or removes the instance mark in the text of files. It only plans: the host writes.

import { InstanceError } from '../labels/instance/change.js';
import type { Planner } from '../labels/instance/planner.js';
import type { Selector } from '../labels/selector.js';
import { type Blank, blankOf, listMarkersFor, markerFor } from '../manifest/blank.js';
import type { Document } from '../manifest/document.js';
import { type DocumentEdits, editedValue, editSource, type ObjectEdits } from '../manifest/edit/edit-source.js';
import type { ManifestFile, Skipped } from '../manifest/file.js';
import { template } from '../manifest/input-rules.js';
import { Locator } from '../manifest/locator.js';
import type { Entry, SkippedDocument } from '../manifest/read.js';
import { ReadFault } from '../manifest/read-fault.js';
import { isKustomizationFile } from '../manifest/recognize.js';
import type { Source } from '../manifest/source.js';
import { joinStream, streamPart } from '../manifest/stream.js';
import { describeFinding, type Finding } from '../object/finding.js';
import type { KubeObject } from '../object/identity.js';
import { type Json, type JsonObject, objectAt } from '../object/json.js';
import { listed } from '../object/show.js';
import { stringifyJson } from '../object/stringify.js';
import { UserError } from '../object/user-error.js';
import { load } from './load/load.js';
import type { LoadedFile } from './load/loaded-file.js';

const NOT_EDITABLE =
  'this document cannot be edited without changing more than the mark; simplify the YAML around its metadata, or edit it by hand';
const ENCRYPTED = 'this object is left as it is, since SOPS would refuse to decrypt it after an edit';
const KUSTOMIZED =
  'Kustomize may rename objects or patch in their marks, which makes tracking ids wrong; it is safer to label the output of "kustomize build"';

export interface LabelRequest {
  files: readonly ManifestFile[];
  /** What the search for files passed over. */
  skipped: readonly Skipped[];
  /** The empty folders that it found. */
  blanks?: readonly Blank[];
  /** The paths that were searched, for a message. */
  paths: readonly string[];
  plan: Planner;
  /** Objects that do not match stay as they are. */
  selector?: Selector;
  /** A YAML stream, a List in JSON, or the new bytes of each file. */
  output: 'yaml' | 'json' | 'files';
}

export interface Rewrite {
  /** The file as it was read. */
  source: Source;
  bytes: Uint8Array;
}

export interface LabelResult {
  /** Each starts with its place. With any error, there is no text and no rewrite. */
  errors: string[];
  warnings: string[];
  text: string;
  /** One for each file that changes. */
  rewrites: Rewrite[];
}

/** @throws UserError if there is no document at all */
export function labelFiles(request: LabelRequest): LabelResult {
  return new Labelling(request).run();
}

interface ReadDocument {
  document: Document;
  /** Null if it has only comments, and undefined if it does not parse. */
  value: Json | undefined;
  /** None if it is passed over. */
  entries: Entry[];
  skipped?: SkippedDocument;
}

/** Keeps each document whole, to write it out again. */
function readDocuments(file: LoadedFile): ReadDocument[] {
  const read = new Map<Document, ReadDocument>();
  for (const document of file.documents()) {
    const content = document.peek();
    read.set(document, { document, value: content instanceof ReadFault ? undefined : content.value, entries: [] });
  }
  for (const loaded of file.read()) {
    const one = 'entry' in loaded ? loaded.entry : loaded;
    const owner = read.get(one.document);
    if (!('reason' in one)) owner?.entries.push(one);
    else if (owner) owner.skipped = one;
  }
  return [...read.values()];
}

class Labelling {
  readonly #errors: string[] = [];
  readonly #warnings: string[] = [];
  readonly #rewrites: Rewrite[] = [];
  readonly #streamParts: string[] = [];
  readonly #blanks: Blank[] = [];
  readonly #items: KubeObject[] = [];
  readonly #counts = { documents: 0, objects: 0, selected: 0 };
  #locator: Locator | undefined;

  constructor(private readonly request: LabelRequest) {}

  run(): LabelResult {
    const { files, skipped, paths, output } = this.request;
    const charts = skipped.filter(({ reason }) => reason === 'Helm chart');
    for (const { file } of charts) this.#cannotMark(`${file}: this Helm chart is not rendered`);
    for (const loaded of load({ files }).files) this.#labelFile(loaded.file, readDocuments(loaded));

    const result = { errors: this.#errors, warnings: this.#warnings, text: '', rewrites: [] };
    if (result.errors.length > 0) return result;
    const { documents, objects, selected } = this.#counts;
    if (documents === 0 && !skipped.some(({ reason }) => reason === 'ignored path')) {
      const advice = charts.length > 0 ? '; to mark a Helm chart, pipe "helm template" into "keelguard label -"' : '';
      throw new UserError(`found no YAML or JSON document in ${listed(paths, 'or')}${advice}`);
    }
    if (selected === 0)
      result.warnings.push(objects > 0 ? 'the selector matches no object' : 'everything was skipped: found no object');
    const blanks =
      output === 'files' ? [] : [...this.#blanks, ...(this.request.blanks ?? [])].filter(({ isHidden }) => !isHidden);
    const leftOut = blanks.map(({ file, state }) => (state === 'empty' ? `${file} (empty)` : file));
    if (leftOut.length > 0) result.warnings.push(`passed over what is no manifest: ${listed(leftOut, 'and', 5)}`);
    const stream = joinStream(this.#streamParts) + blanks.map(markerFor).join('');
    const list = { apiVersion: 'v1', kind: 'List', ...listMarkersFor(blanks), items: this.#items };
    const text = output === 'json' ? `${stringifyJson(list, 2)}\n` : stream;
    return { ...result, text, rewrites: this.#rewrites };
  }

  #labelFile(file: ManifestFile, documents: ReadDocument[]): void {
    const { source, problem, mustHaveDocument } = file;
    if (problem) this.#errors.push(`${source.file}: ${problem.message}`);
    const count = documents.filter(({ value }) => value !== null).length;
    if (count === 0 && mustHaveDocument && !problem)
      throw new UserError(`found no YAML or JSON document in ${source.file}`);
    this.#counts.documents += count;

    if (isKustomizationFile(source.file)) this.#warnings.push(`${source.file}: ${KUSTOMIZED}`);
    for (const { document, skipped } of documents) {
      if (skipped?.mayBeDamaged) this.#cannotMark(`${document.place}: this is no manifest, but may have been one`);
      if (skipped?.reason === 'encrypted') this.#cannotMark(`${document.place}: even the name is encrypted`);
    }

    const entries = documents.flatMap((read) => read.entries);
    const blank = blankOf(
      file,
      entries.length > 0,
      documents.flatMap(({ skipped }) => skipped?.reason ?? []),
    );
    if (blank) this.#blanks.push(blank);
    for (const entry of entries) {
      const action = entry.findings.find(({ rule }) => rule === template.id);
      if (!action) continue;
      this.#cannotMark(this.#describe(entry, { ...action, message: 'this file is an unrendered template' }));
      return;
    }
    const plans = documents.map((read) => ({ ...read, objects: read.entries.flatMap((entry) => this.#plan(entry)) }));
    if (this.#errors.length === 0 && entries.length > 0 && this.request.output !== 'json') this.#edit(source, plans);
  }

  /** Output that lacks an object would have a sync delete it. */
  #cannotMark(what: string): void {
    if (this.request.output === 'files') this.#warnings.push(`${what}, so it is left alone`);
    else
      this.#errors.push(
        `${what}, so the output would lack its objects; pipe in the rendered text, or list it in ignorePaths`,
      );
  }

  #plan(entry: Entry): ObjectEdits[] {
    const { object, path, findings } = entry;
    const { plan, selector, output } = this.request;
    for (const finding of findings) (object ? this.#warnings : this.#errors).push(this.#describe(entry, finding));
    if (!object) return [];
    this.#counts.objects++;
    try {
      const isSelected = selector?.matches(objectAt(object, 'metadata', 'labels')) !== false;
      if (isSelected && entry.isEncrypted) this.#warnings.push(`${entry.document.place}: ${ENCRYPTED}`);
      const change = isSelected && !entry.isEncrypted ? plan(object) : undefined;
      if (output === 'json') this.#items.push(change?.object ?? object);
      if (!change) return [];
      this.#counts.selected++;
      for (const warning of change.warnings) this.#warnings.push(this.#describe(entry, warning));
      return change.edits.length > 0 ? [{ path, edits: change.edits }] : [];
    } catch (error) {
      if (!(error instanceof InstanceError)) throw error;
      this.#errors.push(this.#describe(entry, error.finding));
      return [];
    }
  }

  #edit(source: Source, plans: (ReadDocument & DocumentEdits)[]): void {
    const edited = plans.some(({ objects }) => objects.length > 0) ? editSource(source, plans) : undefined;
    if (edited && 'failed' in edited) {
      this.#errors.push(`${source.placeAt(edited.failed.start + edited.failed.contentOffset)}: ${NOT_EDITABLE}`);
    } else if (this.request.output === 'files') {
      if (edited) this.#rewrites.push({ source, bytes: edited.bytes });
    } else {
      for (const [index, { document, value, entries, objects }] of plans.entries()) {
        // A document of comments alone goes along; one that is no manifest would stop kubectl.
        if (entries.length === 0 && value !== null) continue;
        const newValue = (): JsonObject => editedValue(value, objects);
        this.#streamParts.push(streamPart(edited?.documents[index] ?? document, newValue));
      }
    }
  }

  #describe({ document, path }: Entry, finding: Finding & { offset?: number }): string {
    if (this.#locator?.document !== document) this.#locator = new Locator(document);
    const offset = finding.offset ?? this.#locator.offsetOf([...path, ...finding.field]);
    return `${document.source.placeAt(document.start + offset)}: ${describeFinding(finding)}`;
  }
}
