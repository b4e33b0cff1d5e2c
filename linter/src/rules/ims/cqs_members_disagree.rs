//! The rule `cqs-members-disagree`.

use foldhash::{HashMap, HashSet};
use sysplex_model::ims::{ProclibMember, keys};
use sysplex_model::site::{CqsServer, Placed, Site};
use sysplex_model::text::Span;
use sysplex_model::{Key, Kind, Setting, Statement};

use crate::diagnostic::{Severity, listed};
use crate::rules::{Change, Check, Context, Example, Quiet, Rule};

pub(super) const RULE: Rule = Rule {
    id: "cqs-members-disagree",
    severity: Severity::Error,
    summary: "CQSSL, DFSSQ or DFSDF names other structures than CQSSG does, or CQSSSN is not the SSN of CQSIP.",
    effect: "CQS does not start, or IMS cannot connect to its queues",
    background: "The rule is silent without a counterpart. The suffixes in CQSIP and in the procedure pair the \
        members where they match file names; otherwise any nearest member that agrees is enough.",
    example: Example {
        files: &[
            cqssg!("OBJAVGSZ=960"),
            member!("CQSSL000": "STRUCTURE(STRNAME=IMSEMHQ02, CHKPTDSN=IMS.CQS1.EMHQ.CHKPT)"),
        ],
        fix: Change { from: "IMSEMHQ02", to: "IMSEMHQ01" },
    },
    quiet: Quiet::Replace { from: "IMSEMHQ01", to: "IMSEMHQ02" },
    check: Check::Site(check),
};

/// A member of PROCLIB, and the file that it is in.
type Member<'a> = Placed<'a, ProclibMember>;

/// A structure's name, and where a member writes it.
struct Name<'a> {
    name: &'a str,
    span: Span,
}

/// The CQSs of a site, by the folders of their CQSIP members and by what ties another member to them.
#[derive(Default)]
struct Servers<'a> {
    by_cqssl_suffix: HashMap<(&'a str, &'a str), Vec<&'a CqsServer<'a>>>,
    by_subsystem: HashMap<(&'a str, &'a str), Vec<&'a CqsServer<'a>>>,
}

impl<'a> Servers<'a> {
    fn of(site: &'a Site<'a>) -> Self {
        let mut servers = Self::default();
        let members = site.ims_members().map(|linked| linked.member);
        for cqsip in members.filter(|member| member.definition.kind == Kind::Cqsip) {
            for server in site.cqs_servers_of(cqsip.definition) {
                if let Some((suffix, _)) = server.setting(keys::STRDEFL) {
                    servers.by_cqssl_suffix.entry((cqsip.folder(), suffix)).or_default().push(server);
                }
                if let Some((name, _)) = server.setting(keys::SSN) {
                    servers.by_subsystem.entry((cqsip.folder(), name)).or_default().push(server);
                }
            }
        }
        servers
    }

    /// Those beside the member that read it, if it is a CQSSL, or that it connects to, if it is a DFSSQ or a DFSDF.
    fn going_with(&self, member: Member<'_>) -> Vec<&'a CqsServer<'a>> {
        let name = member.member_name();
        let (index, key) = if member.definition.kind == Kind::Cqssl {
            (&self.by_cqssl_suffix, name.strip_prefix("CQSSL"))
        } else {
            (&self.by_subsystem, setting(member.definition, keys::CQSSSN).value())
        };
        key.and_then(|key| index.get(&(member.folder(), key))).cloned().unwrap_or_default()
    }
}

fn check(context: &mut Context<'_>) {
    let servers = Servers::of(context.site);
    for linked in context.site.ims_members() {
        let member = linked.member;
        let repeats_cqssg = matches!(member.definition.kind, Kind::Cqssl | Kind::Dfssq | Kind::Dfsdf);
        if repeats_cqssg && !member.definition.has_gaps {
            let its_servers = servers.going_with(member);
            for cqssg in disagreeing_cqssgs(member, &its_servers, context.site) {
                report_structures(member.definition, cqssg, context);
            }
            if its_servers.is_empty() {
                compare_subsystem(member, context);
            }
        }
    }
}

