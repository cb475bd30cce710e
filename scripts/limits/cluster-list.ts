// A List as `kubectl get -A` prints it: sorted keys, and what the server adds to each object.
import { parseYaml } from '../../packages/core/src/manifest/yaml.js';
import { times } from './inputs.js';

const uidOf = (index: number): string => `3f2a9c1e-7b4d-4e8a-9c6f-${String(index).padStart(12, '0')}`;

const podItem = (index: number): string => `- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      example.com/note: |
        Restarted for a new certificate.
        See the runbook.
    creationTimestamp: "2026-01-05T09:30:00Z"
    generateName: orders-6d4b75cb6d-
    labels:
      app: orders
      pod-template-hash: 6d4b75cb6d
    name: orders-6d4b75cb6d-${index}
    namespace: team-${index % 200}
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: orders-6d4b75cb6d
      uid: ${uidOf(index % 200)}
    resourceVersion: "${1000 + index}"
    uid: ${uidOf(1000 + index)}
  spec:
    containers:
    - env:
      - name: REGION
        value: north
      image: example.com/orders:1.4.2
      imagePullPolicy: IfNotPresent
      name: orders
      ports:
      - containerPort: 8080
        name: http
        protocol: TCP
      resources:
        limits:
          memory: 256Mi
        requests:
          cpu: 100m
          memory: 128Mi
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /cache
        name: cache
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: node-${index % 500}
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - emptyDir: {}
      name: cache
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-01-05T09:30:04Z"
      message: 'containers with unready status: [orders], since the probe of its
        port has not yet passed'
      status: "False"
      type: Ready
    containerStatuses:
    - image: example.com/orders:1.4.2
      imageID: ""
      lastState: {}
      name: orders
      ready: false
      restartCount: 0
      started: true
      state:
        running:
          startedAt: "2026-01-05T09:30:02Z"
    hostIP: 10.0.0.7
    phase: Running
    qosClass: Burstable
    startTime: "2026-01-05T09:30:00Z"
`;

export function yamlList(bytes: number): string {
  const items = times(Math.ceil(bytes / podItem(0).length), podItem);
  return `apiVersion: v1\nitems:\n${items.join('')}kind: List\nmetadata:\n  resourceVersion: ""\n`;
}

export function jsonList(bytes: number): string {
  const print = (items: unknown[]): string =>
    JSON.stringify({ apiVersion: 'v1', items, kind: 'List', metadata: { resourceVersion: '' } }, null, 4);
  const itemAt = (index: number): unknown => parseYaml(podItem(index)).value;
  const bytesOfOne = print([itemAt(0), itemAt(1)].flat()).length - print([itemAt(0)].flat()).length;
  return print(times(Math.ceil(bytes / bytesOfOne), itemAt).flat());
}
