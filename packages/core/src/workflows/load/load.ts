// The first step of every command: from files to objects with their origins, and all that is passed over with the reason.

import { noticesAboutNamedPolicies } from '../../config/named-policies.js';
import type { Placed } from '../../engine/at-hand.js';
import { ALWAYS_CONSULTED, consultedByPolicies, isAmong } from '../../engine/consulted.js';
import { CrdIndex, type FileLocation } from '../../engine/crd-index.js';
import { withDeliveredPolicies } from '../../engine/delivered-policies.js';
import { Environments } from '../../engine/environments.js';
import { decode } from '../../engine/judge.js';
import { Ruleset, type Settings } from '../../engine/ruleset.js';
import type { Selector } from '../../labels/selector.js';
import { type Found, KindScanner, placeOf, readBackground } from '../../manifest/background.js';
import { folderOf, isFor, type ManifestFile, type Skipped } from '../../manifest/file.js';
import { withVariables } from '../../manifest/filled-source.js';
import { CRD_KIND, identityOf, type KubeObject, typeOf } from '../../object/identity.js';
import { getOrCreate, groupBy } from '../../object/maps.js';
import { SetPatterns } from '../../object/path-patterns.js';
import type { Consulted } from '../../object/rule.js';
import { servedIn } from '../../release/cluster-apis.js';
import { unknownKind } from '../../rules/kubernetes/decoding.js';
import { isRefusal } from '../../rules/kubernetes/subjects.js';
import { isPolicyKind } from '../../rules/policy/kinds.js';
import type { Catalogue } from '../../schema/catalogue/catalogue.js';
import { customKindOf } from '../../schema/custom/custom-kind.js';
import { layoutOf } from './layout.js';
import { kindKnowledgeOf, LoadedFile } from './loaded-file.js';
import { place, placeInstallersNamespaces } from './placing.js';
import { noticesAboutRelease } from './release-notices.js';

export interface LoadRequest extends Settings {
  files: readonly ManifestFile[];
  /** What the search for files passed over. */
  skipped?: readonly Skipped[];
  crds?: readonly ManifestFile[];
  existing?: readonly ManifestFile[];
  /** The files before a change. They give old versions, but no inventory. */
  base?: readonly ManifestFile[];
  /** For the kinds that no CRD defines. The first that has the type wins. Only a check has any. */
  catalogues?: readonly Catalogue[];
  /** An object that does not match is not sent, so admission does not consult it. */
  selector?: Selector;
  /** All files go to one cluster, whatever their folders suggest. */
  isOneCluster?: boolean;
  /** The files and folders that the user named, from the config's folder. */
  namedPaths?: readonly string[];
}

export interface ExistingFile {
  name: string;
  location: FileLocation;
  objects: KubeObject[];
}

export interface Input {
  rules: Ruleset;
  crds: CrdIndex;
  files: LoadedFile[];
  /** Those of its objects that admission consults. */
  surroundings: readonly Placed[];
  environments: Environments;
  skipped: readonly Skipped[];
  existing?: ExistingFile[];
  base?: Input;
  /** What weakens a check without being a fault of any object. */
  notices: readonly string[];
}

/**
 * Takes every CRD first, since a CRD tells whether its objects have a namespace. The other documents are parsed as they are read.
 * @throws UserError if the CRDs or the existing objects cannot be read
 */
export function load(request: LoadRequest): Input {
  return loadSharing(request, new Map());
}

/**
 * An input for each version of a check. They share every file but the renders of charts, so that it is parsed once.
 * @throws UserError as `load` does
 */
export function loadEach(request: LoadRequest, versions: readonly string[]): Input[] {
  const scans: Scans = new Map();
  return versions.map((kubernetesVersion) => loadSharing({ ...request, kubernetesVersion }, scans));
}

type Scans = Map<ManifestFile, { loaded: LoadedFile; found: Found[] }>;

let scanner: KindScanner | undefined;

function loadSharing(request: LoadRequest, scans: Scans): Input {
  const own = new Ruleset(request);
  const crds = new CrdIndex(request.cluster && servedIn(own.kubernetesVersion, request.cluster), request.catalogues);
  const loader = new Loader(own, crds, scans, request);
  const files = loader.scan(request.files);
  if (request.crds) loader.readCrds(request.crds);
  const existing = request.existing && loader.readExisting(request.existing);
  const before = request.base && new Loader(own, crds.withoutInput(), scans, request);
  before?.scan(request.base ?? []);

  const [usual, usualBefore] = [loader.placeUsual(), before?.placeUsual() ?? []];
  // One that the change removes is among them, so that the cluster's own version of it gives way.
  const policies = [...usual, ...usualBefore]
    .map(({ object }) => object)
    .concat(existing?.flatMap(({ objects }) => objects) ?? [])
    .filter((object) => isPolicyKind(typeOf(object)));
  const rules =
    policies.length > 0 ? new Ruleset({ ...request, config: withDeliveredPolicies(own, crds, policies) }) : own;
  const consulted = consultedByPolicies(rules);
  const named = rules.config.awaitedPolicies.length > 0 ? noticesAboutNamedPolicies(rules.config) : [];
  const input = {
    rules,
    crds,
    files,
    surroundings: usual.concat(loader.placeOthers(consulted)),
    environments: loader.environments(),
    skipped: request.skipped ?? [],
    existing,
    notices: [...noticesAboutRelease(rules), ...loader.notices, ...named],
  };
  if (!before) return input;
  const surroundings = usualBefore.concat(before.placeOthers(consulted));
  const base = { ...input, crds: before.crds, files: before.files, surroundings, environments: before.environments() };
  return { ...input, base };
}

class Loader {
  readonly notices: string[] = [];
  files: LoadedFile[] = [];
  readonly #sets: SetPatterns;
  readonly #found: { loaded: LoadedFile; found: Found[] }[] = [];

