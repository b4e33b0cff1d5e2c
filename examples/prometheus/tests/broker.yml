# Generated from scripts/monitoring/cases/broker.yml by scripts/monitoring/generate.py. Do not edit.
rule_files: [../alerts.yml]
evaluation_interval: 1m
tests:
- name: 'BrokerDispatchBacklog: far above the cap'
  interval: 1m
  input_series:
  - {series: 'sysplex_broker_jobs{job="any",instance="a",broker="tws",state="RESOURCE_ALLOCATION_RECEIVED",phase="waiting"}', values: 3000+0x40}
  - {series: 'sysplex_broker_action_threads_max{job="any",instance="a",broker="tws",action="cancel",queue="Q1"}', values: 10+0x40}
  - {series: 'sysplex_broker_action_threads_max{job="any",instance="a",broker="tws",action="execute",queue="Q1"}', values: 30+0x40}
  alert_rule_test:
  - alertname: BrokerDispatchBacklog
    eval_time: 40m
    exp_alerts:
    - exp_labels: {broker: tws, severity: critical}
      exp_annotations: {summary: '3000 jobs of tws wait for an execute thread, far more than there are threads', description: 'Look first at the run queue on the agents and at the busy threads of the dispatcher. With few agents, more threads make it worse.', runbook_url: docs/runbook.md#brokerdispatchbacklog}
- name: 'BrokerDispatchBacklog: within reach of the cap'
  interval: 1m
  input_series:
  - {series: 'sysplex_broker_jobs{job="any",instance="a",broker="tws",state="RESOURCE_ALLOCATION_RECEIVED",phase="waiting"}', values: 250+0x40}
  - {series: 'sysplex_broker_action_threads_max{job="any",instance="a",broker="tws",action="cancel",queue="Q1"}', values: 10+0x40}
  - {series: 'sysplex_broker_action_threads_max{job="any",instance="a",broker="tws",action="execute",queue="Q1"}', values: 30+0x40}
  alert_rule_test:
  - alertname: BrokerDispatchBacklog
    eval_time: 40m
    exp_alerts: []
- name: 'BrokerDispatchBacklog: without properties'
  interval: 1m
  input_series:
  - {series: 'sysplex_broker_jobs{job="any",instance="a",broker="tws",state="RESOURCE_ALLOCATION_RECEIVED",phase="waiting"}', values: 250+0x40}
  - {series: 'sysplex_broker_action_threads_max{job="any",instance="a",broker="tws",action="cancel",queue="Q1"}', values: 10+0x40}
  alert_rule_test:
  - alertname: BrokerDispatchBacklog
    eval_time: 40m
    exp_alerts:
    - exp_labels: {broker: tws, severity: critical}
      exp_annotations: {summary: '250 jobs of tws wait for an execute thread, far more than there are threads', description: 'Look first at the run queue on the agents and at the busy threads of the dispatcher. With few agents, more threads make it worse.', runbook_url: docs/runbook.md#brokerdispatchbacklog}
- name: 'BrokerDispatchBacklog: a burst'
  interval: 1m
  input_series:
  - {series: 'sysplex_broker_jobs{job="any",instance="a",broker="tws",state="RESOURCE_ALLOCATION_RECEIVED",phase="waiting"}', values: 0x34 3000x5}
  - {series: 'sysplex_broker_action_threads_max{job="any",instance="a",broker="tws",action="cancel",queue="Q1"}', values: 10+0x40}
  alert_rule_test:
  - alertname: BrokerDispatchBacklog
    eval_time: 40m
    exp_alerts: []
- name: 'BrokerJobsWaitingLong: without state names'
  interval: 1m
  input_series:
  - {series: 'sysplex_broker_oldest_job_submit_timestamp_seconds{job="any",instance="a",broker="tws",state="code_2",phase="waiting"}', values: -7200+0x40}
  alert_rule_test:
  - alertname: BrokerJobsWaitingLong
    eval_time: 40m
    exp_alerts:
    - exp_labels: {broker: tws, severity: warning}
      exp_annotations: {summary: The oldest waiting job of tws was submitted 2h 40m 0s ago, description: 'The broker dashboard shows its state, and whether one job waits or many.', runbook_url: docs/runbook.md#brokerjobswaitinglong}
- name: 'BrokerJobsWaitingLong: a job that runs long'
  interval: 1m
  input_series:
  - {series: 'sysplex_broker_oldest_job_submit_timestamp_seconds{job="any",instance="a",broker="tws",state="RESOURCE_ALLOCATION_RECEIVED",phase="waiting"}', values: 0+0x40}
  - {series: 'sysplex_broker_oldest_job_submit_timestamp_seconds{job="any",instance="a",broker="tws",state="EXECUTING",phase="running"}', values: -72000+0x40}
  alert_rule_test:
  - alertname: BrokerJobsWaitingLong
    eval_time: 40m
    exp_alerts: []
- name: 'BrokerCleanupStalled: a successful job'
  interval: 1m
  input_series:
  - {series: 'sysplex_broker_jobs{job="any",instance="a",broker="tws",state="RESOURCE_ALLOCATION_RECEIVED",phase="waiting"}', values: 0+0x120}
  - {series: 'sysplex_broker_successful_jobs_max_age_seconds{job="any",instance="a",broker="tws"}', values: 86400+0x120}
  - {series: 'sysplex_broker_unsuccessful_jobs_max_age_seconds{job="any",instance="a",broker="tws"}', values: 864000+0x120}
  - {series: 'sysplex_broker_oldest_job_submit_timestamp_seconds{job="any",instance="a",broker="tws",state="SUCCEEDED_EXECUTION",phase="finished"}', values: -259200+0x120}
  alert_rule_test:
  - alertname: BrokerCleanupStalled
    eval_time: 120m
    exp_alerts:
    - exp_labels: {broker: tws, severity: warning}
      exp_annotations: {summary: A finished job of tws is 2d 2h 0m 0s overdue for archiving, description: JOB_BROKER_JOBS grows until the cleanup runs again., runbook_url: docs/runbook.md#brokercleanupstalled}
- name: 'BrokerCleanupStalled: without state names'
  interval: 1m
  input_series:
  - {series: 'sysplex_broker_jobs{job="any",instance="a",broker="tws",state="RESOURCE_ALLOCATION_RECEIVED",phase="waiting"}', values: 0+0x120}
  - {series: 'sysplex_broker_successful_jobs_max_age_seconds{job="any",instance="a",broker="tws"}', values: 86400+0x120}
  - {series: 'sysplex_broker_unsuccessful_jobs_max_age_seconds{job="any",instance="a",broker="tws"}', values: 864000+0x120}
  - {series: 'sysplex_broker_oldest_job_submit_timestamp_seconds{job="any",instance="a",broker="tws",state="code_9",phase="finished"}', values: -1036800+0x120}
  alert_rule_test:
  - alertname: BrokerCleanupStalled
    eval_time: 120m
    exp_alerts:
    - exp_labels: {broker: tws, severity: warning}
      exp_annotations: {summary: A finished job of tws is 2d 2h 0m 0s overdue for archiving, description: JOB_BROKER_JOBS grows until the cleanup runs again., runbook_url: docs/runbook.md#brokercleanupstalled}
- name: 'BrokerCleanupStalled: a failed job, which is kept longer'
  interval: 1m
  input_series:
  - {series: 'sysplex_broker_jobs{job="any",instance="a",broker="tws",state="RESOURCE_ALLOCATION_RECEIVED",phase="waiting"}', values: 0+0x120}
  - {series: 'sysplex_broker_successful_jobs_max_age_seconds{job="any",instance="a",broker="tws"}', values: 86400+0x120}
  - {series: 'sysplex_broker_unsuccessful_jobs_max_age_seconds{job="any",instance="a",broker="tws"}', values: 864000+0x120}
  - {series: 'sysplex_broker_oldest_job_submit_timestamp_seconds{job="any",instance="a",broker="tws",state="FAILED_EXECUTION",phase="finished"}', values: -259200+0x120}
  alert_rule_test:
  - alertname: BrokerCleanupStalled
    eval_time: 120m
    exp_alerts: []
- name: 'BrokerCleanupStalled: with a weekly cleanup'
  interval: 1m
  input_series:
  - {series: 'sysplex_broker_jobs{job="any",instance="a",broker="tws",state="RESOURCE_ALLOCATION_RECEIVED",phase="waiting"}', values: 0+0x120}
  - {series: 'sysplex_broker_successful_jobs_max_age_seconds{job="any",instance="a",broker="tws"}', values: 86400+0x120}
  - {series: 'sysplex_broker_unsuccessful_jobs_max_age_seconds{job="any",instance="a",broker="tws"}', values: 864000+0x120}
  - {series: 'sysplex_broker_oldest_job_submit_timestamp_seconds{job="any",instance="a",broker="tws",state="SUCCEEDED_EXECUTION",phase="finished"}', values: -259200+0x120}
  - {series: 'sysplex_broker_cleanup_interval_seconds{job="any",instance="a",broker="tws"}', values: 604800+0x120}
  alert_rule_test:
  - alertname: BrokerCleanupStalled
    eval_time: 120m
    exp_alerts: []
- name: 'BrokerStatesUnmapped: no names'
  interval: 1m
  input_series:
  - {series: 'sysplex_broker_jobs{job="any",instance="a",broker="tws",state="code_2",phase="waiting"}', values: 5+0x61}
  alert_rule_test:
  - alertname: BrokerStatesUnmapped
    eval_time: 61m
    exp_alerts:
    - exp_labels: {broker: tws, severity: info}
      exp_annotations: {summary: '1 state code(s) of tws have no name, so BrokerDispatchBacklog cannot fire', description: Map at least RESOURCE_ALLOCATION_RECEIVED in the states of the source., runbook_url: docs/runbook.md#brokerstatesunmapped}
- name: 'BrokerStatesUnmapped: the one name that matters'
  interval: 1m
  input_series:
  - {series: 'sysplex_broker_jobs{job="any",instance="a",broker="tws",state="code_2",phase="waiting"}', values: 5+0x61}
  - {series: 'sysplex_broker_jobs{job="any",instance="a",broker="tws",state="RESOURCE_ALLOCATION_RECEIVED",phase="waiting"}', values: 0+0x61}
  alert_rule_test:
  - alertname: BrokerStatesUnmapped
    eval_time: 61m
    exp_alerts: []
