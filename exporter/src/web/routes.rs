//! What each path answers.

use std::sync::Arc;

use bytes::Bytes;
use hyper::header::{self, HeaderMap, HeaderName, HeaderValue};
use hyper::{Method, Request, Response, StatusCode, Uri};
use jiff::Timestamp;
use tokio::sync::oneshot;

use super::query::Query;
use super::status_routes::{self, Answer, StatusRoute};
use super::{ReloadOutcome, WebState, page};
use crate::memory::PAGES;
use crate::publish::Snapshot;
use crate::status::Moment;

const HTML: &str = "text/html; charset=utf-8";

/// The body comes in parts, as a snapshot does.
type Reply = Response<Vec<Bytes>>;

pub(super) async fn respond<B>(request: Request<B>, state: &WebState) -> Reply {
    let (request, _) = request.into_parts();
    let security = state.security.borrow().clone();
    let mut reply = if security.admits(request.headers.get(header::AUTHORIZATION)).await {
        route(&request.method, &request.uri, &request.headers, state).await
    } else {
        with_header(text(StatusCode::UNAUTHORIZED, "Unauthorized"), header::WWW_AUTHENTICATE, "Basic")
    };
    reply.headers_mut().extend(security.headers.clone());
    reply
}

async fn route(method: &Method, uri: &Uri, headers: &HeaderMap, state: &WebState) -> Reply {
    let path = uri.path();
    if path == "/-/reload" {
        if method != Method::POST {
            return with_header(text(StatusCode::METHOD_NOT_ALLOWED, "Use POST."), header::ALLOW, "POST");
        }
        return reload(state).await;
    }
    if method != Method::GET && method != Method::HEAD {
        return with_header(text(StatusCode::METHOD_NOT_ALLOWED, "Use GET."), header::ALLOW, "GET, HEAD");
    }

    if path == state.telemetry_path {
        return metrics(&state.snapshots.borrow(), headers);
    }
    if let Some(route) = StatusRoute::of(path) {
        return status(route, uri.query().unwrap_or_default(), state).await;
    }
    match path {
        "/-/healthy" => text(StatusCode::OK, "Healthy."),
        "/-/ready" if state.snapshots.borrow().is_ready() => text(StatusCode::OK, "Ready."),
        "/-/ready" => text(StatusCode::SERVICE_UNAVAILABLE, "The first polls have not ended."),
        _ => text(StatusCode::NOT_FOUND, "Not found."),
    }
}

fn metrics(snapshot: &Snapshot, headers: &HeaderMap) -> Reply {
    const CONTENT_TYPE: &str = "text/plain; version=0.0.4; charset=utf-8";
    let reply = if accepts_gzip(headers) {
        with_header(reply(StatusCode::OK, CONTENT_TYPE, snapshot.gzip()), header::CONTENT_ENCODING, "gzip")
    } else {
        reply(StatusCode::OK, CONTENT_TYPE, snapshot.plain())
    };
    with_header(reply, header::VARY, "Accept-Encoding")
}

async fn status(route: StatusRoute, query: &str, state: &WebState) -> Reply {
    let query = match Query::parse(query) {
        Ok(query) => query,
        Err(error) => return text(StatusCode::BAD_REQUEST, &format!("{error:#}")),
    };
    let turn = Arc::clone(&state.page_turn).lock_owned().await;
    let (snapshots, history, telemetry_path) =
        (state.snapshots.clone(), state.history.clone(), state.telemetry_path.clone());
    let making = PAGES.run_in_background(move || {
        let _turn = turn;
        let history = history.lock();
        // Not the whole snapshot, or the text of the metrics would stay in memory until the page is done.
        let (states, reload_error) = {
            let snapshot = snapshots.borrow();
            (snapshot.states.clone(), snapshot.reload_error.clone())
        };
        let moment = Moment { states: &states, reload_error: reload_error.as_deref(), now: Timestamp::now() };
        status_routes::answer(route, &query, moment, &history, &telemetry_path)
    });
    let mut reply = match making.await {
        Ok(Answer::Page(html)) => reply(StatusCode::OK, HTML, vec![html.into()]),
        Ok(Answer::NotFound(html)) => reply(StatusCode::NOT_FOUND, HTML, vec![html.into()]),
        Ok(Answer::Json(json)) => reply(StatusCode::OK, "application/json", vec![json.into()]),
        Err(error) => {
            tracing::error!(error = format!("{error:#}"), "cannot make the status page");
            text(StatusCode::INTERNAL_SERVER_ERROR, "The page could not be made. The log has the reason.")
        }
    };
    reply = with_header(reply, header::CONTENT_SECURITY_POLICY, page::content_security_policy());
    with_header(reply, header::CACHE_CONTROL, "no-store")
}

async fn reload(state: &WebState) -> Reply {
    let (request, outcome) = oneshot::channel();
    // If the supervisor is gone, the request is dropped, and waiting for its outcome fails.
    _ = state.reloads.send(request).await;
    match outcome.await {
        Ok(ReloadOutcome::Reloaded) => text(StatusCode::OK, "Reloaded."),
        Ok(ReloadOutcome::Refused(cause)) => {
            let message = format!("The config was refused, and the old one goes on: {cause}");
            text(StatusCode::INTERNAL_SERVER_ERROR, &message)
        }
        Err(_) => text(StatusCode::SERVICE_UNAVAILABLE, "The exporter is stopping."),
    }
}

fn accepts_gzip(headers: &HeaderMap) -> bool {
    let lists = headers.get_all(header::ACCEPT_ENCODING).iter().filter_map(|value| value.to_str().ok());
    lists.flat_map(|list| list.split(',')).any(is_wanted_gzip)
}

/// `gzip` and `gzip;q=0.5` ask for gzip, and `gzip;q=0` refuses it.
fn is_wanted_gzip(coding: &str) -> bool {
    let (name, parameter) = coding.split_once(';').unwrap_or((coding, ""));
    if !name.trim().eq_ignore_ascii_case("gzip") {
        return false;
    }
    match parameter.trim().strip_prefix("q=") {
        Some(quality) => quality.parse::<f32>().is_ok_and(|quality| quality > 0.0),
        None => true,
    }
}

fn reply(status: StatusCode, content_type: &'static str, body: Vec<Bytes>) -> Reply {
    let length: usize = body.iter().map(Bytes::len).sum();
    let mut reply = Response::new(body);
    *reply.status_mut() = status;
    let headers = reply.headers_mut();
    headers.insert(header::CONTENT_LENGTH, length.into());
    headers.insert(header::CONTENT_TYPE, HeaderValue::from_static(content_type));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    reply
}

fn text(status: StatusCode, line: &str) -> Reply {
    reply(status, "text/plain; charset=utf-8", vec![format!("{line}\n").into()])
}

fn with_header(mut reply: Reply, name: HeaderName, value: &'static str) -> Reply {
    reply.headers_mut().insert(name, HeaderValue::from_static(value));
    reply
}
