apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: customer-facing
value: 1000
preemptionPolicy: PreemptLowerPriority
