"""Makes Grafana's files, the table of alerts and promtool's tests from their sources."""
