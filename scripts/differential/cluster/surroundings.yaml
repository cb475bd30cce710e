# Stored before any case, for the seeds to refer to.
---
{ apiVersion: v1, kind: Namespace, metadata: { name: differential } }
---
{ apiVersion: v1, kind: Namespace, metadata: { name: differential-limits } }
---
{ apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: { name: differential-ordinary }, value: 0 }
---
{ apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: { name: differential-sandbox }, handler: sandbox }
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: { name: differential-expanding }
provisioner: disks.example.com
allowVolumeExpansion: true
---
apiVersion: v1
kind: Pod
metadata: { name: unscheduled, namespace: differential }
spec:
  containers: [{ name: app, image: app:1 }]
