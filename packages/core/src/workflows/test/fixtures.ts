// Makes a cluster of each test file, so that tests may repeat names, and adds the set-up files to each.

import { nearness } from '../../engine/crd-index.js';
import { folderOf, type ManifestFile } from '../../manifest/file.js';
import { Source } from '../../manifest/source.js';
import { renderStream } from '../../manifest/stream.js';
import { hasExpectation } from '../../object/expectation.js';
import { CRD, groupKind, groupKindOf, identityKey, type KubeObject } from '../../object/identity.js';
import { groupBy } from '../../object/maps.js';
import { SURROUNDING_KINDS } from '../../rules/admission/kinds.js';
import { BINDING, POLICY, parameterKindOf } from '../../rules/policy/index.js';
import { MUTATING_BINDING, MUTATING_POLICY } from '../../rules/policy/mutating/index.js';
import { type LoadRequest, loadEach } from '../load/load.js';
import { isLoadedObject, type LoadedObject } from '../load/loaded-file.js';

export interface ConfiguredPolicies {
  /** The real paths of the files that the config's `policies` leads to. */
  files: ReadonlySet<string>;
  objects: readonly KubeObject[];
}

export interface Fixtures {
  files: ManifestFile[];
  /** The sets that are only a file of policies. Its objects are checked, but are no tests. */
  ofPolicies: ReadonlySet<string>;
}

interface Fixture {
  file: ManifestFile & { set: string };
  objects: LoadedObject[];
  /** Whether each of its documents is an object. */
  isWhole: boolean;
}

/** @throws UserError as `load` does */
export function arrangeFixtures(
  request: LoadRequest,
  versions: readonly string[],
  configured: ConfiguredPolicies,
): Fixtures {
  const all = readFixtures(request, versions);
  const policies = [...configured.objects, ...all.flatMap(({ objects }) => objects.map(({ written }) => written))];
  const setUpKinds = new Set([
    ...POLICY_KINDS,
    ...REFERRED_KINDS,
    CRD,
    ...SURROUNDING_KINDS.map(groupKind),
    ...policies
      .filter(isPolicyPart)
      .flatMap((one) => parameterKindOf(one) ?? [])
      .map(groupKindOf),
  ]);
  const isSetUp = ({ file, objects, isWhole }: Fixture): boolean =>
    isWhole &&
    !file.renderedFrom &&
    objects.every(({ written }) => !hasExpectation(written) && setUpKinds.has(groupKindOf(written)));
  const fixtures = all.filter((one) => !(isSetUp(one) && configured.files.has(one.file.real ?? '')));
  const setUp = fixtures.filter(isSetUp);
  const holdsPolicy = ({ objects }: Fixture): boolean => objects.some(({ written }) => isPolicyPart(written));
  return {
    files: [...groupBy(fixtures, ({ file }) => file.set).values()].flatMap((own) => [
      ...own.map(({ file }) => file),
      ...sharedWith(own, setUp),
    ]),
    ofPolicies: new Set(setUp.filter(holdsPolicy).map(({ file }) => file.set)),
  };
}

/** Without them, a workload that names one would have a finding under `references/*`. */
const REFERRED_KINDS = ['ConfigMap', 'Secret', 'ServiceAccount', 'PersistentVolumeClaim', 'Service'];
const POLICY_KINDS = [POLICY, BINDING, MUTATING_POLICY, MUTATING_BINDING];

function isPolicyPart(object: KubeObject): boolean {
  return POLICY_KINDS.includes(groupKindOf(object));
}

function readFixtures(request: LoadRequest, versions: readonly string[]): Fixture[] {
  const files = request.files.map((file) => ({ ...file, set: file.set ?? file.source.file }));
  const loaded = loadEach({ ...request, files }, versions).flatMap((input) => input.files);
  const entries = new Map(loaded.map((one) => [one.index, one.readAndKeep()]));
  return files.map((file, index) => {
    const own = entries.get(index) ?? [];
    return { file, objects: own.filter(isLoadedObject), isWhole: !file.problem && own.every(isLoadedObject) };
  });
}

/** A cluster has one object of a name: its own, or else that of the nearest folder. */
function sharedWith(own: readonly Fixture[], setUp: readonly Fixture[]): ManifestFile[] {
  const [{ file: first }] = own as [Fixture];
  const closeness = ({ file }: Fixture): number => nearness(folderOf(file), folderOf(first));
  const taken = new Set(own.flatMap(({ objects }) => objects.map(({ id }) => identityKey(id))));
  return setUp
    .toSorted((a, b) => closeness(b) - closeness(a))
    .flatMap(({ file: { source, path }, objects }) => {
      // Every cluster sees the CRDs of the others as it is.
      const shared = objects.filter(({ id }) => groupKind(id) !== CRD && taken.size < taken.add(identityKey(id)).size);
      if (shared.length === 0) return [];
      const copy = new Source(source.file, renderStream(shared.map(({ written }) => written)));
      return { source: copy, path, set: first.set, named: true, isFilled: true, reported: new Set<string>() };
    });
}
