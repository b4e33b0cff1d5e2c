//! The events of the log that z/OSMF serves, read forward from a cursor.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};

use anyhow::Result;
use jiff::{SignedDuration, Timestamp};
use sysplex_model::events::Events;

use super::cursor::{Cursor, Start};
use super::{Settings, Tally};
use crate::sources::{Observation, Source, Trace};
use crate::transport::zosmf::{LogItem, LogPage, Zosmf};

const MAX_WINDOW: SignedDuration = SignedDuration::from_mins(10);
/// A window reaches this far past our own clock, in case the system's is ahead.
const AHEAD: SignedDuration = SignedDuration::from_mins(1);
const MAX_PAGES_IN_A_POLL: usize = 10;

const ONE_SYSTEM: &str = "z/OSMF reads SYSLOG and not OPERLOG, so the events of other systems are missed; \
                          add a source for each system, or permit OPERLOG";

pub(in crate::sources) struct ApiFollower {
    zosmf: Zosmf,
    tally: Tally,
    cursor: Cursor,
    /// The messages with events that may come again, each as its time and a hash of the rest.
    counted: BTreeSet<(Timestamp, u64)>,
    hasher: RandomState,
}

impl ApiFollower {
    pub(in crate::sources) fn new(settings: &Settings, zosmf: Zosmf) -> Self {
        Self {
            zosmf,
            tally: Tally::new(settings),
            cursor: Cursor::default(),
            counted: BTreeSet::new(),
            hasher: RandomState::new(),
        }
    }

    pub(in crate::sources) async fn poll(
        &mut self,
        source: &Source,
        trace: &mut Trace,
        now: Timestamp,
    ) -> Result<Observation> {
        let outcome = self.read_pages(source, now).await;
        self.zosmf.end_poll();
        let has_caught_up = trace.record("GET /zosmf/restconsoles/v1/log", outcome)?;
        Ok(Observation { complete: has_caught_up, ..self.tally.observation(Vec::new(), source, now) })
    }

    /// Says whether it has reached the present. Each page moves the cursor, so a failure loses nothing.
    async fn read_pages(&mut self, source: &Source, now: Timestamp) -> Result<bool> {
        self.counted.retain(|(time, _)| !self.cursor.has_passed(*time));
        let Start { time: mut start, mut skipped_from } = self.cursor.start(now);
        for _ in 0..MAX_PAGES_IN_A_POLL {
            let window = (now + AHEAD).duration_since(start).clamp(AHEAD, MAX_WINDOW);
            let page = self.zosmf.read_log(start, window).await?;
            // What is skipped counts as a gap only once the log can be read again, so that one outage is one gap.
            if let Some(from) = skipped_from.take() {
                self.tally.note_gap(format!("the log from {from:.0} to {start:.0} was not read"), source, now);
            }
            self.count(&page, source, now);
            let last_message = page.items.last().map(|item| item.time);
            let reaches_the_present = start + window >= now;
            // Windows are asked for in whole seconds.
            let window_end = start + SignedDuration::from_secs(window.as_secs());
            let stops_early = !page.items.is_empty() && start < page.next && page.next < window_end;
            let is_stuck = page.may_be_cut() && page.next <= start;
            let page_end = if stops_early || is_stuck { page.next } else { window_end };
            self.cursor.pass_page(page_end, last_message, now);

            if is_stuck {
                self.tally.note_gap(format!("z/OSMF cut the log short at {start:.0}"), source, now);
                start = last_message.unwrap_or(start).max(start) + SignedDuration::from_millis(1);
                self.cursor.move_to(start);
            } else if stops_early && page.next + SignedDuration::from_millis(1) < now {
                start = page.next;
            } else if reaches_the_present {
                self.tally.note_read_until(now);
                return Ok(true);
            } else {
                // Not the window's end, which the system's clock may not have reached. z/OSMF would refuse that.
                start = self.cursor.start(now).time;
            }
            self.tally.note_read_until(start.min(now));
        }
        // There is more, so the next poll goes on from here without an overlap.
        self.cursor.move_to(start);
        Ok(false)
    }

    fn count(&mut self, page: &LogPage, source: &Source, now: Timestamp) {
        self.tally.set_warning(if page.is_of_one_system { Some(ONE_SYSTEM) } else { None });
        for LogItem { time, system, serial, text } in &page.items {
            let mut found = Events::of_message(text);
            let is_of_interest = !found.events.is_empty() || found.unread.count > 0;
            if is_of_interest && self.counted.insert((*time, self.hasher.hash_one((system, serial, text)))) {
                for event in &mut found.events {
                    event.arrived = Some(*time);
                }
                self.tally.add(found, source, now);
            }
        }
        self.tally.note_last_line(page.items.last().map(|item| item.time), now);
    }
}
