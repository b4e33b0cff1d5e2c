//! IMS shared queues.

use anyhow::Result;
use sysplex_model::ims::Ratio;

use super::{Described, Family, Table, count, flag};
use crate::merge::{Queue, View};

const INFO: Table<()> = Table {
    labels: &["sysplex", "structure", "overflow_structure"],
    families: &[Family(
        "sysplex_ims_queue_info",
        "Always 1. A primary structure of the definitions, with its OVFLWSTR.",
        (),
    )],
};

const QUEUES: Table<fn(&Queue<'_>) -> Option<f64>> = Table {
    labels: &["sysplex", "structure"],
    families: &[
        Family(
            "sysplex_ims_queue_allocated",
            "0 for a row of N/A in /CQQUERY, which is the healthy state of an overflow structure.",
            |it| flag(Some(it.usage?.is_some())),
        ),
        Family("sysplex_ims_queue_entries_used", "LEINUSE: about one for each queued message.", |it| {
            Some(it.usage??.entries_used as f64)
        }),
        Family("sysplex_ims_queue_entries_capacity", "LEALLOC.", |it| Some(it.usage??.entries_capacity as f64)),
        Family("sysplex_ims_queue_elements_used", "ELMINUSE.", |it| Some(it.usage??.elements_used as f64)),
        Family("sysplex_ims_queue_elements_capacity", "ELMALLOC.", |it| Some(it.usage??.elements_capacity as f64)),
        Family(
            "sysplex_ims_queue_overflow_active",
            "Whether /DISPLAY STRUCTURE shows the primary IN-OVERFLOW.",
            |it| flag(Some(it.status?.in_overflow())),
        ),
        Family("sysplex_ims_queue_available", "Whether /DISPLAY STRUCTURE shows it CONNECTED and AVAILABLE.", |it| {
            flag(it.status.map(|status| status.connected() && status.available()))
        }),
        Family("sysplex_ims_queue_overflow_threshold_ratio", "OVFLWMAX / 100, from the definitions.", |it| {
            Some(it.definition?.number("OVFLWMAX").value()? as f64 / 100.0)
        }),
        Family("sysplex_ims_queue_objavgsz_bytes", "OBJAVGSZ, from the definitions.", |it| {
            count(it.definition?.number("OBJAVGSZ").value())
        }),
        Family(
            "sysplex_ims_queue_configured_elements_per_entry",
            "The first ratio that OBJAVGSZ gives. Within 32 bytes below a multiple of 512 it may be one higher.",
            |it| Some(Ratio::of_objavgsz(it.definition?.number("OBJAVGSZ").value()?).least as f64),
        ),
    ],
};

pub(super) fn describe() -> Described {
    [INFO.describe(), QUEUES.describe()].concat()
}

pub(super) fn encode(view: &View<'_>, text: &mut String) -> Result<()> {
    let queues = || {
        view.sysplexes
            .iter()
            .flat_map(|sysplex| sysplex.queues.iter().map(|(name, queue)| (sysplex.name, *name, queue)))
    };
    INFO.encode(text, |(), samples| {
        for (sysplex, name, queue) in queues() {
            queue.definition.inspect(|definition| {
                samples.add(&[sysplex, name, definition.word("OVFLWSTR").value().unwrap_or_default()], Some(1.0))
            });
        }
    })?;
    QUEUES.encode(text, |value, samples| {
        queues().for_each(|(sysplex, name, queue)| samples.add(&[sysplex, name], value(queue)))
    })
}
