//! One display, as each kind of log prints it, with other messages in between.

use sysplex_model::xcf::Displays;

use crate::xcf::DISPLAY;

const WARNING: [&str; 2] =
    ["*IXC585E STRUCTURE X IN COUPLING FACILITY C1, 641", " ENTRIES:  IN-USE: 9 TOTAL: 10,  90% FULL"];

fn assert_reads_as_bare(
    first: impl Fn(&str) -> String,
    later: impl Fn(&str) -> String,
    noise: &str,
    logged: Option<&str>,
) {
    let mut lines = DISPLAY.lines();
    let text = first(lines.next().unwrap()) + &lines.map(|line| format!("{noise}{}", later(line))).collect::<String>();
    let (mut read, bare) = (Displays::read(&text), Displays::read(DISPLAY));
    assert_eq!(read.logged.map(|time| time.to_string()).as_deref(), logged);
    read.structures.iter_mut().for_each(|structure| structure.logged = None);
    assert_eq!(
        format!("{:?}", (read.structures, read.complete, read.unread)),
        format!("{:?}", (bare.structures, bare.complete, bare.unread)),
        "{text}"
    );
}

#[test]
fn syslog_is_joined_by_connect_id() {
    for (margin, date) in [("", "26032"), (" ", "26032"), (" ", "2026032")] {
        let first = |kind: &str, text: &str| {
            format!("{margin}{kind}0000000 SYSK     {date} 23:59:01.20 PROM1    00000090  {text}\n")
        };
        let later = |id: u32, text: &str| format!("{margin}DR{}{id} 00000090  {text}\n", " ".repeat(35 + date.len()));
        let noise =
            [first("M ", WARNING[0]), later(641, WARNING[1]), first("N ", "APP001I RECORDS READ: 640")].concat();
        assert_reads_as_bare(|text| first("MR", text), |text| later(640, text), &noise, Some("2026-02-01T23:59:01"));
    }
}

#[test]
fn ulog_has_a_prefix_on_first_lines_only() {
    let first = |text: &str| format!("SYSK       2026032  23:59:01.20             {text}\n");
    assert_reads_as_bare(
        first,
        |text| format!("{:43}{text}\n", ""),
        &first("IEF403I PAYROLL - STARTED"),
        Some("2026-02-01T23:59:01"),
    );
}

#[test]
fn job_logs_sdsf_and_zosmf_have_prefixes_of_their_own() {
    assert_reads_as_bare(
        |text| format!("23.59.01 STC00017  {text}\n"),
        |text| format!("   640             {text}\n"),
        "",
        None,
    );
    let response = |text: &str| format!("RESPONSE=SYSK      {text}\n");
    assert_reads_as_bare(response, response, "", None);
    assert_reads_as_bare(|text| format!(" {text}\r\n"), |text| format!(" {text}\r"), "", None);
}

#[test]
fn a_threshold_warning_is_not_credited_to_the_structure_before_it() {
    let text = format!("{}{}\n", &DISPLAY[..DISPLAY.rfind("EVENT").unwrap()], WARNING.join("\n"));
    assert_eq!(Displays::read(&text).structure("LOCKS").unwrap().instances[0].entries.used, None);
}
