//! The page of one structure.

mod pools;
mod products;
mod zos;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use maud::{Markup, html};
pub(super) use products::{last_backup, queue_status};

use super::frame::Frame;
use super::parts::{Mark, clock_time, link, maybe, section, table};
use super::runbook::Names;
use super::{Context, problems, runbook};
use crate::status::words::{ago, count};
use crate::status::{Identity, Kind, Problem, Severity, Standing};
use crate::view;
use crate::web::query::Filter;
use crate::web::selection::Verdict;

/// The structures that the URL may mean.
fn named<'a>(context: &Context<'a>) -> Vec<&'a Standing<'a>> {
    let filter = &context.query.filter;
    let mut named: Vec<_> = context.status.structures.iter().collect();
    named.retain(|it| it.known.name.eq_ignore_ascii_case(&filter.name) && filter.allows_sysplex(it.sysplex.name));
    // The names of two sysplexes may differ only in case.
    if named.iter().any(|it| it.sysplex.name == filter.sysplex) {
        named.retain(|it| it.sysplex.name == filter.sysplex);
    }
    named
}

/// `None` unless the URL names exactly one structure.
pub(in crate::web) fn structure(context: &Context<'_>) -> Option<String> {
    let [standing] = named(context)[..] else { return None };
    let object = standing.object();
    let problems = problems::worth_showing(context.status.problems_of(&object));
    let ended: Vec<_> = context.status.ended.iter().copied().filter(|ended| ended.id.object == object).collect();
    let around = surroundings(standing, context);
    let mark = match Verdict::of_structure(standing, context.status) {
        Verdict::Ok if !around.is_empty() => {
            Mark { word: "OK itself, with trouble around it", ..Mark::of_verdict(Verdict::Unknown) }
        }
        verdict => Mark::of_verdict(verdict),
    };
    let content = html! {
        div #content data-live {
            (heading(standing, mark, &problems, context))
            @if !around.is_empty() { (section("around", "What is wrong around it", problems::list(&around, context))) }
            (section("pools", "Pools", pools::content(standing, context)))
            (section("ended", problems::ENDED_TITLE, problems::ended(&ended, context)))
            (zos::sections(standing, context))
            (products::sections(standing, context))
            (section("events", "Events", events(standing, context)))
            (section("advice", "What to do", advice(standing, &problems)))
        }
    };
    let title = format!("{}: {}", object.name, mark.word);
    Some(Frame { title: &title, refreshes_at: Some("structure") }.around(content, context))
}

pub(in crate::web) fn no_such_structure(context: &Context<'_>) -> String {
    let name = &context.query.filter.name;
    let candidates = named(context);
    let title = if candidates.is_empty() { "No such structure" } else { "Several sysplexes have that structure" };
    let search = context.query.with_filter(Filter { name: name.clone(), ..Filter::default() }).url("./");
    let content = html! {
        div #content data-live {
            div .verdict .unknown {
                h1 { (title) }
                @for standing in candidates { p { (link(&standing.object(), context)) } }
                p { a href=(search) { "Search all sysplexes for “" (name) "”" } }
            }
        }
    };
    Frame { title, refreshes_at: Some("structure") }.around(content, context)
}

fn heading(standing: &Standing<'_>, mark: Mark, problems: &[&Problem], context: &Context<'_>) -> Markup {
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
        }
    }
}

/// The problems of the CFs that it is in, of the MQ queues in it, and of its sysplex's sources.
fn surroundings<'a>(standing: &Standing<'_>, context: &Context<'a>) -> Vec<&'a [Problem]> {
    const MAX_OBJECTS: usize = 10;
    let queues: BTreeSet<_> = products::queues_in(standing).into_iter().map(|(object, _)| object).collect();
    let mut objects = context.status.by_object();
    objects.retain(|problems| {
        let Some(Problem { id: Identity { object, .. }, severity, .. }) = problems.first() else { return false };
        let is_near = match object.kind {
            Kind::Facility => standing.instances().iter().any(|instance| instance.cf == object.name),
            Kind::Source => true,
            _ => queues.contains(object),
        };
        is_near && object.sysplex == standing.sysplex.name && *severity != Severity::Info
    });
    objects.truncate(MAX_OBJECTS);
    objects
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
