{{/* Each of `agents` as an entry of `services` would be, with the `file` that it serves. */}}
{{- define "tripmate.agents" -}}
{{- $agents := dict -}}
{{- $supervisor := .Values.services.supervisor -}}
{{- $modelKeys := without $supervisor.secrets "TRIPMATE_MODEL_SUPERVISOR_AGENT_API_KEY" -}}
{{- range $name, $own := .Values.agents -}}
{{- $fullName := printf "%s-%s" (include "tripmate.prefix" $) $name -}}
{{- if hasKey $.Values.services $name -}}
{{- fail (printf "agents.%s: the name is taken by one of `services`" $name) -}}
{{- else if gt (len $fullName) 54 -}}
{{- fail (printf "agents.%s: KEDA needs %s to have at most 54 characters" $name $fullName) -}}
{{- else if and $own.source (or $own.configMap $own.file) -}}
{{- fail (printf "agents.%s: `source` is the file, so give no `configMap` or `file`" $name) -}}
{{- else if not (or $own.source $own.file) -}}
{{- fail (printf "agents.%s needs `source`, or `file` in a `configMap` or an `image`" $name) -}}
{{- end -}}

{{- $ownKey := printf "TRIPMATE_MODEL_%s_API_KEY" ($name | replace "-" "_" | upper) -}}
{{- $agent := dict "role" "worker" "secrets" (append $modelKeys $ownKey) -}}
{{- if $own.source -}}
{{- $_ := set $agent "configMap" (printf "%s-source" $fullName) -}}
{{- $_ := set $agent "file" (printf "%s.mjs" $name) -}}
{{- end -}}
{{- $_ := set $agents $name (mergeOverwrite $agent (deepCopy $own)) -}}
{{- end -}}
{{- toYaml $agents -}}
{{- end }}
