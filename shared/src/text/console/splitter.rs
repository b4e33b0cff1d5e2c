//! Sorts the lines of console output into messages, and passes each on once it has ended.

use jiff::civil::DateTime;

use super::connect_ids::ConnectIds;
use super::line::lines_after;
use super::message_id::{connect_id, expects_more_lines, is_chatter, is_single_line, message_id};
use super::pending::{MessageNumber, Pending};
use super::prefix::{Prefix, split_prefix};
use super::{Line, Message};

/// Takes each message, in the order in which they start. Blank lines are left out, and so is a log's chatter.
pub(crate) type OnMessage<'f> = &'f mut dyn FnMut(&Message<'_>);

/// Splits a whole text, without copying any of it.
pub(crate) fn for_each_message(text: &str, on_message: OnMessage<'_>) {
    Splitter::default().finish(text, on_message);
}

/// Splits a text that comes in pieces. It keeps only the messages that may have more lines, and those after them.
#[derive(Default)]
pub(crate) struct Splitter<'a> {
    pending: Pending<'a>,
    state: State,
}

#[derive(Default)]
struct State {
    /// The number of the last whole line.
    lines: u32,
    /// The message that a line without a prefix belongs to.
    current: Option<MessageNumber>,
    /// The last message, if it may have more lines. Its connect id may come on a record of its own.
    awaiting_connect_id: Option<MessageNumber>,
    connect_ids: ConnectIds,
    /// The first time in the text.
    first_logged: Option<DateTime>,
    /// Whether a message with its first line has been passed on.
    is_past_fragments: bool,
}

impl<'a> Splitter<'a> {
    /// Takes a piece that ends at a line end.
    pub(crate) fn add(mut self, piece: &'a str, on_message: OnMessage<'_>) -> Splitter<'static> {
        self.read(piece, on_message);
        Splitter { pending: self.pending.into_owned(), state: self.state }
    }

    /// Takes the last piece, which may end anywhere.
    pub(crate) fn finish(mut self, piece: &'a str, on_message: OnMessage<'_>) {
        self.read(piece, on_message);
        while self.pending.first().is_some() {
            self.pass_on_first(on_message);
        }
    }

    fn read(&mut self, piece: &'a str, on_message: OnMessage<'_>) {
        for line in lines_after(self.state.lines, piece) {
            if !line.unterminated {
                self.state.lines = line.number;
            }
            if line.text.is_empty() {
                continue;
            }
            self.add_line(line, piece);
            while self.first_has_ended() || self.pending.is_overfull() {
                self.pass_on_first(on_message);
            }
        }
    }

    fn add_line(&mut self, line: Line<'a>, piece: &'a str) {
        let Some((prefix, text)) = split_prefix(line.text) else {
            self.add_bare_line(line, piece);
            return;
        };
        let line = line.with_text(text);
        match prefix {
            Prefix::First { logged } => {
                let number = self.start_message(line, logged, piece);
                self.state.awaiting_connect_id = Some(number);
                self.note_connect_id(text);
                if self.state.current.is_none() || expects_more_lines(text) {
                    self.state.current = Some(number);
                }
            }
            // Such lines are most of a SYSLOG. One is needed only if lines without a prefix would have nothing to follow.
            Prefix::Single { logged } if self.state.current.is_some() && is_chatter(text) => {
                self.state.first_logged = self.state.first_logged.or(logged);
                self.state.awaiting_connect_id = None;
            }
            Prefix::Single { logged } => {
                let number = self.start_message(line, logged, piece);
                self.state.awaiting_connect_id = None;
                self.state.current = self.state.current.or(Some(number));
            }
            Prefix::Later { connect_id } => self.add_later_line(line, connect_id, piece),
            Prefix::Last { connect_id } => {
                self.add_later_line(line, connect_id, piece);
                self.state.connect_ids.end(connect_id);
            }
            Prefix::Spill => self.note_connect_id(text),
            Prefix::Response => self.add_bare_line(line, piece),
        }
    }

    /// Without a prefix, a line starts a message if it has an id, and otherwise continues the current one.
    fn add_bare_line(&mut self, line: Line<'a>, piece: &'a str) {
        match (message_id(line.text), self.state.current) {
            (None, Some(current)) => self.pending.add_line(current, line, piece),
            // The current message goes on after a one-line message that interrupts it.
            (Some(id), Some(_)) if is_single_line(id, line.text) => {
                self.start_message(line, None, piece);
            }
            _ => self.state.current = Some(self.start_message(line, None, piece)),
        }
    }

    fn add_later_line(&mut self, line: Line<'a>, connect_id: &str, piece: &'a str) {
        let number = match self.state.connect_ids.message_of(connect_id) {
            Some(number) => number,
            // The text begins in the middle of this message.
            None => {
                let number = self.pending.add(Message::new(None, None));
                self.state.connect_ids.start(connect_id, number);
                number
            }
        };
        self.pending.add_line(number, line, piece);
    }

    fn start_message(&mut self, line: Line<'a>, logged: Option<DateTime>, piece: &'a str) -> MessageNumber {
        self.state.first_logged = self.state.first_logged.or(logged);
        let number = self.pending.add(Message::new(message_id(line.text), logged));
        self.pending.add_line(number, line, piece);
        number
    }

    /// If `text` ends in a connect id, sends later lines with that id to the message that awaits one.
    fn note_connect_id(&mut self, text: &str) {
        if let Some(number) = self.state.awaiting_connect_id
            && let Some(id) = connect_id(text)
        {
            self.state.connect_ids.start(id, number);
        }
    }

    fn first_has_ended(&self) -> bool {
        let Some((number, message)) = self.pending.first() else { return false };
        let state = &self.state;
        let awaits_time = self.is_leading_fragment(message) && state.first_logged.is_none();
        !awaits_time
            && state.current != Some(number)
            && state.awaiting_connect_id != Some(number)
            && !state.connect_ids.is_open(number)
    }

    fn is_leading_fragment(&self, message: &Message<'_>) -> bool {
        !self.state.is_past_fragments && message.logged.is_none() && message.id().is_none()
    }

    fn pass_on_first(&mut self, on_message: OnMessage<'_>) {
        let Some((number, mut message)) = self.pending.take_first() else { return };
        // An extract of a log may begin in the middle of messages. They are no newer than the first whole one.
        if self.is_leading_fragment(&message) {
            message.logged = self.state.first_logged;
        } else {
            self.state.is_past_fragments = true;
        }
        self.state.current.take_if(|current| *current == number);
        self.state.awaiting_connect_id.take_if(|awaiting| *awaiting == number);
        self.state.connect_ids.end_message(number);
        on_message(&message);
    }
}
