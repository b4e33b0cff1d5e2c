//! The prefixes that logs put before a message's lines.

use std::sync::LazyLock;

use jiff::civil::{Date, DateTime, Time};
use regex::{Captures, Regex};

use super::message_id::is_connect_id;

/// What a prefix says about its line.
pub(super) enum Prefix<'a> {
    /// It starts a message that may have more lines.
    First { logged: Option<DateTime> },
    /// It is a whole message.
    Single { logged: Option<DateTime> },
    /// It continues the message whose first line ends in this id.
    Later { connect_id: &'a str },
    /// It continues that message, and ends it.
    Last { connect_id: &'a str },
    /// It is the rest of a line that was too long for the log.
    Spill,
    /// It follows SDSF's `RESPONSE=system`, which says nothing more.
    Response,
}

/// A line's prefix and the text after it. `None` if it has no prefix.
pub(super) fn split_prefix(line: &str) -> Option<(Prefix<'_>, &str)> {
    split_response(line)
        .or_else(|| split_first_line(line))
        .or_else(|| split_later_syslog_line(line))
        .or_else(|| split_later_job_log_line(line))
}

/// `RESPONSE=SYSA      text`, in which the system's name is padded to eight.
fn split_response(line: &str) -> Option<(Prefix<'_>, &str)> {
    let response = line.trim_ascii_start().strip_prefix("RESPONSE=")?;
    let text = match response.split_once("  ") {
        Some((system, _)) => response.get(system.len().max(8)..).unwrap_or_default(),
        None => "",
    };
    Some((Prefix::Response, text))
}

/// The year and the day of the year, then the time. The hundredths of a second are not captured.
const DATE_AND_TIME: &str = r"([0-9]{5}|[0-9]{7}) +([0-9]{2}:[0-9]{2}:[0-9]{2})\.[0-9]{2}";

/// System, date and time, and perhaps a job's id.
static ULOG: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let pattern = format!(r"^ ?[!-~]{{1,8}} +{DATE_AND_TIME}(?: +(?:JOB|STC|TSU|[JST][0-9]{{2}})[0-9]{{5}})?");
    Regex::new(&pattern).ok()
});

/// Printer control, a time without a date, and the job's id.
static JOB_LOG: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"^[ 01]?[0-9]{2}\.[0-9]{2}\.[0-9]{2} (?:JOB|STC|TSU|[JST][0-9]{2})[0-9]{5} ").ok());

/// The first line of a message, in any of the logs.
fn split_first_line(line: &str) -> Option<(Prefix<'_>, &str)> {
    if let Some(found) = split_first_syslog_line(line) {
        return Some(found);
    }
    if !may_start_with_time(line) {
        return None;
    }
    let found = captures(&ULOG, line).or_else(|| captures(&JOB_LOG, line))?;
    Some((Prefix::First { logged: captured_time(&found) }, &line[found.get_match().end()..]))
}

/// Printer control, record type, request type, routing codes, system, date and time, job or console, and flags.
///
/// A day's SYSLOG has millions of these, so they are taken apart by column and not by a pattern.
fn split_first_syslog_line(line: &str) -> Option<(Prefix<'_>, &str)> {
    let record = match line.as_bytes() {
        [b' ' | b'0' | b'1' | b'+' | b'-', ..] => &line[1..],
        _ => line,
    };
    let [kind @ (b'N' | b'W' | b'M' | b'O' | b'X'), b'C' | b'R' | b'I' | b' ', ..] = *record.as_bytes() else {
        return None;
    };
    let (routing, rest) = take_field(&record[2..], 7)?;
    let (_system, rest) = take_field(rest, 8)?;
    let (date, rest) = take_field(rest, 5).or_else(|| take_field(rest, 7))?;
    let (time, rest) = take_field(rest.trim_ascii_start(), "hh:mm:ss.th".len())?;
    let (_job, rest) = take_field(rest, 8)?;
    let (flags, text) = rest.split_at_checked(8)?;
    let [_, _, b':', _, _, b':', _, _, b'.', _, _] = time.as_bytes() else { return None };
    if !is_hexadecimal(routing) || !is_hexadecimal(flags) {
        return None;
    }
    let logged = date_and_time(date, time);
    // Only a record of type M starts a message of several lines.
    let prefix = if kind == b'M' { Prefix::First { logged } } else { Prefix::Single { logged } };
    Some((prefix, text.strip_prefix(' ').unwrap_or(text)))
}

