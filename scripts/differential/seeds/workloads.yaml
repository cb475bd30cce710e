apiVersion: apps/v1
kind: Deployment
metadata: { name: rolling, namespace: differential, labels: { app: shop } }
spec:
  replicas: 3
  minReadySeconds: 10
  progressDeadlineSeconds: 300
  revisionHistoryLimit: 5
  strategy: { type: RollingUpdate, rollingUpdate: { maxSurge: 25%, maxUnavailable: 0 } }
  selector: { matchLabels: { app: shop } }
  template:
    metadata: { labels: { app: shop, tier: front }, annotations: { example.com/scrape: "true" } }
    spec:
      volumes: [{ name: settings, configMap: { name: settings } }]
      containers:
        - name: app
          image: shop:1
          ports: [{ name: http, containerPort: 8080 }]
          env: [{ name: MODE, value: live }]
          resources: { requests: { cpu: 100m }, limits: { memory: 128Mi } }
          readinessProbe: { httpGet: { path: /ready, port: http } }
          volumeMounts: [{ name: settings, mountPath: /etc/shop }]
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: recreate }
spec:
  paused: true
  strategy: { type: Recreate }
  selector:
    { matchExpressions: [{ key: app, operator: In, values: [shop, till] }, { key: canary, operator: DoesNotExist }] }
  template:
    { metadata: { labels: { app: shop } }, spec: { restartPolicy: Always, containers: [{ name: app, image: shop }] } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: plain }
spec:
  selector: { matchLabels: { app: shop } }
  template: { metadata: { labels: { app: shop } }, spec: { containers: [{ name: app, image: shop:1 }] } }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: database }
spec:
  serviceName: database
  replicas: 3
  minReadySeconds: 5
  revisionHistoryLimit: 3
  podManagementPolicy: Parallel
  ordinals: { start: 1 }
  updateStrategy: { type: RollingUpdate, rollingUpdate: { partition: 1, maxUnavailable: 50% } }
  persistentVolumeClaimRetentionPolicy: { whenDeleted: Delete, whenScaled: Retain }
  selector: { matchLabels: { app: db } }
  template:
    metadata: { labels: { app: db } }
    spec:
      volumes: [{ name: run, emptyDir: {} }]
      containers:
        - { name: app, image: db:16, volumeMounts: [{ name: data, mountPath: /data }, { name: run, mountPath: /run }] }
  volumeClaimTemplates:
    - metadata: { name: data, labels: { app: db } }
      spec: { accessModes: [ReadWriteOnce], storageClassName: fast, resources: { requests: { storage: 10Gi } } }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: manual }
spec:
  serviceName: manual
  updateStrategy: { type: OnDelete }
  selector: { matchLabels: { app: db } }
  template: { metadata: { labels: { app: db } }, spec: { containers: [{ name: app, image: db:16 }] } }
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: agent }
spec:
  minReadySeconds: 5
  revisionHistoryLimit: 2
  updateStrategy: { type: RollingUpdate, rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } }
  selector: { matchLabels: { app: agent } }
  template:
    metadata: { labels: { app: agent } }
    spec:
      hostNetwork: true
      tolerations: [{ operator: Exists }]
      containers: [{ name: app, image: agent:1, ports: [{ containerPort: 9100 }] }]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: manual }
spec:
  updateStrategy: { type: OnDelete }
  selector: { matchLabels: { app: agent } }
  template: { metadata: { labels: { app: agent } }, spec: { containers: [{ name: app, image: agent:1 }] } }
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: { name: shop }
spec:
  replicas: 2
  minReadySeconds: 1
  selector: { matchLabels: { app: shop } }
  template:
    metadata: { labels: { app: shop } }
    spec:
      volumes: [{ name: disk, gcePersistentDisk: { pdName: disk, readOnly: true } }]
      containers: [{ name: app, image: shop:1 }]
---
apiVersion: v1
kind: ReplicationController
metadata: { name: shop }
spec:
  replicas: 2
  minReadySeconds: 1
  selector: { app: shop }
  template: { metadata: { labels: { app: shop } }, spec: { containers: [{ name: app, image: shop:1 }] } }
---
apiVersion: v1
kind: ReplicationController
metadata: { name: implied }
spec:
  template: { metadata: { labels: { app: shop } }, spec: { containers: [{ name: app, image: shop:1 }] } }
---
apiVersion: apps/v1
kind: ControllerRevision
metadata: { name: database-1 }
revision: 1
data: { spec: { replicas: 3 } }
---
apiVersion: batch/v1
kind: Job
metadata: { name: once }
spec:
  backoffLimit: 2
  activeDeadlineSeconds: 600
  ttlSecondsAfterFinished: 60
  template: { spec: { restartPolicy: OnFailure, containers: [{ name: app, image: task:1 }] } }
