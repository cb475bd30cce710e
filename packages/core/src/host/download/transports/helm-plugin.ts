// A Helm repository that only a plugin of Helm can reach, such as one at s3:// or gs://.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { JsonObject } from '../../../object/json.js';
import { runProgram } from './program.js';
import { DownloadFailure, type Transfer } from './transport.js';

/**
 * @param added is the user's entry for the repository
 * @throws DownloadFailure
 */
export async function indexByPlugin(added: JsonObject, transfer: Transfer): Promise<Buffer> {
  await runHelm(['repo', 'update'], added, transfer);
  return readOnly(join(transfer.folder, 'indexes'), '-index.yaml', 'index');
}

/** @throws DownloadFailure */
export async function archiveByPlugin(url: string, added: JsonObject, transfer: Transfer): Promise<Buffer> {
  const [indexes, destination] = [join(transfer.folder, 'indexes'), join(transfer.folder, 'pulled')];
  for (const folder of [indexes, destination]) mkdirSync(folder, { recursive: true });
  // Helm gives a plugin the settings of the repository only for a chart that it finds in the index.
  const entries = { chart: [{ apiVersion: 'v2', name: 'chart', version: '1.0.0', urls: [url] }] };
  writeFileSync(join(indexes, `${added.name}-index.yaml`), JSON.stringify({ apiVersion: 'v1', entries }));
  await runHelm(['pull', '--destination', destination, '--', `${added.name}/chart`], added, transfer);
  return readOnly(destination, '', 'archive');
}

/** With a config and a cache of its own, but the user's plugins. */
async function runHelm(args: string[], added: JsonObject, transfer: Transfer): Promise<void> {
  const { folder } = transfer;
  const env = {
    HELM_REPOSITORY_CONFIG: join(folder, 'repositories.yaml'),
    HELM_REPOSITORY_CACHE: join(folder, 'indexes'),
    HELM_CACHE_HOME: join(folder, 'cache'),
    HELM_CONTENT_CACHE: join(folder, 'content'),
    HELM_DEBUG: undefined,
  };
  mkdirSync(env.HELM_REPOSITORY_CACHE, { recursive: true });
  writeFileSync(env.HELM_REPOSITORY_CONFIG, JSON.stringify({ repositories: [added] }), { mode: 0o600 });
  await runProgram('helm', args, transfer, { env });
}

/** Helm 3 ends well even if an update fails. What a plugin says may hold credentials, so it is left out. */
function readOnly(folder: string, ending: string, what: string): Buffer {
  const name = readdirSync(folder).find((one) => one.endsWith(ending));
  if (name) return readFileSync(join(folder, name));
  throw new DownloadFailure(`Helm and its plugins did not get the ${what}; "helm repo update" may tell why`);
}
