"""What the dashboards show. Queries take the maximum over exporters, so that a pair draws one line."""

from dashboards.panels import Variable, bars, dashboard, graph, table
from project import Json

Labels = dict[str, list[str]]

S = "sysplex, structure"
TO_STRUCTURE = {
    "title": "This structure in detail",
    "url": "/d/sysplex-structure?${__url_time_range}&${datasource:queryparam}"
    "&var-sysplex=${__field.labels.sysplex:percentencode}&var-structure=${__field.labels.structure:percentencode}",
}


def all_dashboards(labels: Labels) -> list[Json]:
    return [build(labels) for build in (_overview, _structure, _ims, _mq, _broker)]


def _value(by: str, metric: str) -> str:
    return f"max by ({by}) (sysplex_{metric})"


def _share(by: str, part: str, whole: str) -> str:
    return f"max by ({by}) (sysplex_{part} / (sysplex_{whole} > 0))"


def _used(by: str, pool: str) -> str:
    return _share(by, f"{pool}_used", f"{pool}_capacity")


def _overview(labels: Labels) -> Json:
    fullness = _value(S, "health_fullness_ratio")
    fullest = f"sort_desc(topk(12, {fullness} * on ({S}) group_left (pool) topk by ({S}) (1, sysplex_health_pool_info)))"
    age = "time() - sysplex_exporter_source_data_timestamp_seconds"
    of_sysplex = "and on (job, instance, source) sysplex_exporter_source_info"
    panels = [
        table(
            "Alerts",
            "Pending and firing alerts of alerts.yml. Empty where Grafana evaluates the rules instead of Prometheus.",
            "group by (alertname, alertstate, severity, sysplex, structure, broker, source) "
            '(ALERTS{alertname=~"(CF|IMSQueue|MQ|Broker|Sysplex)[A-Z].*", sysplex=~"$sysplex|"})',
            width=24,
        ),
        bars(
            "Fullest structures",
            "As the alerts judge them, with the pool that is shortest. JES2 checkpoints, full by design, are left out.",
            "percentunit",
            {"{{sysplex}} {{structure}} {{pool}}": fullest},
            link=TO_STRUCTURE,
        ),
        graph(
            "Fullness",
            "Every structure, whichever source saw it last. Click a line for its detail.",
            "percentunit",
            {"{{sysplex}} {{structure}}": fullness},
            link=TO_STRUCTURE,
        ),
        graph(
            "CF storage in use",
            "What is free must also hold the structures of a CF that fails.",
            "percentunit",
            {"{{sysplex}} {{cf}}": "1 - " + _share("sysplex, cf", "cf_storage_free_bytes", "cf_storage_size_bytes")},
        ),
        graph(
            "CF state",
            "1 while a coupling facility has failed, is not connected or is in maintenance mode.",
            "none",
            {
                "{{cf}} failed": _value("sysplex, cf", "cf_failed"),
                "{{cf}} not connected": "1 - min by (sysplex, cf) (sysplex_cf_connected)",
                "{{cf}} maintenance": _value("sysplex, cf", "cf_maintenance"),
            },
        ),
        table(
            "Drift",
            "Keywords that differ between the live policy and the definitions.",
            _value(f"{S}, keyword", "cf_structure_policy_drift"),
            8,
        ),
        table(
            "Changes pending",
            "Structures that wait for a rebuild.",
            _value(S, "cf_structure_policy_change_pending") + " == 1",
            8,
        ),
        table(
            "Connectors not active",
            "By structure and state.",
            _value(f"{S}, state", 'cf_structure_connections{state!="active"}') + " > 0",
            8,
        ),
        graph(
            "Sources up",
            "1 if the last poll succeeded, for each exporter.",
            "none",
            {"{{source}} {{instance}}": f"sysplex_exporter_source_up {of_sysplex}"},
        ),
        graph(
            "Age of the data",
            "A sawtooth as high as the poll interval is healthy. Definitions and SMF, which are old by nature, are left out.",
            "s",
            {"{{source}} {{instance}}": f'{age} {of_sysplex}{{kind!~"definitions|mq-smf"}}'},
        ),
    ]
    variables = [Variable("sysplex", "sysplex_exporter_source_info")]
    return dashboard(
        "sysplex-overview",
        "Sysplex overview",
        "Structures, coupling facilities and sources.",
        variables,
        panels,
        labels,
    )


