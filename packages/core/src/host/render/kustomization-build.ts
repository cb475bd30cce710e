// Builds a kustomization. What it cannot get or use is taken out, entry by entry, so that the rest is still checked.
import { join } from 'node:path';
import type { BuildFailure, Built, ChartBuild, KustomizeBuild } from '../../delivery/builds.js';
import { writtenIn } from '../../delivery/declared.js';
import { childOf } from '../../delivery/tree.js';
import type { InputPath, ManifestFile } from '../../manifest/file.js';
import { Source } from '../../manifest/source.js';
import type { Unknowns } from '../../manifest/unknowns.js';
import { Written } from '../../manifest/written.js';
import { isObject } from '../../object/json.js';
import { getOrCreate, groupBy } from '../../object/maps.js';
import { listed } from '../../object/show.js';
import { stringifyJson } from '../../object/stringify.js';
import { mapsIn } from '../disk.js';
import { type Blame, blame, syntaxErrorIn } from './blame.js';
import type { Draft } from './draft.js';
import { orFailure, RenderFailure } from './failure.js';
import { chartBuildOf } from './inflation.js';
import type { Jobs } from './jobs.js';
import type { PluginUse, Slot, Use } from './kustomizations.js';
import { findKustomize, objectsIn, runKustomize } from './kustomize.js';
import { helmChartsOf, isBuiltIn, isChartGenerator, textOf } from './mentions.js';
import { patchesOf, type Target } from './patches.js';
import { isHit, loosenPatches, rawManifestsOf } from './remains.js';
import { withoutUserInfo } from './runner.js';
import { pathInTree, renamed, withStage } from './stage.js';

const MAX_RETRIES = 10;
/** The fields whose entries only add objects. */
const ADDING =
  /^(?:resources|bases|generators|validators|helmCharts|helmChartInflationGenerator|(?:configMap|secret)Generator)$/i;
/** A remote base may need what only its text would have shown. */
export const NOT_ENABLED = /external plugins disabled|must specify --enable-helm/;
const UNFINISHED = 'a part of the kustomization that was not run may set it';

export interface BuildMeans extends Pick<KustomizeBuild, 'refusesCharts'> {
  jobs: Jobs;
  allowRemote?: boolean;
  isRestricted?: boolean;
  helm(build: ChartBuild): Promise<Built>;
}

type Output = ReturnType<typeof objectsIn>;

/** Equal builds share their texts, so that each is parsed once. */
const sources = new WeakMap<Output[number], Source>();

export class KustomizationBuilding {
  readonly #failures: BuildFailure[] = [];
  readonly #chartInputs: string[] = [];
  /** What the entries that were taken out would have changed. */
  readonly #targets: Target[] = [];
  #unknowns: Unknowns | undefined;
  #isPartial = false;

  constructor(
    private readonly draft: Draft,
    private readonly means: BuildMeans,
  ) {}

