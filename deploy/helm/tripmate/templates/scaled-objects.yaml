{{- $scaling := .Values.autoscaling }}
{{- $scope := printf "namespace=%q,app_kubernetes_io_instance=%q" .Release.Namespace .Release.Name }}
{{- range include "tripmate.services" . | fromYaml }}
{{- if and $scaling.enabled (eq .role "worker") }}
{{- if gt (int .replicas) (int .maxReplicas) }}
{{- fail (printf "%s has more replicas than maxReplicas" .name) }}
{{- end }}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  {{- include "tripmate.metadata" . | nindent 2 }}
spec:
  scaleTargetRef:
    name: {{ .fullName }}
  # Never zero: it takes a worker to promote a delayed job.
  minReplicaCount: {{ .replicas }}
  maxReplicaCount: {{ .maxReplicas }}
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        scaleDown:
          stabilizationWindowSeconds: {{ $scaling.scaleDownAfterSeconds }}
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        serverAddress: {{ quote $scaling.prometheusUrl }}
        # Every gateway reports the whole backlog, hence max.
        query: {{ printf "max(tripmate_queue_backlog{queue=%q,%s})" .name $scope | quote }}
        threshold: {{ quote .concurrency }}
        # A lost series is then an error, which holds the replicas, and not an empty queue.
        ignoreNullValues: "false"
      {{- with $scaling.authenticationRef }}
        authModes: {{ quote $scaling.authModes }}
      authenticationRef:
        name: {{ quote . }}
      {{- end }}
{{- end }}
{{- end }}
