//! What every page has around its content.

use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use sha2::{Digest, Sha256};

use super::Context;
use crate::printable::printable_lines;
use crate::web::query::Filter;

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

/// Allows that style and that script by their hashes, and requests only to where the page came from.
pub(in crate::web) fn content_security_policy() -> &'static str {
    static POLICY: LazyLock<String> = LazyLock::new(|| {
        let [style, script] = [STYLE, SCRIPT].map(|text| BASE64_STANDARD.encode(Sha256::digest(text)));
        format!(
            "default-src 'none'; style-src 'sha256-{style}'; script-src 'sha256-{script}'; img-src data:; \
             connect-src 'self'; form-action 'self'; base-uri 'none'"
        )
    });
    &POLICY
}

pub(super) struct Frame<'a> {
    pub(super) title: &'a str,
    /// The page's own relative URL without its query, if it is one that refreshes.
    pub(super) refreshes_at: Option<&'static str>,
}

impl Frame<'_> {
    /// A refresh by the script replaces what is inside the elements that have `data-live`.
    pub(super) fn around(&self, content: Markup, context: &Context<'_>) -> String {
        let seconds = if self.refreshes_at.is_some() { context.query.refresh_seconds() } else { 0 };
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    @if let Some(path) = self.refreshes_at.filter(|_| seconds > 0) {
                        // Without the URL, a page that was opened at one of its sections would only scroll there.
                        noscript { meta http-equiv="refresh" content={ (seconds) "; url=" (context.query.url(path)) }; }
                    }
                    link rel="icon" href="data:,";
                    title { (self.title) " · sysplex-exporter" }
                    style { (PreEscaped(STYLE)) }
                }
                body data-refresh=(seconds) {
                    header #top data-live { (self.header(context)) }
                    main {
                        div #lost role="alert" {}
                        @if context.status.moment.is_demo() {
                            p .demo { "This is the demo. All of its data is made up." }
                        }
                        (content)
                    }
                    footer { "sysplex-exporter " (env!("CARGO_PKG_VERSION")) }
                    script { (PreEscaped(SCRIPT)) }
                }
            }
        };
        printable_lines(&page.into_string())
    }

    fn header(&self, context: &Context<'_>) -> Markup {
        let query = context.query;
        html! {
            nav {
                a .home href=(query.with_filter(Filter::default()).url("./")) { "sysplex-exporter" }
                a href="runbook" { "Runbook" }
                a href=(query.with_filter(query.filter.clone()).with_refresh(None).url("api/v1/status")) { "JSON" }
                a href={ "." (context.telemetry_path) } { "Metrics" }
            }
            @if let Some(path) = self.refreshes_at {
                p .quiet {
                    "As of " time #made { (context.now().strftime("%F %T UTC")) } ". "
                    @if query.refresh_seconds() == 0 {
                        strong { "Paused. " } a href=(query.with_refresh(None).url(path)) { "Resume" }
                    } @else {
                        "Refreshes every " (query.refresh_seconds()) " s. "
                        a href=(query.with_refresh(Some(0)).url(path)) { "Pause" }
                    }
                }
            }
        }
    }
}
