// biome-ignore-all lint/suspicious/noTemplateCurlyInString: placeholders are a subject
import { boundPolicy } from '@keelguard/testkit';
import { describe, expect, it } from 'vitest';
import {
  admissionFindings,
  claim,
  claimSpec,
  container,
  cpu,
  cronJob,
  deployment,
  limitRange,
  pod,
  statefulSet,
  stored,
  withMetadata,
} from '../../../../../test/resources.js';
import { findingsOf } from '../../../../../test/support.js';

const OWN = 'spec.containers[0].resources';
const TEMPLATE = 'spec.template.spec.containers[0].resources';

const told = (...args) =>
  admissionFindings(...args).map(
    ({ severity, rule, field }) => `${severity} ${rule === 'admission/limit-range' ? '' : `${rule} `}${field}`,
  );
const messages = (...args) => admissionFindings(...args).map(({ message }) => message);

describe('the defaults of a LimitRange', () => {
  const defaults = limitRange({ default: { cpu: '500m' } });

  it.each([
    ['a Pod', pod('web', cpu('1')), `${OWN}.requests[cpu]`],
    ['a Deployment', deployment('web', 1, cpu('1')), `${TEMPLATE}.requests[cpu]`],
    ['a CronJob', cronJob('web', cpu('1')), `spec.jobTemplate.${TEMPLATE}.requests[cpu]`],
    [
      'an init container',
      pod('web', {}, { initContainers: [container(cpu('1'), 'init')] }),
      'spec.initContainers[0].resources.requests[cpu]',
    ],
  ])('give one error for a limit below the request of %s', (_, manifest, field) => {
    expect(told([defaults, manifest])).toEqual([`error ${field}`]);
  });

  it('name the LimitRange and what to set', () => {
    expect(messages([defaults, deployment('web', 1, cpu('1'))])).toEqual([
      'the cpu request is 1, but LimitRange "bounds" gives the container a default limit of 500m; set a cpu limit of at least 1, or a request of at most 500m; the Deployment would be stored, but would get no pods',
    ]);
  });

  it('advise no limit that the bounds rule out, in one error', () => {
    const range = limitRange([{ max: { cpu: '1' } }, { type: 'Pod', max: { cpu: '1' } }]);

    expect(messages([range, pod('web', cpu('2'))])).toEqual([
      expect.stringContaining('no limit above 1, so lower the request to 1'),
    ]);
  });

  it("leave a written limit below its request to the server's own rule", () => {
    expect(told([defaults, pod('web', cpu('2', '1'))])).toEqual([`error kubernetes/resources ${OWN}.requests[cpu]`]);
  });

  it('do not reach another namespace', () => {
    expect(told([defaults, withMetadata(pod('web', cpu('1')), { namespace: 'other' })])).toEqual([]);
  });

  it('are set before policies run', () => {
    const policies = boundPolicy('limited', 'object.spec.containers.all(c, has(c.resources.limits))', {
      on: { apiGroups: [''], resources: ['pods'] },
    });
    const rules = (manifests) => findingsOf(manifests, { policies }).map(({ rule }) => rule);

    expect(rules([deployment('web', 1, {})])).toEqual(['policy/limited']);
    expect(rules([defaults, deployment('web', 1, {})])).toEqual([]);
  });

  it.each([
    ['1.34', ['error spec.resources.requests[cpu]']],
    ['1.37', []],
  ])("come after the pod's own request is filled in, until that moves: %s", (kubernetesVersion, expected) => {
    const containers = [container(cpu('100m')), container({}, 'second')];
    const manifest = pod('web', {}, { containers, resources: cpu(undefined, '2') });

    expect(told([defaults, manifest], { kubernetesVersion })).toEqual(expected);
  });
});

describe('several LimitRanges', () => {
  const ranges = [limitRange({ default: { cpu: '500m' } }, 'a'), limitRange({ default: { cpu: '2' } }, 'b')];

  it.each([
    ['every order admits', '400m', []],
    ['one order refuses', '1', [`warning ${OWN}.requests[cpu]`]],
    ['every order refuses', '3', [`error ${OWN}.requests[cpu]`]],
  ])('grade a pod that %s', (_, request, expected) => {
    expect(told([...ranges, pod('web', cpu(request))])).toEqual(expected);
  });

  it('only warn if there are too many orders to try', () => {
    const many = [1, 2, 3, 4, 5].map((limit) => limitRange({ default: { cpu: limit } }, `r${limit}`));

    expect(told([...many, pod('web', cpu('3'))])).toEqual([`warning ${OWN}.requests[cpu]`]);
  });
});

