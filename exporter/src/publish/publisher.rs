//! The one thread that merges observations and encodes snapshots. Spread over several, that takes twice the memory.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Weak};
use std::time::Duration;

use anyhow::{Context, Result};
use jiff::Timestamp;
use tokio::sync::{oneshot, watch};

use super::{Encoded, Snapshot};
use crate::metrics::{self, Reload};
use crate::sources::{Observation, SourceState};

/// Waking this often catches a clock that was set forward.
const MAX_SLEEP: Duration = Duration::from_mins(1);

/// `done` is told once a snapshot with the change is being served.
pub(crate) enum Event {
    ConfigLoaded { states: Vec<SourceState>, done: oneshot::Sender<()> },
    ConfigRefused { error: String, done: oneshot::Sender<()> },
    Polled(SourceState),
}

pub(crate) type Snapshots = watch::Receiver<Arc<Snapshot>>;

/// Starts the thread. Returns where to send it events, and where its snapshots appear.
pub(crate) fn start() -> Result<(mpsc::Sender<Event>, Snapshots)> {
    let (events, inbox) = mpsc::channel();
    let data = Arc::new(Encoded::new(String::new())?);
    let empty = Snapshot::new(data.clone(), String::new(), Vec::new(), None)?;
    let (outlet, snapshots) = watch::channel(Arc::new(empty));
    let publisher = Publisher {
        states: Vec::new(),
        config_loaded: Timestamp::now(),
        reload_error: None,
        data,
        encoded_from: Vec::new(),
        waiting: Vec::new(),
    };
    let run = move || {
        // The thread's end ends the exporter too, since old values must not be served as current.
        if let Err(error) = publisher.run(&inbox, &outlet) {
            tracing::error!(error = format!("{error:#}"), "cannot encode the metrics");
        }
    };
    std::thread::Builder::new().name("publisher".to_owned()).spawn(run).context("cannot start a thread")?;
    Ok((events, snapshots))
}

struct Publisher {
    states: Vec<SourceState>,
    config_loaded: Timestamp,
    reload_error: Option<String>,
    /// The metrics of what is watched, and the observations that they were made from.
    data: Arc<Encoded>,
    encoded_from: Vec<Weak<Observation>>,
    /// Whom to tell of the next snapshot.
    waiting: Vec<oneshot::Sender<()>>,
}

impl Publisher {
    /// Publishes after each batch of events, and whenever a source's values expire.
    fn run(mut self, inbox: &mpsc::Receiver<Event>, outlet: &watch::Sender<Arc<Snapshot>>) -> Result<()> {
        let mut published = Timestamp::now();
        loop {
            match inbox.recv_timeout(self.time_to_next_expiry(published, Timestamp::now())) {
                Ok(event) => self.apply(event, Timestamp::now()),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
            published = Timestamp::now();
            for event in inbox.try_iter() {
                self.apply(event, published);
            }
            outlet.send_replace(Arc::new(self.snapshot(published)?));
            for done in self.waiting.drain(..) {
                // Whoever has stopped waiting needs no answer.
                _ = done.send(());
            }
        }
    }

    /// Counts only what was still current in the snapshot that was `published` last.
    fn time_to_next_expiry(&self, published: Timestamp, now: Timestamp) -> Duration {
        let expiries = self.states.iter().filter_map(|state| state.expires);
        let Some(next) = expiries.filter(|expires| *expires > published).min() else { return MAX_SLEEP };
        Duration::try_from(now.duration_until(next)).unwrap_or(Duration::ZERO).min(MAX_SLEEP)
    }

    fn apply(&mut self, event: Event, now: Timestamp) {
        match event {
            Event::ConfigLoaded { states, done } => {
                self.states = states.into_iter().map(|state| self.with_earlier_data(state)).collect();
                self.config_loaded = now;
                self.reload_error = None;
                self.waiting.push(done);
            }
            Event::ConfigRefused { error, done } => {
                self.reload_error = Some(error);
                self.waiting.push(done);
            }
            Event::Polled(polled) => {
                // A poll of a source that has since been changed or removed matches nothing.
                if let Some(state) = self.states.iter_mut().find(|state| Arc::ptr_eq(&state.source, &polled.source)) {
                    *state = polled;
                }
            }
        }
    }

    /// A source whose keys are unchanged keeps its data across a reload.
    fn with_earlier_data(&self, fresh: SourceState) -> SourceState {
        match self.states.iter().find(|earlier| earlier.source.has_same_keys(&fresh.source)) {
            Some(earlier) => SourceState { source: fresh.source, ..earlier.clone() },
            None => fresh,
        }
    }

    /// Encodes the large part anew only if an observation has come or gone.
    fn snapshot(&mut self, now: Timestamp) -> Result<Snapshot> {
        let current: Vec<_> = self.states.iter().filter_map(|state| state.current(now)).map(Arc::downgrade).collect();
        let is_unchanged = current.iter().map(Weak::as_ptr).eq(self.encoded_from.iter().map(Weak::as_ptr));
        if !is_unchanged {
            self.data = Arc::new(Encoded::new(metrics::encode_data(&self.states, now)?)?);
            self.encoded_from = current;
            tracing::debug!(bytes = self.data.length(), "encoded the metrics");
        }
        let reload = Reload { succeeded: self.reload_error.is_none(), last_success: self.config_loaded };
        let own = metrics::encode_own(&self.states, Some(reload))?;
        Snapshot::new(self.data.clone(), own, self.states.clone(), self.reload_error.clone())
    }
}
