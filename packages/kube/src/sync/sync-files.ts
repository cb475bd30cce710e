// `keelguard sync`: load, plan, check and apply, over the same objects.

import { type Config, EMPTY_CONFIG } from '@keelguard/core/config/config';
import { versionsToJudge } from '@keelguard/core/engine/ruleset';
import { pluginsSettled } from '@keelguard/core/host/plugins/running';
import { labelOf } from '@keelguard/core/labels/instance/mark';
import type { ManifestFile } from '@keelguard/core/manifest/file';
import { usesVariable } from '@keelguard/core/manifest/filled-source';
import { counted, listed } from '@keelguard/core/object/show';
import { isKnownVersion } from '@keelguard/core/release/version';
import { noticesOf } from '@keelguard/core/report/notices';
import type { CheckResult } from '@keelguard/core/report/result';
import { summarize } from '@keelguard/core/report/summary';
import { checkInputs } from '@keelguard/core/workflows/check/check-files';
import type { LiveCluster } from '@keelguard/core/workflows/check/clusters';
import { toFiles } from '@keelguard/core/workflows/library-input';
import { type Input, load } from '@keelguard/core/workflows/load/load';
import type { Client } from '../client/client.js';
import { discover } from '../client/discovery.js';
import { clusterApisOf, withClusterSchemas } from '../live/built-in-schemas.js';
import { fetchVersion } from '../live/version.js';
import { applyPlan, planWhenVacant, untilApplied } from './apply.js';
import { describeHooks } from './chart-doubts.js';
import { confirmAdmission } from './confirm-admission.js';
import { declarationsOf } from './declarations.js';
import { snapshotOf } from './declared.js';
import { HiddenObjects } from './hidden.js';
import { readLiveCluster } from './live-cluster.js';
import type { StoreOptions } from './options.js';
import type { Plan } from './plan.js';
import { renderFor, type UnrenderedInput } from './rendering.js';
import { refusal, type SyncResult } from './result.js';
import { resultOf, startRun } from './run.js';
import { settleByDryRun } from './second-opinion.js';
import { withoutSecrets } from './secrets.js';
import type { Recheck } from './standing-faults.js';

export type SyncInput = UnrenderedInput & { config?: Config; now: Date };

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
  const run = startRun(client, { ...options, keep: (id) => hidden?.reasonToKeep(id) ?? options.keep?.(id) });

  const [discovery, version] = await Promise.all([discover(run.client), fetchVersion(run.client)]);
  const target = { namespace, kubernetesVersion: version.gitVersion, served: discovery.apis };
  const rendered = await renderFor(target, given);
  for (const warning of rendered.warnings) run.warn(warning);

  const { files, skipped } = rendered;
  const { config = EMPTY_CONFIG, now } = given;
  const { minorVersion: told } = version;
  const cluster = clusterApisOf(discovery, told ?? versionsToJudge({ config })[0]);
  const kubernetesVersion = cluster.version;
  const settings = { namespace, config: forOneCluster(config, app), kubernetesVersion, cluster, isOneCluster: true };
  const input = load({ ...settings, files, skipped });
  const renderDoubts = [...describeHooks(input), ...rendered.doubts];
  if (renderDoubts.length > 0) return { result: resultOf(run, refusal(renderDoubts)) };
  hidden = new HiddenObjects(rendered.hidden, namespace, config.vars);
  const { objects, doubts, emptyPipes, passedOver, blanks } = declarationsOf(input);
  if (objects.length > 0 && !options.allowEmpty)
    doubts.push(...emptyPipes.map((pipe) => `${pipe} brought no objects; if that is meant, give --allow-empty`));
  if (passedOver.length > 0) run.warn(`passed over what is no manifest: ${listed(passedOver, 'and', 5)}`);
  if (doubts.length > 0) return { result: resultOf(run, refusal(doubts)) };

  const desired = {
    additions: objects.map(({ object, place, origin }) => ({ object: snapshotOf(object), place, origin })),
    blanks: [...blanks, ...rendered.blanks, ...hidden.blanks],
    variables: [...config.vars.keys()],
  };
  let check: CheckResult | undefined;
  let live: LiveCluster | undefined;
  async function objectionsTo(plan: Plan): Promise<string[]> {
    const forgotten = plan.parent.recorded.variables.filter((name) => !config.vars.has(name));
    const unfilled = forgotten.flatMap((name) => objectionToForgetting(name, [...files, ...rendered.hidden]));
    if (unfilled.length > 0) return unfilled;
    live = await readLiveCluster(run, plan, input.rules);
    const reader = { client: run.client, discovery: plan.discovery, warn: run.warn };
    const request = {
      cluster: clusterApisOf(plan.discovery, kubernetesVersion),
      isVersionTold: told !== undefined,
      crds: live.crds ?? [],
    };
    const checkOf = async (one: Input): Promise<CheckResult> => {
      const result = checkInputs(await withClusterSchemas(reader, [one], request), { now, live });
      await pluginsSettled();
      return result;
    };
    check = await checkOf(input);
    // A mutating policy that the source brings may not be in force yet.
    const isMutated = input.rules.mutatingPolicies.some(({ isDelivered }) => isDelivered);
    if (!told || !isKnownVersion(told) || isMutated) check = await settleByDryRun(run, plan, input, check);
    const recheck: Recheck = (others) => checkOf(load({ ...settings, files: toFiles(others, 'live') }));
    check = await confirmAdmission(run, plan, { input, check, recheck });
    if (objects.length > 0) for (const notice of noticesOf(check)) run.warn(notice);
    const { errors } = summarize(check);
    return errors > 0 ? [`the check found ${counted(errors, 'error')}`] : [];
  }

  const result = await untilApplied(run, async (isFirst) => {
    const pending = await planWhenVacant(run, desired, isFirst ? discovery : undefined);
    const objections = await objectionsTo(pending.plan);
    return applyPlan(run, pending, { objections, beforeWriting });
  });
  return { result: withoutSecrets(result, objects, live), check };
}

function objectionToForgetting(name: string, files: readonly ManifestFile[]): string[] {
  const user = files.find((file) => usesVariable(file, name));
  if (!user) return [];
  return [
    `${user.source.file}: the source's last run had a value for the variable ${name}, and this one would leave its placeholder as it is; give --var ${name}=VALUE`,
  ];
}

/** One sync is one cluster, so the config's sets do not count. */
function forOneCluster(config: Config, app: string | undefined): Config {
  const ofApp = app === undefined ? [] : [{ app, match: {}, sparesNothing: true as const }];
  return { ...config, sets: [], labels: { ...config.labels, stamp: [...config.labels.stamp, ...ofApp] } };
}
