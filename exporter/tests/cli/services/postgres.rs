//! The broker's table in a real PostgreSQL, natively and through unixODBC.

use std::os::unix::fs::chown;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::support::*;

const NOBODY: u32 = 65534;
const BACKLOG: &str = "sysplex_broker_jobs state=RESOURCE_ALLOCATION_RECEIVED";

struct Server {
    folder: Folder,
    pki: Pki,
    port: u16,
}

impl Server {
    fn start() -> Self {
        let server = Self { folder: Folder::with(&[]), pki: Pki::new(), port: super::free_port() };
        server.pki.save(&server.folder);
        if rustix::process::getuid().is_root() {
            for name in ["", "key.pem", "cert.pem", "ca.pem"] {
                chown(server.folder.path(name), Some(NOBODY), Some(NOBODY)).unwrap();
            }
        }
        server.run(
            "initdb",
            &[
                "-D",
                "data",
                "-U",
                "admin",
                "--no-sync",
                "--auth-local=trust",
                "--auth-host=scram-sha-256",
                "--locale=C",
            ],
        );
        server.control("start");
        server.sql(&format!(
            "CREATE ROLE prommon LOGIN PASSWORD '{PASSWORD}'; CREATE SCHEMA dwb; GRANT USAGE ON SCHEMA dwb TO prommon;
             CREATE TABLE dwb.job_broker_jobs (job_state numeric(2), job_submit_time timestamp, job_start_time timestamp, job_end_time timestamp, job_jsdl_instance text);
             GRANT SELECT (job_state, job_submit_time, job_start_time, job_end_time) ON dwb.job_broker_jobs TO prommon;
             INSERT INTO dwb.job_broker_jobs VALUES (9, '2026-01-05 09:30', now(), NULL)"
        ));
        server
    }

    /// PostgreSQL refuses to run as root.
    fn program(&self, name: &str) -> Command {
        let mut command = Command::new(Path::new(&std::env::var_os("POSTGRES_BIN").unwrap()).join(name));
        command
            .current_dir(self.folder.path(""))
            .env("PGHOST", self.folder.path(""))
            .env("PGPORT", self.port.to_string())
            .env("PGUSER", "admin")
            .env("PGDATABASE", "postgres");
        if rustix::process::getuid().is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }

    fn run(&self, name: &str, arguments: &[&str]) -> String {
        let output = self.program(name).args(arguments).output().unwrap();
        assert!(
            output.status.success(),
            "{}{}",
            String::from_utf8_lossy(&output.stderr),
            self.folder.read("server.log")
        );
        String::from_utf8(output.stdout).unwrap()
    }

    fn control(&self, action: &str) {
        let options = format!(
            "-c listen_addresses=127.0.0.1 -k {} -c fsync=off -c ssl=on -c ssl_cert_file=../cert.pem -c ssl_key_file=../key.pem",
            self.folder.path("").display()
        );
        self.run("pg_ctl", &["-D", "data", "-l", "server.log", "-m", "fast", "-w", "-o", &options, action]);
    }

    fn sql(&self, statements: &str) -> String {
        self.run("psql", &["-XAtc", statements]).trim().to_owned()
    }

    fn enqueue(&self, jobs: u32) {
        self.sql(&format!("INSERT INTO dwb.job_broker_jobs SELECT 2, now() FROM generate_series(1, {jobs})"));
    }

