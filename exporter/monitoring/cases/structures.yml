# The format is described in ../generate/promtool_tests.py.
CFStructureNearlyFull:
  labels: sysplex structure
  given: {health_fullness_ratio: 0.85, health_threshold_ratio: 0.8, health_can_grow: 0}
  cases:
    over its threshold:
      at: 11
      with: {health_pool_info pool=elements: 1}
      fires: &nearly STR1 in PLEX1 is 85% full, at or over its FULLTHRESHOLD
      pool: elements
    at a low threshold of its own:
      with: {health_fullness_ratio: 0.6, health_threshold_ratio: 0.6}
      fires: STR1 in PLEX1 is 60% full, at or over its FULLTHRESHOLD
    under a high threshold of its own: {with: {health_threshold_ratio: 0.9}}
    with FULLTHRESHOLD(0): {with: {health_threshold_ratio: null}}
    with a policy that is not known: {at: 11, with: {health_can_grow: null}, fires: *nearly}
    for one poll: {at: 14, with: {health_fullness_ratio: 0.5x9 0.85x4}}
    while it may yet grow: {at: 25, with: {health_can_grow: 1}}
    when it has not grown: {at: 31, with: {health_can_grow: 1}, fires: *nearly}
    the sawtooth of Logger:
      at: 44
      with:
        <<: &logger {health_sawtooth: 1, health_observed_timestamp_seconds: 0+60x200}
        health_fullness_ratio: 0.2x4 0.85x14 0.2x4 0.85x19
    one tip of it, served for an hour: {with: {<<: *logger, health_observed_timestamp_seconds: 0}}
    Logger that does not offload: {with: *logger, fires: *nearly}
    after its exporter was replaced:
      with:
        health_fullness_ratio: 0.85x32 stale
        health_threshold_ratio: 0.8x32 stale
        health_fullness_ratio job=new: _x36 0.85x9
        health_threshold_ratio job=new: _x36 0.8x9
      fires: *nearly

CFStructureFull:
  labels: sysplex structure
  given: {health_fullness_ratio: 0.98, health_can_grow: 1}
  cases:
    at once, even if it can grow: {at: 0, with: {health_pool_info pool=entries: 1}, fires: &full STR1 in PLEX1 is 98% full, pool: entries}
    with room left: {with: {health_fullness_ratio: 0.9}}
    between two scrapes:
      {at: 21, with: {health_fullness_ratio: 0.3, health_ran_out_timestamp_seconds: _x20 1170x9}, fires: STR1 in PLEX1 is 100% full}
    before the exporter started: {at: 1, with: {health_fullness_ratio: 0.3, health_ran_out_timestamp_seconds: -300}}
    the tip of Logger's sawtooth: {at: 19, with: {<<: *logger, health_fullness_ratio: 0.3x14 0.98x4}}
    a tip that is the first thing seen: {at: 4, with: *logger}
    a tip at one slow poll:
      {at: 59, with: &slow {health_sawtooth: 1, health_observed_timestamp_seconds: 0x29 1800x29 3600x29, health_fullness_ratio: 0.3x29 0.98x59}}
    Logger that is full at two slow polls: {at: 89, with: *slow, fires: *full}
    a tip soon after such an incident: {at: 42, with: {<<: *logger, health_fullness_ratio: 0.98x19 0.4x19 0.96x4}}
    Logger that stays full: {at: 12, with: *logger, fires: *full}
    at the limit: {at: 1, with: {health_fullness_ratio: 0.95}, fires: STR1 in PLEX1 is 95% full}
    just under it: {at: 1, with: {health_fullness_ratio: 0.949}}
    logged just in time: {at: 0, with: {health_fullness_ratio: 0.3, health_ran_out_timestamp_seconds: -179}, fires: STR1 in PLEX1 is 100% full}
    logged just too long ago: {at: 0, with: {health_fullness_ratio: 0.3, health_ran_out_timestamp_seconds: -180}}
    Logger that is full for not quite long enough: {at: 15, with: {<<: *logger, health_fullness_ratio: 0.3x4 0.98x10}}

