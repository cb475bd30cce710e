services:
  web:
    image: registry.example/web:2.1.0
    ports: ["8080:8080"]
