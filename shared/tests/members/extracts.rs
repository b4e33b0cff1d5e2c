//! The members of which only some keywords are read: each kind's own rules for columns, comments and continuation.

use sysplex_model::site::Site;
use sysplex_model::{Member, ProblemKind};

use crate::read_files;

fn read(text: &str) -> Member {
    read_files(&[("MEMBER", text)]).remove(0).member
}

/// The member's kind, and then the structures that it needs.
#[track_caller]
fn assert_read(text: &str, wanted: &str) {
    let member = read(text);
    let mut words: Vec<String> = member.kinds.iter().map(|kind| kind.as_str().to_owned()).collect();
    words.extend(member.structure_refs().into_iter().map(|reference| reference.name));
    assert_eq!(words.join(" "), wanted, "{text}");
}

/// A card with a mark in column 72.
fn marked(text: &str) -> String {
    format!("{text:71}X\n")
}

#[test]
fn couple() {
    assert_read(
        "COUPLE SYSPLEX(A)\nPATHIN STRNAME(IXC1,\n  IXC2) MAXMSG(9)\nPATHOUT DEVICE(0E20)\n",
        "couple IXC1 IXC2",
    );
    assert_read(
        "/* OLD /* NESTED */\nPATHIN STRNAME(IXC0) */ COUPLE\n SYSPLEX(A) PATHOUT STRNAME(IXC1)\n",
        "couple IXC1",
    );
    assert_read(
        &format!("/*{}*/\nCOUPLE SYSPLEX(A)\n{}", "*".repeat(68), marked("PATHIN STRNAME(IXC1)")),
        "couple IXC1",
    );
    assert_read("COUPLE SYSPLEX(A) NEWKEY(1)\nPATHIN STRNAME(IXC&X.,{{ name }},IXC2)\n", "couple IXC2");
    assert_read("DATA TYPE(CFRM) PCOUPLE(A.B)\nCOUPLE SYSPLEX(A)\n", "couple");
}

#[test]
fn ieasys() {
    assert_read("CLPA,CON=00,GRS=STAR\n", "ieasys ISGLOCK");
    assert_read("CLPA,\nPROG=(A0,   REMARK (OPEN\n  L0),GRS=STAR,   NOT GRS=NONE\nCON=00\n", "ieasys ISGLOCK");
    assert_read("CLPA,CON=00,  WAS GRS=STAR,\n*GRS=STAR,\n/* GRS=STAR */\nGRS=TRYJOIN\n", "ieasys");
    assert_read("SSN=CQS1\nPAGE=1\n", "");
    let ended_early = read("CLPA,CON=00\nGRS=STAR\n");
    assert_eq!(ended_early.problems[0].kind, ProblemKind::Syntax);
    assert_eq!(ended_early.structure_refs().len(), 1);
}

#[test]
fn igdsms() {
    assert_read("SMS ACDS(A.B)\n  COMMDS(A.C) RLSINIT(YES)\n", "igdsms IGWLOCK00");
    assert_read("SMS ACDS(A.B) RLSINIT(NO) /* RLSINIT(YES) */\n", "igdsms");
}

#[test]
fn jes2() {
    let spread = "APPL(A) NODE=1\nCKPTDEF CKPT1=(STR=CK1,   /* FIRST\n  ONE */\n/* BETWEEN */\n INUSE=YES),\n NEWCKPT1 = (STRNAME=CK3)\n";
    assert_read(spread, "jes2 CK1 CK3");
    assert_read("CKPTDEF CKPT1=(STR=CK1)\nMASDEF X=(STR=NO)\nCKPTDEF CKPT1=(DSN=A.B,VOL=V)\n", "jes2");
    assert_read("CHANGE LOG\nCKPTDEF CKPT1=(STR=OLD) WAS REMOVED\n", "");
    let essential = |text| read(text).structure_refs()[0].is_essential;
    assert!(essential("CKPTDEF CKPT2=(STR=CK2,INUSE=YES)\n") && !essential("CKPTDEF CKPT2=(STR=CK2,INUSE=NO)\n"));
}

#[test]
fn atcstr() {
    assert_read(
        &format!("* STRGR=OLD\n{}STRMNPS=NONE\n", marked("SSCPID=01,STRGR=ISTGRP,XCFGRPID=2,")),
        "atcstr ISTGRP02",
    );
    assert_read("SSCPID=01,   WAS STRGR=ISTOLD\nSSCPNAME=A\n", "atcstr");
    assert_read(&format!("{:>71}X\nNERIC,NETID=A\n", "SSCPID=01,STRGR=ISTGE"), "atcstr ISTGENERIC");
}

#[test]
fn arccmd() {
    assert_read("SETSYS JES2 -\n  CQ(R(CONNECT(PRODA))) /* ON */\n", "arccmd SYSARC_PRODA_RCL");
    assert_read("SETSYS COMMONQUEUE(RECALL(DISCONNECT))\nHOLD COMMONQUEUE(RECALL(CONNECT(PRODA)))\n", "arccmd");
}

#[test]
fn dfsvsm() {
    assert_read("4096,50\nCFNAMES,CFIRLM=LOCK,CFVSAM=,CFOSAM=(OSAM,10,1) CFVSAM=REMARK\n", "dfsvsm LOCK OSAM");
    assert_read("CFNAMES,CFIRLM=FIRST,CFVSAM=\n*CFNAMES,CFOSAM=OLD\nCFNAMES,CFIRLM=SECOND\n", "dfsvsm FIRST");
    assert_read("DEDBMAS=(POOL,4096,10,5,100,Y,AREAS)\n", "dfsvsm AREAS");
}

