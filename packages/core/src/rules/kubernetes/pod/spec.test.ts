// A server with GenericWorkload on never gets ready without an API that is off by default, so these are no verdict rows.
import { expect, it } from 'vitest';
import { pod } from '../../../../test/pods.js';
import { verdictOn } from '../../../../test/verdict-rows.js';

const config = { featureGates: { GenericWorkload: true, EvictionRequestAPI: true } };
const NAME = 'scheduling spec.schedulingGroup.podGroupName';

it.each([
  { behaviour: 'takes a group', spec: { schedulingGroup: { podGroupName: 'a.b' } }, faults: [] },
  { behaviour: 'refuses a group with no name', spec: { schedulingGroup: {} }, faults: [NAME] },
  { behaviour: 'refuses a group with a bad name', spec: { schedulingGroup: { podGroupName: 'A' } }, faults: [NAME] },
  {
    behaviour: 'refuses a group beside responders to an eviction',
    spec: { schedulingGroup: { podGroupName: 'a' }, evictionResponders: [{ name: 'example.com/a', priority: 1000 }] },
    faults: ['scheduling spec.schedulingGroup'],
  },
])('$behaviour', ({ spec, faults }) => {
  expect(verdictOn(pod(spec), { kubernetesVersion: '1.37', config }).faults).toEqual(faults);
});
