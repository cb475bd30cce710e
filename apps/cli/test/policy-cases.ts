// Policies, each with objects and the verdict that both `check` and the API server must give.

const resource = (group, plural, more = {}) => ({
  apiGroups: [group],
  apiVersions: ['*'],
  operations: ['CREATE', 'UPDATE'],
  resources: [plural],
  ...more,
});
const on = (...resourceRules) => ({ resourceRules });
const [DEPLOYMENTS, PODS, CONFIG_MAPS] = [
  on(resource('apps', 'deployments')),
  on(resource('', 'pods')),
  on(resource('', 'configmaps')),
];
const holds = (...expressions) => expressions.map((expression) => ({ expression }));
const NEVER = holds('false');

const object = (apiVersion, kind, rest, metadata = {}) => ({
  apiVersion,
  kind,
  metadata: { namespace: 'prod', ...metadata },
  ...rest,
});
const podSpec = (container = {}, rest = {}) => ({ containers: [{ name: 'a', image: 'a:1', ...container }], ...rest });
const pod = (container?, rest?) => object('v1', 'Pod', { spec: podSpec(container, rest) });
const deployment = (spec = {}, metadata?) =>
  object(
    'apps/v1',
    'Deployment',
    {
      spec: {
        selector: { matchLabels: { a: 'b' } },
        template: { metadata: { labels: { a: 'b' } }, spec: podSpec() },
        ...spec,
      },
    },
    metadata,
  );
const configMap = (data?, metadata?) => object('v1', 'ConfigMap', { data }, metadata);
const service = (spec) => object('v1', 'Service', { spec: { ports: [{ port: 80 }], ...spec } });
const clusterRole = (rules?) =>
  object('rbac.authorization.k8s.io/v1', 'ClusterRole', { rules }, { namespace: undefined });
const namespace = (labels) => object('v1', 'Namespace', {}, { namespace: undefined, labels });
const widget = (spec, version = 'v1') => object(`example.com/${version}`, 'Widget', { spec });
const inDev = { namespace: 'dev' };
const update = (old, changed) => ({ ...changed, old });

const BY_CONFIG_MAP = { apiVersion: 'v1', kind: 'ConfigMap' };
const paramRef = (ref, parameterNotFoundAction = 'Deny') => ({ paramRef: { ...ref, parameterNotFoundAction } });
const UNDER_LIMIT = {
  paramKind: BY_CONFIG_MAP,
  matchConstraints: DEPLOYMENTS,
  validations: holds('object.spec.replicas <= int(params.data.max)'),
};

const widgetVersion = (name) => ({
  name,
  served: true,
  storage: name === 'v1',
  schema: {
    openAPIV3Schema: {
      type: 'object',
      properties: {
        spec: {
          type: 'object',
          properties: { size: { type: 'integer', default: 3 }, ratio: { type: 'number' }, since: { type: 'string' } },
        },
      },
    },
  },
});

/** In the cluster before any policy is. */
export const SURROUNDINGS = [
  { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'prod', labels: { stage: 'live' } } },
  { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'dev', annotations: { owner: 'lab' } } },
  configMap({ max: '3' }, { name: 'limit', labels: { limits: 'yes' } }),
  configMap({ max: '5' }, { name: 'loose', labels: { limits: 'yes' } }),
  configMap({ max: '1' }, { name: 'limit', ...inDev }),
  {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'widgets.example.com' },
    spec: {
      group: 'example.com',
      scope: 'Namespaced',
      names: { kind: 'Widget', plural: 'widgets' },
      versions: ['v1', 'v2'].map(widgetVersion),
    },
  },
];