/// The CQSSG members that a member should agree with, and does not.
fn disagreeing_cqssgs<'a>(member: Member<'a>, servers: &[&CqsServer<'_>], site: &'a Site<'a>) -> Vec<Member<'a>> {
    let mut paired = paired_by_cqsip(member, servers, site);
    if !paired.is_empty() {
        paired.retain(|cqssg| !agree(member.definition, cqssg.definition));
        return paired;
    }
    // Nothing says which one is meant. So any that agrees is enough, and otherwise the most similar is taken.
    if site.cqssg_counterparts(member).any(|cqssg| agree(member.definition, cqssg.definition)) {
        return Vec::new();
    }
    let most_similar =
        site.cqssg_counterparts(member).min_by_key(|cqssg| differences(member.definition, cqssg.definition).len());
    most_similar.into_iter().collect()
}

/// A CQSSG member that could not be read in full is taken to agree.
fn agree(member: &ProclibMember, cqssg: &ProclibMember) -> bool {
    cqssg.has_gaps || differences(member, cqssg).is_empty()
}

/// The names that the member has and CQSSG lacks. For CQSSL, which must have them all, then also those that it lacks.
fn differences<'a>(member: &'a ProclibMember, cqssg: &'a ProclibMember) -> Vec<Name<'a>> {
    let mut names = Vec::new();
    let in_cqssg = queue_names(cqssg);
    for (_, name, span) in member.structure_names() {
        if !in_cqssg.contains(name) {
            names.push(Name { name, span });
        }
    }
    if member.kind == Kind::Cqssl {
        let in_member = queue_names(member);
        for (name, span) in cqssg.queues().filter_map(|queue| queue.get(keys::STRNAME).written()) {
            if !in_member.contains(name) {
                names.push(Name { name, span });
            }
        }
    }
    names
}

fn queue_names(member: &ProclibMember) -> HashSet<&str> {
    member.queues().filter_map(Statement::name).collect()
}

/// The CQSSG members that a CQSIP starts together with this member. A suffix that it lacks may be the procedure's.
fn paired_by_cqsip<'a>(member: Member<'a>, servers: &[&CqsServer<'_>], site: &'a Site<'a>) -> Vec<Member<'a>> {
    let mut cqssg_names = HashSet::default();
    for server in servers {
        cqssg_names.extend(server.setting(keys::STRDEFG).map(|(suffix, _)| format!("CQSSG{suffix}")));
    }
    if cqssg_names.is_empty() {
        return Vec::new();
    }
    site.cqssg_counterparts(member).filter(|cqssg| cqssg_names.contains(&cqssg.member_name())).collect()
}

/// A keyword of a CQSIP, DFSSQ or DFSDF member.
fn setting(member: &ProclibMember, key: Key<str>) -> Setting<&str> {
    match &member.settings {
        Some(settings) => settings.get(key),
        None => Setting::Absent,
    }
}

/// Reports the first name in which a member differs from a CQSSG member.
fn report_structures(member: &ProclibMember, cqssg: Member<'_>, context: &mut Context<'_>) {
    let differing = differences(member, cqssg.definition);
    let Some(&Name { name, span }) = differing.first() else { return };
    if is_mistake_of_cqssg(member, cqssg.definition, context.site) {
        return;
    }
    let cqssg_name = cqssg.member_name();
    let finding = if queue_names(cqssg.definition).contains(name) {
        let message = format!("this member has no STRUCTURE for {name}, which {cqssg_name} defines");
        context.report(member.span(), name, message).help(format!("add STRUCTURE(STRNAME={name}, CHKPTDSN=...)"))
    } else {
        let defined = listed(cqssg.definition.queues().map(Statement::label));
        context
            .report(span, name, format!("{name} is not a primary structure of {cqssg_name}"))
            .help(format!("{cqssg_name} defines {defined}; make the two agree"))
    };
    finding.related(cqssg.definition.span(), "the global definitions");
}

/// Whether CQSSG has a name that neither the member nor the policy has. `structure-not-in-cfrm` reports that.
fn is_mistake_of_cqssg(member: &ProclibMember, cqssg: &ProclibMember, site: &Site<'_>) -> bool {
    let Some(linked) = site.ims_members().find(|linked| linked.member.definition.span() == cqssg.span()) else {
        return false;
    };
    let in_member: HashSet<&str> = member.structure_names().map(|(_, name, _)| name).collect();
    queue_names(cqssg).difference(&in_member).any(|name| !linked.link.lacking(name).is_empty())
}

/// Reports a CQSSSN that is the SSN of none of the CQSIP members that go with the member.
fn compare_subsystem<'a>(member: Member<'a>, context: &mut Context<'a>) {
    let site = context.site;
    let Some((subsystem, span)) = setting(member.definition, keys::CQSSSN).written() else { return };
    let mut others = Vec::new();
    for cqsip in site.cqs_near(member.path, Kind::Cqsip) {
        let is_ours = cqsip.is_beside(&member) || site.cqssg_counterparts(member).any(|cqssg| cqssg.is_beside(cqsip));
        if !is_ours {
            continue;
        }
        for server in site.cqs_servers_of(cqsip.definition) {
            // Where SSN is left out, a start procedure gives it, and it may well be the right one.
            let Some((name, span)) = server.setting(keys::SSN) else { return };
            if name == subsystem {
                return;
            }
            others.push(Name { name, span });
        }
    }
    if let Some(first) = others.first() {
        let names = listed(others.iter().map(|other| other.name));
        context
            .report(span, subsystem, format!("CQSSSN {subsystem} is not the SSN of any CQS here"))
            .related(first.span, "a CQS subsystem name")
            .help(format!("the CQSIP members have {names}; make the two agree"));
    }
}
