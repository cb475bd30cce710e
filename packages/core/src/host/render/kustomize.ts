import { listed } from '../../object/show.js';
import { UserError } from '../../object/user-error.js';
import { notRendered } from '../../rules/rendering.js';
import { isInside } from '../paths.js';
import { repositoryOf } from '../repository.js';
import { RenderFailure } from './failure.js';
import type { KustomizationRoot } from './request.js';
import type { Runner } from './runner.js';

const CREDENTIALS = /(?<=:\/\/)[^/@\s]+@/g;
const PLUGINS_OFF = /external plugins disabled/;

interface Permissions {
  allowRemote?: boolean;
  /** Real paths of the folders that count as the repository, besides the one that git marks. */
  homes: readonly string[];
}

/** @throws RenderFailure, or UserError if there is no Kustomize */
export async function buildKustomization(
  { folder: { real: folder }, dependencies }: KustomizationRoot,
  { allowRemote, homes }: Permissions,
  runner: Runner,
): Promise<string> {
  const { faults, remotes, chartHomes, outside } = dependencies;
  // What cannot be read might name a remote base.
  if (faults[0]) throw new RenderFailure(faults[0]);
  if (chartHomes.length > 0)
    throw new RenderFailure(
      'it has helmCharts, and Kustomize is not allowed to run Helm; pipe in "kustomize build --enable-helm"',
      notRendered,
    );
  if (remotes.length > 0 && !allowRemote) {
    const addresses = listed([...new Set(remotes)], 'and', 1).replace(CREDENTIALS, '');
    throw new RenderFailure(`it needs ${addresses}, which only --allow-remote fetches`, notRendered);
  }

  // Flux lets a kustomization use any file of its repository, where Kustomize allows only its folder.
  const repository = [...homes, repositoryOf(folder) ?? folder];
  const usesRepository = outside.length > 0 && outside.every((file) => repository.some((top) => isInside(file, top)));
  const flags = usesRepository ? ['--load-restrictor=LoadRestrictionsNone'] : [];
  const [program, verb] = findKustomize(runner);
  try {
    return (await runner.run(program, [verb, folder, ...flags], { online: remotes.length > 0 })).stdout;
  } catch (error) {
    if (!(error instanceof RenderFailure)) throw error;
    const advice = PLUGINS_OFF.test(error.message) ? '; Keelguard runs no plugins, so pipe the rendered text in' : '';
    throw new RenderFailure(error.message.replace(CREDENTIALS, '') + advice);
  }
}

function findKustomize(runner: Runner): [program: string, verb: string] {
  const kustomize = runner.find('kustomize');
  if (kustomize) return [kustomize, 'build'];
  const kubectl = runner.find('kubectl');
  if (kubectl) return [kubectl, 'kustomize'];
  throw new UserError('neither kustomize nor kubectl is on PATH');
}