---
apiVersion: batch/v1
kind: Job
metadata: { name: indexed }
spec:
  completionMode: Indexed
  completions: 8
  parallelism: 8
  backoffLimitPerIndex: 1
  maxFailedIndexes: 3
  podReplacementPolicy: Failed
  successPolicy: { rules: [{ succeededIndexes: "0,2-4", succeededCount: 2 }, { succeededCount: 6 }] }
  podFailurePolicy:
    rules:
      - { action: FailIndex, onExitCodes: { containerName: app, operator: In, values: [1, 42] } }
      - { action: Count, onExitCodes: { operator: NotIn, values: [0, 3] } }
      - { action: Ignore, onPodConditions: [{ type: DisruptionTarget, status: "True" }] }
  template: { spec: { restartPolicy: Never, containers: [{ name: app, image: task:1 }] } }
---
apiVersion: batch/v1
kind: Job
metadata: { name: suspended }
spec:
  suspend: true
  parallelism: 2
  managedBy: example.com/queue
  template:
    metadata: { labels: { queue: night }, annotations: { example.com/note: waits } }
    spec:
      restartPolicy: Never
      nodeSelector: { pool: batch }
      tolerations: [{ key: batch, operator: Exists }]
      containers: [{ name: app, image: task:1 }]
---
apiVersion: batch/v1
kind: Job
metadata: { name: manual-selector }
spec:
  manualSelector: true
  completionMode: NonIndexed
  completions: 3
  selector: { matchLabels: { task: import } }
  template:
    {
      metadata: { labels: { task: import } },
      spec: { restartPolicy: Never, containers: [{ name: app, image: task:1 }] },
    }
---
apiVersion: batch/v1
kind: CronJob
metadata: { name: nightly }
spec:
  schedule: "*/15 1-5 * JAN-JUN mon,fri"
  timeZone: Europe/Paris
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 120
  successfulJobsHistoryLimit: 2
  failedJobsHistoryLimit: 0
  jobTemplate:
    metadata: { labels: { task: report } }
    spec:
      backoffLimit: 1
      template: { spec: { restartPolicy: OnFailure, containers: [{ name: app, image: task:1 }] } }
---
apiVersion: batch/v1
kind: CronJob
metadata: { name: hourly }
spec:
  schedule: "@hourly"
  suspend: true
  jobTemplate:
    spec:
      completionMode: Indexed
      completions: 2
      template: { spec: { restartPolicy: Never, containers: [{ name: app, image: task:1 }] } }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: available }
spec: { minAvailable: 2, selector: { matchLabels: { app: shop } }, unhealthyPodEvictionPolicy: AlwaysAllow }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: unavailable }
spec: { maxUnavailable: 10%, selector: { matchExpressions: [{ key: app, operator: Exists }] } }
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: { name: cpu }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: shop }
  minReplicas: 2
  maxReplicas: 5
  targetCPUUtilizationPercentage: 70
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: metrics }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: shop }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - { type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 60 } } }
    - type: ContainerResource
      containerResource: { name: memory, container: app, target: { type: AverageValue, averageValue: 500Mi } }
    - { type: Pods, pods: { metric: { name: requests }, target: { type: AverageValue, averageValue: 1k } } }
    - type: Object
      object:
        describedObject: { apiVersion: networking.k8s.io/v1, kind: Ingress, name: shop }
        metric: { name: hits }
        target: { type: Value, value: 10k }
    - type: External
      external:
        { metric: { name: backlog, selector: { matchLabels: { queue: orders } } }, target: { type: Value, value: 30 } }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: behaviour }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: StatefulSet, name: database }
  maxReplicas: 4
  behavior:
    scaleUp:
      {
        stabilizationWindowSeconds: 30,
        selectPolicy: Max,
        policies: [{ type: Percent, value: 100, periodSeconds: 15 }],
      }
    scaleDown: { selectPolicy: Min, tolerance: 50m, policies: [{ type: Pods, value: 1, periodSeconds: 600 }] }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: to-zero, annotations: { differential/since: "1.37" } }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: worker }
  minReplicas: 0
  maxReplicas: 4
  metrics: [{ type: External, external: { metric: { name: queue }, target: { type: Value, value: 10 } } }]
---
apiVersion: batch/v1
kind: Job
metadata: { name: resizable }
spec:
  suspend: true
  template:
    spec:
      restartPolicy: Never
      initContainers: [{ name: setup, image: task:1, resources: { limits: { memory: 1Gi } } }]
      containers: [{ name: app, image: task:1, resources: { requests: { cpu: 1 }, limits: { cpu: 2 } } }]
