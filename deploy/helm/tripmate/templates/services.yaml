{{- range include "tripmate.services" . | fromYaml }}
{{- if .port }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "tripmate.metadata" . | nindent 2 }}
spec:
  selector:
    {{- include "tripmate.selector" . | nindent 4 }}
  ports:
    - { name: http, port: {{ .port }}, targetPort: http }
{{- end }}
{{- end }}
