// Builds a kustomization for a sync: whole, or not at all.
import { type Blank, hasContent } from '../../manifest/blank.js';
import { missedIn } from './blame.js';
import { type Bounds, obstacleTo, runDraft } from './draft-run.js';
import { RenderFailure } from './failure.js';
import type { Grafted } from './grafts.js';
import { NOT_ENABLED } from './kustomize.js';
import type { Runner } from './runner.js';

/** @throws RenderFailure or NoRenderer */
export async function buildExactly({ draft, failures }: Grafted, bounds: Bounds, runner: Runner): Promise<string> {
  const { root, dependencies } = draft;
  // What cannot be read might name a remote base.
  const unread = draft.kustomizations.find(({ fault }) => fault);
  if (unread) throw new RenderFailure(draft.faultOf(unread));
  // Nothing would refuse such a chart's hooks, or notice that it gives something else each time.
  if (dependencies.charts.length > 0)
    throw new RenderFailure(
      'it has helmCharts, and Kustomize is not allowed to run Helm; pipe in "kustomize build --enable-helm"',
      { isCertain: false },
    );
  const [obstacle] = [...failures.values(), ...draft.uses.flatMap((use) => obstacleTo(use, draft, bounds) ?? [])];
  if (obstacle) throw new RenderFailure(obstacle.message, obstacle);
  for (;;) {
    const entries = draft.isGrafted ? draft.entries() : undefined;
    const { text, top } = await runDraft(draft, { ...bounds, folder: root.folder, entries }, runner);
    if (typeof text === 'string') return text;
    const missed = entries && missedIn(text.stderr, top);
    if (missed !== undefined && draft.include(missed)) continue;
    if (!NOT_ENABLED.test(text.message)) throw text;
    throw new RenderFailure(`${text.message}; Keelguard runs no plugins, so pipe the rendered text in`);
  }
}

/** A server may answer with nothing, and Kustomize takes that for a file with no objects. */
export function blankRemotesOf({ draft }: Grafted): Blank[] {
  const { interpreted, homes } = draft.dependencies;
  return draft.uses
    .filter(({ graft, owner, real }) => (graft || homes.has(owner)) && interpreted.has(real))
    .map(({ location }) => draft.tree.read(draft.pathOf(location)))
    .filter(({ source }) => !hasContent(source.text))
    .map(({ source, path }) => ({ file: source.file, path, state: 'empty', extent: 'unknown' }));
}
