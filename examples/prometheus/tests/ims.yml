# Generated from scripts/monitoring/cases/ims.yml by scripts/monitoring/generate.py. Do not edit.
rule_files: [../alerts.yml]
evaluation_interval: 1m
tests:
- name: 'IMSQueueEntriesRunOutFirst: elements would end at 56%'
  interval: 1m
  input_series:
  - {series: 'sysplex_ims_queue_entries_used{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 900+0x40}
  - {series: 'sysplex_ims_queue_entries_capacity{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1000+0x40}
  - {series: 'sysplex_ims_queue_elements_used{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1500+0x40}
  - {series: 'sysplex_ims_queue_elements_capacity{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 3000+0x40}
  - {series: 'sysplex_ims_queue_overflow_threshold_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0.7+0x40}
  alert_rule_test:
  - alertname: IMSQueueEntriesRunOutFirst
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, structure: STR1, severity: critical}
      exp_annotations: {summary: 'STR1 in PLEX1 has used 90% of its entries, which will run out before overflow starts', description: CQS watches only elements and will not react. See /CQQUERY STATISTICS STRUCTURE STR1; drain the queues or enlarge it., runbook_url: docs/runbook.md#imsqueueentriesrunoutfirst}
- name: 'IMSQueueEntriesRunOutFirst: without definitions'
  interval: 1m
  input_series:
  - {series: 'sysplex_ims_queue_entries_used{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 900+0x40}
  - {series: 'sysplex_ims_queue_entries_capacity{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1000+0x40}
  - {series: 'sysplex_ims_queue_elements_used{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1500+0x40}
  - {series: 'sysplex_ims_queue_elements_capacity{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 3000+0x40}
  alert_rule_test:
  - alertname: IMSQueueEntriesRunOutFirst
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, structure: STR1, severity: critical}
      exp_annotations: {summary: 'STR1 in PLEX1 has used 90% of its entries, which will run out before overflow starts', description: CQS watches only elements and will not react. See /CQQUERY STATISTICS STRUCTURE STR1; drain the queues or enlarge it., runbook_url: docs/runbook.md#imsqueueentriesrunoutfirst}
- name: 'IMSQueueEntriesRunOutFirst: with an OVFLWMAX that is reached in time'
  interval: 1m
  input_series:
  - {series: 'sysplex_ims_queue_entries_used{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 900+0x40}
  - {series: 'sysplex_ims_queue_entries_capacity{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1000+0x40}
  - {series: 'sysplex_ims_queue_elements_used{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1500+0x40}
  - {series: 'sysplex_ims_queue_elements_capacity{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 3000+0x40}
  - {series: 'sysplex_ims_queue_overflow_threshold_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0.5+0x40}
  alert_rule_test:
  - alertname: IMSQueueEntriesRunOutFirst
    eval_time: 40m
    exp_alerts: []
- name: 'IMSQueueEntriesRunOutFirst: with a fitting ratio'
  interval: 1m
  input_series:
  - {series: 'sysplex_ims_queue_entries_used{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 900+0x40}
  - {series: 'sysplex_ims_queue_entries_capacity{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1000+0x40}
  - {series: 'sysplex_ims_queue_elements_used{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 2000+0x40}
  - {series: 'sysplex_ims_queue_elements_capacity{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 3000+0x40}
  - {series: 'sysplex_ims_queue_overflow_threshold_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0.7+0x40}
  alert_rule_test:
  - alertname: IMSQueueEntriesRunOutFirst
    eval_time: 40m
    exp_alerts: []
- name: 'IMSQueueEntriesRunOutFirst: idle'
  interval: 1m
  input_series:
  - {series: 'sysplex_ims_queue_entries_used{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 4+0x40}
  - {series: 'sysplex_ims_queue_entries_capacity{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1000+0x40}
  - {series: 'sysplex_ims_queue_elements_used{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 4+0x40}
  - {series: 'sysplex_ims_queue_elements_capacity{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 3000+0x40}
  - {series: 'sysplex_ims_queue_overflow_threshold_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0.7+0x40}
  alert_rule_test:
  - alertname: IMSQueueEntriesRunOutFirst
    eval_time: 40m
    exp_alerts: []
- name: 'IMSQueueEntriesRunOutFirst: an overflow structure'
  interval: 1m
  input_series:
  - {series: 'sysplex_ims_queue_entries_used{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 900+0x40}
  - {series: 'sysplex_ims_queue_entries_capacity{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1000+0x40}
  - {series: 'sysplex_ims_queue_elements_used{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1500+0x40}
  - {series: 'sysplex_ims_queue_elements_capacity{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 3000+0x40}
  - {series: 'sysplex_ims_queue_info{job="any",instance="a",sysplex="PLEX1",structure="MAIN",overflow_structure="STR1"}', values: 1+0x40}
  alert_rule_test:
  - alertname: IMSQueueEntriesRunOutFirst
    eval_time: 40m
    exp_alerts: []
- name: 'IMSQueueNearOverflow: five points short'
  interval: 1m
  input_series:
  - {series: 'sysplex_ims_queue_elements_used{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 650+0x40}
  - {series: 'sysplex_ims_queue_elements_capacity{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1000+0x40}
  - {series: 'sysplex_ims_queue_overflow_threshold_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0.7+0x40}
  alert_rule_test:
  - alertname: IMSQueueNearOverflow
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, structure: STR1, severity: warning}
      exp_annotations: {summary: 'STR1 in PLEX1 has used 65% of its elements, near or over OVFLWMAX', description: 'At OVFLWMAX, CQS grows the structure if it can, and else moves or refuses the largest queues.', runbook_url: docs/runbook.md#imsqueuenearoverflow}
- name: 'IMSQueueNearOverflow: without definitions'
  interval: 1m
  input_series:
  - {series: 'sysplex_ims_queue_elements_used{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 650+0x40}
  - {series: 'sysplex_ims_queue_elements_capacity{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1000+0x40}
  alert_rule_test:
  - alertname: IMSQueueNearOverflow
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, structure: STR1, severity: warning}
      exp_annotations: {summary: 'STR1 in PLEX1 has used 65% of its elements, near or over OVFLWMAX', description: 'At OVFLWMAX, CQS grows the structure if it can, and else moves or refuses the largest queues.', runbook_url: docs/runbook.md#imsqueuenearoverflow}
- name: 'IMSQueueNearOverflow: with a high OVFLWMAX'
  interval: 1m
  input_series:
  - {series: 'sysplex_ims_queue_elements_used{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 650+0x40}
  - {series: 'sysplex_ims_queue_elements_capacity{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1000+0x40}
  - {series: 'sysplex_ims_queue_overflow_threshold_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0.9+0x40}
  alert_rule_test:
  - alertname: IMSQueueNearOverflow
    eval_time: 40m
    exp_alerts: []
- name: 'IMSQueueNearOverflow: an overflow structure'
  interval: 1m
  input_series:
  - {series: 'sysplex_ims_queue_elements_used{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 650+0x40}
  - {series: 'sysplex_ims_queue_elements_capacity{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1000+0x40}
  - {series: 'sysplex_ims_queue_info{job="any",instance="a",sysplex="PLEX1",structure="MAIN",overflow_structure="STR1"}', values: 1+0x40}
  alert_rule_test:
  - alertname: IMSQueueNearOverflow
    eval_time: 40m
    exp_alerts: []
- name: 'IMSQueueInOverflow: in overflow'
  interval: 1m
  input_series:
  - {series: 'sysplex_ims_queue_overflow_active{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1+0x40}
  alert_rule_test:
  - alertname: IMSQueueInOverflow
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, structure: STR1, severity: critical}
      exp_annotations: {summary: STR1 in PLEX1 is in overflow, description: '/DIS OVERFLOWQ STRUCTURE ALL names the queues. Without an overflow structure, puts to them are rejected.', runbook_url: docs/runbook.md#imsqueueinoverflow}
- name: 'IMSQueueInOverflow: until the exporter''s own alert pages'
  interval: 1m
  input_series:
  - {series: 'sysplex_ims_queue_overflow_active{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1+0x9 stale}
  alert_rule_test:
  - alertname: IMSQueueInOverflow
    eval_time: 12m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, structure: STR1, severity: critical}
      exp_annotations: {summary: STR1 in PLEX1 is in overflow, description: '/DIS OVERFLOWQ STRUCTURE ALL names the queues. Without an overflow structure, puts to them are rejected.', runbook_url: docs/runbook.md#imsqueueinoverflow}
- name: 'IMSQueueInOverflow: while its command fails'
  interval: 1m
  input_series:
  - {series: 'sysplex_ims_queue_overflow_active{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1+0x9 stale}
  - {series: 'sysplex_exporter_source_info{job="any",instance="a",source="plex1",kind="xcf",sysplex="PLEX1"}', values: 1+0x40}
  - {series: 'sysplex_exporter_source_command_up{job="any",instance="a",source="plex1",command="/DIS STRUCTURE ALL"}', values: 0+0x40}
  alert_rule_test:
  - alertname: IMSQueueInOverflow
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, structure: STR1, severity: critical}
      exp_annotations: {summary: STR1 in PLEX1 is in overflow, description: '/DIS OVERFLOWQ STRUCTURE ALL names the queues. Without an overflow structure, puts to them are rejected.', runbook_url: docs/runbook.md#imsqueueinoverflow}
- name: 'IMSQueueInOverflow: seen only by an exporter that has gone'
  interval: 1m
  input_series:
  - {series: 'sysplex_ims_queue_overflow_active{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0+0x19 stale}
  - {series: 'sysplex_exporter_source_info{job="any",instance="a",source="plex1",kind="xcf",sysplex="PLEX1"}', values: 1+0x40}
  - {series: 'sysplex_exporter_source_command_up{job="any",instance="a",source="plex1",command="/DIS STRUCTURE ALL"}', values: 0+0x40}
  - {series: 'sysplex_ims_queue_overflow_active{job="gone",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1+0x9 stale}
  alert_rule_test:
  - alertname: IMSQueueInOverflow
    eval_time: 40m
    exp_alerts: []
- name: 'IMSQueueInOverflow: no longer listed'
  interval: 1m
  input_series:
  - {series: 'sysplex_ims_queue_overflow_active{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1+0x9 stale}
  - {series: 'sysplex_exporter_source_info{job="any",instance="a",source="plex1",kind="xcf",sysplex="PLEX1"}', values: 1+0x40}
  - {series: 'sysplex_exporter_source_command_up{job="any",instance="a",source="plex1",command="/DIS STRUCTURE ALL"}', values: 1+0x40}
  alert_rule_test:
  - alertname: IMSQueueInOverflow
    eval_time: 40m
    exp_alerts: []
- name: 'IMSQueueInOverflow: with its overflow structure unallocated'
  interval: 1m
  input_series:
  - {series: 'sysplex_ims_queue_overflow_active{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0+0x40}
  - {series: 'sysplex_ims_queue_allocated{job="any",instance="a",sysplex="PLEX1",structure="OFLW"}', values: 0+0x40}
  alert_rule_test:
  - alertname: IMSQueueInOverflow
    eval_time: 40m
    exp_alerts: []
- name: 'IMSQueueDefinitionsMissing: missing'
  interval: 1m
  input_series:
  - {series: 'sysplex_ims_queue_elements_used{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 4+0x61}
  alert_rule_test:
  - alertname: IMSQueueDefinitionsMissing
    eval_time: 61m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, severity: info}
      exp_annotations: {summary: 'OVFLWMAX is unknown for 1 IMS structure(s) in PLEX1, so the alerts assume 70', description: Add a definitions source that holds the CQSSGxxx member., runbook_url: docs/runbook.md#imsqueuedefinitionsmissing}
- name: 'IMSQueueDefinitionsMissing: defined'
  interval: 1m
  input_series:
  - {series: 'sysplex_ims_queue_elements_used{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 4+0x61}
  - {series: 'sysplex_ims_queue_overflow_threshold_ratio{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 0.7+0x61}
  alert_rule_test:
  - alertname: IMSQueueDefinitionsMissing
    eval_time: 61m
    exp_alerts: []
- name: 'IMSQueueDefinitionsMissing: an overflow structure'
  interval: 1m
  input_series:
  - {series: 'sysplex_ims_queue_elements_used{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 4+0x61}
  - {series: 'sysplex_ims_queue_info{job="any",instance="a",sysplex="PLEX1",structure="MAIN",overflow_structure="STR1"}', values: 1+0x61}
  alert_rule_test:
  - alertname: IMSQueueDefinitionsMissing
    eval_time: 61m
    exp_alerts: []
