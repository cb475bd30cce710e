// Where the release that a check goes by is not quite the one that was asked for.
import type { Ruleset } from '../../engine/ruleset.js';
import type { FeatureGate } from '../../release/feature-gates.js';

export function noticesAboutRelease({ config, schemas: { release } }: Ruleset): string[] {
  const { targetVersion, version } = release;
  const notices = (Object.entries(config.featureGates) as [FeatureGate, boolean][])
    .filter(([gate, isOn]) => release.has(gate) !== isOn)
    .map(
      ([gate, isOn]) =>
        `featureGates: ${gate} has no effect in Kubernetes ${version}, ${isOn ? 'which has no such gate' : 'where it is always on'}`,
    );
  if (targetVersion === version) return notices;
  const unknowns = release.knowsAllKinds
    ? "with the cluster's own kinds and fields"
    : 'and an unknown field or kind is only a warning unless it looks like a slip';
  return [
    `Keelguard does not know Kubernetes ${targetVersion}, so it judges by the rules of ${version}, ${unknowns}`,
    ...notices,
  ];
}
