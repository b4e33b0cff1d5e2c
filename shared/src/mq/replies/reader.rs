//! Sorts MQ's messages by what they say, and follows whether each command has ended or failed.

use jiff::civil::DateTime;

use super::{Replies, objects, reports};
use crate::text::console::{self, Message};
use crate::text::excerpt;

/// The command server's message with a return code and a reason code. It starts each set of messages.
const RETURN_CODES: &str = "CSQN205I";
const MAX_FAILURE_CHARACTERS: usize = 120;

/// Reads the messages in `text`, except those that were logged before `since`.
pub(super) fn read(text: &str, queue_manager: Option<&str>, since: Option<DateTime>) -> Replies {
    let messages = console::messages(text);
    let mut reader = Reader { replies: Replies::default(), queue_manager, another_set_follows: false };
    // A log may hold the reports of several queue managers, and one name cannot stand for them all.
    if queue_manager.is_some() && has_reports_of_several(&messages) {
        reader.queue_manager = None;
    }
    for message in &messages {
        // The group's name does not go out of date.
        if !message.is_before(since) || message.id == Some(reports::GROUP_NAME) {
            reader.read_message(message);
        }
    }
    let mut replies = reader.replies;
    replies.queues.retain(|_, queue| queue.is_shared);
    replies
}

struct Reader<'a> {
    replies: Replies,
    /// The name to file reports under. Without it, the command prefix is used.
    queue_manager: Option<&'a str>,
    /// The last return codes said that another set of messages follows, as when a command goes to the whole group.
    another_set_follows: bool,
}

impl Reader<'_> {
    fn read_message(&mut self, message: &Message<'_>) {
        let Some(id) = message.id else { return };
        let Some(first_line) = message.first_line() else { return };
        match id {
            RETURN_CODES => self.read_return_codes(first_line.text),
            // Normal completion.
            "CSQ9022I" => self.replies.complete = Some(!self.another_set_follows),
            "CSQ9023E" | "CSQ9016E" | "CSQ3106E" | "CSQM090E" => self.read_failure(first_line.text),
            // How many objects were found, that none was, or that the command was accepted.
            "CSQM293I" | "CSQM297I" | "CSQM137I" => self.replies.complete = Some(false),
            _ if id == "CSQM201I" || id.starts_with("CSQM4") => {
                objects::read(message, &mut self.replies);
                self.replies.complete = Some(false);
            }
            _ => {
                let Some(report) = reports::Report::of_message(id, first_line.text) else { return };
                let queue_manager = self.queue_manager.unwrap_or_else(|| command_prefix(message));
                report.read(message, queue_manager, &mut self.replies);
                self.replies.complete = Some(false);
            }
        }
        if shows_data(id) {
            self.replies.logged = message.logged.or(self.replies.logged);
            self.replies.first_logged = self.replies.first_logged.or(message.logged);
        }
    }

    /// A return code of 0 with a reason of 0 is success, and with a reason of 4 success so far. All else is failure.
    fn read_return_codes(&mut self, line: &str) {
        let return_code = code_after(line, "RETURN=");
        let reason = code_after(line, "REASON=");
        let has_succeeded = return_code == Some(0) && matches!(reason, Some(0 | 4));
        self.another_set_follows = has_succeeded && reason == Some(4);
        self.replies.complete = Some(!has_succeeded);
        if !has_succeeded && self.replies.failure.is_none() {
            self.replies.failure = Some(excerpt(&single_spaced(line)));
        }
    }

    /// Keeps the first failure, unless that was only return codes, which say less than this message does.
    fn read_failure(&mut self, line: &str) {
        if self.replies.failure.as_ref().is_none_or(|earlier| earlier.starts_with(RETURN_CODES)) {
            self.replies.failure = Some(single_spaced(line).chars().take(MAX_FAILURE_CHARACTERS).collect());
        }
        self.replies.complete = Some(true);
    }
}

/// Whether a message's time is that of some data. Every command gets the other messages, even one that shows nothing.
fn shows_data(id: &str) -> bool {
    const ROUTINE_ID_STARTS: [&str; 6] = ["CSQN", "CSQ9", "CSQ3", "CSQM0", "CSQM1", "CSQX0"];
    !ROUTINE_ID_STARTS.iter().any(|start| id.starts_with(start))
}

/// Whether the reports among the messages have more than one command prefix.
fn has_reports_of_several(messages: &[Message<'_>]) -> bool {
    let mut prefixes = messages.iter().filter(|message| is_part_of_report(message)).map(command_prefix);
    let Some(first) = prefixes.next() else { return false };
    prefixes.any(|prefix| prefix != first)
}

/// Whether a message is from DISPLAY USAGE, LOG or CHINIT, which are about one queue manager.
fn is_part_of_report(message: &Message<'_>) -> bool {
    const REPORT_ID_STARTS: [&str; 3] = ["CSQE28", "CSQJ3", "CSQX83"];
    message.id.is_some_and(|id| REPORT_ID_STARTS.iter().any(|start| id.starts_with(start)))
}

/// The word after a message's id, without its signs. It is usually the queue manager's name: `+MQ1A` gives `MQ1A`.
fn command_prefix<'a>(message: &Message<'a>) -> &'a str {
    let word = message.first_line().and_then(|line| line.text.split_ascii_whitespace().nth(1));
    word.unwrap_or_default().trim_matches(|character: char| !character.is_ascii_alphanumeric())
}

/// The eight hexadecimal digits after `label`.
fn code_after(line: &str, label: &str) -> Option<u32> {
    let (_, rest) = line.split_once(label)?;
    u32::from_str_radix(rest.trim_start().get(..8)?, 16).ok()
}

fn single_spaced(text: &str) -> String {
    let parts = text.split(|character: char| character.is_whitespace() || character.is_control());
    let words: Vec<&str> = parts.filter(|word| !word.is_empty()).collect();
    words.join(" ")
}
