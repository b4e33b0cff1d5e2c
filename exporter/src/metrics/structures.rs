//! Coupling facilities and their structures.

use anyhow::Result;
use sysplex_model::cfrm::{DuplexMode, keys};
use sysplex_model::xcf::{Activity, ConnectorState, Instance, LiveFacility};

use super::table::{Description, Samples, Table, bytes, count, family, flag};
use crate::view::{Structure, Sysplex, View};

const INFO: Table<()> = Table {
    labels: &["sysplex", "structure", "structure_type", "duplex", "exploiter"],
    families: &[family(
        "sysplex_cf_structure_info",
        "Always 1. duplex is the policy's mode. exploiter is guessed from the name and the connectors, unless the config gives it.",
        (),
    )],
};

const STRUCTURES: Table<fn(&Structure<'_>) -> Option<f64>> = Table {
    labels: &["sysplex", "structure"],
    families: &[
        family("sysplex_cf_structure_allocated", "Whether the structure is allocated (STATUS).", |structure| {
            flag(structure.newest.as_ref().map_or(Some(false), |live| live.allocated))
        }),
        family("sysplex_cf_structure_duplexed", "Whether duplexing is established.", |structure| {
            flag(structure.newest.as_ref()?.duplexed)
        }),
        family("sysplex_cf_structure_auto_alter", "Whether the active policy has ALLOWAUTOALT(YES).", |structure| {
            flag(structure.auto_alter())
        }),
        family(
            "sysplex_cf_structure_policy_change_pending",
            "Whether a policy change waits for the structure to be reallocated.",
            |structure| flag(structure.displayed?.policy_change_pending),
        ),
        family("sysplex_cf_structure_policy_size_bytes", "POLICY SIZE of the active policy.", |structure| {
            bytes(structure.policy_size(keys::SIZE))
        }),
        family(
            "sysplex_cf_structure_policy_initsize_bytes",
            "POLICY INITSIZE of the active policy, where it has one.",
            |structure| bytes(structure.policy_size(keys::INITSIZE)),
        ),
        family("sysplex_cf_structure_policy_minsize_bytes", "POLICY MINSIZE of the active policy.", |structure| {
            bytes(structure.policy_size(keys::MINSIZE))
        }),
        family(
            "sysplex_cf_structure_full_threshold_ratio",
            "FULLTHRESHOLD / 100. At 0, z/OS does not monitor the structure.",
            |structure| structure.full_threshold(),
        ),
    ],
};

const INSTANCE_LABELS: &[&str] = &["sysplex", "structure", "cf", "role"];

const INSTANCES: Table<fn(&Structure<'_>, &Instance) -> Option<f64>> = Table {
    labels: INSTANCE_LABELS,
    families: &[
        family(
            "sysplex_cf_structure_fullness_ratio",
            "The share in use of the fullest of entries, elements and EMCs. For a cache, the share that is changed.",
            |structure, instance| structure.fullness(instance),
        ),
        family("sysplex_cf_structure_size_bytes", "ACTUAL SIZE as allocated.", |_, instance| bytes(instance.size)),
        family(
            "sysplex_cf_structure_max_size_bytes",
            "The most that this instance can be altered to.",
            |_, instance| bytes(instance.max_size),
        ),
        family("sysplex_cf_structure_entries_used", "ENTRIES in use.", |_, instance| count(instance.entries.used)),
        family("sysplex_cf_structure_entries_capacity", "ENTRIES in total.", |_, instance| {
            count(instance.entries.capacity)
        }),
        family(
            "sysplex_cf_structure_entries_changed",
            "A cache's ENTRIES that are not yet written to disk.",
            |_, instance| count(instance.entries.changed),
        ),
        family("sysplex_cf_structure_elements_used", "ELEMENTS in use.", |_, instance| count(instance.elements.used)),
        family("sysplex_cf_structure_elements_capacity", "ELEMENTS in total.", |_, instance| {
            count(instance.elements.capacity)
        }),
        family(
            "sysplex_cf_structure_elements_changed",
            "A cache's ELEMENTS that are not yet written to disk.",
            |_, instance| count(instance.elements.changed),
        ),
        family("sysplex_cf_structure_emcs_used", "Event monitor controls (EMCS) in use.", |_, instance| {
            count(instance.emcs.used)
        }),
        family("sysplex_cf_structure_emcs_capacity", "Event monitor controls (EMCS) in total.", |_, instance| {
            count(instance.emcs.capacity)
        }),
        family("sysplex_cf_structure_locks_used", "Lock table entries in use. Only RMF reports it.", |_, instance| {
            count(instance.locks.used)
        }),
        family("sysplex_cf_structure_locks_capacity", "LOCKS in total.", |_, instance| count(instance.locks.capacity)),
    ],
};

