//! Offers the keywords of the statement that is being typed, or the names and choices for a value.
//!
//! The text is half typed and may not parse, so the keyword before the cursor is found in the text itself.

use std::collections::BTreeSet;
use std::path::Path;

use gen_lsp_types::{
    CompletionItem, CompletionItemKind, CompletionItemTextEdit, Documentation, TextDocumentPositionParams, TextEdit,
};
use sysplex_model::cfrm::Policy;
use sysplex_model::outline::{self, Written};
use sysplex_model::text::{Span, Text};
use sysplex_model::{Kind, Statement};

use super::glossary;
use super::view::{OpenMember, meet};
use super::workspace::Workspace;
use crate::project::{LinkedSite, Project};

/// The keywords, in any member, whose value is the name of a structure in the policy.
const STRUCTURE_KEYWORDS: [&str; 11] =
    ["STRNAME", "OVFLWSTR", "MSGQ", "EMHQ", "STR", "CFIRLM", "CFOSAM", "CFVSAM", "CFSTR1", "CFSTR2", "LOCKTAB"];

pub(super) fn answer(workspace: &Workspace, params: &TextDocumentPositionParams) -> Vec<CompletionItem> {
    let members = workspace.member(&params.text_document.uri);
    let Some(member) = members.first() else { return Vec::new() };
    let cursor = member.cursor(params.position);
    let before_word = member.text.slice(0..cursor.start()).trim_end_matches(is_in_name);
    let word = member.span(before_word.len()..cursor.start());
    if is_in_comment(before_word) {
        return Vec::new();
    }

    let statements = member.statements();
    let statement = statement_at(&statements, word, member.text);
    let mut items = match keyword_before(before_word, statement) {
        Some(keyword) => values(&keyword, statement, &members),
        None => keywords(statement, &statements, word, member.text),
    };
    // An editor's own idea of a word stops at `$`, `#` and `@`.
    let range = member.locator.range(word);
    for item in &mut items {
        item.text_edit = Some(CompletionItemTextEdit::TextEdit(TextEdit { range, new_text: item.label.clone() }));
    }
    items
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '$' | '#' | '@' | '_' | '.')
}

fn last_line(text: &str) -> &str {
    text.rsplit('\n').next().unwrap_or_default()
}

fn is_in_comment(before: &str) -> bool {
    let line = last_line(before);
    line.starts_with(['*', '#']) || line.starts_with("//*") || line.rfind("/*") > line.rfind("*/")
}

/// The statement that a word would be part of.
fn statement_at<'s>(statements: &'s [Written], word: Span, text: &Text) -> Option<&'s Written> {
    let begun = &statements[..statements.partition_point(|statement| statement.extent.start() < word.start())];
    if let Some(around) = begun.iter().rfind(|statement| word.start() < statement.extent.end()) {
        return Some(around);
    }
    // The keywords of CQSIPxxx go on after an IMSPLEX group within them.
    let last =
        begun.iter().rev().max_by_key(|statement| (statement.extent.end(), statement.head != Some("IMSPLEX")))?;
    let between = text.slice(last.extent.end()..word.start());
    let goes_on = match last.kind {
        Kind::Cqssg | Kind::Cqssl => !text.slice(last.extent.range()).ends_with(')'),
        Kind::Mqsc => between.lines().rev().skip(1).all(|line| line.contains(['+', '-'])) && !between.ends_with('\n'),
        Kind::Zparm => between.matches('\n').count() <= usize::from(between.starts_with(',')),
        // These go on until the next statement, or the end of the in-stream data.
        _ => !between.contains("\n/"),
    };
    if goes_on { Some(last) } else { None }
}

/// The keyword whose value the cursor is in, in upper case. `None` where a keyword is due.
fn keyword_before(before_word: &str, statement: Option<&Written>) -> Option<String> {
    let before = before_word.trim_end_matches(' ');
    let is_in_list = |character: char| is_in_name(character) || character.is_whitespace() || character == ',';
    let up_to_keyword = match before.strip_suffix('=') {
        Some(rest) => rest,
        None => before.trim_end_matches(is_in_list).strip_suffix('(')?.trim_end_matches([' ', '=']),
    };
    let keyword = up_to_keyword[up_to_keyword.trim_end_matches(is_in_name).len()..].to_ascii_uppercase();
    let opens_group =
        statement.is_some_and(|statement| statement.kind != Kind::Mqsc && statement.head == Some(keyword.as_str()));
    if opens_group { None } else { Some(keyword) }
}

/// Those that the statement lacks, and the words that may start the next one.
fn keywords(statement: Option<&Written>, statements: &[Written], word: Span, text: &Text) -> Vec<CompletionItem> {
    let mut items = Vec::new();
    if let Some(statement) = statement {
        for syntax in glossary::keywords_of(statement) {
            let is_written = statement.keywords.iter().any(|&(name, span)| name == syntax.name && !meet(span, word));
            if let Some(explanation) = glossary::explain(statement, &syntax).filter(|_| !is_written) {
                let documentation = Some(Documentation::String(explanation));
                items.push(CompletionItem { documentation, ..item(syntax.name, CompletionItemKind::Property) });
            }
        }
    }
    let starts_line = last_line(text.slice(0..word.start())).trim().is_empty();
    let nearest = statements.iter().rfind(|other| other.extent.start() <= word.start()).or(statements.first());
    let may_start_statement = match nearest.map(|nearest| nearest.kind) {
        Some(Kind::Cfrm | Kind::CfrmFormat | Kind::Logr) => statement.is_some(),
        Some(Kind::Cqssg | Kind::Cqssl) => statement.is_none(),
        _ => false,
    };
    if starts_line
        && may_start_statement
        && let Some(nearest) = nearest
    {
        items.extend(outline::syntax(nearest.kind).iter().map(|syntax| item(syntax.head, CompletionItemKind::Keyword)));
    }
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
        let is_here = |object: &Statement| object.span().file() == member.whole.file();
        let own_groups = groups.filter(|group| group.queues().chain(group.structures()).any(is_here));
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
