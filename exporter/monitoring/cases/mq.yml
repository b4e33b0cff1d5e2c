# The format is described in ../generate/promtool_tests.py.
MQStructureFailed:
  labels: sysplex qsg cfstruct structure
  cases:
    failed: {with: {mq_structure_failed: 1}, fires: MQ structure APP1 of QSG1 has failed or is being recovered}
    healthy: {with: {mq_structure_failed: 0}}

MQSMDSFailed:
  labels: sysplex qsg cfstruct structure qmgr
  cases:
    failed: {with: {mq_smds_failed: 1}, fires: The SMDS of MQP1 for APP1 has failed or is being recovered}
    healthy: {with: {mq_smds_failed: 0}}
    while its command fails:
      with:
        mq_smds_failed: 1+0x9 stale
        exporter_source_info: 1
        exporter_source_command_up command=DISPLAY~CFSTATUS(*)~TYPE(SMDS): 0
      fires: The SMDS of MQP1 for APP1 has failed or is being recovered

MQStructureConnectionFailed:
  labels: sysplex qsg cfstruct structure qmgr
  cases:
    failed: {with: {mq_structure_connection_failed: 1}, fires: The connection of MQP1 to APP1 of QSG1 has been FAILED for over 10 minutes}
    while the member restarts: {at: 11, with: {mq_structure_connection_failed: 1x5 0x9}}

MQQueueFull:
  labels: sysplex qsg queue
  given: {mq_queue_max_depth: 5000}
  cases:
    just short of MAXDEPTH: {at: 1, with: {mq_queue_depth: 4800}, fires: Q1 of QSG1 is at 96% of its MAXDEPTH}
    with room left: {with: {mq_queue_depth: 4500}}
    closed with MAXDEPTH(0): {with: &closed {mq_queue_depth: 3, mq_queue_max_depth: 0}}
    at the limit: {at: 1, with: {mq_queue_depth: 4750}, fires: Q1 of QSG1 is at 95% of its MAXDEPTH}
    just under it: {at: 1, with: {mq_queue_depth: 4749}}

MQQueueNearlyFull:
  labels: sysplex qsg queue
  given: {mq_queue_max_depth: 5000}
  cases:
    deep: {with: {mq_queue_depth: 4500}, fires: Q1 of QSG1 is at 90% of its MAXDEPTH}
    a burst: {at: 11, with: {mq_queue_depth: 4500x5 10x9}}
    closed with MAXDEPTH(0): {with: *closed}
    at the limit: {at: 11, with: {mq_queue_depth: 4000}, fires: Q1 of QSG1 is at 80% of its MAXDEPTH}
    just under it: {at: 11, with: {mq_queue_depth: 3999}}

MQActiveLogsFillingUp:
  labels: sysplex qsg qmgr
  given: {mq_log_data_sets: 8}
  cases:
    two are left: {at: 1, with: {mq_log_data_sets_awaiting_offload: 6}, fires: 75% of the active logs of MQP1 are full and not yet archived}
    one of three is left:
      with: {mq_log_data_sets_awaiting_offload: 2, mq_log_data_sets: 3}
      fires: 66.67% of the active logs of MQP1 are full and not yet archived
    one of two is being archived: {with: {mq_log_data_sets_awaiting_offload: 1, mq_log_data_sets: 2}}
    at the limit:
      {at: 1, with: {mq_log_data_sets_awaiting_offload: 65, mq_log_data_sets: 100}, fires: 65% of the active logs of MQP1 are full and not yet archived}
    just under it: {at: 1, with: {mq_log_data_sets_awaiting_offload: 64, mq_log_data_sets: 100}}

MQArchivingBehind:
  labels: sysplex qsg qmgr
  given: {mq_log_data_sets: 8}
  cases:
    half of them: {with: {mq_log_data_sets_awaiting_offload: 4}, fires: 50% of the active logs of MQP1 are full and not yet archived}
    busy: {with: {mq_log_data_sets_awaiting_offload: 2}}
    at the limit:
      {with: {mq_log_data_sets_awaiting_offload: 40, mq_log_data_sets: 100}, fires: 40% of the active logs of MQP1 are full and not yet archived}
    just under it: {with: {mq_log_data_sets_awaiting_offload: 39, mq_log_data_sets: 100}}

MQBackupOld:
  labels: sysplex qsg cfstruct structure
  given: {mq_structure_recoverable: 1, mq_structure_backed_up: 1, mq_structure_backup_timestamp_seconds: -172800}
  cases:
    two days old: {fires: APP1 of QSG1 was last backed up 2d 0h 40m 0s ago}
    recent: {with: {mq_structure_backup_timestamp_seconds: 0}}
    never backed up:
      with: &never {mq_structure_backed_up: 0, mq_structure_backup_timestamp_seconds: null}
      fires: APP1 of QSG1 is recoverable but was never backed up
    dated in the future, so that the exporter gives no time:
      with: {mq_structure_backup_timestamp_seconds: null}
      fires: APP1 of QSG1 has a backup that is dated in the future
    dated in the future, by an exporter of the first release:
      with: {mq_structure_backup_timestamp_seconds: 9000000}
      fires: APP1 of QSG1 has a backup that is dated in the future
    not recoverable: {with: {<<: *never, mq_structure_recoverable: 0}}
    no longer recoverable: {with: {mq_structure_recoverable: 0}}
    beside one that is not recoverable, without a CFRM name to tell them apart:
      with: {mq_structure_recoverable cfstruct=APP2: 0, mq_structure_backed_up cfstruct=APP2: 0}
      fires: APP1 of QSG1 was last backed up 2d 0h 40m 0s ago

