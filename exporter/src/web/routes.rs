//! What each path answers.

use bytes::Bytes;
use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::{Method, Request, Response, StatusCode};
use tokio::sync::oneshot;

use super::{Site, page};

/// Two parts, as a snapshot has.
type Reply = Response<[Bytes; 2]>;

pub(super) async fn respond<B>(request: Request<B>, site: &Site) -> Reply {
    let (request, _) = request.into_parts();
    let security = site.security.borrow().clone();
    let mut reply = if security.admits(request.headers.get(header::AUTHORIZATION)).await {
        route(&request.method, request.uri.path(), &request.headers, site).await
    } else {
        with(text(StatusCode::UNAUTHORIZED, "Unauthorized"), header::WWW_AUTHENTICATE, "Basic")
    };
    reply.headers_mut().extend(security.headers.clone());
    reply
}

async fn route(method: &Method, path: &str, headers: &HeaderMap, site: &Site) -> Reply {
    let snapshot = || site.snapshots.borrow().clone();
    match path {
        "/-/reload" if method == Method::POST => reload(site).await,
        "/-/reload" => with(text(StatusCode::METHOD_NOT_ALLOWED, "Use POST."), header::ALLOW, "POST"),
        _ if method != Method::GET && method != Method::HEAD => {
            with(text(StatusCode::METHOD_NOT_ALLOWED, "Use GET."), header::ALLOW, "GET, HEAD")
        }
        _ if path == site.telemetry_path => {
            const EXPOSITION: &str = "text/plain; version=0.0.4; charset=utf-8";
            let reply = match accepts_gzip(headers) {
                true => with(reply(StatusCode::OK, EXPOSITION, snapshot().gzip()), header::CONTENT_ENCODING, "gzip"),
                false => reply(StatusCode::OK, EXPOSITION, snapshot().plain()),
            };
            with(reply, header::VARY, "Accept-Encoding")
        }
        "/" => {
            let page = reply(
                StatusCode::OK,
                "text/html; charset=utf-8",
                [page::render(&snapshot(), &site.telemetry_path, jiff::Timestamp::now()).into(), Bytes::new()],
            );
            with(page, header::CONTENT_SECURITY_POLICY, "default-src 'none'; style-src 'unsafe-inline'; img-src data:")
        }
        "/-/healthy" => text(StatusCode::OK, "Healthy."),
        "/-/ready" if snapshot().is_ready() => text(StatusCode::OK, "Ready."),
        "/-/ready" => text(StatusCode::SERVICE_UNAVAILABLE, "The first polls have not ended."),
        _ => text(StatusCode::NOT_FOUND, "Not found."),
    }
}

async fn reload(site: &Site) -> Reply {
    let (request, outcome) = oneshot::channel();
    match (site.reloads.send(request).await, outcome.await) {
        (Ok(()), Ok(Ok(()))) => text(StatusCode::OK, "Reloaded."),
        (_, Ok(Err(cause))) => text(
            StatusCode::INTERNAL_SERVER_ERROR,
            &format!("The config was refused, and the old one goes on: {cause}"),
        ),
        _ => text(StatusCode::SERVICE_UNAVAILABLE, "The exporter is stopping."),
    }
}

fn accepts_gzip(headers: &HeaderMap) -> bool {
    let mut codings = headers
        .get_all(header::ACCEPT_ENCODING)
        .iter()
        .filter_map(|value| value.to_str().ok())
        .flat_map(|value| value.split(','));
    codings.any(|coding| {
        let (name, quality) = coding.split_once(';').unwrap_or((coding, ""));
        name.trim().eq_ignore_ascii_case("gzip")
            && quality
                .trim()
                .strip_prefix("q=")
                .is_none_or(|quality| quality.parse::<f32>().is_ok_and(|quality| quality > 0.0))
    })
}

fn reply(status: StatusCode, content_type: &'static str, body: [Bytes; 2]) -> Reply {
    let length = body.iter().map(Bytes::len).sum::<usize>();
    let mut reply = Response::new(body);
    *reply.status_mut() = status;
    reply.headers_mut().insert(header::CONTENT_LENGTH, length.into());
    with(with(reply, header::CONTENT_TYPE, content_type), header::X_CONTENT_TYPE_OPTIONS, "nosniff")
}

fn text(status: StatusCode, line: &str) -> Reply {
    reply(status, "text/plain; charset=utf-8", [format!("{line}\n").into(), Bytes::new()])
}

fn with(mut reply: Reply, name: header::HeaderName, value: &'static str) -> Reply {
    reply.headers_mut().insert(name, HeaderValue::from_static(value));
    reply
}
