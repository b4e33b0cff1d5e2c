//! The page's table of sources.

use jiff::Timestamp;
use maud::{Markup, html};

use super::parts::{age, table};
use crate::secret::scrub;
use crate::sources::SourceState;

pub(super) fn section(states: &[SourceState], now: Timestamp) -> Markup {
    let rows: Vec<_> = states.iter().map(|state| row(state, now)).collect();
    table("Sources", &["Source", "Kind", "State", "Data age", "Last error"], &rows)
}

fn row(state: &SourceState, now: Timestamp) -> Markup {
    html! {
        td { (state.source.name()) }
        td { (state.source.kind().name()) }
        @if state.polls == 0 {
            td .quiet { "first poll" }
        } @else if state.error.is_some() {
            td .bad { "down" }
        } @else {
            td .good { "up" }
        }
        td {
            @if let Some(last) = &state.last {
                (age(last.time, now))
                @if state.current(now).is_none() { span .bad { " (expired)" } }
            }
        }
        td { (problems(state, now)) }
    }
}

fn problems(state: &SourceState, now: Timestamp) -> Markup {
    html! {
        @if let Some(error) = &state.error {
            p { (error) }
        } @else {
            @for outcome in &state.commands {
                @if let Some(error) = &outcome.error { p .warn { (outcome.command) ": " (error) } }
            }
        }
        @if let Some(gap) = state.gaps().and_then(|gaps| gaps.last.as_ref()) {
            p .warn { "Events may have been missed " (age(gap.time, now)) " ago: " (gap.cause) }
        }
        @if let Some(last) = &state.last {
            @if !last.complete { p .warn { "The reply has no end mark, and may be cut short." } }
            @if let Some(first) = last.unread.examples.first() {
                p .warn { (last.unread.count) " skipped, such as " (scrub(first, &state.source.secrets())) }
            }
        }
    }
}
