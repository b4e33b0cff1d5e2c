//! What the editor shows for the text under the mouse.

use gen_lsp_types::{Contents, Hover, MarkupContent, MarkupKind, TextDocumentPositionParams};
use sysplex_model::ims::{self, ELEMENT_BYTES, Ratio};
use sysplex_model::outline::Written;
use sysplex_model::text::{Span, excerpt};
use sysplex_model::{Size, Statement, cfrm};

use super::glossary;
use super::names::{By, Mention, Subject, Thing, subjects_at};
use super::view::{OpenMember, meet};
use super::workspace::Workspace;
use crate::diagnostic::printable;
use crate::project::Project;
use crate::rules::STRMIN_BLOCK_BYTES;

/// In any one list.
const MAX_LINES: usize = 10;

pub(super) fn answer(workspace: &Workspace, params: &TextDocumentPositionParams, markup: &MarkupKind) -> Option<Hover> {
    let members = workspace.member(&params.text_document.uri);
    let first = members.first()?;

    let mut cards: Vec<NameCard> = Vec::new();
    let mut range = None;
    for member in &members {
        let sites = member.project.sites();
        for subject in subjects_at(member.project, &sites, member.cursor(params.position)) {
            range = Some(member.locator.range(subject.at_cursor.span));
            let title = title_of(&subject.at_cursor);
            let card = match cards.iter().position(|card| card.title == title) {
                Some(index) => &mut cards[index],
                None => cards.push_mut(NameCard { title, definitions: Vec::new(), users: Vec::new() }),
            };
            card.add(&subject, member.project);
        }
    }
    let mut paragraphs: Vec<String> = cards.iter().take(MAX_LINES).map(NameCard::text).collect();

    let cursor = first.cursor(params.position);
    for statement in first.statements() {
        if let Some(&(keyword, span)) = statement.keywords.iter().find(|(_, span)| meet(*span, cursor)) {
            range.get_or_insert(first.locator.range(span));
            paragraphs.extend(what_it_comes_to(keyword, span, first));
            paragraphs.extend(about_keyword(&statement, keyword));
            break;
        }
    }
    if paragraphs.is_empty() {
        return None;
    }
    let text = paragraphs.join("\n\n");
    let text = text.lines().map(printable).collect::<Vec<_>>().join("\n");
    let value = if *markup == MarkupKind::Markdown { as_code_block(&text) } else { text };
    Some(Hover { contents: Contents::MarkupContent(MarkupContent { kind: markup.clone(), value }), range })
}

/// Names from the user's files stay text in a block. It also reads better than plain text, which VS Code breaks within
/// words.
fn as_code_block(text: &str) -> String {
    let fence = "`".repeat(3 + text.matches('`').count());
    format!("{fence}text\n{text}\n{fence}")
}

/// What is known of one structure or CF, from either view.
struct NameCard {
    title: String,
    definitions: Vec<String>,
    users: Vec<String>,
}

fn title_of(mention: &Mention<'_>) -> String {
    match mention.thing {
        Thing::Structure => format!("Structure {}", excerpt(&mention.name)),
        Thing::Facility => format!("Coupling facility {}", excerpt(&mention.name)),
    }
}

impl NameCard {
    fn add(&mut self, subject: &Subject<'_>, project: &Project) {
        let line = |mention: &Mention<'_>| format!("{}: {}", project.place(mention.span), describe(mention));
        self.definitions.extend(subject.definitions().into_iter().map(line));
        self.users.extend(subject.uses().map(line));
        for lines in [&mut self.definitions, &mut self.users] {
            let mut seen = foldhash::HashSet::default();
            lines.retain(|line| seen.insert(line.clone()));
        }
    }

    fn text(&self) -> String {
        let definitions = list("Defined at:", &self.definitions, "No policy that was found defines it.");
        let users = list("Used at:", &self.users, "No member that was found uses it.");
        format!("{}\n{definitions}\n{users}", self.title)
    }
}

fn list(heading: &str, lines: &[String], if_empty: &str) -> String {
    if lines.is_empty() {
        return if_empty.to_owned();
    }
    let mut text = heading.to_owned();
    for line in lines.iter().take(MAX_LINES) {
        text += &format!("\n  {line}");
    }
    if lines.len() > MAX_LINES {
        text += &format!("\n  and {} more", lines.len() - MAX_LINES);
    }
    text
}

