//! `--prometheus` against a double on 127.0.0.1: what is sent, and what a bad answer leads to.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use serde_json::{Value, json};

use crate::samples::*;
use crate::support::*;

const SECRET: &str = "made-up-secret";

/// A status and a body, for the request of this number.
type Answer = fn(usize) -> (u16, String);

struct Double {
    url: String,
    /// The head and the body of each.
    requests: Arc<Mutex<Vec<String>>>,
}

impl Double {
    fn start(answer: Answer, tls: Option<Arc<ServerConfig>>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("{}://{}", if tls.is_some() { "https" } else { "http" }, listener.local_addr().unwrap());
        let requests = Arc::new(Mutex::new(Vec::new()));
        let seen = Arc::clone(&requests);
        std::thread::spawn(move || {
            for stream in listener.incoming().map(Result::unwrap) {
                // A client that refuses our certificate ends the exchange early, as it should.
                let _ = match &tls {
                    Some(tls) => {
                        serve(StreamOwned::new(ServerConnection::new(Arc::clone(tls)).unwrap(), stream), answer, &seen)
                    }
                    None => serve(stream, answer, &seen),
                };
            }
        });
        Self { url, requests }
    }
}

fn serve(stream: impl Read + Write, answer: Answer, seen: &Mutex<Vec<String>>) -> std::io::Result<()> {
    let mut reader = BufReader::new(stream);
    let mut request = String::new();
    while reader.read_line(&mut request)? > 2 {}
    let length =
        request.lines().find_map(|line| line.strip_prefix("content-length: ")).map_or(0, |text| text.parse().unwrap());
    reader.by_ref().take(length).read_to_string(&mut request)?;
    let mut seen = seen.lock().unwrap();
    let (status, body) = answer(seen.len());
    seen.push(request);
    let head = format!(
        "HTTP/1.1 {status} X\r\nLocation: /elsewhere\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
        body.len()
    );
    reader.get_mut().write_all((head + &body).as_bytes())?;
    reader.get_mut().flush()
}

/// One series for each sysplex, which will do for any query.
fn series_of(sysplexes: &[&str]) -> Value {
    let series =
        |sysplex| json!({"metric": {"sysplex": sysplex, "structure": "A"}, "values": [[1_767_261_600, "100"]]});
    json!({"status": "success", "data": {"result": sysplexes.iter().map(series).collect::<Value>()}})
}

fn whole(_: usize) -> (u16, String) {
    (200, series_of(&["PLEX1"]).to_string())
}

fn site() -> Folder {
    Folder::with(&[("POL", policy(&sized("A", 100))), ("secret", format!("{SECRET}\r\n"))])
}

#[test]
fn a_server_that_does_not_answer_in_full_gives_an_error_and_no_report() {
    fn partly(key: &str, value: Value) -> (u16, String) {
        let mut answer = series_of(&["PLEX1"]);
        answer[key] = value;
        (200, answer.to_string())
    }
    let cases: [(Answer, &str); 11] = [
        (
            |number| if number == 5 { partly("warnings", json!(["store down"])) } else { whole(0) },
            "only in part (store down)",
        ),
        (|_| partly("isPartial", json!(true)), "only in part"),
        (
            |number| {
                if number == 9 {
                    (503, json!({"status": "error", "error": "query timed out"}).to_string())
                } else {
                    whole(0)
                }
            },
            "query timed out",
        ),
        (|_| (400, json!({"status": "error", "error": format!("bad {SECRET}")}).to_string()), "bad ***"),
        (|_| (200, whole(0).1[..60].to_owned()), "broke off"),
        (|_| (200, "<html>Sign in</html>".to_owned()), "not as the query API does"),
        (|_| (401, format!("no such token: {SECRET}")), "check the token"),
        (|_| (302, String::new()), "redirects are not followed"),
        (|_| (404, String::new()), "without that part"),
        (|_| (200, series_of(&[]).to_string()), "has no samples of structures from"),
        (
            |_| (200, series_of(&["PLEX1", "PLEX2"]).to_string()),
            "several sysplexes, PLEX1 and PLEX2; choose one with --sysplex",
        ),
    ];
    let folder = site();
    for (answer, cause) in cases {
        for command in ["review POL --write-policy NEW", "check POL", "diff POL POL"] {
            let double = Double::start(answer, None);
            let done = folder.run(&format!("{command} --prometheus {} --prometheus-token-file secret", double.url));
            done.assert_refused(cause);
            assert!(
                done.stdout.is_empty() && !done.stderr.contains(SECRET) && !folder.path("NEW").exists(),
                "{}",
                done.stderr
            );
        }
    }
}

