//! Pairs the broker dispatcher files that should agree with each other.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::link::Site;
use super::nearby::{Nearby, placed};
use super::paths::folder_of;
use crate::broker::Dispatcher;

impl<'a> Site<'a> {
    /// Each dispatcher file but the first of its group, with that first one. A group is the files of one folder, or
    /// those that are each alone in neighbouring folders, as a master's and its backup's are.
    pub fn dispatcher_pairs(&self) -> Vec<(&'a Dispatcher, &'a Dispatcher)> {
        let dispatchers = Nearby::new(placed(&self.files, self.linking, |member| &member.dispatchers));
        let mut first_of_group: HashMap<_, &Dispatcher> = HashMap::default();
        let mut pairs = Vec::new();
        for file in dispatchers.all() {
            let group = if dispatchers.in_folder(file.folder).len() == 1 {
                DispatcherGroup::ServersBelow(folder_above_server(file.folder))
            } else {
                DispatcherGroup::FilesIn(file.folder)
            };
            match first_of_group.entry(group) {
                Entry::Occupied(first) if std::ptr::eq(*first.get(), file.definition) => {}
                Entry::Occupied(first) => pairs.push((file.definition, *first.get())),
                Entry::Vacant(entry) => {
                    entry.insert(file.definition);
                }
            }
        }
        pairs
    }
}

#[derive(PartialEq, Eq, Hash)]
enum DispatcherGroup<'a> {
    /// Several files in this one folder.
    FilesIn(&'a str),
    /// One file for each server, where each server has a folder directly below this one.
    ServersBelow(&'a str),
}

/// Where the product keeps the file below a server's own folder.
const INSTALL_FOLDERS: [&str; 2] = ["broker/config/", "TDWB/config/"];

/// `prod/` for both `prod/master/` and `prod/master/broker/config/`.
fn folder_above_server(folder: &str) -> &str {
    let server = INSTALL_FOLDERS.iter().find_map(|install| folder.strip_suffix(install)).unwrap_or(folder);
    folder_of(server.trim_end_matches('/'))
}
