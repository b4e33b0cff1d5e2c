//! What each policy is taken for, and what follows from that.

use crate::support::*;
use crate::whole_site::WholeSite;

const NOTHING: [&str; 0] = [];
const ACTIVE: &str = "sysprog/cfrm/cntl/prod12.txt";

fn production() -> WholeSite {
    let mut site = WholeSite::example();
    for part in ["test", "imst", "sharedt", "qmt", "cqt", "cicstst", "loadt0"] {
        site = site.without(part);
    }
    site
}

fn with_roles(site: WholeSite, roles: &str) -> WholeSite {
    site.add("sysplex-lint.toml", &format!("[[site]]\nname = 'P'\nfiles = ['*']\nroles = {{ {roles} }}\n"))
}

#[test]
fn the_backout_and_the_recovery_policy_must_fit_and_a_retired_one_need_not() {
    for policy in ["prod11", "proddr"] {
        let findings = production().drop_structure(policy, "PMSGQ_OVF").findings();
        assert_eq!(findings, ["warning structure-not-in-cfrm PMSGQ_OVF"]);
    }
    let older = production().copy("sysprog/cfrm/cntl/prod11.txt", "sysprog/cfrm/cntl/prod10.txt", "PROD11", "PROD10");
    let older = older.drop_structure("prod10", "PMSGQ_OVF").replace("prod10", "DUPLEX(ENABLED)", "");
    assert_eq!(older.findings(), NOTHING);
    assert_eq!(older.roles(), ["PLEXA: PROD12 (active), PROD11 (backout), PRODDR (dr) and 2 retired."]);
}

#[test]
fn a_retired_policy_is_still_checked_in_itself() {
    let findings = production()
        .replace("prod03", "(ISGLOCK) SIZE(66M) PREFLIST(CFA,", "(ISGLOCK) SIZE(66M) PREFLIST(CFX,")
        .findings();
    assert_eq!(findings, ["error undefined-cf ISGLOCK"]);
}

#[test]
fn the_recovery_policy_is_compared_with_the_active_one() {
    assert_eq!(
        production().drop_structure("proddr", "DB0P_GBP1").findings(),
        ["warning dr-policy-lacks-structure DB0P_GBP1"]
    );
    assert_eq!(
        production().drop_structure("proddr", "DB0P_GBP0").findings(),
        ["warning db2-missing-structure DB0P_GBP0"]
    );
    let without_racf = production().drop_structure("proddr", "IRRXCF00_P001");
    assert_eq!(without_racf.findings(), ["note dr-policy-lacks-structure IRRXCF00_P001"]);
}

#[test]
fn what_only_one_site_needs_is_looked_for_only_in_its_policies() {
    let own_paths = production().replace("coupledr", "IXCPATH2", "IXCDR2").replace("proddr", "IXCPATH2", "IXCDR2");
    assert_eq!(own_paths.findings(), NOTHING);
    let no_star = production().drop_structure("proddr", "ISGLOCK");
    assert_eq!(no_star.findings(), ["warning structure-not-in-cfrm ISGLOCK"]);
    assert_eq!(no_star.replace("ieasysdr", "COUPLE=DR", "COUPLE=DR,GRS=NONE").findings(), NOTHING);
}

#[test]
fn without_an_active_policy_one_of_several_is_enough() {
    let site = production().replace("couple00", "CFRMPOL(PROD12)", "");
    assert_eq!(site.roles(), ["PLEXA: PRODDR (dr)."]);
    let site = site.drop_structure("prod12", "POSAM");
    assert_eq!(site.findings(), NOTHING);
    assert_eq!(site.drop_structure("prod11", "POSAM").findings(), ["warning structure-not-in-cfrm POSAM"]);
}

#[test]
fn a_policy_with_a_higher_number_that_is_taken_for_retired_gets_a_note() {
    let site = production().copy(ACTIVE, "sysprog/cfrm/cntl/prod13.txt", "PROD12", "PROD13");
    let site = site.drop_structure("prod13", "POSAM").drop_structure("prod13", "PLOCK");
    assert_eq!(site.findings(), ["note not-checked PROD13"]);
    assert_eq!(site.replace("couple00", "PROD12", "PROD13").findings().len(), 2);
}