const FAILED: Table<()> = Table {
    labels: INSTANCE_LABELS,
    families: &[family("sysplex_cf_structure_failed", "Whether the display says STRUCTURE FAILED.", ())],
};

const ACTIVITY: Table<fn(&Activity) -> Option<f64>> = Table {
    labels: INSTANCE_LABELS,
    families: &[
        family(
            "sysplex_cf_structure_sync_requests_per_second",
            "Synchronous requests in RMF's last interval (CFAPSYNR). RMF gives no counter.",
            |activity| activity.sync_rate,
        ),
        family("sysplex_cf_structure_sync_service_seconds", "Their average service time (CFAPASS).", |activity| {
            activity.sync_service_time
        }),
        family(
            "sysplex_cf_structure_async_requests_per_second",
            "Asynchronous requests in RMF's last interval (CFAPASYR).",
            |activity| activity.async_rate,
        ),
        family("sysplex_cf_structure_async_service_seconds", "Their average service time (CFAPAAS).", |activity| {
            activity.async_service_time
        }),
        family(
            "sysplex_cf_structure_lock_contention_ratio",
            "The share of lock requests that met contention (CFAICONT).",
            |activity| activity.contention,
        ),
        family(
            "sysplex_cf_structure_lock_false_contention_ratio",
            "The share that met false contention (CFAIFCON).",
            |activity| activity.false_contention,
        ),
    ],
};

const CONNECTIONS: Table<()> = Table {
    labels: &["sysplex", "structure", "state"],
    families: &[family(
        "sysplex_cf_structure_connections",
        "Connectors by state: active, lost_connectivity, failed_persistent, failing, disconnecting or other.",
        (),
    )],
};

const DRIFT: Table<()> = Table {
    labels: &["sysplex", "structure", "keyword"],
    families: &[family(
        "sysplex_cf_structure_policy_drift",
        "1 where the live policy differs from the definitions. The keyword is NAME if only one side has the structure.",
        (),
    )],
};

const POLICY_INFO: Table<()> = Table {
    labels: &["sysplex", "policy"],
    families: &[family("sysplex_cf_policy_info", "Always 1. The active CFRM policy (POLNAME).", ())],
};

const POLICY: Table<fn(&Sysplex<'_>) -> Option<f64>> = Table {
    labels: &["sysplex"],
    families: &[
        family("sysplex_cf_policy_changes_pending", "POLICY CHANGE(S) PENDING.", |sysplex| {
            count(sysplex.policy?.changes_pending)
        }),
        family(
            "sysplex_cf_policy_differences",
            "How many keywords have drifted. Absent where no policy in the definitions could be compared.",
            |sysplex| Some(sysplex.drift.as_ref()?.len() as f64),
        ),
    ],
};

const FACILITIES: Table<fn(&LiveFacility) -> Option<f64>> = Table {
    labels: &["sysplex", "cf"],
    families: &[
        family("sysplex_cf_storage_size_bytes", "TOTAL SPACE.", |facility| bytes(facility.storage)),
        family("sysplex_cf_storage_free_bytes", "FREE SPACE.", |facility| bytes(facility.free_storage)),
        family("sysplex_cf_failed", "Whether the display says COUPLING FACILITY FAILED.", |facility| {
            flag(facility.failed)
        }),
        family("sysplex_cf_maintenance", "Whether the CF is in MAINTENANCE MODE.", |facility| {
            flag(facility.maintenance)
        }),
        family(
            "sysplex_cf_connected",
            "0 if D CF says NOT CONNECTED TO SYSTEM, on the system that answered it.",
            |facility| flag(facility.connected),
        ),
        family("sysplex_cf_volatile", "Whether its storage is VOLATILE.", |facility| flag(facility.volatile)),
        family("sysplex_cf_level", "CFLEVEL.", |facility| count(facility.level)),
        family("sysplex_cf_processor_busy_ratio", "Processor use in RMF's last interval (CFOPUTIP).", |facility| {
            facility.processor_busy
        }),
    ],
};

