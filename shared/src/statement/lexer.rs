//! Splits the cards (lines) of a utility's input or an IMS PROCLIB member into tokens.

use crate::problem::{Certainty, Diagnostics, Problem, ProblemKind};
use crate::text::cards::Card;
use crate::text::{Edit, Span, excerpt, placeholder};

/// Commas separate like blanks, and leave no token.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub(crate) kind: TokenKind,
    pub(crate) text: &'a str,
    pub(crate) span: Span,
    pub(crate) starts_line: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Word,
    /// A word with a placeholder in it. One without text stands for lines that we cannot see.
    Template,
    Open,
    Close,
    Equals,
}

impl Token<'_> {
    /// Whether it is a word, with or without a placeholder.
    pub(crate) fn is_word(&self) -> bool {
        matches!(self.kind, TokenKind::Word | TokenKind::Template)
    }

    /// Whether it is that word, in any case.
    pub(crate) fn is(&self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }
}

/// The ways in which products differ in reading a line.
#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    /// `*` or `#` in column 1 makes a comment.
    pub(crate) comment_cards: bool,
    /// How sure we are that text past column 72 is dropped; `None` where there are no columns.
    pub(crate) drops_overhang: Option<Certainty>,
}

/// All of the tokens, without comments.
pub(crate) fn tokens<'a>(cards: &[Card<'a>], dialect: Dialect, diagnostics: &mut Diagnostics) -> Vec<Token<'a>> {
    first_tokens(cards, dialect, diagnostics, usize::MAX)
}

/// Like [`tokens`], but stops at the end of the card on which it has `enough`.
pub(super) fn first_tokens<'a>(
    cards: &[Card<'a>],
    dialect: Dialect,
    diagnostics: &mut Diagnostics,
    enough: usize,
) -> Vec<Token<'a>> {
    /// A generous guess, so that the list seldom has to grow.
    const TOKENS_PER_CARD: usize = 12;
    /// Enough for the largest policy. A longer text may be mostly comments.
    const MAX_GUESS: usize = 1 << 18;
    let tokens = Vec::with_capacity(enough.min(cards.len() * TOKENS_PER_CARD).min(MAX_GUESS));
    let mut lexer = Lexer { tokens, dialect, open_block: None, diagnostics };
    for &card in cards {
        if lexer.tokens.len() >= enough {
            return lexer.tokens;
        }
        lexer.read_card(card);
    }
    lexer.report_unclosed_block();
    lexer.tokens
}

/// Reports statement text that ends at offset `end` of the file, if that is past column 72.
#[inline]
pub(crate) fn report_overhang(card: Card<'_>, end: usize, certainty: Certainty, diagnostics: &mut Diagnostics) {
    let Some(start) = card.overhang() else { return };
    let end = end.saturating_sub(card.span.start());
    // A line with a placeholder has another length once that is filled in.
    if end <= start || diagnostics.has_long_records || placeholder::occurs_in(card.text) {
        return;
    }
    let message = format!("`{}` stands past column 72", excerpt(card.text.get(start..end).unwrap_or_default()));
    let help = "move the last keyword to a line of its own";
    let problem = Problem::new(ProblemKind::PastColumn72, card.span.part(start..end), message, help);
    diagnostics.report(problem.certainty(certainty));
}

/// Text between two marks that holds no tokens, and may run over several cards.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Block {
    /// `/* ... */`
    Comment,
    /// `{% ... %}`, a Jinja tag such as `if` or `include`.
    TemplateTag,
    /// `{# ... #}`
    TemplateComment,
}

impl Block {
    /// The length of each opening and closing mark.
    const MARK_LENGTH: usize = 2;

    fn opening(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [b'/', b'*', ..] => Some(Self::Comment),
            [b'{', b'%', ..] => Some(Self::TemplateTag),
            [b'{', b'#', ..] => Some(Self::TemplateComment),
            _ => None,
        }
    }

    fn closing_mark(self) -> &'static str {
        match self {
            Self::Comment => "*/",
            Self::TemplateTag => "%}",
            Self::TemplateComment => "#}",
        }
    }
}

#[derive(Clone, Copy)]
struct OpenBlock {
    block: Block,
    opening_mark: Span,
}

/// Its methods that take an offset into a card return the offset at which to go on.
struct Lexer<'a, 'd> {
    tokens: Vec<Token<'a>>,
    dialect: Dialect,
    /// The block that the text so far ends inside of.
    open_block: Option<OpenBlock>,
    diagnostics: &'d mut Diagnostics,
}

