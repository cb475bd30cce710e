apiVersion: batch/v1
kind: CronJob
metadata:
  name: "{{ .Release.Name }}-worker"
spec:
  schedule: "{{ .Values.schedule }}"
  jobTemplate:
    spec:
      template:
        spec:
          serviceAccountName: "{{ .Release.Name }}-worker"
          restartPolicy: Never
          containers:
            - name: worker
              image: "{{ .Values.image }}"
