//! The broker's internal job states. Their numeric codes are not published, so none is built in.

use crate::number::integer;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Phase {
    Waiting,
    Running,
    Cancelling,
    Finished,
    Unknown,
}

/// Every state's name and phase. The order says nothing about the codes.
pub const STATES: &[(&str, Phase)] = &[
    ("SUBMITTED", Phase::Waiting),
    ("WAITING_FOR_RESOURCES", Phase::Waiting),
    ("RESOURCE_ALLOCATION_RECEIVED", Phase::Waiting),
    ("SUBMITTED_TO_ENDPOINT", Phase::Waiting),
    ("RESOURCE_REALLOCATE", Phase::Waiting),
    ("EXECUTING", Phase::Running),
    ("PENDING_CANCEL", Phase::Cancelling),
    ("CANCEL_ALLOCATION", Phase::Cancelling),
    ("CANCELLED", Phase::Finished),
    ("SUCCEEDED_EXECUTION", Phase::Finished),
    ("FAILED_EXECUTION", Phase::Finished),
    ("RESOURCE_ALLOCATION_FAILED", Phase::Finished),
    ("NOT_EXECUTED", Phase::Finished),
    ("UNKNOWN", Phase::Finished),
];

impl Phase {
    pub fn of_name(name: &str) -> Option<Self> {
        STATES.iter().find(|(known, _)| *known == name).map(|(_, phase)| *phase)
    }

    /// For a job whose state has no known name.
    pub fn of_times(started: bool, ended: bool) -> Self {
        match (started, ended) {
            (_, true) => Self::Finished,
            (true, false) => Self::Running,
            (false, false) => Self::Waiting,
        }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Waiting => "waiting",
            Self::Running => "running",
            Self::Cancelling => "cancelling",
            Self::Finished => "finished",
            Self::Unknown => "unknown",
        }
    }
}

/// A state as a query returns it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum State {
    Code(i64),
    Name(String),
}

impl State {
    /// Takes `3`, `3.` and `3.0`, since the column is probably DECIMAL, and names in any case.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let (sign, digits) = text.strip_prefix('-').map_or((1, text.trim_start_matches('+')), |digits| (-1, digits));
        if let Some(code) = whole_number(digits) {
            return Some(Self::Code(sign * i64::try_from(code).ok()?));
        }
        let is_name = (2..=64).contains(&text.len())
            && text.starts_with(|first: char| first.is_ascii_alphabetic())
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        is_name.then(|| Self::Name(text.to_ascii_uppercase()))
    }
}

/// Three zeros after the separator may as well be thousands, and are refused.
pub(super) fn whole_number(text: &str) -> Option<u64> {
    let (digits, fraction) = text.split_once(['.', ',']).unwrap_or((text, ""));
    integer(digits).filter(|_| fraction.len() != 3 && fraction.bytes().all(|byte| byte == b'0'))
}
