//! Go to definition, and find references.

use gen_lsp_types::{Location, ReferenceParams, TextDocumentPositionParams};
use sysplex_model::text::Span;

use super::names::{By, Subject, subjects_at};
use super::workspace::Workspace;

pub(super) fn definitions(workspace: &Workspace, params: &TextDocumentPositionParams) -> Vec<Location> {
    locations(workspace, params, |subject| {
        let mut spans = Vec::new();
        // A queue's or a log stream's structure is defined twice: for its product, and in the policy.
        if let By::ProductUser(_) = subject.at_cursor.by {
            let of_product = subject.uses().filter(|mention| matches!(mention.by, By::ProductDefinition(_)));
            spans.extend(of_product.map(|mention| mention.span));
        }
        spans.extend(subject.definitions().iter().map(|mention| mention.span));
        spans
    })
}

pub(super) fn references(workspace: &Workspace, params: &ReferenceParams) -> Vec<Location> {
    locations(workspace, &params.text_document_position_params, |subject| {
        if params.context.include_declaration {
            subject.mentions.iter().map(|mention| mention.span).collect()
        } else {
            subject.uses().map(|mention| mention.span).collect()
        }
    })
}

/// The places that `pick` chooses for each name under the cursor, each once.
fn locations(
    workspace: &Workspace,
    params: &TextDocumentPositionParams,
    pick: impl Fn(&Subject<'_>) -> Vec<Span>,
) -> Vec<Location> {
    let mut locations = Vec::new();
    for member in workspace.member(&params.text_document.uri) {
        let sites = member.project.sites();
        for subject in subjects_at(member.project, &sites, member.cursor(params.position)) {
            locations.extend(pick(&subject).into_iter().filter_map(|span| member.locator.location(span)));
        }
    }
    let mut seen = foldhash::HashSet::default();
    locations.retain(|location| seen.insert(location.clone()));
    locations
}
