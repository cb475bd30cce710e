import { type Finding, invalid } from '../../object/finding.js';
import { type Json, listAt } from '../../object/json.js';
import { ANY_KIND, defineRule } from '../../object/rule.js';
import { show } from '../../object/show.js';

export const STANDARD_FINALIZERS = ['kubernetes', 'orphan', 'foregroundDeletion'];

/** Argo CD and Flux know these only by such names, so the server's advice cannot be taken. */
const OF_DELIVERY = [
  'resources-finalizer.argocd.argoproj.io',
  'pre-delete-finalizer.argocd.argoproj.io',
  'post-delete-finalizer.argocd.argoproj.io',
  'finalizers.fluxcd.io',
];

export function findBareFinalizers(object: Json, excused: readonly Json[] = []): Finding[] {
  const allowed = new Set([...STANDARD_FINALIZERS, ...excused]);
  return listAt(object, 'metadata', 'finalizers').flatMap((name, index) =>
    typeof name !== 'string' || name.includes('/') || allowed.has(name)
      ? []
      : [
          invalid(
            ['metadata', 'finalizers', index],
            `the finalizer ${show(name)} should be a domain, a "/" and a name, as in "example.com/cleanup"`,
          ),
        ],
  );
}

export const finalizer = defineRule({
  id: 'kubernetes/finalizer',
  severity: 'warning',
  description:
    'A custom resource gains a finalizer with no domain, other than those of Argo CD and Flux. The API server accepts it, with a warning.',
  remedy: "Put a domain before it, so that it cannot clash with another controller's.",
  checks: [ANY_KIND],
  check: (object, { builtIn, old }) =>
    builtIn ? [] : findBareFinalizers(object, [...OF_DELIVERY, ...listAt(old, 'metadata', 'finalizers')]),
});
