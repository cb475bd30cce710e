import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export type FileTree = Record<string, string | Uint8Array>;

/** A new temporary folder with these files in it. The caller removes it. */
export function writeTemporaryTree(files: FileTree = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'keelguard-')));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}
