//! In the reports of `review` and `diff`, text from a member stays text.

use crate::samples::*;
use crate::support::*;

/// An old and a new checkout, in which a path, a structure's name and a reason try to be markup or a formula.
pub(crate) fn hostile_site() -> Folder {
    let config =
        "[[ignore]]\nrule = 'size-over-twice-initsize'\nreason = '<img src=x onerror=alert(1)> @all | [a](b)'\n";
    let structures = sized("A", 100).replace("200M", "900M") + &sized("=1+1", 1) + &sized("@SUM;-2", 1);
    Folder::with(&[
        ("old/<script>", policy(&sized("A", 50))),
        ("new/<script>", policy(&sized("A", 100).replace("200M", "900M"))),
        ("new/sysplex-lint.toml", config.to_owned()),
        ("names/POL", policy(&structures)),
        ("log", display(&[seen("A", 100, 90)])),
    ])
}

pub(crate) const REPORTS: [&str; 2] = ["review new --observed log", "diff old new --observed log"];

#[test]
fn a_page_has_its_verdict_first_and_no_markup_but_ours() {
    let folder = hostile_site();
    for command in REPORTS {
        let page = folder.run(&format!("{command} --format html")).stdout;
        for foreign in ["<script", "<img", "<link", "href=", "url("] {
            assert!(!page.contains(foreign), "{foreign} in {page}");
        }
        assert!(page.contains("&lt;script&gt;") && page.contains("accepted by [[ignore]]: &lt;img src=x"), "{page}");
        assert!(page.contains("</h1><section class=\"verdict "), "{page}");
    }
}

#[test]
fn in_markdown_such_text_is_in_code_spans() {
    let folder = hostile_site();
    for command in REPORTS {
        let page = folder.run(&format!("{command} --format markdown")).stdout.replace("```", "");
        let outside_code: String = page.split('`').step_by(2).collect();
        assert!(page.contains("<script>") && page.contains("@all"), "{page}");
        assert!(!outside_code.contains(['<', '@', '[']), "{outside_code}");
    }
}

#[test]
fn no_cell_of_the_csv_can_become_a_formula() {
    let table = hostile_site().run("review names --observed log --format csv").stdout;
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let records: Vec<csv::StringRecord> = reader.records().map(Result::unwrap).collect();
    assert_eq!(records.len(), 3);
    assert!(!table.contains(';'));
    for cell in records.iter().flatten() {
        assert!(!cell.starts_with(['=', '+', '-', '@', '\t', '\r']), "{cell}");
    }
    assert!(records.iter().any(|record| record[0].starts_with("'@")), "{table}");
}
