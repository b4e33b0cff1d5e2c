//! A page for a change board: one file that loads nothing, runs nothing and prints well.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Bar, Block, Cell, Grid, Page, Tone};
use crate::diagnostic::printable;

const STYLE: &str = include_str!("page.css");

pub(super) fn render(page: &Page) -> String {
    let document = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (printable(&page.title)) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                h1 { (printable(&page.title)) }
                @for block in &page.blocks { (block_as_html(block)) "\n" }
                footer { "The mark on a bar is the share that it should stay under. Written by sysplex-lint " (env!("CARGO_PKG_VERSION")) ", which has not been tried on a mainframe." }
            }
        }
    };
    document.into_string()
}

fn block_as_html(block: &Block) -> Markup {
    html! {
        @match block {
            Block::Verdict { tone, headline, points } => section.verdict.(class_of(*tone)) {
                p { strong { (printable(headline)) } }
                (list(points))
            },
            Block::Heading(text) => h2 { (printable(text)) },
            Block::Subheading(text) => h3 { (printable(text)) },
            Block::Paragraph(text) => p { (printable(text)) },
            Block::Remark(text) => p.remark { (printable(text)) },
            Block::Warning(text) => p.entry.caution { strong { "Warning: " } (printable(text)) },
            Block::Grid(grid) => (grid_as_html(grid)),
            Block::Entry(entry) => div.entry.(class_of(entry.tone)) {
                p { strong { (printable(&entry.title)) } br; (printable(&entry.text)) }
                (list(&entry.details))
            },
            Block::Commands(commands) => pre { @for command in commands { (printable(command)) "\n" } },
        }
    }
}

fn list(items: &[String]) -> Markup {
    html! { @if !items.is_empty() { ul { @for item in items { li { (printable(item)) } } } } }
}

fn grid_as_html(grid: &Grid) -> Markup {
    html! {
        div.grid { table {
            thead { tr { @for heading in &grid.headings { th scope="col" { (heading) } } } }
            tbody { @for row in &grid.rows { tr { @for cell in row { (cell_as_html(cell)) } } } }
        } }
    }
}

fn cell_as_html(cell: &Cell) -> Markup {
    /// A name stays on one line, but a list of keywords may be broken.
    const MAX_UNBROKEN_BYTES: usize = 30;
    let (Cell::Text(text) | Cell::Code(text) | Cell::Toned(_, text) | Cell::Bar(Bar { label: text, .. })) = cell;
    html! {
        td.short[text.len() <= MAX_UNBROKEN_BYTES] {
            @match cell {
                Cell::Text(_) => (printable(text)),
                Cell::Code(_) => code { (printable(text)) },
                Cell::Toned(tone, _) => span.word.(class_of(*tone)) { (printable(text)) },
                Cell::Bar(bar) => (bar_as_html(bar)),
            }
        }
    }
}

fn bar_as_html(bar: &Bar) -> Markup {
    let percent = |share: f64| format!("{:.1}%", share.clamp(0.0, 1.0) * 100.0);
    html! {
        span.bar.(class_of(bar.tone)) aria-hidden="true" {
            span.fill style={ "width:" (percent(bar.share)) } {}
            @if let Some(limit) = bar.limit { span.limit style={ "left:" (percent(limit)) } {} }
        }
        (printable(&bar.label))
    }
}

fn class_of(tone: Tone) -> &'static str {
    match tone {
        Tone::Plain => "plain",
        Tone::Good => "good",
        Tone::Caution => "caution",
        Tone::Bad => "bad",
    }
}
