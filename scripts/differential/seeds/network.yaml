apiVersion: v1
kind: Service
metadata: { name: cluster-ip, namespace: differential }
spec:
  selector: { app: shop }
  sessionAffinity: ClientIP
  sessionAffinityConfig: { clientIP: { timeoutSeconds: 600 } }
  internalTrafficPolicy: Local
  trafficDistribution: PreferClose
  ports:
    - { name: http, port: 80, targetPort: http, appProtocol: kubernetes.io/h2c }
    - { name: dns, port: 53, targetPort: 5353, protocol: UDP }
---
apiVersion: v1
kind: Service
metadata: { name: fixed-ip }
spec:
  type: ClusterIP
  clusterIP: 10.96.0.50
  clusterIPs: [10.96.0.50]
  ipFamilies: [IPv4]
  ipFamilyPolicy: SingleStack
  externalIPs: [192.0.2.10]
  ports: [{ port: 443 }]
---
apiVersion: v1
kind: Service
metadata: { name: headless }
spec: { clusterIP: None, publishNotReadyAddresses: true, selector: { app: db }, ports: [{ port: 5432 }] }
---
apiVersion: v1
kind: Service
metadata: { name: headless-bare }
spec: { clusterIP: None }
---
apiVersion: v1
kind: Service
metadata: { name: node-port }
spec:
  type: NodePort
  externalTrafficPolicy: Local
  selector: { app: shop }
  ports: [{ name: http, port: 80, nodePort: 30080 }, { name: https, port: 443, nodePort: 30043 }]
---
apiVersion: v1
kind: Service
metadata: { name: balancer }
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  healthCheckNodePort: 30010
  allocateLoadBalancerNodePorts: false
  loadBalancerClass: example.com/internal
  loadBalancerIP: 192.0.2.20
  loadBalancerSourceRanges: [192.0.2.0/24]
  selector: { app: shop }
  ports: [{ name: tcp, port: 53 }, { name: udp, port: 53, protocol: UDP }]
---
apiVersion: v1
kind: Service
metadata: { name: plain-balancer }
spec: { type: LoadBalancer, selector: { app: shop }, ports: [{ port: 80, targetPort: 8080 }] }
---
apiVersion: v1
kind: Service
metadata: { name: alias }
spec: { type: ExternalName, externalName: db.example.com }
---
apiVersion: v1
kind: Endpoints
metadata: { name: database }
subsets:
  - addresses: [{ ip: 192.0.2.30, hostname: db-0, nodeName: worker-1, targetRef: { kind: Pod, name: db-0 } }]
    notReadyAddresses: [{ ip: 192.0.2.31 }]
    ports: [{ name: sql, port: 5432, appProtocol: postgres }, { name: stats, port: 8125, protocol: UDP }]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: { name: four, labels: { kubernetes.io/service-name: database } }
addressType: IPv4
ports: [{ name: sql, port: 5432, protocol: TCP, appProtocol: postgres }, { name: stats, port: 8125 }]
endpoints:
  - addresses: [192.0.2.30]
    conditions: { ready: true }
    hostname: db-0
    nodeName: worker-1
    zone: east
    hints: { forZones: [{ name: east }], forNodes: [{ name: worker-1 }] }
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: { name: six }
addressType: IPv6
endpoints: [{ addresses: ["2001:db8::30"] }]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: { name: names }
addressType: FQDN
endpoints: [{ addresses: [db.example.com] }]
ports: [{ port: 5432 }]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: shop }
spec:
  ingressClassName: public
  tls: [{ hosts: [shop.example.com, "*.shop.example.com"], secretName: shop-tls }]
  rules:
    - host: shop.example.com
      http:
        paths:
          - { path: /, pathType: Prefix, backend: { service: { name: shop, port: { name: http } } } }
          - { path: /cart, pathType: Exact, backend: { service: { name: cart, port: { number: 8080 } } } }
    - host: "*.shop.example.com"
      http:
        paths:
          - path: /img/.*
            pathType: ImplementationSpecific
            backend: { resource: { apiGroup: example.com, kind: Bucket, name: images } }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: fallback, annotations: { kubernetes.io/ingress.class: public } }
spec: { defaultBackend: { service: { name: shop, port: { number: 80 } } } }
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: { name: public }
spec:
  controller: example.com/ingress
  parameters: { apiGroup: example.com, kind: Settings, name: public, scope: Namespace, namespace: ingress }
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: { name: private }
spec: { controller: example.com/ingress, parameters: { kind: ConfigMap, name: private } }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: shop }
spec:
  podSelector: { matchLabels: { app: shop } }
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - ipBlock: { cidr: 10.0.0.0/8, except: [10.1.0.0/16] }
        - {
            namespaceSelector: { matchLabels: { team: shop } },
            podSelector: { matchExpressions: [{ key: app, operator: Exists }] },
          }
      ports: [{ port: http }, { protocol: TCP, port: 8000, endPort: 8100 }]
  egress:
    - to: [{ ipBlock: { cidr: "2001:db8::/32", except: ["2001:db8:1::/48"] } }, { podSelector: {} }]
      ports: [{ protocol: UDP, port: 53 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: closed }
spec: { podSelector: {} }
---
apiVersion: networking.k8s.io/v1
kind: IPAddress
metadata: { name: 192.0.2.40 }
spec: { parentRef: { group: example.com, resource: gateways, namespace: shop, name: public } }
---
apiVersion: networking.k8s.io/v1
kind: ServiceCIDR
metadata: { name: dual }
spec: { cidrs: [198.51.100.0/24, "2001:db8:5::/112"] }
---
apiVersion: networking.k8s.io/v1
kind: ServiceCIDR
metadata: { name: single }
spec: { cidrs: [203.0.113.0/24] }
