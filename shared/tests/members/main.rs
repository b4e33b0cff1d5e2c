//! Reading members and linking them. All input is made up.

#![allow(clippy::unwrap_used)]

mod extracts;
mod linking;
mod structure_refs;

use sysplex_model::Member;
use sysplex_model::site::File;
use sysplex_model::text::Text;

/// Reads each text as the file at its path.
fn read_files(texts: &[(&str, &str)]) -> Vec<File> {
    let mut files = Vec::new();
    for (id, (path, text)) in (0..).zip(texts) {
        let text = Text::decode(text.as_bytes().to_vec()).unwrap();
        files.push(File::new((*path).to_owned(), Member::read(id, &text)));
    }
    files
}
