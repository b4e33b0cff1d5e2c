//! The replies to `/CQQUERY STATISTICS` and `/DISPLAY STRUCTURE`.

use std::collections::BTreeMap;

use jiff::civil::DateTime;

use crate::number::integer;
use crate::statement::value::is_name;
use crate::text::Unread;
use crate::text::console::{self, Line};

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Replies {
    /// By structure name. `None` is a row of `N/A`: the structure is not allocated.
    pub usage: BTreeMap<String, Option<QueueUsage>>,
    /// When each of those rows was logged, in the system's local time.
    pub usage_logged: BTreeMap<String, DateTime>,
    /// By primary structure name.
    pub status: BTreeMap<String, QueueStatus>,
    /// `None` without a reply; else whether the last one has its closing time stamp.
    pub complete: Option<bool>,
    /// When the last reply was logged, in the system's local time.
    pub logged: Option<DateTime>,
    /// When the first one that was read was logged.
    pub first_logged: Option<DateTime>,
    /// An IMS message that stands where a reply should be.
    pub rejection: Option<String>,
    pub unread: Unread,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct QueueUsage {
    pub entries_used: u64,
    pub entries_capacity: u64,
    pub elements_used: u64,
    pub elements_capacity: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct QueueStatus(Vec<String>);

impl QueueStatus {
    pub fn in_overflow(&self) -> bool {
        self.0.iter().any(|word| word == "IN-OVERFLOW")
    }

    pub fn connected(&self) -> bool {
        self.0.iter().any(|word| word == "CONNECTED")
    }

    pub fn available(&self) -> bool {
        self.0.iter().any(|word| word == "AVAILABLE")
    }
}

enum Table {
    /// Where LEINUSE, LEALLOC, ELMINUSE and ELMALLOC are among a row's words.
    Statistics([usize; 4]),
    /// With the structure whose status words may go on.
    Status(Option<String>),
}

impl Replies {
    /// Reads bare replies, those with format ids, and those that came through an MVS console or its log.
    pub fn read(text: &str) -> Self {
        Self::read_since(text, None)
    }

    /// Like [`read`](Self::read), but passes over what was logged before a local time.
    pub fn read_since(text: &str, since: Option<DateTime>) -> Self {
        let mut replies = Self::default();
        let mut table = None;
        // The IMS whose DFS000I lines make up the open table.
        let mut speaker = None;
        let mut awaits_more_status = false;
        for message in console::messages(text).iter().filter(|message| !message.is_before(since)) {
            let imsid = message
                .first_line()
                .filter(|_| message.id == Some("DFS000I"))
                .and_then(|line| line.text.rsplit(' ').next());
            match message.id {
                Some("DFS4444I") => table = None,
                Some("DFS000I") if table.is_none() => speaker = imsid,
                Some("DFS000I") if speaker.is_none() || imsid == speaker => {}
                Some(id) if table.is_some() || !id.starts_with("DFS") => continue,
                _ => {}
            }
            let mut lines = message.lines().peekable();
            while let Some(line) = lines.next() {
                let mut text = line.text.to_owned();
                let mut last = line;
                while let Some(next) =
                    lines.next_if(|_| last.text.trim_ascii_start().starts_with('+') && !last.text.contains("DFS"))
                {
                    text.push_str(next.text.trim_ascii_start().trim_start_matches('+'));
                    last = next;
                }
                replies.line(Line { text: &text, ..last }, &mut table, message.logged);
                awaits_more_status = text.ends_with(',');
            }
        }
        if let (Some(Table::Status(Some(cut))), true) = (table, awaits_more_status) {
            replies.status.remove(&cut);
        }
        replies
    }

    /// Whether a reply that is still arriving has ended, with its time stamp or with a rejection.
    pub fn has_ended(reply: &str) -> bool {
        reply.split_ascii_whitespace().any(is_time_stamp) || Self::read(reply).rejection.is_some()
    }

    fn line(&mut self, line: Line<'_>, table: &mut Option<Table>, logged: Option<DateTime>) {
        let words: Vec<_> =
            line.text.trim_start_matches([' ', '+']).split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect();
        let words = match &words[..] {
            ["DFS000I", text @ .., _imsid] => text,
            [id, ..] if is_rejection(id) => return self.rejection = Some(crate::text::excerpt(line.text)),
            all => all,
        };
        let words = match words {
            ["S30" | "S31" | "S32" | "S51" | "S71" | "S72" | "X99", text @ ..] => text,
            all => all,
        };
        if let Some(opened) = heading(words) {
            // A log's replies share one time, so one kind must not be much older than the other.
            if logged.zip(self.logged).is_some_and(|(now, before)| now.duration_since(before).as_hours() >= 1) {
                self.status.retain(|_, _| matches!(opened, Table::Status(_)));
                self.usage.retain(|_, _| matches!(opened, Table::Statistics(_)));
            }
            (*table, self.complete, self.logged, self.rejection) = (Some(opened), Some(false), logged, None);
            self.first_logged = self.first_logged.or(logged);
        } else if words.first().is_some_and(|word| is_time_stamp(word)) {
            self.complete = self.complete.map(|complete| complete || table.take().is_some());
            *table = None;
        } else if let Some(table) = table.as_mut().filter(|_| !words.is_empty())
            && let Err(cause) = self.row(table, words, line.unterminated)
        {
            self.unread.note(line, cause);
        } else if let (Some(Table::Statistics(_)), Some(name), Some(logged)) = (table, words.first(), self.logged) {
            self.usage_logged.insert((*name).to_owned(), logged);
        }
    }

    fn row(&mut self, table: &mut Table, words: &[&str], may_be_cut: bool) -> Result<(), &'static str> {
        const UNKNOWN: &str = "not understood";
        match (table, words) {
            (_, [.., "IS", "INVALID"]) => return Err("IMS does not know this structure"),
            (Table::Statistics(_), [name, "N/A", "N/A", "N/A", "N/A", ..]) if is_name(name, 16) => {
                self.usage.insert((*name).to_owned(), None);
            }
            // The ratio comes last, so a row that has it was not cut within a count.
            (Table::Statistics(columns), [name, _, _, _, _, rest @ ..]) if is_name(name, 16) && !rest.is_empty() => {
                let [Some(entries_used), Some(entries_capacity), Some(elements_used), Some(elements_capacity)] =
                    columns.map(|column| words.get(column).copied().and_then(integer))
                else {
                    return Err(UNKNOWN);
                };
                if entries_used > entries_capacity || elements_used > elements_capacity {
                    return Err("more is in use than is allocated");
                }
                self.usage.insert(
                    (*name).to_owned(),
                    Some(QueueUsage { entries_used, entries_capacity, elements_used, elements_capacity }),
                );
            }
            (Table::Status(_), _) if may_be_cut => return Err("the text ends in this line, which may be cut short"),
            (Table::Status(open), [name, "MSGQ" | "EMHQ", status @ ..]) if is_name(name, 16) => {
                self.status
                    .insert((*name).to_owned(), QueueStatus(status.iter().map(|&word| word.to_owned()).collect()));
                *open = Some((*name).to_owned());
            }
            (Table::Status(Some(open)), more) => {
                self.status.entry(open.clone()).or_default().0.extend(more.iter().map(|&word| word.to_owned()))
            }
            _ => return Err(UNKNOWN),
        }
        Ok(())
    }
}

fn heading(words: &[&str]) -> Option<Table> {
    let ["STRUCTURE", titles @ ..] = words else { return None };
    let column = |title| titles.iter().position(|word| *word == title);
    match titles {
        ["NAME", "TYPE", "STATUS", ..] => Some(Table::Status(None)),
        _ => {
            Some(Table::Statistics([column("LEINUSE")?, column("LEALLOC")?, column("ELMINUSE")?, column("ELMALLOC")?]))
        }
    }
}

/// `*YYDDD/HHMMSS*` or `*YYYYDDD/HHMMSS*`.
fn is_time_stamp(word: &str) -> bool {
    let inside = word.strip_prefix('*').and_then(|word| word.strip_suffix('*')).and_then(|word| word.split_once('/'));
    inside.is_some_and(|(date, time)| {
        matches!(date.len(), 5 | 7) && time.len() == 6 && integer(date).and(integer(time)).is_some()
    })
}

/// Any IMS message but those that head a reply, echo a command or prompt for one.
fn is_rejection(id: &str) -> bool {
    let is_id =
        id.strip_prefix("DFS").is_some_and(|number| integer(number.trim_end_matches(['I', 'E', 'A', 'W'])).is_some());
    is_id && !["DFS000I", "DFS058I", "DFS996I", "DFS4444I", "DFS4445I"].contains(&id)
}
