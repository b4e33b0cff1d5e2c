//! The reports of DISPLAY USAGE, LOG and CHINIT. Their layouts are recalled, so they are split at blanks.

use super::{LogStatus, Replies, SmdsBuffers, SmdsSpace};
use crate::Size;
use crate::number::integer;
use crate::statement::value::is_name;
use crate::text::console::Line;

/// Says whether the message is part of a report.
pub(super) fn read(id: &str, manager: &str, lines: &[Line<'_>], replies: &mut Replies) -> bool {
    let Some((first, body)) = lines.split_first() else { return false };
    match id {
        "CSQE280I" | "CSQE285I" => smds_rows(id == "CSQE280I", manager, body, replies),
        // DISPLAY SYSTEM and ARCHIVE share this id.
        "CSQJ322I" if first.text.contains("LOG report") => {
            log_parameters(body, replies.logs.entry(manager.to_owned()).or_default())
        }
        "CSQJ370I" => log_status(body, replies.logs.entry(manager.to_owned()).or_default()),
        "CSQX831I" => {
            let started = first.text.split(" adapter").next().and_then(|before| integer(before.rsplit(' ').next()?));
            replies.adapters.extend(started.map(|started| (manager.to_owned(), started)));
        }
        "CSQX002I" => {
            replies.group =
                first.text.rsplit(' ').next().filter(|name| is_name(name, 4) && !first.unterminated).map(str::to_owned)
        }
        _ => return false,
    }
    true
}

fn percent(word: &str) -> Option<u64> {
    integer(word.strip_suffix('%')?)
}

fn smds_rows(is_space: bool, manager: &str, lines: &[Line<'_>], replies: &mut Replies) {
    for &line in lines.iter().take_while(|line| !line.text.contains("End of")) {
        let words: Vec<_> = line.text.trim_start_matches([' ', '_']).split_ascii_whitespace().collect();
        // Headings are in mixed case, and a data set that is not open has words in place of numbers.
        let [name, cells @ ..] = &words[..] else { continue };
        if !is_name(name, 12)
            || !cells.first().is_some_and(|cell| cell.starts_with(|first: char| first.is_ascii_digit()))
        {
            continue;
        }
        let structure = replies.structures.entry((*name).to_owned()).or_default();
        let understood = if is_space {
            space(cells).map(|space| _ = structure.smds_space.insert(manager.to_owned(), space))
        } else {
            buffers(cells).map(|buffers| _ = structure.smds_buffers.insert(manager.to_owned(), buffers))
        };
        if understood.is_none() {
            replies.unread.note(line, "the row does not fit its heading, or disagrees with itself");
        }
    }
}

fn space(cells: &[&str]) -> Option<SmdsSpace> {
    let [messages, _total, data, used, share, ..] = cells else { return None };
    let space =
        SmdsSpace { messages: integer(messages)?, blocks_used: integer(used)?, blocks_capacity: integer(data)? };
    (crate::number::is_percent_of(percent(share)?, space.blocks_used, space.blocks_capacity)
        && space.blocks_used <= space.blocks_capacity)
        .then_some(space)
}

fn buffers(cells: &[&str]) -> Option<SmdsBuffers> {
    let [block_size, total, used, _saved, _empty, _reads_saved, lowest_free, waited, ..] = cells else { return None };
    Some(SmdsBuffers {
        block_size: Size::from_policy(block_size)?,
        capacity: integer(total)?,
        used: integer(used)?,
        lowest_free: lowest_free.parse().ok()?,
        waited: percent(waited)? as f64 / 100.0,
    })
}

fn log_parameters(lines: &[Line<'_>], log: &mut LogStatus) {
    for line in lines.iter().filter(|line| !line.unterminated) {
        let mut words = line.text.split_ascii_whitespace();
        // A SET value follows the initial one, and overrides it.
        match (words.next(), words.last()) {
            (Some("MAXARCH"), Some(value)) => log.max_archives = integer(value),
            (Some("OFFLOAD"), Some(value @ ("YES" | "NO"))) => log.archiving = Some(value == "YES"),
            (Some("TWOACTV"), Some(value @ ("YES" | "NO"))) => log.dual = Some(value == "YES"),
            _ => {}
        }
    }
}

fn log_status(lines: &[Line<'_>], log: &mut LogStatus) {
    for line in lines.iter().filter(|line| !line.unterminated) {
        match line.text.split_ascii_whitespace().collect::<Vec<_>>()[..] {
            ["1", full, _, ..] => {
                log.current_used = integer(full).filter(|&full| full <= 100).map(|full| full as f64 / 100.0)
            }
            ["Latest", address] => {
                log.written = address
                    .strip_prefix("RBA=")
                    .filter(|digits| matches!(digits.len(), 12 | 16))
                    .and_then(|digits| u64::from_str_radix(digits, 16).ok())
            }
            ["Full", "logs", .., waiting, "of", all] => {
                (log.awaiting_offload, log.active_logs) = (integer(waiting), integer(all))
            }
            _ => {}
        }
    }
}
