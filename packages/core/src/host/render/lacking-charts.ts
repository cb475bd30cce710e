// What is said of a chart whose dependencies are not at hand.
import type { BuildFailure } from '../../delivery/builds.js';
import { failureOfLack } from '../../delivery/outcomes.js';
import type { Lack } from '../../delivery/remote.js';
import type { Place, Written } from '../../manifest/written.js';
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

/** It has the place and the rule of the gravest cause, and tells of every download that failed. */
export function lackOf(missing: readonly MissingChart[]): RenderFailure {
  const gravity = ({ lack }: MissingChart): number =>
    lack?.isCertain ? 3 : !lack ? 0 : lack.cause === 'unfetched' ? 1 : 2;
  const [{ place, lack } = {}, ...others] = missing.toSorted((a, b) => gravity(b) - gravity(a));
  const failed = others.flatMap((one) => (one.lack && one.lack.cause !== 'unfetched' ? one.lack.reason : []));
  // A chart is named once for each of its aliases.
  const charts = [...new Set(missing.map((one) => stringAt(one.dependency, 'name')))].join(', ');
  const start = `its charts folder lacks ${charts}`;
  return lack
    ? new RenderFailure(`${start}: ${[...new Set([lack.reason, ...failed])].join('; ')}`, {
        ...failureOfLack(lack),
        place,
      })
    : new RenderFailure(`${start}; run "helm dependency build"`, { isCertain: false, place });
}

/** A check renders the chart all the same, with the range. */
export function staleLockFor(dependency: Written): BuildFailure {
  const message = `its lock file is out of step with the dependency ${stringAt(dependency.value, 'name')}, so "helm dependency build" fails; run "helm dependency update"`;
  return { message, isCertain: true, isRendered: true, place: dependency.placeOf(['version']) };
}
