//! Kind `cqs`: IMS shared queues, from the IMS commands that ask its Common Queue Server.

use std::time::Duration;

use anyhow::{Result, ensure};
use jiff::Timestamp;
use sysplex_model::capture::{ReadOptions, ReplyKind};
use sysplex_model::ims::Replies;

use super::age::{LogTimeRange, ReadTimes, read_recent};
use super::collector::LivePoll;
use super::console::{COMMAND_PREFIX, ConsoleOptions, SUBSYSTEM_ADVICE, Script, Step, no_reply_error, run_commands};
use super::console_text::ConsoleText;
use super::demo::story;
use super::filters::StructureFilter;
use super::kinds::KindInfo;
use super::observation::Summary;
use super::{Data, FileLayout, Observation, Source};
use crate::config::SourceEntry;
use crate::memory::PARSER;
use crate::transport::Command;

pub(super) const INFO: KindInfo = KindInfo {
    name: "cqs",
    transports: &["zosmf", "command", "file"],
    keys: &["structures", "prefix", "side_commands", "require_end_mark"],
    live_interval: Some(Duration::from_secs(30)),
    files: FileLayout::OneFile,
    reads: Some(ReplyKind::Cqs),
};

const MAX_NAMES_PER_COMMAND: usize = 5;

#[derive(Clone, PartialEq)]
pub(super) struct Settings {
    structures: StructureFilter,
    prefix: String,
    console: ConsoleOptions,
}

impl Settings {
    pub(super) fn new(entry: &SourceEntry) -> Result<Self> {
        let structures = StructureFilter::new(entry)?;
        COMMAND_PREFIX.check("prefix", &entry.prefix)?;
        let prefix = entry.prefix.as_deref().unwrap_or("/").to_owned();
        Ok(Self { structures, prefix, console: ConsoleOptions::new(entry) })
    }

    /// Whether `/CQQUERY` can name the wanted structures. IMS takes no patterns, so those are applied to the reply.
    fn asks_by_name(&self) -> bool {
        let names = &self.structures.patterns;
        (1..=MAX_NAMES_PER_COMMAND).contains(&names.len()) && !names.iter().any(|name| name.ends_with('*'))
    }

    fn script(&self) -> Script {
        let names = if self.asks_by_name() { self.structures.patterns.join(" ") } else { "ALL".to_owned() };
        Script {
            main: vec![self.step(&format!("CQQUERY STATISTICS STRUCTURE {names}"), check_usage)],
            side: vec![self.step("DIS STRUCTURE ALL", check_status)],
            options: self.console,
            queue_manager: None,
        }
    }

    fn step(&self, command: &str, check: fn(&str) -> Result<()>) -> Step {
        let text = format!("{}{command}.", self.prefix);
        let end_mark = self.console.end_mark(Replies::has_ended);
        Step { name: format!("/{command}"), command: Command { text, end_mark }, check, advice: SUBSYSTEM_ADVICE }
    }
}

fn check_usage(reply: &str) -> Result<()> {
    ensure!(!Replies::read(reply).usage.is_empty(), "expected rows under LEALLOC");
    Ok(())
}

fn check_status(reply: &str) -> Result<()> {
    ensure!(!Replies::read(reply).status.is_empty(), "expected rows of structure status");
    Ok(())
}

pub(super) async fn poll(settings: &Settings, mut poll: LivePoll<'_>) -> Result<Observation> {
    let transcript = run_commands(&settings.script(), &mut poll).await?;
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
    let options = ReadOptions::new(&[ReplyKind::Cqs]);
    let mut replies = read_recent(source, text, options, times.now, |replies| time_range(&replies.cqs))?.cqs;
    if replies.usage.is_empty() && replies.status.is_empty() {
        let cause = replies.rejection.as_ref().or(replies.unread.examples.first());
        return Err(no_reply_error(text.start(), "reply to /CQQUERY STATISTICS or /DISPLAY STRUCTURE", cause));
    }
    // Asked by name, IMS adds each primary structure's overflow structure, which is wanted with it.
    let was_asked_by_name = source.is_live() && settings.asks_by_name();
    if !was_asked_by_name {
        replies.usage.retain(|name, _| settings.structures.allows(name));
    }
    replies.status.retain(|name, _| settings.structures.allows(name));

    let logged = time_range(&replies);
    Ok(Observation {
        time: logged.data_time(source, times),
        partly_expires: logged.first_expiry(source, times.now),
        complete: replies.complete == Some(true),
        unread: std::mem::take(&mut replies.unread),
        data: Data::Cqs(Queues { replies }),
    })
}

fn time_range(replies: &Replies) -> LogTimeRange {
    LogTimeRange { first: replies.first_logged, last: replies.logged }
}

pub(super) fn demo(settings: &Settings, source: &Source, now: Timestamp) -> Result<Observation> {
    let text = story::tell(include_str!("demo.txt"), now);
    read(settings, source, &ConsoleText::whole(&text), ReadTimes::live(now))
}

pub(crate) struct Queues {
    pub(crate) replies: Replies,
}

impl Summary for Queues {
    fn contents(&self) -> String {
        format!("{} queue structure(s)", self.replies.usage.len().max(self.replies.status.len()))
    }

    fn latest_time(&self, _: &Source, _: Timestamp) -> Option<Timestamp> {
        None
    }

    fn names(&self) -> Vec<&str> {
        self.replies.usage.keys().chain(self.replies.status.keys()).map(String::as_str).collect()
    }

    fn structures(&self) -> Vec<&str> {
        self.names()
    }
}
