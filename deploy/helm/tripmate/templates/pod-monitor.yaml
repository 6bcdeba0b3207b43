{{- if eq .Values.metrics.scrape "podMonitor" }}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: {{ include "tripmate.prefix" . }}
  labels:
    {{- include "tripmate.releaseLabels" .Release.Name | nindent 4 }}
    {{- with .Values.metrics.podMonitorLabels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  selector:
    matchLabels:
      {{- include "tripmate.releaseLabels" .Release.Name | nindent 6 }}
  # The scalers' queries pick this release's series by it.
  podTargetLabels: [app.kubernetes.io/instance]
  podMetricsEndpoints:
    - port: ops
      path: /metrics
      interval: 15s
      # The labels that deploy/monitoring's alerts and dashboard use.
      relabelings:
        - { targetLabel: job, replacement: tripmate }
        - targetLabel: service
          sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component]
{{- end }}
