// A file's text with its variables filled in. Positions stay those of the file.
import { stringAt } from '../object/json.js';
import type { Document } from './document.js';
import { type Splice, shifted, withSplices } from './edit/splice.js';
import type { ManifestFile } from './file.js';
import { splicesFor, type Variables } from './placeholders.js';
import { ReadFault } from './read-fault.js';
import { type Position, Source } from './source.js';
import { splitDocuments } from './split.js';

const FLUX_SWITCH = 'kustomize.toolkit.fluxcd.io/substitute';

export function withVariables(file: ManifestFile, variables: Variables): ManifestFile {
  const { source } = file;
  if (variables.size === 0 || source instanceof FilledSource || !source.text.includes('${')) return file;
  const splices = [...splitDocuments(source)].flatMap((document) =>
    optsOut(document) ? [] : splicesFor(document.text, variables).map((splice) => shifted(splice, document.start)),
  );
  return splices.length > 0 ? { ...file, source: new FilledSource(source, splices) } : file;
}

class FilledSource extends Source {
  /** Where each value starts in this text. */
  readonly #starts: number[];

  constructor(
    private readonly written: Source,
    private readonly splices: readonly Splice[],
  ) {
    super(written.file, withSplices(written.text, splices), { isRendered: written.isRendered });
    let growth = 0;
    this.#starts = splices.map(({ start, end, text }) => {
      const filledStart = start + growth;
      growth += text.length - (end - start);
      return filledStart;
    });
  }

  override positionAt(offset: number): Position {
    const index = countUpTo(this.#starts, offset) - 1;
    const splice = this.splices[index];
    if (!splice) return this.written.positionAt(offset);
    const beyond = offset - (this.#starts[index] as number) - splice.text.length;
    return this.written.positionAt(beyond < 0 ? splice.start : splice.end + beyond);
  }
}

function optsOut(document: Document): boolean {
  const content = document.text.includes(FLUX_SWITCH) ? document.take() : undefined;
  if (!content || content instanceof ReadFault) return false;
  return ['labels', 'annotations'].some((map) => stringAt(content.value, 'metadata', map, FLUX_SWITCH) === 'disabled');
}

function countUpTo(ascending: readonly number[], limit: number): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((ascending[middle] as number) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
