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
---
apiVersion: certificates.k8s.io/v1
kind: ClusterTrustBundle
metadata: { name: "example.com:shop:roots", annotations: { differential/since: "1.37" } }
spec:
  signerName: example.com/shop
  trustBundle: |
    -----BEGIN CERTIFICATE-----
    MIIBXjCCAQSgAwIBAgIUbULF3Clp1Scl2fhL740tLYbabq8wCgYIKoZIzj0EAwIw
    FDESMBAGA1UEAwwJYXV0aG9yaXR5MCAXDTI2MTIzMTEyMzUxMFoYDzIxMjYxMjA3
    MTIzNTEwWjAUMRIwEAYDVQQDDAlhdXRob3JpdHkwWTATBgcqhkjOPQIBBggqhkjO
    PQMBBwNCAAQx2s4qnoF2alilCD82O5vSmIQ2EjCy3Ev2mjMWb/UOwpa0eeMdhcmE
    XlMqLwm4my3xeBbcidH3lPvbVk80KgdvozIwMDAPBgNVHRMBAf8EBTADAQH/MB0G
    A1UdDgQWBBSTJVxgGwQMvRPCvEqvuj8zCo2e2zAKBggqhkjOPQQDAgNIADBFAiEA
    u9A5RjRHIQuwVwx3hXzcrjjk+CfAcexjv0qRE1ZzXdwCIBtesOmmJeqX+OsLP/9C
    kzW1IrAcp1rVQFC94fps90i2
    -----END CERTIFICATE-----
---
apiVersion: certificates.k8s.io/v1
kind: PodCertificateRequest
metadata: { name: shop, annotations: { differential/since: "1.37" } }
spec:
  signerName: example.com/shop
  podName: shop
  podUID: "1"
  serviceAccountName: shop
  serviceAccountUID: "2"
  nodeName: worker-1
  nodeUID: "3"
  maxExpirationSeconds: 7200
  unverifiedUserAnnotations: { example.com/team: shop }
  stubPKCS10Request: MIHxMIGZAgEAMA4xDDAKBgNVBAMMA3dlYjBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABKbgzjb/vtoOkaDmGB3DcQhL5gZ4Qtij9nV4Wumhfb8wyVc5q5MyNRL/4f6lIBjMOLe2V5CgZDxurPnri0K0dEygKTAnBgkqhkiG9w0BCQ4xGjAYMBYGA1UdEQQPMA2CC3dlYi5leGFtcGxlMAoGCCqGSM49BAMCA0cAMEQCIBXhMoMnNC6bAqqFI7hbF8Sh1cMvys2XuROIXYOuHcrBAiAGDViVcHdsxFqBiGPNj+Rgclp5egNOWkZlzmWvnEdYnA==
