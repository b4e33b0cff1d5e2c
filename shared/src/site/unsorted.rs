//! The definitions of a run as `sorting` sees them: what each names, and what ties it to others.

use foldhash::HashMap;

use super::File;
use super::survey::{Survey, has_symbols};
use crate::ims::keys;
use crate::kind::Kind;
use crate::member::Definition;
use crate::mq;
use crate::statement::{Extract, Statement};
use crate::text::Span;

/// A definition other than a whole policy. A file that is a library may have those of several sysplexes.
pub(super) struct Item<'a> {
    pub(super) file: &'a File,
    /// Tells it from every other.
    pub(super) span: Span,
    pub(super) kind: Kind,
    /// The structures that it needs, unless every sysplex has the same ones. Of a script, they lack the group's prefix.
    pub(super) names: Vec<String>,
    /// Itself, if it has symbols in the names of its structures.
    pub(super) symbolic: Option<&'a Extract>,
    /// The log streams that it defines or uses.
    pub(super) log_streams: Vec<&'a str>,
    /// The sysplex that it names.
    pub(super) sysplex: Option<&'a str>,
    /// Two items that have one of these in common are in the same sysplex.
    ties: Vec<Tie<'a>>,
}

/// Names count only within a library, since production and test often use the same ones.
#[derive(PartialEq, Eq, Hash)]
enum Tie<'a> {
    Imsplex {
        library: &'a str,
        name: &'a str,
    },
    Subsystem {
        library: &'a str,
        name: &'a str,
    },
    /// An index into the survey's CQSs.
    Server(usize),
    /// The calls of one ZPARM job.
    Job {
        path: &'a str,
        stored_as: Option<&'a str>,
    },
}

pub(super) fn items_of<'a>(files: &[&'a File], survey: &Survey<'a>) -> Vec<Item<'a>> {
    let mut items = Vec::new();
    for &file in files {
        add_items(file, &mut items);
    }
    let positions: HashMap<Span, usize> = items.iter().enumerate().map(|(index, item)| (item.span, index)).collect();
    for (index, server) in survey.servers.iter().enumerate() {
        for position in server.parts().filter_map(|span| positions.get(&span)) {
            items[*position].ties.push(Tie::Server(index));
        }
    }
    items
}

fn add_items<'a>(file: &'a File, items: &mut Vec<Item<'a>>) {
    let item = |span, kind| Item {
        file,
        span,
        kind,
        names: Vec::new(),
        symbolic: None,
        log_streams: Vec::new(),
        sysplex: None,
        ties: Vec::new(),
    };
    let member = &file.member;
    for part in member.parts() {
        let span = part.definition.span();
        let names = part.refs.into_iter().map(|reference| reference.name).collect();
        match part.definition {
            Definition::Ims(ims) => {
                let settings = ims.settings.as_ref();
                let subsystem = settings.and_then(|all| all.get(keys::SSN).value().or(all.get(keys::CQSSSN).value()));
                let imsplex = ims.groups.first().filter(|_| ims.kind == Kind::Cqsip).and_then(Statement::name);
                let log_streams = ims.queues().filter_map(|queue| queue.get(keys::LOGNAME).value()).collect();
                items.push(Item {
                    names,
                    log_streams,
                    ties: ims_ties(file, imsplex, subsystem),
                    ..item(span, ims.kind)
                });
            }
            Definition::Logr(logr) => {
                let log_streams = logr.log_streams.iter().filter_map(Statement::name).collect();
                items.push(Item { names, log_streams, ..item(span, Kind::Logr) });
            }
            // Taken below, with the calls that name no group.
            Definition::Zparm(_) => {}
            Definition::Extract(extract) => {
                let has_fixed_names = matches!(extract.kind, Kind::Ieasys | Kind::Igdsms);
                let has_symbolic_names = has_symbols(extract) && extract.first_unknown_structure().is_some();
                items.push(Item {
                    names: if has_fixed_names { Vec::new() } else { names },
                    symbolic: Some(extract).filter(|_| has_symbolic_names),
                    ties: ims_ties(file, extract.known(keys::IMSPLEX), extract.known(keys::CQSSSN)),
                    ..item(span, extract.kind)
                });
            }
        }
    }
    for call in &member.zparm {
        let names = mq::structure_refs::admin_structure_of(call).map(|admin| admin.name).into_iter().collect();
        let ties = vec![Tie::Job { path: &file.path, stored_as: member.zparm_name(call) }];
        items.push(Item { names, ties, ..item(call.span(), Kind::Zparm) });
    }
    for script in &member.mqsc {
        let names = script.structure_definitions().filter_map(Statement::name).map(str::to_owned).collect();
        items.push(Item { names, ..item(script.span, Kind::Mqsc) });
    }
    for format in &member.formats {
        items.push(Item { sysplex: format.sysplex.as_deref(), ..item(format.span(), Kind::CfrmFormat) });
    }
    items.extend(member.mqmr.iter().map(|route| item(route.span, Kind::Mqmr)));
    let fragments = member.policies.iter().filter(|policy| policy.header().is_none());
    items.extend(fragments.map(|fragment| item(fragment.span(), Kind::Cfrm)));
}

fn ims_ties<'a>(file: &'a File, imsplex: Option<&'a str>, subsystem: Option<&'a str>) -> Vec<Tie<'a>> {
    let library = file.library();
    let imsplex = imsplex.map(|name| Tie::Imsplex { library, name });
    imsplex.into_iter().chain(subsystem.map(|name| Tie::Subsystem { library, name })).collect()
}

/// The items that ties join, directly or through others, as lists of indexes. Each item is in exactly one list.
pub(super) fn clusters(items: &[Item<'_>]) -> Vec<Vec<usize>> {
    let mut by_tie: HashMap<&Tie<'_>, Vec<usize>> = HashMap::default();
    for (index, item) in items.iter().enumerate() {
        for tie in &item.ties {
            by_tie.entry(tie).or_default().push(index);
        }
    }
    let mut is_taken = vec![false; items.len()];
    let mut clusters = Vec::new();
    for first in 0..items.len() {
        let mut cluster = Vec::new();
        let mut waiting = vec![first];
        while let Some(index) = waiting.pop() {
            if !std::mem::replace(&mut is_taken[index], true) {
                cluster.push(index);
                waiting.extend(items[index].ties.iter().filter_map(|tie| by_tie.remove(tie)).flatten());
            }
        }
        if !cluster.is_empty() {
            clusters.push(cluster);
        }
    }
    clusters
}
