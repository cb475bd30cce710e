# Pods and templates with the fields that a gate holds back in some release.
apiVersion: v1
kind: Pod
metadata: { name: restarts, annotations: { differential/since: "1.34" } }
spec:
  restartPolicy: Never
  initContainers:
    - name: fetch
      image: fetch:1
      restartPolicy: OnFailure
      restartPolicyRules: [{ action: Restart, exitCodes: { operator: NotIn, values: [0, 1] } }]
    - { name: proxy, image: proxy:3, restartPolicy: Always }
  containers:
    - name: app
      image: app:1
      restartPolicy: Never
      restartPolicyRules: [{ action: Restart, exitCodes: { operator: In, values: [42] } }]
---
apiVersion: v1
kind: PodTemplate
metadata: { name: restarts-all, annotations: { differential/since: "1.36" } }
template:
  spec:
    initContainers:
      - name: watcher
        image: watcher:1
        restartPolicy: Always
        restartPolicyRules: [{ action: RestartAllContainers, exitCodes: { operator: In, values: [88] } }]
        resizePolicy: [{ resourceName: memory, restartPolicy: RestartContainer }]
      - { name: init, image: init:1, resizePolicy: [{ resourceName: cpu, restartPolicy: NotRequired }] }
    containers:
      - name: app
        image: app:1
        restartPolicy: Never
        restartPolicyRules: [{ action: RestartAllContainers, exitCodes: { operator: NotIn, values: [0] } }]
---
apiVersion: v1
kind: Pod
metadata: { name: env-file, annotations: { differential/since: "1.35" } }
spec:
  hostnameOverride: web.example.com
  setHostnameAsFQDN: false
  volumes: [{ name: shared, emptyDir: { mode: 1023 } }, { name: settings, configMap: { name: settings } }]
  containers:
    - name: app
      image: app:1
      env: [{ name: MODE, valueFrom: { fileKeyRef: { volumeName: shared, path: app.env, key: MODE, optional: true } } }]
---
apiVersion: v1
kind: Pod
metadata: { name: image-volume }
spec:
  volumes:
    - { name: model, image: { reference: example.com/model:3, pullPolicy: IfNotPresent } }
    - { name: data, image: { reference: example.com/data } }
    - { name: tmp, emptyDir: {} }
  containers:
    - name: app
      image: app:1
      volumeMounts:
        - { name: model, mountPath: /model, readOnly: true }
        - { name: tmp, mountPath: /tmp, bindMountOptions: [noexec, nosuid] }
---
apiVersion: v1
kind: PodTemplate
metadata: { name: certificates }
template:
  spec:
    volumes:
      - { name: model, image: { reference: example.com/model:3 } }
      - name: identity
        projected:
          defaultUser: 1000
          sources:
            - clusterTrustBundle: { name: "example.com:signer:roots", path: roots.pem, optional: true }
            - clusterTrustBundle:
                { signerName: example.com/signer, labelSelector: { matchLabels: { live: "yes" } }, path: live.pem }
            - podCertificate:
                signerName: example.com/signer
                keyType: ED25519
                maxExpirationSeconds: 7200
                keyPath: key.pem
                certificateChainPath: chain.pem
                userAnnotations: { example.com/purpose: mesh }
                user: 1001
            - podCertificate: { signerName: kubernetes.io/pods, keyType: RSA4096, credentialBundlePath: bundle.pem }
    containers: [{ name: app, image: app:1, volumeMounts: [{ name: model, mountPath: /model }] }]
---
apiVersion: v1
kind: Pod
metadata: { name: signals }
spec:
  os: { name: linux }
  workloadRef: { name: training, podGroup: workers, podGroupReplicaKey: first }
  schedulingGroup: { podGroupName: workers }
  tolerations: [{ key: example.com/sla, value: "950" }]
  containers:
    - name: app
      image: app:1
      lifecycle: { stopSignal: SIGUSR1 }
      livenessProbe: { httpGet: { port: 80, protocol: HTTP2 } }
      readinessProbe: { grpc: { port: 9000, mode: TLS } }
---
apiVersion: v1
kind: Pod
metadata: { name: shared-pages, annotations: { differential/since: "1.34" } }
spec:
  evictionResponders: [{ name: example.com/drain, priority: 10000 }]
  resources: { requests: { cpu: 2 } }
  initContainers:
    - { name: proxy, image: proxy:3, restartPolicy: Always, resources: { limits: { cpu: 500m, memory: 64Mi } } }
  containers:
    - { name: app, image: app:1, resources: { limits: { cpu: 1, memory: 1Gi, hugepages-2Mi: 4Mi } } }
