//! Picks a few kinds of message out of a log that is still being written.
//!
//! The splitter cannot serve for that. Most logs do not mark a message's end, so it holds a message back, and all that
//! follow it, until much later text proves that it has ended. Here a message can be looked at while it is still open.

use std::collections::VecDeque;

use jiff::civil::DateTime;
use jiff::{SignedDuration, Timestamp};

use super::line::{Line, lines, lines_after};
use super::message_id::{connect_id, is_single_line, message_id, without_mark};
use super::prefix::{Prefix, split_prefix};

/// The messages that are picked have a few short lines. These limits keep the memory flat, whatever the log holds.
const MAX_OPEN_MESSAGES: usize = 256;
const MAX_LINES: usize = 12;
const MAX_LINE_CHARACTERS: usize = 512;
/// A message's lines are logged together, so one has ended when the log has moved on by this much.
const MAX_OPEN_TIME: SignedDuration = SignedDuration::from_mins(1);

/// A message with a wanted id.
#[derive(Clone)]
pub(crate) struct Picked {
    /// When it was logged, in the system's local time.
    pub(crate) logged: Option<DateTime>,
    /// What the caller said of the piece of text in which it began.
    pub(crate) arrived: Option<Timestamp>,
    first_line_number: u32,
    /// Without prefixes, and without the connect id.
    lines: Vec<String>,
    /// Its last line has no line end yet, so the last word may be cut short.
    is_cut: bool,
    connect_id: Option<String>,
    /// Whether a line without a prefix would belong to it.
    takes_bare_lines: bool,
}

impl Picked {
    /// A message that is known to be whole, if `wants` has a use for its id.
    pub(crate) fn whole(text: &str, wants: fn(&str) -> bool) -> Option<Self> {
        let mut lines = lines(text).filter(|line| !line.text.is_empty());
        let first_line = lines.next().filter(|line| wants(first_word(without_mark(line.text))))?;
        let mut message = Self::starting_with(first_line, None, None);
        for line in lines {
            message.push(line);
        }
        message.is_cut = false;
        Some(message)
    }

    fn starting_with(line: Line<'_>, logged: Option<DateTime>, arrived: Option<Timestamp>) -> Self {
        let mut message = Self {
            logged,
            arrived,
            first_line_number: line.number,
            lines: Vec::new(),
            is_cut: false,
            connect_id: None,
            takes_bare_lines: true,
        };
        message.push_first(line.with_text(without_mark(line.text)));
        message
    }

    pub(crate) fn id(&self) -> &str {
        first_word(self.lines.first().map_or("", String::as_str))
    }

    /// Each has the number of the message's first line.
    pub(crate) fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        self.lines.iter().enumerate().map(|(index, text)| Line {
            number: self.first_line_number,
            unterminated: self.is_cut && index + 1 == self.lines.len(),
            text,
        })
    }

    /// Its words, each followed by one blank. A last word that may be cut short has none.
    pub(crate) fn words(&self) -> String {
        let mut words = String::new();
        for word in self.lines.iter().flat_map(|line| line.split_ascii_whitespace()) {
            words.push_str(word);
            words.push(' ');
        }
        if self.is_cut {
            words.pop();
        }
        words
    }

    /// Adds the first line, or the part of it that had no room on the first record. Either may end in the connect id.
    fn push_first(&mut self, line: Line<'_>) {
        match connect_id(line.text) {
            Some(id) => {
                self.connect_id = Some(id.to_owned());
                self.push(line.with_text(line.text.strip_suffix(id).unwrap_or_default()));
            }
            None => self.push(line),
        }
    }

    fn push(&mut self, line: Line<'_>) {
        if self.lines.len() < MAX_LINES && !line.text.is_empty() {
            self.lines.push(line.text.trim_ascii().chars().take(MAX_LINE_CHARACTERS).collect());
            self.is_cut = line.unterminated;
        }
    }

    fn close(&mut self) {
        self.connect_id = None;
        self.takes_bare_lines = false;
    }

    fn has_ended(&self) -> bool {
        self.connect_id.is_none() && !self.takes_bare_lines
    }
}

#[derive(Clone)]
pub(crate) struct Picker {
    wants: fn(&str) -> bool,
    /// In the order in which they began. One that has ended waits behind one that has not, to keep that order.
    open: VecDeque<Picked>,
    /// Whether the last record with a prefix began the last of the open messages.
    may_spill: bool,
    lines: u32,
    last_logged: Option<DateTime>,
}

