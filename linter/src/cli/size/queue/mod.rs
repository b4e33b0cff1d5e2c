//! What `size emhq` and `size msgq` share: from entries and elements to sizes, and to all that a new queue needs.
//!
//! CFSizer wants two counts: the messages to hold, and the 512-byte data elements that they take.

pub(super) mod elements;
mod log;
pub(super) mod names;
mod render;
mod statements;

use std::io::Write;

use anyhow::{Result, ensure};
use elements::Elements;
use names::Names;
use statements::Statements;
use sysplex_model::ims::QueueSizing;

use crate::report::DataFormat;

const MAX_STRUCTURE_BYTES: u64 = 1 << 40;

/// One of IMS's two sorts of queue structure.
pub(super) struct QueueKind {
    /// The keyword of DFSSQxxx that names it.
    keyword: &'static str,
    /// The log records of its input and its output.
    log_codes: [&'static str; 2],
    is_full_function: bool,
    /// What takes one entry.
    item: &'static str,
}

pub(super) const EMHQ: QueueKind =
    QueueKind { keyword: "EMHQ", log_codes: ["X'5901'", "X'5903'"], is_full_function: false, item: "message" };
pub(super) const MSGQ: QueueKind =
    QueueKind { keyword: "MSGQ", log_codes: ["X'01'", "X'03'"], is_full_function: true, item: "record" };

/// What the structure must hold.
pub(super) struct Load {
    /// The entries at the peak.
    pub(super) entries: u64,
    /// How that comes about, in words.
    pub(super) working: String,
    /// The most entries that there can ever be, if there is such a limit. Then no overflow structure is needed.
    pub(super) maximum: Option<u64>,
    pub(super) elements: Elements,
}

/// All that the command prints.
struct Answer<'a> {
    kind: &'a QueueKind,
    load: Load,
    sizing: QueueSizing,
    /// For the maximum, where that is above the peak.
    largest: Option<QueueSizing>,
    statements: Statements,
}

pub(super) fn answer(
    kind: &QueueKind,
    load: Load,
    names: &names::Arguments,
    format: DataFormat,
    output: &mut dyn Write,
) -> Result<()> {
    let traffic = load.elements.traffic;
    let mut sizing = QueueSizing::new(load.entries, traffic);
    let largest =
        load.maximum.filter(|&maximum| maximum > load.entries).map(|maximum| QueueSizing::new(maximum, traffic));
    if let Some(largest) = largest {
        sizing = sizing.with_maximum(largest);
    }
    ensure!(
        sizing.max_size.bytes() <= MAX_STRUCTURE_BYTES,
        "{} messages would need a structure of more than 1T; check the rate and the backlog",
        largest.unwrap_or(sizing).messages
    );
    let mut names = Names::new(names, kind, load.elements.structure.as_deref())?;
    if load.maximum.is_some() {
        names.overflow = None;
    }
    let answer = Answer { kind, statements: Statements::new(&sizing, &names, kind), load, sizing, largest };
    match format {
        DataFormat::Json => render::write_as_json(&answer, output),
        DataFormat::Text => render::write_text(&answer, output),
    }
}
