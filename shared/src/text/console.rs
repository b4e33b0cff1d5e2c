//! Splits console output into messages, whether it is bare or was cut from SYSLOG, OPERLOG, ULOG or a job log.

use std::sync::LazyLock;

use foldhash::HashMap;
use jiff::civil::{Date, DateTime, Time};
use regex::Regex;

use super::excerpt;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    pub(crate) number: u32,
    /// The text stops here without a line end, so this line may be cut short.
    pub(crate) unterminated: bool,
    /// Without the log's prefix, but with the message's own indentation.
    pub(crate) text: &'a str,
}

#[derive(Debug, Default)]
pub(crate) struct Message<'a> {
    pub(crate) id: Option<&'a str>,
    /// In the system's local time. Only logs have it.
    pub(crate) logged: Option<DateTime>,
    /// Lines that follow each other without a prefix are kept as one, since a display can have 100,000 of them.
    runs: Vec<Line<'a>>,
}

impl<'a> Message<'a> {
    pub(crate) fn lines(&self) -> impl Iterator<Item = Line<'a>> {
        self.runs.iter().flat_map(|run| {
            lines(run.text).filter(|line| !line.text.is_empty()).map(|line| Line {
                number: run.number.saturating_add(line.number - 1),
                unterminated: run.unterminated && line.unterminated,
                ..line
            })
        })
    }

    /// A message without a log's time is never before anything.
    pub(crate) fn is_before(&self, time: Option<DateTime>) -> bool {
        self.logged.zip(time).is_some_and(|(logged, time)| logged < time)
    }

    pub(crate) fn first_line(&self) -> Option<Line<'a>> {
        self.lines().next()
    }

    pub(crate) fn last_text(&self) -> Option<&'a str> {
        self.runs.last()?.text.rsplit(['\r', '\n']).next()
    }
}

/// The lines of a reply that were skipped: how many, and the first few.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unread {
    pub count: usize,
    /// Each as `line N: cause: text`.
    pub examples: Vec<String>,
}

impl Unread {
    const MOST_EXAMPLES: usize = 5;

    pub(crate) fn note(&mut self, line: Line<'_>, cause: &str) {
        self.add(|| format!("line {}: {cause}: {}", line.number, excerpt(line.text)));
    }

    pub fn add(&mut self, example: impl FnOnce() -> String) {
        self.count += 1;
        if self.examples.len() < Self::MOST_EXAMPLES {
            self.examples.push(example());
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.examples.extend(other.examples);
        self.examples.truncate(Self::MOST_EXAMPLES);
    }
}

/// Lines end in LF or CRLF, or in the bare CR that z/OSMF uses.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let (mut start, mut number) = (0, 0_u32);
    memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]).filter_map(move |end| {
        let line = text.get(start..end)?;
        start = end + if text[end..].starts_with("\r\n") { 2 } else { 1 };
        number = number.saturating_add(1);
        Some(Line { number, unterminated: end == text.len(), text: line.trim_ascii_end() })
    })
}

/// Messages in the order in which they start. Blank lines are left out.
pub(crate) fn messages(text: &str) -> Vec<Message<'_>> {
    let mut splitter = Splitter { text, ..Splitter::default() };
    for line in lines(text).filter(|line| !line.text.is_empty()) {
        splitter.line(line);
    }
    // A cut may begin in the middle of a message, which is no newer than the first whole one.
    let first_logged = splitter.messages.iter().find_map(|message| message.logged);
    for message in splitter.messages.iter_mut().take_while(|message| message.logged.is_none() && message.id.is_none()) {
        message.logged = first_logged;
    }
    splitter.messages
}

#[derive(Default)]
struct Splitter<'a> {
    text: &'a str,
    messages: Vec<Message<'a>>,
    /// Where a line without a prefix goes.
    current: Option<usize>,
    /// The last message, if it may have more lines. Its connect id may come on a record of its own.
    awaiting_id: Option<usize>,
    /// Multi-line messages interleave in a log, and are told apart by their connect ids.
    open: HashMap<&'a str, usize>,
}

impl<'a> Splitter<'a> {
    fn line(&mut self, line: Line<'a>) {
        let with = |text| Line { text, ..line };
        match Prefix::of(line.text) {
            Some((Prefix::First { logged, may_continue }, text)) => {
                let index = self.start(with(text), logged);
                self.awaiting_id = may_continue.then_some(index);
                self.open_by_connect_id(text);
                let is_long = connect_id(text).is_some()
                    || message_id(text).is_some_and(|id| !is_single_line(id, text) && !id.starts_with("IEE"));
                if may_continue && is_long || self.current.is_none() {
                    self.current = Some(index);
                }
            }
            Some((Prefix::Later { id, is_last }, text)) => {
                // A cut may begin in the middle of a message.
                let index = self.open.get(id).copied().unwrap_or_else(|| self.start(with(""), None));
                self.open.insert(id, index);
                self.append(index, with(text));
                if is_last {
                    self.open.remove(id);
                }
            }
            Some((Prefix::Spill, text)) => self.open_by_connect_id(text),
            Some((Prefix::Response, text)) => self.bare(with(text)),
            None => self.bare(line),
        }
    }

