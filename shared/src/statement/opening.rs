//! The first tokens of a text, and the questions that recognisers ask about them.

use std::cell::OnceCell;

use super::lexer::{self, Dialect, Token, TokenKind};
use crate::problem::Diagnostics;
use crate::text::cards::Card;
use crate::text::closest;

/// The first few hundred tokens of a text, without comments. Words are compared in any case.
pub(crate) struct Opening<'a> {
    tokens: Vec<Token<'a>>,
    /// The first line is like a Markdown heading.
    has_heading: bool,
    /// Kept, since several recognisers ask.
    utility: OnceCell<Option<Utility>>,
}

/// The two z/OS utilities whose input we read. Each serves CFRM and other parts of z/OS alike.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Utility {
    /// IXCMIAPU, which stores policies and Logger definitions in a couple data set.
    Policy,
    /// IXCL1DSU, which formats couple data sets.
    Format,
}

/// The part of z/OS that a utility's `DATA TYPE(...)` statement names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DataType {
    Cfrm,
    Logr,
    /// Automatic restart management or sysplex failure management, whose policies we do not read.
    ArmOrSfm,
}

/// Words in a row and then `(`: `&["CF", "NAME"]` stands for `CF NAME(`.
pub(crate) type Phrase = &'static [&'static str];

/// The words that the input of either utility may start with.
const UTILITY_FIRST_WORDS: [&str; 8] = ["DATA", "DEFINE", "DELETE", "UPDATE", "LIST", "CF", "STRUCTURE", "DEFINEDS"];

/// What a member of `KEY=value` lines is known by.
pub(crate) struct Signature {
    /// Keywords that no other member has.
    pub(crate) unique: &'static [&'static str],
    /// Its other keywords.
    pub(crate) shared: &'static [&'static str],
}

impl<'a> Opening<'a> {
    /// Enough to tell the kinds apart, and few enough that a long file costs no more than a short one.
    const ENOUGH_TOKENS: usize = 400;

    pub(crate) fn of(cards: &[Card<'a>]) -> Self {
        let dialect = Dialect { comment_cards: true, drops_overhang: None };
        let mut tokens = lexer::first_tokens(cards, dialect, &mut Diagnostics::default(), Self::ENOUGH_TOKENS);
        tokens.retain(|token| !token.text.is_empty());
        let has_heading = cards.first().is_some_and(|card| is_heading(card.text));
        Self { tokens, has_heading, utility: OnceCell::new() }
    }

    /// `None` if there is nothing but comments.
    pub(crate) fn first_token(&self) -> Option<&Token<'a>> {
        self.tokens.first()
    }

    /// Whether the text may go on after these tokens.
    pub(crate) fn may_have_more(&self) -> bool {
        self.tokens.len() >= Self::ENOUGH_TOKENS
    }

    /// Whether the first word, placeholders aside, is one of these or a misspelling of one.
    pub(crate) fn starts_like(&self, words: impl IntoIterator<Item = &'static str>) -> bool {
        let first = self.tokens.iter().find(|token| token.kind != TokenKind::Template);
        first.is_some_and(|first| closest(first.text, words).is_some())
    }

    /// Whether the first word is in capitals, as a z/OS statement's is, and the first word of a program seldom.
    pub(crate) fn starts_in_upper_case(&self) -> bool {
        self.tokens.first().is_some_and(|first| {
            first.text.starts_with(|letter: char| letter.is_ascii_uppercase())
                && !first.text.contains(char::is_lowercase)
        })
    }

    pub(crate) fn has_phrase(&self, phrase: Phrase) -> bool {
        self.tokens.windows(phrase.len() + 1).any(|window| {
            window.last().is_some_and(|last| last.kind == TokenKind::Open)
                && phrase.iter().zip(window).all(|(word, token)| token.is(word))
        })
    }

    pub(crate) fn has_any_phrase(&self, phrases: &[Phrase]) -> bool {
        phrases.iter().any(|phrase| self.has_phrase(phrase))
    }

    /// Whether the keyword occurs with `=` or `(` after it.
    pub(crate) fn has_keyword(&self, keyword: &str) -> bool {
        self.tokens
            .windows(2)
            .any(|pair| pair[0].is(keyword) && matches!(pair[1].kind, TokenKind::Equals | TokenKind::Open))
    }

    /// How many of the keywords occur, each counted once.
    pub(crate) fn count_keywords(&self, keywords: &[&str]) -> usize {
        keywords.iter().filter(|keyword| self.has_keyword(keyword)).count()
    }

    /// Whether it starts with one of the signature's keywords, has a unique one, and has enough of them in all.
    pub(crate) fn fits(&self, signature: &Signature) -> bool {
        if !self.starts_like(signature.unique.iter().chain(signature.shared).copied()) {
            return false;
        }
        let unique = self.count_keywords(signature.unique);
        let known = unique + self.count_keywords(signature.shared);
        // Scripts and parameter files set the same names among many of their own, so over a third must be known.
        let assignments = self.tokens.iter().filter(|token| token.kind == TokenKind::Equals).count();
        unique > 0 && known > 1 && known * 3 > assignments
    }

    /// The utility that it looks like input for.
    pub(crate) fn utility(&self) -> Option<Utility> {
        *self.utility.get_or_init(|| self.find_utility())
    }

    fn find_utility(&self) -> Option<Utility> {
        if !self.starts_like(UTILITY_FIRST_WORDS) {
            return None;
        }
        let defines_data_set = self.has_phrase(&["SYSPLEX"]) && self.tokens.iter().any(|token| token.is("DEFINEDS"));
        if defines_data_set || self.has_phrase(&["ITEM", "NAME"]) {
            return Some(Utility::Format);
        }
        // The parmlib member COUPLExx has `DATA TYPE(...)` too, with PCOUPLE after it.
        if self.has_phrase(&["PCOUPLE"]) { None } else { Some(Utility::Policy) }
    }

    /// What the first `DATA TYPE(word)` names, if that is a type that we know.
    pub(crate) fn data_type(&self) -> Option<DataType> {
        let word = self.data_type_words().next()?;
        if word.is("CFRM") {
            Some(DataType::Cfrm)
        } else if word.is("LOGR") {
            Some(DataType::Logr)
        } else if word.is("ARM") || word.is("SFM") {
            Some(DataType::ArmOrSfm)
        } else {
            None
        }
    }

    /// The word of each `DATA TYPE(word)` that has no placeholder.
    pub(crate) fn data_type_words(&self) -> impl Iterator<Item = &Token<'a>> {
        self.tokens.windows(4).filter_map(|window| match window {
            [data, keyword, _open, word] if data.is("DATA") && keyword.is("TYPE") && word.kind == TokenKind::Word => {
                Some(word)
            }
            _ => None,
        })
    }

    /// Whether it reads like a document, which may quote statements without being a member.
    pub(crate) fn is_prose(&self) -> bool {
        let has_code_fence = self.tokens.iter().any(|token| token.text.starts_with("```"));
        let lines = self.tokens.chunk_by(|_, next| !next.starts_line);
        let sentences = lines.clone().filter(|line| is_sentence(line)).count();
        has_code_fence || (self.has_heading && sentences > 0) || (sentences >= 2 && sentences * 5 >= lines.count())
    }
}

fn is_heading(line: &str) -> bool {
    line.starts_with('#') && line.trim_start_matches('#').starts_with(' ')
}

/// Whether a line has four words in a row that each have a lower-case letter.
fn is_sentence(line: &[Token<'_>]) -> bool {
    line.windows(4)
        .any(|words| words.iter().all(|word| word.kind == TokenKind::Word && word.text.contains(char::is_lowercase)))
}
