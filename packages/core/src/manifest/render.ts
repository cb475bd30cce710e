// From values to YAML that kubectl reads back to the same values.
import { isObject, type Json, type JsonObject } from '../object/json.js';
import { type Notation, quoteString, stringify } from '../object/stringify.js';
import { resolvePlain } from './scalars.js';

// Only a letter may lead, since other readers take more than kubectl does for a number or a date.
const PLAIN_IN_BLOCK = /^[A-Za-z][\w./:@+=-]*(?<!:)$/;
/** YAML looks no further than 1,024 characters for the colon of a key that has no "?". */
const LONGEST_SIMPLE_KEY = 1000;

export const FLOW_YAML: Notation = { quote: quoteInFlow, colon: ': ', comma: ', ', step: '' };

export function quoteInBlock(text: string): string {
  return PLAIN_IN_BLOCK.test(text) && resolvePlain(text) === text ? text : quoteString(text);
}

function quoteInFlow(text: string): string {
  return text.includes(':') ? quoteString(text) : quoteInBlock(text);
}

/**
 * The lines of a map in block style, from the left margin. A literal text takes in any comment below it, so that is not
 * for lines that go among others.
 */
export function renderBlock(map: JsonObject, step = '  ', { literals = false } = {}): string[] {
  return Object.entries(map).flatMap(([name, value]) => {
    if (value === undefined) return [];
    const key = quoteInBlock(name);
    const [above, head] = key.length > LONGEST_SIMPLE_KEY ? [[`? ${key}`], ':'] : [[], `${key}:`];
    const indent = (line: string): string => line && step + line;
    if (literals && typeof value === 'string' && fitsLiteral(value))
      return [...above, `${head} |`, ...value.slice(0, -1).split('\n').map(indent)];
    const nested = (isObject(value) ? renderBlock(value, step, { literals }) : nestedLines(value, step)).map(indent);
    return [...above, nested.length > 0 ? head : `${head} ${renderLeaf(value)}`, ...nested];
  });
}

/** Whole lines of visible text, of which the first sets the margin, and the last is not blank. */
function fitsLiteral(text: string): boolean {
  return /^\S/.test(text) && /\S\n$/.test(text) && !/[^\n\P{C}]|[\p{Zl}\p{Zp}]/u.test(text);
}

function nestedLines(value: Json, step: string): string[] {
  if (isObject(value)) return renderBlock(value, step);
  if (!Array.isArray(value)) return [];
  return value.flatMap((item) => {
    const [first = renderLeaf(item), ...rest] = nestedLines(item, step);
    return [`- ${first}`, ...rest.map((line) => `  ${line}`)];
  });
}

function renderLeaf(value: Json): string {
  return typeof value === 'string' ? quoteInBlock(value) : stringify(value, FLOW_YAML);
}