impl Picker {
    /// `wants` is asked about each message's id.
    pub(crate) fn new(wants: fn(&str) -> bool) -> Self {
        Self { wants, open: VecDeque::new(), may_spill: false, lines: 0, last_logged: None }
    }

    /// The time of the last line that had one, whether or not its message was wanted.
    pub(crate) fn last_logged(&self) -> Option<DateTime> {
        self.last_logged
    }

    /// The messages that have not been passed on yet, as they stand.
    pub(crate) fn open_messages(&self) -> impl Iterator<Item = &Picked> {
        self.open.iter()
    }

    /// Open messages stay open, since their other lines may be in the new file.
    pub(crate) fn count_lines_anew(&mut self) {
        self.lines = 0;
    }

    /// Takes the next lines, and passes on the messages that have ended.
    pub(crate) fn add(&mut self, text: &str, arrived: Option<Timestamp>, on_message: &mut dyn FnMut(&Picked)) {
        for line in lines_after(self.lines, text) {
            if !line.unterminated {
                self.lines = line.number;
            }
            if line.text.is_empty() {
                continue;
            }
            self.add_line(line, arrived);
            while self.open.front().is_some_and(Picked::has_ended) || self.open.len() > MAX_OPEN_MESSAGES {
                if let Some(message) = self.open.pop_front() {
                    on_message(&message);
                }
            }
        }
    }

    fn add_line(&mut self, line: Line<'_>, arrived: Option<Timestamp>) {
        let Some((prefix, text)) = split_prefix(line.text) else {
            self.add_bare_line(line, arrived);
            return;
        };
        let line = line.with_text(text);
        match prefix {
            Prefix::First { logged } | Prefix::Single { logged } => {
                self.note_time(logged);
                self.start_message(line, logged, arrived);
            }
            Prefix::Later { connect_id } => {
                self.add_later_line(line, connect_id);
            }
            Prefix::Last { connect_id } => {
                if let Some(message) = self.add_later_line(line, connect_id)
                    && !line.unterminated
                {
                    message.close();
                }
            }
            Prefix::Spill => {
                if self.may_spill
                    && let Some(message) = self.open.back_mut()
                {
                    message.push_first(line);
                }
            }
            Prefix::Response => self.add_bare_line(line, arrived),
        }
    }

    fn add_bare_line(&mut self, line: Line<'_>, arrived: Option<Timestamp>) {
        match message_id(line.text) {
            // A message goes on after a one-line message that interrupts it.
            Some(id) if is_single_line(id, line.text) && !(self.wants)(id) => {}
            Some(_) => self.start_message(line, None, arrived),
            None => {
                if let Some(message) = self.open.back_mut()
                    && message.takes_bare_lines
                {
                    message.push(line);
                }
            }
        }
    }

    fn add_later_line(&mut self, line: Line<'_>, connect_id: &str) -> Option<&mut Picked> {
        self.may_spill = false;
        let message = self.open.iter_mut().find(|message| message.connect_id.as_deref() == Some(connect_id))?;
        message.push(line);
        // In this log, a line without a prefix is a page heading or the like.
        message.takes_bare_lines = false;
        Some(message)
    }

    fn start_message(&mut self, line: Line<'_>, logged: Option<DateTime>, arrived: Option<Timestamp>) {
        if let Some(previous) = self.open.back_mut() {
            previous.takes_bare_lines = false;
        }
        // Connect ids are used in turn, so this ends any earlier message that had the same one.
        if let Some(id) = connect_id(line.text) {
            for message in self.open.iter_mut().filter(|message| message.connect_id.as_deref() == Some(id)) {
                message.close();
            }
        }
        self.may_spill = (self.wants)(first_word(without_mark(line.text)));
        if self.may_spill {
            self.open.push_back(Picked::starting_with(line, logged, arrived));
        }
    }

    fn note_time(&mut self, logged: Option<DateTime>) {
        let Some(time) = logged else { return };
        if self.last_logged == logged {
            return;
        }
        self.last_logged = logged;
        for message in &mut self.open {
            if message.logged.is_some_and(|began| time.duration_since(began).abs() > MAX_OPEN_TIME) {
                message.close();
            }
        }
    }
}

fn first_word(text: &str) -> &str {
    text.split_ascii_whitespace().next().unwrap_or_default()
}
