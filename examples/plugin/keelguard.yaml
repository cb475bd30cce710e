apiVersion: keelguard.dev/v1alpha1
kind: Config
policies: [../policies]
plugins: [./rules.mjs]
