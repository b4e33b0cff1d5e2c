//! IXC585E, by which z/OS says that a structure has reached its FULLTHRESHOLD, and IXC586I, which takes that back.
//!
//! The first has counts, which are newer than those of any earlier display.

use std::collections::BTreeMap;

use jiff::civil::DateTime;

use super::console_reader::OnSighting;
use super::display_line::DisplayLine;
use super::names::is_structure_name;
use super::usage::{PoolKind, Table, read_pool_row};
use super::{Displays, Instance, LiveStructure, StructureType, exploiter};
use crate::text::Unread;
use crate::text::console::{Line, Message, Recency, earliest};

/// The last of these messages about each instance, by the names of its structure and its CF.
#[derive(Default)]
pub(super) struct Warnings(BTreeMap<(String, String), Warning>);

#[derive(Clone)]
struct Warning {
    /// It has no counts once the warning is taken back, since they are then known to be too high.
    instance: Instance,
    logged: Option<DateTime>,
}

impl Warnings {
    pub(super) fn add(
        &mut self,
        message: &Message<'_>,
        recency: &mut Recency,
        unread: &mut Unread,
        on_sighting: OnSighting<'_>,
    ) {
        let Some(first_line) = message.first_line() else { return };
        let words: Vec<&str> = first_line.text.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        let [_id, "STRUCTURE", name, "IN", "COUPLING", "FACILITY", cf, ..] = words[..] else { return };
        if !is_structure_name(name) || first_line.unterminated {
            return;
        }
        let warning = Warning { instance: read_counts(cf, message.lines(), unread), logged: message.logged };
        if warning.instance.entries.used.is_some() {
            on_sighting(&structure_from(name.to_owned(), warning.clone()), message.logged);
        }
        if recency.admit(&[name, "in", cf], message.logged) {
            self.0.insert((name.to_owned(), cf.to_owned()), warning);
        }
    }

    /// Adds each warning to the structures, unless a display may be newer.
    pub(super) fn apply(
        self,
        structures: &mut BTreeMap<String, Box<LiveStructure>>,
        displays: &mut Displays,
        recency: &Recency,
    ) {
        for ((name, _), warning) in self.0 {
            let logged = warning.logged;
            let follows = |displayed: Option<DateTime>| recency.clock.gives_way(displayed, logged);
            let is_used = match structures.get_mut(&name) {
                // It is duplexed or has moved, and the warnings do not say which. The newest stands for it.
                Some(structure) if structure.is_only_warned_of && follows(structure.logged) => {
                    **structure = structure_from(name, warning);
                    true
                }
                Some(structure) => {
                    follows(structure.logged) && structure.take_counts_from(&structure_from(name, warning))
                }
                None if displays.covering(&name).all(follows) => {
                    structures.insert(name.clone(), Box::new(structure_from(name, warning)));
                    true
                }
                None => false,
            };
            if is_used {
                displays.logged = recency.newer(displays.logged, logged.or(displays.logged));
                displays.first_logged = earliest(displays.first_logged, logged);
            }
        }
    }
}

/// The structure as the lines of one IXC585E show it.
pub(crate) fn warned_structure<'a>(
    name: String,
    cf: &str,
    lines: impl Iterator<Item = Line<'a>>,
    unread: &mut Unread,
) -> LiveStructure {
    structure_from(name, Warning { instance: read_counts(cf, lines, unread), logged: None })
}

fn read_counts<'a>(cf: &str, lines: impl Iterator<Item = Line<'a>>, unread: &mut Unread) -> Instance {
    let mut instance = Instance { cf: cf.to_owned(), ..Instance::default() };
    // The rows of a display that this message interrupts come after its own, and are in another layout.
    for raw_line in lines.take_while(|line| !line.text.contains("STRNAME:")) {
        let line = DisplayLine::split(raw_line);
        if let Some(kind) = PoolKind::of_label(line.label)
            && line.value.starts_with("IN")
            && let Err(error) = read_pool_row(kind, line.value, &Table::None, StructureType::Unknown, &mut instance)
        {
            unread.note(raw_line, error.as_str());
        }
    }
    instance
}

fn structure_from(name: String, warning: Warning) -> LiveStructure {
    LiveStructure {
        exploiter: exploiter::of_structure_name(&name),
        name,
        allocated: Some(true),
        instances: vec![warning.instance],
        logged: warning.logged,
        is_only_warned_of: true,
        ..LiveStructure::default()
    }
}