def _structure(labels: Labels) -> Json:
    def each(metric: str) -> str:
        return _value("cf, role", f"cf_structure_{metric}")

    def pool(name: str) -> dict[str, str]:
        return {"{{cf}} in use": each(f"{name}_used"), "{{cf}} limit": each(f"{name}_capacity")}

    panels = [
        table(
            "Structure",
            "Its type, the policy's DUPLEX, and its owner.",
            _value(f"{S}, structure_type, duplex, exploiter", "cf_structure_info"),
        ),
        table(
            "Instances", "Two while it is duplexed or being rebuilt; none if it is not allocated.", each("size_bytes")
        ),
        graph(
            "Fullness",
            "As the alerts judge it, beside the fullest pool of each instance. For a cache, only what is changed counts.",
            "percentunit",
            {
                "judged": _value(S, "health_fullness_ratio"),
                "{{cf}} {{role}}": each("fullness_ratio"),
                "FULLTHRESHOLD limit": _value(S, "health_threshold_ratio"),
            },
        ),
        graph(
            "Size",
            "An alter can grow an instance up to its limit. A larger policy SIZE takes a rebuild.",
            "bytes",
            {
                "{{cf}} allocated": each("size_bytes"),
                "{{cf}} limit": each("max_size_bytes"),
                "policy SIZE": _value(S, "cf_structure_policy_size_bytes"),
            },
        ),
        graph("Entries", "The limit moves when the structure is altered.", "short", pool("entries"), 8),
        graph("Elements", "A lock structure has none. A cache normally uses them all.", "short", pool("elements"), 8),
        graph("Event monitor controls", "Only some list structures have them.", "short", pool("emcs"), 8),
        graph(
            "Changed data",
            "Caches only: the share that is not yet written to disk.",
            "percentunit",
            {
                "{{cf}} " + it: _share("cf, role", f"cf_structure_{it}_changed", f"cf_structure_{it}_capacity")
                for it in ("entries", "elements")
            },
        ),
        graph("Connectors", "By state.", "none", {"{{state}}": _value("state", "cf_structure_connections") + " > 0"}),
        graph(
            "Requests",
            "Needs an rmf source.",
            "reqps",
            {"{{cf}} " + it: each(f"{it}_requests_per_second") for it in ("sync", "async")},
            8,
        ),
        graph(
            "Service time",
            "The average. Needs an rmf source.",
            "s",
            {"{{cf}} " + it: each(f"{it}_service_seconds") for it in ("sync", "async")},
            8,
        ),
        graph(
            "Lock contention",
            "Lock structures only; needs an rmf source. False contention calls for a larger lock table.",
            "percentunit",
            {"{{cf}} all": each("lock_contention_ratio"), "{{cf}} false": each("lock_false_contention_ratio")},
            8,
        ),
    ]
    # A structure that only a cqs or an mq source sees has no info series, but the other dashboards link to it.
    known = "sysplex_cf_structure_info|sysplex_health_pool_info"
    variables = [Variable(name, known, multi=False) for name in ("sysplex", "structure")]
    return dashboard("sysplex-structure", "Sysplex structure", "One structure in detail.", variables, panels, labels)


def _ims(labels: Labels) -> Json:
    entries, elements = _used(S, "ims_queue_entries"), _used(S, "ims_queue_elements")
    threshold = {"{{structure}} OVFLWMAX limit": _value(S, "ims_queue_overflow_threshold_ratio")}
    panels = [
        graph(
            "Entries against elements",
            "CQS compares only elements with OVFLWMAX. Entries far above elements fill the structure with no overflow.",
            "percentunit",
            {"{{structure}} entries": entries, "{{structure}} elements": elements} | threshold,
            24,
            TO_STRUCTURE,
        ),
        graph(
            "Elements per entry",
            "Observed in the queued messages, allocated in the structure, and configured by OBJAVGSZ. "
            "Observed means little when it is idle.",
            "none",
            {
                "{{structure}} observed": _share(S, "ims_queue_elements_used", "ims_queue_entries_used"),
                "{{structure}} allocated": _share(S, "ims_queue_elements_capacity", "ims_queue_entries_capacity"),
                "{{structure}} configured": _value(S, "ims_queue_configured_elements_per_entry"),
            },
        ),
        graph(
            "Queued messages",
            "LEINUSE: about one entry for each message.",
            "short",
            {"{{structure}}": _value(S, "ims_queue_entries_used")},
            link=TO_STRUCTURE,
        ),
        bars(
            "Sampled peaks",
            "The highest counts that a poll saw in this time range, for sizing. The true peak between polls may be higher.",
            "short",
            {
                "{{structure}} " + it: f"max by ({S}) (max_over_time(sysplex_ims_queue_{it}_used[$__range]))"
                for it in ("entries", "elements")
            },
        ),
        graph(
            "State",
            "Healthy is available 1 and in overflow 0.",
            "none",
            {
                "{{structure}} in overflow": _value(S, "ims_queue_overflow_active"),
                "{{structure}} available": _value(S, "ims_queue_available"),
            },
        ),
    ]
    variables = [Variable(name, "sysplex_ims_queue_allocated") for name in ("sysplex", "structure")]
    return dashboard(
        "sysplex-ims", "Sysplex IMS queues", "Shared message queue and EMH queue structures.", variables, panels, labels
    )


