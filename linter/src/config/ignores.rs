//! Finds whether an `[[ignore]]` table covers a finding.

use anyhow::Result;
use foldhash::HashMap;

use super::file::Ignore;
use super::pattern_index::PatternIndex;

/// An index of the tables, by rule id.
#[derive(Default)]
pub(super) struct Ignores(HashMap<String, RuleIgnores>);

struct RuleIgnores {
    by_object: PatternIndex,
    by_path: PatternIndex,
}

impl Ignores {
    pub(super) fn new(tables: &[Ignore]) -> Result<Self> {
        let mut positions_by_rule: HashMap<&str, Vec<usize>> = HashMap::default();
        for (position, table) in tables.iter().enumerate() {
            positions_by_rule.entry(&table.rule.0).or_default().push(position);
        }
        let mut by_rule = HashMap::default();
        for (rule, positions) in positions_by_rule {
            let by_object = PatternIndex::new(positions.iter().map(|&at| (at, tables[at].objects.as_ref())))?;
            let by_path = PatternIndex::new(positions.iter().map(|&at| (at, tables[at].paths.as_ref())))?;
            by_rule.insert(rule.to_owned(), RuleIgnores { by_object, by_path });
        }
        Ok(Self(by_rule))
    }

    /// `tables` are those that it was made from. Any of the `paths` counts, since a finding may span files.
    pub(super) fn covering<'t>(
        &self,
        tables: &'t [Ignore],
        rule_id: &str,
        object: Option<&str>,
        paths: impl Iterator<Item = String>,
    ) -> Option<&'t Ignore> {
        let index = self.0.get(rule_id)?;
        let paths: Vec<String> = paths.collect();
        // A table that covers the finding is in both lists, so the shorter one is enough.
        let by_object = index.by_object.candidates(object);
        let by_path = index.by_path.candidates(paths.iter().map(String::as_str));
        let candidates = if by_object.count() <= by_path.count() { by_object } else { by_path };
        candidates.positions().map(|position| &tables[position]).find(|table| covers(table, object, &paths))
    }
}

fn covers(table: &Ignore, object: Option<&str>, paths: &[String]) -> bool {
    if let Some(objects) = &table.objects
        && !object.is_some_and(|object| objects.matches(object))
    {
        return false;
    }
    table.paths.as_ref().is_none_or(|patterns| paths.iter().any(|path| patterns.matches(path)))
}