    fn bare(&mut self, line: Line<'a>) {
        match (message_id(line.text), self.current) {
            (None, Some(index)) => self.append(index, line),
            (Some(id), Some(_)) if is_single_line(id, line.text) => {
                self.start(line, None);
            }
            _ => self.current = Some(self.start(line, None)),
        }
    }

    fn start(&mut self, line: Line<'a>, logged: Option<DateTime>) -> usize {
        self.messages.push(Message { id: message_id(line.text), logged, runs: Vec::new() });
        self.append(self.messages.len() - 1, line);
        self.messages.len() - 1
    }

    fn append(&mut self, index: usize, line: Line<'a>) {
        let Some(message) = self.messages.get_mut(index).filter(|_| !line.text.is_empty()) else { return };
        match message.runs.last_mut().and_then(|run| Some((joined(self.text, run.text, line.text)?, run))) {
            Some((text, run)) => *run = Line { text, unterminated: line.unterminated, ..*run },
            None => message.runs.push(line),
        }
    }

    fn open_by_connect_id(&mut self, text: &'a str) {
        self.open.extend(connect_id(text).zip(self.awaiting_id));
    }
}

/// Two parts of `text` as one, if `next` starts a line and only blanks and line ends lie between them.
fn joined<'a>(text: &'a str, first: &str, next: &str) -> Option<&'a str> {
    let offset = |part: &str| part.as_ptr().addr().checked_sub(text.as_ptr().addr());
    let (start, next_start) = (offset(first)?, offset(next)?);
    let between = text.get(start + first.len()..next_start)?;
    let follows = between.ends_with(['\r', '\n']) && between.trim_ascii_start().is_empty();
    text.get(start..next_start + next.len()).filter(|_| follows)
}

enum Prefix<'a> {
    First {
        logged: Option<DateTime>,
        may_continue: bool,
    },
    Later {
        id: &'a str,
        is_last: bool,
    },
    /// The rest of a line that was too long for the log.
    Spill,
    /// SDSF's `RESPONSE=system`.
    Response,
}

fn pattern(source: &str) -> Option<Regex> {
    Regex::new(source).ok()
}

const DATE_AND_TIME: &str = r"([0-9]{5}|[0-9]{7}) +([0-9]{2}:[0-9]{2}:[0-9]{2})\.[0-9]{2}";

static SYSLOG_FIRST: LazyLock<Option<Regex>> = LazyLock::new(|| {
    pattern(&format!(r"^[ 01+-]?[NWMOX][CRI ][0-9A-F]{{7}} [ -~]{{8}} {DATE_AND_TIME} [ -~]{{8}} [0-9A-F]{{8}} ?"))
});
static ULOG_FIRST: LazyLock<Option<Regex>> = LazyLock::new(|| {
    pattern(&format!(r"^ ?[!-~]{{1,8}} +{DATE_AND_TIME}(?: +(?:JOB|STC|TSU|[JST][0-9]{{2}})[0-9]{{5}})?"))
});
static JOB_LOG_FIRST: LazyLock<Option<Regex>> =
    LazyLock::new(|| pattern(r"^[ 01]?[0-9]{2}\.[0-9]{2}\.[0-9]{2} (?:JOB|STC|TSU|[JST][0-9]{2})[0-9]{5} "));

impl<'a> Prefix<'a> {
    /// Tests a few bytes before any pattern, since most input is bare and long.
    fn of(line: &'a str) -> Option<(Self, &'a str)> {
        if let Some(response) = line.trim_ascii_start().strip_prefix("RESPONSE=") {
            return Some((
                Self::Response,
                response
                    .split_once("  ")
                    .map_or("", |(system, _)| response.get(system.len().max(8)..).unwrap_or_default()),
            ));
        }
        let start = &line.as_bytes()[..line.len().min(42)];
        if start.windows(4).any(|at| matches!(at, [b'0'..=b'9', b'.', b'0'..=b'9', b'0'..=b'9'])) {
            for first in [&SYSLOG_FIRST, &ULOG_FIRST, &JOB_LOG_FIRST] {
                if let Some(found) = first.as_ref().and_then(|first| first.captures(line)) {
                    let logged =
                        found.get(1).zip(found.get(2)).and_then(|(date, time)| log_time(date.as_str(), time.as_str()));
                    // In SYSLOG only an M record starts a message of several lines.
                    let may_continue = !std::ptr::eq(first, &SYSLOG_FIRST)
                        || line.as_bytes().get(..2).is_some_and(|start| start.contains(&b'M'));
                    return Some((Self::First { logged, may_continue }, &line[found.get_match().end()..]));
                }
            }
        }
        Self::of_later_syslog_record(line).or_else(|| Self::of_later_job_log_line(line))
    }

