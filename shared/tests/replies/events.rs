//! The events in a log, however it is cut into pieces.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use sysplex_model::events::{Event, EventReader, Events};

/// The lines of two warnings are mixed with each other's and with those of other messages. The second has its connect
/// id on a record of its own, and no record that marks its end.
const LOG: &str = "\
N 4000000 SYSK     26032 23:59:00.10 JOB00042 00000090  $HASP373 LEDGER   STARTED
M 4040000 SYSK     26032 23:59:01.20          00000090 *IXC585E STRUCTURE LEDGER#1 IN COUPLING FACILITY CFX, 641
D                                         641 00000090  PHYSICAL STRUCTURE VERSION E1000000 00000007,
M 4040000 SYSL     26032 23:59:02.00          00000090 *IXC585E STRUCTURE LOCK$2 IN COUPLING FACILITY CFY,
S                                                       077
D                                         641 00000090  IS AT OR ABOVE STRUCTURE FULL MONITORING THRESHOLD OF  80%.
D                                         077 00000090  PHYSICAL STRUCTURE VERSION E1000000 00000008,
MR0000000 SYSK     26032 23:59:02.50 PROM1    00000090  IXC360I  23.59.02  DISPLAY XCF 642
E                                         642 00000090  ENTRIES:  IN-USE:    1 TOTAL:    100,   1% FULL
D                                         641 00000090  ENTRIES:  IN-USE:  850 TOTAL:   1000,  85% FULL
D                                         077 00000090  IS AT OR ABOVE STRUCTURE FULL MONITORING THRESHOLD OF  70%.
D                                         077 00000090  ENTRIES:  IN-USE:   75 TOTAL:    100,  75% FULL
E                                         641 00000090  ELEMENTS: IN-USE: 4000 TOTAL:   4000, 100% FULL
N 4000000 SYSK     26032 23:59:03.00 STC00007 00000090  CQS0261I CQS CQSK COMPLETED OVERFLOW THRESHOLD PHASE 2 FOR STRUCTURE EMHQ1
N 4000000 SYSK     26032 23:59:04.00 JOB00042 00000090  $HASP395 LEDGER   ENDED
";

const EVENTS_IN_LOG: [&str; 4] =
    ["full LEDGER#1", "over_threshold LEDGER#1 at 100%", "over_threshold LOCK$2 at 75%", "overflow_started EMHQ1"];

fn describe(events: &[Event]) -> Vec<String> {
    let mut lines = Vec::new();
    for event in events {
        let mut line = format!("{} {}", event.kind.as_str(), event.structure.as_deref().unwrap_or("(admin)"));
        if let Some(structure) = &event.usage {
            line += &format!(" at {:.0}%", 100.0 * structure.fullness(structure.primary().unwrap()).unwrap());
        }
        lines.push(line);
    }
    lines
}

/// All that the log has said after each of these pieces.
fn after_each<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> Vec<Vec<Event>> {
    let mut reader = EventReader::default();
    let mut ended = Vec::new();
    let mut said = Vec::new();
    for piece in pieces {
        ended.extend(reader.add(piece, None).unwrap().events);
        said.push([ended.clone(), reader.pending()].concat());
    }
    said
}

fn read(log: &str) -> Vec<String> {
    describe(&after_each([log.as_bytes()])[0])
}

