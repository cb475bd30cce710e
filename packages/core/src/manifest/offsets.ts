// Finds a field in a document, also if it lies in YAML that a string of the document holds.
import type { FieldPath, PathSegment } from '../object/field-path.js';
import { getOrCreate } from '../object/maps.js';
import type { Document } from './document.js';
import { Locator } from './locator.js';
import { ReadFault } from './read-fault.js';
import { Source } from './source.js';
import { splitDocuments } from './split.js';

/** A step of a path that leads from a string into one of the documents that it holds. */
interface Inside {
  key: string;
  document: number;
}

interface OpenDocument {
  locator: Locator;
  /** By where they start. Undefined for one that does not parse. */
  blocks: Map<number, (Document | undefined)[]>;
}

const opened = new WeakMap<Document, OpenDocument>();

export function inside(document: number): Inside {
  return { key: '\0', document };
}

export function isInside(segment: PathSegment | undefined): segment is Inside {
  return typeof segment === 'object' && 'document' in segment;
}

export function documentsOf(text: string): Document[] {
  return [...splitDocuments(new Source('', text))];
}

/** A string that is no block stands for all that it holds. Undefined inside a block that does not parse as it is written. */
export function offsetIn(document: Document, path: FieldPath): number | undefined {
  const { locator, blocks } = getOrCreate(opened, document, () => ({
    locator: new Locator(document),
    blocks: new Map(),
  }));
  const depth = path.findIndex(isInside);
  const step = path[depth];
  if (!isInside(step)) return locator.offsetOf(path);
  const block = locator.blockScalarAt(path.slice(0, depth));
  if (!block) return locator.offsetOf(path.slice(0, depth));
  const inner = getOrCreate(blocks, block.start, () =>
    documentsOf(block.value).map((one) => (one.take() instanceof ReadFault ? undefined : one)),
  )[step.document];
  const offset = inner && offsetIn(inner, path.slice(depth + 1));
  if (!inner || offset === undefined) return undefined;
  return afterAsMuchInk(document.text, block.start, inner.source.text.slice(0, inner.start + offset));
}

/** A block's lines and its value differ only in blanks, however it is indented, folded or its lines end. */
function afterAsMuchInk(text: string, start: number, before: string): number | undefined {
  const ink = /\S/g;
  ink.lastIndex = start;
  for (let left = before.replace(/\s+/g, '').length; left > 0; left--) ink.test(text);
  return ink.exec(text)?.index;
}
