//! Goes through the messages of a reply or a log, and gathers the XCF and CF displays among them.

use std::collections::BTreeMap;

use jiff::civil::DateTime;

use super::threshold_warning::Warnings;
use super::{Displays, LiveFacility, LiveStructure, active_policy, echo, facility_display, structure_display};
use crate::text::console::{Line, Message, Recency, earliest};
use crate::text::matches_generic;

/// Keeps the memory bounded, however many different commands a log holds.
const MAX_COVERED_PATTERNS: usize = 4096;

#[derive(Default)]
pub(crate) struct Reader {
    recency: Recency,
    /// The result so far, without its structures and facilities.
    displays: Displays,
    /// Boxed, since the nodes of a tree that is filled in order stay half empty.
    structures: BTreeMap<String, Box<LiveStructure>>,
    facilities: BTreeMap<String, LiveFacility>,
    warnings: Warnings,
    /// The patterns that the next structure display shows in full. `None` until its command's echo has been seen.
    requested: Option<Vec<String>>,
    displays_without_echo: usize,
}

/// Is shown each structure of each display and warning, with the time at which it was logged, however old that is.
pub(crate) type OnSighting<'f> = &'f mut dyn FnMut(&LiveStructure, Option<DateTime>);

impl Reader {
    pub(crate) fn new(recency: Recency) -> Self {
        Self { recency, ..Self::default() }
    }

    pub(crate) fn add(&mut self, message: &Message<'_>, on_sighting: OnSighting<'_>) {
        if !self.recency.is_too_old(message) {
            self.read_message(message, on_sighting);
        } else if message.id() == Some("IXC360I") {
            // This old display answered the last command, so no later display does.
            self.take_requested();
        }
        // In text without log prefixes, the next command's echo is the last line of the message before it.
        if let Some(patterns) = message.last_text().and_then(echo::requested_patterns) {
            self.requested = Some(patterns);
        }
    }

    fn read_message(&mut self, message: &Message<'_>, on_sighting: OnSighting<'_>) {
        match message.id() {
            Some("IXC360I") => {
                self.recency.note_if_in_future(message, &mut self.displays.unread);
                self.add_structure_display(message.lines(), message.logged, on_sighting);
            }
            Some("IXL150I") => {
                let facilities = facility_display::read_storage(message.lines(), &mut self.displays.unread);
                self.add_facilities("storage of", facilities, message.logged);
            }
            Some("IXC361I" | "IXC362I") => {
                self.add_facilities("status of", facility_display::read_status(message.lines()), message.logged);
            }
            Some("IXC364I") if message.lines().any(|line| line.text.ends_with(" CFRM")) => {
                if self.recency.admit(&["policy"], message.logged) {
                    self.displays.policy = active_policy::read(message.lines());
                }
                self.displays.first_logged = earliest(self.displays.first_logged, message.logged);
            }
            Some("IXC585E" | "IXC586I") => {
                self.warnings.add(message, &mut self.recency, &mut self.displays.unread, on_sighting);
                self.add_partial_structure_display(message, on_sighting);
            }
            _ => self.add_partial_structure_display(message, on_sighting),
        }
    }

    /// Reads any structures in another message: those of a display that lost its first line, or was interrupted.
    fn add_partial_structure_display(&mut self, message: &Message<'_>, on_sighting: OnSighting<'_>) {
        if !message.contains("STRNAME:") {
            return;
        }
        let Some(first_structure) = message.lines().position(starts_structure) else { return };
        if message.id().is_some()
            && let Some(line) = message.first_line()
        {
            self.displays.unread.note(line, "this message interrupts a structure display");
        }
        // The missing part may have held any structure, so nothing was displayed in full.
        self.requested = Some(Vec::new());
        self.add_structure_display(message.lines().skip(first_structure), message.logged, on_sighting);
    }

