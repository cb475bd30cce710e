// The line of a block such as `values: |` that a field of its filled-in YAML comes from. As a template, it need not parse.
import { documentsOf, isInside, offsetIn } from '../../../manifest/offsets.js';
import { ReadFault } from '../../../manifest/read-fault.js';
import { ITS_KEY, type Place, type Written } from '../../../manifest/written.js';
import type { FieldPath } from '../../../object/field-path.js';
import { matchesWildcard } from '../../../object/wildcard.js';

const TAG = /\{\{.*?\}\}/g;
/** `key: {{name}}` or `key: {{ .name | quote }}` */
const ONE_PARAMETER = /^(?:- )?(?:[^{}]+: +)?["']?\{\{\s*([\w./[\]-]+)\s*(?:\| *s?quote\s*)?\}\}["']?$/;
const MOVES_DOT = /\{\{-?\s*(?:range|with|else with)\b/;

export interface Filling {
  template: Written;
  text: string;
  parameterNamed(name: string): Written;
}

/** Undefined unless exactly one line of the template can have given it. @param field starts with a step into the text */
export function placeInBlock(
  [step, ...field]: FieldPath,
  { template, text, parameterNamed }: Filling,
): Place | undefined {
  const document = isInside(step) ? documentsOf(text)[step.document] : undefined;
  if (!document || document.take() instanceof ReadFault) return undefined;
  const offset = offsetIn(document, field);
  if (offset === undefined) return undefined;
  const [written, filled] = [linesOf(String(template.value)), linesOf(text)];
  const index = sourceOf(text.slice(0, document.start + offset).split('\n').length - 1, written, filled);
  const line = written[index];
  if (line === undefined) return undefined;

  const name = MOVES_DOT.test(String(template.value)) ? undefined : ONE_PARAMETER.exec(line)?.[1];
  const isOfValue = name !== undefined && !field.includes(ITS_KEY);
  return (isOfValue ? placeOfScalar(parameterNamed(name)) : undefined) ?? placeOfLine(template, index, line);
}

function placeOfScalar({ value, placeOf }: Written): Place | undefined {
  return value === undefined || typeof value === 'object' ? undefined : placeOf([]);
}

function linesOf(text: string): string[] {
  return text.split('\n').map((line) => line.trim());
}

/** -1 if that is not certain. */
function sourceOf(index: number, written: readonly string[], filled: readonly string[]): number {
  const gives = (line = '', result = ''): boolean =>
    /\w/.test(line.replace(TAG, '')) && matchesWildcard(line.replace(TAG, '*'), result);
  const isLineForLine =
    written.length === filled.length && written.every((line, at) => line === filled[at] || gives(line, filled[at]));
  if (isLineForLine) return index;
  const [only, ...more] = written.flatMap((line, at) => (gives(line, filled[index]) ? at : []));
  if (only === undefined || more.length > 0) return -1;
  return filled.filter((result) => gives(written[only], result)).length === 1 ? only : -1;
}

/** The block starts below its key. The file must have that very text there, which no folded or rendered string has. */
function placeOfLine(template: Written, index: number, line: string): Place | undefined {
  const key = template.placeOf([]);
  if (!key) return undefined;
  const [first = '', ...below] = key.document.text.slice(key.offset).split('\n', index + 2);
  const own = below[index];
  if (!/:\s+\|/.test(first) || own?.trim() !== line) return undefined;
  const before = [first, ...below.slice(0, index), ''].join('\n').length;
  return { document: key.document, offset: key.offset + before + own.indexOf(line) };
}
