// Tells from its indentation which field each line of a template writes, without running it.
import type { Source } from '../../manifest/source.js';
import {
  type DataPath,
  OPENS_BLOCK,
  type Origin,
  originOf,
  referencesIn,
  type Scope,
  type Template,
  type Token,
} from './template-actions.js';
import { ANY } from './values.js';

/** Stands for an action in the text of a line. */
export const HOLE = '\0';

export interface Insertion {
  /** Undefined for one that is computed. */
  references: (DataPath | undefined)[];
  /** It gives nothing but what they hold. */
  isExact: boolean;
  /** It runs the actions in what they hold. */
  runsTemplate?: boolean;
  /** The branches that it lies in. One lies in another if it starts with that one's. */
  branch: string;
  /** The same without a `with` or `range` that gave it its value, and so runs whenever there is one. */
  branchIfSet?: string;
}

/** A document, a member of a map, or an item of a list. */
export interface Part {
  /** Undefined for an item and for a document. */
  key?: string;
  /** What follows on its line. */
  text: string;
  /** Those of `text`. */
  insertions: Insertion[];
  members: Part[];
  /** The actions that give it whole members. */
  blocks: Insertion[];
  column: number;
  branch: string;
  source: Source;
  offset: number;
}

const MAX_INCLUDES = 500;
const ENTRY = /^(?:-(?: +|$)|("[^"]*"|'[^']*'|[^\s"'{[#][^#]*?) *:(?: +|$))/;
const ASSIGNMENT = /^(?:(\$\w+)\s*,\s*)?(\$\w+)\s*(:?=)\s*(.*)$/s;
const INCLUDE = /^(?:include|template)\s+"([^"]+)"\s+([$.][\w.]*)\s*(?:\|\s*(?:trim|n?indent\s+\d+)\s*)*$/;
const TPL = /\btpl\s+(\([^()]*\)|[$.][\w.]*)\s+[$.][\w.]*/;
const INDENT = /\b(n?)indent\s+(\d+)/;

/** The documents that it may give. */
export function outlineOf(template: Template, defined: ReadonlyMap<string, Template | undefined>): Part[] {
  const outliner = new Outliner(defined, template.source);
  outliner.read(template, [[]], 0, '');
  return outliner.documents;
}

interface Line {
  text: string;
  /** Where each character of the text is in the file. */
  offsets: number[];
  insertions: (Insertion | undefined)[];
  branch: string;
}

interface Frame {
  scope: Scope;
  branch: string;
  /** The branch around the `with` or `range` that it is. */
  around?: string;
}

class Outliner {
  readonly documents: Part[] = [];
  #open: Part[] = [];
  #branches = 0;
  #includes = 0;

  constructor(
    private readonly defined: ReadonlyMap<string, Template | undefined>,
    source: Source,
  ) {
    this.#startDocument(source);
  }

  read({ source, tokens }: Template, dot: Origin, indent: number, outer: string): void {
    const frames: Frame[] = [];
    let here: Frame = { scope: { dot, variables: new Map([['$', dot]]) }, branch: outer };
    let line: Line = { text: '', offsets: [], insertions: [], branch: outer };
    const append = (text: string, offset: number): void => {
      if (line.text.trim() === '') line.branch = here.branch;
      line.text += text;
      for (let at = 0; at < text.length; at++) line.offsets.push(offset + at);
    };
    const endLine = (): void => {
      this.#addLine(line, source, indent);
      line = { text: '', offsets: [], insertions: [], branch: here.branch };
    };
    const act = ({ text, offset }: Token, isAlone: boolean): void => {
      const isStarted = line.text.trim() !== '';
      if (text === '' || this.#assigns(text, here.scope)) return;
      if (OPENS_BLOCK.test(text) || /^(?:else|end)\b/.test(text)) {
        if (OPENS_BLOCK.test(text)) frames.push(here);
        const around = (text === 'end' ? frames.pop() : frames.at(-1)) ?? here;
        here = text === 'end' ? around : this.#enter(text.replace(/^else\s*/, ''), around);
        if (!isStarted || isAlone) return;
        append(HOLE, offset);
        line.insertions.push(undefined);
        return;
      }
      const { scope, branch } = here;
      const insertion = insertionOf(text, here);
      const [, onNewLine, width = '0'] = INDENT.exec(text) ?? [];
      if (!onNewLine && (isStarted || !isAlone)) {
        append(HOLE, offset);
        line.insertions.push(insertion);
        return;
      }
      const column = indent + Number(width) + (onNewLine ? 0 : line.text.length);
      endLine();
      const [, name = '', argument = ''] = INCLUDE.exec(text) ?? [];
      const included = this.#includes++ < MAX_INCLUDES ? this.defined.get(name) : undefined;
      if (included) this.read(included, originOf(argument, scope), column, branch);
      else this.#addBlock(insertion, column);
    };
    for (const [index, token] of tokens.entries()) {
      if (token.isAction) act(token, endsLine(tokens, index + 1));
      else
        for (const { 0: text, index: at } of token.text.matchAll(/[^\r\n]+|\n/g))
          if (text === '\n') endLine();
          else append(text, token.offset + at);
    }
    endLine();
  }

  /** A variable that is set again may hold either value. */
  #assigns(text: string, scope: Scope): boolean {
    const [, , name, operator, pipeline = ''] = ASSIGNMENT.exec(text) ?? [];
    if (name) scope.variables.set(name, operator === ':=' ? originOf(pipeline, scope) : undefined);
    return name !== undefined;
  }

