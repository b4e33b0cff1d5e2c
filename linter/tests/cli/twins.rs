//! Two sysplexes that use the same names, and how little may be left to tell them apart.

use std::collections::BTreeMap;

use crate::support::*;
use crate::whole_site::WholeSite;

const NOTHING: [&str; 0] = [];

/// Production and test, each with its COUPLE00 and a policy in one library. Only the extra structures differ.
fn twins(couple_keywords: [&str; 2], extra_structures: [&str; 2]) -> WholeSite {
    let mut site = WholeSite(BTreeMap::new());
    for (index, (name, partition)) in [("PROD", "(1A)"), ("TEST", "(1B)")].into_iter().enumerate() {
        let names = ["ISGLOCK", "IXC1"].into_iter().chain(extra_structures[index].split_whitespace());
        let structures: String =
            names.map(|name| format!(" STRUCTURE NAME({name}) SIZE(64M) PREFLIST(CF01,CF02)\n")).collect();
        site = site
            .add(&format!("cfrm/{name}"), &job(&named_policy(name, &structures).replace("(1A)", partition)))
            .add(&format!("sys/{name}/COUPLE00"), &format!("COUPLE SYSPLEX({name})\n{}\n", couple_keywords[index]))
            .add(&format!("sys/{name}/IEASYS00"), "CLPA,CON=00,GRS=STAR\n");
    }
    site.add("sysplex-lint.toml", "[rules]\nsignalling-not-redundant = 'off'\n")
}

const BY_NAME: [&str; 2] = ["CFRMPOL(PROD)", "CFRMPOL(TEST)"];

#[test]
fn without_cfrmpol_the_signalling_structures_show_whose_a_policy_is() {
    let paths = ["PATHIN STRNAME(IXCP) PATHOUT STRNAME(IXCP)", "PATHIN STRNAME(IXCT) PATHOUT STRNAME(IXCT)"];
    let site = twins(paths, ["IXCP", "IXCT"]).drop_structure("cfrm/PROD", "ISGLOCK");
    assert_eq!(site.findings(), ["error structure-not-in-cfrm ISGLOCK"]);
    let nothing_shows = twins(["", ""], ["", ""]).drop_structure("cfrm/PROD", "ISGLOCK");
    assert_eq!(nothing_shows.findings(), ["note not-checked ISGLOCK"; 2]);
}

#[test]
fn a_job_may_name_the_couple_data_set_for_a_policy_in_another_member() {
    let couples = ["DATA TYPE(CFRM) PCOUPLE(PROD.CDS)", "DATA TYPE(CFRM) PCOUPLE(TEST.CDS)"];
    let mut site = twins(couples, ["", ""]).drop_structure("cfrm/PROD", "ISGLOCK");
    for name in ["PROD", "TEST"] {
        let statements = site.0[&format!("cfrm/{name}")].split_once("(CFRM)\n").unwrap().1.replace("/*\n", "");
        let store = job(&format!(" DATA TYPE(CFRM) DSN({name}.CDS)\n")) + &format!("// DD DISP=SHR,DSN=CFRM({name})\n");
        site = site.add(&format!("cfrm/{name}"), &statements).add(&format!("cfrm/RUN{name}"), &store);
    }
    assert_eq!(site.findings(), ["error structure-not-in-cfrm ISGLOCK"]);
}

#[test]
fn the_policy_of_a_test_sysplex_is_not_taken_for_an_old_one_of_production() {
    let server = "//TS EXEC PGM=DFHXQMN,PARM='POOLNAME=T'\n";
    let site = twins([BY_NAME[0], ""], ["", "DFHXQLS_T"]).add("proclib/TS", server);
    for site in [site.clone(), site.without("sys/TEST")] {
        assert_eq!(site.roles(), ["PROD: PROD (active)."]);
        assert_eq!(site.findings(), NOTHING);
    }
}

#[test]
fn one_lost_structure_does_not_move_a_member_to_a_sysplex_with_the_same_names_unnoticed() {
    let member = "CFNAMES,CFIRLM=LOCK,CFOSAM=OSAM,CFVSAM=\n";
    let site = twins(BY_NAME, ["LOCK", "LOCK OSAM"]).add("ims/a/DFSVSM00", member);
    assert_eq!(site.findings(), ["note not-checked OSAM"]);
}

