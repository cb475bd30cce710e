apiVersion: shop.example.com/v1
kind: Promotion
metadata:
  name: spring
  namespace: shop
spec:
  code: SPRING10
  percent: 10
  ends: 2027-05-31
