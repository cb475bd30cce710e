import type { Document } from './document.js';

/** A line of the source, for a caret to stand under. */
export interface Excerpt {
  before: string;
  /** From the finding's position on. */
  after: string;
}

const REACH_BEFORE = 60;
const REACH_AFTER = 100;
const SECRET_KIND = /\bkind["']?\s*:\s*(?:[&!]\S{0,100}\s+){0,2}["']?secrets?(?:list)?\b/i;
const SECRET_DATA = /\b(?:string)?data\b/i;
const DATA_KEY = /\b(?:string)?data["']?[ \t]*:/gi;
const OWN_KIND = /^(?:kind|[ \t]*"kind"): *["']?\w+/gm;
const KEY = /^(?:"[^"]*"|'[^']*'|[^\s:"'{[]+)\s*:(?=\s|$)/;
const TYPE_LINE = /^(?:kind|apiVersion): [\w./-]+$/;

/** True also of a List or an envelope that has a Secret beside the object of the finding. */
export function holdsSecret({ text }: Document): boolean {
  return SECRET_KIND.test(text) && SECRET_DATA.test(text);
}

/** Without a value to go by, only a kind that is plainly something else makes a document safe to quote. */
export function mayBeSecret({ text }: Document): boolean {
  const kinds = text.match(OWN_KIND) ?? [];
  if (kinds.length === 0 || SECRET_KIND.test(text)) return true;
  const isConfigMap = kinds.every((line) => /\bConfigMap$/.test(line));
  return (text.match(DATA_KEY) ?? []).some((key) => !isConfigMap || /^string/i.test(key));
}

/** Stays inside the document, since concatenated JSON can have a Secret on the same line. */
export function excerptAt({ text }: Document, offset: number): Excerpt {
  const before = /[^\r\n]*$/.exec(text.slice(Math.max(0, offset - REACH_BEFORE - 1), offset))?.[0] ?? '';
  const after = /^[^\r\n]*/.exec(text.slice(offset, offset + REACH_AFTER + 1))?.[0] ?? '';
  return {
    before: before.length > REACH_BEFORE ? `...${before.slice(1)}` : before,
    after: after.length > REACH_AFTER ? `${after.slice(0, -1)}...` : after.trimEnd(),
  };
}

/** Keeps the key alone. Undefined unless the line starts with that key. */
export function concealValue({ before, after }: Excerpt): Excerpt | undefined {
  const key = KEY.exec(after)?.[0];
  if (!key || !/^[\s-]*$/.test(before)) return undefined;
  return { before, after: key === after || (before === '' && TYPE_LINE.test(after)) ? after : `${key} (hidden)` };
}
