# Each release has to set an image.
image: ""
pullPolicy: IfNotPresent
replicas: 1
resources: {}
settings: {}
