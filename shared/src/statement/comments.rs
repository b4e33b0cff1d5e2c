//! Cuts the comments out of a member that is read as an [`Extract`](super::Extract).

use crate::problem::{Certainty, Diagnostics, Problem, ProblemKind};
use crate::text::Span;
use crate::text::cards::{Card, LAST_COLUMN};

/// Where a kind of member has its text. All of them take `/* ... */`, which may run over several cards.
#[derive(Clone, Copy)]
pub(crate) struct CardRules {
    last_column: usize,
    /// A `/*` within a comment needs a `*/` of its own.
    comments_nest: bool,
}

impl CardRules {
    /// Most of parmlib.
    pub(crate) const PARMLIB: Self = Self { last_column: 71, comments_nest: true };
    /// IEASYMxx, JES2 and VTAM.
    pub(crate) const TO_COLUMN_71: Self = Self { last_column: 71, comments_nest: false };
    /// IMS's members, and commands in the manner of TSO.
    pub(crate) const TO_COLUMN_72: Self = Self { last_column: LAST_COLUMN, comments_nest: false };
}

/// The text of one card that is outside comments.
pub(crate) struct Line<'a> {
    /// Without blanks at their ends. There is at least one, and none is empty.
    pub(crate) pieces: Vec<Card<'a>>,
}

impl<'a> Line<'a> {
    pub(crate) fn first_word(&self) -> &'a str {
        self.pieces.first().and_then(|piece| piece.text.split([' ', '\t', ',', '(']).next()).unwrap_or_default()
    }

    pub(crate) fn ends_with(&self, marks: &[char]) -> bool {
        self.pieces.last().is_some_and(|piece| piece.text.ends_with(marks))
    }
}

/// The cards that have more than comments. A `*` in column 1 makes a comment too.
pub(crate) fn lines<'a>(cards: &[Card<'a>], rules: CardRules, diagnostics: &mut Diagnostics) -> Vec<Line<'a>> {
    let mut cutter = Cutter { rules, depth: 0, opened_at: Span::default() };
    let mut lines = Vec::new();
    for &card in cards {
        if cutter.depth == 0 && card.text.starts_with('*') {
            diagnostics.comment(card.text, card.span);
            continue;
        }
        let pieces = cutter.cut(card, diagnostics);
        if !pieces.is_empty() {
            lines.push(Line { pieces });
        }
    }
    if cutter.depth > 0 {
        let message = "this comment is never closed, so nothing after it was read";
        let problem = Problem::new(ProblemKind::NotChecked, cutter.opened_at, message, "give each `/*` its `*/`");
        diagnostics.report(problem.certainty(Certainty::Possible));
    }
    lines
}

/// The pieces of several lines, one after another.
pub(crate) fn pieces<'a>(lines: &[Line<'a>]) -> Vec<Card<'a>> {
    lines.iter().flat_map(|line| &line.pieces).copied().collect()
}

/// The pieces of each command in the manner of TSO, where a final `-` or `+` continues a line. Those marks are cut off.
pub(crate) fn commands<'a>(lines: &[Line<'a>]) -> Vec<Vec<Card<'a>>> {
    const MARKS: [char; 2] = ['-', '+'];
    let mut commands = Vec::new();
    for command in lines.split_inclusive(|line| !line.ends_with(&MARKS)) {
        let unmarked = pieces(command).into_iter().map(|piece| piece.first(piece.text.trim_end_matches(MARKS).len()));
        commands.push(unmarked.collect());
    }
    commands
}

struct Cutter {
    rules: CardRules,
    /// How many comments the text so far is inside of.
    depth: usize,
    /// Where the outermost of them starts.
    opened_at: Span,
}

impl Cutter {
    fn cut<'a>(&mut self, card: Card<'a>, diagnostics: &mut Diagnostics) -> Vec<Card<'a>> {
        let bytes = card.text.as_bytes();
        let readable = card.up_to_column(self.rules.last_column).text.len();
        let mut pieces = Vec::new();
        let mut start = 0;
        let mut at = 0;
        let mut is_quoted = false;
        // A comment box often has its `*/` in columns 71 and 72, so the end of a comment counts wherever it is.
        while at < readable || (self.depth > 0 && at < bytes.len()) {
            match (&bytes[at..], self.depth) {
                ([b'\'', ..], 0) => is_quoted = !is_quoted,
                ([b'/', b'*', ..], 0) if !is_quoted => {
                    add_piece(card.first(at).skip(start), &mut pieces);
                    self.opened_at = card.span.part(at..at + 2);
                    self.depth = 1;
                    at += 1;
                    start = at + 1;
                }
                ([b'/', b'*', ..], 1..) if self.rules.comments_nest => {
                    self.depth += 1;
                    at += 1;
                }
                ([b'*', b'/', ..], 1..) => {
                    self.depth -= 1;
                    if self.depth == 0 {
                        let comment = card.first(at).skip(start);
                        diagnostics.comment(comment.text, comment.span);
                        start = at + 2;
                    }
                    at += 1;
                }
                _ => {}
            }
            at += 1;
        }
        if self.depth > 0 {
            let comment = card.skip(start);
            diagnostics.comment(comment.text, comment.span);
        } else {
            add_piece(card.first(readable).skip(start), &mut pieces);
        }
        pieces
    }
}

fn add_piece<'a>(piece: Card<'a>, pieces: &mut Vec<Card<'a>>) {
    let piece = piece.first(piece.text.trim_end().len()).trimmed();
    if !piece.text.is_empty() {
        pieces.push(piece);
    }
}