fn describe(mention: &Mention<'_>) -> String {
    match mention.by {
        By::Definition(policy, statement) => {
            let mut words =
                vec![policy.name().map_or("part of a policy".to_owned(), |name| format!("policy {}", excerpt(name)))];
            words.extend(main_keywords(statement));
            words.join(" ")
        }
        By::List(structure) if mention.thing == Thing::Facility => {
            format!("PREFLIST of {}", excerpt(structure.label()))
        }
        By::List(structure) => format!("EXCLLIST of {}", excerpt(structure.label())),
        By::ProductDefinition(statement) | By::ProductUser(statement) => {
            format!("{} {}", statement.kind(), excerpt(statement.label()))
        }
        By::Member(kind) => kind.as_str().to_ascii_uppercase(),
        By::MqGroup => "a queue sharing group, which always needs it".to_owned(),
    }
}

/// Of a structure or a CF, as `SIZE(64M)`.
fn main_keywords(statement: &Statement) -> Vec<String> {
    let mut words = Vec::new();
    for keyword in ["SIZE", "INITSIZE", "FULLTHRESHOLD", "PREFLIST", "SEQUENCE", "PARTITION", "SITE"] {
        if let Some((value, _)) = statement.spelled(keyword).written() {
            words.push(format!("{keyword}({value})"));
        }
    }
    words
}

fn about_keyword(statement: &Written, keyword: &str) -> Option<String> {
    let syntax = glossary::keywords_of(statement).into_iter().find(|syntax| syntax.name == keyword)?;
    Some(format!("{keyword}: {}", glossary::explain(statement, &syntax)?))
}

/// For the keywords whose value does not speak for itself.
fn what_it_comes_to(keyword: &str, span: Span, member: &OpenMember<'_>) -> Option<String> {
    for group in member.project.file(span).member.ims.iter().flat_map(|member| &member.groups) {
        match group.number(keyword).written() {
            Some((bytes, place)) if place == span && keyword == ims::keys::OBJAVGSZ.name() => {
                return Some(ratio_of(bytes));
            }
            Some((blocks, place)) if place == span && keyword == ims::keys::STRMIN.name() => {
                let size = Size::from_bytes(blocks.saturating_mul(STRMIN_BLOCK_BYTES));
                return Some(format!("{blocks} blocks of 4K are {size}."));
            }
            _ => {}
        }
    }
    // A policy that a job puts together from several files is kept in the job's.
    for policy in member.project.files.iter().flat_map(|file| &file.member.policies) {
        let facilities = policy.facilities().iter().map(|facility| &**facility);
        for statement in facilities.chain(policy.structures().iter().map(|structure| &**structure)) {
            if let Some((size, place)) = statement.size(keyword).written()
                && place == span
            {
                return Some(size_of(keyword, size, statement));
            }
        }
    }
    None
}

fn size_of(keyword: &str, size: Size, statement: &Statement) -> String {
    let mut text = format!("{keyword} is {size}");
    if size.rounded() != size.to_string() {
        text += &format!(" (about {})", size.rounded());
    }
    text += &format!(", or {} bytes.", size.bytes());
    let is_part_of_size = [cfrm::keys::INITSIZE.name(), cfrm::keys::MINSIZE.name()].contains(&keyword);
    if is_part_of_size && let Some(max) = statement.get(cfrm::keys::SIZE).value().filter(|&max| max >= size) {
        text += &format!(" That is {:.0}% of SIZE.", size.share_of(max) * 100.0);
    }
    text
}

fn ratio_of(objavgsz: u64) -> String {
    let Ratio { least, most, .. } = Ratio::of_objavgsz(objavgsz);
    let elements = objavgsz as f64 / ELEMENT_BYTES as f64;
    let mut text = format!(
        "{objavgsz} bytes are {elements:.2} elements of {ELEMENT_BYTES} bytes. \
        CQS rounds up, so the ratio of entries to elements is 1:{least}."
    );
    if most != least {
        text += &format!(" It is 1:{most} if CQS adds its own prefix first, which IBM does not publish.");
    }
    text
}
