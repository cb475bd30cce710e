// Finds the keys and values of an object that are filled in later.
import type { ManifestFile } from '../../../manifest/file.js';
import { splitAtPlaceholders } from '../../../manifest/open-text.js';
import { CIPHERTEXT_MARK } from '../../../manifest/sops.js';
import { isBase64 } from '../../../object/base64.js';
import type { FieldPath, PathSegment } from '../../../object/field-path.js';
import { isObject, type Json } from '../../../object/json.js';

/** How a file reaches the cluster, as far as that leaves something unknown. */
export type Provenance = Pick<ManifestFile, 'unknowns' | 'renderedFrom' | 'via' | 'isFilled' | 'substitution'>;

/** Splits a text as `splitAtPlaceholders` does. One that is unknown as a whole is a single placeholder. */
export type Splitter = (text: string) => string[];

/** A key or a value with a placeholder in it. */
export interface Gap {
  path: FieldPath;
  text: string;
  parts: string[];
  isKey: boolean;
}

/** What base64 makes of `${` and of the start of a SOPS value, at each of three offsets. */
const ENCODED_OPENING = /JH[s-v]|[CSiy]R7|ke[w-z\d+/]|RU5DW0FF|VOQ1tBRV|FTkNbQUVT/;

export function splitterFor({ unknowns, renderedFrom }: Provenance): Splitter {
  const isNamed = unknowns?.isPlaceholder ?? ((): boolean => false);
  // A template may have passed the text through `upper`, `lower` or `b64enc`.
  const isOfChart = renderedFrom === 'chart';
  const isPlaceholder = (name: string): boolean =>
    isNamed(name) || (isOfChart && (isNamed(name.toUpperCase()) || isNamed(name.toLowerCase())));
  return (text) => {
    const decoded = ENCODED_OPENING.test(text) && isBase64(text) ? Buffer.from(text, 'base64').toString() : '';
    const isHidden =
      text.includes(CIPHERTEXT_MARK) ||
      decoded.includes(CIPHERTEXT_MARK) ||
      (isOfChart && splitAtPlaceholders(decoded, isPlaceholder).length > 1);
    return isHidden ? ['', text, ''] : splitAtPlaceholders(text, isPlaceholder);
  };
}

export function gapsIn(whole: Json, split: Splitter): Gap[] {
  const gaps: Gap[] = [];
  const path: PathSegment[] = [];
  function note(text: string, isKey: boolean): void {
    const parts = split(text);
    if (parts.length > 1) gaps.push({ path: [...path], text, parts, isKey });
  }
  function visit(value: Json | undefined, segment: string | number): void {
    path.push(segment);
    if (typeof segment === 'string' && segment.includes('${')) note(segment, true);
    if (typeof value === 'string') note(value, false);
    else visitMembers(value);
    path.pop();
  }
  function visitMembers(value: Json | undefined): void {
    if (Array.isArray(value)) value.forEach(visit);
    else if (isObject(value)) for (const key in value) visit(value[key], key);
  }
  visitMembers(whole);
  return gaps;
}

/** A value of which nothing is known may be of any type, or empty. */
export function isWhollyUnknown(parts: readonly string[]): boolean {
  return parts.length > 1 && parts.every((part, index) => index % 2 === 1 || part === '');
}
