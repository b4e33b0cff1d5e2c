# The format is described in ../generate/promtool_tests.py.
IMSQueueEntriesRunOutFirst:
  labels: sysplex structure
  given: {ims_queue_entries_used: 900, ims_queue_entries_capacity: 1000, health_entries_run_out_first: 1}
  cases:
    with small messages: {fires: "STR1 in PLEX1 has used 90% of its entries, which will run out before overflow starts"}
    with a fitting ratio: {with: {health_entries_run_out_first: 0}}
    idle: {with: {ims_queue_entries_used: 4}}
    an overflow structure: {with: {health_entries_run_out_first: null}}
    at the limit: {with: {ims_queue_entries_used: 600}, fires: "STR1 in PLEX1 has used 60% of its entries, which will run out before overflow starts"}
    just under it: {with: {ims_queue_entries_used: 599}}

IMSQueueNearOverflow:
  labels: sysplex structure
  given: {ims_queue_elements_used: 650, ims_queue_elements_capacity: 1000, health_overflow_threshold_ratio: 0.7}
  cases:
    five points short: {fires: "STR1 in PLEX1 has used 65% of its elements, near or over OVFLWMAX"}
    with a high OVFLWMAX: {with: {health_overflow_threshold_ratio: 0.9}}
    an overflow structure: {with: &overflow {health_overflow_threshold_ratio: null}}
    ten points short: {with: {ims_queue_elements_used: 600}, fires: "STR1 in PLEX1 has used 60% of its elements, near or over OVFLWMAX"}
    a little more: {with: {ims_queue_elements_used: 599}}

IMSQueueInOverflow:
  labels: sysplex structure
  cases:
    in overflow: {with: {ims_queue_overflow_active: 1}, fires: STR1 in PLEX1 is in overflow}
    until the exporter's own alert pages: {at: 15, with: {ims_queue_overflow_active: 1+0x9 stale}, fires: STR1 in PLEX1 is in overflow}
    while its command fails:
      with: &blind
        ims_queue_overflow_active: 1+0x9 stale
        exporter_source_info: 1
        exporter_source_command_up command=/DIS~STRUCTURE~ALL: 0
      fires: STR1 in PLEX1 is in overflow
    seen only by an exporter that has gone:
      with: {<<: *blind, ims_queue_overflow_active: 0+0x19 stale, ims_queue_overflow_active job=gone: 1+0x9 stale}
    no longer listed: {with: {<<: *blind, exporter_source_command_up command=/DIS~STRUCTURE~ALL: 1}}
    with its overflow structure unallocated: {with: {ims_queue_overflow_active: 0, ims_queue_allocated structure=OFLW: 0}}

IMSQueueOverflowLogged:
  labels: sysplex structure
  cases:
    just now:
      at: 1
      with: {cf_structure_event_timestamp_seconds event=overflow_started: 0}
      fires: The log said 1m 0s ago that STR1 in PLEX1 went into overflow
    an old event after a restart: {at: 1, with: {cf_structure_event_timestamp_seconds event=overflow_started: -900}}

IMSQueueUnavailable:
  labels: sysplex structure
  cases:
    for five minutes: {at: 5, with: {ims_queue_available: 0}, fires: &gone STR1 in PLEX1 has been unavailable to IMS for over 4 minutes}
    while CQS restarts: {at: 5, with: {ims_queue_available: 0x3 1x5}}
    while its command fails:
      with: {ims_queue_available: 0x9 stale, exporter_source_info: 1, exporter_source_command_up command=/DIS~STRUCTURE~ALL: 0}
      fires: *gone

IMSQueueDefinitionsMissing:
  labels: sysplex
  given: {health_overflow_threshold_ratio: 0.7}
  cases:
    missing: {at: 61, fires: "OVFLWMAX is unknown for 1 IMS structure(s) in PLEX1, so the alerts assume 70"}
    defined: {at: 61, with: {ims_queue_overflow_threshold_ratio: 0.7}}
    an overflow structure: {at: 61, with: *overflow}
