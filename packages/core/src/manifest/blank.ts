// Files and folders that are there, but give no manifests. A failed download or checkout leaves just that.
import type { JsonObject } from '../object/json.js';
import type { ManifestFile } from './file.js';
import type { SkipReason } from './recognize.js';

const CONFIG_FILE = /(?:^|[/\\])keelguard\.yaml$/;
const MARKER = '# keelguard passed over: ';
const MARKER_LINE = new RegExp(`^${MARKER}(.+)$`, 'gm');
const ANNOTATION = 'keelguard.dev/passed-over';
const ANNOTATION_IN_JSON = /"keelguard\.dev\/passed-over": ?"((?:[^"\\]|\\.)*)"/g;

export interface Blank {
  /** As the user would spell it. */
  file: string;
  /** From the config's folder, with "/". */
  path: string;
  state: 'empty' | 'no manifest' | 'of no use to the chart';
  /**
   * Whose objects it may have held: all of those from this path, some of them, or any at all, as with a file that
   * reaches a sync through a renderer or a pipe.
   */
  extent: 'whole' | 'part' | 'unknown';
  /** Whether ignorePaths covers it. */
  isHidden?: boolean;
}

/** Undefined if all of the file is manifests. An empty List is one, and a render may rightly be empty. */
export function blankOf(file: ManifestFile, hasEntries: boolean, skipped: readonly SkipReason[]): Blank | undefined {
  const { source, path, problem, mustHaveDocument } = file;
  if (problem || mustHaveDocument || source.isRendered || isConfigFile(source.file)) return undefined;
  const place = { file: source.file, path };
  if (skipped.some((reason) => reason !== 'empty list'))
    return { ...place, state: 'no manifest', extent: hasEntries ? 'part' : 'whole' };
  return hasEntries || skipped.length > 0 ? undefined : { ...place, state: 'empty', extent: 'whole' };
}

/** It goes by the lines, since a template does not parse. A failed yq or jq leaves `null`, `{}` or `[]`. */
export function hasContent(text: string): boolean {
  return /^[^\S\r\n]*(?!---|(?:null|~|\{ *\}|\[ *\]|\.\.\.)\s*$)[^\s#]/m.test(text);
}

export function isConfigFile(file: string): boolean {
  return CONFIG_FILE.test(file);
}

/** A comment that tells a sync at the other end of a pipe what the stream leaves out. */
export function markerFor(blank: Blank): string {
  return `${MARKER}${lineOf(blank)}\n`;
}

/** An annotation that tells a sync what a List leaves out, since JSON has no comments. */
export function listMarkersFor(blanks: readonly Blank[]): JsonObject {
  return blanks.length > 0 ? { metadata: { annotations: { [ANNOTATION]: blanks.map(lineOf).join('\n') } } } : {};
}

/** The file's name, with nothing that would end a comment, or that JSON would escape. */
function lineOf({ file }: Blank): string {
  return file.replaceAll('\\', '/').replace(/["\p{C}\p{Zl}\p{Zp}]/gu, '?');
}

export function blanksMarkedIn(text: string): Blank[] {
  if (!text.includes(MARKER) && !text.includes(ANNOTATION)) return [];
  const markers = [...text.matchAll(MARKER_LINE), ...text.matchAll(ANNOTATION_IN_JSON)];
  return markers
    .flatMap(([, lines = '']) => lines.split('\\n'))
    .map((file) => ({
      file,
      path: file,
      state: 'no manifest',
      extent: 'unknown',
    }));
}
