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

/** With the rule that must foretell each, if only one may. */
const CAUSES: [cause: string, message: RegExp, rule?: string][] = [
  ['Pod Security', /violates PodSecurity/, 'admission/pod-security'],
  ['Pod Security label', /pod-security\.kubernetes\.io/, 'kubernetes/security'],
  ['quota: demanded field', /failed quota/, 'admission/quota'],
  ['quota: exceeded', /exceeded quota/, 'admission/quota'],
  ['LimitRange', /usage per|limit to request ratio/, 'admission/limit-range'],
  ['a request above its limit', /must be less than or equal to \S+ limit/],
  ['class', /priority|PreemptionPolicy|Overhead/i],
];

const entryFor = ({ message }: Answer): (typeof CAUSES)[number] | undefined =>
  CAUSES.find(([, pattern]) => pattern.test(message));

export function causeOf({ server }: Trial): string {
  return entryFor(server)?.[0] ?? (server.isByController ? 'invalid only as a pod or claim' : 'invalid');
}

/** The gravest finding that could be about the server's cause. One about something else is right only by chance. */
export function foretoldBy({ server, findings }: Trial): 'error' | 'warning' | 'nothing' {
  const wanted = entryFor(server)?.[2];
  const fitting = findings.filter(({ rule }) =>
    wanted ? rule === wanted : /^(kubernetes\/|admission\/(pod|limit-range)$)/.test(rule),
  );
  if (fitting.length === 0) return 'nothing';
  return fitting.some(({ severity }) => severity === 'error') ? 'error' : 'warning';
}

/**
 * Where only some replicas fit, silence is a miss, and to say that there would be no pods is a false alarm. The pods of a
 * Job can take turns, so a warning of the quota is enough there. Any other workload stays short for good, and needs an error.
 */
export function scoreOf(trial: Trial): Score {
  const { subject, server, findings } = trial;
  if (findings.some(({ rule, message }) => message.startsWith(`the rule ${rule} failed on `))) return 'crash';
  const errors = findings.filter(({ severity }) => severity === 'error');
  if (server.outcome === 'accepted') return errors.length > 0 ? 'false alarm' : 'agreed';
  const isPartial = server.outcome === 'partial';
  if (isPartial && errors.some(({ message }) => /no pods(?! that can start)/.test(message))) return 'false alarm';
  const told = foretoldBy(trial);
  const takesTurns = isPartial && subject.kind.endsWith('Job') && causeOf(trial) === 'quota: exceeded';
  return told === 'error' || (told === 'warning' && takesTurns) ? 'agreed' : 'missed';
}

/** For an accepted pod or workload, whether only one side warns of a Pod Security level. */
export function differsInWarning({ subject, surroundings, server, findings }: Trial): boolean {
  // The findings may be those of another Pod.
  if (subject.kind === 'Namespace' || surroundings.some(({ kind }) => kind === 'Pod')) return false;
  const theirs = server.warnings.some((warning) => warning.includes('would violate PodSecurity'));
  return server.outcome === 'accepted' && theirs !== findings.some(({ rule }) => rule === 'admission/pod-security');
}
