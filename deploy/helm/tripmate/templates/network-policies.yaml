{{- $policy := .Values.networkPolicy }}
{{- $services := include "tripmate.services" . | fromYaml }}
{{- range $service := ternary $services dict $policy.enabled }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "tripmate.metadata" . | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "tripmate.selector" . | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    {{- if eq .name "gateway" }}
    - ports: [{ port: {{ .port }} }]
      {{- with $policy.gatewayFrom }}
      from: {{ toJson . }}
      {{- end }}
    {{- end }}
    {{- range $caller := $services }}
    {{- if include "tripmate.calls" (list $caller $service) }}
    - ports: [{ port: {{ $service.port }} }]
      from:
        - podSelector:
            matchLabels:
              {{- include "tripmate.selector" $caller | nindent 14 }}
    {{- end }}
    {{- end }}
    {{- if and (ne .role "mcp") $policy.metricsFrom }}
    - ports: [{ port: 9464 }]
      from: {{ toJson $policy.metricsFrom }}
    {{- end }}
  egress:
    - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
    {{- range $callee := $services }}
    {{- if include "tripmate.calls" (list $service $callee) }}
    - ports: [{ port: {{ $callee.port }} }]
      to:
        - podSelector:
            matchLabels:
              {{- include "tripmate.selector" $callee | nindent 14 }}
    {{- end }}
    {{- end }}
    {{- $issuer := or .settings.TRIPMATE_OIDC_ISSUER $.Values.settings.TRIPMATE_OIDC_ISSUER }}
    {{- if or .internet (and (eq .name "gateway") $issuer) }}
    - to:
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
        - ipBlock: { cidr: "2000::/3" }
    {{- end }}
    {{- $rules := .egress }}
    {{- if ne .role "mcp" }}
    {{- $rules = concat $rules $policy.redisEgress $policy.extraEgress }}
    {{- if $.Values.archive.enabled }}
    {{- $rules = concat $rules $policy.archiveEgress }}
    {{- end }}
    {{- end }}
    {{- range $rules }}
    - {{ toJson . }}
    {{- end }}
{{- end }}
