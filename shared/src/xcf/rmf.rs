//! RMF Monitor III's CFACT and CFOVER reports, read by column id. No real reply of either was at hand.

use std::collections::BTreeMap;

use jiff::Timestamp;

use super::dds::{self, BadReport, Report};
use super::{ActivePolicy, Activity, Displays, Instance, LiveFacility, LiveStructure, Pool, Role, StructureType};
use crate::Size;
use crate::statement::value::is_name;
use crate::text::{Unread, excerpt};

impl Displays {
    /// Adds a CFACT or CFOVER report, and returns the end of its interval. CFACT lists only allocated structures.
    pub fn add_rmf_report(&mut self, text: &str) -> Result<Option<Timestamp>, BadReport> {
        let report = dds::read(text)?;
        let has = |id: &str| report.columns.iter().any(|column| column == id);
        if has("CFAPSTRU") {
            self.structures = structures(&report, &mut self.unread);
            self.complete = Some(true);
        } else if has("CFOPNAM") {
            self.facilities = facilities(&report, &mut self.unread);
            let name = report.captions.iter().find(|(id, name)| id == "CFOHPNAM" && is_name(name, 8));
            self.policy = name.map(|(_, name)| ActivePolicy { name: name.clone(), changes_pending: None });
        } else {
            return Err(BadReport("this RMF report is neither CFACT nor CFOVER".to_owned()));
        }
        Ok(report.end)
    }
}

struct Row<'a> {
    columns: &'a [String],
    cells: &'a [String],
}

fn rows<'a>(report: &'a Report, unread: &mut Unread) -> Vec<Row<'a>> {
    let filled = report.rows.iter().zip(1..).filter(|(cells, _)| cells.iter().any(|cell| !cell.is_empty()));
    let fitting = filled.filter(|(cells, number)| {
        let fits = cells.len() == report.columns.len();
        if !fits {
            unread.add(|| format!("row {number}: it has {} cells for {} columns", cells.len(), report.columns.len()));
        }
        fits
    });
    fitting.map(|(cells, _)| Row { columns: &report.columns, cells }).collect()
}

impl<'a> Row<'a> {
    fn text(&self, id: &str) -> &'a str {
        self.columns.iter().zip(self.cells).find(|(column, _)| *column == id).map_or("", |(_, cell)| cell)
    }

    /// Large values may carry K, M or G, as powers of `base`. Empty cells, `N/A` and `****` are absent.
    fn scaled(&self, id: &str, base: f64) -> Option<f64> {
        let text = self.text(id);
        let power =
            ['K', 'M', 'G', 'T'].iter().zip(1..).find(|(unit, _)| text.ends_with(**unit)).map_or(0, |(_, power)| power);
        let number: f64 = text.get(..text.len() - usize::from(power > 0))?.trim().parse().ok()?;
        Some(number * base.powi(power)).filter(|number| (0.0..1e18).contains(number))
    }

    fn number(&self, id: &str) -> Option<f64> {
        self.scaled(id, 1000.0)
    }

    /// Rounded, since 0.7 / 100 would print as 0.006999999999999999.
    fn share(&self, id: &str) -> Option<f64> {
        self.number(id).map(|percent| (percent * 1e6).round() / 1e8)
    }

    fn count(&self, id: &str) -> Option<u64> {
        self.number(id).map(|number| number.round() as u64)
    }

    fn size(&self, id: &str) -> Option<Size> {
        self.scaled(id, 1024.0).map(|bytes| Size::from_bytes(bytes.round() as u64))
    }

    fn flag(&self, id: &str) -> Option<bool> {
        match self.text(id).to_ascii_uppercase().as_str() {
            "YES" | "Y" => Some(true),
            "NO" | "N" => Some(false),
            _ => None,
        }
    }

    fn pool(&self, [capacity, used, changed]: [&str; 3]) -> Pool {
        let pool = self.count(capacity).filter(|&capacity| capacity > 0);
        pool.map(|capacity| Pool { capacity: Some(capacity), used: self.count(used), changed: self.count(changed) })
            .unwrap_or_default()
    }

    /// The status is `AP` or `AS` for duplexed instances, as we recall.
    fn is_secondary(&self) -> bool {
        let extended = self.text("CFAPSTEX").to_ascii_uppercase();
        matches!(self.text("CFAPSTAT"), "AS" | "A S" | "AN")
            || extended.contains("SECONDARY")
            || extended.contains("NEW")
    }
}