pub(super) fn describe() -> Vec<Description> {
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
    encode_structures(view, text)?;
    encode_sysplexes(view, text)
}

fn encode_structures(view: &View<'_>, text: &mut String) -> Result<()> {
    INFO.encode(text, |(), samples| {
        for (sysplex, structure) in all_structures(view) {
            let structure_type = structure.structure_type().as_str();
            let labels = [sysplex, structure.name, structure_type, duplex_mode(structure), structure.exploiter];
            samples.add(&labels, Some(1.0));
        }
    })?;
    STRUCTURES.encode(text, |value, samples| {
        for (sysplex, structure) in all_structures(view) {
            samples.add(&[sysplex, structure.name], value(structure));
        }
    })?;
    INSTANCES.encode(text, |value, samples| add_instances(view, samples, value))?;
    FAILED.encode(text, |(), samples| {
        add_instances(view, samples, |structure, instance| flag(structure.has_failed(instance)));
    })?;
    ACTIVITY.encode(text, |value, samples| {
        add_instances(view, samples, |structure, instance| value(structure.activity(instance)?));
    })?;
    CONNECTIONS.encode(text, |(), samples| {
        for (sysplex, structure) in all_structures(view) {
            add_connections(sysplex, structure, samples);
        }
    })
}

fn encode_sysplexes(view: &View<'_>, text: &mut String) -> Result<()> {
    DRIFT.encode(text, |(), samples| {
        for sysplex in &view.sysplexes {
            for drift in sysplex.drift.iter().flatten() {
                samples.add(&[sysplex.name, &drift.structure, drift.keyword], Some(1.0));
            }
        }
    })?;
    POLICY_INFO.encode(text, |(), samples| {
        for sysplex in &view.sysplexes {
            if let Some(policy) = sysplex.policy {
                samples.add(&[sysplex.name, &policy.name], Some(1.0));
            }
        }
    })?;
    POLICY.encode(text, |value, samples| {
        for sysplex in &view.sysplexes {
            samples.add(&[sysplex.name], value(sysplex));
        }
    })?;
    FACILITIES.encode(text, |value, samples| {
        for sysplex in &view.sysplexes {
            for (name, facility) in &sysplex.facilities {
                samples.add(&[sysplex.name, name], value(&facility.live));
            }
        }
    })
}

/// Each with its sysplex's name.
fn all_structures<'v, 'a>(view: &'v View<'a>) -> impl Iterator<Item = (&'a str, &'v Structure<'a>)> {
    view.sysplexes.iter().flat_map(|sysplex| sysplex.structures.iter().map(|structure| (sysplex.name, structure)))
}

fn add_instances(view: &View<'_>, samples: &mut Samples<'_>, value: impl Fn(&Structure<'_>, &Instance) -> Option<f64>) {
    for (sysplex, structure) in all_structures(view) {
        for instance in structure.instances() {
            samples.add(&[sysplex, structure.name, &instance.cf, instance.role.as_str()], value(structure, instance));
        }
    }
}

/// Every state gets a sample, so that an alert can compare with zero.
fn add_connections(sysplex: &str, structure: &Structure<'_>, samples: &mut Samples<'_>) {
    let Some(connectors) = structure.connectors() else { return };
    for state in ConnectorState::ALL {
        let in_state = connectors.iter().filter(|connector| connector.state() == *state).count();
        samples.add(&[sysplex, structure.name, state.as_str()], Some(in_state as f64));
    }
}

fn duplex_mode(structure: &Structure<'_>) -> &'static str {
    match structure.duplex_mode() {
        Some(DuplexMode::Disabled) => "disabled",
        Some(DuplexMode::Allowed) => "allowed",
        Some(DuplexMode::Enabled) => "enabled",
        _ => "unknown",
    }
}
