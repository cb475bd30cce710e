// What the projects' CRDs say, and the packages have lost. A type is named by a pattern for the end of its Go name.
// After an update of the packages, `npm run compare:catalogue` tells what these lists lack.

export const CLUSTER_SCOPED =
  /^(?:Cluster.+|AWSPCAClusterIssuer|Bundle|CertificateRequestPolicy|EC2NodeClass|GatewayClass|Node(?:Claim|Overlay|Pool)|XMesh)$/;

/** Go types that have an apiVersion and a kind, but no CRD. */
export const NO_KINDS = ['IstioOperator', 'WithTriggers'];

const TRAEFIK_2_KINDS = [
  ...['IngressRoute', 'IngressRouteTCP', 'IngressRouteUDP', 'Middleware', 'MiddlewareTCP'],
  ...['ServersTransport', 'TLSOption', 'TLSStore', 'TraefikService'],
];

/**
 * Types that the packages lack, each with the one whose schema it shares.
 * @type {Record<string, string>}
 */
export const TWINS = {
  'gateway.networking.k8s.io/v1 TCPRoute': 'gateway.networking.k8s.io/v1alpha2 TCPRoute',
  'gateway.networking.k8s.io/v1 UDPRoute': 'gateway.networking.k8s.io/v1alpha2 UDPRoute',
  ...Object.fromEntries(
    TRAEFIK_2_KINDS.map((kind) => [`traefik.containo.us/v1alpha1 ${kind}`, `traefik.io/v1alpha1 ${kind}`]),
  ),
};

/**
 * By kind, the fields of earlier releases that look like misspellings of today's.
 * @type {Record<string, string[]>}
 */
export const FORMER_FIELDS = {
  Alertmanager: ['proxyURL'],
  ClusterWorkflowTemplate: ['mutex', 'semaphore'],
  CronWorkflow: ['mutex', 'schedule', 'semaphore'],
  ScrapeConfig: [
    ...['allow_stale', 'enable_http2', 'follow_redirects', 'no_proxy', 'node_meta', 'proxy_connect_header'],
    ...['proxy_from_environment', 'proxy_url', 'refresh_interval', 'tag_separator'],
  ],
  Workflow: ['mutex', 'semaphore'],
  WorkflowTemplate: ['mutex', 'semaphore'],
};

/** As `apiVersion kind`. The newest release of the project does not serve them. */
export const REMOVED = [
  /^(?:source|kustomize|helm|image)\.toolkit\.fluxcd\.io\/v\dbeta/,
  /^notification\.toolkit\.fluxcd\.io\/v1beta[12] /,
  /^external-secrets\.io\/v1beta1 /,
  /^gateway\.networking\.k8s\.io\/v1alpha2 (?:GRPCRoute|ReferenceGrant)$/,
  /^traefik\.containo\.us\//,
];

/** Required in Go, but the CRD has a default for them. */
const DEFAULTED = [
  'Budget.nodes',
  'HelmChartTemplateVerification.provider',
  'ImageUpdateAutomationSpec.sourceRef.kind',
  'OCIRepositoryVerification.provider',
  ...['apiHost', 'environment', 'project'].map((field) => `OnboardbaseProvider.${field}`),
  ...['allowRepeat', 'length', 'noUpper'].map((field) => `PasswordSpec.${field}`),
  'UpdateStrategy.strategy',
  ...['AppRole', 'JwtAuth', 'LdapAuth', 'UserPassAuth'].map((method) => `Vault${method}.path`),
  'VaultKubernetesAuth.mountPath',
];

/** Required in Go, but not by the CRD of this release, of a later one, or of an earlier one that is still in use. */
const OPTIONAL = [
  'CertificateRequestPolicy.spec',
  'CronWorkflowSpec.schedules',
  'CustomHealthCheck.kind',
  'DopplerAuth.secretRef',
  'FakeProviderData.value',
  'Gauge.realtime',
  'GRPCRoute.spec',
  'Memoize.maxAge',
  'PulumiProvider.accessToken',
  'PulumiProvider.project',
  'ReceiverSpec.secretRef',
  'ScriptTemplate.name',
  'SecretServerProvider.password',
  'SecretServerProvider.username',
  'StaticConfig.targets',
  'StopStrategy.expression',
  'TCPRouteRule.backendRefs',
  'Template.container.name',
  'TLSRouteRule.backendRefs',
  'UDPRouteRule.backendRefs',
  'V1beta1ImageRepositorySpec.interval',
  'V1beta2ImageRepositorySpec.interval',
  'VictorOpsConfig.routingKey',
  'WebhookProvider.result',
];

export const NOT_REQUIRED = [...DEFAULTED, ...OPTIONAL];

/** An integer in Go, but the CRD of a later release takes a string too. */
export const WIDENED = ['KubeletConfiguration.maxPods', 'SecretStoreSpec.refreshInterval'];

/** The CRD allows a null, and kubeseal writes one. */
export const NULLABLE = ['SecretTemplateSpec.data', 'SecretTemplateSpec.metadata'];

/** Strings in the packages, but Argo Workflows reads any scalar there, and its usual CRDs leave the type open. */
const SCALARS = [
  'Parameter.default',
  'Parameter.description',
  'Parameter.enum',
  'Parameter.value',
  'ValueFrom.default',
].map((field) => `WorkflowV1alpha1${field}`);

/** Its type has changed within one API version. */
const RETYPED = ['V1ProxyConfig.proxyConnectHeader'];

export const UNTYPED = [...SCALARS, ...RETYPED];

/** Plain strings in the packages, but Go reads them as durations, which have no days. */
export const DURATIONS = [
  ...['interval', 'retryInterval', 'timeout'].map((field) => String.raw`Fluxcd\w+.${field}`),
  'CertificateSpec.duration',
  'CertificateSpec.renewBefore',
  'ExternalSecretSpec.refreshInterval',
];
export const DURATION = String.raw`^[+-]?(0|((\d+\.?\d*|\.\d+)(ns|us|µs|ms|s|m|h))+)$`;

const QUANTITY = String.raw`^[+-]?(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?\d+)?$`;

/**
 * Go types that read JSON in a way of their own, each with the schema of what it reads.
 * @type {Record<string, (schema: import('./validators.mjs').Schema) => import('./validators.mjs').Schema>}
 */
export const OWN_ENCODINGS = {
  Amount: () => ({}),
  AnyString: () => ({}),
  IntOrString: () => ({ 'x-kubernetes-int-or-string': true }),
  MetaV1Time: () => ({ type: 'string', format: 'date-time', nullable: true }),
  ParallelSteps: ({ properties }) => properties?.steps ?? {},
  ResourceQuantity: () => ({ anyOf: [{ type: 'number' }, { type: 'string' }], pattern: QUANTITY }),
  WorkflowTaskSetSpec: () => ({}),
};
