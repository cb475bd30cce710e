// A file's text with its variables filled in. Positions stay those of the file.
import { invalid, under } from '../object/finding.js';
import { type Json, stringAt } from '../object/json.js';
import { stringifyJson } from '../object/stringify.js';
import { attemptParse, type Document } from './document.js';
import type { ManifestFile } from './file.js';
import { fillingsOf } from './fill-document.js';
import { syntax } from './input-rules.js';
import { splicesFor, type Variables } from './placeholders.js';
import { ReadFault } from './read-fault.js';
import { type Position, Source } from './source.js';
import { type Splice, shifted, withSplices } from './splice.js';
import { splitDocuments } from './split.js';
import { parseYaml } from './yaml.js';

const FLUX_SWITCH = 'kustomize.toolkit.fluxcd.io/substitute';

/** A file with a placeholder that cannot be filled in comes back with no text, and with that as its `problem`. */
export function withVariables(file: ManifestFile, variables: Variables): ManifestFile {
  const { source, named } = file;
  if (variables.size === 0 || file.isFilled || source instanceof FilledSource || !source.text.includes('${'))
    return file;
  const splices: Splice[] = [];
  for (const document of splitDocuments(source)) {
    for (const filling of optsOut(document) ? [] : fillingsOf(document, variables, named)) {
      const splice = shifted(filling, document.start);
      if (filling.problem !== undefined) return unfilled(file, splice.start, filling.problem);
      splices.push(splice);
    }
  }
  return splices.length > 0 ? { ...file, source: new FilledSource(source, splices) } : file;
}

/** A placeholder in a comment does not count. */
export function usesVariable(file: ManifestFile, name: string): boolean {
  const variables = new Map([[name, '']]);
  const isInValue = ({ text }: Document): boolean => {
    const content = attemptParse(text, parseYaml);
    return splicesFor(content instanceof ReadFault ? text : stringifyJson(content.value), variables).length > 0;
  };
  return withVariables(file, variables) !== file && [...splitDocuments(file.source)].some(isInValue);
}

function unfilled(file: ManifestFile, offset: number, reason: string): ManifestFile {
  const { source } = file;
  const position = source.positionAt(offset);
  // What follows the operator may be part of a Secret.
  const [opening] = /^\$\{#?\w+[-:=?+/#%^,[]{0,2}/.exec(source.text.slice(offset)) ?? [];
  const line = source.isRendered ? '' : ` on line ${position.line}`;
  const message = `the placeholder ${opening}...}${line} cannot be filled in: ${reason}; if it is meant as text, start it with "$$"`;
  return { ...file, source: new UnfilledSource(source, position), problem: under(syntax, invalid([], message)) };
}

/** Has no text, and gives every offset the position of the placeholder that could not be filled in. */
class UnfilledSource extends Source {
  constructor(
    { file, isRendered }: Source,
    private readonly position: Position,
  ) {
    super(file, '', { isRendered });
  }

  override positionAt(): Position {
    return this.position;
  }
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
  return content !== undefined && !(content instanceof ReadFault) && optsOutOfSubstitution(content.value);
}

export function optsOutOfSubstitution(object: Json): boolean {
  return ['labels', 'annotations'].some((map) => stringAt(object, 'metadata', map, FLUX_SWITCH) === 'disabled');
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
