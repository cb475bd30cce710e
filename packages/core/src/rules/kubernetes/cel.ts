// The rules of a CRD's x-kubernetes-validations. They are run in custom/cel/.
import type { RuleInfo } from '../../object/rule.js';

export const cel: RuleInfo = {
  id: 'kubernetes/cel',
  severity: 'error',
  description:
    'A custom resource breaks a CEL rule of its CRD, makes one fail with an error, or costs more to check than the API server allows.',
  remedy: "Change the value as the message says. It is the CRD's own, if the rule has one.",
};

export const celUnevaluated: RuleInfo = {
  id: 'kubernetes/cel-unevaluated',
  severity: 'warning',
  description: 'Keelguard cannot evaluate a CEL rule of a CRD, so the API server may yet refuse the object.',
  remedy: 'Correct the rule if it is broken, or else try the object with a server-side dry run.',
};
