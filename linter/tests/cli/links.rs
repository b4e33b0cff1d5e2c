//! A table of folder trees, and which member is linked with which policy in each.

use crate::support::*;

/// A file of a tree, by what matters for linking.
enum Holds {
    /// A policy's name and its structures.
    Policy(&'static str, &'static [&'static str]),
    /// One `STRUCTURE` statement, without a policy around it.
    Fragment(&'static str),
    /// A CQSSG member that uses this structure.
    Cqssg(&'static str),
    /// A Logger definition of this structure.
    Logger(&'static str),
    /// An MQ script that defines this structure.
    Mqsc(&'static str),
    /// The ZPARM job of a queue manager in this group.
    Zparm(&'static str),
    Config(&'static str),
}

use Holds::*;

impl Holds {
    fn text(&self) -> String {
        match self {
            Policy(name, structures) => {
                named_policy(name, &structures.iter().map(|name| structure(name, "")).collect::<String>())
            }
            Fragment(name) => structure(name, ""),
            Cqssg(name) => cqssg(name, "OBJAVGSZ=960"),
            Logger(name) => format!(" DATA TYPE(LOGR)\n DEFINE STRUCTURE NAME({name}) LOGSNUM(1)\n"),
            Mqsc(name) => format!("DEFINE CFSTRUCT({name}) CFLEVEL(4)\n"),
            Zparm(group) => format!("         CSQ6SYSP QSGDATA=({group},DB,DB,4,4)\n"),
            Config(text) => (*text).to_owned(),
        }
    }

    fn describe(&self) -> String {
        match self {
            Policy(name, structures) => format!("policy {name} with {}", structures.join(", ")),
            Fragment(name) => format!("fragment with {name}"),
            Cqssg(name) => format!("CQSSG for {name}"),
            Logger(name) => format!("Logger structure {name}"),
            Mqsc(name) => format!("MQ structure {name}"),
            Zparm(group) => format!("ZPARM of {group}"),
            Config(text) => format!("config {text:?}"),
        }
    }
}

struct Tree {
    title: &'static str,
    files: &'static [(&'static str, Holds)],
}

const CONFIG: &str = "sysplex-lint.toml";
const QSG1: &[&str] = &["QSG1CSQ_ADMIN", "QSG1APP1"];
const QSG2: &[&str] = &["QSG2CSQ_ADMIN", "QSG2APP1"];
const TWO_GROUPS: &[&str] = &["QSG1CSQ_ADMIN", "QSG1APP1", "QSG2CSQ_ADMIN", "QSG2APP2"];

#[rustfmt::skip]
const TREES: &[Tree] = &[
    Tree { title: "No policy at all", files: &[("SG", Cqssg("Q"))] },
    Tree { title: "Two sysplexes side by side", files: &[
        ("a/jcl/P", Policy("A", &["Q"])), ("a/lib/SG", Cqssg("Q")),
        ("b/jcl/P", Policy("B", &["Q"])), ("b/lib/SG", Cqssg("Q")),
    ] },
    Tree { title: "A policy in the member's folder and one above it", files: &[
        ("P", Policy("TOP", &["Q"])), ("lib/P", Policy("NEAR", &["Q"])), ("lib/SG", Cqssg("Q")),
    ] },
    Tree { title: "A policy in the member's folder and one below it", files: &[
        ("P", Policy("NEAR", &["Q"])), ("old/P", Policy("BELOW", &["Q"])), ("SG", Cqssg("Q")),
    ] },
    Tree { title: "The nearer policy lacks the structure", files: &[
        ("P", Policy("TOP", &["Q"])), ("ims/samples/P", Policy("NEAR", &["X"])), ("ims/lib/SG", Cqssg("Q")),
    ] },
    Tree { title: "The policy in the member's folder lacks the structure", files: &[
        ("P", Policy("TOP", &["Q"])), ("lib/P", Policy("NEAR", &["X"])), ("lib/SG", Cqssg("Q")),
    ] },
    Tree { title: "No policy has the structure", files: &[("jcl/P", Policy("A", &["X"])), ("lib/SG", Cqssg("Q"))] },
    Tree { title: "A tie between policies that all have the structure", files: &[
        ("a/P", Policy("A", &["Q"])), ("b/deep/P", Policy("B", &["Q"])), ("lib/SG", Cqssg("Q")),
    ] },
    Tree { title: "A tie in which one policy has the structure", files: &[
        ("NEW", Policy("NEW", &["Q"])), ("OLD", Policy("OLD", &["X"])), ("SG", Cqssg("Q")),
    ] },
    Tree { title: "A tie between policies of one name", files: &[
        ("P1", Policy("A", &["Q"])), ("P2", Policy("A", &["Q"])), ("SG", Cqssg("Q")),
    ] },
    Tree { title: "A fragment nearer than a policy", files: &[
        ("P", Policy("TOP", &["Q"])), ("lib/PART", Fragment("Q")), ("lib/SG", Cqssg("Q")),
    ] },
    Tree { title: "A fragment beside a policy that lacks the structure", files: &[
        ("P", Policy("A", &["X"])), ("PART", Fragment("Q")), ("SG", Cqssg("Q")),
    ] },
    Tree { title: "A folder whose name starts like another's", files: &[
        ("prod/P", Policy("A", &["Q"])), ("prod2/P", Policy("B", &["Q"])), ("prod/lib/SG", Cqssg("Q")),
    ] },
    Tree { title: "The member's folder has its own config", files: &[
        ("P", Policy("A", &["Q"])), ("lib/SG", Cqssg("Q")), ("lib/sysplex-lint.toml", Config("")),
    ] },
    Tree { title: "The nearer policy's folder has its own config", files: &[
        ("P", Policy("TOP", &["Q"])), ("a/jcl/P", Policy("NEAR", &["Q"])), ("a/jcl/sysplex-lint.toml", Config("")),
        ("a/SG", Cqssg("Q")),
    ] },
    Tree { title: "The nearer policy is excluded", files: &[
        ("P", Policy("TOP", &["Q"])), ("lib/OLD", Policy("NEAR", &["Q"])), ("lib/SG", Cqssg("Q")),
        (CONFIG, Config("exclude = ['**/old']")),
    ] },
    Tree { title: "A declared site ignores nearness", files: &[
        ("far/P", Policy("FAR", &["Q"])), ("lib/P", Policy("NEAR", &["Q"])), ("lib/SG", Cqssg("Q")),
        (CONFIG, Config("site = [{name = 's', files = ['far', 'lib/SG']}]")),
    ] },
    Tree { title: "A declared site names its policies, in any case", files: &[
        ("NEW", Policy("NEW", &["Q"])), ("OLD", Policy("OLD", &["Q"])), ("BACK", Policy("BACK", &["X"])),
        ("SG", Cqssg("Q")), (CONFIG, Config("site = [{name = 's', files = ['*'], policies = ['new', 'BACK']}]")),
    ] },
    Tree { title: "A declared site names a policy that two files define, and one that none does", files: &[
        ("P1", Policy("A", &["Q"])), ("P2", Policy("A", &["X"])), ("SG", Cqssg("Q")),
        (CONFIG, Config("site = [{name = 's', files = ['*'], policies = ['A', 'TYPO']}]")),
    ] },
    Tree { title: "A member outside a declared site", files: &[
        ("jcl/NEW", Policy("NEW", &["Q"])), ("jcl/OLD", Policy("OLD", &["Q"])), ("lib/SG", Cqssg("Q")),
        (CONFIG, Config("site = [{name = 's', files = ['jcl'], policies = ['NEW']}]")),
    ] },
    Tree { title: "A member in two declared sites", files: &[
        ("A", Policy("A", &["Q"])), ("B", Policy("B", &["X"])), ("SG", Cqssg("Q")),
        (CONFIG, Config("site = [{name = 'a', files = ['A', 'SG']}, {name = 'b', files = ['B', 'SG']}]")),
    ] },
    Tree { title: "An MQ group named by its ZPARM job", files: &[
        ("one/P", Policy("ONE", QSG1)), ("two/P", Policy("TWO", QSG2)), ("mq/DEFS", Mqsc("APP1")),
        ("mq/ZPARM", Zparm("QSG2")),
    ] },
    Tree { title: "An MQ group named by the config", files: &[
        ("one/P", Policy("ONE", QSG1)), ("two/P", Policy("TWO", QSG2)), ("mq/DEFS", Mqsc("APP1")),
        (CONFIG, Config("[mq.group.qsg1]")),
    ] },
    Tree { title: "An MQ group named by the only group of the policy", files: &[
        ("jcl/P", Policy("A", QSG1)), ("mq/DEFS", Mqsc("APP1")), ("mq/MORE", Mqsc("APP9")),
    ] },
    Tree { title: "An MQ group that nothing names", files: &[
        ("jcl/P", Policy("A", TWO_GROUPS)), ("mq/DEFS", Mqsc("APP1")),
    ] },
    Tree { title: "Two MQ groups, each named by the structures that fit", files: &[
        ("P", Policy("A", TWO_GROUPS)), ("one/DEFS", Mqsc("APP1")), ("two/DEFS", Mqsc("APP2")),
    ] },
    Tree { title: "MQ groups of two sysplexes", files: &[
        ("prod/P", Policy("PROD", QSG1)), ("prod/mq/DEFS", Mqsc("APP1")),
        ("test/P", Policy("TEST", QSG2)), ("test/mq/DEFS", Mqsc("APP1")),
    ] },
    Tree { title: "A ZPARM job without scripts", files: &[("P", Policy("A", QSG1)), ("ZPARM", Zparm("QSG2"))] },
    Tree { title: "Logger definitions of two sysplexes", files: &[
        ("a/P", Policy("A", &["LOG"])), ("a/logr/L", Logger("LOG")),
        ("b/P", Policy("B", &["X"])), ("b/logr/L", Logger("LOG")),
    ] },
    Tree { title: "Logger definitions beside a policy that lacks the structure", files: &[
        ("P", Policy("A", &["X"])), ("L", Logger("LOG")),
    ] },
    Tree { title: "Each product in its own policy", files: &[
        ("jcl/IMS", Policy("IMS", &["Q"])), ("jcl/LOG", Policy("LOG", &["LOG"])), ("jcl/MQ", Policy("MQ", QSG1)),
        ("lib/SG", Cqssg("Q")), ("lib/L", Logger("LOG")), ("lib/DEFS", Mqsc("APP1")),
    ] },
];

/// The tree's files, then its links, and what `check` says about the members that it could not link.
fn describe_links(tree: &Tree) -> String {
    let mut lines = format!("# {}\n", tree.title);
    let folder = Folder::empty();
    for (path, holds) in tree.files {
        folder.write(path, holds.text());
        lines += &format!("  {path}: {}\n", holds.describe());
    }
    let done = folder.run("check --format json --select not-checked,structure-not-in-cfrm");
    let report = done.json();
    for link in report["links"].as_array().unwrap() {
        lines += &format!("{} -> {} in {}\n", link["members"], link["policy"], link["path"]);
    }
    for finding in report["findings"].as_array().unwrap() {
        lines += &format!("{} in {}: {}\n", finding["severity"], finding["path"], finding["message"]);
    }
    (lines + &done.stderr).replace('"', "")
}

#[test]
fn folder_trees() {
    insta::assert_snapshot!(TREES.iter().map(describe_links).collect::<Vec<_>>().join("\n"));
}
