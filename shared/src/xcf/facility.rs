//! Coupling facilities as `D CF` (IXL150I) and `D XCF,CF` (IXC361I, IXC362I) show them.

use super::live_policy::displayed_size;
use crate::Size;
use crate::number::integer;
use crate::statement::value::is_name;
use crate::text::Unread;
use crate::text::console::Line;

#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LiveFacility {
    pub name: String,
    pub storage: Option<Size>,
    pub free_storage: Option<Size>,
    pub level: Option<u64>,
    pub volatile: Option<bool>,
    pub failed: Option<bool>,
    pub maintenance: Option<bool>,
    /// From 0 to 1. Only RMF reports it.
    pub processor_busy: Option<f64>,
}

impl LiveFacility {
    /// Takes what this observation lacks from an older one.
    pub fn fill_from(&mut self, older: &Self) {
        if self.storage.is_none() && self.free_storage.is_none() {
            (self.storage, self.free_storage) = (older.storage, older.free_storage);
        }
        self.level = self.level.or(older.level);
        self.volatile = self.volatile.or(older.volatile);
        self.failed = self.failed.or(older.failed);
        self.maintenance = self.maintenance.or(older.maintenance);
        self.processor_busy = self.processor_busy.or(older.processor_busy);
    }
}

/// IXL150I. Most of it is paths and subchannels, which are passed over without being counted.
pub(super) fn read_storage(lines: &[Line<'_>], unread: &mut Unread) -> Vec<LiveFacility> {
    let mut facilities: Vec<LiveFacility> = Vec::new();
    for &line in lines {
        let text = line.text.trim_ascii_start();
        if let Some(name) =
            text.strip_prefix("NAMED ").map(str::trim).filter(|name| is_name(name, 8) && !line.unterminated)
        {
            facilities.push(LiveFacility { name: name.to_owned(), ..LiveFacility::default() });
        }
        // Lines hold two pairs, and ours are all on the left. The first of each counts: later sections reuse labels.
        let (Some(facility), Some((label, rest))) = (facilities.last_mut(), text.split_once(':')) else { continue };
        let mut words = rest.split_ascii_whitespace();
        let understood = match label {
            "TOTAL SPACE" => keep_first(&mut facility.storage, displayed_size(&mut words)),
            "FREE SPACE" => keep_first(&mut facility.free_storage, displayed_size(&mut words)),
            "CFLEVEL" => keep_first(&mut facility.level, words.next().and_then(integer).filter(|_| !line.unterminated)),
            "VOLATILE" => keep_first(
                &mut facility.volatile,
                words.next().filter(|word| ["YES", "NO"].contains(word)).map(|word| word == "YES"),
            ),
            _ => true,
        };
        if !understood {
            unread.note(line, "not understood");
        } else if facility.storage.zip(facility.free_storage).is_some_and(|(total, free)| free > total) {
            (facility.storage, facility.free_storage) = (None, None);
            unread.note(line, "more space is free than there is");
        }
    }
    facilities
}

fn keep_first<T>(field: &mut Option<T>, value: Option<T>) -> bool {
    *field = field.take().or(value);
    field.is_some()
}

/// IXC361I and IXC362I.
pub(super) fn read_status(lines: &[Line<'_>]) -> Vec<LiveFacility> {
    let mut facilities: Vec<LiveFacility> = Vec::new();
    for line in lines {
        let mut words = line.text.split_ascii_whitespace();
        let name = match (words.next(), words.next()) {
            (Some("CFNAME:"), name) => name.filter(|_| !line.unterminated),
            (name, Some(descriptor)) if descriptor.matches('.').count() == 3 => name,
            _ => None,
        };
        if let Some(name) = name.filter(|name| is_name(name, 8)) {
            facilities.push(LiveFacility {
                name: name.to_owned(),
                failed: Some(false),
                maintenance: Some(false),
                ..LiveFacility::default()
            });
        }
        if let Some(facility) = facilities.last_mut() {
            facility.failed = facility.failed.map(|failed| failed || line.text.contains("COUPLING FACILITY FAILED"));
            facility.maintenance =
                facility.maintenance.map(|maintenance| maintenance || line.text.contains("MAINTENANCE MODE"));
        }
    }
    facilities
}
