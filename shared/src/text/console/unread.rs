//! The record that a reader keeps of what it skipped.

use super::Line;
use crate::text::excerpt;

const MAX_EXAMPLES: usize = 5;

/// The lines of a reply that were skipped: how many, and the first few.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unread {
    /// How many were skipped in all.
    pub count: usize,
    /// The first five, each as `line N: cause: text`.
    pub examples: Vec<String>,
}

impl Unread {
    /// Counts one more. `example` describes it, and is called only if there is room for another example.
    pub fn add(&mut self, example: impl FnOnce() -> String) {
        self.count += 1;
        if self.examples.len() < MAX_EXAMPLES {
            self.examples.push(example());
        }
    }

    /// Adds what was skipped in another reply.
    pub fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.examples.extend(other.examples);
        self.examples.truncate(MAX_EXAMPLES);
    }

    /// Counts a line that was skipped for `cause`.
    pub(crate) fn note(&mut self, line: Line<'_>, cause: &str) {
        self.add(|| format!("line {}: {cause}: {}", line.number, excerpt(line.text)));
    }
}
