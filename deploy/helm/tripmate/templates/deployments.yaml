{{- define "tripmate.hardened" -}}
runAsNonRoot: true
runAsUser: 1000
runAsGroup: 1000
allowPrivilegeEscalation: false
readOnlyRootFilesystem: true
capabilities: { drop: [ALL] }
seccompProfile: { type: RuntimeDefault }
{{- end }}

{{- range $service := include "tripmate.services" . | fromYaml }}
{{- $isMcp := eq .role "mcp" }}
{{- $hasMcpConfig := and (eq .role "worker") $.Values.mcpServers }}
{{- $probePort := ternary "http" "ops" $isMcp }}
{{- /* An MCP server's drain is fixed. A pod behind a Service first waits to be taken out of it. */}}
{{- $drain := ternary 10 .drainSeconds $isMcp }}
{{- $unlisting := ternary 5 0 (hasKey . "port") }}
{{- $tag := $.Values.image.tag | default $.Chart.AppVersion | toJson | trimAll "\"" }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "tripmate.metadata" . | nindent 2 }}
spec:
  {{- /* Left out for KEDA, or each upgrade would undo its scaling. */}}
  {{- if not (and (eq .role "worker") $.Values.autoscaling.enabled) }}
  replicas: {{ .replicas }}
  {{- end }}
  strategy:
    {{- if eq .name "mcp-workbench" }}
    {{- if ne (int .replicas) 1 }}
    {{- fail "mcp-workbench keeps its interpreters in memory, so it must have one replica" }}
    {{- end }}
    type: Recreate
    {{- else }}
    type: RollingUpdate
    rollingUpdate: { maxUnavailable: 0, maxSurge: 25% }
    {{- end }}
  selector:
    matchLabels:
      {{- include "tripmate.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "tripmate.selector" . | nindent 8 }}
      {{- $annotations := .podAnnotations }}
      {{- if $hasMcpConfig }}
      {{- $_ := set $annotations "checksum/mcp-servers" (toJson $.Values.mcpServers | sha256sum) }}
      {{- end }}
      {{- with .source }}
      {{- $_ := set $annotations "checksum/source" (sha256sum .) }}
      {{- end }}
      {{- if and (not $isMcp) (eq $.Values.metrics.scrape "annotations") }}
      {{- $_ := set $annotations "prometheus.io/scrape" "true" }}
      {{- $_ := set $annotations "prometheus.io/port" "9464" }}
      {{- end }}
      annotations:
        {{- toYaml $annotations | nindent 8 }}
    spec:
      # A Service named "tripmate" would otherwise set TRIPMATE_PORT=tcp://… in every pod.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: {{ add $unlisting $drain 5 }}
      {{- with $.Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      {{- range $field := list "nodeSelector" "tolerations" "affinity" "runtimeClassName" }}
      {{- with get $service $field }}
      {{ $field }}: {{ toJson . }}
      {{- end }}
      {{- end }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "tripmate.selector" . | nindent 14 }}
      containers:
        - name: {{ .name }}
          {{- if .image }}
          image: {{ quote .image }}
          {{- else }}
          image: "{{ $.Values.image.repository }}:{{ $tag }}{{ if .python }}-python{{ end }}"
          {{- end }}
          imagePullPolicy: {{ $.Values.image.pullPolicy }}
          {{- if $isMcp }}
          args: [mcp, {{ trimPrefix "mcp-" .name }}, --port, {{ quote .port }}]
          {{- else if .file }}
          args: [serve, {{ printf "/app/agents/%s" .file | quote }}]
          {{- else }}
          args: [serve, {{ .name }}]
          {{- end }}
          env:
            {{- include "tripmate.env" (list $ .) | trim | nindent 12 }}
          ports:
            {{- with .port }}
            - { name: http, containerPort: {{ . }} }
            {{- end }}
            {{- if not $isMcp }}
            - { name: ops, containerPort: 9464 }
            {{- end }}
          startupProbe:
            httpGet: { path: /healthz, port: {{ $probePort }} }
            periodSeconds: 2
            timeoutSeconds: 3
            failureThreshold: 60
          readinessProbe:
            httpGet: { path: /readyz, port: {{ $probePort }} }
            periodSeconds: 5
            timeoutSeconds: 3
          # Not /readyz: a restart does not cure a Redis outage.
          livenessProbe:
            httpGet: { path: /healthz, port: {{ $probePort }} }
            timeoutSeconds: 5
            failureThreshold: 6
          {{- with $unlisting }}
          lifecycle:
            preStop:
              sleep: { seconds: {{ . }} }
          {{- end }}
          resources:
            {{- toYaml .resources | nindent 12 }}
          securityContext:
            {{- $hardened := include "tripmate.hardened" . | fromYaml }}
            {{- mergeOverwrite $hardened .securityContext | toYaml | nindent 12 }}
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
            {{- if $hasMcpConfig }}
            - { name: mcp-servers, mountPath: /etc/tripmate, readOnly: true }
            {{- end }}
            {{- if .configMap }}
            - { name: agent, mountPath: /app/agents, readOnly: true }
            {{- end }}
            {{- range .volumeMounts }}
            - {{ toJson . }}
            {{- end }}
      volumes:
        - name: tmp
          emptyDir: { sizeLimit: {{ .tmpSize }} }
        {{- if $hasMcpConfig }}
        - name: mcp-servers
          configMap: { name: {{ include "tripmate.prefix" $ }}-mcp-servers }
        {{- end }}
        {{- with .configMap }}
        - name: agent
          configMap: { name: {{ quote . }} }
        {{- end }}
        {{- range .volumes }}
        - {{ toJson . }}
        {{- end }}
{{- end }}