  #enter(text: string, { scope, branch }: Frame): Frame {
    const [, keyword, clause = ''] = /^(with|range)\s+(.*)$/s.exec(text) ?? [];
    const inner = `${branch}${this.#branches++}/`;
    if (!keyword) return { scope, branch: inner };
    const [, key, name, , pipeline = clause] = ASSIGNMENT.exec(clause) ?? [];
    const whole = originOf(pipeline, scope);
    const dot = keyword === 'range' ? whole?.map((path) => [...path, ANY]) : whole;
    if (key) scope.variables.set(key, undefined);
    if (name) scope.variables.set(name, dot);
    return { scope: { dot, variables: scope.variables }, branch: inner, around: branch };
  }

  #addLine({ text, offsets, insertions, branch }: Line, source: Source, indent: number): void {
    if (text.startsWith('---')) this.#startDocument(source);
    let at = text.search(/\S/);
    let part: Part | undefined;
    for (let entry = ENTRY.exec(text.slice(at)); at >= 0 && entry; entry = ENTRY.exec(text.slice(at))) {
      const key = entry[1]?.replace(/^(["'])(.*)\1$/, '$2');
      const [column, offset] = [indent + at, offsets[at] ?? 0];
      part = { key, text: '', insertions: [], members: [], blocks: [], column, branch, source, offset };
      this.#open.length = this.#depthFor(column, key === undefined);
      this.#open.at(-1)?.members.push(part);
      this.#open.push(part);
      at += entry[0].length;
      if (key !== undefined) break;
    }
    if (!part) return;
    part.text = text.slice(at).trim();
    part.insertions = insertions
      .slice(text.slice(0, at).split(HOLE).length - 1)
      .map((one) => one ?? { references: [], isExact: false, branch });
  }

  /** The block may be a list, which can stand at the column of its key. */
  #addBlock(insertion: Insertion, column: number): void {
    for (const depth of new Set([false, true].map((isItem) => this.#depthFor(column, isItem))))
      this.#open[depth - 1]?.blocks.push(insertion);
  }

  /** How many of the open parts hold what starts at this column. */
  #depthFor(column: number, isItem: boolean): number {
    const holds = (part: Part): boolean =>
      part.column < column || (part.column === column && isItem && part.key !== undefined && part.text === '');
    return this.#open.findLastIndex(holds) + 1;
  }

  #startDocument(source: Source): void {
    const document = { text: '', insertions: [], members: [], blocks: [], column: -1, branch: '', source, offset: 0 };
    this.documents.push(document);
    this.#open = [document];
  }
}

function insertionOf(action: string, { scope, branch, around }: Frame): Insertion {
  const pipeline = action.replace(TPL, '$1');
  const isExact = originOf(pipeline, scope) !== undefined;
  const branchIfSet = pipeline.includes('$') ? undefined : around;
  return { references: referencesIn(pipeline, scope), isExact, runsTemplate: pipeline !== action, branch, branchIfSet };
}

/** Whether only blanks, and actions that write nothing, follow on the line. */
function endsLine(tokens: readonly Token[], from: number): boolean {
  for (let token = tokens[from], at = from; token; token = tokens[++at]) {
    if (token.isAction ? !/^(?:end|else\b.*|)$/s.test(token.text) : !/^[ \t]*(?:[\r\n]|$)/.test(token.text))
      return false;
    if (!token.isAction && token.text.includes('\n')) return true;
  }
  return true;
}
