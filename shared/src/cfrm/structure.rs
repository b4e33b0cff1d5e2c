//! A structure as a policy defines it, with the effective values of its keywords.

use super::keys;
use crate::size::Size;
use crate::statement::value::Value;
use crate::statement::{Item, Key, Setting, statement_type};

statement_type! {
    /// A `STRUCTURE` statement, which says how large a structure is and which CFs may hold it.
    Structure
}

impl Structure {
    /// SIZE: the most storage that it may have.
    pub fn max_size(&self) -> Setting<Size> {
        self.get(keys::SIZE)
    }

    /// INITSIZE, which defaults to SIZE.
    pub fn initial_size(&self) -> Setting<Size> {
        self.get(keys::INITSIZE).or_default(|| self.max_size().value())
    }

    /// Its three sizes, if SIZE and INITSIZE are known.
    pub fn sizes(&self) -> Option<Sizes> {
        let min = self.get(keys::MINSIZE).value();
        Some(Sizes { max: self.max_size().value()?, initial: self.initial_size().value()?, min })
    }

    /// Whether its size can change while it is allocated. GRS and RACF do not support that.
    pub fn can_be_altered(&self) -> bool {
        !self.name().is_some_and(|name| name == "ISGLOCK" || name.starts_with("IRRXCF00_"))
    }

    /// The keywords that it has and that `sizes` gives another value, each with that value.
    pub fn size_changes(&self, sizes: Sizes) -> Vec<(Key<Size>, Size)> {
        let mut changes = Vec::new();
        for (key, wanted) in
            [(keys::SIZE, Some(sizes.max)), (keys::INITSIZE, Some(sizes.initial)), (keys::MINSIZE, sizes.min)]
        {
            if let (Some((written, _)), Some(wanted)) = (self.get(key).written(), wanted)
                && written != wanted
            {
                changes.push((key, wanted));
            }
        }
        changes
    }

    pub(super) fn resize(&mut self, sizes: Sizes) {
        for (key, size) in self.size_changes(sizes) {
            for operand in self.0.operands.iter_mut().filter(|operand| operand.keyword.name == key.name()) {
                operand.value = Value::Size(size);
            }
        }
    }

    fn min_size(&self) -> Setting<Size> {
        self.get(keys::MINSIZE).or_default(|| self.default_min_size())
    }

    /// What MINSIZE defaults to: 75% of the initial size, in whole kilobytes, with auto-alter, and 0 without.
    pub(crate) fn default_min_size(&self) -> Option<Size> {
        if !self.auto_alter().value()? {
            return Some(Size::from_bytes(0));
        }
        let initial_kilobytes = self.initial_size().value()?.bytes() / 1024;
        Some(Size::from_bytes(initial_kilobytes * 3 / 4 * 1024))
    }

    /// FULLTHRESHOLD: the percentage full at which z/OS warns, and may alter the structure. 0 turns both off.
    pub fn full_threshold(&self) -> Setting<u64> {
        self.get(keys::FULLTHRESHOLD)
    }

    /// ALLOWAUTOALT: whether z/OS may resize and reapportion it by itself.
    pub fn auto_alter(&self) -> Setting<bool> {
        self.get(keys::ALLOWAUTOALT)
    }

    /// PREFLIST: the CFs that may hold it, the most wanted first.
    pub fn preflist(&self) -> Setting<&[Item]> {
        self.get(keys::PREFLIST)
    }

    /// EXCLLIST: the structures that it should not share a CF with. Empty when there is none or it is unknown.
    pub fn exclusions(&self) -> &[Item] {
        self.get(keys::EXCLLIST).value().unwrap_or_default()
    }

    /// DUPLEX: whether it has a second copy in another CF, and where.
    pub fn duplex(&self) -> Setting<Duplex<'_>> {
        self.get(keys::DUPLEX).map(Duplex::from_canonical)
    }

    /// Like [`spelled`](crate::Statement::spelled), with the defaults that depend on other keywords.
    pub fn effective(&self, keyword: &str) -> Setting<String> {
        if keyword == keys::INITSIZE.name() {
            self.initial_size().map(|size| size.to_string())
        } else if keyword == keys::MINSIZE.name() {
            self.min_size().map(|size| size.to_string())
        } else {
            self.spelled(keyword)
        }
    }
}

/// How large a policy lets a structure be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sizes {
    /// SIZE.
    pub max: Size,
    /// INITSIZE, or SIZE if that is left out.
    pub initial: Size,
    /// MINSIZE, if it is written.
    pub min: Option<Size>,
}

/// The value of DUPLEX, without its option for asynchronous duplexing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Duplex<'a> {
    /// Whether there is a second copy, and who starts it.
    pub mode: DuplexMode,
    /// Where the second copy should be: `SAMESITE`, `SAMESITEONLY` or `CROSSSITE`. `None` is ANYSITE.
    pub site: Option<&'a str>,
}

/// Whether a structure is duplexed: kept in two CFs at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DuplexMode {
    /// It never has a second copy.
    Disabled,
    /// Started by a command.
    Allowed,
    /// Started by the system.
    Enabled,
}

impl<'a> Duplex<'a> {
    /// Takes apart a value that has been checked, such as `ENABLED,CROSSSITE,ASYNC`.
    fn from_canonical(spelled: &'a str) -> Self {
        let mut words = spelled.split(',');
        let mode = match words.next() {
            Some("ENABLED") => DuplexMode::Enabled,
            Some("ALLOWED") => DuplexMode::Allowed,
            _ => DuplexMode::Disabled,
        };
        Self { mode, site: words.find(|option| option.contains("SITE")) }
    }
}
