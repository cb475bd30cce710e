# The whole tree, not the changed files: objects are checked against each other, charts and
# kustomizations are rendered from their folders, and a named file has to be a manifest.
- id: keelguard
  name: keelguard
  description: Check Kubernetes manifests as the API server would.
  language: node
  entry: keelguard check
  args: ["."]
  pass_filenames: false
  # Any file can be a generator's input, and pre-commit does not count a deleted file as a change.
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
