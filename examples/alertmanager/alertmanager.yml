# Routing and inhibition for examples/prometheus/alerts.yml. The receivers deliver nothing until you fill them in.
route:
  receiver: ticket
  # Not by alertname: all that is wrong with one structure, queue, broker or source is one notification.
  group_by: [sysplex, structure, queue, broker, source]
  group_wait: 30s
  group_interval: 5m
  repeat_interval: 24h
  routes:
    - matchers: ['severity="critical"']
      receiver: pager
      repeat_interval: 4h
      routes:
        # A CF or a link that goes takes many structures with it.
        - matchers: ['alertname=~"CFFailed|CFStructureFailed|CFStructureConnectivityLost|IMSQueueUnavailable|MQStructureFailed"']
          group_by: [sysplex]
        # So does a system or a network with the sources behind it.
        - matchers: ['alertname=~"SysplexSourceDown|SysplexDataExpiring|SysplexSourceVanished"']
          group_by: [sysplex]
          group_wait: 10s
    - matchers: ['severity="info"']
      receiver: ticket
      repeat_interval: 7d

receivers:
  - name: pager # add pagerduty_configs, opsgenie_configs, webhook_configs...
  - name: ticket # add email_configs, webhook_configs...

inhibit_rules:
  # One filling structure: the most specific alert speaks for the rest.
  - source_matchers: ['alertname=~"IMSQueueEntriesRunOutFirst|IMSQueueInOverflow"']
    target_matchers: ['alertname="CFStructureFull"']
    equal: [sysplex, structure]
  - source_matchers: ['alertname=~"CFStructureFull|IMSQueueEntriesRunOutFirst|IMSQueueInOverflow"']
    target_matchers: ['alertname=~"CFStructureFillingFast|CFStructureWasFull"']
    equal: [sysplex, structure]
  - source_matchers: ['alertname=~"CFStructureFull|CFStructureFillingFast|IMSQueueEntriesRunOutFirst|IMSQueueInOverflow"']
    target_matchers: ['alertname=~"CFStructureNearlyFull|CFStructureFillingUp|CFStructureAlterFailed|IMSQueueNearOverflow|IMSQueueOverflowLogged"']
    equal: [sysplex, structure]

  # A failure, and what follows from it.
  - source_matchers: ['alertname="CFFailed"']
    target_matchers: ['alertname=~"CFStructureFailed|CFStorageLow|CFNotConnected"']
    equal: [sysplex, cf]
  - source_matchers: ['alertname="CFFailed"']
    target_matchers: ['alertname="CFStructureConnectivityLost"']
    equal: [sysplex]
  - source_matchers: ['alertname=~"CFFailed|CFNotConnected"']
    target_matchers: ['alertname="CFStructureNotDuplexed"']
    equal: [sysplex]
  - source_matchers: ['alertname="MQStructureFailed"']
    target_matchers: ['alertname=~"CFStructureFailed|MQSMDSFailed"']
    equal: [sysplex, structure]
  - source_matchers: ['alertname=~"CFStructureFailed|CFStructureConnectivityLost|MQStructureFailed"']
    target_matchers: ['alertname=~"IMSQueueUnavailable|MQStructureConnectionFailed"']
    equal: [sysplex, structure]

  - source_matchers: ['alertname="MQQueueFull"']
    target_matchers: ['alertname="MQQueueNearlyFull"']
    equal: [sysplex, qsg, queue]
  - source_matchers: ['alertname="MQActiveLogsFillingUp"']
    target_matchers: ['alertname="MQArchivingBehind"']
    equal: [sysplex, qsg, qmgr]
  - source_matchers: ['alertname="MQBackupOutgrowsLogs"']
    target_matchers: ['alertname="MQBackupOld"']
    equal: [sysplex, structure]
  - source_matchers: ['alertname="BrokerDispatchBacklog"']
    target_matchers: ['alertname="BrokerStalled"']
    equal: [broker]
  - source_matchers: ['alertname=~"BrokerDispatchBacklog|BrokerStalled"']
    target_matchers: ['alertname="BrokerJobsWaitingLong"']
    equal: [broker]

  # A dead source silences only alerts about itself, never an incident that it reported.
  - source_matchers: ['alertname="SysplexSourceDown"']
    target_matchers: ['alertname=~"SysplexDataExpiring|SysplexDataStale"']
    equal: [sysplex, source]
  - source_matchers: ['alertname="SysplexExporterDown"']
    target_matchers: ['alertname="SysplexExporterAbsent"']
  - source_matchers: ['alertname="SysplexExporterAbsent"']
    target_matchers: ['alertname="SysplexSourceVanished"']
