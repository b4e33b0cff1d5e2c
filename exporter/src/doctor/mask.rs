//! Replaces serial numbers and names, keeping their lengths so that a layout stays as it was.
//!
//! It can only find names where it knows to look, so a reply in an unknown layout may keep some.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use regex::{Captures, Regex};

use crate::sources::SourceState;
use crate::sources::poller::Polled;

/// Where names stand in replies. Each group of each pattern is a name, or a list of them.
const PLACES: [&str; 10] = [
    // Labelled values in z/OS displays.
    r"(?:STRNAME|CFNAME|POLNAME|LP NAME|CPC NAME|SYSTEM NAME|GRPNAME|AUTHORITY DATA|CFRM AUTHORITY) *: *(\S+)",
    r"(?:NAMED |FROM ID=|RESPONSE=|CONSOLE |group is )(\S+)",
    r"CONNECTED SYSTEMS:\s*\n(.*)",
    r"(?:PREFERENCE|EXCLUSION) LIST *:(.*)",
    // The serial number at the end of a machine's node descriptor.
    r"\b[0-9A-Z]{6}\.[A-Z]{3}\.[0-9A-Z]{2}\.([0-9A-Z]{12})\b",
    // A connector's row: its name, system and job.
    r"(\S+) +[0-9A-F]{2} [0-9A-F]{8} (\S+) +(\S+) +[0-9A-F]{4} ",
    // The system in a log line's prefix.
    r"(\S+) +[0-9]{5,7} +[0-9]{2}:[0-9]{2}:[0-9]{2}\.",
    // MQ's attributes.
    r"\b(?:QUEUE|QSTATUS|QMNAME|SYSNAME|SMDS|LOGS|DSGROUP|USER)\(([^)]*)\)",
    // A data set name.
    r"\b([A-Z][A-Z0-9$@#]{0,7}(?:\.[A-Z][A-Z0-9$@#]{0,7}){2,})\b",
    // The queue manager after an MQ message's id.
    r"\bCSQ\w{5} \W?(\w{4})\b",
];

/// Words that stand where names do, and that the readers go by.
const KEPT: [&str; 8] = ["N", "A", "ALL", "CSQ_ADMIN", "CSQSYSAPPL", "SMDS", "NONE", "DISPLAY"];
const SERIAL_NUMBER_LENGTH: usize = 12;

pub(super) struct Mask {
    /// Matches a name, with its dots if it has any.
    word: Regex,
    replacements: BTreeMap<String, String>,
}

impl Mask {
    /// Finds the names in the config, in what was read, and in the texts.
    pub(super) fn learn(polled: &[Polled], texts: &[&str]) -> Result<Self> {
        let mut lists: Vec<String> = polled.iter().flat_map(|source| known_names(&source.state)).collect();
        for place in PLACES {
            let place = Regex::new(place)?;
            for found in texts.iter().flat_map(|text| place.captures_iter(text)) {
                lists.extend(found.iter().skip(1).flatten().map(|group| group.as_str().to_owned()));
            }
        }
        let word = Regex::new(r"[A-Za-z0-9$@#_]+(?:\.[A-Za-z0-9$@#_]+)*")?;
        let words = lists.iter().flat_map(|list| word.find_iter(list)).map(|found| found.as_str());
        let names: BTreeSet<&str> = words.filter(|word| is_private(word)).collect();

        // The names of each length are numbered: X1, X2, and X001, X002.
        let mut count_by_length: BTreeMap<usize, usize> = BTreeMap::new();
        let mut replacements = BTreeMap::new();
        for name in names {
            let number = count_by_length.entry(name.len()).or_default();
            *number += 1;
            let digits = name.len() - 1;
            replacements.insert(name.to_owned(), format!("X{number:0>digits$}"));
        }
        Ok(Self { word, replacements })
    }

    pub(super) fn apply(&self, text: &str) -> String {
        self.word.replace_all(text, |found: &Captures<'_>| self.replace_word(&found[0])).into_owned()
    }

    /// A dotted name is replaced whole, since its parts may be ordinary words. Any other dotted word, such as a node
    /// descriptor, is replaced part by part.
    fn replace_word(&self, word: &str) -> String {
        if let Some(replacement) = self.replacements.get(word) {
            return replacement.clone();
        }
        let parts = word.split('.').map(|part| self.replacements.get(part).map_or(part, String::as_str));
        parts.collect::<Vec<_>>().join(".")
    }
}

/// A number is a count, unless it is as long as a serial number.
fn is_private(word: &str) -> bool {
    let is_count = word.len() != SERIAL_NUMBER_LENGTH && word.parse::<u64>().is_ok();
    !is_count && !KEPT.contains(&word)
}

fn known_names(state: &SourceState) -> Vec<String> {
    let mut names = vec![state.source.sysplex().to_uppercase()];
    names.extend(state.source.configured_names().cloned());
    if let Some(observation) = &state.last {
        names.extend(observation.data.summary().names().into_iter().map(str::to_owned));
    }
    names
}
