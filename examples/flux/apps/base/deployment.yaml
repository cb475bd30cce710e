apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  replicas: ${SHOP_REPLICAS:=1}
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop
    spec:
      priorityClassName: customer-facing
      containers:
        - name: shop
          image: registry.example.com/shop:2.7.0
          command:
            - sh
            - -c
            - |
              echo "starting $${HOSTNAME}"
              exec shop --cluster ${CLUSTER}
          env:
            - name: LOG_LEVEL
              value: ${LOG_LEVEL:=info}
          ports:
            - name: http
              containerPort: 8080
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
