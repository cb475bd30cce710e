// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are placeholders
import { check } from '@keelguard/core/library';
import { describe, expect, it } from 'vitest';
import { BOOTSTRAP, kustomization } from '../../test/flux.js';
import { checkRepository } from '../../test/gitops.js';
import { PATH } from '../../test/renderers.js';
import { encrypted, SOPS_KEY } from '../../test/sops.js';
import { manifest } from '../../test/support.js';

/** Its spec is on line 5. */
const custom = (type, spec) => manifest(type.split(' ')[1], 'a', `spec: { ${spec} }\n`, type.split(' ')[0]);
const CERTIFICATE = 'cert-manager.io/v1 Certificate';
const certificate = (rest = '') => custom(CERTIFICATE, `secretName: a, issuerRef: { name: a }, ${rest}`);
const prometheus = (memory) =>
  custom('monitoring.coreos.com/v1 Prometheus', `resources: { limits: { memory: ${memory} } }`);
const judged = (text, options) =>
  check(text, options)
    .objects.flatMap(({ findings }) => findings)
    .filter(({ rule }) => rule.startsWith('kubernetes/'));
const brief = (text, options) =>
  judged(text, options).map(({ severity, rule, field }) => `${severity} ${rule} ${field}`);
const crd = (version, properties) =>
  JSON.stringify({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'certificates.cert-manager.io' },
    spec: {
      group: 'cert-manager.io',
      scope: 'Namespaced',
      names: { kind: 'Certificate', plural: 'certificates' },
      versions: [
        {
          name: version,
          served: true,
          storage: true,
          schema: { openAPIV3Schema: { type: 'object', properties: { spec: { type: 'object', properties } } } },
        },
      ],
    },
  });

