apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      serviceAccountName: shop
      containers:
        - name: web
          image: registry.example.com/shop/web
          ports:
            - name: http
              containerPort: 8080
          envFrom:
            - configMapRef:
                name: settings
