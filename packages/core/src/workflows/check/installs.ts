// Finds what fails only under the installer that a file is known to have.
import type { VisibleCrds } from '../../engine/crd-index.js';
import type { ManifestFile } from '../../manifest/file.js';
import { invalid, notFound, type RuleFinding, under } from '../../object/finding.js';
import { CRD_KIND, describeObject, groupKind, type Identity, identityKey } from '../../object/identity.js';
import { stringAt } from '../../object/json.js';
import { getOrCreate } from '../../object/maps.js';
import { matchesKind } from '../../object/rule.js';
import { show } from '../../object/show.js';
import { checkHasNamespace, checkLastApplied } from '../../rules/installer/applying.js';
import { type Need, needsOfPods } from '../../rules/installer/needs.js';
import { crdOrder, hookOrder } from '../../rules/installer/rules.js';
import { comesAfter, describeOrder, type Turn, turnUnderArgo, turnUnderHelm } from '../../rules/installer/turns.js';
import { WORKLOADS } from '../../rules/references/kinds.js';
import type { Input } from '../load/load.js';
import type { LoadedFile, LoadedObject } from '../load/loaded-file.js';
import type { Cluster } from './clusters.js';

/** Gives an object's findings, once every object has been seen. */
export type Installed = () => RuleFinding[];

/** What one installer applies together: the objects that pods may need, and its CRDs by the kinds that they define. */
interface Release {
  made: Map<string, Turn>;
  crds: Map<string, Turn>;
  warnedKinds: Set<string>;
}

const NEEDED_KINDS = ['ServiceAccount', 'ConfigMap', 'Secret', 'PersistentVolumeClaim'];
const TEMPLATE = /(?:^|\/)templates\//;

export class Installs {
  readonly #releases = new Map<string, Release>();
  /** By set and object, the releases that make it. */
  readonly #makers = new Map<string, Set<Release>>();

  constructor(private readonly input: Input) {}

  /** Undefined if there is nothing to tell of the object. */
  see(loaded: LoadedObject, loadedFile: LoadedFile, cluster: Cluster, crds: VisibleCrds): Installed | undefined {
    const { id, written, entry } = loaded;
    const { file, location } = loadedFile;
    if (file.isPartial) return undefined;
    const release = getOrCreate(
      this.#releases,
      releaseKeyOf(file, location.set),
      (): Release => ({
        made: new Map(),
        crds: new Map(),
        warnedKinds: new Set(),
      }),
    );
    const slot = (key: string): string => `${location.set}\n${key}`;
    const isNeeded = id.group === '' && NEEDED_KINDS.includes(id.kind);
    if (isNeeded) getOrCreate(this.#makers, slot(identityKey(id)), () => new Set()).add(release);
    if (file.installer === 'Flux') {
      const isKnown = !file.unknowns?.mayBeCompleted && this.input.rules.schemas.isNamespaced(written, crds);
      return settled(isKnown && !file.namespace ? checkHasNamespace(written) : []);
    }

    const isHelm = file.installer === 'Helm';
    const own = checkLastApplied(written, id.namespace, file.installer, entry.size);
    const turn = isHelm ? (TEMPLATE.test(file.path) ? turnUnderHelm(written) : undefined) : turnUnderArgo(written);
    if (!turn) return settled(own);
    if (isNeeded) release.made.set(identityKey(id), turn);
    if (isHelm && id.kind === CRD_KIND) {
      const [group, kind] = [stringAt(written, 'spec', 'group'), stringAt(written, 'spec', 'names', 'kind')];
      release.crds.set(groupKind({ group, kind }), turn);
    }
    // Helm waits only for the Jobs and Pods among its hooks, and Argo CD for all that runs pods at once.
    const isAwaited = isHelm ? turn.phase !== 0 && ['Job', 'Pod'].includes(id.kind) : id.kind !== 'CronJob';
    const needs = isAwaited && matchesKind(WORKLOADS, id) ? needsOfPods(written) : [];
    const isCustom = isHelm && crds.find(groupKind(id)) !== undefined && crds.servedScopeOf(written) === undefined;
    if (needs.length === 0 && !isCustom) return settled(own);

    return this.#later({ own, needs, turn, release, id, isCustom, cluster, set: location.set });
  }

  // Apart from `see`, whose closures would keep the object alive.
  #later({ own, needs, turn, release, id, isCustom, cluster, set }: Waiting): Installed {
    const findingsOf = ({ kind, name, field }: Need): RuleFinding[] => {
      const key = identityKey({ group: '', kind, namespace: id.namespace, name });
      const made = release.made.get(key);
      const isThere = cluster.oldVersionOf({ key }) !== undefined || this.#makers.get(`${set}\n${key}`)?.size !== 1;
      if (!made || isThere || !comesAfter(made, turn)) return [];
      const message = `a first install waits for this before it makes the ${kind} ${show(name)}: ${describeOrder(turn, made)}`;
      return [under(hookOrder, notFound(field, message))];
    };
    return () => [...own, ...needs.flatMap(findingsOf), ...(isCustom ? this.#crdOrderOf(id, turn, release, set) : [])];
  }

  /** Helm looks up the kinds of all ordinary objects before it makes anything, and those of a hook in its turn. */
  #crdOrderOf(id: Identity, turn: Turn, { crds, warnedKinds }: Release, set: string | undefined): RuleFinding[] {
    const kind = groupKind(id);
    const made = crds.get(kind);
    if (!made || warnedKinds.has(kind) || (turn.phase !== 0 && !comesAfter(made, turn))) return [];
    const definitions = this.input.crds.added.filter(
      ({ crd, origin, location }) =>
        stringAt(crd, 'spec', 'group') === id.group &&
        stringAt(crd, 'spec', 'names', 'kind') === id.kind &&
        (origin === 'supplied' || location.set === set || location.set === undefined),
    );
    if (definitions.length > 1) return [];
    warnedKinds.add(kind);
    const message = `"helm install" fails, since ${id.kind} is not served yet: its CRD is among the same chart's templates`;
    return [under(crdOrder, invalid(['kind'], message))];
  }
}

interface Waiting {
  own: RuleFinding[];
  needs: Need[];
  turn: Turn;
  release: Release;
  id: Identity;
  isCustom: boolean;
  cluster: Cluster;
  set: string | undefined;
}

function settled(findings: RuleFinding[]): Installed | undefined {
  return findings.length > 0 ? (): RuleFinding[] => findings : undefined;
}

function releaseKeyOf({ via = [], chart }: ManifestFile, set: string | undefined): string {
  return [set, chart, ...via.map(describeObject)].join('\n');
}
