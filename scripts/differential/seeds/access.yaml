apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: { name: reader, namespace: differential }
rules:
  - { apiGroups: [""], resources: [pods, pods/log], verbs: [get, list] }
  - { apiGroups: [apps], resources: [deployments], resourceNames: [shop], verbs: ["*"] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: { name: "example:monitor" }
rules:
  - { nonResourceURLs: [/metrics, /healthz/*], verbs: [get] }
  - { apiGroups: [""], resources: [nodes], verbs: [list] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: { name: gathered }
aggregationRule:
  clusterRoleSelectors:
    - matchLabels: { example.com/gather: "true" }
    - matchExpressions: [{ key: team, operator: In, values: [shop] }]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: readers }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: reader }
subjects:
  - { kind: ServiceAccount, name: shop }
  - { kind: User, name: auditor@example.com, apiGroup: rbac.authorization.k8s.io }
  - { kind: Group, name: auditors }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: { name: monitors }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "example:monitor" }
subjects:
  - { kind: ServiceAccount, name: monitor, namespace: monitoring }
  - { kind: Group, name: operators, apiGroup: rbac.authorization.k8s.io }
---
apiVersion: v1
kind: ServiceAccount
metadata: { name: shop }
automountServiceAccountToken: false
secrets: [{ name: tokens }]
imagePullSecrets: [{ name: registry }]
---
apiVersion: authentication.k8s.io/v1
kind: TokenReview
spec: { token: made-up, audiences: [vault] }
---
apiVersion: authentication.k8s.io/v1
kind: SelfSubjectReview
---
apiVersion: authorization.k8s.io/v1
kind: SubjectAccessReview
spec:
  user: auditor
  groups: [auditors]
  extra: { scope: [read] }
  resourceAttributes:
    verb: list
    resource: pods
    namespace: shop
    fieldSelector: { requirements: [{ key: spec.nodeName, operator: In, values: [worker-1] }] }
    labelSelector: { rawSelector: app=shop }
---
apiVersion: authorization.k8s.io/v1
kind: SelfSubjectAccessReview
spec: { nonResourceAttributes: { verb: get, path: /metrics } }
---
apiVersion: authorization.k8s.io/v1
kind: LocalSubjectAccessReview
metadata: { namespace: differential }
spec:
  user: auditor
  resourceAttributes:
    verb: list
    resource: pods
    namespace: differential
    labelSelector: { requirements: [{ key: app, operator: Exists }] }
---
apiVersion: authorization.k8s.io/v1
kind: SelfSubjectRulesReview
spec: { namespace: differential }
---
apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata: { name: shop }
spec:
  signerName: example.com/serving
  expirationSeconds: 3600
  usages: [digital signature, server auth]
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlIVk1IMENBUUF3R3pFWk1CY0dBMVVFQXd3UWMyaHZjQzVsZUdGdGNHeGxMbU52YlRCWk1CTUdCeXFHU000OQpBZ0VHQ0NxR1NNNDlBd0VIQTBJQUJESDBXMFdqZU9jaEZuZHR6ZFVIckJhY1FUcFhsZzB2ak9telhkZzRxTDZDCjdIMUdWZHhxU1ZMblpXS1dRMGtrRC9NVmIrMm5Ta0NPcS9NbDcvWWl1TmVnQURBS0JnZ3Foa2pPUFFRREFnTkkKQURCRkFpRUF1cGhTUGVPeFBIVmF5ckxzaUlodVVFdWdlRFBCUGRyV3JlTGZPSWUrSjNjQ0lDamp2bUhnd2tlbwpFNFdHTGZ5My9Wc0M1YWswLzR6OWhTM205d0RveDlZTQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
