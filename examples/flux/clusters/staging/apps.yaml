apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: apps
  namespace: flux-system
spec:
  interval: 10m
  dependsOn:
    - name: infrastructure
  path: ./examples/flux/apps/staging
  prune: true
  sourceRef:
    kind: GitRepository
    name: flux-system
  postBuild:
    substitute:
      CLUSTER: staging
    substituteFrom:
      - kind: ConfigMap
        name: cluster-settings
  patches:
    - target:
        kind: Deployment
        name: shop
      patch: |
        - op: add
          path: /spec/strategy
          value:
            type: Recreate
