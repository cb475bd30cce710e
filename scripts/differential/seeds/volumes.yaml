apiVersion: v1
kind: Pod
metadata: { name: config-volumes }
spec:
  containers:
    - name: app
      image: app:1
      volumeMounts:
        - { name: settings, mountPath: /etc/app, readOnly: true, recursiveReadOnly: IfPossible }
        - { name: tokens, mountPath: /etc/token, subPath: token }
        - { name: scratch, mountPath: /tmp, subPathExpr: $(POD), mountPropagation: HostToContainer }
  volumes:
    - { name: scratch, emptyDir: { medium: Memory, sizeLimit: 64Mi } }
    - { name: settings, configMap: { name: settings, defaultMode: 420, items: [{ key: a, path: conf/a, mode: 256 }] } }
    - { name: tokens, secret: { secretName: tokens, optional: true, items: [{ key: token, path: token }] } }
    - name: about
      downwardAPI:
        defaultMode: 288
        items:
          - { path: labels, fieldRef: { fieldPath: metadata.labels } }
          - { path: cpu, mode: 292, resourceFieldRef: { containerName: app, resource: limits.cpu, divisor: 1m } }
    - name: bundle
      projected:
        defaultMode: 420
        sources:
          - serviceAccountToken: { path: token, audience: vault, expirationSeconds: 3600 }
          - configMap: { name: authority, items: [{ key: ca.crt, path: ca.crt }] }
          - secret: { name: tokens, items: [{ key: key, path: tls/key, mode: 256 }] }
          - downwardAPI: { items: [{ path: namespace, fieldRef: { fieldPath: metadata.namespace } }] }
  serviceAccountName: shop
---
apiVersion: v1
kind: Pod
metadata: { name: claim-volumes }
spec:
  containers:
    - name: app
      image: app:1
      volumeMounts: [{ name: data, mountPath: /data }]
      volumeDevices: [{ name: raw, devicePath: /dev/xvda }, { name: cache, devicePath: /dev/xvdb }]
  volumes:
    - { name: data, persistentVolumeClaim: { claimName: data, readOnly: true } }
    - { name: raw, persistentVolumeClaim: { claimName: raw } }
    - name: cache
      ephemeral:
        volumeClaimTemplate:
          metadata: { labels: { use: cache } }
          spec: { accessModes: [ReadWriteOnce], volumeMode: Block, resources: { requests: { storage: 1Gi } } }
    - name: vault
      csi:
        {
          driver: secrets.example.com,
          readOnly: true,
          volumeAttributes: { class: a },
          nodePublishSecretRef: { name: login },
        }
    - { name: logs, hostPath: { path: /var/log } }
    - { name: share, nfs: { server: nfs.example.com, path: /exports } }
    - name: unnamed-source
---
apiVersion: v1
kind: Pod
metadata: { name: network-volumes }
spec:
  containers: [{ name: app, image: app:1 }]
  volumes:
    - name: iscsi
      iscsi:
        targetPortal: 192.0.2.5:3260
        iqn: iqn.2001-04.com.example:disk1
        initiatorName: iqn.2001-04.com.example:node
        lun: 1
        chapAuthSession: true
        secretRef: { name: chap }
    - { name: fc, fc: { targetWWNs: [500a0982991b8dc5], lun: 2 } }
    - { name: fc-id, fc: { wwids: [3600508b400105e21] } }
    - { name: rbd, rbd: { monitors: ["192.0.2.6:6789"], image: disk, secretRef: { name: ceph } } }
    - { name: cephfs, cephfs: { monitors: ["192.0.2.6:6789"], path: /share } }
    - { name: gluster, glusterfs: { endpoints: gluster, path: share } }
    - { name: quobyte, quobyte: { registry: "registry.example.com:7861", volume: data, tenant: shop } }
    - { name: flex, flexVolume: { driver: example.com/lvm, options: { size: small } } }
    - { name: git, gitRepo: { repository: "https://example.invalid/shop.git", directory: shop } }
---
apiVersion: v1
kind: Pod
metadata: { name: cloud-volumes }
spec:
  containers: [{ name: app, image: app:1 }]
  volumes:
    - { name: ebs, awsElasticBlockStore: { volumeID: vol-1, partition: 1 } }
    - { name: gce, gcePersistentDisk: { pdName: disk, partition: 2 } }
    - {
        name: azure-blob,
        azureDisk: { diskName: disk, diskURI: "https://example.invalid/disk.vhd", cachingMode: None },
      }
    - { name: azure-managed, azureDisk: { diskName: disk, diskURI: /subscriptions/s/disks/disk, kind: Managed } }
    - { name: azure-file, azureFile: { secretName: azure, shareName: share } }
    - { name: cinder, cinder: { volumeID: disk, secretRef: { name: cinder } } }
    - { name: vsphere, vsphereVolume: { volumePath: "[store] disk.vmdk" } }
    - { name: photon, photonPersistentDisk: { pdID: disk } }
    - { name: portworx, portworxVolume: { volumeID: disk } }
    - {
        name: scaleio,
        scaleIO: { gateway: "https://example.invalid", system: a, volumeName: disk, secretRef: { name: sio } },
      }
    - { name: storageos, storageos: { volumeName: disk, volumeNamespace: shop, secretRef: { name: os } } }
    - { name: flocker, flocker: { datasetName: data } }
