//! Finds the members that a procedure or a LOADxx member names, by library and member name.

use foldhash::HashMap;

use super::nearby::{Nearby, Placed};
use super::paths::{as_data_set, shared_parts};

/// A data set's name has at most 44 characters.
const MAX_NAME_BYTES: usize = 44;
/// Where more than this many fit equally well, the name settles nothing. The limit also keeps a search short.
const MAX_EQUALS: usize = 64;

/// Members by their names. Each is placed in its library.
pub(super) struct Catalog<'a, T> {
    /// Under `MEMBER`, and under `LIBRARY(MEMBER)` for each library that its path may be a download of.
    by_name: HashMap<String, Nearby<'a, T>>,
}

/// The members that fit a name best.
pub(super) struct Matches<'a, T> {
    pub(super) members: Vec<Placed<'a, T>>,
    pub(super) fit: Fit,
}

/// How well a member fits a data set's name and the file that has the name. Greater is better.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fit {
    /// Its path is the library's name, as Zowe CLI leaves it.
    pub(super) is_download: bool,
    shared_folders: usize,
    /// How many parts of the library's name its path has.
    qualifiers: usize,
}

impl<'a, T> Catalog<'a, T> {
    pub(super) fn new(members: impl IntoIterator<Item = (String, Placed<'a, T>)>) -> Self {
        let mut lists: HashMap<String, Vec<Placed<'a, T>>> = HashMap::default();
        for (name, member) in members {
            let path = as_data_set(member.folder);
            let starts = path.rmatch_indices('.').map(|(dot, _)| dot + 1).chain([0]);
            for library in starts.map(|start| &path[start..]).take_while(|library| library.len() <= MAX_NAME_BYTES) {
                lists.entry(format!("{library}({name})")).or_default().push(member);
            }
            lists.entry(name).or_default().push(member);
        }
        Self { by_name: lists.into_iter().map(|(name, list)| (name, Nearby::new(list.into_iter()))).collect() }
    }

    /// Those in a download of the library, or else the nearest to the folder `from` whose paths have most of its name.
    pub(super) fn find(&self, library: &str, name: &str, from: &str) -> Matches<'a, T> {
        let downloads = self.by_name.get(&format!("{library}({name})"));
        let nearest = downloads.or_else(|| self.by_name.get(name)).map_or(&[][..], |all| all.nearest(from));
        let mut best = Matches { members: Vec::new(), fit: Fit::default() };
        if nearest.len() > MAX_EQUALS {
            return best;
        }
        for &member in nearest {
            let path = as_data_set(member.folder);
            let qualifiers = library.split('.').filter(|wanted| path.split('.').any(|part| part == *wanted)).count();
            let fit =
                Fit { is_download: downloads.is_some(), shared_folders: shared_parts(member.folder, from), qualifiers };
            if fit > best.fit {
                best = Matches { members: Vec::new(), fit };
            }
            if fit == best.fit {
                best.members.push(member);
            }
        }
        best
    }

    /// The members of that name in one library.
    pub(super) fn in_library(&self, library: &str, name: &str) -> &[Placed<'a, T>] {
        self.by_name.get(name).map_or(&[], |all| all.in_folder(library))
    }
}

/// The best fit of anything that names a member or a library, so that a stranger with no files of its own can be told.
///
/// Test's procedure may name `TEST.MQSC(DEFS)`, where the run has only production's DEFS. That is not test's.
pub(super) struct BestFits<K>(HashMap<K, Fit>);

impl<K: Eq + std::hash::Hash> BestFits<K> {
    pub(super) fn new(fits: impl IntoIterator<Item = (K, Fit)>) -> Self {
        let mut best: HashMap<K, Fit> = HashMap::default();
        for (named, fit) in fits {
            let known = best.entry(named).or_default();
            *known = fit.max(*known);
        }
        Self(best)
    }

    pub(super) fn accepts(&self, named: &K, fit: Fit) -> bool {
        fit.is_download || self.0.get(named).is_none_or(|best| fit >= *best)
    }
}
