apiVersion: apps/v1
kind: Deployment
metadata:
  name: at-the-limit
  labels: { team: shop }
spec:
  replicas: 20
  selector:
    matchLabels: { app: web }
  template:
    metadata:
      labels: { app: web }
    spec:
      containers: [{ name: web, image: "web:1.4" }]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: over-the-limit
  labels: { team: shop }
  annotations:
    keelguard.dev/expect: policy/replica-limit
spec:
  replicas: 21
  selector:
    matchLabels: { app: web }
  template:
    metadata:
      labels: { app: web }
    spec:
      containers: [{ name: web, image: "web:1.4" }]
