//! What a file's path says about it.

/// The path up to and including its last `/`, or empty if it has none.
pub(super) fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

pub(super) fn file_name_of(path: &str) -> &str {
    &path[folder_of(path).len()..]
}

/// The member name that a file stands for: `POL1` for `jcl/pol1.txt` and for `SYS1.PARMLIB(POL1)`.
pub(super) fn member_name_of(path: &str) -> String {
    let file_name = file_name_of(path);
    let name = file_name.split_once('(').map_or(file_name, |(_, member)| member);
    name.split([')', '.']).next().unwrap_or_default().to_ascii_uppercase()
}
