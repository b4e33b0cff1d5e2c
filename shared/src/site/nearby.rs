//! Finds what is nearest in the folder tree, without comparing every file with every other.

use std::ops::Range;

use super::{File, folder_of};
use crate::Member;

/// A definition and the file that it is in.
#[derive(Debug)]
#[non_exhaustive]
pub struct Placed<'a, T> {
    pub path: &'a str,
    pub definition: &'a T,
    /// Empty in a declared site, where every file is equally near.
    pub(super) folder: &'a str,
}

impl<T> Clone for Placed<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Placed<'_, T> {}

/// Sorted by folder, so that all below one folder are a range.
#[derive(Debug)]
pub(super) struct Nearby<'a, T>(Vec<Placed<'a, T>>);

impl<'a, T> Nearby<'a, T> {
    pub(super) fn new(items: impl Iterator<Item = Placed<'a, T>>) -> Self {
        let mut items: Vec<_> = items.collect();
        items.sort_by_key(|item| (item.folder, item.path));
        Self(items)
    }

    pub(super) fn all(&self) -> &[Placed<'a, T>] {
        &self.0
    }

    /// What is below `folder`, then below each folder above it.
    pub(super) fn levels(&self, folder: &str) -> impl Iterator<Item = Range<usize>> {
        let ancestors = folder.rmatch_indices('/').map(|(slash, _)| &folder[..=slash]).chain([""]);
        ancestors
            .map(|ancestor| self.range(ancestor, |other| other.starts_with(ancestor)))
            .filter(|range| !range.is_empty())
    }

    pub(super) fn nearest(&self, folder: &str) -> &[Placed<'a, T>] {
        &self.0[self.levels(folder).next().unwrap_or_default()]
    }

    pub(super) fn in_folder(&self, folder: &str) -> Range<usize> {
        self.range(folder, |other| other == folder)
    }

    fn range(&self, from: &str, within: impl Fn(&str) -> bool) -> Range<usize> {
        let start = self.0.partition_point(|item| item.folder < from);
        start..start + self.0[start..].partition_point(|item| within(item.folder))
    }
}

/// One kind of definition from all of the files.
pub(super) fn placed<'a, T: 'a>(
    files: &[&'a File],
    declared: bool,
    part: fn(&Member) -> &Vec<T>,
) -> impl Iterator<Item = Placed<'a, T>> {
    files.iter().flat_map(move |&file| {
        let folder = if declared { "" } else { folder_of(&file.path) };
        part(&file.member).iter().map(move |definition| Placed { path: &file.path, folder, definition })
    })
}
