// From paths to the files of a test run. A Flux or Argo CD object there is a manifest like any other, and is not followed.
import { findFiles } from '@keelguard/core/host/find-files';
import type { ManifestFile } from '@keelguard/core/manifest/file';
import { notAManifest } from '@keelguard/core/manifest/input-rules';
import { mentionsExpectation } from '@keelguard/core/object/expectation';
import { invalid, under } from '@keelguard/core/object/finding';
import { FOR_RENDERING, type LoadChecked, loadFound } from './check-loading.js';

export const loadFixtures: LoadChecked = async (paths, given) => {
  // ignorePaths is what keeps fixtures that are broken on purpose from a check.
  const options = { ...given, ignorePaths: [], sets: [] };
  const found = await findFiles(paths, { ...FOR_RENDERING, ...options });
  const { files, skipped } = await loadFound(found, options);
  const lost = found.files.flatMap((file) => {
    const reason = skipped.find((one) => one.file === file.source.file)?.reason;
    if (!reason || !hasTests(file)) return [];
    const message = `the file has tests, but was passed over (${reason}); move or rename it`;
    return { ...file, problem: under(notAManifest, invalid([], message)) };
  });
  // In a named file, a document that has lost its kind is an error, and is not passed over.
  return { files: [...files.map((file) => (hasTests(file) ? { ...file, named: true } : file)), ...lost], skipped };
};

function hasTests({ source }: ManifestFile): boolean {
  return mentionsExpectation(source.text);
}
