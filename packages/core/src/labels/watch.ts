// The label watch: a canary is good until its Deployment, or one of its pods, carries the invalidation labels.

import { isAbsent, type Json, objectAt, stringAt } from '../object/json.js';
import { listed, show } from '../object/show.js';
import { type LabelSelector, parseSelector, type Selector } from './selector.js';
import { labelValue, SelectorError } from './syntax/requirement.js';

const SELECTOR_NAMES = ['deploymentInvalidationLabels', 'podInvalidationLabels'] as const;
const MAX_NAMED_OBJECTS = 3;

/** At least one must be given. */
export interface LabelWatch {
  deploymentInvalidationLabels?: string | LabelSelector | null;
  podInvalidationLabels?: string | LabelSelector | null;
}

export interface Labelled {
  metadata?: { name?: string; labels?: Readonly<Record<string, unknown>> | null } | null;
}

export interface CanaryObjects {
  deployment: Labelled;
  /** The canary's own pods. */
  pods?: readonly Labelled[];
}

export interface Invalidation {
  kind: 'Deployment' | 'Pod';
  name: string;
  /** In the string form. */
  selector: string;
  /** Those of the object's labels that the selector names. */
  labels: Record<string, string>;
}

export interface LabelVerdict {
  /** False only means that it has not failed so far. */
  failed: boolean;
  invalidations: Invalidation[];
  /** Empty unless it failed. */
  message: string;
}

export interface WatchSelectors {
  deployment: Selector;
  pods: Selector;
}

/**
 * One look at a canary.
 * @throws SelectorError for an empty or invalid selector, or for none
 */
export function watchLabels(watch: LabelWatch, canary: CanaryObjects): LabelVerdict {
  return lookAtCanary(parseLabelWatch(watch), canary);
}

/** @throws SelectorError */
export function parseLabelWatch(watch: LabelWatch): WatchSelectors {
  const stray = Object.keys(watch ?? {}).find((key) => !SELECTOR_NAMES.some((name) => name === key));
  if (stray !== undefined) throw new SelectorError(`${show(stray)} is neither ${SELECTOR_NAMES.join(' nor ')}`);
  if (SELECTOR_NAMES.every((name) => isAbsent(watch?.[name])))
    throw new SelectorError(`with neither ${SELECTOR_NAMES.join(' nor ')}, no label could fail the canary`);
  const parse = (name: keyof LabelWatch): Selector => {
    try {
      return parseInvalidation(watch[name]);
    } catch (error) {
      throw error instanceof SelectorError ? new SelectorError(`${name}: ${error.message}`) : error;
    }
  };
  return { deployment: parse('deploymentInvalidationLabels'), pods: parse('podInvalidationLabels') };
}

/**
 * An absent selector matches nothing.
 * @throws SelectorError
 */
export function parseInvalidation(written: LabelWatch[keyof LabelWatch]): Selector {
  const selector = parseSelector(written);
  if (!isAbsent(written) && selector.requirements.length === 0)
    throw new SelectorError('the selector is empty, so it would fail every canary; name a label');
  return selector;
}

export function lookAtCanary(selectors: WatchSelectors, { deployment, pods = [] }: CanaryObjects): LabelVerdict {
  const invalidations = [
    ...invalidationOf('Deployment', deployment, selectors.deployment),
    ...pods.flatMap((pod) => invalidationOf('Pod', pod, selectors.pods)),
  ];
  const message = listed(invalidations.map(describe), 'and', MAX_NAMED_OBJECTS);
  return { failed: invalidations.length > 0, invalidations, message };
}

function invalidationOf(kind: Invalidation['kind'], object: Labelled, selector: Selector): Invalidation[] {
  const all = objectAt(object as Json, 'metadata', 'labels');
  if (!selector.matches(all)) return [];
  const named = selector.requirements.flatMap(({ key }) => {
    const value = labelValue(all, key);
    return value === undefined ? [] : [[key, value] as const];
  });
  const name = stringAt(object as Json, 'metadata', 'name');
  return [{ kind, name, selector: String(selector), labels: Object.fromEntries(named) }];
}

function describe({ kind, name, selector, labels }: Invalidation): string {
  const carried = Object.entries(labels)
    .map(([key, value]) => `${key}=${value}`)
    .join(',');
  const object = `${kind} ${name || '(no name)'}`;
  if (carried === selector) return `${object} carries ${carried}`;
  return `${object} matches "${selector}"${carried && ` with ${carried}`}`;
}
