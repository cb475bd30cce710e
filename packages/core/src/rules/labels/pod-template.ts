import { labelOf } from '../../labels/instance/mark.js';
import type { LabelRules } from '../../labels/label-rules.js';
import { type Match, matchesObject, type Subject } from '../../labels/match.js';
import { namesKind } from '../../labels/spared/kinds.js';
import { reachOf } from '../../labels/spared/reach.js';
import { findUnmet } from '../../labels/unmet.js';
import { objectAt } from '../../object/json.js';
import { defineRule, type KindMatch, matchesKind, type Rule } from '../../object/rule.js';
import { POD, WORKLOADS } from '../references/kinds.js';
import { podTemplateOf } from '../references/pod-spec.js';
import { ADDED_LABELS } from '../references/selected-pods.js';

const POD_MAKERS = WORKLOADS.filter((kind) => kind !== POD).map((kind): KindMatch => ({ ...kind, spares: true }));

const namesPod = ({ match: { kinds = [] } }: { match: Match }): boolean => matchesKind(kinds.filter(namesKind), POD);

/** Only a warning, since another webhook may add the label to each Pod. */
export function podTemplateLabels({ require, stamp }: LabelRules): Rule {
  const requirements = require.filter(namesPod);
  const stamps = stamp.filter((one) => namesPod(one) && !one.sparesNothing);
  return defineRule({
    id: 'labels/pod-template',
    severity: 'warning',
    description: "A workload's Pods would not meet an entry of labels.require that names the kind Pod.",
    remedy: 'Add or correct the label in the pod template.',
    checks: requirements.length > 0 ? POD_MAKERS : [],
    check(workload, { id, old }) {
      const template = podTemplateOf(workload);
      if (template.value === undefined || reachOf(id, workload, old) !== 'all') return [];
      const written = objectAt(template.value, 'metadata', 'labels');
      const pod: Subject = { id: { ...id, ...POD, name: '' }, generateName: `${id.name}-`, labels: written };
      const marks = stamps.filter(({ match }) => matchesObject(match, pod)).flatMap((one) => labelOf(one) ?? []);
      const labels = { ...Object.fromEntries(marks.map(({ key, value }) => [key, value])), ...written };
      return requirements
        .filter(({ match }) => matchesObject(match, { ...pod, labels }))
        .flatMap(({ selector }) =>
          findUnmet(
            selector.requirements.filter(({ key }) => !ADDED_LABELS.has(key)),
            labels,
            [...template.path, 'metadata', 'labels'],
            'the webhook refuses its Pods unless their labels meet',
          ),
        );
    },
  });
}
