//! The keywords of z/OS's own members, for [`Extract::get`](crate::Extract::get).

use crate::statement::Key;

// COUPLExx

/// The sysplex's name. LOADxx has it too.
pub const SYSPLEX: Key<str> = Key::new("SYSPLEX");
/// The sysplex's primary couple data set.
pub const PCOUPLE: Key<str> = Key::new("PCOUPLE");
/// The policy that an IPL starts if none is active.
pub const CFRMPOL: Key<str> = Key::new("CFRMPOL");
/// A structure from which the system takes signals.
pub const PATHIN: Key<str> = Key::new("PATHIN");
/// A structure through which it sends them.
pub const PATHOUT: Key<str> = Key::new("PATHOUT");
/// The PCOUPLE or the ACOUPLE of `DATA TYPE(CFRM)`.
pub(crate) const CFRM_DATA_SET: Key<str> = Key::new("CFRM data set");

// LOADxx

pub(crate) const IEASYM: Key<str> = Key::new("IEASYM");
pub(crate) const PARMLIB: Key<str> = Key::new("PARMLIB");

// IEASYMxx

/// Has no value. It marks where a statement starts.
pub(crate) const SYSDEF: Key<str> = Key::new("SYSDEF");
pub(crate) const HWNAME: Key<str> = Key::new("HWNAME");
pub(crate) const LPARNAME: Key<str> = Key::new("LPARNAME");
pub(crate) const VMUSERID: Key<str> = Key::new("VMUSERID");
pub(crate) const SYSNAME: Key<str> = Key::new("SYSNAME");
pub(crate) const SYSCLONE: Key<str> = Key::new("SYSCLONE");
/// Suffixes of IEASYSxx, with commas between them. LOADxx has it too.
pub(crate) const SYSPARM: Key<str> = Key::new("SYSPARM");
/// `NAME=value`, without the `&` and the apostrophes.
pub(crate) const SYMDEF: Key<str> = Key::new("SYMDEF");

// IEASYSxx

pub(crate) const GRS: Key<str> = Key::new("GRS");
pub(crate) const COUPLE: Key<str> = Key::new("COUPLE");
pub(crate) const SMS: Key<str> = Key::new("SMS");

// IGDSMSxx

pub(crate) const RLSINIT: Key<str> = Key::new("RLSINIT");

// JES2

/// The structure of CKPT1 or CKPT2, with INUSE=YES.
pub(crate) const CKPT: Key<str> = Key::new("CKPTn");
/// That of NEWCKPT1 or NEWCKPT2, or of a checkpoint that is not in use.
pub(crate) const SPARE_CKPT: Key<str> = Key::new("spare CKPTn");

// ATCSTRxx

pub(crate) const STRGR: Key<str> = Key::new("STRGR");
pub(crate) const STRMNPS: Key<str> = Key::new("STRMNPS");
pub(crate) const XCFGRPID: Key<str> = Key::new("XCFGRPID");

// ARCCMDxx

pub(crate) const COMMONQUEUE: Key<str> = Key::new("COMMONQUEUE");
