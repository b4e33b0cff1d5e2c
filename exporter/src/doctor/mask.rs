//! Replaces serial numbers and names, keeping their lengths so that a layout stays as it was.
//!
//! It can only find names where it knows to look, so a reply in an unknown layout may keep some.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use regex::{Captures, Regex};

use crate::observation::{Data, SourceState};

/// Each group of each pattern is a name, or a list of them.
const PLACES: [&str; 10] = [
    r"(?:STRNAME|CFNAME|POLNAME|LP NAME|CPC NAME|SYSTEM NAME|GRPNAME|AUTHORITY DATA|CFRM AUTHORITY) *: *(\S+)",
    r"(?:NAMED |FROM ID=|RESPONSE=|CONSOLE |group is )(\S+)",
    r"CONNECTED SYSTEMS:\s*\n(.*)",
    r"(?:PREFERENCE|EXCLUSION) LIST *:(.*)",
    r"\b[0-9A-Z]{6}\.[A-Z]{3}\.[0-9A-Z]{2}\.([0-9A-Z]{12})\b",
    r"(\S+) +[0-9A-F]{2} [0-9A-F]{8} (\S+) +(\S+) +[0-9A-F]{4} ",
    r"(\S+) +[0-9]{5,7} +[0-9]{2}:[0-9]{2}:[0-9]{2}\.",
    r"\b(?:QUEUE|QSTATUS|QMNAME|SYSNAME|SMDS|LOGS|DSGROUP|USER)\(([^)]*)\)",
    r"\b([A-Z][A-Z0-9$@#]{0,7}(?:\.[A-Z][A-Z0-9$@#]{0,7}){2,})\b",
    r"\bCSQ\w{5} \W?(\w{4})\b",
];

/// Words that stand where names do, and that the readers go by.
const KEPT: [&str; 8] = ["N", "A", "ALL", "CSQ_ADMIN", "CSQSYSAPPL", "SMDS", "NONE", "DISPLAY"];

pub(super) struct Mask {
    word: Regex,
    replacements: BTreeMap<String, String>,
}

impl Mask {
    pub(super) fn learn<'a>(states: &[SourceState], texts: impl Iterator<Item = &'a String>) -> Result<Self> {
        let word = Regex::new(r"[A-Za-z0-9$@#_]+(?:\.[A-Za-z0-9$@#_]+)*")?;
        let places = PLACES.iter().map(|place| Regex::new(place)).collect::<Result<Vec<_>, _>>()?;
        let mut found: Vec<String> = states.iter().flat_map(known_names).collect();
        for text in texts {
            let matches = places.iter().flat_map(|place| place.captures_iter(text));
            found.extend(matches.flat_map(|groups| {
                groups.iter().skip(1).flatten().map(|group| group.as_str().to_owned()).collect::<Vec<_>>()
            }));
        }
        let names: BTreeSet<_> = found
            .iter()
            .flat_map(|list| word.find_iter(list))
            .map(|name| name.as_str())
            .filter(|name| !KEPT.contains(name) && (name.len() == 12 || name.parse::<u64>().is_err()))
            .collect();
        let mut used: BTreeMap<usize, usize> = BTreeMap::new();
        let replacement = |name: &str| {
            let number = used.entry(name.len()).or_default();
            *number += 1;
            (name.to_owned(), format!("X{number:0>0$}", name.len() - 1))
        };
        Ok(Self { replacements: names.into_iter().map(replacement).collect(), word })
    }

    /// A dotted name is replaced whole, since its parts may be ordinary words. A node descriptor is no such name.
    pub(super) fn apply(&self, text: &str) -> String {
        let by_parts = |word: &str| {
            word.split('.')
                .map(|part| self.replacements.get(part).map_or(part, String::as_str))
                .collect::<Vec<_>>()
                .join(".")
        };
        self.word
            .replace_all(text, |found: &Captures<'_>| {
                self.replacements.get(&found[0]).cloned().unwrap_or_else(|| by_parts(&found[0]))
            })
            .into_owned()
    }
}

fn known_names(state: &SourceState) -> Vec<String> {
    let settings = &state.source.settings;
    let configured = [&settings.qsg, &settings.qmgr].into_iter().flatten().chain(&settings.structures).cloned();
    let read: Vec<_> = match state.last.as_ref().map(|observation| &observation.data) {
        Some(Data::Xcf(displays) | Data::Rmf(displays)) => {
            let structures = displays
                .structures
                .iter()
                .flat_map(|structure| structure.instances.iter().map(|instance| &instance.cf).chain([&structure.name]));
            structures
                .chain(displays.facilities.iter().map(|facility| &facility.name))
                .chain(displays.policy.iter().map(|policy| &policy.name))
                .collect()
        }
        Some(Data::Cqs(replies)) => replies.usage.keys().chain(replies.status.keys()).collect(),
        Some(Data::Mq(replies)) => replies.structures.keys().collect(),
        _ => Vec::new(),
    };
    configured.chain(read.into_iter().cloned()).chain([state.source.sysplex().to_uppercase()]).collect()
}
