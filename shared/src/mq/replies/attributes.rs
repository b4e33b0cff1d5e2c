//! The `KEY(value)` pairs with which MQ displays an object.

use crate::number::integer;

/// An object's attributes, in the order of its display.
pub(super) struct Attributes<'a>(Vec<Attribute<'a>>);

struct Attribute<'a> {
    key: &'a str,
    value: &'a str,
}

impl<'a> Attributes<'a> {
    /// Finds the pairs in `text`. One that was cut has no closing parenthesis, and is left out.
    pub(super) fn of(text: &'a str) -> Self {
        Self(text.split_inclusive(')').filter_map(final_attribute).collect())
    }

    /// The first attribute's key, which says what kind of object this is.
    pub(super) fn first_key(&self) -> Option<&'a str> {
        self.0.first().map(|attribute| attribute.key)
    }

    /// The value of `key`. `None` if it is missing or blank.
    pub(super) fn text(&self, key: &str) -> Option<&'a str> {
        let attribute = self.0.iter().find(|attribute| attribute.key == key)?;
        if attribute.value.is_empty() { None } else { Some(attribute.value) }
    }

    pub(super) fn number(&self, key: &str) -> Option<u64> {
        integer(self.text(key)?)
    }
}

/// The `KEY(value)` that `text` ends in.
fn final_attribute(text: &str) -> Option<Attribute<'_>> {
    let (before, value) = text.strip_suffix(')')?.rsplit_once('(')?;
    Some(Attribute { key: before.rsplit(' ').next()?, value: value.trim() })
}
