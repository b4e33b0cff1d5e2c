# Generated from scripts/monitoring/cases/mq.yml by scripts/monitoring/generate.py. Do not edit.
rule_files: [../alerts.yml]
evaluation_interval: 1m
tests:
- name: 'MQStructureFailed: failed'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_structure_failed{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: 1+0x40}
  alert_rule_test:
  - alertname: MQStructureFailed
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, qsg: QSG1, cfstruct: APP1, structure: STR1, severity: critical}
      exp_annotations: {summary: MQ structure APP1 of QSG1 has failed or is being recovered, description: Its shared queues are unavailable. See DISPLAY CFSTATUS(APP1)., runbook_url: docs/runbook.md#mqstructurefailed}
- name: 'MQStructureFailed: healthy'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_structure_failed{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: 0+0x40}
  alert_rule_test:
  - alertname: MQStructureFailed
    eval_time: 40m
    exp_alerts: []
- name: 'MQSMDSFailed: failed'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_smds_failed{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1",qmgr="MQP1"}', values: 1+0x40}
  alert_rule_test:
  - alertname: MQSMDSFailed
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, qsg: QSG1, cfstruct: APP1, structure: STR1, qmgr: MQP1, severity: critical}
      exp_annotations: {summary: The SMDS of MQP1 for APP1 has failed or is being recovered, description: Messages offloaded to it cannot be read. See DISPLAY CFSTATUS(APP1) TYPE(SMDS)., runbook_url: docs/runbook.md#mqsmdsfailed}
- name: 'MQSMDSFailed: healthy'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_smds_failed{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1",qmgr="MQP1"}', values: 0+0x40}
  alert_rule_test:
  - alertname: MQSMDSFailed
    eval_time: 40m
    exp_alerts: []
- name: 'MQSMDSFailed: while its command fails'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_smds_failed{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1",qmgr="MQP1"}', values: 1+0x9 stale}
  - {series: 'sysplex_exporter_source_info{job="any",instance="a",source="plex1",kind="xcf",sysplex="PLEX1"}', values: 1+0x40}
  - {series: 'sysplex_exporter_source_command_up{job="any",instance="a",source="plex1",command="DISPLAY CFSTATUS(*) TYPE(SMDS)"}', values: 0+0x40}
  alert_rule_test:
  - alertname: MQSMDSFailed
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, qsg: QSG1, cfstruct: APP1, structure: STR1, qmgr: MQP1, severity: critical}
      exp_annotations: {summary: The SMDS of MQP1 for APP1 has failed or is being recovered, description: Messages offloaded to it cannot be read. See DISPLAY CFSTATUS(APP1) TYPE(SMDS)., runbook_url: docs/runbook.md#mqsmdsfailed}
- name: 'MQBackupOld: two days old'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_structure_recoverable{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: 1+0x40}
  - {series: 'sysplex_mq_structure_backed_up{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: 1+0x40}
  - {series: 'sysplex_mq_structure_backup_timestamp_seconds{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: -172800+0x40}
  alert_rule_test:
  - alertname: MQBackupOld
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, qsg: QSG1, cfstruct: APP1, structure: STR1, severity: warning}
      exp_annotations: {summary: APP1 of QSG1 was last backed up 2d 0h 40m 0s ago, description: 'Run BACKUP CFSTRUCT(APP1), and find out why the scheduled backup does not.', runbook_url: docs/runbook.md#mqbackupold}
- name: 'MQBackupOld: recent'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_structure_recoverable{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: 1+0x40}
  - {series: 'sysplex_mq_structure_backed_up{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: 1+0x40}
  - {series: 'sysplex_mq_structure_backup_timestamp_seconds{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: 0+0x40}
  alert_rule_test:
  - alertname: MQBackupOld
    eval_time: 40m
    exp_alerts: []
- name: 'MQBackupOld: never backed up'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_structure_recoverable{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: 1+0x40}
  - {series: 'sysplex_mq_structure_backed_up{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: 0+0x40}
  alert_rule_test:
  - alertname: MQBackupOld
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, qsg: QSG1, cfstruct: APP1, structure: STR1, severity: warning}
      exp_annotations: {summary: APP1 of QSG1 is recoverable but was never backed up, description: 'Run BACKUP CFSTRUCT(APP1), and find out why the scheduled backup does not.', runbook_url: docs/runbook.md#mqbackupold}
- name: 'MQBackupOld: not recoverable'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_structure_recoverable{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: 0+0x40}
  - {series: 'sysplex_mq_structure_backed_up{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: 0+0x40}
  alert_rule_test:
  - alertname: MQBackupOld
    eval_time: 40m
    exp_alerts: []
- name: 'MQBackupOld: no longer recoverable'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_structure_recoverable{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: 0+0x40}
  - {series: 'sysplex_mq_structure_backed_up{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: 1+0x40}
  - {series: 'sysplex_mq_structure_backup_timestamp_seconds{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: -172800+0x40}
  alert_rule_test:
  - alertname: MQBackupOld
    eval_time: 40m
    exp_alerts: []
- name: 'MQBackupOld: beside one that is not recoverable, without a CFRM name to tell them apart'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_structure_recoverable{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: 1+0x40}
  - {series: 'sysplex_mq_structure_backed_up{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: 1+0x40}
  - {series: 'sysplex_mq_structure_backup_timestamp_seconds{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: -172800+0x40}
  - {series: 'sysplex_mq_structure_recoverable{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP2",structure="STR1"}', values: 0+0x40}
  - {series: 'sysplex_mq_structure_backed_up{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP2",structure="STR1"}', values: 0+0x40}
  alert_rule_test:
  - alertname: MQBackupOld
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, qsg: QSG1, cfstruct: APP1, structure: STR1, severity: warning}
      exp_annotations: {summary: APP1 of QSG1 was last backed up 2d 0h 40m 0s ago, description: 'Run BACKUP CFSTRUCT(APP1), and find out why the scheduled backup does not.', runbook_url: docs/runbook.md#mqbackupold}
- name: 'MQDataOutgrowsLogs: the data sets of all members together'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_structure_recoverable{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: 1+0x40}
  - {series: 'sysplex_mq_structure_size_bytes{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: 200+0x40}
  - {series: 'sysplex_mq_structure_storage_used_ratio{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: 0.5+0x40}
  - {series: 'sysplex_mq_smds_blocks_used{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1",qmgr="MQP1"}', values: 40+0x40}
  - {series: 'sysplex_mq_smds_block_size_bytes{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1",qmgr="MQP1"}', values: 10+0x40}
  - {series: 'sysplex_mq_smds_blocks_used{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1",qmgr="MQP2"}', values: 40+0x40}
  - {series: 'sysplex_mq_smds_block_size_bytes{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1",qmgr="MQP2"}', values: 10+0x40}
  - {series: 'sysplex_mq_log_recoverable_bytes{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1"}', values: 1000+0x40}
  - {series: 'sysplex_mq_log_recoverable_bytes{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP2"}', values: 5000+0x40}
  alert_rule_test:
  - alertname: MQDataOutgrowsLogs
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, qsg: QSG1, cfstruct: APP1, structure: STR1, severity: warning}
      exp_annotations: {summary: The data in APP1 of QSG1 is 90% of what the logs can hold, description: 'A backup that does not fit the active and archive logs cannot be recovered. Drain the queues, or raise MAXARCH.', runbook_url: docs/runbook.md#mqdataoutgrowslogs}
- name: 'MQDataOutgrowsLogs: with large logs'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_structure_recoverable{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: 1+0x40}
  - {series: 'sysplex_mq_structure_size_bytes{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: 200+0x40}
  - {series: 'sysplex_mq_structure_storage_used_ratio{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: 0.5+0x40}
  - {series: 'sysplex_mq_smds_blocks_used{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1",qmgr="MQP1"}', values: 40+0x40}
  - {series: 'sysplex_mq_smds_block_size_bytes{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1",qmgr="MQP1"}', values: 10+0x40}
  - {series: 'sysplex_mq_smds_blocks_used{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1",qmgr="MQP2"}', values: 40+0x40}
  - {series: 'sysplex_mq_smds_block_size_bytes{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1",qmgr="MQP2"}', values: 10+0x40}
  - {series: 'sysplex_mq_log_recoverable_bytes{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1"}', values: 5000+0x40}
  - {series: 'sysplex_mq_log_recoverable_bytes{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP2"}', values: 5000+0x40}
  alert_rule_test:
  - alertname: MQDataOutgrowsLogs
    eval_time: 40m
    exp_alerts: []
- name: 'MQDataOutgrowsLogs: not recoverable'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_structure_recoverable{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: 0+0x40}
  - {series: 'sysplex_mq_structure_size_bytes{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: 200+0x40}
  - {series: 'sysplex_mq_structure_storage_used_ratio{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: 0.5+0x40}
  - {series: 'sysplex_mq_smds_blocks_used{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1",qmgr="MQP1"}', values: 40+0x40}
  - {series: 'sysplex_mq_smds_block_size_bytes{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1",qmgr="MQP1"}', values: 10+0x40}
  - {series: 'sysplex_mq_smds_blocks_used{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1",qmgr="MQP2"}', values: 40+0x40}
  - {series: 'sysplex_mq_smds_block_size_bytes{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1",qmgr="MQP2"}', values: 10+0x40}
  - {series: 'sysplex_mq_log_recoverable_bytes{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1"}', values: 1000+0x40}
  - {series: 'sysplex_mq_log_recoverable_bytes{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP2"}', values: 5000+0x40}
  alert_rule_test:
  - alertname: MQDataOutgrowsLogs
    eval_time: 40m
    exp_alerts: []
- name: 'MQBackupOutgrowsLogs: nearly wrapped'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_structure_backup_timestamp_seconds{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: -12000+0x400}
  - {series: 'sysplex_mq_log_written_bytes_total{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1"}', values: 0+60x400}
  - {series: 'sysplex_mq_log_recoverable_bytes{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1"}', values: 40000+0x400}
  alert_rule_test:
  - alertname: MQBackupOutgrowsLogs
    eval_time: 400m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, qsg: QSG1, cfstruct: APP1, structure: STR1, severity: warning}
      exp_annotations: {summary: About 90% of the logs of QSG1 has been written since APP1 was backed up, description: Past 100% it cannot be recovered. Run BACKUP CFSTRUCT(APP1) now., runbook_url: docs/runbook.md#mqbackupoutgrowslogs}
- name: 'MQBackupOutgrowsLogs: backed up since'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_structure_backup_timestamp_seconds{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: 20000+0x400}
  - {series: 'sysplex_mq_log_written_bytes_total{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1"}', values: 0+60x400}
  - {series: 'sysplex_mq_log_recoverable_bytes{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1"}', values: 40000+0x400}
  alert_rule_test:
  - alertname: MQBackupOutgrowsLogs
    eval_time: 400m
    exp_alerts: []
- name: 'MQBackupOutgrowsLogs: an idle log'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_structure_backup_timestamp_seconds{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: -12000+0x40}
  - {series: 'sysplex_mq_log_written_bytes_total{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1"}', values: 5+0x40}
  - {series: 'sysplex_mq_log_recoverable_bytes{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1"}', values: 40000+0x40}
  alert_rule_test:
  - alertname: MQBackupOutgrowsLogs
    eval_time: 40m
    exp_alerts: []
- name: 'MQSMDSNearlyFull: nearly full'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_smds_blocks_capacity{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1",qmgr="MQP1"}', values: 100+0x40}
  - {series: 'sysplex_mq_smds_blocks_used{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1",qmgr="MQP1"}', values: 93+0x40}
  alert_rule_test:
  - alertname: MQSMDSNearlyFull
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, qsg: QSG1, cfstruct: APP1, structure: STR1, qmgr: MQP1, severity: warning}
      exp_annotations: {summary: The SMDS of MQP1 for APP1 is 93% full, description: DISPLAY SMDSCONN(*) CFSTRUCT(APP1) shows whether it can still expand., runbook_url: docs/runbook.md#mqsmdsnearlyfull}
- name: 'MQSMDSNearlyFull: half full'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_smds_blocks_capacity{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1",qmgr="MQP1"}', values: 100+0x40}
  - {series: 'sysplex_mq_smds_blocks_used{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1",qmgr="MQP1"}', values: 50+0x40}
  alert_rule_test:
  - alertname: MQSMDSNearlyFull
    eval_time: 40m
    exp_alerts: []
- name: 'MQSMDSBufferWaits: from the display'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_smds_buffers_lowest_free{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1",qmgr="MQP1"}', values: -14+0x40}
  alert_rule_test:
  - alertname: MQSMDSBufferWaits
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, qsg: QSG1, cfstruct: APP1, structure: STR1, qmgr: MQP1, severity: warning}
      exp_annotations: {summary: Up to 14 request(s) at once waited for an SMDS buffer of APP1 on MQP1, description: 'See DISPLAY USAGE TYPE(SMDS), and raise DSBUFS.', runbook_url: docs/runbook.md#mqsmdsbufferwaits}
- name: 'MQSMDSBufferWaits: from SMF'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_smds_buffers_lowest_free{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1",qmgr="MQP1"}', values: 3+0x40}
  - {series: 'sysplex_mq_smds_interval_buffers_lowest_free{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1",qmgr="MQP1"}', values: -14+0x40}
  alert_rule_test:
  - alertname: MQSMDSBufferWaits
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, qsg: QSG1, cfstruct: APP1, structure: STR1, qmgr: MQP1, severity: warning}
      exp_annotations: {summary: Up to 14 request(s) at once waited for an SMDS buffer of APP1 on MQP1, description: 'See DISPLAY USAGE TYPE(SMDS), and raise DSBUFS.', runbook_url: docs/runbook.md#mqsmdsbufferwaits}
- name: 'MQSMDSBufferWaits: just enough'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_smds_buffers_lowest_free{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1",qmgr="MQP1"}', values: 0+0x40}
  alert_rule_test:
  - alertname: MQSMDSBufferWaits
    eval_time: 40m
    exp_alerts: []
- name: 'MQGetsScan: a shared queue'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_queue_gets_valid{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1",queue="Q1"}', values: 100+0x40}
  - {series: 'sysplex_mq_queue_gets_next{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1",queue="Q1"}', values: 100+0x40}
  - {series: 'sysplex_mq_queue_gets_specific{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1",queue="Q1"}', values: 0+0x40}
  - {series: 'sysplex_mq_queue_list_reads{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1",queue="Q1"}', values: 200000+0x40}
  - {series: 'sysplex_mq_queue_messages_skipped{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1",queue="Q1"}', values: 0+0x40}
  alert_rule_test:
  - alertname: MQGetsScan
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, qsg: QSG1, qmgr: MQP1, queue: Q1, severity: warning}
      exp_annotations: {summary: Gets from Q1 on MQP1 take 2000 reads for each message returned, description: 'A selector or an unindexed match scans the queue. Select by MsgId or CorrelId, with the matching INDXTYPE.', runbook_url: docs/runbook.md#mqgetsscan}
- name: 'MQGetsScan: a private queue'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_queue_gets_valid{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1",queue="Q1"}', values: 100+0x40}
  - {series: 'sysplex_mq_queue_gets_next{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1",queue="Q1"}', values: 100+0x40}
  - {series: 'sysplex_mq_queue_gets_specific{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1",queue="Q1"}', values: 0+0x40}
  - {series: 'sysplex_mq_queue_list_reads{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1",queue="Q1"}', values: 0+0x40}
  - {series: 'sysplex_mq_queue_messages_skipped{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1",queue="Q1"}', values: 200000+0x40}
  alert_rule_test:
  - alertname: MQGetsScan
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, qsg: QSG1, qmgr: MQP1, queue: Q1, severity: warning}
      exp_annotations: {summary: Gets from Q1 on MQP1 take 2000 reads for each message returned, description: 'A selector or an unindexed match scans the queue. Select by MsgId or CorrelId, with the matching INDXTYPE.', runbook_url: docs/runbook.md#mqgetsscan}
- name: 'MQGetsScan: indexed gets'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_queue_gets_valid{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1",queue="Q1"}', values: 100+0x40}
  - {series: 'sysplex_mq_queue_gets_next{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1",queue="Q1"}', values: 100+0x40}
  - {series: 'sysplex_mq_queue_gets_specific{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1",queue="Q1"}', values: 0+0x40}
  - {series: 'sysplex_mq_queue_list_reads{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1",queue="Q1"}', values: 300+0x40}
  - {series: 'sysplex_mq_queue_messages_skipped{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1",queue="Q1"}', values: 0+0x40}
  alert_rule_test:
  - alertname: MQGetsScan
    eval_time: 40m
    exp_alerts: []
- name: 'MQGetsScan: polling an empty queue'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_queue_gets_valid{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1",queue="Q1"}', values: 100+0x40}
  - {series: 'sysplex_mq_queue_gets_next{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1",queue="Q1"}', values: 200000+0x40}
  - {series: 'sysplex_mq_queue_gets_specific{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1",queue="Q1"}', values: 0+0x40}
  - {series: 'sysplex_mq_queue_list_reads{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1",queue="Q1"}', values: 200000+0x40}
  - {series: 'sysplex_mq_queue_messages_skipped{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1",queue="Q1"}', values: 0+0x40}
  alert_rule_test:
  - alertname: MQGetsScan
    eval_time: 40m
    exp_alerts: []
- name: 'MQNoIdleAdapter: none idle'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_adapters_idle{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1"}', values: 0+0x40}
  alert_rule_test:
  - alertname: MQNoIdleAdapter
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, qsg: QSG1, qmgr: MQP1, severity: warning}
      exp_annotations: {summary: The channel initiator of MQP1 had no idle adapter in its last SMF interval, description: Channels may wait for an adapter. Look for gets that scan before adding adapters., runbook_url: docs/runbook.md#mqnoidleadapter}
- name: 'MQNoIdleAdapter: one idle'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_adapters_idle{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1"}', values: 1+0x40}
  alert_rule_test:
  - alertname: MQNoIdleAdapter
    eval_time: 40m
    exp_alerts: []
- name: 'MQAdminStructureTooSmall: too small for two members'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_structure_entries_capacity{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="CSQ_ADMIN",structure="STR1"}', values: 1500+0x40}
  - {series: 'sysplex_mq_structure_connection_active{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="QSG1APP1",qmgr="MQP1"}', values: 1+0x40}
  - {series: 'sysplex_mq_structure_connection_active{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="QSG1APP1",qmgr="MQP2"}', values: 0+0x40}
  - {series: 'sysplex_cf_structure_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 100+0x40}
  - {series: 'sysplex_cf_structure_max_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 200+0x40}
  alert_rule_test:
  - alertname: MQAdminStructureTooSmall
    eval_time: 40m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, qsg: QSG1, structure: STR1, severity: warning}
      exp_annotations: {summary: 'STR1 has 750 entries for each member, of the 1000 that MQ needs', description: The next queue manager to start may end with CSQE022E. Enlarge the structure., runbook_url: docs/runbook.md#mqadminstructuretoosmall}
- name: 'MQAdminStructureTooSmall: large enough'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_structure_entries_capacity{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="CSQ_ADMIN",structure="STR1"}', values: 2000+0x40}
  - {series: 'sysplex_mq_structure_connection_active{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="QSG1APP1",qmgr="MQP1"}', values: 1+0x40}
  - {series: 'sysplex_mq_structure_connection_active{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="QSG1APP1",qmgr="MQP2"}', values: 0+0x40}
  - {series: 'sysplex_cf_structure_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 100+0x40}
  - {series: 'sysplex_cf_structure_max_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 200+0x40}
  alert_rule_test:
  - alertname: MQAdminStructureTooSmall
    eval_time: 40m
    exp_alerts: []
- name: 'MQAdminStructureTooSmall: with auto-alter and room'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_structure_entries_capacity{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="CSQ_ADMIN",structure="STR1"}', values: 1500+0x40}
  - {series: 'sysplex_mq_structure_connection_active{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="QSG1APP1",qmgr="MQP1"}', values: 1+0x40}
  - {series: 'sysplex_mq_structure_connection_active{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="QSG1APP1",qmgr="MQP2"}', values: 0+0x40}
  - {series: 'sysplex_cf_structure_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 100+0x40}
  - {series: 'sysplex_cf_structure_max_size_bytes{job="any",instance="a",sysplex="PLEX1",structure="STR1",cf="CF01",role="primary"}', values: 200+0x40}
  - {series: 'sysplex_cf_structure_auto_alter{job="any",instance="a",sysplex="PLEX1",structure="STR1"}', values: 1+0x40}
  alert_rule_test:
  - alertname: MQAdminStructureTooSmall
    eval_time: 40m
    exp_alerts: []
- name: 'MQLogSizeUnknown: unknown'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_structure_recoverable{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: 1+0x61}
  alert_rule_test:
  - alertname: MQLogSizeUnknown
    eval_time: 61m
    exp_alerts:
    - exp_labels: {sysplex: PLEX1, qsg: QSG1, severity: info}
      exp_annotations: {summary: 'The log capacity of QSG1 is unknown, so nothing checks that its backups fit', description: Set log_size and active_logs on its mq source., runbook_url: docs/runbook.md#mqlogsizeunknown}
- name: 'MQLogSizeUnknown: known'
  interval: 1m
  input_series:
  - {series: 'sysplex_mq_structure_recoverable{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",cfstruct="APP1",structure="STR1"}', values: 1+0x61}
  - {series: 'sysplex_mq_log_recoverable_bytes{job="any",instance="a",sysplex="PLEX1",qsg="QSG1",qmgr="MQP1"}', values: 1000+0x61}
  alert_rule_test:
  - alertname: MQLogSizeUnknown
    eval_time: 61m
    exp_alerts: []
