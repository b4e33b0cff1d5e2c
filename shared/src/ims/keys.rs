//! The keywords of IMS's members, for [`Statement::get`](crate::Statement::get) and [`Extract::get`](crate::Extract::get).

use crate::statement::Key;

// CQSSGxxx

/// The name of a primary queue structure or a resource structure. CQSSLxxx has it too.
pub const STRNAME: Key<str> = Key::new("STRNAME");
/// The structure that takes the largest queues when the primary one fills.
pub const OVFLWSTR: Key<str> = Key::new("OVFLWSTR");
/// The percentage of data elements in use at which overflow processing starts.
pub const OVFLWMAX: Key<u64> = Key::new("OVFLWMAX");
/// The average size of a message in bytes, from which CQS sets the ratio of entries to elements.
pub const OBJAVGSZ: Key<u64> = Key::new("OBJAVGSZ");
/// The least size that CQS allocates the structure with, in blocks of 4 KB.
pub const STRMIN: Key<u64> = Key::new("STRMIN");
/// The log stream that records the structure's changes.
pub const LOGNAME: Key<str> = Key::new("LOGNAME");
/// The first of the two data sets that hold the structure's checkpoints.
pub const SRDSDSN1: Key<str> = Key::new("SRDSDSN1");
/// The second of those data sets.
pub const SRDSDSN2: Key<str> = Key::new("SRDSDSN2");
/// Whether CQS logs enough to rebuild the structure after a failure.
pub const RECOVERABLE: Key<bool> = Key::new("RECOVERABLE");
pub(crate) const CHKNEARFULL: Key<bool> = Key::new("CHKNEARFULL");
pub(crate) const ENTRY: Key<u64> = Key::new("ENTRY");
pub(crate) const ELEMENT: Key<u64> = Key::new("ELEMENT");

// CQSSLxxx

/// The data set for one CQS's own checkpoints of the structure.
pub const CHKPTDSN: Key<str> = Key::new("CHKPTDSN");
pub(crate) const SYSCHKPT: Key<u64> = Key::new("SYSCHKPT");
pub(crate) const STRCHKPT: Key<str> = Key::new("STRCHKPT");
pub(crate) const BATCHDEL: Key<bool> = Key::new("BATCHDEL");

// CQSIPxxx

/// The subsystem name of the CQS.
pub const SSN: Key<str> = Key::new("SSN");
/// The suffix of the CQSSGxxx member that it starts with.
pub const STRDEFG: Key<str> = Key::new("STRDEFG");
/// The suffix of the CQSSLxxx member that it starts with.
pub const STRDEFL: Key<str> = Key::new("STRDEFL");
pub(crate) const ARMRST: Key<bool> = Key::new("ARMRST");
/// The XCF group through which the CQSs of one structure work together.
pub const CQSGROUP: Key<str> = Key::new("CQSGROUP");
pub(crate) const NUMTASKSPUT: Key<u64> = Key::new("NUMTASKSPUT");
pub(crate) const NUMTASKSREAD: Key<u64> = Key::new("NUMTASKSREAD");
pub(crate) const NUMTASKSOTHER: Key<u64> = Key::new("NUMTASKSOTHER");
pub(crate) const NAME: Key<str> = Key::new("NAME");

// DFSSQxxx, and the SHARED_QUEUES section of DFSDFxxx

/// The subsystem name of the CQS that IMS connects to.
pub const CQSSSN: Key<str> = Key::new("CQSSSN");
/// The structure for full-function messages.
pub const MSGQ: Key<str> = Key::new("MSGQ");
/// The structure for Fast Path messages, which the expedited message handler (EMH) queues.
pub const EMHQ: Key<str> = Key::new("EMHQ");
pub(crate) const CQS: Key<str> = Key::new("CQS");
/// The XCF group of the IMS systems that share the queues.
pub const SQGROUP: Key<str> = Key::new("SQGROUP");
/// Whether work on the EMHQ waits while the structure is rebuilt.
pub const WAITRBLD: Key<bool> = Key::new("WAITRBLD");

// The procedure of a CQS, which may also have the keywords of CQSIPxxx

pub(crate) const CQSINIT: Key<str> = Key::new("CQSINIT");
pub(crate) const PROCLIB: Key<str> = Key::new("PROCLIB");

// CSLRIxxx, which also has CQSSSN, and STRNAME for its resource structure

pub(crate) const IMSPLEX: Key<str> = Key::new("IMSPLEX");

// DFSVSMxx

/// The lock structure of a data sharing group.
pub const CFIRLM: Key<str> = Key::new("CFIRLM");
/// Its cache structure for OSAM databases.
pub const CFOSAM: Key<str> = Key::new("CFOSAM");
/// Its cache structure for VSAM databases.
pub const CFVSAM: Key<str> = Key::new("CFVSAM");
pub(crate) const DEDBMAS: Key<str> = Key::new("DEDBMAS");

// The procedure of an IRLM

/// Its subsystem name.
pub const IRLMNM: Key<str> = Key::new("IRLMNM");
/// Its number within its group.
pub const IRLMID: Key<str> = Key::new("IRLMID");
/// The XCF group of the IRLMs that share locks.
pub const IRLMGRP: Key<str> = Key::new("IRLMGRP");
/// The lock structure, unless CFIRLM names one.
pub const LOCKTAB: Key<str> = Key::new("LOCKTAB");
pub(crate) const SCOPE: Key<str> = Key::new("SCOPE");

// DBRC

/// The area of a Fast Path database that a command is about.
pub const AREA: Key<str> = Key::new("AREA");
/// The structure that holds the area's data.
pub const CFSTR1: Key<str> = Key::new("CFSTR1");
/// The structure that holds a second copy.
pub const CFSTR2: Key<str> = Key::new("CFSTR2");
