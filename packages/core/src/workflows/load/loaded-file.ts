import type { CrdIndex, FileLocation, VisibleCrds } from '../../engine/crd-index.js';
import type { Ruleset } from '../../engine/ruleset.js';
import type { Stamped } from '../../engine/stamping.js';
import type { Selector } from '../../labels/selector.js';
import type { Document } from '../../manifest/document.js';
import type { ManifestFile } from '../../manifest/file.js';
import { type Entry, readEntries, type SkippedDocument } from '../../manifest/read.js';
import type { KindKnowledge } from '../../manifest/recognize.js';
import type { Identity, KubeObject } from '../../object/identity.js';
import { objectAt } from '../../object/json.js';
import { type Legible, legible } from './encrypted.js';

export interface LoadedObject {
  entry: Entry;
  id: Identity;
  /** The object as the file has it, with stand-ins for encrypted values. */
  written: KubeObject;
  /** What is judged, and what a sync sends. */
  stamped: Stamped;
  sift: Legible['sift'];
}

/** An `Entry` is a document or an item that cannot be read as an object. */
export type Loaded = LoadedObject | Entry | SkippedDocument;

interface Knowledge {
  rules: Ruleset;
  crds: CrdIndex;
  /** All files of the input. */
  files?: readonly LoadedFile[];
}

/** No document of it is parsed twice. */
export class LoadedFile {
  readonly #crds: VisibleCrds;
  #documents: Iterable<Document> | undefined;
  #kept: Loaded[] | undefined;

  /**
   * @param file has its variables filled in
   * @param index is its place among the files of the input
   */
  constructor(
    readonly file: ManifestFile,
    readonly index: number,
    readonly location: FileLocation,
    documents: Iterable<Document>,
    private readonly knowledge: Knowledge,
  ) {
    this.#crds = knowledge.crds.visibleFrom(location);
    this.#documents = documents;
  }

  /**
   * It keeps nothing, so that memory stays small, and can be called only once unless `readAndKeep` came first.
   * @param recall may give what stands for a document, which is then not parsed
   */
  *read<Recalled extends object = never>(
    recall?: (document: Document) => Recalled | undefined,
  ): Generator<Loaded | Recalled> {
    if (this.#kept) return yield* this.#kept;
    const options = { named: this.file.named, isKnownKind: kindKnowledgeOf(this.knowledge) };
    for (const entry of readEntries(this.#takeDocuments(), options, recall))
      yield 'object' in entry && entry.object ? this.#identified(entry, entry.object) : entry;
  }

  /** Reads the file and keeps the result, for a command that goes through the objects more than once. */
  readAndKeep(): readonly Loaded[] {
    this.#kept ??= [...this.read()];
    return this.#kept;
  }

  objects(): LoadedObject[] {
    return this.readAndKeep().filter(isLoadedObject);
  }

  /** Every document, also those with only comments. To be called before the file is read. */
  documents(): Document[] {
    const all = [...this.#takeDocuments()];
    this.#documents = all;
    return all;
  }

  #takeDocuments(): Iterable<Document> {
    const documents = this.#documents;
    // A second reading would find nothing, and a sync would take that for an empty file.
    if (!documents) throw new Error(`${this.file.source.file} has been read already`);
    this.#documents = undefined;
    return documents;
  }

  #identified(entry: Entry, object: KubeObject): LoadedObject {
    const { rules } = this.knowledge;
    const { object: written, sift } = legible(object, entry);
    const id = rules.identify(written, this.#crds, this.file.namespace);
    return { entry, id, written, stamped: rules.stamp(written, id), sift };
  }
}

export function isLoadedObject(loaded: Loaded): loaded is LoadedObject {
  return 'entry' in loaded;
}

/** By the labels as they are written, as kubectl selects. */
export function isSelected({ written }: LoadedObject, selector: Selector | undefined): boolean {
  return selector?.matches(objectAt(written, 'metadata', 'labels')) ?? true;
}

export function kindKnowledgeOf({ rules, crds, files = [] }: Knowledge): KindKnowledge {
  // A cluster's CRD counts for a document with no apiVersion only if the input uses its API, so it is likely one of those.
  const isInUse = ({ apiVersion }: { apiVersion: string }): boolean =>
    files.some(({ file }) => file.source.text.includes(apiVersion));
  return (group, kind) =>
    rules.knowsKind(group, kind) ||
    crds.knowsKind(group, kind) ||
    (group === undefined && crds.served.some((one) => one.kind === kind && isInUse(one)));
}