#[test]
fn each_message_gives_its_event() {
    for (text, wanted) in [
        (
            "IXC586I STRUCTURE A IN COUPLING FACILITY C1,\r IS NOW BELOW STRUCTURE FULL MONITORING THRESHOLD.",
            "under_threshold A",
        ),
        (
            "IXC531I SETXCF START ALTER REQUEST FOR STRUCTURE A REJECTED.\r REASON: REBUILD IN PROGRESS",
            "alter_failed A",
        ),
        ("IXC532I REQUEST TO ALTER STRUCTURE A ENDED.\r STRUCTURE FAILED.", "alter_failed A"),
        ("IXC533I SETXCF REQUEST TO ALTER STRUCTURE A\r COMPLETED. TARGET ATTAINED.", "altered A"),
        ("IXC589I AUTOMATIC ALTER PROCESSING FOR STRUCTURE A ENDED. REBUILD STARTED", "alter_failed A"),
        (
            "IXC590I AUTOMATIC ALTER PROCESSING FOR STRUCTURE A\r\n COMPLETED. TARGET NOT\r\n ATTAINED.",
            "alter_failed A",
        ),
        ("IXC521I SYSTEM-MANAGED REBUILD FOR STRUCTURE A\r HAS BEEN STARTED", "rebuild_started A"),
        ("IXC521I REBUILD FOR STRUCTURE A\r HAS BEEN STOPPED", "rebuild_ended A"),
        (
            "*IXG316E STRUCTURE ENTRY CONSUMPTION OF 91%\r IS AT OR ABOVE THE ENTRY THRESHOLD OF 90%\r FOR STRUCTURE A",
            "over_threshold A",
        ),
        (
            "*IXG317E LOGSTREAM PRIMARY STORAGE CONSUMPTION OF 95%\r IS AT OR ABOVE THE IMMINENT THRESHOLD OF 93%\r FOR LOGSTREAM L.M, IN STRUCTURE A",
            "over_threshold A",
        ),
        (
            "*IXG318E LOGSTREAM PRIMARY STORAGE CONSUMPTION HAS REACHED 100% IN USE\r FOR LOGSTREAM L.M, IN STRUCTURE A",
            "full A",
        ),
        (
            " IXG319I LOGSTREAM PRIMARY STORAGE FULL CONDITION RELIEVED\r FOR LOGSTREAM L.M, IN STRUCTURE A",
            "under_threshold A",
        ),
        ("+CQS0205E STRUCTURE A IS FULL CQSKCQS", "full A"),
        ("CQS0206I CQS A 20 BELOW THRESHOLD LIMIT", "under_threshold A"),
        ("CQS0262I CQS CQSK TERMINATED OVERFLOW MODE FOR STRUCTURE A", "overflow_ended A"),
        ("CQS0264I CQS CQSK TERMINATED OVERFLOW THRESHOLD PROCESSING, ALTER SUCCESSFUL FOR STRUCTURE A", "altered A"),
        ("CSQE038E +MQK1 Admin structure is full", "full (admin)"),
    ] {
        let found = Events::of_message(text);
        assert_eq!(describe(&found.events), [wanted], "{text}");
        assert_eq!(found.unread.count, 0, "{text}");
    }
}

#[test]
fn what_only_looks_like_an_event_is_none() {
    for text in [
        "CQS0260I CQS CQSK STARTED OVERFLOW THRESHOLD PHASE 1 FOR STRUCTURE A",
        "IXC531I SETXCF STOP ALTER REQUEST FOR STRUCTURE A REJECTED.",
        "IXC534I SETXCF REQUEST TO ALTER STRUCTURE A COMPLETED. TARGET ATTAINED.",
        "IXG318E LOGSTREAM PRIMARY STORAGE CONSUMPTION HAS REACHED 100% IN USE\r FOR LOGSTREAM ON.DISK",
        "AUTO001I SAW CQS0205E STRUCTURE A IS FULL",
        "",
    ] {
        let found = Events::of_message(text);
        assert_eq!((found.events.len(), found.unread.count), (0, 0), "{text}");
    }
}

#[test]
fn a_known_id_with_an_unknown_text_is_reported() {
    let found = Events::of_message("CQS0205E NO ROOM IN EMHQ1");
    assert!(found.events.is_empty());
    assert_eq!(found.unread.examples, ["line 1: not understood: CQS0205E NO ROOM IN EMHQ1"]);
}

#[test]
fn a_warning_whose_rows_cannot_be_trusted_is_an_event_without_counts() {
    let start =
        "IXC585E STRUCTURE A IN COUPLING FACILITY C1,\r IS AT OR ABOVE STRUCTURE FULL MONITORING THRESHOLD OF 80%.\r";
    for rows in [
        // The row of the pool that is at 80% is missing.
        "ENTRIES: IN-USE: 10 TOTAL: 100, 10% FULL",
        "ENTRIES: IN-USE: 85 TOTAL: 100, 85% FULL\r ELEMENTS: IN-USE: 9 TOTAL: 100, 99% FULL",
    ] {
        let found = Events::of_message(&format!("{start}{rows}"));
        assert_eq!(describe(&found.events), ["over_threshold A"]);
        assert_eq!(found.unread.count, 1);
    }
}

