replicas: 1
image:
  tag: ""
logLevel: info
memory: 128Mi
