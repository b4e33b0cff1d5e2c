//! Kind `mq`: MQ's structures, logs and shared queues, from one queue manager's DISPLAY commands.

mod commands;

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use jiff::Timestamp;
use sysplex_model::Size;
use sysplex_model::capture::{ReadOptions, ReplyKind};
use sysplex_model::mq::{Backup, Replies};

use super::age::{LogTimeRange, ReadTimes, read_recent};
use super::collector::LivePoll;
use super::console::{COMMAND_PREFIX, ConsoleOptions, no_reply_error, run_commands};
use super::console_text::ConsoleText;
use super::demo::{minutes_ago, story};
use super::kinds::KindInfo;
use super::observation::Summary;
use super::{Data, FileLayout, Observation, QueueFilter, Source};
use crate::config::{Format, QUEUE_FILTER_KEYS, SourceEntry};
use crate::memory::PARSER;

pub(super) const INFO: KindInfo = KindInfo {
    name: "mq",
    transports: &["mqweb", "zosmf", "command", "file"],
    keys: &["qsg", "qmgr", "prefix", "log_size", QUEUE_FILTER_KEYS, "side_commands", "require_end_mark"],
    live_interval: Some(Duration::from_mins(1)),
    files: FileLayout::OneFile,
    reads: Some(ReplyKind::Mq),
};

pub(super) const GROUP_NAME: Format =
    Format { pattern: r"^[A-Z][A-Z0-9$@#]{0,3}$", description: "a group name of 1 to 4 characters" };
const QUEUE_MANAGER_NAME: Format = Format { description: "a queue manager name of 1 to 4 characters", ..GROUP_NAME };

/// The keys that the kinds `mq` and `mq-smf` share.
#[derive(Clone, PartialEq)]
pub(crate) struct ManagerKeys {
    /// The queue sharing group.
    pub(crate) group: Option<String>,
    pub(super) queue_manager: Option<String>,
    pub(crate) queues: QueueFilter,
}

impl ManagerKeys {
    pub(super) fn new(entry: &SourceEntry) -> Result<Self> {
        GROUP_NAME.check("qsg", &entry.qsg)?;
        QUEUE_MANAGER_NAME.check("qmgr", &entry.qmgr)?;
        Ok(Self { group: entry.qsg.clone(), queue_manager: entry.qmgr.clone(), queues: QueueFilter::new(entry)? })
    }
}

/// The size and number of a queue manager's active logs, which no command displays.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ActiveLogs {
    pub(crate) size: Size,
    pub(crate) count: u64,
}

#[derive(Clone, PartialEq)]
pub(super) struct Settings {
    manager: ManagerKeys,
    /// `None` over mqweb, where the URL names the queue manager.
    prefix: Option<String>,
    active_logs: Option<ActiveLogs>,
    console: ConsoleOptions,
}

impl Settings {
    pub(super) fn new(entry: &SourceEntry) -> Result<Self> {
        COMMAND_PREFIX.check("prefix", &entry.prefix)?;
        let manager = ManagerKeys::new(entry)?;
        let mut active_logs = None;
        if let (Some(size), Some(count)) = (entry.log_size, entry.active_logs) {
            ensure!((2..=310).contains(&count), "active_logs is from 2 to 310, for one copy");
            active_logs = Some(ActiveLogs { size: size.0, count });
        }
        if entry.file.is_none() {
            ensure!(entry.qsg.is_some() && entry.qmgr.is_some(), "kind mq needs qsg and qmgr");
        }
        if entry.zosmf.is_some() {
            ensure!(entry.prefix.is_some(), "kind mq over zosmf needs the queue manager's command prefix");
        }
        let prefix = if entry.mqweb.is_some() { None } else { entry.prefix.clone() };
        Ok(Self { manager, prefix, active_logs, console: ConsoleOptions::new(entry) })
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
    let mut options = ReadOptions::new(&[ReplyKind::Mq]);
    options.queue_manager.clone_from(&settings.manager.queue_manager);
    let mut replies = read_recent(source, text, options, times.now, |replies| time_range(&replies.mq))?.mq;
    if let Some(failure) = replies.failure.take() {
        if replies.is_empty() {
            bail!("the command failed with {failure}");
        }
        replies.unread.add(|| format!("a command failed with {failure}"));
    } else if replies.complete.is_none() {
        return Err(no_reply_error(text.start(), "reply to an MQ DISPLAY command", None));
    }

    let logged = time_range(&replies);
    Ok(Observation {
        time: logged.data_time(source, times),
        partly_expires: logged.first_expiry(source, times.now),
        complete: replies.complete == Some(true),
        unread: std::mem::take(&mut replies.unread),
        data: Data::Mq(Status { replies, keys: settings.manager.clone(), active_logs: settings.active_logs }),
    })
}

fn time_range(replies: &Replies) -> LogTimeRange {
    LogTimeRange { first: replies.first_logged, last: replies.logged }
}

pub(super) fn demo(settings: &Settings, source: &Source, now: Timestamp) -> Result<Observation> {
    const BACKUP_TIME: &str = "BKUPDATE(%F) BKUPTIME(%H.00.00)";
    // The log's write position grows by about two megabytes a second.
    let log_position = now.as_second().unsigned_abs() << 21;
    let text = story::tell(include_str!("demo.txt"), now)
        .replace("@RECENT@", &minutes_ago(now, 0, BACKUP_TIME))
        .replace("@STALE@", &minutes_ago(now, 3 * 24 * 60, BACKUP_TIME))
        .replace("@RBA@", &format!("{log_position:016X}"));
    read(settings, source, &ConsoleText::whole(&text), ReadTimes::live(now))
}

/// What a queue manager reported, with what only the config can tell.
pub(crate) struct Status {
    pub(crate) replies: Replies,
    pub(crate) keys: ManagerKeys,
    pub(crate) active_logs: Option<ActiveLogs>,
}

impl Summary for Status {
    fn contents(&self) -> String {
        format!("{} structure(s) and {} shared queue(s)", self.replies.structures.len(), self.replies.queues.len())
    }

    fn latest_time(&self, source: &Source, now: Timestamp) -> Option<Timestamp> {
        let mut latest = None;
        for status in self.replies.structures.values() {
            if let Some(Backup::Taken(local, _)) = status.backup {
                latest = latest.max(source.timestamp_of(local, now));
            }
        }
        latest
    }

    fn names(&self) -> Vec<&str> {
        self.replies.structures.keys().map(String::as_str).collect()
    }
}
