//! The runbook, which is built into the program so that it is there when nothing else is.

use maud::{Markup, PreEscaped, html};
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::Context;
use super::frame::Frame;
use crate::status::Alert;

/// A link to docs/runbook.md, so that the crate's package has it.
const RUNBOOK: &str = include_str!("../../../runbook.md");

pub(in crate::web) fn runbook(context: &Context<'_>) -> String {
    Frame { title: "Runbook", refreshes_at: None }
        .around(html! { div .prose { (render(RUNBOOK, Names::default())) } }, context)
}

/// What stands for `name` in a command about a structure.
#[derive(Clone, Copy, Default)]
pub(super) struct Names<'a> {
    pub(super) in_zos: Option<&'a str>,
    pub(super) in_mq: Option<&'a str>,
}

impl Names<'_> {
    fn put_into(self, command: &str) -> String {
        let mut command = command.to_owned();
        for (start, name) in [
            ("STRNAME=", self.in_zos),
            ("STRUCTURE ", self.in_zos),
            ("CFSTATUS(", self.in_mq),
            ("CFSTRUCT(", self.in_mq),
        ] {
            if let Some(name) = name {
                command = command.replace(&format!("{start}name"), &format!("{start}{name}"));
            }
        }
        command
    }
}

pub(super) fn anchor(alert: Alert) -> String {
    alert.to_string().to_lowercase()
}

/// One alert's entry with its heading.
pub(super) fn entry(alert: Alert, names: Names<'_>) -> Markup {
    let heading = format!("### {alert}\n");
    let (_, rest) = RUNBOOK.split_once(&heading).unwrap_or_default();
    let body = rest.split("\n#").next().unwrap_or_default();
    render(&format!("{heading}{body}"), names)
}

fn render(markdown: &str, names: Names<'_>) -> Markup {
    let mut events = Vec::new();
    // The other pages of the manual are not served, so a link to one becomes its name.
    let mut other_page = None;
    let mut parser = Parser::new(markdown).peekable();
    while let Some(event) = parser.next() {
        match event {
            Event::Start(Tag::Heading { level, classes, attrs, .. }) => {
                let id = match parser.peek() {
                    Some(Event::Text(title)) => Some(title.to_lowercase().replace(' ', "-").into()),
                    _ => None,
                };
                events.push(Event::Start(Tag::Heading { level, id, classes, attrs }));
            }
            Event::Start(Tag::Link { link_type, dest_url, title, id }) => {
                if dest_url.starts_with('#') {
                    let dest_url = format!("runbook{dest_url}").into();
                    events.push(Event::Start(Tag::Link { link_type, dest_url, title, id }));
                } else {
                    other_page = dest_url.split('#').next().map(str::to_owned);
                }
            }
            Event::End(TagEnd::Link) => match other_page.take() {
                Some(page) => events.push(Event::Text(format!(" (docs/{page})").into())),
                None => events.push(event),
            },
            Event::Code(command) => events.push(Event::Code(names.put_into(&command).into())),
            other => events.push(other),
        }
    }
    let mut rendered = String::new();
    // This escapes the text, and so the structure's name.
    pulldown_cmark::html::push_html(&mut rendered, events.into_iter());
    PreEscaped(rendered)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_names_the_structure_as_text_and_links_only_to_what_is_served() {
        let entry = entry(Alert::CFStructureWasFull, Names { in_zos: Some("A<B>"), in_mq: None }).0;
        assert!(entry.starts_with("<h3 id=\"cfstructurewasfull\">CFStructureWasFull</h3>"), "{entry}");
        assert!(entry.contains("<code>D XCF,STR,STRNAME=A&lt;B&gt;</code>"), "{entry}");
        assert!(entry.contains("<code>full</code> (docs/sources.md)"), "{entry}");
        assert_eq!(entry.matches("href").count(), 1);
        assert!(entry.contains("href=\"runbook#cfstructurefull\""), "{entry}");
        assert_eq!(entry.matches("<h").count(), 1);
    }
}
