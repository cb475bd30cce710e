import type { JsonObject } from '../../object/json.js';
import {
  conditions,
  count,
  defineKind,
  duration,
  flag,
  type OwnKind,
  objectName,
  record,
  text,
  time,
} from './definition.js';

function selector(description: string): JsonObject {
  const expression = {
    key: text('The key of a label.'),
    operator: { ...text('How the label is tested.'), enum: ['In', 'NotIn', 'Exists', 'DoesNotExist'] },
    values: { type: 'array', description: 'For In and NotIn.', items: { type: 'string' } },
  };
  const terms = {
    matchLabels: { type: 'object', description: 'Labels that it must have.', additionalProperties: { type: 'string' } },
    matchExpressions: {
      type: 'array',
      description: 'Terms that its labels must meet.',
      items: record('A term.', expression, ['key', 'operator']),
    },
  };
  return { ...record(description, terms), minProperties: 1, 'x-kubernetes-map-type': 'atomic' };
}

const labelWatch = record('The labels that fail the canary. At least one selector must be given.', {
  deploymentInvalidationLabels: selector("Tested against the canary Deployment's own labels."),
  podInvalidationLabels: selector('Tested against the labels of each pod of its current template.'),
});

export const CANARY_WATCH: OwnKind = defineKind({
  kind: 'CanaryWatch',
  plural: 'canarywatches',
  description: 'Judges a canary Deployment by its labels, then promotes it or holds it at zero.',
  columns: [
    { name: 'Canary', jsonPath: '.spec.canaryDeployment' },
    { name: 'Stable', jsonPath: '.spec.stableDeployment' },
    { name: 'Phase', jsonPath: '.status.phase' },
    { name: 'Message', jsonPath: '.status.message' },
  ],
  spec: record(
    'What to watch, and for how long.',
    {
      canaryDeployment: objectName('The Deployment that is judged.'),
      stableDeployment: objectName("The Deployment that gets the canary's pod spec on success."),
      initialDelay: duration("From this object's creation, nothing is looked at for this long.", '0s'),
      validationPeriod: duration('From the first look, the canary must be good for this long.', '15m'),
      noUpdate: flag('Reports the verdict, and changes no Deployment.'),
      labelWatch: { ...labelWatch, minProperties: 1 },
    },
    ['canaryDeployment', 'labelWatch'],
  ),
  status: {
    phase: {
      ...text('Succeeded and Failed are final for one pod template.'),
      enum: ['Pending', 'Running', 'Succeeded', 'Failed'],
    },
    reason: text('Why, in one word.'),
    message: text('Why, for a reader.'),
    canary: record('What the phase is about.', {
      name: text('Of the Deployment.'),
      uid: text('Of the Deployment.'),
      templateHash: text('Of its pod template.'),
    }),
    startedAt: time('The first look of this period.'),
    heldReplicas: count('The replicas that the canary had when it failed. A new template restores them.'),
    stillInvalidated: flag('The Deployment has carried its label since the last failure.'),
    failedTemplates: {
      type: 'array',
      description: 'The last ones, of which none is judged again. The newest is last.',
      items: record('A pod template.', { name: text('Of the Deployment.'), templateHash: text('Of the template.') }),
    },
    conditions: conditions('Succeeded, Failed, and after a verdict Updated: whether a Deployment was changed.'),
  },
});
