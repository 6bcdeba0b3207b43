{{- range include "tripmate.services" . | fromYaml }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "tripmate.metadata" . | nindent 2 }}
spec:
  # Not minAvailable, with which a lone replica would block a node's drain for good.
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "tripmate.selector" . | nindent 6 }}
{{- end }}
