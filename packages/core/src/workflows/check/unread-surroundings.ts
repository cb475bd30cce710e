// Findings of admission that something in the cluster could cure, if the account may not read that.
import { doubted } from '../../object/finding.js';
import type { CheckResult, ObjectFinding, ObjectResult } from '../../report/result.js';
import { isBuiltInAdmission } from '../../rules/admission/ids.js';

export interface Unread {
  kind: string;
  /** Empty for the whole cluster. For a Namespace, its name. */
  namespace: string;
}

const MUTATORS = ['MutatingWebhookConfiguration', 'MutatingAdmissionPolicy'];
/** By kind, the prefixes of the rules whose findings its objects can cure. */
const CURES: Record<string, string[]> = {
  ...Object.fromEntries(MUTATORS.map((kind) => [kind, ['admission/', 'policy/']])),
  Namespace: ['admission/pod-security'],
  LimitRange: ['admission/quota', 'policy/'],
  PriorityClass: ['admission/quota', 'policy/'],
  StorageClass: ['admission/quota', 'policy/'],
  RuntimeClass: ['policy/'],
};

export function heedUnreadSurroundings({ outcomes }: CheckResult, unread: readonly Unread[]): void {
  for (const outcome of outcomes) {
    outcome.findings = outcome.findings.map((finding) => {
      if (
        finding.severity !== 'error' ||
        finding.isFailure ||
        finding.outlastsMutation ||
        !isOnPodOrClaim(outcome, finding)
      )
        return finding;
      const cure = unread.find(
        ({ kind, namespace }) =>
          (namespace === '' || namespace === outcome.heading?.namespace) &&
          CURES[kind]?.some((prefix) => finding.rule.startsWith(prefix)),
      );
      if (!cure) return finding;
      const why = `a ${cure.kind} could change this, and the account may not read it; grant that right`;
      return { ...doubted(finding, why), severity: 'warning' };
    });
  }
}

/** A policy's finding on a manifest itself is about what is written there. */
function isOnPodOrClaim({ heading }: ObjectResult, { rule, made }: ObjectFinding): boolean {
  if (made) return true;
  return isBuiltInAdmission(rule) && ['Pod', 'PersistentVolumeClaim'].includes(heading?.kind ?? '');
}
