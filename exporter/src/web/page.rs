//! The status page: one self-contained document, in which the template escapes all text.

use jiff::Timestamp;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use sysplex_model::broker::Phase;
use sysplex_model::mq::Backup;
use sysplex_model::xcf::{ConnectorState, Role};

use crate::collect::in_zone;
use crate::merge::{Structure, View};
use crate::observation::SourceState;
use crate::secret::scrub;
use crate::snapshot::Snapshot;

const MOST_STRUCTURES: usize = 300;

pub(crate) fn render(snapshot: &Snapshot, telemetry_path: &str, now: Timestamp) -> String {
    let view = View::of(&snapshot.states, now);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { "sysplex-exporter" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { "sysplex-exporter" }
                p .quiet { "Version " (env!("CARGO_PKG_VERSION")) " · " (now.strftime("%F %T UTC")) " · " a href=(telemetry_path) { "Metrics" } }
                @if snapshot.states.iter().any(|state| state.source.transport == crate::config::Transport::Demo) {
                    p .warn { "This is the demo. All of its data is composed." }
                }
                @if let Some(error) = &snapshot.reload_error {
                    p .bad { "The config on disk was refused, and the old one goes on: " (error) }
                }
                (section("Sources", &["Source", "Kind", "State", "Data age", "Last error"], snapshot.states.iter().map(|state| source(state, now)).collect()))
                (structures(&view))
                (section("IMS queues", &["Sysplex", "Structure", "Entries", "Elements, with OVFLWMAX", ""], queues(&view)))
                (section("MQ structures", &["Group", "Structure", "Storage", "Fullest SMDS", "Last backup"], mq_structures(&view, view.now)))
                (section("Broker jobs", &["Broker", "State", "Phase", "Jobs", ""], jobs(&view, now)))
            }
        }
    };
    page.into_string()
}

fn section(title: &str, headings: &[&str], rows: Vec<Markup>) -> Markup {
    html! {
        @if !rows.is_empty() {
            h2 { (title) }
            table {
                tr { @for heading in headings { th { (heading) } } }
                @for row in rows { tr { (row) } }
            }
        }
    }
}

/// The mark is the threshold, where there is one.
fn bar(share: Option<f64>, threshold: Option<f64>) -> Markup {
    let threshold = threshold.filter(|threshold| *threshold > 0.0);
    let percent = |share: f64| (share * 100.0 + 1e-9).floor().clamp(0.0, 100.0);
    html! {
        @if let Some(share) = share {
            span .bar .(colour(share, threshold)) {
                span style={ "width:" (percent(share)) "%" } {}
                @if let Some(threshold) = threshold { i style={ "left:" (percent(threshold)) "%" } title={ "Threshold " (percent(threshold)) "%" } {} }
            }
            (percent(share)) "%"
        }
    }
}

fn colour(share: f64, threshold: Option<f64>) -> &'static str {
    const NEARLY_FULL: f64 = 0.9;
    if threshold.is_some_and(|threshold| share >= threshold) {
        "bad"
    } else if share >= NEARLY_FULL {
        "warn"
    } else {
        "good"
    }
}

fn age(time: Timestamp, now: Timestamp) -> String {
    match now.duration_since(time).as_secs().max(0) {
        seconds @ ..120 => format!("{seconds} s"),
        seconds @ ..7200 => format!("{} min", seconds / 60),
        seconds @ ..172_800 => format!("{} h", seconds / 3600),
        seconds => format!("{} days", seconds / 86_400),
    }
}

fn source(state: &SourceState, now: Timestamp) -> Markup {
    html! {
        td { (state.source.name()) }
        td { (state.source.kind().as_str()) }
        @if state.polls == 0 { td .quiet { "first poll" } } @else if state.error.is_some() { td .bad { "down" } } @else { td .good { "up" } }
        td {
            @if let Some(last) = &state.last { (age(last.time, now)) @if state.current(now).is_none() { span .bad { " (expired)" } } }
        }
        td {
            @if let Some(error) = &state.error { p { (error) } } @else {
                @for (command, error) in &state.commands { @if let Some(error) = error { p .warn { (command) ": " (error) } } }
            }
            @if let Some(last) = &state.last {
                @if !last.complete { p .warn { "The reply has no end mark, and may be cut short." } }
                @if let Some(first) = last.unread.examples.first() { p .warn { (last.unread.count) " skipped, such as " (scrub(first, &state.source.secrets())) } }
            }
        }
    }
}

