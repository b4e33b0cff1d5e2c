# A config with one source of each kind. Keep what you have, and try it with `sysplex-exporter doctor`.
# Relative paths start at this file. docs/sources.md describes every key.
sources:
  # Usage from RMF costs no console and no SYSLOG lines. Prefer it where you have it.
  - name: rmf
    kind: rmf
    sysplex: PLEX1
    dds:
      url: https://zos1.example:8803
      user: PROMMON
      password_file: secrets/racf
      ca_file: ca.pem

  # The console adds the policy and the connectors. Beside RMF it can be slow.
  - name: plex1
    kind: xcf
    sysplex: PLEX1
    interval: 30m
    timezone: Europe/Rome
    zosmf:
      url: https://zos1.example:443
      fallback_urls: [https://zos2.example:443]
      console: PROMPLX1
      user: PROMMON
      password_file: secrets/racf
      ca_file: ca.pem

  # The log tells at once of what happens between two polls. It can also be a file that something keeps adding to.
  - name: operlog
    kind: events
    sysplex: PLEX1
    zosmf:
      url: https://zos1.example:443
      user: PROMMON
      password_file: secrets/racf
      ca_file: ca.pem

  - name: ims1
    kind: cqs
    sysplex: PLEX1
    prefix: IMS1
    command: [ssh, -T, -o, BatchMode=yes, prommon@zos1.example]

  # A checkout of the policy and the CQSSG member.
  - name: git
    kind: definitions
    sysplex: PLEX1
    file: tidy-site

  - name: mqp1
    kind: mq
    sysplex: PLEX1
    qsg: QSG1
    qmgr: MQP1
    timezone: Europe/Rome
    log_size: 4G
    active_logs: 10
    exclude_queues: ["SYSTEM.*"]
    mqweb:
      url: https://zos1.example:9443
      user: PROMMON
      password_file: secrets/racf
      ca_file: ca.pem

  - name: smf
    kind: mq-smf
    sysplex: PLEX1
    qsg: QSG1
    timezone: Europe/Rome
    file: /var/lib/mqsmfcsv

  - name: tws
    kind: broker
    properties: tidy-site/broker/JobDispatcherConfig.properties
    database:
      odbc: DSN=TWS
      user: prommon
      password_file: secrets/db2
