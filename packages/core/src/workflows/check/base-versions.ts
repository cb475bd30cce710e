// Pairs the objects of a change with their versions in its base. Folders may repeat an object, and files may move.

import { decode, type OldVersion } from '../../engine/judge.js';
import type { RuleFinding } from '../../object/finding.js';
import { identityKey, type KubeObject } from '../../object/identity.js';
import { canonicalJson } from '../../object/json.js';
import { getOrCreate, groupBy } from '../../object/maps.js';
import { unknownField } from '../../rules/kubernetes/decoding.js';
import { isRefusal } from '../../rules/kubernetes/subjects.js';
import { validate } from '../../rules/validate.js';
import type { Input } from '../load/load.js';
import type { LoadedFile } from '../load/loaded-file.js';
import { judgeWithUnknowns } from './unknowns/index.js';

export interface ObjectVersion {
  key: string;
  file: LoadedFile;
  set: string | undefined;
  object: KubeObject;
}

export class BaseVersions {
  /** By the file of the change, and then the identity key. */
  readonly #old = new Map<LoadedFile, Map<string, ObjectVersion>>();
  /** What the base has and the change has not, anywhere. */
  readonly removed: ReadonlyMap<string, readonly ObjectVersion[]>;
  readonly notices: string[];

  constructor(
    base: Input,
    private readonly change: Input,
  ) {
    const before = this.#versionsByKey(base);
    const after = this.#versionsByKey(change);
    this.removed = new Map([...before].filter(([key]) => !after.has(key)));
    const setsInUse = new Set(change.files.map(({ location }) => location.set));
    for (const [key, versions] of after) {
      for (const [{ file }, old] of pairs(before.get(key) ?? [], versions, setsInUse))
        getOrCreate(this.#old, file, () => new Map()).set(key, old);
    }
    const stillUnread = new Set(change.files.flatMap(({ file }) => (file.problem ? file.path : [])));
    this.notices = base.files.flatMap(({ file: { source, path, problem } }) =>
      problem && !stillUnread.has(path) ? `${source.file} in the base gave no old versions: ${problem.message}` : [],
    );
  }

  /** Undefined also if the server would have refused it: then it is not in the cluster, and mending it is no update. */
  oldVersionOf(key: string, file: LoadedFile): OldVersion | undefined {
    const { object: written, file: before = file } = this.#old.get(file)?.get(key) ?? {};
    // A chart that generates a password keeps it with `lookup`, which finds nothing here.
    if (!written || (written.kind === 'Secret' && isOfChart(file))) return undefined;
    const { rules } = this.change;
    const crds = this.change.crds.visibleFrom(file.location);
    const id = rules.identify(written, crds, file.file.namespace);
    const given = rules.stamp(written, id).object;
    const candidate = { from: 'manifest', object: given, id, crds } as const;
    const decoded = decode(rules, candidate);
    const { unknowns } = before.file;
    // Most tools let the server drop an unknown field.
    const refusals = validate(decoded).filter((finding) => isRefusal(finding) && finding.rule !== unknownField.id);
    const stands = ({ rule, isUncertain }: RuleFinding): boolean =>
      !isUncertain && refusals.some((one) => one.rule === rule);
    if (refusals.length > 0 && (!unknowns || judgeWithUnknowns(rules, candidate, before.file).findings.some(stands)))
      return undefined;
    return { given, object: decoded.object, onlyExcuses: false, isTyped: true, unknowns };
  }

  /** The change's CRDs tell the scopes on both sides, so that an object is paired even if its CRD came or went. */
  #versionsByKey({ files }: Input): Map<string, ObjectVersion[]> {
    const versions = files.flatMap((file) => {
      const crds = this.change.crds.visibleFrom(file.location);
      const keyOf = (object: KubeObject): string =>
        identityKey(this.change.rules.identify(object, crds, file.file.namespace));
      return file
        .objects()
        .map(({ written }) => ({ key: keyOf(written), file, set: file.location.set, object: written }));
    });
    return groupBy(versions, ({ key }) => key);
  }
}

function isOfChart({ file }: LoadedFile): boolean {
  return file.renderedFrom === 'chart';
}

/** Each old version serves one new one, so a copy for another environment is new. Where it is unclear, none does. */
function pairs(
  before: ObjectVersion[],
  after: ObjectVersion[],
  setsInUse: ReadonlySet<unknown>,
): Map<ObjectVersion, ObjectVersion> {
  const paired = new Map<ObjectVersion, ObjectVersion>();
  const left = new Set(before);
  const mayHaveMoved = ({ set, file }: ObjectVersion, moved: ObjectVersion): boolean =>
    (!file.file.via || !moved.file.file.via || file.file.destination === moved.file.file.destination) &&
    (set === moved.set || set === undefined || moved.set === undefined || !setsInUse.has(set));
  const likenesses: ((version: ObjectVersion) => string)[] = [
    ({ file }) => file.file.path,
    ({ file }) => file.location.folder,
    ({ set }) => set ?? '',
    ({ object }) => canonicalJson(object),
    ({ file, set }) => (set ?? file.location.folder).replace(/\/$/, '').replace(/.*\//, ''),
    // Two charts give their objects the same names, if those are the release's.
    ({ file, set }) => (isOfChart(file) ? `${set}` : ''),
  ];
  for (const likeness of likenesses) {
    const groups = new Map<string, { olds: ObjectVersion[]; news: ObjectVersion[] }>();
    const groupOf = (version: ObjectVersion): Record<'olds' | 'news', ObjectVersion[]> =>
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
