# The mutation comes first, so replica-limit sees one replica.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: preview
  labels: { team: shop, stage: preview }
spec:
  replicas: 50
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
  name: live
  labels: { team: shop, stage: live }
  annotations:
    keelguard.dev/expect: policy/replica-limit
spec:
  replicas: 50
  selector:
    matchLabels: { app: web }
  template:
    metadata:
      labels: { app: web }
    spec:
      containers: [{ name: web, image: "web:1.4" }]
