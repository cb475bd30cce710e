// Joins the facts of a quota into one record for each object, so that nothing is counted twice.
import { groupKind, type Identity, identityKey } from '../../../../object/identity.js';
import { canonicalJson } from '../../../../object/json.js';
import { getOrCreate, groupBy } from '../../../../object/maps.js';
import type { Witness } from '../../../../object/rule.js';
import type { Fact, Reference, Rollout, Scaler, Share } from './facts.js';
import { isReplicated } from './shares.js';

export interface Holding extends Share {
  /** Tells the question that a finding about it answers. */
  print: string;
  isMade: boolean;
  /** How many of `count` are certain. */
  sure: number;
}

export interface Consumer {
  id: Identity;
  /** Whether the input has it. */
  isGiven: boolean;
  isRemoved?: boolean;
  isInvalid?: boolean;
  holdings: Holding[];
  /** What it held before the input was applied. */
  before: Share[];
  owner?: Reference;
  scaler?: Scaler;
  rollout?: Rollout & { print: string };
}

/** What names the thing that it makes by adding a suffix to its own name. */
const SUFFIXING = ['Deployment', 'Rollout', 'DeploymentConfig', 'CronJob'];
const CONTROLLED = ['Pod', 'ReplicaSet', 'ReplicationController', 'Job', 'PersistentVolumeClaim'];
const LONGEST_CHAIN = 3;

const keyOf = ({ kind, name }: Reference): string => `${kind}/${name}`;

export function printOf(id: Identity, fact: Fact): string {
  return `${identityKey(id)} ${canonicalJson(fact)}`;
}

export function consumersOf(witnesses: readonly Witness<Fact>[]): Consumer[] {
  const all = definitionsOf(witnesses).map(consumerOf);
  const independent = withoutDependants(all).map((one) =>
    one.isRemoved ? { ...one, holdings: [], scaler: undefined } : one,
  );
  heedScalers(independent);
  heedStoredClaims(independent);
  return independent;
}

/** The facts of each object, from its last definition. An object with no name is never another's definition. */
function definitionsOf(witnesses: readonly Witness<Fact>[]): Witness<Fact>[][] {
  const byObject = new Map<string, Map<string, Witness<Fact>>>();
  const places = new Map<string, string>();
  for (const [index, witness] of witnesses.entries()) {
    const { id, fact, file, variant } = witness;
    const key = id.name ? identityKey(id) : `#${index}`;
    const place = `${variant}\n${file}`;
    if (places.get(key) !== place) byObject.set(key, new Map());
    places.set(key, place);
    byObject.get(key)?.set(fact.isMade ? `${fact.share?.kind} ${fact.share?.claim}` : '', witness);
  }
  return [...byObject.values()].map((parts) => [...parts.values()]);
}

function consumerOf(witnesses: readonly Witness<Fact>[]): Consumer {
  const [{ id, isStored, isRemoved, isInvalid }] = witnesses as [Witness<Fact>];
  const own = witnesses.find(({ fact }) => !fact.isMade)?.fact ?? {};
  const shares = witnesses.flatMap(({ fact }) => fact.share ?? []);
  const holdings = witnesses.flatMap(({ fact }): Holding[] => {
    const { share, isMade = false, isRefused } = fact;
    if (!share || (isRefused && (isMade || !isStored))) return [];
    const sure = share.doubt || share.isPassing ? 0 : share.count;
    return [{ ...share, print: isStored ? '' : printOf(id, fact), isMade, sure }];
  });
  const before = own.before ?? (isStored || own.isAdmitted ? shares : []);
  const rollout = own.rollout && !isStored ? { ...own.rollout, print: printOf(id, own) } : undefined;
  return {
    id,
    isGiven: !isStored,
    isRemoved,
    isInvalid,
    holdings,
    before,
    owner: own.owner,
    scaler: own.scaler,
    rollout,
  };
}

