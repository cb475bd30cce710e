// Cuts a Go template into text and actions, and tells which values an action reads.
import type { Source } from '../../manifest/source.js';

export interface Token {
  /** An action's is without its braces. */
  text: string;
  isAction: boolean;
  offset: number;
}

export interface Template {
  source: Source;
  tokens: Token[];
}

/** From the top of a template's data, such as `Values.image`. */
export type DataPath = readonly string[];

/** All that a value may be taken from. Undefined for one that is computed. */
export type Origin = readonly DataPath[] | undefined;

export interface Scope {
  dot: Origin;
  variables: Map<string, Origin>;
}

const ACTION = /\{\{-?\s*(?:\/\*[\s\S]*?\*\/\s*|((?:"(?:[^"\\\n]|\\.)*"|`[^`]*`|[^"`])*?))-?\}\}/g;
const STRING = /"(?:[^"\\]|\\.)*"|`[^`]*`/g;
const REFERENCE = /(?<![\w)\]])(?:\$\w*(?:\.[\w-]+)*|(?:\.[\w-]+)+|\.(?![\w]))/g;
const INDEXING = /\b(?:index|get)\s+([$.][\w.]*)((?:\s+"[\w-]+")+)/g;
const PASSING_ON =
  /\b(?:toYaml|toJson|s?quote|n?indent\s+\d+|trim|toString|int(?:64)?|default|coalesce|concat|merge(?:Overwrite)?|deepCopy)\b|[|()\s]/g;
const MAX_ALTERNATIVES = 16;
const PICKING = /\b(?:omit|pick)\s+([$.][\w.]*)(?:\s+"[^"]*")+/g;
const EMPTY_DEFAULT = /\bdefault\s+\(?(?:dict|list)\)?(?!\s*")/g;
export const OPENS_BLOCK = /^(?:if|with|range|define|block)\b/;

/** The file's own tokens, and the templates that it defines. */
export function parseTemplate(source: Source): { main: Template; defined: [string, Template][] } {
  const main: Template = { source, tokens: [] };
  const defined: [string, Template][] = [];
  let [current, depth, done] = [main, 0, 0];
  const addText = (end: number): number =>
    current.tokens.push({ text: source.text.slice(done, end), isAction: false, offset: done });
  for (const { 0: whole, 1: inner = '', index } of source.text.matchAll(ACTION)) {
    addText(index);
    done = index + whole.length;
    const text = inner.trim();
    const name = /^define\s+"(.*)"$/.exec(text)?.[1];
    depth += OPENS_BLOCK.test(text) ? 1 : text === 'end' ? -1 : 0;
    if (name !== undefined) {
      current = { source, tokens: [] };
      defined.push([name, current]);
    } else if (current !== main && depth === 0) current = main;
    else current.tokens.push({ text, isAction: true, offset: index });
  }
  addText(source.text.length);
  return { main, defined };
}

function withoutStrings(pipeline: string): string {
  return pipeline
    .replace(
      INDEXING,
      (_, base: string, keys: string) => base.replace(/\.$/, '') + keys.replace(/\s+"([^"]+)"/g, '.$1'),
    )
    .replace(PICKING, '$1')
    .replace(EMPTY_DEFAULT, '')
    .replace(STRING, '""');
}

export function referencesIn(pipeline: string, { dot, variables }: Scope): (DataPath | undefined)[] {
  return [...withoutStrings(pipeline).matchAll(REFERENCE)].flatMap(([text]) => {
    const [head = '', ...fields] = text.split('.');
    const bases = head === '' ? dot : variables.get(head);
    return bases?.map((base) => [...base, ...fields.filter(Boolean)]) ?? [undefined];
  });
}

/** Undefined if the pipeline computes anything, as against choosing, merging or spelling out. */
export function originOf(pipeline: string, scope: Scope): Origin {
  const references = referencesIn(pipeline, scope);
  const rest = withoutStrings(pipeline).replace(REFERENCE, '').replace(PASSING_ON, '');
  const known = references.filter((path) => path !== undefined);
  return rest === '' && known.length === references.length && known.length <= MAX_ALTERNATIVES ? known : undefined;
}
