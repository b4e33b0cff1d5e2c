//! A review for people.

use jiff::civil::DateTime;
use sysplex_model::cfrm::Sizes;
use sysplex_model::review::{Judgement, Peak, Verdict};
use sysplex_model::xcf::PoolName;

use super::LIMITS;
use super::result::{Review, Row};
use crate::cli::failover::shown_name;
use crate::cli::observed::Source;
use crate::diagnostic::{counted, listed};
use crate::report::page::{Bar, Cell, Entry, Grid, Page, Tone};

pub(super) fn build(review: &Review) -> Page {
    let mut page = Page::new(format!("Review of policy {} ({})", shown_name(&review.policy), review.path));
    // The most pressing first, and of those the fullest.
    let mut rows: Vec<&Row> = review.rows.iter().collect();
    let share_of = |row: &Row| row.judgement.peak.map_or(0.0, |peak| peak.share);
    rows.sort_by(|a, b| a.judgement.verdict.cmp(&b.judgement.verdict).then(share_of(b).total_cmp(&share_of(a))));

    add_verdict(review, &rows, &mut page);
    page.warnings(&review.warnings);
    page.paragraph(format!("{} {LIMITS}", describe_data(review)));

    let (to_change, others): (Vec<&Row>, Vec<&Row>) = rows.iter().partition(|row| needs_change(row.judgement.verdict));
    if !to_change.is_empty() {
        page.heading("What to change");
    }
    for Row { name, judgement, .. } in to_change {
        let title = format!("{name}: {}", judgement.verdict.as_str());
        page.entry(Entry {
            tone: tone_of(judgement.verdict),
            title,
            text: judgement.reason.clone(),
            details: judgement.working.clone(),
        });
    }

    page.heading("The structures that were seen");
    page.grid(grid_of(&rows));
    add_other_reasons(&others, &mut page);

    if review.outlooks.headline().is_some() {
        page.heading("The CFs, before and after the proposed sizes");
        review.outlooks.add_to(&mut page);
    }
    review.findings.add_to(&mut page);
    page
}

fn needs_change(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::Undersized | Verdict::WrongRatio | Verdict::Oversized)
}

fn tone_of(verdict: Verdict) -> Tone {
    match verdict {
        Verdict::Undersized | Verdict::WrongRatio => Tone::Bad,
        Verdict::Oversized | Verdict::NeverAllocated => Tone::Caution,
        Verdict::Fine => Tone::Good,
        _ => Tone::Plain,
    }
}

/// `rows` are in the order of their verdicts.
fn add_verdict(review: &Review, rows: &[&Row], page: &mut Page) {
    let mut points = Vec::new();
    for same in rows.chunk_by(|a, b| a.judgement.verdict == b.judgement.verdict) {
        let verdict = same[0].judgement.verdict;
        if verdict != Verdict::Fine {
            points.push(format!("{} {}: {}.", same.len(), verdict.as_str(), listed(same.iter().map(|row| &row.name))));
        }
    }
    let overflowed = listed(rows.iter().filter(|row| row.has_overflowed).map(|row| &row.name));
    if !overflowed.is_empty() {
        points.push(format!("Has been in overflow: {overflowed}."));
    }
    let has_proposals = review.proposals().next().is_some();
    let sizes = if has_proposals { "With the proposed sizes" } else { "With the present sizes" };
    points.extend(review.outlooks.headline().map(|sentence| format!("{sizes}: {sentence}")));
    if has_proposals {
        points.push(review.findings.summary("The proposal"));
    }

    let count = |wanted: fn(Verdict) -> bool| rows.iter().filter(|row| wanted(row.judgement.verdict)).count();
    let short = count(|verdict| tone_of(verdict) == Tone::Bad);
    let measured = counted(count(|verdict| verdict != Verdict::NotObserved), "measured structure");
    let mut tone = rows.iter().map(|row| tone_of(row.judgement.verdict)).max().unwrap_or(Tone::Plain);
    if count(|verdict| verdict == Verdict::NotObserved) > 0 || !overflowed.is_empty() {
        tone = tone.max(Tone::Caution);
    }
    let headline = match short {
        0 if !overflowed.is_empty() => "No sample shows a shortage, but a queue has been in overflow.".to_owned(),
        0 => format!("No shortage was seen in the {measured}."),
        1 => format!("1 of {measured} is at risk of filling."),
        _ => format!("{short} of {measured} are at risk of filling."),
    };
    page.verdict(tone, headline, points);
}

