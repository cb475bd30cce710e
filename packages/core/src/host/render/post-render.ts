// Runs kustomizations on a chart's output, and keeps track of the template that each object comes from.
import { join } from 'node:path';
import type { BuildFailure } from '../../delivery/builds.js';
import type { Written } from '../../manifest/written.js';
import { isObject } from '../../object/json.js';
import { groupBy } from '../../object/maps.js';
import { stringifyJson } from '../../object/stringify.js';
import { CHART_FILE } from '../paths.js';
import { CRDS_FOLDER } from './chart-apis.js';
import { orFailure, RenderFailure } from './failure.js';
import type { Jobs } from './jobs.js';
import { KUSTOMIZATION_FILE, marking, objectsIn, runKustomize } from './kustomize.js';
import { patchesBlamedIn, patchesOf } from './patches.js';
import { type Staged, withStage } from './stage.js';

type Texts = ReadonlyMap<string, string>;
type PostRendered = { texts: Texts } | { failure: BuildFailure };

/** @throws NoRenderer */
export async function postRender(texts: Texts, postRenderers: readonly Written[], jobs: Jobs): Promise<PostRendered> {
  // Helm installs the `crds` folders as they are.
  const templates = [...texts].filter(([name]) => !CRDS_FOLDER.test(name));
  const all = await runOn(templates, texts, postRenderers, jobs);
  // Only Helm 4 gives hooks to a post-renderer, so a failure that they cause is not certain.
  const plain = templates.filter(([, text]) => !text.includes('helm.sh/hook'));
  if ('texts' in all || plain.length === templates.length) return all;
  const withoutHooks = await runOn(plain, texts, postRenderers, jobs);
  return 'texts' in withoutHooks ? withoutHooks : all;
}

/** @param templates are among the `texts`, whose others stay as they are */
async function runOn(
  templates: [string, string][],
  texts: Texts,
  postRenderers: readonly Written[],
  jobs: Jobs,
): Promise<PostRendered> {
  if (postRenderers.length === 0 || templates.length === 0) return { texts };
  const entries = new Map<string, Staged>();
  let resources = templates.map(([, content], index) => {
    entries.set(`template-${index}/output.yaml`, { content });
    entries.set(`template-${index}/${KUSTOMIZATION_FILE}`, { content: marking('output.yaml', index) });
    return `../template-${index}`;
  });
  for (const [index, { value }] of postRenderers.entries()) {
    const content = stringifyJson({ ...(isObject(value) ? value : {}), resources });
    entries.set(`step-${index}/${KUSTOMIZATION_FILE}`, { content });
    resources = [`../step-${index}`];
  }
  const result = await jobs.once([[...texts], [...entries]], () =>
    withStage(jobs.runner.scratch, entries, async (top) => {
      const rename = (complaint: string): string => causeIn(complaint, top, templates);
      const last = join(top, `step-${postRenderers.length - 1}`);
      const output = await orFailure(runKustomize(last, { rename, isRestricted: true }, jobs.runner));
      if (output instanceof RenderFailure) return output;
      const byTemplate = groupBy(objectsIn(output), ({ origin = -1 }) => templates[origin]?.[0] ?? CHART_FILE);
      const joined = [...byTemplate].map(([name, all]) => [name, all.map(({ text }) => text).join('---\n')] as const);
      return new Map([...[...texts].filter(([name]) => !templates.some(([one]) => one === name)), ...joined]);
    }),
  );
  if (!(result instanceof RenderFailure)) return { texts: result };
  const [place, ...others] = postRenderers.flatMap((one) =>
    patchesBlamedIn(result.stderr, patchesOf(one.value ?? null)).map(({ at }) => one.placeOf(at)),
  );
  const message = `a post-renderer cannot run: ${result.message}`;
  return { failure: { message, isCertain: true, place: others.length === 0 ? place : undefined } };
}

/** Without the steps that led to it, which are through folders that the user never wrote. */
function causeIn(complaint: string, top: string, templates: readonly [string, string][]): string {
  const template = templates[Number([...complaint.matchAll(/template-(\d+)/g)].at(-1)?.[1])]?.[0];
  const cause =
    complaint
      .split(top)
      .at(-1)
      ?.replace(/^[/\\][\w-]+': /, '') ?? '';
  return template ? `${template}: ${cause}` : cause;
}