fn structures(view: &View<'_>) -> Markup {
    let all = || {
        view.sysplexes.iter().flat_map(|sysplex| sysplex.structures.iter().map(move |structure| (sysplex, structure)))
    };
    let mut rows: Vec<_> = all()
        .flat_map(|(sysplex, structure)| {
            structure.instances().map(move |(live, instance)| (live.fullness(instance), sysplex, structure, instance))
        })
        .collect();
    rows.sort_by(|a, b| b.0.unwrap_or(-1.0).total_cmp(&a.0.unwrap_or(-1.0)));
    let shown = rows.iter().take(MOST_STRUCTURES).map(|(fullness, sysplex, structure, instance)| {
        let cf_has_failed = sysplex.facilities.get(instance.cf.as_str()).is_some_and(|cf| cf.failed == Some(true));
        let has_drifted = sysplex.drift.iter().flatten().any(|(name, _)| name == structure.name);
        html! {
            td { (sysplex.name) }
            td { (structure.name) @if structure.has_failed(instance) == Some(true) { span .bad { " failed" } } }
            td { (instance.cf) @if cf_has_failed { span .bad { " failed" } } @if instance.role == Role::Secondary { span .quiet { " secondary" } } }
            td { (instance.size.map(|size| size.rounded()).unwrap_or_default()) }
            td { (bar(*fullness, structure.full_threshold())) }
            td .warn { (remarks(structure).chain(has_drifted.then_some("differs from the definitions")).collect::<Vec<_>>().join(", ")) }
        }
    });
    let without_instance = all().filter(|(_, structure)| structure.instances().next().is_none()).count();
    html! {
        (section("Structures, fullest first", &["Sysplex", "Structure", "CF", "Size", "Fullness, with FULLTHRESHOLD", ""], shown.collect()))
        @if rows.len() > MOST_STRUCTURES { p .quiet { (rows.len() - MOST_STRUCTURES) " emptier ones are in the metrics." } }
        @if without_instance > 0 { p .quiet { "Not allocated, or displayed without usage: " (without_instance) " more." } }
    }
}

fn remarks(structure: &Structure<'_>) -> impl Iterator<Item = &'static str> {
    let has_failed_connector = structure
        .displayed
        .and_then(|live| live.connectors.as_ref())
        .is_some_and(|states| states.iter().any(|state| *state != ConnectorState::Active));
    let is_pending = structure.displayed.is_some_and(|live| live.policy_change_pending == Some(true));
    [(has_failed_connector, "a connector is not active"), (is_pending, "policy change pending")]
        .into_iter()
        .filter_map(|(applies, remark)| applies.then_some(remark))
}

fn share(used: u64, capacity: u64) -> Option<f64> {
    (capacity > 0).then(|| used as f64 / capacity as f64)
}

fn queues(view: &View<'_>) -> Vec<Markup> {
    let all = view
        .sysplexes
        .iter()
        .flat_map(|sysplex| sysplex.queues.iter().map(|(name, queue)| (sysplex.name, name, queue)));
    let row = |(sysplex, name, queue): (&str, &&str, &crate::merge::Queue<'_>)| {
        let usage = queue.usage??;
        let threshold = queue
            .definition
            .and_then(|definition| definition.number("OVFLWMAX").value())
            .map(|percent| percent as f64 / 100.0);
        Some(html! {
            td { (sysplex) }
            td { (name) }
            td { (bar(share(usage.entries_used, usage.entries_capacity), None)) }
            td { (bar(share(usage.elements_used, usage.elements_capacity), threshold)) }
            td .bad { @if queue.status.is_some_and(|status| status.in_overflow()) { "in overflow" } }
        })
    };
    all.filter_map(row).collect()
}

fn mq_structures(view: &View<'_>, now: Timestamp) -> Vec<Markup> {
    let all = view.sysplexes.iter().flat_map(|sysplex| &sysplex.mq.structures);
    let rows = all.map(|((group, name), structure)| {
        let spaces = structure.by_member(|status| &status.smds_space);
        html! {
            td { (group) }
            td { (name) @if structure.summary().is_some_and(|status| status.failed == Some(true)) { span .bad { " failed" } } }
            td { (bar(structure.summary().and_then(|status| status.storage_used), None)) }
            td { (bar(spaces.values().filter_map(|space| share(space.blocks_used, space.blocks_capacity)).reduce(f64::max), None)) }
            td {
                @match structure.backup() {
                    Some((source, Backup::Taken(local, _))) => { @if let Some(time) = in_zone(source, local, now) { (age(time, now)) " ago" } }
                    Some(_) => "never",
                    None => {}
                }
            }
        }
    });
    rows.collect()
}

fn jobs(view: &View<'_>, now: Timestamp) -> Vec<Markup> {
    let mut rows = Vec::new();
    for (source, broker) in &view.brokers {
        let queues = broker.dispatcher.as_ref().map(|dispatcher| dispatcher.queues()).unwrap_or_default();
        let cap = queues
            .iter()
            .find(|queue| queue.actions.iter().any(|action| action.name == "execute"))
            .and_then(|queue| queue.threads.value());
        let mut states: Vec<_> = broker.jobs.iter().filter(|(_, jobs)| jobs.count > 0).collect();
        states.sort_by_key(|((_, phase), jobs)| (*phase, std::cmp::Reverse(jobs.count)));
        rows.extend(states.into_iter().map(|((state, phase), jobs)| {
            html! {
                td { (source.name()) }
                td { (state) }
                td { (phase.as_str()) }
                td { (jobs.count) }
                td .quiet {
                    @if let Some(cap) = cap.filter(|_| state == "RESOURCE_ALLOCATION_RECEIVED") { "waiting for " (cap) " execute threads " }
                    @if let Some(oldest) = jobs.oldest_submission.filter(|_| *phase != Phase::Finished) { "(oldest submitted " (age(oldest, now)) " ago)" }
                }
            }
        }));
    }
    rows
}
