//! IEASYMxx: `SYSDEF` statements, which give each system its name, its IEASYSxx members and its symbols.

use super::keys;
use crate::kind::Kind;
use crate::problem::Diagnostics;
use crate::statement::comments::{self, CardRules};
use crate::statement::opening::Opening;
use crate::statement::{Extract, Key};
use crate::text::cards::{Card, first_span};

const PLAIN_KEYS: [Key<str>; 6] =
    [keys::HWNAME, keys::LPARNAME, keys::VMUSERID, keys::SYSNAME, keys::SYSCLONE, keys::SYSPARM];

pub(crate) fn is_ieasym(opening: &Opening<'_>) -> bool {
    opening.first_token().is_some_and(|first| first.is(keys::SYSDEF.name()))
}

/// It has its own splitting, since a symbol's value may hold blanks, commas and parentheses.
pub(crate) fn read(cards: &[Card<'_>], diagnostics: &mut Diagnostics) -> Extract {
    let pieces = comments::pieces(&comments::lines(cards, CardRules::TO_COLUMN_71, diagnostics));
    let mut ieasym = Extract::without_structures(Kind::Ieasym, first_span(&pieces));
    for mut rest in pieces {
        while !rest.text.is_empty() {
            let operand = rest.first(operand_length(rest.text));
            add_operand(operand, &mut ieasym);
            let after = rest.skip(operand.text.len());
            rest = after.skip(after.text.len() - after.text.trim_start_matches([' ', '\t', ',']).len());
        }
    }
    ieasym
}

/// How many bytes the `WORD` or `WORD(value)` at the start of the text has.
fn operand_length(text: &str) -> usize {
    let mut depth = 0_usize;
    let mut is_quoted = false;
    for (at, character) in text.char_indices() {
        match character {
            '\'' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '(' => depth += 1,
            ')' if depth <= 1 => return at + 1,
            ')' => depth -= 1,
            ' ' | '\t' | ',' if depth == 0 => return at,
            _ => {}
        }
    }
    text.len()
}

fn add_operand(operand: Card<'_>, ieasym: &mut Extract) {
    let (word, value) = operand.text.split_once('(').unwrap_or((operand.text, ""));
    let word = word.to_ascii_uppercase();
    let value = value.strip_suffix(')').unwrap_or(value).trim();
    if word == keys::SYSDEF.name() {
        ieasym.add(keys::SYSDEF, "", operand.span);
    } else if let Some(key) = PLAIN_KEYS.into_iter().find(|key| key.name() == word) {
        ieasym.add(key, value, operand.span);
    } else if word.starts_with("SYMD")
        && let Some((name, text)) = value.split_once('=')
    {
        let name = name.trim().trim_start_matches('&').trim_end_matches('.');
        ieasym.add(keys::SYMDEF, &format!("{name}={}", text.trim().trim_matches('\'')), operand.span);
    }
}
