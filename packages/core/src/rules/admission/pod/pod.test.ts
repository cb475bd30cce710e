// biome-ignore-all lint/suspicious/noTemplateCurlyInString: placeholders are among the subjects
// What only Keelguard does with the pods of a workload. made/controllers.test.ts has the real controllers' verdicts.
import { describe, expect, it } from 'vitest';
import {
  claimTemplate,
  ephemeralVolume,
  gradesOf,
  main,
  messagesOf,
  policyOn,
  workloadOf,
} from '../../../../test/made.js';
import { findingsOf, pod } from '../../../../test/support.js';
import { toReport } from '../../../report/json.js';
import { checkFiles } from '../../../workflows/check/check-files.js';
import { toInput } from '../../../workflows/library-input.js';

const T = 'spec.template';
const IMAGE = `${T}.spec.containers[0].image`;
const padded = { containers: [main({ image: 'app:1\n' })] };
const withMetadata = (object, metadata) => ({ ...object, metadata: { ...object.metadata, ...metadata } });
const endingOf = (...args) => messagesOf(...args).map((message) => message.split('; ').at(-1));
const STORED = 'would be stored, but would get no';

describe('admission/pod', () => {
  it("points at the template's line", () => {
    const text = JSON.stringify(workloadOf('CronJob', { pod: padded }), null, 1);
    const line = text.split('\n').findIndex((one) => one.includes('"image"')) + 1;

    expect(findingsOf(text)).toMatchObject([{ rule: 'admission/pod', line }]);
  });

  it.each([
    ['Deployment', {}, `the Deployment ${STORED} pods`],
    ['Deployment', { replicas: 0 }, `the Deployment ${STORED} pods once it is scaled up`],
    ['Deployment', { paused: true }, `the Deployment ${STORED} pods once it is resumed`],
    ['StatefulSet', { replicas: 0 }, `the StatefulSet ${STORED} pods once it is scaled up`],
    ['Job', { suspend: true }, `the Job ${STORED} pods once it is resumed`],
    ['CronJob', { suspend: true }, `the CronJob ${STORED} pods once it is resumed`],
  ])('tells what becomes of a %s with %j', (kind, spec, ending) => {
    expect(endingOf(workloadOf(kind, { pod: padded, ...spec }))).toEqual([ending]);
  });

  it('does not say that a refused workload would be stored, nor repeat its fault', () => {
    const containers = [main({ image: 'app:1\n', ports: [{ containerPort: 80, hostPort: 81 }] })];
    const refused = workloadOf('Deployment', { pod: { hostNetwork: true, containers } });

    expect(gradesOf(refused)).toEqual([
      `error kubernetes/ports ${T}.spec.containers[0].ports[0].hostPort`,
      `error admission/pod ${IMAGE}`,
    ]);
    expect(endingOf(refused)[1]).toBe('the Deployment would get no pods');
  });

  it.each([
    [52, []],
    [53, ['warning']],
    [55, ['warning']],
    [56, ['error']],
    [63, ['error']],
  ])('grades the name of a StatefulSet with %d characters by the odds of a short hash', (length, severities) => {
    expect(gradesOf(workloadOf('StatefulSet', { name: 'n'.repeat(length) }))).toEqual(
      severities.map((severity) => `${severity} admission/pod metadata.name`),
    );
  });

  it('says what may follow before it says why that is not certain', () => {
    expect(endingOf(workloadOf('StatefulSet', { name: 'n'.repeat(54) }))).toEqual([
      `the StatefulSet ${STORED} pods (not certain: the hash is short enough for about one template in 43)`,
    ]);
  });

  it('does not advise a CronJob to set manualSelector, which it may not', () => {
    expect(messagesOf(workloadOf('CronJob', { metadata: { labels: { 'job-name': 'mine' } } }))).toEqual([
      expect.stringContaining('; remove it; the CronJob'),
    ]);
  });

  it('passes over a Job that is applied again after it has ended, unless it is made anew', () => {
    const job = workloadOf('Job', { pod: padded });
    const hook = withMetadata(job, { annotations: { 'helm.sh/hook': 'pre-upgrade' } });
    const stored = (status) => ({ existing: { ...withMetadata(job, { uid: 'u' }), status } });
    const ended = stored({ completionTime: '2026-01-01T00:00:00Z' });

    expect(gradesOf(job, ended)).toEqual([]);
    expect(gradesOf(job, stored({}))).toEqual([`error admission/pod ${IMAGE}`]);
    expect(gradesOf(hook, ended)).toEqual([`error admission/pod ${IMAGE}`]);
  });

  it('goes by the real hash of a StatefulSet from a cluster', () => {
    const name = 'n'.repeat(54);
    const live = (hash) => ({
      ...withMetadata(workloadOf('StatefulSet', { name }), { uid: 'u' }),
      status: { replicas: 0, updateRevision: `${name}-${hash}` },
    });

    expect(gradesOf(live('b'.repeat(8)))).toEqual([]);
    expect(gradesOf(live('b'.repeat(9)))).toEqual(['error admission/pod metadata.name']);
  });

  it.each([
    ["a Deployment's name", workloadOf('Deployment', { name: 'n'.repeat(250) }), 'metadata.name', '1.33', []],
    [
      'a serviceName',
      workloadOf('StatefulSet', { serviceName: 'a.b' }),
      'spec.serviceName',
      '1.32',
      ['error kubernetes/workload spec.serviceName'],
    ],
    [
      "a StatefulSet's template",
      workloadOf('StatefulSet', {
        pod: { volumes: [{ name: 'A' }] },
        volumeClaimTemplates: [claimTemplate('data')],
      }),
      `${T}.spec.volumes[0].name`,
      '1.29',
      [`error kubernetes/volumes ${T}.spec.volumes[0].name`],
    ],
    [
      "a StatefulSet's claim",
      workloadOf('StatefulSet', { volumeClaimTemplates: [claimTemplate('data', {}, { accessModes: undefined })] }),
      'spec.volumeClaimTemplates[0].spec.accessModes',
      '1.29',
      ['error kubernetes/storage spec.volumeClaimTemplates[0].spec.accessModes'],
    ],
  ])('finds in %s what older releases leave to the controller', (_, workload, field, kubernetesVersion, today) => {
    expect(gradesOf(workload, { kubernetesVersion })).toEqual([`error admission/pod ${field}`]);
    expect(gradesOf(workload)).toEqual(today);
  });

  it('judges the new pods of an update, whose fault the server lets stay in the template', () => {
    const spread = { maxSkew: 1, topologyKey: 'zone', whenUnsatisfiable: 'DoNotSchedule' };
    const topologySpreadConstraints = [{ ...spread, labelSelector: { matchLabels: { a: 'b c' } } }];
    const [existing, next] = [1, 2].map((replicas) =>
      workloadOf('Deployment', { replicas, pod: { topologySpreadConstraints } }),
    );

    expect(gradesOf(next, { existing })).toEqual([
      `error admission/pod ${T}.spec.topologySpreadConstraints[0].labelSelector.matchLabels`,
    ]);
    expect(endingOf(next, { existing })[0]).toContain(`the Deployment ${STORED} new pods`);
  });

  it.each([
    ['its Deployment answers for it', { apiVersion: 'apps/v1', kind: 'Deployment' }, []],
    ['an operator owns it', { apiVersion: 'example.com/v1', kind: 'Shop' }, [`error admission/pod ${IMAGE}`]],
  ])("speaks of a dump's ReplicaSet unless another workload does: %s", (_, owner, expected) => {
    const ownerReferences = [{ ...owner, name: 'web', uid: 'o', controller: true }];

    expect(gradesOf(withMetadata(workloadOf('ReplicaSet', { pod: padded }), { uid: 'u', ownerReferences }))).toEqual(
      expected,
    );
  });

  it('passes over a Job that has ended, and follows the config', () => {
    const job = workloadOf('Job', { pod: padded });
    const ended = { ...withMetadata(job, { uid: 'u' }), status: { completionTime: '2026-01-01T00:00:00Z' } };
    const exceptions = [{ rule: 'admission/pod', match: { kinds: ['Job'] }, reason: 'A webhook trims it.' }];

    expect(gradesOf(ended).filter((grade) => grade.includes('admission/'))).toEqual([]);
    expect(gradesOf(job, { config: { exceptions } })).toEqual([]);
    expect(gradesOf(job, { config: { rules: { 'admission/pod': 'ignore' } } })).toEqual([]);
  });
});