CFStructureFillingFast:
  labels: sysplex structure
  given: {health_fullness_ratio: 0x9 0.05+0.05x19}
  cases:
    with six minutes left: {at: 23, fires: &fast "STR1 in PLEX1 is 70% full, and fills within 7 minutes at this rate"}
    with nine minutes left: {at: 20}
    at five-minute polls: {at: 15, with: {health_fullness_ratio: 0x4 0.2x4 0.45x4 0.7x4}, fires: *fast}
    a stall, at its second poll: {at: 11, with: {health_fullness_ratio: 0x9 0.35 0.7}, fires: *fast}
    one jump, after some noise: {at: 12, with: {health_fullness_ratio: 0.2x5 0.28 0.19 0.24 0.28 0.68x5}}
    a second rise soon after it was drained: {at: 15, with: {health_fullness_ratio: 0.75x8 0x2 0.175+0.175x5}, fires: *fast}
    between two ten-minute polls:
      {at: 39, with: {health_fullness_ratio: 0.1x9 0.3x9 0.5x9 0.8x9}, fires: "STR1 in PLEX1 is 80% full, and fills within 7 minutes at this rate"}
    a burst that stays low: {at: 11, with: {health_fullness_ratio: 0x9 0.25 0.5}}
    high, but slow: {with: {health_fullness_ratio: 0.4+0.01x40}}
    while it can grow: {at: 23, with: {health_can_grow: 1}}
    Logger between offloads: {at: 23, with: *logger}
    at the lowest level: {at: 11, with: {health_fullness_ratio: 0x9 0.3 0.6}, fires: "STR1 in PLEX1 is 60% full, and fills within 7 minutes at this rate"}
    just under it: {at: 11, with: {health_fullness_ratio: 0x9 0.3 0.59}}
    with just under seven minutes left: {at: 19, with: {health_fullness_ratio: 0.49+0.02x19}, fires: "STR1 in PLEX1 is 87% full, and fills within 7 minutes at this rate"}
    with just over: {at: 18, with: {health_fullness_ratio: 0.49+0.02x19}}

CFStructureFillingUp:
  labels: sysplex structure
  given: {health_fullness_ratio: 0.3x4 0.35x4 0.4x4 0.45x4 0.5x4 0.55x4 0.6x4 0.65x4 0.7x4}
  cases:
    rising at each five-minute poll: {fires: "STR1 in PLEX1 is 70% full, and fills within an hour at this rate"}
    rising slowly: {with: {health_fullness_ratio: 0.6+0.001x40}}
    after one step: {with: {health_fullness_ratio: 0.3x24 0.7x15}}
    while it can grow: {with: {health_can_grow: 1}}
    Logger between offloads: {with: *logger}

CFStructureWasFull:
  labels: sysplex structure
  cases:
    the first time:
      at: 21
      with: {cf_structure_event_timestamp_seconds: _x20 1170x9}
      fires: The log said 1m 30s ago that STR1 in PLEX1 was full
    an old event after a restart: {at: 1, with: {cf_structure_event_timestamp_seconds: -900}}
    another event: {at: 1, with: {cf_structure_event_timestamp_seconds event=altered: 0}}
    just in time: {at: 0, with: {cf_structure_event_timestamp_seconds: -599}, fires: The log said 9m 59s ago that STR1 in PLEX1 was full}
    just too long ago: {at: 0, with: {cf_structure_event_timestamp_seconds: -600}}

CFStructureAlterFailed:
  labels: sysplex structure
  given: {health_fullness_ratio: 0.85, health_threshold_ratio: 0.8, cf_structure_event_timestamp_seconds event=alter_failed: 0}
  cases:
    still over its threshold: {at: 7, fires: "An alter of STR1 in PLEX1 missed its target, and it is 85% full"}
    grown enough by the next poll: {at: 7, with: {health_fullness_ratio: 0.85x4 0.7x9}}
    long ago: {at: 7, with: {cf_structure_event_timestamp_seconds event=alter_failed: -3600}}

CFStructureFailed:
  labels: sysplex structure cf
  cases:
    failed: {with: {cf_structure_failed: 1}, fires: STR1 in PLEX1 has failed in CF01}
    healthy: {with: {cf_structure_failed: 0}}

