// Whether the objects of two files meet in one cluster. Without `sets`, only the layout of the repository tells.
import { folderOf } from '../manifest/file.js';
import { remembering } from '../object/maps.js';
import type { FileLocation } from './crd-index.js';

export type Meeting = 'surely' | 'maybe' | 'never';

/** Plain data, since threads are sent it. */
export interface Layout {
  /** All of the input goes to one cluster. */
  isOneCluster?: boolean;
  /** The folders and files that define an object which one beside them defines too. */
  parallel: readonly string[];
  /** How many names all paths start with. They tell where the input lies, and nothing of its clusters. */
  rootDepth?: number;
  /** The folders that the user named, or named a file in. */
  named?: readonly string[];
  /** Without that, a word such as `dev` in the name of a file means nothing. */
  hasSeveralStages?: boolean;
}

/** A folder of a path, or its file. */
interface Step {
  name: string;
  /** The stages that its name tells of, such as `prod`. */
  stages: readonly string[];
  /** It is in a folder such as `overlays`. */
  isEnvironment: boolean;
  isParallel: boolean;
  /** What is in such a folder may never be deployed, or not together. */
  holds?: 'examples' | 'tests';
  /** The user asked for this very folder. */
  isNamed: boolean;
}

const STAGES: Readonly<Record<string, RegExp>> = {
  dev: /^dev(?:el(?:op(?:ment)?)?)?$/,
  staging: /^(?:stage|staging|stg)$/,
  preprod: /^(?:preprod|nonprod)$/,
  prod: /^(?:prod|production|prd)$/,
  qa: /^qa$/,
  uat: /^uat$/,
  sandbox: /^sandbox$/,
};
/** In the name of a file, or as a part of a name, these words mostly mean something else. */
const STAGE_FOLDER = /^(?:test|testing|local|live|demo|integration)$/;
const OF_ENVIRONMENTS = /^(?:overlays?|envs?|environments?|clusters|stages|sites|regions)$/;
const OF_EXAMPLES = /^_?(?:examples?|samples?|demos|docs?|tutorials?|exercises|labs)$/;
const OF_TESTS = /^(?:tests?|testdata|test-data|test-resources|fixtures|e2e)$/;

const PLAIN_FILE: Step = { name: '', stages: [], isEnvironment: false, isParallel: false, isNamed: false };

export const stagesIn = remembering((name) => {
  const words = name.toLowerCase().match(/[a-z]+/g) ?? [];
  return Object.keys(STAGES).filter((stage) => words.some((word) => STAGES[stage]?.test(word)));
});

export function mayBeElsewhere(file: string): string {
  return `${file} may be for another cluster; tell which folders go together with "sets" in the config`;
}

export class Environments {
  #layout: Layout | undefined;
  #forks: ReadonlySet<string> | undefined;
  #paths: { parallel: ReadonlySet<string>; named: ReadonlySet<string> } | undefined;

  /** @param findLayout is called only if two files' relation is asked for */
  constructor(private readonly findLayout: () => Layout) {}

  get layout(): Layout {
    this.#layout ??= this.findLayout();
    return this.#layout;
  }

  /** @param namespace is one that both objects are in. A folder that is named after it is no sign of a cluster. */
  meeting(holder: FileLocation, asker: FileLocation, namespace = ''): Meeting {
    if (holder.set === asker.set && (holder.set !== undefined || holder.path === asker.path)) return 'surely';
    if (isOfKnownCluster(holder) || isOfKnownCluster(asker)) return 'never';
    if (this.layout.isOneCluster) return 'surely';
    if (holder.render === 'chart' && asker.render === 'chart') return 'never';
    // Standard input has no path, so it stands where the rest of the input lies.
    const skipped = holder.path && asker.path ? 0 : this.layout.rootDepth;
    const stepsOf = (one: FileLocation): Step[] => this.#stepsOf(one).slice(one.path ? skipped : 0);
    const byPaths = meetingOf(stepsOf(holder), stepsOf(asker), namespace);
    return byPaths === 'surely' && holder.render ? 'maybe' : byPaths;
  }

  /** Whether the paths of the two part in a folder of alternatives, such as the chapters of a course. */
  areAmongAlternatives(one: FileLocation, other: FileLocation): boolean {
    if (one.set !== undefined || one.folder === other.folder) return false;
    this.#forks ??= new Set(this.layout.parallel.map((path) => folderOf({ path })));
    let shared = one.folder;
    while (!other.folder.startsWith(shared)) shared = folderOf({ path: shared.slice(0, -1) });
    return this.#forks.has(shared);
  }

