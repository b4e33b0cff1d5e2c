//! What a file's path says about it.

/// The path up to and including its last `/`, or empty if it has none.
pub(super) fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

/// The folder and each one above it, the last of them empty.
pub(super) fn folders_up_from(folder: &str) -> impl Iterator<Item = &str> {
    folder.rmatch_indices('/').map(|(slash, _)| &folder[..=slash]).chain([""])
}

/// The library of a file that is a whole one, or that is named like `SYS1.PARMLIB(COUPLE00)`, as if it were a folder.
pub(super) fn own_library(path: &str, is_whole_library: bool) -> Option<String> {
    let folder = folder_of(path);
    let file_name = &path[folder.len()..];
    match file_name.split_once('(') {
        Some((library, _)) => Some(format!("{folder}{library}/")),
        None if is_whole_library => Some(format!("{path}/")),
        None => None,
    }
}

/// A folder's path as a data set's name: `REPO.SYS1.PARMLIB` for `repo/sys1/parmlib/` and for `repo/SYS1.PARMLIB/`.
pub(super) fn as_data_set(folder: &str) -> String {
    let name = folder.trim_matches('/').to_ascii_uppercase().replace('/', ".");
    name.strip_suffix(".TXT").map(str::to_owned).unwrap_or(name)
}

/// Whether the folder is where a download of the library would be.
pub(super) fn is_download_of(folder: &str, library: &str) -> bool {
    as_data_set(folder).strip_suffix(library).is_some_and(|above| above.is_empty() || above.ends_with('.'))
}

/// How many leading parts two paths have in common.
pub(super) fn shared_parts(one: &str, other: &str) -> usize {
    one.split('/').zip(other.split('/')).take_while(|(one, other)| one == other).count()
}
