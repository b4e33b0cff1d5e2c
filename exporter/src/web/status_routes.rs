//! The routes that show the status: the pages, and the same as JSON.

use anyhow::Result;

use super::json;
use super::page::{self, Context};
pub(crate) use super::query::Query;
use super::selection::Selection;
use crate::status::{History, Moment, Status, Views};

/// The pages are all at one depth, so that their relative links work under any prefix.
#[derive(Clone, Copy)]
pub(crate) enum StatusRoute {
    Overview,
    Structure,
    Runbook,
    Json,
}

impl StatusRoute {
    pub(crate) fn of(path: &str) -> Option<Self> {
        match path {
            "/" => Some(Self::Overview),
            "/structure" => Some(Self::Structure),
            "/runbook" => Some(Self::Runbook),
            "/api/v1/status" => Some(Self::Json),
            _ => None,
        }
    }
}

pub(crate) enum Answer {
    Page(String),
    /// A page that says so.
    NotFound(String),
    Json(String),
}

pub(crate) fn answer(
    route: StatusRoute,
    query: &Query,
    moment: Moment<'_>,
    history: &History,
    telemetry_path: &str,
) -> Result<Answer> {
    let views = Views::of(moment);
    let status = Status::of(moment, &views, history);
    let context = Context { status: &status, query, telemetry_path };
    Ok(match route {
        StatusRoute::Overview => Answer::Page(page::overview(&context, &Selection::of(&status, &query.filter))),
        StatusRoute::Structure => match page::structure(&context) {
            Some(html) => Answer::Page(html),
            None => Answer::NotFound(page::no_such_structure(&context)),
        },
        StatusRoute::Runbook => Answer::Page(page::runbook(&context)),
        StatusRoute::Json => Answer::Json(json::render(&status, &Selection::of(&status, &query.filter))?),
    })
}
