# One Application for each config file.
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: workers
spec:
  goTemplate: true
  goTemplateOptions:
    - missingkey=error
  generators:
    - git:
        repoURL: https://git.example.com/shop/deploy.git
        revision: main
        files:
          - path: examples/argo-cd/workers/*.yaml
  template:
    metadata:
      name: "worker-{{ .queue | normalize }}"
    spec:
      project: storefront
      source:
        repoURL: https://git.example.com/shop/deploy.git
        targetRevision: main
        path: examples/argo-cd/charts/worker
        helm:
          valuesObject:
            queue: "{{ .queue }}"
            schedule: "{{ .schedule }}"
      destination:
        server: https://kubernetes.default.svc
        namespace: shop
