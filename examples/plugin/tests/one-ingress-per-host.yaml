# The objects of one file share a cluster, so both of a pair get the finding.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: shop
  annotations:
    keelguard.dev/expect: team/one-ingress-per-host
spec:
  rules: [{ host: shop.example.com }]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: outlet
  annotations:
    keelguard.dev/expect: team/one-ingress-per-host
spec:
  rules: [{ host: shop.example.com }]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: blog
spec:
  rules: [{ host: blog.example.com }]
