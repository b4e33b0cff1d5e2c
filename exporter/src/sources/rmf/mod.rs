//! Kind `rmf`: structure usage and request rates, from the reports of z/OS's performance monitor.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use jiff::Timestamp;
use sysplex_model::capture::ReplyKind;
use sysplex_model::xcf::{BadReport, Displays};

use super::age::ReadTimes;
use super::collector::{Connection, LivePoll, WRONG_TRANSPORT};
use super::demo::minutes_ago;
use super::kinds::KindInfo;
use super::xcf::{StructureKeys, Structures};
use super::{Data, FileLayout, Observation, Trace};
use crate::config::SourceEntry;
use crate::memory::PARSER;
use crate::transport::dds::Dds;

pub(super) const INFO: KindInfo = KindInfo {
    name: "rmf",
    transports: &["dds", "file"],
    keys: &["structures", "exploiters", "side_commands"],
    live_interval: Some(Duration::from_secs(100)),
    files: FileLayout::OneFile,
    reads: Some(ReplyKind::Rmf),
};

#[derive(Clone, PartialEq)]
pub(super) struct Settings {
    structures: StructureKeys,
    /// Whether to fetch the overview of the coupling facilities too.
    side_commands: bool,
}

impl Settings {
    pub(super) fn new(entry: &SourceEntry) -> Result<Self> {
        Ok(Self { structures: StructureKeys::new(entry)?, side_commands: entry.side_commands.unwrap_or(true) })
    }
}

struct Report {
    displays: Displays,
    /// The end of the interval that it describes.
    end: Option<Timestamp>,
}

impl Report {
    fn parse(text: &str) -> Result<Self> {
        let mut displays = Displays::default();
        let end = displays.add_rmf_report(text)?;
        Ok(Self { displays, end })
    }

    /// Whether this is CFACT, the report on structures, rather than CFOVER, the one on coupling facilities.
    fn lists_structures(&self) -> bool {
        self.displays.complete.is_some()
    }

    fn into_observation(self, settings: &Settings, times: ReadTimes) -> Observation {
        let Self { mut displays, end } = self;
        // A report that was read whole proves that other structures are gone. An empty one proves nothing, since a
        // sysplex that runs RMF always has some.
        if !displays.structures.is_empty() && displays.unread.count == 0 {
            displays.coverage.insert("*".to_owned(), None);
        }
        Observation {
            time: times.data_time(end),
            partly_expires: None,
            complete: true,
            unread: std::mem::take(&mut displays.unread),
            data: Data::Rmf(Structures::new(displays, &settings.structures)),
        }
    }
}

pub(super) async fn poll(settings: &Settings, poll: LivePoll<'_>) -> Result<Observation> {
    let Connection::Dds(dds) = poll.connection else { bail!(WRONG_TRANSPORT) };
    let structures = fetch_structures(dds, poll.trace).await;
    let mut report = poll.trace.record("CFACT", structures)?;
    if settings.side_commands {
        let overview = fetch_overview(dds, poll.trace).await;
        // A failure is in the trace, from where it reaches the log and the metrics.
        if let Ok(overview) = poll.trace.record("CFOVER", overview) {
            report.displays.facilities = overview.facilities;
            report.displays.policy = overview.policy;
            report.displays.unread.merge(overview.unread);
        }
    }
    // The interval may have ended while the server was being waited for.
    Ok(report.into_observation(settings, ReadTimes { now: Timestamp::now(), received: poll.now }))
}

/// A server that has no data says so inside a normal answer, and then the next server is asked.
async fn fetch_structures(dds: &mut Dds, trace: &mut Trace) -> Result<Report> {
    let mut attempts = dds.url_attempts();
    loop {
        match fetch(dds, "CFACT", "cfact", trace).await {
            Ok(report) => {
                ensure!(report.lists_structures(), "the server sent another report");
                return Ok(report);
            }
            Err(error) if error.is::<BadReport>() => {
                dds.try_next_url(&mut attempts, error)?;
                trace.replies.clear();
            }
            Err(error) => return Err(error),
        }
    }
}

async fn fetch_overview(dds: &mut Dds, trace: &mut Trace) -> Result<Displays> {
    let report = fetch(dds, "CFOVER", "cfover", trace).await?;
    ensure!(!report.lists_structures(), "the server sent another report");
    Ok(report.displays)
}

async fn fetch(dds: &mut Dds, name: &str, file_ending: &'static str, trace: &mut Trace) -> Result<Report> {
    let text = dds.report(name).await?;
    trace.keep_reply(file_ending, || text.clone());
    PARSER.run_in_background(move || Report::parse(&text)).await
}

pub(super) fn read(settings: &Settings, text: &str, times: ReadTimes) -> Result<Observation> {
    Ok(Report::parse(text)?.into_observation(settings, times))
}

pub(super) fn demo(settings: &Settings, now: Timestamp) -> Result<Observation> {
    let text = include_str!("demo.xml").replace("@END@", &minutes_ago(now, 1, "%Y%m%d%H%M%S"));
    read(settings, &text, ReadTimes::live(now))
}
