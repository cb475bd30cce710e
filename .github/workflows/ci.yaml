name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20 # the oldest that is supported
          package-manager-cache: false # the scripts bring their own pnpm
      # The tests install a control plane, Helm and Kustomize with it, and docker-registry with apt-get.
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
