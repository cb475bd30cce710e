import { HIDDEN } from '../object/conceal.js';
import type { Document } from './document.js';

/** A line of the source, for a caret to stand under. */
export interface Excerpt {
  before: string;
  /** The line from the finding's position on. */
  after: string;
}

const REACH_BEFORE = 60;
const REACH_AFTER = 100;
const FAR_REACH = 4096;
const KEY = /^(?:"[^"]*"|'[^']*'|[^\s:"'{[]+)\s*:(?=\s|$)/;
const TYPE_LINE = /^(?:kind|apiVersion): [\w./-]+$/;

/** Stays inside the document, since concatenated JSON can have a Secret on the same line. */
export function excerptAt({ text }: Document, offset: number): Excerpt {
  const before = /[^\r\n]*$/.exec(text.slice(Math.max(0, offset - REACH_BEFORE - 1), offset))?.[0] ?? '';
  const after = /^[^\r\n]*/.exec(text.slice(offset, offset + REACH_AFTER + 1))?.[0] ?? '';
  return {
    before: before.length > REACH_BEFORE ? `...${before.slice(1)}` : before,
    after: after.length > REACH_AFTER ? `${after.slice(0, -1)}...` : after.trimEnd(),
  };
}

/** More of the line than an excerpt has, to tell what the excerpt may have cut short. */
export function lineAround({ text }: Document, offset: number): string {
  const before = text.slice(Math.max(0, offset - FAR_REACH), offset).split(/[\r\n]/);
  return `${before.at(-1)}${text.slice(offset, offset + FAR_REACH).split(/[\r\n]/, 1)[0]}`;
}

/** Keeps the key alone. Undefined unless the line starts with a key that may be shown. */
export function concealValue({ before, after }: Excerpt, isShown: (key: string) => boolean): Excerpt | undefined {
  const key = KEY.exec(after)?.[0];
  if (!key || !/^[\s-]*$/.test(before) || !isShown(key.replace(/^["']|["']?\s*:$/g, ''))) return undefined;
  return { before, after: key === after || (before === '' && TYPE_LINE.test(after)) ? after : `${key} ${HIDDEN}` };
}
