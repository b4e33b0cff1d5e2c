//! Figures as people read them.

use jiff::{SignedDuration, Timestamp};
use sysplex_model::xcf::PoolName;

use crate::health::Reading;
use crate::trends::Forecast;

/// Rounded down, so that only what is full shows 100%. From 99% it has a decimal, since the last of the room matters.
pub(crate) fn percent(share: f64) -> String {
    // The small addition keeps 0.29 from showing as 28%.
    let tenths = (share * 1000.0 + 1e-6).floor() as u64;
    if (991..1000).contains(&tenths) { format!("99.{}%", tenths % 10) } else { format!("{}%", tenths / 10) }
}

/// With commas between the thousands.
pub(crate) fn count(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", count(number / 1000), number % 1000) }
}

/// Such as "1 connector" or "2 connectors".
pub(crate) fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", count(number as u64), if number == 1 { "" } else { "s" })
}

/// In the largest unit of which there are at least two.
pub(crate) fn length(duration: SignedDuration) -> String {
    match duration.as_secs().max(0) {
        seconds @ ..120 => format!("{seconds} s"),
        seconds @ ..7200 => format!("{} min", seconds / 60),
        seconds @ ..172_800 => format!("{} h", seconds / 3600),
        seconds => format!("{} days", seconds / 86_400),
    }
}

pub(crate) fn ago(time: Timestamp, now: Timestamp) -> String {
    format!("{} ago", length(now.duration_since(time)))
}

/// Such as "full in about 4 min".
pub(crate) fn forecast(forecast: Forecast) -> String {
    match forecast.time_left.as_secs() {
        ..=0 => "may be full by now".to_owned(),
        1..60 => "full in under a minute".to_owned(),
        seconds => format!("full in about {} min", (seconds + 30) / 60),
    }
}

pub(crate) fn pool(pool: PoolName) -> &'static str {
    if pool == PoolName::Emcs { "EMCs" } else { pool.as_str() }
}

/// Such as "90% of its entries (11,970 of 13,300)".
pub(super) fn use_of(reading: Reading) -> String {
    let share = format!("{} of its {}", percent(reading.share), pool(reading.pool));
    match reading.used().zip(reading.capacity) {
        Some((used, capacity)) => format!("{share} ({} of {})", count(used), count(capacity)),
        None => share,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_full_shows_as_100_percent() {
        assert_eq!([0.0, 0.29, 0.99, 0.998, 0.99999, 1.0].map(percent), ["0%", "29%", "99%", "99.8%", "99.9%", "100%"]);
        assert_eq!([999, 1000, 1_020_003].map(count), ["999", "1,000", "1,020,003"]);
    }
}
