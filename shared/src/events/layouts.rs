//! The messages that tell of an event, and how to find the structure and the outcome in each.
//!
//! The line breaks of most are not known, so they are read as a run of words. docs/tested-against.md says which of the
//! texts are confirmed.

use super::EventKind::{self, *};
use super::{Event, Events};
use crate::number::integer;
use crate::text::Unread;
use crate::text::console::Picked;
use crate::xcf::{Instance, StructureType, is_structure_name, warned_structure};

struct Layout {
    id: &'static str,
    name: Name,
    /// The first of these phrases that the text holds says what happened. `None` is for what is no event.
    outcomes: &'static [(&'static str, Option<EventKind>)],
}

/// Where a message has the structure's name.
enum Name {
    /// It is the word after this phrase.
    After(&'static str),
    /// The same, but a log stream that is only on disk has no structure.
    OfLogStream,
    /// It has none, and means MQ's admin structure.
    MqAdmin,
}

const AFTER_STRUCTURE: Name = Name::After(" STRUCTURE ");
const TARGET: &[(&str, Option<EventKind>)] =
    &[("TARGET NOT ATTAINED", Some(AlterFailed)), ("TARGET ATTAINED", Some(Altered))];

/// Left out are messages that repeat one of these, such as IXC534I, IXC522I and IXC526I, and those that say only that
/// something was tried, such as IXC588I and CQS0260I.
const LAYOUTS: &[Layout] = &[
    Layout { id: "IXC585E", name: AFTER_STRUCTURE, outcomes: &[("IN COUPLING FACILITY", Some(OverThreshold))] },
    Layout { id: "IXC586I", name: AFTER_STRUCTURE, outcomes: &[("BELOW", Some(UnderThreshold))] },
    Layout { id: "IXC531I", name: AFTER_STRUCTURE, outcomes: &[("STOP ALTER", None), ("REJECTED", Some(AlterFailed))] },
    Layout { id: "IXC532I", name: AFTER_STRUCTURE, outcomes: &[("ENDED", Some(AlterFailed))] },
    Layout { id: "IXC533I", name: AFTER_STRUCTURE, outcomes: TARGET },
    Layout { id: "IXC589I", name: AFTER_STRUCTURE, outcomes: &[("ENDED", Some(AlterFailed))] },
    Layout { id: "IXC590I", name: AFTER_STRUCTURE, outcomes: TARGET },
    Layout {
        id: "IXC521I",
        name: AFTER_STRUCTURE,
        outcomes: &[
            ("BEEN STARTED", Some(RebuildStarted)),
            ("BEEN COMPLETED", Some(RebuildEnded)),
            ("BEEN STOPPED", Some(RebuildEnded)),
        ],
    },
    Layout { id: "IXG316E", name: Name::After(" FOR STRUCTURE "), outcomes: &[("THRESHOLD", Some(OverThreshold))] },
    Layout { id: "IXG317E", name: Name::OfLogStream, outcomes: &[("THRESHOLD", Some(OverThreshold))] },
    Layout { id: "IXG318E", name: Name::OfLogStream, outcomes: &[("100%", Some(Full))] },
    Layout { id: "IXG319I", name: Name::OfLogStream, outcomes: &[("RELIEVED", Some(UnderThreshold))] },
    Layout { id: "CQS0205E", name: AFTER_STRUCTURE, outcomes: &[("IS FULL", Some(Full))] },
    Layout { id: "CQS0206I", name: Name::After(" CQS "), outcomes: &[("BELOW THRESHOLD", Some(UnderThreshold))] },
    Layout { id: "CQS0261I", name: AFTER_STRUCTURE, outcomes: &[("COMPLETED OVERFLOW", Some(OverflowStarted))] },
    Layout { id: "CQS0262I", name: AFTER_STRUCTURE, outcomes: &[("TERMINATED OVERFLOW", Some(OverflowEnded))] },
    Layout { id: "CQS0264I", name: AFTER_STRUCTURE, outcomes: &[("ALTER SUCCESSFUL", Some(Altered))] },
    Layout { id: "CSQE038E", name: Name::MqAdmin, outcomes: &[("IS FULL", Some(Full))] },
];

pub(super) fn is_event_id(id: &str) -> bool {
    LAYOUTS.iter().any(|layout| layout.id == id)
}

/// Whether a message may get more lines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Progress {
    Open,
    Ended,
}

