//! Coupling facilities and their structures.

use anyhow::Result;
use sysplex_model::cfrm::DuplexMode;
use sysplex_model::xcf::{Activity, ConnectorState, Instance, LiveFacility, LiveStructure};

use super::{Described, Family, Table, bytes, count, flag};
use crate::merge::{Structure, Sysplex, View};

const INFO: Table<()> = Table {
    labels: &["sysplex", "structure", "structure_type", "duplex", "exploiter"],
    families: &[Family(
        "sysplex_cf_structure_info",
        "Always 1. duplex is the policy's mode. exploiter is guessed from the name and the connectors, unless the config gives it.",
        (),
    )],
};

const STRUCTURES: Table<fn(&Structure<'_>) -> Option<f64>> = Table {
    labels: &["sysplex", "structure"],
    families: &[
        Family("sysplex_cf_structure_allocated", "Whether the structure is allocated (STATUS).", |it| {
            flag(it.newest.map_or(Some(false), |live| live.allocated))
        }),
        Family("sysplex_cf_structure_duplexed", "Whether duplexing is established.", |it| flag(it.newest?.duplexed)),
        Family("sysplex_cf_structure_auto_alter", "Whether the active policy has ALLOWAUTOALT(YES).", |it| {
            flag(it.policy("ALLOWAUTOALT")?.auto_alter().value())
        }),
        Family(
            "sysplex_cf_structure_policy_change_pending",
            "Whether a policy change waits for the structure to be reallocated.",
            |it| flag(it.displayed?.policy_change_pending),
        ),
        Family("sysplex_cf_structure_policy_size_bytes", "POLICY SIZE of the active policy.", |it| {
            policy_size(it, "SIZE")
        }),
        Family(
            "sysplex_cf_structure_policy_initsize_bytes",
            "POLICY INITSIZE of the active policy, where it has one.",
            |it| policy_size(it, "INITSIZE"),
        ),
        Family("sysplex_cf_structure_policy_minsize_bytes", "POLICY MINSIZE of the active policy.", |it| {
            policy_size(it, "MINSIZE")
        }),
        Family(
            "sysplex_cf_structure_full_threshold_ratio",
            "FULLTHRESHOLD / 100. At 0, z/OS does not monitor the structure.",
            |it| it.full_threshold(),
        ),
    ],
};

fn policy_size(structure: &Structure<'_>, keyword: &str) -> Option<f64> {
    bytes(structure.policy(keyword)?.size(keyword).value())
}

const INSTANCE_LABELS: &[&str] = &["sysplex", "structure", "cf", "role"];

const INSTANCES: Table<fn(&LiveStructure, &Instance) -> Option<f64>> = Table {
    labels: INSTANCE_LABELS,
    families: &[
        Family(
            "sysplex_cf_structure_fullness_ratio",
            "The share in use of the fullest of entries, elements and EMCs. For a cache, the share that is changed.",
            |live, it| live.fullness(it),
        ),
        Family("sysplex_cf_structure_size_bytes", "ACTUAL SIZE as allocated.", |_, it| bytes(it.size)),
        Family("sysplex_cf_structure_max_size_bytes", "The most that this instance can be altered to.", |_, it| {
            bytes(it.max_size)
        }),
        Family("sysplex_cf_structure_entries_used", "ENTRIES in use.", |_, it| count(it.entries.used)),
        Family("sysplex_cf_structure_entries_capacity", "ENTRIES in total.", |_, it| count(it.entries.capacity)),
        Family(
            "sysplex_cf_structure_entries_changed",
            "A cache's ENTRIES that are not yet written to disk.",
            |_, it| count(it.entries.changed),
        ),
        Family("sysplex_cf_structure_elements_used", "ELEMENTS in use.", |_, it| count(it.elements.used)),
        Family("sysplex_cf_structure_elements_capacity", "ELEMENTS in total.", |_, it| count(it.elements.capacity)),
        Family(
            "sysplex_cf_structure_elements_changed",
            "A cache's ELEMENTS that are not yet written to disk.",
            |_, it| count(it.elements.changed),
        ),
        Family("sysplex_cf_structure_emcs_used", "Event monitor controls (EMCS) in use.", |_, it| count(it.emcs.used)),
        Family("sysplex_cf_structure_emcs_capacity", "Event monitor controls (EMCS) in total.", |_, it| {
            count(it.emcs.capacity)
        }),
        Family("sysplex_cf_structure_locks_used", "Lock table entries in use. Only RMF reports it.", |_, it| {
            count(it.locks.used)
        }),
        Family("sysplex_cf_structure_locks_capacity", "LOCKS in total.", |_, it| count(it.locks.capacity)),
    ],
};

