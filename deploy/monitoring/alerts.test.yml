# promtool test rules deploy/monitoring/alerts.test.yml
rule_files:
  - alerts.yml

tests:
  - name: no gateway reports
    interval: 1m
    input_series:
      - series: tripmate_redis_up
        values: 1x5 stale
    alert_rule_test:
      - { alertname: TripMateGatewayDown, eval_time: 5m, exp_alerts: [] }
      - { alertname: TripMateGatewayDown, eval_time: 7m, exp_alerts: [] }
      - alertname: TripMateGatewayDown
        eval_time: 9m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: No gateway is being scraped, so the API may be down and the queues are unwatched
              runbook: docs/monitoring.md#tripmategatewaydown

  - name: one gateway that reaches Redis is enough
    interval: 1m
    input_series:
      - series: tripmate_redis_up{instance="a"}
        values: 0x10
      - series: tripmate_redis_up{instance="b"}
        values: 1x4 0x5
    alert_rule_test:
      - { alertname: TripMateRedisDown, eval_time: 4m, exp_alerts: [] }
      - alertname: TripMateRedisDown
        eval_time: 7m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: No gateway can read Redis
              runbook: docs/monitoring.md#tripmateredisdown

  - name: memory fills
    interval: 1m
    input_series:
      - series: tripmate_redis_used_bytes
        values: 60x9 75x10
      - series: tripmate_redis_max_bytes
        values: 100x20
    alert_rule_test:
      - { alertname: TripMateRedisNearlyFull, eval_time: 9m, exp_alerts: [] }
      - alertname: TripMateRedisNearlyFull
        eval_time: 16m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: Redis uses 75% of its memory; new runs are refused from 80%
              runbook: docs/monitoring.md#tripmateredisnearlyfull

  - name: a Redis with no limit is never full
    interval: 1m
    input_series:
      - series: tripmate_redis_used_bytes
        values: 75x20
      - series: tripmate_redis_max_bytes
        values: 0x20
    alert_rule_test:
      - { alertname: TripMateRedisNearlyFull, eval_time: 16m, exp_alerts: [] }

  - name: a queue that is served, or idle and scaled to zero, is fine
    interval: 1m
    input_series:
      - series: tripmate_queue_backlog{queue="hotel-agent"}
        values: 3x10
      - series: tripmate_queue_workers{queue="hotel-agent"}
        values: 0x10
      - series: tripmate_queue_backlog{queue="assistant"}
        values: 0x10
      - series: tripmate_queue_workers{queue="assistant"}
        values: 0x10
      - series: tripmate_queue_backlog{queue="supervisor"}
        values: 3x10
      - series: tripmate_queue_workers{queue="supervisor"}
        values: 1x10
    alert_rule_test:
      - { alertname: TripMateQueueHasNoWorker, eval_time: 2m, exp_alerts: [] }
      - alertname: TripMateQueueHasNoWorker
        eval_time: 4m
        exp_alerts:
          - exp_labels: { severity: critical, queue: hotel-agent }
            exp_annotations:
              summary: hotel-agent has jobs and no worker
              runbook: docs/monitoring.md#tripmatequeuehasnoworker

  - name: a paused queue is not slow
    interval: 1m
    input_series:
      - series: tripmate_queue_oldest_wait_seconds{queue="hotel-agent"}
        values: 0+60x20
      - series: tripmate_queue_paused{queue="hotel-agent"}
        values: 0x20
      - series: tripmate_queue_oldest_wait_seconds{queue="supervisor"}
        values: 0+60x20
      - series: tripmate_queue_paused{queue="supervisor"}
        values: 1x20
    alert_rule_test:
      - { alertname: TripMateQueueSlow, eval_time: 10m, exp_alerts: [] }
      - alertname: TripMateQueueSlow
        eval_time: 12m
        exp_alerts:
          - exp_labels: { severity: warning, queue: hotel-agent }
            exp_annotations:
              summary: A job has waited over five minutes for hotel-agent
              runbook: docs/monitoring.md#tripmatequeueslow

  - name: a pause is forgotten
    interval: 1m
    input_series:
      - series: tripmate_queue_paused{queue="hotel-agent"}
        values: 1x40
      - series: tripmate_queue_paused{queue="supervisor"}
        values: 0x40
    alert_rule_test:
      - { alertname: TripMateQueuePaused, eval_time: 29m, exp_alerts: [] }
      - alertname: TripMateQueuePaused
        eval_time: 31m
        exp_alerts:
          - exp_labels: { severity: warning, queue: hotel-agent }
            exp_annotations:
              summary: hotel-agent has been paused for half an hour
              runbook: docs/monitoring.md#tripmatequeuepaused

  - name: failed attempts count, postponed ones do not
    interval: 1m
    input_series:
      - series: tripmate_step_duration_seconds_count{queue="hotel-agent",outcome="failed"}
        values: 0+3x20
      - series: tripmate_step_duration_seconds_count{queue="hotel-agent",outcome="completed"}
        values: 0+7x20
      - series: tripmate_step_duration_seconds_count{queue="supervisor",outcome="failed"}
        values: 0+2x20
      - series: tripmate_step_duration_seconds_count{queue="supervisor",outcome="postponed"}
        values: 0+8x20
    alert_rule_test:
      - { alertname: TripMateStepsFailing, eval_time: 9m, exp_alerts: [] }
      - alertname: TripMateStepsFailing
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning, queue: hotel-agent }
            exp_annotations:
              summary: Over a quarter of the attempts at hotel-agent fail
              runbook: docs/monitoring.md#tripmatestepsfailing

  - name: each workflow has its own share of failures
    interval: 1m
    input_series:
      - series: tripmate_runs_ended_total{workflow="trip",status="failed"}
        values: 0+1x20
      - series: tripmate_runs_ended_total{workflow="trip",status="completed"}
        values: 0+9x20
      - series: tripmate_runs_ended_total{workflow="thread",status="failed"}
        values: 0+1x20
      - series: tripmate_runs_ended_total{workflow="thread",status="completed"}
        values: 0+99x20
    alert_rule_test:
      - { alertname: TripMateRunsFailing, eval_time: 4m, exp_alerts: [] }
      - alertname: TripMateRunsFailing
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: critical, workflow: trip }
            exp_annotations:
              summary: Over 5% of the trip runs that end have failed
              runbook: docs/monitoring.md#tripmaterunsfailing

  - name: one server fails
    interval: 1m
    input_series:
      - series: tripmate_tool_results_total{server="tavily",result="error"}
        values: 0+3x20
      - series: tripmate_tool_results_total{server="tavily",result="ok"}
        values: 0+7x20
      - series: tripmate_tool_results_total{server="atlas",result="error"}
        values: 0+2x20
      - series: tripmate_tool_results_total{server="atlas",result="ok"}
        values: 0+8x20
    alert_rule_test:
      - { alertname: TripMateToolsFailing, eval_time: 9m, exp_alerts: [] }
      - alertname: TripMateToolsFailing
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning, server: tavily }
            exp_annotations:
              summary: Over a quarter of the calls to the tavily server fail
              runbook: docs/monitoring.md#tripmatetoolsfailing

  - name: a draft passes two days
    interval: 1m
    input_series:
      - series: tripmate_approval_oldest_age_seconds
        values: 172200+60x40
    alert_rule_test:
      - { alertname: TripMateApprovalsWaiting, eval_time: 20m, exp_alerts: [] }
      - alertname: TripMateApprovalsWaiting
        eval_time: 30m
        exp_alerts:
          - exp_labels: { severity: info }
            exp_annotations:
              summary: A draft has waited over two days for its decision
              runbook: docs/monitoring.md#tripmateapprovalswaiting

  - name: most attempts need a retry
    interval: 1m
    input_series:
      - series: tripmate_webhook_attempts_total{status="pending"}
        values: 0+4x19 80+16x40
      - series: tripmate_webhook_attempts_total{status="delivered"}
        values: 0+6x60
    alert_rule_test:
      - { alertname: TripMateWebhooksFailing, eval_time: 19m, exp_alerts: [] }
      - alertname: TripMateWebhooksFailing
        eval_time: 50m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: Over half of the webhook attempts fail
              runbook: docs/monitoring.md#tripmatewebhooksfailing

  - name: the first lost webhook is seen, and forgotten after an hour
    interval: 1m
    input_series:
      - series: tripmate_webhook_attempts_total{status="failed"}
        values: 0x5 1x80
    alert_rule_test:
      - { alertname: TripMateWebhooksGivenUp, eval_time: 5m, exp_alerts: [] }
      - alertname: TripMateWebhooksGivenUp
        eval_time: 7m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: A webhook was given up in the last hour
              runbook: docs/monitoring.md#tripmatewebhooksgivenup
      - { alertname: TripMateWebhooksGivenUp, eval_time: 70m, exp_alerts: [] }

  - name: the mail server begins to refuse everything
    interval: 1m
    input_series:
      - series: tripmate_mail_attempts_total{status="delivered"}
        values: 0+1x20 20x50
      - series: tripmate_mail_attempts_total{status="failed"}
        values: 0x20 1+1x50
    alert_rule_test:
      - { alertname: TripMateMailsFailing, eval_time: 35m, exp_alerts: [] }
      - alertname: TripMateMailsFailing
        eval_time: 65m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: Over half of the last hour's mail attempts failed
              runbook: docs/monitoring.md#tripmatemailsfailing

  - name: one lane stops
    interval: 1m
    input_series:
      - series: tripmate_overdue_seconds{lane="approval"}
        values: 0+60x20
      - series: tripmate_overdue_seconds{lane="upkeep"}
        values: 1x20
    alert_rule_test:
      - { alertname: TripMateTimersLate, eval_time: 6m, exp_alerts: [] }
      - alertname: TripMateTimersLate
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: warning, lane: approval }
            exp_annotations:
              summary: Work in the approval lane is over two minutes late
              runbook: docs/monitoring.md#tripmatetimerslate

  - name: the archive restarts once, and later stays down
    interval: 1m
    input_series:
      - series: tripmate_archive_errors_total
        values: 0x2 6x9 12+6x10
    alert_rule_test:
      - { alertname: TripMateArchiveFailing, eval_time: 5m, exp_alerts: [] }
      - { alertname: TripMateArchiveFailing, eval_time: 9m, exp_alerts: [] }
      - alertname: TripMateArchiveFailing
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: The archive's database has been failing for five minutes
              runbook: docs/monitoring.md#tripmatearchivefailing