fn describe_data(review: &Review) -> String {
    let source = review.source.describe().unwrap_or_default();
    let Some((first, last)) = review.span() else {
        return format!("The samples are from {source}, and have no dates.");
    };
    let span = format!("The samples are from {source}, and span {} to {}", minute(first), minute(last));
    match &review.source {
        Source::Captures { .. } => format!("{span}, in the system's local time."),
        Source::Prometheus { window, .. } => {
            format!(
                "{span} UTC. Each scrape is a sample, and a peak lies within {} after its time.",
                humantime::format_duration(*window)
            )
        }
    }
}

fn minute(time: DateTime) -> String {
    time.strftime("%F %R").to_string()
}

fn grid_of(rows: &[&Row]) -> Grid {
    let mut grid = Grid::new(&["Structure", "Verdict", "Peak", "Pool", "When", "Samples", "INITSIZE/SIZE", "Proposed"]);
    for row in rows.iter().filter(|row| row.samples > 0) {
        let Judgement { verdict, peak, proposed, objavgsz, .. } = &row.judgement;
        let proposal = proposed.map(both_sizes).or(objavgsz.map(|objavgsz| format!("OBJAVGSZ={objavgsz}")));
        grid.row(vec![
            Cell::code(&row.name),
            Cell::Toned(tone_of(*verdict), verdict.as_str().to_owned()),
            peak_bar(&row.judgement),
            Cell::text(peak.map(describe_pool).unwrap_or_default()),
            Cell::text(peak.and_then(|peak| peak.at).map(minute).unwrap_or_default()),
            Cell::text(samples_over_time(row)),
            Cell::text(row.sizes.map(both_sizes).unwrap_or_default()),
            Cell::text(proposal.unwrap_or_default()),
        ]);
    }
    grid
}

fn describe_pool(peak: Peak) -> String {
    let pool = peak.pool.map_or("", PoolName::as_str);
    if peak.is_of_changed_data { format!("changed {pool}") } else { pool.to_owned() }
}

fn peak_bar(judgement: &Judgement) -> Cell {
    let Some(peak) = judgement.peak else { return Cell::text("") };
    let tone = if tone_of(judgement.verdict) == Tone::Bad { Tone::Bad } else { Tone::Plain };
    Cell::Bar(Bar { share: peak.share, limit: judgement.threshold, tone, label: format!("{:>4}", peak.percent()) })
}

/// Such as "720 in 30 d".
fn samples_over_time(row: &Row) -> String {
    let minutes = row.first.zip(row.last).map_or(0, |(first, last)| last.duration_since(first).as_mins());
    match minutes {
        ..1 => row.samples.to_string(),
        1..120 => format!("{} in {minutes} min", row.samples),
        120..2880 => format!("{} in {} h", row.samples, (minutes + 30) / 60),
        _ => format!("{} in {} d", row.samples, (minutes + 720) / 1440),
    }
}

fn both_sizes(sizes: Sizes) -> String {
    if sizes.initial == sizes.max { sizes.max.to_string() } else { format!("{}/{}", sizes.initial, sizes.max) }
}

/// Each reason once, with all the structures that it is given for.
fn add_other_reasons(rows: &[&Row], page: &mut Page) {
    let mut rows = rows.to_vec();
    rows.sort_by_key(|row| (row.judgement.verdict, &row.judgement.reason, &row.name));
    if !rows.is_empty() {
        page.subheading("Why nothing is proposed for the others");
    }
    for same in rows.chunk_by(|a, b| a.judgement.reason == b.judgement.reason) {
        let names: Vec<&str> = same.iter().map(|row| row.name.as_str()).collect();
        page.entry(Entry {
            tone: Tone::Plain,
            title: names.join(", "),
            text: same[0].judgement.reason.clone(),
            details: Vec::new(),
        });
    }
}