#[test]
fn roles_in_the_config_outrank_what_is_inferred_and_make_a_missing_structure_an_error() {
    let site = production().drop_structure("prod11", "PMSGQ_OVF");
    assert_eq!(with_roles(site.clone(), "").findings(), ["warning structure-not-in-cfrm PMSGQ_OVF"]);
    let named = with_roles(site.clone(), "active = 'prod12', backout = 'PROD11', dr = ['*DR'], retired = '*'");
    assert_eq!(named.findings(), ["error structure-not-in-cfrm PMSGQ_OVF"]);
    let only_active = with_roles(site.clone(), "active = 'PROD12'");
    assert_eq!(only_active.findings(), ["note cfrmpol-undefined PRODDR"]);
    assert_eq!(only_active.roles(), ["P: PROD12 (active) and 3 retired."]);
    assert_eq!(with_roles(site, "retired = ['PROD11']").roles(), ["P: PROD12 (active), PRODDR (dr) and 2 retired."]);
}

#[test]
fn a_role_that_names_no_policy_is_not_passed_over() {
    let folder = with_roles(production(), "active = 'PROD21'").save();
    assert!(folder.serious(".").contains(&"not-checked".to_owned()));
    let folder = with_roles(production(), "active = 'PROD12', dr = 'PRODRD'").save();
    assert!(folder.run("check").stderr.contains("site P has no policy PRODRD"));
    with_roles(production(), "live = 'PROD12'").save().run("check").assert_refused("unknown field `live`");
    with_roles(production(), "active = 12").save().run("check").assert_refused("a policy's name, or a list");
}

#[test]
fn the_limits_are_those_of_the_policys_own_couple_data_set() {
    let format = |data_set: &str, structures: u32| {
        format!(" DEFINEDS SYSPLEX(PLEXA) DSN({data_set})\n  DATA TYPE(CFRM)\n   ITEM NAME(STR) NUMBER({structures})\n")
    };
    let site = production().add("sysprog/cfrm/cntl/fmtdr.txt", &format("SYS1.PLEXA.DR.CFRM01", 10));
    assert_eq!(site.findings(), ["warning policy-exceeds-cds-limits PRODDR"]);
    let site = site.add("sysprog/cfrm/cntl/fmt.txt", &format("SYS1.PLEXA.CFRM01", 100));
    assert_eq!(site.findings(), ["warning policy-exceeds-cds-limits PRODDR"]);
}

#[test]
fn sysplexes_may_give_their_policies_the_same_name() {
    let mut files = Vec::new();
    for (folder, sysplex, partition) in [("one", "A", "(1A)"), ("two", "B", "(1B)")] {
        let policy = policy(&structure(&format!("IXC{sysplex}"), "")).replace("(1A)", partition);
        let paths = format!("PATHIN STRNAME(IXC{sysplex})\nPATHOUT STRNAME(IXC{sysplex})\n");
        files.push((format!("cfrm/{folder}/POL1"), policy));
        files.push((format!("sys1/{folder}/COUPLE00"), format!("COUPLE SYSPLEX({sysplex}) CFRMPOL(POL1)\n{paths}")));
    }
    let site = WholeSite(files.into_iter().collect());
    assert_eq!(site.roles(), ["A: POL1 (active).", "B: POL1 (active)."]);
    assert_eq!(site.save().serious("."), NOTHING);
}

#[test]
fn a_recovery_policy_may_have_the_name_of_the_active_one() {
    let site = production().replace("proddr", "NAME(PRODDR)", "NAME(PROD12)").replace("coupledr", "PRODDR", "PROD12");
    assert_eq!(site.findings(), NOTHING);
    assert_eq!(site.drop_structure("proddr", "POSAM").findings(), ["warning structure-not-in-cfrm POSAM"]);
}
