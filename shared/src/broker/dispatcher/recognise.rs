//! Tells the dispatcher's settings from other properties files, and from prose about them.

use super::keys::{OWN_KEYS, QueueKey};
use super::queues::starts_with_action;
use crate::text::cards::Card;
use crate::text::placeholder;

const LINES_EXAMINED: usize = 200;

/// Whether a key is the dispatcher's own, and the first line and at least three lines in four look like properties.
pub(crate) fn is_dispatcher(cards: &[Card<'_>]) -> bool {
    if !opening_lines(cards).next().is_some_and(fits_in_file) || !opening_lines(cards).any(has_own_key) {
        return false;
    }
    let misfits = opening_lines(cards).filter(|line| !fits_in_file(line)).count();
    misfits * 4 <= opening_lines(cards).count()
}

/// The first lines that are not comments, without their indentation.
fn opening_lines<'a>(cards: &[Card<'a>]) -> impl Iterator<Item = &'a str> {
    let lines = cards.iter().map(|card| card.text.trim_start());
    lines.filter(|line| !line.is_empty() && !line.starts_with(['#', '!'])).take(LINES_EXAMINED)
}

fn has_own_key(line: &str) -> bool {
    let key = line.split(['=', ':', ' ', '\t']).next().unwrap_or_default();
    OWN_KEYS.contains(&key) || QueueKey::parse(key).is_some()
}

/// Whether a line is a property, a further line of a list of actions, or a template's control line.
fn fits_in_file(line: &str) -> bool {
    let is_assignment = line.split_once('=').is_some_and(|(key, _)| !key.trim_end().contains(' '));
    is_assignment || has_own_key(line) || starts_with_action(line) || placeholder::is_control_line(line)
}
