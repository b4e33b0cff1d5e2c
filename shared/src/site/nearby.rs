//! Finds what is nearest in the folder tree, without comparing every file with every other.

use std::ops::Range;

use super::paths::folders_up_from;
use super::{File, Linking};
use crate::member::Member;

/// A definition and the file that it is in.
#[derive(Debug)]
#[non_exhaustive]
pub struct Placed<'a, T> {
    /// The [`File::path`] of its file.
    pub path: &'a str,
    /// A policy, a member or a statement that the file holds.
    pub definition: &'a T,
    /// Empty in a declared site, where every file is equally near.
    pub(super) folder: &'a str,
}

// Written out, since deriving these would ask the same of `T`.
impl<T> Clone for Placed<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Placed<'_, T> {}

/// Every definition of one kind in the files, in their order. `field` picks the kind from a member.
pub(super) fn placed<'a, T: 'a>(
    files: &[&'a File],
    linking: Linking,
    field: fn(&Member) -> &Vec<T>,
) -> impl Iterator<Item = Placed<'a, T>> {
    files.iter().flat_map(move |&file| {
        let folder = linking.folder_of(&file.path);
        field(&file.member).iter().map(move |definition| Placed { path: &file.path, folder, definition })
    })
}

/// The same, each with its library in place of its folder.
pub(super) fn in_libraries<'a, T: 'a>(
    files: &[&'a File],
    field: fn(&Member) -> &Vec<T>,
) -> impl Iterator<Item = Placed<'a, T>> {
    files.iter().flat_map(move |&file| {
        field(&file.member).iter().map(move |definition| Placed {
            path: &file.path,
            folder: file.library(),
            definition,
        })
    })
}

/// Definitions sorted by folder, so that all those below one folder are a range of [`all`](Self::all).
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

    /// Ever wider ranges: what is in or below `folder`, then the same for each folder above it. None is empty.
    pub(super) fn levels(&self, folder: &str) -> impl Iterator<Item = Range<usize>> {
        folders_up_from(folder)
            .map(|ancestor| self.range_from(ancestor, |other| other.starts_with(ancestor)))
            .filter(|range| !range.is_empty())
    }

    /// The first of the [`levels`](Self::levels), or an empty range if there are no definitions.
    pub(super) fn nearest_range(&self, folder: &str) -> Range<usize> {
        self.levels(folder).next().unwrap_or_default()
    }

    pub(super) fn nearest(&self, folder: &str) -> &[Placed<'a, T>] {
        &self.0[self.nearest_range(folder)]
    }

    /// What is in `folder` itself, without the folders below it.
    pub(super) fn range_in_folder(&self, folder: &str) -> Range<usize> {
        self.range_from(folder, |other| other == folder)
    }

    pub(super) fn in_folder(&self, folder: &str) -> &[Placed<'a, T>] {
        &self.0[self.range_in_folder(folder)]
    }

    /// The run of definitions that starts where `folder` sorts, and lasts while `belongs` holds for their folders.
    fn range_from(&self, folder: &str, belongs: impl Fn(&str) -> bool) -> Range<usize> {
        let start = self.0.partition_point(|item| item.folder < folder);
        start..start + self.0[start..].partition_point(|item| belongs(item.folder))
    }
}
