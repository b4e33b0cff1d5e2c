//! What a URL asks of the status page, and the URLs that the page links to.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use sysplex_model::text::{excerpt, matches_generic};

const DEFAULT_REFRESH_SECONDS: u16 = 15;
/// Ends the name of the parameter that turns the pages of a list, as in `structures-page=2`.
const PAGE_SUFFIX: &str = "-page";

#[derive(Clone, Default)]
pub(crate) struct Query {
    pub(super) filter: Filter,
    /// The seconds between refreshes, if the URL gives them.
    pub(super) refresh: Option<u16>,
    /// By list. The first page is 1.
    pages: BTreeMap<String, usize>,
}

/// An empty field lets everything through.
#[derive(Clone, Default)]
pub(super) struct Filter {
    pub(super) name: String,
    pub(super) sysplex: String,
    pub(super) exploiter: String,
}

impl Query {
    /// Other parameters are ignored, since proxies and chat programs add their own.
    pub(crate) fn parse(query: &str) -> Result<Self> {
        let mut parsed = Self::default();
        for (key, value) in form_urlencoded::parse(query.as_bytes()) {
            let not_a_number = || format!("The parameter {} is not a number that fits", excerpt(&key));
            match &*key {
                "name" => value.trim().clone_into(&mut parsed.filter.name),
                "sysplex" => parsed.filter.sysplex = value.into_owned(),
                "exploiter" => parsed.filter.exploiter = value.into_owned(),
                "refresh" => parsed.refresh = Some(value.parse().with_context(not_a_number)?),
                _ => {
                    if let Some(list) = key.strip_suffix(PAGE_SUFFIX) {
                        parsed.pages.insert(list.to_owned(), value.parse().with_context(not_a_number)?);
                    }
                }
            }
        }
        Ok(parsed)
    }

    /// 0 for never.
    pub(super) fn refresh_seconds(&self) -> u16 {
        self.refresh.unwrap_or(DEFAULT_REFRESH_SECONDS)
    }

    pub(super) fn page_of(&self, list: &str) -> usize {
        self.pages.get(list).copied().unwrap_or(1)
    }

    /// The same view, with another page of one list.
    pub(super) fn with_page(&self, list: &str, page: usize) -> Self {
        Self { pages: BTreeMap::from([(list.to_owned(), page)]), ..self.clone() }
    }

    pub(super) fn with_refresh(&self, refresh: Option<u16>) -> Self {
        Self { refresh, ..self.clone() }
    }

    pub(super) fn with_filter(&self, filter: Filter) -> Self {
        Self { filter, refresh: self.refresh, pages: BTreeMap::new() }
    }

    /// `path` is relative, such as `./` or `structure`.
    pub(super) fn url(&self, path: &str) -> String {
        let Filter { name, sysplex, exploiter } = &self.filter;
        let mut pairs = form_urlencoded::Serializer::new(String::new());
        for (key, value) in [("sysplex", sysplex), ("name", name), ("exploiter", exploiter)] {
            if !value.is_empty() {
                pairs.append_pair(key, value);
            }
        }
        if let Some(seconds) = self.refresh {
            pairs.append_pair("refresh", &seconds.to_string());
        }
        for (list, page) in &self.pages {
            pairs.append_pair(&format!("{list}{PAGE_SUFFIX}"), &page.to_string());
        }
        match pairs.finish() {
            query if query.is_empty() => path.to_owned(),
            query => format!("{path}?{query}"),
        }
    }
}

impl Filter {
    pub(super) fn is_empty(&self) -> bool {
        self.name.is_empty() && self.sysplex.is_empty() && self.exploiter.is_empty()
    }

    /// Any part of the name in either case, or its start and `*`, as in a display command.
    pub(super) fn allows_name(&self, name: &str) -> bool {
        if self.name.is_empty() {
            return true;
        }
        let (wanted, name) = (self.name.to_uppercase(), name.to_uppercase());
        name.contains(&wanted) || matches_generic(&wanted, &name)
    }

    pub(super) fn allows_sysplex(&self, sysplex: &str) -> bool {
        self.sysplex.is_empty() || self.sysplex.eq_ignore_ascii_case(sysplex)
    }

    pub(super) fn allows_exploiter(&self, exploiter: &str) -> bool {
        self.exploiter.is_empty() || self.exploiter.eq_ignore_ascii_case(exploiter)
    }
}
