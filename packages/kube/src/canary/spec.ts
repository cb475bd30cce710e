// A CanaryWatch, as it is stored.

import { type LabelWatch, parseLabelWatch } from '@keelguard/core/labels/watch';
import { durationBetween } from '@keelguard/core/object/duration';
import type { KubeObject } from '@keelguard/core/object/identity';
import { type JsonObject, objectAt, stringAt, valueAt } from '@keelguard/core/object/json';
import { dnsSubdomainProblem } from '@keelguard/core/object/names';
import { parsedAs, UserError } from '@keelguard/core/object/user-error';
import type { Candidate } from './records.js';
import type { Baseline } from './stable.js';
import type { Criteria, HandOver } from './trial.js';

/** The reason of a period that has passed, until the stable Deployment is changed. */
export const PROMOTING = 'Promoting';

export type Phase = 'Pending' | 'Running' | 'Succeeded' | 'Failed';

export interface WatchStatus extends JsonObject {
  phase?: Phase;
  reason?: string;
  message?: string;
  canary?: Candidate;
  startedAt?: string;
  lastGap?: string;
  stable?: Baseline;
  handOver?: HandOver;
}

export interface Targets {
  canary: string;
  /** Empty if none is named. */
  stable: string;
  noUpdate: boolean;
}

export interface Terms extends Criteria {
  /** In milliseconds. */
  notBefore: number;
}

export function targetsOf(watch: KubeObject): Targets {
  return {
    canary: stringAt(watch, 'spec', 'canaryDeployment'),
    stable: stringAt(watch, 'spec', 'stableDeployment'),
    noUpdate: valueAt(watch, 'spec', 'noUpdate') === true,
  };
}

/** The CRD refuses such a name too, but a cluster's copy of the CRD may have been changed. */
export function problemWithNames({ canary, stable }: Targets): string | undefined {
  const [ofCanary, ofStable] = [dnsSubdomainProblem(canary), stable && dnsSubdomainProblem(stable)];
  if (ofCanary) return `spec.canaryDeployment ${ofCanary}`;
  return ofStable ? `spec.stableDeployment ${ofStable}` : undefined;
}

/** What is wrong with the spec comes as a value, since a verdict that was given stands even then. */
export function termsOf(watch: KubeObject): Terms | UserError {
  const targets = targetsOf(watch);
  const duration = (field: string): number =>
    parsedAs(`spec.${field}`, durationBetween('0s', '8760h'))(stringAt(watch, 'spec', field));
  try {
    const problem = problemWithNames(targets);
    if (problem) throw new UserError(problem);
    if (targets.stable === targets.canary) throw new UserError('spec.stableDeployment is the canary itself');
    const selectors = parsedAs('spec.labelWatch', parseLabelWatch)(objectAt(watch, 'spec', 'labelWatch') as LabelWatch);
    const delayMs = duration('initialDelay');
    // The time of creation is cut to the second.
    const notBefore = delayMs && Date.parse(stringAt(watch, 'metadata', 'creationTimestamp')) + 1000 + delayMs;
    return { selectors, notBefore, periodMs: duration('validationPeriod') };
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}

/** Only the baseline if it is about another Deployment than the spec now names. */
export function statusOf(watch: KubeObject): WatchStatus {
  const { phase, reason, message, canary, startedAt, lastGap, stable, handOver } = objectAt(
    watch,
    'status',
  ) as WatchStatus;
  const isOfAnother = canary !== undefined && canary.name !== targetsOf(watch).canary;
  return isOfAnother ? { stable } : { phase, reason, message, canary, startedAt, lastGap, stable, handOver };
}