def _mq(labels: Labels) -> Json:
    member, queue = "sysplex, qsg, qmgr", "sysplex, qsg, qmgr, queue"
    smds, smds_legend = f"{S}, qmgr", "{{structure}} {{qmgr}}"
    panels = [
        graph(
            "Structures",
            "Storage that rests at 70, 80 or 90% is the offload rules at work. They free no entries.",
            "percentunit",
            {
                "{{structure}} entries": _used(S, "mq_structure_entries"),
                "{{structure}} storage": _value(S, "mq_structure_storage_used_ratio"),
            },
            link=TO_STRUCTURE,
        ),
        graph(
            "Deepest shared queues",
            "CURDEPTH, once for the group.",
            "short",
            {"{{qsg}} {{queue}}": f"topk(10, {_value('sysplex, qsg, queue', 'mq_queue_depth')})"},
        ),
        graph(
            "Shared queues against MAXDEPTH",
            "The ten that are closest to it. At 100% each put fails.",
            "percentunit",
            {"{{qsg}} {{queue}}": f"topk(10, {_share('sysplex, qsg, queue', 'mq_queue_depth', 'mq_queue_max_depth')})"},
        ),
        graph(
            "Active logs not yet archived",
            "At 100% the queue manager stops all work that needs its log.",
            "percentunit",
            {"{{qmgr}}": _share(member, "mq_log_data_sets_awaiting_offload", "mq_log_data_sets")},
        ),
        graph(
            "Age of the backup",
            "A structure that was never backed up has no line.",
            "s",
            {"{{structure}}": "time() - " + _value(S, "mq_structure_backup_timestamp_seconds")},
            8,
        ),
        graph(
            "Backups against the logs",
            "A backup, and all that is logged after it, must fit the active and archive logs.",
            "bytes",
            {
                "{{structure}} backup": _value(S, "mq_structure_backup_size_bytes"),
                "{{qmgr}} log limit": _value(member, "mq_log_recoverable_bytes"),
            },
            8,
        ),
        graph(
            "Log written",
            "From the latest RBA, over 15 minutes so that several polls count.",
            "Bps",
            {"{{qmgr}}": f"max by ({member}) (rate(sysplex_mq_log_written_bytes_total[15m]))"},
            8,
        ),
        graph(
            "SMDS in use",
            "Each polled member reports its own data set.",
            "percentunit",
            {smds_legend: _used(smds, "mq_smds_blocks")},
        ),
        graph(
            "SMDS buffers, lowest free",
            "Below 0, that many requests waited. It starts again in each statistics interval.",
            "none",
            {smds_legend: f"min by ({smds}) (sysplex_mq_smds_buffers_lowest_free)"},
        ),
        graph(
            "Reads for each message got",
            "From SMF, so late. A handful is healthy; hundreds mean that gets scan the queue.",
            "short",
            {
                "{{qmgr}} {{queue}} list reads": f"topk(10, {_share(queue, 'mq_queue_list_reads', 'mq_queue_gets_valid')})",
                "{{qmgr}} {{queue}} skipped": f"topk(10, {_share(queue, 'mq_queue_messages_skipped', 'mq_queue_gets_valid')})",
            },
        ),
        graph(
            "Adapters busy",
            "From SMF, so late. Work goes to the first free adapter, and the last should be idle.",
            "percentunit",
            {"{{qmgr}} {{adapter}}": _value(f"{member}, adapter", "mq_adapter_busy_ratio")},
        ),
    ]
    variables = [Variable(name, "sysplex_mq_structure_entries_used") for name in ("sysplex", "qsg")]
    return dashboard(
        "sysplex-mq",
        "Sysplex MQ",
        "Shared queues: structures, backups, data sets and scans.",
        variables,
        panels,
        labels,
    )


def _broker(labels: Labels) -> Json:
    state, legend = "broker, state", "{{broker}} {{state}}"
    oldest = 'time() - min by (broker, state) (sysplex_broker_oldest_job_submit_timestamp_seconds{phase%s"finished"})'
    panels = [
        graph(
            "Unfinished jobs",
            "By state. A state that is not mapped shows as its code.",
            "short",
            {legend: _value(state, 'broker_jobs{phase!="finished"}')},
            16,
        ),
        bars(
            "Thread caps",
            "Queue.size of the queue that serves each action.",
            "none",
            {"{{broker}} {{action}}": _value("broker, action", "broker_action_threads_max")},
            8,
        ),
        graph(
            "Waiting for an execute thread",
            "RESOURCE_ALLOCATION_RECEIVED beside the cap. Look at the agents' run queues before raising it.",
            "short",
            {
                "{{broker}} waiting": _value("broker", 'broker_jobs{state="RESOURCE_ALLOCATION_RECEIVED"}'),
                "{{broker}} execute thread limit": _value("broker", 'broker_action_threads_max{action="execute"}'),
            },
        ),
        graph("Oldest unfinished job", "Time since submission, not time in the state.", "s", {legend: oldest % "!="}),
        graph(
            "Finished jobs",
            "They stay until the cleanup archives them, so the counts rise and fall.",
            "short",
            {legend: _value(state, 'broker_jobs{phase="finished"}')},
        ),
        graph(
            "Oldest finished job",
            "It should stay near the age at which the cleanup archives it.",
            "s",
            {legend: oldest % "="}
            | {
                "{{broker}} %s limit" % it: _value("broker", f"broker_{it}_jobs_max_age_seconds")
                for it in ("successful", "unsuccessful")
            },
        ),
    ]
    variables = [Variable("broker", "sysplex_broker_jobs")]
    return dashboard(
        "sysplex-broker", "Workload Automation broker", "Job states beside the thread caps.", variables, panels, labels
    )
