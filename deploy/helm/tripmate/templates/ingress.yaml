{{- $gateway := (include "tripmate.services" . | fromYaml).gateway }}
{{- with .Values.ingress }}
{{- if .enabled }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "tripmate.metadata" $gateway | nindent 2 }}
  annotations:
    {{- toYaml .annotations | nindent 4 }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- if .tlsSecretName }}
  tls:
    - hosts: [{{ quote .host }}]
      secretName: {{ quote .tlsSecretName }}
  {{- end }}
  rules:
    - host: {{ required "ingress.host is needed, since links are made from it" .host | quote }}
      http:
        paths:
          # The gateway forwards /v1/approvals itself.
          - path: {{ (urlParse $.Values.publicUrl).path | trimSuffix "/" | default "/" | quote }}
            pathType: Prefix
            backend:
              service:
                name: {{ $gateway.fullName }}
                port: { name: http }
{{- end }}
{{- end }}
