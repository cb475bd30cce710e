apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: internal-services
  annotations:
    kubernetes.io/description: A Service can be reached from outside, in a namespace that is not labelled exposure=public.
spec:
  matchConstraints:
    resourceRules:
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [services]
  validations:
    - expression: "!(object.spec.type in ['NodePort', 'LoadBalancer']) && !has(object.spec.externalIPs)"
      message: use an Ingress, or label the namespace exposure=public
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: internal-services
spec:
  policyName: internal-services
  validationActions: [Warn]
  matchResources:
    namespaceSelector:
      matchExpressions:
        - { key: exposure, operator: NotIn, values: [public] }
