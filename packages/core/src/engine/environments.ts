// Whether the objects of two files meet in one cluster. Without `sets`, only the layout of the repository tells.
import { remembering } from '../object/maps.js';
import type { FileLocation } from './crd-index.js';

export type Meeting = 'surely' | 'maybe' | 'never';

/** Plain data, since threads are sent it. */
export interface Layout {
  /** All of the input goes to one cluster. */
  isOneCluster?: boolean;
  /** The folders and files that define an object which one beside them defines too. */
  parallel: readonly string[];
}

/** A folder of a path, or its file. */
interface Step {
  name: string;
  /** The stages that its name tells of, such as `prod`. */
  stages: readonly string[];
  /** It is in a folder such as `overlays`. */
  isEnvironment: boolean;
  isParallel: boolean;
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

const stagesIn = remembering((name) => {
  const words = name.toLowerCase().match(/[a-z]+/g) ?? [];
  return Object.keys(STAGES).filter((stage) => words.some((word) => STAGES[stage]?.test(word)));
});

export function mayBeElsewhere(file: string): string {
  return `${file} may be for another cluster; tell which folders go together with "sets" in the config`;
}

export class Environments {
  #layout: Layout | undefined;
  #parallel: ReadonlySet<string> | undefined;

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
    const byPaths = meetingOf(this.#stepsOf(holder), this.#stepsOf(asker), namespace);
    return byPaths === 'surely' && (holder.render || asker.render) ? 'maybe' : byPaths;
  }

  /** For two that surely meet: whether more shows it than the lack of a sign against it. */
  areProvenToMeet(one: FileLocation, other: FileLocation): boolean {
    return one.set !== undefined || one.folder === other.folder || this.layout.isOneCluster === true;
  }

  /** Equal for two files of one set that show no sign of being for different clusters. Undefined if its path has no sign at all. */
  variantOf(location: FileLocation): string | undefined {
    if (location.set !== undefined || this.layout.isOneCluster) return undefined;
    const marks = this.#stepsOf(location).flatMap(({ name, stages, isEnvironment, isParallel }, depth, steps) => {
      const isOwn = isEnvironment || isParallel || isLibrary(name) || isLibrary(steps[depth - 1]?.name);
      return stages.length > 0 ? stages : isOwn ? name : [];
    });
    return [...new Set(marks)].sort().join(' ') || undefined;
  }

  /** Whether the file meets others just as any file of its folder does. */
  isLikeItsFolder({ path = '' }: FileLocation): boolean {
    return this.#stepsOf({ path }).every(
      ({ stages, isEnvironment, isParallel }, depth, { length }) =>
        depth < length - 1 || !(stages.length > 0 || isEnvironment || isParallel),
    );
  }

  #stepsOf({ path = '', render }: Pick<FileLocation, 'path' | 'render'>): Step[] {
    this.#parallel ??= new Set(this.layout.parallel);
    const parallel = this.#parallel;
    const names = path.split('/');
    let prefix = '';
    const steps = names.map((name, depth): Step => {
      const isFolder = depth < names.length - 1 || render !== undefined;
      prefix += depth > 0 ? `/${name}` : name;
      return {
        name,
        stages: isFolder && STAGE_FOLDER.test(name) ? [name] : stagesIn(name),
        isEnvironment: isFolder && OF_ENVIRONMENTS.test(names[depth - 1] ?? ''),
        isParallel: parallel.has(prefix),
      };
    });
    // A render is like a file in its folder.
    return render ? [...steps, { name: '', stages: [], isEnvironment: false, isParallel: false }] : steps;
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
    amongExamples(holder[depth - 1]?.name, own, askers, namespace),
    ...own.map((step) => byEnvironment(step, asker, namespace)),
  ];
  return meetings.includes('never') ? 'never' : meetings.includes('maybe') ? 'maybe' : 'surely';
}

/** @param fork is the last folder that both paths have */
function amongExamples(fork = '', own: readonly Step[], askers: readonly Step[], namespace: string): Meeting {
  const isAside = (steps: readonly Step[]): boolean => steps.some(({ name }) => name !== namespace && isLibrary(name));
  if (isAside(own)) return 'never';
  const areInFolders = own.length > 1 && askers.length > 1;
  if (OF_EXAMPLES.test(fork)) return areInFolders ? 'never' : 'maybe';
  return isAside(askers) || (OF_TESTS.test(fork) && areInFolders) ? 'maybe' : 'surely';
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

function isLibrary(name = ''): boolean {
  return OF_EXAMPLES.test(name) || OF_TESTS.test(name);
}
