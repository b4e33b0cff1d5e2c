//! Keeps the pollers in step with the config, until a signal stops the exporter.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use jiff::Timestamp;
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::{oneshot, watch};

use super::cli::Cli;
use super::load::LoadedConfig;
use super::pollers::Pollers;
use super::vanished::Vanished;
use crate::files::Watched;
use crate::publish::{self, Event, Snapshots};
use crate::sources::{SourceState, demo};
use crate::status::{History, Moment, SharedHistory};
use crate::task::Task;
use crate::transport::children::collect_orphans;
use crate::web::{self, ReloadOutcome, ReloadRequest, Security, WebState};

const PUBLISHER_ENDED: &str = "the publisher has ended";

/// A future that ends at SIGTERM or SIGINT.
pub(super) fn stop_signal() -> Result<impl Future<Output = ()>> {
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

pub(super) async fn serve(cli: Cli) -> Result<()> {
    let mut stop = std::pin::pin!(stop_signal()?);
    let mut hangup = signal(SignalKind::hangup())?;
    let mut watched = Watched::default();
    let config = LoadedConfig::load(&cli, &mut watched)?;
    let listeners = web::listen(&cli.listen_addresses).await?;

    let history = SharedHistory::new(if cli.demo { demo_history(Timestamp::now())? } else { History::default() });
    let (events, snapshots) = publish::start(history.clone())?;
    let (reloads, mut reload_requests) = tokio::sync::mpsc::channel::<ReloadRequest>(16);
    let security = watch::Sender::new(Arc::default());
    let web_state = WebState {
        snapshots: snapshots.clone(),
        security: security.subscribe(),
        reloads,
        history,
        page_turn: Arc::default(),
        telemetry_path: cli.telemetry_path.clone(),
    };
    let mut supervisor = Supervisor {
        cli: Arc::new(cli),
        events,
        snapshots,
        security,
        pollers: Pollers::default(),
        vanished: Vanished::default(),
        files_at_last_look: watched.clone(),
        files_at_last_load: watched,
    };
    supervisor.apply(config).await?;
    let server = Task::spawn(web::serve(listeners, web_state));

    let mut ticks = tokio::time::interval(Duration::from_secs(1));
    ticks.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    loop {
        tokio::select! {
            () = &mut stop => break,
            _ = hangup.recv() => {
                supervisor.reload().await?;
            }
            Some(request) = reload_requests.recv() => {
                let outcome = supervisor.reload().await?;
                // A client that has gone needs no answer.
                _ = request.send(outcome);
            }
            _ = ticks.tick() => {
                collect_orphans();
                supervisor.look_for_edits().await?;
            }
        }
    }
    tracing::info!("stopping");
    server.stop().await;
    supervisor.pollers.stop().await;
    Ok(())
}

/// The demo starts with the hours before it already known.
pub(super) fn demo_history(now: Timestamp) -> Result<History> {
    let mut history = History::default();
    demo::replay_past(now, |states, now| history.record(Moment { states, reload_error: None, now }))?;
    Ok(history)
}

struct Supervisor {
    cli: Arc<Cli>,
    events: mpsc::Sender<Event>,
    snapshots: Snapshots,
    security: watch::Sender<Arc<Security>>,
    pollers: Pollers,
    vanished: Vanished,
    files_at_last_load: Watched,
    files_at_last_look: Watched,
}

impl Supervisor {
    /// An edit applies once the files have been still for a second, so that a half-written one is not taken.
    async fn look_for_edits(&mut self) -> Result<()> {
        // This fails only if the publisher's thread is gone.
        self.snapshots.has_changed().context(PUBLISHER_ENDED)?;
        if !self.cli.config_watch {
            return Ok(());
        }
        let files = self.files_at_last_load.as_now();
        let is_settled_edit = files != self.files_at_last_load && files == self.files_at_last_look;
        self.files_at_last_look = files;
        if is_settled_edit || self.vanished.is_any_due() {
            self.reload().await?;
        }
        Ok(())
    }

    /// A config that is refused is logged, and the old one goes on. An error ends the exporter.
    async fn reload(&mut self) -> Result<ReloadOutcome> {
        // Finding out what a folder of logs holds can take a while, and scrapes must go on.
        let cli = self.cli.clone();
        let loading = tokio::task::spawn_blocking(move || {
            let mut watched = Watched::default();
            (LoadedConfig::load(&cli, &mut watched), watched)
        });
        let (loaded, watched) = loading.await?;
        self.files_at_last_load = watched;
        match loaded {
            Ok(mut config) => {
                self.vanished.keep(&self.pollers.sources().collect::<Vec<_>>(), &mut config.sources);
                self.apply(config).await?;
                tracing::info!(sources = self.pollers.sources().count(), "reloaded the config");
                Ok(ReloadOutcome::Reloaded)
            }
            Err(error) => {
                self.vanished.forget();
                let error = format!("{error:#}");
                tracing::error!(error, "the config was refused, and the old one goes on");
                self.publish(|done| Event::ConfigRefused { error: error.clone(), done }).await?;
                Ok(ReloadOutcome::Refused(error))
            }
        }
    }

    /// An unchanged source goes on. One with a new secret or certificate polls soon and keeps its data.
    async fn apply(&mut self, config: LoadedConfig) -> Result<()> {
        self.security.send_replace(Arc::new(config.security));
        self.pollers.keep_only(&config.sources);
        let mut states = Vec::new();
        for source in config.sources {
            let running = self.pollers.sources().find(|running| ***running == source).cloned();
            states.push(SourceState::new(running.unwrap_or_else(|| Arc::new(source))));
        }
        self.publish(|done| Event::ConfigLoaded { states, done }).await?;

        // The publisher has put the data that is kept into these states.
        let states = self.snapshots.borrow().states.clone();
        self.pollers.start_missing(states, &self.events);
        Ok(())
    }

    /// Sends the publisher an event, and waits until its effect is being served.
    async fn publish(&self, event: impl FnOnce(oneshot::Sender<()>) -> Event) -> Result<()> {
        let (done, published) = oneshot::channel();
        self.events.send(event(done)).map_err(|_| anyhow!(PUBLISHER_ENDED))?;
        published.await.context(PUBLISHER_ENDED)
    }
}
