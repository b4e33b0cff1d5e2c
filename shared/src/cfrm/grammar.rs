//! The keywords of IXCMIAPU's CFRM statements, as of z/OS 3.1.

use crate::statement::grammar::{Form, Grammar, YES_NO, keyword};

pub(crate) static STATEMENTS: [&Grammar; 5] = [&STRUCTURE, &CF, &DEFINE_POLICY, &DELETE_POLICY, &DATA];

pub(crate) static DATA: Grammar = Grammar {
    head: "DATA",
    name_keyword: "",
    complete: true,
    keywords: &[
        keyword("TYPE", Form::Choice(&["ARM", "CFRM", "LOGR", "SFM"])).required(),
        keyword("DSN", Form::Text(44)),
        keyword("VOLSER", Form::Text(6)).recalled_limits(),
        keyword("REPORT", YES_NO).or_word("YES"),
    ],
};

pub(crate) static DEFINE_POLICY: Grammar = Grammar {
    head: "DEFINE POLICY",
    name_keyword: "NAME",
    complete: true,
    keywords: &[
        keyword("NAME", Form::Name(8)).recalled_limits().required(),
        // YES, NO, or the stored policy's time stamp, whose form is not documented.
        keyword("REPLACE", Form::Anything).or_word("NO"),
    ],
};

pub(crate) static DELETE_POLICY: Grammar = Grammar {
    head: "DELETE POLICY",
    name_keyword: "NAME",
    complete: true,
    keywords: &[keyword("NAME", Form::Name(8)).recalled_limits().recalled_required()],
};

pub(crate) static CF: Grammar = Grammar {
    head: "CF",
    name_keyword: "NAME",
    complete: true,
    keywords: &[
        keyword("NAME", Form::Name(8)).recalled_limits().required(),
        keyword("TYPE", Form::Padded(6)).required(),
        keyword("MFG", Form::Text(3)).required(),
        keyword("PLANT", Form::Padded(2)).required(),
        keyword("SEQUENCE", Form::Padded(12)).required(),
        keyword("PARTITION", Form::Partition).required(),
        keyword("SIDE", Form::Number(0, 1)),
        keyword("CPCID", Form::Padded(2)).or_word("00"),
        keyword("DUMPSPACE", Form::Size),
        keyword("SITE", Form::Choice(&["SITE1", "SITE2"])),
    ],
};

const DELAY: Form = Form::Number(0, 1_000_000);

/// INITSIZE and MINSIZE default from other keywords; see [`Structure`](super::Structure).
pub(crate) static STRUCTURE: Grammar = Grammar {
    head: "STRUCTURE",
    name_keyword: "NAME",
    complete: true,
    keywords: &[
        keyword("NAME", Form::Name(16)).required(),
        keyword("SIZE", Form::Size).required(),
        keyword("INITSIZE", Form::Size),
        keyword("MINSIZE", Form::Size),
        keyword("FULLTHRESHOLD", Form::Number(0, 100)).recalled_limits().or_number(80),
        keyword("ALLOWAUTOALT", YES_NO).or_word("NO"),
        keyword("PREFLIST", Form::List(8)).required(),
        keyword("EXCLLIST", Form::List(8)),
        keyword("DUPLEX", Form::Duplex).or_word("DISABLED"),
        keyword("REBUILDPERCENT", Form::Number(1, 100)).or_number(1),
        keyword("ENFORCEORDER", YES_NO).or_word("NO"),
        keyword("ALLOWREALLOCATE", YES_NO).or_word("YES"),
        keyword("RECPRTY", Form::Number(1, 4)).or_number(3),
        keyword("SCMMAXSIZE", Form::Size),
        keyword("SCMALGORITHM", Form::Choice(&["KEYPRIORITY1"])).recalled_limits(),
        keyword("SUBNOTIFYDELAY", DELAY).recalled_limits().or_number(5000),
        keyword("LISTNOTIFYDELAY", DELAY).recalled_limits().or_number(0),
        keyword("KEYRNOTIFYDELAY", DELAY).recalled_limits().or_number(0),
        keyword("ENCRYPT", YES_NO).or_word("NO"),
    ],
};
