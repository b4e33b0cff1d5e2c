//! Observations from the replies of z/OS, IMS, RMF and MQ.

use anyhow::{Result, bail, ensure};
use jiff::Timestamp;
use jiff::civil::DateTime;
use sysplex_model::text::Refusal;
use sysplex_model::xcf::{BadReport, Displays};
use sysplex_model::{ims, mq};

use super::age::{Logged, ReadTimes, data_time};
use super::console::cqs_names;
use super::{Trace, parse_in_background};
use crate::config::Source;
use crate::observation::{Data, Observation};
use crate::transport::dds::Dds;

/// The error for a text that holds nothing of its kind.
fn nothing_in(text: &str, wanted: &str, first_unread: Option<&String>) -> anyhow::Error {
    match (Refusal::find(text), first_unread) {
        (Some(refusal), _) => anyhow::anyhow!("the command was refused: {}", refusal.text),
        (None, Some(unread)) => anyhow::anyhow!("{unread}"),
        (None, None) if text.contains("IXC359I") => {
            anyhow::anyhow!("IXC359I has no sizes or usage; display with D XCF,STR,STRNAME=ALL")
        }
        (None, None) => anyhow::anyhow!("it holds no {wanted}"),
    }
}

/// Reads a text, without the part of a log that is older than `max_age`.
fn read_recent<T>(
    source: &Source,
    now: Timestamp,
    read: impl Fn(Option<DateTime>) -> T,
    logged: fn(&T) -> Logged,
) -> (T, Logged) {
    let mut replies = read(None);
    if let Some(cutoff) = logged(&replies).cutoff(source, now) {
        replies = read(Some(cutoff));
    }
    let logged = logged(&replies);
    (replies, logged)
}

pub(super) fn xcf(source: &Source, text: &str, times: ReadTimes) -> Result<Observation> {
    let (mut displays, logged) = read_recent(
        source,
        times.now,
        |since| Displays::read_since(text, since),
        |it| Logged { first: it.first_logged, last: it.logged },
    );
    if displays.is_empty()
        || displays.complete == Some(false) && displays.structures.is_empty() && displays.facilities.is_empty()
    {
        return Err(nothing_in(
            text,
            "structure display (IXC360I) or other XCF display that we read",
            displays.unread.examples.first(),
        ));
    }
    displays.coverage.retain(|_, _| !(source.is_capture && displays.coverage_is_assumed));
    narrow(source, &mut displays);
    let (complete, unread) = (displays.complete != Some(false), std::mem::take(&mut displays.unread));
    Ok(logged.observation(source, times, complete, unread, Data::Xcf(displays)))
}

/// Applies `structures:`, also to what counts as asked for.
fn narrow(source: &Source, displays: &mut Displays) {
    let patterns = &source.settings.structures;
    if !patterns.is_empty() {
        displays.structures.retain(|structure| source.wants(&structure.name));
        let covered: Vec<_> =
            patterns.iter().filter_map(|pattern| Some((pattern.clone(), displays.covering(pattern).max()?))).collect();
        displays.coverage.retain(|pattern, _| source.wants(pattern));
        displays.coverage.extend(covered);
    }
}

pub(super) fn cqs(source: &Source, text: &str, times: ReadTimes) -> Result<Observation> {
    let (mut replies, logged) = read_recent(
        source,
        times.now,
        |since| ims::Replies::read_since(text, since),
        |it| Logged { first: it.first_logged, last: it.logged },
    );
    if replies.usage.is_empty() && replies.status.is_empty() {
        return Err(nothing_in(
            text,
            "reply to /CQQUERY STATISTICS or /DISPLAY STRUCTURE",
            replies.rejection.as_ref().or(replies.unread.examples.first()),
        ));
    }
    // Asked by name, IMS adds each primary's overflow structure, which is wanted with it.
    if !source.is_live() || cqs_names(source).is_none() {
        replies.usage.retain(|name, _| source.wants(name));
    }
    replies.status.retain(|name, _| source.wants(name));
    let (complete, unread) = (replies.complete == Some(true), std::mem::take(&mut replies.unread));
    Ok(logged.observation(source, times, complete, unread, Data::Cqs(replies)))
}

pub(super) fn mq(source: &Source, text: &str, times: ReadTimes) -> Result<Observation> {
    let (mut replies, logged) = read_recent(
        source,
        times.now,
        |since| mq::Replies::read_since(text, source.settings.qmgr.as_deref(), since),
        |it| Logged { first: it.first_logged, last: it.logged },
    );
    match replies.failure.take() {
        Some(failure) if replies.is_empty() => bail!("the command failed with {failure}"),
        Some(failure) => replies.unread.add(|| format!("a command failed with {failure}")),
        None if replies.complete.is_none() => return Err(nothing_in(text, "reply to an MQ DISPLAY command", None)),
        None => {}
    }
    let (complete, unread) = (replies.complete == Some(true), std::mem::take(&mut replies.unread));
    Ok(logged.observation(source, times, complete, unread, Data::Mq(replies)))
}

pub(super) fn rmf(source: &Source, text: &str, times: ReadTimes) -> Result<Observation> {
    let mut displays = Displays::default();
    let end = displays.add_rmf_report(text)?;
    Ok(rmf_observation(source, displays, end, times))
}

fn rmf_observation(source: &Source, mut displays: Displays, end: Option<Timestamp>, times: ReadTimes) -> Observation {
    // No sysplex that runs RMF has no structure at all, so an empty report proves the absence of nothing.
    displays
        .coverage
        .extend((!displays.structures.is_empty() && displays.unread.count == 0).then(|| ("*".to_owned(), None)));
    narrow(source, &mut displays);
    Observation::new(
        data_time(end, times.fallback, times.now),
        true,
        std::mem::take(&mut displays.unread),
        Data::Rmf(displays),
    )
}

pub(super) async fn rmf_reports(
    source: &Source,
    dds: &mut Dds,
    trace: &mut Trace,
    started: Timestamp,
) -> Result<Observation> {
    let (mut displays, end) = {
        let mut round = dds.round();
        let mut report = fetch(dds, "CFACT", "cfact", trace).await;
        while report.as_ref().is_err_and(anyhow::Error::is::<BadReport>) && dds.goes_on(&mut round) {
            trace.replies.clear();
            report = fetch(dds, "CFACT", "cfact", trace).await;
        }
        let report = report.and_then(|(displays, end)| {
            ensure!(displays.complete.is_some(), "the server sent another report");
            Ok((displays, end))
        });
        trace.note("CFACT", report)?
    };
    if source.settings.side_commands.unwrap_or(true) {
        let overview = fetch(dds, "CFOVER", "cfover", trace).await.and_then(|(overview, _)| {
            ensure!(overview.complete.is_none(), "the server sent another report");
            Ok(overview)
        });
        if let Ok(overview) = trace.note("CFOVER", overview) {
            (displays.facilities, displays.policy) = (overview.facilities, overview.policy);
            displays.unread.merge(overview.unread);
        }
    }
    Ok(rmf_observation(source, displays, end, ReadTimes::live(started)))
}

async fn fetch(
    dds: &mut Dds,
    report: &str,
    file_ending: &'static str,
    trace: &mut Trace,
) -> Result<(Displays, Option<Timestamp>)> {
    let text = dds.report(report).await?;
    trace.keep(file_ending, || text.clone());
    parse_in_background(move || {
        let mut displays = Displays::default();
        let end = displays.add_rmf_report(&text)?;
        Ok((displays, end))
    })
    .await
}
