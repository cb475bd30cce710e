// Makes a cluster of each test file, so that tests may repeat names, and adds the set-up files to each.

import type { Config } from '../../config/config.js';
import { nearness } from '../../engine/crd-index.js';
import { folderOf, type ManifestFile } from '../../manifest/file.js';
import { Source } from '../../manifest/source.js';
import { renderStream } from '../../manifest/stream.js';
import { hasExpectation } from '../../object/expectation.js';
import { CRD, groupKind, groupKindOf, identityKey, type KubeObject, typeOf } from '../../object/identity.js';
import { groupBy } from '../../object/maps.js';
import { SURROUNDING_KINDS } from '../../rules/admission/kinds.js';
import { parameterKindOf } from '../../rules/policy/index.js';
import { isPolicyKind, POLICY_KINDS } from '../../rules/policy/kinds.js';
import { type Input, type LoadRequest, loadEach } from '../load/load.js';
import { isLoadedObject, type LoadedObject } from '../load/loaded-file.js';
import { commonPolicies, withPolicies } from './common-policies.js';

export interface ConfiguredPolicies {
  /** The real paths of the files that the config's `policies` leads to. */
  files: ReadonlySet<string>;
  objects: readonly KubeObject[];
}

export interface Fixtures {
  config: Config;
  files: ManifestFile[];
  /** The same files as one cluster. */
  together: ManifestFile[];
  /** The sets that are only a file of policies. Its objects are checked, but are no tests. */
  ofPolicies: ReadonlySet<string>;
}

interface Fixture {
  file: ManifestFile & { set: string };
  objects: LoadedObject[];
  /** Whether each of its documents is an object. */
  isWhole: boolean;
}

/** Without them, a workload that names one would have a finding under `references/*`. */
const REFERRED_KINDS = ['ConfigMap', 'Secret', 'ServiceAccount', 'PersistentVolumeClaim', 'Service'];

/** @throws UserError as `load` does */
export function arrangeFixtures(
  request: LoadRequest & { config: Config },
  versions: readonly string[],
  configured: ConfiguredPolicies,
): Fixtures {
  const files = request.files.map((file) => ({ ...file, set: file.set ?? file.source.file }));
  const inputs = loadEach({ ...request, files }, versions);
  const all = readFixtures(files, inputs);
  const parameterKinds = [...configured.objects, ...objectsOf(all).map(({ written }) => written)]
    .flatMap((object) => (isPolicyKind(typeOf(object)) && parameterKindOf(object)) || [])
    .map(groupKindOf);
  const setUpKinds = new Set([
    CRD,
    ...REFERRED_KINDS,
    ...[...POLICY_KINDS, ...SURROUNDING_KINDS].map(groupKind),
    ...parameterKinds,
  ]);
  const isSetUp = ({ file, objects, isWhole }: Fixture): boolean =>
    isWhole &&
    !file.renderedFrom &&
    objects.every(({ id, written }) => !hasExpectation(written) && setUpKinds.has(groupKind(id)));
  const fixtures = all.filter((one) => !(isSetUp(one) && configured.files.has(one.file.real ?? '')));
  const setUp = fixtures.filter(isSetUp);
  const inSetUp = new Set(objectsOf(setUp));
  const common = commonPolicies(objectsOf(fixtures), inSetUp);
  // Every cluster sees the CRDs of the others as it is.
  const copied = setUp.map((one) => ({
    ...one,
    objects: one.objects.filter((loaded) => groupKind(loaded.id) !== CRD && !common.includes(loaded)),
  }));
  // A copy of each in every cluster would cost the square of the files, since tests of these kinds need no annotation.
  const byNameOnly = new Set(REFERRED_KINDS.filter((kind) => !parameterKinds.includes(kind)));
  const holdsPolicy = ({ objects }: Fixture): boolean => objects.some(({ id }) => isPolicyKind(id));
  return {
    config: withPolicies(inputs.at(-1) as Input, request.config, common, inSetUp),
    files: [...groupBy(fixtures, ({ file }) => file.set).values()].flatMap((own) => [
      ...own.map(({ file }) => file),
      ...sharedWith(own, copied, byNameOnly),
    ]),
    together: fixtures.map(({ file }) => ({ ...file, set: '.' })),
    ofPolicies: new Set(setUp.filter(holdsPolicy).map(({ file }) => file.set)),
  };
}

function objectsOf(fixtures: readonly Fixture[]): LoadedObject[] {
  return fixtures.flatMap(({ objects }) => objects);
}

function readFixtures(files: readonly Fixture['file'][], inputs: readonly Input[]): Fixture[] {
  const loaded = inputs.flatMap((input) => input.files);
  const entries = new Map(loaded.map((one) => [one.index, one.readAndKeep()]));
  return files.map((file, index) => {
    const own = entries.get(index) ?? [];
    return { file, objects: own.filter(isLoadedObject), isWhole: !file.problem && own.every(isLoadedObject) };
  });
}

/**
 * A cluster has one object of a name: its own, or else that of the nearest folder.
 * @param byNameOnly are the kinds of which it gets only the objects that it names
 */
function sharedWith(
  own: readonly Fixture[],
  setUp: readonly Fixture[],
  byNameOnly: ReadonlySet<string>,
): ManifestFile[] {
  const [{ file: first }] = own as [Fixture];
  const closeness = ({ file }: Fixture): number => nearness(folderOf(file), folderOf(first));
  const taken = new Set(objectsOf(own).map(({ id }) => identityKey(id)));
  const text = JSON.stringify(objectsOf(own).map(({ written }) => written));
  const isWanted = ({ id }: LoadedObject): boolean =>
    !byNameOnly.has(groupKind(id)) || id.name === 'default' || text.includes(id.name);
  return setUp
    .filter(({ objects }) => objects.some(isWanted))
    .toSorted((a, b) => closeness(b) - closeness(a))
    .flatMap(({ file: { source, path }, objects }) => {
      const shared = objects.filter(isWanted).filter(({ id }) => taken.size < taken.add(identityKey(id)).size);
      if (shared.length === 0) return [];
      const copy = new Source(source.file, renderStream(shared.map(({ written }) => written)));
      return { source: copy, path, set: first.set, named: true, isFilled: true, reported: new Set<string>() };
    });
}
