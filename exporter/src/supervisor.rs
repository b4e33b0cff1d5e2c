//! Keeps the pollers in step with the config, until a signal stops the exporter.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::{oneshot, watch};

use crate::cli::Cli;
use crate::config::{self, Source};
use crate::files::Watched;
use crate::observation::SourceState;
use crate::publisher::{self, Event, Snapshots};
use crate::transport::Task;
use crate::web::{self, Security};
use crate::{capture, demo, poller};

/// Everything that a reload replaces.
pub(crate) struct Plan {
    pub(crate) sources: Vec<Source>,
    security: Security,
}

impl Plan {
    pub(crate) fn load(cli: &Cli, watched: &mut Watched) -> Result<Self> {
        let security = cli.web_config_file.as_deref().map(|path| Security::load(path, watched)).transpose();
        let sources = match &cli.config_file {
            Some(path) => config::load(path, watched)?,
            None if cli.demo => demo::sources(),
            None => capture::sources(cli, watched)?,
        };
        Ok(Self { sources, security: security?.unwrap_or_default() })
    }
}

/// Asks for a reload, and is told why it was refused.
pub(crate) type ReloadRequest = oneshot::Sender<Result<(), String>>;

pub(crate) fn stop_signal() -> Result<impl Future<Output = ()>> {
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

pub(crate) async fn serve(cli: Cli) -> Result<()> {
    let (stop, mut hangup) = (stop_signal()?, signal(SignalKind::hangup())?);
    let mut watched = Watched::default();
    let plan = Plan::load(&cli, &mut watched)?;
    let listeners = web::listen(&cli.listen_addresses).await?;
    let (events, snapshots) = publisher::start()?;
    let (reloads, mut requests) = tokio::sync::mpsc::channel::<ReloadRequest>(16);
    let (security, securities) = watch::channel(Arc::default());
    let site = web::Site {
        snapshots: snapshots.clone(),
        security: securities,
        reloads,
        telemetry_path: cli.telemetry_path.clone(),
    };
    let mut supervisor =
        Supervisor { cli, events, snapshots, security, pollers: Vec::new(), seen: watched.clone(), watched };
    supervisor.apply(plan).await?;
    let server = Task::spawn(web::serve(listeners, site));

    let mut stop = std::pin::pin!(stop);
    let mut ticks = tokio::time::interval(Duration::from_secs(1));
    ticks.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    loop {
        tokio::select! {
            () = &mut stop => break,
            _ = hangup.recv() => drop(supervisor.reload().await?),
            Some(request) = requests.recv() => drop(request.send(supervisor.reload().await?)),
            _ = ticks.tick() => supervisor.look_for_edits().await?,
        }
    }
    tracing::info!("stopping");
    server.stop().await;
    for (_, poller) in supervisor.pollers {
        poller.stop().await;
    }
    Ok(())
}

struct Supervisor {
    cli: Cli,
    events: mpsc::Sender<Event>,
    snapshots: Snapshots,
    security: watch::Sender<Arc<Security>>,
    pollers: Vec<(Arc<Source>, Task)>,
    /// The files as the last load found them, and as the last look did.
    watched: Watched,
    seen: Watched,
}

impl Supervisor {
    /// An edit applies once the files have been still for a second, so that a half-written one is not taken.
    async fn look_for_edits(&mut self) -> Result<()> {
        self.snapshots.has_changed().context("the publisher has ended")?;
        if self.cli.config_watch {
            let now = self.watched.again();
            let is_settled_edit = now != self.watched && now == self.seen;
            self.seen = now;
            if is_settled_edit {
                _ = self.reload().await?;
            }
        }
        Ok(())
    }

    /// The inner error is a config that was refused, and has been logged.
    async fn reload(&mut self) -> Result<Result<(), String>> {
        self.watched = Watched::default();
        match Plan::load(&self.cli, &mut self.watched) {
            Ok(plan) => {
                self.apply(plan).await?;
                tracing::info!(sources = self.pollers.len(), "reloaded the config");
                Ok(Ok(()))
            }
            Err(error) => {
                let error = format!("{error:#}");
                tracing::error!(error, "the config was refused, and the old one goes on");
                self.publish(|done| Event::Refused(error.clone(), done)).await?;
                Ok(Err(error))
            }
        }
    }

    /// An unchanged source goes on. One with a new secret or certificate polls at once and keeps its data.
    async fn apply(&mut self, plan: Plan) -> Result<()> {
        self.security.send_replace(Arc::new(plan.security));
        self.pollers.retain(|(running, _)| plan.sources.contains(running));
        let running = |source: &Source| {
            self.pollers.iter().map(|(running, _)| running).find(|running| ***running == *source).cloned()
        };
        let states = plan
            .sources
            .into_iter()
            .map(|source| SourceState::new(running(&source).unwrap_or_else(|| Arc::new(source))))
            .collect();
        self.publish(|done| Event::Configured(states, done)).await?;

        let states = self.snapshots.borrow().states.clone();
        for state in states {
            if !self.pollers.iter().any(|(running, _)| Arc::ptr_eq(running, &state.source)) {
                let (source, events) = (state.source.clone(), self.events.clone());
                // If the publisher has ended, the next look for edits ends the exporter.
                self.pollers.push((
                    source,
                    Task::spawn(poller::run(state, move |state| _ = events.send(Event::Polled(state)))),
                ));
            }
        }
        Ok(())
    }

    async fn publish(&self, event: impl FnOnce(oneshot::Sender<()>) -> Event) -> Result<()> {
        let (done, published) = oneshot::channel();
        self.events.send(event(done)).map_err(|_| anyhow!("the publisher has ended"))?;
        published.await.context("the publisher has ended")
    }
}
