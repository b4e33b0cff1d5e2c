# Generated from scripts/monitoring/cases/structures.yml by scripts/monitoring/generate.py. Do not edit.
rule_files: [../alerts.yml]
evaluation_interval: 1m
tests:
- name: 'CFStructureNearlyFull: over its threshold'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="disabled",exploiter="unknown"}', values: 1+0x11}
  - {series: 'sysplex_cf_structure_fullness_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 0.85+0x11}
  - {series: 'sysplex_cf_structure_full_threshold_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0.8+0x11}
  - {series: 'sysplex_cf_structure_auto_alter{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0+0x11}
  - {series: 'sysplex_cf_structure_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 100+0x11}
  - {series: 'sysplex_cf_structure_max_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 200+0x11}
  alert_rule_test:
  - alertname: CFStructureNearlyFull
    eval_time: 11m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, structure: STR1, severity: warning}
      exp_annotations: {summary: 'STR1 in PLEX1 is 85% full, at or over its FULLTHRESHOLD', description: 'D XCF,STR,STRNAME=STR1 shows which pool is short. Restart what drains it, or enlarge it.', runbook_url: docs/runbook.md#cfstructurenearlyfull}
- name: 'CFStructureNearlyFull: at a low threshold of its own'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="disabled",exploiter="unknown"}', values: 1+0x40}
  - {series: 'sysplex_cf_structure_fullness_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 0.6+0x40}
  - {series: 'sysplex_cf_structure_full_threshold_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0.6+0x40}
  - {series: 'sysplex_cf_structure_auto_alter{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0+0x40}
  - {series: 'sysplex_cf_structure_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 100+0x40}
  - {series: 'sysplex_cf_structure_max_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 200+0x40}
  alert_rule_test:
  - alertname: CFStructureNearlyFull
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, structure: STR1, severity: warning}
      exp_annotations: {summary: 'STR1 in PLEX1 is 60% full, at or over its FULLTHRESHOLD', description: 'D XCF,STR,STRNAME=STR1 shows which pool is short. Restart what drains it, or enlarge it.', runbook_url: docs/runbook.md#cfstructurenearlyfull}
- name: 'CFStructureNearlyFull: under a high threshold of its own'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="disabled",exploiter="unknown"}', values: 1+0x40}
  - {series: 'sysplex_cf_structure_fullness_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 0.85+0x40}
  - {series: 'sysplex_cf_structure_full_threshold_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0.9+0x40}
  - {series: 'sysplex_cf_structure_auto_alter{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0+0x40}
  - {series: 'sysplex_cf_structure_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 100+0x40}
  - {series: 'sysplex_cf_structure_max_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 200+0x40}
  alert_rule_test:
  - alertname: CFStructureNearlyFull
    eval_time: 40m
    exp_alerts: []
- name: 'CFStructureNearlyFull: with FULLTHRESHOLD(0)'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="disabled",exploiter="unknown"}', values: 1+0x40}
  - {series: 'sysplex_cf_structure_fullness_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 0.85+0x40}
  - {series: 'sysplex_cf_structure_full_threshold_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0+0x40}
  - {series: 'sysplex_cf_structure_auto_alter{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0+0x40}
  - {series: 'sysplex_cf_structure_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 100+0x40}
  - {series: 'sysplex_cf_structure_max_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 200+0x40}
  alert_rule_test:
  - alertname: CFStructureNearlyFull
    eval_time: 40m
    exp_alerts: []
- name: 'CFStructureNearlyFull: from RMF alone'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="disabled",exploiter="unknown"}', values: 1+0x40}
  - {series: 'sysplex_cf_structure_fullness_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 0.85+0x40}
  - {series: 'sysplex_cf_structure_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 100+0x40}
  - {series: 'sysplex_cf_structure_max_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 200+0x40}
  alert_rule_test:
  - alertname: CFStructureNearlyFull
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, structure: STR1, severity: warning}
      exp_annotations: {summary: 'STR1 in PLEX1 is 85% full, at or over its FULLTHRESHOLD', description: 'D XCF,STR,STRNAME=STR1 shows which pool is short. Restart what drains it, or enlarge it.', runbook_url: docs/runbook.md#cfstructurenearlyfull}
- name: 'CFStructureNearlyFull: duplexed'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="disabled",exploiter="unknown"}', values: 1+0x40}
  - {series: 'sysplex_cf_structure_fullness_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 0.85+0x40}
  - {series: 'sysplex_cf_structure_full_threshold_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0.8+0x40}
  - {series: 'sysplex_cf_structure_auto_alter{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0+0x40}
  - {series: 'sysplex_cf_structure_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 100+0x40}
  - {series: 'sysplex_cf_structure_max_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 200+0x40}
  - {series: 'sysplex_cf_structure_fullness_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF02",role="secondary"}', values: 0.84+0x40}
  alert_rule_test:
  - alertname: CFStructureNearlyFull
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, structure: STR1, severity: warning}
      exp_annotations: {summary: 'STR1 in PLEX1 is 85% full, at or over its FULLTHRESHOLD', description: 'D XCF,STR,STRNAME=STR1 shows which pool is short. Restart what drains it, or enlarge it.', runbook_url: docs/runbook.md#cfstructurenearlyfull}
- name: 'CFStructureNearlyFull: for one poll'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="disabled",exploiter="unknown"}', values: 1+0x14}
  - {series: 'sysplex_cf_structure_fullness_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 0.5x9 0.85x4}
  - {series: 'sysplex_cf_structure_full_threshold_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0.8+0x14}
  - {series: 'sysplex_cf_structure_auto_alter{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0+0x14}
  - {series: 'sysplex_cf_structure_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 100+0x14}
  - {series: 'sysplex_cf_structure_max_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 200+0x14}
  alert_rule_test:
  - alertname: CFStructureNearlyFull
    eval_time: 14m
    exp_alerts: []
- name: 'CFStructureNearlyFull: while auto-alter may yet act'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="disabled",exploiter="unknown"}', values: 1+0x25}
  - {series: 'sysplex_cf_structure_fullness_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 0.85+0x25}
  - {series: 'sysplex_cf_structure_full_threshold_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0.8+0x25}
  - {series: 'sysplex_cf_structure_auto_alter{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1+0x25}
  - {series: 'sysplex_cf_structure_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 100+0x25}
  - {series: 'sysplex_cf_structure_max_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 200+0x25}
  alert_rule_test:
  - alertname: CFStructureNearlyFull
    eval_time: 25m
    exp_alerts: []
- name: 'CFStructureNearlyFull: when auto-alter has not helped'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="disabled",exploiter="unknown"}', values: 1+0x31}
  - {series: 'sysplex_cf_structure_fullness_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 0.85+0x31}
  - {series: 'sysplex_cf_structure_full_threshold_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0.8+0x31}
  - {series: 'sysplex_cf_structure_auto_alter{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1+0x31}
  - {series: 'sysplex_cf_structure_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 100+0x31}
  - {series: 'sysplex_cf_structure_max_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 200+0x31}
  alert_rule_test:
  - alertname: CFStructureNearlyFull
    eval_time: 31m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, structure: STR1, severity: warning}
      exp_annotations: {summary: 'STR1 in PLEX1 is 85% full, at or over its FULLTHRESHOLD', description: 'D XCF,STR,STRNAME=STR1 shows which pool is short. Restart what drains it, or enlarge it.', runbook_url: docs/runbook.md#cfstructurenearlyfull}
- name: 'CFStructureNearlyFull: with auto-alter at its maximum size'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="disabled",exploiter="unknown"}', values: 1+0x11}
  - {series: 'sysplex_cf_structure_fullness_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 0.85+0x11}
  - {series: 'sysplex_cf_structure_full_threshold_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0.8+0x11}
  - {series: 'sysplex_cf_structure_auto_alter{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1+0x11}
  - {series: 'sysplex_cf_structure_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 200+0x11}
  - {series: 'sysplex_cf_structure_max_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 200+0x11}
  alert_rule_test:
  - alertname: CFStructureNearlyFull
    eval_time: 11m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, structure: STR1, severity: warning}
      exp_annotations: {summary: 'STR1 in PLEX1 is 85% full, at or over its FULLTHRESHOLD', description: 'D XCF,STR,STRNAME=STR1 shows which pool is short. Restart what drains it, or enlarge it.', runbook_url: docs/runbook.md#cfstructurenearlyfull}
- name: 'CFStructureNearlyFull: a JES2 checkpoint'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_fullness_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 0.99+0x40}
  - {series: 'sysplex_cf_structure_full_threshold_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0.8+0x40}
  - {series: 'sysplex_cf_structure_auto_alter{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0+0x40}
  - {series: 'sysplex_cf_structure_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 100+0x40}
  - {series: 'sysplex_cf_structure_max_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 200+0x40}
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="disabled",exploiter="jes2"}', values: 1+0x40}
  alert_rule_test:
  - alertname: CFStructureNearlyFull
    eval_time: 40m
    exp_alerts: []
- name: 'CFStructureNearlyFull: the sawtooth of Logger'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_fullness_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 0.2x4 0.85x14 0.2x4 0.85x19}
  - {series: 'sysplex_cf_structure_full_threshold_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0.8+0x44}
  - {series: 'sysplex_cf_structure_auto_alter{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0+0x44}
  - {series: 'sysplex_cf_structure_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 100+0x44}
  - {series: 'sysplex_cf_structure_max_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 200+0x44}
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="disabled",exploiter="logger"}', values: 1+0x44}
  alert_rule_test:
  - alertname: CFStructureNearlyFull
    eval_time: 44m
    exp_alerts: []
- name: 'CFStructureNearlyFull: Logger that does not offload'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_fullness_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 0.85+0x40}
  - {series: 'sysplex_cf_structure_full_threshold_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0.8+0x40}
  - {series: 'sysplex_cf_structure_auto_alter{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0+0x40}
  - {series: 'sysplex_cf_structure_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 100+0x40}
  - {series: 'sysplex_cf_structure_max_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 200+0x40}
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="disabled",exploiter="logger"}', values: 1+0x40}
  alert_rule_test:
  - alertname: CFStructureNearlyFull
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, structure: STR1, severity: warning}
      exp_annotations: {summary: 'STR1 in PLEX1 is 85% full, at or over its FULLTHRESHOLD', description: 'D XCF,STR,STRNAME=STR1 shows which pool is short. Restart what drains it, or enlarge it.', runbook_url: docs/runbook.md#cfstructurenearlyfull}
- name: 'CFStructureNearlyFull: MQ at its last offload threshold'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_fullness_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 0.9+0x40}
  - {series: 'sysplex_cf_structure_full_threshold_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0.8+0x40}
  - {series: 'sysplex_cf_structure_auto_alter{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0+0x40}
  - {series: 'sysplex_cf_structure_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 100+0x40}
  - {series: 'sysplex_cf_structure_max_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 200+0x40}
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="disabled",exploiter="mq"}', values: 1+0x40}
  - {series: 'sysplex_cf_structure_entries_capacity{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 1000+0x40}
  - {series: 'sysplex_cf_structure_entries_used{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 400+0x40}
  alert_rule_test:
  - alertname: CFStructureNearlyFull
    eval_time: 40m
    exp_alerts: []
- name: 'CFStructureNearlyFull: MQ short of entries'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_fullness_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 0.85+0x40}
  - {series: 'sysplex_cf_structure_full_threshold_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0.8+0x40}
  - {series: 'sysplex_cf_structure_auto_alter{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0+0x40}
  - {series: 'sysplex_cf_structure_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 100+0x40}
  - {series: 'sysplex_cf_structure_max_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 200+0x40}
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="disabled",exploiter="mq"}', values: 1+0x40}
  - {series: 'sysplex_cf_structure_entries_capacity{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 1000+0x40}
  - {series: 'sysplex_cf_structure_entries_used{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 850+0x40}
  alert_rule_test:
  - alertname: CFStructureNearlyFull
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, structure: STR1, severity: warning}
      exp_annotations: {summary: 'STR1 in PLEX1 is 85% full, at or over its FULLTHRESHOLD', description: 'D XCF,STR,STRNAME=STR1 shows which pool is short. Restart what drains it, or enlarge it.', runbook_url: docs/runbook.md#cfstructurenearlyfull}
- name: 'CFStructureNearlyFull: a cache that is all in use and little changed'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="disabled",exploiter="unknown"}', values: 1+0x40}
  - {series: 'sysplex_cf_structure_fullness_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 0.05+0x40}
  - {series: 'sysplex_cf_structure_full_threshold_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0.8+0x40}
  - {series: 'sysplex_cf_structure_auto_alter{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0+0x40}
  - {series: 'sysplex_cf_structure_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 100+0x40}
  - {series: 'sysplex_cf_structure_max_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 200+0x40}
  - {series: 'sysplex_cf_structure_elements_used{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 100+0x40}
  - {series: 'sysplex_cf_structure_elements_capacity{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 100+0x40}
  alert_rule_test:
  - alertname: CFStructureNearlyFull
    eval_time: 40m
    exp_alerts: []
- name: 'CFStructureFull: whatever the threshold'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="disabled",exploiter="unknown"}', values: 1+0x2}
  - {series: 'sysplex_cf_structure_fullness_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 0.98+0x2}
  - {series: 'sysplex_cf_structure_full_threshold_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0+0x2}
  - {series: 'sysplex_cf_structure_auto_alter{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1+0x2}
  alert_rule_test:
  - alertname: CFStructureFull
    eval_time: 2m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, structure: STR1, severity: critical}
      exp_annotations: {summary: STR1 in PLEX1 is 98% full, description: 'Requests fail once any pool is used up. D XCF,STR,STRNAME=STR1 shows which, and the room to alter it.', runbook_url: docs/runbook.md#cfstructurefull}
- name: 'CFStructureFull: with room left'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="disabled",exploiter="unknown"}', values: 1+0x40}
  - {series: 'sysplex_cf_structure_fullness_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 0.9+0x40}
  - {series: 'sysplex_cf_structure_full_threshold_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0+0x40}
  - {series: 'sysplex_cf_structure_auto_alter{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1+0x40}
  alert_rule_test:
  - alertname: CFStructureFull
    eval_time: 40m
    exp_alerts: []
- name: 'CFStructureFull: a JES2 checkpoint'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_fullness_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 0.99+0x40}
  - {series: 'sysplex_cf_structure_full_threshold_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0+0x40}
  - {series: 'sysplex_cf_structure_auto_alter{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1+0x40}
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="disabled",exploiter="jes2"}', values: 1+0x40}
  alert_rule_test:
  - alertname: CFStructureFull
    eval_time: 40m
    exp_alerts: []
- name: 'CFStructureFull: a cache that is all in use and little changed'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="disabled",exploiter="unknown"}', values: 1+0x40}
  - {series: 'sysplex_cf_structure_fullness_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 0.05+0x40}
  - {series: 'sysplex_cf_structure_full_threshold_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0+0x40}
  - {series: 'sysplex_cf_structure_auto_alter{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1+0x40}
  - {series: 'sysplex_cf_structure_elements_used{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 100+0x40}
  - {series: 'sysplex_cf_structure_elements_capacity{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 100+0x40}
  alert_rule_test:
  - alertname: CFStructureFull
    eval_time: 40m
    exp_alerts: []
- name: 'CFStructureFull: the tip of Logger''s sawtooth'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_fullness_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 0.3x14 0.98x4}
  - {series: 'sysplex_cf_structure_full_threshold_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0+0x19}
  - {series: 'sysplex_cf_structure_auto_alter{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1+0x19}
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="disabled",exploiter="logger"}', values: 1+0x19}
  alert_rule_test:
  - alertname: CFStructureFull
    eval_time: 19m
    exp_alerts: []
- name: 'CFStructureFull: Logger that stays full'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_fullness_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 0.98+0x40}
  - {series: 'sysplex_cf_structure_full_threshold_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0+0x40}
  - {series: 'sysplex_cf_structure_auto_alter{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1+0x40}
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="disabled",exploiter="logger"}', values: 1+0x40}
  alert_rule_test:
  - alertname: CFStructureFull
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, structure: STR1, severity: critical}
      exp_annotations: {summary: STR1 in PLEX1 is 98% full, description: 'Requests fail once any pool is used up. D XCF,STR,STRNAME=STR1 shows which, and the room to alter it.', runbook_url: docs/runbook.md#cfstructurefull}
- name: 'CFStructureFillingUp: rising at each five-minute poll'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="disabled",exploiter="unknown"}', values: 1+0x40}
  - {series: 'sysplex_cf_structure_fullness_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 0.3x4 0.35x4 0.4x4 0.45x4 0.5x4 0.55x4 0.6x4 0.65x4 0.7x4}
  alert_rule_test:
  - alertname: CFStructureFillingUp
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, structure: STR1, severity: warning}
      exp_annotations: {summary: 'STR1 in PLEX1 is 70% full, and fills within an hour at this rate', description: Work arrives faster than it leaves. Find the consumer that stopped or slowed., runbook_url: docs/runbook.md#cfstructurefillingup}
- name: 'CFStructureFillingUp: rising slowly'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="disabled",exploiter="unknown"}', values: 1+0x40}
  - {series: 'sysplex_cf_structure_fullness_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 0.6+0.001x40}
  alert_rule_test:
  - alertname: CFStructureFillingUp
    eval_time: 40m
    exp_alerts: []
- name: 'CFStructureFillingUp: after one step'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="disabled",exploiter="unknown"}', values: 1+0x40}
  - {series: 'sysplex_cf_structure_fullness_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 0.3x24 0.7x15}
  alert_rule_test:
  - alertname: CFStructureFillingUp
    eval_time: 40m
    exp_alerts: []
- name: 'CFStructureFillingUp: with auto-alter and room'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="disabled",exploiter="unknown"}', values: 1+0x40}
  - {series: 'sysplex_cf_structure_fullness_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 0.3x4 0.35x4 0.4x4 0.45x4 0.5x4 0.55x4 0.6x4 0.65x4 0.7x4}
  - {series: 'sysplex_cf_structure_auto_alter{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1+0x40}
  - {series: 'sysplex_cf_structure_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 1+0x40}
  - {series: 'sysplex_cf_structure_max_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 2+0x40}
  alert_rule_test:
  - alertname: CFStructureFillingUp
    eval_time: 40m
    exp_alerts: []
- name: 'CFStructureFillingUp: Logger between offloads'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_fullness_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 0.3x4 0.35x4 0.4x4 0.45x4 0.5x4 0.55x4 0.6x4 0.65x4 0.7x4}
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="disabled",exploiter="logger"}', values: 1+0x40}
  alert_rule_test:
  - alertname: CFStructureFillingUp
    eval_time: 40m
    exp_alerts: []
- name: 'CFStructureFillingUp: MQ on its way to an offload threshold'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_fullness_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 0.3x4 0.35x4 0.4x4 0.45x4 0.5x4 0.55x4 0.6x4 0.65x4 0.7x4}
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="disabled",exploiter="mq"}', values: 1+0x40}
  - {series: 'sysplex_cf_structure_entries_capacity{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 1000+0x40}
  - {series: 'sysplex_cf_structure_entries_used{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 100+1x40}
  alert_rule_test:
  - alertname: CFStructureFillingUp
    eval_time: 40m
    exp_alerts: []
- name: 'CFStructureFillingUp: MQ running out of entries'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_fullness_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 0.3x4 0.35x4 0.4x4 0.45x4 0.5x4 0.55x4 0.6x4 0.65x4 0.7x4}
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="disabled",exploiter="mq"}', values: 1+0x40}
  - {series: 'sysplex_cf_structure_entries_capacity{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 1000+0x40}
  - {series: 'sysplex_cf_structure_entries_used{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 300+10x40}
  alert_rule_test:
  - alertname: CFStructureFillingUp
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, structure: STR1, severity: warning}
      exp_annotations: {summary: 'STR1 in PLEX1 is 70% full, and fills within an hour at this rate', description: Work arrives faster than it leaves. Find the consumer that stopped or slowed., runbook_url: docs/runbook.md#cfstructurefillingup}
- name: 'CFStructureFailed: failed'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_failed{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 1+0x40}
  alert_rule_test:
  - alertname: CFStructureFailed
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, structure: STR1, cf: CF01, severity: critical}
      exp_annotations: {summary: STR1 in PLEX1 has failed in CF01, description: 'D XCF,STR,STRNAME=STR1 shows whether a rebuild is under way.', runbook_url: docs/runbook.md#cfstructurefailed}
- name: 'CFStructureFailed: healthy'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_failed{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 0+0x40}
  alert_rule_test:
  - alertname: CFStructureFailed
    eval_time: 40m
    exp_alerts: []
- name: 'CFStructureNotDuplexed: simplex'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="enabled",exploiter="unknown"}', values: 1+0x40}
  - {series: 'sysplex_cf_structure_allocated{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1+0x40}
  - {series: 'sysplex_cf_structure_duplexed{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0+0x40}
  - {series: 'sysplex_cf_maintenance{job="any",instance="a",sysplex="PLEX1",cf="CF01"}', values: 0+0x40}
  alert_rule_test:
  - alertname: CFStructureNotDuplexed
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, structure: STR1, severity: warning}
      exp_annotations: {summary: STR1 in PLEX1 has DUPLEX(ENABLED) but only one instance, description: Check that a second CF in its PREFLIST is connected and has room., runbook_url: docs/runbook.md#cfstructurenotduplexed}
- name: 'CFStructureNotDuplexed: duplexed'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="enabled",exploiter="unknown"}', values: 1+0x40}
  - {series: 'sysplex_cf_structure_allocated{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1+0x40}
  - {series: 'sysplex_cf_structure_duplexed{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1+0x40}
  - {series: 'sysplex_cf_maintenance{job="any",instance="a",sysplex="PLEX1",cf="CF01"}', values: 0+0x40}
  alert_rule_test:
  - alertname: CFStructureNotDuplexed
    eval_time: 40m
    exp_alerts: []
- name: 'CFStructureNotDuplexed: not allocated'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="enabled",exploiter="unknown"}', values: 1+0x40}
  - {series: 'sysplex_cf_structure_allocated{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0+0x40}
  - {series: 'sysplex_cf_structure_duplexed{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0+0x40}
  - {series: 'sysplex_cf_maintenance{job="any",instance="a",sysplex="PLEX1",cf="CF01"}', values: 0+0x40}
  alert_rule_test:
  - alertname: CFStructureNotDuplexed
    eval_time: 40m
    exp_alerts: []
- name: 'CFStructureNotDuplexed: only allowed'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_allocated{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1+0x40}
  - {series: 'sysplex_cf_structure_duplexed{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0+0x40}
  - {series: 'sysplex_cf_maintenance{job="any",instance="a",sysplex="PLEX1",cf="CF01"}', values: 0+0x40}
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="allowed",exploiter="unknown"}', values: 1+0x40}
  alert_rule_test:
  - alertname: CFStructureNotDuplexed
    eval_time: 40m
    exp_alerts: []
- name: 'CFStructureNotDuplexed: with a CF in maintenance'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_info{job="any",instance="a",sysplex="PLEX1",structure="STR1",structure_type="list",duplex="enabled",exploiter="unknown"}', values: 1+0x40}
  - {series: 'sysplex_cf_structure_allocated{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1+0x40}
  - {series: 'sysplex_cf_structure_duplexed{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0+0x40}
  - {series: 'sysplex_cf_maintenance{job="any",instance="a",sysplex="PLEX1",cf="CF01"}', values: 0+0x40}
  - {series: 'sysplex_cf_maintenance{job="any",instance="a",sysplex="PLEX1",cf="CF02"}', values: 1+0x40}
  alert_rule_test:
  - alertname: CFStructureNotDuplexed
    eval_time: 40m
    exp_alerts: []
- name: 'CFStructureConnectorFailed: failed-persistent'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_connections{job="any",instance="a",sysplex="PLEX1",structure="STR1",state="active"}', values: 2+0x40}
  - {series: 'sysplex_cf_structure_connections{job="any",instance="a",sysplex="PLEX1",structure="STR1",state="failing"}', values: 0+0x40}
  - {series: 'sysplex_cf_structure_connections{job="any",instance="a",sysplex="PLEX1",structure="STR1",state="failed_persistent"}', values: 1+0x40}
  alert_rule_test:
  - alertname: CFStructureConnectorFailed
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, structure: STR1, severity: warning}
      exp_annotations: {summary: STR1 in PLEX1 has 1 failed connector(s), description: 'D XCF,STR,STRNAME=STR1 names the job. Restart it, so that it recovers what it holds.', runbook_url: docs/runbook.md#cfstructureconnectorfailed}
- name: 'CFStructureConnectorFailed: all active'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_connections{job="any",instance="a",sysplex="PLEX1",structure="STR1",state="active"}', values: 2+0x40}
  - {series: 'sysplex_cf_structure_connections{job="any",instance="a",sysplex="PLEX1",structure="STR1",state="failing"}', values: 0+0x40}
  alert_rule_test:
  - alertname: CFStructureConnectorFailed
    eval_time: 40m
    exp_alerts: []
- name: 'CFStructureConnectivityLost: lost'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_connections{job="any",instance="a",sysplex="PLEX1",structure="STR1",state="lost_connectivity"}', values: 2+0x40}
  alert_rule_test:
  - alertname: CFStructureConnectivityLost
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, structure: STR1, severity: critical}
      exp_annotations: {summary: 2 connector(s) cannot reach STR1 in PLEX1, description: 'D XCF,STR,STRNAME=STR1 marks them with &. Run D CF on their systems.', runbook_url: docs/runbook.md#cfstructureconnectivitylost}
- name: 'CFStructureConnectivityLost: all active'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_connections{job="any",instance="a",sysplex="PLEX1",structure="STR1",state="lost_connectivity"}', values: 0+0x40}
  - {series: 'sysplex_cf_structure_connections{job="any",instance="a",sysplex="PLEX1",structure="STR1",state="active"}', values: 2+0x40}
  alert_rule_test:
  - alertname: CFStructureConnectivityLost
    eval_time: 40m
    exp_alerts: []
- name: 'CFPolicyChangePending: for a day, across a restart'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_policy_change_pending{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1x600 stale _x3 1x840}
  alert_rule_test:
  - alertname: CFPolicyChangePending
    eval_time: 1441m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, structure: STR1, severity: warning}
      exp_annotations: {summary: A policy change for STR1 in PLEX1 has been pending for over a day, description: The structure keeps its old definition until it is rebuilt or reallocated., runbook_url: docs/runbook.md#cfpolicychangepending}
- name: 'CFPolicyChangePending: during a change window'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_policy_change_pending{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1+0x120}
  alert_rule_test:
  - alertname: CFPolicyChangePending
    eval_time: 120m
    exp_alerts: []
- name: 'CFPolicyDrift: for an hour'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_policy_drift{job="any",instance="a",sysplex="PLEX1",structure="STR1",keyword="SIZE"}', values: 1+0x61}
  alert_rule_test:
  - alertname: CFPolicyDrift
    eval_time: 61m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, structure: STR1, keyword: SIZE, severity: warning}
      exp_annotations: {summary: SIZE of STR1 in PLEX1 differs between the live policy and the definitions, description: 'Activate the committed policy, or commit the live change. NAME means that only one side has the structure.', runbook_url: docs/runbook.md#cfpolicydrift}
- name: 'CFPolicyDrift: between commit and activation'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_structure_policy_drift{job="any",instance="a",sysplex="PLEX1",structure="STR1",keyword="SIZE"}', values: 1+0x30}
  alert_rule_test:
  - alertname: CFPolicyDrift
    eval_time: 30m
    exp_alerts: []
- name: 'CFFailed: failed'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_failed{job="any",instance="a",sysplex="PLEX1",cf="CF01"}', values: 1+0x40}
  - {series: 'sysplex_cf_maintenance{job="any",instance="a",sysplex="PLEX1",cf="CF01"}', values: 0+0x40}
  alert_rule_test:
  - alertname: CFFailed
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, cf: CF01, severity: critical}
      exp_annotations: {summary: Coupling facility CF01 of PLEX1 has failed, description: 'Confirm with D XCF,CF, then check with D XCF,STR that its structures were rebuilt elsewhere.', runbook_url: docs/runbook.md#cffailed}
- name: 'CFFailed: healthy'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_failed{job="any",instance="a",sysplex="PLEX1",cf="CF01"}', values: 0+0x40}
  - {series: 'sysplex_cf_maintenance{job="any",instance="a",sysplex="PLEX1",cf="CF01"}', values: 0+0x40}
  alert_rule_test:
  - alertname: CFFailed
    eval_time: 40m
    exp_alerts: []
- name: 'CFFailed: while its command fails'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_failed{job="any",instance="a",sysplex="PLEX1",cf="CF01"}', values: 1+0x9 stale}
  - {series: 'sysplex_cf_maintenance{job="any",instance="a",sysplex="PLEX1",cf="CF01"}', values: 0+0x40}
  - {series: 'sysplex_exporter_source_info{job="any",instance="a",source="plex1",kind="xcf",sysplex="PLEX1"}', values: 1+0x40}
  - {series: 'sysplex_exporter_source_command_up{job="any",instance="a",source="plex1",command="D XCF,CF,CFNAME=ALL"}', values: 0+0x40}
  alert_rule_test:
  - alertname: CFFailed
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, cf: CF01, severity: critical}
      exp_annotations: {summary: Coupling facility CF01 of PLEX1 has failed, description: 'Confirm with D XCF,CF, then check with D XCF,STR that its structures were rebuilt elsewhere.', runbook_url: docs/runbook.md#cffailed}
- name: 'CFFailed: in maintenance'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_failed{job="any",instance="a",sysplex="PLEX1",cf="CF01"}', values: 1+0x40}
  - {series: 'sysplex_cf_maintenance{job="any",instance="a",sysplex="PLEX1",cf="CF01"}', values: 1+0x40}
  alert_rule_test:
  - alertname: CFFailed
    eval_time: 40m
    exp_alerts: []
- name: 'CFFailed: in maintenance while its command fails'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_failed{job="any",instance="a",sysplex="PLEX1",cf="CF01"}', values: 1+0x9 stale}
  - {series: 'sysplex_cf_maintenance{job="any",instance="a",sysplex="PLEX1",cf="CF01"}', values: 1+0x9 stale}
  - {series: 'sysplex_exporter_source_info{job="any",instance="a",source="plex1",kind="xcf",sysplex="PLEX1"}', values: 1+0x40}
  - {series: 'sysplex_exporter_source_command_up{job="any",instance="a",source="plex1",command="D XCF,CF,CFNAME=ALL"}', values: 0+0x40}
  alert_rule_test:
  - alertname: CFFailed
    eval_time: 40m
    exp_alerts: []
- name: 'CFStorageLow: low'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_storage_size_bytes{job="any",instance="a",sysplex="PLEX1",cf="CF01"}', values: 1000+0x40}
  - {series: 'sysplex_cf_storage_free_bytes{job="any",instance="a",sysplex="PLEX1",cf="CF01"}', values: 50+0x40}
  alert_rule_test:
  - alertname: CFStorageLow
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, cf: CF01, severity: warning}
      exp_annotations: {summary: Coupling facility CF01 of PLEX1 has 5% of its storage free, description: Structures may be unable to grow or to rebuild into it. See D CF., runbook_url: docs/runbook.md#cfstoragelow}
- name: 'CFStorageLow: half free'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_storage_size_bytes{job="any",instance="a",sysplex="PLEX1",cf="CF01"}', values: 1000+0x40}
  - {series: 'sysplex_cf_storage_free_bytes{job="any",instance="a",sysplex="PLEX1",cf="CF01"}', values: 500+0x40}
  alert_rule_test:
  - alertname: CFStorageLow
    eval_time: 40m
    exp_alerts: []
- name: 'CFStorageLow: in maintenance'
  interval: 1m
  input_series:
  - {series: 'sysplex_cf_storage_size_bytes{job="any",instance="a",sysplex="PLEX1",cf="CF01"}', values: 1000+0x40}
  - {series: 'sysplex_cf_storage_free_bytes{job="any",instance="a",sysplex="PLEX1",cf="CF01"}', values: 50+0x40}
  - {series: 'sysplex_cf_maintenance{job="any",instance="a",sysplex="PLEX1",cf="CF01"}', values: 1+0x40}
  alert_rule_test:
  - alertname: CFStorageLow
    eval_time: 40m
    exp_alerts: []
