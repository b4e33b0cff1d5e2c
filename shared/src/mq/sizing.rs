//! Names and amounts that follow from a group's settings.

use std::time::Duration;

use crate::Size;

/// The CFRM name of an MQ structure: the group's name, padded to four with `@`, then the structure's own.
pub fn cfrm_name(group: &str, structure: &str) -> String {
    format!("{group:@<4}{structure}")
}

/// The log that recovery can reach back through, and so the most that a backup can hold. Count one copy of each log.
pub fn recoverable_bytes(log_size: Size, active_logs: u64, archive_logs: u64) -> Size {
    Size::from_bytes(log_size.bytes().saturating_mul(active_logs.saturating_add(archive_logs)))
}

/// How long the log can grow at `rate` a second before the start of a backup of `data` has left it.
pub fn longest_backup_age(recoverable: Size, data: Size, rate: Size) -> Duration {
    Duration::from_secs(recoverable.bytes().saturating_sub(data.bytes()) / rate.bytes().max(1))
}

/// The most that EXCLINT keeps out of a backup: every message put within the interval, if none has been got.
pub fn excluded_bytes(puts_a_second: f64, message_size: Size, interval: Duration) -> Size {
    Size::from_bytes((puts_a_second * interval.as_secs_f64() * message_size.bytes() as f64).round() as u64)
}

/// What Capitalware's MQMR keeps for the open queue handles of a queue manager, by its author's figures.
pub fn mqmr_memory(handles: u64, is_32_bit: bool) -> Size {
    Size::from_bytes(handles.saturating_mul(if is_32_bit { 62 } else { 70 }))
}
