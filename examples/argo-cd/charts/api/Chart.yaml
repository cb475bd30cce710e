apiVersion: v2
name: api
version: 0.3.0
