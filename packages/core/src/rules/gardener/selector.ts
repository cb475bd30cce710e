import { readObjectForm } from '../../labels/syntax/object-form.js';
import { findUnmet } from '../../labels/unmet.js';
import { invalid, required } from '../../object/finding.js';
import { objectAt, valueAt } from '../../object/json.js';
import { defineRule } from '../../object/rule.js';
import { MACHINE_DEPLOYMENT, MACHINE_SET } from './kinds.js';

const SELECTOR = ['spec', 'selector'];

export const selector = defineRule({
  id: 'gardener/selector',
  severity: 'error',
  description:
    "The selector of a MachineDeployment or MachineSet is missing, empty or invalid, or does not match its template's labels.",
  remedy: 'Write a selector that spec.template.metadata.labels satisfies.',
  checks: [MACHINE_DEPLOYMENT, MACHINE_SET],
  check(object) {
    const written = valueAt(object, ...SELECTOR);
    if (written === undefined) return [required(SELECTOR, `a ${object.kind} needs a selector`)];
    const { findings, ...terms } = readObjectForm(written, SELECTOR);
    if (findings.length > 0) return findings;
    if (terms.matchLabels.length + terms.matchExpressions.length === 0) {
      return [invalid(SELECTOR, 'the selector is empty, so it would take every machine in the namespace')];
    }
    const labels = objectAt(object, 'spec', 'template', 'metadata', 'labels');
    return Object.entries(terms).flatMap(([member, requirements]) =>
      findUnmet(requirements, labels, [...SELECTOR, member], "the template's labels do not meet"),
    );
  },
});
