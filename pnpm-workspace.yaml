packages:
  - packages/*
  - apps/*

# esbuild's binary arrives as an optional dependency; its install script is not needed.
allowBuilds:
  esbuild: false

# undici 8 throws on import under Node 20.
overrides:
  "@kubernetes/client-node>undici": 7.30.5

patchedDependencies:
  js-yaml@5.6.1: patches/js-yaml@5.6.1.patch

updateNotifier: false

# scripts/setup.mjs installs when something changed; pnpm's own check would also run `prepare`.
verifyDepsBeforeRun: false