#[test]
fn mixed_lines_are_sorted_by_their_connect_ids() {
    let events = after_each([LOG.as_bytes()]).remove(0);
    assert_eq!(describe(&events), EVENTS_IN_LOG);
    assert_eq!(events[0].logged.unwrap().to_string(), "2026-02-01T23:59:01");
    assert_eq!(events[2].instance.as_deref(), Some("CFY E1000000 00000008"));
}

#[test]
fn a_log_that_comes_a_byte_at_a_time_never_takes_an_event_back_or_names_a_wrong_structure() {
    let said = after_each(LOG.as_bytes().chunks(1));
    assert_eq!(describe(said.last().unwrap()), EVENTS_IN_LOG);
    for pair in said.windows(2) {
        assert!(pair[0].len() <= pair[1].len(), "{:?}", describe(&pair[0]));
        for event in &pair[1] {
            assert!(["LEDGER#1", "LOCK$2", "EMHQ1"].contains(&event.structure.as_deref().unwrap()));
        }
    }
}

#[test]
fn other_forms_of_the_log_give_the_same() {
    let printed: String = LOG.lines().map(|line| format!(" {line}\r\n")).collect();
    let in_records: String = LOG.lines().map(|line| format!(" {line:132}")).collect();
    for log in [&printed, &in_records, &format!("\u{FEFF}{LOG}"), LOG.trim_end()] {
        assert_eq!(read(log), EVENTS_IN_LOG);
    }
    let utf16: Vec<u8> = format!("\u{FEFF}{LOG}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(describe(after_each(utf16.chunks(7)).last().unwrap()), EVENTS_IN_LOG);
}

#[test]
fn a_file_of_one_long_line_is_not_taken_for_cards() {
    assert_eq!(read(&format!("{}\n", LOG.lines().nth(13).unwrap())), ["overflow_started EMHQ1"]);
}

#[test]
fn a_message_without_prefixes_goes_on_after_a_notice_and_ends_at_the_next_message() {
    let log = "\
*IXC585E STRUCTURE A IN COUPLING FACILITY C1, 311
 IS AT OR ABOVE STRUCTURE FULL MONITORING THRESHOLD OF 75%.
IEF403I LEDGER - STARTED
 ENTRIES:  IN USE: 80 TOTAL: 100, 80% FULL
IXC360I  23.59.02  DISPLAY XCF
 ELEMENTS: IN USE: 99 TOTAL: 100, 99% FULL
";
    assert_eq!(read(log), ["over_threshold A at 80%"]);
}

#[test]
fn a_message_may_end_in_the_next_file() {
    let (old, new) = LOG.split_at(LOG.find("MR0").unwrap());
    let mut reader = EventReader::default();
    let mut events = reader.add(old.as_bytes(), None).unwrap().events;
    events.extend(reader.end_file().events);
    events.extend(reader.add(new.as_bytes(), None).unwrap().events);
    events.extend(reader.pending());
    assert_eq!(describe(&events), EVENTS_IN_LOG);
}

#[test]
fn messages_that_never_end_do_not_pile_up() {
    let mut reader = EventReader::default();
    let mut ended = 0;
    for number in 0..2000 {
        let line = format!("CQS0205E STRUCTURE A IS FULL {:03}\n", number % 1000);
        ended += reader.add(line.as_bytes(), None).unwrap().events.len();
    }
    assert!(reader.pending().len() <= 256);
    assert_eq!(ended + reader.pending().len(), 2000);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(585), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_damaged_log_gives_the_same_in_two_writes_as_in_one(
        start in 200..LOG.len(), length in 0..60_usize, debris in "[ -~\r\né€]{0,20}", split in 200..1200_usize,
    ) {
        let log = [&LOG[..start], &debris, LOG.get(start + length..).unwrap_or_default()].concat();
        let (first, second) = log.as_bytes().split_at(split);
        prop_assert_eq!(describe(&after_each([first, second])[1]), read(&log));
    }
}
