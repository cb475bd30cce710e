apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata:
  name: small-previews
  annotations:
    kubernetes.io/description: A Deployment that is labelled stage=preview gets at most one replica.
spec:
  matchConstraints:
    objectSelector:
      matchLabels: { stage: preview }
    resourceRules:
      - apiGroups: [apps]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [deployments]
  matchConditions:
    - name: has-several
      expression: object.spec.replicas > 1
  reinvocationPolicy: Never
  mutations:
    - patchType: ApplyConfiguration
      applyConfiguration:
        expression: "Object{spec: Object.spec{replicas: 1}}"
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata:
  name: small-previews
spec:
  policyName: small-previews
