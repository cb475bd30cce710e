# "flux bootstrap" also writes Flux's CRDs and controllers into this file.
apiVersion: v1
kind: Namespace
metadata:
  name: flux-system
