//! The overview's table of sources.

use maud::{Markup, html};

use crate::config::SourceKind;
use crate::secret::scrub;
use crate::sources::SourceState;
use crate::status::Object;
use crate::status::words::{ago, count};
use crate::web::page::Context;
use crate::web::page::parts::{Paged, link, mark, table};
use crate::web::selection::{Selection, Verdict};

const SOURCES: Paged = Paged { id: "sources", title: "Sources", page_size: 50 };

pub(super) fn section(selection: &Selection<'_>, context: &Context<'_>) -> Markup {
    let mut states = selection.sources.clone();
    states.sort_by_cached_key(|state| Verdict::of_source(state, context.status));
    SOURCES.section(&states, context, |states| {
        let rows = states.iter().map(|state| row(state, context)).collect();
        table(["State", "Source", "Kind", "Last poll", "Data from", "Remarks"], 2, rows)
    })
}

fn row(state: &SourceState, context: &Context<'_>) -> [Markup; 6] {
    let last_poll = if state.polls == 0 {
        "has not ended"
    } else if state.error.is_some() {
        "failed"
    } else {
        "succeeded"
    };
    [
        mark(Verdict::of_source(state, context.status)),
        link(&Object::of_source(&state.source), context),
        html! { (state.source.kind().name()) },
        html! { (last_poll) },
        html! {
            @if let Some(last) = &state.last {
                (ago(last.time, context.now()))
                @if state.has_expired(context.now()) { " " span .old { "expired" } }
            }
        },
        remarks(state, context),
    ]
}

/// Its errors are in the list of problems.
fn remarks(state: &SourceState, context: &Context<'_>) -> Markup {
    let Some(last) = &state.last else { return html! {} };
    html! {
        @if let Some(gap) = state.gaps().and_then(|gaps| gaps.last.as_ref()) {
            p { "Events may have been missed " (ago(gap.time, context.now())) ": " (gap.cause) }
        }
        @if !last.complete {
            @if state.source.kind() == SourceKind::Events {
                p { "It has not yet caught up with the log." }
            } @else {
                p { "The reply has no end mark, and may be cut short." }
            }
        }
        @if let Some(first) = last.unread.examples.first() {
            p { (count(last.unread.count as u64)) " skipped, such as " (scrub(first, &state.source.secrets())) }
        }
    }
}
