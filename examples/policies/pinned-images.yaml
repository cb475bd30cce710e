apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: pinned-images
  annotations:
    kubernetes.io/description: A workload's image has no tag, or the tag latest, so a restart may change what runs.
spec:
  matchConstraints:
    resourceRules:
      - apiGroups: [apps]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [deployments, statefulsets, daemonsets]
      - apiGroups: [batch]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [jobs, cronjobs]
  variables:
    - name: pod
      expression: "request.kind.kind == 'CronJob' ? object.spec.jobTemplate.spec.template.spec : object.spec.template.spec"
    - name: images
      expression: (variables.pod.containers + variables.pod.?initContainers.orValue([])).map(one, string(one.image))
    - name: loose
      # A colon before the last slash is a registry's port. A digest has a colon too.
      expression: variables.images.filter(image, !image.matches(':[^/]+$') || image.endsWith(':latest'))
  validations:
    - expression: size(variables.loose) == 0
      messageExpression: "'give a version or a digest for ' + variables.loose.join(', ')"
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: pinned-images
spec:
  policyName: pinned-images
  validationActions: [Deny]