describe('the bounds of a LimitRange', () => {
  const ofClaims = limitRange({ type: 'PersistentVolumeClaim', max: { storage: '1Gi' } });

  it.each([
    [
      { max: { cpu: '1' } },
      cpu('1', '2'),
      'the cpu limit is 2, but LimitRange "bounds" allows at most 1 for a container; lower it, or change the LimitRange',
    ],
    [
      { min: { cpu: '1' } },
      cpu('500m'),
      'the cpu request is 500m, but LimitRange "bounds" demands at least 1 for a container; raise it, or change the LimitRange',
    ],
    [
      { type: 'Pod', max: { cpu: '1' } },
      cpu('1'),
      'there is no cpu limit, but LimitRange "bounds" allows at most 1 for a pod; set one of at most 1',
    ],
    [
      { default: { cpu: '1' }, maxLimitRequestRatio: { cpu: '2.5' } },
      cpu('100m'),
      'the cpu limit is 1 (the default of LimitRange "bounds") and the cpu request is 100m, but LimitRange "bounds" allows a container a limit of at most 2.5 times its request; lower the limit to 250m, or raise the request',
    ],
  ])('explain %j', (limits, resources, message) => {
    expect(messages([limitRange(limits), pod('web', resources)])).toEqual([message]);
  });

  it("hold for a StatefulSet's claims", () => {
    const volumeClaimTemplates = [{ metadata: { name: 'data' }, spec: claimSpec('2Gi') }];

    expect(told([ofClaims, statefulSet('db', 1, {}, { volumeClaimTemplates })])).toEqual([
      'error spec.volumeClaimTemplates[0].spec.resources.requests[storage]',
    ]);
  });

  it('spare the claims that a StatefulSet has already', () => {
    const set = (replicas) =>
      statefulSet(
        'db',
        replicas,
        {},
        { volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claimSpec('2Gi') }] },
      );

    expect(told([ofClaims, set(2)], { existing: [set(2)] })).toEqual([]);
    expect(told([ofClaims, set(3)], { existing: [set(2)] })).toHaveLength(1);
  });

  it('spare the ephemeral claim that a Pod has already', () => {
    const volumes = [{ name: 'scratch', ephemeral: { volumeClaimTemplate: { spec: claimSpec('2Gi') } } }];
    const manifest = pod('web', {}, { volumes });

    expect(told([ofClaims, manifest])).toHaveLength(1);
    expect(told([ofClaims, manifest], { existing: [manifest] })).toEqual([]);
  });

  it("hold for a claim's update", () => {
    expect(told([ofClaims, claim('data', '2Gi')], { existing: [claim('data', '2Gi')] })).toEqual([
      'error spec.resources.requests[storage]',
    ]);
  });

  it('hold for no Pod that exists, unless it is created anew', () => {
    const [range, large] = [limitRange({ max: { cpu: '1' } }), pod('web', cpu('1', '2'))];
    const hook = withMetadata(large, { annotations: { 'helm.sh/hook': 'test' } });

    expect(told([range, large], { existing: [large] })).toEqual([]);
    expect(told([range, stored(large)])).toEqual([]);
    expect(told([range, hook], { existing: [hook] })).toEqual([`error ${OWN}.limits[cpu]`]);
  });

  it('do not make an unchanged Pod look changed', () => {
    const manifests = [limitRange({ default: { cpu: '1' } }), pod('web')];

    expect(told(manifests, { base: manifests })).toEqual([]);
    expect(told(manifests, { existing: manifests })).toEqual([]);
  });

  it.each([
    ['a limit', { max: { cpu: '1' } }, cpu('100m', '${X}'), 0],
    ['a request', { default: { cpu: '1' } }, cpu('${X}'), 0],
    ['a ratio', { maxLimitRequestRatio: { cpu: '2' } }, cpu('${X}', '1'), 0],
    ["a pod's total", { type: 'Pod', min: { cpu: '100m' }, max: { cpu: '200m' } }, cpu('100m', '${X}'), 0],
    ['all the resources', { type: 'Pod', max: { cpu: '1' } }, '${X}', 0],
    ['a bound', { max: { cpu: '${X}' } }, cpu('1', '2'), 0],
    ['another resource', { max: { cpu: '1' } }, { limits: { cpu: '2', memory: '${X}' } }, 1],
  ])('judge around a placeholder in %s', (_, limits, resources, count) => {
    for (const manifest of [pod('web', resources), deployment('web', 1, resources)])
      expect(told([limitRange(limits), manifest], { hasPlaceholders: true })).toHaveLength(count);
  });
});
