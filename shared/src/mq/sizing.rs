//! Names and amounts that follow from a group's settings.

use std::time::Duration;

use crate::size::Size;

/// The CFRM name of an MQ structure: the group's name, padded to four with `@`, then the structure's own.
pub fn cfrm_name(group: &str, structure: &str) -> String {
    format!("{group:@<4}{structure}")
}

/// How much log recovery can reach back through, and so the most that a backup can hold: backups are written to the log.
///
/// Where the logs are kept in two copies, count only one.
pub fn recoverable_bytes(log_size: Size, active_logs: u64, archive_logs: u64) -> Size {
    Size::from_bytes(log_size.bytes().saturating_mul(active_logs.saturating_add(archive_logs)))
}

/// How old a backup of size `data` can get before its start drops out of a log that grows by `rate` each second.
pub fn longest_backup_age(recoverable: Size, data: Size, rate: Size) -> Duration {
    let spare_bytes = recoverable.bytes().saturating_sub(data.bytes());
    Duration::from_secs(spare_bytes / rate.bytes().max(1))
}

/// The most that EXCLINT keeps out of a backup: every message put within the interval, if none has been got.
pub fn excluded_bytes(puts_a_second: f64, message_size: Size, interval: Duration) -> Size {
    let messages = puts_a_second * interval.as_secs_f64();
    Size::from_bytes((messages * message_size.bytes() as f64).round() as u64)
}

/// The memory that Capitalware's MQMR keeps for the open queue handles of a queue manager, by its author's figures.
pub fn mqmr_memory(handles: u64, is_32_bit: bool) -> Size {
    let bytes_per_handle = if is_32_bit { 62 } else { 70 };
    Size::from_bytes(handles.saturating_mul(bytes_per_handle))
}
