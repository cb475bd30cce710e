// The first step of every command: from files to objects with their origins, and all that is passed over with the reason.
import { CrdIndex, type FileLocation } from '../../engine/crd-index.js';
import { decode } from '../../engine/judge.js';
import { Ruleset, type Settings } from '../../engine/ruleset.js';
import type { Placed } from '../../engine/surroundings-index.js';
import { type Found, KindScanner, placeOf, readBackground } from '../../manifest/background.js';
import { folderOf, isFor, type ManifestFile, type Skipped } from '../../manifest/file.js';
import { withVariables } from '../../manifest/filled-source.js';
import { CRD_KIND, type KubeObject, typeOf } from '../../object/identity.js';
import { getOrCreate } from '../../object/maps.js';
import { PathPatterns } from '../../object/path-patterns.js';
import { matchesKind } from '../../object/rule.js';
import { servedIn } from '../../release/cluster-apis.js';
import { SURROUNDING_KINDS } from '../../rules/admission/kinds.js';
import { unknownKind } from '../../rules/kubernetes/decoding.js';
import { isRefusal } from '../../rules/kubernetes/subjects.js';
import type { Catalogue } from '../../schema/catalogue/catalogue.js';
import { customKindOf } from '../../schema/custom/custom-kind.js';
import { kindKnowledgeOf, LoadedFile } from './loaded-file.js';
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

type Scans = Map<ManifestFile, { loaded: LoadedFile; objects: KubeObject[] }>;

const SCANNER = new KindScanner([CRD_KIND, ...SURROUNDING_KINDS.map(({ kind }) => kind)]);

function loadSharing(request: LoadRequest, scans: Scans): Input {
  const rules = new Ruleset(request);
  const crds = new CrdIndex(request.cluster && servedIn(rules.kubernetesVersion, request.cluster), request.catalogues);
  const loader = new Loader(rules, crds, scans);
  const files = loader.scan(request.files);
  if (request.crds) loader.readCrds(request.crds);
  const existing = request.existing && loader.readExisting(request.existing);
  const notices = [...noticesAboutRelease(rules), ...loader.notices];
  const input = {
    rules,
    crds,
    files,
    surroundings: loader.surroundings(),
    skipped: request.skipped ?? [],
    existing,
    notices,
  };
  if (!request.base) return input;

  const before = new Loader(rules, crds.withoutInput(), scans);
  const base = { ...input, crds: before.crds, files: before.scan(request.base), surroundings: before.surroundings() };
  return { ...input, base };
}

class Loader {
  readonly notices: string[] = [];
  files: LoadedFile[] = [];
  readonly #sets: PathPatterns;
  readonly #surrounding: { object: KubeObject; loaded: LoadedFile }[] = [];

  constructor(
    readonly rules: Ruleset,
    readonly crds: CrdIndex,
    private readonly scans: Scans,
  ) {
    this.#sets = new PathPatterns(rules.config.sets);
  }

  scan(files: readonly ManifestFile[]): LoadedFile[] {
    this.files = files.flatMap((given, index) => {
      if (!isFor(this.rules.kubernetesVersion, given)) return [];
      const { loaded, objects } = getOrCreate(this.scans, given, () => {
        const file = withVariables(given, this.rules.config.vars);
        const { documents, objects } = SCANNER.scan(file);
        return { loaded: new LoadedFile(file, index, this.#locationOf(file), documents, this), objects };
      });
      const isDownloaded = given.download !== undefined;
      for (const crd of objects.filter(isCrd))
        this.crds.add({ crd, origin: 'input', location: loaded.location, isDownloaded });
      for (const object of objects)
        if (matchesKind(SURROUNDING_KINDS, typeOf(object))) this.#surrounding.push({ object, loaded });
      return loaded;
    });
    return this.files;
  }

  /** To be called once every CRD is there. */
  surroundings(): Placed[] {
    return this.#surrounding.map(({ object, loaded: { file, location } }) => {
      const id = this.rules.identify(object, this.crds.visibleFrom(location), file.namespace);
      return { id, object: this.rules.stamp(object, id).object, origin: 'input', file: file.source.file, location };
    });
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
    return { set: file.set ?? this.#sets.matchOf(file.path), folder: folderOf(file), isOwnCluster: file.isOwnCluster };
  }
}

const isCrd = ({ kind }: KubeObject): boolean => kind === CRD_KIND;
