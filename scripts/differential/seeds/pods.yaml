apiVersion: v1
kind: Pod
metadata:
  name: env
  namespace: differential
  labels: { app: shop, example.com/tier: front }
  annotations: { example.com/owner: Shop team }
  finalizers: [example.com/keep]
  ownerReferences:
    - { apiVersion: apps/v1, kind: ReplicaSet, name: shop, uid: 3f2b8c1e-7a4d-4e6f-9b0a-1c2d3e4f5a6b, controller: true }
spec:
  serviceAccountName: shop
  imagePullSecrets: [{ name: registry }]
  activeDeadlineSeconds: 600
  terminationGracePeriodSeconds: 20
  restartPolicy: OnFailure
  initContainers:
    - { name: migrate, image: example.com/migrate, command: [migrate], args: [--all] }
  containers:
    - name: app
      image: example.com/shop:1.2
      imagePullPolicy: IfNotPresent
      workingDir: /srv
      terminationMessagePolicy: FallbackToLogsOnError
      ports:
        - { name: http, containerPort: 8080 }
        - { name: dns, containerPort: 5353, protocol: UDP, hostPort: 53, hostIP: 192.0.2.1 }
      env:
        - { name: MODE, value: live }
        - { name: POD, valueFrom: { fieldRef: { apiVersion: v1, fieldPath: metadata.name } } }
        - { name: APP, valueFrom: { fieldRef: { fieldPath: "metadata.labels['app']" } } }
        - {
            name: MEMORY,
            valueFrom: { resourceFieldRef: { containerName: app, resource: limits.memory, divisor: 1Mi } },
          }
        - { name: CPU, valueFrom: { resourceFieldRef: { resource: requests.cpu, divisor: 1m } } }
        - { name: COLOUR, valueFrom: { configMapKeyRef: { name: settings, key: colour, optional: true } } }
        - { name: TOKEN, valueFrom: { secretKeyRef: { name: tokens, key: api.token } } }
      envFrom:
        - { prefix: SHOP_, configMapRef: { name: settings } }
        - secretRef: { name: tokens, optional: false }
---
apiVersion: v1
kind: Pod
metadata: { name: probes }
spec:
  readinessGates: [{ conditionType: example.com/registered }]
  initContainers:
    - name: proxy
      image: proxy:3
      restartPolicy: Always
      startupProbe: { tcpSocket: { port: 15000 } }
      readinessProbe: { grpc: { port: 15001 } }
      lifecycle: { preStop: { exec: { command: [drain] } } }
  containers:
    - name: app
      image: app:latest
      ports: [{ name: http, containerPort: 80 }]
      livenessProbe:
        httpGet: { path: /live, port: http, scheme: HTTPS, httpHeaders: [{ name: X-Probe, value: live }] }
        initialDelaySeconds: 5
        timeoutSeconds: 2
        periodSeconds: 15
        successThreshold: 1
        failureThreshold: 4
        terminationGracePeriodSeconds: 10
      readinessProbe: { exec: { command: [cat, /ready] }, successThreshold: 2 }
      startupProbe: { grpc: { port: 9000, service: health }, failureThreshold: 30 }
      lifecycle:
        postStart: { httpGet: { port: 80, path: /warm, host: example.com } }
        preStop: { tcpSocket: { port: http } }
    - name: helper
      image: helper@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef
      livenessProbe: { tcpSocket: { port: 81, host: localhost } }
      readinessProbe: { httpGet: { port: 81 } }
---
apiVersion: v1
kind: Pod
metadata: { name: sleeper, annotations: { differential/since: "1.30" } }
spec:
  terminationGracePeriodSeconds: 60
  containers:
    - { name: app, image: app:1, lifecycle: { preStop: { sleep: { seconds: 30 } } } }
