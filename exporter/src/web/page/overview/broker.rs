//! The overview's table of the brokers' jobs.

use std::cmp::Reverse;

use maud::{Markup, html};
use sysplex_model::broker::Phase;

use crate::sources::broker::{DISPATCH_BACKLOG_STATE, JobLabels, Jobs};
use crate::status::words::{ago, count};
use crate::status::{Alert, Kind, Object, execute_threads};
use crate::view::SeenBroker;
use crate::web::page::parts::{Paged, colour, if_old, maybe, table};
use crate::web::page::{Context, chart};
use crate::web::selection::Selection;

const JOBS: Paged = Paged { id: "brokers", title: "Broker jobs", page_size: 30 };

pub(super) fn section(selection: &Selection<'_>, context: &Context<'_>) -> Markup {
    let mut states = Vec::new();
    for &seen in &selection.brokers {
        for (labels, jobs) in &seen.broker.jobs {
            let has_had_jobs =
                context.status.trends.jobs(seen.name, labels).is_some_and(|ring| ring.samples().any(|it| it.value > 0));
            // The backlog is shown even when there is none, so that an idle broker has a row.
            if jobs.count > 0 || has_had_jobs || labels.state == DISPATCH_BACKLOG_STATE {
                states.push((seen, labels, jobs));
            }
        }
    }
    states.sort_by_key(|(seen, labels, jobs)| (seen.name, labels.phase, Reverse(jobs.count)));
    JOBS.section(&states, context, |states| {
        let rows = states.iter().map(|(seen, labels, jobs)| row(seen, labels, jobs, context)).collect();
        table(["Broker", "Job state", "Phase", "Jobs", "Oldest submitted", "Last 3 h"], 2, rows)
    })
}

fn row(seen: &SeenBroker<'_>, labels: &JobLabels, jobs: &Jobs, context: &Context<'_>) -> [Markup; 6] {
    let now = context.now();
    let is_backlog = labels.state == DISPATCH_BACKLOG_STATE;
    let problems = context.status.problems_of(&Object::new(Kind::Broker, "", seen.name));
    let colour = colour(problems, |problem| is_backlog && problem.id.alert == Alert::BrokerDispatchBacklog);
    let threads = if is_backlog { execute_threads(seen.broker) } else { None };
    [
        html! { (seen.name) },
        html! { (labels.state) },
        html! { (labels.phase.as_str()) },
        html! {
            (count(jobs.count))
            @if let Some(threads) = threads { " " small { "for " (threads) " execute threads" } }
            (if_old(Some(seen.seen), now))
        },
        maybe(jobs.oldest_submission.filter(|_| labels.phase != Phase::Finished).map(|oldest| ago(oldest, now))),
        chart::small_of_count(context.status.trends.jobs(seen.name, labels), colour, now),
    ]
}