fn structures(report: &Report, unread: &mut Unread) -> Vec<LiveStructure> {
    // An instance has a row for all systems and one for each; those must not be added up.
    let mut totals: BTreeMap<&str, Vec<Row<'_>>> = BTreeMap::new();
    for row in rows(report, unread).into_iter().filter(|row| matches!(row.text("CFAPSYS"), "*ALL" | "")) {
        match row.text("CFAPSTRU") {
            name if is_name(name, 16) => totals.entry(name).or_default().push(row),
            name => unread.add(|| format!("not a structure name: {}", excerpt(name))),
        }
    }
    if totals.is_empty() && !report.rows.is_empty() {
        unread.add(|| "no row is for the system *ALL".to_owned());
    }
    let structure = |(name, mut rows): (&str, Vec<Row<'_>>)| {
        rows.sort_by_key(Row::is_secondary);
        let structure_type = rows
            .first()
            .map_or(StructureType::Unknown, |row| StructureType::from_word(&row.text("CFAPTYPE").to_ascii_uppercase()));
        let roles =
            if rows.iter().all(Row::is_secondary) { &[Role::Secondary][..] } else { &[Role::Primary, Role::Secondary] };
        let instances: Vec<_> =
            rows.iter().zip(roles).map(|(row, &role)| instance(row, role, structure_type, unread)).collect();
        LiveStructure {
            name: name.to_owned(),
            structure_type,
            exploiter: LiveStructure::guess_exploiter(name),
            allocated: Some(true),
            duplexed: Some(instances.len() == 2),
            instances,
            ..LiveStructure::default()
        }
    };
    totals.into_iter().map(structure).collect()
}

fn instance(row: &Row<'_>, role: Role, structure_type: StructureType, unread: &mut Unread) -> Instance {
    let columns = match structure_type {
        StructureType::Cache => [["CFAIDEN", "CFAIDEC", "CFAICEN"], ["CFAIDEL", "CFAIDAC", "CFAICEL"]],
        _ => [["CFAILEL", "CFAILEM", ""], ["CFAIMAE", "CFAICUE", ""]],
    };
    let [mut entries, mut elements] = columns.map(|ids| row.pool(ids));
    let mut usage_has_gaps = false;
    // What is in use of an unknown total may be all of it.
    for [capacity, ..] in
        columns.iter().filter(|[capacity, used, _]| row.count(capacity).is_none() && row.count(used) > Some(0))
    {
        unread.add(|| format!("{}: {capacity} is not a number", row.text("CFAPSTRU")));
        usage_has_gaps = true;
    }
    for pool in [&mut entries, &mut elements].into_iter().filter(|pool| pool.used.max(pool.changed) > pool.capacity) {
        unread.add(|| format!("{}: more is in use than is allocated", row.text("CFAPSTRU")));
        (*pool, usage_has_gaps) = (Pool::default(), true);
    }
    let filled = |pool: &Pool| if structure_type == StructureType::Cache { pool.changed } else { pool.used };
    usage_has_gaps |= [&entries, &elements].into_iter().any(|pool| pool.capacity.is_some() && filled(pool).is_none());
    let microseconds = |id| row.number(id).map(|time| (time * 1e3).round() / 1e9);
    let lock_share = |id| row.share(id).filter(|_| !matches!(structure_type, StructureType::Cache));
    // No structure is this small, so such a number is in a unit that we do not know.
    let size = |id| row.size(id).filter(|size| size.bytes() >= 256 << 10);
    let activity = Activity {
        sync_rate: row.number("CFAPSYNR"),
        sync_service_time: microseconds("CFAPASS"),
        async_rate: row.number("CFAPASYR"),
        async_service_time: microseconds("CFAPAAS"),
        contention: lock_share("CFAICONT"),
        false_contention: lock_share("CFAIFCON"),
    };
    Instance {
        role,
        cf: Some(row.text("CFAINAM")).filter(|name| is_name(name, 8)).unwrap_or_default().to_owned(),
        size: size("CFAISTRS"),
        max_size: size("CFAISTRX"),
        entries,
        elements,
        locks: row.pool(["CFAILTL", "CFAILTM", ""]),
        activity: Some(Box::new(activity)),
        usage_has_gaps,
        ..Instance::default()
    }
}

fn facilities(report: &Report, unread: &mut Unread) -> Vec<LiveFacility> {
    let rows = rows(report, unread);
    let named: BTreeMap<_, _> =
        rows.iter().map(|row| (row.text("CFOPNAM"), row)).filter(|(name, _)| is_name(name, 8)).collect();
    let facility = |(name, row): (&str, &Row<'_>)| LiveFacility {
        name: name.to_owned(),
        storage: row.size("CFOPTSD"),
        free_storage: row.size("CFOPTSF"),
        level: row.count("CFOPLVL"),
        volatile: row.flag("CFOPVOL"),
        failed: None,
        maintenance: row.flag("CFOPMNT"),
        processor_busy: row.share("CFOPUTIP"),
    };
    named.into_iter().map(facility).collect()
}