CFStructureNotDuplexed:
  labels: sysplex structure
  given: {cf_structure_info duplex=enabled: 1, cf_structure_allocated: 1, cf_structure_duplexed: 0, cf_maintenance: 0}
  cases:
    simplex: {fires: STR1 in PLEX1 has DUPLEX(ENABLED) but only one instance}
    duplexed: {with: {cf_structure_duplexed: 1}}
    not allocated: {with: {cf_structure_allocated: 0}}
    only allowed: {with: {cf_structure_info duplex=enabled: null, cf_structure_info duplex=allowed: 1}}
    with a CF in maintenance: {with: {cf_maintenance cf=CF02: 1}}

CFStructureConnectorFailed:
  labels: sysplex structure
  given: {cf_structure_connections state=active: 2, cf_structure_connections state=failing: 0}
  cases:
    failed-persistent: {with: {cf_structure_connections state=failed_persistent: 1}, fires: STR1 in PLEX1 has 1 failed connector(s)}
    all active: {}

CFStructureConnectivityLost:
  labels: sysplex structure
  cases:
    lost: {with: {cf_structure_connections state=lost_connectivity: 2}, fires: 2 connector(s) cannot reach STR1 in PLEX1}
    all active: {with: {cf_structure_connections state=lost_connectivity: 0, cf_structure_connections state=active: 2}}

CFPolicyChangePending:
  labels: sysplex structure
  cases:
    for a day, across a restart:
      at: 1441
      with: {cf_structure_policy_change_pending: 1x600 stale _x3 1x840}
      fires: &pending A policy change for STR1 in PLEX1 has been pending for over a day
    for a day: {at: 1441, with: {cf_structure_policy_change_pending: 1}, fires: *pending}
    during a change window: {at: 120, with: {cf_structure_policy_change_pending: 1}}

CFPolicyDrift:
  labels: sysplex structure keyword
  given: {cf_structure_policy_drift: 1}
  cases:
    for an hour: {at: 61, fires: SIZE of STR1 in PLEX1 differs between the live policy and the definitions}
    between commit and activation: {at: 30}

CFFailed:
  labels: sysplex cf
  given: {cf_failed: 1, cf_maintenance: 0}
  cases:
    failed: {fires: Coupling facility CF01 of PLEX1 has failed}
    healthy: {with: {cf_failed: 0}}
    while its command fails:
      with: &blind
        cf_failed: 1+0x9 stale
        exporter_source_info: 1
        exporter_source_command_up command=D~XCF,CF,CFNAME=ALL: 0
      fires: Coupling facility CF01 of PLEX1 has failed
    in maintenance: {with: {cf_maintenance: 1}}
    in maintenance while its command fails: {with: {<<: *blind, cf_maintenance: 1+0x9 stale}}

CFNotConnected:
  labels: sysplex cf
  given: {cf_connected: 0, cf_maintenance: 0}
  cases:
    not connected: {at: 11, fires: Coupling facility CF01 of PLEX1 has not been connected for over 10 minutes}
    for one poll: {at: 11, with: {cf_connected: 0x4 1x9}}
    in maintenance: {with: {cf_maintenance: 1}}

CFLeftInMaintenance:
  labels: sysplex cf
  cases:
    for a day, across a restart:
      at: 1441
      with: {cf_maintenance: 1x600 stale _x3 1x840}
      fires: &left Coupling facility CF01 of PLEX1 has been in maintenance mode for over 24 hours
    for a day: {at: 1441, with: {cf_maintenance: 1}, fires: *left}
    for a night: {at: 480, with: {cf_maintenance: 1}}

CFStorageLow:
  labels: sysplex cf
  given: {cf_storage_size_bytes: 1000, cf_storage_free_bytes: 50}
  cases:
    low: {fires: Coupling facility CF01 of PLEX1 has 5% of its storage free}
    half free: {with: {cf_storage_free_bytes: 500}}
    in maintenance: {with: {cf_maintenance: 1}}
    just under the limit: {with: {cf_storage_free_bytes: 99}, fires: Coupling facility CF01 of PLEX1 has 9.9% of its storage free}
    at the limit: {with: {cf_storage_free_bytes: 100}}
