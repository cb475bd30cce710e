apiVersion: v1
kind: ConfigMap
metadata: { name: settings, namespace: differential, labels: { app: shop } }
data: { colour: blue, app.properties: "a=1\n" }
binaryData: { logo.png: aGVsbG8= }
---
apiVersion: v1
kind: ConfigMap
metadata: { name: frozen }
immutable: true
data: { colour: blue }
binaryData: { logo.png: aGVsbG8= }
---
apiVersion: v1
kind: Secret
metadata: { name: opaque }
data: { token: aGVsbG8= }
stringData: { note: made up }
---
apiVersion: v1
kind: Secret
metadata: { name: frozen }
type: example.com/licence
immutable: true
data: { key: aGVsbG8= }
stringData: { note: made up }
---
apiVersion: v1
kind: Secret
metadata: { name: tls }
type: kubernetes.io/tls
data: { tls.crt: aGVsbG8=, tls.key: aGVsbG8= }
---
apiVersion: v1
kind: Secret
metadata: { name: registry }
type: kubernetes.io/dockerconfigjson
stringData: { .dockerconfigjson: '{"auths":{}}' }
---
apiVersion: v1
kind: Secret
metadata: { name: old-registry }
type: kubernetes.io/dockercfg
data: { .dockercfg: e30= }
---
apiVersion: v1
kind: Secret
metadata: { name: login }
type: kubernetes.io/basic-auth
stringData: { username: shop }
---
apiVersion: v1
kind: Secret
metadata: { name: ssh }
type: kubernetes.io/ssh-auth
data: { ssh-privatekey: aGVsbG8= }
---
apiVersion: v1
kind: Secret
metadata: { name: account, annotations: { kubernetes.io/service-account.name: shop } }
type: kubernetes.io/service-account-token
---
apiVersion: v1
kind: Namespace
metadata: { name: shop, labels: { team: shop, pod-security.kubernetes.io/warn: baseline } }
spec: { finalizers: [kubernetes, example.com/archive] }
---
apiVersion: v1
kind: ResourceQuota
metadata: { name: totals }
spec:
  hard:
    requests.cpu: "10"
    limits.memory: 20Gi
    services: 5
    count/deployments.apps: 10
    requests.example.com/gpu: 2
    fast.storageclass.storage.k8s.io/requests.storage: 1Ti
---
apiVersion: v1
kind: ResourceQuota
metadata: { name: scoped }
spec:
  hard: { pods: 10, cpu: 4 }
  scopes: [NotTerminating, NotBestEffort]
  scopeSelector:
    matchExpressions:
      - { scopeName: PriorityClass, operator: In, values: [high] }
      - { scopeName: CrossNamespacePodAffinity, operator: Exists }
---
apiVersion: v1
kind: LimitRange
metadata: { name: bounds }
spec:
  limits:
    - type: Container
      min: { cpu: 100m, memory: 32Mi }
      defaultRequest: { cpu: 200m, example.com/gpu: 1 }
      default: { cpu: 500m, example.com/gpu: 1 }
      max: { cpu: 2, memory: 1Gi }
      maxLimitRequestRatio: { cpu: 4 }
    - { type: Pod, max: { cpu: 4 } }
    - { type: PersistentVolumeClaim, min: { storage: 1Gi }, max: { storage: 100Gi } }
---
apiVersion: v1
kind: Node
metadata: { name: worker-1, labels: { zone: east } }
spec:
  podCIDR: 10.1.0.0/24
  podCIDRs: [10.1.0.0/24, "2001:db8:1::/64"]
  providerID: example://worker-1
  unschedulable: true
  taints: [{ key: dedicated, value: shop, effect: NoSchedule }, { key: example.com/flaky, effect: NoExecute }]
status:
  capacity: { cpu: 4, example.com/gpu: 1 }
  allocatable: { cpu: 3500m }
  addresses: [{ type: InternalIP, address: 192.0.2.1 }]
  declaredFeatures: [Resize, Resize/memory]
---
apiVersion: v1
kind: Node
metadata: { name: worker-2 }
spec: {}
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: { name: kata }
handler: kata
overhead: { podFixed: { cpu: 250m, memory: 120Mi } }
scheduling:
  nodeSelector: { runtime: kata }
  tolerations: [{ key: runtime, operator: Equal, value: kata, effect: NoSchedule }]
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: { name: urgent }
value: 1000
preemptionPolicy: Never
description: Goes first, and evicts nothing.
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: { name: leader }
spec:
  holderIdentity: shop-0
  leaseDurationSeconds: 15
  leaseTransitions: 2
  acquireTime: "2030-01-02T03:04:05.000000Z"
  renewTime: "2030-01-02T03:05:05.000000Z"
---
apiVersion: v1
kind: Event
metadata: { name: shop.1, namespace: differential }
involvedObject: { apiVersion: v1, kind: Pod, name: shop, namespace: differential }
reason: Started
message: It runs.
type: Normal
count: 2
firstTimestamp: "2030-01-02T03:04:05Z"
source: { component: kubelet }
---
apiVersion: v1
kind: Event
metadata: { name: worker.1 }
involvedObject: { kind: Node, name: worker-1 }
eventTime: "2030-01-02T03:04:05.000000Z"
reportingComponent: example.com/watcher
reportingInstance: watcher-0
action: Drain
reason: Drained
---
apiVersion: events.k8s.io/v1
kind: Event
metadata: { name: shop.2, namespace: differential }
regarding: { apiVersion: v1, kind: Pod, name: shop, namespace: differential }
eventTime: "2030-01-02T03:04:05.000000Z"
series: { count: 2, lastObservedTime: "2030-01-02T03:05:05.000000Z" }
reportingController: example.com/watcher
reportingInstance: watcher-0
action: Start
reason: Started
note: It runs.
type: Warning
