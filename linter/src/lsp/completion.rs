//! Offers the keywords of the statement that is being typed, or the names and choices for a value.

use std::collections::BTreeSet;
use std::path::Path;

use gen_lsp_types::{
    CompletionItem, CompletionItemKind, CompletionItemTextEdit, Documentation, TextDocumentPositionParams, TextEdit,
};
use sysplex_model::cfrm::Policy;
use sysplex_model::outline::{self, Written};
use sysplex_model::text::Span;
use sysplex_model::{Kind, Statement};

use super::glossary;
use super::typing::Typing;
use super::view::{OpenMember, meet};
use super::workspace::Workspace;
use crate::project::{LinkedSite, Project};

/// The keywords, in any member, whose value is the name of a structure in the policy.
const STRUCTURE_KEYWORDS: [&str; 11] =
    ["STRNAME", "OVFLWSTR", "MSGQ", "EMHQ", "STR", "CFIRLM", "CFOSAM", "CFVSAM", "CFSTR1", "CFSTR2", "LOCKTAB"];

const MQSC_VERBS: [&str; 3] = ["DEFINE", "ALTER", "DELETE"];

pub(super) fn answer(workspace: &Workspace, params: &TextDocumentPositionParams) -> Vec<CompletionItem> {
    let members = workspace.member(&params.text_document.uri);
    let Some(member) = members.first() else { return Vec::new() };
    let cursor = member.cursor(params.position);
    let statements = member.statements();
    let Some(typing) = Typing::at(cursor, member.text, &statements) else { return Vec::new() };
    let mut items = match &typing.value_of {
        Some(keyword) => values(keyword, typing.statement, &members),
        None => keywords(&typing),
    };
    // An editor's own idea of a word stops at `$`, `#` and `@`.
    let range = member.locator.range(typing.word);
    for item in &mut items {
        item.text_edit = Some(CompletionItemTextEdit::TextEdit(TextEdit { range, new_text: item.label.clone() }));
    }
    items
}

/// Those that the statement lacks, and the words that may start the next one.
fn keywords(typing: &Typing<'_>) -> Vec<CompletionItem> {
    let heads: Vec<&str> = typing.kind.map(outline::syntax).unwrap_or_default().iter().map(|one| one.head).collect();
    let verb = typing.line.trim().to_ascii_uppercase();
    let mut after_verb: Vec<&str> =
        heads.iter().filter_map(|head| head.strip_prefix(&verb)?.strip_prefix(' ')).collect();
    if typing.kind == Some(Kind::Mqsc) && MQSC_VERBS.contains(&verb.as_str()) {
        after_verb.extend(heads.iter().filter(|head| !head.contains(' ')));
    }
    if !after_verb.is_empty() {
        return after_verb.iter().map(|word| item(word, CompletionItemKind::Keyword)).collect();
    }

    let mut items = Vec::new();
    if let Some(statement) = typing.statement {
        for syntax in glossary::keywords_of(statement) {
            let is_written =
                statement.keywords.iter().any(|&(name, span)| name == syntax.name && !meet(span, typing.word));
            if let Some(explanation) = glossary::explain(statement, &syntax).filter(|_| !is_written) {
                let documentation = Some(Documentation::String(explanation));
                items.push(CompletionItem { documentation, ..item(syntax.name, CompletionItemKind::Property) });
            }
        }
    }
    let first_words: &[&str] = match (typing.kind, typing.statement) {
        _ if !verb.is_empty() => &[],
        // Nothing ends a utility's statement but the next one.
        (Some(Kind::Cfrm | Kind::CfrmFormat | Kind::Logr), Some(_)) | (Some(Kind::Cqssg | Kind::Cqssl), None) => &heads,
        (Some(Kind::Mqsc), None) => &MQSC_VERBS,
        _ => &[],
    };
    items.extend(first_words.iter().map(|word| item(word, CompletionItemKind::Keyword)));
    items
}

