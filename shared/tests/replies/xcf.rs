//! The reply to `D XCF,STR`.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use sysplex_model::Size;
use sysplex_model::xcf::{ConnectorState, Displays, LiveStructure, Pool, Role};

/// A duplexed cache with a pending policy change, and a lock structure.
pub(crate) const DISPLAY: &str = "\
IXC360I  23.59.01  DISPLAY XCF 640
THE REALLOCATE PROCESS IS IN PROGRESS.
STRNAME: CACHE#1
 STATUS: REASON SPECIFIED WITH REBUILD START:
           POLICY-INITIATED
         DUPLEXING REBUILD
           PHASE:  DUPLEX ESTABLISHED
         POLICY CHANGE PENDING - CHANGE
 EVENT MANAGEMENT: MESSAGE-BASED
 TYPE: CACHE
 POLICY INFORMATION:
  POLICY SIZE    : 3 G
  FULLTHRESHOLD  : 85
  DUPLEX         : ENABLED CROSSSITE
  PREFERENCE LIST: C1       C2       C3       C4       C5
                   C6
 PENDING POLICY INFORMATION:
  POLICY SIZE    : 6 G
 DUPLEXING REBUILD NEW STRUCTURE
  CFNAME         : C2
  SPACE USAGE   IN-USE   TOTAL    %  CHANGED    %
   ENTRIES:         60    6000    1       60    1
   ELEMENTS:        60     300   20       60   20
 DUPLEXING REBUILD OLD STRUCTURE
  CFNAME         : C1 NO SYSTEMS CONNECTED TO COUPLING FACILITY
  STORAGE CONFIGURATION  ALLOCATED  MAXIMUM    %
   ACTUAL SIZE:              768 M      3 G   25
   STORAGE-CLASS MEMORY:       0 M      8 G    0
    ENTRIES:                     0    99999    0
  SPACE USAGE   IN-USE   TOTAL    %  CHANGED    %
   ENTRIES:       5990    6000   99       60    1
   ELEMENTS:       300     300  100       60   20
  # CONNECTIONS  : 2
 CONNECTION NAME  ID VERSION  SYSNAME  JOBNAME  ASID STATE
 ---------------- -- -------- -------- -------- ---- ----------------
 CQS100A          01 00010001 SYSK     CQS1     0021 ACTIVE NEW,OLD &
 OTHER            02 00020001 SYSL     CQS2     0022 FAILED-PERSISTENT
STRNAME: LOCKS
 STATUS: ALLOCATED
 TYPE: LOCK
 ACTIVE STRUCTURE
  CFNAME         : C1
  SPACE USAGE   IN-USE   TOTAL    %
   LOCKS:              4194304
EVENT MANAGEMENT: POLICY-BASED
";

/// A policy keyword's value, if the structure's display shows it.
fn shown(structure: &LiveStructure, keyword: &str) -> Option<String> {
    let policy = structure.policy.as_ref().unwrap().showing(keyword)?;
    Some(policy.spelled(keyword).value().unwrap())
}

#[test]
fn a_duplexed_cache_and_a_lock() {
    let displays = Displays::read(DISPLAY);
    assert_eq!(displays.complete, Some(true));
    assert!(displays.unread.examples.is_empty(), "{:?}", displays.unread);
    let [cache, locks] = &displays.structures[..] else { panic!("{:?}", displays.structures) };

    assert_eq!(cache.allocated, Some(true));
    assert_eq!(cache.duplexed, Some(true));
    assert_eq!(cache.policy_change_pending, Some(true));
    let [new, old] = &cache.instances[..] else { panic!("{:?}", cache.instances) };
    assert_eq!((new.role, new.cf.as_str(), cache.fullness(new)), (Role::Secondary, "C2", Some(0.2)));
    assert_eq!((old.role, old.cf.as_str(), cache.fullness(old)), (Role::Primary, "C1", Some(0.2)));
    assert_eq!(cache.primary().unwrap().entries.capacity, Some(6000));
    assert_eq!(cache.connectors, Some(vec![ConnectorState::LostConnectivity, ConnectorState::FailedPersistent]));
    let names: Vec<_> = cache.named_connectors.iter().map(|row| [row.name(), row.system(), row.job()]).collect();
    assert_eq!(names, [["CQS100A", "SYSK", "CQS1"], ["OTHER", "SYSL", "CQS2"]]);
    assert_eq!(shown(cache, "SIZE").unwrap(), "3G");
    assert_eq!(shown(cache, "DUPLEX").unwrap(), "ENABLED,CROSSSITE");
    assert_eq!(shown(cache, "PREFLIST").unwrap(), "C1,C2,C3,C4,C5,C6");
    assert_eq!(shown(cache, "INITSIZE"), None);

    let instance = locks.primary().unwrap();
    assert_eq!(instance.locks.capacity, Some(4_194_304));
    assert_eq!(instance.locks.used, None);
    assert_eq!(locks.fullness(instance), None);
}

/// Reads the display of one list structure whose instance has these rows.
fn list_structure_with(rows: &str) -> Displays {
    Displays::read(&format!(
        "STRNAME: L\n STATUS: ALLOCATED\n TYPE: LIST\n ACTIVE STRUCTURE\n  CFNAME: C1\n{rows}\nEVENT MANAGEMENT: POLICY-BASED\n"
    ))
}

