// Finds where the values of a kustomization's output are written.

import { type PlaceFinder, type Trace, type Tracer, Written } from '../../manifest/written.js';
import { identityOf, type KubeObject } from '../../object/identity.js';
import { getOrCreate, groupBy } from '../../object/maps.js';
import { CONTENT_HASH } from '../../object/names.js';
import type { KustomizeBuild } from '../builds.js';
import { accumulate, afterSteps, type Unseen } from './accumulation.js';
import { isFilledIn, onlyPlace, type Rewriting, verifiedPart } from './alignment.js';
import { Folder, type Reach } from './folder.js';
import { SIGNS_OF_ANY } from './release.js';
import { groupIn, kindOf, nameOf, type Resource, resourceOf, type Step } from './resource.js';

export function traceKustomization({ tree, folder, kustomization }: KustomizeBuild, reach?: Reach): Tracer {
  let output: Output | undefined;
  const traces = new WeakMap<KubeObject, { trace?: Trace }>();
  return (object) =>
    getOrCreate(traces, object, () => {
      output ??= new Output(
        new Folder(tree, '', reach).folderAt(folder) ?? new Folder(tree, folder, reach),
        kustomization,
      );
      return { trace: output.traceOf(object) };
    }).trace;
}

class Output {
  readonly #byName: Map<string, Resource[]>;
  readonly #unseen: readonly Unseen[];

  constructor(folder: Folder, kustomization: Written | undefined) {
    const { resources, unseen } = accumulate(folder, kustomization);
    this.#byName = groupBy(resources, ({ written }) => nameOf(written).name);
    this.#unseen = unseen;
  }

  traceOf(object: KubeObject): Trace | undefined {
    const { group, kind } = identityOf(object);
    const { namespace, name } = nameOf(new Written(object));
    const alike = this.#named(name).filter((one) => kindOf(one) === kind && groupIn(one) === group);
    // Kustomize gives no namespace to a kind that it knows to have none.
    const [resource, ...rivals] = alike.filter(({ written }) => nameOf(written).namespace === namespace);
    const only = resource ?? (alike.length === 1 && namespace === '' ? alike[0] : undefined);
    if (!only || rivals.length > 0) return rivals.length > 0 ? undefined : this.#traceOfUnseen(object);
    return {
      inputs: [...new Set(only.inputs)],
      placeOf: (field) => verifiedPart(only.written, object, field, this.#isRewritten)?.placeOf([]),
    };
  }

  #named(name: string): Resource[] {
    const hashed = CONTENT_HASH.test(name) ? (this.#byName.get(name.replace(CONTENT_HASH, '')) ?? []) : [];
    return [...(this.#byName.get(name) ?? []), ...hashed.filter(({ isGenerated }) => isGenerated)];
  }

  /** Kustomize renames an object also where others refer to it. */
  readonly #isRewritten: Rewriting = (written, rendered) =>
    isFilledIn(written, rendered) ||
    this.#named(rendered).some(({ names }) => names.some(({ name }) => name === written));

  /** The output does not tell which chart or remote base it is from, so the likeliest ones must agree. */
  #traceOfUnseen(object: KubeObject): Trace | undefined {
    const signs = this.#unseen.map(({ chart }) => chart?.().signsIn(object) ?? SIGNS_OF_ANY);
    const most = Math.max(1, ...signs);
    const traces = this.#unseen
      .filter((_, index) => signs[index] === most)
      .flatMap(({ chart, steps }) => replayed(object, chart?.().finderFor(object), steps) ?? []);
    if (traces.length === 0) return undefined;
    return {
      inputs: [...new Set(traces.flatMap(({ inputs }) => inputs))],
      placeOf: (field) => onlyPlace(traces.map(({ placeOf }) => placeOf(field))),
    };
  }
}

/**
 * Traces an object that is known only as the steps left it.
 * @param before has the places of what they did not write
 */
export function replayed(
  object: KubeObject,
  before: PlaceFinder | undefined,
  steps: readonly Step[],
): Trace | undefined {
  const [resource] = afterSteps([{ ...resourceOf(new Written(object, before), []), isFinal: true }], steps);
  return (
    resource && {
      inputs: resource.inputs,
      placeOf: (field) => verifiedPart(resource.written, object, field)?.placeOf([]),
    }
  );
}
