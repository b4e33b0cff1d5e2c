//! IMS shared queues.

use anyhow::Result;
use sysplex_model::ims::Ratio;

use super::table::{Description, Table, count, family, flag};
use crate::view::{Queue, Usage, View};

const INFO: Table<()> = Table {
    labels: &["sysplex", "structure", "overflow_structure"],
    families: &[family(
        "sysplex_ims_queue_info",
        "Always 1. A primary structure of the definitions, with its OVFLWSTR.",
        (),
    )],
};

const QUEUES: Table<fn(&Queue<'_>) -> Option<f64>> = Table {
    labels: &["sysplex", "structure"],
    families: &[
        family(
            "sysplex_ims_queue_allocated",
            "0 for a row of N/A in /CQQUERY, which is the healthy state of an overflow structure.",
            |queue| match queue.usage {
                Usage::NotReported => None,
                Usage::NotAllocated => Some(0.0),
                Usage::Allocated(_) => Some(1.0),
            },
        ),
        family("sysplex_ims_queue_entries_used", "LEINUSE: about one for each queued message.", |queue| {
            Some(queue.counts()?.entries_used as f64)
        }),
        family("sysplex_ims_queue_entries_capacity", "LEALLOC.", |queue| Some(queue.counts()?.entries_capacity as f64)),
        family("sysplex_ims_queue_elements_used", "ELMINUSE.", |queue| Some(queue.counts()?.elements_used as f64)),
        family("sysplex_ims_queue_elements_capacity", "ELMALLOC.", |queue| {
            Some(queue.counts()?.elements_capacity as f64)
        }),
        family(
            "sysplex_ims_queue_overflow_active",
            "Whether /DISPLAY STRUCTURE shows the primary IN-OVERFLOW.",
            |queue| flag(Some(queue.status?.in_overflow())),
        ),
        family(
            "sysplex_ims_queue_available",
            "Whether /DISPLAY STRUCTURE shows it CONNECTED and AVAILABLE.",
            |queue| flag(queue.is_available()),
        ),
        family("sysplex_ims_queue_overflow_threshold_ratio", "OVFLWMAX / 100, from the definitions.", |queue| {
            queue.overflow_threshold()
        }),
        family("sysplex_ims_queue_objavgsz_bytes", "OBJAVGSZ, from the definitions.", |queue| {
            count(queue.average_object_bytes())
        }),
        family(
            "sysplex_ims_queue_configured_elements_per_entry",
            "The first ratio that OBJAVGSZ gives. Within 32 bytes below a multiple of 512 it may be one higher.",
            |queue| Some(Ratio::of_objavgsz(queue.average_object_bytes()?).least as f64),
        ),
    ],
};

pub(super) fn describe() -> Vec<Description> {
    [INFO.describe(), QUEUES.describe()].concat()
}

pub(super) fn encode(view: &View<'_>, text: &mut String) -> Result<()> {
    INFO.encode(text, |(), samples| {
        for sysplex in &view.sysplexes {
            for (name, queue) in &sysplex.queues {
                if queue.definition.is_some() {
                    samples.add(&[sysplex.name, name, queue.overflow_structure().unwrap_or_default()], Some(1.0));
                }
            }
        }
    })?;
    QUEUES.encode(text, |value, samples| {
        for sysplex in &view.sysplexes {
            for (name, queue) in &sysplex.queues {
                samples.add(&[sysplex.name, name], value(queue));
            }
        }
    })
}