    /// The lock lasts as long as the process.
    fn lock_table(&self) -> Process {
        let mut psql = self.program("psql");
        psql.args(["-Xc", "LOCK dwb.job_broker_jobs; SELECT pg_sleep(600)"]);
        Process(psql.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
    }

    /// The native transport with verified TLS, and ODBC.
    fn transports(&self) -> [String; 2] {
        let port = self.port;
        let driver = std::env::var("POSTGRES_ODBC_DRIVER").unwrap();
        [
            format!("postgres: 'host=127.0.0.1 port={port} dbname=postgres sslmode=verify-full', ca_file: ca.pem"),
            format!("odbc: 'Driver={driver};Server=127.0.0.1;Port={port};Database=postgres'"),
        ]
    }

    fn site(&self, keys: &str, transport: &str) -> Folder {
        let folder = Folder::configured(
            &[&format!(
                "name: tws, kind: broker, states: {{2: RESOURCE_ALLOCATION_RECEIVED}}, {keys} database: {{user: prommon, password_file: pw, {transport}}}"
            )],
            &[],
        );
        self.pki.save(&folder);
        folder
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.program("pg_ctl").args(["-D", "data", "-m", "immediate", "stop"]).output();
    }
}

#[test]
fn a_backlog_builds_and_drains_through_a_lock_and_a_restart() {
    let server = Server::start();
    for transport in server.transports() {
        let folder = server.site("interval: 50ms, timeout: 3s,", &transport);
        let exporter = folder.serve("--config.file c.yml");
        exporter.wait_for(BACKLOG, &[0.0]).assert(
            "sysplex_broker_oldest_job_submit_timestamp_seconds state=code_9 phase=running",
            &[1_767_605_400.0],
        );
        server.enqueue(3100);
        exporter.wait_for(BACKLOG, &[3100.0]);

        let lock = server.lock_table();
        exporter.wait_for(UP, &[0.0]).assert(BACKLOG, &[3100.0]);
        // The exporter's queries that timed out must not pile up behind the lock.
        let waiting = "SELECT count(*) FROM pg_stat_activity WHERE usename = 'prommon' AND wait_event_type = 'Lock'";
        wait_until(|| server.sql(waiting) == "1");
        server.control("restart");
        drop(lock);

        server.sql("DELETE FROM dwb.job_broker_jobs WHERE job_state = 2");
        exporter.wait_for(BACKLOG, &[0.0]).assert(UP, &[1.0]);
    }
}

#[test]
fn mistakes_are_explained_and_a_wrong_password_is_tried_once() {
    let server = Server::start();
    // The server's log counts on from one transport to the next.
    for (transport, tries_so_far) in server.transports().iter().zip([1, 2]) {
        server
            .site("", &format!("{transport}, columns: {{state: job_condition}}"))
            .assert_fails("has no column job_condition; it has job_state");
        server.site("", &format!("{transport}, table: jobs")).assert_fails("there is no table DWB.jobs");
        // Without TLS, since libpq would answer a refusal over TLS with a second try in clear text.
        let folder = server.site("", &transport.replace("Database=postgres", "Database=postgres;SSLmode=disable"));
        folder.write("pw", "wrong");
        for _ in 0..2 {
            folder.assert_fails("was refused");
        }
        assert_eq!(server.folder.read("server.log").matches("password authentication failed").count(), tries_so_far);
    }
    let folder = server.site("", &server.transports()[0]);
    Pki::new().save(&folder);
    folder.assert_fails("invalid peer certificate");
}

#[test]
fn a_refusal_by_a_directory_counts_but_one_by_pg_hba_does_not() {
    let server = Server::start();
    let folder = server.site("", &server.transports()[0]);
    let authenticate = |method: &str| {
        std::fs::write(server.folder.path("data/postgresql.auto.conf"), "ssl_ca_file = '../ca.pem'\n").unwrap();
        let rules = format!("local all all trust\nhostssl all all 127.0.0.1/32 {method}\n");
        std::fs::write(server.folder.path("data/pg_hba.conf"), rules).unwrap();
        server.control("restart");
    };
    authenticate("reject");
    for _ in 0..2 {
        folder.assert_fails("pg_hba.conf rejects");
    }
    authenticate("cert");
    for _ in 0..2 {
        folder.assert_fails("SQLSTATE 28000");
    }
    // Nothing listens there, which PostgreSQL reports like a wrong password.
    authenticate(&format!("ldap ldapserver=127.0.0.1 ldapport={} ldapprefix=\"cn=\"", super::free_port()));
    for _ in 0..2 {
        folder.assert_fails("was refused");
    }
    assert_eq!(server.folder.read("server.log").matches("LDAP authentication failed").count(), 1);
}

#[test]
fn of_several_hosts_the_next_is_tried_unless_the_password_was_refused() {
    let server = Server::start();
    let closed = super::free_port();
    let with_ports = |first: u16, second: u16| {
        server.site("", &format!("postgres: 'host=127.0.0.1,localhost port={first},{second} dbname=postgres'"))
    };
    with_ports(closed, server.port).once().assert(UP, &[1.0]);
    let folder = with_ports(server.port, closed);
    folder.write("pw", "wrong");
    for _ in 0..2 {
        folder.assert_fails("was refused");
    }
    assert_eq!(server.folder.read("server.log").matches("password authentication failed").count(), 1);
}

#[test]
fn a_million_rows_arrive_as_their_groups_and_a_query_that_does_not_group_is_refused() {
    let server = Server::start();
    server.enqueue(1_000_000);
    for transport in server.transports() {
        server.site("", &transport).once().assert(BACKLOG, &[1e6]);
        let named = "query: \"SELECT 'EXECUTING', count(job_state) FROM dwb.job_broker_jobs\"";
        assert_eq!(server.site("", &format!("{transport}, {named}")).once().values("sysplex_broker_jobs").len(), 14);
        server
            .site("", &format!("{transport}, query: 'SELECT job_state, 1 FROM dwb.job_broker_jobs LIMIT 20000'"))
            .assert_fails("must group by state");
    }
}
