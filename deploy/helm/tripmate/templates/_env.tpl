{{/* A container's environment. Takes (list $ service). */}}
{{- define "tripmate.env" -}}
{{- $root := first . -}}
{{- $service := last . -}}
{{- $values := $root.Values -}}
{{- $managed := include "tripmate.managedSettings" . | fromYaml -}}
{{- $given := mergeOverwrite (deepCopy $values.settings) $service.settings -}}

{{- range $name, $_ := $given -}}
{{- if hasKey $managed $name -}}
{{- fail (printf "%s is set by the chart: use its value in values.yaml, not `settings`" $name) -}}
{{- else if regexMatch "(_KEY|_SECRETS?|^REDIS_URL|_DATABASE_URL|_SMTP_URL)$" $name -}}
{{- fail (printf "%s is a secret: put it in the Secret, not in `settings`" $name) -}}
{{- end -}}
{{- end -}}

{{- range $name, $value := mergeOverwrite $given $managed }}
- name: {{ $name }}
  {{- /* Through JSON, because a large number would be printed as 1e+06. */}}
  value: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }}
{{- end }}
{{- if ne $service.role "mcp" }}
- name: REDIS_URL
  valueFrom:
    secretKeyRef:
      name: {{ quote $values.redis.secretName }}
      key: {{ quote $values.redis.secretKey }}
{{- if $values.archive.enabled }}
- name: TRIPMATE_DATABASE_URL
  valueFrom:
    secretKeyRef:
      name: {{ quote $values.archive.secretName }}
      key: {{ quote $values.archive.secretKey }}
{{- end }}
{{- end }}
{{- $providerKeys := ternary (default list $values.providerKeys) list (has "TRIPMATE_MODEL_API_KEY" $service.secrets) }}
{{- range concat $service.secrets $providerKeys $service.extraSecrets | uniq }}
- name: {{ . }}
  valueFrom:
    secretKeyRef: { name: {{ quote $values.secretName }}, key: {{ . }}, optional: true }
{{- end }}
{{- end }}

{{/* The settings that must agree with ports, probes, grace periods and scalers. */}}
{{- define "tripmate.managedSettings" -}}
{{- $root := first . -}}
{{- $service := last . -}}
{{- $all := $root.Values.services -}}
{{- $prefix := include "tripmate.prefix" $root -}}
TRIPMATE_HOST: 0.0.0.0
{{- if ne $service.role "mcp" }}
TRIPMATE_OPS_PORT: 9464
TRIPMATE_PORT: {{ $all.gateway.port }}
TRIPMATE_APPROVAL_PORT: {{ $all.approval.port }}
TRIPMATE_APPROVAL_URL: http://{{ $prefix }}-approval:{{ $all.approval.port }}
TRIPMATE_PUBLIC_URL: {{ include "tripmate.publicUrl" $root | quote }}
TRIPMATE_DRAIN_SECONDS: {{ $service.drainSeconds }}
{{- end }}
{{- if eq $service.role "worker" }}
TRIPMATE_CONCURRENCY: {{ $service.concurrency }}
{{- if $root.Values.mcpServers }}
TRIPMATE_MCP_CONFIG: /etc/tripmate/mcp.json
{{- end }}
{{- end }}
{{- range include "tripmate.services" $root | fromYaml }}
{{- if and (eq .role "mcp") (include "tripmate.calls" (list $service .)) }}
TRIPMATE_{{ .name | replace "-" "_" | upper }}_URL: http://{{ .fullName }}:{{ .port }}/mcp
{{- end }}
{{- end }}
{{- end }}

{{/* Not empty if the first service calls the second. URLs and network policies both follow it. */}}
{{- define "tripmate.calls" -}}
{{- $caller := first . -}}
{{- $callee := last . -}}
{{- if eq $callee.name "mcp-workbench" -}}
{{- if eq $caller.name "assistant" }}yes{{ end -}}
{{- else if eq $callee.role "mcp" -}}
{{- /* The gateway looks up a travel policy's places. */ -}}
{{- $savesPolicies := and (eq $caller.name "gateway") (eq $callee.name "mcp-atlas") -}}
{{- if or (eq $caller.role "worker") $savesPolicies }}yes{{ end -}}
{{- else if eq $callee.name "approval" -}}
{{- if eq $caller.name "gateway" }}yes{{ end -}}
{{- end -}}
{{- end }}
