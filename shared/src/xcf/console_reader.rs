//! Goes through the messages of a reply or a log, and gathers the XCF and CF displays among them.

use std::collections::BTreeMap;

use jiff::civil::DateTime;

use super::{Displays, LiveFacility, LiveStructure, active_policy, echo, facility_display, structure_display};
use crate::text::console::{self, Line, Message};
use crate::text::matches_generic;

/// Keeps the memory bounded, however many different commands a log holds.
const MAX_COVERED_PATTERNS: usize = 4096;

/// Reads the displays in `text`, except those that were logged before `since`.
pub(super) fn read(text: &str, since: Option<DateTime>) -> Displays {
    let mut reader = Reader::default();
    for message in console::messages(text) {
        if !message.is_before(since) {
            reader.read_message(&message);
        } else if message.id == Some("IXC360I") {
            // This old display answered the last command, so no later display does.
            reader.take_requested();
        }
        // In text without log prefixes, the next command's echo is the last line of the message before it.
        if let Some(patterns) = message.last_text().and_then(echo::requested_patterns) {
            reader.requested = Some(patterns);
        }
    }
    reader.finish()
}

#[derive(Default)]
struct Reader {
    /// The result so far, without its structures and facilities.
    displays: Displays,
    /// Boxed, since the nodes of a tree that is filled in order stay half empty.
    structures: BTreeMap<String, Box<LiveStructure>>,
    facilities: BTreeMap<String, LiveFacility>,
    /// The patterns that the next structure display shows in full. `None` until its command's echo has been seen.
    requested: Option<Vec<String>>,
    displays_without_echo: usize,
}

impl Reader {
    fn read_message(&mut self, message: &Message<'_>) {
        match message.id {
            Some("IXC360I") => self.add_structure_display(message.lines(), message.logged),
            Some("IXL150I") => {
                let facilities = facility_display::read_storage(message.lines(), &mut self.displays.unread);
                self.add_facilities(facilities, message.logged);
            }
            Some("IXC361I" | "IXC362I") => {
                self.add_facilities(facility_display::read_status(message.lines()), message.logged);
            }
            Some("IXC364I") if message.lines().any(|line| line.text.ends_with(" CFRM")) => {
                self.displays.policy = active_policy::read(message.lines());
                self.displays.first_logged = self.displays.first_logged.or(message.logged);
            }
            _ => self.add_partial_structure_display(message),
        }
    }

    /// Reads any structures in another message: those of a display that lost its first line, or was interrupted.
    fn add_partial_structure_display(&mut self, message: &Message<'_>) {
        let Some(first_structure) = message.lines().position(starts_structure) else { return };
        if message.id.is_some()
            && let Some(line) = message.first_line()
        {
            self.displays.unread.note(line, "this message interrupts a structure display");
        }
        // The missing part may have held any structure, so nothing was displayed in full.
        self.requested = Some(Vec::new());
        self.add_structure_display(message.lines().skip(first_structure), message.logged);
    }

    fn add_structure_display<'a>(&mut self, lines: impl Iterator<Item = Line<'a>>, logged: Option<DateTime>) {
        let display = structure_display::read(lines, &mut self.displays.unread);
        if display.lost_a_name {
            self.requested = Some(Vec::new());
        }
        let requested = self.take_requested();
        if display.has_ended {
            for pattern in requested {
                self.remove_structures_matching(&pattern);
                if self.displays.coverage.len() < MAX_COVERED_PATTERNS {
                    self.displays.coverage.insert(pattern, logged);
                }
            }
        }
        for mut structure in display.structures {
            structure.logged = logged;
            self.structures.insert(structure.name.clone(), Box::new(structure));
        }
        self.displays.complete = Some(display.has_ended);
        self.displays.logged = logged;
        self.displays.first_logged = self.displays.first_logged.or(logged);
    }

    /// Uses up the last echo for one structure display, and counts the display if there was none.
    fn take_requested(&mut self) -> Vec<String> {
        if self.requested.is_none() {
            self.displays_without_echo += 1;
        }
        self.requested.take().unwrap_or_default()
    }

    /// Forgets what earlier displays said about the structures that a newer one shows in full.
    fn remove_structures_matching(&mut self, pattern: &str) {
        let stem = pattern.trim_end_matches('*').to_owned();
        let names_from_stem = self.structures.range(stem..).map(|(name, _)| name);
        let matching: Vec<String> =
            names_from_stem.take_while(|name| matches_generic(pattern, name)).cloned().collect();
        for name in matching {
            self.structures.remove(&name);
        }
    }

    fn add_facilities(&mut self, facilities: Vec<LiveFacility>, logged: Option<DateTime>) {
        for facility in facilities {
            self.add_facility(facility);
        }
        self.displays.first_logged = self.displays.first_logged.or(logged);
        if self.displays.complete.is_none() {
            self.displays.logged = logged;
        }
    }

    /// Merges a facility with what earlier displays said about it, since each command shows only some of its fields.
    fn add_facility(&mut self, mut facility: LiveFacility) {
        if let Some(older) = self.facilities.get(&facility.name) {
            let shown_storage = facility.storage;
            let shown_free_storage = facility.free_storage;
            // `D XCF,CF` always says whether a CF has failed, and `D CF` never does.
            let is_storage_display = facility.failed.is_none();
            facility.fill_from(older);
            // A CF that has gone out of use has no storage to show, and its earlier figures are no longer true.
            if is_storage_display {
                facility.storage = shown_storage;
                facility.free_storage = shown_free_storage;
            }
        }
        self.facilities.insert(facility.name.clone(), facility);
    }

    fn finish(self) -> Displays {
        let mut displays = self.displays;
        // One whole display that was saved without its command is taken to show every structure.
        if self.displays_without_echo == 1 && displays.coverage.is_empty() && displays.complete == Some(true) {
            displays.coverage.insert("*".to_owned(), displays.logged);
            displays.coverage_is_assumed = true;
        }
        displays.structures = self.structures.into_values().map(|structure| *structure).collect();
        displays.facilities = self.facilities.into_values().collect();
        displays
    }
}

fn starts_structure(line: Line<'_>) -> bool {
    line.text.trim_ascii_start().starts_with("STRNAME:")
}
