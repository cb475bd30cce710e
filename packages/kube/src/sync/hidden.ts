// The objects of files that ignorePaths hides. A sync neither applies nor deletes them.
import { type Blank, blankOf } from '@keelguard/core/manifest/blank';
import type { ManifestFile } from '@keelguard/core/manifest/file';
import { withVariables } from '@keelguard/core/manifest/filled-source';
import type { Variables } from '@keelguard/core/manifest/placeholders';
import { readEntries } from '@keelguard/core/manifest/read';
import type { SkipReason } from '@keelguard/core/manifest/recognize';
import { splitDocuments } from '@keelguard/core/manifest/split';
import type { Identity } from '@keelguard/core/object/identity';
import { stringAt } from '@keelguard/core/object/json';

const PLACEHOLDER = /[{$<]/;
const WORD_BREAK = /[^\w.:-]+|:(?!\w)/;

export class HiddenObjects {
  readonly blanks: Blank[] = [];
  readonly #files = new Map<string, string>();
  /** Files are often hidden because they are broken or templates, so there a mention counts. */
  readonly #unparsed: { file: string; words: Set<string> }[] = [];
  readonly #unopened: string[] = [];

  /** The namespace is for objects that name none. */
  constructor(files: readonly ManifestFile[], namespace: string, variables: Variables = new Map()) {
    for (const file of files.map((written) => withVariables(written, variables))) {
      const { source, problem } = file;
      const skipped: SkipReason[] = [];
      let hasObjects = false;
      if (problem) this.#unopened.push(source.file);
      let isSound = true;
      for (const entry of readEntries(splitDocuments(source), { named: true, isKnownKind: () => true })) {
        if ('reason' in entry) {
          skipped.push(entry.reason);
          if (entry.reason === 'encrypted') this.#unopened.push(source.file);
          continue;
        }
        const { object, findings } = entry;
        isSound &&= findings.length === 0;
        if (!object) continue;
        hasObjects = true;
        const name = stringAt(object, 'metadata', 'name');
        const written = stringAt(object, 'metadata', 'namespace') || namespace;
        isSound &&= !PLACEHOLDER.test(`${object.kind} ${written} ${name}`);
        // Only the cluster knows whether the kind has a namespace.
        for (const scope of ['', written])
          this.#files.set(keyOf({ kind: object.kind, namespace: scope, name }), source.file);
      }
      if (!isSound) this.#unparsed.push({ file: source.file, words: new Set(source.text.split(WORD_BREAK)) });
      const blank = blankOf(file, hasObjects, skipped);
      if (blank) this.blanks.push({ ...blank, isHidden: true });
    }
  }

  /** Undefined unless a hidden file declares the object, or may. */
  reasonToKeep(id: Identity): string | undefined {
    const certain = this.#files.get(keyOf(id));
    if (certain) return `it is declared in ${certain}, which ignorePaths hides`;
    const possible = this.#unparsed.find(({ words }) => words.has(id.name))?.file ?? this.#unopened[0];
    return possible && `it may be declared in ${possible}, which ignorePaths hides and which cannot be read`;
  }
}

/** Without the group, since one object may be served by two. */
function keyOf({ kind, namespace, name }: Omit<Identity, 'group'>): string {
  return `${kind}/${namespace}/${name}`;
}
