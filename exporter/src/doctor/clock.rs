//! Looks for signs that a source's `timezone` is not that of its system.

use anyhow::Result;
use jiff::Timestamp;
use jiff::civil::Time;
use regex::Regex;

use crate::sources::poller::Polled;
use crate::sources::{Observation, Trace};

/// Time zones are at least this far apart.
const MIN_ZONE_MINUTES: i64 = 15;
const MAX_MINUTES_AHEAD: i64 = 5;

pub(super) fn sign_of_wrong_zone(polled: &Polled, observation: &Observation, now: Timestamp) -> Result<Option<String>> {
    let source = &polled.state.source;
    if let Some(theirs) = system_clock(&polled.trace)? {
        let ours = source.timezone.to_datetime(now).time();
        let minutes_apart = theirs.duration_since(ours).as_mins().abs();
        // Almost a whole day apart means close together, on either side of midnight.
        if (MIN_ZONE_MINUTES..24 * 60 - MIN_ZONE_MINUTES).contains(&minutes_apart) {
            return Ok(Some(format!(
                "the system's clock says {}, and it is {} in the configured zone",
                theirs.strftime("%R"),
                ours.strftime("%R")
            )));
        }
    }
    if let Some(latest) = observation.data.summary().latest_time(source, now) {
        let minutes_ahead = latest.duration_since(now).as_mins();
        if minutes_ahead > MAX_MINUTES_AHEAD {
            return Ok(Some(format!("a time in the data is {minutes_ahead} minutes in the future")));
        }
    }
    Ok(None)
}

/// The time of day in a live reply: z/OS's `IXC360I 09.30.00`, or IMS's `*26061/093000*`.
fn system_clock(trace: &Trace) -> Result<Option<Time>> {
    let clock = Regex::new(r"(?:IXC360I +|\*[0-9]{5,7}/)([0-9]{2})\.?([0-9]{2})\.?[0-9]{2}")?;
    let Some(found) = trace.replies.iter().find_map(|reply| clock.captures(&reply.text)) else { return Ok(None) };
    let hour = found[1].parse()?;
    let minute = found[2].parse()?;
    Ok(Time::new(hour, minute, 0, 0).ok())
}
