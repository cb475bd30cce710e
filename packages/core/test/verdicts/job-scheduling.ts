import { jobOf, jobTemplateOf } from '../workloads.js';

const AT = 'scheduling spec.scheduling';
const gates = { GenericWorkload: true, WorkloadWithJob: true };
const gang = (minCount) => ({ schedulingPolicy: { gang: { minCount } } });
const claiming = (...resourceClaims) => ({ resourceClaims });
const claim = (name) => ({ name, resourceClaimName: 'a.b' });
const near = (...keys) => ({ schedulingConstraints: { topology: keys.map((key) => ({ key })) } });
const scheduled = (name) => (scheduling) => jobOf({ parallelism: 3, scheduling }, name);

const withContainer = (container) => ({ containers: [{ name: 'web', image: 'nginx:1', ...container }] });
const RESIZED = withContainer({ resources: { requests: { cpu: 2 } } });
const CONTAINER = 'immutable spec.template.spec.containers[0]';
const updating = (name, suspend) => {
  const build = (spec) =>
    jobOf({ suspend, template: jobTemplateOf({ initContainers: [{ name: 'a', image: 'a' }], ...spec }) }, name);
  return { old: build({}), build };
};

export const rows = [
  {
    name: "a suspended Job's resources, while fixed",
    until: 35,
    ...updating('fixed', true),
    refuses: { [`${CONTAINER}.resources.requests`]: [RESIZED] },
  },
  {
    name: "a suspended Job's resources",
    since: 36,
    ...updating('resting', true),
    accepts: [
      { ...RESIZED, nodeSelector: { a: 'b' } },
      { initContainers: [{ name: 'a', image: 'a', resources: { limits: { memory: '1Gi' } } }] },
    ],
    refuses: {
      [`${CONTAINER}.image`]: [withContainer({ image: 'nginx:2' })],
      'immutable spec.template.spec.resources': [{ resources: { requests: { cpu: 2 } } }],
      'resources spec.template.spec.containers[0].resources.requests[cpu]': [
        withContainer({ resources: { requests: { cpu: -1 } } }),
      ],
    },
  },
  {
    name: "a suspended Job's resources, switched off",
    since: 36,
    gates: { MutablePodResourcesForSuspendedJobs: false },
    ...updating('held', true),
    accepts: [{ nodeSelector: { a: 'b' } }],
    refuses: { [`${CONTAINER}.resources.requests`]: [RESIZED] },
  },
  {
    name: "a running Job's resources",
    ...updating('busy', false),
    refuses: { [`${CONTAINER}.resources.requests`]: [RESIZED] },
  },
  { name: 'scheduling, which is dropped', since: 37, build: scheduled(), drops: { 'spec.scheduling': [gang(0)] } },
  {
    name: 'scheduling',
    since: 37,
    gates,
    build: scheduled(),
    accepts: [
      {},
      { schedulingPolicy: { basic: {} }, disruptionMode: { single: {} } },
      { ...gang(undefined), disruptionMode: { all: {} } },
      {
        ...gang(3),
        ...near('example.com/rack'),
        ...claiming(claim('a'), { name: 'b', resourceClaimTemplateName: 'b' }),
      },
    ],
    refuses: {
      [`${AT}.schedulingPolicy`]: [{ schedulingPolicy: {} }],
      [`${AT}.schedulingPolicy.gang`]: [{ schedulingPolicy: { basic: {}, gang: {} } }],
      [`${AT}.schedulingPolicy.gang.minCount`]: [gang(0), gang(4)],
      [`${AT}.disruptionMode`]: [{ disruptionMode: {} }, { disruptionMode: { all: {} } }],
      [`${AT}.schedulingConstraints.topology`]: [near('a', 'b')],
      [`${AT}.schedulingConstraints.topology[0].key`]: [near(''), near('a b')],
      [`${AT}.resourceClaims`]: [claiming(...[...'abcde'].map(claim))],
      [`${AT}.resourceClaims[0]`]: [claiming({ name: 'a' })],
      [`${AT}.resourceClaims[0].resourceClaimName`]: [claiming({ name: 'a', resourceClaimName: '' })],
      [`${AT}.resourceClaims[1].name`]: [claiming(claim('a'), claim('a')), claiming(claim('a'), claim('a.b'))],
    },
  },
  {
    name: 'an update of scheduling',
    since: 37,
    gates,
    old: scheduled('gang')(gang(2)),
    build: scheduled('gang'),
    accepts: [gang(3)],
    refuses: {
      'immutable spec.scheduling': [undefined],
      'immutable spec.scheduling.schedulingConstraints': [{ ...gang(2), ...near('a') }],
    },
  },
];