const FAILED: Table<()> = Table {
    labels: INSTANCE_LABELS,
    families: &[Family("sysplex_cf_structure_failed", "Whether the display says STRUCTURE FAILED.", ())],
};

const ACTIVITY: Table<fn(&Activity) -> Option<f64>> = Table {
    labels: INSTANCE_LABELS,
    families: &[
        Family(
            "sysplex_cf_structure_sync_requests_per_second",
            "Synchronous requests in RMF's last interval (CFAPSYNR). RMF gives no counter.",
            |it| it.sync_rate,
        ),
        Family("sysplex_cf_structure_sync_service_seconds", "Their average service time (CFAPASS).", |it| {
            it.sync_service_time
        }),
        Family(
            "sysplex_cf_structure_async_requests_per_second",
            "Asynchronous requests in RMF's last interval (CFAPASYR).",
            |it| it.async_rate,
        ),
        Family("sysplex_cf_structure_async_service_seconds", "Their average service time (CFAPAAS).", |it| {
            it.async_service_time
        }),
        Family(
            "sysplex_cf_structure_lock_contention_ratio",
            "The share of lock requests that met contention (CFAICONT).",
            |it| it.contention,
        ),
        Family(
            "sysplex_cf_structure_lock_false_contention_ratio",
            "The share that met false contention (CFAIFCON).",
            |it| it.false_contention,
        ),
    ],
};

const CONNECTIONS: Table<()> = Table {
    labels: &["sysplex", "structure", "state"],
    families: &[Family(
        "sysplex_cf_structure_connections",
        "Connectors by state: active, lost_connectivity, failed_persistent, failing, disconnecting or other.",
        (),
    )],
};

const DRIFT: Table<()> = Table {
    labels: &["sysplex", "structure", "keyword"],
    families: &[Family(
        "sysplex_cf_structure_policy_drift",
        "1 where the live policy differs from the definitions. The keyword is NAME if only one side has the structure.",
        (),
    )],
};

const POLICY_INFO: Table<()> = Table {
    labels: &["sysplex", "policy"],
    families: &[Family("sysplex_cf_policy_info", "Always 1. The active CFRM policy (POLNAME).", ())],
};

const POLICY: Table<fn(&Sysplex<'_>) -> Option<f64>> = Table {
    labels: &["sysplex"],
    families: &[
        Family("sysplex_cf_policy_changes_pending", "POLICY CHANGE(S) PENDING.", |it| {
            count(it.policy.as_ref()?.changes_pending)
        }),
        Family(
            "sysplex_cf_policy_differences",
            "How many keywords have drifted. Absent where no policy in the definitions could be compared.",
            |it| Some(it.drift.as_ref()?.len() as f64),
        ),
    ],
};

const FACILITIES: Table<fn(&LiveFacility) -> Option<f64>> = Table {
    labels: &["sysplex", "cf"],
    families: &[
        Family("sysplex_cf_storage_size_bytes", "TOTAL SPACE.", |it| bytes(it.storage)),
        Family("sysplex_cf_storage_free_bytes", "FREE SPACE.", |it| bytes(it.free_storage)),
        Family("sysplex_cf_failed", "Whether the display says COUPLING FACILITY FAILED.", |it| flag(it.failed)),
        Family("sysplex_cf_maintenance", "Whether the CF is in MAINTENANCE MODE.", |it| flag(it.maintenance)),
        Family("sysplex_cf_volatile", "Whether its storage is VOLATILE.", |it| flag(it.volatile)),
        Family("sysplex_cf_level", "CFLEVEL.", |it| count(it.level)),
        Family("sysplex_cf_processor_busy_ratio", "Processor use in RMF's last interval (CFOPUTIP).", |it| {
            it.processor_busy
        }),
    ],
};

