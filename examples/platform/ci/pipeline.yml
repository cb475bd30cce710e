stages: [check]
manifests:
  stage: check
  script: keelguard check .
