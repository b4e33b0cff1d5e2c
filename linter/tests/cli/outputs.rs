//! Snapshots of what each command prints in each format, so that no output changes unnoticed.

use insta::assert_snapshot;

use crate::support::*;

/// The subcommands that a help text lists, other than `help`.
fn subcommands(help: &str) -> Vec<&str> {
    let list = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    list.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help").collect()
}

/// Adds the command lines that ask a command, and every command below it, for help.
fn add_help_requests(command: &str, requests: &mut Vec<String>) {
    let request = format!("{command}--help");
    let help = run(&request).stdout;
    requests.push(request);
    for name in subcommands(&help) {
        add_help_requests(&format!("{command}{name} "), requests);
    }
}

fn in_formats(command_lines: &[&str], formats: &[&str]) -> Vec<String> {
    let mut all = Vec::new();
    for command_line in command_lines {
        for format in formats {
            all.push(format!("{command_line} --format {format}"));
        }
    }
    all
}

/// Every rule's example in a folder named after the rule. A config in each folder keeps the examples apart.
fn all_examples() -> Folder {
    let folder = Folder::empty();
    for rule in sysplex_lint::rules::all() {
        let id = rule.id;
        folder.write(&format!("{id}/sysplex-lint.toml"), "");
        for (name, text) in example_files(rule.example.files) {
            folder.write(&format!("{id}/{name}"), text);
        }
    }
    folder
}

#[test]
fn help() {
    let mut requests = Vec::new();
    add_help_requests("", &mut requests);
    // It is hidden from the list of commands.
    add_help_requests("manuals ", &mut requests);
    assert_snapshot!(transcript(repository(), &requests));
}

#[test]
fn check_on_every_example() {
    let folder = all_examples();
    let own_version = format!(r#""version": "{}""#, env!("CARGO_PKG_VERSION"));
    for format in ["text", "json", "sarif", "github", "gitlab", "junit"] {
        let output = folder.transcript(&[format!("check --format {format}")]);
        assert_snapshot!(format!("check_as_{format}"), output.replace(&own_version, r#""version": "[version]""#));
    }
}

#[test]
fn check_without_findings() {
    // SARIF is left out, since without findings it is only the table of rules again.
    let command_lines = in_formats(&["check examples/tidy-site"], &["json", "github", "gitlab", "junit"]);
    assert_snapshot!(transcript(repository(), &command_lines));
}

#[test]
fn fixes_and_baseline_of_every_example() {
    let folder = all_examples();
    let mut output = folder.transcript(&[
        "check --diff",
        "check --diff --unsafe-fixes",
        "check --fix --unsafe-fixes --output report.txt",
        "check syntax undefined-cf --write-baseline baseline.json",
        "check syntax undefined-cf single-cf --baseline baseline.json",
    ]);
    output += &String::from_utf8(folder.read("baseline.json")).unwrap();
    assert_snapshot!(output);
}

/// `docs/rules.md` is the snapshot of the Markdown form.
#[test]
fn rules() {
    for format in ["text", "json"] {
        assert_snapshot!(format!("rules_as_{format}"), transcript(repository(), &[format!("rules --format {format}")]));
    }
}

#[test]
fn explain() {
    let mut command_lines =
        in_formats(&["explain fullthreshold-not-below-ovflwmax", "explain not-checked"], &["text", "json", "markdown"]);
    command_lines.push("explain single-cff".to_owned());
    command_lines.push("explain nothing-like-it".to_owned());
    assert_snapshot!(transcript(repository(), &command_lines));
}

#[test]
fn show() {
    let members = [
        "faulty-site/jcl/CFRMPOL1",
        "tidy-site/jcl/CFRMFMT",
        "tidy-site/jcl/LOGRDEF",
        "tidy-site/proclib/CQSSG000",
        "tidy-site/proclib/CQSIP001",
        "tidy-site/proclib/DFSDF002",
        "tidy-site/mq/CSQ4INYG",
        "tidy-site/mq/CFBACKUP",
        "tidy-site/mq/MQP1ZPRM",
        "faulty-site/broker/JobDispatcherConfig.properties",
        "captures/cqquery.txt",
    ];
    assert_snapshot!(transcript(&repository().join("examples"), &members.map(|member| format!("show {member}"))));
}

#[test]
fn show_unknown_values_problems_and_secrets() {
    let folder = Folder::with(&[
        ("POL", " DEFINE POLICY NAME(POL1)\n STRUCTURE NAME(APP1) SIZE({{ size }}) PREFLIST(CF01) DUPLX(ALLOWED)\n"),
        ("mqmr.ini", "[Q:PAY.IN]\nTargetQueues=PAY.COPY;PAY.AUDIT\n"),
        ("jd.properties", "Queue.actions.1=cancel\nQueue.size.1=20\ndb.password=hunter2\n"),
    ]);
    let command_lines = in_formats(&["show POL", "show mqmr.ini", "show jd.properties"], &["text", "json"]);
    assert_snapshot!(folder.transcript(&command_lines));
}

#[test]
fn diff() {
    let command_lines = [
        "diff faulty-site/jcl/CFRMPOL1 tidy-site/jcl/CFRMPOL1 --observed captures/imsemhq01.txt",
        "diff captures/imsemhq01.txt faulty-site/jcl/CFRMPOL1",
        "diff tidy-site/jcl/CFRMPOL1 tidy-site/jcl/CFRMPOL1",
    ];
    for format in ["text", "json", "markdown"] {
        let output = transcript(&repository().join("examples"), &in_formats(&command_lines, &[format]));
        assert_snapshot!(format!("diff_as_{format}"), output);
    }
}

#[test]
fn failover() {
    let command_lines = ["failover tidy-site --observed captures/imsemhq01.txt", "failover faulty-site"];
    for format in ["text", "json"] {
        let output = transcript(&repository().join("examples"), &in_formats(&command_lines, &[format]));
        assert_snapshot!(format!("failover_as_{format}"), output);
    }
}

#[test]
fn size() {
    let command_lines = [
        "size emhq --peak-rate 200 --backlog 15s --message-sizes 600:3,1200 --preflist A,B,C,D,E",
        "size emhq --peak-rate 200 --backlog 15s --terminals 2000 --text-sizes 128,900 --structure emhq",
        "size emhq --terminals 5000 --routing local-first --global-share 30% --observed examples/captures/cqquery.txt",
        "size emhq --dedb-only",
        "size backup --log-size 4G --active-logs 10 --maxarch 100",
        "size backup --log-size 4G --active-logs 10 --maxarch 100 --data 40G --log-rate 100M --put-rate 500 --message-size 2048",
        "size backup --log-size 1G --active-logs 2 --maxarch 0 --data 3G --log-rate 20M/s",
        "size replication --handles 100000",
        "size replication --handles 100000 --32-bit",
    ];
    for format in ["text", "json"] {
        assert_snapshot!(format!("size_as_{format}"), transcript(repository(), &in_formats(&command_lines, &[format])));
    }
}