    fn of_later_syslog_record(line: &'a str) -> Option<(Self, &'a str)> {
        const BLANKS: &str = "                              ";
        let record = line.strip_prefix([' ', '0', '1', '+', '-']).unwrap_or(line);
        let kind = *record.as_bytes().first().filter(|kind| b"LDES".contains(kind))?;
        let fields = record.get(2..)?.strip_prefix(BLANKS)?.trim_ascii_start();
        if kind == b'S' {
            return Some((Self::Spill, fields));
        }
        let (id, rest) = fields.split_once(' ').filter(|(id, _)| is_connect_id(id))?;
        Some((Self::Later { id, is_last: kind == b'E' }, rest.get(9..).unwrap_or_default()))
    }

    fn of_later_job_log_line(line: &'a str) -> Option<(Self, &'a str)> {
        let fields = line.trim_ascii_start();
        let (id, rest) = fields
            .split_at_checked(3)
            .filter(|(id, _)| is_connect_id(id) && (3..=4).contains(&(line.len() - fields.len())))?;
        let text = if rest.is_empty() { rest } else { rest.strip_prefix("           ")? };
        Some((Self::Later { id, is_last: false }, text))
    }
}

fn log_time(julian: &str, time: &str) -> Option<DateTime> {
    let (year, day) = julian.split_at_checked(julian.len().checked_sub(3)?)?;
    let year = match year.parse::<i16>().ok()? {
        year @ 0..70 => year + 2000,
        year @ 70..100 => year + 1900,
        year => year,
    };
    let date = Date::new(year, 1, 1).ok()?.with().day_of_year(day.parse().ok()?).build().ok()?;
    Some(date.to_datetime(time.parse::<Time>().ok()?))
}

fn is_connect_id(word: &str) -> bool {
    word.len() == 3 && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn connect_id(first_line: &str) -> Option<&str> {
    first_line.rsplit(' ').next().filter(|word| is_connect_id(word))
}

/// Components whose messages may be long without a connect id to say so.
const MULTI_LINE: [&str; 8] = ["IXC", "IXL", "CSQ", "DFS", "ICH", "IEE", "CNZ", "CQS"];
const SINGLE_LINE: [&str; 8] = ["IEF", "IEA", "ISF", "IXG", "IRR", "ISG", "DSN", "$HASP"];

fn is_single_line(id: &str, line: &str) -> bool {
    SINGLE_LINE.iter().any(|component| id.starts_with(component)) && connect_id(line).is_none()
}

/// The id that a line starts with. Only known components count, since a name in a table can look like an id.
fn message_id(line: &str) -> Option<&str> {
    let line = line.trim_ascii_start();
    let line = line.strip_prefix(['*', '+']).unwrap_or(line);
    if !matches!(line.as_bytes(), [b'I' | b'C' | b'D' | b'$', _, _, _, _, b'0'..=b'9', ..]) {
        return None;
    }
    let mut words = line.split_ascii_whitespace();
    let id = words.next()?;
    let number = MULTI_LINE.iter().chain(&SINGLE_LINE).find_map(|component| id.strip_prefix(component))?;
    let digits = number
        .strip_prefix(|letter: char| letter.is_ascii_uppercase())
        .unwrap_or(number)
        .trim_end_matches(['I', 'E', 'A', 'W']);
    let is_id = (3..=4).contains(&digits.len())
        && digits.bytes().all(|byte| byte.is_ascii_digit())
        && (!id.ends_with(digits) || id.starts_with('$'));
    let is_connector_row = words.next().is_some_and(|word| word.len() == 2)
        && words.next().is_some_and(|word| word.len() == 8 && word.starts_with('0'));
    (is_id && !is_connector_row).then_some(id)
}

/// A message by which z/OS refused a command.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refusal {
    pub id: &'static str,
    pub text: String,
}

impl Refusal {
    pub fn find(reply: &str) -> Option<Self> {
        ["IEE345I", "ICH408I", "IEE618I", "IEE535I", "IEE305I"].into_iter().find_map(|id| {
            let from_id = &reply[reply.find(id)?..];
            let line = from_id.split(['\r', '\n']).next().unwrap_or_default();
            Some(Self { id, text: line.split_whitespace().take(16).map(excerpt).collect::<Vec<_>>().join(" ") })
        })
    }
}
