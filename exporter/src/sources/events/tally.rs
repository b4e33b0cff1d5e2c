//! Adds up the events of a log, whichever way it is read.

use std::sync::Arc;

use jiff::civil::DateTime;
use jiff::{SignedDuration, Timestamp};
use sysplex_model::events::{Event, EventKind, Events};
use sysplex_model::mq::{ADMIN_STRUCTURE, cfrm_name};
use sysplex_model::text::Unread;

use super::{Counts, Gap, History, Log, Settings, Usage};
use crate::sources::age::{MAX_CLOCK_SKEW, is_in_future};
use crate::sources::{Data, Observation, Source};

/// Twice what a policy can hold.
const MAX_STRUCTURES: usize = 4096;
/// A structure has two instances while it is duplexed or being rebuilt.
const MAX_INSTANCES: usize = 2;
/// What was not understood is forgotten after this long without more of it, so that its alert ends.
const UNREAD_KEPT_FOR: SignedDuration = SignedDuration::from_hours(24);

pub(super) struct Tally {
    settings: Settings,
    /// Of the messages that have ended.
    totals: Totals,
    /// What the last poll showed.
    shown: Log,
    /// How far the log has been read. Never the future.
    read_until: Option<Timestamp>,
    first_poll: Option<Timestamp>,
    /// A file that takes another's place may repeat what was logged before this.
    repeats_before: Option<Timestamp>,
    unread: Unread,
    last_unread: Option<Timestamp>,
}

#[derive(Clone, Default)]
struct Totals {
    history: Arc<History>,
    usage: Arc<Usage>,
}

impl Tally {
    pub(super) fn new(settings: &Settings) -> Self {
        Self {
            settings: settings.clone(),
            totals: Totals::default(),
            shown: Log::default(),
            read_until: None,
            first_poll: None,
            repeats_before: None,
            unread: Unread::default(),
            last_unread: None,
        }
    }

    pub(super) fn add(&mut self, mut found: Events, source: &Source, now: Timestamp) {
        let mut totals = std::mem::take(&mut self.totals);
        for event in found.events {
            if let Err(cause) = self.count(event, &mut totals, source, now) {
                found.unread.add(|| cause);
            }
        }
        self.totals = totals;
        if found.unread.count > 0 {
            self.unread.merge(found.unread);
            self.last_unread = Some(now);
        }
    }

    /// `time` is that of any line, and shows that the log is alive.
    pub(super) fn note_last_line(&mut self, time: Option<Timestamp>, now: Timestamp) {
        let Some(time) = time else { return };
        self.shown.last_line = Some(time);
        if !is_in_future(time, now) {
            self.note_read_until(time.min(now));
        }
    }

    pub(super) fn note_read_until(&mut self, time: Timestamp) {
        self.read_until = self.read_until.max(Some(time));
    }

    pub(super) fn note_new_file(&mut self) {
        self.repeats_before = self.shown.last_line;
    }

    pub(super) fn note_gap(&mut self, cause: String, source: &Source, now: Timestamp) {
        tracing::warn!(source = source.name(), cause, "events may have been missed");
        self.shown.gaps.count += 1;
        self.shown.gaps.last = Some(Gap { time: now, cause });
    }

    pub(super) fn set_warning(&mut self, warning: Option<&'static str>) {
        self.shown.warning = warning;
    }

    /// `pending` are the events of messages that have not ended. They are shown now, but added only when they have.
    pub(super) fn observation(&mut self, pending: Vec<Event>, source: &Source, now: Timestamp) -> Observation {
        self.totals.forget_old_usage(source, now);
        if self.last_unread.is_some_and(|last| now.duration_since(last) > UNREAD_KEPT_FOR) {
            self.unread = Unread::default();
        }

        let mut totals = self.totals.clone();
        let mut unread = self.unread.clone();
        for event in pending {
            if let Err(cause) = self.count(event, &mut totals, source, now) {
                unread.add(|| cause);
            }
        }
        totals.forget_old_usage(source, now);
        // The zone is wrong, so counts that seem new are old, and the messages that took them back were skipped.
        if self.shown.last_line.is_some_and(|time| is_in_future(time, now)) {
            totals.usage = Arc::default();
        }
        if totals.history != self.shown.history {
            self.shown.history = totals.history;
        }
        if totals.usage != self.shown.usage {
            self.shown.usage = totals.usage;
        }
        // A log that has no usable line is as old as the first look at it, so that it goes stale in time.
        let time = self.read_until.unwrap_or(*self.first_poll.get_or_insert(now));
        Observation { time, complete: true, unread, data: Data::Events(self.shown.clone()), partly_expires: None }
    }

