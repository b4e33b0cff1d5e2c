use crate::finding::Severity;
use crate::printable::listed;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "logging-not-resilient",
    severity: Severity::Warning,
    summary: "CSQ6LOGP turns off archiving or dual logging.",
    effect: "recovering a structure needs every member's log back to the last backup",
    background: "IBM advises dual logging and archiving for production.",
    example: Example {
        files: &[member!("CSQ4ZPRM": "         CSQ6LOGP MAXARCH=500,OFFLOAD=NO,TWOACTV=YES")],
        change: ("OFFLOAD=NO", "OFFLOAD=YES"),
    },
    check: Check::Site(check),
};

fn check(context: &mut Context<'_>) {
    for call in context.site.files().iter().flat_map(|file| &file.member.zparm) {
        let is_off = |keyword: &&str| call.flag(keyword).value() == Some(false);
        if is_off(&"OFFLOAD") {
            context
                .report(
                    call.span_of("OFFLOAD"),
                    "CSQ6LOGP",
                    "the log is not archived, so it reaches back only through the active logs".to_owned(),
                )
                .detail("OFFLOAD")
                .help("set OFFLOAD=YES");
        }
        let single: Vec<_> = ["TWOACTV", "TWOBSDS", "TWOARCH"]
            .into_iter()
            .filter(is_off)
            .filter(|keyword| *keyword != "TWOARCH" || !is_off(&"OFFLOAD"))
            .collect();
        if let Some(first) = single.first() {
            context
                .report(call.span_of(first), "CSQ6LOGP", "part of the log has only one copy".to_owned())
                .detail("dual")
                .help(format!("set {} to YES", listed(&single)));
        }
    }
}
