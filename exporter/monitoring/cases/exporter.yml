# The format is described in ../generate/promtool_tests.py.
SysplexSourceDown:
  labels: source kind sysplex
  given: {exporter_source_info: 1, exporter_source_up: 1x5 0x40}
  cases:
    before the values expire: {at: 13, fires: No exporter can poll the xcf source plex1}
    after one failed poll: {at: 11, with: {exporter_source_up: 1x5 0x5 1x5}}
    while its peer can poll: {with: &peer {exporter_source_info instance=b: 1, exporter_source_up instance=b: 1}}
    SMF: {with: &smf {exporter_source_info: null, exporter_source_info kind=mq-smf: 1}}
    beside a source of the same name in another sysplex:
      with: {exporter_source_info instance=b sysplex=PLEX2: 1, exporter_source_up instance=b: 1}
      fires: No exporter can poll the xcf source plex1

SysplexSourceFailing:
  labels: instance source kind sysplex
  given: {exporter_source_info: 1, exporter_source_up: 0}
  cases:
    one of a pair: {with: *peer, fires: a cannot poll the xcf source plex1}
    SMF: {with: *smf, labels: kind=mq-smf, fires: a cannot poll the mq-smf source plex1}
    when it pages instead: {}
    healthy: {with: {exporter_source_up: 1}}

SysplexDataExpiring:
  labels: source kind sysplex
  given: {exporter_source_info: 1, exporter_source_max_age_seconds: 900, exporter_source_data_timestamp_seconds: 0}
  cases:
    before the values expire: {at: 13, fires: The data of plex1 has reached 86.67% of its max_age}
    polled every five minutes, with one poll lost: {at: 16, with: {exporter_source_data_timestamp_seconds: 0x4 300x11}}
    a file without max_age: {with: {exporter_source_max_age_seconds: null}}
    SMF: {with: *smf}
    at the limit: {at: 12}

SysplexDataStale:
  labels: source kind sysplex
  given: {exporter_source_info: 1, exporter_source_data_timestamp_seconds: -7200}
  cases:
    a file that is no longer written: {fires: The data of plex1 is 2h 40m 0s old}
    SMF that is late: {with: *smf}
    SMF that has stopped:
      with: {<<: *smf, exporter_source_data_timestamp_seconds: -172800}
      labels: kind=mq-smf
      fires: The data of plex1 is 2d 0h 40m 0s old
    definitions: {with: {exporter_source_info: null, exporter_source_info kind=definitions: 1}}
    a slow source within its max_age: {with: {exporter_source_max_age_seconds: 86400}}

SysplexSourceCommandFailing:
  labels: source command
  given: {exporter_source_up: 1, exporter_source_command_up: 0}
  cases:
    a side command: {fires: D CF fails on plex1}
    healthy: {with: {exporter_source_command_up: 1}}
    when the whole source is down: {with: {exporter_source_up: 0}}

SysplexLinesNotUnderstood:
  labels: source
  cases:
    some: {at: 61, with: {exporter_source_unread_lines: 3}, fires: 3 line(s) from plex1 were not understood}
    none: {at: 61, with: {exporter_source_unread_lines: 0}}

SysplexEventsMissed:
  labels: source
  cases:
    lately: {with: {exporter_source_gap_timestamp_seconds: 0}, fires: plex1 noticed a gap in its log 40m 0s ago}
    yesterday: {with: {exporter_source_gap_timestamp_seconds: -86400}}

SysplexConfigReloadFailed:
  labels: instance
  cases:
    refused: {with: {exporter_config_last_reload_successful: 0}, fires: a refused its new config and runs on the old one}
    put right: {with: {exporter_config_last_reload_successful: 0x4 1x40}}

SysplexExporterDown:
  labels: job instance
  given: &gone {up: 1x4 0x40, exporter_source_info: 1x4 stale}
  cases:
    the only one: {at: 8, fires: &down "a cannot be scraped, and no other exporter serves 1 of its sources"}
    beside the exporter of another sysplex: {with: {exporter_source_info instance=b sysplex=PLEX2: 1}, fires: *down}
    one of a pair: {with: *peer}
    some other target: {with: {exporter_source_info: null}}

SysplexExporterRedundancyLost:
  labels: job instance
  given: *gone
  cases:
    one of a pair: {with: *peer, fires: a cannot be scraped; another exporter still serves 1 of its sources}
    when it pages instead: {}

SysplexSourceVanished:
  labels: source kind sysplex
  given: {up: 1x4 stale, exporter_source_info: 1x4 stale}
  cases:
    beside the exporter of another sysplex:
      at: 11
      with: {up instance=b: 1, exporter_source_info instance=b sysplex=PLEX2: 1}
      fires: No exporter has served the xcf source plex1 for over 5 minutes, and its target is gone
    replaced: {at: 11, with: {up instance=b: _x8 1x9, exporter_source_info instance=b: _x8 1x9}}
    retired from an exporter that goes on: {with: {up: 1}}
    replaced, and then retired: {with: {up instance=b: _x8 1x40, exporter_source_info instance=b: _x8 1x9 stale}}
    when SysplexExporterDown pages instead: {with: {up: 1x4 0x40}}

SysplexExporterAbsent:
  labels: ""
  cases:
    never scraped: {with: {up: 0}, fires: Prometheus has no data from any sysplex-exporter}
    present: {with: {exporter_build_info: 1}}
