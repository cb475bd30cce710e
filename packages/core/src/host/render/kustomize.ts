// The one way to run Kustomize.
import { Source } from '../../manifest/source.js';
import { splitDocuments } from '../../manifest/split.js';
import { stringifyJson } from '../../object/stringify.js';
import { NoRenderer } from './failure.js';
import type { Runner, RunOptions } from './runner.js';

export const KUSTOMIZATION_FILE = 'kustomization.yaml';
/** Kustomize keeps annotations with this prefix even through a patch that replaces them all. */
const INTERNAL = 'internal.config.kubernetes.io';
const ORIGIN = `${INTERNAL}/keelguard-origin`;
/** The namespace transformer passes over such an object, in the versions that give Helm the namespace. */
export const FROM_HELM = `${INTERNAL}/helm-generated`;
/** Kustomize's complaint of a plugin or a chart, which Keelguard does not let it run. */
export const NOT_ENABLED = /external plugins disabled|must specify --enable-helm/;
const MARK = /^ +internal\.config\.kubernetes\.io\/(?:keelguard-origin: "(\d+)"|helm-generated: .*)\n/gm;
const ONLY_MARKS = new RegExp(`^( +)annotations:\\n(?:${MARK.source})+(?!\\1 )`, 'gm');

interface KustomizeOptions extends RunOptions {
  /** A kustomization may name only the files in its own folder. */
  isRestricted?: boolean;
}

/** @throws RenderFailure or NoRenderer */
export async function runKustomize(folder: string, options: KustomizeOptions, runner: Runner): Promise<string> {
  const [program, verb] = findKustomize(runner);
  const flags = options.isRestricted ? [] : ['--load-restrictor=LoadRestrictionsNone'];
  return (await runner.run(program, [verb, folder, ...flags], options)).stdout;
}

/** @throws NoRenderer */
export function findKustomize(runner: Runner): [program: string, verb: string] {
  const kustomize = runner.find('kustomize');
  if (kustomize) return [kustomize, 'build'];
  const kubectl = runner.find('kubectl');
  if (kubectl) return [kubectl, 'kustomize'];
  throw new NoRenderer('neither kustomize nor kubectl is on PATH');
}

/** A kustomization that gives the objects of a resource, each with a mark that `objectsIn` takes off again. */
export function marking(resource: string, mark: number | typeof FROM_HELM): string {
  const transformer = {
    apiVersion: 'builtin',
    kind: 'AnnotationsTransformer',
    metadata: { name: 'mark' },
    annotations: mark === FROM_HELM ? { [mark]: 'true' } : { [ORIGIN]: String(mark) },
    fieldSpecs: [{ path: 'metadata/annotations', create: true }],
  };
  return stringifyJson({ resources: [resource], transformers: [stringifyJson(transformer)] });
}

/** The text of each object, with the number that it was marked with. */
export function objectsIn(output: string): { text: string; origin?: number }[] {
  return [...splitDocuments(new Source('', output))].flatMap(({ text: marked }) => {
    const marks = [...marked.matchAll(MARK)];
    const origin = marks.map(([, number]) => number).find(Boolean);
    const bare = marked.replace(/^---\n/, '');
    const text = marks.length > 0 ? bare.replace(ONLY_MARKS, '').replace(MARK, '') : bare;
    return text.trim() ? { text, origin: origin === undefined ? undefined : Number(origin) } : [];
  });
}