    fn add_structure_display<'a>(
        &mut self,
        lines: impl Iterator<Item = Line<'a>>,
        logged: Option<DateTime>,
        on_sighting: OnSighting<'_>,
    ) {
        let display = structure_display::read(lines, &mut self.displays.unread);
        for structure in &display.structures {
            on_sighting(structure, logged);
        }
        if display.lost_a_name {
            self.requested = Some(Vec::new());
        }
        let requested = self.take_requested();
        let mut structures = display.structures;
        structures.retain(|structure| !self.has_newer_word_on(&structure.name, logged));
        if display.has_ended {
            for pattern in requested {
                self.remove_structures_matching(&pattern, logged);
                if self.displays.coverage.len() < MAX_COVERED_PATTERNS {
                    let covered = self.displays.coverage.entry(pattern).or_default();
                    *covered = self.recency.newer(*covered, logged);
                }
            }
        }
        for mut structure in structures {
            structure.logged = logged;
            self.structures.insert(structure.name.clone(), Box::new(structure));
        }
        if self.recency.admit(&["structures"], logged) {
            self.displays.complete = Some(display.has_ended);
            self.displays.logged = logged;
        }
        self.displays.first_logged = earliest(self.displays.first_logged, logged);
    }

    /// Whether a display that is newer than `logged` has shown the structure, or has shown that there is none.
    fn has_newer_word_on(&self, name: &str, logged: Option<DateTime>) -> bool {
        let clock = &self.recency.clock;
        match self.structures.get(name) {
            Some(shown) => clock.gives_way(logged, shown.logged),
            None => self.displays.covering(name).any(|covered| clock.gives_way(logged, covered)),
        }
    }

    /// Uses up the last echo for one structure display, and counts the display if there was none.
    fn take_requested(&mut self) -> Vec<String> {
        if self.requested.is_none() {
            self.displays_without_echo += 1;
        }
        self.requested.take().unwrap_or_default()
    }

    /// Forgets what earlier displays said about the structures that a newer one shows in full.
    fn remove_structures_matching(&mut self, pattern: &str, logged: Option<DateTime>) {
        let stem = pattern.trim_end_matches('*').to_owned();
        let mut matching = Vec::new();
        for (name, shown) in self.structures.range(stem..).take_while(|(name, _)| matches_generic(pattern, name)) {
            if !self.recency.clock.gives_way(logged, shown.logged) {
                matching.push(name.clone());
            }
        }
        for name in matching {
            self.structures.remove(&name);
        }
    }

    /// `aspect` tells the two kinds of display apart, since neither replaces the other.
    fn add_facilities(&mut self, aspect: &str, facilities: Vec<LiveFacility>, logged: Option<DateTime>) {
        for facility in facilities {
            if self.recency.admit(&[aspect, &facility.name], logged) {
                self.add_facility(facility);
            }
        }
        self.displays.first_logged = earliest(self.displays.first_logged, logged);
        if self.displays.complete.is_none() {
            self.displays.logged = self.recency.newer(self.displays.logged, logged);
        }
    }

    /// Merges a facility with what earlier displays said about it, since each command shows only some of its fields.
    fn add_facility(&mut self, mut facility: LiveFacility) {
        if let Some(older) = self.facilities.get(&facility.name) {
            let shown_storage = facility.storage;
            let shown_free_storage = facility.free_storage;
            let shown_connected = facility.connected;
            // `D XCF,CF` always says whether a CF has failed, and `D CF` never does.
            let is_storage_display = facility.failed.is_none();
            facility.fill_from(older);
            // A CF that has gone out of use has no storage to show, and its earlier figures are no longer true.
            if is_storage_display {
                facility.storage = shown_storage;
                facility.free_storage = shown_free_storage;
                facility.connected = shown_connected;
            }
        }
        self.facilities.insert(facility.name.clone(), facility);
    }

    pub(crate) fn finish(mut self) -> Displays {
        let mut displays = self.displays;
        // One whole display that was saved without its command is taken to show every structure.
        if self.displays_without_echo == 1 && displays.coverage.is_empty() && displays.complete == Some(true) {
            displays.coverage.insert("*".to_owned(), displays.logged);
            displays.coverage_is_assumed = true;
        }
        self.warnings.apply(&mut self.structures, &mut displays, &self.recency);
        displays.structures = self.structures.into_values().map(|structure| *structure).collect();
        displays.facilities = self.facilities.into_values().collect();
        displays
    }
}

fn starts_structure(line: Line<'_>) -> bool {
    line.text.trim_ascii_start().starts_with("STRNAME:")
}
