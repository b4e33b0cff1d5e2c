//! What each path answers.

use bytes::Bytes;
use hyper::header::{self, HeaderMap, HeaderName, HeaderValue};
use hyper::{Method, Request, Response, StatusCode};
use jiff::Timestamp;
use tokio::sync::oneshot;

use super::{ReloadOutcome, WebState, page};
use crate::publish::Snapshot;

/// The body comes in parts, as a snapshot does.
type Reply = Response<Vec<Bytes>>;

pub(super) async fn respond<B>(request: Request<B>, state: &WebState) -> Reply {
    let (request, _) = request.into_parts();
    let security = state.security.borrow().clone();
    let mut reply = if security.admits(request.headers.get(header::AUTHORIZATION)).await {
        route(&request.method, request.uri.path(), &request.headers, state).await
    } else {
        with_header(text(StatusCode::UNAUTHORIZED, "Unauthorized"), header::WWW_AUTHENTICATE, "Basic")
    };
    reply.headers_mut().extend(security.headers.clone());
    reply
}

async fn route(method: &Method, path: &str, headers: &HeaderMap, state: &WebState) -> Reply {
    if path == "/-/reload" {
        if method != Method::POST {
            return with_header(text(StatusCode::METHOD_NOT_ALLOWED, "Use POST."), header::ALLOW, "POST");
        }
        return reload(state).await;
    }
    if method != Method::GET && method != Method::HEAD {
        return with_header(text(StatusCode::METHOD_NOT_ALLOWED, "Use GET."), header::ALLOW, "GET, HEAD");
    }

    let snapshot = state.snapshots.borrow().clone();
    if path == state.telemetry_path {
        return metrics(&snapshot, headers);
    }
    match path {
        "/" => status_page(&snapshot, &state.telemetry_path),
        "/-/healthy" => text(StatusCode::OK, "Healthy."),
        "/-/ready" if snapshot.is_ready() => text(StatusCode::OK, "Ready."),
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

fn status_page(snapshot: &Snapshot, telemetry_path: &str) -> Reply {
    let page = page::render(snapshot, telemetry_path, Timestamp::now());
    let reply = reply(StatusCode::OK, "text/html; charset=utf-8", vec![page.into()]);
    with_header(reply, header::CONTENT_SECURITY_POLICY, "default-src 'none'; style-src 'unsafe-inline'; img-src data:")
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
