//! RMF Monitor III's reports on structures (CFACT) and on coupling facilities (CFOVER), read by column id.
//!
//! The ids are IBM's. This reader has not been checked against a real reply of either kind.

use std::collections::BTreeMap;

use jiff::Timestamp;

use super::dds::{self, BadReport, Report};
use super::names::{is_facility_name, is_policy_name, is_structure_name};
use super::rmf_row::{Row, rows};
use super::{
    ActivePolicy, Activity, Displays, Instance, LiveFacility, LiveStructure, Pool, Role, StructureType, exploiter,
};
use crate::size::Size;
use crate::text::{Unread, excerpt};

/// The column that names a structure. Only CFACT has it.
const STRUCTURE_NAME: &str = "CFAPSTRU";
/// The column that names a coupling facility. Only CFOVER has it.
const FACILITY_NAME: &str = "CFOPNAM";

/// No structure is smaller, so a lower number is in a unit that we do not know.
const MIN_STRUCTURE_BYTES: u64 = 256 << 10;

/// Puts a report's structures or facilities in `displays`, and returns the end of its interval.
pub(super) fn add_report(displays: &mut Displays, text: &str) -> Result<Option<Timestamp>, BadReport> {
    let report = dds::read(text)?;
    if report.has_column(STRUCTURE_NAME) {
        displays.structures = read_structures(&report, &mut displays.unread);
        displays.complete = Some(true);
    } else if report.has_column(FACILITY_NAME) {
        displays.facilities = read_facilities(&report, &mut displays.unread);
        displays.policy = read_active_policy(&report);
    } else {
        return Err(BadReport("this RMF report is neither CFACT nor CFOVER".to_owned()));
    }
    Ok(report.end)
}

/// The structures of a CFACT report, sorted by name.
fn read_structures(report: &Report, unread: &mut Unread) -> Vec<LiveStructure> {
    let mut rows_by_name: BTreeMap<&str, Vec<Row<'_>>> = BTreeMap::new();
    for row in rows(report, unread) {
        // An instance has a row for all systems and one for each system. They must not be added up.
        if !matches!(row.text("CFAPSYS"), "*ALL" | "") {
            continue;
        }
        let name = row.text(STRUCTURE_NAME);
        if is_structure_name(name) {
            rows_by_name.entry(name).or_default().push(row);
        } else {
            unread.add(|| format!("not a structure name: {}", excerpt(name)));
        }
    }
    if rows_by_name.is_empty() && !report.rows.is_empty() {
        unread.add(|| "no row is for the system *ALL".to_owned());
    }

    let mut structures = Vec::with_capacity(rows_by_name.len());
    for (name, rows) in rows_by_name {
        structures.push(read_structure(name, rows, unread));
    }
    structures
}

/// Reads a structure from its rows, of which each instance has one.
fn read_structure(name: &str, mut rows: Vec<Row<'_>>, unread: &mut Unread) -> LiveStructure {
    rows.sort_by_key(is_secondary);
    let type_word = rows.first().map_or("", |row| row.text("CFAPTYPE"));
    let structure_type = StructureType::from_word(&type_word.to_ascii_uppercase());
    let roles: &[Role] =
        if rows.iter().all(is_secondary) { &[Role::Secondary] } else { &[Role::Primary, Role::Secondary] };

    let mut instances = Vec::with_capacity(rows.len().min(roles.len()));
    for (row, &role) in rows.iter().zip(roles) {
        instances.push(read_instance(row, role, structure_type, unread));
    }
    LiveStructure {
        name: name.to_owned(),
        structure_type,
        exploiter: exploiter::of_structure_name(name),
        allocated: Some(true),
        duplexed: Some(instances.len() == 2),
        instances,
        ..LiveStructure::default()
    }
}

/// From memory, the status of a duplexed instance is `AP` (primary) or `AS` (secondary).
fn is_secondary(row: &Row<'_>) -> bool {
    let extended_status = row.text("CFAPSTEX").to_ascii_uppercase();
    matches!(row.text("CFAPSTAT"), "AS" | "A S" | "AN")
        || extended_status.contains("SECONDARY")
        || extended_status.contains("NEW")
}

fn read_instance(row: &Row<'_>, role: Role, structure_type: StructureType, unread: &mut Unread) -> Instance {
    let cf = row.text("CFAINAM");
    let mut instance = Instance {
        role,
        cf: if is_facility_name(cf) { cf.to_owned() } else { String::new() },
        size: structure_size(row, "CFAISTRS"),
        max_size: structure_size(row, "CFAISTRX"),
        locks: read_pool(row, &LOCKS),
        activity: Some(Box::new(read_activity(row, structure_type))),
        ..Instance::default()
    };
    read_usage(row, structure_type, &mut instance, unread);
    instance
}

