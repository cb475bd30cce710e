// Which objects of a cluster a check of some of its files is about: those that the files have a say in.
import type { ManifestFile } from '../../manifest/file.js';
import { getOrCreate } from '../../object/maps.js';
import { type Declared, declaredIn } from '../declared.js';
import type { Cluster } from './cluster.js';
import { type Delivery, type Part, shownAs } from './pass.js';

export class Scope {
  readonly #whole = new Set<ManifestFile>();
  readonly #entries = new Map<ManifestFile, Set<string>>();
  /** They are reported for what is wrong with their delivery, which brings in nothing else of it. */
  readonly #failing = new Map<ManifestFile, Set<string>>();

  constructor(
    { group, pass }: Cluster,
    private readonly isGiven: (real: string) => boolean,
  ) {
    for (const [{ marker, valuesFile }, files] of group.files)
      this.#addAffected(files, valuesFile ? [marker.real, valuesFile.real] : [marker.real]);
    for (const delivery of pass.deliveries) for (const part of delivery.parts) this.#addPart(delivery, part);
  }

  /** Undefined for all of the file. */
  reportedIn(file: ManifestFile): ReadonlySet<string> | undefined {
    if (this.#whole.has(file)) return undefined;
    return new Set([...(this.#entries.get(file) ?? []), ...(this.#failing.get(file) ?? [])]);
  }

  #addPart(delivery: Delivery, { files, inputs = [], uses = [], findings = [] }: Part): void {
    if ([delivery.deliverer, ...uses].some((one) => this.#isAffected(one)))
      for (const file of files) this.#whole.add(file);
    else if (inputs.some(this.isGiven)) this.#addAffected(files, inputs);
    else return;
    const { file, key } = shownAs(delivery);
    if (findings.length > 0) getOrCreate(this.#failing, file, () => new Set()).add(key);
  }

  #addAffected(files: readonly ManifestFile[], inputs: readonly string[]): void {
    const unplaced = new Set(inputs.filter(this.isGiven));
    const untraced: ManifestFile[] = [];
    for (const file of files) {
      if (file.real !== undefined) {
        if (this.isGiven(file.real)) this.#whole.add(file);
        unplaced.delete(file.real);
        continue;
      }
      const objects = declaredIn(file).map((one) => ({
        key: one.key,
        given: one.trace()?.inputs.filter(this.isGiven),
      }));
      if (objects.length === 0 || objects.some(({ given }) => !given)) untraced.push(file);
      for (const { key, given = [] } of objects) {
        if (given.length > 0) getOrCreate(this.#entries, file, () => new Set()).add(key);
        for (const real of given) unplaced.delete(real);
      }
    }
    // A file that is not known to be of some objects may be of any.
    for (const file of unplaced.size > 0 ? files : inputs.some(this.isGiven) ? untraced : []) this.#whole.add(file);
  }

  #isAffected({ file, key, trace }: Declared): boolean {
    if (this.#whole.has(file) || this.#entries.get(file)?.has(key)) return true;
    return (file.real === undefined ? (trace()?.inputs ?? []) : [file.real]).some(this.isGiven);
  }
}