fn values(keyword: &str, statement: Option<&Written>, members: &[OpenMember<'_>]) -> Vec<CompletionItem> {
    let syntax = statement.map(glossary::keywords_of).unwrap_or_default();
    if let Some(syntax) = syntax.iter().find(|syntax| syntax.name == keyword && !syntax.choices.is_empty()) {
        return syntax.choices.iter().map(|choice| item(choice, CompletionItemKind::EnumMember)).collect();
    }
    let mut names = BTreeSet::new();
    for member in members {
        let sites = member.project.sites();
        let defined = definitions_for(keyword, statement, member, &sites);
        names.extend(defined.into_iter().filter_map(Statement::name).map(str::to_owned));
    }
    // No structure excludes itself.
    if keyword == "EXCLLIST"
        && let Some(own_name) = statement.and_then(|statement| statement.name.as_ref())
    {
        names.remove(own_name);
    }
    names.iter().map(|name| item(name, CompletionItemKind::Reference)).collect()
}

/// The statements whose names a keyword may have as its value.
fn definitions_for<'a>(
    keyword: &str,
    statement: Option<&Written>,
    member: &'a OpenMember<'_>,
    sites: &'a [LinkedSite<'a>],
) -> Vec<&'a Statement> {
    let file = member.project.file(member.whole);
    let own_sites =
        || sites.iter().map(|linked| &linked.site).filter(|site| site.files().iter().any(|one| one.path == file.path));
    let logger = || own_sites().flat_map(|site| site.logr_near(&file.path)).map(|placed| placed.definition);
    let policies = || policies_for(statement, member, sites).into_iter();
    let is_logger_structure = keyword == "NAME" && statement.is_some_and(|one| one.head == Some("DEFINE STRUCTURE"));

    if keyword == "PREFLIST" {
        policies().flat_map(Policy::facilities).map(|facility| &**facility).collect()
    } else if keyword == "EXCLLIST" || is_logger_structure || STRUCTURE_KEYWORDS.contains(&keyword) {
        policies().flat_map(Policy::structures).map(|structure| &**structure).collect()
    } else if keyword == "STRUCTNAME" {
        logger().flat_map(|definitions| &definitions.structures).collect()
    } else if keyword == "LOGNAME" {
        logger().flat_map(|definitions| &definitions.log_streams).collect()
    } else if keyword == "CFSTRUCT" {
        let groups = own_sites().flat_map(|site| site.mq_groups()).map(|(group, _)| group);
        let is_here = |statement: &Statement| statement.span().file() == member.whole.file();
        let own_groups = groups.filter(|group| {
            let commands = group.commands("BACKUP CFSTRUCT").chain(group.commands("SMDS"));
            group.queues().chain(group.structures()).chain(commands).any(is_here)
        });
        own_groups.flat_map(|group| group.structures()).collect()
    } else {
        Vec::new()
    }
}

/// The whole policy that the statement is in, or else those that the member is linked with, or else the nearest.
fn policies_for<'a>(
    statement: Option<&Written>,
    member: &'a OpenMember<'_>,
    sites: &'a [LinkedSite<'a>],
) -> Vec<&'a Policy> {
    let project = member.project;
    let of_scope =
        sites.iter().filter(|linked| linked.boundary == project.input(member.whole).scope.boundary.as_deref());
    let all: Vec<&Policy> = of_scope.flat_map(|linked| linked.site.own_policies()).map(|one| one.definition).collect();

    if let Some(statement) = statement.filter(|statement| statement.kind == Kind::Cfrm) {
        let has_it = |policy: &&&Policy| policy.structures().iter().any(|one| meet(one.span(), statement.extent));
        if let Some(&own) = all.iter().find(has_it).filter(|policy| policy.header().is_some()) {
            return vec![own];
        }
    }
    let links = sites.iter().flat_map(|linked| linked.site.links()).filter(|(span, _)| meet(*span, member.whole));
    let linked: Vec<&Policy> = links.flat_map(|(_, link)| link.policies()).map(|one| one.definition).collect();
    if linked.is_empty() { nearest(all, member.whole, project) } else { linked }
}

fn nearest<'a>(mut policies: Vec<&'a Policy>, to: Span, project: &Project) -> Vec<&'a Policy> {
    let folder_of = |span| project.origin(span).absolute.parent().unwrap_or(Path::new(""));
    let nearness = |policy: &Policy| {
        folder_of(policy.span()).iter().zip(folder_of(to)).take_while(|(one, other)| one == other).count()
    };
    let best = policies.iter().map(|policy| nearness(policy)).max();
    policies.retain(|policy| Some(nearness(policy)) == best);
    policies
}

fn item(label: &str, kind: CompletionItemKind) -> CompletionItem {
    CompletionItem { label: label.to_owned(), kind: Some(kind), ..CompletionItem::default() }
}