fn is_hexadecimal(field: &str) -> bool {
    field.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// The first `width` bytes, and what follows the blank that must come after them.
fn take_field(text: &str, width: usize) -> Option<(&str, &str)> {
    if text.as_bytes().get(width) == Some(&b' ') { Some((&text[..width], &text[width + 1..])) } else { None }
}

/// Looks for a time's `9.99` near the start. It is much cheaper than the patterns, and most input has no prefixes.
fn may_start_with_time(line: &str) -> bool {
    const BYTES_TO_END_OF_TIME: usize = 42;
    let start = &line.as_bytes()[..line.len().min(BYTES_TO_END_OF_TIME)];
    start.windows(4).any(|bytes| matches!(bytes, [b'0'..=b'9', b'.', b'0'..=b'9', b'0'..=b'9']))
}

fn captures<'a>(pattern: &Option<Regex>, line: &'a str) -> Option<Captures<'a>> {
    pattern.as_ref()?.captures(line)
}

/// The time that [`DATE_AND_TIME`] matched, if the pattern has it and it is valid.
fn captured_time(found: &Captures<'_>) -> Option<DateTime> {
    date_and_time(found.get(1)?.as_str(), found.get(2)?.as_str())
}

/// `time` starts with `hh:mm:ss`.
fn date_and_time(date: &str, time: &str) -> Option<DateTime> {
    let number = |start: usize| time.get(start..start + 2)?.parse().ok();
    Some(ordinal_date(date)?.to_datetime(Time::new(number(0)?, number(3)?, number(6)?, 0).ok()?))
}

/// Reads `yyddd` or `yyyyddd`, in which `ddd` is the day of the year.
fn ordinal_date(text: &str) -> Option<Date> {
    let (year, day) = text.split_at_checked(text.len().checked_sub(3)?)?;
    let year = match year.parse::<i16>().ok()? {
        year @ 0..70 => year + 2000,
        year @ 70..100 => year + 1900,
        year => year,
    };
    Date::new(year, 1, 1).ok()?.with().day_of_year(day.parse().ok()?).build().ok()
}

/// A SYSLOG record of type L (label), D (data), E (end) or S (spill). Its routing codes, system and time are blank.
fn split_later_syslog_line(line: &str) -> Option<(Prefix<'_>, &str)> {
    const BLANK_FIELDS: &str = "                              ";
    /// Eight hexadecimal digits and a blank.
    const FLAGS_BYTES: usize = 9;

    let record = line.strip_prefix([' ', '0', '1', '+', '-']).unwrap_or(line);
    if !record.starts_with(['L', 'D', 'E', 'S']) {
        return None;
    }
    let fields = record.get(2..)?.strip_prefix(BLANK_FIELDS)?.trim_ascii_start();
    if record.starts_with('S') {
        return Some((Prefix::Spill, fields));
    }
    let (connect_id, rest) = fields.split_once(' ')?;
    if !is_connect_id(connect_id) {
        return None;
    }
    let prefix = if record.starts_with('E') { Prefix::Last { connect_id } } else { Prefix::Later { connect_id } };
    Some((prefix, rest.get(FLAGS_BYTES..).unwrap_or_default()))
}

/// A later line in a job's log: three or four blanks, the connect id, and blanks up to where the text starts.
fn split_later_job_log_line(line: &str) -> Option<(Prefix<'_>, &str)> {
    const BLANKS_AFTER_ID: &str = "           ";

    let fields = line.trim_ascii_start();
    let indent = line.len() - fields.len();
    let (connect_id, rest) = fields.split_at_checked(3)?;
    if !(3..=4).contains(&indent) || !is_connect_id(connect_id) {
        return None;
    }
    let text = if rest.is_empty() { rest } else { rest.strip_prefix(BLANKS_AFTER_ID)? };
    Some((Prefix::Later { connect_id }, text))
}
