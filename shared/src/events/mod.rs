//! What the system's log says has happened to structures.
//!
//! A display shows a structure only at the moment of a poll. z/OS, IMS and MQ write a message as soon as one fills.

mod layouts;
mod reader;

use jiff::Timestamp;
use jiff::civil::DateTime;
pub use reader::EventReader;

use crate::text::Unread;
use crate::text::console::Picked;
use crate::xcf::LiveStructure;

/// The events of some messages, in the order of those messages.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Events {
    /// One message may give two: IXC585E also means [`EventKind::Full`] if a pool has nothing left.
    pub events: Vec<Event>,
    /// The messages whose id is that of an event, but whose text was not understood.
    pub unread: Unread,
}

impl Events {
    /// Reads one whole message without a log's prefixes, as z/OSMF's log API gives it.
    pub fn of_message(text: &str) -> Self {
        let mut events = Self::default();
        if let Some(message) = Picked::whole(text, layouts::is_event_id) {
            layouts::read(&message, layouts::Progress::Ended, &mut events);
        }
        events
    }
}

/// One thing that happened to one structure.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The structure's name in the CFRM policy. `None` for MQ's admin structure, whose message does not name its group.
    pub structure: Option<String>,
    /// When it was logged, in the system's local time. `None` in a log whose lines have no dates.
    pub logged: Option<DateTime>,
    /// The time that was given to [`EventReader::add`] with the message's first line.
    pub arrived: Option<Timestamp>,
    /// Which copy of the structure it was, as its CF and its physical version. Only IXC585E and IXC586I say.
    pub instance: Option<String>,
    /// The counts in an IXC585E, as a structure with one instance.
    pub usage: Option<Box<LiveStructure>>,
}

/// What can happen to a structure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum EventKind {
    /// It had no room left, or a log stream had none in its share of it.
    Full,
    /// Its use reached a threshold of z/OS or of Logger.
    OverThreshold,
    /// Its use fell again.
    UnderThreshold,
    /// A change of its size or its ratio reached its target.
    Altered,
    /// Such a change was rejected, ended early, or fell short of its target.
    AlterFailed,
    /// It began to be copied into a new instance.
    RebuildStarted,
    /// The rebuild was completed or stopped.
    RebuildEnded,
    /// An IMS queue structure went into overflow.
    OverflowStarted,
    /// It came out of overflow.
    OverflowEnded,
}

impl EventKind {
    /// In lower case, as a metric's label has it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Full => "full",
            Self::OverThreshold => "over_threshold",
            Self::UnderThreshold => "under_threshold",
            Self::Altered => "altered",
            Self::AlterFailed => "alter_failed",
            Self::RebuildStarted => "rebuild_started",
            Self::RebuildEnded => "rebuild_ended",
            Self::OverflowStarted => "overflow_started",
            Self::OverflowEnded => "overflow_ended",
        }
    }
}
