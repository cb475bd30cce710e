import type { Skipped } from '../manifest/file.js';
import { groupBy } from '../object/maps.js';
import { counted, listed } from '../object/show.js';
import { isKnownVersion, nearestVersion } from '../release/version.js';
import type { CheckResult } from './result.js';
import { reachesSeverity, summarize } from './summary.js';
import type { Painter } from './terminal.js';

export function formatSummary(result: CheckResult, paint: Painter): string {
  const { files, objects, valid, invalid, unchecked, errors, warnings, excepted, old } = summarize(result);
  const statuses = [`${valid} valid`, `${invalid} invalid`, ...(unchecked > 0 ? [`${unchecked} unchecked`] : [])];
  const findings = [
    counted(errors, 'error'),
    counted(warnings, 'warning'),
    ...(old === undefined ? [] : [`${errors + warnings - old} of them new`]),
    ...(excepted > 0 ? [`${excepted} excepted`] : []),
  ];
  const colour = reachesSeverity(result, 'error') ? 'red' : reachesSeverity(result, 'warning') ? 'yellow' : 'green';
  const verdict = paint(colour, `${findings.join(', ')}.`);
  const passedOver = describeSkipped(result.skipped);
  const unseen = result.notRendered > 0 ? ` ${result.notRendered} not rendered.` : '';
  const unfetched = result.notFetched ? ` --allow-remote would fetch ${counted(result.notFetched, 'thing')}.` : '';
  return `${counted(objects, 'object')} in ${counted(files, 'file')}: ${statuses.join(', ')}.${passedOver}${unseen}${unfetched} ${verdict} ${nameReleases(result)}`;
}

function nameReleases({ kubernetesVersions, upgradeFrom }: CheckResult): string {
  const names = kubernetesVersions.map((asked) =>
    isKnownVersion(asked) ? asked : `${nearestVersion(asked)} (for ${asked})`,
  );
  return `Judged as Kubernetes ${listed(names)}${upgradeFrom ? `, for an upgrade from ${upgradeFrom}` : ''}.`;
}

/** A sentence to append, or nothing. */
export function describeSkipped(skipped: readonly Skipped[]): string {
  const reasons = [...groupBy(skipped, ({ reason }) => reason)].map(([reason, { length }]) => `${reason}: ${length}`);
  return skipped.length > 0 ? ` ${skipped.length} skipped (${reasons.join(', ')}).` : '';
}
