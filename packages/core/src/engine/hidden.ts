// The objects of files that ignorePaths hides. A sync neither applies nor deletes them.
import { type Blank, blankOf } from '../manifest/blank.js';
import type { ManifestFile } from '../manifest/file.js';
import { withVariables } from '../manifest/filled-source.js';
import type { Variables } from '../manifest/placeholders.js';
import { readEntries } from '../manifest/read.js';
import type { SkipReason } from '../manifest/recognize.js';
import { splitDocuments } from '../manifest/split.js';
import type { Identity } from '../object/identity.js';
import { stringAt } from '../object/json.js';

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
