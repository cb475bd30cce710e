apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../base
patches:
  - path: shop-resources.yaml
  - path: mailer-replicas.yaml
