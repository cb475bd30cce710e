image: registry.example/worker:1.4.0
schedule: "0 25 * * *"
