apiVersion: v1
kind: Namespace
metadata:
  name: back-office
---
apiVersion: v1
kind: Namespace
metadata:
  name: edge
  labels: { exposure: public }
---
apiVersion: v1
kind: Service
metadata:
  name: web
  namespace: back-office
  labels: { team: shop }
  annotations:
    keelguard.dev/expect: policy/internal-services
spec:
  type: LoadBalancer
  ports: [{ port: 80 }]
---
apiVersion: v1
kind: Service
metadata:
  name: web
  namespace: edge
  labels: { team: shop }
spec:
  type: LoadBalancer
  ports: [{ port: 80 }]
