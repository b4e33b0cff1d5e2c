//! Kind `xcf`: structures, coupling facilities and the active policy, from z/OS display commands.

mod commands;
mod structures;

use std::time::Duration;

use anyhow::Result;
use jiff::Timestamp;
pub(super) use structures::StructureKeys;
pub(crate) use structures::Structures;
use sysplex_model::capture::{ReadOptions, ReplyKind};
use sysplex_model::xcf::Displays;

use super::age::{LogTimeRange, ReadTimes, read_recent};
use super::collector::LivePoll;
use super::console::{ConsoleOptions, no_reply_error, run_commands};
use super::console_text::ConsoleText;
use super::demo::story;
use super::kinds::KindInfo;
use super::{Data, FileLayout, Observation, Source};
use crate::config::SourceEntry;
use crate::memory::PARSER;

pub(super) const INFO: KindInfo = KindInfo {
    name: "xcf",
    transports: &["zosmf", "command", "file"],
    keys: &["structures", "exploiters", "side_commands", "require_end_mark"],
    live_interval: Some(Duration::from_mins(5)),
    files: FileLayout::OneFile,
    reads: Some(ReplyKind::Xcf),
};

#[derive(Clone, PartialEq)]
pub(super) struct Settings {
    structures: StructureKeys,
    console: ConsoleOptions,
}

impl Settings {
    pub(super) fn new(entry: &SourceEntry) -> Result<Self> {
        Ok(Self { structures: StructureKeys::new(entry)?, console: ConsoleOptions::new(entry) })
    }
}

pub(super) async fn poll(settings: &Settings, mut poll: LivePoll<'_>) -> Result<Observation> {
    let transcript = run_commands(&commands::script(settings), &mut poll).await?;
    let settings = settings.clone();
    let source = poll.source.clone();
    PARSER
        .run_in_background(move || {
            read(&settings, &source, &ConsoleText::whole(&transcript), ReadTimes::live(poll.now))
        })
        .await
}

pub(super) fn read(
    settings: &Settings,
    source: &Source,
    text: &ConsoleText<'_>,
    times: ReadTimes,
) -> Result<Observation> {
    let options = ReadOptions::new(&[ReplyKind::Xcf]);
    let mut displays = read_recent(source, text, options, times.now, |replies| time_range(&replies.xcf))?.xcf;
    let complete = displays.complete != Some(false);
    let is_cut_before_any_data = !complete && displays.structures.is_empty() && displays.facilities.is_empty();
    if displays.is_empty() || is_cut_before_any_data {
        let wanted = "structure display (IXC360I) or other XCF display that we read";
        return Err(no_reply_error(text.start(), wanted, displays.unread.examples.first()));
    }
    // A capture without its command may be any excerpt, so it does not prove that other structures are gone.
    if source.is_capture && displays.coverage_is_assumed {
        displays.coverage.clear();
    }

    let logged = time_range(&displays);
    Ok(Observation {
        time: logged.data_time(source, times),
        partly_expires: logged.first_expiry(source, times.now),
        complete,
        unread: std::mem::take(&mut displays.unread),
        data: Data::Xcf(Structures::new(displays, &settings.structures)),
    })
}

fn time_range(displays: &Displays) -> LogTimeRange {
    LogTimeRange { first: displays.first_logged, last: displays.logged }
}

pub(super) fn demo(settings: &Settings, source: &Source, now: Timestamp) -> Result<Observation> {
    let text = story::tell(include_str!("demo.txt"), now);
    read(settings, source, &ConsoleText::whole(&text), ReadTimes::live(now))
}