#[test]
fn the_three_usage_layouts_agree() {
    for rows in [
        "  SPACE USAGE IN-USE TOTAL %\n   ENTRIES: 30 120 25\n   ELEMENTS: 90 120 75",
        "  USAGE INFO TOTAL CHANGED %\n   ENTRIES: 120 30 25\n   ELEMENTS: 120 90 75",
        "  ENTRIES:  IN-USE: 30 TOTAL: 120,  25% FULL\n  ELEMENTS: IN USE: 90 TOTAL: 120,  75% FULL",
    ] {
        let displays = list_structure_with(rows);
        let structure = &displays.structures[0];
        let instance = structure.primary().unwrap();
        assert_eq!((instance.entries.used, instance.entries.capacity), (Some(30), Some(120)), "{rows}");
        assert_eq!(structure.fullness(instance), Some(0.75), "{rows}");
        assert_eq!(displays.unread.count, 0, "{rows}");
    }
}

#[test]
fn a_row_that_disagrees_with_its_percentage_is_dropped_and_counted() {
    for (row, is_kept) in [
        ("30 120 26", true),
        ("0 0 0", true),
        ("30 120 27", false),
        ("30 12 25", false),
        ("30 120", false),
        ("30 **** 25", false),
    ] {
        let displays =
            list_structure_with(&format!("  SPACE USAGE IN-USE TOTAL %\n   ENTRIES: {row}\n   ELEMENTS: 1 100 1"));
        let structure = &displays.structures[0];
        let instance = structure.primary().unwrap();
        assert_eq!(instance.entries != Pool::default(), is_kept, "{row}");
        assert_eq!(structure.fullness(instance).is_some(), is_kept, "{row}");
        assert_eq!(displays.unread.count == 0, is_kept, "{row}");
    }
}

/// The values that a cut might make wrong, as numbers in a fixed order.
fn values_of(structure: &LiveStructure) -> Vec<Option<u64>> {
    let policy = structure.policy.as_ref().and_then(|policy| policy.showing("FULLTHRESHOLD"));
    let mut values = vec![
        policy.and_then(|policy| policy.full_threshold().value()),
        structure.duplexed.map(u64::from),
        structure.connectors.as_ref().map(|connectors| connectors.len() as u64),
    ];
    for instance in &structure.instances {
        values.extend([
            instance.entries.used,
            instance.entries.changed,
            instance.elements.capacity,
            instance.locks.capacity,
            instance.size.map(Size::bytes),
            structure.fullness(instance).map(f64::to_bits),
        ]);
    }
    values
}

#[test]
fn a_display_that_is_cut_anywhere_gives_right_values_or_none() {
    let whole = Displays::read(DISPLAY);
    let trailer = DISPLAY.rfind("EVENT").unwrap();
    for end in 0..trailer {
        let text = &DISPLAY[..end];
        let cut = Displays::read(text);
        assert_ne!(cut.complete, Some(true), "{text}");
        assert!(!Displays::has_ended(text), "{text}");
        assert!(cut.coverage.is_empty(), "{text}");
        for structure in &cut.structures {
            let right_values = values_of(whole.structure(&structure.name).unwrap());
            for (value, right) in values_of(structure).into_iter().zip(right_values) {
                assert!(value.is_none() || value == right, "{text}");
            }
        }
    }
}

/// Which of two structures that are not displayed the text shows not to exist.
fn known_to_be_absent(text: &str) -> Vec<&'static str> {
    let displays = Displays::read(text);
    ["LOST", "OTHER"].into_iter().filter(|name| displays.covers(name)).collect()
}

#[test]
fn absence_counts_only_within_what_a_whole_reply_asked_for() {
    assert_eq!(known_to_be_absent(DISPLAY), ["LOST", "OTHER"]);
    assert_eq!(known_to_be_absent(&format!("D XCF,STR,STRNM=(LO*,CACHE#1)\n{DISPLAY}")), ["LOST"]);
    assert!(known_to_be_absent(&format!("D XCF,STR,STRNAME=ALL,STATUS=ALLOCATED\n{DISPLAY}")).is_empty());
    let without_start = &DISPLAY[DISPLAY.find("STRNAME: LOCKS").unwrap()..];
    assert!(known_to_be_absent(without_start).is_empty());
}

#[test]
fn a_later_display_without_a_structure_removes_it() {
    let text = format!(
        "{DISPLAY}D XCF,STR,STRNAME=LOCKS\nIXC360I  23.59.30  DISPLAY XCF\nNO STRUCTURES MATCH THE SPECIFIED CRITERIA\n"
    );
    assert!(Displays::read(&text).structure("LOCKS").is_none());
}

#[test]
fn a_cf_is_connected_or_not_only_if_this_sysplex_uses_it() {
    let reply = "\
IXL150I  23.59.01  DISPLAY CF
NAMED CFA
 TOTAL SPACE:  1024 M
NAMED CFB
 NOT CONNECTED TO SYSTEM
NAMED CFC
 NOT CONNECTED TO SYSTEM
 NOT IN THE CFRM ACTIVE POLICY
NAMED CFD
 NOT IN USE BY SYSTEM
";
    let connected: Vec<_> = Displays::read(reply).facilities.iter().map(|facility| facility.connected).collect();
    assert_eq!(connected, [Some(true), Some(false), None, None]);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(360), failure_persistence: None, ..Config::default() })]

    #[test]
    fn damage_gives_no_panic(start in 0..DISPLAY.len(), length in 0..60_usize, debris in "[ -~\r\né€]{0,20}") {
        let text = [&DISPLAY[..start], &debris, DISPLAY.get(start + length..).unwrap_or_default()].concat();
        for structure in Displays::read(&text).structures {
            for instance in &structure.instances {
                prop_assert!(structure.fullness(instance).is_none_or(|share| (0.0..=1.0).contains(&share)));
            }
        }
    }
}
