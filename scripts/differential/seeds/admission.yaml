# These are stored, so they match only a group that no server has.
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: { name: checks }
webhooks:
  - name: service.checks.example.com
    admissionReviewVersions: [v1, v1beta1]
    sideEffects: None
    failurePolicy: Ignore
    matchPolicy: Exact
    timeoutSeconds: 5
    clientConfig: { service: { namespace: checks, name: checks, path: /validate/all, port: 8443 }, caBundle: aGVsbG8= }
    namespaceSelector: { matchExpressions: [{ key: team, operator: NotIn, values: [platform] }] }
    objectSelector: { matchLabels: { checked: "true" } }
    matchConditions:
      - { name: not-nodes, expression: "!('system:nodes' in request.userInfo.groups)" }
      - { name: example.com/named, expression: "object.metadata.name.startsWith('a')" }
    rules:
      - apiGroups: [unserved.example.com]
        apiVersions: [v1, v2]
        operations: [CREATE, UPDATE]
        resources: [things, things/status, parts/*]
        scope: Namespaced
  - name: url.checks.example.com
    admissionReviewVersions: [v1]
    sideEffects: NoneOnDryRun
    clientConfig: { url: "https://checks.invalid/validate" }
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: { name: fills }
webhooks:
  - name: service.fills.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    reinvocationPolicy: IfNeeded
    clientConfig: { service: { namespace: fills, name: fills } }
    matchConditions: [{ name: new, expression: oldObject == null }]
    rules: [{ apiGroups: [unserved.example.com], apiVersions: ["*"], operations: ["*"], resources: ["*"] }]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: { name: replicas }
spec:
  failurePolicy: Ignore
  paramKind: { apiVersion: unserved.example.com/v1, kind: Limit }
  matchConstraints:
    matchPolicy: Equivalent
    objectSelector: { matchLabels: { checked: "true" } }
    resourceRules:
      - { apiGroups: [unserved.example.com], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [things] }
    excludeResourceRules:
      - { apiGroups: ["*"], apiVersions: ["*"], operations: ["*"], resources: ["*/*"], resourceNames: [free] }
  matchConditions: [{ name: people, expression: "!request.userInfo.username.startsWith('system:')" }]
  variables:
    - { name: replicas, expression: "object.spec.?replicas.orValue(1)" }
    - { name: fits, expression: "variables.replicas <= params.most" }
  validations:
    - { expression: variables.fits, reason: Forbidden, messageExpression: "'at most ' + string(params.most)" }
    - { expression: "object.spec.parts.all(p, p.name.matches('^[a-z]+$'))", message: names are in lower case }
  auditAnnotations: [{ key: replicas, valueExpression: string(variables.replicas) }]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: { name: plain }
spec:
  matchConstraints:
    resourceRules: [{ apiGroups: [unserved.example.com], apiVersions: [v1], operations: [DELETE], resources: [things] }]
  validations: [{ expression: "authorizer.group('apps').resource('things').check('purge').allowed()" }]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: { name: named }
spec:
  policyName: replicas
  validationActions: [Deny, Audit]
  paramRef: { name: limits, namespace: policy, parameterNotFoundAction: Deny }
  matchResources:
    namespaceSelector: { matchLabels: { team: shop } }
    resourceRules: [{ apiGroups: [unserved.example.com], apiVersions: [v1], operations: [CREATE], resources: [things] }]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: { name: selected }
spec:
  policyName: replicas
  validationActions: [Warn]
  paramRef: { selector: { matchLabels: { use: limits } }, parameterNotFoundAction: Allow }
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: { name: v1.unserved.example.com }
spec: { group: unserved.example.com, version: v1, groupPriorityMinimum: 100, versionPriority: 10 }
---
# Never stored, since it has a service.
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: { name: v1beta1.metrics.example.com }
spec:
  group: metrics.example.com
  version: v1beta1
  groupPriorityMinimum: 100
  versionPriority: 10
  service: { namespace: metrics, name: metrics, port: 8443 }
  caBundle: aGVsbG8=
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata: { name: sidecar }
spec:
  failurePolicy: Ignore
  reinvocationPolicy: IfNeeded
  paramKind: { apiVersion: unserved.example.com/v1, kind: Sidecar }
  matchConstraints:
    resourceRules:
      - { apiGroups: [unserved.example.com], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [things] }
    excludeResourceRules: [{ apiGroups: ["*"], apiVersions: ["*"], operations: [DELETE], resources: ["*"] }]
  matchConditions: [{ name: lacks-it, expression: "!object.spec.parts.exists(p, p.name == params.name)" }]
  variables: [{ name: key, expression: "'example.com/' + params.name" }]
  mutations:
    - patchType: ApplyConfiguration
      applyConfiguration: { expression: "Object{spec: Object.spec{parts: [Object.spec.parts{name: params.name}]}}" }
    - patchType: JSONPatch
      jsonPatch:
        expression: "[JSONPatch{op: 'add', path: '/metadata/labels/' + jsonpatch.escapeKey(variables.key), value: 'on'}]"
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata: { name: sidecar }
spec:
  policyName: sidecar
  paramRef: { name: proxy, namespace: policy, parameterNotFoundAction: Allow }
  matchResources:
    objectSelector: { matchLabels: { team: shop } }
    resourceRules: [{ apiGroups: [unserved.example.com], apiVersions: [v1], operations: [CREATE], resources: [things] }]
