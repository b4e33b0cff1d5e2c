# A complete config. To extend your own, take rule_files and the scrape job.
global:
  evaluation_interval: 30s

rule_files:
  - alerts.yml

alerting:
  alertmanagers:
    - static_configs:
        - targets: ["127.0.0.1:9093"]

scrape_configs:
  # Any job name will do. Add no target label that the exporter uses itself, such as sysplex or source.
  - job_name: sysplex
    # A scrape is answered from a snapshot and never reaches the mainframe.
    scrape_interval: 30s
    static_configs:
      - targets: ["127.0.0.1:10390"]
