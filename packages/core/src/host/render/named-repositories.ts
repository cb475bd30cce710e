// A dependency may name its repository as `@name`, which only the user's `helm repo add` gives a URL.
import { repositoryNameIn } from '../../delivery/chart-dependencies.js';
import type { Lack, Remote } from '../../delivery/remote.js';
import { stringAt } from '../../object/json.js';
import { show } from '../../object/show.js';
import { addedRepositories } from '../helm-settings.js';
import type { Environment } from '../process-context.js';

/** The same one if it has a URL, or the name is not known. */
export function withRepositoryUrl(remote: Remote, env: Environment): Remote {
  const name = remote.kind === 'chart' && repositoryNameIn(remote.url);
  const added = name && addedRepositories(env).find((entry) => entry.name === name);
  return added ? { ...remote, url: stringAt(added, 'url') } : remote;
}

export function unknownRepository(name: string): Lack {
  const reason = `Helm knows no repository ${show(name)}; run "helm repo add", or write the repository's URL`;
  return { cause: 'unfetched', reason };
}

export function refusedByFlux(name: string): Lack {
  const reason = `Flux cannot find a repository by the name ${show(name)}; write its URL, or commit Chart.lock`;
  return { cause: 'missing', reason, isCertain: true };
}
