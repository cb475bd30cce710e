// Builds a kustomization. What it cannot get or use is taken out, entry by entry, so that the rest is still checked.
import { dirname, isAbsolute, join } from 'node:path';
import { withoutCredentials } from '../../delivery/addresses.js';
import type { BuildFailure, Built, ChartBuild, KustomizeBuild } from '../../delivery/builds.js';
import { writtenIn } from '../../delivery/declared.js';
import { childOf } from '../../delivery/tree.js';
import type { InputPath, ManifestFile } from '../../manifest/file.js';
import { Source } from '../../manifest/source.js';
import { Written } from '../../manifest/written.js';
import { isObject } from '../../object/json.js';
import { getOrCreate, groupBy } from '../../object/maps.js';
import { listed } from '../../object/show.js';
import { stringifyJson } from '../../object/stringify.js';
import { mapsAt, mapsIn } from '../disk.js';
import { blame, missedIn, syntaxErrorIn } from './blame.js';
import type { Draft } from './draft.js';
import { orFailure, RenderFailure } from './failure.js';
import { chartBuildOf } from './inflation.js';
import type { Jobs } from './jobs.js';
import type { PluginUse, Slot, Use } from './kustomizations.js';
import { findKustomize, objectsIn, runKustomize } from './kustomize.js';
import { helmChartsOf, isBuiltIn, isChartGenerator, isForeign, isInline, textOf } from './mentions.js';
import { Remains } from './remains.js';
import { pathInTree, renamed, withStage } from './stage.js';

const MAX_RETRIES = 10;
/** A remote base may need what only its text would have shown. */
export const NOT_ENABLED = /external plugins disabled|must specify --enable-helm/;

/** What a kustomization may not use of its tree. */
export interface Bounds {
  /** It may name only the files in its own folder. */
  isRestricted?: boolean;
  /** Real paths. */
  barred?: readonly string[];
}

export interface BuildMeans extends Bounds, Pick<KustomizeBuild, 'refusesCharts'> {
  jobs: Jobs;
  allowRemote?: boolean;
  helm(build: ChartBuild): Promise<Built>;
}

type Output = ReturnType<typeof objectsIn>;

/** Equal builds share their texts, so that each is parsed once. */
const sources = new WeakMap<Output[number], Source>();

export class KustomizationBuilding {
  readonly #failures: BuildFailure[] = [];
  readonly #chartInputs: string[] = [];
  readonly #remains: Remains;

  constructor(
    private readonly draft: Draft,
    private readonly means: BuildMeans,
  ) {
    this.#remains = new Remains(draft);
  }

  /** @throws NoRenderer */
  async run(): Promise<Built> {
    findKustomize(this.means.jobs.runner);
    this.#takeOutUnreadable();
    this.#takeOutRemotes();
    this.#takeOutUnfetched();
    await this.#settlePlugins();
    for (const owner of this.draft.kustomizations)
      for (const { at } of helmChartsOf(owner.content)) {
        if (this.draft.isReplaced({ owner, at })) continue;
        this.draft.replace({ owner, at });
        await this.#inflate(this.draft.writtenOf(owner).at(...at), { owner, at });
      }
    const built = this.draft.root.fault || this.draft.isEmptied ? [] : await this.#build();
    return {
      files: this.#remains.among(built),
      inputs: this.#inputs(),
      failures: oneWarningAmong(this.#failures),
    };
  }

  #inputs(): string[] {
    const { tree, dependencies } = this.draft;
    const absent = dependencies.uses.filter((use) => use.kind === 'absent' && !isInline(use));
    const paths = [...dependencies.files, ...absent.map(({ location }) => location)].flatMap(
      (location) => pathInTree(tree, location) ?? [],
    );
    return [...new Set([...paths.map((path) => tree.nameOf(path).real), ...this.#chartInputs])];
  }

  #takeOut(slot: Slot, failure: BuildFailure, givesOnlySecrets = false): void {
    this.#remains.takeOut(slot, { isUnseen: !failure.isCertain, givesOnlySecrets });
    this.#failures.push({ ...failure, place: this.draft.writtenOf(slot.owner).placeOf(slot.at) });
  }

  /** What cannot be read might name a remote base. */
  #takeOutUnreadable(): void {
    const { draft } = this;
    for (const { folder, name, fault } of draft.kustomizations) {
      if (!fault) continue;
      const location = join(folder, name);
      const message = `${draft.nameOf(draft.pathOf(location))}${fault.replace(/^.*?(?=(?::\d+)*: )/, '')}`;
      this.#failures.push({ message, isCertain: true, ...syntaxErrorIn({ location }, draft) });
      for (const use of draft.uses) if (use.kind === 'folder' && use.real === folder) this.#remains.takeOut(use);
    }
    for (const use of draft.uses) {
      const { kind, target, location, real, at } = use;
      const isOutside = [location, real].some((one) => pathInTree(draft.tree, one) === undefined);
      // A source is checked out elsewhere, so an absolute path never leads into it.
      const isElsewhere = isAbsolute(target) && dirname(draft.tree.top) !== draft.tree.top;
      if (kind === 'remote' || isInline(use) || !(isOutside || isElsewhere || this.means.barred?.includes(real)))
        continue;
      this.#takeOut(use, { message: `${at[0]} names ${target}, which is outside the repository`, isCertain: true });
    }
  }

  #takeOutRemotes(): void {
    const remotes = this.means.allowRemote ? [] : this.draft.uses.filter(({ kind }) => kind === 'remote');
    const { message, isCertain } = remoteFailureOf(remotes);
    for (const use of remotes) this.#takeOut(use, { message, isCertain });
  }