fn structure_size(row: &Row<'_>, id: &str) -> Option<Size> {
    row.size(id).filter(|size| size.bytes() >= MIN_STRUCTURE_BYTES)
}

fn read_activity(row: &Row<'_>, structure_type: StructureType) -> Activity {
    let has_locks = structure_type != StructureType::Cache;
    Activity {
        sync_rate: row.number("CFAPSYNR"),
        sync_service_time: row.seconds("CFAPASS"),
        async_rate: row.number("CFAPASYR"),
        async_service_time: row.seconds("CFAPAAS"),
        contention: if has_locks { row.share("CFAICONT") } else { None },
        false_contention: if has_locks { row.share("CFAIFCON") } else { None },
    }
}

/// The ids of the columns that hold one pool's counts.
struct PoolColumns {
    capacity: &'static str,
    used: &'static str,
    changed: &'static str,
}

const NO_COLUMN: &str = "";
const LIST_ENTRIES: PoolColumns = PoolColumns { capacity: "CFAILEL", used: "CFAILEM", changed: NO_COLUMN };
const LIST_ELEMENTS: PoolColumns = PoolColumns { capacity: "CFAIMAE", used: "CFAICUE", changed: NO_COLUMN };
const CACHE_ENTRIES: PoolColumns = PoolColumns { capacity: "CFAIDEN", used: "CFAIDEC", changed: "CFAICEN" };
const CACHE_ELEMENTS: PoolColumns = PoolColumns { capacity: "CFAIDEL", used: "CFAIDAC", changed: "CFAICEL" };
const LOCKS: PoolColumns = PoolColumns { capacity: "CFAILTL", used: "CFAILTM", changed: NO_COLUMN };

/// Fills in an instance's entries and elements, and marks it if they cannot show how full it is.
fn read_usage(row: &Row<'_>, structure_type: StructureType, instance: &mut Instance, unread: &mut Unread) {
    let name = row.text(STRUCTURE_NAME);
    let (entry_columns, element_columns) = if structure_type == StructureType::Cache {
        (&CACHE_ENTRIES, &CACHE_ELEMENTS)
    } else {
        (&LIST_ENTRIES, &LIST_ELEMENTS)
    };
    instance.entries = read_pool(row, entry_columns);
    instance.elements = read_pool(row, element_columns);

    for columns in [entry_columns, element_columns] {
        // What is in use of an unknown total may be all of it.
        if row.count(columns.capacity).is_none() && row.count(columns.used).is_some_and(|used| used > 0) {
            unread.add(|| format!("{name}: {} is not a number", columns.capacity));
            instance.usage_has_gaps = true;
        }
    }
    for pool in [&mut instance.entries, &mut instance.elements] {
        let Some(capacity) = pool.capacity else { continue };
        if pool.used.max(pool.changed).is_some_and(|count| count > capacity) {
            unread.add(|| format!("{name}: more is in use than is allocated"));
            *pool = Pool::default();
        }
        if pool.filled(structure_type).is_none() {
            instance.usage_has_gaps = true;
        }
    }
}

/// A pool without a capacity is one that this structure does not have, and has no counts.
fn read_pool(row: &Row<'_>, columns: &PoolColumns) -> Pool {
    match row.count(columns.capacity) {
        None | Some(0) => Pool::default(),
        capacity => Pool { capacity, used: row.count(columns.used), changed: row.count(columns.changed) },
    }
}

/// The facilities of a CFOVER report, sorted by name. Of several rows for one, the last counts.
fn read_facilities(report: &Report, unread: &mut Unread) -> Vec<LiveFacility> {
    let mut row_by_name = BTreeMap::new();
    for row in rows(report, unread) {
        let name = row.text(FACILITY_NAME);
        if is_facility_name(name) {
            row_by_name.insert(name, row);
        }
    }
    row_by_name.values().map(read_facility).collect()
}

fn read_facility(row: &Row<'_>) -> LiveFacility {
    LiveFacility {
        name: row.text(FACILITY_NAME).to_owned(),
        storage: row.size("CFOPTSD"),
        free_storage: row.size("CFOPTSF"),
        level: row.count("CFOPLVL"),
        volatile: row.flag("CFOPVOL"),
        failed: None,
        connected: None,
        maintenance: row.flag("CFOPMNT"),
        processor_busy: row.share("CFOPUTIP"),
    }
}

/// The policy that a CFOVER report names above its table.
fn read_active_policy(report: &Report) -> Option<ActivePolicy> {
    let caption = report.captions.iter().find(|caption| caption.id == "CFOHPNAM" && is_policy_name(&caption.value))?;
    Some(ActivePolicy { name: caption.value.clone(), changes_pending: None })
}
