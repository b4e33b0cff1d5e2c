//! The page of one structure.

mod pools;
mod products;
mod zos;

use std::cmp::Reverse;

use maud::{Markup, html};
pub(super) use products::{last_backup, queue_status};

use super::frame::Frame;
use super::parts::{Mark, clock_time, maybe, section, table};
use super::runbook::Names;
use super::{Context, problems, runbook};
use crate::status::words::{self, ago, count};
use crate::status::{Kind, Problem, Severity, Standing};
use crate::view;
use crate::web::query::Filter;
use crate::web::selection::Verdict;

/// `None` unless the URL names exactly one structure.
pub(in crate::web) fn structure(context: &Context<'_>) -> Option<String> {
    let filter = &context.query.filter;
    let mut named: Vec<_> = context.status.structures.iter().collect();
    named.retain(|it| it.known.name.eq_ignore_ascii_case(&filter.name) && filter.allows_sysplex(it.sysplex.name));
    // The names of two sysplexes may differ only in case.
    if named.len() > 1 {
        named.retain(|it| it.sysplex.name == filter.sysplex);
    }
    let [standing] = named[..] else { return None };

    let object = standing.object();
    let problems = problems::worth_showing(context.status.problems_of(&object));
    let ended: Vec<_> = context.status.ended.iter().copied().filter(|ended| ended.id.object == object).collect();
    let verdict = Verdict::of_structure(standing, context.status);
    let content = html! {
        div #content data-live {
            (heading(standing, verdict, &problems, context))
            (section("around", "What is wrong around it", surroundings(standing, context)))
            (section("pools", "Pools", pools::content(standing, context)))
            (section("ended", problems::ENDED_TITLE, problems::ended(&ended, context)))
            (zos::sections(standing, context))
            (products::sections(standing, context))
            (section("events", "Events", events(standing, context)))
            (section("advice", "What to do", advice(standing, &problems)))
        }
    };
    let title = format!("{}: {}", object.name, Mark::of_verdict(verdict).word);
    Some(Frame { title: &title, refreshes_at: Some("structure") }.around(content, context))
}

pub(in crate::web) fn no_such_structure(context: &Context<'_>) -> String {
    let name = &context.query.filter.name;
    let search = context.query.with_filter(Filter { name: name.clone(), ..Filter::default() }).url("./");
    let content = html! {
        div #content data-live {
            div .verdict .unknown {
                h1 { "No such structure" }
                p { "No source has a structure named “" (name) "” there, or more than one sysplex has. " a href=(search) { "Search for it" } }
            }
        }
    };
    Frame { title: "No such structure", refreshes_at: Some("structure") }.around(content, context)
}

fn heading(standing: &Standing<'_>, verdict: Verdict, problems: &[&Problem], context: &Context<'_>) -> Markup {
    let mark = Mark::of_verdict(verdict);
    let known = &standing.known;
    html! {
        div .verdict .(mark.class) {
            h1 { (known.name) ": " (mark.word) }
            p .quiet {
                "Sysplex " (standing.sysplex.name) " · exploiter " (known.exploiter())
                " · type " (known.structure_type().as_str().replace('_', " "))
            }
            @if let Some(seen) = standing.seen().filter(|seen| seen.is_stale) {
                p { strong { "Its figures are old: they are from " (ago(seen.time, context.now())) "." } }
            }
            @if known.is_unallocated() { p { "It is not allocated." } }
            @if standing.lacks_counts() { p { "No source has its counts." } }
            @for problem in problems { (problems::line(problem, "", context)) }
            @if let Some(forecast) = standing.forecast.filter(|_| problems.iter().all(|it| it.pool.is_none())) {
                p { "It is rising: " (words::forecast(forecast)) "." }
            }
        }
    }
}

/// The problems of the CFs that it is in, and of its sysplex's sources.
fn surroundings(standing: &Standing<'_>, context: &Context<'_>) -> Markup {
    const MAX_OBJECTS: usize = 10;
    let instances = standing.instances();
    let mut objects = context.status.by_object();
    objects.retain(|problems| {
        let Some(Problem { id, severity, .. }) = problems.first() else { return false };
        let is_its_cf = id.object.kind == Kind::Facility && instances.iter().any(|it| it.cf == id.object.name);
        let is_failing_source = id.object.kind == Kind::Source && *severity != Severity::Info;
        id.object.sysplex == standing.sysplex.name && (is_its_cf || is_failing_source)
    });
    objects.truncate(MAX_OBJECTS);
    html! { @if !objects.is_empty() { (problems::list(&objects, context)) } }
}

fn advice(standing: &Standing<'_>, problems: &[&Problem]) -> Markup {
    let mut alerts = Vec::new();
    for problem in problems {
        if !alerts.contains(&problem.id.alert) {
            alerts.push(problem.id.alert);
        }
    }
    let mq = standing.known.mq;
    // Without its group's name, an MQ structure goes by a name that z/OS does not know.
    let is_known_to_zos = mq.is_none_or(|(_, structure)| !structure.cfrm_name.is_empty());
    let names = Names { in_zos: is_known_to_zos.then_some(standing.known.name), in_mq: mq.map(|(key, _)| key.name) };
    html! {
        @if !alerts.is_empty() {
            div .prose {
                p .quiet { "Follow your site's own procedures for any command that changes something." }
                @for alert in alerts { (runbook::entry(alert, names)) }
            }
        }
    }
}

fn events(standing: &Standing<'_>, context: &Context<'_>) -> Markup {
    if standing.sysplex.logs.is_empty() {
        return html! { p .quiet { "No events source follows the log of this sysplex." } };
    }
    let now = context.now();
    let mut events: Vec<_> = view::history(&standing.sysplex.logs).into_iter().collect();
    events.retain(|((name, _), _)| *name == standing.known.name);
    events.sort_by_key(|(_, occurrences)| Reverse(occurrences.last));
    let mut rows = Vec::new();
    for ((_, kind), occurrences) in events {
        rows.push([
            html! { (kind.as_str().replace('_', " ")) },
            maybe(occurrences.last.map(|time| format!("{} ({})", clock_time(time, now), ago(time, now)))),
            html! { (count(occurrences.count)) },
        ]);
    }
    if rows.is_empty() {
        return html! { p .quiet { "There is none in what has been read of the log." } };
    }
    table(["Event", "Last", "Times"], 1, rows)
}
