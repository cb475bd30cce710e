// How an object comes to its cluster, in words.
import { describeObject } from '../object/identity.js';
import { listed } from '../object/show.js';
import { declarationOf } from './finding-locator.js';
import type { ObjectFinding, ObjectResult } from './result.js';

const MAX_NAMED_CLUSTERS = 3;

/** Takes the file that the finding is reported in. Empty if there is nothing to tell. */
export type DeliveryTeller = (outcome: ObjectResult, finding: ObjectFinding, file: string) => string;

/** @param nameOf spells a file as the report does */
export function deliveryTellerFor(
  outcomes: readonly ObjectResult[],
  nameOf = (file: string): string => file,
): DeliveryTeller {
  const all = new Set(outcomes.flatMap(({ file, set }) => (file.via && set !== undefined ? set : [])));
  return (outcome, finding, file) => {
    const { via = [], renderedFrom, pin, download } = outcome.file;
    const { set } = outcome;
    const origin = outcome.document.source.file;
    const declaration = origin === file ? declarationOf(outcome) : undefined;
    // The chain tells which kustomization it is, but not which template.
    const namesOrigin = origin !== file && (download || renderedFrom === 'chart' || (renderedFrom && via.length === 0));
    const clusters = finding.clusters ?? (all.size > 1 && set !== undefined && all.has(set) ? [set] : []);
    return [
      namesOrigin && `rendered from ${download ? origin : nameOf(origin)}`,
      via.length > 0 && `via ${via.map(describeObject).join(' > ')}`,
      declaration && `from ${nameOf(declaration.file)}:${declaration.line}`,
      pin !== undefined && `as it is in ${pin}`,
      clusters.length > 0 &&
        `for ${clusters.length > 1 ? 'clusters' : 'cluster'} ${listed(
          clusters.map((name) => (name === '.' ? '"."' : name)),
          'and',
          MAX_NAMED_CLUSTERS,
        )}`,
    ]
      .filter(Boolean)
      .join(', ');
  };
}
