//! The one thread that merges observations and encodes snapshots. On changing threads that costs twice the memory.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Weak};
use std::time::Duration;

use anyhow::{Context, Result};
use jiff::Timestamp;
use tokio::sync::{oneshot, watch};

use crate::metrics::{self, Reload};
use crate::observation::{Observation, SourceState};
use crate::snapshot::{Encoded, Snapshot};

pub(crate) enum Event {
    /// The sources of a config that was loaded, and whom to tell once they are being served.
    Configured(Vec<SourceState>, oneshot::Sender<()>),
    Refused(String, oneshot::Sender<()>),
    Polled(SourceState),
}

pub(crate) type Snapshots = watch::Receiver<Arc<Snapshot>>;

pub(crate) fn start() -> Result<(mpsc::Sender<Event>, Snapshots)> {
    let (events, inbox) = mpsc::channel();
    let data = Arc::new(Encoded::new(String::new())?);
    let (outlet, snapshots) = watch::channel(Arc::new(Snapshot::new(data.clone(), String::new(), Vec::new(), None)?));
    let publisher =
        Publisher { states: Vec::new(), loaded: Timestamp::now(), reload_error: None, data, encoded_from: Vec::new() };
    std::thread::Builder::new()
        .name("publisher".to_owned())
        .spawn(move || publisher.run(&inbox, &outlet))
        .context("cannot start a thread")?;
    Ok((events, snapshots))
}

struct Publisher {
    states: Vec<SourceState>,
    loaded: Timestamp,
    reload_error: Option<String>,
    data: Arc<Encoded>,
    encoded_from: Vec<Weak<Observation>>,
}

impl Publisher {
    /// An error ends the thread, and with it the exporter: old values must not be served as current.
    fn run(mut self, inbox: &mpsc::Receiver<Event>, outlet: &watch::Sender<Arc<Snapshot>>) {
        let mut published = Timestamp::now();
        loop {
            let next_expiry =
                self.states.iter().filter_map(|state| state.expires).filter(|expires| *expires > published).min();
            // Waking now and then also catches a clock that was set forward.
            let wait = next_expiry.map_or(Duration::MAX, |expires| {
                Timestamp::now().duration_until(expires).try_into().unwrap_or_default()
            });
            let first = match inbox.recv_timeout(wait.min(Duration::from_mins(1))) {
                Err(RecvTimeoutError::Disconnected) => return,
                event => event.ok(),
            };
            let waiting: Vec<_> =
                first.into_iter().chain(inbox.try_iter()).filter_map(|event| self.apply(event)).collect();
            published = Timestamp::now();
            match self.snapshot(published) {
                Ok(snapshot) => drop(outlet.send_replace(Arc::new(snapshot))),
                Err(error) => return tracing::error!(error = format!("{error:#}"), "cannot encode the metrics"),
            }
            // Whoever has stopped waiting needs no answer.
            waiting.into_iter().for_each(|done| _ = done.send(()));
        }
    }

    fn apply(&mut self, event: Event) -> Option<oneshot::Sender<()>> {
        match event {
            Event::Configured(fresh, done) => {
                let keep_or_replace = |fresh: SourceState| match self
                    .states
                    .iter()
                    .find(|old| old.source.settings == fresh.source.settings)
                {
                    Some(old) => SourceState { source: fresh.source, ..old.clone() },
                    None => fresh,
                };
                self.states = fresh.into_iter().map(keep_or_replace).collect();
                (self.loaded, self.reload_error) = (Timestamp::now(), None);
                Some(done)
            }
            Event::Refused(error, done) => {
                self.reload_error = Some(error);
                Some(done)
            }
            Event::Polled(polled) => {
                // A poll of a source that has since been changed or removed matches nothing.
                *self.states.iter_mut().find(|state| Arc::ptr_eq(&state.source, &polled.source))? = polled.clone();
                None
            }
        }
    }

    fn snapshot(&mut self, now: Timestamp) -> Result<Snapshot> {
        let current: Vec<_> = self.states.iter().filter_map(|state| state.current(now)).map(Arc::downgrade).collect();
        if !current.iter().map(Weak::as_ptr).eq(self.encoded_from.iter().map(Weak::as_ptr)) {
            self.data = Arc::new(Encoded::new(metrics::encode_data(&self.states, now)?)?);
            self.encoded_from = current;
            tracing::debug!(bytes = self.data.length(), "encoded the metrics");
        }
        let own = metrics::encode_own(
            &self.states,
            Some(Reload { succeeded: self.reload_error.is_none(), last_success: self.loaded }),
        )?;
        Snapshot::new(self.data.clone(), own, self.states.clone(), self.reload_error.clone())
    }
}