  /** @throws NoRenderer */
  async run(): Promise<Built> {
    findKustomize(this.means.jobs.runner);
    this.#takeOutUnreadable();
    this.#takeOutRemotes();
    await this.#settlePlugins();
    for (const owner of this.draft.kustomizations)
      for (const { at } of helmChartsOf(owner.content)) {
        this.draft.replace({ owner, at });
        await this.#inflate(this.draft.writtenOf(owner).at(...at), { owner, at });
      }
    const built = this.draft.root.fault ? [] : await this.#build();
    const unknowns = this.#unknowns;
    const files = built.filter((file) => !isHit(file, this.#targets));
    return {
      files: this.#isPartial ? files.map((file) => ({ ...file, unknowns, isPartial: true })) : files,
      inputs: this.#inputs(),
      failures: oneWarningAmong(this.#failures),
    };
  }

  #inputs(): string[] {
    const { tree, dependencies } = this.draft;
    const absent = dependencies.uses.filter(({ kind, target }) => kind === 'absent' && !/[\n{]/.test(target));
    const paths = [...dependencies.files, ...absent.map(({ location }) => location)].flatMap(
      (location) => pathInTree(tree, location) ?? [],
    );
    return [...new Set([...paths.map((path) => tree.nameOf(path).real), ...this.#chartInputs])];
  }

  #takeOut(slot: Slot, failure?: BuildFailure): void {
    const { draft } = this;
    draft.replace(slot);
    this.#isPartial = true;
    if (!ADDING.test(String(slot.at[0]))) this.#unknowns = { mayBeCompleted: UNFINISHED };
    if (failure)
      this.#failures.push({ ...failure, place: failure.place ?? draft.writtenOf(slot.owner).placeOf(slot.at) });
  }

  /** What cannot be read might name a remote base. */
  #takeOutUnreadable(): void {
    const { draft } = this;
    for (const { folder, name, fault } of draft.kustomizations) {
      if (!fault) continue;
      const location = join(folder, name);
      const message = `${draft.nameOf(draft.pathOf(location))}${fault.replace(/^.*?(?=(?::\d+)*: )/, '')}`;
      this.#failures.push({ message, isCertain: true, ...syntaxErrorIn({ location }, draft) });
      for (const use of draft.uses) if (use.kind === 'folder' && use.real === folder) this.#takeOut(use);
    }
    for (const use of draft.uses) {
      const { kind, target, location, real, at } = use;
      const isOutside = [location, real].some((one) => pathInTree(draft.tree, one) === undefined);
      if (kind !== 'remote' && isOutside && !/[\n{]/.test(target))
        this.#takeOut(use, { message: `${at[0]} names ${target}, which is outside the source`, isCertain: true });
    }
  }

  #takeOutRemotes(): void {
    const remotes = this.means.allowRemote ? [] : this.draft.uses.filter(({ kind }) => kind === 'remote');
    const { message, isCertain } = remoteFailureOf(remotes);
    for (const [index, use] of remotes.entries()) this.#takeOut(use, index === 0 ? { message, isCertain } : undefined);
  }

  /** Of the configs of an entry, those of Kustomize's own plugins stay. */
  async #settlePlugins(): Promise<void> {
    const { draft } = this;
    const live = draft.dependencies.plugins.filter(({ owner }) => draft.kustomizations.includes(owner));
    for (const plugins of groupBy(live, ({ owner, at }) => `${owner.folder}\0${at}`).values()) {
      const [slot] = plugins;
      const isPlain = ({ config }: PluginUse): boolean => !isChartGenerator(config) && !isForeign(config);
      if (!slot || draft.isReplaced(slot) || plugins.every(isPlain)) continue;
      const configs = await this.#configsOf(slot, plugins);
      const foreign = configs.flatMap(({ value = null }) => (isForeign(value) ? textOf(value, 'kind') : []));
      const message = `it needs the plugin ${listed([...new Set(foreign)])}, and Keelguard runs no plugins`;
      if (foreign.length > 0) this.#takeOut(slot, { message, isCertain: false });
      const kept = configs.filter(({ value = null }) => isBuiltIn(value) && !isChartGenerator(value));
      draft.replace(
        slot,
        kept.map(({ value = null }) => stringifyJson(value)),
      );
      for (const config of configs) if (isChartGenerator(config.value ?? null)) await this.#inflate(config, slot);
    }
  }

  /** The configs of a folder are what its kustomization makes of them. */
  async #configsOf({ owner, at }: Slot, plugins: readonly PluginUse[]): Promise<Written[]> {
    const { draft } = this;
    const folder = draft.uses.find((use) => use.owner === owner && use.at === at && use.kind === 'folder');
    const output = folder && (await this.#kustomize([], folder.real)).output;
    if (Array.isArray(output))
      return output.flatMap(({ text }) => mapsIn(new Source('', text)).maps).map((config) => new Written(config));
    return plugins.map(({ config, file, index }) => {
      const documents = file === undefined ? [] : writtenIn(draft.tree.read(draft.pathOf(file)));
      const written = documents?.filter(({ value }) => isObject(value))[index];
      return written ?? new Written(config, () => draft.writtenOf(owner).placeOf(at));
    });
  }

  async #inflate(config: Written, slot: Slot): Promise<void> {
    const { draft, means } = this;
    const build = means.refusesCharts
      ? { message: 'it renders a chart, and Flux does not let Kustomize run Helm', isCertain: true }
      : chartBuildOf(config, slot.owner, draft);
    const { files, inputs, failures } =
      'tree' in build ? await means.helm(build) : { files: [], inputs: [], failures: [build] };
    this.#chartInputs.push(...inputs);
    this.#failures.push(...failures.map((failure) => ({ ...failure, place: failure.place ?? config.placeOf([]) })));
    if (files.length > 0) draft.addChartOutput(slot.owner, files.map(({ source }) => source.text).join('\n---\n'));
    else if (failures.length > 0) this.#isPartial = true;
  }

  async #build(): Promise<ManifestFile[]> {
    const { draft } = this;
    let isLoose = false;
    for (let retries = 0; retries <= MAX_RETRIES; retries++) {
      const marked = this.#unowned();
      const { output: first } = marked.length > 1 ? await this.#kustomize(marked) : {};
      if (Array.isArray(first)) return this.#filesOf(first, marked);
      const { output, top } = await this.#kustomize();
      if (Array.isArray(output)) return this.#filesOf(output, marked);
      const found = blame(output.stderr, top, draft);
      if (found?.lacksObject && this.#isPartial && !isLoose) {
        isLoose = true;
        loosenPatches(draft);
        continue;
      }
      this.#report(output, found);
      if (!found) break;
      // An object that is missing may be in what was taken out before.
      const unknowns = found.lacksObject && this.#isPartial && !found.targets?.length ? [this.#unknowns] : [];
      for (const slot of found.slots) this.#takeOut(slot);
      if (unknowns.length > 0) [this.#unknowns] = unknowns;
      this.#targets.push(...(found.targets ?? []));
    }
    this.#isPartial = true;
    this.#unknowns = { mayBeCompleted: UNFINISHED };
    const patches = draft.kustomizations.flatMap((owner) => draft.patchesOf(owner, { withReplaced: true }));
    const ofPlugins = draft.dependencies.plugins.flatMap(({ config }) => patchesOf({ ...config, patches: [config] }));
    return rawManifestsOf(
      draft,
      [...patches, ...ofPlugins].flatMap(({ targets }) => targets),
    );
  }

  /** Once something is taken out, a failure may follow from that, unless it is in a file's own text. */
  #report({ message, stderr }: RenderFailure, found: Blame | undefined): void {
    if (this.#isPartial && (!found || found.lacksObject || found.targets)) return;
    this.#failures.push({
      message: found?.message ?? message,
      isCertain: !NOT_ENABLED.test(stderr),
      place: found?.place,
    });
  }