impl<'a> Lexer<'a, '_> {
    #[inline]
    fn read_card(&mut self, card: Card<'a>) {
        if self.open_block.is_none() {
            if card.text.starts_with('#') && placeholder::is_control_line(card.text) {
                self.diagnostics.has_branches = true;
                self.diagnostics.placeholder(card.span);
                return;
            }
            if self.dialect.comment_cards && (card.text.starts_with(['*', '#']) || card.text.starts_with("//*")) {
                self.diagnostics.comment(card.text, card.span);
                return;
            }
        }
        let first_index = self.tokens.len();
        self.split_into_tokens(card);
        let Some(first) = self.tokens.get_mut(first_index) else { return };
        first.starts_line = true;
        if let Some(certainty) = self.dialect.drops_overhang
            && let Some(last) = self.tokens.last()
        {
            report_overhang(card, last.span.end(), certainty, self.diagnostics);
        }
    }

    fn split_into_tokens(&mut self, card: Card<'a>) {
        let bytes = card.text.as_bytes();
        let mut at = self.skip_open_block(card, 0);
        while let Some(&byte) = bytes.get(at) {
            at = match byte {
                _ if IS_ALPHANUMERIC[usize::from(byte)] => self.read_word(card, at),
                _ if is_separator(byte) => at + 1,
                b'(' => self.push(TokenKind::Open, "(", card, at),
                b')' => self.push(TokenKind::Close, ")", card, at),
                b'=' => self.push(TokenKind::Equals, "=", card, at),
                _ if bytes[at..].starts_with(NO_BREAK_SPACE.as_bytes()) => self.report_no_break_spaces(card, at),
                _ => match Block::opening(&bytes[at..]) {
                    Some(block) => self.enter_block(block, card, at),
                    None => self.read_word(card, at),
                },
            };
        }
    }

    #[inline(always)]
    fn read_word(&mut self, card: Card<'a>, start: usize) -> usize {
        let bytes = card.text.as_bytes();
        let mut kind = TokenKind::Word;
        let mut at = start;
        while let Some(&byte) = bytes.get(at) {
            if IS_ALPHANUMERIC[usize::from(byte)] {
                at += 1;
            } else if is_separator(byte)
                || matches!(byte, b'(' | b')' | b'=')
                || Block::opening(&bytes[at..]).is_some()
                || bytes[at..].starts_with(NO_BREAK_SPACE.as_bytes())
            {
                break;
            } else if let Some(length) = placeholder::length_at(card.text, at) {
                kind = TokenKind::Template;
                at += length;
            } else {
                at += 1;
            }
        }
        self.push(kind, &card.text[start..at], card, start)
    }

    #[inline(always)]
    fn push(&mut self, kind: TokenKind, text: &'a str, card: Card<'a>, start: usize) -> usize {
        let end = start + text.len();
        self.tokens.push(Token { kind, text, span: card.span.part(start..end), starts_line: false });
        end
    }

    #[cold]
    fn report_no_break_spaces(&mut self, card: Card<'_>, start: usize) -> usize {
        let end = card.text.len() - card.text[start..].trim_start_matches(['\u{A0}', ' ']).len();
        let span = card.span.part(start..end);
        let message = "this is a no-break space, as web pages have, and z/OS does not take it for a blank";
        let edit = Edit::safe(span, " ".repeat(card.text[start..end].chars().count()));
        let problem = Problem::new(ProblemKind::Syntax, span, message, "type a blank in its place");
        self.diagnostics.report(problem.edits([edit]));
        end
    }

    fn enter_block(&mut self, block: Block, card: Card<'_>, at: usize) -> usize {
        let opening_mark = card.span.part(at..at + Block::MARK_LENGTH);
        self.open_block = Some(OpenBlock { block, opening_mark });
        if block == Block::TemplateTag {
            self.diagnostics.has_branches = true;
            self.diagnostics.placeholder(opening_mark);
            // These tags bring in text from other files, which may hold any statement.
            if let Some("include" | "import" | "block") = card.text[at..].split_whitespace().nth(1) {
                self.tokens.push(Token { kind: TokenKind::Template, text: "", span: opening_mark, starts_line: false });
            }
        }
        self.skip_open_block(card, at + Block::MARK_LENGTH)
    }

    /// Skips to the end of the open block, if there is one, or to the end of the card if that comes first.
    #[inline]
    fn skip_open_block(&mut self, card: Card<'_>, from: usize) -> usize {
        let Some(open) = self.open_block else { return from };
        // For so short a text, this is quicker than `str::find`, which first analyses its pattern.
        let mut pairs = card.text.as_bytes()[from..].windows(Block::MARK_LENGTH);
        let closing_mark = open.block.closing_mark().as_bytes();
        let closing_at = pairs.position(|pair| pair == closing_mark).map(|offset| from + offset);
        let inside = from..closing_at.unwrap_or(card.text.len());
        self.diagnostics.comment(&card.text[inside.clone()], card.span.part(inside));
        let Some(closing_at) = closing_at else { return card.text.len() };
        self.open_block = None;
        closing_at + Block::MARK_LENGTH
    }

    fn report_unclosed_block(&mut self) {
        let Some(OpenBlock { block, opening_mark }) = self.open_block else { return };
        let help = format!("close it with `{}`; as it stands, all that follows is part of it", block.closing_mark());
        self.diagnostics.report(Problem::new(ProblemKind::Syntax, opening_mark, "this comment is never closed", help));
        // What the comment swallowed may hold anything, which is what a placeholder says to the parsers.
        self.diagnostics.unclosed_comment = Some(opening_mark);
        self.tokens.push(Token { kind: TokenKind::Template, text: "", span: opening_mark, starts_line: true });
    }
}

const NO_BREAK_SPACE: &str = "\u{A0}";
const FORM_FEED: u8 = 0x0C;

#[inline]
fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b',' | b'\t' | b'\r' | FORM_FEED)
}

/// One look-up costs less than three comparisons, in the linter's hottest loop.
const IS_ALPHANUMERIC: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0_u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric();
        byte += 1;
    }
    table
};
