//! The rule `cqs-name-reused`.

use foldhash::{HashMap, HashSet};
use sysplex_model::ims::{ProclibMember, keys};
use sysplex_model::{Key, Statement};

use crate::diagnostic::Severity;
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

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
        fix: Change { from: "SRDSDSN2=IMS.EMHQ.SRDS1", to: "SRDSDSN2=IMS.EMHQ.SRDS2" },
    },
    // A data set may have the name of a log stream.
    quiet: Quiet::Replace { from: "SRDSDSN2=IMS.EMHQ.SRDS1", to: "SRDSDSN2=IMS.EMHQ.LOG" },
    check: Check::Site(check),
};

/// A kind of thing that may serve only once, and the keywords that name one.
struct Resource {
    noun: &'static str,
    keys: &'static [Key<str>],
}

const RESOURCES: [Resource; 3] = [
    Resource { noun: "structure", keys: &[keys::STRNAME, keys::OVFLWSTR, keys::MSGQ, keys::EMHQ] },
    Resource { noun: "data set", keys: &[keys::SRDSDSN1, keys::SRDSDSN2, keys::CHKPTDSN] },
    Resource { noun: "log stream", keys: &[keys::LOGNAME] },
];

fn check(context: &mut Context<'_>) {
    for linked in context.site.ims_members() {
        let member = linked.member.definition;
        // In a template, two uses may be alternatives.
        if member.has_branches {
            continue;
        }
        let statements = without_repeated_names(member);
        for resource in &RESOURCES {
            report_second_uses(resource, &statements, context);
        }
    }
}

/// A statement that repeats another's name is left to `duplicate-name`, whatever else it repeats.
fn without_repeated_names(member: &ProclibMember) -> Vec<&Statement> {
    let mut names = HashSet::default();
    let mut statements = Vec::new();
    for statement in member.settings.iter().chain(&member.groups) {
        let is_new = match statement.name() {
            Some(name) => names.insert(name),
            None => true,
        };
        if is_new {
            statements.push(statement);
        }
    }
    statements
}

fn report_second_uses(resource: &Resource, statements: &[&Statement], context: &mut Context<'_>) {
    let noun = resource.noun;
    let mut first_uses = HashMap::default();
    for statement in statements {
        for &key in resource.keys {
            let Some((name, span)) = statement.get(key).written() else { continue };
            let first = *first_uses.entry(name).or_insert(span);
            if first != span {
                context
                    .report(span, statement.name().unwrap_or(name), format!("the {noun} {name} serves twice"))
                    .detail(key.name())
                    .related(first, "first used here")
                    .help(format!("give {key} a {noun} of its own"));
            }
        }
    }
}
