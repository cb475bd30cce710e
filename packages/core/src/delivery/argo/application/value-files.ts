// Finds the files that a Helm source names: in the chart, elsewhere in its repository, or in another source.
import type { ManifestFile } from '../../../manifest/file.js';
import type { InputFinding } from '../../../manifest/read.js';
import { distinctBy } from '../../../object/maps.js';
import { show } from '../../../object/show.js';
import { didYouMean } from '../../../object/suggest.js';
import { missingPath } from '../../../rules/gitops.js';
import { describeAbsent } from '../../absent.js';
import { type Tree, treePath } from '../../tree.js';
import { DOUBLESTAR, fixedFolderOf, glob } from '../files/globs.js';
import type { Field } from '../spec/field.js';
import { unknownAmong } from '../spec/placeholders.js';
import { openSource, reach } from '../spec/repository.js';
import type { Location, Rendering } from './rendering.js';
import { hasSeveralSources, referencesOf } from './sources.js';

/** What the helm-secrets plugin puts before the path of a file that it decrypts. */
export const HELM_SECRETS = /^secrets(?:\+(?:age|gpg)-import[\w-]*:\/\/[^?]*\?|:\/\/)(?=[\w./][^:!]*$)/;

export interface NamedFile {
  field: Field;
  file: ManifestFile;
}

export class ValueFiles {
  readonly findings: InputFinding[] = [];
  /** The real paths of those that were found. */
  readonly inputs: string[] = [];
  #archive: Tree | undefined;

  /** @param chart is undefined if it is not at hand, and then only the files of other sources are looked for */
  constructor(
    private readonly rendering: Rendering,
    private readonly chart: Location | undefined,
  ) {}

  /** Each file once. One that is named by itself keeps that position, even if a pattern matches it earlier. */
  async named(fields: readonly Field[]): Promise<NamedFile[]> {
    const mayBeMissing = this.rendering.source.at('helm', 'ignoreMissingValueFiles').isOn;
    const found: (NamedFile & { isMatch: boolean })[] = [];
    for (const field of fields) {
      const location = await this.#locate(field);
      if (!location) continue;
      const { tree, path } = location;
      const isMatch = /[*?[]/.test(path);
      const matches = isMatch ? glob(tree, path, DOUBLESTAR) : [{ path, kind: tree.kindAt(path) }];
      const files = matches
        .filter(({ kind }) => kind === 'file')
        .map((match) => this.#read({ tree, path: match.path }));
      found.push(...files.map((file) => ({ field, file, isMatch })));
      if (files.length > 0 || (mayBeMissing && !tree.kindAt(path))) continue;
      this.#refuse(field, isMatch ? `no file matches ${show(path)}` : describeAbsent(tree, 'file', path));
    }
    const keyOf = ({ file }: NamedFile): string => file.real ?? file.path;
    const explicit = new Set(found.filter(({ isMatch }) => !isMatch).map(keyOf));
    return distinctBy(
      found.filter((one) => !one.isMatch || !explicit.has(keyOf(one))),
      keyOf,
    );
  }

  async single(field: Field): Promise<ManifestFile | undefined> {
    const location = await this.#locate(field);
    if (!location) return undefined;
    if (location.tree.kindAt(location.path) === 'file') return this.#read(location);
    return this.#refuse(field, describeAbsent(location.tree, 'file', location.path));
  }

  #read({ tree, path }: Location): ManifestFile {
    this.inputs.push(tree.nameOf(path).real);
    return tree.read(path);
  }

  async #locate(field: Field): Promise<Location | undefined> {
    const { spec, expand, deliverer } = this.rendering;
    const unknown = unknownAmong([field], deliverer);
    if (unknown) return this.#note(unknown);
    const [first = ''] = field.text.split('/');
    const references = referencesOf(spec);
    const reference = references.get(first);
    if (reference) return this.#locateIn(reference, field, expand(field.text.slice(first.length)));
    if (first.startsWith('$') && hasSeveralSources(spec)) {
      const hint = didYouMean(first, references.keys());
      return this.#refuse(field, `${show(first)} is the ref of none of the Application's sources${hint}`);
    }

    const text = expand(field.text).replace(HELM_SECRETS, '');
    const scheme = /^[a-z][a-z\d+.-]*:/i.exec(text)?.[0];
    if (scheme && /^https?:/i.test(scheme)) {
      const { tree, path, finding } = await reach({ kind: 'file', url: text }, field, [], this.rendering);
      return tree ? { tree, path } : this.#note(finding);
    }
    if (scheme) return this.#note(field.unfollowed(`a values file at a "${scheme}" address is not at hand`));
    if (!this.chart) return undefined;
    const { tree, path: folder } = this.chart;
    if (tree.kindAt(folder) === 'file') {
      // Helm tells what is wrong with an archive that cannot be read.
      this.#archive ??= this.rendering.unpack(tree, folder);
      return this.#archive && this.#within(field, { tree: this.#archive, path: '' }, text);
    }
    // A chart of a Helm repository is unpacked by itself, so its folder is the top.
    const top = this.rendering.source.at('chart').text ? folder : '';
    return this.#within(field, { tree, path: text.startsWith('/') ? top : folder }, text);
  }

  async #locateIn(reference: Field, field: Field, text: string): Promise<Location | undefined> {
    if (reference.at('chart').text) return this.#refuse(field, 'Argo CD takes no files from a source that has a chart');
    const { tree, finding } = await openSource(reference, this.rendering);
    return tree ? this.#within(field, { tree, path: '' }, text) : this.#note(finding);
  }

  #within(field: Field, { tree, path: folder }: Location, text: string): Location | undefined {
    const path = treePath(folder, text);
    if (path === undefined) return this.#refuse(field, `${show(field.text)} leads out of the repository`);
    const unfetched = tree.unfetched?.(fixedFolderOf(path));
    return unfetched ? this.#note(field.unfollowed(unfetched.reason)) : { tree, path };
  }

  #refuse(field: Field, message: string): undefined {
    return this.#note(field.refusal(missingPath, message));
  }

  #note(finding: InputFinding): undefined {
    if (!this.findings.some(({ message }) => message === finding.message)) this.findings.push(finding);
    return undefined;
  }
}
