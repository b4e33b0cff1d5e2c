//! One poll: from a source's transport, through its kind's reader, to an observation.

use std::sync::Arc;

use anyhow::Result;
use jiff::Timestamp;

use super::events::{ApiFollower, FileFollower};
use super::file_input::FileCache;
use super::{Observation, Source, Trace};
use crate::config::Transport;
use crate::transport::command::Runner;
use crate::transport::database::Database;
use crate::transport::dds::Dds;
use crate::transport::mqweb::Mqweb;
use crate::transport::zosmf::Zosmf;

/// A source, with what lasts from one of its polls to the next.
pub(super) struct Collector {
    pub(super) source: Arc<Source>,
    input: Input,
}

enum Input {
    Demo,
    Files(FileCache),
    Live(Connection),
    LogFile(Box<FileFollower>),
    LogApi(Box<ApiFollower>),
}

/// The way to a running system.
pub(super) enum Connection {
    Command(Runner),
    Zosmf(Box<Zosmf>),
    Mqweb(Box<Mqweb>),
    Dds(Box<Dds>),
    Database(Box<Database>),
}

/// What a kind is given to poll a running system with.
pub(super) struct LivePoll<'a> {
    pub(super) source: &'a Arc<Source>,
    pub(super) connection: &'a mut Connection,
    pub(super) trace: &'a mut Trace,
    pub(super) now: Timestamp,
}

/// The error for a pair of kind and transport that loading the config should have refused.
pub(super) const WRONG_TRANSPORT: &str = "this kind cannot use this transport";

impl Collector {
    pub(super) fn new(source: Arc<Source>) -> Self {
        let timeout = source.timeout();
        let input = match &source.transport {
            Transport::Demo => Input::Demo,
            Transport::File(path) => match source.settings.of_followed_log() {
                Some(settings) => Input::LogFile(Box::new(FileFollower::new(settings, path))),
                None => Input::Files(FileCache::new(path.clone())),
            },
            Transport::Command(program) => Input::Live(Connection::Command(Runner::new(program, timeout))),
            Transport::Zosmf(endpoint) => {
                let zosmf = Zosmf::new(endpoint, timeout);
                match source.settings.of_followed_log() {
                    Some(settings) => Input::LogApi(Box::new(ApiFollower::new(settings, zosmf))),
                    None => Input::Live(Connection::Zosmf(Box::new(zosmf))),
                }
            }
            Transport::Mqweb(endpoint) => Input::Live(Connection::Mqweb(Box::new(Mqweb::new(endpoint, timeout)))),
            Transport::Dds(endpoint) => Input::Live(Connection::Dds(Box::new(Dds::new(endpoint, timeout)))),
            Transport::Database(endpoint) => {
                Input::Live(Connection::Database(Box::new(Database::new(endpoint, source.name(), timeout))))
            }
        };
        Self { source, input }
    }

    pub(super) async fn poll(&mut self, trace: &mut Trace, now: Timestamp) -> Result<Arc<Observation>> {
        let source = &self.source;
        match &mut self.input {
            Input::Demo => source.settings.read_demo(source, now).map(Arc::new),
            Input::Files(cache) => cache.poll(source, now).await,
            Input::Live(connection) => {
                let outcome = source.settings.poll_live(LivePoll { source, connection, trace, now }).await;
                connection.end_poll();
                outcome.map(Arc::new)
            }
            Input::LogFile(follower) => follower.poll(source, now).await.map(Arc::new),
            Input::LogApi(follower) => follower.poll(source, trace, now).await.map(Arc::new),
        }
    }
}

impl Connection {
    /// Gives back the room for replies. HTTP connections are not held between polls.
    /// A database session is, since each new one is a login.
    fn end_poll(&mut self) {
        match self {
            Self::Zosmf(zosmf) => zosmf.end_poll(),
            Self::Mqweb(mqweb) => mqweb.end_poll(),
            Self::Dds(dds) => dds.end_poll(),
            Self::Command(runner) => runner.end_poll(),
            Self::Database(_) => {}
        }
    }
}
