//! Bad paths, odd files, standard input and output.

use std::fs::File;

use crate::support::*;

#[test]
fn odd_files_in_a_folder_stop_nothing() {
    let folder = Folder::with(&queue_site(80));
    folder.write("load.bin", (0..=255_u8).cycle().take(100_000).collect::<Vec<_>>());
    File::create(folder.path("dump")).unwrap().set_len(8 << 30).unwrap();
    std::os::unix::fs::symlink(".", folder.path("loop")).unwrap();
    std::os::unix::fs::symlink("self", folder.path("self")).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
    assert_eq!(folder.serious("."), [THRESHOLD_RULE]);
    assert_eq!(folder.run("check").code, 1);
}

#[test]
fn an_unreadable_or_oversized_member_is_named_and_the_rest_is_checked() {
    let folder = Folder::with(&queue_site(80));
    folder.write("HUGE", policy(&structure("APP", "").repeat(2000)));
    File::options().write(true).open(folder.path("HUGE")).unwrap().set_len((64 << 20) + 1).unwrap();
    let done = folder.run("check . missing");
    done.assert_refused("cannot read HUGE: it is larger than the limit of 64 MiB");
    done.assert_refused("cannot read missing");
    assert!(done.stdout.contains(THRESHOLD_RULE));
}

#[test]
fn a_line_past_the_limit_is_refused() {
    assert_serious(&[("POL", policy(&"X(1) ".repeat(10_000)))], &["not-checked"]);
}

#[test]
fn standard_input_is_linked_with_the_named_files() {
    let folder = Folder::with(&queue_site(80));
    let done = finish(
        command(&folder.path(""), "check - CQSSG000 --format json").stdin(File::open(folder.path("CFRMPOL1")).unwrap()),
    );
    let finding = &done.json()["findings"][0];
    assert_eq!(finding["path"], "<stdin>");
    assert_eq!(finding["rule"], THRESHOLD_RULE);
}

#[test]
fn a_closed_pipe_or_a_full_disk_is_a_plain_error() {
    for arguments in ["rules", "completions bash", "check examples/faulty-site --format sarif"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        finish(command(repository(), arguments).stdout(writer)).assert_refused("cannot write to standard output");
        finish(command(repository(), arguments).stdout(File::create("/dev/full").unwrap()))
            .assert_refused("No space left");
    }
}

#[test]
fn explain_and_completions_work() {
    assert!(run("explain objavgsz-rounds-up").stdout.contains("+  OBJAVGSZ=960)"));
    assert!(run("completions zsh").stdout.contains("--write-baseline"));
}
