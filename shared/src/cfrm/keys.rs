//! The keywords of CFRM statements, for [`Statement::get`](crate::Statement::get).

use crate::size::Size;
use crate::statement::{Item, Key};

// Most statements

pub(crate) const NAME: Key<str> = Key::new("NAME");
pub(crate) const TYPE: Key<str> = Key::new("TYPE");

// STRUCTURE

/// The most storage that the structure may have.
pub const SIZE: Key<Size> = Key::new("SIZE");
/// The storage that it is allocated with. [`initial_size`](super::Structure::initial_size) adds the default.
pub const INITSIZE: Key<Size> = Key::new("INITSIZE");
/// The least storage that z/OS may shrink it to. [`effective`](super::Structure::effective) adds the default.
pub const MINSIZE: Key<Size> = Key::new("MINSIZE");
/// The percentage full at which z/OS warns, and may alter the structure. 0 turns both off.
pub const FULLTHRESHOLD: Key<u64> = Key::new("FULLTHRESHOLD");
/// Whether z/OS may resize and reapportion the structure by itself.
pub const ALLOWAUTOALT: Key<bool> = Key::new("ALLOWAUTOALT");
/// The CFs that may hold the structure, the most wanted first.
pub const PREFLIST: Key<[Item]> = Key::new("PREFLIST");
/// The structures that it should not share a CF with.
pub const EXCLLIST: Key<[Item]> = Key::new("EXCLLIST");
/// Whether it has a second copy in another CF. [`duplex`](super::Structure::duplex) takes the value apart.
pub const DUPLEX: Key<str> = Key::new("DUPLEX");
/// Whether z/OS must keep to the order of PREFLIST.
pub const ENFORCEORDER: Key<bool> = Key::new("ENFORCEORDER");
/// The most storage-class (flash) memory that the structure may spill into.
pub const SCMMAXSIZE: Key<Size> = Key::new("SCMMAXSIZE");
/// How the CF picks what moves to storage-class memory.
pub const SCMALGORITHM: Key<str> = Key::new("SCMALGORITHM");
pub(crate) const REBUILDPERCENT: Key<u64> = Key::new("REBUILDPERCENT");
/// Whether `SETXCF START,REALLOCATE` may rebuild the structure.
pub const ALLOWREALLOCATE: Key<bool> = Key::new("ALLOWREALLOCATE");
pub(crate) const RECPRTY: Key<u64> = Key::new("RECPRTY");
pub(crate) const SUBNOTIFYDELAY: Key<u64> = Key::new("SUBNOTIFYDELAY");
pub(crate) const LISTNOTIFYDELAY: Key<u64> = Key::new("LISTNOTIFYDELAY");
pub(crate) const KEYRNOTIFYDELAY: Key<u64> = Key::new("KEYRNOTIFYDELAY");
pub(crate) const ENCRYPT: Key<bool> = Key::new("ENCRYPT");

// CF

/// The storage that the CF sets aside for dumps of structures.
pub const DUMPSPACE: Key<Size> = Key::new("DUMPSPACE");
/// Which of two data centres the CF is in: `SITE1` or `SITE2`.
pub const SITE: Key<str> = Key::new("SITE");
pub(crate) const MFG: Key<str> = Key::new("MFG");
pub(crate) const PLANT: Key<str> = Key::new("PLANT");
pub(crate) const SEQUENCE: Key<str> = Key::new("SEQUENCE");
pub(crate) const PARTITION: Key<str> = Key::new("PARTITION");
pub(crate) const SIDE: Key<u64> = Key::new("SIDE");
pub(crate) const CPCID: Key<str> = Key::new("CPCID");

// DATA and DEFINE POLICY

pub(crate) const DSN: Key<str> = Key::new("DSN");
pub(crate) const VOLSER: Key<str> = Key::new("VOLSER");
pub(crate) const REPORT: Key<bool> = Key::new("REPORT");
/// Whether a stored policy of the same name may be replaced: `NO`, `YES` or the time at which it was stored.
pub const REPLACE: Key<str> = Key::new("REPLACE");

// The job that formats a couple data set

pub(crate) const SYSPLEX: Key<str> = Key::new("SYSPLEX");
pub(crate) const NUMBER: Key<u64> = Key::new("NUMBER");
