// What depends on the status that a controller gives a Job.
import { describe, expect, it } from 'vitest';
import { verdictOn } from '../../../../test/verdict-rows.js';
import { jobOf, jobTemplateOf } from '../../../../test/workloads.js';

const startTime = '2026-01-01T00:00:00Z';
const conditions = [{ type: 'Suspended', status: 'True' }];
const GATES = { MutablePodResourcesForSuspendedJobs: true, MutableSchedulingDirectivesForSuspendedJobs: true };
const CHANGES = {
  moves: { nodeSelector: { a: 'b' } },
  resizes: { containers: [{ name: 'web', image: 'nginx:1', resources: { requests: { cpu: 2 } } }] },
};

const suspended = (spec) => jobOf({ suspend: true, template: jobTemplateOf(spec) });

describe('an update of a suspended Job', () => {
  it.each([
    ['1.35', {}, {}, ['moves']],
    ['1.35', {}, { startTime, conditions }, []],
    ['1.35', GATES, {}, []],
    ['1.35', GATES, { startTime, conditions }, ['moves', 'resizes']],
    ['1.36', {}, {}, ['moves', 'resizes']],
    ['1.36', {}, { startTime, conditions }, ['moves', 'resizes']],
    ['1.36', {}, { startTime }, []],
    ['1.36', {}, { startTime, conditions, active: 1 }, []],
  ])('in %s with the gates %j and the status %j only %j', (kubernetesVersion, featureGates, status, expected) => {
    const live = { ...suspended({}), metadata: { name: 'work', uid: '1' }, status };
    const options = { kubernetesVersion, config: { featureGates }, existing: [live] };

    const allowed = Object.keys(CHANGES).filter((name) => !verdictOn(suspended(CHANGES[name]), options).severity);

    expect(allowed).toEqual(expected);
  });
});
