//! Joins cards into commands.
//!
//! A card that ends in `+` or `-` goes on in the next one. Where such a sign is plainly missing or plainly stray, the
//! commands are joined as their author meant them, and the mistake is recorded.

use std::ops::Range;

use super::parameters::scan_to;
use super::verb::{Verb, starts_with_verb};
use crate::problem::Diagnostics;
use crate::text::cards::Card;
use crate::text::{Span, closest, placeholder};

/// One command's text, and the cards that it came from.
#[derive(Default)]
pub(super) struct CommandText<'a> {
    /// Its cards joined, without their continuation signs.
    pub(super) text: String,
    pieces: Vec<Piece>,
    /// The cards as written, for the check of column 72.
    pub(super) cards: Vec<Card<'a>>,
    /// The cards that end without a sign although attributes follow.
    pub(super) lacking_sign: Vec<Span>,
    /// The sign that ends its last card although another command follows.
    pub(super) stray_sign: Option<Span>,
    /// A template chooses between its lines.
    has_branches: bool,
}

/// The part of a command's text that one card gave.
struct Piece {
    /// Where it starts in the command's text.
    offset: usize,
    /// Where it is in the file.
    span: Span,
}

impl CommandText<'_> {
    /// Where a range of [`text`](Self::text) is in the file.
    pub(super) fn span(&self, range: Range<usize>) -> Span {
        // On the border between two pieces, a range starts in the later one and ends in the earlier one.
        let pieces_to_start = self.pieces.partition_point(|piece| piece.offset <= range.start);
        let pieces_to_end = self.pieces.partition_point(|piece| piece.offset < range.end);
        let Some(first) = self.pieces.get(pieces_to_start.saturating_sub(1)) else { return Span::default() };
        let last = &self.pieces[pieces_to_end.saturating_sub(1)];
        Span::new(first.span.file(), first.offset_in_file(range.start)..last.offset_in_file(range.end))
    }

    fn has_open_quote(&self) -> bool {
        self.text.matches('\'').count() % 2 == 1
    }
}

impl Piece {
    fn offset_in_file(&self, offset_in_command: usize) -> usize {
        let within_piece = offset_in_command.saturating_sub(self.offset);
        self.span.end().min(self.span.start() + within_piece)
    }
}

/// How a card says that its command goes on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    /// It goes on at the next card's first character that is not blank.
    Plus,
    /// It goes on at the next card's first column.
    Minus,
}

/// The commands in `cards`. Comments and template lines go to `diagnostics`.
pub(super) fn join<'a>(cards: &[Card<'a>], diagnostics: &mut Diagnostics) -> Vec<CommandText<'a>> {
    let mut joiner = Joiner::default();
    for &card in cards {
        if card.text.is_empty() {
            continue;
        }
        if placeholder::is_control_line(card.text) {
            diagnostics.has_branches = true;
            diagnostics.placeholder(card.trimmed().span);
            joiner.note_branch();
        } else if joiner.is_comment(card) {
            diagnostics.comment(card.text, card.span);
        } else {
            joiner.choose_command_for(card, diagnostics);
            joiner.append(card);
        }
    }
    joiner.commands
}

#[derive(Default)]
struct Joiner<'a> {
    commands: Vec<CommandText<'a>>,
    /// The sign that the last card ended in.
    sign: Option<Sign>,
}

impl<'a> Joiner<'a> {
    /// Records that a template's control line stands within the command that is being continued, if one is.
    fn note_branch(&mut self) {
        if self.sign.is_some()
            && let Some(command) = self.commands.last_mut()
        {
            command.has_branches = true;
        }
    }

    /// An indented `*` starts a comment only between commands. Within one, it may be part of a value.
    fn is_comment(&self, card: Card<'_>) -> bool {
        let text = if self.sign.is_some() { card.text } else { card.text.trim_start() };
        text.starts_with('*') || card.text.starts_with("/*")
    }

    /// Starts a new command unless `card` belongs to the last one, and records any mistake in the sign between them.
    fn choose_command_for(&mut self, card: Card<'_>, diagnostics: &Diagnostics) {
        let Some(command) = self.commands.last_mut() else {
            self.commands.push(CommandText::default());
            return;
        };
        let last_card = command.cards.last().copied();
        if self.sign.is_some() {
            if !surely_starts_command(card.text) || command.has_open_quote() {
                return;
            }
            if !command.has_branches {
                command.stray_sign = last_card.map(|last| last.skip(last.text.len() - 1).span);
            }
            self.sign = None;
        } else if looks_like_attributes(card.text) {
            if !diagnostics.has_branches {
                command.lacking_sign.extend(last_card.map(|last| last.trimmed().span));
            }
            command.text.push(' ');
            return;
        }
        self.commands.push(CommandText::default());
    }

    /// Adds a card to the last command, and remembers its sign.
    fn append(&mut self, card: Card<'a>) {
        let Some(command) = self.commands.last_mut() else { return };
        let piece = if self.sign == Some(Sign::Plus) { card.trimmed() } else { card };
        // A semicolon ends the command. What follows it is ignored, whatever it ends in.
        let has_semicolon = scan_to(piece.text, 0, b";").is_some_and(|at| at < piece.text.len());
        self.sign = if has_semicolon && !command.has_open_quote() { None } else { continuation_sign(piece.text) };

        let without_sign = if self.sign.is_some() { &piece.text[..piece.text.len() - 1] } else { piece.text };
        command.pieces.push(Piece { offset: command.text.len(), span: piece.span });
        command.text.push_str(without_sign);
        command.cards.push(card);
    }
}

/// Whether a line is a new command even after a sign: a verb that cannot be an attribute, as PURGE can, and an object.
fn surely_starts_command(line: &str) -> bool {
    const NEVER_ATTRIBUTES: [&str; 6] = ["DEFINE", "DEF", "ALTER", "ALT", "DELETE", "BACKUP"];
    let mut words = line.split_whitespace();
    let (Some(first), Some(second)) = (words.next(), words.next()) else { return false };
    NEVER_ATTRIBUTES.iter().any(|verb| verb.eq_ignore_ascii_case(first))
        && starts_with_verb(line)
        && (second.contains('(') || second == "QMGR")
}

/// Whether a line that follows no sign is more attributes for the command before it, rather than a new command.
fn looks_like_attributes(line: &str) -> bool {
    let first_word = line.split_whitespace().next().unwrap_or_default();
    let keyword = first_word.split('(').next().unwrap_or_default();
    if keyword.is_empty() || !keyword.bytes().all(|byte| byte.is_ascii_alphanumeric()) || starts_with_verb(line) {
        return false;
    }
    if first_word.contains('(') {
        return true;
    }
    (line.starts_with([' ', '\t']) || first_word.ends_with("REPLACE")) && !is_misspelt_verb(first_word)
}

fn is_misspelt_verb(word: &str) -> bool {
    let is_cut_define = word.len() > 3 && Verb::Define.name().starts_with(word);
    is_cut_define || closest(word, Verb::ALL.map(Verb::name)).is_some()
}

fn continuation_sign(line: &str) -> Option<Sign> {
    if line.ends_with('-') {
        Some(Sign::Minus)
    } else if line.ends_with('+') && !ends_in_placeholder(line) {
        Some(Sign::Plus)
    } else {
        None
    }
}

/// Whether a line ends in `++NAME++`, and so only looks continued.
fn ends_in_placeholder(line: &str) -> bool {
    let Some(start) = line.strip_suffix("++").and_then(|before| before.rfind("++")) else { return false };
    placeholder::length(&line[start..]) == Some(line.len() - start)
}
