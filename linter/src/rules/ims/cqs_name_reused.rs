use foldhash::{HashMap, HashSet};

use crate::finding::Severity;
use crate::rules::{Check, Context, Example, Rule};

pub(super) const RULE: Rule = Rule {
    id: "cqs-name-reused",
    severity: Severity::Error,
    summary: "One structure, recovery data set, log stream or checkpoint data set serves twice in a member.",
    effect: "each of them holds the data of one structure, and a second use overwrites it or is refused",
    background: "",
    example: Example {
        files: &[member!("CQSSG000":
            "STRUCTURE(STRNAME=IMSEMHQ01, LOGNAME=IMS.EMHQ.LOG, OBJAVGSZ=960,",
            "  SRDSDSN1=IMS.EMHQ.SRDS1, SRDSDSN2=IMS.EMHQ.SRDS1)"
        )],
        change: ("SRDSDSN2=IMS.EMHQ.SRDS1", "SRDSDSN2=IMS.EMHQ.SRDS2"),
    },
    check: Check::Site(check),
};

fn check(context: &mut Context<'_>) {
    const KINDS: [(&str, &[&str]); 3] = [
        ("structure", &["STRNAME", "OVFLWSTR", "MSGQ", "EMHQ"]),
        ("data set", &["SRDSDSN1", "SRDSDSN2", "CHKPTDSN"]),
        ("log stream", &["LOGNAME"]),
    ];
    for linked in context.site.ims_members() {
        let member = linked.member.definition;
        let mut first_uses = HashMap::default();
        let mut names = HashSet::default();
        // A statement that repeats another's name is reported as that, whatever else it repeats.
        for statement in member
            .settings
            .iter()
            .chain(&member.groups)
            .filter(|statement| statement.name().is_none_or(|name| names.insert(name)))
        {
            for (kind, keyword) in
                KINDS.iter().flat_map(|(kind, keywords)| keywords.iter().map(move |keyword| (kind, keyword)))
            {
                let Some((name, span)) = statement.word(keyword).written() else { continue };
                let first = *first_uses.entry((kind, name)).or_insert(span);
                if first != span && !member.has_branches {
                    context
                        .report(span, statement.name().unwrap_or(name), format!("the {kind} {name} serves twice"))
                        .detail(keyword)
                        .related(first, "first used here")
                        .help(format!("give {keyword} a {kind} of its own"));
                }
            }
        }
    }
}
