//! Which sysplex a folder belongs to, by what is known to be in it or near it.

use foldhash::HashMap;

use super::paths::{as_data_set, folders_up_from};

/// An index into a run's sysplexes. One past the last stands for all that belongs to none of them.
pub(super) type Owner = usize;

#[derive(Default)]
pub(super) struct Places<'a> {
    /// Who owns what is in or below each folder. `None` if several do.
    by_folder: HashMap<&'a str, Option<Owner>>,
    /// The same for names that may tell whose a folder is, such as `PROD`.
    by_name: HashMap<String, Option<Owner>>,
}

impl<'a> Places<'a> {
    pub(super) fn add(&mut self, folder: &'a str, owner: Owner) {
        for folder in folders_up_from(folder) {
            add_owner(self.by_folder.entry(folder).or_insert(Some(owner)), owner);
        }
    }

    /// Takes the name of a sysplex, or the path of its parmlib or its policies. A name counts only if no other sysplex has it too.
    pub(super) fn add_names(&mut self, path: &str, owner: Owner) {
        for name in as_data_set(path).split('.') {
            add_owner(self.by_name.entry(name.to_owned()).or_insert(Some(owner)), owner);
        }
    }

    /// The one owner of all that is nearest to the folder, or else the one whose name is in its path.
    pub(super) fn owner(&self, folder: &str) -> Option<Owner> {
        let nearest = *folders_up_from(folder).find_map(|folder| self.by_folder.get(folder))?;
        nearest.or_else(|| self.owner_by_name(folder))
    }

    fn owner_by_name(&self, folder: &str) -> Option<Owner> {
        // Where all owners have files, a name is no sign of one of them.
        let mixed = folders_up_from(folder).find(|folder| self.by_folder.contains_key(folder))?;
        let path = as_data_set(&folder[mixed.len()..]);
        only(path.split('.').filter_map(|name| *self.by_name.get(name)?))
    }
}

fn add_owner(known: &mut Option<Owner>, owner: Owner) {
    if *known != Some(owner) {
        *known = None;
    }
}

/// The one value, however often it comes. `None` if there are none or several.
pub(super) fn only<T: PartialEq>(values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut values = values.into_iter();
    let first = values.next()?;
    if values.all(|value| value == first) { Some(first) } else { None }
}
