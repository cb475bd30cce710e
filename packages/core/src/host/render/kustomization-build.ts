// Builds a kustomization. What it cannot get or use is taken out, entry by entry, so that the rest is still checked.
import { join } from 'node:path';
import type { BuildFailure, Built, ChartBuild, KustomizeBuild } from '../../delivery/builds.js';
import { writtenIn } from '../../delivery/declared.js';
import { childOf } from '../../delivery/tree.js';
import type { InputPath, ManifestFile } from '../../manifest/file.js';
import { Source } from '../../manifest/source.js';
import { Written } from '../../manifest/written.js';
import { allOf } from '../../object/attempt.js';
import { isObject } from '../../object/json.js';
import { getOrCreate, groupBy } from '../../object/maps.js';
import { listed } from '../../object/show.js';
import { stringifyJson } from '../../object/stringify.js';
import { mapsAt, mapsIn } from '../disk.js';
import type { RemoteSource } from '../remote/exact-remotes.js';
import { blame, lastEnteredIn, missedIn, syntaxErrorIn } from './blame.js';
import type { Draft } from './draft.js';
import { type Bounds, obstacleTo, runDraft } from './draft-run.js';
import type { RenderFailure } from './failure.js';
import type { Grafted } from './grafts.js';
import { chartBuildOf } from './inflation.js';
import type { Jobs } from './jobs.js';
import type { PluginUse, Slot, Use } from './kustomizations.js';
import { NOT_ENABLED, objectsIn } from './kustomize.js';
import { helmChartsOf, isBuiltIn, isChartGenerator, isForeign, isInline, textOf } from './mentions.js';
import { Remains } from './remains.js';
import { pathInTree } from './stage.js';

const MAX_RETRIES = 10;
const MAX_LACKS_SHOWN = 3;

export interface BuildMeans extends Bounds, Pick<KustomizeBuild, 'refusesCharts'> {
  jobs: Jobs;
  remotes: RemoteSource;
  helm(build: ChartBuild): Promise<Built>;
}

/** The config of a chart, and the entry that runs it. */
interface Inflation {
  config: Written;
  slot: Slot;
}

type Output = ReturnType<typeof objectsIn>;

/** Equal builds share their texts, so that each is parsed once. */
const sources = new WeakMap<Output[number], Source>();

export class KustomizationBuilding {
  readonly #failures: BuildFailure[] = [];
  readonly #chartInputs: string[] = [];
  readonly #remains: Remains;
  private readonly draft: Draft;

  constructor(
    private readonly grafted: Grafted,
    private readonly means: BuildMeans,
  ) {
    this.draft = grafted.draft;
    this.#remains = new Remains(grafted.draft);
  }

  /** @throws NoRenderer */
  async run(): Promise<Built> {
    this.#takeOutUnreadable();
    for (const use of this.draft.uses) {
      const failure = this.grafted.failures.get(use) ?? obstacleTo(use, this.draft, this.means);
      if (failure) this.#takeOut(use, failure);
    }
    const inflations = await this.#settlePlugins();
    for (const owner of this.draft.kustomizations)
      for (const { at } of helmChartsOf(owner.content)) {
        if (this.draft.isReplaced({ owner, at })) continue;
        this.draft.replace({ owner, at });
        inflations.push({ config: this.draft.writtenOf(owner).at(...at), slot: { owner, at } });
      }
    const charts = await allOf(inflations.map(async (one) => ({ ...one, built: await this.#inflate(one) })));
    for (const { built, ...inflation } of charts) this.#addChart(inflation, built);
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
    this.#failures.push({ ...failure, place: this.draft.placeOf(slot) });
  }

  /** What cannot be read might name a remote base. */
  #takeOutUnreadable(): void {
    const { draft } = this;
    for (const one of draft.kustomizations.filter(({ fault }) => fault)) {
      const location = join(one.folder, one.name);
      const place = syntaxErrorIn({ location }, draft)?.place ?? draft.placeOfRemote(one);
      this.#failures.push({ message: draft.faultOf(one), isCertain: true, place });
      for (const use of draft.uses) if (use.kind === 'folder' && use.real === one.folder) this.#remains.takeOut(use);
    }
  }

  /** Of the configs of an entry, those of Kustomize's own plugins stay. Those of charts are given back. */
  async #settlePlugins(): Promise<Inflation[]> {
    const { draft } = this;
    const inflations: Inflation[] = [];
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
      for (const config of configs) if (isChartGenerator(config.value ?? null)) inflations.push({ config, slot });
    }
    return inflations;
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

  async #inflate({ config, slot }: Inflation): Promise<Built> {
    const { draft, means } = this;
    const build = means.refusesCharts
      ? { message: 'it renders a chart, and Flux does not let Kustomize run Helm', isCertain: true }
      : await chartBuildOf(config, slot.owner, draft, means.remotes);
    return 'tree' in build ? means.helm(build) : { files: [], inputs: [], failures: [build] };
  }

  #addChart({ config, slot }: Inflation, { files, inputs, failures }: Built): void {
    const { draft } = this;
    this.#chartInputs.push(...inputs);
    for (const failure of failures)
      this.#failures.push({ ...failure, place: failure.place ?? draft.placeOf(slot, config.placeOf([])) });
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
        const place = found?.place ?? draft.placeOfRemote(lastEnteredIn(output.stderr, top, draft));
        this.#failures.push({ message, isCertain: !NOT_ENABLED.test(output.stderr), place });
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
    return draft.uses.filter(
      ({ owner, at, kind, graft }) => owner === root && at[0] === 'resources' && kind !== 'remote' && !graft,
    );
  }

  #kustomize(
    marked: readonly Use[] = [],
    folder = this.draft.root.folder,
  ): Promise<{ output: Output | RenderFailure; top: string }> {
    const { draft } = this;
    const { jobs, isRestricted } = this.means;
    const entries = draft.isAsOnDisk ? undefined : draft.entries(marked);
    return jobs.once([folder, draft.tree.top, isRestricted, entries && [...entries]], async () => {
      const { text, top } = await runDraft(draft, { folder, entries, isRestricted }, jobs.runner);
      return { output: typeof text === 'string' ? objectsIn(text) : text, top };
    });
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

/** All that is merely not at hand is one warning. The first tells whether the build counts as not rendered. */
function oneWarningAmong(failures: readonly BuildFailure[]): BuildFailure[] {
  const lacks = failures.filter(
    ({ isCertain, isOfDownload, refusedValue }) => !isCertain && !isOfDownload && !refusedValue,
  );
  const [first] = lacks;
  const messages = [...new Set(lacks.map(({ message }) => message))];
  const rest = messages.length - MAX_LACKS_SHOWN;
  const message = [...messages.slice(0, MAX_LACKS_SHOWN), ...(rest > 0 ? [`and ${rest} more`] : [])].join('; ');
  const all = [...failures.filter((failure) => !lacks.includes(failure)), ...(first ? [{ ...first, message }] : [])];
  return all.sort((a, b) => Number(a.isRendered ?? false) - Number(b.isRendered ?? false));
}