describe('the bundled catalogue', () => {
  it.each([
    [
      'kustomize.toolkit.fluxcd.io/v1 Kustomization',
      'interval: 1h, prune: true, sourceRef: { kind: GitRepository, name: a }, timeout: 1m',
      'timeout',
      'timout',
    ],
    ['helm.toolkit.fluxcd.io/v2 HelmRelease', 'interval: 1h, values: { any: [thing] }', 'values', 'vaules'],
    [
      'source.toolkit.fluxcd.io/v1 OCIRepository',
      'interval: 1h, url: "oci://a", ref: { semver: 1.x }',
      'semver',
      'semVer',
    ],
    [
      'image.toolkit.fluxcd.io/v1 ImageRepository',
      'image: a, interval: 1h, exclusionList: [a]',
      'exclusionList',
      'exclusionLists',
    ],
    ['notification.toolkit.fluxcd.io/v1beta3 Provider', 'type: slack, channel: a', 'channel', 'chanel'],
    [
      'argoproj.io/v1alpha1 Application',
      'project: a, destination: {}, syncPolicy: { automated: { selfHeal: true } }',
      'selfHeal',
      'selfheal',
    ],
    [
      'argoproj.io/v1alpha1 Rollout',
      'strategy: { canary: { steps: [{ setWeight: 5 }, { pause: { duration: 5 } }] } }',
      'setWeight',
      'setWieght',
    ],
    [
      'argoproj.io/v1alpha1 Workflow',
      'entrypoint: a, templates: [{ steps: [[{ name: a }]] }]',
      'entrypoint',
      'entryPoint',
    ],
    ['gateway.networking.k8s.io/v1 HTTPRoute', 'rules: [{ backendRefs: [{ name: a }] }]', 'backendRefs', 'backendRef'],
    ['gateway.networking.k8s.io/v1 TCPRoute', 'parentRefs: [{ name: a }], rules: [{}]', 'parentRefs', 'parrentRefs'],
    [CERTIFICATE, 'secretName: a, issuerRef: { name: a }, dnsNames: [a]', 'dnsNames', 'dnsNmaes'],
    ['external-secrets.io/v1 ExternalSecret', 'refreshInterval: 1h', 'refreshInterval', 'refreshIntervall'],
    ['monitoring.coreos.com/v1 ServiceMonitor', 'selector: {}, endpoints: [{ interval: 30s }]', 'interval', 'intervl'],
    ['networking.istio.io/v1 VirtualService', 'gateways: [a]', 'gateways', 'gateway'],
    [
      'keda.sh/v1alpha1 ScaledObject',
      'scaleTargetRef: { name: a }, triggers: [{ type: cpu, metadata: {} }], maxReplicaCount: 2',
      'maxReplicaCount',
      'maxReplicasCount',
    ],
    [
      'karpenter.sh/v1 NodePool',
      'template: { spec: { nodeClassRef: { group: a, kind: A, name: a }, requirements: [] } }, limits: { cpu: 9 }',
      'limits',
      'limts',
    ],
    ['traefik.io/v1alpha1 Middleware', 'stripPrefix: { prefixes: [/a] }', 'stripPrefix', 'stripPPrefix'],
    [
      'bitnami.com/v1alpha1 SealedSecret',
      'encryptedData: { a: b }, template: { type: Opaque }',
      'template',
      'tempalte',
    ],
  ])('passes a valid %s, and refuses a misspelt field', async (type, spec, right, wrong) => {
    expect(judged(custom(type, spec))).toEqual([]);

    const misspelt = custom(type, spec.replace(right, wrong));
    const { findings, status, summary } = await checkRepository({ 'a.yaml': misspelt });

    const message = `unknown field "${wrong}"; did you mean "${right}"? (by the bundled catalogue)`;
    const expected = [{ severity: 'error', rule: 'kubernetes/unknown-field', message, line: 5 }];
    expect(findings.filter(({ rule }) => rule.startsWith('kubernetes/'))).toMatchObject(expected);
    expect(judged(misspelt)).toMatchObject(expected);
    expect([status, summary.unchecked]).toEqual([1, 0]);
  });

  it.each([
    ['a wrong type', certificate('isCA: "yes"'), ['error kubernetes/type spec.isCA']],
    ['a missing field', custom(CERTIFICATE, 'secretName: a'), ['error kubernetes/schema spec.issuerRef']],
    ['a field that may be new', certificate('rotation: {}'), ['warning kubernetes/catalogue-field spec.rotation']],
    [
      'a value that may be new',
      certificate('usages: [teleport]'),
      ['warning kubernetes/catalogue-value spec.usages[0]'],
    ],
    [
      'one item where a list has always been',
      certificate('dnsName: a'),
      ['error kubernetes/unknown-field spec.dnsName'],
    ],
    [
      'a field that may have become a list',
      certificate('commonNames: [a]'),
      ['warning kubernetes/catalogue-field spec.commonNames'],
    ],
    [
      'a field of an earlier release',
      custom('argoproj.io/v1alpha1 CronWorkflow', 'schedule: "@daily", workflowSpec: {}'),
      ['warning kubernetes/catalogue-field spec.schedule'],
    ],
    ['a field that has left the spec', `${certificate()}isCA: true\n`, ['error kubernetes/unknown-field isCA']],
    ['a field at another level', certificate('size: 2048'), ['warning kubernetes/catalogue-field spec.size']],
    ['a duration', certificate('duration: 2160h0m0s, renewBefore: 1.5h'), []],
    ['a duration in days', certificate('duration: 90d'), ['warning kubernetes/catalogue-value spec.duration']],
    [
      'an interval in days',
      custom('source.toolkit.fluxcd.io/v1 HelmRepository', 'url: "oci://a", interval: 1d'),
      ['warning kubernetes/catalogue-value spec.interval'],
    ],
    ['a quantity', prometheus('1.5Gi'), []],
    ['a bad quantity', prometheus('512MB'), ['warning kubernetes/catalogue-value spec.resources.limits.memory']],
    ['a list for a quantity', prometheus('[1]'), ['error kubernetes/type spec.resources.limits.memory']],
    [
      'the nulls that kubeseal writes',
      custom(
        'bitnami.com/v1alpha1 SealedSecret',
        'encryptedData: {}, template: { data: null, metadata: { creationTimestamp: null } }',
      ),
      [],
    ],
    [
      'the API group of Traefik 2',
      custom('traefik.containo.us/v1alpha1 IngressRoute', 'routes: [], entrypoints: [web]'),
      ['error kubernetes/unknown-field spec.entrypoints', 'warning kubernetes/deprecated apiVersion'],
    ],
    [
      'a field that an old version left optional',
      custom('image.toolkit.fluxcd.io/v1beta2 ImageRepository', 'image: a'),
      ['warning kubernetes/deprecated apiVersion'],
    ],
    [
      'a field whose type has changed',
      custom('monitoring.coreos.com/v1alpha1 ScrapeConfig', 'proxyConnectHeader: { a: { name: a, key: a } }'),
      [],
    ],
    [
      'a number as the parameter of a Workflow',
      custom(
        'argoproj.io/v1alpha1 Workflow',
        'arguments: { parameters: [{ name: a, value: 1, default: true, enum: [1] }] }',
      ),
      [],
    ],
    ['a required field that has a default', custom('generators.external-secrets.io/v1alpha1 Password', ''), []],
    [
      'a version that is no longer served',
      custom('external-secrets.io/v1beta1 ExternalSecret', ''),
      ['warning kubernetes/deprecated apiVersion'],
    ],
    [
      'a provider that may be new',
      custom('external-secrets.io/v1 SecretStore', 'provider: { strongbox: {} }'),
      ['warning kubernetes/catalogue-field spec.provider.strongbox'],
    ],
    [
      'an unknown field of metadata',
      certificate().replace('name: a', 'name: a\n  owner: a'),
      ['error kubernetes/unknown-field metadata.owner'],
    ],
  ])('weighs %s', (_, text, expected) => {
    expect(brief(text)).toEqual(expected);
  });

  it('is named, and no CRD, in the warning of a null', () => {
    expect(judged(certificate('commonName: null'))).toMatchObject([
      {
        rule: 'kubernetes/create-only',
        message: expect.stringMatching(/^the schema .* \(by the bundled catalogue\)$/),
      },
    ]);
  });

  it('has warnings that the config can raise or silence', () => {
    const config = 'rules: { kubernetes/catalogue-field: error, kubernetes/catalogue-value: ignore }';

    expect(brief(certificate('rotation: {}, usages: [teleport]'), { config })).toEqual([
      'error kubernetes/catalogue-field spec.rotation',
    ]);
  });

  it.each([
    ['cert-manager.io/v1 Certficate', '"Certificate"'],
    ['certmanager.io/v1 Certificate', '"cert-manager.io/v1"'],
    ['cert-manager.io/v1alpha2 Certificate', '"cert-manager.io/v1"'],
  ])('leaves %s unchecked, and suggests %s', (type, meant) => {
    const { objects, summary } = check([custom(type, ''), certificate()]);

    expect(objects[0].findings).toMatchObject([
      { rule: 'kubernetes/unknown-kind', message: expect.stringContaining(meant) },
    ]);
    expect(summary).toMatchObject({ valid: 1, unchecked: 1 });
  });
});

