//! How many messages the structure must hold.

use std::time::Duration;

use anyhow::{Result, bail};
use sysplex_model::ims::backlog_messages;

use super::{Arguments, Routing};

pub(super) struct Messages {
    /// `None` for a structure that is never used.
    pub(super) count: Option<u64>,
    /// How that comes about, in words.
    pub(super) working: String,
}

pub(super) fn count_messages(arguments: &Arguments) -> Result<Messages> {
    if arguments.dedb_only {
        return Ok(unused("Fast Path serves only DEDBs"));
    }
    let share = global_share(arguments)?;
    if share == 0.0 {
        return Ok(unused("no message is queued globally"));
    }

    let count;
    let mut working;
    if let Some(rate) = arguments.peak_rate
        && let Some(backlog) = arguments.backlog
    {
        count = backlog_messages(rate * share, backlog);
        working = format!("{rate} a second x {} s", backlog.as_secs_f64());
    } else if let Some(terminals) = arguments.terminals {
        // As if every terminal sent its message within the same second.
        count = backlog_messages(terminals as f64 * share, Duration::from_secs(1));
        working = format!("one from each of {terminals} terminals");
    } else {
        bail!("say how many messages to hold, with --peak-rate and --backlog, --terminals, or --dedb-only");
    }
    if share < 1.0 {
        let percent_to_two_places = (share * 1e4).round() / 100.0;
        working += &format!(" x {percent_to_two_places}% queued globally");
    }

    if let Some(terminals) = arguments.terminals
        && terminals < count
    {
        working += &format!(" is {count}, but each of {terminals} terminals has at most one");
        return Ok(Messages { count: Some(terminals), working });
    }
    Ok(Messages { count: Some(count.max(1)), working })
}

fn unused(reason: &str) -> Messages {
    Messages { count: None, working: format!("{reason}, so the structure is unused") }
}

/// The share of messages, from 0 to 1, that goes through the structure and is not processed where it arrives.
fn global_share(arguments: &Arguments) -> Result<f64> {
    match (arguments.routing, arguments.global_share) {
        (Some(Routing::LocalOnly), None) => Ok(0.0),
        (Some(Routing::GlobalOnly) | None, None) => Ok(1.0),
        (Some(Routing::LocalFirst) | None, Some(share)) => Ok(share),
        (Some(Routing::LocalFirst), None) => {
            bail!("with local-first, give --global-share: how often more than six messages are queued locally")
        }
        (Some(Routing::LocalOnly | Routing::GlobalOnly), Some(_)) => {
            bail!("--global-share goes with local-first; the other codes queue none or all globally")
        }
    }
}
