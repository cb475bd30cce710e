# A folder of plain manifests.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: platform
  finalizers:
    - resources-finalizer.argocd.argoproj.io
spec:
  project: storefront
  source:
    repoURL: https://git.example.com/shop/deploy.git
    targetRevision: main
    path: examples/argo-cd/platform
  destination:
    server: https://kubernetes.default.svc
    namespace: shop