#[test]
fn cslri() {
    assert_read(
        "RMNAME=RM1,\nIMSPLEX(NAME=A,\n RSRCSTRUCTURE(STRNAME=RSRC))\n<SECTION=REPOSITORY>\nNAME=B\n",
        "cslri RSRC",
    );
    assert_read("ARMRST=Y,IMSPLEX(NAME=A),RMNAME=RM1\n", "cslri");
}

#[test]
fn dbrc() {
    let init = " INIT.DBDS DBD(D) AREA(A1) VSO +\n  CFSTR1(S1) /* AND */ -\n  CFSTR2(S2)\n";
    assert_read(init, "dbrc S1 S2");
    assert_read(&format!("{init} CHANGE.DBDS DBD(D) AREA(A1) CFSTR2(S3)\n"), "dbrc S1 S3");
    assert_read(&format!("{init} CHANGE.DBDS DBD(D) AREA(A1) NOVSO\n"), "");
}

#[test]
fn irlm() {
    let procedure = |values| format!("//IRLM PROC {values}\n//S EXEC PGM=DXRRLM00\n");
    assert_read(&procedure("SCOPE=GLOBAL,\n//  LOCKTAB=LOCK"), "irlm-procedure LOCK");
    assert_read(&procedure("SCOPE=LOCAL,LOCKTAB=IRLMLT1"), "irlm-procedure");
    assert_read(&procedure("SCOPE=NODISCON,LOCKTAB="), "irlm-procedure");
}

#[test]
fn db2() {
    let call = |dshare| {
        let cards = [marked("         DSN6SYSP CTHREAD=1,"), "               SMFSTAT=YES\n".to_owned()].concat();
        cards + &marked(&format!("    DSN6GRP    DSHARE={dshare},  GRPNAME=REMARK")) + "               GRPNAME=G\n"
    };
    assert_read(&call("YES"), "db2-zparm G_LOCK1 G_SCA G_GBP0 G_GBP8K0 G_GBP16K0 G_GBP32K");
    assert_read(&call("NO"), "db2-zparm");
}

#[test]
fn cics_servers() {
    assert_read("//S EXEC PGM=DFHCFMN\n//SYSIN DD *\n* POOLNAME=OLD\nPOOL=P1  REMARK\n/*\n", "cics-server DFHCFLS_P1");
    assert_read(
        "//S EXEC PGM=DFHNCMN,PARM=('A=1','POOLNAME=P2')\n//SYSIN DD *\nPOOLNAME=P1\n",
        "cics-server DFHNCLS_P2",
    );
    let called = "//TS PROC P=P1\n//S EXEC PGM=DFHXQMN,PARM='POOLNAME=&P'\n// PEND\n//GO EXEC TS,P=P3\n";
    assert_read(called, "cics-server DFHXQLS_P3");
    let split = format!("{:X<63}POOLNAME\n//             =P4'  REMARK\n", "//S EXEC PGM=DFHXQMN,PARM='A=")
        .replace("XPOOL", ",POOL");
    assert_read(&split, "cics-server DFHXQLS_P4");
}

#[test]
fn of_imss_servers_only_cqs_is_read() {
    assert_read("//S EXEC PGM=BPEINI00,PARM='BPEINIT=CSQINI00,CQSINIT=001'\n", "cqs-procedure");
    assert_read("//S EXEC PGM=BPEINI00,PARM='BPEINIT=CSLRINI0,RMINIT=001'\n", "");
}

#[test]
fn whole_libraries() {
    let couple = "COUPLE SYSPLEX(A)\nPATHIN STRNAME(IXC1)\n";
    let library = "ieasys couple ISGLOCK IXC1";
    assert_read(
        &format!("./L1 ADD LIST=ALL,NAME=IEASYS01\n./ NUMBER NEW1=10\nGRS=STAR\n./ REPL NAME=C\n{couple}"),
        library,
    );
    assert_read(&format!("MEMBER NAME  IEASYS01\nGRS=STAR\nMEMBER NAME  C\n{couple}"), library);
    assert_read(
        "VMEMBER NAME  IEASYS01\nVGRS=STAR\nVMEMBER NAME  C\nVCOUPLE SYSPLEX(A)\nVPATHIN STRNAME(IXC1)\n",
        library,
    );
    let records: String = ["VMEMBER NAME  IEASYS01", "VGRS=STAR"].iter().map(|record| format!("{record:81}")).collect();
    assert_read(&records, "ieasys ISGLOCK");
}

#[test]
fn each_system_reads_a_member_with_its_own_symbols() {
    let ieasym = "SYSDEF SYMD(&SITE='NY') SYMDEF(&NOTE.='A (B), /* C')\n\
        SYSDEF LPARNAME(LP1) SYSNAME(PRD1)\n\
        SYSDEF LPARNAME(LP2),SYSNAME(PRD2),SYMDEF(&SITE.='LA')\n\
        SYSDEF HWNAME(DR) SYMDEF(&SITE.='DR')\n";
    let files = read_files(&[("IEASYM00", ieasym), ("JES2PARM", "CKPTDEF CKPT1=(STR=CK&SITE.&SYSCLONE.)\n")]);
    let site = Site::by_nearness(files.iter().collect(), &[], None);
    let names: Vec<_> = site.required_structures().map(|(reference, _)| reference.name.as_str()).collect();
    assert_eq!(names, ["CKNYD1", "CKLAD2", "CKDRD1", "CKDRD2"]);
}
