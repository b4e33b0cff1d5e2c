//! Finds the tables in IMS's replies, and reads their rows.
//!
//! A reply is a heading, rows, and a time stamp. On a z/OS console it comes either as one DFS4444I message, or with
//! each line as a DFS000I message that ends in the id of the IMS that wrote it.

use jiff::civil::DateTime;

use super::{QueueStatus, QueueUsage, Replies};
use crate::number::integer;
use crate::statement::value::is_name;
use crate::text::console::{self, Line, Message};
use crate::text::excerpt;

const NOT_UNDERSTOOD: &str = "not understood";

/// Reads the replies in `text`, except those that were logged before `since`.
pub(super) fn read(text: &str, since: Option<DateTime>) -> Replies {
    let mut reader = Reader::default();
    for message in console::messages(text) {
        if !message.is_before(since) {
            reader.read_message(&message);
        }
    }
    reader.finish()
}

#[derive(Default)]
struct Reader<'a> {
    replies: Replies,
    /// The table whose heading has been read, and whose time stamp has not.
    table: Option<Table>,
    /// The IMS whose DFS000I lines make up that table. Another one may be writing to the same console.
    ims_id: Option<&'a str>,
    /// The last line ended in a comma, so more status words are to come.
    expects_more_status: bool,
}

enum Table {
    Statistics(CountColumns),
    Status {
        /// The structure of the last row, whose status words may go on in the next line.
        last_structure: Option<String>,
    },
}

/// Where each count is among a row's words.
#[derive(Clone, Copy)]
struct CountColumns {
    entries_used: usize,
    entries_capacity: usize,
    elements_used: usize,
    elements_capacity: usize,
}

impl<'a> Reader<'a> {
    fn read_message(&mut self, message: &Message<'a>) {
        match message.id {
            None => {}
            Some("DFS4444I") => self.table = None,
            Some("DFS000I") => {
                let ims_id = message.first_line().and_then(|line| line.text.rsplit(' ').next());
                if self.table.is_none() {
                    self.ims_id = ims_id;
                } else if self.ims_id.is_some() && ims_id != self.ims_id {
                    return;
                }
            }
            // Between tables, another message of IMS may be a rejection.
            Some(id) if id.starts_with("DFS") && self.table.is_none() => {}
            Some(_) => return,
        }

        let mut lines = message.lines();
        while let Some(mut line) = lines.next() {
            let mut text = line.text.to_owned();
            while is_continued(line)
                && let Some(next) = lines.next()
            {
                text.push_str(next.text.trim_ascii_start().trim_start_matches('+'));
                line = next;
            }
            self.read_line(line.with_text(&text), message.logged);
            self.expects_more_status = text.ends_with(',');
        }
    }

    fn read_line(&mut self, line: Line<'_>, logged: Option<DateTime>) {
        let unmarked = line.text.trim_start_matches([' ', '+']);
        let all_words: Vec<&str> = unmarked.split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect();
        if all_words.first().is_some_and(|word| is_rejection(word)) {
            self.replies.rejection = Some(excerpt(line.text));
            return;
        }
        let words = without_ids(&all_words);
        let Some(first_word) = words.first() else { return };
        if let Some(table) = table_of_heading(words) {
            self.open_table(table, logged);
        } else if is_time_stamp(first_word) {
            self.close_table();
        } else if let Err(cause) = self.read_row(words, line) {
            self.replies.unread.note(line, cause);
        }
    }

    fn open_table(&mut self, table: Table, logged: Option<DateTime>) {
        let replies = &mut self.replies;
        // Both kinds of row are reported under one time, so one kind must not be much older than the other.
        if let Some(now) = logged
            && let Some(before) = replies.logged
            && now.duration_since(before).as_hours() >= 1
        {
            match table {
                Table::Statistics(_) => replies.status.clear(),
                Table::Status { .. } => replies.usage.clear(),
            }
        }
        replies.complete = Some(false);
        replies.rejection = None;
        replies.logged = logged;
        replies.first_logged = replies.first_logged.or(logged);
        self.table = Some(table);
    }

    fn close_table(&mut self) {
        if self.table.is_some() {
            self.replies.complete = Some(true);
        }
        self.table = None;
    }

    /// Adds a row to the open table, or says why it was skipped. Lines outside a table are ignored.
    fn read_row(&mut self, words: &[&str], line: Line<'_>) -> Result<(), &'static str> {
        let Some(table) = &mut self.table else { return Ok(()) };
        if words.ends_with(&["IS", "INVALID"]) {
            return Err("IMS does not know this structure");
        }
        match table {
            Table::Statistics(columns) => read_statistics_row(words, *columns, &mut self.replies),
            Table::Status { .. } if line.unterminated => Err("the text ends in this line, which may be cut short"),
            Table::Status { last_structure } => read_status_row(words, last_structure, &mut self.replies),
        }
    }

    fn finish(mut self) -> Replies {
        // The text stops within a structure's status, and the missing words might change its meaning.
        if self.expects_more_status
            && let Some(Table::Status { last_structure: Some(name) }) = &self.table
        {
            self.replies.status.remove(name);
        }
        self.replies
    }
}

fn read_statistics_row(words: &[&str], columns: CountColumns, replies: &mut Replies) -> Result<(), &'static str> {
    let [name, cells @ ..] = words else { return Err(NOT_UNDERSTOOD) };
    if !is_name(name, 16) {
        return Err(NOT_UNDERSTOOD);
    }
    let is_allocated = !cells.starts_with(&["N/A"; 4]);
    let usage = if is_allocated { Some(read_counts(words, columns)?) } else { None };
    replies.usage.insert((*name).to_owned(), usage);
    if let Some(logged) = replies.logged {
        replies.usage_logged.insert((*name).to_owned(), logged);
    }
    Ok(())
}

