apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: routes.shop.example.com }
spec:
  group: shop.example.com
  scope: Cluster
  names: { kind: Route, plural: routes }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-validations:
            - { rule: "self.metadata.name.startsWith('route')", message: a name starts with route }
          properties:
            spec:
              type: object
              required: [min, max]
              x-kubernetes-validations:
                - rule: self.min <= self.max
                  fieldPath: .min
                  reason: FieldValueForbidden
                  messageExpression: "'min is above max' + (self.max < 0 ? ', which is negative' : '')"
                - rule: has(self.url) != has(self.service)
                - rule: "!has(oldSelf.class) || has(self.class)"
                - rule: "!has(self.primary) || (has(self.backends) && self.backends.exists(b, b.name == self.primary))"
                - rule: "self.?retry__dash__count.orValue(0) * self.max < 1000"
              properties:
                min: { type: integer }
                max: { type: integer }
                retry-count: { type: integer }
                primary: { type: string, maxLength: 20 }
                class:
                  type: string
                  maxLength: 20
                  x-kubernetes-validations: [{ rule: self == oldSelf, message: the class is fixed }]
                epoch:
                  type: integer
                  default: 1
                  x-kubernetes-validations: [{ rule: self >= oldSelf }]
                share:
                  type: number
                  x-kubernetes-validations: [{ rule: self > 0.0 && self <= 1.0 }]
                service:
                  type: string
                  maxLength: 63
                  x-kubernetes-validations: [{ rule: "self.matches('^[a-z]([-a-z0-9]*[a-z0-9])?$')" }]
                url:
                  type: string
                  maxLength: 200
                  x-kubernetes-validations: [{ rule: "isURL(self) && url(self).getScheme() == 'https'" }]
                timeout:
                  type: string
                  format: duration
                  x-kubernetes-validations: [{ rule: "self >= duration('1s') && self <= duration('1h')" }]
                until:
                  type: string
                  format: date-time
                  x-kubernetes-validations: [{ rule: "self.getFullYear() >= 2025" }]
                buffer:
                  type: string
                  maxLength: 20
                  x-kubernetes-validations: [{ rule: "quantity(self).isLessThan(quantity('1Gi'))" }]
                surge:
                  x-kubernetes-int-or-string: true
                  x-kubernetes-validations: [{ rule: "type(self) == int ? self > 0 : self.endsWith('%')" }]
                hosts:
                  type: array
                  maxItems: 8
                  x-kubernetes-list-type: set
                  items: { type: string, maxLength: 60 }
                  x-kubernetes-validations:
                    - rule: "oldSelf.all(h, h in self)"
                    - rule: "self.all(h, h == h.lowerAscii() && h.split('.').size() > 1)"
                steps:
                  type: array
                  maxItems: 8
                  items: { type: integer }
                  x-kubernetes-validations: [{ rule: "self.isSorted() && self.max() <= 100" }]
                headers:
                  type: object
                  maxProperties: 8
                  additionalProperties:
                    type: string
                    maxLength: 40
                    x-kubernetes-validations: [{ rule: self == self.trim() }]
                  x-kubernetes-validations: [{ rule: "self.all(k, k.startsWith('x-'))" }]
                backends:
                  type: array
                  maxItems: 8
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  x-kubernetes-validations: [{ rule: "self.exists_one(b, b.weight == 100)" }]
                  items:
                    type: object
                    required: [name]
                    x-kubernetes-validations: [{ rule: "self.zone == oldSelf.zone" }]
                    properties:
                      name: { type: string, maxLength: 20 }
                      zone: { type: string, maxLength: 20, default: east }
                      weight: { type: integer, default: 0 }
---
apiVersion: shop.example.com/v1
kind: Route
metadata: { name: route-full }
spec:
  min: 1
  max: 5
  retry-count: 3
  primary: blue
  class: public
  epoch: 4
  share: 1
  service: shop
  timeout: 30s
  until: "2030-01-02T03:04:05Z"
  buffer: 64Mi
  surge: 25%
  hosts: [shop.example.com, www.example.com]
  steps: [10, 50, 100]
  headers: { x-team: shop }
  backends: [{ name: blue, weight: 100, zone: west }, { name: green }]
---
apiVersion: shop.example.com/v1
kind: Route
metadata: { name: route-away }
spec: { min: 2, max: 2, url: "https://example.invalid/shop", surge: 2 }
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: subnets.shop.example.com, annotations: { differential/since: "1.33" } }
spec:
  group: shop.example.com
  scope: Namespaced
  names: { kind: Subnet, plural: subnets }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [range]
              x-kubernetes-validations:
                - rule: "!has(self.gateway) || cidr(self.range).containsIP(self.gateway)"
              properties:
                range:
                  type: string
                  maxLength: 50
                  x-kubernetes-validations: [{ rule: "isCIDR(self) && cidr(self) == cidr(self).masked()" }]
                gateway:
                  type: string
                  maxLength: 50
                  x-kubernetes-validations: [{ rule: "isIP(self) && ip(self).isGlobalUnicast()" }]
                domain:
                  type: string
                  maxLength: 300
                  x-kubernetes-validations: [{ rule: "!format.dns1123Subdomain().validate(self).hasValue()" }]
                phase:
                  type: string
                  enum: [Draft, Live, Retired]
                  x-kubernetes-validations:
                    - { rule: "oldSelf.hasValue() ? self != 'Retired' : self == 'Draft'", optionalOldSelf: true }
                vlans:
                  type: object
                  maxProperties: 8
                  additionalProperties: { type: integer }
                  x-kubernetes-validations: [{ rule: "self.all(name, id, name.size() < 10 && id > 0 && id < 4095)" }]
                uses:
                  type: array
                  maxItems: 4
                  items: { type: string, maxLength: 20 }
                  x-kubernetes-validations: [{ rule: "sets.contains(['pods', 'nodes', 'services'], self)" }]
---
apiVersion: shop.example.com/v1
kind: Subnet
metadata: { name: office, annotations: { differential/since: "1.33" } }
spec:
  range: 192.0.2.0/24
  gateway: 192.0.2.1
  domain: office.example.com
  phase: Draft
  vlans: { staff: 10 }
  uses: [pods, nodes]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: rotas.shop.example.com, annotations: { differential/since: "1.35" } }
spec:
  group: shop.example.com
  scope: Namespaced
  names: { kind: Rota, plural: rotas }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                team: { type: string, format: k8s-short-name, default: all, example: till }
                host: { type: string, format: k8s-long-name }
                hours: { type: integer, format: int32, maximum: 2147483647, default: 8 }
                rate: { type: number, format: float, minimum: 0.5 }
                days:
                  type: array
                  maxItems: 7
                  items: { type: integer, format: int64 }
                  x-kubernetes-validations:
                    - rule: self.sort() == self.distinct()
                    - rule: self.reverse().slice(0, 1).all(day, day in lists.range(7))
                shifts:
                  type: array
                  maxItems: 10
                  items:
                    type: object
                    properties:
                      start: { type: string, format: duration }
                      desks: { type: array, maxItems: 5, items: { type: string, maxLength: 20 } }
                  x-kubernetes-validations:
                    - rule: self.sortBy(shift, shift.start) == self
                    - rule: self.map(shift, shift.desks).flatten().distinct().size() > 2
---
apiVersion: shop.example.com/v1
kind: Rota
metadata: { name: week, annotations: { differential/since: "1.35" } }
spec:
  team: front-1
  host: rota.example.com
  hours: 6
  rate: 1.5
  days: [0, 2, 6]
  shifts:
    - { start: 6h, desks: [a, b] }
    - { start: 14h, desks: [b, c] }
