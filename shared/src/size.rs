//! Amounts of storage.

use std::fmt;
use std::str::FromStr;

/// An amount of storage. It displays as a policy would spell it: `64M`, `120000K`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size(u64);

const UNITS: [(char, u32); 4] = [('T', 40), ('G', 30), ('M', 20), ('K', 10)];

impl Size {
    pub const fn from_bytes(bytes: u64) -> Self {
        Self(bytes)
    }

    pub const fn bytes(self) -> u64 {
        self.0
    }

    /// An integer with an optional K, M, G or T. No unit means K.
    pub(crate) fn from_policy(text: &str) -> Option<Self> {
        let digits = text.trim_end_matches(|character: char| character.is_ascii_alphabetic());
        Self::from_parts(digits, if digits.len() == text.len() { "K" } else { &text[digits.len()..] })
    }

    pub(crate) fn from_parts(digits: &str, unit: &str) -> Option<Self> {
        crate::number::integer(digits)?.checked_mul(1 << shift(unit)?).map(Self)
    }

    /// Saturates, since a total that large is too large for any comparison that we make.
    pub const fn plus(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }

    /// For totals that people read, such as `1.5G`. A policy would not accept it.
    pub fn rounded(self) -> String {
        match UNITS.iter().find(|(_, shift)| self.0 >> shift > 0) {
            Some((unit, shift)) => {
                let amount = format!("{:.1}", self.0 as f64 / (1_u64 << shift) as f64);
                format!("{}{unit}", amount.trim_end_matches(".0"))
            }
            None if self.0 == 0 => "0".to_owned(),
            None => format!("{} bytes", self.0),
        }
    }
}

fn shift(unit: &str) -> Option<u32> {
    let [letter] = unit.as_bytes() else { return None };
    UNITS.iter().find(|(known, _)| known.eq_ignore_ascii_case(&char::from(*letter))).map(|(_, shift)| *shift)
}

impl std::iter::Sum for Size {
    fn sum<I: Iterator<Item = Self>>(sizes: I) -> Self {
        sizes.fold(Self(0), Self::plus)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match UNITS.iter().find(|(_, shift)| self.0.trailing_zeros() >= *shift) {
            _ if self.0 == 0 => formatter.write_str("0"),
            Some((unit, shift)) => write!(formatter, "{}{unit}", self.0 >> shift),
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
        let amount = text.trim_end_matches(|character: char| character.is_ascii_alphabetic());
        let unit = text[amount.len()..].to_ascii_uppercase();
        let shift = if unit == "B" {
            Some(0)
        } else {
            shift(unit.strip_suffix("IB").or(unit.strip_suffix('B')).unwrap_or(&unit))
        };
        let (whole, fraction) = amount.trim_end().split_once('.').unwrap_or((amount.trim_end(), ""));
        let bytes = || {
            let scaled = u128::from(crate::number::integer(&[whole, fraction].concat())?) << shift?;
            u64::try_from(scaled / 10_u128.checked_pow(u32::try_from(fraction.len()).ok()?)?).ok()
        };
        bytes().map(Self).ok_or_else(|| {
            format!("`{}` is not a size; write a number with B, K, M, G or T, such as 16G", crate::text::excerpt(text))
        })
    }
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
