//! The broker's internal job states. Their numeric codes are not published, so none is built in.

use crate::number::integer;

/// A job's state, as a query of the broker's database returns it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum State {
    /// The number that the database stores.
    Code(i64),
    /// A name in upper case, from a query that translates the numbers.
    Name(String),
}

impl State {
    /// Reads a code or a name. It takes `3`, `3.` and `3.0`, since the column is probably DECIMAL, and names in any case.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let (sign, digits) = match text.strip_prefix('-') {
            Some(digits) => (-1, digits),
            None => (1, text.trim_start_matches('+')),
        };
        if let Some(code) = whole_number(digits) {
            return Some(Self::Code(sign * i64::try_from(code).ok()?));
        }
        let is_name = (2..=64).contains(&text.len())
            && text.starts_with(|first: char| first.is_ascii_alphabetic())
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        if is_name { Some(Self::Name(text.to_ascii_uppercase())) } else { None }
    }
}

/// The stage of a job's life that a state belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// Submitted, and not yet running on an agent.
    Waiting,
    /// Running on an agent.
    Running,
    /// Asked to stop, and not yet stopped.
    Cancelling,
    /// Over, whether it succeeded, failed or never ran.
    Finished,
    /// In a state of which we know neither the name nor the times.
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
    /// The phase of one of the [`STATES`], whose name must be in upper case.
    pub fn of_name(name: &str) -> Option<Self> {
        STATES.iter().find(|(known, _)| *known == name).map(|(_, phase)| *phase)
    }

    /// The phase of a job whose state has no known name, by whether it has a start time and an end time.
    #[allow(clippy::fn_params_excessive_bools, reason = "the signature is released")]
    pub fn of_times(started: bool, ended: bool) -> Self {
        if ended {
            Self::Finished
        } else if started {
            Self::Running
        } else {
            Self::Waiting
        }
    }

    /// The phase in lower case, as a metric's label has it.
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

/// Digits, perhaps with a fraction of zeros. Exactly three zeros are refused, since they may as well be thousands.
pub(super) fn whole_number(text: &str) -> Option<u64> {
    let (digits, fraction) = text.split_once(['.', ',']).unwrap_or((text, ""));
    if fraction.len() == 3 || fraction.bytes().any(|byte| byte != b'0') {
        return None;
    }
    integer(digits)
}
