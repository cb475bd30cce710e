apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: shop
spec:
  rules: [{ host: shop.example.com }]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: look-alike
  annotations:
    keelguard.dev/expect: team/own-domain
spec:
  rules: [{ host: my-example.com }]
