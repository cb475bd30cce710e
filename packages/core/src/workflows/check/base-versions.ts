// Pairs the objects of a change with their versions in its base. Folders may repeat an object, and files may move.

import { legible } from '../../engine/encrypted.js';
import type { Engine } from '../../engine/setup.js';
import { folderOf, type ManifestFile } from '../../manifest/file.js';
import { readEntries } from '../../manifest/read.js';
import { isKustomizationFile } from '../../manifest/recognize.js';
import { splitDocuments } from '../../manifest/split.js';
import { identityKey, type KubeObject } from '../../object/identity.js';
import { canonicalJson } from '../../object/json.js';
import { getOrCreate, groupBy } from '../../object/maps.js';
import { unknownField } from '../../rules/kubernetes/decoding.js';
import { isRefusal } from '../../rules/kubernetes/subjects.js';
import { validate } from '../../rules/validate.js';
import type { Stored } from '../../schema/apply/requests.js';

interface Version {
  key: string;
  file: ManifestFile;
  set: string | undefined;
  object: KubeObject;
}

export class BaseVersions {
  /** By the file of the change, and then the identity key. */
  readonly #old = new Map<ManifestFile, Map<string, KubeObject>>();
  /** What the base has and the change has not, anywhere. */
  readonly removed: ReadonlySet<string>;

  /** The files have their variables filled in, and the CRDs are known. */
  constructor(
    baseFiles: readonly ManifestFile[],
    files: readonly ManifestFile[],
    private readonly engine: Engine,
  ) {
    const before = this.#versionsByKey(baseFiles);
    const after = this.#versionsByKey(files);
    this.removed = new Set([...before.keys()].filter((key) => !after.has(key)));
    const setsInUse = new Set(files.map((file) => engine.surroundings.whereaboutsOf(file).set));
    for (const [key, versions] of after) {
      for (const [{ file }, old] of pairs(before.get(key) ?? [], versions, setsInUse))
        getOrCreate(this.#old, file, () => new Map()).set(key, old.object);
    }
  }

  /** Undefined also if the server would have refused it: then it is not in the cluster, and mending it is no update. */
  oldVersionOf(key: string, file: ManifestFile): (Stored & { isTyped: true }) | undefined {
    const written = this.#old.get(file)?.get(key);
    // A chart that generates a password keeps it with `lookup`, which finds nothing here.
    if (!written || (written.kind === 'Secret' && isOfChart(file))) return undefined;
    const { pipeline, surroundings } = this.engine;
    const crds = surroundings.crdsAt(surroundings.whereaboutsOf(file));
    const given = pipeline.stamp(written, crds).object;
    const prepared = pipeline.prepare(given, crds);
    // Most tools let the server drop an unknown field.
    if (validate(prepared).some((finding) => isRefusal(finding) && finding.rule !== unknownField.id)) return undefined;
    return { given, object: prepared.object, onlyExcuses: false, isTyped: true };
  }

  #versionsByKey(files: readonly ManifestFile[]): Map<string, Version[]> {
    const versions = files.flatMap((file) => this.#read(file));
    return groupBy(versions, ({ key }) => key);
  }

  #read(file: ManifestFile): Version[] {
    const { pipeline, surroundings } = this.engine;
    const whereabouts = surroundings.whereaboutsOf(file);
    const crds = surroundings.crdsAt(whereabouts);
    const entries = readEntries(splitDocuments(file.source), { ...file, isKnownKind: surroundings.isKnownKind });
    return [...entries].flatMap((entry) => {
      if ('reason' in entry || !entry.object) return [];
      const { object } = legible(entry.object, entry);
      return [{ key: identityKey(pipeline.identify(object, crds)), file, set: whereabouts.set, object }];
    });
  }
}

function isOfChart({ source, path }: ManifestFile): boolean {
  return source.isRendered && !isKustomizationFile(path);
}

/** Each old version serves one new one, so a copy for another environment is new. Where it is unclear, none does. */
function pairs(before: Version[], after: Version[], setsInUse: ReadonlySet<unknown>): Map<Version, Version> {
  const paired = new Map<Version, Version>();
  const left = new Set(before);
  const mayHaveMoved = ({ set }: Version, moved: Version): boolean =>
    set === moved.set || set === undefined || moved.set === undefined || !setsInUse.has(set);
  const likenesses: ((version: Version) => string)[] = [
    ({ file }) => file.path,
    ({ file }) => folderOf(file),
    ({ set }) => set ?? '',
    ({ object }) => canonicalJson(object),
    ({ file, set }) => (set ?? folderOf(file)).replace(/\/$/, '').replace(/.*\//, ''),
    // Two charts give their objects the same names, if those are the release's.
    ({ file, set }) => (isOfChart(file) ? `${set}` : ''),
  ];
  for (const likeness of likenesses) {
    const groups = new Map<string, { olds: Version[]; news: Version[] }>();
    const groupOf = (version: Version): Record<'olds' | 'news', Version[]> =>
      getOrCreate(groups, likeness(version), () => ({ olds: [], news: [] }));
    for (const old of left) groupOf(old).olds.push(old);
    for (const version of after) if (!paired.has(version)) groupOf(version).news.push(version);
    for (const { olds, news } of groups.values()) {
      const [old, version] = [olds[0], news[0]];
      if (!old || !version || olds.length + news.length > 2 || !mayHaveMoved(old, version)) continue;
      paired.set(version, old);
      left.delete(old);
    }
  }
  return paired;
}