MQDataOutgrowsLogs:
  labels: sysplex qsg cfstruct structure
  given:
    mq_structure_recoverable: 1
    mq_structure_size_bytes: 200
    mq_structure_storage_used_ratio: 0.5
    mq_smds_blocks_used: 40
    mq_smds_block_size_bytes: 10
    mq_smds_blocks_used qmgr=MQP2: 40
    mq_smds_block_size_bytes qmgr=MQP2: 10
    mq_log_recoverable_bytes: 1000
    mq_log_recoverable_bytes qmgr=MQP2: 5000
  cases:
    the data sets of all members together: {fires: The data in APP1 of QSG1 is 90% of what the logs can hold}
    with large logs: {with: {mq_log_recoverable_bytes: 5000}}
    not recoverable: {with: {mq_structure_recoverable: 0}}

MQBackupOutgrowsLogs:
  labels: sysplex qsg cfstruct structure
  given: {mq_structure_backup_timestamp_seconds: -12000, mq_log_written_bytes_total: 0+60x400, mq_log_recoverable_bytes: 40000}
  cases:
    nearly wrapped: {at: 400, fires: About 90% of the logs of QSG1 has been written since APP1 was backed up}
    backed up since: {at: 400, with: {mq_structure_backup_timestamp_seconds: 20000}}
    an idle log: {with: {mq_log_written_bytes_total: 5}}

MQSMDSNearlyFull:
  labels: sysplex qsg cfstruct structure qmgr
  given: {mq_smds_blocks_capacity: 100}
  cases:
    nearly full: {with: {mq_smds_blocks_used: 93}, fires: The SMDS of MQP1 for APP1 is 93% full}
    half full: {with: {mq_smds_blocks_used: 50}}
    at the limit: {with: {mq_smds_blocks_used: 90}, fires: The SMDS of MQP1 for APP1 is 90% full}
    just under it: {with: {mq_smds_blocks_used: 89}}

MQSMDSBufferWaits:
  labels: sysplex qsg cfstruct structure qmgr
  cases:
    from the display:
      with: {mq_smds_buffers_lowest_free: -14}
      fires: &waits Up to 14 request(s) at once waited for an SMDS buffer of APP1 on MQP1
    from SMF: {with: {mq_smds_buffers_lowest_free: 3, mq_smds_interval_buffers_lowest_free: -14}, fires: *waits}
    between two spells: {at: 74, with: {mq_smds_buffers_lowest_free: 3x19 -14x9 3x19 -14x9 3x19}, fires: *waits}
    one short spell: {with: {mq_smds_buffers_lowest_free: 3x19 -14x9 3x19}}
    just enough: {with: {mq_smds_buffers_lowest_free: 0}}

MQGetsScan:
  labels: sysplex qsg qmgr queue
  given:
    mq_queue_gets_valid: 100
    mq_queue_gets_next: 100
    mq_queue_gets_specific: 0
    mq_queue_list_reads: 0
    mq_queue_messages_skipped: 0
  cases:
    a shared queue: {with: {mq_queue_list_reads: 200000}, fires: &scan Gets from Q1 on MQP1 take 2000 reads for each message returned}
    a private queue: {with: {mq_queue_messages_skipped: 200000}, fires: *scan}
    indexed gets: {with: {mq_queue_list_reads: 300}}
    polling an empty queue: {with: {mq_queue_list_reads: 200000, mq_queue_gets_next: 200000}}

MQNoIdleAdapter:
  labels: sysplex qsg qmgr
  cases:
    none idle: {with: {mq_adapters_idle: 0}, fires: The channel initiator of MQP1 had no idle adapter in its last SMF interval}
    one idle: {with: {mq_adapters_idle: 1}}

MQAdminStructureTooSmall:
  labels: sysplex qsg structure
  given:
    mq_structure_entries_capacity cfstruct=CSQ_ADMIN: 1500
    mq_structure_connection_active structure=QSG1APP1: 1
    mq_structure_connection_active structure=QSG1APP1 qmgr=MQP2: 0
    cf_structure_size_bytes: 100
    cf_structure_max_size_bytes: 200
  cases:
    too small for two members: {fires: "STR1 has 750 entries for each member, of the 1000 that MQ needs"}
    large enough: {with: {mq_structure_entries_capacity cfstruct=CSQ_ADMIN: 2000}}
    with auto-alter and room: {with: {cf_structure_auto_alter: 1}}

MQLogSizeUnknown:
  labels: sysplex qsg
  given: {mq_structure_recoverable: 1}
  cases:
    unknown: {at: 61, fires: "The log capacity of QSG1 is unknown, so nothing checks that its backups fit"}
    known: {at: 61, with: {mq_log_recoverable_bytes: 1000}}
