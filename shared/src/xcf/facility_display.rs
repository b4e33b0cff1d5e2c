//! Reads coupling facilities from the replies to `D CF` (IXL150I) and `D XCF,CF` (IXC361I, IXC362I).

use super::LiveFacility;
use super::display_line::{LineError, displayed_size};
use super::names::is_facility_name;
use crate::number::integer;
use crate::text::Unread;
use crate::text::console::Line;

/// Reads an IXL150I. Most of it is about paths and subchannels, and those lines do not count as unread.
pub(super) fn read_storage<'a>(lines: impl Iterator<Item = Line<'a>>, unread: &mut Unread) -> Vec<LiveFacility> {
    let mut facilities: Vec<LiveFacility> = Vec::new();
    let mut is_in_policy = true;
    for line in lines {
        if let Some(name) = name_in_storage_display(line) {
            facilities.push(LiveFacility { name: name.to_owned(), ..LiveFacility::default() });
            is_in_policy = true;
        }
        let Some(facility) = facilities.last_mut() else { continue };
        if let Err(error) = read_storage_line(line, facility) {
            unread.note(line, error.as_str());
        }
        // A system also lists the CFs of other sysplexes to which it has links, and nobody misses those.
        if line.text.contains("NOT IN THE CFRM ACTIVE POLICY") {
            is_in_policy = false;
        }
        if !is_in_policy {
            facility.connected = None;
        } else if line.text.contains("NOT CONNECTED TO SYSTEM") {
            facility.connected = Some(false);
        } else if facility.storage.is_some() {
            facility.connected.get_or_insert(true);
        }
    }
    facilities
}

/// The name in a `NAMED CF01` line.
fn name_in_storage_display(line: Line<'_>) -> Option<&str> {
    let name = line.text.trim_ascii_start().strip_prefix("NAMED ")?.trim();
    if is_facility_name(name) && !line.unterminated { Some(name) } else { None }
}

/// A line holds two `LABEL: value` pairs, and the ones that we read are all on the left.
fn read_storage_line(line: Line<'_>, facility: &mut LiveFacility) -> Result<(), LineError> {
    let Some((label, rest)) = line.text.trim_ascii_start().split_once(':') else { return Ok(()) };
    let mut words = rest.split_ascii_whitespace();
    match label {
        "TOTAL SPACE" => keep_first(&mut facility.storage, displayed_size(&mut words))?,
        "FREE SPACE" => keep_first(&mut facility.free_storage, displayed_size(&mut words))?,
        "CFLEVEL" => {
            let level = if line.unterminated { None } else { words.next().and_then(integer) };
            keep_first(&mut facility.level, level)?;
        }
        "VOLATILE" => keep_first(&mut facility.volatile, words.next().and_then(yes_or_no))?,
        _ => {}
    }
    if let Some(total) = facility.storage
        && let Some(free) = facility.free_storage
        && free > total
    {
        facility.storage = None;
        facility.free_storage = None;
        return Err(LineError::MoreFreeThanTotal);
    }
    Ok(())
}

/// Sets a field unless it is set already, since later sections of the message reuse the labels.
fn keep_first<T>(field: &mut Option<T>, value: Option<T>) -> Result<(), LineError> {
    if field.is_none() {
        *field = Some(value.ok_or(LineError::NotUnderstood)?);
    }
    Ok(())
}

fn yes_or_no(word: &str) -> Option<bool> {
    match word {
        "YES" => Some(true),
        "NO" => Some(false),
        _ => None,
    }
}

/// Reads an IXC361I or IXC362I, for whether each facility has failed or is in maintenance.
pub(super) fn read_status<'a>(lines: impl Iterator<Item = Line<'a>>) -> Vec<LiveFacility> {
    let mut facilities: Vec<LiveFacility> = Vec::new();
    for line in lines {
        if let Some(name) = name_in_status_display(line) {
            facilities.push(LiveFacility {
                name: name.to_owned(),
                failed: Some(false),
                maintenance: Some(false),
                ..LiveFacility::default()
            });
        }
        let Some(facility) = facilities.last_mut() else { continue };
        if line.text.contains("COUPLING FACILITY FAILED") {
            facility.failed = Some(true);
        }
        if line.text.contains("MAINTENANCE MODE") {
            facility.maintenance = Some(true);
        }
    }
    facilities
}

/// The name in IXC362I's `CFNAME: CF01`, or in a row of IXC361I, where `type.maker.plant.sequence` follows it.
fn name_in_status_display(line: Line<'_>) -> Option<&str> {
    let mut words = line.text.split_ascii_whitespace();
    let first = words.next()?;
    let second = words.next()?;
    if first == "CFNAME:" {
        return if is_facility_name(second) && !line.unterminated { Some(second) } else { None };
    }
    let is_row = second.matches('.').count() == 3;
    if is_row && is_facility_name(first) { Some(first) } else { None }
}
