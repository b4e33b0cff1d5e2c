//! Tells an earlier report from a file that a new report must not replace.

/// How a report starts and ends in each structured format, without any white space. Every release's must stay here.
const FRAMES: [(&str, &str); 4] = [
    // JSON and SARIF.
    (r#"{"version":1,"files":["#, "}"),
    (r#"{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","runs":[{"columnKind":"#, "}"),
    // GitLab.
    (r#"[{"check_name":"#, "]"),
    // JUnit.
    (r#"<?xmlversion="1.0"encoding="UTF-8"?><testsuitesname="sysplex-lint""#, "</testsuites>"),
];

/// Whether a file is a report of `check` in any format, by its first and its last few kilobytes. One that somebody
/// has added to is theirs.
pub(crate) fn is_report(head: &str, tail: &str) -> bool {
    let packed_head: String = head.split_whitespace().collect();
    if let Some((_, ending)) = FRAMES.iter().find(|(opening, _)| packed_head.starts_with(opening)) {
        return tail.trim_end().ends_with(ending);
    }
    let first_line = head.lines().next().unwrap_or_default();
    let last_line = tail.trim_end().lines().next_back().unwrap_or_default();
    if is_github_command(first_line) {
        return is_github_command(last_line);
    }
    let starts_with_finding = ["error[", "warning[", "note["].iter().any(|level| first_line.starts_with(level));
    // The first release wrote its hint after the verdict.
    let ends_as_text = is_verdict(last_line) || last_line.starts_with("For the reasons behind a rule");
    (starts_with_finding || is_summary_line(first_line)) && ends_as_text
}

fn is_github_command(line: &str) -> bool {
    ["::error title=", "::warning title=", "::notice title="].iter().any(|command| line.starts_with(command))
}

/// A text report without findings starts with one of the lines that end the others.
fn is_summary_line(line: &str) -> bool {
    let is_link =
        (line.starts_with("Policy ") || line.starts_with("The statements in ")) && line.contains(": compared with ");
    let is_roles = line.starts_with("Policies of ") && line.contains(": ");
    is_link || is_roles || (is_verdict(line) && line.contains(": no findings"))
}

fn is_verdict(line: &str) -> bool {
    line.starts_with("Checked ") && (line.contains(" file: ") || line.contains(" files: ")) && line.ends_with('.')
}
