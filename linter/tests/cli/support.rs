//! Runs the binary on files in a temporary folder, and builds small inputs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use sysplex_lint::rules::ExampleFile;

/// The rule that most tests use, since it needs two files to fire. See [`queue_site`].
pub(crate) const THRESHOLD_RULE: &str = "fullthreshold-not-below-ovflwmax";

/// A temporary folder, in which commands can be run.
pub(crate) struct Folder(tempfile::TempDir);

/// What a finished command printed, and its exit code.
pub(crate) struct Done {
    pub(crate) code: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

pub(crate) fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The program with blank-separated arguments, and without the variables of a CI system.
pub(crate) fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sysplex-lint"));
    command.args(arguments.split_whitespace()).current_dir(folder).stdin(Stdio::null());
    command.env_remove("GITHUB_WORKSPACE").env_remove("CI_PROJECT_DIR").env_remove("CLICOLOR_FORCE");
    command
}

/// Runs a command, and fails the test if it panics.
pub(crate) fn finish(command: &mut Command) -> Done {
    let output = command.output().unwrap();
    let done = Done {
        code: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    };
    assert!(done.code <= 2, "{}", done.stderr);
    done
}

/// Runs the program at the top of the repository.
pub(crate) fn run(arguments: &str) -> Done {
    finish(&mut command(repository(), arguments))
}

/// Each command line with all that it printed and its exit code, for a snapshot.
pub(crate) fn transcript<T: AsRef<str>>(folder: &Path, command_lines: &[T]) -> String {
    let mut transcript = String::new();
    for arguments in command_lines {
        let done = finish(&mut command(folder, arguments.as_ref()));
        transcript += &format!("$ sysplex-lint {}\n{}", arguments.as_ref(), done.stdout);
        for line in done.stderr.lines() {
            transcript += &format!("[stderr] {line}\n");
        }
        transcript += &format!("[exit {}]\n\n", done.code);
    }
    transcript
}

/// The files of a rule's example, as they are checked.
pub(crate) fn example_files(files: &[ExampleFile]) -> Vec<(&'static str, String)> {
    files.iter().map(|file| (file.name, expand_ranges(file.text))).collect()
}

/// Repeats each line that holds `{1..512}`, which is how an example stands for 512 definitions.
fn expand_ranges(text: &str) -> String {
    let mut expanded = String::new();
    for line in text.split_inclusive('\n') {
        let copies = if line.contains("{1..512}") { 512 } else { 1 };
        for number in 1..=copies {
            expanded += &line.replace("{1..512}", &number.to_string());
        }
    }
    expanded
}

impl Folder {
    pub(crate) fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Each file is a path and its content.
    pub(crate) fn with<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Self {
        let folder = Self::empty();
        for (name, content) in files {
            folder.write(name, content);
        }
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn run(&self, arguments: &str) -> Done {
        finish(&mut command(self.0.path(), arguments))
    }

    pub(crate) fn transcript<T: AsRef<str>>(&self, command_lines: &[T]) -> String {
        transcript(self.0.path(), command_lines)
    }

    /// The findings of `check` with these arguments, as JSON.
    pub(crate) fn findings(&self, arguments: &str) -> Vec<Value> {
        self.run(&format!("check --format json {arguments}")).json()["findings"].as_array().unwrap().clone()
    }

    /// The rule ids of the errors and warnings, sorted.
    pub(crate) fn serious(&self, arguments: &str) -> Vec<String> {
        let findings = self.findings(arguments);
        let mut ids: Vec<_> = findings
            .iter()
            .filter(|finding| finding["severity"] != "note")
            .map(|finding| finding["rule"].as_str().unwrap().to_owned())
            .collect();
        ids.sort();
        ids
    }
}

impl Done {
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {}{}", self.stdout, self.stderr))
    }

    /// Asserts exit code 2, with `cause` on standard error.
    #[track_caller]
    pub(crate) fn assert_refused(&self, cause: &str) {
        assert!(
            self.code == 2 && self.stderr.contains(cause),
            "exit {}, wanted {cause:?} in: {}",
            self.code,
            self.stderr
        );
    }
}

