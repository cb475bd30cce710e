apiVersion: apps/v1
kind: Deployment
metadata:
  name: pinned
  labels: { team: shop }
spec:
  replicas: 1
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
  name: latest
  labels: { team: shop }
  annotations:
    keelguard.dev/expect: policy/pinned-images
spec:
  replicas: 1
  selector:
    matchLabels: { app: web }
  template:
    metadata:
      labels: { app: web }
    spec:
      containers: [{ name: web, image: "web:latest" }]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: only-a-port
  labels: { team: shop }
  annotations:
    keelguard.dev/expect: policy/pinned-images
spec:
  replicas: 1
  selector:
    matchLabels: { app: web }
  template:
    metadata:
      labels: { app: web }
    spec:
      containers: [{ name: web, image: "images.example:5000/web" }]
