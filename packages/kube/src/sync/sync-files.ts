// `keelguard sync`: reads and checks manifests, and hands them to the store.

import { type Config, EMPTY_CONFIG } from '@keelguard/core/config/config';
import { readDeclarations } from '@keelguard/core/engine/declarations';
import { HiddenObjects } from '@keelguard/core/engine/hidden';
import type { LiveCluster } from '@keelguard/core/engine/live-cluster';
import type { Settings } from '@keelguard/core/engine/setup';
import { pluginsSettled } from '@keelguard/core/host/plugins/running';
import { labelOf } from '@keelguard/core/labels/instance/mark';
import type { ManifestFile } from '@keelguard/core/manifest/file';
import { usesVariable } from '@keelguard/core/manifest/filled-source';
import { stringAt } from '@keelguard/core/object/json';
import { counted, listed } from '@keelguard/core/object/show';
import { noticesOf } from '@keelguard/core/report/notices';
import type { CheckResult } from '@keelguard/core/report/result';
import { summarize } from '@keelguard/core/report/summary';
import { checkFiles } from '@keelguard/core/workflows/check/check-files';
import type { Client } from '../client/client.js';
import { discover } from '../client/discovery.js';
import { configForVersion, fetchMinorVersion, fetchVersion, versionToCheckAs } from '../live/version.js';
import { snapshotOf } from './declared.js';
import { readLiveCluster } from './live-cluster.js';
import type { StoreOptions } from './options.js';
import { renderFor, type UnrenderedInput } from './rendering.js';
import { refusal, type SyncResult } from './result.js';
import { resultOf } from './run.js';
import { withoutSecrets } from './secrets.js';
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
  const {
    doubts: misgivings,
    warnings,
    ...rendered
  } = await renderFor(
    {
      namespace,
      kubernetesVersion: stringAt(await fetchVersion(run.client), 'gitVersion') || undefined,
      served: discovery.apis,
    },
    given,
  );
  for (const warning of warnings) run.warn(warning);
  if (misgivings.length > 0) return { result: resultOf(run, refusal(misgivings)) };
  const input = { ...given, ...rendered };
  hidden = new HiddenObjects(input.hidden, namespace, input.config?.vars);

  const settings = { ...input, namespace, ...settingsFor(input.config ?? EMPTY_CONFIG, app, minor, run.warn) };
  const { objects, doubts, emptyPipes, passedOver, blanks, reads } = readDeclarations({
    ...settings,
    live: { served: discovery.resources },
  });
  if (objects.length > 0 && !options.allowEmpty)
    doubts.push(...emptyPipes.map((pipe) => `${pipe} brought no objects; if that is meant, give --allow-empty`));
  if (passedOver.length > 0) run.warn(`passed over what is no manifest: ${listed(passedOver, 'and', 5)}`);
  if (doubts.length > 0) return { result: resultOf(run, refusal(doubts)) };

  const desired = {
    additions: objects.map(({ object, place, origin }) => ({ object: snapshotOf(object), place, origin })),
    blanks: [...blanks, ...(input.blanks ?? []), ...hidden.blanks],
    variables: [...(input.config?.vars.keys() ?? [])],
  };
  let check: CheckResult | undefined;
  let live: LiveCluster | undefined;
  const result = await store.applyAfter(
    desired,
    async (plan) => {
      const forgotten = plan.parent.recorded.variables.filter((name) => !desired.variables.includes(name));
      const unfilled = forgotten.flatMap((name) => objectionToForgetting(name, [...input.files, ...input.hidden]));
      if (unfilled.length > 0) return unfilled;
      // The files are read again, since the check needs the cluster's objects, which only the plan has found.
      const files = input.files.map((file) => ({ ...file, mustHaveDocument: false }));
      live = await readLiveCluster(run, plan, reads);
      check = checkFiles({ ...settings, files, live });
      await pluginsSettled();
      if (objects.length > 0) for (const notice of noticesOf(check)) run.warn(notice);
      const { errors } = summarize(check);
      return errors > 0 ? [`the check found ${counted(errors, 'error')}`] : [];
    },
    beforeWriting,
  );
  return { result: withoutSecrets(result, objects, live), check };
}

function objectionToForgetting(name: string, files: readonly ManifestFile[]): string[] {
  const user = files.find((file) => usesVariable(file, name));
  if (!user) return [];
  return [
    `${user.source.file}: the source's last run had a value for the variable ${name}, and this one would leave its placeholder as it is; give --var ${name}=VALUE`,
  ];
}

/** One sync is one cluster, whose own version counts. */
function settingsFor(
  written: Config,
  app: string | undefined,
  minor: number | undefined,
  warn: (text: string) => void,
): Pick<Settings, 'config' | 'kubernetesVersion'> {
  const stamp = [
    ...written.labels.stamp,
    ...(app === undefined ? [] : [{ app, match: {}, sparesNothing: true as const }]),
  ];
  const config = { ...written, sets: [], labels: { ...written.labels, stamp } };
  return { config: configForVersion(config, minor, warn), kubernetesVersion: versionToCheckAs(minor) };
}
