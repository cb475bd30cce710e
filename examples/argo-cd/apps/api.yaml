# A chart, with a values file from a second source.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: api
spec:
  project: storefront
  sources:
    - repoURL: https://git.example.com/shop/deploy.git
      targetRevision: main
      path: examples/argo-cd/charts/api
      helm:
        valueFiles:
          - $config/examples/argo-cd/values/api-production.yaml
        valuesObject:
          replicas: 2
        parameters:
          - name: image.tag
            value: 1.8.0
    - repoURL: https://git.example.com/shop/deploy.git
      targetRevision: main
      ref: config
  destination:
    server: https://kubernetes.default.svc
    namespace: shop
