//! The queries, and how their answers become a history.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use anyhow::{Result, bail};
use indicatif::ProgressBar;
use sysplex_model::Size;
use sysplex_model::review::{History, Sample};
use sysplex_model::xcf::StructureType;

use super::Recorded;
use super::answer::Series;
use super::client::Client;
use super::figures::{ALLOCATED, ENTRIES_USED, FIGURES, FULLNESS, HIGHEST, SIZE};
use super::windows::{Windows, in_utc};
use crate::diagnostic::listed;

/// Those for the figures, and the eight others below.
const QUERIES: u64 = FIGURES.len() as u64 + 8;

/// One structure's answers for one window. There may be over a million, so it is smaller than a [`Sample`].
struct Window {
    end: i64,
    /// In the order of [`FIGURES`]. NaN stands for one that the server does not have.
    figures: [f64; FIGURES.len()],
}

/// Asks about one sysplex.
struct Reader<'a> {
    client: &'a Client,
    windows: &'a Windows,
    progress: &'a ProgressBar,
    /// Such as `{sysplex="PLEX1"}`, or empty for all.
    selector: String,
}

/// Without `wanted`, the server must have only one sysplex.
pub(super) fn read(
    client: &Client,
    windows: &Windows,
    wanted: Option<&str>,
    progress: &ProgressBar,
) -> Result<Recorded> {
    progress.set_length(QUERIES);
    let mut reader = Reader { client, windows, progress, selector: wanted.map(selector_for).unwrap_or_default() };
    let counts = reader.sample_counts()?;
    let sysplex = reader.only_sysplex(&counts)?;
    reader.selector = selector_for(&sysplex);

    let mut history = History::default();
    reader.add_samples(&mut history)?;
    reader.add_unallocated(&mut history)?;
    for series in &counts {
        if let Some(measured) = history.get_mut(series.label("structure")) {
            measured.samples = series.points().map(|point| point.value).sum::<f64>() as u64;
        }
    }
    reader.add_events(&mut history)?;
    reader.add_places(&mut history)?;
    reader.add_types(&mut history)?;
    reader.add_policies(&mut history)?;
    Ok(Recorded {
        history,
        storage: reader.storage()?,
        server: client.base.clone(),
        sysplex,
        start: windows.start_time(),
        end: windows.end_time(),
        window: Duration::from_secs(windows.length.unsigned_abs()),
    })
}

/// A string in PromQL has the escapes of one in JSON.
fn selector_for(sysplex: &str) -> String {
    format!("{{sysplex={}}}", serde_json::Value::from(sysplex))
}

