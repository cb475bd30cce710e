// What is said of a chart whose dependencies are not at hand.
import { failureOfLack } from '../../delivery/outcomes.js';
import type { Lack } from '../../delivery/remote.js';
import type { Place } from '../../manifest/written.js';
import { type Json, stringAt } from '../../object/json.js';
import { RenderFailure } from './failure.js';

export interface MissingChart {
  /** Its entry in Chart.yaml. */
  dependency: Json;
  /** That of its repository. */
  place?: Place;
  /** Undefined if it has no repository to ask. */
  lack?: Lack;
}

/** It gives the gravest cause. */
export function lackOf(missing: readonly MissingChart[]): RenderFailure {
  const gravity = ({ lack }: MissingChart): number =>
    lack?.isCertain ? 3 : !lack ? 0 : lack.cause === 'unfetched' ? 1 : 2;
  const [{ place, lack } = {}] = missing.toSorted((a, b) => gravity(b) - gravity(a));
  // A chart is named once for each of its aliases.
  const charts = [...new Set(missing.map((one) => stringAt(one.dependency, 'name')))].join(', ');
  const start = `its charts folder lacks ${charts}`;
  return lack
    ? new RenderFailure(`${start}: ${lack.reason}`, { ...failureOfLack(lack), place })
    : new RenderFailure(`${start}; run "helm dependency build"`, { isCertain: false, place });
}
