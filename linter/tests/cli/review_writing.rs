//! `review --write-policy`.

use proptest::prelude::*;

use crate::encodings::{FORMS, Form, numbered};
use crate::generators::seeded;
use crate::samples::*;
use crate::support::*;

/// Reviews `member` with A nearly full at 60M and B empty at 1000M.
fn write(member: impl AsRef<[u8]>) -> (Folder, Done) {
    let folder = Folder::with(&[("POL", member)]);
    folder.write("log", long_log(&[seen("A", 60, 96), seen("B", 1000, 1)]));
    let done = folder.run("review POL --write-policy NEW --observed log");
    (folder, done)
}

#[test]
fn only_the_values_change_in_any_form_of_the_member() {
    let member = |a: &str, b: &str| {
        job(&policy(&format!(
            " STRUCTURE NAME(A) {a} /* KEPT */\n  PREFLIST(CF01,CF02)\n STRUCTURE NAME(B) {b}\n  PREFLIST(CF02,CF01)\n"
        )))
    };
    let old = member("SIZE(61440)", "INITSIZE(1000M) SIZE(1500M) MINSIZE(1000M)");
    let new = member("SIZE(108M)", "INITSIZE(500M) SIZE(750M) MINSIZE(500M)");
    for Form { name, encode: form } in FORMS {
        let (folder, done) = write(form(&old));
        assert_eq!(folder.read("NEW"), form(&new), "{name}: {}", done.stderr);
        assert_eq!(folder.read("POL"), form(&old));
        assert_eq!(folder.run("check NEW --observed log").code, 0);
    }
}

#[test]
fn a_full_line_gives_up_spare_blanks_or_is_refused() {
    let full = |gap: &str| {
        let line = format!(" STRUCTURE NAME(A){gap}SIZE(60M) PREFLIST(CF01,CF02) /* ");
        numbered(&policy(&format!("{line:X<69} */\n")))
    };
    let (folder, _) = write(full("   "));
    let written = String::from_utf8(folder.read("NEW")).unwrap();
    assert!(
        written.ends_with(" STRUCTURE NAME(A)  SIZE(108M) PREFLIST(CF01,CF02) /* XXXXXXXXXXXXXXX */00000700\n"),
        "{written}"
    );

    let (folder, done) = write(full(" "));
    done.assert_refused("POL:7 has no room");
    assert!(!folder.path("NEW").exists());
}

#[test]
fn it_never_replaces_a_file() {
    let (folder, _) = write(policy(&sized("A", 60)));
    let again = "review POL --observed log --write-policy";
    assert_eq!(folder.run(&format!("{again} NEW")).code, 0);
    folder.write("NEW", "edited by hand");
    for (name, content) in [("NEW", folder.read("NEW")), ("POL", folder.read("POL")), ("log", folder.read("log"))] {
        folder.run(&format!("{again} {name}")).assert_refused("exists already");
        assert_eq!(folder.read(name), content);
    }
}

#[test]
fn the_member_that_holds_the_sizes_is_the_one_that_is_copied() {
    let reading = |members: &[&str]| -> String {
        job(&policy(""))
            + &members.iter().map(|member| format!("//         DD DISP=SHR,DSN=A.B({member})\n")).collect::<String>()
    };
    let (folder, _) = write("");
    folder.write("site/JOB", reading(&["ONE"]));
    folder.write("site/ONE", sized("A", 60));
    assert_eq!(folder.run("review site --write-policy NEW --observed log").code, 0);
    assert_eq!(folder.read("NEW"), sized("A", 108).as_bytes());

    folder.write("site/JOB", reading(&["ONE", "TWO"]));
    folder.write("site/TWO", sized("B", 1000));
    folder
        .run("review site --write-policy OTHER --observed log")
        .assert_refused("several members, site/ONE and site/TWO");
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_written_policy_passes_check_and_gets_no_further_proposal(
        size in 2..3000_u64,
        percent in prop_oneof![0..30_u64, 0..=100_u64],
        initial in 2..3000_u64,
        growth in 100..=200_u64,
        threshold in 0..=100_u64,
    ) {
        let sizes = format!("SIZE({}M) INITSIZE({initial}M) MINSIZE({initial}M)", initial * growth / 100);
        let text = policy(&format!(" STRUCTURE NAME(A) {sizes}\n FULLTHRESHOLD({threshold}) PREFLIST(CF01,CF02)\n"));
        let folder = Folder::with(&[("POL", text), ("log", long_log(&[seen("A", size, percent)]))]);
        prop_assert_eq!(folder.run("review POL --write-policy NEW --observed log").code, 0);
        prop_assert_eq!(folder.run("check NEW --observed log").code, 0);
        prop_assert_eq!(verdicts(&folder.run("review NEW --format json --observed log").json()), ["A fine"]);
    }
}
