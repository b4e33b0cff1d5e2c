//! Never tries a refused password again, since a few tries revoke a RACF user id.

use std::fmt;
use std::fs::{File, TryLockError};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

pub(crate) use super::refusals::reset;
use super::{Shared, refusals, within};
use crate::config::Credential;

/// Marks the error by which a server refuses a password.
#[derive(Debug)]
pub(super) struct Rejected(pub(super) String);

impl fmt::Display for Rejected {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl std::error::Error for Rejected {}

/// What this process knows of one user id and password, whichever servers they go to.
#[derive(Default)]
struct Standing {
    accepted: AtomicBool,
    /// Only where the refusal could not be written to disk.
    refused: AtomicBool,
    turn: Arc<tokio::sync::Mutex<()>>,
}

static STANDINGS: Shared<Credential, Standing> = Shared::new();

#[derive(Clone)]
pub(super) struct Login {
    pub(super) credential: Credential,
    standing: Arc<Standing>,
    timeout: Duration,
}

impl Login {
    pub(super) fn new(credential: &Credential, timeout: Duration) -> Self {
        let standing = STANDINGS.get(Credential { user: credential.user.to_uppercase(), ..credential.clone() });
        Self { credential: credential.clone(), standing, timeout }
    }

    pub(super) fn ensure_not_refused(&self) -> Result<()> {
        ensure!(!self.standing.refused.load(Relaxed) && !refusals::contains(&self.credential)?, "{}", self.advice());
        Ok(())
    }

    fn advice(&self) -> String {
        let user = &self.credential.user;
        format!(
            "the password of {user} was refused, and is not tried again; change the secret, or run `sysplex-exporter reset-logins`"
        )
    }

    /// Runs `send`, which presents the password, in its turn: the host may have changed the password at any time.
    ///
    /// An answer that is slow holds up the others only for a while, so that a hung server cannot starve them. It is
    /// awaited even after the poll has timed out or been replaced, since a refusal that nobody heard would be repeated.
    pub(super) async fn present<T: Send + 'static>(
        &self,
        send: impl Future<Output = Result<T>> + Send + 'static,
        proves_it: fn(&T) -> bool,
    ) -> Result<T> {
        let own_turn = self.standing.turn.clone().lock_owned().await;
        let (patience, other_processes) = match self.standing.accepted.load(Relaxed) {
            true => ((self.timeout / 8).min(Duration::from_secs(10)), None),
            false => ((self.timeout / 2).min(Duration::from_secs(30)), self.lock_out_other_processes().await),
        };
        self.ensure_not_refused()?;
        let login = self.clone();
        let attempt = async move {
            let mut turn = Some((own_turn, other_processes));
            let mut send = std::pin::pin!(within(login.timeout * 2, send));
            let outcome = match tokio::time::timeout(patience, &mut send).await {
                Ok(outcome) => outcome,
                Err(_) => {
                    drop(turn.take());
                    send.await
                }
            };
            match outcome {
                Err(error) if error.is::<Rejected>() => {
                    login.record_refusal();
                    Err(error).context(login.advice())
                }
                outcome => outcome.inspect(|answer| _ = login.standing.accepted.fetch_or(proves_it(answer), Relaxed)),
            }
        };
        tokio::spawn(attempt).await?
    }

    /// The next login goes alone again, as after a token has expired.
    pub(super) fn doubt(&self) {
        self.standing.accepted.store(false, Relaxed);
    }

    pub(super) fn record_refusal(&self) {
        self.doubt();
        let record = refusals::contains(&self.credential)
            .and_then(|known| if known { Ok(()) } else { refusals::add(&self.credential) });
        if let Err(error) = record {
            self.standing.refused.store(true, Relaxed);
            // Kept for good, so that it outlasts the sources that a reload replaces.
            std::mem::forget(self.standing.clone());
            tracing::error!(
                error = format!("{error:#}"),
                "cannot record a refused password, so a restart will try it again"
            );
        }
    }

    async fn lock_out_other_processes(&self) -> Option<File> {
        let lock = async {
            let file = refusals::open(&self.credential)?;
            loop {
                match file.try_lock() {
                    Err(TryLockError::WouldBlock) => tokio::time::sleep(Duration::from_millis(50)).await,
                    locked => return anyhow::Ok(locked.map(|()| file)?),
                }
            }
        };
        lock.await
            .inspect_err(|error| {
                tracing::warn!(
                    error = format!("{error:#}"),
                    "a refused password would be forgotten at the next restart"
                )
            })
            .ok()
    }
}
