//! The keywords of System Logger statements, for [`Statement::get`](crate::Statement::get).

use crate::statement::Key;

// Structures and log streams

pub(crate) const NAME: Key<str> = Key::new("NAME");
/// The largest block that can be written, in bytes. A log stream in a structure has the structure's.
pub const MAXBUFSIZE: Key<u64> = Key::new("MAXBUFSIZE");

// Structures

pub(crate) const LOGSNUM: Key<u64> = Key::new("LOGSNUM");
pub(crate) const AVGBUFSIZE: Key<u64> = Key::new("AVGBUFSIZE");

// Log streams

/// The structure that holds the log stream.
pub const STRUCTNAME: Key<str> = Key::new("STRUCTNAME");
/// Whether it is only a pattern for other log streams, which nothing can write to.
pub const MODEL: Key<bool> = Key::new("MODEL");
/// Whether it is kept on disk alone, so that only one system at a time can use it.
pub const DASDONLY: Key<bool> = Key::new("DASDONLY");
/// Whether data is deleted once RETPD has passed, even if its owner still needs it.
pub const AUTODELETE: Key<bool> = Key::new("AUTODELETE");
/// The days for which data is kept.
pub const RETPD: Key<u64> = Key::new("RETPD");
pub(crate) const LIKE: Key<str> = Key::new("LIKE");
pub(crate) const HIGHOFFLOAD: Key<str> = Key::new("HIGHOFFLOAD");
pub(crate) const LOWOFFLOAD: Key<str> = Key::new("LOWOFFLOAD");
pub(crate) const STG_DUPLEX: Key<str> = Key::new("STG_DUPLEX");
pub(crate) const DUPLEXMODE: Key<str> = Key::new("DUPLEXMODE");
pub(crate) const LOGGERDUPLEX: Key<str> = Key::new("LOGGERDUPLEX");
pub(crate) const STG_SIZE: Key<str> = Key::new("STG_SIZE");
pub(crate) const LS_SIZE: Key<str> = Key::new("LS_SIZE");
pub(crate) const WARNPRIMARY: Key<str> = Key::new("WARNPRIMARY");