describe('a real CRD', () => {
  const own = crd('v1', { dnsName: { type: 'string' } });
  const resource = custom(CERTIFICATE, 'dnsName: a, isCA: true');

  it.each([
    ['in the input', [resource, own], {}],
    ['among the CRDs', resource, { crds: own }],
    ['among the existing objects', resource, { existing: own }],
  ])('%s wins over the catalogue', (_, input, options) => {
    expect(brief(input, options)).toEqual(['error kubernetes/unknown-field spec.isCA']);
  });

  it.runIf(PATH)('in a chart wins over the catalogue', async () => {
    const { found } = await checkRepository({
      'chart/Chart.yaml': 'apiVersion: v2\nname: a\nversion: 1.0.0',
      'chart/templates/crd.yaml': own,
      'a.yaml': resource,
    });

    expect(found).toEqual(['error kubernetes/unknown-field spec.isCA a.yaml:5']);
  });

  it('refuses a version that only the catalogue has', () => {
    expect(brief(certificate(), { crds: crd('v2', {}) })).toEqual(['error kubernetes/api-version apiVersion']);
  });
});

describe('a catalogued kind', () => {
  it('is judged around what SOPS has encrypted', () => {
    expect(brief(`${certificate(`isCA: "${encrypted('bool')}", dnsName: [a]`)}${SOPS_KEY}`)).toEqual([
      'error kubernetes/unknown-field spec.dnsName',
    ]);
  });

  it('is judged as an update', () => {
    const existing = certificate('usages: [teleport]');

    expect(brief(certificate('usages: [teleport], isCA: 1'), { existing })).toEqual([
      'error kubernetes/type spec.isCA',
    ]);
  });

  it.runIf(PATH)('is judged around the variables that are not known', async () => {
    const { found } = await checkRepository({
      ...BOOTSTRAP,
      'cluster/apps.yaml': kustomization('apps', 'apps', 'postBuild: { substituteFrom: [{ kind: Secret, name: a }] }'),
      'apps/a.yaml': manifest(
        'Certificate',
        'a',
        '  namespace: default\nspec:\n  secretName: a\n  issuerRef: { name: a }\n  isCA: ${CA}\n  usages:\n  - ${USAGE}\n  dnsName:\n  - ${HOST}\n',
        'cert-manager.io/v1',
      ),
    });

    expect(found.filter((line) => line.includes(' kubernetes/'))).toEqual([
      'error kubernetes/unknown-field spec.dnsName apps/a.yaml:12',
    ]);
  });

  it.runIf(PATH)('needs no required field in a patch', async () => {
    const { found } = await checkRepository({
      'kustomization.yaml': 'resources: [a.yaml]\npatches: [{ path: patch.yaml }]',
      'a.yaml': certificate(),
      'patch.yaml': custom(CERTIFICATE, 'isCA: true'),
    });

    expect(found).toEqual([]);
  });

  it.runIf(PATH)('gets no warning of a value that Flux certainly refuses', async () => {
    const { found } = await checkRepository({
      ...BOOTSTRAP,
      'cluster/apps.yaml': kustomization('apps', 'apps', '', '{ kind: HelmRepository, name: a }'),
    });

    expect(found).toEqual(['error gitops/source spec.sourceRef.kind cluster/apps.yaml:6']);
  });
});
