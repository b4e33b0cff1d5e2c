//! An HTTPS server that stands in for z/OSMF, RMF or mqweb, and can misbehave on demand.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rustls::{ServerConnection, StreamOwned};

use super::{Folder, Pki};

#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub(crate) method: String,
    pub(crate) path: String,
    headers: Vec<(String, String)>,
    pub(crate) body: String,
    pub(crate) has_certificate: bool,
}

#[derive(Clone)]
pub(crate) enum Answer {
    /// A status, further header lines and a body.
    Http(u16, String, String),
    Slowly(Duration, Box<Answer>),
    /// Bytes as they are, then the end of the connection.
    Raw(&'static str),
    Endless,
    Hang,
    Reset,
}

impl Request {
    pub(crate) fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }
}

impl Answer {
    pub(crate) fn with(status: u16, body: impl ToString) -> Self {
        Self::Http(status, String::new(), body.to_string())
    }

    /// Every way in which a server fails, short of refusing the password.
    pub(crate) fn faults() -> [(Self, &'static str); 8] {
        [
            (Self::with(500, "Error 500: java.lang.NullPointerException"), "HTTP 500"),
            (Self::with(200, "<html>Welcome</html>"), "not"),
            (Self::Http(302, "Location: /elsewhere\r\n".to_owned(), String::new()), "redirects are not followed"),
            (Self::Raw("\x01\x02 junk\r\n\r\n"), "no valid answer"),
            (Self::Raw("HTTP/1.1 200 OK\r\nContent-Length: 900\r\n\r\n{\"cut"), "cannot read the reply"),
            (Self::Raw("HTTP/1.1 200 OK\r\nContent-Length: 67108865\r\n\r\n"), "limit of 64 MiB"),
            (Self::Hang, "timed out"),
            (Self::Reset, "no valid answer"),
        ]
    }
}

pub(crate) struct Double {
    pub(crate) port: u16,
    pki: Pki,
    shared: Arc<Shared>,
}

struct Shared {
    handler: Box<dyn Fn(&Request) -> Answer + Send + Sync>,
    fault: Mutex<Option<Answer>>,
    requests: Mutex<Vec<Request>>,
}

impl Double {
    pub(crate) fn start(handler: impl Fn(&Request) -> Answer + Send + Sync + 'static) -> Self {
        let (listener, pki) = (TcpListener::bind("127.0.0.1:0").unwrap(), Pki::new());
        let shared =
            Arc::new(Shared { handler: Box::new(handler), fault: Mutex::default(), requests: Mutex::default() });
        let (port, tls, state) = (listener.local_addr().unwrap().port(), pki.server(), shared.clone());
        std::thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                let (mut stream, state) =
                    (StreamOwned::new(ServerConnection::new(tls.clone()).unwrap(), socket), state.clone());
                std::thread::spawn(move || while state.exchange(&mut stream).is_some() {});
            }
        });
        Self { port, pki, shared }
    }

    /// The keys of a transport that reaches this server.
    pub(crate) fn endpoint(&self) -> String {
        format!("url: 'https://127.0.0.1:{}', user: PROMMON, password_file: pw, ca_file: ca.pem", self.port)
    }

    /// A folder with this config and the certificates.
    pub(crate) fn site(&self, sources: &[&str]) -> Folder {
        let folder = Folder::configured(sources, &[("other.txt", &super::display(&[("OTHER", 7)]))]);
        self.pki.save(&folder);
        folder
    }

    /// While set, every request gets this answer.
    pub(crate) fn fail(&self, fault: Option<Answer>) {
        *self.shared.fault.lock().unwrap() = fault;
    }

    pub(crate) fn requests(&self) -> Vec<Request> {
        self.shared.requests.lock().unwrap().clone()
    }

    /// Puts a source named `live` through each fault. `series` has `value` while it is well.
    pub(crate) fn assert_survives(
        &self,
        source: &str,
        faults: impl IntoIterator<Item = (Answer, &'static str)>,
        series: &str,
        value: f64,
    ) {
        let folder = self.site(&[
            &format!("name: live, interval: 100ms, timeout: 2s, max_age: 3s, {source}"),
            "name: other, kind: xcf, sysplex: OTHER, file: other.txt",
        ]);
        let exporter = folder.serve("--config.file c.yml");
        let up = format!("{} source=live", super::UP);
        exporter.wait_for(series, &[value]);
        for (index, (fault, cause)) in faults.into_iter().enumerate() {
            self.fail(Some(fault));
            exporter.wait_for(&up, &[0.0]).assert(&format!("{} source=other", super::UP), &[1.0]);
            super::eventually(|| exporter.text("/").contains(cause).then_some(()));
            exporter.wait_for(series, &[]).assert(&format!("{} sysplex=OTHER", super::ENTRIES), &[7.0]);
            self.fail(None);
            if cause.contains("refused") {
                folder.write("pw", format!("changed{index}"));
            }
            exporter.wait_for(series, &[value]).assert(&up, &[1.0]);
        }
        assert!(self.requests().iter().all(|request| request.path != "/elsewhere"));
    }
}