  #takeOutUnfetched(): void {
    const { tree, uses } = this.draft;
    for (const use of uses) {
      const path = use.kind === 'remote' || isInline(use) ? undefined : pathInTree(tree, use.location);
      const unfetched = path === undefined ? undefined : tree.unfetched?.(path);
      if (unfetched) this.#takeOut(use, { message: unfetched.reason, isCertain: false });
    }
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
      if (foreign.length > 0) this.#takeOut(slot, { message, isCertain: false }, this.#givesOnlySecrets(slot, foreign));
      const kept = configs.filter(({ value = null }) => isBuiltIn(value) && !isChartGenerator(value));
      draft.replace(
        slot,
        kept.map(({ value = null }) => stringifyJson(value)),
      );
      for (const config of configs) if (isChartGenerator(config.value ?? null)) await this.#inflate(config, slot);
    }
  }

  /** KSOPS gives the objects of the files that it names, whose kinds SOPS seldom hides. */
  #givesOnlySecrets({ owner, at }: Slot, plugins: readonly string[]): boolean {
    const files = this.draft.uses.filter((use) => use.owner === owner && use.at === at && use.role === 'content');
    const kinds = files.flatMap(({ real }) => mapsAt(real)).map((object) => textOf(object, 'kind'));
    return plugins.every((kind) => kind === 'ksops') && kinds.length > 0 && kinds.every((kind) => kind === 'Secret');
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
    const isWhole = failures.every(({ isRendered }) => isRendered);
    if (!isWhole) this.#remains.noteLack(files.find(({ unknowns }) => unknowns)?.unknowns);
  }

  async #build(): Promise<ManifestFile[]> {
    const [draft, remains] = [this.draft, this.#remains];
    for (let retries = 0; retries <= MAX_RETRIES; retries++) {
      const marked = this.#unowned();
      const { output: first } = marked.length > 1 ? await this.#kustomize(marked) : {};
      if (Array.isArray(first)) return this.#filesOf(first, marked);
      // The marks would only get in the way of a complaint.
      const { output, top } = await this.#kustomize();
      if (Array.isArray(output)) return this.#filesOf(output, marked);
      const missed = top === draft.tree.top ? undefined : missedIn(output.stderr, top);
      if (missed !== undefined && retries < MAX_RETRIES && draft.include(missed)) continue;
      const found = blame(output.stderr, top, draft);
      if (found?.lacksObject && remains.mayCause(found) && remains.loosenPatches()) continue;
      if (!remains.mayCause(found)) {
        const message = found?.message ?? output.message;
        this.#failures.push({ message, isCertain: !NOT_ENABLED.test(output.stderr), place: found?.place });
      }
      if (!found) break;
      for (const slot of found.slots) remains.takeOut(slot, found);
    }
    return remains.rawManifests();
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
  const addresses = listed([...new Set(remotes.map(({ target }) => withoutCredentials(target)))], 'and', 1);
  return new RenderFailure(`it needs ${addresses}, which only --allow-remote fetches`, { isCertain: false });
}

/** All that is merely not at hand is one warning. The first tells whether the build counts as not rendered. */
function oneWarningAmong(failures: readonly BuildFailure[]): BuildFailure[] {
  const lacks = failures.filter(({ isCertain, refusedValue }) => !isCertain && !refusedValue);
  const [first] = lacks;
  const [shown, ...more] = new Set(lacks.map(({ message }) => message));
  const message = [shown, ...more.slice(0, 2), ...(more.length > 2 ? [`and ${more.length - 2} more`] : [])].join('; ');
  const all = [...failures.filter((failure) => !lacks.includes(failure)), ...(first ? [{ ...first, message }] : [])];
  return all.sort((a, b) => Number(a.isRendered ?? false) - Number(b.isRendered ?? false));
}