---
apiVersion: v1
kind: Pod
metadata: { name: resources }
spec:
  priorityClassName: differential-ordinary
  runtimeClassName: differential-sandbox
  initContainers:
    - { name: init, image: init:1, resources: { limits: { cpu: 1, memory: 64Mi } } }
  containers:
    - name: app
      image: app:1
      resizePolicy:
        - { resourceName: cpu, restartPolicy: NotRequired }
        - { resourceName: memory, restartPolicy: RestartContainer }
      resources:
        requests: { cpu: 250m, memory: 128Mi, ephemeral-storage: 1Gi, example.com/gpu: 1, hugepages-2Mi: 4Mi }
        limits: { cpu: "1", memory: 256Mi, ephemeral-storage: 2Gi, example.com/gpu: 1, hugepages-2Mi: 4Mi }
---
apiVersion: v1
kind: Pod
metadata: { name: shared-resources }
spec:
  resources:
    requests: { cpu: 1, memory: 512Mi }
    limits: { cpu: 2, memory: 1Gi }
  resourceClaims:
    - { name: gpu, resourceClaimName: shared-gpu }
    - { name: nic, resourceClaimTemplateName: nic }
  containers:
    - name: app
      image: app:1
      resources:
        requests: { cpu: 500m, memory: 256Mi }
        limits: { cpu: 1, memory: 512Mi }
        claims: [{ name: gpu, request: main }, { name: nic }]
---
apiVersion: v1
kind: Pod
metadata: { name: confined }
spec:
  os: { name: linux }
  hostUsers: false
  shareProcessNamespace: true
  securityContext:
    runAsUser: 1000
    runAsGroup: 1000
    runAsNonRoot: true
    fsGroup: 2000
    fsGroupChangePolicy: OnRootMismatch
    supplementalGroups: [3000]
    supplementalGroupsPolicy: Strict
    seLinuxOptions: { level: "s0:c1,c2" }
    seLinuxChangePolicy: Recursive
    seccompProfile: { type: RuntimeDefault }
    appArmorProfile: { type: RuntimeDefault }
    sysctls: [{ name: net.ipv4.ip_local_port_range, value: 1024 65535 }, { name: kernel/shm_rmid_forced, value: "1" }]
  containers:
    - name: app
      image: app:1
      securityContext:
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        runAsUser: 1001
        procMount: Unmasked
        capabilities: { add: [NET_BIND_SERVICE], drop: [ALL] }
        seccompProfile: { type: Localhost, localhostProfile: profiles/app.json }
        appArmorProfile: { type: Localhost, localhostProfile: app }
---
apiVersion: v1
kind: Pod
metadata:
  name: host
  annotations:
    container.apparmor.security.beta.kubernetes.io/app: unconfined
    seccomp.security.alpha.kubernetes.io/pod: runtime/default
spec:
  nodeName: worker-1
  hostNetwork: true
  hostPID: true
  hostIPC: true
  dnsPolicy: ClusterFirstWithHostNet
  securityContext: { seccompProfile: { type: RuntimeDefault } }
  volumes: [{ name: root, hostPath: { path: /var/lib, type: Directory } }]
  containers:
    - name: app
      image: agent:1
      ports: [{ containerPort: 9100, hostPort: 9100 }, { containerPort: 9101 }]
      securityContext: { privileged: true, capabilities: { add: [CAP_SYS_ADMIN] } }
      volumeMounts: [{ name: root, mountPath: /host, mountPropagation: Bidirectional }]
    - { name: exporter, image: exporter:1, ports: [{ containerPort: 9102, hostPort: 9102 }] }
---
apiVersion: v1
kind: Pod
metadata: { name: windows }
spec:
  os: { name: windows }
  hostNetwork: true
  securityContext:
    windowsOptions: { hostProcess: true, runAsUserName: 'NT AUTHORITY\SYSTEM', gmsaCredentialSpecName: web }
  containers:
    - name: app
      image: app:1
      securityContext:
        windowsOptions: { hostProcess: true, runAsUserName: ContainerUser, gmsaCredentialSpec: "{}" }