type Stream = StreamOwned<ServerConnection, TcpStream>;

impl Shared {
    /// `None` ends the connection.
    fn exchange(&self, stream: &mut Stream) -> Option<()> {
        let request = read_request(stream)?;
        self.requests.lock().unwrap().push(request.clone());
        let fault = self.fault.lock().unwrap().clone();
        send(fault.unwrap_or_else(|| (self.handler)(&request)), stream)
    }
}

fn send(answer: Answer, stream: &mut Stream) -> Option<()> {
    match answer {
        Answer::Http(status, headers, body) => {
            let head = format!(
                "HTTP/1.1 {status} X\r\nContent-Type: application/json\r\nContent-Length: {}\r\n{headers}\r\n",
                body.len()
            );
            stream.write_all((head + &body).as_bytes()).and_then(|()| stream.flush()).ok()
        }
        Answer::Slowly(delay, answer) => {
            std::thread::sleep(delay);
            send(*answer, stream)
        }
        Answer::Raw(bytes) => stream.write_all(bytes.as_bytes()).and_then(|()| stream.flush()).ok().and(None),
        Answer::Endless => {
            stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n").ok()?;
            (0..4096).try_for_each(|_| stream.write_all(&[b' '; 1 << 16]).ok()).and(None)
        }
        Answer::Hang => stream.read(&mut [0]).ok().and(None),
        Answer::Reset => rustix::net::sockopt::set_socket_linger(&stream.sock, Some(Duration::ZERO)).ok().and(None),
    }
}

fn read_request(stream: &mut Stream) -> Option<Request> {
    let (mut bytes, mut chunk) = (Vec::new(), [0; 4096]);
    loop {
        let length = stream.read(&mut chunk).ok().filter(|&length| length > 0)?;
        bytes.extend(&chunk[..length]);
        let mut headers = [httparse::EMPTY_HEADER; 32];
        let mut head = httparse::Request::new(&mut headers);
        let httparse::Status::Complete(start) = head.parse(&bytes).ok()? else { continue };
        let mut request = Request {
            method: head.method?.to_owned(),
            path: head.path?.to_owned(),
            headers: head
                .headers
                .iter()
                .map(|header| (header.name.to_owned(), String::from_utf8_lossy(header.value).into_owned()))
                .collect(),
            body: String::from_utf8_lossy(&bytes[start..]).into_owned(),
            has_certificate: stream.conn.peer_certificates().is_some(),
        };
        // Zowe CLI sends its one line of JSON in chunks.
        if request.header("transfer-encoding").is_some() {
            if request.body.ends_with("0\r\n\r\n") {
                request.body = request.body.lines().skip(1).step_by(2).collect();
                return Some(request);
            }
        } else if request.body.len()
            >= request.header("content-length").map_or(Some(0), |length| length.parse().ok())?
        {
            return Some(request);
        }
    }
}
