apiVersion: v1
kind: ResourceQuota
metadata:
  name: pods
  namespace: staging
spec:
  hrad:
    pods: "10"
