apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: caches.shop.example.com }
spec:
  group: shop.example.com
  scope: Namespaced
  names: { kind: Cache, listKind: CacheList, plural: caches, singular: cache, shortNames: [cch], categories: [shop] }
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
        scale:
          {
            specReplicasPath: .spec.replicas,
            statusReplicasPath: .status.replicas,
            labelSelectorPath: .status.selector,
          }
      additionalPrinterColumns:
        - { name: Replicas, type: integer, format: int32, priority: 1, jsonPath: .spec.replicas }
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            metadata: { type: object, properties: { name: { type: string, maxLength: 20 } } }
            spec:
              type: object
              required: [engine]
              properties:
                engine: { type: string, enum: [memory, disk] }
                replicas: { type: integer, format: int32, minimum: 0, maximum: 9, default: 1 }
                bytes: { type: integer, format: int64, multipleOf: 512 }
                ratio: { type: number, minimum: 0, exclusiveMinimum: true, maximum: 1 }
                code: { type: string, pattern: "^[A-Z]{2}-[0-9]+$", minLength: 4, maxLength: 8 }
                note: { type: string, nullable: true, default: none }
                port:
                  x-kubernetes-int-or-string: true
                  anyOf: [{ type: integer }, { type: string }]
                zones:
                  type: array
                  minItems: 1
                  maxItems: 3
                  x-kubernetes-list-type: set
                  items: { type: string, minLength: 1 }
                listeners:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [port, protocol]
                  items:
                    type: object
                    required: [port]
                    properties:
                      port: { type: integer, minimum: 1, maximum: 65535 }
                      protocol: { type: string, enum: [TCP, UDP], default: TCP }
                      public: { type: boolean, default: false }
                weights:
                  type: object
                  minProperties: 1
                  maxProperties: 3
                  x-kubernetes-map-type: atomic
                  additionalProperties: { type: integer, minimum: 1 }
                eviction:
                  type: object
                  default: {}
                  properties: { policy: { type: string, default: oldest, not: { enum: [never] } } }
                source:
                  type: object
                  oneOf: [{ required: [url] }, { required: [address] }]
                  properties: { url: { type: string, format: uri }, address: { type: string, format: ipv4 } }
                formats:
                  type: object
                  properties:
                    time: { type: string, format: date-time }
                    day: { type: string, format: date }
                    ttl: { type: string, format: duration }
                    key: { type: string, format: byte }
                    host: { type: string, format: hostname }
                    range: { type: string, format: cidr }
                    address: { type: string, format: ipv6 }
                    contact: { type: string, format: email }
                    id: { type: string, format: uuid }
                extra: { type: object, x-kubernetes-preserve-unknown-fields: true }
                template:
                  { type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true }
            status:
              type: object
              properties: { replicas: { type: integer, minimum: 0 }, selector: { type: string } }
    - name: v1beta1
      served: true
      storage: false
      deprecated: true
      deprecationWarning: v1beta1 goes away; use v1
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: { type: object, properties: { engine: { type: string, minLength: 1 } } }
---
apiVersion: shop.example.com/v1
kind: Cache
metadata: { name: full, namespace: differential, labels: { app: shop } }
spec:
  engine: disk
  replicas: 3
  bytes: 4096
  ratio: 0.5
  code: EU-12
  note: null
  port: http
  zones: [east, west]
  listeners: [{ port: 6379 }, { port: 6379, protocol: UDP, public: true }]
  weights: { east: 2 }
  eviction: { policy: random }
  source: { url: "https://example.invalid/dump" }
  formats:
    time: "2030-01-02T03:04:05Z"
    day: "2030-01-02"
    ttl: 90s
    key: aGVsbG8=
    host: cache.example.com
    range: 192.0.2.0/24
    address: "2001:db8::7"
    contact: team@example.com
    id: 3f2b8c1e-7a4d-4e6f-9b0a-1c2d3e4f5a6b
  extra: { anything: [1, two] }
  template: { apiVersion: v1, kind: ConfigMap, metadata: { name: inner, labels: { app: shop } }, data: { a: b } }
---
apiVersion: shop.example.com/v1
kind: Cache
metadata: { name: small }
spec: { engine: memory, source: { address: 192.0.2.7 } }
---
apiVersion: shop.example.com/v1beta1
kind: Cache
metadata: { name: old }
spec: { engine: memory }
---
# Never stored, since the server would call its webhook.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: tills.shop.k8s.io
  annotations: { api-approved.kubernetes.io: "unapproved, for tests" }
spec:
  group: shop.k8s.io
  scope: Cluster
  names: { kind: Till, plural: tills }
  conversion:
    strategy: Webhook
    webhook:
      conversionReviewVersions: [v1]
      clientConfig: { service: { namespace: shop, name: converter, path: /convert } }
  versions:
    - name: v1
      served: true
      storage: true
      schema: { openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true } }
---
# Small, since the server panics on selectable fields beside a schema that is not structural.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: shelves.shop.example.com }
spec:
  group: shop.example.com
  scope: Namespaced
  names: { kind: Shelf, plural: shelves }
  versions:
    - name: v1
      served: true
      storage: true
      selectableFields: [{ jsonPath: .aisle }]
      schema: { openAPIV3Schema: { type: object, properties: { aisle: { type: string } } } }
