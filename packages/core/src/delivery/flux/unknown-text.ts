// The placeholders that an object's own fields still hold when it is followed.
import { placeholderNamesIn } from '../../manifest/placeholders.js';
import type { Declared } from '../declared.js';

const CIPHERTEXT = 'ENC[AES256_GCM,';

/** The names of those in a text of the object. In an object that nothing delivers, any may yet be filled in. */
export function unknownIn({ file }: Declared, text: string): string[] {
  const names = placeholderNamesIn(text);
  return file.installer ? names.filter((name) => file.unknowns?.isPlaceholder?.(name)) : names;
}

export function isUnknown(holder: Declared, ...texts: string[]): boolean {
  return texts.some((text) => text.includes(CIPHERTEXT) || unknownIn(holder, text).length > 0);
}

export function whyUnknown(what: string, holder: Declared, text: string): string {
  const [name] = unknownIn(holder, text);
  if (name === undefined) return `${what} is encrypted with SOPS`;
  return `${what} depends on the variable ${name}, which is not known; supply it with --var`;
}
