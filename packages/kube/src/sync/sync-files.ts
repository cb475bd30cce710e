// `keelguard sync`: reads and checks manifests, and hands them to the store.
import {
  type CheckResult,
  type Config,
  checkFiles,
  counted,
  EMPTY_CONFIG,
  HiddenObjects,
  labelOf,
  listed,
  noticesOf,
  readDeclarations,
  type Settings,
  summarize,
  type UnrenderedInput,
} from '@keelguard/core/for-kube';
import { pluginsSettled } from '@keelguard/core/host';
import type { Client } from '../client/client.js';
import { discover } from '../client/discovery.js';
import { configForVersion, fetchMinorVersion, versionToCheckAs } from '../live/version.js';
import { readLiveCluster } from './live-cluster.js';
import type { StoreOptions } from './options.js';
import { renderFor } from './rendering.js';
import { refusal, type SyncResult } from './result.js';
import { resultOf } from './run.js';
import { ValidatorStore } from './store.js';

export type SyncInput = UnrenderedInput & Pick<Settings, 'config' | 'now'>;

export interface SyncFilesOptions extends StoreOptions {
  /** Also sets this application's instance mark, as `keelguard label` does. */
  app?: string;
}

export interface CheckedSync {
  result: SyncResult;
  /** Undefined if it was refused before the check. */
  check?: CheckResult;
}

/**
 * @param beforeWriting is called when the plan and the check have passed, unless it is a dry run
 * @throws UserError for a bad option, or if the cluster cannot be read
 */
export async function syncFiles(
  client: Client,
  given: SyncInput,
  { app, ...options }: SyncFilesOptions,
  beforeWriting?: () => void,
): Promise<CheckedSync> {
  if (app !== undefined) labelOf({ app });
  const namespace = options.namespace ?? client.namespace;
  let hidden: HiddenObjects | undefined;
  const store = new ValidatorStore(client, {
    ...options,
    keep: (id) => hidden?.reasonToKeep(id) ?? options.keep?.(id),
  });
  const { run } = store;

  const [discovery, minor] = await Promise.all([discover(run.client), fetchMinorVersion(run.client)]);
  const { doubts: misgivings, warnings, ...rendered } = await renderFor(run.client, discovery, namespace, given);
  for (const warning of warnings) run.warn(warning);
  if (misgivings.length > 0) return { result: resultOf(run, refusal(misgivings)) };
  const input = { ...given, ...rendered };
  hidden = new HiddenObjects(input.hidden, namespace, input.config?.vars);

  const settings = { ...input, namespace, ...settingsFor(input.config ?? EMPTY_CONFIG, app, minor, run.warn) };
  const { objects, doubts, emptyPipes, passedOver, reads } = readDeclarations({
    ...settings,
    live: { served: discovery.resources },
  });
  if (objects.length > 0 && !options.allowEmpty)
    doubts.push(...emptyPipes.map((pipe) => `${pipe} brought no objects; if that is meant, give --allow-empty`));
  if (passedOver.length > 0) run.warn(`passed over what is no manifest: ${listed(passedOver, 'and', 5)}`);
  if (doubts.length > 0) return { result: resultOf(run, refusal(doubts)) };

  for (const { object, place } of objects) store.add(object, place);
  let check: CheckResult | undefined;
  const result = await store.applyAfter(async (plan) => {
    // The files are read again, since the check needs the cluster's objects, which only the plan has found.
    const files = input.files.map((file) => ({ ...file, mustHaveDocument: false }));
    check = checkFiles({ ...settings, files, live: await readLiveCluster(run, plan, reads) });
    await pluginsSettled();
    if (objects.length > 0) for (const notice of noticesOf(check)) run.warn(notice);
    const { errors } = summarize(check);
    return errors > 0 ? [`the check found ${counted(errors, 'error')}`] : [];
  }, beforeWriting);
  return { result, check };
}

/** One sync is one cluster, whose own version counts. */
function settingsFor(
  written: Config,
  app: string | undefined,
  minor: number | undefined,
  warn: (text: string) => void,
): Pick<Settings, 'config' | 'kubernetesVersion'> {
  const stamp = [...written.labels.stamp, ...(app === undefined ? [] : [{ app, match: {} }])];
  const config = { ...written, sets: [], labels: { ...written.labels, stamp } };
  return { config: configForVersion(config, minor, warn), kubernetesVersion: versionToCheckAs(minor) };
}
