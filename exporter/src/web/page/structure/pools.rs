//! A structure's pools: how full each is, how that is judged, and how it has gone.

use maud::{Markup, html};
use sysplex_model::xcf::{Contents, PoolName};

use crate::health::Reading;
use crate::status::Standing;
use crate::status::words::{self, count, percent};
use crate::web::page::parts::{bar, colour, maybe, pool_colour, table, when_seen};
use crate::web::page::{Context, chart};

pub(super) fn content(standing: &Standing<'_>, context: &Context<'_>) -> Markup {
    let pools = standing.known.pools();
    if pools.is_empty() {
        return html! {};
    }
    let problems = context.status.problems_of(&standing.object());
    let rows =
        pools.iter().map(|reading| row(*reading, standing, pool_colour(problems, reading.pool), context)).collect();
    let used = if standing.known.contents() == Contents::Cache { "Changed" } else { "In use" };

    let mut lines: Vec<PoolName> = pools.iter().map(|reading| reading.pool).collect();
    lines.sort_by_key(|pool| standing.fullest().is_none_or(|fullest| fullest.pool != *pool));
    let colour = colour(problems, |problem| problem.pool.is_some());
    html! {
        (table(["Pool", "Full", used, "Capacity", "Threshold", "Seen"], 2, rows))
        p .prose { (how_it_is_judged(standing).join(" ")) }
        @if let Some(ring) = standing.trend {
            (chart::large(ring, &lines, standing.threshold(), colour, context.now()))
        }
    }
}

fn row(reading: Reading, standing: &Standing<'_>, colour: &str, context: &Context<'_>) -> [Markup; 6] {
    let is_offloaded = standing.known.contents().is_held_by_offload(reading.pool, reading.share);
    let threshold = standing.threshold().filter(|_| !is_offloaded);
    [
        html! { (words::pool(reading.pool)) },
        bar(reading.share, threshold, colour),
        maybe(reading.used().map(count)),
        maybe(reading.capacity.map(count)),
        html! { (threshold.map_or("none".to_owned(), percent)) },
        when_seen(reading.seen, context.now()),
    ]
}

fn how_it_is_judged(standing: &Standing<'_>) -> Vec<&'static str> {
    let mut sentences = vec![match standing.known.contents() {
        Contents::Checkpoint => "JES2 formats the whole of its checkpoint, so it is always full and is not judged.",
        Contents::LogStreams => "Logger fills and empties it in turns, so only a level that lasts counts.",
        Contents::Cache => "A cache runs with all of its space in use, so only data that is not yet on disk counts.",
        Contents::MqQueues => "MQ offloads messages as it fills, so its storage counts only once that no longer helps.",
        _ => "It is full when any one pool is.",
    }];
    let Some(health) = &standing.health else { return sentences };
    if health.threshold.is_none() {
        sentences.push("It has FULLTHRESHOLD(0), so there is no warning before it is full.");
    } else if !standing.has_own_threshold() {
        sentences.push("No source shows its FULLTHRESHOLD, so the default is taken.");
    }
    match health.can_grow {
        Some(true) => sentences.push("It can still grow by itself."),
        Some(false) => sentences.push("It cannot grow by itself."),
        None => {}
    }
    sentences
}
