//! The language server. It reports what [`check`](crate::check::check) finds, with the editor's unsaved text in place
//! of the files on disk.
//!
//! `transport` and `server` speak the protocol. `workspace` keeps the open `documents` and what was read from disk, as
//! one or two `view`s. Each of the other modules answers one kind of request from those.

mod actions;
mod address;
mod completion;
mod diagnostics;
mod documents;
mod glossary;
mod hover;
mod ignore_comment;
mod lines;
mod names;
mod navigation;
mod outline;
mod server;
mod transport;
mod typing;
mod view;
mod workspace;

use std::io::{BufRead, Write};
use std::path::PathBuf;
use std::sync::mpsc;

use anyhow::{Context, Result};
use server::Server;

/// How the editor ended the conversation.
#[derive(Clone, Copy)]
pub(crate) enum Ending {
    AfterShutdown,
    Abrupt,
}

/// Answers an editor until it says `exit` or closes `input`. `config` replaces every config that is found.
pub(crate) fn serve(
    mut input: impl BufRead + Send + 'static,
    output: &mut dyn Write,
    config: Option<PathBuf>,
) -> Result<Ending> {
    // A thread reads ahead, so that the keystrokes which arrive during one check are all covered by the next.
    let (sender, received) = mpsc::channel();
    std::thread::Builder::new().spawn(move || {
        while let Some(message) = transport::read(&mut input).transpose() {
            let has_failed = message.is_err();
            if sender.send(message).is_err() || has_failed {
                break;
            }
        }
    })?;

    let mut server = Server::new(output, config);
    while let Ok(first) = received.recv() {
        for message in std::iter::once(first).chain(received.try_iter()) {
            let message = message.context("cannot read from the editor")?;
            server.handle(message).context("cannot write to the editor")?;
            if server.has_exited() {
                return Ok(server.ending());
            }
        }
        server.catch_up().context("cannot write to the editor")?;
    }
    Ok(server.ending())
}
