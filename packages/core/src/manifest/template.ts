// Tells an unrendered Go or Jinja template from a manifest that only has "{{" in a string, as alerting rules do.
import { type Json, objectAt, stringAt } from '../object/json.js';
import { attemptParse, type Document } from './document.js';
import { ReadFault } from './read-fault.js';
import { parseYaml } from './yaml.js';

const MARKER = /\{[{%]/;
const ACTION = /\{\{(?:(?!\{\{).){0,2000}?\}\}|\{%(?:(?!\{%).){0,2000}?%\}/gs;
const PLACEHOLDER = 'KEELGUARD_ACTION';
const LINE_FROM_ACTION = new RegExp(`^[ \\t]*${PLACEHOLDER}.*`, 'gm');
const ACTION_AS_YAML = /^[\s-]*(?:[^\s:]+:\s+)?\{[{%]/;

/** True if the template's actions, and not some other slip, are what kept the document from parsing. */
export function failsAsTemplate({ text }: Document, fault: ReadFault): boolean {
  if (fault.cause !== 'syntax' || !MARKER.test(text)) return false;
  const withoutActions = text.replace(ACTION, PLACEHOLDER).replace(LINE_FROM_ACTION, unlessOnlyActions);
  if (withoutActions !== text && !(attemptParse(withoutActions, parseYaml) instanceof ReadFault)) return true;
  // The two branches of a condition need not parse together.
  const lineStart = text.lastIndexOf('\n', fault.offset - 1) + 1;
  return ACTION_AS_YAML.test(text.slice(lineStart, fault.offset + 200).split('\n')[0] ?? '');
}

/**
 * True if a document that parses has an action where no manifest could hold one. JSON is left out: it is nearly always
 * a tool's output, where a leftover action is a fault.
 */
export function parsesAsTemplate({ text }: Document, value: Json): boolean {
  if (text[0] === '{' || !text.includes('{')) return false;
  const metadata = objectAt(value, 'metadata');
  const places = [stringAt(value, 'apiVersion'), stringAt(value, 'kind'), metadata.name, metadata.namespace];
  return [...places, ...Object.values(objectAt(metadata, 'labels'))].some(
    (text) => typeof text === 'string' && MARKER.test(text),
  );
}

/** Empties a line that has only actions. A regular expression for that would overflow the stack on a long line. */
function unlessOnlyActions(line: string): string {
  return /[^ \t]/.test(line.replaceAll(PLACEHOLDER, '')) ? line : '';
}
