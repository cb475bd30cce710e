// Reads files as a check does, but keeps each document whole, for a command that writes them out again.
import type { Document } from '../manifest/document.js';
import type { ManifestFile } from '../manifest/file.js';
import { type Entry, type ReadOptions, readEntries } from '../manifest/read.js';
import { ReadFault } from '../manifest/read-fault.js';
import type { SkipReason } from '../manifest/recognize.js';
import type { Json } from '../object/json.js';
import { setUpEngine } from './setup.js';

export interface ReadDocument {
  document: Document;
  /** Null if it has only comments, and undefined if it does not parse. */
  value: Json | undefined;
  /** None if it is passed over. */
  entries: Entry[];
  skipReason?: SkipReason;
}

/** One file at a time, so that only its values are held. */
export function* readDocuments(
  files: readonly ManifestFile[],
): Generator<{ file: ManifestFile; documents: ReadDocument[] }> {
  // With no config there is no exception for the time to decide.
  const { surroundings } = setUpEngine({ now: new Date(0) });
  for (const { file, documents } of surroundings.scanInput(files))
    yield {
      file,
      documents: withEntries([...documents], { named: file.named, isKnownKind: surroundings.isKnownKind }),
    };
}

function withEntries(documents: Document[], options: ReadOptions): ReadDocument[] {
  const read = new Map<Document, ReadDocument>();
  for (const document of documents) {
    const content = document.peek();
    read.set(document, { document, value: content instanceof ReadFault ? undefined : content.value, entries: [] });
  }
  for (const entry of readEntries(documents, options)) {
    const owner = read.get(entry.document);
    if (!('reason' in entry)) owner?.entries.push(entry);
    else if (owner) owner.skipReason = entry.reason;
  }
  return [...read.values()];
}
