//! The demo: one source of each kind, whose made-up replies go through the same readers as real ones.
//!
//! It shows these faults:
//! - an IMS queue structure that runs out of entries while its elements are half empty;
//! - a full lock structure with a failed connector, and a buffer pool that lost its duplex copy;
//! - a log in which those structures cross their thresholds, and another was full for a moment;
//! - a policy that differs from Git;
//! - an MQ structure with a stale backup, and gets that scan its queue;
//! - a broker backlog behind 30 `execute` threads.

use anyhow::Result;
use jiff::{SignedDuration, Timestamp};
use sysplex_model::Size;

use super::Source;
use crate::config::{Amount, SourceEntry, SourceKind};

pub(crate) fn sources() -> Result<Vec<Source>> {
    let mut sources = Vec::new();
    for kind in SourceKind::ALL {
        let mut entry = SourceEntry {
            name: format!("demo-{}", kind.name()),
            kind,
            sysplex: Some("DEMO".to_owned()),
            ..SourceEntry::default()
        };
        if kind.info().keys.contains(&"qsg") {
            entry.qsg = Some("QSG1".to_owned());
        }
        if kind.info().keys.contains(&"qmgr") {
            entry.qmgr = Some("MQP1".to_owned());
        }
        if kind.info().keys.contains(&"log_size") {
            entry.log_size = Some(Amount(Size::from_bytes(1 << 30)));
            entry.active_logs = Some(4);
        }
        sources.push(Source::demo(entry)?);
    }
    Ok(sources)
}

/// A time to put into made-up data. Such times follow the clock, so that what is healthy stays so.
pub(super) fn minutes_ago(now: Timestamp, minutes: i64, format: &str) -> String {
    (now - SignedDuration::from_mins(minutes)).strftime(format).to_string()
}
