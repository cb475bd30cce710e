apiVersion: batch/v1
kind: CronJob
metadata:
  name: {{ .Release.Name }}
spec:
  schedule: {{ .Values.schedule | quote }}
  jobTemplate:
    spec:
      template:
        spec:
          serviceAccountName: shop
          restartPolicy: OnFailure
          containers:
            - name: worker
              image: registry.example.com/shop/worker:1.8.0
              args: [drain, {{ .Values.queue | quote }}]
