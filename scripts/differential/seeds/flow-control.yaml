apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: { name: tenants }
spec:
  matchingPrecedence: 5000
  priorityLevelConfiguration: { name: tenants }
  distinguisherMethod: { type: ByNamespace }
  rules:
    - subjects:
        - { kind: ServiceAccount, serviceAccount: { namespace: shop, name: "*" } }
        - { kind: User, user: { name: auditor } }
        - { kind: Group, group: { name: tenants } }
      resourceRules:
        - { verbs: [get, list], apiGroups: ["", apps], resources: [pods], namespaces: [shop] }
        - { verbs: ["*"], apiGroups: ["*"], resources: ["*"], clusterScope: true }
      nonResourceRules: [{ verbs: [get], nonResourceURLs: [/healthz, /logs/*] }]
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: { name: queued }
spec:
  type: Limited
  limited:
    nominalConcurrencyShares: 10
    lendablePercent: 50
    borrowingLimitPercent: 100
    limitResponse: { type: Queue, queuing: { queues: 16, handSize: 4, queueLengthLimit: 20 } }
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: { name: rejecting }
spec: { type: Limited, limited: { limitResponse: { type: Reject } } }
---
apiVersion: flowcontrol.apiserver.k8s.io/v1beta3
kind: FlowSchema
metadata: { name: tenants }
spec:
  matchingPrecedence: 5000
  priorityLevelConfiguration: { name: tenants }
  distinguisherMethod: { type: ByNamespace }
  rules:
    - subjects:
        - { kind: ServiceAccount, serviceAccount: { namespace: shop, name: "*" } }
        - { kind: User, user: { name: auditor } }
        - { kind: Group, group: { name: tenants } }
      resourceRules:
        - { verbs: [get, list], apiGroups: ["", apps], resources: [pods], namespaces: [shop] }
        - { verbs: ["*"], apiGroups: ["*"], resources: ["*"], clusterScope: true }
      nonResourceRules: [{ verbs: [get], nonResourceURLs: [/healthz, /logs/*] }]
---
apiVersion: flowcontrol.apiserver.k8s.io/v1beta3
kind: PriorityLevelConfiguration
metadata: { name: queued }
spec:
  type: Limited
  limited:
    nominalConcurrencyShares: 10
    lendablePercent: 50
    borrowingLimitPercent: 100
    limitResponse: { type: Queue, queuing: { queues: 16, handSize: 4, queueLengthLimit: 20 } }
