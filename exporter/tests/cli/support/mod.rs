//! Runs the binary in a temporary folder, and reads what it serves.

mod double;
mod inputs;
mod metrics;
mod pki;

use std::io::{Read, Write};
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

pub(crate) use double::{Answer, Double, Request};
pub(crate) use inputs::*;
pub(crate) use metrics::Metrics;
pub(crate) use pki::Pki;

pub(crate) const UP: &str = "sysplex_exporter_source_up";
pub(crate) const ENTRIES: &str = "sysplex_cf_structure_entries_used";
pub(crate) const FULLNESS: &str = "sysplex_health_fullness_ratio";
pub(crate) const EVENTS: &str = "sysplex_cf_structure_events_total";
pub(crate) const EVENT_TIME: &str = "sysplex_cf_structure_event_timestamp_seconds";
pub(crate) const GAPS: &str = "sysplex_exporter_source_gaps_total";
pub(crate) const PASSWORD: &str = "Tr0ub4dor";

/// Far longer than anything takes. It only keeps a broken test from hanging.
const MAX_WAIT: Duration = Duration::from_mins(1);
const PAUSE: Duration = Duration::from_millis(40);

/// A test's working folder, which is removed when the test ends.
pub(crate) struct Folder(tempfile::TempDir);

/// A run of the binary that has ended.
pub(crate) struct Finished {
    pub(crate) code: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Folder {
    /// A folder with these files, each a name and its text, and with the password in `pw`.
    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, content) in files {
            folder.write(name, content);
        }
        folder.write("pw", PASSWORD);
        folder
    }

    /// The same, with a config of these sources in `c.yml`.
    pub(crate) fn configured(sources: &[&str], files: &[(&str, &str)]) -> Self {
        let folder = Self::with(files);
        folder.configure(sources);
        folder
    }

    /// Each source is the inside of a YAML flow mapping.
    pub(crate) fn configure(&self, sources: &[&str]) {
        let mut config = "sources:\n".to_owned();
        for source in sources {
            config.push_str(&format!("  - {{{source}}}\n"));
        }
        self.write("c.yml", config);
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Replaces the file in one step, so that a running exporter never reads half of it.
    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(".new"), content).unwrap();
        std::fs::set_permissions(self.path(".new"), PermissionsExt::from_mode(0o600)).unwrap();
        std::fs::rename(self.path(".new"), self.path(name)).unwrap();
    }

    pub(crate) fn append(&self, name: &str, text: &str) {
        let mut file = std::fs::File::options().create(true).append(true).open(self.path(name)).unwrap();
        file.write_all(text.as_bytes()).unwrap();
    }

    pub(crate) fn backdate(&self, name: &str, unix_seconds: u64) {
        let time = std::time::UNIX_EPOCH + Duration::from_secs(unix_seconds);
        std::fs::File::open(self.path(name)).unwrap().set_modified(time).unwrap();
    }

    /// Empty if the file is not there yet.
    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// The binary, with its record of refused passwords kept inside this folder.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sysplex-exporter"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).stdin(Stdio::null());
        command.env("XDG_STATE_HOME", self.path("state")).env_remove("STATE_DIRECTORY");
        command
    }

    /// Runs the binary to its end. Fails if it crashes or prints the password.
    pub(crate) fn run(&self, arguments: &str) -> Finished {
        let output = self.command(arguments).output().unwrap();
        let code = output.status.code().unwrap();
        let stdout = String::from_utf8(output.stdout).unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(code <= 2, "{stdout}{stderr}");
        assert!(!stdout.contains(PASSWORD), "{stdout}");
        assert!(!stderr.contains(PASSWORD), "{stderr}");
        Finished { code, stdout, stderr }
    }

    /// Polls the sources of `c.yml` once. All of them must succeed.
    #[track_caller]
    pub(crate) fn once(&self) -> Metrics {
        self.run("--once --config.file c.yml").metrics()
    }

    #[track_caller]
    pub(crate) fn assert_fails(&self, cause: &str) {
        let run = self.run("--once --config.file c.yml");
        assert_eq!(run.code, 1, "{}", run.stderr);
        assert!(run.stderr.contains(cause), "wanted {cause:?} in: {}", run.stderr);
    }

    /// Starts the exporter on a free port, with its log in the file `log`, and waits until it listens.
    pub(crate) fn serve(&self, arguments: &str) -> Exporter<'_> {
        self.serve_by(self.command(arguments))
    }

    /// The same, for a command that a test has prepared.
    pub(crate) fn serve_by(&self, mut command: Command) -> Exporter<'_> {
        let log = std::fs::File::create(self.path("log")).unwrap();
        command.args(["--web.listen-address=127.0.0.1:0", "--log.level=debug"]).stderr(log);
        let process = Process(command.spawn().unwrap());
        let port = eventually(|| listening_port(&self.read("log")));
        Exporter { folder: self, process, port }
    }
}

