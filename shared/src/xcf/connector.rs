//! A structure's connectors: the programs that use it, as the table at the end of its display lists them.

use compact_str::CompactString;

/// The state of one program's connection to a structure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ConnectorState {
    /// Connected and working.
    Active,
    /// Active, but its system has lost its link to the coupling facility.
    LostConnectivity,
    /// The program has failed, and z/OS keeps the connection for its restart.
    FailedPersistent,
    /// The program has failed, and the connection is being cleaned up.
    Failing,
    /// The program is disconnecting in an orderly way.
    Disconnecting,
    /// A state that we do not know.
    Other,
}

impl ConnectorState {
    /// Every state, for reporting a count of zero where no connector is in it.
    pub const ALL: &[Self] = &[
        Self::Active,
        Self::LostConnectivity,
        Self::FailedPersistent,
        Self::Failing,
        Self::Disconnecting,
        Self::Other,
    ];

    /// The state in lower case, as a metric's label has it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Active => "active",
            Self::LostConnectivity => "lost_connectivity",
            Self::FailedPersistent => "failed_persistent",
            Self::Failing => "failing",
            Self::Disconnecting => "disconnecting",
            Self::Other => "other",
        }
    }
}

/// One row of the table.
#[derive(Clone, Debug)]
pub struct Connector {
    name: CompactString,
    system: CompactString,
    job: CompactString,
    state: ConnectorState,
}

impl Connector {
    /// The name that the program gave its connection.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The system on which it runs. Empty if the row does not say.
    pub fn system(&self) -> &str {
        &self.system
    }

    /// Its job's name. Empty if the row does not say.
    pub fn job(&self) -> &str {
        &self.job
    }

    /// Whether it works.
    pub fn state(&self) -> ConnectorState {
        self.state
    }

    /// A row has a name, id, version, system, job, address space and state. A failed connector may lack the middle ones.
    pub(super) fn read(text: &str) -> Option<Self> {
        let words: Vec<&str> = text.split_ascii_whitespace().collect();
        let [name, id, version, rest @ ..] = &words[..] else { return None };
        if !is_hexadecimal(id, 2) || !is_hexadecimal(version, 8) || rest.is_empty() {
            return None;
        }
        let mut state = rest.iter().rev().find_map(|word| state_of_word(word)).unwrap_or(ConnectorState::Other);
        // The display marks lost connectivity with an ampersand.
        if state == ConnectorState::Active && text.contains('&') {
            state = ConnectorState::LostConnectivity;
        }
        let mut before_state = rest.iter().copied().take_while(|word| state_of_word(word).is_none());
        let system = before_state.next().unwrap_or_default();
        let job = before_state.next().unwrap_or_default();
        Some(Self { name: (*name).into(), system: system.into(), job: job.into(), state })
    }
}

fn state_of_word(word: &str) -> Option<ConnectorState> {
    match word.trim_end_matches('&') {
        "ACTIVE" => Some(ConnectorState::Active),
        "FAILED-PERSISTENT" => Some(ConnectorState::FailedPersistent),
        "FAILING" => Some(ConnectorState::Failing),
        "DISCONNECTING" => Some(ConnectorState::Disconnecting),
        _ => None,
    }
}

fn is_hexadecimal(word: &str, digits: usize) -> bool {
    word.len() == digits && word.bytes().all(|byte| byte.is_ascii_hexdigit())
}
