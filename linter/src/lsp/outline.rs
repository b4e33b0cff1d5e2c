//! A document's outline: its statements, with a policy's CFs and structures below the policy.

use gen_lsp_types::{
    BaseSymbolInformation, DocumentSymbol, DocumentSymbolParams, DocumentSymbolResponse, Location, SymbolInformation,
    SymbolKind, Uri,
};
use sysplex_model::Kind;
use sysplex_model::outline::Written;
use sysplex_model::text::{Span, excerpt};

use super::names::name_within;
use super::view::OpenMember;
use super::workspace::Workspace;
use crate::diagnostic::{printable, without_secrets};

/// The form in which the editor takes an outline.
#[derive(Clone, Copy)]
pub(super) enum Layout {
    Tree,
    Flat,
}

pub(super) fn answer(workspace: &Workspace, params: &DocumentSymbolParams, layout: Layout) -> DocumentSymbolResponse {
    let uri = &params.text_document.uri;
    let tree = workspace.member(uri).first().map(tree_of).unwrap_or_default();
    match layout {
        Layout::Tree => DocumentSymbolResponse::DocumentSymbolList(tree),
        Layout::Flat => {
            let mut list = Vec::new();
            flatten(tree, None, uri, &mut list);
            DocumentSymbolResponse::SymbolInformationList(list)
        }
    }
}

fn tree_of(member: &OpenMember<'_>) -> Vec<DocumentSymbol> {
    let mut tree: Vec<DocumentSymbol> = Vec::new();
    let mut is_in_policy = false;
    // A job's DD statements define nothing.
    for statement in member.statements().iter().filter(|statement| statement.kind != Kind::Job) {
        let symbol = symbol_of(statement, member);
        let is_part_of_policy = matches!(statement.kind, Kind::Cfrm | Kind::CfrmReport)
            && matches!(statement.head, Some("CF" | "STRUCTURE"));
        if is_in_policy
            && is_part_of_policy
            && let Some(policy) = tree.last_mut()
        {
            policy.range.end = symbol.range.end;
            policy.children.get_or_insert_default().push(symbol);
        } else {
            is_in_policy = statement.head == Some("DEFINE POLICY");
            tree.push(symbol);
        }
    }
    tree
}

fn symbol_of(statement: &Written, member: &OpenMember<'_>) -> DocumentSymbol {
    let what = match statement.head {
        Some(head) if statement.kind != Kind::Dfsdf => head.to_owned(),
        _ => statement.kind.as_str().to_ascii_uppercase(),
    };
    let kind = match statement.head {
        Some("DEFINE POLICY") => SymbolKind::Namespace,
        Some("STRUCTURE" | "RSRCSTRUCTURE" | "DEFINE STRUCTURE" | "CFSTRUCT") => SymbolKind::Struct,
        _ => SymbolKind::Object,
    };
    // Editors refuse a symbol whose name is blank.
    let mut symbol = match statement.name.as_deref().filter(|name| !name.trim().is_empty()) {
        Some(name) => DocumentSymbol {
            detail: Some(what),
            selection_range: member.locator.range(place_of_name(statement, name, member)),
            ..plain_symbol(&excerpt(name), kind, statement.extent, member)
        },
        None => plain_symbol(&what, kind, statement.extent, member),
    };
    // We do not know the statements of this kind of member, so the keywords that we read stand in for them.
    if statement.head.is_none() {
        for &(_, span) in &statement.keywords {
            let first_line = member.text.slice(span.range()).trim().lines().next();
            let Some(written) = first_line.map(|line| excerpt(&without_secrets(line))) else { continue };
            symbol.children.get_or_insert_default().push(plain_symbol(&written, SymbolKind::Property, span, member));
        }
    }
    symbol
}

fn place_of_name(statement: &Written, name: &str, member: &OpenMember<'_>) -> Span {
    let naming = statement.keywords.iter().find(|(keyword, _)| ["NAME", "STRNAME", "SSN"].contains(keyword));
    naming.map_or(statement.extent, |&(_, span)| name_within(span, name, member.project))
}

#[expect(deprecated, reason = "the field must be given, if only as `None`")]
fn plain_symbol(name: &str, kind: SymbolKind, span: Span, member: &OpenMember<'_>) -> DocumentSymbol {
    let (name, range) = (printable(name).into_owned(), member.locator.range(span));
    DocumentSymbol {
        name,
        kind,
        range,
        selection_range: range,
        detail: None,
        tags: None,
        deprecated: None,
        children: None,
    }
}

#[expect(deprecated, reason = "the field must be given, if only as `None`")]
fn flatten(symbols: Vec<DocumentSymbol>, container: Option<&String>, uri: &Uri, list: &mut Vec<SymbolInformation>) {
    for DocumentSymbol { name, kind, range, children, .. } in symbols {
        let base_symbol_information =
            BaseSymbolInformation { name: name.clone(), kind, tags: None, container_name: container.cloned() };
        let location = Location { uri: uri.clone(), range };
        list.push(SymbolInformation { base_symbol_information, location, deprecated: None });
        flatten(children.unwrap_or_default(), Some(&name), uri, list);
    }
}
