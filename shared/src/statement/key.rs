//! Keywords as typed constants, so that a mistyped keyword or a value of the wrong type does not compile.

use std::fmt;
use std::marker::PhantomData;

use super::{Item, Setting, Statement};
use crate::size::Size;

/// A keyword whose value is a `T`: `u64`, [`Size`], `bool`, `str` or `[Item]`. Pass it to [`Statement::get`].
///
/// Each product has its constants in a module called `keys`, such as [`cfrm::keys`](crate::cfrm::keys).
///
/// ```compile_fail,E0308
/// use sysplex_model::{Setting, Statement, cfrm::keys};
///
/// fn size(structure: &Statement) -> Setting<u64> {
///     structure.get(keys::SIZE) // A `Size`, not a number.
/// }
/// ```
pub struct Key<T: ?Sized> {
    name: &'static str,
    value: PhantomData<fn(&T)>,
}

impl<T: ?Sized> Key<T> {
    pub(crate) const fn new(name: &'static str) -> Self {
        Self { name, value: PhantomData }
    }

    /// The keyword in upper case, for methods that take any keyword, such as [`Statement::span_of`].
    pub const fn name(self) -> &'static str {
        self.name
    }
}

// Written out, since deriving these would ask the same of `T`, and `str` is not `Copy`.
impl<T: ?Sized> Clone for Key<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for Key<T> {}

impl<T: ?Sized> fmt::Debug for Key<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Key").field(&self.name).finish()
    }
}

impl<T: ?Sized> fmt::Display for Key<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name)
    }
}

/// A type that a [`Key`] can have. Only this crate implements it.
pub trait KeyType: sealed::Sealed {
    /// What [`Statement::get`] gives: the type itself, or a reference for `str` and `[Item]`.
    type Value<'a>;

    #[doc(hidden)]
    fn read<'a>(statement: &'a Statement, keyword: &str) -> Setting<Self::Value<'a>>;
}

/// Other crates cannot name what is in here, and so cannot implement [`KeyType`].
pub(super) mod sealed {
    pub trait Sealed {
        const VALUE_TYPE: ValueType;
    }

    /// A key's type as a value, which the grammar tables compare with the keyword's form.
    #[derive(Clone, Copy, Debug)]
    pub enum ValueType {
        Number,
        Size,
        Word,
        Flag,
        List,
    }
}

/// Ties a type to the getter of [`Statement`] that reads it.
macro_rules! key_type {
    ($type:ty, $value_type:ident, $getter:ident -> $value:ty) => {
        impl sealed::Sealed for $type {
            const VALUE_TYPE: sealed::ValueType = sealed::ValueType::$value_type;
        }

        impl KeyType for $type {
            type Value<'a> = $value;

            #[inline(always)]
            fn read<'a>(statement: &'a Statement, keyword: &str) -> Setting<Self::Value<'a>> {
                statement.$getter(keyword)
            }
        }
    };
}

key_type!(u64, Number, number -> u64);
key_type!(Size, Size, size -> Size);
key_type!(str, Word, word -> &'a str);
key_type!(bool, Flag, flag -> bool);
key_type!([Item], List, list -> &'a [Item]);
