//! The few values that we read of a member whose other keywords we do not model, and so never judge.

use super::Key;
use crate::kind::Kind;
use crate::structure_ref::StructureRef;
use crate::text::{Span, placeholder};

/// What was read of a parmlib member, a start procedure or the like.
///
/// Each product has its keywords in a module called `keys`, such as [`zos::keys`](crate::zos::keys).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Extract {
    /// The kind of member.
    pub kind: Kind,
    /// Its first line.
    pub span: Span,
    /// In the order in which they are written. A list gives one for each item.
    pub entries: Vec<Entry>,
    /// The name that a job or a library stores it under.
    pub(crate) stored_as: Option<String>,
    /// A function and not its result, since the entries differ from system to system once symbols are replaced.
    needs: fn(&Extract) -> Vec<StructureRef>,
}

/// One value of a keyword.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Entry {
    /// In full, however it was abbreviated.
    pub keyword: &'static str,
    /// In upper case. It may be empty, or hold a placeholder.
    pub text: String,
    /// Where it is written.
    pub span: Span,
}

impl Extract {
    /// `needs` gives the structures that follow from the entries.
    pub(crate) fn new(kind: Kind, span: Span, needs: fn(&Self) -> Vec<StructureRef>) -> Self {
        Self { kind, span, entries: Vec::new(), stored_as: None, needs }
    }

    /// For a member that names no structure, but says which others go together.
    pub(crate) fn without_structures(kind: Kind, span: Span) -> Self {
        Self::new(kind, span, |_| Vec::new())
    }

    pub(crate) fn add(&mut self, key: Key<str>, text: &str, span: Span) {
        // In lower case, `@name@` is known for a placeholder.
        let text =
            if text.contains('@') && placeholder::occurs_in(text) { text.to_owned() } else { text.to_uppercase() };
        self.entries.push(Entry { keyword: key.name(), text, span });
    }

    /// Each value of a keyword.
    pub fn all(&self, key: Key<str>) -> impl DoubleEndedIterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.keyword == key.name())
    }

    /// The last value of a keyword.
    pub fn get(&self, key: Key<str>) -> Option<&Entry> {
        self.all(key).next_back()
    }

    /// The last value of a keyword, unless that is empty or has a placeholder.
    pub fn known(&self, key: Key<str>) -> Option<&str> {
        self.get(key)?.known()
    }

    /// The structures that it needs, without those whose names are not known.
    pub fn structure_refs(&self) -> Vec<StructureRef> {
        let mut refs = (self.needs)(self);
        refs.retain(|reference| !placeholder::occurs_in(&reference.name));
        refs
    }

    /// The first structure that it needs whose name has a placeholder.
    pub fn first_unknown_structure(&self) -> Option<StructureRef> {
        (self.needs)(self).into_iter().find(|reference| placeholder::occurs_in(&reference.name))
    }

    /// A need for the structure that one of its entries names. `None` if the entry is empty.
    pub(crate) fn needs_named(&self, entry: &Entry) -> Option<StructureRef> {
        if entry.text.is_empty() { None } else { Some(StructureRef::new(&entry.text, entry.span, self.kind)) }
    }
}

impl Entry {
    /// The text, unless it is empty or has a placeholder.
    pub fn known(&self) -> Option<&str> {
        if self.text.is_empty() || placeholder::occurs_in(&self.text) { None } else { Some(&self.text) }
    }
}
