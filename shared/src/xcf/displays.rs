//! Gathers the XCF and CF displays in a reply or a log.

use std::collections::BTreeMap;

use jiff::civil::DateTime;

use super::{LiveFacility, LiveStructure, facility, structure_display};
use crate::number::integer;
use crate::statement::value::is_name;
use crate::text::console::{self, Line};
use crate::text::{Unread, matches_generic};

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Displays {
    /// Sorted by name. Of several displays of one structure, the last counts.
    pub structures: Vec<LiveStructure>,
    /// `None` without a structure display; else whether the last one has its end mark.
    pub complete: Option<bool>,
    /// The names and `PREFIX*` patterns that were displayed in full, so that a match that is absent does not exist.
    /// Each has the time at which that display was logged.
    pub coverage: BTreeMap<String, Option<DateTime>>,
    /// The coverage is `*` only because a lone display came without its command.
    pub coverage_is_assumed: bool,
    /// Sorted by name.
    pub facilities: Vec<LiveFacility>,
    pub policy: Option<ActivePolicy>,
    /// When the last structure display, or failing that the last other display, was logged, in the system's local time.
    pub logged: Option<DateTime>,
    /// When the first one that was read was logged.
    pub first_logged: Option<DateTime>,
    pub unread: Unread,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ActivePolicy {
    pub name: String,
    pub changes_pending: Option<u64>,
}

impl Displays {
    /// Reads IXC360I, IXC361I, IXC362I, IXC364I and IXL150I, and passes over all other messages.
    pub fn read(text: &str) -> Self {
        Self::read_since(text, None)
    }

    /// Like [`read`](Self::read), but passes over what was logged before a local time.
    pub fn read_since(text: &str, since: Option<DateTime>) -> Self {
        let mut reader = Reader::default();
        for message in console::messages(text) {
            if !message.is_before(since) {
                reader.message(&message);
            } else if message.id == Some("IXC360I") {
                reader.take_asked();
            }
            // In bare text, the next command's echo is the last line of the message before it.
            reader.asked = message.last_text().and_then(asked_for).or(reader.asked.take());
        }
        let Reader { mut displays, structures, facilities, unasked, .. } = reader;
        if unasked == 1 && displays.coverage.is_empty() && displays.complete == Some(true) {
            displays.coverage.insert("*".to_owned(), displays.logged);
            displays.coverage_is_assumed = true;
        }
        Self {
            structures: structures.into_values().map(|structure| *structure).collect(),
            facilities: facilities.into_values().collect(),
            ..displays
        }
    }

    /// Whether a reply that is still arriving has reached the end of its structure display. It reads only the tail.
    pub fn has_ended(reply: &str) -> bool {
        let last_structure = reply.rfind("STRNAME: ").and_then(|at| reply[..at].rfind(['\r', '\n'])).unwrap_or(0);
        Self::read(&reply[last_structure..]).complete == Some(true)
    }

    pub fn is_empty(&self) -> bool {
        self.complete.is_none() && self.facilities.is_empty() && self.policy.is_none()
    }

    pub fn structure(&self, name: &str) -> Option<&LiveStructure> {
        self.structures
            .binary_search_by(|structure| structure.name.as_str().cmp(name))
            .ok()
            .map(|index| &self.structures[index])
    }

    /// Whether a structure of this name would have been displayed.
    pub fn covers(&self, name: &str) -> bool {
        self.covering(name).next().is_some()
    }

    /// When each display that would have shown a structure of this name was logged.
    pub fn covering(&self, name: &str) -> impl Iterator<Item = Option<DateTime>> {
        self.coverage.iter().filter(move |(pattern, _)| matches_generic(pattern, name)).map(|(_, logged)| *logged)
    }
}

#[derive(Default)]
struct Reader {
    displays: Displays,
    /// Boxed, since the nodes of a tree that is filled in order stay half empty.
    structures: BTreeMap<String, Box<LiveStructure>>,
    facilities: BTreeMap<String, LiveFacility>,
    /// What the last command echo asked for.
    asked: Option<Vec<String>>,
    /// How many structure displays came without an echo.
    unasked: usize,
}

impl Reader {
    fn message(&mut self, message: &console::Message<'_>) {
        let lines = || Vec::from_iter(message.lines());
        let starts_structure = |line: Line<'_>| line.text.trim_ascii_start().starts_with("STRNAME:");
        match message.id {
            Some("IXC360I") => self.structure_display(message.lines(), message.logged),
            Some("IXL150I") => {
                let found = facility::read_storage(&lines(), &mut self.displays.unread);
                self.add_facilities(found, message.logged);
            }
            Some("IXC361I" | "IXC362I") => self.add_facilities(facility::read_status(&lines()), message.logged),
            Some("IXC364I") if message.lines().any(|line| line.text.ends_with(" CFRM")) => {
                self.displays.policy = active_policy(&lines());
                self.displays.first_logged = self.displays.first_logged.or(message.logged);
            }
            // A display that lost its first line, or that another message broke into.
            _ => {
                if let Some(first) = message.lines().position(starts_structure) {
                    if let Some(line) = message.first_line().filter(|_| message.id.is_some()) {
                        self.displays.unread.note(line, "this message interrupts a structure display");
                    }
                    // What came before may have held any structure.
                    self.asked = Some(Vec::new());
                    self.structure_display(message.lines().skip(first), message.logged);
                }
            }
        }
    }

    fn take_asked(&mut self) -> Vec<String> {
        self.unasked += usize::from(self.asked.is_none());
        self.asked.take().unwrap_or_default()
    }

    fn structure_display<'a>(&mut self, lines: impl Iterator<Item = Line<'a>>, logged: Option<DateTime>) {
        let display = structure_display::read(lines, &mut self.displays.unread);
        if display.lost_a_name {
            self.asked = Some(Vec::new());
        }
        for pattern in self.take_asked().into_iter().filter(|_| display.ended) {
            let stem = pattern.trim_end_matches('*').to_owned();
            let stale: Vec<_> = self
                .structures
                .range(stem..)
                .map(|(name, _)| name)
                .take_while(|name| matches_generic(&pattern, name))
                .cloned()
                .collect();
            stale.iter().for_each(|name| drop(self.structures.remove(name)));
            if self.displays.coverage.len() < 4096 {
                self.displays.coverage.insert(pattern, logged);
            }
        }
        self.structures.extend(
            display
                .structures
                .into_iter()
                .map(|structure| (structure.name.clone(), Box::new(LiveStructure { logged, ..structure }))),
        );
        self.displays.complete = Some(display.ended);
        self.displays.logged = logged;
        self.displays.first_logged = self.displays.first_logged.or(logged);
    }

    fn add_facilities(&mut self, found: Vec<LiveFacility>, logged: Option<DateTime>) {
        for mut facility in found {
            let storage = (facility.storage, facility.free_storage);
            let is_from_d_cf = facility.failed.is_none();
            self.facilities.get(&facility.name).inspect(|older| facility.fill_from(older));
            // A CF that has gone out of use has no storage to show, and its earlier figures are no longer true.
            if is_from_d_cf {
                (facility.storage, facility.free_storage) = storage;
            }
            self.facilities.insert(facility.name.clone(), facility);
        }
        self.displays.first_logged = self.displays.first_logged.or(logged);
        if self.displays.complete.is_none() {
            self.displays.logged = logged;
        }
    }
}

