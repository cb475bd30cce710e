apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: staging
resources:
  - ../../base
images:
  - { name: registry.example/web, newTag: 2.1.0 }
patches:
  - path: replicas.yaml
