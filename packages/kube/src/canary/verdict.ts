import { type Invalidation, lookAtCanary, type WatchSelectors } from '@keelguard/core/labels/watch';
import type { DeploymentRecord, PodRecord } from './records.js';

export const PERIOD_PASSED = 'PeriodPassed';

export interface CanaryVerdict {
  phase: 'Succeeded' | 'Failed';
  reason: string;
  message: string;
  invalidations: Invalidation[];
}

export function success(message: string): CanaryVerdict {
  return { phase: 'Succeeded', reason: PERIOD_PASSED, message, invalidations: [] };
}

export function failure(reason: string, message: string, invalidations: Invalidation[] = []): CanaryVerdict {
  return { phase: 'Failed', reason, message, invalidations };
}

/** The failure that the labels give, if any. */
export function labelFailure(
  selectors: WatchSelectors,
  deployment: DeploymentRecord,
  pods?: PodRecord[],
): CanaryVerdict | undefined {
  const { failed, message, invalidations } = lookAtCanary(selectors, { deployment, pods });
  return failed ? failure('Invalidated', message, invalidations) : undefined;
}
