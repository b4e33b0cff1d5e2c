# The format is described in ../generate/promtool_tests.py.
IMSQueueEntriesRunOutFirst:
  labels: sysplex structure
  given:
    ims_queue_entries_used: 900
    ims_queue_entries_capacity: 1000
    ims_queue_elements_used: 1500
    ims_queue_elements_capacity: 3000
    ims_queue_overflow_threshold_ratio: 0.7
  cases:
    elements would end at 56%:
      fires: &first STR1 in PLEX1 has used 90% of its entries, which will run out before overflow starts
    without definitions: {with: {ims_queue_overflow_threshold_ratio: null}, fires: *first}
    with an OVFLWMAX that is reached in time: {with: {ims_queue_overflow_threshold_ratio: 0.5}}
    with a fitting ratio: {with: {ims_queue_elements_used: 2000}}
    idle: {with: {ims_queue_entries_used: 4, ims_queue_elements_used: 4}}
    an overflow structure:
      with: &overflow {ims_queue_overflow_threshold_ratio: null, ims_queue_info structure=MAIN overflow_structure=STR1: 1}

IMSQueueNearOverflow:
  labels: sysplex structure
  given: {ims_queue_elements_used: 650, ims_queue_elements_capacity: 1000, ims_queue_overflow_threshold_ratio: 0.7}
  cases:
    five points short: {fires: &near "STR1 in PLEX1 has used 65% of its elements, near or over OVFLWMAX"}
    without definitions: {with: {ims_queue_overflow_threshold_ratio: null}, fires: *near}
    with a high OVFLWMAX: {with: {ims_queue_overflow_threshold_ratio: 0.9}}
    an overflow structure: {with: *overflow}

IMSQueueInOverflow:
  labels: sysplex structure
  cases:
    in overflow: {with: {ims_queue_overflow_active: 1}, fires: STR1 in PLEX1 is in overflow}
    until the exporter's own alert pages: {at: 12, with: {ims_queue_overflow_active: 1+0x9 stale}, fires: STR1 in PLEX1 is in overflow}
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

IMSQueueDefinitionsMissing:
  labels: sysplex
  given: {ims_queue_elements_used: 4}
  cases:
    missing: {at: 61, fires: "OVFLWMAX is unknown for 1 IMS structure(s) in PLEX1, so the alerts assume 70"}
    defined: {at: 61, with: {ims_queue_overflow_threshold_ratio: 0.7}}
    an overflow structure: {at: 61, with: *overflow}