/// The patterns in the echo of `D XCF,STR,STRNAME=...`. With a further filter it asked for no name in full.
fn asked_for(line: &str) -> Option<Vec<String>> {
    let command = line.to_ascii_uppercase();
    let (_, operands) = command.split_once("XCF,STR")?;
    let operands = operands.split_ascii_whitespace().next()?;
    let Some((_, names)) = operands.split_once("STRNAME=").or_else(|| operands.split_once("STRNM=")) else {
        return operands.contains('=').then(Vec::new);
    };
    let names = names.strip_prefix('(').map_or(names.split(',').next(), |list| list.split(')').next())?;
    let is_filtered = operands.matches('=').count() > 1 + usize::from(operands.contains("L="));
    let patterns = names.split(',').map(|name| if name == "ALL" { "*" } else { name }.to_owned());
    Some(patterns.filter(|_| !is_filtered).collect())
}

fn active_policy(lines: &[Line<'_>]) -> Option<ActivePolicy> {
    let texts = lines.iter().map(|line| (line.text.trim_ascii_start(), line.unterminated));
    let is_type = |text: &str| text.starts_with("TYPE:");
    let cfrm: Vec<_> = texts
        .skip_while(|(text, _)| !(is_type(text) && text.ends_with("CFRM")))
        .skip(1)
        .take_while(|(text, _)| !is_type(text))
        .collect();
    let name =
        cfrm.iter().filter(|(_, may_be_cut)| !may_be_cut).find_map(|(text, _)| text.strip_prefix("POLNAME:"))?.trim();
    let pending = cfrm
        .iter()
        .find(|(text, _)| text.contains("POLICY CHANGE"))
        .map(|(text, _)| text.split(' ').next().and_then(integer));
    is_name(name, 8).then(|| ActivePolicy { name: name.to_owned(), changes_pending: pending.unwrap_or(Some(0)) })
}
