//! `examples/downloaded-site` in memory, to be changed and laid out in other ways.

use std::collections::BTreeMap;

use walkdir::WalkDir;

use crate::support::*;

/// Each file's text, by its path.
#[derive(Clone)]
pub(crate) struct WholeSite(pub(crate) BTreeMap<String, String>);

impl WholeSite {
    pub(crate) fn example() -> Self {
        let root = repository().join("examples/downloaded-site");
        let mut files = BTreeMap::new();
        for entry in WalkDir::new(&root).into_iter().map(Result::unwrap).filter(|entry| entry.path().is_file()) {
            let path = entry.path().strip_prefix(&root).unwrap().to_str().unwrap().to_owned();
            files.insert(path, std::fs::read_to_string(entry.path()).unwrap());
        }
        Self(files)
    }

    /// Replaces `from` in the files whose paths contain `part`. At least one must have it.
    #[track_caller]
    pub(crate) fn replace(mut self, part: &str, from: &str, to: &str) -> Self {
        let mut changed = 0;
        for (_, text) in self.0.iter_mut().filter(|(path, text)| path.contains(part) && text.contains(from)) {
            *text = text.replace(from, to);
            changed += 1;
        }
        assert!(changed > 0, "no file with {part} has {from}");
        self
    }

    /// Takes a structure out of the policies whose paths contain `part`.
    #[track_caller]
    pub(crate) fn drop_structure(self, part: &str, name: &str) -> Self {
        let mut site = self.replace(part, &format!(" STRUCTURE NAME({name})"), "DROPPED");
        for text in site.0.values_mut() {
            if let Some((before, after)) = text.split_once("DROPPED") {
                let next = after.find("\n STRUCTURE").or(after.find("\n/*")).unwrap();
                *text = format!("{before}{}", &after[next + 1..]);
            }
        }
        site
    }

    pub(crate) fn add(mut self, path: &str, text: &str) -> Self {
        self.0.insert(path.to_owned(), text.to_owned());
        self
    }

    /// Adds a copy of a file, with `from` replaced in it.
    pub(crate) fn copy(self, path: &str, copy: &str, from: &str, to: &str) -> Self {
        let text = self.0[path].replace(from, to);
        self.add(copy, &text)
    }

    pub(crate) fn without(mut self, part: &str) -> Self {
        self.0.retain(|path, _| !path.contains(part));
        self
    }

    /// `place` gives a file's new path from its library, such as `SYS1.PROCLIB`, and its member name.
    pub(crate) fn moved(&self, place: impl Fn(&str, &str, &str) -> String) -> Self {
        Self(self.members().map(|(library, name, text)| (place(&library, &name, text), text.to_owned())).collect())
    }

    /// One file for each library. `store` gives a member's part of it.
    pub(crate) fn unloaded(&self, store: impl Fn(&str, &str) -> String) -> Self {
        let mut libraries: BTreeMap<String, String> = BTreeMap::new();
        for (library, name, text) in self.members() {
            *libraries.entry(library).or_default() += &store(&name, text);
        }
        Self(libraries)
    }

    fn members(&self) -> impl Iterator<Item = (String, String, &str)> {
        self.0.iter().map(|(path, text)| {
            let (folder, file) = path.rsplit_once('/').unwrap();
            (folder.replace('/', ".").to_uppercase(), file.trim_end_matches(".txt").to_uppercase(), text.as_str())
        })
    }

    pub(crate) fn files(&self) -> Vec<(&str, String)> {
        self.0.iter().map(|(path, text)| (path.as_str(), text.clone())).collect()
    }

    pub(crate) fn save(&self) -> Folder {
        Folder::with(&self.files())
    }

    /// Each finding as `severity rule object`.
    pub(crate) fn findings(&self) -> Vec<String> {
        self.save().findings(".").iter().map(|found| joined_fields(found, &["severity", "rule", "object"])).collect()
    }

    /// The lines of the text report that name the roles.
    pub(crate) fn roles(&self) -> Vec<String> {
        let report = self.save().run("check").stdout;
        report.lines().filter_map(|line| line.strip_prefix("Policies of ")).map(str::to_owned).collect()
    }
}
