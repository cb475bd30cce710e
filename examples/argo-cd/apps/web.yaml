# A kustomization, with the image and the replicas set from here.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: web
spec:
  project: storefront
  source:
    repoURL: https://git.example.com/shop/deploy.git
    targetRevision: main
    path: examples/argo-cd/web/overlays/production
    kustomize:
      images:
        - registry.example.com/shop/web:2.4.1
      replicas:
        - name: web
          count: 3
      patches:
        - target:
            kind: Deployment
            name: web
          patch: |
            - op: add
              path: /spec/minReadySeconds
              value: 10
  destination:
    server: https://kubernetes.default.svc
    namespace: shop
