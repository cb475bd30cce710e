apiVersion: keelguard.dev/v1alpha1
kind: Config
kubernetesVersion: "1.36"
ignorePaths: [broken, plugin/tests, policies/tests]
rules:
  kubernetes/unknown-kind: error
labels:
  require:
    - match: { kinds: [Deployment, Service] }
      selector: team
exceptions:
  - rule: labels/required
    match: { kinds: [Service], names: [web] }
    reason: shared by every team
  - rule: labels/required
    match: { namespaces: [keelguard-system] }
    reason: printed by keelguard install
