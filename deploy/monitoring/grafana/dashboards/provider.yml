# Mount the grafana folder at /etc/grafana/provisioning.
apiVersion: 1
providers:
  - name: TripMate
    type: file
    options:
      path: /etc/grafana/provisioning/dashboards
