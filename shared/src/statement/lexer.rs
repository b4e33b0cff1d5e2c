//! Splits the cards of a utility's input or a PROCLIB member into tokens.

use crate::problem::Diagnostics;
use crate::text::cards::Card;
use crate::text::{Edit, Span, excerpt, placeholder};
use crate::{Certainty, Problem, ProblemKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Word,
    /// A word with a placeholder in it.
    Template,
    Open,
    Close,
    Equals,
}

/// Commas separate like blanks, and leave no token.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub(crate) kind: TokenKind,
    pub(crate) text: &'a str,
    pub(crate) span: Span,
    pub(crate) starts_line: bool,
}

impl Token<'_> {
    pub(crate) fn is_word(&self) -> bool {
        matches!(self.kind, TokenKind::Word | TokenKind::Template)
    }

    pub(crate) fn is(&self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    /// `*` or `#` in column 1 makes a comment.
    pub(crate) comment_cards: bool,
    /// How sure we are that text past column 72 is dropped; `None` where there are no columns.
    pub(crate) drops_overhang: Option<Certainty>,
}

pub(crate) fn tokens<'a>(cards: &[Card<'a>], dialect: Dialect, diagnostics: &mut Diagnostics) -> Vec<Token<'a>> {
    first_tokens(cards, dialect, diagnostics, usize::MAX)
}

/// Stops at the end of the card on which it has `enough` tokens.
pub(crate) fn first_tokens<'a>(
    cards: &[Card<'a>],
    dialect: Dialect,
    diagnostics: &mut Diagnostics,
    enough: usize,
) -> Vec<Token<'a>> {
    let mut lexer = Lexer { tokens: Vec::with_capacity(enough.min(cards.len() * 12)), open_block: None, diagnostics };
    for &card in cards {
        let before = lexer.tokens.len();
        if before >= enough {
            return lexer.tokens;
        }
        if lexer.open_block.is_none() && card.text.starts_with('#') && placeholder::is_control_line(card.text) {
            lexer.diagnostics.has_branches = true;
            lexer.diagnostics.placeholder(card.span);
        } else if dialect.comment_cards && lexer.is_comment_card(card) {
            lexer.diagnostics.comment(card.text, card.span);
        } else {
            lexer.card(card);
        }
        if let Some(first) = lexer.tokens.get_mut(before) {
            first.starts_line = true;
            if let (Some(certainty), Some(last)) = (dialect.drops_overhang, lexer.tokens.last()) {
                report_overhang(card, last.span.end(), certainty, lexer.diagnostics);
            }
        }
    }
    if let Some((opened, close)) = lexer.open_block {
        let help = format!("close it with `{close}`; as it stands, all that follows is part of it");
        lexer.diagnostics.report(Problem::new(ProblemKind::Syntax, opened, "this comment is never closed", help));
        // What the comment swallowed may hold anything, which is what a placeholder says to the parsers.
        lexer.diagnostics.unclosed_comment = Some(opened);
        lexer.tokens.push(Token { kind: TokenKind::Template, text: "", span: opened, starts_line: true });
    }
    lexer.tokens
}

/// Reports statement text that ends at offset `end` of the file, if that is past column 72.
pub(crate) fn report_overhang(card: Card<'_>, end: usize, certainty: Certainty, diagnostics: &mut Diagnostics) {
    let end = end.saturating_sub(card.span.start());
    let is_dropped =
        |&start: &usize| start < end && !diagnostics.has_long_records && !placeholder::occurs_in(card.text);
    let Some(start) = card.overhang().filter(is_dropped) else { return };
    let message = format!("`{}` stands past column 72", excerpt(card.text.get(start..end).unwrap_or_default()));
    let help = "move the last keyword to a line of its own";
    diagnostics.report(
        Problem::new(ProblemKind::PastColumn72, card.span.part(start..end), message, help).certainty(certainty),
    );
}

struct Lexer<'a, 'n> {
    tokens: Vec<Token<'a>>,
    /// A comment or template block that runs on from an earlier card, and what closes it.
    open_block: Option<(Span, &'static str)>,
    diagnostics: &'n mut Diagnostics,
}

impl<'a> Lexer<'a, '_> {
    fn is_comment_card(&self, card: Card<'_>) -> bool {
        self.open_block.is_none() && (card.text.starts_with(['*', '#']) || card.text.starts_with("//*"))
    }

