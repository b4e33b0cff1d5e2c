//! A rule's example and its quiet case, and the macros that their files are written with.

use similar::{ChangeTag, TextDiff};

/// Files on which a rule fires exactly once, and the change that fixes them.
pub struct Example {
    /// They are checked together, as the files of one folder.
    pub files: &'static [ExampleFile],
    /// After it, the files have no error or warning.
    pub fix: Change,
}

/// A made-up member, a `sysplex-lint.toml`, or a `capture.txt` for `--observed`.
pub struct ExampleFile {
    /// Its path within the example's folder.
    pub name: &'static str,
    /// A line with `{1..512}` in it stands for 512 lines, each with its own number.
    pub text: &'static str,
}

/// A replacement in an example's files.
#[derive(Clone, Copy)]
pub struct Change {
    /// Its first occurrence in each file is replaced.
    pub from: &'static str,
    /// What replaces it.
    pub to: &'static str,
}

/// How to turn a rule's example into a case that only just passes, such as a value exactly at the limit.
///
/// It must differ from the example's fix, and be free of mistakes that would silence the rule. Other rules may fire.
#[derive(Clone, Copy)]
pub enum Quiet {
    /// A replacement in the example's files.
    Replace {
        /// Its first occurrence in each file is replaced.
        from: &'static str,
        /// What replaces it.
        to: &'static str,
    },
    /// More files beside the example's own.
    AddFiles(&'static [ExampleFile]),
}

impl Change {
    /// The text of one file after the change.
    pub fn apply_to(self, text: &str) -> String {
        text.replacen(self.from, self.to, 1)
    }
}

impl Example {
    /// The lines that the fix removes and adds, each after `-` or `+`.
    pub(crate) fn fix_as_diff(&self) -> String {
        let mut lines = String::new();
        for file in self.files {
            let fixed = self.fix.apply_to(file.text);
            for line in TextDiff::from_lines(file.text, fixed.as_str()).iter_all_changes() {
                if line.tag() != ChangeTag::Equal {
                    lines += &format!("{}{}", line.tag(), line.value());
                }
            }
        }
        lines
    }
}

/// A file with the given name and lines.
macro_rules! member {
    ($name:literal: $($line:expr),+ $(,)?) => {
        crate::rules::ExampleFile { name: $name, text: concat!($($line, "\n"),+) }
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

/// A further policy with one CF, whose SEQUENCE ends as given, then the given lines.
macro_rules! other_policy {
    ($file:literal, $name:literal, $sequence:literal $(, $line:expr)* $(,)?) => {
        member!($file:
            concat!(" DEFINE POLICY NAME(", $name, ") REPLACE(YES)"),
            concat!(" CF NAME(CF01) TYPE(003931) MFG(IBM) PLANT(02) SEQUENCE(0000000", $sequence, ")"),
            "    PARTITION(0E) DUMPSPACE(20M)"
            $(, $line)*)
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
