//! From a document's URI to the path by which it is linked with other members, and back.

use std::path::{Path, PathBuf};

use gen_lsp_types::Uri;
use percent_encoding::percent_decode_str;
use url::Url;

/// Zowe Explorer's data sets and UNIX files, and new buffers. Other schemes are for job output or old versions.
const SCHEMES_WITHOUT_FILE: [&str; 3] = ["zowe-ds", "zowe-uss", "untitled"];
/// With these in its query, a document is the host's copy that Zowe Explorer shows beside the one being edited.
const QUERIES_OF_COPIES: [&str; 2] = ["conflict", "inDiff"];

pub(super) struct Address {
    /// As `check` would know the file. For a document without one it is made up: `/zowe-ds/PROFILE/LIBRARY/MEMBER`.
    pub(super) path: PathBuf,
    /// Whether it is a file on this machine, saved yet or not.
    pub(super) is_file: bool,
}

impl Address {
    /// `None` for a document that is none of our business.
    pub(super) fn of(uri: &str) -> Option<Self> {
        if let Some(path) = file_path(uri) {
            let path = without_links(path.parent()?).join(path.file_name()?);
            return Some(Self { path, is_file: true });
        }
        let url = Url::parse(uri).ok()?;
        let is_copy = url.query_pairs().any(|(key, _)| QUERIES_OF_COPIES.iter().any(|query| key.starts_with(query)));
        if is_copy || !SCHEMES_WITHOUT_FILE.contains(&url.scheme()) {
            return None;
        }
        let rest = percent_decode_str(url.path()).decode_utf8_lossy();
        let path = format!("/{}/{}{}", url.scheme(), url.host_str().unwrap_or_default(), rest);
        Some(Self { path: Path::new(&path).components().collect(), is_file: false })
    }
}

/// The path of a `file:` URI, as the editor spells it.
pub(super) fn file_path(uri: &str) -> Option<PathBuf> {
    let url = Url::parse(uri).ok()?;
    if url.scheme() == "file" { url.to_file_path().ok() } else { None }
}

/// `None` unless the path is absolute.
pub(super) fn file_uri(path: &Path) -> Option<Uri> {
    Some(Uri(Url::from_file_path(path).ok()?.into()))
}

/// The real path of a folder, as far as it exists.
pub(super) fn without_links(folder: &Path) -> PathBuf {
    for ancestor in folder.ancestors() {
        if let (Ok(real), Ok(rest)) = (ancestor.canonicalize(), folder.strip_prefix(ancestor)) {
            return real.join(rest).components().collect();
        }
    }
    folder.to_owned()
}
