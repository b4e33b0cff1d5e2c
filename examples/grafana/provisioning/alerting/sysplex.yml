# Generated from examples/prometheus/alerts.yml by scripts/regenerate. Do not edit.
apiVersion: 1
groups:
- orgId: 1
  name: sysplex-structures
  folder: Sysplex
  interval: 30s
  rules:
  - uid: CFStructureNearlyFull
    title: CFStructureNearlyFull
    condition: C
    for: 10m
    keepFiringFor: 15m
    missing_series_evals_to_resolve: 30
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: '{{ $labels.structure }} in {{ $labels.sysplex }} is {{ $values.A.Value | humanizePercentage }} full, at or over its FULLTHRESHOLD', description: 'D XCF,STR,STRNAME={{ $labels.structure }} shows the counts. Restart what drains it, or enlarge it.', runbook_url: docs/runbook.md#cfstructurenearlyfull}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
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
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: CFStructureFull
    title: CFStructureFull
    condition: C
    for: 0m
    keepFiringFor: 6m
    missing_series_evals_to_resolve: 12
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: critical}
    annotations: {summary: '{{ $labels.structure }} in {{ $labels.sysplex }} is {{ $values.A.Value | humanizePercentage }} full', description: 'Requests fail once any pool is used up. D XCF,STR,STRNAME={{ $labels.structure }} shows the counts, and the room to alter it.', runbook_url: docs/runbook.md#cfstructurefull}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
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
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: CFStructureFillingFast
    title: CFStructureFillingFast
    condition: C
    for: 0m
    keepFiringFor: 6m
    missing_series_evals_to_resolve: 12
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: critical}
    annotations: {summary: '{{ $labels.structure }} in {{ $labels.sysplex }} is {{ $values.A.Value | humanizePercentage }} full, and fills within 7 minutes at this rate', description: 'Restart what drains it, or hold back what fills it. D XCF,STR,STRNAME={{ $labels.structure }} shows the room to alter it.', runbook_url: docs/runbook.md#cfstructurefillingfast}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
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
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: CFStructureFillingUp
    title: CFStructureFillingUp
    condition: C
    for: 10m
    keepFiringFor: 15m
    missing_series_evals_to_resolve: 30
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: '{{ $labels.structure }} in {{ $labels.sysplex }} is {{ $values.A.Value | humanizePercentage }} full, and fills within an hour at this rate', description: Work arrives faster than it leaves. Find the consumer that stopped or slowed., runbook_url: docs/runbook.md#cfstructurefillingup}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
        expr: |
          max by (sysplex, structure) (
            sysplex_health_fullness_ratio > 0.5
            and predict_linear(sysplex_health_fullness_ratio[30m], 3600) >= 1
            # Still rising at each poll, so that one step is no trend.
            and sysplex_health_fullness_ratio > sysplex_health_fullness_ratio offset 7m
            unless sysplex_health_can_grow == 1
            unless sysplex_health_sawtooth
          )
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: CFStructureWasFull
    title: CFStructureWasFull
    condition: C
    for: 0m
    keepFiringFor: 15m
    missing_series_evals_to_resolve: 30
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: 'The log said {{ $values.A.Value | humanizeDuration }} ago that {{ $labels.structure }} in {{ $labels.sysplex }} was full', description: 'Work may have been refused, even if no poll saw it. D XCF,STR,STRNAME={{ $labels.structure }} shows how full it is now.', runbook_url: docs/runbook.md#cfstructurewasfull}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: A, expr: 'min by (sysplex, structure) (time() - sysplex_cf_structure_event_timestamp_seconds{event="full"}) < 600', instant: true, range: false}
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: CFStructureAlterFailed
    title: CFStructureAlterFailed
    condition: C
    for: 6m
    keepFiringFor: 15m
    missing_series_evals_to_resolve: 30
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: 'An alter of {{ $labels.structure }} in {{ $labels.sysplex }} missed its target, and it is {{ $values.A.Value | humanizePercentage }} full', description: 'Do not count on it to grow. D CF shows the free space, and D XCF,STR,STRNAME={{ $labels.structure }} its maximum size.', runbook_url: docs/runbook.md#cfstructurealterfailed}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
        expr: |
          max by (sysplex, structure) (sysplex_health_fullness_ratio >= sysplex_health_threshold_ratio)
          and on (sysplex, structure) time() - sysplex_cf_structure_event_timestamp_seconds{event="alter_failed"} < 600
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: CFStructureFailed
    title: CFStructureFailed
    condition: C
    for: 1m
    keepFiringFor: 6m
    missing_series_evals_to_resolve: 12
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: critical}
    annotations: {summary: '{{ $labels.structure }} in {{ $labels.sysplex }} has failed in {{ $labels.cf }}', description: 'D XCF,STR,STRNAME={{ $labels.structure }} shows whether a rebuild is under way.', runbook_url: docs/runbook.md#cfstructurefailed}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: A, expr: 'max by (sysplex, structure, cf) (sysplex_cf_structure_failed) == 1', instant: true, range: false}
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: CFStructureNotDuplexed
    title: CFStructureNotDuplexed
    condition: C
    for: 15m
    keepFiringFor: 15m
    missing_series_evals_to_resolve: 30
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: '{{ $labels.structure }} in {{ $labels.sysplex }} has DUPLEX(ENABLED) but only one instance', description: Check that a second CF in its PREFLIST is connected and has room., runbook_url: docs/runbook.md#cfstructurenotduplexed}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
        expr: |
          max by (sysplex, structure) (sysplex_cf_structure_duplexed) == 0
          and on (sysplex, structure) sysplex_cf_structure_info{duplex="enabled"}
          and on (sysplex, structure) sysplex_cf_structure_allocated == 1
          # Emptying a CF for maintenance stops duplexing on purpose.
          unless on (sysplex) sysplex_cf_maintenance == 1
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: CFStructureConnectorFailed
    title: CFStructureConnectorFailed
    condition: C
    for: 15m
    keepFiringFor: 15m
    missing_series_evals_to_resolve: 30
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: '{{ $labels.structure }} in {{ $labels.sysplex }} has {{ $values.A.Value }} failed connector(s)', description: 'D XCF,STR,STRNAME={{ $labels.structure }} names the job. Restart it, so that it recovers what it holds.', runbook_url: docs/runbook.md#cfstructureconnectorfailed}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
        expr: |
          sum by (sysplex, structure) (
            max by (sysplex, structure, state) (sysplex_cf_structure_connections{state=~"failed_persistent|failing"})
          ) > 0
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: CFStructureConnectivityLost
    title: CFStructureConnectivityLost
    condition: C
    for: 1m
    keepFiringFor: 6m
    missing_series_evals_to_resolve: 12
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: critical}
    annotations: {summary: '{{ $values.A.Value }} connector(s) cannot reach {{ $labels.structure }} in {{ $labels.sysplex }}', description: 'D XCF,STR,STRNAME={{ $labels.structure }} marks them with &. Run D CF on their systems.', runbook_url: docs/runbook.md#cfstructureconnectivitylost}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: A, expr: 'max by (sysplex, structure) (sysplex_cf_structure_connections{state="lost_connectivity"}) > 0', instant: true, range: false}
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: CFPolicyChangePending
    title: CFPolicyChangePending
    condition: C
    for: 24h
    keepFiringFor: 15m
    missing_series_evals_to_resolve: 30
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: 'A policy change for {{ $labels.structure }} in {{ $labels.sysplex }} has been pending for over a day', description: The structure keeps its old definition until it is rebuilt or reallocated., runbook_url: docs/runbook.md#cfpolicychangepending}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: A, expr: 'max by (sysplex, structure) (last_over_time(sysplex_cf_structure_policy_change_pending[15m])) == 1', instant: true, range: false}
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: CFPolicyDrift
    title: CFPolicyDrift
    condition: C
    for: 1h
    keepFiringFor: 15m
    missing_series_evals_to_resolve: 30
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: '{{ $labels.keyword }} of {{ $labels.structure }} in {{ $labels.sysplex }} differs between the live policy and the definitions', description: 'Activate the committed policy, or commit the live change. NAME means that only one side has the structure.', runbook_url: docs/runbook.md#cfpolicydrift}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: A, expr: 'max by (sysplex, structure, keyword) (sysplex_cf_structure_policy_drift) == 1', instant: true, range: false}
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: CFFailed
    title: CFFailed
    condition: C
    for: 1m
    keepFiringFor: 6m
    missing_series_evals_to_resolve: 12
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: critical}
    annotations: {summary: 'Coupling facility {{ $labels.cf }} of {{ $labels.sysplex }} has failed', description: 'Confirm with D XCF,CF, then check with D XCF,STR that its structures were rebuilt elsewhere.', runbook_url: docs/runbook.md#cffailed}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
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
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: CFNotConnected
    title: CFNotConnected
    condition: C
    for: 10m
    keepFiringFor: 15m
    missing_series_evals_to_resolve: 30
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: 'Coupling facility {{ $labels.cf }} of {{ $labels.sysplex }} has not been connected for over 10 minutes', description: 'Structures cannot rebuild or duplex into it. D CF,CFNAME={{ $labels.cf }} shows its paths.', runbook_url: docs/runbook.md#cfnotconnected}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
        expr: |
          min by (sysplex, cf) (sysplex_cf_connected) == 0
          unless on (sysplex, cf) sysplex_cf_maintenance == 1
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: CFLeftInMaintenance
    title: CFLeftInMaintenance
    condition: C
    for: 24h
    keepFiringFor: 15m
    missing_series_evals_to_resolve: 30
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: 'Coupling facility {{ $labels.cf }} of {{ $labels.sysplex }} has been in maintenance mode for over 24 hours', description: 'No structure can rebuild or duplex into it, and CFStructureNotDuplexed is silent. See D XCF,CF,CFNAME={{ $labels.cf }}.', runbook_url: docs/runbook.md#cfleftinmaintenance}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: A, expr: 'max by (sysplex, cf) (last_over_time(sysplex_cf_maintenance[15m])) == 1', instant: true, range: false}
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: CFStorageLow
    title: CFStorageLow
    condition: C
    for: 15m
    keepFiringFor: 15m
    missing_series_evals_to_resolve: 30
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: 'Coupling facility {{ $labels.cf }} of {{ $labels.sysplex }} has {{ $values.A.Value | humanizePercentage }} of its storage free', description: Structures may be unable to grow or to rebuild into it. See D CF., runbook_url: docs/runbook.md#cfstoragelow}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
        expr: |
          min by (sysplex, cf) (sysplex_cf_storage_free_bytes / (sysplex_cf_storage_size_bytes > 0)) < 0.1
          unless on (sysplex, cf) sysplex_cf_maintenance == 1
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
- orgId: 1
  name: sysplex-ims
  folder: Sysplex
  interval: 30s
  rules:
  - uid: IMSQueueEntriesRunOutFirst
    title: IMSQueueEntriesRunOutFirst
    condition: C
    for: 2m
    keepFiringFor: 6m
    missing_series_evals_to_resolve: 12
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: critical}
    annotations: {summary: '{{ $labels.structure }} in {{ $labels.sysplex }} has used {{ $values.A.Value | humanizePercentage }} of its entries, which will run out before overflow starts', description: 'CQS watches only elements and will not react. See /CQQUERY STATISTICS STRUCTURE {{ $labels.structure }}; drain the queues or enlarge it.', runbook_url: docs/runbook.md#imsqueueentriesrunoutfirst}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
        expr: |
          max by (sysplex, structure) (
            sysplex_ims_queue_entries_used / sysplex_ims_queue_entries_capacity >= 0.6
            and sysplex_health_entries_run_out_first == 1
          )
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: IMSQueueNearOverflow
    title: IMSQueueNearOverflow
    condition: C
    for: 5m
    keepFiringFor: 15m
    missing_series_evals_to_resolve: 30
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: '{{ $labels.structure }} in {{ $labels.sysplex }} has used {{ $values.A.Value | humanizePercentage }} of its elements, near or over OVFLWMAX', description: 'At OVFLWMAX, CQS grows the structure if it can, and else moves or refuses the largest queues.', runbook_url: docs/runbook.md#imsqueuenearoverflow}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
        expr: |
          max by (sysplex, structure) (
            sysplex_ims_queue_elements_used / sysplex_ims_queue_elements_capacity
            >= sysplex_health_overflow_threshold_ratio - 0.1
          )
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: IMSQueueInOverflow
    title: IMSQueueInOverflow
    condition: C
    for: 1m
    keepFiringFor: 6m
    missing_series_evals_to_resolve: 12
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: critical}
    annotations: {summary: '{{ $labels.structure }} in {{ $labels.sysplex }} is in overflow', description: '/DIS OVERFLOWQ STRUCTURE ALL names the queues. Without an overflow structure, puts to them are rejected.', runbook_url: docs/runbook.md#imsqueueinoverflow}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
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
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: IMSQueueOverflowLogged
    title: IMSQueueOverflowLogged
    condition: C
    for: 0m
    keepFiringFor: 15m
    missing_series_evals_to_resolve: 30
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: 'The log said {{ $values.A.Value | humanizeDuration }} ago that {{ $labels.structure }} in {{ $labels.sysplex }} went into overflow', description: '/DIS STRUCTURE ALL shows whether it still is, and /DIS OVERFLOWQ STRUCTURE ALL names the queues.', runbook_url: docs/runbook.md#imsqueueoverflowlogged}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: A, expr: 'min by (sysplex, structure) (time() - sysplex_cf_structure_event_timestamp_seconds{event="overflow_started"}) < 600', instant: true, range: false}
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: IMSQueueUnavailable
    title: IMSQueueUnavailable
    condition: C
    for: 4m
    keepFiringFor: 6m
    missing_series_evals_to_resolve: 12
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: critical}
    annotations: {summary: '{{ $labels.structure }} in {{ $labels.sysplex }} has been unavailable to IMS for over 4 minutes', description: IMS can neither queue nor schedule its transactions. See /DIS STRUCTURE ALL and /DIS CQS., runbook_url: docs/runbook.md#imsqueueunavailable}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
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
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: IMSQueueDefinitionsMissing
    title: IMSQueueDefinitionsMissing
    condition: C
    for: 1h
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: info}
    annotations: {summary: 'OVFLWMAX is unknown for {{ $values.A.Value }} IMS structure(s) in {{ $labels.sysplex }}, so the alerts assume 70', description: Add a definitions source that holds the CQSSGxxx member., runbook_url: docs/runbook.md#imsqueuedefinitionsmissing}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
        expr: |
          count by (sysplex) (
            group by (sysplex, structure) (sysplex_health_overflow_threshold_ratio unless sysplex_ims_queue_overflow_threshold_ratio)
          )
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
- orgId: 1
  name: sysplex-mq
  folder: Sysplex
  interval: 30s
  rules:
  - uid: MQStructureFailed
    title: MQStructureFailed
    condition: C
    for: 1m
    keepFiringFor: 6m
    missing_series_evals_to_resolve: 12
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: critical}
    annotations: {summary: 'MQ structure {{ $labels.cfstruct }} of {{ $labels.qsg }} has failed or is being recovered', description: 'Its shared queues are unavailable. See DISPLAY CFSTATUS({{ $labels.cfstruct }}).', runbook_url: docs/runbook.md#mqstructurefailed}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: A, expr: 'max by (sysplex, qsg, cfstruct, structure) (sysplex_mq_structure_failed) == 1', instant: true, range: false}
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: MQSMDSFailed
    title: MQSMDSFailed
    condition: C
    for: 1m
    keepFiringFor: 6m
    missing_series_evals_to_resolve: 12
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: critical}
    annotations: {summary: 'The SMDS of {{ $labels.qmgr }} for {{ $labels.cfstruct }} has failed or is being recovered', description: 'Messages offloaded to it cannot be read. See DISPLAY CFSTATUS({{ $labels.cfstruct }}) TYPE(SMDS).', runbook_url: docs/runbook.md#mqsmdsfailed}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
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
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: MQStructureConnectionFailed
    title: MQStructureConnectionFailed
    condition: C
    for: 10m
    keepFiringFor: 15m
    missing_series_evals_to_resolve: 30
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: 'The connection of {{ $labels.qmgr }} to {{ $labels.cfstruct }} of {{ $labels.qsg }} has been FAILED for over 10 minutes', description: 'Its applications cannot use those shared queues. See DISPLAY CFSTATUS({{ $labels.cfstruct }}) TYPE(CONNECT).', runbook_url: docs/runbook.md#mqstructureconnectionfailed}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: A, expr: 'max by (sysplex, qsg, cfstruct, structure, qmgr) (sysplex_mq_structure_connection_failed) == 1', instant: true, range: false}
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: MQQueueFull
    title: MQQueueFull
    condition: C
    for: 0m
    keepFiringFor: 6m
    missing_series_evals_to_resolve: 12
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: critical}
    annotations: {summary: '{{ $labels.queue }} of {{ $labels.qsg }} is at {{ $values.A.Value | humanizePercentage }} of its MAXDEPTH', description: 'At 100% each put fails. DISPLAY QSTATUS({{ $labels.queue }}) CURDEPTH IPPROCS shows whether anything reads it.', runbook_url: docs/runbook.md#mqqueuefull}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: A, expr: 'max by (sysplex, qsg, queue) (sysplex_mq_queue_depth / (sysplex_mq_queue_max_depth > 0)) >= 0.95', instant: true, range: false}
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: MQQueueNearlyFull
    title: MQQueueNearlyFull
    condition: C
    for: 10m
    keepFiringFor: 15m
    missing_series_evals_to_resolve: 30
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: '{{ $labels.queue }} of {{ $labels.qsg }} is at {{ $values.A.Value | humanizePercentage }} of its MAXDEPTH', description: 'DISPLAY QSTATUS({{ $labels.queue }}) CURDEPTH IPPROCS shows whether anything reads it.', runbook_url: docs/runbook.md#mqqueuenearlyfull}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: A, expr: 'max by (sysplex, qsg, queue) (sysplex_mq_queue_depth / (sysplex_mq_queue_max_depth > 0)) >= 0.8', instant: true, range: false}
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: MQActiveLogsFillingUp
    title: MQActiveLogsFillingUp
    condition: C
    for: 1m
    keepFiringFor: 6m
    missing_series_evals_to_resolve: 12
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: critical}
    annotations: {summary: '{{ $values.A.Value | humanizePercentage }} of the active logs of {{ $labels.qmgr }} are full and not yet archived', description: At 100% the queue manager stops all work that needs its log. DISPLAY LOG shows the offload task., runbook_url: docs/runbook.md#mqactivelogsfillingup}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: A, expr: 'max by (sysplex, qsg, qmgr) (sysplex_mq_log_data_sets_awaiting_offload / (sysplex_mq_log_data_sets > 0)) >= 0.65', instant: true, range: false}
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: MQArchivingBehind
    title: MQArchivingBehind
    condition: C
    for: 15m
    keepFiringFor: 15m
    missing_series_evals_to_resolve: 30
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: '{{ $values.A.Value | humanizePercentage }} of the active logs of {{ $labels.qmgr }} are full and not yet archived', description: 'Archiving has stopped, or is slower than logging. DISPLAY LOG shows the offload task.', runbook_url: docs/runbook.md#mqarchivingbehind}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: A, expr: 'max by (sysplex, qsg, qmgr) (sysplex_mq_log_data_sets_awaiting_offload / (sysplex_mq_log_data_sets > 0)) >= 0.4', instant: true, range: false}
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: MQBackupOld
    title: MQBackupOld
    condition: C
    for: 15m
    keepFiringFor: 15m
    missing_series_evals_to_resolve: 30
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: '{{ $labels.cfstruct }} of {{ $labels.qsg }} {{ if gt $values.A.Value 0.0 }}was last backed up {{ $values.A.Value | humanizeDuration }} ago{{ else if $values.A.Value }}has a backup that is dated in the future{{ else }}is recoverable but was never backed up{{ end }}', description: 'Run BACKUP CFSTRUCT({{ $labels.cfstruct }}), and find out why the scheduled backup does not.', runbook_url: docs/runbook.md#mqbackupold}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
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
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: MQDataOutgrowsLogs
    title: MQDataOutgrowsLogs
    condition: C
    for: 15m
    keepFiringFor: 15m
    missing_series_evals_to_resolve: 30
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: 'The data in {{ $labels.cfstruct }} of {{ $labels.qsg }} is {{ $values.A.Value | humanizePercentage }} of what the logs can hold', description: 'A backup that does not fit the active and archive logs cannot be recovered. Drain the queues, or raise MAXARCH.', runbook_url: docs/runbook.md#mqdataoutgrowslogs}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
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
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: MQBackupOutgrowsLogs
    title: MQBackupOutgrowsLogs
    condition: C
    for: 15m
    keepFiringFor: 15m
    missing_series_evals_to_resolve: 30
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: 'About {{ $values.A.Value | humanizePercentage }} of the logs of {{ $labels.qsg }} has been written since {{ $labels.cfstruct }} was backed up', description: 'Past 100% it cannot be recovered. Run BACKUP CFSTRUCT({{ $labels.cfstruct }}) now.', runbook_url: docs/runbook.md#mqbackupoutgrowslogs}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
        expr: |
          (time() - max by (sysplex, qsg, cfstruct, structure) (sysplex_mq_structure_backup_timestamp_seconds))
          * on (sysplex, qsg) group_left ()
            max by (sysplex, qsg) (rate(sysplex_mq_log_written_bytes_total[6h]) / (sysplex_mq_log_recoverable_bytes > 0))
          > 0.8
          unless on (sysplex, qsg, cfstruct) sysplex_mq_structure_recoverable == 0
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: MQSMDSNearlyFull
    title: MQSMDSNearlyFull
    condition: C
    for: 15m
    keepFiringFor: 15m
    missing_series_evals_to_resolve: 30
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: 'The SMDS of {{ $labels.qmgr }} for {{ $labels.cfstruct }} is {{ $values.A.Value | humanizePercentage }} full', description: 'DISPLAY SMDSCONN(*) CFSTRUCT({{ $labels.cfstruct }}) shows whether it can still expand.', runbook_url: docs/runbook.md#mqsmdsnearlyfull}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
        expr: |
          max by (sysplex, qsg, cfstruct, structure, qmgr) (sysplex_mq_smds_blocks_used / (sysplex_mq_smds_blocks_capacity > 0))
          >= 0.9
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: MQSMDSBufferWaits
    title: MQSMDSBufferWaits
    condition: C
    for: 0m
    keepFiringFor: 15m
    missing_series_evals_to_resolve: 30
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: 'Up to {{ $values.A.Value }} request(s) at once waited for an SMDS buffer of {{ $labels.cfstruct }} on {{ $labels.qmgr }}', description: 'See DISPLAY USAGE TYPE(SMDS), and raise DSBUFS.', runbook_url: docs/runbook.md#mqsmdsbufferwaits}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
        expr: |
          -min by (sysplex, qsg, cfstruct, structure, qmgr) (min_over_time(sysplex_mq_smds_buffers_lowest_free[35m])) > 0
          and count_over_time((min by (sysplex, qsg, cfstruct, structure, qmgr) (sysplex_mq_smds_buffers_lowest_free) < 0)[2h:1m]) >= 15
          or -min by (sysplex, qsg, cfstruct, structure, qmgr) (min_over_time(sysplex_mq_smds_interval_buffers_lowest_free[35m])) > 0
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: MQGetsScan
    title: MQGetsScan
    condition: C
    for: 15m
    keepFiringFor: 15m
    missing_series_evals_to_resolve: 30
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: 'Gets from {{ $labels.queue }} on {{ $labels.qmgr }} take {{ $values.A.Value | printf "%.0f" }} reads for each message returned', description: 'A selector or an unindexed match scans the queue. Select by MsgId or CorrelId, with the matching INDXTYPE.', runbook_url: docs/runbook.md#mqgetsscan}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
        expr: |
          max by (sysplex, qsg, qmgr, queue) (
              (sysplex_mq_queue_list_reads > sysplex_mq_queue_messages_skipped or sysplex_mq_queue_messages_skipped or sysplex_mq_queue_list_reads)
              / (sysplex_mq_queue_gets_valid >= 10)
            # Polling an empty queue also reads a list for each get.
            unless
              sysplex_mq_queue_list_reads + sysplex_mq_queue_messages_skipped
              < 10 * (sysplex_mq_queue_gets_specific + sysplex_mq_queue_gets_next)
          ) > 100
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: MQNoIdleAdapter
    title: MQNoIdleAdapter
    condition: C
    for: 15m
    keepFiringFor: 15m
    missing_series_evals_to_resolve: 30
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: 'The channel initiator of {{ $labels.qmgr }} had no idle adapter in its last SMF interval', description: Channels may wait for an adapter. Look for gets that scan before adding adapters., runbook_url: docs/runbook.md#mqnoidleadapter}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: A, expr: 'max by (sysplex, qsg, qmgr) (sysplex_mq_adapters_idle) == 0', instant: true, range: false}
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: MQAdminStructureTooSmall
    title: MQAdminStructureTooSmall
    condition: C
    for: 15m
    keepFiringFor: 15m
    missing_series_evals_to_resolve: 30
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: '{{ $labels.structure }} has {{ $values.A.Value | printf "%.0f" }} entries for each member, of the 1000 that MQ needs', description: The next queue manager to start may end with CSQE022E. Enlarge the structure., runbook_url: docs/runbook.md#mqadminstructuretoosmall}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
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
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: MQLogSizeUnknown
    title: MQLogSizeUnknown
    condition: C
    for: 1h
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: info}
    annotations: {summary: 'The log capacity of {{ $labels.qsg }} is unknown, so nothing checks that its backups fit', description: Set log_size and active_logs on its mq source., runbook_url: docs/runbook.md#mqlogsizeunknown}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
        expr: |
          group by (sysplex, qsg) (sysplex_mq_structure_recoverable == 1)
          unless on (sysplex, qsg) sysplex_mq_log_recoverable_bytes
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
- orgId: 1
  name: sysplex-broker
  folder: Sysplex
  interval: 30s
  rules:
  - uid: BrokerDispatchBacklog
    title: BrokerDispatchBacklog
    condition: C
    for: 10m
    keepFiringFor: 6m
    missing_series_evals_to_resolve: 12
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: critical}
    annotations: {summary: '{{ $values.A.Value | printf "%.0f" }} jobs of {{ $labels.broker }} wait for an execute thread, far more than there are threads', description: 'Look first at the run queue on the agents and at the busy threads of the dispatcher. With few agents, more threads make it worse.', runbook_url: docs/runbook.md#brokerdispatchbacklog}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
        expr: |
          max by (broker) (sysplex_broker_jobs{state="RESOURCE_ALLOCATION_RECEIVED"})
          > 10 * (
            max by (broker) (sysplex_broker_action_threads_max{action="execute"})
            or 20 * group by (broker) (sysplex_broker_jobs)
          )
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: BrokerStalled
    title: BrokerStalled
    condition: C
    for: 15m
    keepFiringFor: 15m
    missing_series_evals_to_resolve: 30
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: '{{ $values.A.Value | printf "%.0f" }} jobs of {{ $labels.broker }} wait, and none runs or finishes', description: 'The broker dashboard shows their state. Check that the agents are linked, and that the broker runs.', runbook_url: docs/runbook.md#brokerstalled}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
        expr: |
          max by (broker) (sum by (job, instance, broker) (sysplex_broker_jobs{phase="waiting"})) >= 50
          unless on (broker) sysplex_broker_jobs{phase="running"} > 0
          unless on (broker) delta(sysplex_broker_jobs{phase=~"finished|unknown"}[10m]) > 0
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: BrokerJobsWaitingLong
    title: BrokerJobsWaitingLong
    condition: C
    for: 15m
    keepFiringFor: 15m
    missing_series_evals_to_resolve: 30
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: 'The oldest waiting job of {{ $labels.broker }} was submitted {{ $values.A.Value | humanizeDuration }} ago', description: 'The broker dashboard shows its state, and whether one job waits or many.', runbook_url: docs/runbook.md#brokerjobswaitinglong}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: A, expr: 'time() - min by (broker) (sysplex_broker_oldest_job_submit_timestamp_seconds{phase="waiting"}) > 3600', instant: true, range: false}
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: BrokerCleanupStalled
    title: BrokerCleanupStalled
    condition: C
    for: 1h
    keepFiringFor: 15m
    missing_series_evals_to_resolve: 30
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: 'A finished job of {{ $labels.broker }} is {{ $values.A.Value | humanizeDuration }} overdue for archiving', description: JOB_BROKER_JOBS grows until the cleanup runs again., runbook_url: docs/runbook.md#brokercleanupstalled}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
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
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: BrokerStatesUnmapped
    title: BrokerStatesUnmapped
    condition: C
    for: 1h
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: info}
    annotations: {summary: '{{ $values.A.Value }} state code(s) of {{ $labels.broker }} have no name, so BrokerDispatchBacklog cannot fire', description: Map at least RESOURCE_ALLOCATION_RECEIVED in the states of the source., runbook_url: docs/runbook.md#brokerstatesunmapped}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
        expr: |
          count by (broker) (group by (broker, state) (sysplex_broker_jobs{state=~"code_.*"}))
          unless on (broker) sysplex_broker_jobs{state="RESOURCE_ALLOCATION_RECEIVED"}
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
- orgId: 1
  name: sysplex-exporter
  folder: Sysplex
  interval: 30s
  rules:
  - uid: SysplexSourceDown
    title: SysplexSourceDown
    condition: C
    for: 6m
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: critical}
    annotations: {summary: 'No exporter can poll the {{ $labels.kind }} source {{ $labels.source }}', description: 'Its values will expire, and alerts on them will then resolve whatever the truth. The status page has the error.', runbook_url: docs/runbook.md#sysplexsourcedown}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
        expr: |
          max by (source, kind, sysplex) (
            sysplex_exporter_source_up
            * ignoring (kind, sysplex) group_right () sysplex_exporter_source_info{kind!~"mq-smf|definitions"}
          ) == 0
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: SysplexSourceFailing
    title: SysplexSourceFailing
    condition: C
    for: 6m
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: '{{ $labels.instance }} cannot poll the {{ $labels.kind }} source {{ $labels.source }}', description: The status page of that exporter has the error., runbook_url: docs/runbook.md#sysplexsourcefailing}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
        expr: |
          max by (instance, source, kind, sysplex) (
            sysplex_exporter_source_up * ignoring (kind, sysplex) group_right () sysplex_exporter_source_info
          ) == 0
          # What is left is SMF, definitions, and one exporter of a pair.
          unless on (source, kind, sysplex) max by (source, kind, sysplex) (
            sysplex_exporter_source_up
            * ignoring (kind, sysplex) group_right () sysplex_exporter_source_info{kind!~"mq-smf|definitions"}
          ) == 0
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: SysplexDataExpiring
    title: SysplexDataExpiring
    condition: C
    for: 0m
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: critical}
    annotations: {summary: 'The data of {{ $labels.source }} has reached {{ $values.A.Value | humanizePercentage }} of its max_age', description: 'At 100% its values vanish, and alerts on them resolve whatever the truth. Check what produces the data, and its timezone.', runbook_url: docs/runbook.md#sysplexdataexpiring}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
        expr: |
          min by (source, kind, sysplex) (
            (time() - sysplex_exporter_source_data_timestamp_seconds) / sysplex_exporter_source_max_age_seconds
            * ignoring (kind, sysplex) group_right () sysplex_exporter_source_info{kind!~"mq-smf|definitions"}
          ) > 0.8
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: SysplexDataStale
    title: SysplexDataStale
    condition: C
    for: 15m
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: 'The data of {{ $labels.source }} is {{ $values.A.Value | humanizeDuration }} old', description: Alerts and dashboards show the past. Check the job that writes the file., runbook_url: docs/runbook.md#sysplexdatastale}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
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
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: SysplexSourceCommandFailing
    title: SysplexSourceCommandFailing
    condition: C
    for: 15m
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: '{{ $labels.command }} fails on {{ $labels.source }}', description: 'The series of that command are missing, and so are their alerts. Run sysplex-exporter doctor.', runbook_url: docs/runbook.md#sysplexsourcecommandfailing}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: A, expr: 'max by (source, command) (sysplex_exporter_source_command_up == 0 and ignoring (command) sysplex_exporter_source_up == 1)', instant: true, range: false}
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: SysplexLinesNotUnderstood
    title: SysplexLinesNotUnderstood
    condition: C
    for: 1h
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: info}
    annotations: {summary: '{{ $values.A.Value }} line(s) from {{ $labels.source }} were not understood', description: Values on those lines are missing. The status page shows them., runbook_url: docs/runbook.md#sysplexlinesnotunderstood}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: A, expr: max by (source) (sysplex_exporter_source_unread_lines) > 0, instant: true, range: false}
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: SysplexEventsMissed
    title: SysplexEventsMissed
    condition: C
    for: 0m
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: info}
    annotations: {summary: '{{ $labels.source }} noticed a gap in its log {{ $values.A.Value | humanizeDuration }} ago', description: Events in the gap raised no alert. The status page has the cause., runbook_url: docs/runbook.md#sysplexeventsmissed}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: A, expr: min by (source) (time() - sysplex_exporter_source_gap_timestamp_seconds) < 3600, instant: true, range: false}
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: SysplexConfigReloadFailed
    title: SysplexConfigReloadFailed
    condition: C
    for: 10m
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: '{{ $labels.instance }} refused its new config and runs on the old one', description: It would not survive a restart. Run sysplex-exporter --config.file FILE --config.check., runbook_url: docs/runbook.md#sysplexconfigreloadfailed}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: A, expr: max by (instance) (sysplex_exporter_config_last_reload_successful) == 0, instant: true, range: false}
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: SysplexExporterDown
    title: SysplexExporterDown
    condition: C
    for: 2m
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: critical}
    annotations: {summary: '{{ $labels.instance }} cannot be scraped, and no other exporter serves {{ $values.A.Value }} of its sources', description: 'Alerts on its data will resolve for lack of data, not because the trouble ended.', runbook_url: docs/runbook.md#sysplexexporterdown}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
        expr: |
          count by (job, instance) (
            last_over_time(sysplex_exporter_source_info[3d])
            and on (job, instance) up == 0
            unless on (source, kind, sysplex) sysplex_exporter_source_info
          )
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: SysplexExporterRedundancyLost
    title: SysplexExporterRedundancyLost
    condition: C
    for: 15m
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: warning}
    annotations: {summary: '{{ $labels.instance }} cannot be scraped; another exporter still serves {{ $values.A.Value }} of its sources', description: Restart it before the other one fails too., runbook_url: docs/runbook.md#sysplexexporterredundancylost}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
        expr: |
          count by (job, instance) (
            last_over_time(sysplex_exporter_source_info[3d])
            and on (job, instance) up == 0
            and on (source, kind, sysplex) sysplex_exporter_source_info
          )
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: SysplexSourceVanished
    title: SysplexSourceVanished
    condition: C
    for: 5m
    noDataState: OK
    execErrState: KeepLast
    labels: {severity: critical}
    annotations: {summary: 'No exporter has served the {{ $labels.kind }} source {{ $labels.source }} for over 5 minutes, and its target is gone', description: Alerts on its data have resolved for lack of data. Look for the exporter in Prometheus's service discovery., runbook_url: docs/runbook.md#sysplexsourcevanished}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: A
        expr: |
          group by (source, kind, sysplex) (last_over_time(sysplex_exporter_source_info[1d]))
          unless on (source, kind, sysplex) (last_over_time(sysplex_exporter_source_info[1d]) and on (job, instance) up)
        instant: true
        range: false
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
  - uid: SysplexExporterAbsent
    title: SysplexExporterAbsent
    condition: C
    for: 5m
    noDataState: OK
    execErrState: Error
    labels: {severity: critical}
    annotations: {summary: Prometheus has no data from any sysplex-exporter, description: No other alert of this file can be trusted. Check the exporter and the scrape config., runbook_url: docs/runbook.md#sysplexexporterabsent}
    data:
    - refId: A
      datasourceUid: sysplex-prometheus
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: A, expr: absent(sysplex_exporter_build_info), instant: true, range: false}
    - refId: B
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model: {refId: B, type: math, expression: is_number($A) || is_nan($A) || is_inf($A)}
    - refId: C
      datasourceUid: __expr__
      relativeTimeRange: {from: 600, to: 0}
      model:
        refId: C
        type: threshold
        expression: B
        conditions:
        - evaluator:
            type: gt
            params: [0]
