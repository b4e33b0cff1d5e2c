//! One reader for MQ's replies, from the console and from the command server.

use std::collections::BTreeMap;

use jiff::civil::DateTime;
use serde_json::Value;

use super::{Backup, LogStatus, QueueStatus, StructureStatus, reports};
use crate::Size;
use crate::number::integer;
use crate::statement::value::is_name;
use crate::text::console::{self, Message};
use crate::text::{Unread, excerpt};

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Replies {
    /// By MQ's name for the structure.
    pub structures: BTreeMap<String, StructureStatus>,
    /// Shared queues only.
    pub queues: BTreeMap<String, QueueStatus>,
    /// By queue manager.
    pub logs: BTreeMap<String, LogStatus>,
    /// The channel initiator's adapters that were started, by queue manager.
    pub adapters: BTreeMap<String, u64>,
    /// The queue sharing group, where a message names it.
    pub group: Option<String>,
    /// `None` without a reply; else whether the last one has its completion message.
    pub complete: Option<bool>,
    /// The first message by which a command failed.
    pub failure: Option<String>,
    /// When the last reply to a display was logged, in the system's local time.
    pub logged: Option<DateTime>,
    /// When the first one that was read was logged.
    pub first_logged: Option<DateTime>,
    pub unread: Unread,
}

/// The lines in a JSON reply of mqweb's `runCommand`, of all its sets. `None` for other text.
pub fn rest_reply_text(json: &str) -> Option<String> {
    let reply: Value = serde_json::from_str(json).ok()?;
    let sets = reply["commandResponse"].as_array()?;
    let lines = sets
        .iter()
        .flat_map(|set| [&set["text"], &set["message"]])
        .filter_map(Value::as_array)
        .flatten()
        .filter_map(Value::as_str);
    Some(lines.flat_map(|line| [line, "\n"]).collect())
}

impl Replies {
    /// Reports do not name their queue manager. Without `queue_manager`, the command prefix stands for it.
    pub fn read(text: &str, queue_manager: Option<&str>) -> Self {
        Self::read_since(text, queue_manager, None)
    }

    /// Like [`read`](Self::read), but passes over what was logged before a local time.
    pub fn read_since(text: &str, queue_manager: Option<&str>, since: Option<DateTime>) -> Self {
        let from_json = text.trim_start().starts_with('{').then(|| rest_reply_text(text)).flatten();
        let mut replies = Self::default();
        let mut another_set_follows = false;
        let messages = console::messages(from_json.as_deref().unwrap_or(text));
        // A log may hold the reports of several members.
        let mut reporters = messages
            .iter()
            .filter(|message| {
                message.id.is_some_and(|id| ["CSQE28", "CSQJ3", "CSQX83"].iter().any(|start| id.starts_with(start)))
            })
            .map(prefix);
        let first_reporter = reporters.next();
        let queue_manager = queue_manager.filter(|_| reporters.all(|reporter| Some(reporter) == first_reporter));
        // The group's name does not age.
        for message in messages.iter().filter(|message| !message.is_before(since) || message.id == Some("CSQX002I")) {
            let (Some(id), Some(first)) = (message.id, message.first_line()) else { continue };
            let manager = queue_manager.unwrap_or_else(|| prefix(message));
            let has_ended = match id {
                "CSQN205I" => {
                    let code = |name| {
                        first
                            .text
                            .split_once(name)
                            .and_then(|(_, code)| u32::from_str_radix(code.trim_start().get(..8)?, 16).ok())
                    };
                    another_set_follows = (code("RETURN="), code("REASON=")) == (Some(0), Some(4));
                    let has_failed = !another_set_follows && (code("RETURN="), code("REASON=")) != (Some(0), Some(0));
                    replies.failure =
                        replies.failure.take().or_else(|| has_failed.then(|| excerpt(&single_spaced(first.text))));
                    has_failed
                }
                "CSQ9022I" => !another_set_follows,
                "CSQ9023E" | "CSQ9016E" | "CSQ3106E" | "CSQM090E" => {
                    // These say more than the return code before them.
                    let earlier = replies.failure.take().filter(|earlier| !earlier.starts_with("CSQN205I"));
                    replies.failure = earlier.or_else(|| Some(single_spaced(first.text).chars().take(120).collect()));
                    true
                }
                "CSQM293I" | "CSQM297I" | "CSQM137I" => false,
                _ if id == "CSQM201I" || id.starts_with("CSQM4") => {
                    replies.object(message);
                    false
                }
                _ if reports::read(id, manager, &Vec::from_iter(message.lines()), &mut replies) => false,
                _ => continue,
            };
            replies.complete = Some(has_ended);
            // Every command ends in these, also those that show nothing.
            if !["CSQN", "CSQ9", "CSQ3", "CSQM0", "CSQM1", "CSQX0"].iter().any(|start| id.starts_with(start)) {
                replies.logged = message.logged.or(replies.logged);
                replies.first_logged = replies.first_logged.or(message.logged);
            }
        }
        replies.queues.retain(|_, queue| queue.is_shared);
        replies
    }

    /// Whether a reply that is still arriving has its completion message, or has failed.
    pub fn has_ended(reply: &str) -> bool {
        ["CSQ9022I", "CSQ9023E", "CSQ9016E", "CSQ3106E"].iter().any(|id| reply.contains(id))
            && Self::read(reply, None).complete == Some(true)
    }

    pub fn is_empty(&self) -> bool {
        self.structures.is_empty() && self.queues.is_empty() && self.logs.is_empty() && self.adapters.is_empty()
    }