---
apiVersion: v1
kind: Pod
metadata: { generateName: dns- }
spec:
  hostname: web-0
  subdomain: web
  setHostnameAsFQDN: true
  dnsPolicy: None
  dnsConfig:
    nameservers: [192.0.2.53, "2001:db8::53"]
    searches: [shop.example.com, example.com.]
    options: [{ name: ndots, value: "2" }, { name: edns0 }]
  hostAliases: [{ ip: 192.0.2.9, hostnames: [db.example.com, db] }]
  containers: [{ name: app, image: app:1, stdin: true, tty: true }]
---
apiVersion: v1
kind: Pod
metadata: { name: affinity, labels: { app: shop, release: blue } }
spec:
  schedulerName: packer
  nodeSelector: { kubernetes.io/os: linux }
  tolerations:
    - { key: dedicated, operator: Equal, value: shop, effect: NoSchedule }
    - { key: example.com/flaky, operator: Exists, effect: NoExecute, tolerationSeconds: 60 }
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions:
              - { key: zone, operator: In, values: [east, west] }
              - { key: cores, operator: Gt, values: ["4"] }
              - { key: spot, operator: DoesNotExist }
          - matchFields: [{ key: metadata.name, operator: NotIn, values: [worker-9] }]
      preferredDuringSchedulingIgnoredDuringExecution:
        - { weight: 10, preference: { matchExpressions: [{ key: disk, operator: In, values: [ssd] }] } }
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - { topologyKey: zone, labelSelector: { matchLabels: { app: cache } }, namespaces: [cache] }
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
        - weight: 100
          podAffinityTerm:
            topologyKey: kubernetes.io/hostname
            labelSelector: { matchExpressions: [{ key: app, operator: In, values: [shop] }] }
            namespaceSelector: { matchLabels: { team: shop } }
  topologySpreadConstraints:
    - maxSkew: 1
      minDomains: 2
      topologyKey: zone
      whenUnsatisfiable: DoNotSchedule
      labelSelector: { matchLabels: { app: shop } }
      nodeAffinityPolicy: Honor
      nodeTaintsPolicy: Ignore
    - { maxSkew: 2, topologyKey: rack, whenUnsatisfiable: ScheduleAnyway, labelSelector: {} }
  containers: [{ name: app, image: app:1 }]
---
apiVersion: v1
kind: Pod
metadata: { name: label-keys, labels: { app: shop, release: blue, tenant: one } }
spec:
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - topologyKey: zone
          labelSelector: { matchLabels: { app: cache } }
          matchLabelKeys: [release]
          mismatchLabelKeys: [tenant]
  topologySpreadConstraints:
    - maxSkew: 1
      topologyKey: zone
      whenUnsatisfiable: DoNotSchedule
      labelSelector: { matchLabels: { app: shop } }
      matchLabelKeys: [release]
  containers: [{ name: app, image: app:1 }]
---
apiVersion: v1
kind: Pod
metadata: { name: gated }
spec:
  schedulingGates: [{ name: example.com/quota }, { name: review }]
  nodeSelector: { disk: ssd }
  tolerations: [{ operator: Exists }]
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{ matchExpressions: [{ key: zone, operator: Exists }] }]
  containers: [{ name: app, image: app:1 }]
---
apiVersion: v1
kind: PodTemplate
metadata: { name: template }
template:
  metadata: { labels: { app: shop }, annotations: { example.com/note: text } }
  spec:
    priorityClassName: high
    priority: 100
    preemptionPolicy: Never
    runtimeClassName: kata
    overhead: { cpu: 100m, memory: 32Mi }
    containers: [{ name: app, image: app:1 }]
---
apiVersion: v1
kind: Binding
metadata: { name: unscheduled, namespace: differential }
target: { apiVersion: v1, kind: Node, name: worker-1 }
