//! Amounts of storage.

use std::fmt;
use std::str::FromStr;

use crate::number::integer;
use crate::text::excerpt;

/// An amount of storage. It displays as a policy would spell it: `64M`, `120000K`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size(u64);

struct Unit {
    letter: char,
    bytes: u64,
}

/// The largest first.
const UNITS: [Unit; 4] = [
    Unit { letter: 'T', bytes: 1 << 40 },
    Unit { letter: 'G', bytes: 1 << 30 },
    Unit { letter: 'M', bytes: 1 << 20 },
    Unit { letter: 'K', bytes: 1 << 10 },
];

impl Size {
    /// Any number of bytes, even one that is not whole kilobytes and that a policy could not spell.
    pub const fn from_bytes(bytes: u64) -> Self {
        Self(bytes)
    }

    /// The exact amount. A `K` is 1,024 bytes.
    pub const fn bytes(self) -> u64 {
        self.0
    }

    /// Parses an integer with an optional K, M, G or T. No unit means K.
    pub(crate) fn from_policy(text: &str) -> Option<Self> {
        // By bytes, unlike `split_off_unit`, since this runs for each size of each structure.
        let (digits, unit) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        Self::from_parts(digits, if unit.is_empty() { "K" } else { unit })
    }

    /// Parses an integer and a K, M, G or T that stand apart.
    pub(crate) fn from_parts(digits: &str, unit: &str) -> Option<Self> {
        integer(digits)?.checked_mul(unit_bytes(unit)?).map(Self)
    }

    /// The sum. It saturates, since a total that large is too large for any comparison that we make.
    pub const fn plus(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    /// How much of `whole` it takes, where 1 is all. A whole of nothing counts as one byte.
    pub fn share_of(self, whole: Self) -> f64 {
        self.bytes() as f64 / whole.bytes().max(1) as f64
    }

    /// For totals that people read, such as `1.5G`. A policy would not accept it.
    pub fn rounded(self) -> String {
        let Some(unit) = UNITS.iter().find(|unit| self.0 >= unit.bytes) else { return self.to_string() };
        let amount = format!("{:.1}", self.0 as f64 / unit.bytes as f64);
        format!("{}{}", amount.trim_end_matches(".0"), unit.letter)
    }
}

impl std::iter::Sum for Size {
    fn sum<I: Iterator<Item = Self>>(sizes: I) -> Self {
        sizes.fold(Self(0), Self::plus)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == 0 {
            return formatter.write_str("0");
        }
        match UNITS.iter().find(|unit| self.0.is_multiple_of(unit.bytes)) {
            Some(unit) => write!(formatter, "{}{}", self.0 / unit.bytes, unit.letter),
            None => write!(formatter, "{} bytes", self.0),
        }
    }
}

/// For settings and arguments: `16G`, `1.5 GiB`, `512B`. The unit is required, since a policy's default of K would
/// surprise as many people as bytes would.
impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        setting_bytes(text).map(Self).ok_or_else(|| {
            format!("`{}` is not a size; write a number with B, K, M, G or T, such as 16G", excerpt(text))
        })
    }
}

/// The bytes in a decimal amount with its unit, rounded down.
fn setting_bytes(text: &str) -> Option<u64> {
    let (amount, unit) = split_off_unit(text);
    let unit = unit.to_ascii_uppercase();
    let unit_size =
        if unit == "B" { 1 } else { unit_bytes(unit.strip_suffix("IB").or(unit.strip_suffix('B')).unwrap_or(&unit))? };
    // In whole numbers, since a float would lose the last digits: 1.5G is 15 x 1G / 10.
    let amount = amount.trim_end();
    let (whole, fraction) = amount.split_once('.').unwrap_or((amount, ""));
    let digits = integer(&[whole, fraction].concat())?;
    let divisor = 10_u128.checked_pow(u32::try_from(fraction.len()).ok()?)?;
    u64::try_from(u128::from(digits) * u128::from(unit_size) / divisor).ok()
}

/// Splits `64M` into `64` and `M`.
fn split_off_unit(text: &str) -> (&str, &str) {
    text.split_at(text.trim_end_matches(|character: char| character.is_ascii_alphabetic()).len())
}

/// The bytes in one K, M, G or T, in either case.
fn unit_bytes(unit: &str) -> Option<u64> {
    let &[letter] = unit.as_bytes() else { return None };
    let letter = char::from(letter.to_ascii_uppercase());
    UNITS.iter().find(|known| known.letter == letter).map(|known| known.bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_policy_size_without_a_unit_is_in_kilobytes() {
        assert_eq!(Size::from_policy("65536"), Size::from_policy("64M"));
        assert_eq!(Size::from_policy("1048576K").unwrap().to_string(), "1G");
        assert_eq!(Size::from_policy("120000").unwrap().to_string(), "120000K");
        for bad in ["", "M", "1.5G", "64MB", "-1", "+1", "99999999999999999T"] {
            assert_eq!(Size::from_policy(bad), None, "{bad}");
        }
    }

    #[test]
    fn a_setting_needs_its_unit() {
        assert_eq!("1.5 GiB".parse(), Ok(Size(3 << 29)));
        assert_eq!("512B".parse(), Ok(Size(512)));
        assert!("16".parse::<Size>().is_err());
    }
}
