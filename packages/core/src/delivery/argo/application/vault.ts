// argocd-vault-plugin finds its placeholders by itself, so a source need not name it.
import type { ManifestFile } from '../../../manifest/file.js';
import { joined } from '../../../manifest/unknowns.js';
import { declaredIn } from '../../declared.js';
import { withText } from './without.js';

const WITH_PATH = /<path:[^<>#\r\n]+#[^<>\r\n]+>/g;
const PATH_ANNOTATION = 'avp.kubernetes.io/path';
const ANY_PLACEHOLDER = /<[\w][^<>\r\n]{2,}>/g;

/** Spells each as a `${NAME}` of the same length whose value is not known, so that only that value goes unjudged. */
export function withVaultPlaceholders(file: ManifestFile): ManifestFile {
  const { text } = file.source;
  const names = new Set<string>();
  const respelt = text.replace(text.includes(PATH_ANNOTATION) ? ANY_PLACEHOLDER : WITH_PATH, (placeholder) => {
    const name = placeholder.slice(1, -2).replace(/^\d|\W/g, '_');
    names.add(name);
    return `\${${name}}`;
  });
  if (names.size === 0) return file;
  const result = withText(file, respelt);
  // Within `{ }` or `[ ]`, braces need quotes that angle brackets do not.
  if (declaredIn(result).length < declaredIn(file).length) return file;
  return { ...result, unknowns: joined(file.unknowns, { isPlaceholder: (name) => names.has(name) }) };
}
