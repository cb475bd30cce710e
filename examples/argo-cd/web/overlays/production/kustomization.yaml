resources:
  - ../../base
patches:
  - path: resources.yaml
