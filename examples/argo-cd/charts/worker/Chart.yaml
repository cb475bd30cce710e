apiVersion: v2
name: worker
version: 0.1.0
