# For docker compose, whose DNS answers a service's name with the address of every replica.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: tripmate
    dns_sd_configs:
      - type: A
        port: 9464
        refresh_interval: 15s
        names:
          - gateway
          - approval
          - supervisor
          - flight-agent
          - hotel-agent
          - weather-agent
          - budget-agent
          - itinerary-agent
          - final-agent
          - assistant
          - notifier
          - outside-agent
    relabel_configs:
      - source_labels: [__meta_dns_name]
        target_label: service
