import { describe, expect, it } from 'vitest';
import { faultsOf, pod } from '../../../test/support.js';

const template = (labels) => ({
  metadata: { labels: { app: 'web', ...labels } },
  spec: pod({}, { restartPolicy: 'Always' }).spec,
});
const deployment = (labels = {}, metadata = {}) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'web', labels: { team: 'a' }, ...metadata },
  spec: { selector: { matchLabels: { app: 'web' } }, template: template(labels) },
});
const cronJob = {
  apiVersion: 'batch/v1',
  kind: 'CronJob',
  metadata: { name: 'nightly' },
  spec: { schedule: '@daily', jobTemplate: { spec: { template: { spec: pod({}, { restartPolicy: 'Never' }).spec } } } },
};
const ownerReferences = [{ apiVersion: 'example.com/v1', kind: 'App', name: 'a', uid: '1', controller: true }];
const FAULT = ['labels/pod-template spec.template.metadata.labels'];

describe('labels/pod-template', () => {
  it.each([
    { behaviour: 'reports a label that only the workload has', expected: FAULT },
    { behaviour: 'accepts the label in the template', object: deployment({ team: 'a' }), expected: [] },
    {
      behaviour: "finds a CronJob's template",
      object: cronJob,
      expected: ['labels/pod-template spec.jobTemplate.spec.template.metadata.labels'],
    },
    { behaviour: 'is silent unless Pod is named', match: { kinds: ['*'] }, expected: [] },
    { behaviour: "goes by the Pods' namespace", match: { namespaces: ['other'] }, expected: [] },
    { behaviour: "goes by the Pods' names", match: { names: ['web-*'] }, expected: FAULT },
    { behaviour: "goes by the Pods' labels", match: { selector: 'app=db' }, expected: [] },
    { behaviour: 'accepts a label that the controller adds', selector: 'pod-template-hash', expected: [] },
    { behaviour: 'accepts a label that a stamp adds', stamp: [{ app: 'a', key: 'team' }], expected: [] },
    {
      behaviour: 'counts no stamp of another label',
      stamp: [{ app: 'a', match: { kinds: ['Pod'] } }],
      expected: FAULT,
    },
    { behaviour: 'spares a workload that has a controller', object: deployment({}, { ownerReferences }), expected: [] },
  ])('$behaviour', ({ object = deployment(), match, selector = 'team', stamp, expected }) => {
    const labels = { require: [{ match: { kinds: ['Pod'], ...match }, selector }], stamp };

    expect(faultsOf(object, { config: { labels } })).toEqual(expected);
  });
});
