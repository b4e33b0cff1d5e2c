//! The MQSC attributes and system parameters that we model. Others pass without a word.

use crate::statement::grammar::{Form, Grammar, Keyword, YES_NO, keyword};

const fn grammar(head: &'static str, keywords: &'static [Keyword]) -> Grammar {
    Grammar { head, name_keyword: "NAME", keywords, complete: false }
}

const NAME: Keyword = keyword("NAME", Form::Anything);
const LIKE: Keyword = keyword("LIKE", Form::Anything);
const THRESHOLD: Form = Form::Number(0, 100);
const MESSAGE_SIZE: Form = Form::Bytes(0, 65536);

pub(super) static CFSTRUCT: Grammar = grammar(
    "CFSTRUCT",
    &[
        keyword("NAME", Form::Alphanumeric(12)),
        LIKE,
        keyword("CFLEVEL", Form::Number(1, 5)).or_number(3),
        keyword("RECOVER", YES_NO).or_word("NO"),
        keyword("RECAUTO", YES_NO).or_word("YES"),
        keyword("CFCONLOS", Form::Choice(&["ASQMGR", "TERMINATE", "TOLERATE"])).or_word("ASQMGR"),
        keyword("OFFLOAD", Form::Choice(&["SMDS", "DB2"])).or_word("SMDS"),
        keyword("OFFLD1TH", THRESHOLD).recalled_limits().or_number(70),
        keyword("OFFLD2TH", THRESHOLD).recalled_limits().or_number(80),
        keyword("OFFLD3TH", THRESHOLD).recalled_limits().or_number(90),
        keyword("OFFLD1SZ", MESSAGE_SIZE),
        keyword("OFFLD2SZ", MESSAGE_SIZE),
        keyword("OFFLD3SZ", MESSAGE_SIZE),
        keyword("DSGROUP", Form::Anything),
        keyword("DSBLOCK", Form::Block(8 << 10, 1 << 20)).or_number(256 << 10),
        keyword("DSBUFS", Form::Number(1, 9999)).or_number(100),
        keyword("DSEXPAND", YES_NO).or_word("YES"),
    ],
);

const QUEUE: &[Keyword] = &[
    keyword("NAME", Form::Text(48)),
    LIKE,
    keyword("QSGDISP", Form::Choice(&["QMGR", "COPY", "GROUP", "SHARED", "PRIVATE"])).or_word("QMGR"),
    keyword("CMDSCOPE", Form::Anything),
    keyword("CFSTRUCT", Form::Anything),
    keyword("DEFTYPE", Form::Choice(&["TEMPDYN", "PERMDYN", "SHAREDYN"])).recalled_limits(),
    keyword("DEFPSIST", YES_NO).or_word("NO"),
    keyword("INDXTYPE", Form::Choice(&["NONE", "MSGID", "CORRELID", "GROUPID", "MSGTOKEN"])).or_word("NONE"),
    keyword("MAXMSGL", Form::Number(0, 104_857_600)).or_number(4_194_304),
    keyword("MAXDEPTH", Form::Number(0, 999_999_999)),
    keyword("USAGE", Form::Choice(&["NORMAL", "XMITQ"])).or_word("NORMAL"),
    keyword("STREAMQ", Form::Anything),
];

pub(super) static QLOCAL: Grammar = grammar("QLOCAL", QUEUE);
pub(super) static QMODEL: Grammar = grammar("QMODEL", QUEUE);
pub(super) static QALIAS: Grammar =
    grammar("QALIAS", &[NAME, LIKE, keyword("QSGDISP", Form::Anything), keyword("CMDSCOPE", Form::Anything)]);
pub(super) static QREMOTE: Grammar = grammar("QREMOTE", QALIAS.keywords);

pub(super) static QMGR: Grammar = grammar("QMGR", &[keyword("CFCONLOS", Form::Choice(&["TERMINATE", "TOLERATE"]))]);
/// DSBUFS may be `DEFAULT` here.
pub(super) static SMDS: Grammar =
    grammar("SMDS", &[NAME, keyword("CFSTRUCT", Form::Anything), keyword("DSBUFS", Form::Anything)]);
/// EXCLINT's range has a rule of its own.
pub(super) static BACKUP: Grammar =
    grammar("BACKUP CFSTRUCT", &[NAME, keyword("EXCLINT", Form::Number(0, u64::MAX)).or_number(30)]);

/// Of QSGDATA, only the group's name is kept.
pub(super) static CSQ6SYSP: Grammar = grammar("CSQ6SYSP", &[keyword("QSGDATA", Form::Name(4)).recalled_limits()]);
pub(super) static CSQ6LOGP: Grammar = grammar(
    "CSQ6LOGP",
    &[
        keyword("MAXARCH", Form::Number(10, 1000)).recalled_limits(),
        keyword("OFFLOAD", YES_NO),
        keyword("TWOACTV", YES_NO),
        keyword("TWOARCH", YES_NO),
        keyword("TWOBSDS", YES_NO),
    ],
);
