//! The judgement of each structure, which the alerts read.

use anyhow::Result;

use super::table::{Description, Table, family, flag, seconds};
use crate::health::{self, Health};
use crate::view::View;

const HEALTH: Table<fn(&Health<'_>) -> Option<f64>> = Table {
    labels: &["sysplex", "structure"],
    families: &[
        family(
            "sysplex_health_fullness_ratio",
            "The share in use of the pool that is shortest, in the sense that matters to the structure's exploiter. Absent for a JES2 checkpoint.",
            |health| Some(health.fullest?.share),
        ),
        family("sysplex_health_observed_timestamp_seconds", "When a source saw that share.", |health| {
            seconds(Some(health.fullest?.seen.time))
        }),
        family(
            "sysplex_health_threshold_ratio",
            "FULLTHRESHOLD / 100, or its default where the policy is not known. Absent for FULLTHRESHOLD(0).",
            |health| health.threshold,
        ),
        family(
            "sysplex_health_can_grow",
            "Whether auto-alter or CQS will enlarge it, and it has room for that. Absent where the policy is not known.",
            |health| flag(health.can_grow),
        ),
        family(
            "sysplex_health_sawtooth",
            "1 for a structure that fills and empties in turn when all is well, as those of Logger do. Absent for others.",
            |health| if health.is_sawtooth { Some(1.0) } else { None },
        ),
        family(
            "sysplex_health_ran_out_timestamp_seconds",
            "When an IXC585E last showed a pool with nothing left, within max_age. Absent for a sawtooth and for a cache.",
            |health| seconds(health.ran_out),
        ),
        family(
            "sysplex_health_overflow_threshold_ratio",
            "OVFLWMAX / 100, or its default, for the primary structure of an IMS queue.",
            |health| Some(health.overflow?.threshold),
        ),
        family(
            "sysplex_health_entries_run_out_first",
            "Whether such a structure, with messages like those in it now, runs out of entries before it reaches OVFLWMAX.",
            |health| flag(Some(health.overflow?.entries_run_out_first)),
        ),
    ],
};

const POOL: Table<()> = Table {
    labels: &["sysplex", "structure", "pool"],
    families: &[family(
        "sysplex_health_pool_info",
        "Always 1. The pool that is shortest: entries, elements, emcs, or storage for MQ's SIZEUSED.",
        (),
    )],
};

pub(super) fn describe() -> Vec<Description> {
    [HEALTH.describe(), POOL.describe()].concat()
}

pub(super) fn encode(view: &View<'_>, text: &mut String) -> Result<()> {
    let mut judged = Vec::new();
    for sysplex in &view.sysplexes {
        for known in health::known(sysplex) {
            if let Some(health) = health::judge(&known, sysplex) {
                judged.push((sysplex.name, health));
            }
        }
    }
    HEALTH.encode(text, |value, samples| {
        for (sysplex, health) in &judged {
            samples.add(&[sysplex, health.name], value(health));
        }
    })?;
    POOL.encode(text, |(), samples| {
        for (sysplex, health) in &judged {
            if let Some(fullest) = health.fullest {
                samples.add(&[sysplex, health.name, fullest.pool.as_str()], Some(1.0));
            }
        }
    })
}
