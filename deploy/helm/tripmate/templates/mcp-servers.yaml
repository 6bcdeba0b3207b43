{{- with .Values.mcpServers }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "tripmate.prefix" $ }}-mcp-servers
  labels:
    {{- include "tripmate.releaseLabels" $.Release.Name | nindent 4 }}
data:
  mcp.json: {{ dict "mcpServers" . | toJson | quote }}
{{- end }}
