//! The reports of DISPLAY USAGE, LOG and CHINIT, each of which is about one queue manager.
//!
//! We know their layouts only from memory, so lines are split at blanks and not by column.

use super::status::share_of_percent;
use super::{LogStatus, MAX_STRUCTURE_NAME, Replies, SmdsBuffers, SmdsSpace, StructureStatus};
use crate::number::{integer, is_percent_of};
use crate::size::Size;
use crate::statement::value::is_name;
use crate::text::console::{Line, Message};

/// The id of the message that names the queue sharing group.
pub(super) const GROUP_NAME: &str = "CSQX002I";

/// The messages that we read.
#[derive(Clone, Copy)]
pub(super) enum Report {
    Smds(SmdsTable),
    LogParameters,
    LogStatus,
    Adapters,
    GroupName,
}

/// The two tables about shared message data sets (SMDS). Each has a row for each structure.
#[derive(Clone, Copy)]
pub(super) enum SmdsTable {
    Space,
    Buffers,
}

impl Report {
    pub(super) fn of_message(id: &str, first_line: &str) -> Option<Self> {
        match id {
            "CSQE280I" => Some(Self::Smds(SmdsTable::Space)),
            "CSQE285I" => Some(Self::Smds(SmdsTable::Buffers)),
            // DISPLAY SYSTEM and DISPLAY ARCHIVE use this id too.
            "CSQJ322I" if first_line.contains("LOG report") => Some(Self::LogParameters),
            "CSQJ370I" => Some(Self::LogStatus),
            "CSQX831I" => Some(Self::Adapters),
            GROUP_NAME => Some(Self::GroupName),
            _ => None,
        }
    }

    /// Adds a message of this kind to `replies`.
    pub(super) fn read(self, message: &Message<'_>, queue_manager: &str, replies: &mut Replies) {
        let mut lines = message.lines();
        let Some(first_line) = lines.next() else { return };
        match self {
            Self::Smds(table) => read_smds_table(table, lines, queue_manager, replies),
            Self::LogParameters => {
                read_log_parameters(lines, replies.logs.entry(queue_manager.to_owned()).or_default())
            }
            Self::LogStatus => read_log_status(lines, replies.logs.entry(queue_manager.to_owned()).or_default()),
            Self::Adapters => {
                if let Some(started) = started_adapters(first_line.text) {
                    replies.adapters.insert(queue_manager.to_owned(), started);
                }
            }
            Self::GroupName => replies.group = group_name(first_line).map(str::to_owned),
        }
    }
}

/// The number in `... 8 adapter subtasks started`.
fn started_adapters(line: &str) -> Option<u64> {
    let before = line.split(" adapter").next()?;
    integer(before.rsplit(' ').next()?)
}

/// The name that ends the line, unless it may be cut short.
fn group_name(line: Line<'_>) -> Option<&str> {
    let name = line.text.rsplit(' ').next()?;
    if is_name(name, 4) && !line.unterminated { Some(name) } else { None }
}

fn read_smds_table<'a>(
    table: SmdsTable,
    lines: impl Iterator<Item = Line<'a>>,
    queue_manager: &str,
    replies: &mut Replies,
) {
    for line in lines.take_while(|line| !line.text.contains("End of")) {
        let words: Vec<&str> = line.text.trim_start_matches([' ', '_']).split_ascii_whitespace().collect();
        let [name, cells @ ..] = &words[..] else { continue };
        // Headings are in mixed case, and a data set that is not open has words in place of numbers.
        if !is_name(name, MAX_STRUCTURE_NAME) || !starts_with_number(cells) {
            continue;
        }
        let structure = replies.structures.entry((*name).to_owned()).or_default();
        if let Err(cause) = read_smds_row(table, cells, queue_manager, structure) {
            replies.unread.note(line, cause);
        }
    }
}

fn starts_with_number(cells: &[&str]) -> bool {
    cells.first().is_some_and(|cell| cell.starts_with(|first: char| first.is_ascii_digit()))
}

fn read_smds_row(
    table: SmdsTable,
    cells: &[&str],
    queue_manager: &str,
    structure: &mut StructureStatus,
) -> Result<(), &'static str> {
    const BAD_ROW: &str = "the row does not fit its heading, or disagrees with itself";
    match table {
        SmdsTable::Space => {
            structure.smds_space.insert(queue_manager.to_owned(), smds_space(cells).ok_or(BAD_ROW)?);
        }
        SmdsTable::Buffers => {
            structure.smds_buffers.insert(queue_manager.to_owned(), smds_buffers(cells).ok_or(BAD_ROW)?);
        }
    }
    Ok(())
}

/// `None` also if the row's percentage disagrees with its counts.
fn smds_space(cells: &[&str]) -> Option<SmdsSpace> {
    let [messages, _all_blocks, data_blocks, used_blocks, used_percent, ..] = cells else { return None };
    let blocks_used = integer(used_blocks)?;
    let blocks_capacity = integer(data_blocks)?;
    if blocks_used > blocks_capacity || !is_percent_of(percent(used_percent)?, blocks_used, blocks_capacity) {
        return None;
    }
    Some(SmdsSpace { messages: integer(messages)?, blocks_used, blocks_capacity })
}

fn smds_buffers(cells: &[&str]) -> Option<SmdsBuffers> {
    let [block_size, total, used, _saved, _empty, _reads_saved, lowest_free, waited, ..] = cells else { return None };
    Some(SmdsBuffers {
        block_size: Size::from_policy(block_size)?,
        capacity: integer(total)?,
        used: integer(used)?,
        lowest_free: lowest_free.parse().ok()?,
        waited: percent(waited)? as f64 / 100.0,
    })
}

fn percent(word: &str) -> Option<u64> {
    integer(word.strip_suffix('%')?)
}

/// Each row has a parameter and its initial value, and then any value from SET LOG, which overrides it.
fn read_log_parameters<'a>(lines: impl Iterator<Item = Line<'a>>, log: &mut LogStatus) {
    for line in lines.filter(|line| !line.unterminated) {
        let mut words = line.text.split_ascii_whitespace();
        let (Some(parameter), Some(value)) = (words.next(), words.next_back()) else { continue };
        match (parameter, value) {
            ("MAXARCH", _) => log.max_archives = integer(value),
            ("OFFLOAD", "YES" | "NO") => log.archiving = Some(value == "YES"),
            ("TWOACTV", "YES" | "NO") => log.dual = Some(value == "YES"),
            _ => {}
        }
    }
}

fn read_log_status<'a>(lines: impl Iterator<Item = Line<'a>>, log: &mut LogStatus) {
    for line in lines.filter(|line| !line.unterminated) {
        let words: Vec<&str> = line.text.split_ascii_whitespace().collect();
        match words[..] {
            // The row for the first copy of the log.
            ["1", percent_full, _, ..] => log.current_used = integer(percent_full).and_then(share_of_percent),
            ["Latest", address] => log.written = relative_byte_address(address),
            ["Full", "logs", .., awaiting, "of", all] => {
                log.awaiting_offload = integer(awaiting);
                log.active_logs = integer(all);
            }
            _ => {}
        }
    }
}

/// Reads `RBA=` and a position in the log, of 6 or 8 bytes in hexadecimal.
fn relative_byte_address(word: &str) -> Option<u64> {
    let digits = word.strip_prefix("RBA=")?;
    if !matches!(digits.len(), 12 | 16) {
        return None;
    }
    u64::from_str_radix(digits, 16).ok()
}