  constructor(
    readonly rules: Ruleset,
    readonly crds: CrdIndex,
    private readonly scans: Scans,
    private readonly request: Pick<LoadRequest, 'selector' | 'isOneCluster' | 'namedPaths'>,
  ) {
    this.#sets = new SetPatterns(rules.config.sets);
  }

  scan(files: readonly ManifestFile[]): LoadedFile[] {
    this.files = files.flatMap((given, index) => {
      if (!isFor(this.rules.kubernetesVersion, given)) return [];
      const { loaded, found } = getOrCreate(this.scans, given, () => {
        const file = withVariables(given, this.rules.config.vars);
        scanner ??= new KindScanner([{ kind: CRD_KIND }, ...ALWAYS_CONSULTED]);
        const { documents, found } = scanner.scan(file);
        return { loaded: new LoadedFile(file, index, this.#locationOf(file), documents, this), found };
      });
      const isDownloaded = given.download !== undefined;
      for (const { object } of found)
        if (isCrd(object)) this.crds.add({ crd: object, origin: 'input', location: loaded.location, isDownloaded });
      if (found.length > 0) this.#found.push({ loaded, found });
      return loaded;
    });
    return this.files;
  }

  /** What admission always consults. To be called once, when every CRD is there. */
  placeUsual(): Placed[] {
    const placed = this.#found.splice(0).flatMap(({ loaded, found }) => this.#place(found, loaded, ALWAYS_CONSULTED));
    const labelled = this.files.filter(({ file }) => file.namespaceLabels && file.namespace);
    return labelled.length > 0 ? placed.concat(placeInstallersNamespaces(labelled, placed)) : placed;
  }

  /** Takes another look at the files, for what only some policies consult. */
  placeOthers(consulted: readonly Consulted[]): Placed[] {
    const wanted = consulted.filter((one) => !isAmong(ALWAYS_CONSULTED, { name: '', ...one }));
    if (wanted.length === 0) return [];
    const scanners = [...groupBy(wanted, ({ kind }) => kind).values()].map((ofKind) => new KindScanner(ofKind));
    return this.files.flatMap((loaded) => {
      const hopeful = scanners.filter((one) => one.mayFindIn(loaded.file.source.text));
      return hopeful.flatMap((one) => this.#place(one.findIn(loaded.documents()), loaded, wanted));
    });
  }

  environments(): Environments {
    const { files, request } = this;
    return new Environments(() =>
      request.isOneCluster ? { isOneCluster: true, parallel: [] } : layoutOf(files, request.namedPaths ?? []),
    );
  }

  #place(found: readonly Found[], loaded: LoadedFile, wanted: readonly Consulted[]): Placed[] {
    const placing = { rules: this.rules, crds: this.crds, selector: this.request.selector };
    return found.flatMap((one) => (isAmong(wanted, identityOf(one.object)) && place(one, loaded, placing)) || []);
  }

  readCrds(files: readonly ManifestFile[]): void {
    let count = 0;
    for (const file of this.#filled(files)) {
      const location = this.#locationOf(file);
      const found = readBackground(file, 'CRDs', kindKnowledgeOf(this)).filter(({ object }) => isCrd(object));
      for (const { object: crd } of found) this.crds.add({ crd, origin: 'supplied', location });
      for (const crd of found) this.#noteFaults(crd, location);
      count += found.length;
    }
    if (count === 0) this.notices.push('the paths given for CRDs hold no CustomResourceDefinition');
  }

  readExisting(files: readonly ManifestFile[]): ExistingFile[] {
    const read = this.#filled(files).map((file) => ({
      name: file.source.file,
      location: this.#locationOf(file),
      objects: readBackground(file, 'existing objects', kindKnowledgeOf(this)).map(({ object }) => object),
    }));
    if (read.every(({ objects }) => objects.length === 0))
      this.notices.push('the paths given for existing objects hold none');
    for (const { location, objects } of read)
      for (const crd of objects.filter(isCrd)) this.crds.add({ crd, origin: 'existing', location });
    return read;
  }

  /** Such a CRD is not checked, but a slip in it would quietly weaken the checks that it is for. */
  #noteFaults(crd: Found, location: FileLocation): void {
    const { object } = crd;
    const crds = this.crds.visibleFrom(location);
    const { findings } = decode(this.rules, { from: 'manifest', object, id: this.rules.identify(object, crds), crds });
    // A CRD is of an unknown kind only if its group is misspelt.
    const fault = findings.find((finding) => isRefusal(finding) || finding.rule === unknownKind.id);
    if (!fault) return;
    const effect = customKindOf(object) ? 'may check less than it should' : 'was not used';
    this.notices.push(`${placeOf(crd, fault)}: this CRD ${effect}: ${fault.message}`);
  }

  #filled(files: readonly ManifestFile[]): ManifestFile[] {
    const { kubernetesVersion, config } = this.rules;
    return files.filter((file) => isFor(kubernetesVersion, file)).map((file) => withVariables(file, config.vars));
  }

  #locationOf(file: ManifestFile): FileLocation {
    const { set = this.#sets.matchOf(file.path), isOwnCluster, renderedFrom, unrendered, path } = file;
    const folder = folderOf(file);
    // Only what Flux or Argo CD delivers tells what is `unrendered`. Any other render has its folder for a set.
    const isOwnSet = renderedFrom && file.set !== undefined && !unrendered && !file.via && !this.#sets.covers(file.set);
    if (isOwnSet) return { set, folder, path: set === '.' ? '' : set, render: renderedFrom };
    return { set, folder, isOwnCluster, path };
  }
}

const isCrd = ({ kind }: KubeObject): boolean => kind === CRD_KIND;
