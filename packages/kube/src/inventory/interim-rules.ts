// What the webhook enforces between two configs, so that it refuses nothing that both would admit.
import type { Config } from '@keelguard/core/config/config';
import { kindsReadBy } from '@keelguard/core/engine/ruleset';
import { ServerRules } from '@keelguard/core/engine/server-rules';
import { matchesKind } from '@keelguard/core/object/rule';

/** The old rules while the next inventory fills, less any rule that is turned off and whose rights go with it. */
export function remainingRules(old: ServerRules, next: ServerRules): ServerRules {
  const kept = new Set([...next.enabled, ...next.mutatingPolicies].map(({ id }) => id));
  const leaving = [
    ...old.enabled.map((rule) => ({ id: rule.id, read: kindsReadBy(rule) })),
    ...old.mutatingPolicies.map(({ id, reads }) => ({ id, read: reads.flatMap(({ kinds }) => kinds) })),
  ].filter(({ id, read }) => !kept.has(id) && read.some((kind) => !matchesKind(next.needs.read, kind)));
  const shared = sharedWith(old, next);
  if (leaving.length === 0 && !shared) return old;
  const rules = new Map([...old.config.rules, ...leaving.map(({ id }) => [id, 'ignore'] as const)]);
  return new ServerRules({ ...(shared ?? old.config), rules });
}

/**
 * The next rules while some replicas still mutate by the old config, in steps. Each is to hold until the registration and the
 * other replicas have followed. There is none if the rules can hold in full at once.
 */
export function rulesWhileMutationsSpread(old: ServerRules, next: ServerRules): ServerRules[] {
  const shared = sharedWith(next, old);
  const steps = shared ? [shared] : [];
  // For stamps alone, the API server may call twice, and a policy that appends would then do so twice.
  if (old.stamps.length > 0 && old.mutatingPolicies.length === 0 && next.mutatingPolicies.length > 0) {
    const { labels, ...rest } = shared ?? next.config;
    steps.unshift({ ...rest, labels: { ...labels, stamp: old.config.labels.stamp }, mutatingPolicies: [] });
  }
  return steps.map((config) => new ServerRules(config));
}

/**
 * A write may be mutated by one config and validated by the other. So if their mutations may differ, only the requirements
 * and the team's rules of both can hold. Undefined if that leaves none out.
 */
function sharedWith({ config: own, ...rules }: ServerRules, other: ServerRules): Config | undefined {
  const hasPolicies = rules.mutatingPolicies.length + other.mutatingPolicies.length > 0;
  const { labels } = other.config;
  if (!hasPolicies && JSON.stringify(own.labels.stamp) === JSON.stringify(labels.stamp)) return undefined;
  const theirs = new Set(labels.require.map((entry) => JSON.stringify(entry)));
  const require = own.labels.require.filter((entry) => theirs.has(JSON.stringify(entry)));
  const addedRules = own.addedRules.filter(({ id }) => !hasPolicies || other.enabled.some((rule) => rule.id === id));
  const isWhole = require.length === own.labels.require.length && addedRules.length === own.addedRules.length;
  return isWhole ? undefined : { ...own, labels: { ...own.labels, require }, addedRules };
}