fn read_counts(words: &[&str], columns: CountColumns) -> Result<QueueUsage, &'static str> {
    // A row is a name, four counts and a ratio. One that has the ratio was not cut within a count.
    if words.len() < 6 {
        return Err(NOT_UNDERSTOOD);
    }
    let usage = QueueUsage {
        entries_used: count_at(words, columns.entries_used)?,
        entries_capacity: count_at(words, columns.entries_capacity)?,
        elements_used: count_at(words, columns.elements_used)?,
        elements_capacity: count_at(words, columns.elements_capacity)?,
    };
    if usage.entries_used > usage.entries_capacity || usage.elements_used > usage.elements_capacity {
        return Err("more is in use than is allocated");
    }
    Ok(usage)
}

fn count_at(words: &[&str], column: usize) -> Result<u64, &'static str> {
    words.get(column).and_then(|word| integer(word)).ok_or(NOT_UNDERSTOOD)
}

/// Reads a structure's name, type and status words, or more words for `last_structure`.
fn read_status_row(
    words: &[&str],
    last_structure: &mut Option<String>,
    replies: &mut Replies,
) -> Result<(), &'static str> {
    if let [name, "MSGQ" | "EMHQ", status @ ..] = words
        && is_name(name, 16)
    {
        replies.status.insert((*name).to_owned(), QueueStatus(status.iter().map(|&word| word.to_owned()).collect()));
        *last_structure = Some((*name).to_owned());
        return Ok(());
    }
    let name = last_structure.clone().ok_or(NOT_UNDERSTOOD)?;
    let QueueStatus(status) = replies.status.entry(name).or_default();
    status.extend(words.iter().map(|&word| word.to_owned()));
    Ok(())
}

/// A `+` at the start of a line means that the next one goes on with it, unless it only marks an IMS message.
fn is_continued(line: Line<'_>) -> bool {
    line.text.trim_ascii_start().starts_with('+') && !line.text.contains("DFS")
}

/// A line's words without what its route added: DFS000I and the IMS's id, and the format id that programs receive.
fn without_ids<'w>(words: &'w [&'w str]) -> &'w [&'w str] {
    let words = match words {
        ["DFS000I", text @ .., _ims_id] => text,
        all => all,
    };
    match words {
        ["S30" | "S31" | "S32" | "S51" | "S71" | "S72" | "X99", text @ ..] => text,
        all => all,
    }
}

/// The table that starts with these words, if they are a heading.
fn table_of_heading(words: &[&str]) -> Option<Table> {
    // The two words of `STRUCTURE NAME` head one column, so without the first each title is over its cell.
    let ["STRUCTURE", titles @ ..] = words else { return None };
    if titles.starts_with(&["NAME", "TYPE", "STATUS"]) {
        return Some(Table::Status { last_structure: None });
    }
    Some(Table::Statistics(CountColumns {
        entries_used: column_of(titles, "LEINUSE")?,
        entries_capacity: column_of(titles, "LEALLOC")?,
        elements_used: column_of(titles, "ELMINUSE")?,
        elements_capacity: column_of(titles, "ELMALLOC")?,
    }))
}

fn column_of(titles: &[&str], wanted: &str) -> Option<usize> {
    titles.iter().position(|title| *title == wanted)
}

/// Whether a word is `*YYDDD/HHMMSS*` or `*YYYYDDD/HHMMSS*`, which ends every reply.
pub(super) fn is_time_stamp(word: &str) -> bool {
    let Some(inside) = word.strip_prefix('*').and_then(|rest| rest.strip_suffix('*')) else { return false };
    let Some((date, time)) = inside.split_once('/') else { return false };
    matches!(date.len(), 5 | 7) && time.len() == 6 && integer(date).is_some() && integer(time).is_some()
}

/// Whether a word is the id of an IMS message, other than those that head a reply, echo a command or prompt for one.
fn is_rejection(word: &str) -> bool {
    const ROUTINE_MESSAGES: [&str; 5] = ["DFS000I", "DFS058I", "DFS996I", "DFS4444I", "DFS4445I"];
    let Some(number) = word.strip_prefix("DFS") else { return false };
    integer(number.trim_end_matches(['I', 'E', 'A', 'W'])).is_some() && !ROUTINE_MESSAGES.contains(&word)
}
