//! The table of MQ's shared queues, which the overview and a structure's page both have.

use std::cmp::Reverse;

use maud::{Markup, html};

use super::Context;
use super::parts::{if_old, link, mark, maybe, table};
use crate::status::Object;
use crate::status::words::count;
use crate::view::SharedQueue;
use crate::web::selection::Verdict;

pub(super) type NamedQueue<'a> = (Object, &'a SharedQueue<'a>);

/// Those with problems, and then the deepest.
pub(super) fn worst_first<'a>(mut queues: Vec<NamedQueue<'a>>, context: &Context<'_>) -> Vec<NamedQueue<'a>> {
    queues.sort_by_cached_key(|(object, queue)| {
        (Verdict::of(context.status.problems_of(object), Some(queue.seen)), Reverse(queue.status.depth))
    });
    queues
}

pub(super) fn list(queues: &[NamedQueue<'_>], context: &Context<'_>) -> Markup {
    let rows = queues.iter().map(|(object, queue)| row(object, queue, context)).collect();
    table(["State", "Queue", "Group", "Structure", "Depth", "MAXDEPTH", "Readers"], 2, rows)
}

fn row(object: &Object, queue: &SharedQueue<'_>, context: &Context<'_>) -> [Markup; 7] {
    let verdict = Verdict::of(context.status.problems_of(object), Some(queue.seen));
    [
        html! { (mark(verdict)) (if_old(Some(queue.seen), context.now())) },
        link(object, context),
        html! { (object.group) },
        maybe(queue.status.structure.as_ref()),
        maybe(queue.status.depth.map(count)),
        maybe(queue.status.max_depth.map(count)),
        maybe(queue.status.input_handles),
    ]
}
