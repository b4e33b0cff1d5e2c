//! The answer of `failover` for people.

use sysplex_model::Size;
use sysplex_model::cfrm::{Fate, Load, Move};
use sysplex_model::site::Role;

use super::analysis::{Analysis, shown_name};
use super::drain::Drain;
use super::wording::{FateWording, Summary, UNKNOWN_STORAGE, gauge, headline};
use super::{Answer, LIMITS};
use crate::diagnostic::{counted, listed};
use crate::report::page::{Cell, Grid, Page, Tone};

/// All summaries come first, so that no bad news is hidden behind another policy's tables.
pub(super) fn of_losses(answers: &[Answer<'_>]) -> Page {
    let mut page = Page::new("Losing a CF");
    for Answer { analysis, path, .. } in answers {
        let summaries: Vec<_> = analysis.scenarios.iter().map(|scenario| Summary::of(scenario, analysis)).collect();
        let (tone, sentence) = headline(&summaries);
        let mut points: Vec<String> = summaries.iter().flat_map(Summary::remarks).collect();
        if analysis.role == Some(Role::Dr) {
            points.push("A recovery policy is asked only whether everything fits.".to_owned());
        }
        page.verdict(tone, format!("{}: {sentence}", title(analysis, path)), points);
        add_doubts(analysis, &mut page);
    }
    if answers.iter().any(|answer| answer.analysis.lacks_storage()) {
        page.paragraph(UNKNOWN_STORAGE);
    }
    for Answer { analysis, path, .. } in answers {
        page.heading(title(analysis, path));
        for scenario in &analysis.scenarios {
            let title = Summary::of(scenario, analysis).title;
            page.subheading(if scenario.fits() { title } else { title + ": DOES NOT FIT" });
            page.grid(grid_of_loads(&scenario.loads));
            page.grid(grid_of_moves(&scenario.moves, |fate| FateWording::of(fate).words));
        }
    }
    page.paragraph(LIMITS);
    page
}

pub(super) fn of_drain(cf: &str, answers: &[Answer<'_>]) -> Page {
    let mut page = Page::new(format!("Emptying {cf}"));
    for Answer { analysis, path, drain } in answers {
        let Some(Drain { scenario, by_hand, steps, .. }) = drain else { continue };
        let summary = Summary::of(scenario, analysis);
        let sentence = match summary.tone() {
            Tone::Bad => format!("{cf} CANNOT BE EMPTIED with this policy."),
            Tone::Caution => format!("{cf} can be emptied, but it is tight."),
            Tone::Good => format!("{cf} can be emptied."),
            Tone::Plain => "Every structure has another CF, but it is not proven that there is room.".to_owned(),
        };
        let mut points: Vec<String> = summary.remarks().collect();
        let alone =
            scenario.moves.iter().filter(|moved| matches!(moved.fate, Fate::Simplex(_))).map(|moved| moved.structure);
        for (names, what) in
            [(listed(alone), "Without a second copy meanwhile"), (listed(by_hand), "To be moved by hand")]
        {
            if !names.is_empty() {
                points.push(format!("{what}: {names}."));
            }
        }
        page.verdict(summary.tone(), format!("{}: {sentence}", title(analysis, path)), points);
        add_doubts(analysis, &mut page);
        if analysis.lacks_storage() {
            page.paragraph(UNKNOWN_STORAGE);
        }
        page.subheading("What moves where");
        page.grid(grid_of_moves(&scenario.moves, |fate| match fate {
            Fate::Rebuilt(to) => format!("moves to {to}"),
            Fate::NoRoom => "CANNOT MOVE: no other CF of its PREFLIST has room".to_owned(),
            Fate::NoCandidate => "CANNOT MOVE: its PREFLIST has no other CF".to_owned(),
            other => FateWording::of(other).words,
        }));
        if scenario.moves.is_empty() {
            page.paragraph(format!("No structure is in {cf}."));
        }
        page.subheading("What the other CFs hold meanwhile");
        page.grid(grid_of_loads(&scenario.loads));
        for step in steps {
            step.add_to(&mut page);
        }
    }
    page.paragraph(LIMITS);
    page
}

fn title(analysis: &Analysis<'_>, path: &str) -> String {
    let role = analysis.role.map(|role| format!("{}, ", role.as_str())).unwrap_or_default();
    format!("Policy {} ({role}{path})", shown_name(analysis.policy))
}

/// What the figures leave out.
fn add_doubts(analysis: &Analysis<'_>, page: &mut Page) {
    page.warnings(&analysis.warnings);
    if !analysis.skipped.is_empty() {
        page.warnings(&[format!("left out, for a size or a CF that is not known: {}", listed(&analysis.skipped))]);
    }
}

fn grid_of_loads(loads: &[Load<'_>]) -> Grid {
    let mut grid = Grid::new(&["CF", "Storage", "At INITSIZE, with dump space", "At SIZE", "Holds"]);
    for load in loads {
        grid.row(vec![
            Cell::code(load.cf),
            Cell::text(load.storage.map_or_else(|| "?".to_owned(), Size::rounded)),
            gauge(load.initial, load.storage),
            gauge(load.max, load.storage),
            Cell::text(counted(load.structures, "structure")),
        ]);
    }
    grid
}

/// The structures that have nowhere to go come first.
fn grid_of_moves(moves: &[Move<'_>], words_for: impl Fn(Fate<'_>) -> String) -> Grid {
    let mut moves: Vec<&Move<'_>> = moves.iter().collect();
    moves.sort_by_key(|moved| !moved.has_nowhere_to_go());
    let mut grid = Grid::new(&["Structure", "Size", "Outcome"]).without_headings_in_text();
    for moved in moves {
        let tone = if moved.has_nowhere_to_go() { Tone::Bad } else { Tone::Plain };
        grid.row(vec![
            Cell::code(moved.structure),
            Cell::text(moved.size.rounded()),
            Cell::Toned(tone, words_for(moved.fate)),
        ]);
    }
    grid
}
