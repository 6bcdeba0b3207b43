# Every gateway reports the same fleet-wide gauges, hence max(). alerts.test.yml tests each rule.
groups:
  - name: tripmate
    rules:
      - alert: TripMateGatewayDown
        expr: absent(tripmate_redis_up)
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: "No gateway is being scraped, so the API may be down and the queues are unwatched"
          runbook: docs/monitoring.md#tripmategatewaydown

      - alert: TripMateRedisDown
        expr: max(tripmate_redis_up) == 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "No gateway can read Redis"
          runbook: docs/monitoring.md#tripmateredisdown

      - alert: TripMateRedisNearlyFull
        expr: max(tripmate_redis_used_bytes) / max(tripmate_redis_max_bytes > 0) > 0.7
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "Redis uses {{ $value | humanizePercentage }} of its memory; new runs are refused from 80%"
          runbook: docs/monitoring.md#tripmateredisnearlyfull

      - alert: TripMateQueueHasNoWorker
        expr: |
          max by (queue) (tripmate_queue_backlog) > 0
          and max by (queue) (tripmate_queue_workers) == 0
        for: 3m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.queue }} has jobs and no worker"
          runbook: docs/monitoring.md#tripmatequeuehasnoworker

      - alert: TripMateQueueSlow
        expr: |
          max by (queue) (tripmate_queue_oldest_wait_seconds) > 300
          unless max by (queue) (tripmate_queue_paused) == 1
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "A job has waited over five minutes for {{ $labels.queue }}"
          runbook: docs/monitoring.md#tripmatequeueslow

      - alert: TripMateQueuePaused
        expr: max by (queue) (tripmate_queue_paused) == 1
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.queue }} has been paused for half an hour"
          runbook: docs/monitoring.md#tripmatequeuepaused

      - alert: TripMateStepsFailing
        expr: |
          sum by (queue) (rate(tripmate_step_duration_seconds_count{outcome="failed"}[10m]))
          / sum by (queue) (rate(tripmate_step_duration_seconds_count[10m])) > 0.25
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "Over a quarter of the attempts at {{ $labels.queue }} fail"
          runbook: docs/monitoring.md#tripmatestepsfailing

      - alert: TripMateRunsFailing
        expr: |
          sum by (workflow) (rate(tripmate_runs_ended_total{status="failed"}[15m]))
          / sum by (workflow) (rate(tripmate_runs_ended_total[15m])) > 0.05
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "Over 5% of the {{ $labels.workflow }} runs that end have failed"
          runbook: docs/monitoring.md#tripmaterunsfailing

      - alert: TripMateToolsFailing
        expr: |
          sum by (server) (rate(tripmate_tool_results_total{result="error"}[10m]))
          / sum by (server) (rate(tripmate_tool_results_total[10m])) > 0.25
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "Over a quarter of the calls to the {{ $labels.server }} server fail"
          runbook: docs/monitoring.md#tripmatetoolsfailing

      - alert: TripMateApprovalsWaiting
        expr: max(tripmate_approval_oldest_age_seconds) > 2 * 86400
        for: 15m
        labels:
          severity: info
        annotations:
          summary: "A draft has waited over two days for its decision"
          runbook: docs/monitoring.md#tripmateapprovalswaiting

      - alert: TripMateWebhooksFailing
        expr: |
          sum(rate(tripmate_webhook_attempts_total{status!="delivered"}[15m]))
          / sum(rate(tripmate_webhook_attempts_total[15m])) > 0.5
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "Over half of the webhook attempts fail"
          runbook: docs/monitoring.md#tripmatewebhooksfailing

      - alert: TripMateWebhooksGivenUp
        expr: sum(increase(tripmate_webhook_attempts_total{status="failed"}[1h])) > 0
        labels:
          severity: warning
        annotations:
          summary: "A webhook was given up in the last hour"
          runbook: docs/monitoring.md#tripmatewebhooksgivenup

      - alert: TripMateMailsFailing
        expr: |
          sum(increase(tripmate_mail_attempts_total{status!="delivered"}[1h]))
          / sum(increase(tripmate_mail_attempts_total[1h])) > 0.5
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "Over half of the last hour's mail attempts failed"
          runbook: docs/monitoring.md#tripmatemailsfailing

      - alert: TripMateTimersLate
        expr: max by (lane) (tripmate_overdue_seconds) > 120
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "Work in the {{ $labels.lane }} lane is over two minutes late"
          runbook: docs/monitoring.md#tripmatetimerslate

      - alert: TripMateArchiveFailing
        expr: sum(rate(tripmate_archive_errors_total[3m])) > 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "The archive's database has been failing for five minutes"
          runbook: docs/monitoring.md#tripmatearchivefailing
