import { invalid } from '../../object/finding.js';
import { groupKind, type Identity } from '../../object/identity.js';
import { listAt, objectAt } from '../../object/json.js';
import { validateObjectMeta } from '../../schema/object-meta.js';
import { show } from '../../wording/show.js';
import { ANY_KIND, defineRule } from '../rule.js';
import { isStored } from './unstored.js';

const STANDARD_FINALIZERS = ['kubernetes', 'orphan', 'foregroundDeletion'];
/** The built-in kinds that, like custom ones, take a finalizer with no domain: by group, or by kind and group. */
const FREE_FINALIZERS = new Set([
  'admissionregistration.k8s.io',
  'apiextensions.k8s.io',
  'apiregistration.k8s.io',
  'Event',
  'Lease.coordination.k8s.io',
  'PodDisruptionBudget.policy',
  'RuntimeClass.node.k8s.io',
]);

export const metadata = defineRule({
  id: 'kubernetes/metadata',
  severity: 'error',
  description: "An object's labels, annotations, finalizers or owner references are not allowed.",
  remedy: 'Correct the entry that the message names. Text that a label cannot hold fits in an annotation.',
  checks: [ANY_KIND],
  check(object, { id, builtIn }) {
    if (!isStored(id)) return [];
    const findings = validateObjectMeta(objectAt(object, 'metadata'), ['metadata']);
    for (const [index, finalizer] of listAt(object, 'metadata', 'finalizers').entries()) {
      if (!builtIn || takesAnyFinalizer(id) || typeof finalizer !== 'string') continue;
      if (finalizer.includes('/') || STANDARD_FINALIZERS.includes(finalizer)) continue;
      findings.push(
        invalid(
          ['metadata', 'finalizers', index],
          `the finalizer ${show(finalizer)} needs a domain, as in "example.com/cleanup"`,
        ),
      );
    }
    return findings;
  },
});

function takesAnyFinalizer(id: Identity): boolean {
  return FREE_FINALIZERS.has(id.group) || FREE_FINALIZERS.has(groupKind(id));
}
