//! The MQSC attributes and system parameters, for [`Statement::get`](crate::Statement::get).

use crate::statement::Key;

// Any object

pub(crate) const NAME: Key<str> = Key::new("NAME");
pub(crate) const LIKE: Key<str> = Key::new("LIKE");

// CFSTRUCT

/// The level of function, from 1 to 5, that the structure supports.
pub const CFLEVEL: Key<u64> = Key::new("CFLEVEL");
/// Whether the structure can be backed up and recovered, and so hold persistent messages.
pub const RECOVER: Key<bool> = Key::new("RECOVER");
/// Whether a queue manager recovers the structure by itself after a failure.
pub const RECAUTO: Key<bool> = Key::new("RECAUTO");
/// What a queue manager does when it loses its connection to a structure. `ALTER QMGR` has it too.
pub const CFCONLOS: Key<str> = Key::new("CFCONLOS");
/// Where the data of large messages goes: `SMDS` (shared message data sets) or `DB2`.
pub const OFFLOAD: Key<str> = Key::new("OFFLOAD");
/// The percentage full from which the first offload rule applies.
pub const OFFLD1TH: Key<u64> = Key::new("OFFLD1TH");
/// The percentage full from which the second offload rule applies.
pub const OFFLD2TH: Key<u64> = Key::new("OFFLD2TH");
/// The percentage full from which the third offload rule applies.
pub const OFFLD3TH: Key<u64> = Key::new("OFFLD3TH");
/// The size in bytes above which the first rule offloads a message.
pub const OFFLD1SZ: Key<u64> = Key::new("OFFLD1SZ");
/// The size in bytes above which the second rule offloads a message.
pub const OFFLD2SZ: Key<u64> = Key::new("OFFLD2SZ");
/// The size in bytes above which the third rule offloads a message.
pub const OFFLD3SZ: Key<u64> = Key::new("OFFLD3SZ");
/// The pattern for the names of the shared message data sets.
pub const DSGROUP: Key<str> = Key::new("DSGROUP");
/// The size in bytes of a block in those data sets.
pub const DSBLOCK: Key<u64> = Key::new("DSBLOCK");
/// How many buffers each queue manager has for those data sets.
pub const DSBUFS: Key<u64> = Key::new("DSBUFS");
/// Whether those data sets grow when they fill.
pub const DSEXPAND: Key<bool> = Key::new("DSEXPAND");

// ALTER SMDS and BACKUP CFSTRUCT

/// DSBUFS of `ALTER SMDS`, which is a number or `DEFAULT`.
pub const SMDS_DSBUFS: Key<str> = Key::new("DSBUFS");
/// The most recent seconds of activity that a backup leaves out.
pub const EXCLINT: Key<u64> = Key::new("EXCLINT");

// Queues

/// The structure that holds a shared queue, or that `ALTER SMDS` is about, without the group's prefix.
pub const CFSTRUCT: Key<str> = Key::new("CFSTRUCT");
/// Whether messages are persistent unless the program that puts them says otherwise.
pub const DEFPSIST: Key<bool> = Key::new("DEFPSIST");
/// The field by which the queue's messages are indexed.
pub const INDXTYPE: Key<str> = Key::new("INDXTYPE");
/// The length in bytes of the longest message that the queue takes.
pub const MAXMSGL: Key<u64> = Key::new("MAXMSGL");
/// `NORMAL`, or `XMITQ` for a transmission queue.
pub const USAGE: Key<str> = Key::new("USAGE");
pub(crate) const QSGDISP: Key<str> = Key::new("QSGDISP");
pub(crate) const CMDSCOPE: Key<str> = Key::new("CMDSCOPE");
pub(crate) const DEFTYPE: Key<str> = Key::new("DEFTYPE");
pub(crate) const MAXDEPTH: Key<u64> = Key::new("MAXDEPTH");
pub(crate) const STREAMQ: Key<str> = Key::new("STREAMQ");

// CSQ6SYSP and CSQ6LOGP

/// The name of the queue sharing group. The parameter's other parts are not kept.
pub const QSGDATA: Key<str> = Key::new("QSGDATA");
/// The second value of QSGDATA: the Db2 data sharing group whose tables hold the queue sharing group.
pub const DB2_GROUP: Key<str> = Key::new("DSGNAME");
/// How many archive logs the queue manager keeps a record of.
pub const MAXARCH: Key<u64> = Key::new("MAXARCH");
/// OFFLOAD of CSQ6LOGP: whether full active logs are copied to archive logs.
pub const LOG_OFFLOAD: Key<bool> = Key::new("OFFLOAD");
/// Whether there are two copies of the active log.
pub const TWOACTV: Key<bool> = Key::new("TWOACTV");
/// Whether there are two copies of each archive log.
pub const TWOARCH: Key<bool> = Key::new("TWOARCH");
/// Whether there are two copies of the bootstrap data set, which lists the logs.
pub const TWOBSDS: Key<bool> = Key::new("TWOBSDS");
