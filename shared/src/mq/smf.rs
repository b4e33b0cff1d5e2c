//! The latest interval of each queue manager, from the CSV files of IBM's mqsmfcsv, a line at a time.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use jiff::SignedDuration;
use jiff::civil::DateTime;

use super::smf_row::{Header, Row};
use crate::text::{Unread, excerpt};

/// Accounting records are written as tasks end, and have no interval. This is MQ's customary one.
const ACCOUNTING_WINDOW: SignedDuration = SignedDuration::from_mins(30);
/// The statistics records of one interval are written within moments of each other.
const SAME_INTERVAL: SignedDuration = SignedDuration::from_secs(2);
/// Keeps the memory bounded whatever the files hold.
const MOST_NAMES: usize = 5000;
const MOST_MANAGERS: usize = 256;

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ManagerActivity {
    /// Only MQ 10 records it. Empty where such a queue manager is in no group.
    pub group: Option<String>,
    /// When its latest record was written, in the system's local time.
    pub time: DateTime,
    /// The length of its latest statistics interval.
    pub interval_seconds: Option<u64>,
    pub structures: BTreeMap<String, StructureActivity>,
    pub buffers: BTreeMap<String, BufferActivity>,
    pub adapters: Option<Adapters>,
    /// For the 30 minutes up to its latest accounting record. Generated names are cut to their stem and `*`.
    pub queues: BTreeMap<String, GetActivity>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StructureActivity {
    /// IXLLSTE, which handles one entry.
    pub single_calls: u64,
    pub single_redrives: u64,
    /// IXLLSTM, which reads or moves lists of them.
    pub multiple_calls: u64,
    pub multiple_redrives: u64,
    pub full_events: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BufferActivity {
    pub requests: Option<u64>,
    /// Requests that found no free buffer.
    pub waits: Option<u64>,
    pub lowest_free: Option<i32>,
}

/// The share of the interval that each channel initiator adapter was busy, by its index.
#[derive(Clone, Debug, Default)]
pub struct Adapters(BTreeMap<u64, f64>);

impl Adapters {
    pub fn busy(&self) -> impl Iterator<Item = (u64, f64)> {
        self.0.iter().map(|(index, busy)| (*index, *busy))
    }

    /// IBM counts one that is under 1% busy as spare.
    pub fn idle(&self) -> usize {
        self.0.values().filter(|busy| **busy < 0.01).count()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GetActivity {
    pub specific: u64,
    pub next: u64,
    /// Gets that returned a message.
    pub valid: u64,
    /// Private queues only.
    pub skipped: u64,
    /// Reads of the structure's lists: how a scan of a shared queue shows.
    pub list_reads: u64,
}

impl GetActivity {
    pub fn add(&mut self, other: &Self) {
        let pairs = [
            (&mut self.specific, other.specific),
            (&mut self.next, other.next),
            (&mut self.valid, other.valid),
            (&mut self.skipped, other.skipped),
            (&mut self.list_reads, other.list_reads),
        ];
        pairs.into_iter().for_each(|(sum, more)| *sum = sum.saturating_add(more));
    }
}

/// Why a file cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NotSmf(&'static str);

#[derive(Debug, Default)]
pub struct SmfReader {
    header: Header,
    line: usize,
    managers: BTreeMap<String, Records>,
    unread: Unread,
}

#[derive(Debug, Default)]
struct Records {
    latest: ManagerActivity,
    structures: Latest<String, StructureActivity>,
    buffers: Latest<String, BufferActivity>,
    adapters: Latest<u64, f64>,
    /// By minute, so that the window can move on as the file does.
    gets: BTreeMap<DateTime, BTreeMap<String, GetActivity>>,
}

/// The rows of the latest interval, in whatever order they come.
#[derive(Debug, Default)]
struct Latest<K, V>(Option<DateTime>, BTreeMap<K, V>);

impl<K: Ord, V> Latest<K, V> {
    /// A row without a value still starts its interval. `None` if the interval has too many rows to take this one.
    fn add(&mut self, time: DateTime, key: impl FnOnce(usize) -> K, value: Option<V>) -> Option<()> {
        let newer_by = self.0.map_or(SignedDuration::MAX, |latest| time.duration_since(latest));
        if newer_by > SAME_INTERVAL {
            *self = Self(Some(time), BTreeMap::new());
        }
        let Some(value) = value.filter(|_| newer_by >= -SAME_INTERVAL) else { return Some(()) };
        (self.1.len() < MOST_NAMES).then(|| _ = self.1.insert(key(self.1.len()), value))
    }
}

impl SmfReader {
    /// Takes a file's first line. `Ok(false)` is a file of mqsmfcsv's that holds nothing that we use.
    pub fn start_file(&mut self, first_line: &str) -> Result<bool, NotSmf> {
        self.header = Header::of(first_line).ok_or(NotSmf(match first_line.contains(['\0', ';', '\t']) {
            true => "it has been saved as UTF-16, or with semicolons or tabs; use the file as mqsmfcsv wrote it",
            false => "it has no header line with Date, Time and QMgr; run mqsmfcsv without -f sql and -h no",
        }))?;
        self.line = 1;
        Ok(["IXLLSTE_Calls", "Blocks_SMDS", "Total_Valid_Gets", "Task_Elapsed_Time(S)"]
            .iter()
            .any(|column| self.header.has(column)))
    }

    pub fn add_line(&mut self, line: &str) {
        self.line += 1;
        // Appending to a file repeats its header.
        if line.trim().is_empty() || line.starts_with("Date,") && self.start_file(line).is_ok() {
            return;
        }
        let mut cause = Cow::from("not a whole row, or one too many for its interval");
        let understood = self.header.row(line).and_then(|row| {
            let (name, time) = (row.text("QMgr").filter(|name| name.len() <= 48)?, row.time()?);
            if self.managers.len() == MOST_MANAGERS && !self.managers.contains_key(name) {
                cause = format!("more than {MOST_MANAGERS} queue managers").into();
                return None;
            }
            self.managers.entry(name.to_owned()).or_default().add(&row, time)
        });
        if understood.is_none() {
            self.unread.add(|| format!("line {}: {cause}: {}", self.line, excerpt(line)));
        }
    }

    /// Each queue manager's activity by its name, and the lines that were skipped.
    pub fn finish(self) -> (BTreeMap<String, ManagerActivity>, Unread) {
        let finish = |(name, mut records): (String, Records)| {
            records.drop_stale_kinds();
            let mut queues: BTreeMap<String, GetActivity> = BTreeMap::new();
            records.gets.into_values().flatten().for_each(|(queue, gets)| queues.entry(queue).or_default().add(&gets));
            let adapters = Some(Adapters(records.adapters.1)).filter(|adapters| !adapters.0.is_empty());
            (
                name,
                ManagerActivity {
                    structures: records.structures.1,
                    buffers: records.buffers.1,
                    adapters,
                    queues,
                    ..records.latest
                },
            )
        };
        (self.managers.into_iter().map(finish).collect(), self.unread)
    }
}

impl Records {
    /// A trace that was stopped leaves an old file beside the new ones.
    fn drop_stale_kinds(&mut self) {
        let allowance = ACCOUNTING_WINDOW * 2
            + SignedDuration::from_secs(self.latest.interval_seconds.unwrap_or(0).min(86_400) as i64);
        let is_fresh =
            |time: Option<DateTime>| time.is_some_and(|time| self.latest.time.duration_since(time) <= allowance);
        self.structures.1.retain(|_, _| is_fresh(self.structures.0));
        self.buffers.1.retain(|_, _| is_fresh(self.buffers.0));
        self.adapters.1.retain(|_, _| is_fresh(self.adapters.0));
        let newest = self.gets.keys().next_back().copied();
        self.gets.retain(|_, _| is_fresh(newest));
    }

    fn add(&mut self, row: &Row<'_>, time: DateTime) -> Option<()> {
        let names_its_group =
            row.text("MQ_Version").is_some_and(|version| version.len() > 5 || version.starts_with('1'));
        self.latest.group = row
            .text("QSG")
            .map(str::to_owned)
            .or(self.latest.group.take())
            .or_else(|| names_its_group.then(String::new));
        let interval = row.number("Interval_Duration");
        if time >= self.latest.time {
            self.latest.time = time;
            self.latest.interval_seconds = interval.or(self.latest.interval_seconds);
        }
        if row.text("IXLLSTE_Calls").is_some() {
            self.add_structure(row, time)
        } else if row.text("Blocks_SMDS").is_some() {
            // The tool prints this signed field as unsigned.
            let lowest_free =
                row.text("Buffer_Min_Free").and_then(|text| text.parse::<i64>().ok()).map(|number| number as i32);
            let activity = BufferActivity {
                requests: row.number("Buffer_Get_Count"),
                waits: row.number("Waited_For_Pool"),
                lowest_free,
            };
            let (name, has_buffers) = (row.text("Structure")?, row.number("Buffer_Total") != Some(0));
            self.buffers.add(time, |_| name.to_owned(), has_buffers.then_some(activity))
        } else if row.text("Total_Valid_Gets").is_some() {
            self.add_gets(row, time)
        } else {
            let elapsed = row.seconds("Task_Elapsed_Time")?;
            // An interval of under a second has no length to divide by.
            let Some(seconds) = interval.filter(|&seconds| seconds > 0) else { return Some(()) };
            let index = |earlier| row.number("Task_Index").unwrap_or(earlier as u64);
            self.adapters.add(time, index, Some((elapsed / seconds as f64).min(1.0)))
        }
    }

    fn add_structure(&mut self, row: &Row<'_>, time: DateTime) -> Option<()> {
        let name = row.text("Structure_Name")?;
        let activity = StructureActivity {
            single_calls: row.number("IXLLSTE_Calls")?,
            single_redrives: row.number("IXLLSTE_Redrives")?,
            multiple_calls: row.number("IXLLSTM_Calls")?,
            multiple_redrives: row.number("IXLLSTM_Redrives")?,
            full_events: row.number("Structure_Full")?,
        };
        // A queue manager outside any group still writes a row of zeros for CSQ_ADMIN.
        let is_placeholder =
            name == "CSQ_ADMIN" && row.text("QSG").is_none() && activity == StructureActivity::default();
        self.structures.add(time, |_| name.to_owned(), (!is_placeholder).then_some(activity))
    }

    fn add_gets(&mut self, row: &Row<'_>, time: DateTime) -> Option<()> {
        let both = |destructive, browsing| row.number(destructive)?.checked_add(row.number(browsing)?);
        let gets = GetActivity {
            specific: both("Get_Dest_Specific_Count", "Get_Browse_Specific_Count")?,
            next: both("Get_Dest_Any_Count", "Get_Browse_Any_Count")?,
            valid: row.number("Total_Valid_Gets")?,
            skipped: row.number("Get_Messages_Skipped_Count")?,
            list_reads: row.number("CFCount {Get_ReadList}")?,
        };
        let queues = self.gets.entry(time.with().second(0).build().ok()?).or_default();
        if let Some(name) =
            row.text("Base_Name").or_else(|| row.text("Open_Name")).filter(|_| gets != GetActivity::default())
        {
            let name = Some(without_generated_part(name))
                .filter(|name| queues.len() < MOST_NAMES || queues.contains_key(name));
            queues.entry(name.unwrap_or_else(|| "*".to_owned())).or_default().add(&gets);
        }
        let newest = *self.gets.last_key_value()?.0;
        self.gets.retain(|minute, _| newest.duration_since(*minute) < ACCOUNTING_WINDOW);
        Some(())
    }
}

/// MQ completes a dynamic queue's name with sixteen or more hexadecimal digits.
fn without_generated_part(name: &str) -> String {
    const GENERATED: usize = 16;
    let digits = name.bytes().rev().take_while(|byte| matches!(byte, b'0'..=b'9' | b'A'..=b'F')).count();
    if digits < GENERATED { name.chars().take(48).collect() } else { format!("{}*", &name[..name.len() - digits]) }
}

impl fmt::Display for NotSmf {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl std::error::Error for NotSmf {}
