import type { ManifestFile } from '../../../manifest/file.js';
import { Source } from '../../../manifest/source.js';
import { splitDocuments } from '../../../manifest/split.js';
import { groupBy } from '../../../object/maps.js';
import { type Declared, declaredIn } from '../../declared.js';

/** The file with blanks in place of some objects, so that the rest keep their lines. None if nothing is left. */
export function without(file: ManifestFile, isDropped: (declared: Declared) => boolean): ManifestFile[] {
  // The items of a List go only all together.
  const byStart = groupBy(declaredIn(file), ({ key }) => Number.parseInt(key, 10));
  const dropped = new Set([...byStart].flatMap(([start, objects]) => (objects.every(isDropped) ? start : [])));
  if (dropped.size === 0) return [file];
  const { source } = file;
  const parts: string[] = [];
  let from = 0;
  for (const { start, end, text } of splitDocuments(source)) {
    if (!dropped.has(start)) continue;
    parts.push(source.text.slice(from, start), text.replace(/[^\r\n]/g, ' '));
    from = end;
  }
  const text = parts.join('') + source.text.slice(from);
  return /^(?!---)\s*[^\s#]/m.test(text) ? [withText(file, text)] : [];
}

export function withText(file: ManifestFile, text: string): ManifestFile {
  return { ...file, source: new Source(file.source.file, text, { isRendered: file.source.isRendered }) };
}