/// Adds a message's events. One that is still open gives them only once its text has all that they need.
pub(super) fn read(message: &Picked, progress: Progress, found: &mut Events) {
    let Some(layout) = LAYOUTS.iter().find(|layout| layout.id == message.id()) else { return };
    let words = message.words().to_ascii_uppercase();
    let Some((_, outcome)) = layout.outcomes.iter().find(|(phrase, _)| words.contains(phrase)) else {
        note(message, "not understood", &mut found.unread);
        return;
    };
    let Some(kind) = *outcome else { return };
    let structure = match layout.name {
        Name::After(phrase) => match structure_after(&words, phrase) {
            Some(name) => Some(name),
            None => {
                note(message, "it names no structure", &mut found.unread);
                return;
            }
        },
        Name::OfLogStream => match structure_after(&words, " IN STRUCTURE ") {
            Some(name) => Some(name),
            None => return,
        },
        Name::MqAdmin => None,
    };
    let mut event =
        Event { kind, structure, logged: message.logged, arrived: message.arrived, instance: None, usage: None };

    if layout.id == "IXC585E" || layout.id == "IXC586I" {
        let cf = word_after(&words, " COUPLING FACILITY ").unwrap_or_default();
        event.instance = Some(format!("{cf} {}", physical_version(&words)));
        if kind == OverThreshold {
            add_threshold_warning(event, message, &words, cf, progress, found);
            return;
        }
    }
    found.events.push(event);
}

/// Adds an IXC585E with its counts.
fn add_threshold_warning(
    mut event: Event,
    message: &Picked,
    words: &str,
    cf: &str,
    progress: Progress,
    found: &mut Events,
) {
    let unread_before = found.unread.count;
    let whole_rows = message.lines().filter(|line| !line.unterminated || line.text.ends_with("FULL"));
    let structure = warned_structure(event.structure.clone().unwrap_or_default(), cf, whole_rows, &mut found.unread);
    let has_bad_row = found.unread.count > unread_before;

    let fullest = structure.primary().and_then(fullest_row);
    let threshold = word_after(words, " THRESHOLD OF ").and_then(|word| integer(word.trim_end_matches('%')));
    // The threshold is a whole percentage, to which z/OS may have rounded.
    let least_share = (threshold.unwrap_or(0) as f64 - 1.0) / 100.0;
    // z/OS wrote it because a pool is at the threshold, so rows that show no such pool are not all there.
    let shows_the_cause = fullest.is_some_and(|share| share >= least_share);
    if !shows_the_cause && progress == Progress::Open {
        return;
    }
    if !shows_the_cause && !has_bad_row {
        note(message, "no row shows the pool that is over the threshold", &mut found.unread);
    }

    if fullest.is_some_and(|share| share >= 1.0) {
        found.events.push(Event { kind: Full, ..event.clone() });
    }
    if shows_the_cause && !has_bad_row {
        event.usage = Some(Box::new(structure));
    }
    found.events.push(event);
}

/// The largest share in use among the rows that could be read.
fn fullest_row(instance: &Instance) -> Option<f64> {
    let pools = [instance.entries, instance.elements, instance.emcs];
    pools.iter().filter_map(|pool| pool.filled_share(StructureType::List)).reduce(f64::max)
}

/// The two words after `VERSION`, or nothing.
fn physical_version(words: &str) -> &str {
    let Some((_, rest)) = words.split_once(" STRUCTURE VERSION ") else { return "" };
    rest.get(.."E1000000 00000001".len()).unwrap_or_default()
}

fn structure_after(words: &str, phrase: &str) -> Option<String> {
    word_after(words, phrase).filter(|name| is_structure_name(name)).map(str::to_owned)
}

/// Without a comma or full stop at its end. `None` if it may be cut short.
fn word_after<'a>(words: &'a str, phrase: &str) -> Option<&'a str> {
    let (_, rest) = words.split_once(phrase)?;
    let (word, _) = rest.split_once([' ', ',', '.'])?;
    Some(word)
}

fn note(message: &Picked, cause: &str, unread: &mut Unread) {
    if let Some(line) = message.lines().next() {
        unread.note(line, cause);
    }
}