/** A workload stands for its ReplicaSets and Pods. If its old version is not at hand, they tell what it held. */
function withoutDependants(all: readonly Consumer[]): Consumer[] {
  const byName = new Map(all.map((one) => [keyOf(one.id), one]));
  const ownerOf = ({ id, owner }: Consumer): Consumer | undefined => {
    if (!owner || !CONTROLLED.includes(id.kind)) return undefined;
    const stem = owner.name.replace(/-[^-]+$/, '');
    const keys = [
      keyOf(owner),
      ...(CONTROLLED.includes(owner.kind) ? SUFFIXING.map((kind) => keyOf({ kind, name: stem })) : []),
    ];
    return keys.flatMap((key) => byName.get(key) ?? [])[0];
  };
  const rootOf = (one: Consumer, steps = LONGEST_CHAIN): Consumer => {
    const owner = steps > 0 ? ownerOf(one) : undefined;
    const root = owner && rootOf(owner, steps - 1);
    return root?.holdings.some(({ isMade }) => isMade) ? root : one;
  };
  // The claim of an ephemeral volume is counted with its pod, whichever workload that belongs to.
  const families = groupBy(
    all.filter(({ id, owner }) => !(groupKind(id) === 'PersistentVolumeClaim' && owner?.kind === 'Pod')),
    (one) => rootOf(one),
  );
  return [...families].map(([root, members]) => {
    if (root.before.length > 0) return root;
    const shares = members.flatMap(({ id, before }) => before.filter(({ kind }) => kind === id.kind));
    const hasPods = shares.some(({ kind }) => kind === 'Pod');
    return { ...root, before: hasPods ? shares : members.flatMap(({ before }) => before) };
  });
}

function heedScalers(consumers: readonly Consumer[]): void {
  const scalers = new Map<string, Scaler[]>();
  for (const { scaler, isGiven } of consumers)
    if (scaler)
      getOrCreate(scalers, keyOf(scaler.target), () => []).push(
        isGiven ? scaler : { ...scaler, leastBefore: scaler.least },
      );
  for (const consumer of consumers) {
    const own = scalers.get(keyOf(consumer.id)) ?? [];
    // KEDA makes a HorizontalPodAutoscaler, and itself scales below that one's minimum.
    const [horizontal] = own.filter(({ least }) => least !== undefined).sort((a, b) => (a.least ?? 0) - (b.least ?? 0));
    for (const holding of consumer.holdings.filter(isReplicated)) {
      // An autoscaler leaves a workload with no replicas alone.
      if (horizontal && holding.count > 0) {
        const { least = 0, most = Infinity } = horizontal;
        holding.count = Math.max(least, Math.min(holding.count, most));
        holding.sure = holding.sure > 0 ? least : 0;
        holding.doubt ??= 'an autoscaler may ask for fewer replicas';
      }
      if (holding.kind === 'Pod' && own.some(({ least }) => least === undefined)) {
        holding.sure = 0;
        holding.doubt = 'a VerticalPodAutoscaler may change the amounts';
      }
    }
    consumer.before = consumer.before.map((share) =>
      isReplicated(share) && share.count > 0
        ? { ...share, count: Math.max(share.count, horizontal?.leastBefore ?? 0) }
        : share,
    );
  }
}

/** A StatefulSet uses a claim of the right name that is there already. */
function heedStoredClaims(consumers: readonly Consumer[]): void {
  const stemOf = (name = ''): string => name.replace(/-\d+$/, '');
  const claims = consumers.filter(({ id }) => groupKind(id) === 'PersistentVolumeClaim' && /-\d+$/.test(id.name));
  const byStem = groupBy(claims, ({ id }) => stemOf(id.name));
  const less = (count: number, { claim }: Share): number =>
    Math.max(0, count - (byStem.get(stemOf(claim))?.length ?? 0));
  for (const consumer of consumers.filter(({ id }) => id.kind === 'StatefulSet')) {
    for (const holding of consumer.holdings.filter(({ claim }) => claim))
      Object.assign(holding, { count: less(holding.count, holding), sure: less(holding.sure, holding) });
    consumer.before = consumer.before.map((share) =>
      share.claim ? { ...share, count: less(share.count, share) } : share,
    );
  }
}
