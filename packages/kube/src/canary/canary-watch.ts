// A CanaryWatch as it is stored, and its spec parsed.

import { type LabelWatch, parseLabelWatch } from '@keelguard/core/labels/watch';
import { durationBetween } from '@keelguard/core/object/duration';
import type { JsonObject } from '@keelguard/core/object/json';
import { dnsSubdomainProblem } from '@keelguard/core/object/names';
import { parsedAs, UserError } from '@keelguard/core/object/user-error';
import type { meta } from '@keelguard/core/release/types';
import { CANARY_WATCH } from '@keelguard/core/schema/own/index';
import type { LiveObject, Resource } from '../client/resource.js';
import type { Criteria, HandOver } from './analysis.js';
import type { Candidate } from './records.js';
import type { Baseline } from './stable.js';

/** The status's reason from the end of a period that has passed until the stable Deployment is changed. */
export const PROMOTING = 'Promoting';

export interface WatchStatus extends JsonObject {
  phase?: 'Pending' | 'Running' | 'Succeeded' | 'Failed';
  reason?: string;
  message?: string;
  canary?: Candidate;
  startedAt?: string;
  lastGap?: string;
  stable?: Baseline;
  handOver?: HandOver;
}

export interface FailureStatus extends JsonObject {
  failedTemplates?: { name: string; templateHash: string }[];
  /** The replicas that the controller took from the Deployment that failed last. */
  heldReplicas?: number;
  /** That Deployment has carried its invalidating label ever since. */
  stillInvalidated?: true;
}

export type CanaryWatch = LiveObject<{
  metadata: meta.ObjectMeta;
  spec?: {
    canaryDeployment?: string;
    stableDeployment?: string;
    initialDelay?: string;
    validationPeriod?: string;
    noUpdate?: boolean;
    labelWatch?: LabelWatch;
  };
  status?: WatchStatus & FailureStatus & { revision?: string };
}>;

export const CANARY_WATCHES: Resource<CanaryWatch> = CANARY_WATCH;

/** The Deployments that the spec names, and whether they are to be left alone. */
export interface DeploymentRefs {
  canary: string;
  /** Empty if none is named. */
  stable: string;
  noUpdate: boolean;
}

export interface CanarySpec extends Criteria {
  /** The end of the initial delay, in milliseconds since the epoch. */
  notBefore: number;
}

export function refsOf({ spec }: CanaryWatch): DeploymentRefs {
  return {
    canary: spec?.canaryDeployment ?? '',
    stable: spec?.stableDeployment ?? '',
    noUpdate: spec?.noUpdate === true,
  };
}

/** The CRD refuses such a name too, but a cluster's copy of the CRD may have been changed. */
export function problemWithNames({ canary, stable }: DeploymentRefs): string | undefined {
  const [ofCanary, ofStable] = [dnsSubdomainProblem(canary), stable && dnsSubdomainProblem(stable)];
  if (ofCanary) return `spec.canaryDeployment ${ofCanary}`;
  return ofStable ? `spec.stableDeployment ${ofStable}` : undefined;
}

/** A bad spec gives its error as a value, since a verdict that was given stands even then. */
export function parseSpec(watch: CanaryWatch): CanarySpec | UserError {
  const refs = refsOf(watch);
  const duration = (field: 'initialDelay' | 'validationPeriod'): number =>
    parsedAs(`spec.${field}`, durationBetween('0s', '8760h'))(watch.spec?.[field] ?? '');
  try {
    const problem = problemWithNames(refs);
    if (problem) throw new UserError(problem);
    if (refs.stable === refs.canary) throw new UserError('spec.stableDeployment is the canary itself');
    const selectors = parsedAs('spec.labelWatch', parseLabelWatch)(watch.spec?.labelWatch ?? {});
    const delayMs = duration('initialDelay');
    // The time of creation is cut to the second.
    const notBefore = delayMs && Date.parse(watch.metadata.creationTimestamp ?? '') + 1000 + delayMs;
    return { selectors, notBefore, periodMs: duration('validationPeriod') };
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}

/** If the status is about another canary than the spec now names, only its baseline still counts. */
export function statusOf(watch: CanaryWatch): WatchStatus {
  const { phase, reason, message, canary, startedAt, lastGap, stable, handOver } = watch.status ?? {};
  const isOfAnother = canary !== undefined && canary.name !== refsOf(watch).canary;
  return isOfAnother ? { stable } : { phase, reason, message, canary, startedAt, lastGap, stable, handOver };
}
