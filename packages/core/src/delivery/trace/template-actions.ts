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

/** A path from the top of a template's data, such as `Values.image`. Undefined for what is computed. */
export type Reference = readonly string[] | undefined;

export interface Scope {
  dot: Reference;
  variables: Map<string, Reference>;
}

const ACTION = /\{\{-?\s*(?:\/\*[\s\S]*?\*\/\s*|((?:"(?:[^"\\\n]|\\.)*"|`[^`]*`|[^"`])*?))-?\}\}/g;
const STRING = /"(?:[^"\\]|\\.)*"|`[^`]*`/g;
const REFERENCE = /(?<![\w)\]])(?:\$\w*(?:\.[\w-]+)*|(?:\.[\w-]+)+|\.(?![\w]))/g;
const INDEXING = /\b(?:index|get)\s+([$.][\w.]*)((?:\s+"[\w-]+")+)/g;
/** These change how a value is spelt, and nothing else. */
const SPELLING = /\b(?:toYaml|toJson|s?quote|n?indent|trim|toString|int(?:64)?|\d+)\b|[|()\s]/g;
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
    .replace(EMPTY_DEFAULT, '')
    .replace(STRING, '""');
}

export function referencesIn(pipeline: string, { dot, variables }: Scope): Reference[] {
  return Array.from(withoutStrings(pipeline).matchAll(REFERENCE), ([text]) => {
    const [head = '', ...fields] = text.split('.');
    const base = head === '' ? dot : variables.get(head);
    return base && [...base, ...fields.filter(Boolean)];
  });
}

/** Undefined unless the pipeline gives one value as it is. */
export function soleReferenceIn(pipeline: string, scope: Scope): Reference {
  const references = referencesIn(pipeline, scope);
  const rest = withoutStrings(pipeline).replace(REFERENCE, '').replace(SPELLING, '');
  return references.length === 1 && rest === '' ? references[0] : undefined;
}
