//! A site with production and test, in several layouts: it is quiet, and each mistake gives its one finding.

use crate::encodings::FORMS;
use crate::support::*;
use crate::whole_site::WholeSite;

const NOTHING: [&str; 0] = [];

/// The same members as people keep them, each with a name for messages.
fn layouts(site: &WholeSite) -> [(&'static str, WholeSite); 5] {
    let by_sysplex = |library: &str, name: &str, text: &str| {
        let is_test = ["TEST", "IMST", "SHAREDT"].iter().any(|mark| library.contains(mark) || name.contains(mark))
            || ["LOADT", "CQT", "QMT", "CICSTST"].iter().any(|start| name.starts_with(start));
        let kind = if text.starts_with("//") { "jcl" } else { library.rsplit('.').next().unwrap() };
        format!("{}/{}/{name}", if is_test { "b" } else { "a" }, kind.replace("IPLPARM", "PARMLIB"))
    };
    let punched = |name: &str, text: &str| {
        let cards: String = text.lines().map(|line| format!("V{line:72}00000100\n")).collect();
        format!("VMEMBER NAME  {name}\n{cards}")
    };
    [
        ("downloaded", site.clone()),
        ("by sysplex", site.moved(by_sysplex)),
        ("in one folder", site.moved(|library, name, _| format!("{library}({name})"))),
        ("IEBUPDTE", site.unloaded(|name, text| format!("./ ADD NAME={name}\n{text}"))),
        ("IEBPTPCH", site.unloaded(punched)),
    ]
}

#[track_caller]
fn assert_in_every_layout(site: &WholeSite, wanted: &[&str]) {
    for (layout, site) in layouts(site) {
        assert_eq!(site.findings(), wanted, "{layout}: {}", site.save().run("check").stdout);
    }
}

fn example() -> WholeSite {
    WholeSite::example()
}

#[test]
fn the_example_is_quiet_and_has_the_same_roles_in_every_layout() {
    assert_in_every_layout(&example(), &[]);
    let roles = ["PLEXA: PROD12 (active), PROD11 (backout), PRODDR (dr) and 1 retired.", "PLEXZ: TEST07 (active)."];
    for (layout, site) in layouts(&example()) {
        assert_eq!(site.roles(), roles, "{layout}");
    }
}

#[test]
fn every_structure_that_a_member_names_is_missed_in_the_active_policy() {
    for name in [
        "ISGLOCK",
        "JESCKPT_P",
        "IGWLOCK00",
        "ISTGENERIC",
        "SYSARC_PLEXA_RCL",
        "PMSGQ",
        "PRSRC",
        "PLOG_MSGQ",
        "PLOCK",
        "POSAM",
        "PCARDS1B",
        "DB0P_SCA",
        "DFHXQLS_PPOOL",
        "QGP1ORDERS",
    ] {
        let wanted = format!("warning structure-not-in-cfrm {name}");
        assert_in_every_layout(&example().drop_structure("prod12", name), &[&wanted]);
    }
}

#[test]
fn a_structure_that_only_test_has_does_not_pass_in_production() {
    let lost_lock = example().drop_structure("cntl/prod", "ISGLOCK");
    assert_in_every_layout(&lost_lock, &["error structure-not-in-cfrm ISGLOCK"]);
    assert!(lost_lock.save().run("check").stdout.contains("no IPL"));
    let promoted = example().replace("imsp/proclib/cqssg000", "PMSGQ_OVF", "TMSGQ_OVF");
    assert_in_every_layout(&promoted, &["error structure-not-in-cfrm TMSGQ_OVF"]);
    let promoted = example().replace("imsp/proclib/cslri001", "PRSRC", "TRSRC");
    assert_in_every_layout(&promoted, &["warning structure-not-in-cfrm TRSRC"]);
}

#[test]
fn members_that_must_agree_are_compared() {
    for (part, from, to, wanted) in [
        ("prod/parmlib/ieasym00", "(1:1).'", "(1:1).X'", "warning structure-not-in-cfrm JESCKPT_PX"),
        ("prod/parmlib/couple00", "IN  STRNAME(IXCPATH1,", "IN  STRNAME(", "warning signalling-one-way IXCPATH1"),
        ("prod11", "NAME(IXCPATH2)", "NAME(IXCPATH3)", "warning structure-not-in-cfrm IXCPATH2"),
        ("coupledr", "(PRODDR)", "(PRODDX)", "warning cfrmpol-undefined PRODDX"),
        ("prod11", "NAME(PROD11)", "NAME(PROD12)", "warning policy-defined-twice PROD12"),
        ("test07", "PARTITION(1E)", "PARTITION(0E)", "warning cf-in-two-sysplexes CFT"),
        ("prod12", "(PLOCK) SIZE(256M)", "(PLOCK) SIZE(2048)", "warning structure-too-small PLOCK"),
        ("cqp2", "INIT=002", "INIT=020", "warning cqs-member-missing CQSIP020"),
        ("cqp2", "PARM1=", "PARM1='CQSGROUP=OLD'", "warning cqs-settings-differ OLD"),
        ("cqp2", "PARM1=", "PARM1='STRDEFL=001'", "warning cqs-checkpoint-shared CQSSL001"),
        ("imsp/proclib/cqssl002", "CQP2", "CQP1", "warning cqs-checkpoint-shared PMSGQ"),
        ("dfssq002", "SQP", "SQX", "warning ims-settings-differ SQX"),
        ("dfsvsm02", "(POSAM,10,1)", "", "warning cfnames-differ nothing"),
        ("dfsvsm02", "POSAM", "P0SAM", "warning structure-not-in-cfrm P0SAM"),
        ("irp2", "IRLMID=2", "IRLMID=1", "warning irlms-disagree IRP2"),
        ("irp2", "IRLMP", "IRLMX", "warning irlms-disagree IRLMX"),
        ("qmp2zprm", "(QGP1,DB0P", "(QGP1,DB0T", "warning queue-managers-disagree QGP1"),
        ("qmp2zprm", "(QGP1,", "(QGX1,", "error structure-not-in-cfrm QGX1CSQ_ADMIN"),
        ("dsntijuz", "GRPNAME=DB0P", "GRPNAME=DB0X", "warning structure-not-in-cfrm DB0X_LOCK1"),
    ] {
        assert_in_every_layout(&example().replace(part, from, to), &[wanted]);
    }
}

#[test]
fn two_cqssg_members_are_compared_by_effective_value_once_a_cqs_starts_with_each() {
    let second =
        |to| example().copy("ims/imsp/proclib/cqssg000.txt", "ims/imsp/proclib/cqssg002.txt", "OBJAVGSZ=960", to);
    let used = |to| second(to).replace("cqsip002", "STRDEFG=000", "STRDEFG=002");
    assert_eq!(second("OBJAVGSZ=448").findings(), NOTHING);
    assert_eq!(used("OBJAVGSZ=960,\n  OVFLWMAX=70").findings(), NOTHING);
    assert_eq!(used("OBJAVGSZ=448").findings(), ["warning cqs-settings-differ PMSGQ"]);
}

#[test]
fn a_procedure_outranks_cqsip() {
    let renamed = example().replace("dfssq002", "CQSSSN=CQP2", "CQSSSN=CQX2");
    assert_eq!(renamed.findings(), ["error cqs-members-disagree CQX2"]);
    assert_eq!(renamed.replace("cqp2", "PARM1=", "PARM1='SSN=CQX2'").findings(), NOTHING);
}

#[test]
fn spare_members_are_not_judged_until_something_picks_them() {
    let parmlib = "sys1/prod/parmlib";
    let site = example()
        .copy(&format!("{parmlib}/couple00.txt"), &format!("{parmlib}/couple19.txt"), "IXCPATH", "IXCOLD")
        .replace("couple19", "PROD12", "PROD03")
        .copy(&format!("{parmlib}/ieasym00.txt"), &format!("{parmlib}/ieasym19.txt"), "(1:1)", "(1:2)")
        .copy(&format!("{parmlib}/couple00.txt"), &format!("{parmlib}/$couple0.txt"), "IXCPATH", "IXCOLD")
        .add(&format!("{parmlib}/couple99.txt"), "COUPLE SYSPLEX(LOCAL)\n");
    assert_in_every_layout(&site, &[]);
    let picked = site.replace("loadp0", "IEASYM   00", "IEASYM   19");
    assert_eq!(picked.findings(), ["warning structure-not-in-cfrm JESCKPT_PS"]);
}

#[test]
fn sysplexes_may_share_one_parmlib() {
    let mut site = example().without("sys1/test").replace("loadt0", "SYS1.TEST", "SYS1.PROD");
    site = site
        .replace("loadt0", "IEASYM   00", "IEASYM   T0")
        .add("sys1/prod/parmlib/ieasymt0.txt", "SYSDEF SYSNAME(TSY1) SYSPARM(T0) SYMDEF(&ENV='T')\n");
    site = site.add("sys1/prod/parmlib/ieasyst0.txt", "COUPLE=T0,SMS=T0\n");
    site = site.copy("sys1/prod/parmlib/couple00.txt", "sys1/prod/parmlib/couplet0.txt", "PLEXA", "PLEXZ");
    site = site.replace("couplet0", "PROD12", "TEST07");
    assert_eq!(site.findings(), NOTHING);
    // The one JES2 member is read by both, each with its own symbols.
    assert_eq!(site.drop_structure("test07", "JESCKPT_T").findings(), ["warning structure-not-in-cfrm JESCKPT_T"]);
}

#[test]
fn the_members_of_a_sysplex_whose_policies_were_not_fetched_fail_nothing_new() {
    let site = example().without("test07").without("imst").without("qmt").without("sharedt");
    let findings = site.without("logrtest").findings();
    assert_eq!(findings, ["note not-checked"; 4]);
}

#[test]
fn a_member_that_may_be_either_sysplexs_gets_a_note_if_that_hides_a_mistake() {
    let with_generic = " STRUCTURE NAME(ISTGENERIC) SIZE(32M) PREFLIST(CFT)\n STRUCTURE NAME(ISGLOCK)";
    let site = example().replace("test07", " STRUCTURE NAME(ISGLOCK)", with_generic).without("vtamlst");
    let site = site.add("vtam/lst/atcstr00.txt", "SSCPID=01,STRGR=ISTGENERIC\n");
    assert_eq!(site.findings(), NOTHING);
    assert_eq!(site.drop_structure("prod12", "ISTGENERIC").findings(), ["note not-checked ISTGENERIC"]);
}

#[test]
fn a_script_is_for_the_group_of_the_queue_manager_that_runs_it() {
    let site =
        example().replace("sharedt", "CFSTRUCT(ORDERS)", "CFSTRUCT(TRIALS)").replace("test07", "ORDERS", "TRIALS");
    assert_eq!(site.findings(), NOTHING);
    let crossed = site.replace("qmp2mstr", "MQ.SHAREDP.MQSC(QUEUES)", "MQ.SHAREDT.MQSC(QUEUES)");
    assert_eq!(crossed.findings(), ["error structure-not-in-cfrm QGP1TRIALS"]);
}

#[test]
fn a_cics_pool_may_be_named_in_a_member_of_its_own() {
    let server = "//TS EXEC PGM=DFHXQMN\n//SYSIN DD DISP=SHR,DSN=CICS.PARMS(TSP)\n";
    let site = example().add("sys1/proclib/cicstsp.txt", server);
    assert_eq!(site.findings(), ["note not-checked"]);
    let site = site.add("cics/parms/tsp.txt", "* THE POOL\nMAXQUEUES=5000\nPOOLNAME=PPOOL    A REMARK\n");
    assert_eq!(site.findings(), NOTHING);
    assert_eq!(
        site.drop_structure("prod12", "DFHXQLS_PPOOL").findings(),
        ["warning structure-not-in-cfrm DFHXQLS_PPOOL"]
    );
}

#[test]
fn vtams_group_number_may_be_in_another_member() {
    let site = example().replace("atcstr00", "STRGR=ISTGENERIC", "XCFGRPID=7");
    let site = site.add("sys1/prod/vtamlst/atcstr01.txt", "STRGR=ISTGENERIC\n");
    assert_eq!(site.findings(), ["warning structure-not-in-cfrm ISTGENERIC07"]);
}

#[test]
fn a_comment_in_the_member_accepts_its_finding() {
    let site = example().drop_structure("prod12", "ISGLOCK");
    let accepted =
        site.replace("prod/parmlib/ieasys00", "CLPA,", "/* SYSPLEX-LINT: IGNORE STRUCTURE-NOT-IN-CFRM */\nCLPA,");
    assert_eq!(accepted.findings(), NOTHING);
}

#[test]
fn every_encoding_gives_the_same_map() {
    let site = example();
    let clean = site.save().run("map").stdout;
    for form in FORMS {
        assert_eq!(form.save(&site.files()).run("map").stdout, clean, "{}", form.name);
    }
}

#[test]
fn an_xmit_file_is_named_with_the_way_to_unpack_it() {
    // Only the start of a header record: its length, its flags, and INMR01 in EBCDIC.
    let mut xmit = vec![0x60, 0xE0, 0xC9, 0xD5, 0xD4, 0xD9, 0xF0, 0xF1];
    xmit.resize(80_000, 0);
    let folder = Folder::with(&[("parmlib.xmi", xmit)]);
    folder.run("check").assert_refused("extractxmi");
    assert_eq!(folder.serious("parmlib.xmi"), ["not-checked"]);
    folder.write("POL", policy(""));
    let done = folder.run("check");
    assert!(done.code == 0 && done.stdout.contains("extractxmi"), "{}", done.stdout);
}
