# For compose.yml. There is no Alertmanager here: the rules feed the overview dashboard, and Grafana notifies.
global:
  scrape_interval: 30s
  evaluation_interval: 30s

rule_files:
  - /etc/prometheus/alerts.yml

scrape_configs:
  - job_name: sysplex
    static_configs:
      - targets: ["exporter:10390"]
