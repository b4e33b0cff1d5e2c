//! Charts of the last hours, as SVG.

use jiff::Timestamp;
use maud::{Markup, html};
use sysplex_model::xcf::PoolName;

use super::parts::PLAIN;
use crate::status::words::{self, count, length, percent};
use crate::trends::{Fullness, Ring, SPAN};

/// A line is broken where nothing was seen for longer than this.
const MAX_GAP_SECONDS: i64 = 20 * 60;

/// The units of a chart, which are as coarse as its size allows, since that keeps a page small.
#[derive(Clone, Copy)]
struct Grid {
    width: i64,
    height: i64,
}

const SMALL: Grid = Grid { width: 99, height: 40 };
const LARGE: Grid = Grid { width: 720, height: 200 };

/// A value from 0 to 1 at a Unix time.
struct Point {
    second: i64,
    share: f64,
}

fn points<T: Copy + Ord>(ring: &Ring<T>, now: Timestamp, share: impl Fn(T) -> Option<f64>) -> Vec<Point> {
    let recent = ring.samples().filter(|sample| now.as_second() - sample.second() <= SPAN.as_secs());
    recent.filter_map(|sample| Some(Point { second: sample.second(), share: share(sample.value)? })).collect()
}

impl Grid {
    fn y(self, share: f64) -> i64 {
        ((1.0 - share.clamp(0.0, 1.0)) * self.height as f64).round() as i64
    }

    fn path(self, points: &[Point], now: Timestamp) -> String {
        let mut path = String::new();
        for run in points.chunk_by(|one, next| next.second - one.second <= MAX_GAP_SECONDS) {
            let x = |point: &Point| self.width - (now.as_second() - point.second).max(0) * self.width / SPAN.as_secs();
            let mut places: Vec<(i64, i64)> = run.iter().map(|point| (x(point), self.y(point.share))).collect();
            places.dedup();
            let mut command = 'M';
            // Of a level stretch, only the ends are needed.
            for level in places.chunk_by(|one, next| one.1 == next.1) {
                for (x, y) in level.first().into_iter().chain(level[1..].last()) {
                    path.push_str(&format!("{command}{x} {y}"));
                    command = ' ';
                }
            }
            // This makes a dot of a single point.
            path.push_str("h0");
        }
        path
    }

    fn svg(self, class: &str, label: &str, paths: Markup) -> Markup {
        let view_box = format!("0 0 {} {}", self.width, self.height);
        html! {
            svg class=(class) viewBox=(view_box) preserveAspectRatio="none" role="img" aria-label=(label) { (paths) }
        }
    }

    /// Nothing until there are two points.
    fn spark(self, points: &[Point], label: &str, colour: &str, now: Timestamp) -> Markup {
        if points.len() < 2 {
            return html! {};
        }
        self.svg(&format!("spark {colour}"), label, html! { path d=(self.path(points, now)) {} })
    }
}

/// For those who cannot see the chart.
fn range_in_words(points: &[Point]) -> String {
    let lowest = points.iter().map(|point| point.share).fold(1.0, f64::min);
    let highest = points.iter().map(|point| point.share).fold(0.0, f64::max);
    format!("Between {} and {}", percent(lowest), percent(highest))
}

/// From 0 to 100%.
pub(super) fn small_of_fullness(ring: Option<&Ring<Fullness>>, colour: &str, now: Timestamp) -> Markup {
    let Some(ring) = ring else { return html! {} };
    let points = points(ring, now, |fullness| Some(fullness.share()));
    SMALL.spark(&points, &range_in_words(&points), colour, now)
}

/// From 0 to a little over its peak.
pub(super) fn small_of_count(ring: Option<&Ring<u64>>, colour: &str, now: Timestamp) -> Markup {
    let Some(ring) = ring else { return html! {} };
    let peak = ring.from(now.as_second() - SPAN.as_secs()).iter().map(|sample| sample.value).max().unwrap_or(0);
    let points = points(ring, now, |value| Some(0.8 * value as f64 / peak.max(1) as f64));
    SMALL.spark(&points, &format!("At most {}", count(peak)), colour, now)
}

/// A line for each of `pools`. They differ in their dashes, and the first has the colour.
pub(super) fn large(
    ring: &Ring<Fullness>,
    pools: &[PoolName],
    threshold: Option<f64>,
    colour: &str,
    now: Timestamp,
) -> Markup {
    let judged = points(ring, now, |fullness| Some(fullness.share()));
    if judged.len() < 2 {
        return html! { p .quiet { "A chart appears once there are two samples from the last " (length(SPAN)) "." } };
    }
    let lines: Vec<_> = pools.iter().zip([colour, "second", "third"]).collect();
    let level = |share| format!("M0 {}h{}", LARGE.y(share), LARGE.width);
    let paths = html! {
        path .grid d=([0.0, 0.5, 1.0].map(level).concat()) {}
        @if let Some(threshold) = threshold { path .limit d=(level(threshold)) {} }
        @for (pool, class) in lines.iter().rev() {
            path class=(class) d=(LARGE.path(&points(ring, now, |fullness| fullness.share_of(**pool)), now)) {}
        }
    };
    let label = format!("{} full in the last {}", range_in_words(&judged), length(SPAN));
    let key = |class: &str, name: &str| {
        html! {
            span { svg aria-hidden="true" { path class=(class) d="M0 5h28" {} } (name) }
        }
    };
    html! {
        figure .chart {
            div .levels aria-hidden="true" { span { "100%" } span { "50%" } span { "0" } }
            (LARGE.svg(PLAIN, &label, paths))
            div .times aria-hidden="true" {
                @for hours in (1..=SPAN.as_hours()).rev() { span { (hours) " h ago" } }
                span { "now" }
            }
            figcaption {
                @for (pool, class) in &lines { (key(class, words::pool(**pool))) }
                @if let Some(threshold) = threshold { (key("limit", &format!("threshold, {}", percent(threshold)))) }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_skips_level_points_and_breaks_where_nothing_was_seen() {
        let now = Timestamp::from_second(SPAN.as_secs()).unwrap();
        let minutes = [(0, 0.0), (10, 0.0), (20, 0.0), (30, 0.5), (180, 1.0)];
        let points = minutes.map(|(minute, share)| Point { second: minute * 60, share });
        assert_eq!(LARGE.path(&points, now), "M0 200 80 200 120 100h0M720 0h0");
    }
}
