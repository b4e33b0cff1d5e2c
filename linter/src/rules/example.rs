//! A rule's example: files on which it fires, and the change that mends them.

pub(crate) struct Example {
    pub(crate) files: &'static [(&'static str, &'static str)],
    /// Text that occurs in the files, and what replaces it.
    pub(super) change: (&'static str, &'static str),
}

impl Example {
    pub(crate) fn mended_files(&self) -> Vec<(&'static str, String)> {
        self.files.iter().map(|&(name, text)| (name, text.replacen(self.change.0, self.change.1, 1))).collect()
    }

    /// The lines that the change removes and adds.
    pub(crate) fn mend(&self) -> String {
        let mut lines = String::new();
        for ((_, before), (_, after)) in self.files.iter().zip(self.mended_files()) {
            let diff = similar::TextDiff::from_lines(*before, after.as_str());
            let changes = diff.iter_all_changes().filter(|change| change.tag() != similar::ChangeTag::Equal);
            lines.extend(changes.map(|change| format!("{}{}", change.tag(), change.value())));
        }
        lines
    }
}

/// A file of lines.
macro_rules! member {
    ($name:literal: $($line:expr),+ $(,)?) => {
        ($name, concat!($($line, "\n"),+))
    };
}

/// A whole policy with CF01 and CF02 on two machines, then the given lines.
macro_rules! policy {
    ($($line:expr),+ $(,)?) => {
        member!("CFRMPOL1":
            " DEFINE POLICY NAME(POL1) REPLACE(YES)",
            " CF NAME(CF01) TYPE(003931) MFG(IBM) PLANT(02) SEQUENCE(0000000AAA01)",
            "    PARTITION(0E) DUMPSPACE(20M)",
            " CF NAME(CF02) TYPE(003931) MFG(IBM) PLANT(02) SEQUENCE(0000000BBB02)",
            "    PARTITION(0E) DUMPSPACE(20M)",
            $($line),+)
    };
}

/// `STRUCTURE` statements by themselves.
macro_rules! fragment {
    ($($line:expr),+ $(,)?) => {
        member!("CFRMPOL1": $($line),+)
    };
}

/// IMSEMHQ01 as a policy defines it, with the given keywords.
macro_rules! emhq {
    ($($line:expr),+ $(,)?) => {
        fragment!(" STRUCTURE NAME(IMSEMHQ01) SIZE(64M) INITSIZE(32M) PREFLIST(CF01,CF02)", $($line),+)
    };
}

/// IMSEMHQ01 as CQS defines it, with the given keywords.
macro_rules! cqssg {
    ($keywords:literal) => {
        member!("CQSSG000":
            "STRUCTURE(STRNAME=IMSEMHQ01, LOGNAME=IMS.EMHQ.LOG,",
            "  SRDSDSN1=IMS.EMHQ.SRDS1, SRDSDSN2=IMS.EMHQ.SRDS2,",
            concat!("  ", $keywords, ")"))
    };
}