fn listening_port(log: &str) -> Option<u16> {
    let line = log.lines().find(|line| line.contains("listening"))?;
    let (_, after_host) = line.split_once("127.0.0.1:")?;
    let (port, _) = after_host.split_once('/')?;
    port.parse().ok()
}

pub(crate) fn as_strs(texts: &[String]) -> Vec<&str> {
    texts.iter().map(String::as_str).collect()
}

impl Finished {
    #[track_caller]
    pub(crate) fn metrics(&self) -> Metrics {
        assert_eq!(self.code, 0, "{}", self.stderr);
        Metrics::parse(&self.stdout)
    }
}

/// Killed when the test ends.
pub(crate) struct Process(pub(crate) Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        self.0.wait().unwrap();
    }
}

pub(crate) struct Exporter<'a> {
    folder: &'a Folder,
    pub(crate) process: Process,
    pub(crate) port: u16,
}

pub(crate) struct Response {
    pub(crate) status: u16,
    /// The status line and the headers, in lower case.
    pub(crate) head: String,
    pub(crate) body: Vec<u8>,
}

/// Sends one request, such as `GET /metrics`. `None` if the server does not answer in HTTP.
pub(crate) fn exchange(mut stream: impl Read + Write, request: &str, headers: &str) -> Option<Response> {
    stream.write_all(format!("{request} HTTP/1.0\r\nHost: localhost\r\n{headers}\r\n").as_bytes()).ok()?;
    let mut bytes = Vec::new();
    // A server that refuses a request may reset the connection after its answer.
    _ = stream.read_to_end(&mut bytes);
    let end_of_head = bytes.windows(4).position(|window| window == b"\r\n\r\n")?;
    let body = bytes.split_off(end_of_head + 4);
    let head = String::from_utf8(bytes).ok()?.to_lowercase();
    let status = head.split(' ').nth(1)?.parse().ok()?;
    Some(Response { status, head, body })
}

impl Exporter<'_> {
    pub(crate) fn connect(&self) -> TcpStream {
        TcpStream::connect(("127.0.0.1", self.port)).unwrap()
    }

    pub(crate) fn request(&self, request: &str, headers: &str) -> Response {
        exchange(self.connect(), request, headers).unwrap()
    }

    /// The body at `path`. Fails if the password shows there or in the log.
    pub(crate) fn text(&self, path: &str) -> String {
        let text = String::from_utf8(self.request(&format!("GET {path}"), "").body).unwrap();
        assert!(!text.contains(PASSWORD));
        assert!(!self.folder.read("log").contains(PASSWORD));
        text
    }

    pub(crate) fn metrics(&self) -> Metrics {
        Metrics::parse(&self.text("/metrics"))
    }

    /// Returns the scrape in which the series that `selector` picks have these values.
    #[track_caller]
    pub(crate) fn wait_for(&self, selector: &str, values: &[f64]) -> Metrics {
        let deadline = Instant::now() + MAX_WAIT;
        loop {
            let metrics = self.metrics();
            let found = metrics.values(selector);
            if found == values {
                return metrics;
            }
            assert!(
                Instant::now() < deadline,
                "{selector} is {found:?}, wanted {values:?}\n{}",
                self.folder.read("log")
            );
            std::thread::sleep(PAUSE);
        }
    }

    pub(crate) fn signal(&self, signal: rustix::process::Signal) {
        rustix::process::kill_process(rustix::process::Pid::from_child(&self.process.0), signal).unwrap();
    }

    /// Returns once a source has been polled twice more, so that one whole poll has come after now.
    pub(crate) fn wait_for_a_poll(&self, source: &str) {
        let polls = || self.metrics().values(&format!("sysplex_exporter_source_polls_total source={source}"))[0];
        let before = polls();
        wait_until(|| polls() >= before + 2.0);
    }
}

/// Calls `check` until it gives a value.
#[track_caller]
pub(crate) fn eventually<T>(mut check: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + MAX_WAIT;
    loop {
        if let Some(value) = check() {
            return value;
        }
        assert!(Instant::now() < deadline, "waited in vain");
        std::thread::sleep(PAUSE);
    }
}

#[track_caller]
pub(crate) fn wait_until(mut condition: impl FnMut() -> bool) {
    eventually(|| if condition() { Some(()) } else { None });
}
