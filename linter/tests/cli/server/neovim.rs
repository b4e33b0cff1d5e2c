//! The server under a client that we did not write, set up with the lines in `examples/editors`.

use std::path::Path;
use std::process::Command;

use crate::support::*;

#[test]
fn neovim_shows_fixes_and_follows_a_finding() {
    let folder = Folder::with(&queue_site(60));
    folder.write("sysplex-lint.toml", "");
    let (program, inherited) = (Path::new(env!("CARGO_BIN_EXE_sysplex-lint")), std::env::var_os("PATH").unwrap());
    let folders = program.parent().map(Path::to_owned).into_iter().chain(std::env::split_paths(&inherited));
    let state = Folder::empty();

    let mut neovim = Command::new("nvim");
    neovim.args(["--clean", "--headless", "-n", "-u"]).arg(repository().join("examples/editors/neovim.lua"));
    neovim.arg("-l").arg(repository().join("linter/tests/cli/server/neovim.lua"));
    neovim.current_dir(folder.path("")).env("PATH", std::env::join_paths(folders).unwrap());
    let done = finish(neovim.env("XDG_STATE_HOME", state.path("")));
    assert!(done.code == 0 && done.stdout == "passed\n", "{}{}", done.stdout, done.stderr);
}