#[test]
fn members_that_may_be_of_different_sysplexes_need_not_agree() {
    let irlm = |group| format!("//IRLM PROC IRLMGRP={group},LOCKTAB=LOCK\n//S EXEC PGM=DXRRLM00\n");
    let site = twins(BY_NAME, ["LOCK", "LOCK"]).add("proclib/A", &irlm("A")).add("proclib/B", &irlm("B"));
    assert_eq!(site.findings(), ["note irlms-disagree B"]);
}

#[test]
fn what_one_sysplex_overrides_in_a_shared_member_is_not_held_against_it() {
    let site = twins(BY_NAME, ["", ""]).drop_structure("cfrm/TEST", "ISGLOCK").without("sys/TEST");
    let site = site
        .add("sys/PROD/LOADP0", "SYSPLEX  PROD\nSYSPARM  00\n")
        .add("sys/PROD/LOADT0", "SYSPLEX  TEST\nSYSPARM  (00,T0)\n")
        .add("sys/PROD/COUPLET0", "COUPLE SYSPLEX(TEST) CFRMPOL(TEST)\n");
    assert_eq!(site.clone().add("sys/PROD/IEASYST0", "COUPLE=T0,GRS=TRYJOIN\n").findings(), NOTHING);
    assert_eq!(site.add("sys/PROD/IEASYST0", "COUPLE=T0\n").findings(), ["error structure-not-in-cfrm ISGLOCK"]);
}

#[test]
fn one_couple_member_that_starts_two_policies_is_not_taken_for_a_recovery_site() {
    let ieasym = "SYSDEF LPARNAME(P) SYMDEF(&ENV='PROD')\nSYSDEF LPARNAME(T) SYMDEF(&ENV='TEST')\n";
    let site = twins(BY_NAME, ["", ""]).without("sys/TEST").add("sys/PROD/IEASYM00", ieasym);
    let site = site.add("sys/PROD/COUPLE00", "COUPLE SYSPLEX(&SYSPLEX.) CFRMPOL(&ENV.)\n");
    assert_eq!(site.roles(), ["a sysplex: PROD (active).", "a sysplex: TEST (active)."]);
}

#[test]
fn a_server_in_a_library_that_declared_sites_share_goes_with_the_site_that_has_its_pool() {
    let site = twins(BY_NAME, ["DFHXQLS_P", ""]).add("proclib/TS", "//TS EXEC PGM=DFHXQMN,PARM='POOLNAME=P'\n");
    let table = |name: &str, more: &str| format!("[[site]]\nname = '{name}'\nfiles = ['*/{name}'{more}]\n");
    for config in [table("PROD", ""), table("PROD", ", 'proclib'") + &table("TEST", ", 'proclib'")] {
        assert_eq!(site.clone().add("sysplex-lint.toml", &config).save().serious("."), NOTHING, "{config}");
    }
}

#[test]
fn a_format_job_shows_whose_library_it_is_when_both_call_their_policy_the_same() {
    let mut site = twins(["CFRMPOL(POL)"; 2], ["", ""]).drop_structure("cfrm/PROD", "ISGLOCK");
    for (name, library) in [("PROD", "a"), ("TEST", "b")] {
        let policy = site.0.remove(&format!("cfrm/{name}")).unwrap().replace(&format!("NAME({name})"), "NAME(POL)");
        site = site.add(&format!("cfrm/{library}/POL"), &policy);
    }
    assert_eq!(site.findings(), ["note not-checked ISGLOCK"; 2]);

    let format = "//F EXEC PGM=IXCL1DSU\n//SYSIN DD *\n DEFINEDS SYSPLEX(PROD) DSN(PROD.CDS)\n DATA TYPE(CFRM)\n/*\n";
    assert_eq!(site.add("cfrm/a/FORMAT", format).findings(), ["error structure-not-in-cfrm ISGLOCK"]);
}

#[test]
fn a_policy_that_may_be_either_sysplexs_is_not_called_undefined() {
    let mut site = twins(["CFRMPOL(POL)"; 2], ["", ""]).add("sys/PROD/COUPLEDR", "COUPLE SYSPLEX(PROD) CFRMPOL(DR)\n");
    let recovery = site.0["cfrm/PROD"].replace("NAME(PROD)", "NAME(DR)").replace("(1A)", "(1C)");
    for (name, library) in [("PROD", "a"), ("TEST", "b")] {
        let policy = site.0.remove(&format!("cfrm/{name}")).unwrap().replace(&format!("NAME({name})"), "NAME(POL)");
        site = site.add(&format!("cfrm/{library}/POL"), &policy);
    }
    assert_eq!(site.add("cfrm/dr/DR", &recovery).findings(), ["note not-checked POL"]);
}
