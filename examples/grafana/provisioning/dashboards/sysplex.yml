apiVersion: 1
providers:
  - name: sysplex-exporter
    type: file
    folder: Sysplex
    options:
      # Change this if Grafana's provisioning folder is elsewhere.
      path: /etc/grafana/provisioning/dashboards/sysplex
