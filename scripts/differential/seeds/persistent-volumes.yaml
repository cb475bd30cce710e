apiVersion: v1
kind: PersistentVolume
metadata: { name: csi }
spec:
  capacity: { storage: 10Gi }
  accessModes: [ReadWriteOnce]
  storageClassName: fast
  volumeMode: Block
  volumeAttributesClassName: gold
  persistentVolumeReclaimPolicy: Delete
  mountOptions: [noatime]
  claimRef: { namespace: shop, name: data }
  csi:
    driver: disks.example.com
    volumeHandle: disk-1
    volumeAttributes: { tier: gold }
    controllerPublishSecretRef: { name: login, namespace: storage }
    controllerExpandSecretRef: { name: login, namespace: storage }
    nodeStageSecretRef: { name: login, namespace: storage }
    nodePublishSecretRef: { name: login, namespace: storage }
    nodeExpandSecretRef: { name: login, namespace: storage }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: local }
spec:
  capacity: { storage: 10Gi }
  accessModes: [ReadWriteOnce]
  local: { path: /mnt/disk, fsType: ext4 }
  nodeAffinity:
    required:
      nodeSelectorTerms: [{ matchExpressions: [{ key: kubernetes.io/hostname, operator: In, values: [worker-1] }] }]
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: host }
spec:
  capacity: { storage: 10Gi }
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Recycle
  hostPath: { path: /srv/data, type: DirectoryOrCreate }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: nfs }
spec:
  capacity: { storage: 10Gi }
  accessModes: [ReadWriteOnce]
  nfs: { server: nfs.example.com, path: /exports }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: iscsi }
spec:
  capacity: { storage: 10Gi }
  accessModes: [ReadWriteOnce]
  iscsi:
    targetPortal: 192.0.2.5:3260
    iqn: iqn.2001-04.com.example:disk1
    lun: 0
    chapAuthDiscovery: true
    secretRef: { name: chap, namespace: storage }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: rbd }
spec:
  capacity: { storage: 10Gi }
  accessModes: [ReadWriteOnce]
  rbd: { monitors: ["192.0.2.6:6789"], image: disk, secretRef: { name: ceph, namespace: storage } }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: cephfs }
spec:
  capacity: { storage: 10Gi }
  accessModes: [ReadWriteOnce]
  cephfs: { monitors: ["192.0.2.6:6789"] }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: gluster }
spec:
  capacity: { storage: 10Gi }
  accessModes: [ReadWriteOnce]
  glusterfs: { endpoints: gluster, path: share, endpointsNamespace: storage }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: azure-file }
spec:
  capacity: { storage: 10Gi }
  accessModes: [ReadWriteOnce]
  azureFile: { secretName: azure, shareName: share, secretNamespace: storage }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: cinder }
spec:
  capacity: { storage: 10Gi }
  accessModes: [ReadWriteOnce]
  cinder: { volumeID: disk, secretRef: { name: cinder, namespace: storage } }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: flex }
spec:
  capacity: { storage: 10Gi }
  accessModes: [ReadWriteOnce]
  flexVolume: { driver: example.com/lvm, options: { size: small } }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: scaleio }
spec:
  capacity: { storage: 10Gi }
  accessModes: [ReadWriteOnce]
  scaleIO: { gateway: "https://example.invalid", system: a, volumeName: disk, secretRef: { name: sio } }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: storageos }
spec:
  capacity: { storage: 10Gi }
  accessModes: [ReadWriteOnce]
  storageos: { volumeName: disk, secretRef: { name: os, namespace: storage } }
