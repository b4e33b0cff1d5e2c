//! Which policies a member is linked with where names are repeated.

use sysplex_model::site::{File, Link, Site};

use crate::read_files;

const CQSSG: &str = "STRUCTURE(STRNAME=EMHQ,OBJAVGSZ=960,RECOVERABLE=NO)\n";

/// A policy with one structure of each name. Their sizes are 1M, 2M and so on.
fn policy(name: &str, structures: &[&str]) -> String {
    let mut text = format!(" DATA TYPE(CFRM)\n DEFINE POLICY NAME({name})\n");
    for (megabytes, structure) in (1..).zip(structures) {
        text += &format!(" STRUCTURE NAME({structure}) SIZE({megabytes}M) PREFLIST(CF01)\n");
    }
    text
}

/// Two policies called POL1, of which only the second has the member's structure, and one called POL2.
fn files_with_a_repeated_policy_name() -> Vec<File> {
    read_files(&[
        ("old/POL1", &policy("POL1", &["OTHER"])),
        ("new/POL1", &policy("POL1", &["EMHQ"])),
        ("new/POL2", &policy("POL2", &["EMHQ"])),
        ("ims/CQSSG000", CQSSG),
    ])
}

fn only_link<'s>(site: &'s Site<'_>) -> Link<'s> {
    let links: Vec<_> = site.links().collect();
    assert_eq!(links.len(), 1);
    links[0].1
}

fn paths(link: Link<'_>) -> Vec<&str> {
    link.policies().map(|policy| policy.path).collect()
}

#[test]
fn a_declared_name_takes_every_policy_of_that_name_in_any_case_and_each_must_fit() {
    let files = files_with_a_repeated_policy_name();
    let site = Site::declared(files.iter().collect(), &["pol1".to_owned(), "POL1".to_owned()], None);
    let link = only_link(&site);
    assert_eq!(paths(link), ["new/POL1", "old/POL1"]);
    let lacking: Vec<_> = link.lacking("EMHQ").iter().map(|policy| policy.span().file()).collect();
    assert_eq!(lacking, [0]);
}

#[test]
fn without_declared_names_the_policies_that_fit_are_taken_whatever_they_are_called() {
    let files = files_with_a_repeated_policy_name();
    let declared = Site::declared(files.iter().collect(), &[], None);
    let by_nearness = Site::by_nearness(files.iter().collect(), &[], None);
    for site in [&declared, &by_nearness] {
        let link = only_link(site);
        assert_eq!(paths(link), ["new/POL1", "new/POL2"]);
        assert!(link.lacking("EMHQ").is_empty());
    }
}

#[test]
fn a_policy_that_is_repeated_in_one_file_is_linked_twice() {
    let twice = policy("POL1", &["EMHQ"]).repeat(2);
    let files = read_files(&[("POL1", &twice), ("CQSSG000", CQSSG)]);
    let site = Site::declared(files.iter().collect(), &["POL1".to_owned()], None);
    assert_eq!(paths(only_link(&site)), ["POL1", "POL1"]);
}

#[test]
fn of_a_structure_that_is_repeated_in_one_policy_the_first_counts() {
    let files = read_files(&[("POL1", &policy("POL1", &["EMHQ", "EMHQ"])), ("CQSSG000", CQSSG)]);
    let site = Site::by_nearness(files.iter().collect(), &[], None);
    let sizes: Vec<_> = only_link(&site).defining("EMHQ").map(|(_, found)| found.spelled("SIZE").value()).collect();
    assert_eq!(sizes, [Some("1M".to_owned())]);
}