  /** The resources that stand for themselves, since the folder has no kustomization to name their objects by. */
  #unowned(): Use[] {
    const { draft } = this;
    const { root } = draft;
    if (draft.sees(join(root.folder, root.name))) return [];
    return draft.uses.filter(({ owner, at, kind }) => owner === root && at[0] === 'resources' && kind !== 'remote');
  }

  #kustomize(
    marked: readonly Use[] = [],
    folder = this.draft.root.folder,
  ): Promise<{ output: Output | RenderFailure; top: string }> {
    const { draft } = this;
    const { jobs, allowRemote, isRestricted } = this.means;
    const online = allowRemote && draft.uses.some(({ kind }) => kind === 'remote');
    const runIn = async (top: string): Promise<{ output: Output | RenderFailure; top: string }> => {
      const rename = (complaint: string): string => renamed(complaint, top, (path) => draft.nameOf(path));
      const location = join(top, draft.pathOf(folder));
      const text = await orFailure(runKustomize(location, { online, rename, isRestricted }, jobs.runner));
      return { output: text instanceof RenderFailure ? text : objectsIn(text), top };
    };
    const entries = draft.isAsOnDisk ? undefined : draft.entries(marked);
    return jobs.once([folder, draft.tree.top, isRestricted, entries && [...entries]], () =>
      entries ? withStage(jobs.runner.scratch, entries, runIn) : runIn(draft.tree.top),
    );
  }

  #filesOf(output: Output, marked: readonly Use[]): ManifestFile[] {
    const { draft } = this;
    const { tree, root } = draft;
    const nameOf = ({ location, real }: Use): InputPath => {
      const marker = draft.kustomizations.find(({ folder }) => folder === real)?.name;
      return tree.nameOf(marker ? childOf(draft.pathOf(location), marker) : draft.pathOf(location));
    };
    const names = marked.map(nameOf);
    const marker = join(root.folder, root.name);
    const own = tree.nameOf(draft.pathOf(draft.sees(marker) ? marker : root.folder));
    return output.map((object) => {
      const { file, path } = names[object.origin ?? (names.length === 1 ? 0 : -1)] ?? own;
      const source = getOrCreate(sources, object, () => new Source(file, object.text, { isRendered: true }));
      return { source, path, named: true, renderedFrom: 'kustomization' };
    });
  }
}

export function remoteFailureOf(remotes: readonly Use[]): RenderFailure {
  const addresses = listed([...new Set(remotes.map(({ target }) => withoutUserInfo(target)))], 'and', 1);
  return new RenderFailure(`it needs ${addresses}, which only --allow-remote fetches`, { isCertain: false });
}

/** A list of configs has no plugin of its own. */
function isForeign(config: Written['value'] = null): boolean {
  return !isBuiltIn(config) && textOf(config, 'apiVersion') !== '' && textOf(config, 'kind') !== 'List';
}

/** What is certain comes first. All that is merely not at hand is one warning. */
function oneWarningAmong(failures: readonly BuildFailure[]): BuildFailure[] {
  const lacks = failures.filter(({ isCertain, refusedValue }) => !isCertain && !refusedValue);
  const [first] = lacks;
  const [shown, ...more] = new Set(lacks.map(({ message }) => message));
  const message = [shown, ...more.slice(0, 2), ...(more.length > 2 ? [`and ${more.length - 2} more`] : [])].join('; ');
  return [...failures.filter((failure) => !lacks.includes(failure)), ...(first ? [{ ...first, message }] : [])];
}
