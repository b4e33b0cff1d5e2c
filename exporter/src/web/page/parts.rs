//! What the pages' sections are made of.

use jiff::Timestamp;
use maud::{Markup, html};
use sysplex_model::xcf::PoolName;

use super::Context;
use crate::status::words::{ago, count, length, percent};
use crate::status::{Object, Problem, Severity};
use crate::view::Seen;
use crate::web::selection::Verdict;

/// The class that gives a bar or a chart its colour when it shows nothing wrong.
pub(super) const PLAIN: &str = "plain";

/// Each mark has a word and a sign as well as a colour.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub(super) class: &'static str,
    pub(super) word: &'static str,
}

impl Mark {
    pub(super) fn of_verdict(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Critical => Self { class: "critical", word: "Critical" },
            Verdict::Warning => Self { class: "warning", word: "Warning" },
            Verdict::Unknown => Self { class: "unknown", word: "Unknown" },
            Verdict::Ok => Self { class: "ok", word: "OK" },
        }
    }

    pub(super) fn of_severity(severity: Severity) -> Self {
        match severity {
            Severity::Critical => Self::of_verdict(Verdict::Critical),
            Severity::Warning => Self::of_verdict(Verdict::Warning),
            Severity::Info => Self { class: "info", word: "Note" },
        }
    }

    pub(super) fn render(self) -> Markup {
        html! { span .mark .(self.class) { (self.word) } }
    }
}

pub(super) fn mark(verdict: Verdict) -> Markup {
    Mark::of_verdict(verdict).render()
}

/// The colour of a figure: that of the worst of the problems that are about it.
pub(super) fn colour(problems: &[Problem], is_about_it: impl Fn(&Problem) -> bool) -> &'static str {
    match problems.iter().find(|problem| is_about_it(problem)) {
        Some(problem) if problem.severity != Severity::Info => Mark::of_severity(problem.severity).class,
        _ => PLAIN,
    }
}

pub(super) fn pool_colour(problems: &[Problem], pool: PoolName) -> &'static str {
    colour(problems, |problem| problem.pool.is_some_and(|short| short.pool == pool))
}

/// A share from 0 to 1, with a line at the threshold. The number beside the bar says the same.
pub(super) fn bar(share: f64, threshold: Option<f64>, colour: &str) -> Markup {
    let place = |share: f64| format!("{:.1}%", share.clamp(0.0, 1.0) * 100.0);
    html! {
        span .level {
            svg .bar .(colour) aria-hidden="true" {
                rect width=(place(share)) height="100%" {}
                @if let Some(threshold) = threshold {
                    line x1=(place(threshold)) x2=(place(threshold)) y1="-25%" y2="125%" {}
                }
            }
            (percent(share))
        }
    }
}

/// Nothing, unless the figure beside it may no longer hold.
pub(super) fn if_old(seen: Option<Seen>, now: Timestamp) -> Markup {
    html! {
        @if let Some(seen) = seen.filter(|seen| seen.is_stale) {
            " " span .old { "old: " (length(now.duration_since(seen.time))) }
        }
    }
}

pub(super) fn when_seen(seen: Seen, now: Timestamp) -> Markup {
    html! { @if seen.is_stale { (if_old(Some(seen), now)) } @else { (ago(seen.time, now)) } }
}

/// With the date, unless it is today's.
pub(super) fn clock_time(time: Timestamp, now: Timestamp) -> String {
    let day = |time: Timestamp| time.as_second().div_euclid(86_400);
    time.strftime(if day(time) == day(now) { "%H:%M UTC" } else { "%F %H:%M UTC" }).to_string()
}

/// Nothing for what is not known.
pub(super) fn maybe(value: Option<impl maud::Render>) -> Markup {
    html! { @if let Some(value) = value { (value) } }
}

pub(super) fn link(object: &Object, context: &Context<'_>) -> Markup {
    html! {
        a href=(context.url_of(object)) { (object.name) }
        @if context.has_several_sysplexes() && !object.sysplex.is_empty() { " " small { (object.sysplex) } }
    }
}

/// Nothing if it has no rows, and no column in which every cell is empty.
/// On a narrow screen, the cells after the first `unlabelled` show their headings.
pub(super) fn table<const N: usize>(headings: [&str; N], unlabelled: usize, rows: Vec<[Markup; N]>) -> Markup {
    let columns: Vec<usize> = (0..N).filter(|&column| rows.iter().any(|row| !row[column].0.is_empty())).collect();
    html! {
        @if !rows.is_empty() {
            table {
                thead { tr { @for &column in &columns { th { (headings[column]) } } } }
                tbody {
                    @for row in &rows {
                        tr {
                            @for &column in &columns {
                                td data-name=[(column >= unlabelled).then_some(headings[column])] { (row[column]) }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// Nothing if it has no content.
pub(super) fn section(id: &str, title: &str, content: Markup) -> Markup {
    html! { @if !content.0.is_empty() { section #(id) { h2 { (title) } (content) } } }
}

/// A list that is shown a page at a time, so that a document stays small however much there is.
pub(super) struct Paged {
    /// Also that of its section, and the start of its parameter in the URL.
    pub(super) id: &'static str,
    pub(super) title: &'static str,
    pub(super) page_size: usize,
}

impl Paged {
    /// `render` is given the items of the page that the URL asks for.
    pub(super) fn section<T>(&self, items: &[T], context: &Context<'_>, render: impl FnOnce(&[T]) -> Markup) -> Markup {
        if items.is_empty() {
            return html! {};
        }
        let last_page = items.len().div_ceil(self.page_size);
        let page = context.query.page_of(self.id).clamp(1, last_page);
        let start = (page - 1) * self.page_size;
        let end = (start + self.page_size).min(items.len());
        let url = |page| format!("{}#{}", context.query.with_page(self.id, page).url("./"), self.id);
        let content = html! {
            (render(&items[start..end]))
            @if last_page > 1 {
                p .pager {
                    span { (count(start as u64 + 1)) " to " (count(end as u64)) " of " (count(items.len() as u64)) }
                    @if page > 1 { a href=(url(page - 1)) { "Previous" } }
                    @if page < last_page { a href=(url(page + 1)) { "Next" } }
                }
            }
        };
        section(self.id, self.title, content)
    }
}
