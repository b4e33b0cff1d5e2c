//! The lists of what is wrong, and of what was until lately.

use maud::{Markup, html};

use super::parts::{Mark, clock_time, colour, if_old, link, table};
use super::{Context, chart, runbook};
use crate::sources::broker::DISPATCH_BACKLOG_STATE;
use crate::status::words::{ago, length};
use crate::status::{Alert, Ended, Kind, Object, Problem};

/// For one object on the overview.
const MAX_LINES: usize = 6;

/// Leaves out those that a worse one of the same object says more about.
pub(super) fn worth_showing(problems: &[Problem]) -> Vec<&Problem> {
    let is_covered = |problem: &Problem| {
        problems.iter().any(|other| other.severity < problem.severity && problem.id.alert.is_covered_by(other.id.alert))
    };
    problems.iter().filter(|problem| !is_covered(problem)).collect()
}

/// An item for each object.
pub(super) fn list(objects: &[&[Problem]], context: &Context<'_>) -> Markup {
    html! { ol .problems { @for problems in objects { (item(problems, context)) } } }
}

fn item(problems: &[Problem], context: &Context<'_>) -> Markup {
    let Some(worst) = problems.first() else { return html! {} };
    let object = &worst.id.object;
    let mark = Mark::of_severity(worst.severity);
    let url = context.url_of(object);
    let advice_page = if object.kind == Kind::Structure { &url } else { "runbook" };
    let shown = worth_showing(problems);
    // The filter for one object is how all of its lines are seen.
    let max_lines = if context.query.filter.name == object.name { usize::MAX } else { MAX_LINES };
    html! {
        li .(mark.class) {
            h3 { a href=(url) { (object.name) } " " small { (description(object, &worst.exploiter)) } }
            div {
                @for problem in shown.iter().take(max_lines) { (line(problem, advice_page, context)) }
                @if shown.len() > max_lines { p { a href=(url) { (shown.len() - max_lines) " more" } } }
            }
            (trend(problems, object, context))
        }
    }
}

/// `advice_page` is the URL of the page that has its entry of the runbook.
pub(super) fn line(problem: &Problem, advice_page: &str, context: &Context<'_>) -> Markup {
    let now = context.now();
    html! {
        p {
            (Mark::of_severity(problem.severity).render()) " " (problem.text) (if_old(Some(problem.seen), now)) " "
            small {
                "Seen since " (clock_time(problem.since, now)) " (" (length(now.duration_since(problem.since))) ") · "
                (problem.id.alert) " · "
                a href={ (advice_page) "#" (runbook::anchor(problem.id.alert)) } { "What to do" }
            }
        }
    }
}

fn description(object: &Object, exploiter: &str) -> String {
    let mut words = match object.kind {
        Kind::Facility => "coupling facility".to_owned(),
        Kind::Structure if exploiter == "unknown" => "structure".to_owned(),
        Kind::Structure => format!("{exploiter} structure"),
        Kind::Queue => "MQ queue".to_owned(),
        Kind::QueueManager => "queue manager".to_owned(),
        Kind::Group => "queue sharing group".to_owned(),
        Kind::Broker => "broker".to_owned(),
        Kind::Sysplex => return "sysplex".to_owned(),
        Kind::Source => "source".to_owned(),
        Kind::Exporter => "this exporter".to_owned(),
    };
    for (preposition, name) in [("of", &object.group), ("in", &object.sysplex)] {
        if !name.is_empty() {
            words.push_str(&format!(" {preposition} {name}"));
        }
    }
    words
}

/// A chart of the figure that is too high, if there is one.
fn trend(problems: &[Problem], object: &Object, context: &Context<'_>) -> Markup {
    let trends = context.status.trends;
    let is_about_a_pool = |problem: &Problem| problem.pool.is_some();
    let is_backlog = |problem: &Problem| problem.id.alert == Alert::BrokerDispatchBacklog;
    if problems.iter().any(is_about_a_pool) {
        let ring = trends.structure(&object.sysplex, &object.name);
        return chart::small_of_fullness(ring, colour(problems, is_about_a_pool), context.now());
    }
    if problems.iter().any(is_backlog)
        && let Some(seen) = context.status.view.brokers.iter().find(|seen| seen.name == object.name)
        && let Some(labels) = seen.broker.jobs.keys().find(|labels| labels.state == DISPATCH_BACKLOG_STATE)
    {
        return chart::small_of_count(trends.jobs(seen.name, labels), colour(problems, is_backlog), context.now());
    }
    html! {}
}

pub(super) const ENDED_TITLE: &str = "No longer seen, but its alert may still be firing";

pub(super) fn ended(ended: &[&Ended], context: &Context<'_>) -> Markup {
    let mut rows = Vec::new();
    for Ended { id, since, until, .. } in ended {
        rows.push([
            link(&id.object, context),
            html! { a href={ "runbook#" (runbook::anchor(id.alert)) } { (id.alert) } " " (id.part) },
            html! { (ago(*until, context.now())) },
            html! { (length(until.duration_since(*since))) },
        ]);
    }
    table(["Object", "Alert", "Ended", "Lasted"], 2, rows)
}
