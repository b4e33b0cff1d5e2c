//! The MQSC attributes and system parameters that we model. Others are accepted and ignored.

use super::keys;
use crate::statement::grammar::{ANY_NUMBER, Form, Grammar, Keyword, YES_NO, keyword};

/// The buffers that a queue manager has for a shared message data set where DSBUFS is left out.
pub const DEFAULT_DSBUFS: u64 = 100;
/// The seconds that a backup leaves out where EXCLINT is not given.
pub const DEFAULT_EXCLINT: u64 = 30;
/// The longest message, in bytes, that a queue takes where MAXMSGL is left out.
pub const DEFAULT_MAXMSGL: u64 = 4 << 20;

/// The object of a command, as the `APP1` in `DEFINE CFSTRUCT(APP1)`, is kept under the keyword NAME.
const fn grammar(head: &'static str, keywords: &'static [Keyword]) -> Grammar {
    Grammar { head, keywords, complete: false }
}

const NAME: Keyword = keyword(keys::NAME, Form::Anything).naming();
const LIKE: Keyword = keyword(keys::LIKE, Form::Anything);
const THRESHOLD: Form = Form::Number(0, 100);
const MESSAGE_SIZE: Form = Form::Bytes(0, 65536);

pub(super) static CFSTRUCT: Grammar = grammar(
    "CFSTRUCT",
    &[
        keyword(keys::NAME, Form::Alphanumeric(12)).naming(),
        LIKE,
        keyword(keys::CFLEVEL, Form::Number(1, 5)).default_number(3),
        keyword(keys::RECOVER, YES_NO).default_word("NO"),
        keyword(keys::RECAUTO, YES_NO).default_word("YES"),
        keyword(keys::CFCONLOS, Form::Choice(&["ASQMGR", "TERMINATE", "TOLERATE"])).default_word("ASQMGR"),
        keyword(keys::OFFLOAD, Form::Choice(&["SMDS", "DB2"])).default_word("SMDS"),
        keyword(keys::OFFLD1TH, THRESHOLD).recalled_limits().default_number(70),
        keyword(keys::OFFLD2TH, THRESHOLD).recalled_limits().default_number(80),
        keyword(keys::OFFLD3TH, THRESHOLD).recalled_limits().default_number(90),
        keyword(keys::OFFLD1SZ, MESSAGE_SIZE),
        keyword(keys::OFFLD2SZ, MESSAGE_SIZE),
        keyword(keys::OFFLD3SZ, MESSAGE_SIZE),
        keyword(keys::DSGROUP, Form::Anything),
        keyword(keys::DSBLOCK, Form::Block(8 << 10, 1 << 20)).default_number(256 << 10),
        keyword(keys::DSBUFS, Form::Number(1, 9999)).default_number(DEFAULT_DSBUFS),
        keyword(keys::DSEXPAND, YES_NO).default_word("YES"),
    ],
);

const QUEUE: &[Keyword] = &[
    keyword(keys::NAME, Form::Text(48)).naming(),
    LIKE,
    keyword(keys::QSGDISP, Form::Choice(&["QMGR", "COPY", "GROUP", "SHARED", "PRIVATE"])).default_word("QMGR"),
    keyword(keys::CMDSCOPE, Form::Anything),
    keyword(keys::CFSTRUCT, Form::Anything),
    keyword(keys::DEFTYPE, Form::Choice(&["TEMPDYN", "PERMDYN", "SHAREDYN"])).recalled_limits(),
    keyword(keys::DEFPSIST, YES_NO).default_word("NO"),
    keyword(keys::INDXTYPE, Form::Choice(&["NONE", "MSGID", "CORRELID", "GROUPID", "MSGTOKEN"])).default_word("NONE"),
    keyword(keys::MAXMSGL, Form::Number(0, 104_857_600)).default_number(DEFAULT_MAXMSGL),
    keyword(keys::MAXDEPTH, Form::Number(0, 999_999_999)),
    keyword(keys::USAGE, Form::Choice(&["NORMAL", "XMITQ"])).default_word("NORMAL"),
    keyword(keys::STREAMQ, Form::Anything),
];

pub(super) static QLOCAL: Grammar = grammar("QLOCAL", QUEUE);
pub(super) static QMODEL: Grammar = grammar("QMODEL", QUEUE);
pub(super) static QALIAS: Grammar =
    grammar("QALIAS", &[NAME, LIKE, keyword(keys::QSGDISP, Form::Anything), keyword(keys::CMDSCOPE, Form::Anything)]);
pub(super) static QREMOTE: Grammar = grammar("QREMOTE", QALIAS.keywords);
pub(super) static QUEUES: [&Grammar; 4] = [&QLOCAL, &QMODEL, &QALIAS, &QREMOTE];

pub(super) static QMGR: Grammar = grammar("QMGR", &[keyword(keys::CFCONLOS, Form::Choice(&["TERMINATE", "TOLERATE"]))]);
/// DSBUFS may be `DEFAULT` here.
pub(super) static SMDS: Grammar =
    grammar("SMDS", &[NAME, keyword(keys::CFSTRUCT, Form::Anything), keyword(keys::SMDS_DSBUFS, Form::Anything)]);
/// EXCLINT's range is left open here, since the linter has a rule for it.
pub(super) static BACKUP: Grammar =
    grammar("BACKUP CFSTRUCT", &[NAME, keyword(keys::EXCLINT, ANY_NUMBER).default_number(DEFAULT_EXCLINT)]);

pub(crate) static COMMANDS: [&Grammar; 8] = [&CFSTRUCT, &QLOCAL, &QMODEL, &QALIAS, &QREMOTE, &QMGR, &SMDS, &BACKUP];
pub(crate) static MACROS: [&Grammar; 2] = [&CSQ6SYSP, &CSQ6LOGP];

/// Of QSGDATA, only the names of the two groups are kept.
pub(crate) static CSQ6SYSP: Grammar = grammar(
    "CSQ6SYSP",
    &[keyword(keys::QSGDATA, Form::Name(4)).recalled_limits(), keyword(keys::DB2_GROUP, Form::Anything)],
);
pub(super) static CSQ6LOGP: Grammar = grammar(
    "CSQ6LOGP",
    &[
        keyword(keys::MAXARCH, Form::Number(10, 1000)).recalled_limits(),
        keyword(keys::LOG_OFFLOAD, YES_NO),
        keyword(keys::TWOACTV, YES_NO),
        keyword(keys::TWOARCH, YES_NO),
        keyword(keys::TWOBSDS, YES_NO),
    ],
);