/// Asserts that the errors and warnings on these files are those of the `wanted` rules, in alphabetical order.
#[track_caller]
pub(crate) fn assert_serious<T: AsRef<[u8]>>(files: &[(&str, T)], wanted: &[&str]) {
    let folder = Folder::with(files);
    assert_eq!(folder.serious("."), wanted, "{}", folder.run("check").stdout);
}

/// The severities of one rule's findings.
pub(crate) fn severities<T: AsRef<[u8]>>(files: &[(&str, T)], rule: &str) -> Vec<String> {
    Folder::with(files)
        .findings(&format!("--select {rule}"))
        .iter()
        .map(|finding| finding["severity"].as_str().unwrap().to_owned())
        .collect()
}

/// Compares a generated file with the committed one. `UPDATE_GENERATED=1` rewrites it.
pub(crate) fn assert_current(path: &str, generated: &str) {
    let path = repository().join(path);
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        std::fs::write(&path, generated).unwrap();
    }
    assert!(
        std::fs::read_to_string(&path).unwrap() == generated,
        "{} is stale; run scripts/regenerate",
        path.display()
    );
}

/// Those of a JSON object's fields that are strings, with blanks between them.
pub(crate) fn joined_fields(object: &Value, fields: &[&str]) -> String {
    let words: Vec<&str> = fields.iter().filter_map(|field| object[field].as_str()).collect();
    words.join(" ")
}

/// A whole policy with CF01 and CF02 on two machines, then the given statements.
pub(crate) fn named_policy(name: &str, statements: &str) -> String {
    let mut text = format!(" DATA TYPE(CFRM)\n DEFINE POLICY NAME({name}) REPLACE(YES)\n");
    for number in [1, 2] {
        text += &format!(" CF NAME(CF0{number}) TYPE(008561) MFG(IBM) PLANT(02) DUMPSPACE(8M)\n");
        text += &format!("    SEQUENCE(0000000C0DE{number}) PARTITION(1A)\n");
    }
    text + statements
}

pub(crate) fn policy(statements: &str) -> String {
    named_policy("POL1", statements)
}

/// A STRUCTURE statement of three lines, which has no finding unless `keywords` gives it one.
pub(crate) fn structure(name: &str, keywords: &str) -> String {
    format!(" STRUCTURE NAME({name}) SIZE(64M) INITSIZE(32M)\n    {keywords}\n    PREFLIST(CF01,CF02)\n")
}

/// A STRUCTURE statement that suits an IMS queue, with this FULLTHRESHOLD.
pub(crate) fn queue_structure(name: &str, threshold: u32) -> String {
    structure(name, &format!("MINSIZE(32M) ALLOWAUTOALT(YES) FULLTHRESHOLD({threshold})"))
}

/// A CQSSG member with one queue structure.
pub(crate) fn cqssg(name: &str, keywords: &str) -> String {
    format!(
        "STRUCTURE(STRNAME={name},\n  LOGNAME={name}.LOG,\n  SRDSDSN1={name}.A, SRDSDSN2={name}.B,\n  {keywords})\n"
    )
}

/// A policy and a CQSSG member for EMHQ, whose OVFLWMAX is the default of 70.
///
/// With a FULLTHRESHOLD of 80 [`THRESHOLD_RULE`] fires, and with 60 there is no warning.
pub(crate) fn queue_site(threshold: u32) -> Vec<(&'static str, String)> {
    vec![("CFRMPOL1", policy(&queue_structure("EMHQ", threshold))), ("CQSSG000", cqssg("EMHQ", "OBJAVGSZ=960"))]
}

/// A job that gives `sysin` to IXCMIAPU as in-stream data.
pub(crate) fn job(sysin: &str) -> String {
    format!("//POLICY   JOB (1)\n//DEFINE   EXEC PGM=IXCMIAPU\n//SYSIN    DD *\n{sysin}/*\n")
}
