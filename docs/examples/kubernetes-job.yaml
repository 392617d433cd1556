# Runs a suite in four pods. The image must hold a shell, induce, and your specs under /specs.
# When the job has ended, merge from any pod that mounts the volume:
#
#     induce report /results/shard-*.json
apiVersion: batch/v1
kind: Job
metadata:
  name: induce-suite
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  # An unmet expectation is not retried, and does not stop the other shards.
  backoffLimitPerIndex: 0
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: induce
          image: registry.example.com/specs:latest
          workingDir: /specs
          # Kubernetes counts from 0, and turns $$ into $.
          command:
            - sh
            - -c
            - |
              shard=$$((JOB_COMPLETION_INDEX + 1))
              exec induce suite suite.toml --shard "$shard/4" --results "/results/shard-$shard.json"
          resources:
            limits: {cpu: "2", memory: 4Gi}
          volumeMounts:
            - {name: results, mountPath: /results}
      volumes:
        - name: results
          persistentVolumeClaim:
            claimName: induce-results # ReadWriteMany, and empty at the start
