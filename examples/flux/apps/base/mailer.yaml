apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: mailer
spec:
  interval: 30m
  chart:
    spec:
      chart: ./examples/flux/charts/worker
      reconcileStrategy: Revision
      sourceRef:
        kind: GitRepository
        name: flux-system
        namespace: flux-system
  valuesFrom:
    - kind: ConfigMap
      name: mailer-values
      valuesKey: values.yaml
  values:
    image: registry.example.com/mailer:1.4.2
    settings:
      SENDER: orders@${DOMAIN}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: mailer-values
data:
  values.yaml: |
    resources:
      limits:
        memory: 256Mi
