apiVersion: v2
name: worker
description: A process that takes its work from a queue
version: 1.0.0