    fn object(&mut self, message: &Message<'_>) {
        let text = message.lines().map(|line| line.text).collect::<Vec<_>>().join(" ");
        let attributes = Attributes::of(&text);
        let named = |key| {
            attributes
                .text(key)
                .filter(|_| attributes.0.first().is_some_and(|(first, _)| *first == key) || key != "CFSTRUCT")
        };
        let understood = if let Some(name) = named("CFSTATUS") {
            is_name(name, 12)
                && structure_status(&attributes, message.logged, self.structures.entry(name.to_owned()).or_default())
                    .is_some()
        } else if let Some(name) = named("QUEUE").or_else(|| named("QSTATUS")) {
            queue_status(&attributes, &mut self.queues, name);
            true
        } else if let Some(name) = named("CFSTRUCT").filter(|name| is_name(name, 12)) {
            let structure = self.structures.entry(name.to_owned()).or_default();
            structure.recoverable = attributes.text("RECOVER").map(|value| value == "YES").or(structure.recoverable);
            true
        } else {
            true
        };
        if let Some(first) = message.first_line().filter(|_| !understood) {
            self.unread.note(first, "some attributes of this object were not understood");
        }
    }
}

/// The command prefix without its signs, which is usually the queue manager's name.
fn prefix<'a>(message: &Message<'a>) -> &'a str {
    let word = message.first_line().and_then(|line| line.text.split_ascii_whitespace().nth(1));
    word.unwrap_or_default().trim_matches(|character: char| !character.is_ascii_alphanumeric())
}

fn single_spaced(text: &str) -> String {
    text.split(|character: char| character.is_whitespace() || character.is_control())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

/// `KEY(value)` pairs, in order. One that was cut has no closing parenthesis, and is left out.
struct Attributes<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Attributes<'a> {
    fn of(text: &'a str) -> Self {
        let pairs = text.split_inclusive(')').filter_map(|pair| pair.strip_suffix(')')?.rsplit_once('('));
        Self(pairs.map(|(before, value)| (before.rsplit(' ').next().unwrap_or_default(), value.trim())).collect())
    }

    fn text(&self, key: &str) -> Option<&'a str> {
        self.0.iter().find(|(known, _)| *known == key).map(|(_, value)| *value).filter(|value| !value.is_empty())
    }

    fn number(&self, key: &str) -> Option<u64> {
        self.text(key).and_then(integer)
    }
}

fn structure_status(
    attributes: &Attributes<'_>,
    logged: Option<DateTime>,
    structure: &mut StructureStatus,
) -> Option<()> {
    let status = attributes.text("STATUS")?;
    let has_failed = matches!(status, "FAILED" | "INRECOVER");
    match attributes.text("TYPE").unwrap_or("SUMMARY") {
        "SUMMARY" => {
            (structure.has_summary, structure.summary_logged) = (true, logged);
            structure.failed = (status != "UNKNOWN").then_some(has_failed);
            // A structure that is not allocated reports zeros, which are not its size.
            let measured = |key| {
                attributes.number(key).filter(|_| attributes.number("ENTSMAX") != Some(0) && status != "NOTFOUND")
            };
            let (used, capacity) = (measured("ENTSUSED"), measured("ENTSMAX"));
            if used > capacity && capacity.is_some() {
                return None;
            }
            (structure.entries_used, structure.entries_capacity) = (used, capacity);
            structure.size =
                measured("SIZEMAX").and_then(|kilobytes| kilobytes.checked_mul(1 << 10)).map(Size::from_bytes);
            structure.storage_used =
                measured("SIZEUSED").filter(|&percent| percent <= 100).map(|percent| percent as f64 / 100.0);
        }
        "CONNECT" => _ = structure.connections.insert(attributes.text("QMNAME")?.to_owned(), status.to_owned()),
        "SMDS" => {
            _ = structure
                .smds_failed
                .insert(attributes.text("SMDS").or_else(|| attributes.text("QMNAME"))?.to_owned(), has_failed)
        }
        "BACKUP" => {
            structure.backup = Some(match attributes.text("BKUPDATE").zip(attributes.text("BKUPTIME")) {
                Some((date, time)) => {
                    let size = attributes
                        .number("BKUPSIZE")
                        .and_then(|megabytes| megabytes.checked_mul(1 << 20))
                        .map(Size::from_bytes);
                    Backup::Taken(
                        DateTime::strptime("%Y-%m-%d %H.%M.%S", format!("{date} {}", time.replace(':', "."))).ok()?,
                        size,
                    )
                }
                None if status == "NONE" => Backup::Never,
                None => return None,
            });
        }
        _ => return None,
    }
    Some(())
}

fn queue_status(attributes: &Attributes<'_>, queues: &mut BTreeMap<String, QueueStatus>, name: &str) {
    // A private queue may have a shared one's name.
    let disposition = attributes.text("QSGDISP");
    if disposition.is_some_and(|disposition| disposition != "SHARED") {
        return;
    }
    let queue = queues.entry(name.to_owned()).or_default();
    queue.is_shared |= disposition.is_some();
    queue.structure = attributes.text("CFSTRUCT").map(str::to_owned).or(queue.structure.take());
    for (field, key) in [
        (&mut queue.depth, "CURDEPTH"),
        (&mut queue.max_depth, "MAXDEPTH"),
        (&mut queue.input_handles, "IPPROCS"),
        (&mut queue.output_handles, "OPPROCS"),
    ] {
        *field = attributes.number(key).or(*field);
    }
}
