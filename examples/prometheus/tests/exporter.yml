# Generated from scripts/monitoring/cases/exporter.yml by scripts/monitoring/generate.py. Do not edit.
rule_files: [../alerts.yml]
evaluation_interval: 1m
tests:
- name: 'SysplexSourceDown: before the values expire'
  interval: 1m
  input_series:
  - {series: 'sysplex_exporter_source_info{job="any",instance="a",source="plex1",kind="xcf",sysplex="PLEX1"}', values: 1+0x13}
  - {series: 'sysplex_exporter_source_up{job="any",instance="a",source="plex1"}', values: 1x5 0x40}
  alert_rule_test:
  - alertname: SysplexSourceDown
    eval_time: 13m
    exp_alerts:
    - exp_labels: {source: plex1, kind: xcf, sysplex: PLEX1, severity: critical}
      exp_annotations: {summary: No exporter can poll the xcf source plex1, description: 'Its values will expire, and alerts on them will then resolve whatever the truth. The status page has the error.', runbook_url: docs/runbook.md#sysplexsourcedown}
- name: 'SysplexSourceDown: after one failed poll'
  interval: 1m
  input_series:
  - {series: 'sysplex_exporter_source_info{job="any",instance="a",source="plex1",kind="xcf",sysplex="PLEX1"}', values: 1+0x11}
  - {series: 'sysplex_exporter_source_up{job="any",instance="a",source="plex1"}', values: 1x5 0x5 1x5}
  alert_rule_test:
  - alertname: SysplexSourceDown
    eval_time: 11m
    exp_alerts: []
- name: 'SysplexSourceDown: while its peer can poll'
  interval: 1m
  input_series:
  - {series: 'sysplex_exporter_source_info{job="any",instance="a",source="plex1",kind="xcf",sysplex="PLEX1"}', values: 1+0x40}
  - {series: 'sysplex_exporter_source_up{job="any",instance="a",source="plex1"}', values: 1x5 0x40}
  - {series: 'sysplex_exporter_source_info{job="any",instance="b",source="plex1",kind="xcf",sysplex="PLEX1"}', values: 1+0x40}
  - {series: 'sysplex_exporter_source_up{job="any",instance="b",source="plex1"}', values: 1+0x40}
  alert_rule_test:
  - alertname: SysplexSourceDown
    eval_time: 40m
    exp_alerts: []
- name: 'SysplexSourceDown: SMF'
  interval: 1m
  input_series:
  - {series: 'sysplex_exporter_source_up{job="any",instance="a",source="plex1"}', values: 1x5 0x40}
  - {series: 'sysplex_exporter_source_info{job="any",instance="a",source="plex1",kind="mq-smf",sysplex="PLEX1"}', values: 1+0x40}
  alert_rule_test:
  - alertname: SysplexSourceDown
    eval_time: 40m
    exp_alerts: []
- name: 'SysplexSourceDown: beside a source of the same name in another sysplex'
  interval: 1m
  input_series:
  - {series: 'sysplex_exporter_source_info{job="any",instance="a",source="plex1",kind="xcf",sysplex="PLEX1"}', values: 1+0x40}
  - {series: 'sysplex_exporter_source_up{job="any",instance="a",source="plex1"}', values: 1x5 0x40}
  - {series: 'sysplex_exporter_source_info{job="any",instance="b",source="plex1",kind="xcf",sysplex="PLEX2"}', values: 1+0x40}
  - {series: 'sysplex_exporter_source_up{job="any",instance="b",source="plex1"}', values: 1+0x40}
  alert_rule_test:
  - alertname: SysplexSourceDown
    eval_time: 40m
    exp_alerts:
    - exp_labels: {source: plex1, kind: xcf, sysplex: PLEX1, severity: critical}
      exp_annotations: {summary: No exporter can poll the xcf source plex1, description: 'Its values will expire, and alerts on them will then resolve whatever the truth. The status page has the error.', runbook_url: docs/runbook.md#sysplexsourcedown}
- name: 'SysplexSourceFailing: one of a pair'
  interval: 1m
  input_series:
  - {series: 'sysplex_exporter_source_info{job="any",instance="a",source="plex1",kind="xcf",sysplex="PLEX1"}', values: 1+0x40}
  - {series: 'sysplex_exporter_source_up{job="any",instance="a",source="plex1"}', values: 0+0x40}
  - {series: 'sysplex_exporter_source_info{job="any",instance="b",source="plex1",kind="xcf",sysplex="PLEX1"}', values: 1+0x40}
  - {series: 'sysplex_exporter_source_up{job="any",instance="b",source="plex1"}', values: 1+0x40}
  alert_rule_test:
  - alertname: SysplexSourceFailing
    eval_time: 40m
    exp_alerts:
    - exp_labels: {instance: a, source: plex1, kind: xcf, sysplex: PLEX1, severity: warning}
      exp_annotations: {summary: a cannot poll the xcf source plex1, description: The status page of that exporter has the error., runbook_url: docs/runbook.md#sysplexsourcefailing}
- name: 'SysplexSourceFailing: SMF'
  interval: 1m
  input_series:
  - {series: 'sysplex_exporter_source_up{job="any",instance="a",source="plex1"}', values: 0+0x40}
  - {series: 'sysplex_exporter_source_info{job="any",instance="a",source="plex1",kind="mq-smf",sysplex="PLEX1"}', values: 1+0x40}
  alert_rule_test:
  - alertname: SysplexSourceFailing
    eval_time: 40m
    exp_alerts:
    - exp_labels: {instance: a, source: plex1, kind: mq-smf, sysplex: PLEX1, severity: warning}
      exp_annotations: {summary: a cannot poll the mq-smf source plex1, description: The status page of that exporter has the error., runbook_url: docs/runbook.md#sysplexsourcefailing}
- name: 'SysplexSourceFailing: when it pages instead'
  interval: 1m
  input_series:
  - {series: 'sysplex_exporter_source_info{job="any",instance="a",source="plex1",kind="xcf",sysplex="PLEX1"}', values: 1+0x40}
  - {series: 'sysplex_exporter_source_up{job="any",instance="a",source="plex1"}', values: 0+0x40}
  alert_rule_test:
  - alertname: SysplexSourceFailing
    eval_time: 40m
    exp_alerts: []
- name: 'SysplexSourceFailing: healthy'
  interval: 1m
  input_series:
  - {series: 'sysplex_exporter_source_info{job="any",instance="a",source="plex1",kind="xcf",sysplex="PLEX1"}', values: 1+0x40}
  - {series: 'sysplex_exporter_source_up{job="any",instance="a",source="plex1"}', values: 1+0x40}
  alert_rule_test:
  - alertname: SysplexSourceFailing
    eval_time: 40m
    exp_alerts: []
- name: 'SysplexDataExpiring: before the values expire'
  interval: 1m
  input_series:
  - {series: 'sysplex_exporter_source_info{job="any",instance="a",source="plex1",kind="xcf",sysplex="PLEX1"}', values: 1+0x13}
  - {series: 'sysplex_exporter_source_max_age_seconds{job="any",instance="a",source="plex1"}', values: 900+0x13}
  - {series: 'sysplex_exporter_source_data_timestamp_seconds{job="any",instance="a",source="plex1"}', values: 0+0x13}
  alert_rule_test:
  - alertname: SysplexDataExpiring
    eval_time: 13m
    exp_alerts:
    - exp_labels: {source: plex1, kind: xcf, sysplex: PLEX1, severity: critical}
      exp_annotations: {summary: The data of plex1 has reached 86.67% of its max_age, description: 'At 100% its values vanish, and alerts on them resolve whatever the truth. Check what produces the data, and its timezone.', runbook_url: docs/runbook.md#sysplexdataexpiring}
- name: 'SysplexDataExpiring: polled every five minutes, with one poll lost'
  interval: 1m
  input_series:
  - {series: 'sysplex_exporter_source_info{job="any",instance="a",source="plex1",kind="xcf",sysplex="PLEX1"}', values: 1+0x16}
  - {series: 'sysplex_exporter_source_max_age_seconds{job="any",instance="a",source="plex1"}', values: 900+0x16}
  - {series: 'sysplex_exporter_source_data_timestamp_seconds{job="any",instance="a",source="plex1"}', values: 0x4 300x11}
  alert_rule_test:
  - alertname: SysplexDataExpiring
    eval_time: 16m
    exp_alerts: []
- name: 'SysplexDataExpiring: a file without max_age'
  interval: 1m
  input_series:
  - {series: 'sysplex_exporter_source_info{job="any",instance="a",source="plex1",kind="xcf",sysplex="PLEX1"}', values: 1+0x40}
  - {series: 'sysplex_exporter_source_data_timestamp_seconds{job="any",instance="a",source="plex1"}', values: 0+0x40}
  alert_rule_test:
  - alertname: SysplexDataExpiring
    eval_time: 40m
    exp_alerts: []
- name: 'SysplexDataExpiring: SMF'
  interval: 1m
  input_series:
  - {series: 'sysplex_exporter_source_max_age_seconds{job="any",instance="a",source="plex1"}', values: 900+0x40}
  - {series: 'sysplex_exporter_source_data_timestamp_seconds{job="any",instance="a",source="plex1"}', values: 0+0x40}
  - {series: 'sysplex_exporter_source_info{job="any",instance="a",source="plex1",kind="mq-smf",sysplex="PLEX1"}', values: 1+0x40}
  alert_rule_test:
  - alertname: SysplexDataExpiring
    eval_time: 40m
    exp_alerts: []
- name: 'SysplexDataStale: a file that is no longer written'
  interval: 1m
  input_series:
  - {series: 'sysplex_exporter_source_info{job="any",instance="a",source="plex1",kind="xcf",sysplex="PLEX1"}', values: 1+0x40}
  - {series: 'sysplex_exporter_source_data_timestamp_seconds{job="any",instance="a",source="plex1"}', values: -7200+0x40}
  alert_rule_test:
  - alertname: SysplexDataStale
    eval_time: 40m
    exp_alerts:
    - exp_labels: {source: plex1, kind: xcf, sysplex: PLEX1, severity: warning}
      exp_annotations: {summary: The data of plex1 is 2h 40m 0s old, description: Alerts and dashboards show the past. Check the job that writes the file., runbook_url: docs/runbook.md#sysplexdatastale}
- name: 'SysplexDataStale: SMF that is late'
  interval: 1m
  input_series:
  - {series: 'sysplex_exporter_source_data_timestamp_seconds{job="any",instance="a",source="plex1"}', values: -7200+0x40}
  - {series: 'sysplex_exporter_source_info{job="any",instance="a",source="plex1",kind="mq-smf",sysplex="PLEX1"}', values: 1+0x40}
  alert_rule_test:
  - alertname: SysplexDataStale
    eval_time: 40m
    exp_alerts: []
- name: 'SysplexDataStale: SMF that has stopped'
  interval: 1m
  input_series:
  - {series: 'sysplex_exporter_source_data_timestamp_seconds{job="any",instance="a",source="plex1"}', values: -172800+0x40}
  - {series: 'sysplex_exporter_source_info{job="any",instance="a",source="plex1",kind="mq-smf",sysplex="PLEX1"}', values: 1+0x40}
  alert_rule_test:
  - alertname: SysplexDataStale
    eval_time: 40m
    exp_alerts:
    - exp_labels: {source: plex1, kind: mq-smf, sysplex: PLEX1, severity: warning}
      exp_annotations: {summary: The data of plex1 is 2d 0h 40m 0s old, description: Alerts and dashboards show the past. Check the job that writes the file., runbook_url: docs/runbook.md#sysplexdatastale}
- name: 'SysplexDataStale: definitions'
  interval: 1m
  input_series:
  - {series: 'sysplex_exporter_source_data_timestamp_seconds{job="any",instance="a",source="plex1"}', values: -7200+0x40}
  - {series: 'sysplex_exporter_source_info{job="any",instance="a",source="plex1",kind="definitions",sysplex="PLEX1"}', values: 1+0x40}
  alert_rule_test:
  - alertname: SysplexDataStale
    eval_time: 40m
    exp_alerts: []
- name: 'SysplexDataStale: a slow source within its max_age'
  interval: 1m
  input_series:
  - {series: 'sysplex_exporter_source_info{job="any",instance="a",source="plex1",kind="xcf",sysplex="PLEX1"}', values: 1+0x40}
  - {series: 'sysplex_exporter_source_data_timestamp_seconds{job="any",instance="a",source="plex1"}', values: -7200+0x40}
  - {series: 'sysplex_exporter_source_max_age_seconds{job="any",instance="a",source="plex1"}', values: 86400+0x40}
  alert_rule_test:
  - alertname: SysplexDataStale
    eval_time: 40m
    exp_alerts: []
- name: 'SysplexSourceCommandFailing: a side command'
  interval: 1m
  input_series:
  - {series: 'sysplex_exporter_source_up{job="any",instance="a",source="plex1"}', values: 1+0x40}
  - {series: 'sysplex_exporter_source_command_up{job="any",instance="a",source="plex1",command="D CF"}', values: 0+0x40}
  alert_rule_test:
  - alertname: SysplexSourceCommandFailing
    eval_time: 40m
    exp_alerts:
    - exp_labels: {source: plex1, command: D CF, severity: warning}
      exp_annotations: {summary: D CF fails on plex1, description: 'The series of that command are missing, and so are their alerts. Run sysplex-exporter doctor.', runbook_url: docs/runbook.md#sysplexsourcecommandfailing}
- name: 'SysplexSourceCommandFailing: healthy'
  interval: 1m
  input_series:
  - {series: 'sysplex_exporter_source_up{job="any",instance="a",source="plex1"}', values: 1+0x40}
  - {series: 'sysplex_exporter_source_command_up{job="any",instance="a",source="plex1",command="D CF"}', values: 1+0x40}
  alert_rule_test:
  - alertname: SysplexSourceCommandFailing
    eval_time: 40m
    exp_alerts: []
- name: 'SysplexSourceCommandFailing: when the whole source is down'
  interval: 1m
  input_series:
  - {series: 'sysplex_exporter_source_up{job="any",instance="a",source="plex1"}', values: 0+0x40}
  - {series: 'sysplex_exporter_source_command_up{job="any",instance="a",source="plex1",command="D CF"}', values: 0+0x40}
  alert_rule_test:
  - alertname: SysplexSourceCommandFailing
    eval_time: 40m
    exp_alerts: []
- name: 'SysplexLinesNotUnderstood: some'
  interval: 1m
  input_series:
  - {series: 'sysplex_exporter_source_unread_lines{job="any",instance="a",source="plex1"}', values: 3+0x61}
  alert_rule_test:
  - alertname: SysplexLinesNotUnderstood
    eval_time: 61m
    exp_alerts:
    - exp_labels: {source: plex1, severity: info}
      exp_annotations: {summary: 3 line(s) from plex1 were not understood, description: Values on those lines are missing. The status page shows them., runbook_url: docs/runbook.md#sysplexlinesnotunderstood}
- name: 'SysplexLinesNotUnderstood: none'
  interval: 1m
  input_series:
  - {series: 'sysplex_exporter_source_unread_lines{job="any",instance="a",source="plex1"}', values: 0+0x61}
  alert_rule_test:
  - alertname: SysplexLinesNotUnderstood
    eval_time: 61m
    exp_alerts: []
- name: 'SysplexConfigReloadFailed: refused'
  interval: 1m
  input_series:
  - {series: 'sysplex_exporter_config_last_reload_successful{job="any",instance="a"}', values: 0+0x40}
  alert_rule_test:
  - alertname: SysplexConfigReloadFailed
    eval_time: 40m
    exp_alerts:
    - exp_labels: {instance: a, severity: warning}
      exp_annotations: {summary: a refused its new config and runs on the old one, description: It would not survive a restart. Run sysplex-exporter --config.file FILE --config.check., runbook_url: docs/runbook.md#sysplexconfigreloadfailed}
- name: 'SysplexConfigReloadFailed: put right'
  interval: 1m
  input_series:
  - {series: 'sysplex_exporter_config_last_reload_successful{job="any",instance="a"}', values: 0x4 1x40}
  alert_rule_test:
  - alertname: SysplexConfigReloadFailed
    eval_time: 40m
    exp_alerts: []
- name: 'SysplexExporterDown: the only one'
  interval: 1m
  input_series:
  - {series: 'up{job="any",instance="a"}', values: 1x4 0x40}
  - {series: 'sysplex_exporter_source_info{job="any",instance="a",source="plex1",kind="xcf",sysplex="PLEX1"}', values: 1x4 stale}
  alert_rule_test:
  - alertname: SysplexExporterDown
    eval_time: 8m
    exp_alerts:
    - exp_labels: {job: any, instance: a, severity: critical}
      exp_annotations: {summary: 'a cannot be scraped, and no other exporter serves 1 of its sources', description: 'Alerts on its data will resolve for lack of data, not because the trouble ended.', runbook_url: docs/runbook.md#sysplexexporterdown}
- name: 'SysplexExporterDown: beside the exporter of another sysplex'
  interval: 1m
  input_series:
  - {series: 'up{job="any",instance="a"}', values: 1x4 0x40}
  - {series: 'sysplex_exporter_source_info{job="any",instance="a",source="plex1",kind="xcf",sysplex="PLEX1"}', values: 1x4 stale}
  - {series: 'sysplex_exporter_source_info{job="any",instance="b",source="plex1",kind="xcf",sysplex="PLEX2"}', values: 1+0x40}
  alert_rule_test:
  - alertname: SysplexExporterDown
    eval_time: 40m
    exp_alerts:
    - exp_labels: {job: any, instance: a, severity: critical}
      exp_annotations: {summary: 'a cannot be scraped, and no other exporter serves 1 of its sources', description: 'Alerts on its data will resolve for lack of data, not because the trouble ended.', runbook_url: docs/runbook.md#sysplexexporterdown}
- name: 'SysplexExporterDown: one of a pair'
  interval: 1m
  input_series:
  - {series: 'up{job="any",instance="a"}', values: 1x4 0x40}
  - {series: 'sysplex_exporter_source_info{job="any",instance="a",source="plex1",kind="xcf",sysplex="PLEX1"}', values: 1x4 stale}
  - {series: 'sysplex_exporter_source_info{job="any",instance="b",source="plex1",kind="xcf",sysplex="PLEX1"}', values: 1+0x40}
  - {series: 'sysplex_exporter_source_up{job="any",instance="b",source="plex1"}', values: 1+0x40}
  alert_rule_test:
  - alertname: SysplexExporterDown
    eval_time: 40m
    exp_alerts: []
- name: 'SysplexExporterDown: some other target'
  interval: 1m
  input_series:
  - {series: 'up{job="any",instance="a"}', values: 1x4 0x40}
  alert_rule_test:
  - alertname: SysplexExporterDown
    eval_time: 40m
    exp_alerts: []
- name: 'SysplexExporterRedundancyLost: one of a pair'
  interval: 1m
  input_series:
  - {series: 'up{job="any",instance="a"}', values: 1x4 0x40}
  - {series: 'sysplex_exporter_source_info{job="any",instance="a",source="plex1",kind="xcf",sysplex="PLEX1"}', values: 1x4 stale}
  - {series: 'sysplex_exporter_source_info{job="any",instance="b",source="plex1",kind="xcf",sysplex="PLEX1"}', values: 1+0x40}
  - {series: 'sysplex_exporter_source_up{job="any",instance="b",source="plex1"}', values: 1+0x40}
  alert_rule_test:
  - alertname: SysplexExporterRedundancyLost
    eval_time: 40m
    exp_alerts:
    - exp_labels: {job: any, instance: a, severity: warning}
      exp_annotations: {summary: a cannot be scraped; another exporter still serves 1 of its sources, description: Restart it before the other one fails too., runbook_url: docs/runbook.md#sysplexexporterredundancylost}
- name: 'SysplexExporterRedundancyLost: when it pages instead'
  interval: 1m
  input_series:
  - {series: 'up{job="any",instance="a"}', values: 1x4 0x40}
  - {series: 'sysplex_exporter_source_info{job="any",instance="a",source="plex1",kind="xcf",sysplex="PLEX1"}', values: 1x4 stale}
  alert_rule_test:
  - alertname: SysplexExporterRedundancyLost
    eval_time: 40m
    exp_alerts: []
- name: 'SysplexExporterAbsent: never scraped'
  interval: 1m
  input_series:
  - {series: 'up{job="any",instance="a"}', values: 0+0x40}
  alert_rule_test:
  - alertname: SysplexExporterAbsent
    eval_time: 40m
    exp_alerts:
    - exp_labels: {severity: critical}
      exp_annotations: {summary: Prometheus has no data from any sysplex-exporter, description: No other alert of this file can be trusted. Check the exporter and the scrape config., runbook_url: docs/runbook.md#sysplexexporterabsent}
- name: 'SysplexExporterAbsent: present'
  interval: 1m
  input_series:
  - {series: 'sysplex_exporter_build_info{job="any",instance="a",version="1"}', values: 1+0x40}
  alert_rule_test:
  - alertname: SysplexExporterAbsent
    eval_time: 40m
    exp_alerts: []
