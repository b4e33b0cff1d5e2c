//! Made-up displays and logs, for the tests of measured use.

use serde_json::Value;

use crate::support::*;

/// One structure in a display. Each pool is its count in use and its capacity.
#[derive(Clone, Copy)]
pub(crate) struct Seen {
    pub(crate) name: &'static str,
    pub(crate) structure_type: &'static str,
    /// In megabytes. The policy in effect has it as INITSIZE, and twice as much as SIZE.
    pub(crate) size: u64,
    pub(crate) entries: (u64, u64),
    pub(crate) elements: (u64, u64),
    /// A cache's changed entries, and as many changed elements.
    pub(crate) changed: u64,
    pub(crate) cf: &'static str,
}

/// A list structure whose pools are both so many percent full.
pub(crate) fn seen(name: &'static str, size: u64, percent: u64) -> Seen {
    let (entries, elements) = ((percent * 100, 10_000), (percent * 200, 20_000));
    Seen { name, structure_type: "LIST", size, entries, elements, changed: 0, cf: "CF01" }
}

/// A cache that is all in use, with so many percent of its entries changed.
pub(crate) fn cache(name: &'static str, size: u64, changed_percent: u64) -> Seen {
    Seen { structure_type: "CACHE", changed: changed_percent * 100, ..seen(name, size, 100) }
}

pub(crate) fn unallocated(name: &'static str) -> Seen {
    seen(name, 0, 0)
}

impl Seen {
    fn lines(&self) -> String {
        let Self { name, structure_type, size, cf, changed, .. } = *self;
        if size == 0 {
            return format!("STRNAME: {name}\n STATUS: NOT ALLOCATED\n");
        }
        let mut text = format!("STRNAME: {name}\n STATUS: ALLOCATED\n TYPE: {structure_type}\n POLICY INFORMATION:\n");
        text += &format!("  POLICY SIZE: {} M\n  POLICY INITSIZE: {size} M\n", size * 2);
        text += &format!(" ACTIVE STRUCTURE\n  CFNAME: {cf}\n  ACTUAL SIZE: {size} M\n");
        let is_cache = structure_type == "CACHE";
        text += if is_cache { "  SPACE USAGE IN-USE TOTAL % CHANGED %\n" } else { "  SPACE USAGE IN-USE TOTAL %\n" };
        for (label, (used, capacity)) in [("ENTRIES", self.entries), ("ELEMENTS", self.elements)] {
            let more = if is_cache { format!(" {changed} {}", changed * 100 / capacity) } else { String::new() };
            text += &format!("   {label}: {used} {capacity} {}{more}\n", used * 100 / capacity);
        }
        text
    }
}

pub(crate) fn display(structures: &[Seen]) -> String {
    let body: String = structures.iter().map(Seen::lines).collect();
    format!("IXC360I  01.02.03  DISPLAY XCF\n{body}EVENT MANAGEMENT: POLICY-BASED\n")
}

pub(crate) fn threshold_warning(name: &str, used: u64, capacity: u64) -> String {
    format!(
        "*IXC585E STRUCTURE {name} IN COUPLING FACILITY CF01,\nIS AT OR ABOVE STRUCTURE FULL MONITORING THRESHOLD OF 80%.\n\
         ENTRIES: IN-USE: {used} TOTAL: {capacity}, {percent}% FULL\nELEMENTS: IN-USE: {} TOTAL: {}, {percent}% FULL\n",
        used * 2,
        capacity * 2,
        percent = used * 100 / capacity
    )
}

/// A message as SYSLOG has it, so many hours after the start of 2026, with a job's message after it.
pub(crate) fn logged(hour: u64, message: &str) -> String {
    let stamp = format!("SYSA     26{:03} {:02}:00:00.00", hour / 24 + 1, hour % 24);
    let lines: Vec<&str> = message.lines().collect();
    let mut text = format!("MR0000000 {stamp}          00000090  {} 123\n", lines[0]);
    for (number, line) in lines.iter().enumerate().skip(1) {
        let record_type = if number + 1 == lines.len() { 'E' } else { 'D' };
        text += &format!("{record_type}R{:40}123 00000090  {line}\n", "");
    }
    text + &format!("N 0000000 {stamp} JOB00042 00000090  IEF404I LEDGER01 - ENDED\n")
}

/// The same display in each of these hours.
pub(crate) fn log_of(hours: impl Iterator<Item = u64>, structures: &[Seen]) -> String {
    hours.map(|hour| logged(hour, &display(structures))).collect()
}

/// 120 displays on 10 days, which is enough for shrinking.
pub(crate) fn long_log(structures: &[Seen]) -> String {
    log_of((0..240).step_by(2), structures)
}

/// A STRUCTURE statement with this INITSIZE in megabytes, and twice as much as SIZE.
pub(crate) fn sized(name: &str, initial: u64) -> String {
    format!(" STRUCTURE NAME({name}) SIZE({}M) INITSIZE({initial}M)\n    PREFLIST(CF01,CF02)\n", initial * 2)
}

/// A policy with the sizes that these structures were seen with.
pub(crate) fn policy_for(structures: &[Seen]) -> String {
    policy(&structures.iter().map(|one| sized(one.name, one.size.max(1))).collect::<String>())
}

/// Each structure of a review in a few words: its name, its verdict, and any proposed INITSIZE and SIZE in megabytes.
pub(crate) fn verdicts(review: &Value) -> Vec<String> {
    let mut verdicts = Vec::new();
    for structure in review["structures"].as_array().unwrap() {
        let mut words = joined_fields(structure, &["name", "verdict"]);
        for key in ["initsize_bytes", "size_bytes"] {
            if let Some(bytes) = structure["proposed"][key].as_u64() {
                words += &format!(" {}", bytes >> 20);
            }
        }
        verdicts.push(words);
    }
    verdicts
}
