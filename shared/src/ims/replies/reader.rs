//! Finds the tables in IMS's replies, and reads their rows.
//!
//! A reply is a heading, rows, and a time stamp. On a z/OS console it comes either as one DFS4444I message, or with
//! each line as a DFS000I message that ends in the id of the IMS that wrote it.

use jiff::civil::DateTime;

use super::lines::{
    Table, is_continued, is_rejection, is_time_stamp, read_statistics_row, read_status_row, table_of_heading,
    time_of_stamp, without_ids,
};
use super::{QueueStatus, QueueUsage, Replies};
use crate::text::console::{Line, Message, Recency, earliest};
use crate::text::excerpt;

#[derive(Default)]
pub(crate) struct Reader {
    recency: Recency,
    replies: Replies,
    /// The table whose heading has been read, and whose time stamp has not.
    table: Option<Table>,
    /// The IMS whose DFS000I lines make up that table. Another one may be writing to the same console.
    ims_id: Option<String>,
    /// When that table was logged.
    table_logged: Option<DateTime>,
    /// Whether no newer table has been read.
    is_newest_table: bool,
    /// The last line ended in a comma, so more status words are to come.
    expects_more_status: bool,
    /// The open table's rows. Outside a log, only the time stamp after them tells whether they are the newest.
    rows: Vec<Row>,
    /// Every row of `/CQQUERY` since the last [`take_sightings`](Self::take_sightings). `None` if nobody wants them.
    sightings: Option<Vec<Sighting>>,
}

/// A row of `/CQQUERY`, however old it is.
pub(crate) struct Sighting {
    pub(crate) structure: String,
    pub(crate) usage: Option<QueueUsage>,
    pub(crate) at: Option<DateTime>,
}

enum Row {
    Usage { structure: String, usage: Option<QueueUsage> },
    Status { structure: String, words: Vec<String>, is_continuation: bool },
}

impl Reader {
    pub(crate) fn new(recency: Recency) -> Self {
        Self { recency, ..Self::default() }
    }

    pub(crate) fn keep_sightings(&mut self) {
        self.sightings = Some(Vec::new());
    }

    pub(crate) fn take_sightings(&mut self) -> Vec<Sighting> {
        self.sightings.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Ends a table that the text stops in, so that its rows are among the sightings.
    pub(crate) fn end_text(&mut self) {
        self.apply_rows(None);
    }

    pub(crate) fn add(&mut self, message: &Message<'_>) {
        if self.recency.is_too_old(message) {
            return;
        }
        match message.id() {
            // Most of a log has no id that we know. Outside a table, only a heading or a rejection matters.
            None if self.table.is_none() && !message.contains("STRUCTURE") && !message.contains("DFS") => return,
            None => {}
            Some("DFS4444I") => {
                self.apply_rows(None);
                self.table = None;
            }
            Some("DFS000I") => {
                let ims_id = message.first_line().and_then(|line| line.text.rsplit(' ').next());
                if self.table.is_none() {
                    self.ims_id = ims_id.map(str::to_owned);
                } else if self.ims_id.is_some() && ims_id != self.ims_id.as_deref() {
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
            self.read_line(line.with_text(&text), message);
            self.expects_more_status = text.ends_with(',');
        }
    }

    fn read_line(&mut self, line: Line<'_>, message: &Message<'_>) {
        let unmarked = line.text.trim_start_matches([' ', '+']);
        let all_words: Vec<&str> = unmarked.split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect();
        if all_words.first().is_some_and(|word| is_rejection(word)) {
            self.replies.rejection = Some(excerpt(line.text));
            return;
        }
        let words = without_ids(&all_words);
        let Some(first_word) = words.first() else { return };
        if let Some(table) = table_of_heading(words) {
            self.recency.note_if_in_future(message, &mut self.replies.unread);
            self.open_table(table, message.logged);
        } else if is_time_stamp(first_word) {
            self.apply_rows(time_of_stamp(first_word));
            self.close_table();
        } else if let Err(cause) = self.read_row(words, line) {
            self.replies.unread.note(line, cause);
        }
    }

    fn open_table(&mut self, table: Table, logged: Option<DateTime>) {
        self.apply_rows(None);
        let replies = &mut self.replies;
        self.table_logged = logged;
        self.is_newest_table = self.recency.admit(&["table"], logged);
        // Both kinds of row are reported under one time, so one kind must not be much older than the other.
        let is_far_from_newest =
            logged.zip(replies.logged).is_some_and(|(this, newest)| this.duration_since(newest).as_hours() != 0);
        if self.is_newest_table {
            match table {
                Table::Statistics(_) if is_far_from_newest => replies.status.clear(),
                Table::Status { .. } if is_far_from_newest => replies.usage.clear(),
                Table::Statistics(_) | Table::Status { .. } => {}
            }
            replies.complete = Some(false);
            replies.rejection = None;
            replies.logged = logged;
        } else if is_far_from_newest && matches!(table, Table::Status { .. }) {
            self.table = None;
            return;
        }
        replies.first_logged = earliest(replies.first_logged, logged);
        self.table = Some(table);
    }

    fn close_table(&mut self) {
        if self.table.is_some() && self.is_newest_table {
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
            Table::Statistics(columns) => {
                let (name, usage) = read_statistics_row(words, *columns)?;
                self.rows.push(Row::Usage { structure: name.to_owned(), usage });
            }
            Table::Status { .. } if line.unterminated => {
                return Err("the text ends in this line, which may be cut short");
            }
            Table::Status { last_structure } => {
                let row = read_status_row(words, last_structure)?;
                let words = row.words.iter().map(|&word| word.to_owned()).collect();
                self.rows.push(Row::Status { structure: row.structure, words, is_continuation: row.is_continuation });
            }
        }
        Ok(())
    }

    /// Keeps those of the table's rows that are the newest on their structure. `stamped` is IMS's own time.
    fn apply_rows(&mut self, stamped: Option<DateTime>) {
        let logged = self.table_logged;
        let time = logged.or(stamped);
        for row in std::mem::take(&mut self.rows) {
            match row {
                Row::Usage { structure, usage } => {
                    if let Some(sightings) = &mut self.sightings {
                        sightings.push(Sighting { structure: structure.clone(), usage, at: time });
                    }
                    if self.recency.admit(&["usage of", &structure], time) {
                        self.replies.usage_logged.extend(logged.map(|logged| (structure.clone(), logged)));
                        self.replies.usage.insert(structure, usage);
                    }
                }
                Row::Status { structure, words, is_continuation } => {
                    if self.recency.admit(&["status of", &structure], time) {
                        let QueueStatus(status) = self.replies.status.entry(structure).or_default();
                        if !is_continuation {
                            status.clear();
                        }
                        status.extend(words);
                    }
                }
            }
        }
    }

    pub(crate) fn finish(mut self) -> Replies {
        self.end_text();
        // The text stops within a structure's status, and the missing words might change its meaning.
        if self.expects_more_status
            && self.is_newest_table
            && let Some(Table::Status { last_structure: Some(name) }) = &self.table
        {
            self.replies.status.remove(name);
        }
        self.replies
    }
}