#[test]
fn a_server_that_is_not_there_or_a_bad_option_gives_an_error() {
    let closed_port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let url = format!("http://{closed_port}");
    for (arguments, cause) in [
        (url.clone(), "cannot reach it"),
        (closed_port.to_string(), "starts with http://"),
        (format!("http://user:{SECRET}@{closed_port}"), "must not hold a user"),
        (format!("{url}/?token={SECRET}"), "must not have a `?`"),
        (format!("{url} --prometheus-header {SECRET}"), "a name, a colon and a value"),
        (format!("{url} --prometheus-user me"), "needs --prometheus-password-file"),
        (format!("{url} --prometheus-token-file POL"), "must have one line"),
        (format!("{url} --prometheus-ca-file POL"), "holds no certificate"),
        (format!("{url} --range 3years"), "at most 750 days"),
        (format!("{url} --until yesterday"), "expected a date"),
    ] {
        let done = site().run(&format!("review POL --prometheus {arguments}"));
        done.assert_refused(cause);
        assert!(!done.stderr.contains(SECRET), "{}", done.stderr);
    }
}

#[test]
fn every_query_has_the_path_the_headers_and_the_credentials() {
    let basic = "authorization: Basic bWU6bWFkZS11cC1zZWNyZXQ=";
    let bearer = "authorization: Bearer made-up-secret";
    for (arguments, variable, header) in [
        ("--prometheus-token-file secret", "UNUSED", bearer),
        ("", "SYSPLEX_PROMETHEUS_TOKEN", bearer),
        ("--prometheus-user me --prometheus-password-file secret", "UNUSED", basic),
        ("--prometheus-user me", "SYSPLEX_PROMETHEUS_PASSWORD", basic),
    ] {
        let (folder, double) = (site(), Double::start(whole, None));
        let line = format!(
            "review POL --prometheus {}/prometheus/ --prometheus-header X-Scope-OrgID:bank {arguments}",
            double.url
        );
        let done = finish(command(&folder.path(""), &line).env(variable, SECRET));
        assert!(done.code == 0 && !done.stdout.contains(SECRET), "{}", done.stderr);
        let requests = double.requests.lock().unwrap();
        assert_eq!(requests.len(), 20);
        for request in requests.iter() {
            assert!(request.starts_with("POST /prometheus/api/v1/query"), "{request}");
            assert!(request.contains(header) && request.contains("x-scope-orgid: bank"), "{request}");
        }
    }
}

#[test]
fn a_private_authority_is_trusted_only_when_it_is_given() {
    let mut authority = CertificateParams::default();
    authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    authority.distinguished_name.push(DnType::CommonName, "Test authority");
    let authority = CertifiedIssuer::self_signed(authority, KeyPair::generate().unwrap()).unwrap();
    let key = KeyPair::generate().unwrap();
    let certificate = CertificateParams::new(["127.0.0.1".to_owned()]).unwrap().signed_by(&key, &authority).unwrap();
    let config = ServerConfig::builder_with_provider(rustls::crypto::aws_lc_rs::default_provider().into())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![certificate.der().clone()], PrivatePkcs8KeyDer::from(key.serialize_der()).into())
        .unwrap();
    let (folder, double) = (site(), Double::start(whole, Some(Arc::new(config))));
    folder.write("ca.pem", authority.pem());
    let review = format!("review POL --prometheus {}", double.url);
    folder.run(&review).assert_refused("give --prometheus-ca-file");
    assert!(double.requests.lock().unwrap().is_empty());
    assert_eq!(folder.run(&format!("{review} --prometheus-ca-file ca.pem")).code, 0);
}

#[test]
fn the_exporter_serves_every_metric_that_is_asked_for() {
    let (folder, double) = (site(), Double::start(whole, None));
    folder.run(&format!("review POL --prometheus {}", double.url));
    let reference = std::fs::read_to_string(repository().join("docs/metrics.md")).unwrap();
    let queries = percent_encoding::percent_decode_str(&double.requests.lock().unwrap().concat())
        .decode_utf8_lossy()
        .into_owned();
    let metrics: Vec<&str> = queries.split(['(', '{', '[']).filter(|word| word.starts_with("sysplex_")).collect();
    assert!(metrics.len() > 20);
    for metric in metrics {
        assert!(reference.contains(&format!("| `{metric}` |")), "{metric}");
    }
}
