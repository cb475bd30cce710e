// Changes to the objects of a rendered file.
import type { ManifestFile } from '../manifest/file.js';
import { ReadFault } from '../manifest/read-fault.js';
import { renderBlock } from '../manifest/render.js';
import { Source } from '../manifest/source.js';
import { splitDocuments } from '../manifest/split.js';
import { isKubeObject, type KubeObject } from '../object/identity.js';
import type { JsonObject } from '../object/json.js';

export function withText(file: ManifestFile, text: string): ManifestFile {
  if (text === file.source.text) return file;
  return { ...file, source: new Source(file.source.file, text, { isRendered: true }) };
}

export function textOf(object: JsonObject): string {
  return `${renderBlock(object).join('\n')}\n`;
}

/**
 * A file that is not rendered stays as it is, since its lines are real.
 * @param change gives undefined for an object to leave out
 */
export function rewritten(file: ManifestFile, change: (object: KubeObject) => JsonObject | undefined): ManifestFile[] {
  if (!file.source.isRendered) return [file];
  let isChanged = false;
  const texts = [...splitDocuments(file.source)].flatMap((document) => {
    const content = document.take();
    if (content instanceof ReadFault || !isKubeObject(content.value)) return document.text;
    const changed = change(content.value);
    if (changed === content.value) return document.text;
    isChanged = true;
    return changed ? textOf(changed) : [];
  });
  if (!isChanged) return [file];
  return texts.length > 0 ? [withText(file, texts.map((text) => text.replace(/\n?$/, '\n')).join('---\n'))] : [];
}
