//! The overview: a verdict, what is wrong, and then everything that is watched.

mod broker;
mod facilities;
mod products;
mod sources;
mod structures;

use std::collections::BTreeSet;

use maud::{Markup, html};

use super::frame::Frame;
use super::parts::{Mark, Paged};
use super::{Context, problems};
use crate::status::words::{count, counted};
use crate::web::query::Filter;
use crate::web::selection::{Selection, Tally, Verdict};

const PROBLEMS: Paged = Paged { id: "problems", title: "What is wrong", page_size: 25 };
const NOTES: Paged = Paged { title: "Notes", ..PROBLEMS };
const ENDED: Paged = Paged { id: "ended", title: problems::ENDED_TITLE, page_size: 10 };

pub(in crate::web) fn overview(context: &Context<'_>, selection: &Selection<'_>) -> String {
    let headline = headline(selection, &context.query.filter);
    let list = if selection.verdict() <= Verdict::Warning { PROBLEMS } else { NOTES };
    let content = html! {
        div #verdict data-live { (verdict(&headline, selection, context)) }
        (filter_form(context))
        div #content data-live {
            (list.section(&selection.problems, context, |objects| problems::list(objects, context)))
            (ENDED.section(&selection.ended, context, |ended| problems::ended(ended, context)))
            (facilities::section(selection, context))
            (structures::sections(selection, context))
            (products::sections(selection, context))
            (broker::section(selection, context))
            (sources::section(selection, context))
        }
    };
    Frame { title: &headline, refreshes_at: Some("./") }.around(content, context)
}

/// Such as "2 critical objects, 1 with warnings". Empty if there are none.
fn in_words(Tally { critical, warning }: Tally) -> String {
    match (critical, warning) {
        (0, 0) => String::new(),
        (0, _) => format!("{} with warnings", counted(warning, "object")),
        (_, 0) => counted(critical, "critical object"),
        _ => format!("{}, {} with warnings", counted(critical, "critical object"), count(warning as u64)),
    }
}

fn headline(selection: &Selection<'_>, filter: &Filter) -> String {
    match selection.verdict() {
        Verdict::Critical => format!("Act now: {}", in_words(selection.inside)),
        Verdict::Warning => format!("Needs a look: {}", in_words(selection.inside)),
        Verdict::Unknown if selection.untried_sources > 0 => "Not known yet".to_owned(),
        Verdict::Unknown if selection.is_blind => "Not known: there are no current counts".to_owned(),
        Verdict::Unknown => "Nothing matches the filter".to_owned(),
        Verdict::Ok if !selection.problems.is_empty() => {
            format!("No incident, but {} with notes", counted(selection.problems.len(), "object"))
        }
        Verdict::Ok if filter.is_empty() => "Nothing is wrong".to_owned(),
        Verdict::Ok => "Nothing is wrong in this view".to_owned(),
    }
}

fn verdict(headline: &str, selection: &Selection<'_>, context: &Context<'_>) -> Markup {
    let filter = &context.query.filter;
    let outside = in_words(selection.outside);
    let old = selection.structures.iter().filter(|it| it.seen().is_some_and(|seen| seen.is_stale)).count();
    let uncounted = selection.structures.iter().filter(|it| it.seen().is_some() && it.lacks_counts()).count();
    html! {
        div .verdict .(Mark::of_verdict(selection.verdict()).class) {
            h1 { (headline) }
            p {
                @if filter.is_empty() {
                    "From what " (counted(context.status.moment.states.len(), "source")) " can see. "
                } @else if selection.matches_nothing && selection.verdict() != Verdict::Unknown {
                    "Nothing matches the filter. "
                }
                @if selection.untried_sources > 0 {
                    "The first poll of " (counted(selection.untried_sources, "source")) " has not ended. "
                }
                @if old > 0 { strong { "The figures of " (counted(old, "structure")) " are old. " } }
                @if uncounted > 0 { "No source has the counts of " (counted(uncounted, "structure")) ". " }
                @if !filter.is_empty() {
                    @if !outside.is_empty() { strong { "Outside this filter: " (outside) ". " } }
                    a href=(context.query.with_filter(Filter::default()).url("./")) { "Show everything" }
                }
            }
        }
    }
}

fn filter_form(context: &Context<'_>) -> Markup {
    let Context { status, query, .. } = context;
    let sysplexes = status.view.sysplexes.iter().map(|sysplex| sysplex.name).collect();
    let mut exploiters: BTreeSet<_> = status.structures.iter().map(|standing| standing.known.exploiter()).collect();
    if !status.view.brokers.is_empty() {
        exploiters.insert("broker");
    }
    html! {
        form action="./" role="search" {
            label {
                "Name "
                input type="search" name="name" value=(query.filter.name) autocomplete="off" spellcheck="false";
            }
            label { "Sysplex " (choice("sysplex", sysplexes, &query.filter.sysplex)) }
            label { "Exploiter " (choice("exploiter", exploiters, &query.filter.exploiter)) }
            @if let Some(seconds) = query.refresh { input type="hidden" name="refresh" value=(seconds); }
            button { "Filter" }
        }
    }
}

fn choice<'a>(name: &str, mut options: BTreeSet<&'a str>, chosen: &'a str) -> Markup {
    // What the URL asks for must show, even if there is no such thing.
    if !chosen.is_empty() && !options.iter().any(|option| option.eq_ignore_ascii_case(chosen)) {
        options.insert(chosen);
    }
    html! {
        select #(name) name=(name) data-live {
            option value="" { "all" }
            @for option in options { option value=(option) selected[option.eq_ignore_ascii_case(chosen)] { (option) } }
        }
    }
}