  /** Equal for two files of one set that show no sign of being for different clusters. Undefined if its path has no sign at all. */
  variantOf(location: FileLocation): string | undefined {
    if (location.set !== undefined || this.layout.isOneCluster) return undefined;
    const marks = this.#stepsOf(location).flatMap(
      ({ name, stages, isEnvironment, isParallel, holds }, depth, steps) => {
        const parent = steps[depth - 1];
        const isAside = holds && depth >= (this.layout.rootDepth ?? 0);
        const isExample = parent?.holds && !parent.isNamed && (parent.holds === 'examples' || depth < steps.length - 1);
        return stages.length > 0 ? stages : isEnvironment || isParallel || isAside || isExample ? name : [];
      },
    );
    return [...new Set(marks)].sort().join(' ') || undefined;
  }

  /** Whether the file meets others just as any file of its folder does. */
  isLikeItsFolder({ path = '' }: FileLocation): boolean {
    const { stages, isParallel } = this.#stepsOf({ path }).at(-1) ?? PLAIN_FILE;
    return stages.length === 0 && !isParallel;
  }

  #stepsOf({ path = '', render }: Pick<FileLocation, 'path' | 'render'>): Step[] {
    const { layout } = this;
    this.#paths ??= { parallel: new Set(layout.parallel), named: new Set(layout.named) };
    const { parallel, named } = this.#paths;
    const names = path.split('/');
    let prefix = '';
    const steps = names.map((name, depth): Step => {
      prefix += depth > 0 ? `/${name}` : name;
      const isParallel = parallel.has(prefix);
      if (depth === names.length - 1 && !render)
        return { ...PLAIN_FILE, name, stages: layout.hasSeveralStages ? stagesIn(name) : [], isParallel };
      const holds = OF_EXAMPLES.test(name) ? 'examples' : OF_TESTS.test(name) ? 'tests' : undefined;
      if (depth < (layout.rootDepth ?? 0)) return { ...PLAIN_FILE, name, holds, isNamed: true };
      return {
        name,
        stages: STAGE_FOLDER.test(name) ? [name] : stagesIn(name),
        isEnvironment: OF_ENVIRONMENTS.test(names[depth - 1] ?? ''),
        isParallel,
        holds,
        isNamed: named.has(prefix),
      };
    });
    // A render is like a file in its folder.
    return render ? [...steps, PLAIN_FILE] : steps;
  }
}

/** Its set is from the config, or is what Flux or Argo CD delivers to. */
export function isOfKnownCluster({ set, render }: FileLocation): boolean {
  return set !== undefined && render === undefined;
}

function meetingOf(holder: readonly Step[], asker: readonly Step[], namespace: string): Meeting {
  let depth = 0;
  while (depth < Math.min(holder.length, asker.length) - 1 && holder[depth]?.name === asker[depth]?.name) depth++;
  const [own, askers] = [holder.slice(depth), asker.slice(depth)];
  const meetings = [
    amongExamples(holder[depth - 1], own, askers, namespace),
    ...own.map((step) => byEnvironment(step, asker, namespace)),
  ];
  return meetings.includes('never') ? 'never' : meetings.includes('maybe') ? 'maybe' : 'surely';
}

/** @param fork is the last folder that both paths have */
function amongExamples(
  fork: Step | undefined,
  own: readonly Step[],
  askers: readonly Step[],
  namespace: string,
): Meeting {
  const isAside = (steps: readonly Step[]): boolean => steps.some(({ name, holds }) => holds && name !== namespace);
  if (isAside(own)) return own.some(({ isNamed }) => isNamed) ? 'maybe' : 'never';
  if (isAside(askers)) return 'maybe';
  if (!fork?.holds) return 'surely';
  if (own.length === 1 || askers.length === 1) return fork.isNamed || fork.holds === 'tests' ? 'surely' : 'maybe';
  // Unrelated examples share the default namespace, and all that is of the whole cluster.
  if (fork.isNamed && namespace !== '' && namespace !== 'default') return 'surely';
  return fork.isNamed || fork.holds === 'tests' ? 'maybe' : 'never';
}

/** What one step of the holder's path, which the asker's does not share, tells. */
function byEnvironment(
  { name, stages, isEnvironment, isParallel }: Step,
  asker: readonly Step[],
  namespace: string,
): Meeting {
  const ofNamespace = stagesIn(namespace);
  const isOfNamespace = (stage: string): boolean => stage === namespace || ofNamespace.includes(stage);
  const askers = asker.flatMap((step) => step.stages);
  const isShared = asker.some((step) => step.name === name);
  const isForeign = stages.some((stage) => !askers.includes(stage) && !isOfNamespace(stage));
  if (isForeign && askers.some((stage) => !isOfNamespace(stage))) return 'never';
  if (isEnvironment && !isShared && asker.some((step) => step.isEnvironment)) return 'never';
  if (isForeign) return 'maybe';
  const isAccountedFor = isShared || stages.some((stage) => askers.includes(stage));
  return (isEnvironment || isParallel) && !isAccountedFor ? 'maybe' : 'surely';
}
