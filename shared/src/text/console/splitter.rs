//! Sorts the lines of console output into messages.

use foldhash::HashMap;
use jiff::civil::DateTime;

use super::message_id::{connect_id, expects_more_lines, is_single_line, message_id};
use super::prefix::{Prefix, split_prefix};
use super::{Line, Message, lines};

/// The messages in `text`, in the order in which they start. Blank lines are left out.
pub(crate) fn messages(text: &str) -> Vec<Message<'_>> {
    let mut splitter = Splitter { input: text, ..Splitter::default() };
    for line in lines(text) {
        if !line.text.is_empty() {
            splitter.add_line(line);
        }
    }
    let mut messages = splitter.messages;
    date_leading_fragments(&mut messages);
    messages
}

/// An extract of a log may begin in the middle of messages. They are no newer than the first whole one, and get its time.
fn date_leading_fragments(messages: &mut [Message<'_>]) {
    let first_logged = messages.iter().find_map(|message| message.logged);
    for message in messages {
        if message.logged.is_some() || message.id.is_some() {
            break;
        }
        message.logged = first_logged;
    }
}

/// The numbers in its fields are indexes into `messages`.
#[derive(Default)]
struct Splitter<'a> {
    input: &'a str,
    messages: Vec<Message<'a>>,
    /// The message that a line without a prefix belongs to.
    current: Option<usize>,
    /// The last message, if it may have more lines. Its connect id may come on a record of its own.
    awaiting_connect_id: Option<usize>,
    /// The messages that have not ended. In a log their lines are mixed, and only the connect id tells them apart.
    by_connect_id: HashMap<&'a str, usize>,
}

impl<'a> Splitter<'a> {
    fn add_line(&mut self, line: Line<'a>) {
        let Some((prefix, text)) = split_prefix(line.text) else {
            self.add_bare_line(line);
            return;
        };
        let line = line.with_text(text);
        match prefix {
            Prefix::First { logged } => {
                let index = self.start_message(line, logged);
                self.awaiting_connect_id = Some(index);
                self.note_connect_id(text);
                if expects_more_lines(text) || self.current.is_none() {
                    self.current = Some(index);
                }
            }
            Prefix::Single { logged } => {
                let index = self.start_message(line, logged);
                self.awaiting_connect_id = None;
                self.current = self.current.or(Some(index));
            }
            Prefix::Later { connect_id } => self.add_later_line(line, connect_id),
            Prefix::Last { connect_id } => {
                self.add_later_line(line, connect_id);
                self.by_connect_id.remove(connect_id);
            }
            Prefix::Spill => self.note_connect_id(text),
            Prefix::Response => self.add_bare_line(line),
        }
    }

    /// Without a prefix, a line starts a message if it has an id, and otherwise continues the current one.
    fn add_bare_line(&mut self, line: Line<'a>) {
        match (message_id(line.text), self.current) {
            (None, Some(current)) => self.messages[current].push(line, self.input),
            // The current message goes on after a one-line message that interrupts it.
            (Some(id), Some(_)) if is_single_line(id, line.text) => {
                self.start_message(line, None);
            }
            _ => self.current = Some(self.start_message(line, None)),
        }
    }

    fn add_later_line(&mut self, line: Line<'a>, connect_id: &'a str) {
        let index = *self.by_connect_id.entry(connect_id).or_insert(self.messages.len());
        if index == self.messages.len() {
            // The text begins in the middle of this message.
            self.messages.push(Message::new(None, None));
        }
        self.messages[index].push(line, self.input);
    }

    /// Adds a message with its first line, and returns its index.
    fn start_message(&mut self, line: Line<'a>, logged: Option<DateTime>) -> usize {
        let mut message = Message::new(message_id(line.text), logged);
        message.push(line, self.input);
        self.messages.push(message);
        self.messages.len() - 1
    }

    /// If `text` ends in a connect id, sends later lines with that id to the message that awaits one.
    fn note_connect_id(&mut self, text: &'a str) {
        if let Some(index) = self.awaiting_connect_id
            && let Some(id) = connect_id(text)
        {
            self.by_connect_id.insert(id, index);
        }
    }
}
