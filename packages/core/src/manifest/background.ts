// Reads what must be known before the first object is checked: CRDs, and the objects that exist.

import type { KubeObject } from '../object/identity.js';
import { CRD_KIND } from '../object/identity.js';
import { UserError } from '../object/user-error.js';
import type { Document } from './document.js';
import type { ManifestFile } from './file.js';
import { template } from './input-rules.js';
import { Locator } from './locator.js';
import { type Entry, type InputFinding, readEntries } from './read.js';
import { ReadFault } from './read-fault.js';
import type { KindKnowledge } from './recognize.js';
import { withStandIns } from './sops.js';
import { splitDocuments } from './split.js';
import { unpack } from './unpack.js';

export type Found = Pick<Entry, 'document' | 'path'> & { object: KubeObject };

/** Looks for the objects of some kinds. A document that it parses for that keeps its value, so none is parsed twice. */
export class KindScanner {
  readonly #kinds: ReadonlySet<string>;
  readonly #clue: RegExp;
  readonly #names: readonly string[] | undefined;

  /** If each has a name, a document with none of the names is not parsed. */
  constructor(wanted: readonly { kind: string; name?: string }[]) {
    this.#kinds = new Set(wanted.map(({ kind }) => kind));
    const words = [...this.#kinds].filter((kind) => /^[\w-]+$/.test(kind)).join('|');
    // An anchor, a tag, a comment or the head of a block may come before the value, and an alias may stand for any.
    const before = String.raw`(?:[&!|>]\S*\s+|#.*[\r\n]\s*){0,50}`;
    this.#clue = new RegExp(String.raw`kind["']?\s*:\s*${before}(?:\*\w|["']?(?:${words})(?:List)?\b)`);
    const names = wanted.flatMap(({ name }) => name ?? []);
    this.#names = names.length === wanted.length ? [...new Set(names)] : undefined;
  }

  mayFindIn(text: string): boolean {
    return (this.#names?.some((name) => text.includes(name)) ?? true) && this.#clue.test(text);
  }

  scan({ source }: ManifestFile): { documents: Iterable<Document>; found: Found[] } {
    if (!this.mayFindIn(source.text)) return { documents: splitDocuments(source), found: [] };
    const documents = [...splitDocuments(source)];
    return { documents, found: this.findIn(documents) };
  }

  findIn(documents: readonly Document[]): Found[] {
    return documents.flatMap((document) => {
      const content = this.mayFindIn(document.text) ? document.peek() : undefined;
      if (!content || content instanceof ReadFault) return [];
      return unpack(content.value).flatMap(({ object, path }) =>
        object && this.#kinds.has(object.kind) ? { object, document, path } : [],
      );
    });
  }
}

let crdScanner: KindScanner | undefined;

export function crdsIn(file: ManifestFile): KubeObject[] {
  crdScanner ??= new KindScanner([{ kind: CRD_KIND }]);
  return crdScanner.scan(file).found.map(({ object }) => object);
}

/**
 * The objects of a file that is not itself checked. Passing over a broken one would change verdicts in silence.
 * @throws UserError
 */
export function readBackground(
  { source, named, problem }: ManifestFile,
  what: string,
  isKnownKind: KindKnowledge,
): Found[] {
  if (problem) throw new UserError(`${source.file}: cannot read the ${what}: ${problem.message}`);
  const objects: Found[] = [];
  for (const entry of readEntries(splitDocuments(source), { named, isKnownKind })) {
    if ('reason' in entry) continue;
    const {
      object,
      document,
      path,
      findings: [fault],
    } = entry;
    if (object)
      objects.push({ object: entry.isEncrypted ? (withStandIns(object).value as KubeObject) : object, document, path });
    else if (fault && fault.rule !== template.id) {
      throw new UserError(`${placeOf(entry, fault)}: cannot read the ${what}: ${fault.message}`);
    }
  }
  return objects;
}

export function placeOf({ document, path }: Pick<Entry, 'document' | 'path'>, { offset, field }: InputFinding): string {
  return document.source.placeAt(document.start + (offset ?? new Locator(document).offsetOf([...path, ...field])));
}
