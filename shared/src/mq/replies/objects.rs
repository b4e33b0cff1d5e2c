//! The messages that each show one object: those of DISPLAY CFSTATUS, CFSTRUCT, QUEUE and QSTATUS.

use jiff::civil::DateTime;

use super::attributes::Attributes;
use super::status::share_of_percent;
use super::{Backup, MAX_STRUCTURE_NAME, Replies, StructureStatus};
use crate::size::Size;
use crate::statement::value::is_name;
use crate::text::console::Message;

/// An attribute that we need is missing, or the attributes contradict each other.
struct NotUnderstood;

/// Adds what a message shows about a structure or a queue to `replies`. Other objects are ignored.
pub(super) fn read(message: &Message<'_>, replies: &mut Replies) {
    let lines: Vec<&str> = message.lines().map(|line| line.text).collect();
    let text = lines.join(" ");
    let attributes = Attributes::of(&text);
    if let Some(name) = attributes.text("CFSTATUS") {
        if read_structure_status(name, &attributes, message.logged, replies).is_err()
            && let Some(first_line) = message.first_line()
        {
            replies.unread.note(first_line, "some attributes of this object were not understood");
        }
    } else if let Some(name) = attributes.text("QUEUE").or_else(|| attributes.text("QSTATUS")) {
        read_queue(name, &attributes, replies);
    } else if attributes.first_key() == Some("CFSTRUCT") {
        read_structure_definition(&attributes, replies);
    }
}

/// DISPLAY CFSTATUS, which shows different things for each TYPE.
fn read_structure_status(
    name: &str,
    attributes: &Attributes<'_>,
    logged: Option<DateTime>,
    replies: &mut Replies,
) -> Result<(), NotUnderstood> {
    if !is_name(name, MAX_STRUCTURE_NAME) {
        return Err(NotUnderstood);
    }
    let structure = replies.structures.entry(name.to_owned()).or_default();
    let status = attributes.text("STATUS").ok_or(NotUnderstood)?;
    match attributes.text("TYPE").unwrap_or("SUMMARY") {
        "SUMMARY" => {
            structure.has_summary = true;
            structure.summary_logged = logged;
            structure.failed = if status == "UNKNOWN" { None } else { Some(is_failure(status)) };
            read_usage(attributes, status, structure)?;
        }
        "CONNECT" => {
            let queue_manager = attributes.text("QMNAME").ok_or(NotUnderstood)?;
            structure.connections.insert(queue_manager.to_owned(), status.to_owned());
        }
        "SMDS" => {
            let queue_manager = attributes.text("SMDS").or_else(|| attributes.text("QMNAME")).ok_or(NotUnderstood)?;
            structure.smds_failed.insert(queue_manager.to_owned(), is_failure(status));
        }
        "BACKUP" => structure.backup = Some(read_backup(attributes, status)?),
        _ => return Err(NotUnderstood),
    }
    Ok(())
}

fn is_failure(status: &str) -> bool {
    matches!(status, "FAILED" | "INRECOVER")
}

/// Sets a structure's size and usage from its summary.
fn read_usage(attributes: &Attributes<'_>, status: &str, structure: &mut StructureStatus) -> Result<(), NotUnderstood> {
    let used = attributes.number("ENTSUSED");
    let capacity = attributes.number("ENTSMAX");
    // A structure that is not allocated reports zeros, which are not its size.
    if capacity == Some(0) || status == "NOTFOUND" {
        structure.entries_used = None;
        structure.entries_capacity = None;
        structure.size = None;
        structure.storage_used = None;
        return Ok(());
    }
    if used.zip(capacity).is_some_and(|(used, capacity)| used > capacity) {
        return Err(NotUnderstood);
    }
    structure.entries_used = used;
    structure.entries_capacity = capacity;
    structure.size = size_in_units(attributes, "SIZEMAX", KILOBYTE);
    structure.storage_used = attributes.number("SIZEUSED").and_then(share_of_percent);
    Ok(())
}

fn read_backup(attributes: &Attributes<'_>, status: &str) -> Result<Backup, NotUnderstood> {
    let (Some(date), Some(time)) = (attributes.text("BKUPDATE"), attributes.text("BKUPTIME")) else {
        return if status == "NONE" { Ok(Backup::Never) } else { Err(NotUnderstood) };
    };
    let date_and_time = format!("{date} {}", time.replace(':', "."));
    let taken = DateTime::strptime("%Y-%m-%d %H.%M.%S", date_and_time).map_err(|_| NotUnderstood)?;
    Ok(Backup::Taken(taken, size_in_units(attributes, "BKUPSIZE", MEGABYTE)))
}

const KILOBYTE: u64 = 1 << 10;
const MEGABYTE: u64 = 1 << 20;

fn size_in_units(attributes: &Attributes<'_>, key: &str, unit_bytes: u64) -> Option<Size> {
    let bytes = attributes.number(key)?.checked_mul(unit_bytes)?;
    Some(Size::from_bytes(bytes))
}

/// DISPLAY CFSTRUCT, of which we use only RECOVER.
fn read_structure_definition(attributes: &Attributes<'_>, replies: &mut Replies) {
    let Some(name) = attributes.text("CFSTRUCT") else { return };
    if !is_name(name, MAX_STRUCTURE_NAME) {
        return;
    }
    let structure = replies.structures.entry(name.to_owned()).or_default();
    if let Some(recover) = attributes.text("RECOVER") {
        structure.recoverable = Some(recover == "YES");
    }
}

/// DISPLAY QUEUE or QSTATUS. Each shows only some attributes, so the others keep their earlier values.
fn read_queue(name: &str, attributes: &Attributes<'_>, replies: &mut Replies) {
    let disposition = attributes.text("QSGDISP");
    // A private queue may have a shared one's name.
    if disposition.is_some_and(|disposition| disposition != "SHARED") {
        return;
    }
    let queue = replies.queues.entry(name.to_owned()).or_default();
    if disposition == Some("SHARED") {
        queue.is_shared = true;
    }
    if let Some(structure) = attributes.text("CFSTRUCT") {
        queue.structure = Some(structure.to_owned());
    }
    queue.depth = attributes.number("CURDEPTH").or(queue.depth);
    queue.max_depth = attributes.number("MAXDEPTH").or(queue.max_depth);
    queue.input_handles = attributes.number("IPPROCS").or(queue.input_handles);
    queue.output_handles = attributes.number("OPPROCS").or(queue.output_handles);
}
