import { RESERVED_WORDS } from '../syntax/index.js';

const SPELLINGS: Readonly<Record<string, string>> = { __: 'underscores', '.': 'dot', '-': 'dash', '/': 'slash' };

/** How an expression spells a property's name. Undefined if it cannot. */
export function escapeProperty(name: string): string | undefined {
  if (!/^[A-Za-z_./-][\w./-]*$/.test(name)) return undefined;
  return RESERVED_WORDS.has(name) ? `__${name}__` : name.replace(/__|[./-]/g, (sign) => `__${SPELLINGS[sign]}__`);
}
