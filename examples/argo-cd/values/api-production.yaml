logLevel: warning
memory: 512Mi
