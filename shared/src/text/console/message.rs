//! One console message, of one line or many.

use jiff::civil::DateTime;

use super::{Line, lines};

#[derive(Debug)]
pub(crate) struct Message<'a> {
    /// Such as `IXC360I`. `None` if the text starts in the middle of the message, or the id is not one that we know.
    pub(crate) id: Option<&'a str>,
    /// When it was logged, in the system's local time. Only logs have this.
    pub(crate) logged: Option<DateTime>,
    /// Its lines. Those that are adjacent in the input are kept as one run, since a display can have 100,000.
    runs: Vec<Line<'a>>,
}

impl<'a> Message<'a> {
    /// A message that has no lines yet.
    pub(super) fn new(id: Option<&'a str>, logged: Option<DateTime>) -> Self {
        Self { id, logged, runs: Vec::new() }
    }

    /// Its lines, without blank ones.
    pub(crate) fn lines(&self) -> impl Iterator<Item = Line<'a>> {
        self.runs.iter().copied().flat_map(lines_of_run)
    }

    pub(crate) fn first_line(&self) -> Option<Line<'a>> {
        self.lines().next()
    }

    /// The text of its last line, found without going through the others.
    pub(crate) fn last_text(&self) -> Option<&'a str> {
        self.runs.last()?.text.rsplit(['\r', '\n']).next()
    }

    /// Whether it was logged before `time`. False if either time is missing.
    pub(crate) fn is_before(&self, time: Option<DateTime>) -> bool {
        self.logged.zip(time).is_some_and(|(logged, time)| logged < time)
    }

    /// Adds a line, unless it is blank. `input` is the whole text, of which the line is a slice.
    pub(super) fn push(&mut self, line: Line<'a>, input: &'a str) {
        if line.text.is_empty() {
            return;
        }
        if let Some(run) = self.runs.last_mut()
            && let Some(text) = join_if_adjacent(input, run.text, line.text)
        {
            run.text = text;
            run.unterminated = line.unterminated;
        } else {
            self.runs.push(line);
        }
    }
}

fn lines_of_run(run: Line<'_>) -> impl Iterator<Item = Line<'_>> {
    lines(run.text).filter(|line| !line.text.is_empty()).map(move |line| Line {
        number: run.number.saturating_add(line.number - 1),
        unterminated: run.unterminated && line.unterminated,
        text: line.text,
    })
}

/// Two slices of `input` as one, if `next` starts a line and only blanks and line ends lie between them.
fn join_if_adjacent<'a>(input: &'a str, first: &str, next: &str) -> Option<&'a str> {
    let first_start = offset_in(input, first)?;
    let next_start = offset_in(input, next)?;
    let between = input.get(first_start + first.len()..next_start)?;
    if !between.ends_with(['\r', '\n']) || !between.trim_ascii_start().is_empty() {
        return None;
    }
    input.get(first_start..next_start + next.len())
}

/// Where a slice of `input` starts in it.
fn offset_in(input: &str, slice: &str) -> Option<usize> {
    slice.as_ptr().addr().checked_sub(input.as_ptr().addr())
}
