# The format is described in ../generate/promtool_tests.py.
CFStructureNearlyFull:
  labels: sysplex structure
  given:
    cf_structure_info: 1
    cf_structure_fullness_ratio: 0.85
    cf_structure_full_threshold_ratio: 0.8
    cf_structure_auto_alter: 0
    cf_structure_size_bytes: 100
    cf_structure_max_size_bytes: 200
  cases:
    over its threshold: {at: 11, fires: &nearly "STR1 in PLEX1 is 85% full, at or over its FULLTHRESHOLD"}
    at a low threshold of its own:
      with: {cf_structure_fullness_ratio: 0.6, cf_structure_full_threshold_ratio: 0.6}
      fires: STR1 in PLEX1 is 60% full, at or over its FULLTHRESHOLD
    under a high threshold of its own: {with: {cf_structure_full_threshold_ratio: 0.9}}
    with FULLTHRESHOLD(0): {with: {cf_structure_full_threshold_ratio: 0}}
    from RMF alone: {with: {cf_structure_full_threshold_ratio: null, cf_structure_auto_alter: null}, fires: *nearly}
    duplexed: {with: {cf_structure_fullness_ratio cf=CF02 role=secondary: 0.84}, fires: *nearly}
    for one poll: {at: 14, with: {cf_structure_fullness_ratio: 0.5x9 0.85x4}}
    while auto-alter may yet act: {at: 25, with: {cf_structure_auto_alter: 1}}
    when auto-alter has not helped: {at: 31, with: {cf_structure_auto_alter: 1}, fires: *nearly}
    with auto-alter at its maximum size:
      {at: 11, with: {cf_structure_auto_alter: 1, cf_structure_size_bytes: 200}, fires: *nearly}
    a JES2 checkpoint: {with: &jes2 {cf_structure_info: null, cf_structure_info exploiter=jes2: 1, cf_structure_fullness_ratio: 0.99}}
    the sawtooth of Logger:
      at: 44
      with: {cf_structure_info: null, cf_structure_info exploiter=logger: 1, cf_structure_fullness_ratio: 0.2x4 0.85x14 0.2x4 0.85x19}
    Logger that does not offload: {with: {cf_structure_info: null, cf_structure_info exploiter=logger: 1}, fires: *nearly}
    MQ at its last offload threshold:
      with:
        <<: &mq {cf_structure_info: null, cf_structure_info exploiter=mq: 1, cf_structure_entries_capacity: 1000}
        cf_structure_entries_used: 400
        cf_structure_fullness_ratio: 0.9
    MQ short of entries: {with: {<<: *mq, cf_structure_entries_used: 850}, fires: *nearly}
    a cache that is all in use and little changed:
      with: &cache {cf_structure_elements_used: 100, cf_structure_elements_capacity: 100, cf_structure_fullness_ratio: 0.05}

CFStructureFull:
  labels: sysplex structure
  given: {cf_structure_info: 1, cf_structure_fullness_ratio: 0.98, cf_structure_full_threshold_ratio: 0, cf_structure_auto_alter: 1}
  cases:
    whatever the threshold: {at: 2, fires: &full STR1 in PLEX1 is 98% full}
    with room left: {with: {cf_structure_fullness_ratio: 0.9}}
    a JES2 checkpoint: {with: *jes2}
    a cache that is all in use and little changed: {with: *cache}
    the tip of Logger's sawtooth:
      {at: 19, with: {cf_structure_info: null, cf_structure_info exploiter=logger: 1, cf_structure_fullness_ratio: 0.3x14 0.98x4}}
    Logger that stays full: {with: {cf_structure_info: null, cf_structure_info exploiter=logger: 1}, fires: *full}

CFStructureFillingUp:
  labels: sysplex structure
  given:
    cf_structure_info: 1
    cf_structure_fullness_ratio: 0.3x4 0.35x4 0.4x4 0.45x4 0.5x4 0.55x4 0.6x4 0.65x4 0.7x4
  cases:
    rising at each five-minute poll: {fires: &filling "STR1 in PLEX1 is 70% full, and fills within an hour at this rate"}
    rising slowly: {with: {cf_structure_fullness_ratio: 0.6+0.001x40}}
    after one step: {with: {cf_structure_fullness_ratio: 0.3x24 0.7x15}}
    with auto-alter and room: {with: {cf_structure_auto_alter: 1, cf_structure_size_bytes: 1, cf_structure_max_size_bytes: 2}}
    Logger between offloads: {with: {cf_structure_info: null, cf_structure_info exploiter=logger: 1}}
    MQ on its way to an offload threshold: {with: {<<: *mq, cf_structure_entries_used: 100+1x40}}
    MQ running out of entries: {with: {<<: *mq, cf_structure_entries_used: 300+10x40}, fires: *filling}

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
      fires: A policy change for STR1 in PLEX1 has been pending for over a day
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

CFStorageLow:
  labels: sysplex cf
  given: {cf_storage_size_bytes: 1000, cf_storage_free_bytes: 50}
  cases:
    low: {fires: Coupling facility CF01 of PLEX1 has 5% of its storage free}
    half free: {with: {cf_storage_free_bytes: 500}}
    in maintenance: {with: {cf_maintenance: 1}}
