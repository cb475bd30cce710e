apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: production
resources:
  - ../../base
images:
  - { name: registry.example/web, newTag: 2.0.3 }
patches:
  - path: resources.yaml
