//! Config values that are written as text with a format of their own.

use std::time::Duration;

use serde::Deserialize;

/// A length of time, such as `30s`.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Time(pub(crate) Duration);

impl TryFrom<String> for Time {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let plausible = Duration::from_millis(10)..=Duration::from_hours(24 * 3660);
        // In lower case, because humantime reads `5M` as five months.
        match humantime::parse_duration(&text.to_lowercase()) {
            Ok(duration) if plausible.contains(&duration) => Ok(Self(duration)),
            _ => Err(format!("`{text}` is not a time from 10ms to ten years with its unit, such as 30s or 5m")),
        }
    }
}

/// A number of bytes, such as `4G`.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Amount(pub(crate) sysplex_model::Size);

impl TryFrom<String> for Amount {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse().map(Self)
    }
}

/// A broker state's code. It is read as text because a config may be JSON, whose keys are always strings.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct StateCode(pub(crate) i64);

impl TryFrom<String> for StateCode {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match text.parse() {
            Ok(code) => Ok(Self(code)),
            Err(_) => Err(format!("`{text}` is not a state code; write the number first, as in `2: EXECUTING`")),
        }
    }
}
