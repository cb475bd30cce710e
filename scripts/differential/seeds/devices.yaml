apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: { name: gpu.example.com }
spec:
  selectors: [{ cel: { expression: "device.driver == 'gpu.example.com'" } }]
  config: [{ opaque: { driver: gpu.example.com, parameters: { sharing: timed } } }]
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
          selectors:
            - cel: { expression: "device.capacity['gpu.example.com'].memory.compareTo(quantity('8Gi')) >= 0" }
      - name: spare
        firstAvailable:
          - { name: large, deviceClassName: gpu.example.com, allocationMode: All }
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
