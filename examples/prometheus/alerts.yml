# Alerts for sysplex-exporter. This file needs no other, and is the one place for their thresholds: scripts/regenerate
# makes Grafana's rules from it, and the table in docs/alerts.md from its Condition comments. The exporter's status page
# has the same conditions built in, and does not follow a change here.
#
# critical pages, warning is a ticket, and info says that another alert lacks an input.
# The exporter judges how full a structure is right now, in the sysplex_health_ metrics. Rules judge duration and trend.
# A page keeps firing for 6 minutes, so that it outlasts a lost exporter until that loss pages. A ticket keeps firing
# for 15, so that it outlasts the replacement of an exporter. That needs Prometheus 2.42 or later.
# Rules aggregate job and instance away, so that two exporters on one sysplex raise one alert.
groups:
  - name: sysplex-structures
    rules:
      - alert: CFStructureNearlyFull
        # Condition: A structure has reached its FULLTHRESHOLD. One that can grow, or that Logger empties in turns, must
        #   first have stayed there for 20 minutes, and the latter at more than one poll
        expr: |
          max by (sysplex, structure) (
              sysplex_health_fullness_ratio >= sysplex_health_threshold_ratio
              unless sysplex_health_can_grow == 1
              unless sysplex_health_sawtooth
            or
              min_over_time(sysplex_health_fullness_ratio[20m]) >= sysplex_health_threshold_ratio
              and on (sysplex, structure) sysplex_health_fullness_ratio offset 20m
              unless (sysplex_health_sawtooth and changes(sysplex_health_observed_timestamp_seconds[20m]) == 0)
          )
        for: 10m
        keep_firing_for: 15m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.structure }} in {{ $labels.sysplex }} is {{ $value | humanizePercentage }} full, at or over its FULLTHRESHOLD'
          # Not a label, since the alert is the same one when another pool becomes the shortest.
          pool: &pool '{{ with printf "sysplex_health_pool_info{sysplex=%q,structure=%q}" $labels.sysplex $labels.structure | query }}{{ . | first | label "pool" }}{{ else }}unknown{{ end }}'
          description: 'D XCF,STR,STRNAME={{ $labels.structure }} shows the counts. Restart what drains it, or enlarge it.'
          runbook_url: docs/runbook.md#cfstructurenearlyfull

      - alert: CFStructureFull
        # Condition: A structure is 95% full, whatever its threshold, or z/OS has logged in the last 180 seconds that it
        #   has nothing left. A Logger structure must have stayed that full for 11 minutes, and at more than one poll
        expr: |
          max by (sysplex, structure) (sysplex_health_fullness_ratio unless sysplex_health_sawtooth) >= 0.95
          # One poll may catch the tip of a sawtooth. Once two have, that holds from one slow poll to the next, until one is lower.
          or max by (sysplex, structure) (sysplex_health_fullness_ratio) >= 0.95 and last_over_time(max by (sysplex, structure) (
            min_over_time(sysplex_health_fullness_ratio[11m]) >= 0.95
            and sysplex_health_sawtooth offset 11m
            and changes(sysplex_health_observed_timestamp_seconds[11m]) > 0
            or sysplex_health_fullness_ratio < 0.95
          )[1h:1m]) >= 0.95
          or group by (sysplex, structure) (time() - sysplex_health_ran_out_timestamp_seconds < 180)
        for: 0m
        keep_firing_for: 6m
        labels: {severity: critical}
        annotations:
          summary: '{{ $labels.structure }} in {{ $labels.sysplex }} is {{ $value | humanizePercentage }} full'
          pool: *pool
          description: 'Requests fail once any pool is used up. D XCF,STR,STRNAME={{ $labels.structure }} shows the counts, and the room to alter it.'
          runbook_url: docs/runbook.md#cfstructurefull

      - alert: CFStructureFillingFast
        # Condition: A structure that cannot grow is 60% full, has risen at more than one poll, and will be full within
        #   7 minutes at the rate of the last 5
        expr: |
          max by (sysplex, structure) (
            sysplex_health_fullness_ratio >= 0.6
            and sysplex_health_fullness_ratio + 7 * delta(sysplex_health_fullness_ratio[5m]) / 5 >= 1
            # One jump is no trend, so the recent rise must be half as much again as its largest step.
            and last_over_time(sysplex_health_fullness_ratio[16m:30s]) - min_over_time(sysplex_health_fullness_ratio[16m:30s])
              > 1.5 * max_over_time((sysplex_health_fullness_ratio - sysplex_health_fullness_ratio offset 30s)[16m:30s])
            unless sysplex_health_can_grow == 1
            unless sysplex_health_sawtooth
          )
        for: 0m
        keep_firing_for: 6m
        labels: {severity: critical}
        annotations:
          summary: '{{ $labels.structure }} in {{ $labels.sysplex }} is {{ $value | humanizePercentage }} full, and fills within 7 minutes at this rate'
          pool: *pool
          description: 'Restart what drains it, or hold back what fills it. D XCF,STR,STRNAME={{ $labels.structure }} shows the room to alter it.'
          runbook_url: docs/runbook.md#cfstructurefillingfast

      - alert: CFStructureFillingUp
        # Condition: A structure that cannot grow is over half full, rises at each poll, and will be full within an hour
        #   on the trend of the last 30 minutes
        expr: |
          max by (sysplex, structure) (
            sysplex_health_fullness_ratio > 0.5
            and predict_linear(sysplex_health_fullness_ratio[30m], 3600) >= 1
            # Still rising at each poll, so that one step is no trend.
            and sysplex_health_fullness_ratio > sysplex_health_fullness_ratio offset 7m
            unless sysplex_health_can_grow == 1
            unless sysplex_health_sawtooth
          )
        for: 10m
        keep_firing_for: 15m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.structure }} in {{ $labels.sysplex }} is {{ $value | humanizePercentage }} full, and fills within an hour at this rate'
          pool: *pool
          description: Work arrives faster than it leaves. Find the consumer that stopped or slowed.
          runbook_url: docs/runbook.md#cfstructurefillingup

      - alert: CFStructureWasFull
        # Condition: In the last 600 seconds, z/OS, Logger, CQS or MQ has logged that a structure or a log stream in it
        #   was full
        # No page, since the texts of CQS's and MQ's messages are not confirmed, and Logger recovers by itself.
        expr: min by (sysplex, structure) (time() - sysplex_cf_structure_event_timestamp_seconds{event="full"}) < 600
        for: 0m
        keep_firing_for: 15m
        labels: {severity: warning}
        annotations:
          summary: 'The log said {{ $value | humanizeDuration }} ago that {{ $labels.structure }} in {{ $labels.sysplex }} was full'
          description: 'Work may have been refused, even if no poll saw it. D XCF,STR,STRNAME={{ $labels.structure }} shows how full it is now.'
          runbook_url: docs/runbook.md#cfstructurewasfull

      - alert: CFStructureAlterFailed
        # Condition: In the last 600 seconds an alter has missed its target, and the structure is still at its
        #   FULLTHRESHOLD
        expr: |
          max by (sysplex, structure) (sysplex_health_fullness_ratio >= sysplex_health_threshold_ratio)
          and on (sysplex, structure) time() - sysplex_cf_structure_event_timestamp_seconds{event="alter_failed"} < 600
        for: 6m
        keep_firing_for: 15m
        labels: {severity: warning}
        annotations:
          summary: 'An alter of {{ $labels.structure }} in {{ $labels.sysplex }} missed its target, and it is {{ $value | humanizePercentage }} full'
          description: 'Do not count on it to grow. D CF shows the free space, and D XCF,STR,STRNAME={{ $labels.structure }} its maximum size.'
          runbook_url: docs/runbook.md#cfstructurealterfailed

      - alert: CFStructureFailed
        # Condition: An instance of a structure has failed
        expr: max by (sysplex, structure, cf) (sysplex_cf_structure_failed) == 1
        for: 1m
        keep_firing_for: 6m
        labels: {severity: critical}
        annotations:
          summary: '{{ $labels.structure }} in {{ $labels.sysplex }} has failed in {{ $labels.cf }}'
          description: 'D XCF,STR,STRNAME={{ $labels.structure }} shows whether a rebuild is under way.'
          runbook_url: docs/runbook.md#cfstructurefailed

      - alert: CFStructureNotDuplexed
        # Condition: A structure with DUPLEX(ENABLED) is allocated, but has no second instance
        expr: |
          max by (sysplex, structure) (sysplex_cf_structure_duplexed) == 0
          and on (sysplex, structure) sysplex_cf_structure_info{duplex="enabled"}
          and on (sysplex, structure) sysplex_cf_structure_allocated == 1
          # Emptying a CF for maintenance stops duplexing on purpose.
          unless on (sysplex) sysplex_cf_maintenance == 1
        for: 15m
        keep_firing_for: 15m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.structure }} in {{ $labels.sysplex }} has DUPLEX(ENABLED) but only one instance'
          description: Check that a second CF in its PREFLIST is connected and has room.
          runbook_url: docs/runbook.md#cfstructurenotduplexed

      - alert: CFStructureConnectorFailed
        # Condition: A program's connection to a structure is failing or failed-persistent
        expr: |
          sum by (sysplex, structure) (
            max by (sysplex, structure, state) (sysplex_cf_structure_connections{state=~"failed_persistent|failing"})
          ) > 0
        for: 15m
        keep_firing_for: 15m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.structure }} in {{ $labels.sysplex }} has {{ $value }} failed connector(s)'
          description: 'D XCF,STR,STRNAME={{ $labels.structure }} names the job. Restart it, so that it recovers what it holds.'
          runbook_url: docs/runbook.md#cfstructureconnectorfailed

      - alert: CFStructureConnectivityLost
        # Condition: A connected program can no longer reach a structure
        expr: max by (sysplex, structure) (sysplex_cf_structure_connections{state="lost_connectivity"}) > 0
        for: 1m
        keep_firing_for: 6m
        labels: {severity: critical}
        annotations:
          summary: '{{ $value }} connector(s) cannot reach {{ $labels.structure }} in {{ $labels.sysplex }}'
          description: 'D XCF,STR,STRNAME={{ $labels.structure }} marks them with &. Run D CF on their systems.'
          runbook_url: docs/runbook.md#cfstructureconnectivitylost

      - alert: CFPolicyChangePending
        # Condition: A change to the policy waits for a structure to be rebuilt
        # The range keeps a restart of the exporter from starting the day again.
        expr: max by (sysplex, structure) (last_over_time(sysplex_cf_structure_policy_change_pending[15m])) == 1
        for: 24h
        keep_firing_for: 15m
        labels: {severity: warning}
        annotations:
          summary: 'A policy change for {{ $labels.structure }} in {{ $labels.sysplex }} has been pending for over a day'
          description: The structure keeps its old definition until it is rebuilt or reallocated.
          runbook_url: docs/runbook.md#cfpolicychangepending

      - alert: CFPolicyDrift
        # Condition: The live policy differs from the one in a `definitions` source
        expr: max by (sysplex, structure, keyword) (sysplex_cf_structure_policy_drift) == 1
        for: 1h
        keep_firing_for: 15m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.keyword }} of {{ $labels.structure }} in {{ $labels.sysplex }} differs between the live policy and the definitions'
          description: Activate the committed policy, or commit the live change. NAME means that only one side has the structure.
          runbook_url: docs/runbook.md#cfpolicydrift

      - alert: CFFailed
        # Condition: A coupling facility has failed
        expr: |
          max by (sysplex, cf) (
              sysplex_cf_failed
            or
              # While the command that would show its end fails, the incident is not over.
              last_over_time(sysplex_cf_failed[6h]) unless on (sysplex, cf) sysplex_cf_failed
              unless last_over_time(sysplex_cf_maintenance[6h]) == 1
              and on (job, instance, sysplex) (
                sysplex_exporter_source_info
                and on (job, instance, source) sysplex_exporter_source_command_up{command="D XCF,CF,CFNAME=ALL"} == 0
              )
          ) == 1
          unless on (sysplex, cf) sysplex_cf_maintenance == 1
        for: 1m
        keep_firing_for: 6m
        labels: {severity: critical}
        annotations:
          summary: 'Coupling facility {{ $labels.cf }} of {{ $labels.sysplex }} has failed'
          description: Confirm with D XCF,CF, then check with D XCF,STR that its structures were rebuilt elsewhere.
          runbook_url: docs/runbook.md#cffailed

      - alert: CFNotConnected
        # Condition: A system cannot reach a coupling facility that is not in maintenance mode
        expr: |
          min by (sysplex, cf) (sysplex_cf_connected) == 0
          unless on (sysplex, cf) sysplex_cf_maintenance == 1
        for: 10m
        keep_firing_for: 15m
        labels: {severity: warning}
        annotations:
          summary: 'Coupling facility {{ $labels.cf }} of {{ $labels.sysplex }} has not been connected for over 10 minutes'
          description: 'Structures cannot rebuild or duplex into it. D CF,CFNAME={{ $labels.cf }} shows its paths.'
          runbook_url: docs/runbook.md#cfnotconnected

      - alert: CFLeftInMaintenance
        # Condition: A coupling facility is in maintenance mode
        # The range keeps a restart of the exporter from starting the day again.
        expr: max by (sysplex, cf) (last_over_time(sysplex_cf_maintenance[15m])) == 1
        for: 24h
        keep_firing_for: 15m
        labels: {severity: warning}
        annotations:
          summary: 'Coupling facility {{ $labels.cf }} of {{ $labels.sysplex }} has been in maintenance mode for over 24 hours'
          description: 'No structure can rebuild or duplex into it, and CFStructureNotDuplexed is silent. See D XCF,CF,CFNAME={{ $labels.cf }}.'
          runbook_url: docs/runbook.md#cfleftinmaintenance

      - alert: CFStorageLow
        # Condition: Under 10% of a coupling facility's storage is free
        expr: |
          min by (sysplex, cf) (sysplex_cf_storage_free_bytes / (sysplex_cf_storage_size_bytes > 0)) < 0.1
          unless on (sysplex, cf) sysplex_cf_maintenance == 1
        for: 15m
        keep_firing_for: 15m
        labels: {severity: warning}
        annotations:
          summary: 'Coupling facility {{ $labels.cf }} of {{ $labels.sysplex }} has {{ $value | humanizePercentage }} of its storage free'
          description: Structures may be unable to grow or to rebuild into it. See D CF.
          runbook_url: docs/runbook.md#cfstoragelow

  - name: sysplex-ims
    rules:
      - alert: IMSQueueEntriesRunOutFirst
        # Condition: 60% of a queue structure's entries are used, and the rest will run out before its elements reach
        #   OVFLWMAX
        expr: |
          max by (sysplex, structure) (
            sysplex_ims_queue_entries_used / sysplex_ims_queue_entries_capacity >= 0.6
            and sysplex_health_entries_run_out_first == 1
          )
        for: 2m
        keep_firing_for: 6m
        labels: {severity: critical}
        annotations:
          summary: '{{ $labels.structure }} in {{ $labels.sysplex }} has used {{ $value | humanizePercentage }} of its entries, which will run out before overflow starts'
          description: 'CQS watches only elements and will not react. See /CQQUERY STATISTICS STRUCTURE {{ $labels.structure }}; drain the queues or enlarge it.'
          runbook_url: docs/runbook.md#imsqueueentriesrunoutfirst

      - alert: IMSQueueNearOverflow
        # Condition: The share of elements in use is within 10 points of OVFLWMAX, or above it
        expr: |
          max by (sysplex, structure) (
            sysplex_ims_queue_elements_used / sysplex_ims_queue_elements_capacity
            >= sysplex_health_overflow_threshold_ratio - 0.1
          )
        for: 5m
        keep_firing_for: 15m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.structure }} in {{ $labels.sysplex }} has used {{ $value | humanizePercentage }} of its elements, near or over OVFLWMAX'
          description: At OVFLWMAX, CQS grows the structure if it can, and else moves or refuses the largest queues.
          runbook_url: docs/runbook.md#imsqueuenearoverflow

      - alert: IMSQueueInOverflow
        # Condition: A queue structure is in overflow
        expr: |
          max by (sysplex, structure) (
              sysplex_ims_queue_overflow_active
            or
              # While the command that would show its end fails, the incident is not over.
              last_over_time(sysplex_ims_queue_overflow_active[6h]) unless on (sysplex, structure) sysplex_ims_queue_overflow_active
              and on (job, instance, sysplex) (
                sysplex_exporter_source_info
                and on (job, instance, source) sysplex_exporter_source_command_up{command="/DIS STRUCTURE ALL"} == 0
              )
          ) == 1
        for: 1m
        keep_firing_for: 6m
        labels: {severity: critical}
        annotations:
          summary: '{{ $labels.structure }} in {{ $labels.sysplex }} is in overflow'
          description: /DIS OVERFLOWQ STRUCTURE ALL names the queues. Without an overflow structure, puts to them are rejected.
          runbook_url: docs/runbook.md#imsqueueinoverflow

      - alert: IMSQueueOverflowLogged
        # Condition: In the last 600 seconds, CQS has logged that a queue structure went into overflow
        # No page, since the text of that message is not confirmed.
        expr: min by (sysplex, structure) (time() - sysplex_cf_structure_event_timestamp_seconds{event="overflow_started"}) < 600
        for: 0m
        keep_firing_for: 15m
        labels: {severity: warning}
        annotations:
          summary: 'The log said {{ $value | humanizeDuration }} ago that {{ $labels.structure }} in {{ $labels.sysplex }} went into overflow'
          description: /DIS STRUCTURE ALL shows whether it still is, and /DIS OVERFLOWQ STRUCTURE ALL names the queues.
          runbook_url: docs/runbook.md#imsqueueoverflowlogged

      - alert: IMSQueueUnavailable
        # Condition: IMS does not show a queue structure as both CONNECTED and AVAILABLE
        expr: |
          min by (sysplex, structure) (
              sysplex_ims_queue_available
            or
              # While the command that would show its end fails, the incident is not over.
              last_over_time(sysplex_ims_queue_available[6h]) unless on (sysplex, structure) sysplex_ims_queue_available
              and on (job, instance, sysplex) (
                sysplex_exporter_source_info
                and on (job, instance, source) sysplex_exporter_source_command_up{command="/DIS STRUCTURE ALL"} == 0
              )
          ) == 0
        # Long enough for CQS to restart.
        for: 4m
        keep_firing_for: 6m
        labels: {severity: critical}
        annotations:
          summary: '{{ $labels.structure }} in {{ $labels.sysplex }} has been unavailable to IMS for over 4 minutes'
          description: IMS can neither queue nor schedule its transactions. See /DIS STRUCTURE ALL and /DIS CQS.
          runbook_url: docs/runbook.md#imsqueueunavailable

      - alert: IMSQueueDefinitionsMissing
        # Condition: No `definitions` source gives a queue structure's OVFLWMAX, so the alerts assume the default
        expr: |
          count by (sysplex) (
            group by (sysplex, structure) (sysplex_health_overflow_threshold_ratio unless sysplex_ims_queue_overflow_threshold_ratio)
          )
        for: 1h
        labels: {severity: info}
        annotations:
          summary: 'OVFLWMAX is unknown for {{ $value }} IMS structure(s) in {{ $labels.sysplex }}, so the alerts assume 70'
          description: Add a definitions source that holds the CQSSGxxx member.
          runbook_url: docs/runbook.md#imsqueuedefinitionsmissing

  - name: sysplex-mq
    rules:
      - alert: MQStructureFailed
        # Condition: An MQ structure has failed or is being recovered
        expr: max by (sysplex, qsg, cfstruct, structure) (sysplex_mq_structure_failed) == 1
        for: 1m
        keep_firing_for: 6m
        labels: {severity: critical}
        annotations:
          summary: 'MQ structure {{ $labels.cfstruct }} of {{ $labels.qsg }} has failed or is being recovered'
          description: 'Its shared queues are unavailable. See DISPLAY CFSTATUS({{ $labels.cfstruct }}).'
          runbook_url: docs/runbook.md#mqstructurefailed

      - alert: MQSMDSFailed
        # Condition: A shared message data set has failed or is being recovered
        expr: |
          max by (sysplex, qsg, cfstruct, structure, qmgr) (
              sysplex_mq_smds_failed
            or
              # While the command that would show its end fails, the incident is not over.
              last_over_time(sysplex_mq_smds_failed[6h]) unless on (sysplex, qsg, cfstruct, structure, qmgr) sysplex_mq_smds_failed
              and on (job, instance, sysplex) (
                sysplex_exporter_source_info
                and on (job, instance, source) sysplex_exporter_source_command_up{command="DISPLAY CFSTATUS(*) TYPE(SMDS)"} == 0
              )
          ) == 1
        for: 1m
        keep_firing_for: 6m
        labels: {severity: critical}
        annotations:
          summary: 'The SMDS of {{ $labels.qmgr }} for {{ $labels.cfstruct }} has failed or is being recovered'
          description: 'Messages offloaded to it cannot be read. See DISPLAY CFSTATUS({{ $labels.cfstruct }}) TYPE(SMDS).'
          runbook_url: docs/runbook.md#mqsmdsfailed

      - alert: MQStructureConnectionFailed
        # Condition: A queue manager's connection to a structure has failed
        expr: max by (sysplex, qsg, cfstruct, structure, qmgr) (sysplex_mq_structure_connection_failed) == 1
        for: 10m
        keep_firing_for: 15m
        labels: {severity: warning}
        annotations:
          summary: 'The connection of {{ $labels.qmgr }} to {{ $labels.cfstruct }} of {{ $labels.qsg }} has been FAILED for over 10 minutes'
          description: 'Its applications cannot use those shared queues. See DISPLAY CFSTATUS({{ $labels.cfstruct }}) TYPE(CONNECT).'
          runbook_url: docs/runbook.md#mqstructureconnectionfailed

      - alert: MQQueueFull
        # Condition: A shared queue holds 95% of its MAXDEPTH
        expr: max by (sysplex, qsg, queue) (sysplex_mq_queue_depth / (sysplex_mq_queue_max_depth > 0)) >= 0.95
        for: 0m
        keep_firing_for: 6m
        labels: {severity: critical}
        annotations:
          summary: '{{ $labels.queue }} of {{ $labels.qsg }} is at {{ $value | humanizePercentage }} of its MAXDEPTH'
          description: 'At 100% each put fails. DISPLAY QSTATUS({{ $labels.queue }}) CURDEPTH IPPROCS shows whether anything reads it.'
          runbook_url: docs/runbook.md#mqqueuefull

      - alert: MQQueueNearlyFull
        # Condition: A shared queue holds 80% of its MAXDEPTH
        expr: max by (sysplex, qsg, queue) (sysplex_mq_queue_depth / (sysplex_mq_queue_max_depth > 0)) >= 0.8
        for: 10m
        keep_firing_for: 15m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.queue }} of {{ $labels.qsg }} is at {{ $value | humanizePercentage }} of its MAXDEPTH'
          description: 'DISPLAY QSTATUS({{ $labels.queue }}) CURDEPTH IPPROCS shows whether anything reads it.'
          runbook_url: docs/runbook.md#mqqueuenearlyfull

      - alert: MQActiveLogsFillingUp
        # Condition: 65% of a queue manager's active logs are full and not yet archived
        expr: max by (sysplex, qsg, qmgr) (sysplex_mq_log_data_sets_awaiting_offload / (sysplex_mq_log_data_sets > 0)) >= 0.65
        for: 1m
        keep_firing_for: 6m
        labels: {severity: critical}
        annotations:
          summary: '{{ $value | humanizePercentage }} of the active logs of {{ $labels.qmgr }} are full and not yet archived'
          description: At 100% the queue manager stops all work that needs its log. DISPLAY LOG shows the offload task.
          runbook_url: docs/runbook.md#mqactivelogsfillingup

      - alert: MQArchivingBehind
        # Condition: 40% of a queue manager's active logs are full and not yet archived
        expr: max by (sysplex, qsg, qmgr) (sysplex_mq_log_data_sets_awaiting_offload / (sysplex_mq_log_data_sets > 0)) >= 0.4
        for: 15m
        keep_firing_for: 15m
        labels: {severity: warning}
        annotations:
          summary: '{{ $value | humanizePercentage }} of the active logs of {{ $labels.qmgr }} are full and not yet archived'
          description: Archiving has stopped, or is slower than logging. DISPLAY LOG shows the offload task.
          runbook_url: docs/runbook.md#mqarchivingbehind

      - alert: MQBackupOld
        # Condition: A recoverable structure's backup is over 24 hours old or dated in the future, or it has none
        # The value is the age, 0 for no backup at all, or -1 for a date that cannot be right.
        expr: |
          (
            time() - max by (sysplex, qsg, cfstruct, structure) (sysplex_mq_structure_backup_timestamp_seconds) > 24 * 3600
            unless on (sysplex, qsg, cfstruct) sysplex_mq_structure_recoverable == 0
          ) or (
            max by (sysplex, qsg, cfstruct, structure) (sysplex_mq_structure_backed_up) == 0
            and on (sysplex, qsg, cfstruct) sysplex_mq_structure_recoverable == 1
          ) or (
            -max by (sysplex, qsg, cfstruct, structure) (sysplex_mq_structure_backed_up == 1)
            unless on (sysplex, qsg, cfstruct) sysplex_mq_structure_backup_timestamp_seconds < time() + 24 * 3600
            unless on (sysplex, qsg, cfstruct) sysplex_mq_structure_recoverable == 0
          )
        for: 15m
        keep_firing_for: 15m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.cfstruct }} of {{ $labels.qsg }} {{ if gt $value 0.0 }}was last backed up {{ $value | humanizeDuration }} ago{{ else if $value }}has a backup that is dated in the future{{ else }}is recoverable but was never backed up{{ end }}'
          description: 'Run BACKUP CFSTRUCT({{ $labels.cfstruct }}), and find out why the scheduled backup does not.'
          runbook_url: docs/runbook.md#mqbackupold

      - alert: MQDataOutgrowsLogs
        # Condition: A structure and its data sets hold over 80% of the smallest member's log capacity
        expr: |
          sum by (sysplex, qsg, cfstruct, structure) (
              max by (sysplex, qsg, cfstruct, structure) (sysplex_mq_structure_size_bytes * sysplex_mq_structure_storage_used_ratio)
            or
              max by (sysplex, qsg, cfstruct, structure, qmgr) (sysplex_mq_smds_blocks_used * sysplex_mq_smds_block_size_bytes)
          )
          # Any member may take the backup, so the smallest log counts.
          / on (sysplex, qsg) group_left () min by (sysplex, qsg) (sysplex_mq_log_recoverable_bytes > 0)
          > 0.8
          unless on (sysplex, qsg, cfstruct) (sysplex_mq_structure_recoverable == 0 or sysplex_mq_structure_size_bytes{cfstruct="CSQ_ADMIN"})
        for: 15m
        keep_firing_for: 15m
        labels: {severity: warning}
        annotations:
          summary: 'The data in {{ $labels.cfstruct }} of {{ $labels.qsg }} is {{ $value | humanizePercentage }} of what the logs can hold'
          description: A backup that does not fit the active and archive logs cannot be recovered. Drain the queues, or raise MAXARCH.
          runbook_url: docs/runbook.md#mqdataoutgrowslogs

      - alert: MQBackupOutgrowsLogs
        # Condition: At the rate of the last 6 hours, a member has written over 80% of its log capacity since the
        #   backup. It underestimates until Prometheus has 6 hours of data
        # An estimate: the backup's age, times the share of its logs that the busiest member writes each second.
        expr: |
          (time() - max by (sysplex, qsg, cfstruct, structure) (sysplex_mq_structure_backup_timestamp_seconds))
          * on (sysplex, qsg) group_left ()
            max by (sysplex, qsg) (rate(sysplex_mq_log_written_bytes_total[6h]) / (sysplex_mq_log_recoverable_bytes > 0))
          > 0.8
          unless on (sysplex, qsg, cfstruct) sysplex_mq_structure_recoverable == 0
        for: 15m
        keep_firing_for: 15m
        labels: {severity: warning}
        annotations:
          summary: 'About {{ $value | humanizePercentage }} of the logs of {{ $labels.qsg }} has been written since {{ $labels.cfstruct }} was backed up'
          description: 'Past 100% it cannot be recovered. Run BACKUP CFSTRUCT({{ $labels.cfstruct }}) now.'
          runbook_url: docs/runbook.md#mqbackupoutgrowslogs

      - alert: MQSMDSNearlyFull
        # Condition: 90% of a shared message data set's blocks are used
        expr: |
          max by (sysplex, qsg, cfstruct, structure, qmgr) (sysplex_mq_smds_blocks_used / (sysplex_mq_smds_blocks_capacity > 0))
          >= 0.9
        for: 15m
        keep_firing_for: 15m
        labels: {severity: warning}
        annotations:
          summary: 'The SMDS of {{ $labels.qmgr }} for {{ $labels.cfstruct }} is {{ $value | humanizePercentage }} full'
          description: 'DISPLAY SMDSCONN(*) CFSTRUCT({{ $labels.cfstruct }}) shows whether it can still expand.'
          runbook_url: docs/runbook.md#mqsmdsnearlyfull

      - alert: MQSMDSBufferWaits
        # Condition: Requests had to wait for a buffer of a shared message data set. Either the display has shown it for
        #   15 minutes of the last 2 hours, or SMF has
        # MQ starts the figure afresh in each statistics interval, so the ranges reach back into the one before.
        expr: |
          -min by (sysplex, qsg, cfstruct, structure, qmgr) (min_over_time(sysplex_mq_smds_buffers_lowest_free[35m])) > 0
          and count_over_time((min by (sysplex, qsg, cfstruct, structure, qmgr) (sysplex_mq_smds_buffers_lowest_free) < 0)[2h:1m]) >= 15
          or -min by (sysplex, qsg, cfstruct, structure, qmgr) (min_over_time(sysplex_mq_smds_interval_buffers_lowest_free[35m])) > 0
        for: 0m
        keep_firing_for: 15m
        labels: {severity: warning}
        annotations:
          summary: 'Up to {{ $value }} request(s) at once waited for an SMDS buffer of {{ $labels.cfstruct }} on {{ $labels.qmgr }}'
          description: See DISPLAY USAGE TYPE(SMDS), and raise DSBUFS.
          runbook_url: docs/runbook.md#mqsmdsbufferwaits

      - alert: MQGetsScan
        # Condition: A queue took over 100 list reads or skipped messages for each message returned, and returned at
        #   least 10
        # A scan shows as list reads on a shared queue, and as skipped messages on a private one.
        expr: |
          max by (sysplex, qsg, qmgr, queue) (
              (sysplex_mq_queue_list_reads > sysplex_mq_queue_messages_skipped or sysplex_mq_queue_messages_skipped or sysplex_mq_queue_list_reads)
              / (sysplex_mq_queue_gets_valid >= 10)
            # Polling an empty queue also reads a list for each get.
            unless
              sysplex_mq_queue_list_reads + sysplex_mq_queue_messages_skipped
              < 10 * (sysplex_mq_queue_gets_specific + sysplex_mq_queue_gets_next)
          ) > 100
        for: 15m
        keep_firing_for: 15m
        labels: {severity: warning}
        annotations:
          summary: 'Gets from {{ $labels.queue }} on {{ $labels.qmgr }} take {{ $value | printf "%.0f" }} reads for each message returned'
          description: A selector or an unindexed match scans the queue. Select by MsgId or CorrelId, with the matching INDXTYPE.
          runbook_url: docs/runbook.md#mqgetsscan

      - alert: MQNoIdleAdapter
        # Condition: A channel initiator had no idle adapter in its last SMF interval
        expr: max by (sysplex, qsg, qmgr) (sysplex_mq_adapters_idle) == 0
        for: 15m
        keep_firing_for: 15m
        labels: {severity: warning}
        annotations:
          summary: 'The channel initiator of {{ $labels.qmgr }} had no idle adapter in its last SMF interval'
          description: Channels may wait for an adapter. Look for gets that scan before adding adapters.
          runbook_url: docs/runbook.md#mqnoidleadapter

      - alert: MQAdminStructureTooSmall
        # Condition: CSQ_ADMIN has under 1000 entries for each queue manager. With auto-alter, it must also be at its
        #   maximum size
        # MQ wants 1000 entries for each member. With auto-alter, it judges by the maximum size.
        expr: |
          (
              max by (sysplex, qsg, structure) (sysplex_mq_structure_entries_capacity{cfstruct="CSQ_ADMIN"})
              * on (sysplex, structure) group_left () min by (sysplex, structure) (
                sysplex_cf_structure_max_size_bytes / sysplex_cf_structure_size_bytes
                and on (sysplex, structure) sysplex_cf_structure_auto_alter == 1
              )
            or
              max by (sysplex, qsg, structure) (sysplex_mq_structure_entries_capacity{cfstruct="CSQ_ADMIN"})
          )
          / on (sysplex, qsg) group_left ()
            count by (sysplex, qsg) (group by (sysplex, qsg, qmgr) (sysplex_mq_structure_connection_active))
          < 1000
        for: 15m
        keep_firing_for: 15m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.structure }} has {{ $value | printf "%.0f" }} entries for each member, of the 1000 that MQ needs'
          description: The next queue manager to start may end with CSQE022E. Enlarge the structure.
          runbook_url: docs/runbook.md#mqadminstructuretoosmall

      - alert: MQLogSizeUnknown
        # Condition: A group with a recoverable structure has no known log capacity
        expr: |
          group by (sysplex, qsg) (sysplex_mq_structure_recoverable == 1)
          unless on (sysplex, qsg) sysplex_mq_log_recoverable_bytes
        for: 1h
        labels: {severity: info}
        annotations:
          summary: 'The log capacity of {{ $labels.qsg }} is unknown, so nothing checks that its backups fit'
          description: Set log_size and active_logs on its mq source.
          runbook_url: docs/runbook.md#mqlogsizeunknown

  - name: sysplex-broker
    rules:
      - alert: BrokerDispatchBacklog
        # Condition: The jobs in the state RESOURCE_ALLOCATION_RECEIVED are over 10 times the `execute` threads, which
        #   are taken as 20 if the source has no `properties`
        # Without the properties, the cap is the built-in 20.
        expr: |
          max by (broker) (sysplex_broker_jobs{state="RESOURCE_ALLOCATION_RECEIVED"})
          > 10 * (
            max by (broker) (sysplex_broker_action_threads_max{action="execute"})
            or 20 * group by (broker) (sysplex_broker_jobs)
          )
        for: 10m
        keep_firing_for: 6m
        labels: {severity: critical}
        annotations:
          summary: '{{ $value | printf "%.0f" }} jobs of {{ $labels.broker }} wait for an execute thread, far more than there are threads'
          description: Look first at the run queue on the agents and at the busy threads of the dispatcher. With few agents, more threads make it worse.
          runbook_url: docs/runbook.md#brokerdispatchbacklog

      - alert: BrokerStalled
        # Condition: At least 50 jobs wait, none runs, and none has finished in the last 10 minutes
        # A state without a name may be one of finished jobs, so a rise in it counts too.
        expr: |
          max by (broker) (sum by (job, instance, broker) (sysplex_broker_jobs{phase="waiting"})) >= 50
          unless on (broker) sysplex_broker_jobs{phase="running"} > 0
          unless on (broker) delta(sysplex_broker_jobs{phase=~"finished|unknown"}[10m]) > 0
        for: 15m
        keep_firing_for: 15m
        labels: {severity: warning}
        annotations:
          summary: '{{ $value | printf "%.0f" }} jobs of {{ $labels.broker }} wait, and none runs or finishes'
          description: The broker dashboard shows their state. Check that the agents are linked, and that the broker runs.
          runbook_url: docs/runbook.md#brokerstalled

      - alert: BrokerJobsWaitingLong
        # Condition: A waiting job was submitted over an hour ago
        expr: time() - min by (broker) (sysplex_broker_oldest_job_submit_timestamp_seconds{phase="waiting"}) > 3600
        for: 15m
        keep_firing_for: 15m
        labels: {severity: warning}
        annotations:
          summary: 'The oldest waiting job of {{ $labels.broker }} was submitted {{ $value | humanizeDuration }} ago'
          description: The broker dashboard shows its state, and whether one job waits or many.
          runbook_url: docs/runbook.md#brokerjobswaitinglong

      - alert: BrokerCleanupStalled
        # Condition: A finished job is past its maximum age by more than a day plus one cleanup interval. The source's
        #   `properties` must state that age
        # The value is how long the oldest finished job is overdue. Its age counts from submission, hence a day's grace.
        expr: |
          max by (broker) (
              time() - sysplex_broker_oldest_job_submit_timestamp_seconds{state="SUCCEEDED_EXECUTION"}
              - ignoring (state, phase) group_left () sysplex_broker_successful_jobs_max_age_seconds
            or
              time() - sysplex_broker_oldest_job_submit_timestamp_seconds{phase="finished"}
              - ignoring (state, phase) group_left () (
                sysplex_broker_successful_jobs_max_age_seconds > sysplex_broker_unsuccessful_jobs_max_age_seconds
                or sysplex_broker_unsuccessful_jobs_max_age_seconds >= sysplex_broker_successful_jobs_max_age_seconds
              )
          )
          > 24 * 3600 + (max by (broker) (sysplex_broker_cleanup_interval_seconds) or 0 * group by (broker) (sysplex_broker_jobs))
        for: 1h
        keep_firing_for: 15m
        labels: {severity: warning}
        annotations:
          summary: 'A finished job of {{ $labels.broker }} is {{ $value | humanizeDuration }} overdue for archiving'
          description: JOB_BROKER_JOBS grows until the cleanup runs again.
          runbook_url: docs/runbook.md#brokercleanupstalled

      - alert: BrokerStatesUnmapped
        # Condition: Some state codes have no name, and no code is named RESOURCE_ALLOCATION_RECEIVED
        expr: |
          count by (broker) (group by (broker, state) (sysplex_broker_jobs{state=~"code_.*"}))
          unless on (broker) sysplex_broker_jobs{state="RESOURCE_ALLOCATION_RECEIVED"}
        for: 1h
        labels: {severity: info}
        annotations:
          summary: '{{ $value }} state code(s) of {{ $labels.broker }} have no name, so BrokerDispatchBacklog cannot fire'
          description: Map at least RESOURCE_ALLOCATION_RECEIVED in the states of the source.
          runbook_url: docs/runbook.md#brokerstatesunmapped

  # SMF arrives late and definitions change seldom, so those two kinds of source never page.
  - name: sysplex-exporter
    rules:
      - alert: SysplexSourceDown
        # Condition: A source fails on every exporter that has it. This leaves out the kinds `mq-smf` and `definitions`
        # Long enough for one retry at five minutes, and short enough to page before values expire at fifteen.
        expr: |
          max by (source, kind, sysplex) (
            sysplex_exporter_source_up
            * ignoring (kind, sysplex) group_right () sysplex_exporter_source_info{kind!~"mq-smf|definitions"}
          ) == 0
        for: 6m
        labels: {severity: critical}
        annotations:
          summary: 'No exporter can poll the {{ $labels.kind }} source {{ $labels.source }}'
          description: Its values will expire, and alerts on them will then resolve whatever the truth. The status page has the error.
          runbook_url: docs/runbook.md#sysplexsourcedown

      - alert: SysplexSourceFailing
        # Condition: A source fails on an exporter, and SysplexSourceDown does not cover it
        expr: |
          max by (instance, source, kind, sysplex) (
            sysplex_exporter_source_up * ignoring (kind, sysplex) group_right () sysplex_exporter_source_info
          ) == 0
          # What is left is SMF, definitions, and one exporter of a pair.
          unless on (source, kind, sysplex) max by (source, kind, sysplex) (
            sysplex_exporter_source_up
            * ignoring (kind, sysplex) group_right () sysplex_exporter_source_info{kind!~"mq-smf|definitions"}
          ) == 0
        for: 6m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.instance }} cannot poll the {{ $labels.kind }} source {{ $labels.source }}'
          description: The status page of that exporter has the error.
          runbook_url: docs/runbook.md#sysplexsourcefailing

      - alert: SysplexDataExpiring
        # Condition: A source's data is older than 80% of its `max_age`. This leaves out the kinds `mq-smf` and
        #   `definitions`
        expr: |
          min by (source, kind, sysplex) (
            (time() - sysplex_exporter_source_data_timestamp_seconds) / sysplex_exporter_source_max_age_seconds
            * ignoring (kind, sysplex) group_right () sysplex_exporter_source_info{kind!~"mq-smf|definitions"}
          ) > 0.8
        for: 0m
        labels: {severity: critical}
        annotations:
          summary: 'The data of {{ $labels.source }} has reached {{ $value | humanizePercentage }} of its max_age'
          description: At 100% its values vanish, and alerts on them resolve whatever the truth. Check what produces the data, and its timezone.
          runbook_url: docs/runbook.md#sysplexdataexpiring

      - alert: SysplexDataStale
        # Condition: The data of a source without `max_age` is an hour old, or SMF data is 26 hours old. This leaves out
        #   the kind `definitions`
        expr: |
          min by (source, kind, sysplex) (
            (time() - sysplex_exporter_source_data_timestamp_seconds)
            * ignoring (kind, sysplex) group_right () sysplex_exporter_source_info{kind="mq-smf"}
          ) > 26 * 3600
          or
          min by (source, kind, sysplex) (
            (time() - sysplex_exporter_source_data_timestamp_seconds unless sysplex_exporter_source_max_age_seconds)
            * ignoring (kind, sysplex) group_right () sysplex_exporter_source_info{kind!~"mq-smf|definitions"}
          ) > 3600
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: 'The data of {{ $labels.source }} is {{ $value | humanizeDuration }} old'
          description: Alerts and dashboards show the past. Check the job that writes the file.
          runbook_url: docs/runbook.md#sysplexdatastale

      - alert: SysplexSourceCommandFailing
        # Condition: A source's main command works, but one of its side commands fails
        expr: max by (source, command) (sysplex_exporter_source_command_up == 0 and ignoring (command) sysplex_exporter_source_up == 1)
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.command }} fails on {{ $labels.source }}'
          description: The series of that command are missing, and so are their alerts. Run sysplex-exporter doctor.
          runbook_url: docs/runbook.md#sysplexsourcecommandfailing

      - alert: SysplexLinesNotUnderstood
        # Condition: Some lines of a reply were not understood, and were skipped
        expr: max by (source) (sysplex_exporter_source_unread_lines) > 0
        for: 1h
        labels: {severity: info}
        annotations:
          summary: '{{ $value }} line(s) from {{ $labels.source }} were not understood'
          description: Values on those lines are missing. The status page shows them.
          runbook_url: docs/runbook.md#sysplexlinesnotunderstood

      - alert: SysplexEventsMissed
        # Condition: In the last hour, an `events` source has noticed a gap in its log
        expr: min by (source) (time() - sysplex_exporter_source_gap_timestamp_seconds) < 3600
        for: 0m
        labels: {severity: info}
        annotations:
          summary: '{{ $labels.source }} noticed a gap in its log {{ $value | humanizeDuration }} ago'
          description: Events in the gap raised no alert. The status page has the cause.
          runbook_url: docs/runbook.md#sysplexeventsmissed

      - alert: SysplexConfigReloadFailed
        # Condition: An exporter refused a changed config, and runs on the old one
        expr: max by (instance) (sysplex_exporter_config_last_reload_successful) == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.instance }} refused its new config and runs on the old one'
          description: It would not survive a restart. Run sysplex-exporter --config.file FILE --config.check.
          runbook_url: docs/runbook.md#sysplexconfigreloadfailed

      # An exporter is known by what it has served, not by a job name.
      - alert: SysplexExporterDown
        # Condition: An exporter seen in the last 3 days cannot be scraped, and no other has its sources
        expr: |
          count by (job, instance) (
            last_over_time(sysplex_exporter_source_info[3d])
            and on (job, instance) up == 0
            unless on (source, kind, sysplex) sysplex_exporter_source_info
          )
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: '{{ $labels.instance }} cannot be scraped, and no other exporter serves {{ $value }} of its sources'
          description: Alerts on its data will resolve for lack of data, not because the trouble ended.
          runbook_url: docs/runbook.md#sysplexexporterdown

      - alert: SysplexExporterRedundancyLost
        # Condition: An exporter seen in the last 3 days cannot be scraped, but another has its sources
        expr: |
          count by (job, instance) (
            last_over_time(sysplex_exporter_source_info[3d])
            and on (job, instance) up == 0
            and on (source, kind, sysplex) sysplex_exporter_source_info
          )
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: '{{ $labels.instance }} cannot be scraped; another exporter still serves {{ $value }} of its sources'
          description: Restart it before the other one fails too.
          runbook_url: docs/runbook.md#sysplexexporterredundancylost

      - alert: SysplexSourceVanished
        # Condition: A source was served in the last day, and no exporter that served it is still a target of Prometheus
        # If one is, then either it is down, which has its own alert, or somebody has taken the source out of its config.
        expr: |
          group by (source, kind, sysplex) (last_over_time(sysplex_exporter_source_info[1d]))
          unless on (source, kind, sysplex) (last_over_time(sysplex_exporter_source_info[1d]) and on (job, instance) up)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: 'No exporter has served the {{ $labels.kind }} source {{ $labels.source }} for over 5 minutes, and its target is gone'
          description: Alerts on its data have resolved for lack of data. Look for the exporter in Prometheus's service discovery.
          runbook_url: docs/runbook.md#sysplexsourcevanished

      - alert: SysplexExporterAbsent
        # Condition: Prometheus has no data from any exporter
        expr: absent(sysplex_exporter_build_info)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Prometheus has no data from any sysplex-exporter
          description: No other alert of this file can be trusted. Check the exporter and the scrape config.
          runbook_url: docs/runbook.md#sysplexexporterabsent
