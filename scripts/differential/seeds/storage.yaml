apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: data, namespace: differential }
spec:
  accessModes: [ReadWriteOnce, ReadOnlyMany]
  storageClassName: differential-expanding
  volumeMode: Filesystem
  volumeAttributesClassName: gold
  selector: { matchLabels: { disk: ssd } }
  resources: { requests: { storage: 10Gi }, limits: { storage: 20Gi } }
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: restored }
spec:
  accessModes: [ReadWriteOncePod]
  storageClassName: differential-expanding
  dataSource: { apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: monday }
  dataSourceRef: { apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: monday }
  resources: { requests: { storage: 1Gi } }
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: cloned }
spec:
  accessModes: [ReadWriteMany]
  volumeName: share
  dataSource: { kind: PersistentVolumeClaim, name: data }
  resources: { requests: { storage: 1Gi } }
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: { name: zonal }
provisioner: disks.example.com
parameters: { type: ssd }
reclaimPolicy: Retain
volumeBindingMode: WaitForFirstConsumer
allowVolumeExpansion: true
mountOptions: [noatime]
allowedTopologies:
  - matchLabelExpressions: [{ key: zone, values: [east, west] }, { key: rack, values: [a] }]
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: { name: plain }
provisioner: kubernetes.io/no-provisioner
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: { name: disks.example.com }
spec:
  attachRequired: false
  podInfoOnMount: true
  storageCapacity: true
  requiresRepublish: true
  seLinuxMount: true
  fsGroupPolicy: File
  volumeLifecycleModes: [Persistent, Ephemeral]
  tokenRequests: [{ audience: vault, expirationSeconds: 3600 }, { audience: "" }]
  nodeAllocatableUpdatePeriodSeconds: 60
  serviceAccountTokenInSecrets: true
  preventPodSchedulingIfMissing: true
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: { name: plain.example.com }
spec: {}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: { name: worker-1 }
spec:
  drivers: [{ name: disks.example.com, nodeID: node-1, topologyKeys: [example.com/zone], allocatable: { count: 16 } }]
---
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: { name: east }
storageClassName: fast
capacity: 1Ti
maximumVolumeSize: 100Gi
nodeTopology: { matchLabels: { zone: east } }
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: { name: named }
spec: { attacher: disks.example.com, nodeName: worker-1, source: { persistentVolumeName: disk } }
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: { name: inline }
spec:
  attacher: disks.example.com
  nodeName: worker-1
  source:
    inlineVolumeSpec: { accessModes: [ReadWriteOnce], csi: { driver: disks.example.com, volumeHandle: disk-1 } }
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttributesClass
metadata: { name: gold }
driverName: disks.example.com
parameters: { iops: "3000" }
---
apiVersion: storagemigration.k8s.io/v1
kind: StorageVersionMigration
metadata: { name: deployments, annotations: { differential/since: "1.37" } }
spec: { resource: { group: apps, resource: deployments } }