    fn card(&mut self, card: Card<'a>) {
        let bytes = card.text.as_bytes();
        let mut at = self.skip_block(card, 0);
        while let Some(&byte) = bytes.get(at) {
            let kind = match byte {
                b' ' | b',' | b'\t' | b'\r' | 0x0C => {
                    at += 1;
                    continue;
                }
                b'(' => TokenKind::Open,
                b')' => TokenKind::Close,
                b'=' => TokenKind::Equals,
                _ if bytes[at..].starts_with(NO_BREAK_SPACE.as_bytes()) => {
                    at = self.no_break_spaces(card, at);
                    continue;
                }
                _ => {
                    at = match block_close(&bytes[at..]) {
                        Some(close) => self.open(card, at, close),
                        None => self.word(card, at),
                    };
                    continue;
                }
            };
            self.push(kind, card, at, at + 1);
            at += 1;
        }
    }

    fn no_break_spaces(&mut self, card: Card<'_>, start: usize) -> usize {
        let end = card.text.len() - card.text[start..].trim_start_matches(['\u{A0}', ' ']).len();
        let span = card.span.part(start..end);
        let message = "this is a no-break space, as web pages have, and z/OS does not take it for a blank";
        let edit = Edit::safe(span, " ".repeat(card.text[start..end].chars().count()));
        self.diagnostics
            .report(Problem::new(ProblemKind::Syntax, span, message, "type a blank in its place").edits([edit]));
        end
    }

    fn open(&mut self, card: Card<'_>, at: usize, close: &'static str) -> usize {
        let span = card.span.part(at..at + 2);
        self.open_block = Some((span, close));
        if close == "%}" {
            self.diagnostics.has_branches = true;
            self.diagnostics.placeholder(span);
            if ["include", "import", "block"].iter().any(|tag| card.text[at..].split_whitespace().nth(1) == Some(tag)) {
                self.tokens.push(Token { kind: TokenKind::Template, text: "", span, starts_line: false });
            }
        }
        self.skip_block(card, at + 2)
    }

    fn skip_block(&mut self, card: Card<'_>, from: usize) -> usize {
        let Some((_, close)) = self.open_block else { return from };
        let rest = &card.text[from..];
        let length = rest.find(close);
        let inside = length.unwrap_or(rest.len());
        self.diagnostics.comment(&rest[..inside], card.span.part(from..from + inside));
        if length.is_some() {
            self.open_block = None;
        }
        length.map_or(card.text.len(), |length| from + length + close.len())
    }

    fn word(&mut self, card: Card<'a>, start: usize) -> usize {
        let bytes = card.text.as_bytes();
        let (mut at, mut kind) = (start, TokenKind::Word);
        while let Some(&byte) = bytes.get(at) {
            if IS_ALPHANUMERIC[usize::from(byte)] {
                at += 1;
            } else if matches!(byte, b' ' | b',' | b'(' | b')' | b'=' | b'\t' | b'\r' | 0x0C)
                || block_close(&bytes[at..]).is_some()
                || bytes[at..].starts_with(NO_BREAK_SPACE.as_bytes())
            {
                break;
            } else if let Some(length) =
                placeholder::may_start(byte).then(|| placeholder::length(&card.text[at..])).flatten()
            {
                kind = TokenKind::Template;
                at += length;
            } else {
                at += 1;
            }
        }
        self.push(kind, card, start, at);
        at
    }

    #[inline]
    fn push(&mut self, kind: TokenKind, card: Card<'a>, start: usize, end: usize) {
        self.tokens.push(Token {
            kind,
            text: &card.text[start..end],
            span: card.span.part(start..end),
            starts_line: false,
        });
    }
}

const NO_BREAK_SPACE: &str = "\u{A0}";

/// One look-up costs less than three comparisons, in the linter's hottest loop.
const IS_ALPHANUMERIC: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0_u8);
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric();
        byte += 1;
    }
    table
};

fn block_close(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [b'/', b'*', ..] => Some("*/"),
        [b'{', b'%', ..] => Some("%}"),
        [b'{', b'#', ..] => Some("#}"),
        _ => None,
    }
}
