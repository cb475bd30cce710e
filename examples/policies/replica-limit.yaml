apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: replica-limit
  annotations:
    kubernetes.io/description: A workload has more replicas than the ConfigMap replica-limit allows.
spec:
  paramKind: { apiVersion: v1, kind: ConfigMap }
  matchConstraints:
    resourceRules:
      - apiGroups: [apps]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        # With the scale subresource, it also holds for `kubectl scale` and autoscalers.
        resources: [deployments, deployments/scale, statefulsets, statefulsets/scale]
  validations:
    - expression: object.spec.?replicas.orValue(0) <= int(params.data.max)
      messageExpression: "'at most ' + string(params.data.max) + ' replicas are allowed'"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: replica-limit
spec:
  policyName: replica-limit
  validationActions: [Deny]
  paramRef: { name: replica-limit, namespace: default, parameterNotFoundAction: Deny }
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: replica-limit
  namespace: default
data:
  max: "20"
