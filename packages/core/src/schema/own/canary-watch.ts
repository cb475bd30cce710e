import type { JsonObject } from '../../object/json.js';
import {
  conditions,
  count,
  defineKind,
  duration,
  flag,
  list,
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
    values: list('For In and NotIn.', { type: 'string' }),
  };
  const terms = {
    matchLabels: { type: 'object', description: 'Labels that it must have.', additionalProperties: { type: 'string' } },
    matchExpressions: list('Terms that its labels must meet.', record('A term.', expression, ['key', 'operator'])),
  };
  return { ...record(description, terms), minProperties: 1, 'x-kubernetes-map-type': 'atomic' };
}

const labelWatch = record('The labels that fail the canary. At least one selector must be given.', {
  deploymentInvalidationLabels: selector("Tested against the canary Deployment's own labels."),
  podInvalidationLabels: selector('Tested against the labels of each pod of its current template.'),
});

const stable = record('The stable Deployment as it was when the period began, or as its promotion left it.', {
  name: text('Of the Deployment.'),
  canaryHash: text("Of the canary's pod template. This record holds for every period of that."),
  templateHash: text('Of its pod template. Absent if there was no such Deployment.'),
  changed: flag('It has had another template since, so the canary is not promoted.'),
  promotingFrom: count('Its generation before a promotion that may have been written.'),
});

const passed = record('A pod template that has succeeded.', {
  id: text("The Deployment's uid and the template's revision, as UID/REVISION."),
  nextGeneration: count('The first generation of the Deployment that the controller has not seen.'),
});

const handOver = record('What a leader that stops has seen of the period. Times count from its start.', {
  revisions: {
    type: 'object',
    description: 'For each kind, a resource version up to which every event was judged.',
    additionalProperties: { type: 'string' },
  },
  elapsedMs: count('How much of the period has passed.'),
  midpointMs: count('When its last half begins.'),
  vacancies: count('The replicas that have had no pod yet.'),
  pods: list(
    'Those of the template.',
    record('A pod.', {
      uid: text('Of the pod.'),
      addedMs: count('When it came, if scaling added it or it replaces another.'),
      steadySinceMs: count('Since when it has been ready, with no restart.'),
    }),
  ),
});

export const CANARY_WATCH: OwnKind = defineKind({
  kind: 'CanaryWatch',
  plural: 'canarywatches',
  description: 'Judges a canary Deployment by its labels and its readiness, then promotes it or holds it at zero.',
  columns: [
    { name: 'Canary', jsonPath: '.spec.canaryDeployment' },
    { name: 'Stable', jsonPath: '.spec.stableDeployment' },
    { name: 'Phase', jsonPath: '.status.phase' },
    { name: 'Revision', jsonPath: '.status.revision' },
    { name: 'Updated', jsonPath: '.status.conditions[?(@.type=="Updated")].reason' },
    { name: 'Message', jsonPath: '.status.message' },
  ],
  spec: record(
    'What to watch, and for how long.',
    {
      canaryDeployment: objectName('The Deployment that is judged.'),
      stableDeployment: objectName("The Deployment that gets the canary's pod spec on success."),
      initialDelay: duration("From this object's creation, nothing is looked at for this long.", '0s'),
      validationPeriod: duration(
        'From the first look, no label may fail the canary for this long, and it must be ready through the last half.',
        '15m',
      ),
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
    revision: text('Of that pod template, as kubectl rollout history counts.'),
    passed: list('For kubectl wait: one entry while the present template is one that has succeeded.', passed),
    startedAt: time('The first look of this period.'),
    lastGap: text('Why the period last started again.'),
    stable,
    handOver,
    heldReplicas: count('The replicas that the canary had when it failed. A new template restores them.'),
    stillInvalidated: flag('The Deployment has carried its label since the last failure.'),
    failedTemplates: list(
      'The last ones, of which none is judged again. The newest is last.',
      record('A pod template.', { name: text('Of the Deployment.'), templateHash: text('Of the template.') }),
    ),
    conditions: conditions(
      'Succeeded, Failed, Permitted: whether a Deployment may be changed, and Updated: whether one was.',
    ),
  },
});
