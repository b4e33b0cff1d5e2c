//! Counts, lists and paths as messages spell them.

use std::path::{MAIN_SEPARATOR, Path};

/// "1 error", "2 errors".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// "A", "A and B", "A, B and C", or the first few of many and then "and 5 more".
pub(crate) fn listed<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    const MAX_NAMES: usize = 8;
    let mut names = names.into_iter();
    let mut shown: Vec<String> = names.by_ref().take(MAX_NAMES).map(|name| name.as_ref().to_owned()).collect();
    let left_out = names.count();
    if left_out > 0 {
        shown.push(format!("{left_out} more"));
    }
    let Some(last) = shown.pop() else { return String::new() };
    if shown.is_empty() { last } else { format!("{} and {last}", shown.join(", ")) }
}

/// A path with `/` between the parts on every platform.
pub(crate) fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}
