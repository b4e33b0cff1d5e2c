//! The overview's table of structures, and its list of those that are not allocated.

use std::cmp::Reverse;

use maud::{Markup, html};
use sysplex_model::xcf::Contents;

use crate::status::{Standing, words};
use crate::web::page::parts::{Paged, bar, colour, if_old, link, mark, maybe, table};
use crate::web::page::{Context, chart};
use crate::web::selection::{Selection, Verdict};

const STRUCTURES: Paged = Paged { id: "structures", title: "Structures", page_size: 100 };
const UNALLOCATED: Paged = Paged { id: "unallocated", title: "Not allocated", page_size: 200 };

pub(super) fn sections(selection: &Selection<'_>, context: &Context<'_>) -> Markup {
    let (unallocated, others): (Vec<_>, Vec<_>) =
        selection.structures.iter().copied().partition(|standing| standing.known.is_unallocated());
    html! {
        (STRUCTURES.section(&worst_first(others, context), context, |structures| {
            let rows = structures.iter().map(|standing| row(standing, context)).collect();
            table(["State", "Structure", "Exploiter", "CF", "Size", "Fullest pool", "Last 3 h"], 2, rows)
        }))
        (UNALLOCATED.section(&unallocated, context, |structures| html! {
            ul .names {
                @for standing in structures {
                    li { (link(&standing.object(), context)) (if_old(standing.seen(), context.now())) }
                }
            }
        }))
    }
}

/// Those with problems, then the fullest, and last those without counts.
pub(super) fn worst_first<'a>(mut structures: Vec<&'a Standing<'a>>, context: &Context<'_>) -> Vec<&'a Standing<'a>> {
    structures.sort_by_cached_key(|standing| {
        let verdict = Verdict::of_structure(standing, context.status).min(Verdict::Unknown);
        (verdict, Reverse(standing.fullest().map(|fullest| (fullest.share * 1e6) as u64)))
    });
    structures
}

/// The first cell of a structure's row.
pub(super) fn state(standing: &Standing<'_>, context: &Context<'_>) -> Markup {
    html! { (mark(Verdict::of_structure(standing, context.status))) (if_old(standing.seen(), context.now())) }
}

fn row(standing: &Standing<'_>, context: &Context<'_>) -> [Markup; 7] {
    let object = standing.object();
    let colour = colour(context.status.problems_of(&object), |problem| problem.pool.is_some());
    let instances = standing.instances();
    let facilities: Vec<&str> = instances.iter().map(|instance| instance.cf.as_str()).collect();
    let size = instances.iter().filter_map(|instance| instance.size).max();
    [
        state(standing, context),
        link(&object, context),
        html! { (standing.known.exploiter()) },
        html! { (facilities.join(", ")) },
        maybe(size.map(|size| size.rounded())),
        fullness(standing, colour),
        chart::small_of_fullness(standing.trend, colour, context.now()),
    ]
}

fn fullness(standing: &Standing<'_>, colour: &str) -> Markup {
    html! {
        @if let Some(fullest) = standing.fullest() {
            (bar(fullest.share, standing.threshold(), colour)) " "
            small { (words::pool(fullest.pool)) @if standing.known.contents() == Contents::Cache { " changed" } }
            @if let Some(forecast) = standing.forecast { " " strong { (words::forecast(forecast)) } }
        } @else if standing.known.contents() == Contents::Checkpoint {
            small { "not judged: a checkpoint is always full" }
        } @else if standing.lacks_counts() {
            small { "no source has its counts" }
        } @else {
            small { "not judged: held by offloading" }
        }
    }
}
