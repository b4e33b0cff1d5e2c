//! The one thread that merges observations and encodes snapshots. Spread over several, that takes twice the memory.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use jiff::Timestamp;
use tokio::sync::{oneshot, watch};

use super::Snapshot;
use super::part::{Part, input};
use crate::metrics::{self, Reload};
use crate::sources::{Data, SourceState};
use crate::status::{History, Moment, SharedHistory};

/// Waking this often catches a clock that was set forward.
const MAX_SLEEP: Duration = Duration::from_mins(1);
/// Some problems begin or end with no new data, as when it grows old. The history looks for those this often.
const HISTORY_INTERVAL: Duration = Duration::from_secs(15);

/// `done` is told once a snapshot with the change is being served.
pub(crate) enum Event {
    ConfigLoaded { states: Vec<SourceState>, done: oneshot::Sender<()> },
    ConfigRefused { error: String, done: oneshot::Sender<()> },
    Polled(SourceState),
}

pub(crate) type Snapshots = watch::Receiver<Arc<Snapshot>>;

/// Starts the thread. Returns where to send it events, and where its snapshots appear.
pub(crate) fn start(history: SharedHistory) -> Result<(mpsc::Sender<Event>, Snapshots)> {
    let (events, inbox) = mpsc::channel();
    let (outlet, snapshots) = watch::channel(Arc::new(Snapshot::empty()?));
    let publisher = Publisher {
        states: Vec::new(),
        config_loaded: Timestamp::now(),
        reload_error: None,
        data: Part::empty("metrics")?,
        events: Part::empty("events")?,
        recorded: None,
        waiting: Vec::new(),
    };
    let run = move || {
        // The thread's end ends the exporter too, since old values must not be served as current.
        if let Err(error) = publisher.run(&inbox, &outlet, &history) {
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
    data: Part,
    events: Part,
    /// When the history was last added to. `None` if something has happened since that it should have at once.
    recorded: Option<Instant>,
    /// Whom to tell of the next snapshot.
    waiting: Vec<oneshot::Sender<()>>,
}

impl Publisher {
    /// Publishes after each batch of events, and whenever a source's values expire.
    fn run(
        mut self,
        inbox: &mpsc::Receiver<Event>,
        outlet: &watch::Sender<Arc<Snapshot>>,
        history: &SharedHistory,
    ) -> Result<()> {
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
            // Held until the snapshot is out, or a page could find a history that is ahead of the sources' states.
            let mut history = history.lock();
            outlet.send_replace(Arc::new(self.snapshot(&mut history, published)?));
            drop(history);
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
                self.recorded = None;
                self.waiting.push(done);
            }
            Event::ConfigRefused { error, done } => {
                self.reload_error = Some(error);
                self.recorded = None;
                self.waiting.push(done);
            }
            Event::Polled(polled) => {
                // A poll of a source that has since been changed or removed matches nothing.
                if let Some(state) = self.states.iter_mut().find(|state| Arc::ptr_eq(&state.source, &polled.source)) {
                    if state.polls == 0 || state.error.is_some() != polled.error.is_some() {
                        self.recorded = None;
                    }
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

    fn snapshot(&mut self, history: &mut History, now: Timestamp) -> Result<Snapshot> {
        let mut data_inputs = Vec::new();
        let mut event_inputs = Vec::new();
        for observation in self.states.iter().filter_map(|state| state.current(now)) {
            if let Data::Events(log) = &observation.data {
                // Of all that a log says, only the counts in a warning change the series of structures.
                data_inputs.push(input(&log.usage));
                event_inputs.push(input(&log.history));
            } else {
                data_inputs.push(input(observation));
            }
        }
        if !self.data.is_made_from(&data_inputs) || self.recorded.is_none_or(|last| last.elapsed() >= HISTORY_INTERVAL)
        {
            history.record(Moment { states: &self.states, reload_error: self.reload_error.as_deref(), now });
            self.recorded = Some(Instant::now());
        }
        let data = self.data.get(data_inputs, || metrics::encode_data(&self.states, now))?;
        let events = self.events.get(event_inputs, || metrics::encode_events(&self.states, now))?;
        let reload = Reload { succeeded: self.reload_error.is_none(), last_success: self.config_loaded };
        let own = metrics::encode_own(&self.states, Some(reload))?;
        Snapshot::new(data, events, own, self.states.clone(), self.reload_error.clone())
    }
}
