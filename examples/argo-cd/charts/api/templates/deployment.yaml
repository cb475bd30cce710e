apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels:
      app: {{ .Release.Name }}
  template:
    metadata:
      labels:
        app: {{ .Release.Name }}
    spec:
      serviceAccountName: shop
      containers:
        - name: api
          image: registry.example.com/shop/api:{{ .Values.image.tag }}
          args: [--log-level={{ .Values.logLevel }}]
          resources:
            limits:
              memory: {{ .Values.memory }}
