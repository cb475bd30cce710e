// What one object means to each quota of its namespace: its own refusals, its facts and its questions.
import type { FieldPath } from '../../../../object/field-path.js';
import type { Finding } from '../../../../object/finding.js';
import { groupKind, type KubeObject } from '../../../../object/identity.js';
import { stringAt } from '../../../../object/json.js';
import { isLive } from '../../../../object/live.js';
import { controllerOf } from '../../../../object/metadata.js';
import type { Context, Index, Inventory } from '../../../../object/rule.js';
import type { AtHand } from '../../../../object/surroundings.js';
import type { core } from '../../../../release/types.js';
import { hasUnknown, isCreated, manifestOf } from '../amounts/circumstances.js';
import { refusalsOf } from './alone.js';
import { printOf } from './consumers.js';
import { OF_THE_QUOTA } from './excess.js';
import type { Fact, Share } from './facts.js';
import { asAdmitted, oldSharesOf } from './old-shares.js';
import { type Quota, quotaOf } from './quota.js';
import { scalerOf } from './scalers.js';
import { isInScope } from './scopes.js';
import { chargesUnder, shareOf } from './shares.js';
import { rolloutOf } from './surge.js';
import { eachOf } from './tally.js';
import type { Charge } from './usage.js';
import { verdictsOf } from './verdicts.js';

type Path = FieldPath[number][];

export type Asked = {
  quota: Quota;
  print: string;
  /** Where to report each resource. */
  fields: Record<string, Path>;
};

export interface Bearing {
  findings: Finding[];
  facts: [key: string, fact: Fact][];
  /** An object that exists asks nothing, so they are worded on demand. */
  questions: (() => Asked)[];
}

const STRATEGY: Path = ['spec', 'strategy', 'rollingUpdate', 'maxSurge'];

/** The rule and its index each ask about the same object, one after the other. */
let last: { context: Context<KubeObject>; bearing: Bearing } | undefined;

export function bearingOf(
  object: KubeObject,
  context: Context<KubeObject>,
  quotas: readonly AtHand<core.ResourceQuota>[],
): Bearing {
  if (last?.context === context) return last.bearing;
  const bearing: Bearing = { findings: [], facts: [], questions: [] };
  const counted = asCounted(object, context);
  for (const found of quotas) addQuota(bearing, quotaOf(found), counted, context);
  last = { context, bearing };
  return bearing;
}

/** A Pod's update changes neither its amounts nor its phase, whatever the manifest shows. */
function asCounted(object: KubeObject, context: Context<KubeObject>): KubeObject {
  const { id, old, builtIn, madeFrom, isOldUntyped } = context;
  if (madeFrom || !builtIn) return object;
  if (id.kind !== 'Pod' || !old || isOldUntyped || isCreated(object, context)) return asAdmitted(object, context);
  const stored = asAdmitted(old, context) as core.Pod;
  const { activeDeadlineSeconds = stored.spec?.activeDeadlineSeconds } = (object as core.Pod).spec;
  return { ...stored, spec: { ...stored.spec, activeDeadlineSeconds } } as KubeObject;
}

function addQuota(bearing: Bearing, quota: Quota, object: KubeObject, context: Context<KubeObject>): void {
  const manifest = manifestOf(object, context);
  const { id, isOldUntyped } = manifest.context;
  const old = isOldUntyped ? undefined : manifest.context.old;
  const charges = chargesUnder(quota, object, context);
  const share = shareOf(quota, charges, object, context);
  const isItself = !context.madeFrom && groupKind(id) === 'ResourceQuota' && id.name === quota.name;
  const isAdmitted = isItself || isOldUntyped === true || (!old && isLive(manifest.object));
  const before = old && (share || !context.madeFrom) ? oldSharesOf(quota, old, manifest.context) : [];
  const added = isAdmitted && !isMadePod(context) ? [] : addedAmong(charges, before, context);
  const refusals = isInScope(quota, object, context) ? refusalsOf(quota, object, context, added) : [];
  bearing.findings.push(...refusals);

  const parts: Fact = context.madeFrom ? { isMade: true } : { isAdmitted, ...ownPartsOf(object, context, before) };
  const fact: Fact = { ...parts, share, isRefused: refusals.length > 0 };
  if (share || fact.before || fact.owner || fact.scaler || fact.rollout || isAdmitted)
    bearing.facts.push([quota.key, fact]);
  if (share || fact.rollout)
    bearing.questions.push(() => {
      const fields = Object.fromEntries(charges.map(({ resource, field }) => [resource, [...field]]));
      return { quota, print: printOf(id, fact), fields };
    });
  if (isItself) {
    const own = Object.keys(quota.hard).map((key): [string, Path] => [key, ['spec', 'hard', { key }]]);
    bearing.questions.push(() => ({ quota, print: OF_THE_QUOTA, fields: Object.fromEntries(own) }));
  }
}

const isMadePod = ({ id, madeFrom }: Context<KubeObject>): boolean => madeFrom !== undefined && id.kind === 'Pod';

/** A workload's pods are made again and again, so they are always new. */
function addedAmong(
  charges: readonly Charge[],
  before: readonly Share[],
  context: Context<KubeObject>,
): readonly Charge[] {
  const alike = isMadePod(context) ? [] : before.filter(({ kind }) => kind === context.id.kind);
  return charges.filter(({ resource, nanos }) => alike.every((share) => nanos > eachOf(share, resource)));
}

function ownPartsOf(object: KubeObject, context: Context<KubeObject>, before: Share[]): Fact {
  const controller = controllerOf(context.old ?? object);
  const rolls = groupKind(context.id) === 'Deployment.apps' && context.builtIn && !hasUnknown(context, 'strategy');
  return {
    before: before.length > 0 ? before : undefined,
    owner: controller ? { kind: stringAt(controller, 'kind'), name: stringAt(controller, 'name') } : undefined,
    scaler: scalerOf(object, context),
    rollout: rolls ? rolloutOf(object) : undefined,
  };
}

export function answer({ quota, print, fields }: Asked, index: Index<Fact>, inventory: Inventory): Finding[] {
  const verdicts = inventory.digest?.(index, quota.key, (witnesses) => verdictsOf(quota, witnesses))?.get(print) ?? [];
  return verdicts.map(({ resource, finding }) => ({ ...finding, field: fields[resource] ?? STRATEGY }));
}
