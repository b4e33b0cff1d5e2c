//! How the demo's figures change with time. Time is in minutes from the demo's start, and figures are multiples of
//! what the made-up replies have written, which is what they show at that start.

use std::sync::OnceLock;

use jiff::{SignedDuration, Timestamp};

/// The IMS incident begins this long before the demo does, and again every [`INCIDENT_EVERY`] minutes.
const INCIDENT_BEGINS: f64 = -32.0;
const INCIDENT_EVERY: f64 = 60.0;

/// The first time that it was asked for.
pub(super) fn start(now: Timestamp) -> Timestamp {
    static START: OnceLock<Timestamp> = OnceLock::new();
    *START.get_or_init(|| now)
}

/// In steps of 15 seconds, so that sources that are polled together agree.
fn minute(now: Timestamp) -> f64 {
    now.duration_since(start(now)).as_secs().div_euclid(15) as f64 / 4.0
}

/// By how many minutes each repeat of the IMS incident is later than the first. It has the last day's, at most.
pub(in crate::sources) fn incidents(now: Timestamp) -> impl Iterator<Item = i64> {
    let latest = repeats(minute(now)) as i64;
    ((latest - 23).max(0)..=latest).map(|repeat| repeat * INCIDENT_EVERY as i64)
}

fn repeats(minute: f64) -> f64 {
    ((minute - INCIDENT_BEGINS) / INCIDENT_EVERY).floor().max(0.0)
}

/// The time of a minute of the story.
pub(in crate::sources) fn time_of(minute: i64, now: Timestamp) -> Timestamp {
    start(now) + SignedDuration::from_mins(minute)
}

#[derive(Clone, Copy)]
pub(in crate::sources) enum Thread {
    /// IMSEMHQ01 fills at 2.5% a minute, is full for four minutes, and is then drained.
    Emhq,
    /// IMSMSGQ01 had a peak two hours ago, at which z/OS enlarged it.
    Msgq,
    /// DBP0_LOCK1 has filled with the locks of a failed member.
    Lock,
    /// LOG_OPERLOG fills and is offloaded in turns.
    Log,
    /// QSG1PAYMENTS has been growing slowly.
    Payments,
    /// The broker's jobs have been piling up for an hour and a half.
    Backlog,
}

impl Thread {
    fn named(name: &str) -> Option<Self> {
        match name {
            "EMHQ" => Some(Self::Emhq),
            "MSGQ" => Some(Self::Msgq),
            "LOCK" => Some(Self::Lock),
            "LOG" => Some(Self::Log),
            "PAYMENTS" => Some(Self::Payments),
            _ => None,
        }
    }

    /// What a figure has become by `now`.
    pub(in crate::sources) fn scale(self, at_start: u64, now: Timestamp) -> u64 {
        let minute = minute(now);
        // Load is never quite even. This is 1 at the start.
        let ripple = 1.0 + 0.08 * (minute / 3.0).sin() + 0.05 * (minute / 7.0).sin();
        let factor = match self {
            Self::Emhq => {
                let (calm, full) = (1.0 / 9.0, 10.0 / 9.0);
                let points = [(INCIDENT_BEGINS, calm), (4.0, full), (8.0, full), (16.0, calm)];
                along(&points, minute - repeats(minute) * INCIDENT_EVERY)
            }
            Self::Msgq => ripple * along(&[(-150.0, 1.0), (-125.0, 3.3), (-105.0, 1.0)], minute),
            Self::Lock => along(&[(-75.0, 0.3), (-42.0, 0.835), (-20.0, 1.0)], minute),
            Self::Log => along(&[(0.0, 1.0), (6.0, 1.25), (8.0, 0.5), (20.0, 1.0)], minute.rem_euclid(20.0)),
            Self::Payments => along(&[(-180.0, 0.45), (0.0, 1.0)], minute),
            Self::Backlog => ripple * along(&[(-95.0, 0.01), (0.0, 1.0)], minute),
        };
        (at_start as f64 * factor).round() as u64
    }
}

/// On the straight lines between these minutes and values. Before the first and after the last, it stays level.
fn along(points: &[(f64, f64)], minute: f64) -> f64 {
    for (&(start, from), &(end, to)) in points.iter().zip(points.iter().skip(1)) {
        if minute < end {
            return from + (to - from) * ((minute - start) / (end - start)).max(0.0);
        }
    }
    points.last().map_or(1.0, |(_, value)| *value)
}

/// Fills in a reply. `{EMHQ 120}` becomes a count, and `{EMHQ 120 400}` a count, its total and its percentage.
pub(in crate::sources) fn tell(reply: &str, now: Timestamp) -> String {
    let mut told = String::new();
    for (index, piece) in reply.split(['{', '}']).enumerate() {
        let is_in_braces = index % 2 == 1;
        let figures = if is_in_braces { figures(piece, now) } else { None };
        // What is left as it was shows up as a line that was not understood.
        told.push_str(figures.as_deref().unwrap_or(piece));
    }
    told
}

fn figures(placeholder: &str, now: Timestamp) -> Option<String> {
    let mut words = placeholder.split_whitespace();
    let thread = Thread::named(words.next()?)?;
    let used = thread.scale(words.next()?.parse().ok()?, now);
    let Some(total) = words.next() else { return Some(used.to_string()) };
    Some(format!("{used} {total} {}", (used * 100).checked_div(total.parse().ok()?)?))
}
