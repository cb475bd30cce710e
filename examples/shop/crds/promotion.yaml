apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: promotions.shop.example.com
spec:
  group: shop.example.com
  scope: Namespaced
  names: { kind: Promotion, plural: promotions }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [code, percent, audience]
              properties:
                code: { type: string, pattern: "^[A-Z0-9]+$" }
                percent: { type: integer, minimum: 1, maximum: 90 }
                audience: { type: string, enum: [Everyone, Members], default: Everyone }
                ends: { type: string, format: date }