    /// The error says why the event was left out.
    fn count(&self, event: Event, totals: &mut Totals, source: &Source, now: Timestamp) -> Result<(), String> {
        let name = match (&event.structure, &self.settings.group) {
            (Some(name), _) => name.clone(),
            (None, Some(group)) => cfrm_name(group, ADMIN_STRUCTURE),
            (None, None) => ADMIN_STRUCTURE.to_owned(),
        };
        if !self.settings.structures.allows(&name) {
            return Ok(());
        }
        let logged = event.logged.and_then(|logged| time_of(logged, source, now));
        if let Some(logged) = logged
            && is_in_future(logged, now)
        {
            return Err(format!("an event of {name} is dated {logged:.0}; check timezone and the system's clock"));
        }
        if totals.history.len() >= MAX_STRUCTURES && !totals.history.contains_key(&name) {
            return Err(format!("an event of {name} is left out, since {MAX_STRUCTURES} structures have had one"));
        }
        let last = totals.history.get(&name).and_then(|kinds| kinds.get(&event.kind)?.last);
        if logged.is_some() && logged < self.repeats_before && logged <= last {
            return Ok(());
        }

        let time = logged.or(event.arrived);
        let seen = Arc::make_mut(&mut totals.history).entry(name.clone()).or_default().entry(event.kind).or_default();
        seen.count += 1;
        seen.last = seen.last.max(time);
        if let Some(time) = time {
            totals.update_usage(name, event, time);
        }
        Ok(())
    }
}

impl Totals {
    fn update_usage(&mut self, name: String, event: Event, time: Timestamp) {
        // Of the events that mean "full", only IXC585E names an instance.
        let has_run_out = event.kind == EventKind::Full && event.instance.is_some();
        if event.usage.is_none() && !has_run_out && !self.usage.contains_key(&name) {
            return;
        }
        let warned = Arc::make_mut(&mut self.usage).entry(name).or_default();
        if has_run_out {
            warned.ran_out = warned.ran_out.max(Some(time));
        } else if event.kind == EventKind::RebuildEnded {
            warned.counts.retain(|counts| counts.time > time);
        } else if event.instance.is_some() {
            // IXC586I takes the instance's counts back, and IXC585E replaces them.
            if warned.counts.iter().any(|counts| counts.instance == event.instance && counts.time > time) {
                return;
            }
            warned.counts.retain(|counts| counts.instance != event.instance);
            if let Some(structure) = event.usage {
                warned.counts.push(Counts { instance: event.instance, time, structure });
                warned.counts.sort_by_key(|counts| counts.time);
                if warned.counts.len() > MAX_INSTANCES {
                    warned.counts.remove(0);
                }
            }
        }
    }

    /// Counts say nothing of the present once they are `max_age` old, which also keeps a restart from raising old news.
    fn forget_old_usage(&mut self, source: &Source, now: Timestamp) {
        let oldest = now.checked_sub(source.max_age()).unwrap_or(Timestamp::MIN);
        Arc::make_mut(&mut self.usage).retain(|_, warned| {
            warned.counts.retain(|counts| counts.time > oldest);
            warned.ran_out.take_if(|time| *time <= oldest);
            !warned.counts.is_empty() || warned.ran_out.is_some()
        });
    }
}

/// In the hour that a clock change repeats, a line from a clock that is a little ahead must not seem an hour old.
pub(super) fn time_of(logged: DateTime, source: &Source, now: Timestamp) -> Option<Timestamp> {
    source.timestamp_of(logged, now + MAX_CLOCK_SKEW)
}
