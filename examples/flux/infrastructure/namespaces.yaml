# This folder has no kustomization, so Flux generates one.
apiVersion: v1
kind: Namespace
metadata:
  name: shop
