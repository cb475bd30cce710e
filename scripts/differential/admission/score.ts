// Holds the findings of a check against what the cluster did.
import type { KubeObject } from '../../../packages/core/src/object/identity.js';
import type { ReportedFinding } from '../../../packages/core/src/report/report.js';
import type { Answer } from './stage.js';

export type Score = 'agreed' | 'false alarm' | 'missed' | 'crash';

export interface Trial {
  subject: KubeObject;
  /** All else that the check was given. */
  surroundings: KubeObject[];
  server: Answer;
  /** Of every object, since a sum may be reported on any that is part of it. */
  findings: ReportedFinding[];
}

const CAUSES: [cause: string, message: RegExp][] = [
  ['Pod Security', /violates PodSecurity/],
  ['Pod Security label', /pod-security\.kubernetes\.io/],
  ['quota: demanded field', /failed quota/],
  ['quota: exceeded', /exceeded quota/],
  ['LimitRange', /usage per|limit to request ratio/],
  ['a request above its limit', /must be less than or equal to \S+ limit/],
  ['class', /priority|PreemptionPolicy|Overhead/i],
];

export function causeOf({ server: { message, isByController } }: Trial): string {
  const [cause] = CAUSES.find(([, pattern]) => pattern.test(message)) ?? [];
  return cause ?? (isByController ? 'invalid only as a pod or claim' : 'invalid');
}

/**
 * Where only some replicas fit, silence is a miss, and to say that there would be no pods is a false alarm. The pods of a
 * Job can take turns, so a warning of the quota is enough there. Any other workload stays short for good, and needs an error.
 */
export function scoreOf({ subject, server: { outcome }, findings }: Trial): Score {
  if (findings.some(({ rule, message }) => message.startsWith(`the rule ${rule} failed on `))) return 'crash';
  const errors = findings.filter(({ severity }) => severity === 'error');
  if (outcome === 'accepted') return errors.length > 0 ? 'false alarm' : 'agreed';
  if (outcome === 'refused') return errors.length > 0 ? 'agreed' : 'missed';
  if (errors.some(({ message }) => /no pods(?! that can start)/.test(message))) return 'false alarm';
  const isWarned = subject.kind.endsWith('Job') && findings.some(({ rule }) => rule === 'admission/quota');
  return errors.length > 0 || isWarned ? 'agreed' : 'missed';
}

/** For an accepted pod or workload, whether only one side warns of a Pod Security level. */
export function differsInWarning({ subject, surroundings, server, findings }: Trial): boolean {
  // The findings may be those of another Pod.
  if (subject.kind === 'Namespace' || surroundings.some(({ kind }) => kind === 'Pod')) return false;
  const theirs = server.warnings.some((warning) => warning.includes('would violate PodSecurity'));
  return server.outcome === 'accepted' && theirs !== findings.some(({ rule }) => rule === 'admission/pod-security');
}
