// Finds what in a template's outline can have written a rendered field.
import { attemptParse } from '../../manifest/document.js';
import { documentsOf, isInside } from '../../manifest/offsets.js';
import { ReadFault } from '../../manifest/read-fault.js';
import { ITS_KEY, isOfKey, type Place, type Written } from '../../manifest/written.js';
import { parseYaml } from '../../manifest/yaml.js';
import { type FieldPath, stepOf } from '../../object/field-path.js';
import { canonicalJson, isObject, type Json, valueAt } from '../../object/json.js';
import { agrees, childAt, fits, verifiedPart } from './alignment.js';
import { textOf } from './editing.js';
import { placeIn } from './folder.js';
import { HOLE, type Insertion, type Part } from './template-outline.js';
import { valuesAt } from './values.js';

export interface Writer {
  /** Undefined for an action whose result cannot be told. */
  place: Place | undefined;
  branch: string;
  /** It is an action that gives whole members of a map, so it has not written one that a line has. */
  isInMap?: boolean;
  /** It joins several things, so no single value is the cause. */
  isJoined?: boolean;
}

const BLOCK_HEADER = /^[|>][+-]?\d?$/;

/** On both sides of the number of an action, in a line that is read as YAML. */
const NUMBERED_HOLE = '\uE000';

/** A map or a list in flow style, with a numbered hole for each action. Undefined if it has a branch or a loop. */
function flowOf({ text, insertions }: Part): Json | undefined {
  const pieces = text.split(HOLE);
  if (
    !/^[{[]/.test(text) ||
    pieces.length !== insertions.length + 1 ||
    insertions.some(({ references }) => references.includes(undefined))
  )
    return undefined;
  const numbered = pieces.reduce((all, piece, index) => `${all}${NUMBERED_HOLE}${index - 1}${NUMBERED_HOLE}${piece}`);
  const content = attemptParse(`_: ${numbered}`, parseYaml);
  return content instanceof ReadFault ? undefined : childAt(content.value, '_');
}

/** False if it has another kind or name written out. */
export function mayGive({ members }: Part, rendered: Json | undefined, key: 'kind' | 'name'): boolean {
  const lines = members.filter((member) => member.key === key);
  const value = valueAt(rendered, key);
  return lines.length === 0 || lines.some((line) => value !== undefined && mayWrite(line, value));
}

function literalOf({ text }: Part): Json | undefined {
  const content = text.includes(HOLE) ? undefined : attemptParse(`_: ${text}`, parseYaml);
  return content instanceof ReadFault ? undefined : childAt(content?.value, '_');
}

function fixedPartsOf({ text }: Part): string[] {
  return text
    .replace(/\s+#.*/, '')
    .replace(/^(["'])(.*)\1$/, '$2')
    .split(HOLE);
}

function mayWrite(part: Part, value: Json): boolean {
  if (part.text === '' || BLOCK_HEADER.test(part.text)) return true;
  if (!part.text.includes(HOLE)) return agrees(literalOf(part), value);
  return (
    typeof value === 'object' || /[\\'"]/.test(fixedPartsOf(part).join('')) || fits(fixedPartsOf(part), String(value))
  );
}

/** Whether it has all that the part writes whenever it is written at all. */
export function isLike(part: Part, rendered: Json | undefined): boolean {
  if (part.text !== '' || typeof rendered !== 'object') return mayWrite(part, rendered ?? null);
  const always = part.members.filter(({ branch, key }) => branch === part.branch && !key?.includes(HOLE));
  return always.every((member) =>
    member.key === undefined
      ? Array.isArray(rendered) && rendered.some((item) => isLike(member, item))
      : isLike(member, valueAt(rendered, member.key) ?? null),
  );
}

/** Whether all of a block is there. In a loop, that tells which round gave it. */
function isAmong(block: Json | undefined, rendered: Json | undefined): boolean {
  if (Array.isArray(block))
    return Array.isArray(rendered) && block.every((item) => rendered.some((one) => agrees(item, one)));
  return isObject(block) && Object.entries(block).every(([key, member]) => agrees(member, valueAt(rendered, key)));
}

/** A patch may have changed the other fields since, so they only break a tie. */
export function likeliest<Item>(items: readonly Item[], isLikely: (item: Item) => boolean): readonly Item[] {
  return items.some(isLikely) ? items.filter(isLikely) : items;
}

export class TemplateSearch {
  constructor(private readonly values: Written) {}

  /** @param rendered is what the part would have given */
  writersOf(part: Part, rendered: Json | undefined, field: FieldPath): Writer[] {
    const [segment, ...rest] = field;
    const own = { place: placeIn(part.source, part.offset), branch: part.branch };
    const hasOwnKey = part.key !== undefined && !part.key.includes(HOLE);
    if (isOfKey(field) && hasOwnKey) return [own];
    if (part.text !== '' && !BLOCK_HEADER.test(part.text) && !/^(?:#|&\S+$)/.test(part.text))
      return this.#writersOnLine(part, rendered, field, own);
    if (isInside(segment)) {
      const content = documentsOf(textOf(rendered))[segment.document]?.take();
      return !content || content instanceof ReadFault ? [] : this.writersOf(part, content.value, rest);
    }
    const blocks = part.blocks.flatMap((block) => this.#writersIn(block, rendered, field));
    const child = segment === undefined ? undefined : childAt(rendered, segment);
    if (segment === undefined || child === undefined) {
      const whole = blocks.filter(({ place }) => place);
      // Text, and an empty field, are what the actions below made them.
      const isComputed = (typeof rendered !== 'object' || rendered === null) && part.blocks.length > 0;
      return whole.length > 0 ? whole : [isComputed || part.column < 0 ? { ...own, place: undefined } : own];
    }
    const step = stepOf(segment);
    const possible = part.members.filter((member) =>
      typeof step === 'number'
        ? member.key === undefined && mayGive(member, child, 'name')
        : member.key !== undefined && fits(member.key.split(HOLE), step),
    );
    const members = typeof step === 'number' ? likeliest(possible, (member) => isLike(member, child)) : possible;
    // An item whose name is written out is not one that an action gives, unless it is there twice.
    const isNamed = (member: Part): boolean =>
      member.members.some((line) => line.key === 'name' && line.text !== '' && !line.text.includes(HOLE));
    const isInMap = typeof step === 'string' || members.some(isNamed);
    return [
      ...blocks.map((writer) => ({ ...writer, isInMap })),
      ...members.flatMap((member) => this.writersOf(member, child, rest)),
    ];
  }

  #writersOnLine(part: Part, rendered: Json | undefined, field: FieldPath, own: Writer): Writer[] {
    if (rendered === undefined || !mayWrite(part, rendered)) return [];
    const [insertion, ...more] = part.insertions;
    if (!insertion) return [own];
    const flow = flowOf(part);
    if (flow !== undefined) return this.#writersInFlow(part, flow, rendered, field, own);
    if (more.length > 0 || fixedPartsOf(part).join('') !== '') return [{ ...own, place: undefined, isJoined: true }];
    return this.#writersIn(insertion, rendered, field);
  }

  /** @param written is what the line has in the place of `rendered` */
  #writersInFlow(part: Part, written: Json, rendered: Json | undefined, field: FieldPath, own: Writer): Writer[] {
    if (typeof written === 'string' && written.includes(NUMBERED_HOLE)) {
      const [before, number, ...more] = written.split(NUMBERED_HOLE);
      const insertion = before === '' && more.join('') === '' ? part.insertions[Number(number)] : undefined;
      return insertion ? this.#writersIn(insertion, rendered, field) : [{ ...own, place: undefined, isJoined: true }];
    }
    const [segment, ...rest] = field;
    if (segment === undefined || isOfKey(field) || childAt(rendered, segment) === undefined) return [own];
    const member = childAt(written, segment);
    if (member === undefined) return [{ ...own, place: undefined }];
    return this.#writersInFlow(part, member, childAt(rendered, segment), rest, own);
  }

  #writersIn(insertion: Insertion, rendered: Json | undefined, field: FieldPath): Writer[] {
    const { references, isExact, runsTemplate, branch } = insertion;
    const isOfValues = (path: readonly string[] | undefined): path is string[] => path?.[0] === 'Values';
    const read = references.filter(isOfValues).flatMap((path) => valuesAt(this.values, path.slice(1)));
    const whole = read.filter(({ value }) => agrees(value, rendered));
    // Other members may stand beside a block, but only the whole of it tells what it lacks.
    const [segment] = field;
    const isInMember = segment !== undefined && segment !== ITS_KEY && childAt(rendered, segment) !== undefined;
    const holders = (whole.length > 0 || !isInMember ? whole : read).filter((one) =>
      verifiedPart(one, rendered, field),
    );
    if (holders.length > 0)
      return likeliest(holders, ({ value }) => isAmong(value, rendered)).map((holder) => ({
        place: verifiedPart(holder, rendered, field)?.placeOf([]),
        branch: insertion.branchIfSet ?? branch,
      }));
    const isAsWritten = isExact && !(runsTemplate && read.some(({ value }) => canonicalJson(value).includes('{{')));
    const isRuledOut = isAsWritten && references.every(isOfValues) && (isInMember || rendered !== null);
    return isRuledOut ? [] : [{ place: undefined, branch }];
  }
}
