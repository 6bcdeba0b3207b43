{{- range include "tripmate.services" . | fromYaml }}
{{- if .source }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .configMap }}
  labels:
    {{- include "tripmate.selector" . | nindent 4 }}
data:
  {{ .file }}: {{ toJson .source }}
{{- end }}
{{- end }}
