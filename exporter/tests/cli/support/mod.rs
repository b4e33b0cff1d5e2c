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
pub(crate) const PASSWORD: &str = "Tr0ub4dor";

pub(crate) struct Folder(tempfile::TempDir);

pub(crate) struct Done {
    pub(crate) code: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Folder {
    /// With the password in `pw`.
    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().chain(&[("pw", PASSWORD)]).for_each(|(name, content)| folder.write(name, content));
        folder
    }

    pub(crate) fn configured(sources: &[&str], files: &[(&str, &str)]) -> Self {
        let folder = Self::with(files);
        folder.configure(sources);
        folder
    }

    /// Each source is the inside of a YAML flow mapping.
    pub(crate) fn configure(&self, sources: &[&str]) {
        self.write(
            "c.yml",
            format!("sources:\n{}", sources.iter().map(|source| format!("  - {{{source}}}\n")).collect::<String>()),
        );
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(".new"), content).unwrap();
        std::fs::set_permissions(self.path(".new"), PermissionsExt::from_mode(0o600)).unwrap();
        std::fs::rename(self.path(".new"), self.path(name)).unwrap();
    }

    pub(crate) fn backdate(&self, name: &str, unix_seconds: u64) {
        let time = std::time::UNIX_EPOCH + Duration::from_secs(unix_seconds);
        std::fs::File::open(self.path(name)).unwrap().set_modified(time).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sysplex-exporter"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).stdin(Stdio::null());
        command.env("XDG_STATE_HOME", self.path("state")).env_remove("STATE_DIRECTORY");
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Done {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let done =
            Done { code: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) };
        assert!(
            done.code <= 2 && !done.stdout.contains(PASSWORD) && !done.stderr.contains(PASSWORD),
            "{}{}",
            done.stdout,
            done.stderr
        );
        done
    }

    #[track_caller]
    pub(crate) fn once(&self) -> Metrics {
        self.run("--once --config.file c.yml").metrics()
    }

    #[track_caller]
    pub(crate) fn assert_fails(&self, cause: &str) {
        let done = self.run("--once --config.file c.yml");
        assert!(
            done.code == 1 && done.stderr.contains(cause),
            "exit {}, wanted {cause:?} in: {}",
            done.code,
            done.stderr
        );
    }

    pub(crate) fn serve(&self, arguments: &str) -> Exporter<'_> {
        let log = std::fs::File::create(self.path("log")).unwrap();
        let process = Process(
            self.command(arguments)
                .args(["--web.listen-address=127.0.0.1:0", "--log.level=debug"])
                .stderr(log)
                .spawn()
                .unwrap(),
        );
        let port = eventually(|| {
            self.read("log")
                .lines()
                .find(|line| line.contains("listening"))?
                .split("127.0.0.1:")
                .nth(1)?
                .split_once('/')?
                .0
                .parse()
                .ok()
        });
        Exporter { folder: self, process, port }
    }
}

impl Done {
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
    pub(crate) head: String,
    pub(crate) body: Vec<u8>,
}

/// `None` if the server does not answer in HTTP.
pub(crate) fn exchange(mut stream: impl Read + Write, request: &str, headers: &str) -> Option<Response> {
    stream.write_all(format!("{request} HTTP/1.0\r\nHost: localhost\r\n{headers}\r\n").as_bytes()).ok()?;
    let mut bytes = Vec::new();
    _ = stream.read_to_end(&mut bytes);
    let body = bytes.split_off(bytes.windows(4).position(|at| at == b"\r\n\r\n")? + 4);
    let head = String::from_utf8(bytes).ok()?.to_lowercase();
    Some(Response { status: head.get(9..12)?.parse().ok()?, head, body })
}

impl Exporter<'_> {
    pub(crate) fn connect(&self) -> TcpStream {
        TcpStream::connect(("127.0.0.1", self.port)).unwrap()
    }

    pub(crate) fn request(&self, request: &str, headers: &str) -> Response {
        exchange(self.connect(), request, headers).unwrap()
    }

    pub(crate) fn text(&self, path: &str) -> String {
        let text = String::from_utf8(self.request(&format!("GET {path}"), "").body).unwrap();
        assert!(!text.contains(PASSWORD) && !self.folder.read("log").contains(PASSWORD));
        text
    }

    pub(crate) fn metrics(&self) -> Metrics {
        Metrics::parse(&self.text("/metrics"))
    }

    /// Returns the scrape in which the series that `selector` picks have these values.
    #[track_caller]
    pub(crate) fn wait_for(&self, selector: &str, values: &[f64]) -> Metrics {
        let scrape = poll_until(|| Some(self.metrics()).filter(|metrics| metrics.values(selector) == values));
        scrape.unwrap_or_else(|| {
            panic!(
                "{selector} is {:?}, wanted {values:?}\n{}",
                self.metrics().values(selector),
                self.folder.read("log")
            )
        })
    }

    pub(crate) fn signal(&self, signal: rustix::process::Signal) {
        rustix::process::kill_process(rustix::process::Pid::from_child(&self.process.0), signal).unwrap();
    }

    /// Returns once a source has been polled twice more, so that one whole poll has come after now.
    pub(crate) fn wait_for_a_poll(&self, source: &str) {
        let polls = || self.metrics().values(&format!("sysplex_exporter_source_polls_total source={source}"))[0];
        let before = polls();
        eventually(|| (polls() >= before + 2.0).then_some(()));
    }
}

/// The deadline only keeps a broken test from hanging.
fn poll_until<T>(mut check: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + Duration::from_mins(1);
    loop {
        match check() {
            None if Instant::now() < deadline => std::thread::sleep(Duration::from_millis(40)),
            found => return found,
        }
    }
}

#[track_caller]
pub(crate) fn eventually<T>(check: impl FnMut() -> Option<T>) -> T {
    poll_until(check).unwrap()
}
