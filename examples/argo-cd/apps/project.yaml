apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata:
  name: storefront
spec:
  sourceRepos:
    - https://git.example.com/shop/deploy.git
  destinations:
    - server: https://kubernetes.default.svc
      namespace: shop
  clusterResourceWhitelist:
    - group: ""
      kind: Namespace
