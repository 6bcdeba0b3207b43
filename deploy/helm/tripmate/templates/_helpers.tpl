{{/* The start of every name, short enough for KEDA's "keda-hpa-PREFIX-itinerary-agent". */}}
{{- define "tripmate.prefix" -}}
{{- $name := .Release.Name -}}
{{- if not (contains "tripmate" $name) }}{{ $name = printf "%s-tripmate" $name }}{{ end -}}
{{- if gt (len $name) 38 -}}
{{- $name = printf "%s-%s" (trunc 31 $name | trimSuffix "-") (sha256sum $name | trunc 6) -}}
{{- end -}}
{{- $name -}}
{{- end }}

{{/* The enabled services and agents by name, each merged over the defaults. Read it with fromYaml. */}}
{{- define "tripmate.services" -}}
{{- $services := dict -}}
{{- range $name, $own := merge (include "tripmate.agents" . | fromYaml) .Values.services -}}
{{- $service := mergeOverwrite (deepCopy $.Values.defaults) (deepCopy $own) -}}
{{- $_ := set $service "name" $name -}}
{{- $_ := set $service "fullName" (printf "%s-%s" (include "tripmate.prefix" $) $name) -}}
{{- $_ := set $service "release" $.Release.Name -}}
{{- if $service.enabled }}{{ $_ := set $services $name $service }}{{ end -}}
{{- end -}}
{{- toYaml $services -}}
{{- end }}

{{/* Takes the release's name. */}}
{{- define "tripmate.releaseLabels" -}}
app.kubernetes.io/name: tripmate
app.kubernetes.io/instance: {{ quote . }}
{{- end }}

{{/* This and the next take a service. */}}
{{- define "tripmate.selector" -}}
{{ include "tripmate.releaseLabels" .release }}
app.kubernetes.io/component: {{ .name }}
{{- end }}

{{- define "tripmate.metadata" -}}
name: {{ .fullName }}
labels:
  {{- include "tripmate.selector" . | nindent 2 }}
{{- end }}

{{- define "tripmate.publicUrl" -}}
{{- if .Values.publicUrl -}}
{{ .Values.publicUrl }}
{{- else if .Values.ingress.enabled -}}
{{ if .Values.ingress.tlsSecretName }}https{{ else }}http{{ end }}://{{ .Values.ingress.host }}
{{- else -}}
{{- $host := printf "%s-gateway.%s.svc" (include "tripmate.prefix" .) .Release.Namespace -}}
http://{{ $host }}:{{ .Values.services.gateway.port }}
{{- end -}}
{{- end }}