describe('a custom workload', () => {
  const KINDS = [
    ['Rollout'],
    ['DeploymentConfig'],
    ['CloneSet'],
    ['StatefulSet', 'apps.kruise.io/v1beta1'],
    ['DaemonSet', 'apps.kruise.io/v1alpha1'],
  ];
  const ofPods = (...args) => gradesOf(...args).filter((grade) => !grade.includes('kubernetes/'));

  it.each(KINDS)('%s gets the whole validation of a Pod, without its unknown fields', (kind, apiVersion) => {
    const having = (container, metadata) =>
      workloadOf(kind, { apiVersion, metadata, pod: { containers: [main(container)] } });

    expect(ofPods(having({ colour: 'red' }))).toEqual([]);
    expect(ofPods(having({ image: 'app:1\n' }))).toEqual([`error admission/pod ${IMAGE}`]);
    expect(ofPods(having({}, { labels: { a: 'b c' } }))).toEqual([`error admission/pod ${T}.metadata.labels`]);
    expect(ofPods(having({ volumeMounts: [{ name: 'data', mountPath: '/data' }] }))).toEqual([
      `error admission/pod ${T}.spec.containers[0].volumeMounts[0].name`,
    ]);
    expect(ofPods(having({ resources: { limits: { memory: '1GB' } } }))).toEqual([
      `error admission/pod ${T}.spec.containers[0].resources.limits[memory]`,
    ]);
  });

  it.each([undefined, null, 'text', [], { spec: null }, { spec: { containers: 'none' } }, { spec: {}, metadata: 1 }])(
    'survives the template %j',
    (template) => {
      for (const [kind, apiVersion] of KINDS) {
        const findings = findingsOf(workloadOf(kind, { apiVersion, template }), { policies: policyOn(['*'], 'true') });
        expect(findings.filter(({ message }) => message.includes('failed'))).toEqual([]);
      }
    },
  );

  it('says once of a bad quantity that the pods are missed, though the catalogue objects too', () => {
    const containers = [main({ resources: { limits: { memory: '1 GB' } } })];

    expect(messagesOf(workloadOf('Rollout', { pod: { containers } }))).toEqual([
      `"1 GB" is not a quantity; did you mean "1G"? The Rollout ${STORED} pods`,
    ]);
  });

  it("leaves a Rollout's borrowed template to its Deployment", () => {
    const workloadRef = { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' };

    for (const template of [undefined, { metadata: {}, spec: { containers: [] } }])
      expect(ofPods(workloadOf('Rollout', { template, workloadRef }))).toEqual([]);
  });

  it.each([' ', '', undefined])('lets a trigger fill in the image %j of a DeploymentConfig', (image) => {
    const config = (containerNames) =>
      workloadOf('DeploymentConfig', {
        pod: { containers: [main({ image })] },
        triggers: [{ type: 'ImageChange', imageChangeParams: { containerNames } }],
      });
    const policies = policyOn(['pods'], "object.spec.containers.all(c, c.image.startsWith('ours/'))");

    expect(ofPods(config(['main']), { policies })).toEqual(['warning policy/p spec.template']);
    expect(ofPods(config(['other']))).toEqual([`error admission/pod ${IMAGE}`]);
  });

  it("doubts a DeploymentConfig's Pod Security, since OpenShift fills in the settings", () => {
    const grades = ofPods(workloadOf('DeploymentConfig'), { config: { podSecurity: 'restricted' } });

    expect(new Set(grades.map((grade) => grade.split(' ')[0]))).toEqual(new Set(['warning']));
  });
});

describe('a policy on what is made', () => {
  const deployment = workloadOf('Deployment');
  const judged = (expression, workload = deployment, resources = ['pods'], parts = {}) =>
    messagesOf(workload, { policies: policyOn(resources, expression, parts) });
  const UNSURE = [expect.stringContaining('not certain: it reads what the cluster generates')];
  const DENIED = [`denied; the Deployment ${STORED} pods`];

  it.each([
    ["object.metadata.ownerReferences[0].kind == 'ReplicaSet' && 'pod-template-hash' in object.metadata.labels", []],
    ["!object.metadata.labels['pod-template-hash'].contains('xxxxx')", UNSURE],
    ["!object.metadata.name.endsWith('xxxxx') && !object.metadata.generateName.contains('xxxxx')", UNSURE],
    ["object.spec.serviceAccountName != 'default'", DENIED],
    ['object.spec.priority == 0 && object.spec.tolerations.size() == 2', []],
    ['object.spec.volumes.all(v, !has(v.projected))', DENIED],
    ["request.userInfo.username == 'system:serviceaccount:kube-system:replicaset-controller'", []],
    ["!('system:serviceaccounts' in request.userInfo.groups)", DENIED],
    ["request.operation == 'CREATE' && oldObject == null", []],
  ])('%s', (expression, expected) => {
    expect(judged(expression)).toEqual(expected);
  });

  it('shows a bare Pod with what the cluster adds too', () => {
    const policies = policyOn(['pods'], 'has(object.spec.volumes)');

    expect(gradesOf(pod(), { policies })).toEqual([]);
    expect(gradesOf(pod({}, { automountServiceAccountToken: false }), { policies })).toEqual(['error policy/p']);
  });

  it("does not offer the token's volume in place of a missing one", () => {
    const mounting = pod({ volumeMounts: [{ name: 'data', mountPath: '/data' }] });

    expect(messagesOf(mounting, { policies: policyOn(['pods'], 'true') })).toEqual(messagesOf(mounting));
  });

  it("goes by the pod's ServiceAccount, if that is at hand", () => {
    const account = (rest) => ({
      apiVersion: 'v1',
      kind: 'ServiceAccount',
      metadata: { name: 'default', namespace: 'shop' },
      ...rest,
    });

    expect(judged('!has(object.spec.volumes)', [deployment, account({ automountServiceAccountToken: false })])).toEqual(
      [],
    );
    expect(
      judged('has(object.spec.imagePullSecrets)', [deployment, account({ imagePullSecrets: [{ name: 'key' }] })]),
    ).toEqual([]);
    expect(judged('has(object.spec.imagePullSecrets)', [deployment, account()])).toEqual(DENIED);
  });

  it('is sure of the claims of an update only if it adds replicas', () => {
    const [existing, grown] = [2, 3].map((replicas) =>
      workloadOf('StatefulSet', { replicas, volumeClaimTemplates: [claimTemplate('data')] }),
    );
    const options = { existing, policies: policyOn(['persistentvolumeclaims'], 'false') };

    expect(gradesOf(existing, options)).toEqual(['warning policy/p spec.volumeClaimTemplates[0]']);
    expect(gradesOf(grown, options)).toEqual(['error policy/p spec.volumeClaimTemplates[0]']);
  });

  it('does not claim that a warning keeps pods away', () => {
    const parts = { binding: { validationActions: ['Warn'] } };

    expect(judged('false', deployment, ['pods'], parts)).toEqual(["denied (for the Deployment's pods)"]);
  });

  it('says a thing once, though it matches the workload, its ReplicaSet and its pods', () => {
    expect(judged('false', deployment, ['*'])).toEqual(['denied']);
    expect(judged("object.kind == 'Deployment'", deployment, ['*'])).toEqual([
      `denied; the Deployment ${STORED} pods, as its ReplicaSet would be refused`,
    ]);
  });

  it('judges each claim', () => {
    const set = workloadOf('StatefulSet', {
      pod: { volumes: [ephemeralVolume('scratch')] },
      volumeClaimTemplates: ['a', 'b'].map((name) => claimTemplate(name)),
    });
    const policies = policyOn(['persistentvolumeclaims'], 'false');

    expect(gradesOf(set, { policies }).sort()).toEqual([
      `error policy/p ${T}.spec.volumes[0].ephemeral.volumeClaimTemplate`,
      'error policy/p spec.volumeClaimTemplates[0]',
      'error policy/p spec.volumeClaimTemplates[1]',
    ]);
    expect(endingOf(pod({}, { volumes: [ephemeralVolume('scratch')] }), { policies })).toEqual([
      'the Pod would be stored, but would never start, as its claims would be refused',
    ]);
  });
});

describe('a workload with placeholders', () => {
  function gradesWith(workload, options = {}, unknowns = { isPlaceholder: () => true }) {
    const input = toInput(workload, options);
    const report = toReport(checkFiles({ ...input, files: input.files.map((file) => ({ ...file, unknowns })) }));
    const findings = report.objects.flatMap((one) => one.findings).filter(({ rule }) => !rule.endsWith('unknown-kind'));
    return findings.map(({ severity, rule }) => `${severity} ${rule}`);
  }
  const having = (container, spec, kind = 'Deployment') =>
    workloadOf(kind, { pod: { containers: [main(container)] }, ...spec });
  const on = (expression) => ({ policies: policyOn(['pods'], `object.spec.containers.all(c, ${expression})`) });

  it('is not judged on their stand-ins', () => {
    const named = withMetadata(workloadOf('StatefulSet'), { name: `${'n'.repeat(50)}\${SUFFIX}` });

    expect(gradesWith(named)).toEqual([]);
    expect(gradesWith(having({ image: '${IMAGE}' }), on("c.image.startsWith('ours/')"))).toEqual([]);
    expect(gradesWith(having({ image: '${IMAGE}' }, {}, 'Rollout'), on("c.image.startsWith('ours/')"))).toEqual([]);
    expect(
      gradesWith(having({ resources: { limits: { cpu: '${CPU}' } } }), on("c.resources.requests.cpu == '7'")),
    ).toEqual([]);
    expect(gradesWith(having({ ports: [{ containerPort: '${PORT}' }] }, { replicas: '${N}' }, 'Rollout'))).toEqual([]);
  });

  it("is not asked for what a container's unknown securityContext may hold", () => {
    const config = { podSecurity: 'restricted' };

    expect(gradesWith(having({ securityContext: '${SECURITY}' }), { config })).toEqual([]);
    expect(gradesWith(having({ image: '${IMAGE}' }), { config })).toHaveLength(4);
  });

  it('still gets what holds whatever they are', () => {
    expect(gradesWith(having({ image: 'app:1\n' }, { replicas: '${N}' }))).toEqual(['error admission/pod']);
    expect(gradesWith(having({ image: '${IMAGE}' }), on("c.name == 'app'"))).toEqual(['error policy/p']);
    const open = { image: '${IMAGE}', tty: '${TTY}', args: '${ARGS}', ports: [{ containerPort: '${PORT}' }] };
    expect(gradesWith(having(open, { replicas: '${N}' }, 'Rollout'), on("c.name == 'app'"))).toEqual([
      'error policy/p',
    ]);
  });

  it('gets a warning for what a patch that is not at hand could add', () => {
    const unknowns = { mayBeCompleted: 'a patch may complete it' };

    expect(new Set(gradesWith(having({}), { config: { podSecurity: 'restricted' } }, unknowns))).toEqual(
      new Set(['warning admission/pod-security']),
    );
    expect(gradesWith(having({}), on('has(c.resources.limits)'), unknowns)).toEqual(['warning policy/p']);
  });
});
