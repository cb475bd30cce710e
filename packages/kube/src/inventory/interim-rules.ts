// What the webhook enforces between two configs, so that it refuses nothing that both would admit.
import type { Config } from '@keelguard/core/config/config';
import { kindsReadBy } from '@keelguard/core/engine/ruleset';
import { ServerRules } from '@keelguard/core/engine/server-rules';
import { matchesKind } from '@keelguard/core/object/rule';

/** The old rules while the next inventory fills, less any rule that is turned off and whose rights go with it. */
export function remainingRules(old: ServerRules, next: ServerRules): ServerRules {
  const kept = new Set(next.enabled.map(({ id }) => id));
  const leaving = old.enabled
    .filter(({ id }) => !kept.has(id))
    .filter((rule) => kindsReadBy(rule).some((kind) => !matchesKind(next.needs.read, kind)));
  const labels = labelsOfBoth(old.config, next.config);
  if (leaving.length === 0 && !labels) return old;
  const rules = new Map([...old.config.rules, ...leaving.map(({ id }) => [id, 'ignore'] as const)]);
  return new ServerRules({ ...old.config, rules, labels: labels ?? old.config.labels });
}

/** The next rules while some replicas still stamp by the old config. Undefined if they can hold in full at once. */
export function rulesWhileStampsSpread(old: ServerRules, next: ServerRules): ServerRules | undefined {
  const labels = labelsOfBoth(next.config, old.config);
  return labels && new ServerRules({ ...next.config, labels });
}

/**
 * A write may be stamped by one config and validated by the other. So if their stamps differ, only the requirements of both
 * can hold. Undefined if that leaves none out.
 */
function labelsOfBoth({ labels: own }: Config, { labels: other }: Config): Config['labels'] | undefined {
  if (JSON.stringify(own.stamp) === JSON.stringify(other.stamp)) return undefined;
  const theirs = new Set(other.require.map((entry) => JSON.stringify(entry)));
  const require = own.require.filter((entry) => theirs.has(JSON.stringify(entry)));
  return require.length < own.require.length ? { ...own, require } : undefined;
}
