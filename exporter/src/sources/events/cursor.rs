//! Where in z/OSMF's log the next poll starts.

use jiff::{SignedDuration, Timestamp};

use crate::sources::age::MAX_CLOCK_SKEW;

/// How far back the first poll starts, which covers a restart of the exporter.
const FIRST_LOOK_BACK: SignedDuration = SignedDuration::from_mins(10);
/// After a longer outage the rest is skipped, since reading it would hold up the news.
const MAX_BACKLOG: SignedDuration = SignedDuration::from_mins(30);
/// Each poll reads this much again, since a message may reach the log a little after later ones of another system.
const OVERLAP: SignedDuration = SignedDuration::from_secs(5);

/// It never goes back.
#[derive(Default)]
pub(super) struct Cursor(Option<Timestamp>);

#[derive(Debug, PartialEq)]
pub(super) struct Start {
    pub(super) time: Timestamp,
    /// The log between this and `time` will never be read.
    pub(super) skipped_from: Option<Timestamp>,
}

impl Cursor {
    pub(super) fn start(&mut self, now: Timestamp) -> Start {
        let time = *self.0.get_or_insert(now - FIRST_LOOK_BACK);
        if now.duration_since(time) > MAX_BACKLOG {
            return Start { time: now - FIRST_LOOK_BACK, skipped_from: Some(time) };
        }
        Start { time, skipped_from: None }
    }

    /// Notes a page that covers the log up to `end`.
    ///
    /// The system's clock may be behind ours, and what it has yet to log must not be passed over. So the cursor follows
    /// the messages themselves, and passes a time without any only when that is surely over.
    pub(super) fn pass_page(&mut self, end: Timestamp, last_message: Option<Timestamp>, now: Timestamp) {
        self.move_to(end.min(now - MAX_CLOCK_SKEW));
        if let Some(time) = last_message {
            self.move_to(time.min(now) - OVERLAP);
        }
    }

    pub(super) fn move_to(&mut self, time: Timestamp) {
        self.0 = self.0.max(Some(time));
    }

    /// Whether a message of this time will not be asked for again.
    pub(super) fn has_passed(&self, time: Timestamp) -> bool {
        // Requests are in whole milliseconds, so one may start a little before the cursor.
        Some(time + SignedDuration::from_millis(1)) < self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(time: &str) -> Timestamp {
        format!("2026-03-02T{time}Z").parse().unwrap()
    }

    #[test]
    fn it_follows_the_messages_and_keeps_up_with_a_silent_log() {
        let mut cursor = Cursor::default();
        assert_eq!(cursor.start(at("09:00:00")).time, at("08:50:00"));
        cursor.pass_page(at("09:01:00"), Some(at("08:59:30")), at("09:00:00"));
        assert_eq!(cursor.start(at("09:00:15")).time, at("08:59:25"));
        cursor.pass_page(at("09:21:00"), None, at("09:20:00"));
        assert_eq!(cursor.start(at("09:20:15")).time, at("09:15:00"));
    }

    #[test]
    fn a_short_outage_is_read_and_a_long_one_is_skipped_until_a_page_has_come() {
        let mut cursor = Cursor::default();
        cursor.move_to(at("09:00:00"));
        assert_eq!(cursor.start(at("09:30:00")), Start { time: at("09:00:00"), skipped_from: None });
        assert_eq!(cursor.start(at("10:00:00")), Start { time: at("09:50:00"), skipped_from: Some(at("09:00:00")) });
        assert_eq!(cursor.start(at("11:00:00")).skipped_from, Some(at("09:00:00")));
        cursor.pass_page(at("11:00:00"), None, at("11:00:00"));
        assert_eq!(cursor.start(at("11:00:15")).skipped_from, None);
    }
}
