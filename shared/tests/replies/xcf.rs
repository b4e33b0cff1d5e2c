use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use sysplex_model::xcf::{ConnectorState, Displays, LiveStructure, Pool, Role};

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

fn list(rows: &str) -> (LiveStructure, usize) {
    let mut displays = Displays::read(&format!(
        "STRNAME: L\n STATUS: ALLOCATED\n TYPE: LIST\n ACTIVE STRUCTURE\n  CFNAME: C1\n{rows}\nEVENT MANAGEMENT: POLICY-BASED\n"
    ));
    (displays.structures.remove(0), displays.unread.count)
}

#[test]
fn a_duplexed_cache_and_a_lock() {
    let displays = Displays::read(DISPLAY);
    assert_eq!((displays.complete, &displays.unread.examples), (Some(true), &vec![]));
    let [cache, locks] = &displays.structures[..] else { panic!() };
    assert_eq!((cache.allocated, cache.duplexed, cache.policy_change_pending), (Some(true), Some(true), Some(true)));
    assert_eq!(
        cache.instances.iter().map(|it| (it.role, it.cf.as_str(), cache.fullness(it))).collect::<Vec<_>>(),
        [(Role::Secondary, "C2", Some(0.2)), (Role::Primary, "C1", Some(0.2))]
    );
    assert_eq!(cache.primary().unwrap().entries.capacity, Some(6000));
    assert_eq!(cache.connectors, Some(vec![ConnectorState::LostConnectivity, ConnectorState::FailedPersistent]));
    let shown = |keyword| {
        cache.policy.as_ref().unwrap().showing(keyword).map(|policy| policy.spelled(keyword).value().unwrap())
    };
    assert_eq!(
        ["SIZE", "DUPLEX", "PREFLIST", "INITSIZE"].map(shown),
        [Some("3G"), Some("ENABLED,CROSSSITE"), Some("C1,C2,C3,C4,C5,C6"), None].map(|it| it.map(str::to_owned))
    );
    let instance = locks.primary().unwrap();
    assert_eq!((instance.locks.capacity, instance.locks.used, locks.fullness(instance)), (Some(4_194_304), None, None));
}

#[test]
fn the_three_usage_layouts_agree() {
    for rows in [
        "  SPACE USAGE IN-USE TOTAL %\n   ENTRIES: 30 120 25\n   ELEMENTS: 90 120 75",
        "  USAGE INFO TOTAL CHANGED %\n   ENTRIES: 120 30 25\n   ELEMENTS: 120 90 75",
        "  ENTRIES:  IN-USE: 30 TOTAL: 120,  25% FULL\n  ELEMENTS: IN USE: 90 TOTAL: 120,  75% FULL",
    ] {
        let (structure, unread) = list(rows);
        let instance = structure.primary().unwrap();
        assert_eq!(
            (instance.entries.used, instance.entries.capacity, structure.fullness(instance), unread),
            (Some(30), Some(120), Some(0.75), 0),
            "{rows}"
        );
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
        let (structure, unread) =
            list(&format!("  SPACE USAGE IN-USE TOTAL %\n   ENTRIES: {row}\n   ELEMENTS: 1 100 1"));
        let instance = structure.primary().unwrap();
        assert_eq!(
            (instance.entries != Pool::default(), structure.fullness(instance).is_some(), unread == 0),
            (is_kept, is_kept, is_kept),
            "{row}"
        );
    }
}

#[test]
fn a_display_that_is_cut_anywhere_gives_right_values_or_none() {
    let whole = Displays::read(DISPLAY);
    let values = |structure: &LiveStructure| {
        let instances = structure.instances.iter().flat_map(|it| {
            [
                it.entries.used,
                it.entries.changed,
                it.elements.capacity,
                it.locks.capacity,
                it.size.map(|size| size.bytes()),
                structure.fullness(it).map(f64::to_bits),
            ]
        });
        let threshold =
            structure.policy.as_ref().and_then(|policy| policy.showing("FULLTHRESHOLD")?.full_threshold().value());
        [threshold, structure.duplexed.map(u64::from), structure.connectors.as_ref().map(|all| all.len() as u64)]
            .into_iter()
            .chain(instances)
            .collect::<Vec<_>>()
    };
    for end in 0..DISPLAY.rfind("EVENT").unwrap() {
        let cut = Displays::read(&DISPLAY[..end]);
        assert!(
            cut.complete != Some(true) && !Displays::has_ended(&DISPLAY[..end]) && cut.coverage.is_empty(),
            "{end}"
        );
        for structure in &cut.structures {
            let right = values(whole.structure(&structure.name).unwrap());
            assert!(
                values(structure).iter().zip(right).all(|(value, right)| value.is_none() || *value == right),
                "{}",
                &DISPLAY[..end]
            );
        }
    }
}

#[test]
fn absence_counts_only_within_what_a_whole_reply_asked_for() {
    let covers = |text: &str| ["LOST", "OTHER"].map(|name| Displays::read(text).covers(name));
    assert_eq!(covers(DISPLAY), [true, true]);
    assert_eq!(covers(&format!("D XCF,STR,STRNM=(LO*,CACHE#1)\n{DISPLAY}")), [true, false]);
    assert_eq!(covers(&format!("D XCF,STR,STRNAME=ALL,STATUS=ALLOCATED\n{DISPLAY}")), [false, false]);
    assert_eq!(covers(&DISPLAY[DISPLAY.find("STRNAME: LOCKS").unwrap()..]), [false, false]);
    let gone = format!(
        "{DISPLAY}D XCF,STR,STRNAME=LOCKS\nIXC360I  23.59.30  DISPLAY XCF\nNO STRUCTURES MATCH THE SPECIFIED CRITERIA\n"
    );
    assert!(Displays::read(&gone).structure("LOCKS").is_none());
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(360), failure_persistence: None, ..Config::default() })]

    #[test]
    fn damage_gives_no_panic(start in 0..DISPLAY.len(), length in 0..60_usize, debris in "[ -~\r\né€]{0,20}") {
        let text = [&DISPLAY[..start], &debris, DISPLAY.get(start + length..).unwrap_or_default()].concat();
        for structure in Displays::read(&text).structures {
            prop_assert!(structure.instances.iter().filter_map(|it| structure.fullness(it)).all(|share| (0.0..=1.0).contains(&share)));
        }
    }
}
