// What is said of a chart whose dependencies are not at hand.
import { failureOfLack } from '../../delivery/outcomes.js';
import type { Lack } from '../../delivery/remote.js';
import { type Json, stringAt } from '../../object/json.js';
import { show } from '../../object/show.js';
import { RenderFailure } from './failure.js';

const NAMED_REPOSITORY = /^(?:@|alias:)/;

export interface MissingChart {
  /** Its entry in Chart.yaml. */
  dependency: Json;
  /** Undefined if it has no URL to ask. */
  lack?: Lack;
}

/** It gives the gravest cause. */
export function lackOf(missing: readonly MissingChart[]): RenderFailure {
  const gravity = ({ lack }: MissingChart): number =>
    lack?.isCertain ? 3 : !lack ? 0 : lack.cause === 'unfetched' ? 1 : 2;
  const [{ dependency = null, lack } = {}] = missing.toSorted((a, b) => gravity(b) - gravity(a));
  // A chart is named once for each of its aliases.
  const charts = [...new Set(missing.map((one) => stringAt(one.dependency, 'name')))].join(', ');
  const start = `its charts folder lacks ${charts}`;
  if (lack) return new RenderFailure(`${start}: ${lack.reason}`, failureOfLack(lack));
  const repository = stringAt(dependency, 'repository');
  const remedy = NAMED_REPOSITORY.test(repository)
    ? `only "helm repo add" tells where ${show(repository)} is, so write the repository's URL in its place, or run`
    : 'run';
  return new RenderFailure(`${start}; ${remedy} "helm dependency build"`, { isCertain: false });
}
