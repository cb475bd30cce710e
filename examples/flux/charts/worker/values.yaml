image: registry.example.com/worker:1.0.0
pullPolicy: IfNotPresent
replicas: 1
resources: {}
settings: {}
