//! The keywords of the shared queues PROCLIB members, as of IMS 15.5.

use crate::statement::grammar::{Form, Grammar, Keyword, YES_NO, keyword};
use crate::statement::proclib::Syntax;

const Y_N: Form = Form::Choice(&["Y", "N"]);
const COUNT: Form = Form::Number(0, u64::MAX);

const fn recalled(name: &'static str, form: Form) -> Keyword {
    keyword(name, form).recalled_limits()
}

const STRNAME: Keyword = recalled("STRNAME", Form::Name(16)).recalled_required();

pub(super) static CQSSG: Syntax = Syntax {
    loose: None,
    groups: &[
        &Grammar {
            head: "STRUCTURE",
            name_keyword: "STRNAME",
            complete: true,
            keywords: &[
                STRNAME,
                recalled("OVFLWSTR", Form::Name(16)),
                recalled("OVFLWMAX", Form::Percent(50, 100)).or_number(70),
                recalled("OBJAVGSZ", Form::Bytes(128, 61312)).recalled_required(),
                recalled("STRMIN", Form::Number(0, 524_288)).or_number(0),
                recalled("LOGNAME", Form::Text(26)),
                recalled("SRDSDSN1", Form::Text(44)),
                recalled("SRDSDSN2", Form::Text(44)),
                keyword("RECOVERABLE", YES_NO).or_word("YES"),
                keyword("CHKNEARFULL", YES_NO).or_word("NO"),
            ],
        },
        &Grammar {
            head: "RSRCSTRUCTURE",
            name_keyword: "STRNAME",
            complete: true,
            keywords: &[
                STRNAME,
                recalled("ENTRY", Form::Number(1, 65535)).or_number(1),
                recalled("ELEMENT", Form::Number(1, 65535)).or_number(1),
            ],
        },
    ],
};

pub(super) static CQSSL: Syntax = Syntax {
    loose: None,
    groups: &[&Grammar {
        head: "STRUCTURE",
        name_keyword: "STRNAME",
        complete: true,
        keywords: &[
            STRNAME,
            recalled("CHKPTDSN", Form::Text(44)).recalled_required(),
            recalled("SYSCHKPT", Form::Number(200, 2_147_483_647)),
            recalled("STRCHKPT", Form::Anything),
            keyword("BATCHDEL", YES_NO).or_word("YES"),
        ],
    }],
};

/// Nothing is required here, since the start procedure can supply it.
pub(super) static CQSIP: Syntax = Syntax {
    loose: Some(&Grammar {
        head: "CQSIP",
        name_keyword: "SSN",
        complete: true,
        keywords: &[
            keyword("ARMRST", Y_N).or_word("Y"),
            recalled("CQSGROUP", Form::Text(5)),
            recalled("SSN", Form::Text(4)),
            recalled("STRDEFG", Form::Text(3)).or_word("000"),
            recalled("STRDEFL", Form::Text(3)).or_word("000"),
            keyword("NUMTASKSPUT", COUNT).or_number(2),
            keyword("NUMTASKSREAD", COUNT).or_number(2),
            keyword("NUMTASKSOTHER", COUNT).or_number(2),
        ],
    }),
    groups: &[&Grammar {
        head: "IMSPLEX",
        name_keyword: "NAME",
        complete: true,
        keywords: &[recalled("NAME", Form::Text(5))],
    }],
};

pub(super) static DFSSQ: Syntax = Syntax {
    loose: Some(&Grammar {
        head: "DFSSQ",
        name_keyword: "",
        complete: true,
        keywords: &[
            keyword("CQS", Form::Text(8)).or_word("CQS"),
            recalled("CQSSSN", Form::Text(4)).recalled_required(),
            recalled("MSGQ", Form::Name(16)).required(),
            recalled("EMHQ", Form::Name(16)),
            recalled("SQGROUP", Form::Text(5)).recalled_required(),
            keyword("WAITRBLD", Y_N).or_word("N"),
        ],
    }),
    groups: &[],
};