/** `says` is in the message of both. With `audited`, the server is silent and `check` warns. */
export const POLICY_CASES = {
  'a comparison': {
    policy: {
      matchConstraints: DEPLOYMENTS,
      validations: [{ expression: 'object.spec.replicas < 4', message: 'few' }],
    },
    says: 'few',
    allowed: [deployment({ replicas: 3 }), pod()],
    denied: [deployment({ replicas: 4 })],
  },
  "the server's defaults": {
    policy: { matchConstraints: PODS, validations: holds("object.spec.containers[0].imagePullPolicy == 'Always'") },
    allowed: [pod({ image: 'a' })],
    denied: [pod()],
  },
  'fields that the server always writes out, or never': {
    policy: {
      matchConstraints: PODS,
      validations: holds(
        'object.spec.containers.all(c, has(c.resources) && !has(c.args)) && !has(object.spec.hostPID)',
      ),
    },
    allowed: [pod({ args: [] }, { hostPID: false })],
    denied: [pod({ args: ['a'] }), pod({}, { hostPID: true })],
  },
  'a null that the server writes out': {
    policy: {
      matchConstraints: on(resource('rbac.authorization.k8s.io', 'clusterroles')),
      validations: holds("!has(object.rules) || object.rules.all(r, !('*' in r.verbs))"),
    },
    allowed: [clusterRole([{ apiGroups: [''], resources: ['pods'], verbs: ['get'] }])],
    denied: [clusterRole([{ apiGroups: [''], resources: ['pods'], verbs: ['*'] }]), clusterRole()],
  },
  'optional fields': {
    policy: {
      matchConstraints: PODS,
      validations: holds('object.spec.containers.all(c, c.?securityContext.?runAsNonRoot.orValue(false))'),
    },
    allowed: [pod({ securityContext: { runAsNonRoot: true } })],
    denied: [pod(), pod({ securityContext: { runAsNonRoot: false } })],
  },
  'quantities, in their canonical form': {
    policy: {
      matchConstraints: PODS,
      variables: [{ name: 'limits', expression: 'object.spec.containers[0].resources.limits' }],
      validations: holds(
        "quantity(variables.limits.memory).isLessThan(quantity('1Gi'))",
        "variables.limits.cpu == '500m'",
      ),
    },
    allowed: [pod({ resources: { limits: { memory: '1G', cpu: 0.5 } } })],
    denied: [pod({ resources: { limits: { memory: '1024Mi', cpu: '500m' } } })],
  },
  'a number or a name': {
    policy: {
      matchConstraints: on(resource('', 'services')),
      validations: holds('object.spec.ports.all(p, type(p.targetPort) == string)'),
    },
    allowed: [service({ ports: [{ port: 80, targetPort: 'http' }] })],
    denied: [service({})],
  },
  'patterns, addresses and URLs': {
    policy: {
      matchConstraints: CONFIG_MAPS,
      validations: holds(
        "object.data.name.matches('^[a-z]+$')",
        "cidr('10.0.0.0/8').containsIP(object.data.ip)",
        "url(object.data.url).getScheme() == 'https'",
      ),
    },
    allowed: [configMap({ name: 'a', ip: '10.1.2.3', url: 'https://a.example' })],
    denied: [
      configMap({ name: 'A', ip: '10.1.2.3', url: 'https://a.example' }),
      configMap({ name: 'a', ip: '11.1.2.3', url: 'https://a.example' }),
      configMap({ name: 'a', ip: '10.1.2.3', url: 'no url' }),
    ],
  },
  "a Secret's stringData": {
    policy: { matchConstraints: on(resource('', 'secrets')), validations: holds("object.data.user != 'cm9vdA=='") },
    allowed: [object('v1', 'Secret', { stringData: { user: 'web' } })],
    denied: [object('v1', 'Secret', { stringData: { user: 'root' } })],
  },
  'variables that build on each other, and one that is never needed': {
    policy: {
      matchConstraints: DEPLOYMENTS,
      variables: [
        { name: 'broken', expression: 'object.spec.nothing' },
        { name: 'count', expression: 'object.spec.replicas' },
        { name: 'isOdd', expression: 'variables.count % 2 == 1' },
      ],
      validations: holds('variables.isOdd'),
    },
    allowed: [deployment()],
    denied: [deployment({ replicas: 2 })],
  },
  'a message expression': {
    policy: {
      matchConstraints: DEPLOYMENTS,
      validations: [{ expression: 'false', messageExpression: "'%d is too many'.format([object.spec.replicas])" }],
    },
    says: '7 is too many',
    denied: [deployment({ replicas: 7 })],
  },
  'a message expression that fails, is blank or has two lines': {
    policy: {
      matchConstraints: CONFIG_MAPS,
      validations: [{ expression: 'false', messageExpression: 'string(object.data.text)', message: 'the plain one' }],
    },
    says: 'the plain one',
    denied: [configMap(), configMap({ text: ' ' }), configMap({ text: 'a\nb' })],
  },
  Warn: {
    policy: { matchConstraints: CONFIG_MAPS, validations: [{ expression: 'has(object.data)', message: 'is empty' }] },
    bindings: [{ validationActions: ['Warn'] }],
    says: 'is empty',
    allowed: [configMap({ a: 'b' })],
    warned: [configMap(), configMap({})],
  },
  Audit: {
    policy: { matchConstraints: CONFIG_MAPS, validations: holds('has(object.data)') },
    bindings: [{ validationActions: ['Audit'] }],
    allowed: [configMap({ a: 'b' })],
    audited: [configMap()],
  },
  'two bindings': {
    policy: { matchConstraints: CONFIG_MAPS, validations: NEVER },
    bindings: [
      { validationActions: ['Warn'] },
      {
        validationActions: ['Deny', 'Audit'],
        matchResources: { namespaceSelector: { matchLabels: { stage: 'live' } } },
      },
    ],
    warned: [configMap({}, inDev)],
    denied: [configMap()],
  },
  'no binding': { policy: { matchConstraints: CONFIG_MAPS, validations: NEVER }, bindings: [], allowed: [configMap()] },
  'an error with failurePolicy Fail': {
    policy: { matchConstraints: CONFIG_MAPS, validations: holds('int(object.data.count) > 0') },
    allowed: [configMap({ count: '1' })],
    denied: [configMap(), configMap({ count: 'one' })],
  },
  'an error with failurePolicy Ignore': {
    policy: {
      matchConstraints: CONFIG_MAPS,
      failurePolicy: 'Ignore',
      validations: holds('int(object.data.count) > 0'),
    },
    allowed: [configMap(), configMap({ count: 'one' })],
    denied: [configMap({ count: '0' })],
  },
  'an error under Warn': {
    policy: { matchConstraints: CONFIG_MAPS, validations: holds('object.data.a == "b"') },
    bindings: [{ validationActions: ['Warn'] }],
    warned: [configMap()],
  },
  'an audit annotation that fails': {
    policy: {
      matchConstraints: CONFIG_MAPS,
      auditAnnotations: [{ key: 'a', valueExpression: 'string(object.data.a)' }],
    },
    bindings: [{ validationActions: ['Warn'] }],
    allowed: [configMap({ a: 'b' })],
    denied: [configMap()],
  },
  'an expression that costs too much': {
    policy: {
      matchConstraints: PODS,
      variables: [{ name: 'l', expression: 'object.spec.containers[0].args' }],
      validations: holds('variables.l.all(a, variables.l.all(b, variables.l.all(c, true)))'),
    },
    allowed: [pod({ args: Array(20).fill('a') })],
    denied: [pod({ args: Array(120).fill('a') })],
  },
  'match conditions, of which a false one wins over an error': {
    policy: {
      matchConstraints: CONFIG_MAPS,
      matchConditions: [
        { name: 'a', expression: "object.data.a == 'yes'" },
        { name: 'b', expression: "object.data.b == 'yes'" },
      ],
      validations: NEVER,
    },
    allowed: [configMap({ a: 'no', b: 'yes' }), configMap({ b: 'no' })],
    denied: [configMap({ a: 'yes', b: 'yes' }), configMap({ b: 'yes' })],
  },
  'a match condition that fails, with failurePolicy Ignore': {
    policy: {
      matchConstraints: CONFIG_MAPS,
      failurePolicy: 'Ignore',
      matchConditions: [{ name: 'a', expression: "object.data.a == 'yes'" }],
      validations: NEVER,
    },
    allowed: [configMap()],
    denied: [configMap({ a: 'yes' })],
  },
  'every resource, with exclusions': {
    policy: {
      matchConstraints: {
        ...on(resource('*', '*')),
        excludeResourceRules: [resource('apps', '*'), resource('', 'configmaps', { resourceNames: ['spared'] })],
      },
      validations: NEVER,
    },
    allowed: [deployment(), configMap({}, { name: 'spared' })],
    denied: [configMap(), clusterRole(), widget({})],
  },
  'a scope': {
    policy: { matchConstraints: on(resource('*', '*', { scope: 'Cluster' })), validations: NEVER },
    allowed: [configMap(), widget({})],
    denied: [clusterRole(), namespace({})],
  },
  'only a subresource, or a deletion': {
    policy: {
      matchConstraints: on(resource('apps', 'deployments/scale'), resource('', 'pods', { operations: ['DELETE'] })),
      validations: NEVER,
    },
    allowed: [deployment(), pod()],
  },
  "a binding's own resources": {
    policy: { matchConstraints: on(resource('', '*')), validations: NEVER },
    bindings: [{ matchResources: on(resource('*', 'pods'), resource('apps', 'deployments')) }],
    allowed: [configMap(), deployment()],
    denied: [pod()],
  },
  'a namespace selector': {
    policy: {
      matchConstraints: { ...on(resource('*', '*')), namespaceSelector: { matchLabels: { stage: 'live' } } },
      validations: NEVER,
    },
    allowed: [configMap({}, inDev), namespace({})],
    denied: [configMap(), clusterRole(), namespace({ stage: 'live' })],
  },
  'a namespace selector by name': {
    policy: { matchConstraints: CONFIG_MAPS, validations: NEVER },
    bindings: [
      {
        matchResources: {
          namespaceSelector: {
            matchExpressions: [{ key: 'kubernetes.io/metadata.name', operator: 'NotIn', values: ['dev'] }],
          },
        },
      },
    ],
    allowed: [configMap({}, inDev)],
    denied: [configMap(), configMap({}, { namespace: 'default' })],
  },
  'an object selector, which the old version can meet too': {
    policy: { matchConstraints: CONFIG_MAPS, validations: NEVER },
    bindings: [{ matchResources: { objectSelector: { matchLabels: { guard: 'on' } } } }],
    allowed: [configMap()],
    denied: [
      configMap({}, { labels: { guard: 'on' } }),
      update(configMap({}, { labels: { guard: 'on' } }), configMap({}, { labels: { guard: 'off' } })),
    ],
  },
  namespaceObject: {
    policy: {
      matchConstraints: on(resource('*', '*')),
      validations: holds(
        "namespaceObject == null || namespaceObject.metadata.?annotations.owner.orValue('') == 'lab'",
        "namespaceObject == null || namespaceObject.metadata.labels['kubernetes.io/metadata.name'] == 'dev'",
      ),
    },
    allowed: [configMap({}, inDev), clusterRole()],
    denied: [configMap()],
  },
  oldObject: {
    policy: {
      matchConstraints: DEPLOYMENTS,
      validations: holds('oldObject == null || object.spec.replicas >= oldObject.spec.replicas'),
    },
    allowed: [deployment({ replicas: 0 }), update(deployment({ replicas: 2 }), deployment({ replicas: 3 }))],
    denied: [update(deployment({ replicas: 2 }), deployment({ replicas: 1 }))],
  },
  'only updates': {
    policy: { matchConstraints: on(resource('', 'configmaps', { operations: ['UPDATE'] })), validations: NEVER },
    allowed: [configMap()],
    denied: [update(configMap({ a: 'b' }), configMap({ a: 'c' }))],
  },
  request: {
    policy: {
      matchConstraints: on(resource('*', '*')),
      validations: holds(
        "request.operation == 'CREATE' && request.name == object.metadata.name && request.namespace == 'prod'",
        "request.resource.resource == 'deployments' && request.kind.group == 'apps' && !has(request.subResource)",
      ),
    },
    allowed: [deployment()],
    denied: [deployment({}, inDev), configMap(), clusterRole(), update(deployment(), deployment({ replicas: 2 }))],
  },
  'a parameter by name': {
    policy: UNDER_LIMIT,
    bindings: [paramRef({ name: 'limit', namespace: 'prod' })],
    allowed: [deployment({ replicas: 3 }, inDev)],
    denied: [deployment({ replicas: 4 })],
  },
  "a parameter in the object's namespace": {
    policy: UNDER_LIMIT,
    bindings: [paramRef({ name: 'limit' })],
    allowed: [deployment({ replicas: 2 })],
    denied: [deployment({ replicas: 2 }, inDev), deployment({}, { namespace: 'default' })],
  },
  'parameters by selector, of which each must pass': {
    policy: UNDER_LIMIT,
    bindings: [paramRef({ selector: { matchLabels: { limits: 'yes' } } }, 'Allow')],
    allowed: [deployment({ replicas: 3 }), deployment({ replicas: 9 }, inDev)],
    denied: [deployment({ replicas: 4 })],
  },
  'a missing parameter, under Warn': {
    policy: UNDER_LIMIT,
    bindings: [{ ...paramRef({ name: 'gone' }), validationActions: ['Warn'] }],
    denied: [deployment()],
  },
  'a missing parameter, with failurePolicy Ignore': {
    policy: { ...UNDER_LIMIT, failurePolicy: 'Ignore' },
    bindings: [paramRef({ name: 'gone' })],
    allowed: [deployment({ replicas: 9 })],
  },
  'a binding with no paramRef': {
    policy: { ...UNDER_LIMIT, validations: holds('params == null && object.spec.replicas == 1') },
    allowed: [deployment()],
    denied: [deployment({ replicas: 2 })],
  },
  'a parameter with no namespace to be found in': {
    policy: { paramKind: BY_CONFIG_MAP, matchConstraints: on(resource('*', '*')), validations: holds('true') },
    bindings: [paramRef({ name: 'limit' }, 'Allow')],
    allowed: [pod()],
    denied: [clusterRole()],
  },
  'a cluster-scoped parameter': {
    policy: {
      paramKind: { apiVersion: 'v1', kind: 'Namespace' },
      matchConstraints: CONFIG_MAPS,
      validations: holds('object.data.stage == params.metadata.labels.stage'),
    },
    bindings: [paramRef({ name: 'prod' })],
    allowed: [configMap({ stage: 'live' }, inDev)],
    denied: [configMap({ stage: 'test' })],
  },
  "a custom kind, with its CRD's defaults": {
    policy: {
      matchConstraints: on(resource('example.com', 'widgets')),
      validations: holds('object.spec.size == 3', 'object.spec.?ratio.orValue(0) < 1'),
    },
    allowed: [widget({}), widget({ ratio: 0.5 })],
    denied: [widget({ size: 4 }), widget({ ratio: 1.5 })],
  },
  'an equivalent version': {
    policy: {
      matchConstraints: on(resource('example.com', 'widgets', { apiVersions: ['v1'] })),
      validations: holds("object.apiVersion == 'example.com/v1' && object.spec.size == 3"),
    },
    allowed: [widget({}, 'v2')],
    denied: [widget({ size: 4 }, 'v2')],
  },
  'an exact version': {
    policy: {
      matchConstraints: { ...on(resource('example.com', 'widgets', { apiVersions: ['v1'] })), matchPolicy: 'Exact' },
      validations: NEVER,
    },
    allowed: [widget({}, 'v2')],
    denied: [widget({})],
  },
  'a generated name': {
    policy: { matchConstraints: CONFIG_MAPS, validations: holds('size(object.metadata.name) <= 9') },
    allowed: [configMap({}, { generateName: 'abc-' })],
    denied: [configMap({}, { generateName: 'abcd-' })],
  },
};
