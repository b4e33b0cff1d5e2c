//! One poll: from a source's transport, through the model's readers, to an observation.

mod age;
pub(crate) mod broker;
mod console;
mod definitions;
mod replies;
mod smf;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use jiff::Timestamp;

use crate::config::{Kind, Source, Transport};
use crate::files::{self, MOST_REPLY_BYTES, Watched};
use crate::memory::on_parser_thread;
use crate::observation::Observation;
use crate::transport::database::{Database, Statement};
use crate::transport::dds::Dds;
use crate::transport::{command, within};
pub(crate) use age::{ReadTimes, in_zone, log_time};
use console::Console;

/// What a poll did, whether or not it succeeded.
#[derive(Default)]
pub(crate) struct Trace {
    pub(crate) commands: Vec<(String, Option<anyhow::Error>)>,
    pub(crate) keep_replies: bool,
    /// For `doctor`: texts that `--capture` can replay, each with an ending for its file's name.
    pub(crate) replies: Vec<(&'static str, String)>,
    pub(crate) statement: Option<Statement>,
}

impl Trace {
    fn keep(&mut self, ending: &'static str, text: impl FnOnce() -> String) {
        self.replies.extend(self.keep_replies.then(|| (ending, text())));
    }

    /// Notes a command's outcome, and passes on its error.
    fn note<T>(&mut self, command: &str, outcome: Result<T>) -> Result<T> {
        self.commands.push((command.to_owned(), outcome.as_ref().err().map(|error| anyhow!("{error:#}"))));
        outcome.with_context(|| command.to_owned())
    }
}

pub(crate) struct Collector {
    source: Arc<Source>,
    link: Link,
}

/// What lasts from one poll to the next.
enum Link {
    /// The files as they were when they last gave this observation.
    Files(PathBuf, Option<(Watched, Arc<Observation>)>),
    Demo,
    Console(Console),
    Dds(Box<Dds>),
    Database(Box<Database>),
}

impl Collector {
    pub(crate) fn new(source: Arc<Source>) -> Self {
        let link = match &source.transport {
            Transport::File(path) => Link::Files(path.clone(), None),
            Transport::Demo => Link::Demo,
            Transport::Dds(endpoint) => Link::Dds(Box::new(Dds::new(endpoint, source.timeout()))),
            Transport::Database(endpoint) => {
                Link::Database(Box::new(Database::new(endpoint, source.name(), source.timeout())))
            }
            Transport::Command { arguments, folder } => {
                Link::Console(Console::Program(arguments.clone(), folder.clone()))
            }
            Transport::Zosmf(endpoint) => Link::Console(Console::zosmf(&source, endpoint)),
            Transport::Mqweb(endpoint) => Link::Console(Console::mqweb(&source, endpoint)),
        };
        Self { source, link }
    }

    pub(crate) fn source(&self) -> &Arc<Source> {
        &self.source
    }

    pub(crate) async fn poll(&mut self, trace: &mut Trace, started: Timestamp) -> Result<Arc<Observation>> {
        let source = self.source.clone();
        let observation = match &mut self.link {
            Link::Files(path, cache) => {
                let (path, earlier, timeout) = (path.clone(), cache.take(), source.timeout());
                let read = in_background(move || read_files(&source, &path, earlier, started));
                // A year of SMF data takes as long as it takes.
                let read = if self.source.kind() == Kind::MqSmf { read.await? } else { within(timeout, read).await? };
                return Ok(cache.insert(read).1.clone());
            }
            Link::Demo => crate::demo::observe(&source, started)?,
            Link::Console(Console::Program(arguments, folder)) if source.kind() == Kind::Broker => {
                let text = command::run(&source, arguments, folder, "").await?;
                trace.keep("txt", || text.clone());
                broker::from_text(&source, &text, started)?
            }
            Link::Console(console) => {
                let transcript = console.converse(&source, trace).await?;
                parse_in_background(move || read_reply(&source, &transcript, ReadTimes::live(started))).await?
            }
            Link::Dds(dds) => {
                let observation = replies::rmf_reports(&source, dds, trace, started).await;
                dds.disconnect();
                observation?
            }
            Link::Database(database) => {
                let (statement, rows) = database.query().await?;
                broker::from_rows(&source, trace.statement.insert(statement).layout, &rows, started)?
            }
        };
        Ok(Arc::new(broker::with_properties(&self.source, observation, trace)))
    }
}

/// Keeps parsing and file reads off the thread that answers scrapes.
async fn in_background<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await?
}

async fn parse_in_background<T: Send + 'static>(parse: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    in_background(move || on_parser_thread(parse)).await
}

/// Files that have not changed are not parsed again.
fn read_files(
    source: &Source,
    path: &Path,
    earlier: Option<(Watched, Arc<Observation>)>,
    now: Timestamp,
) -> Result<(Watched, Arc<Observation>)> {
    let paths = files::below(path)?;
    let mut watched = Watched::default();
    paths.iter().chain(&source.settings.properties).for_each(|path| watched.add(path));
    let is_unexpired = |observation: &Observation| observation.partly_expires.is_none_or(|at| now < at);
    if let Some(earlier) = earlier.filter(|(then, observation)| *then == watched && is_unexpired(observation)) {
        return Ok(earlier);
    }
    let times =
        paths.iter().map(|path| Ok(Timestamp::try_from(path.metadata()?.modified()?)?)).collect::<Result<Vec<_>>>()?;
    let modified = times.into_iter().max().with_context(|| format!("{} holds no files", path.display()))?.min(now);
    let times = ReadTimes { now, fallback: modified };
    let observation = match source.kind() {
        Kind::Definitions => definitions::from_files(source, &paths, modified),
        Kind::MqSmf => smf::from_files(source, &paths, times),
        _ => {
            ensure!(!path.is_dir(), "{} is a folder; kind {} reads one file", path.display(), source.kind().as_str());
            let text = files::read_text(path, MOST_REPLY_BYTES)?;
            on_parser_thread(|| read_reply(source, text.as_str(), times))
        }
    };
    let observation = broker::with_properties(
        source,
        observation.with_context(|| path.display().to_string())?,
        &mut Trace::default(),
    );
    Ok((watched, Arc::new(observation)))
}

pub(crate) fn read_reply(source: &Source, text: &str, times: ReadTimes) -> Result<Observation> {
    // A saved answer of z/OSMF, or of Zowe CLI with its JSON output.
    let json = text.starts_with('{').then(|| serde_json::from_str::<serde_json::Value>(text).ok()).flatten();
    let unwrapped = json
        .as_ref()
        .and_then(|json| json["cmd-response"].as_str().or(json["data"]["commandResponse"].as_str()))
        .map(|lines| format!("{lines}\n"));
    let text = unwrapped.as_deref().unwrap_or(text);
    match source.kind() {
        Kind::Xcf => replies::xcf(source, text, times),
        Kind::Cqs => replies::cqs(source, text, times),
        Kind::Rmf => replies::rmf(source, text, times),
        Kind::Mq => replies::mq(source, text, times),
        Kind::Broker => broker::from_text(source, text, times.fallback),
        Kind::Definitions => definitions::from_texts(source, text, times.fallback),
        Kind::MqSmf => smf::from_text(source, text, times),
    }
}
