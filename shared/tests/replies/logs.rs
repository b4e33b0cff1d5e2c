//! One display, as each kind of log prints it, with other messages in between.

use sysplex_model::xcf::Displays;

use crate::xcf::DISPLAY;

/// Another message, whose second line looks like a row of the display.
const WARNING: [&str; 2] =
    ["*IXC585E STRUCTURE X IN COUPLING FACILITY C1, 641", " ENTRIES:  IN-USE: 9 TOTAL: 10,  90% FULL"];

const LOGGED: &str = "2026-02-01T23:59:01";

/// [`DISPLAY`] as a log prints it, given how it prints the first line and each later one.
fn as_logged(first_line: impl Fn(&str) -> String, later_line: impl Fn(&str) -> String) -> String {
    let mut lines = DISPLAY.lines();
    let mut log = first_line(lines.next().unwrap());
    for line in lines {
        log.push_str(&later_line(line));
    }
    log
}

/// Asserts that a log gives what the bare display does, and the time at which it was logged.
fn assert_reads_as_bare(log: &str, logged: Option<&str>) {
    let bare = Displays::read(DISPLAY);
    let mut read = Displays::read(log);
    assert_eq!(read.logged.map(|time| time.to_string()).as_deref(), logged);
    for structure in &mut read.structures {
        structure.logged = None;
    }
    assert_eq!(format!("{:?}", read.structures), format!("{:?}", bare.structures), "{log}");
    assert_eq!(read.complete, bare.complete, "{log}");
    assert_eq!(read.unread, bare.unread, "{log}");
}

/// One layout of SYSLOG.
struct Syslog {
    /// The column for printer control, which only printed logs have.
    margin: &'static str,
    date: &'static str,
}

impl Syslog {
    fn first_record(&self, kind: &str, text: &str) -> String {
        format!("{}{kind}0000000 SYSK     {} 23:59:01.20 PROM1    00000090  {text}\n", self.margin, self.date)
    }

    fn later_record(&self, connect_id: u32, text: &str) -> String {
        let blank_fields = " ".repeat(35 + self.date.len());
        format!("{}DR{blank_fields}{connect_id} 00000090  {text}\n", self.margin)
    }
}

#[test]
fn syslog_is_joined_by_connect_id() {
    for syslog in [
        Syslog { margin: "", date: "26032" },
        Syslog { margin: " ", date: "26032" },
        Syslog { margin: " ", date: "2026032" },
    ] {
        let other_messages = [
            syslog.first_record("M ", WARNING[0]),
            syslog.later_record(641, WARNING[1]),
            // It ends in the display's connect id, but has only one line.
            syslog.first_record("N ", "APP001I RECORDS READ: 640"),
        ]
        .concat();
        let log = as_logged(
            |text| syslog.first_record("MR", text),
            |text| format!("{other_messages}{}", syslog.later_record(640, text)),
        );
        assert_reads_as_bare(&log, Some(LOGGED));
    }
}

fn ulog_first_line(text: &str) -> String {
    format!("SYSK       2026032  23:59:01.20             {text}\n")
}

#[test]
fn ulog_has_a_prefix_on_first_lines_only() {
    let other_message = ulog_first_line("IEF403I PAYROLL - STARTED");
    let log = as_logged(ulog_first_line, |text| format!("{other_message}{:43}{text}\n", ""));
    assert_reads_as_bare(&log, Some(LOGGED));
}

#[test]
fn a_job_log_has_a_time_but_no_date() {
    let log = as_logged(|text| format!("23.59.01 STC00017  {text}\n"), |text| format!("   640             {text}\n"));
    assert_reads_as_bare(&log, None);
}

fn sdsf_line(text: &str) -> String {
    format!("RESPONSE=SYSK      {text}\n")
}

#[test]
fn sdsf_names_the_system_on_every_line() {
    assert_reads_as_bare(&as_logged(sdsf_line, sdsf_line), None);
}

#[test]
fn zosmf_ends_lines_with_a_bare_carriage_return() {
    let reply = as_logged(|text| format!(" {text}\r\n"), |text| format!(" {text}\r"));
    assert_reads_as_bare(&reply, None);
}

#[test]
fn a_threshold_warning_is_not_credited_to_the_structure_before_it() {
    let without_trailer = &DISPLAY[..DISPLAY.rfind("EVENT").unwrap()];
    let displays = Displays::read(&format!("{without_trailer}{}\n", WARNING.join("\n")));
    assert_eq!(displays.structure("LOCKS").unwrap().instances[0].entries.used, None);
}
