//! Every metric, as tables from which both the text for Prometheus and the reference are made.

mod broker;
mod events;
mod health;
mod ims;
mod mq;
mod own;
pub(crate) mod reference;
mod smf;
mod structures;
mod table;

use anyhow::Result;
use jiff::Timestamp;
pub(crate) use own::Reload;

use crate::memory::RETURNED_WHEN_FREED;
use crate::sources::SourceState;
use crate::view::View;

/// The metrics of what is watched, apart from its events.
pub(crate) fn encode_data(states: &[SourceState], now: Timestamp) -> Result<String> {
    let view = View::of(states, now);
    let mut text = String::with_capacity(RETURNED_WHEN_FREED);
    health::encode(&view, &mut text)?;
    structures::encode(&view, &mut text)?;
    ims::encode(&view, &mut text)?;
    mq::encode(&view, &mut text)?;
    smf::encode(&view, &mut text)?;
    broker::encode(&view, &mut text)?;
    Ok(text)
}

pub(crate) fn encode_events(states: &[SourceState], now: Timestamp) -> Result<String> {
    let mut text = String::new();
    events::encode(states, now, &mut text)?;
    Ok(text)
}

/// All of the metrics, for when they are not served.
pub(crate) fn encode_all(states: &[SourceState], reload: Option<Reload>, now: Timestamp) -> Result<String> {
    Ok(encode_data(states, now)? + &encode_events(states, now)? + &encode_own(states, reload)?)
}

/// The exporter's own metrics, which change with every poll. `reload` is `None` for `--once`.
pub(crate) fn encode_own(states: &[SourceState], reload: Option<Reload>) -> Result<String> {
    let mut text = String::new();
    own::encode(states, reload, &mut text)?;
    Ok(text)
}
