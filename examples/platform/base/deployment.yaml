apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels: { app: web }
  template:
    metadata:
      labels: { app: web }
    spec:
      containers:
        - name: web
          image: registry.example/web
          ports:
            - { name: http, containerPort: 8080 }
          resources:
            limits: { memory: 512Mi }
          volumeMounts:
            - { name: settings, mountPath: /etc/web }
      volumes:
        - name: settings
          configMap: { name: web }
