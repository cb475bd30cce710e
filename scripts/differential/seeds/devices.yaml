apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: { name: gpu.example.com }
spec:
  selectors: [{ cel: { expression: "device.driver == 'gpu.example.com'" } }]
  config: [{ opaque: { driver: gpu.example.com, parameters: { sharing: timed } } }]
  extendedResourceName: example.com/gpu
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: { name: gpus }
spec:
  devices:
    requests:
      - name: main
        exactly:
          deviceClassName: gpu.example.com
          allocationMode: ExactCount
          count: 2
          tolerations:
            - { key: example.com/worn, operator: Equal, value: slightly, effect: NoExecute, tolerationSeconds: 60 }
          capacity: { requests: { memory: 1Gi } }
          selectors:
            - cel: { expression: "device.capacity['gpu.example.com'].memory.compareTo(quantity('8Gi')) >= 0" }
      - name: spare
        firstAvailable:
          - { name: large, deviceClassName: gpu.example.com, allocationMode: All, tolerations: [{ operator: Exists }] }
          - name: small
            deviceClassName: gpu.example.com
            selectors: [{ cel: { expression: "device.attributes['gpu.example.com'].model == 'mini'" } }]
    constraints: [{ requests: [main, spare/large], matchAttribute: gpu.example.com/numa }]
    config: [{ requests: [main], opaque: { driver: gpu.example.com, parameters: { sharing: none } } }]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: { name: nic }
spec:
  metadata: { labels: { use: network }, annotations: { example.com/note: text } }
  spec: { devices: { requests: [{ name: nic, exactly: { deviceClassName: nic.example.com } }] } }
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: { name: on-node }
spec:
  driver: gpu.example.com
  nodeName: worker-1
  pool: { name: east/worker-1, generation: 1, resourceSliceCount: 1 }
  devices:
    - name: gpu-0
      attributes:
        model: { string: mini }
        numa: { int: 0 }
        shared: { bool: true }
        example.com/firmware: { version: 1.2.3 }
      capacity: { memory: { value: 8Gi } }
    - name: gpu-1
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: { name: on-network }
spec:
  driver: nic.example.com
  nodeSelector: { nodeSelectorTerms: [{ matchExpressions: [{ key: rack, operator: In, values: [a] }] }] }
  pool: { name: rack-a, generation: 0, resourceSliceCount: 2 }
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: { name: everywhere }
spec: { driver: nic.example.com, allNodes: true, pool: { name: all, generation: 3, resourceSliceCount: 1 } }
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: { name: apart, annotations: { differential/since: "1.36" } }
spec:
  spec:
    devices:
      requests:
        - name: nic
          exactly:
            deviceClassName: nic.example.com
            selectors: [{ cel: { expression: device.allowMultipleAllocations } }]
            derivedAttributes: [{ name: nic.example.com/port, expression: "device.attributes['nic.example.com'].slot" }]
      constraints: [{ distinctAttribute: nic.example.com/port }]
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: { name: shared }
spec:
  driver: nic.example.com
  nodeName: worker-1
  pool: { name: worker-1, generation: 1, resourceSliceCount: 1 }
  devices:
    - name: nic-0
      allowMultipleAllocations: true
      capacity:
        bandwidth: { value: 10G, requestPolicy: { default: 2G, validRange: { min: 1G, max: 9G, step: 1G } } }
        queues: { value: "8", requestPolicy: { default: "2", validValues: ["1", "2", "4"] } }
      taints: [{ key: example.com/worn, value: slightly, effect: NoSchedule }]
      bindsToNode: true
      bindingConditions: [example.com/Attached]
      bindingFailureConditions: [example.com/Failed, TimedOut]
      nodeAllocatableResourceMappings: { cpu: { capacityKey: queues, allocationMultiplier: 100m } }
      nodeAllocatableResources: { cpu: { mapping: { deviceMultiplier: "1" }, overhead: { perPod: 100m } } }
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: { name: counters }
spec:
  driver: gpu.example.com
  allNodes: true
  pool: { name: rack-a, generation: 1, resourceSliceCount: 2 }
  sharedCounters:
    - { name: gpu-0, counters: { memory: { value: 40Gi }, cores: { value: "7" } } }
    - { name: gpu-1, counters: { memory: { value: 40Gi } } }
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: { name: partitions, annotations: { differential/since: "1.36" } }
spec:
  driver: gpu.example.com
  perDeviceNodeSelection: true
  pool: { name: rack-a, generation: 1, resourceSliceCount: 2 }
  devices:
    - name: half-0
      nodeName: worker-1
      consumesCounters: [{ counterSet: gpu-0, counters: { memory: { value: 20Gi } } }]
    - name: pair
      nodeSelector: { nodeSelectorTerms: [{ matchExpressions: [{ key: rack, operator: In, values: [a] }] }] }
      consumesCounters:
        - { counterSet: gpu-0, counters: { memory: { value: 40Gi } }, compatibilityGroups: [whole] }
        - { counterSet: gpu-1, counters: { memory: { value: 40Gi } } }
    - { name: remote, allNodes: true }
---
apiVersion: resource.k8s.io/v1
kind: DeviceTaintRule
metadata: { name: worn }
spec:
  deviceSelector: { driver: gpu.example.com, pool: east/worker-1, device: gpu-0 }
  taint: { key: example.com/worn, value: badly, effect: NoExecute }