impl Reader<'_> {
    /// `max by (labels)` of a function over time of each of the metrics.
    fn expression(&self, labels: &str, function: &str, metrics: &[&str], length: &str) -> String {
        let terms: Vec<String> =
            metrics.iter().map(|metric| format!("{function}({metric}{}[{length}])", self.selector)).collect();
        format!("max by ({labels}) ({})", terms.join(" or "))
    }

    fn over_whole_range(&self, labels: &str, function: &str, metrics: &[&str]) -> Result<Vec<Series>> {
        let query = self.expression(labels, function, metrics, &format!("{}s", self.windows.total_length()));
        let answer = self.client.query_once(&query, self.windows);
        self.progress.inc(1);
        answer
    }

    fn in_each_window(&self, function: &str, metrics: &[&str]) -> Result<Vec<Series>> {
        let query = self.expression("structure", function, metrics, &format!("{}s", self.windows.length));
        let answer = self.client.query_each(&query, self.windows);
        self.progress.inc(1);
        answer
    }

    /// How many scrapes in each window had a structure's use, or else said whether it was allocated.
    fn sample_counts(&self) -> Result<Vec<Series>> {
        // Before Prometheus 3, a sample on the border would count in both windows.
        let length = format!("{}ms", self.windows.length * 1000 - 1);
        let count = |metrics: &[&str]| self.expression("sysplex, structure", "count_over_time", metrics, &length);
        let query = format!("{} or {}", count(&[ENTRIES_USED, &[FULLNESS]].concat()), count(ALLOCATED));
        let answer = self.client.query_each(&query, self.windows);
        self.progress.inc(1);
        answer
    }

    fn only_sysplex(&mut self, counts: &[Series]) -> Result<String> {
        let names = sysplexes_in(counts);
        let server = &self.client.base;
        match &names[..] {
            [only] => return Ok(only.clone()),
            [] => {}
            _ => bail!("Prometheus at {server} has several sysplexes, {}; choose one with --sysplex", listed(&names)),
        }
        let wanted = std::mem::take(&mut self.selector);
        let others = if wanted.is_empty() { Vec::new() } else { sysplexes_in(&self.sample_counts()?) };
        if !others.is_empty() {
            bail!("Prometheus at {server} has no structures with {wanted} in this range; it has {}", listed(others));
        }
        let [from, to] = [self.windows.start_time(), self.windows.end_time()]
            .map(|time| time.map(|time| time.strftime("%F %R").to_string()).unwrap_or_default());
        bail!(
            "Prometheus at {server} has no samples of structures from {from} to {to} UTC; check that it scrapes \
             sysplex-exporter, and --range and --until"
        )
    }

    fn add_samples(&self, history: &mut History) -> Result<()> {
        // For each structure, in the order of time.
        let mut all_windows: BTreeMap<String, Vec<Window>> = BTreeMap::new();
        for (index, figure) in FIGURES.iter().enumerate() {
            for series in self.in_each_window(figure.function, figure.metrics)? {
                let windows = all_windows.entry(series.label("structure").to_owned()).or_default();
                for point in series.points() {
                    let position = windows.partition_point(|window| window.end < point.time);
                    if windows.get(position).is_none_or(|window| window.end != point.time) {
                        windows.insert(position, Window { end: point.time, figures: [f64::NAN; FIGURES.len()] });
                    }
                    windows[position].figures[index] = point.value;
                }
            }
        }
        // An MQ structure has no name in CFRM if the exporter was not told its group.
        all_windows.remove("");
        for (name, windows) in all_windows {
            let measured = history.entry(&name);
            for window in windows {
                let mut sample = Sample::default();
                sample.at = self.windows.start_of(window.end);
                for (figure, value) in FIGURES.iter().zip(window.figures).filter(|(_, value)| !value.is_nan()) {
                    (figure.store)(&mut sample, value);
                }
                measured.add(&sample);
            }
        }
        Ok(())
    }

    /// Adds the structures that have no figures, and when they were seen.
    fn add_unallocated(&self, history: &mut History) -> Result<()> {
        for series in self.in_each_window(HIGHEST, ALLOCATED)? {
            let measured = history.entry(series.label("structure"));
            for point in series.points() {
                measured.was_allocated |= point.value > 0.0;
                measured.add_time(self.windows.start_of(point.time));
            }
        }
        Ok(())
    }

    /// Adds that a structure was full or in overflow, which may well have been between two polls.
    fn add_events(&self, history: &mut History) -> Result<()> {
        let metrics = ["sysplex_cf_structure_event_timestamp_seconds", "sysplex_ims_queue_overflow_active"];
        for series in self.over_whole_range("structure, event", HIGHEST, &metrics)? {
            let (Some(measured), Some(value)) = (history.get_mut(series.label("structure")), series.value()) else {
                continue;
            };
            // The time of an event is served long after it, so it may be from before the range.
            let at = in_utc(value as i64).filter(|&at| Some(at) >= self.windows.start_time());
            match series.label("event") {
                "full" if at.is_some() => measured.add_full(at),
                "overflow_started" => measured.has_overflowed |= at.is_some(),
                "" => measured.has_overflowed |= value > 0.0,
                _ => {}
            }
        }
        Ok(())
    }

    /// Adds the CFs that each structure was in, and its exploiter where CQS or MQ reported it.
    fn add_places(&self, history: &mut History) -> Result<()> {
        for series in
            self.over_whole_range("structure, cf, role, cfstruct", HIGHEST, &[ENTRIES_USED, &[SIZE]].concat())?
        {
            let Some(measured) = history.get_mut(series.label("structure")) else { continue };
            // Only MQ's series have a `cfstruct`, and only CQS's have neither that nor a `role`.
            if !series.label("cf").is_empty() {
                measured.facilities.insert(series.label("cf").to_owned());
            } else if !series.label("cfstruct").is_empty() {
                measured.exploiter = Some("mq".to_owned());
            } else if series.label("role").is_empty() {
                measured.exploiter = Some("ims".to_owned());
            }
        }
        Ok(())
    }

    fn add_types(&self, history: &mut History) -> Result<()> {
        const TYPES: [StructureType; 4] =
            [StructureType::List, StructureType::SerializedList, StructureType::Cache, StructureType::Lock];
        for series in
            self.over_whole_range("structure, structure_type, exploiter", HIGHEST, &["sysplex_cf_structure_info"])?
        {
            let Some(measured) = history.get_mut(series.label("structure")) else { continue };
            if !matches!(series.label("exploiter"), "" | "unknown") {
                measured.exploiter.get_or_insert_with(|| series.label("exploiter").to_owned());
            }
            if let Some(known) = TYPES.into_iter().find(|known| known.as_str() == series.label("structure_type")) {
                measured.structure_type = known;
            }
        }
        Ok(())
    }

    fn add_policies(&self, history: &mut History) -> Result<()> {
        let initial_sizes = self.last_sizes("structure", "sysplex_cf_structure_policy_initsize_bytes")?;
        for (name, max_size) in self.last_sizes("structure", "sysplex_cf_structure_policy_size_bytes")? {
            if let Some(measured) = history.get_mut(&name) {
                measured.max_size_in_effect = Some(max_size);
                measured.initial_size_in_effect = Some(initial_sizes.get(&name).copied().unwrap_or(max_size));
            }
        }
        Ok(())
    }

    fn storage(&self) -> Result<BTreeMap<String, Size>> {
        self.last_sizes("cf", "sysplex_cf_storage_size_bytes")
    }

    /// The last value of a metric in bytes, by one of its labels.
    fn last_sizes(&self, label: &str, metric: &str) -> Result<BTreeMap<String, Size>> {
        let mut sizes = BTreeMap::new();
        for series in self.over_whole_range(label, "last_over_time", &[metric])? {
            if let Some(bytes) = series.value().filter(|&bytes| bytes > 0.0) {
                sizes.insert(series.label(label).to_owned(), Size::from_bytes(bytes as u64));
            }
        }
        Ok(sizes)
    }
}

fn sysplexes_in(counts: &[Series]) -> Vec<String> {
    let names: BTreeSet<&str> = counts.iter().map(|series| series.label("sysplex")).collect();
    names.into_iter().map(str::to_owned).collect()
}