pub(super) fn describe() -> Described {
    [
        INFO.describe(),
        STRUCTURES.describe(),
        INSTANCES.describe(),
        FAILED.describe(),
        ACTIVITY.describe(),
        CONNECTIONS.describe(),
        DRIFT.describe(),
        POLICY_INFO.describe(),
        POLICY.describe(),
        FACILITIES.describe(),
    ]
    .concat()
}

pub(super) fn encode(view: &View<'_>, text: &mut String) -> Result<()> {
    let structures = || {
        view.sysplexes.iter().flat_map(|sysplex| sysplex.structures.iter().map(|structure| (sysplex.name, structure)))
    };
    let instances = || {
        structures().flat_map(|(sysplex, structure)| {
            structure.instances().map(move |(live, instance)| {
                ([sysplex, structure.name, &instance.cf, instance.role.as_str()], structure, live, instance)
            })
        })
    };
    INFO.encode(text, |(), samples| {
        structures().for_each(|(sysplex, it)| {
            samples.add(&[sysplex, it.name, it.structure_type().as_str(), duplex_mode(it), it.exploiter], Some(1.0))
        })
    })?;
    STRUCTURES.encode(text, |value, samples| {
        structures().for_each(|(sysplex, it)| samples.add(&[sysplex, it.name], value(it)))
    })?;
    INSTANCES.encode(text, |value, samples| {
        instances().for_each(|(labels, _, live, instance)| samples.add(&labels, value(live, instance)))
    })?;
    FAILED.encode(text, |(), samples| {
        instances()
            .for_each(|(labels, structure, _, instance)| samples.add(&labels, flag(structure.has_failed(instance))))
    })?;
    ACTIVITY.encode(text, |value, samples| {
        instances().for_each(|(labels, structure, _, instance)| {
            samples.add(&labels, structure.activity(instance).and_then(value))
        })
    })?;
    CONNECTIONS.encode(text, |(), samples| {
        for (sysplex, structure) in structures().filter(|(_, structure)| structure.newest.is_some()) {
            let Some(connectors) = structure.displayed.and_then(|live| live.connectors.as_ref()) else { continue };
            for state in ConnectorState::ALL {
                samples.add(
                    &[sysplex, structure.name, state.as_str()],
                    Some(connectors.iter().filter(|connector| *connector == state).count() as f64),
                );
            }
        }
    })?;
    let sysplexes = || view.sysplexes.iter();
    DRIFT.encode(text, |(), samples| {
        sysplexes().for_each(|it| {
            it.drift
                .iter()
                .flatten()
                .for_each(|(structure, keyword)| samples.add(&[it.name, structure, keyword], Some(1.0)))
        })
    })?;
    POLICY_INFO.encode(text, |(), samples| {
        sysplexes().for_each(|it| it.policy.iter().for_each(|policy| samples.add(&[it.name, &policy.name], Some(1.0))))
    })?;
    POLICY.encode(text, |value, samples| sysplexes().for_each(|it| samples.add(&[it.name], value(it))))?;
    FACILITIES.encode(text, |value, samples| {
        sysplexes()
            .for_each(|it| it.facilities.iter().for_each(|(cf, facility)| samples.add(&[it.name, cf], value(facility))))
    })
}

fn duplex_mode(structure: &Structure<'_>) -> &'static str {
    match structure.policy("DUPLEX").and_then(|policy| policy.duplex().value()).map(|duplex| duplex.mode) {
        Some(DuplexMode::Disabled) => "disabled",
        Some(DuplexMode::Allowed) => "allowed",
        Some(DuplexMode::Enabled) => "enabled",
        _ => "unknown",
    }
}
