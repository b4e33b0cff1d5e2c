//! The job that docs/planning.md walks through works as it is written there.

use std::process::Command;

use crate::support::*;

/// The commands of the page's first section, each with the output that is shown below it.
fn steps() -> Vec<(String, Vec<String>)> {
    let page = std::fs::read_to_string(repository().join("docs/planning.md")).unwrap();
    let section = page.split("\n## ").nth(1).unwrap().replace("\\\n", "");
    let mut steps: Vec<(String, Vec<String>)> = Vec::new();
    for block in section.split("```console\n").skip(1) {
        for line in block.split("```").next().unwrap().lines() {
            match line.strip_prefix("$ ") {
                Some(command) => steps.push((command.to_owned(), Vec::new())),
                None => steps.last_mut().unwrap().1.push(line.to_owned()),
            }
        }
    }
    steps
}

#[test]
fn each_command_prints_what_the_page_shows() {
    let folder = Folder::empty();
    std::os::unix::fs::symlink(repository().join("examples"), folder.path("examples")).unwrap();
    let programs = std::path::Path::new(env!("CARGO_BIN_EXE_sysplex-lint")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    for (line, shown) in steps() {
        let done = finish(Command::new("sh").args(["-c", &line]).current_dir(folder.path("")).env("PATH", &path));
        assert_eq!(done.code, 0, "{line}: {}{}", done.stdout, done.stderr);
        let printed = done.stderr + &done.stdout;
        for wanted in shown {
            assert!(printed.lines().any(|line| line == wanted), "{line} does not print {wanted:?}, but:\n{printed}");
        }
    }
    let report = String::from_utf8(folder.read("change.html")).unwrap();
    assert!(report.contains("PEMHQ") && report.contains("SIZE 256M -&gt; 428M"));
}
