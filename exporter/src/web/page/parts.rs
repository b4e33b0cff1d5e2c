//! What the page's sections are made of.

use jiff::Timestamp;
use maud::{Markup, html};

/// A titled table, or nothing if it has no rows.
pub(super) fn table(title: &str, headings: &[&str], rows: &[Markup]) -> Markup {
    html! {
        @if !rows.is_empty() {
            h2 { (title) }
            table {
                tr { @for heading in headings { th { (heading) } } }
                @for row in rows { tr { (row) } }
            }
        }
    }
}

/// A bar for a share from 0 to 1, with a mark at the threshold. A threshold of 0 is switched off.
pub(super) fn bar(share: Option<f64>, threshold: Option<f64>) -> Markup {
    let Some(share) = share else { return html! {} };
    let threshold = threshold.filter(|threshold| *threshold > 0.0);
    html! {
        span .bar .(colour(share, threshold)) {
            span style={ "width:" (percent(share)) "%" } {}
            @if let Some(threshold) = threshold {
                i style={ "left:" (percent(threshold)) "%" } title={ "Threshold " (percent(threshold)) "%" } {}
            }
        }
        (percent(share)) "%"
    }
}

/// Rounded down, so that only what is full shows 100. The small addition keeps 0.29 from showing as 28.
fn percent(share: f64) -> f64 {
    (share * 100.0 + 1e-9).floor().clamp(0.0, 100.0)
}

fn colour(share: f64, threshold: Option<f64>) -> &'static str {
    const NEARLY_FULL: f64 = 0.9;
    if threshold.is_some_and(|threshold| share >= threshold) {
        "bad"
    } else if share >= NEARLY_FULL {
        "warn"
    } else {
        "good"
    }
}

/// In the largest unit of which there are at least two.
pub(super) fn age(time: Timestamp, now: Timestamp) -> String {
    match now.duration_since(time).as_secs().max(0) {
        seconds @ ..120 => format!("{seconds} s"),
        seconds @ ..7200 => format!("{} min", seconds / 60),
        seconds @ ..172_800 => format!("{} h", seconds / 3600),
        seconds => format!("{} days", seconds / 86_400),
    }
}
