//! Standard output, which has the result in the format that was asked for, and standard error, which has all else.

use std::io::{self, BufWriter, Write};

use crate::diagnostic::{Notice, printable};

/// Buffered, and without colours unless it is a terminal. It must be flushed.
pub(super) fn standard_output() -> impl Write {
    const BUFFER_BYTES: usize = 64 << 10;
    StandardOutput(BufWriter::with_capacity(BUFFER_BYTES, anstream::stdout()))
}

/// Prints an error with its causes.
pub(super) fn print_error(error: &anyhow::Error) {
    print_message(&format!("error: {error:#}"));
}

pub(super) fn print_notices(notices: &[Notice]) {
    for notice in notices {
        print_message(&notice.to_string());
    }
}

/// Writes to standard error. If that fails there is nowhere left to say so, and the exit code still tells.
pub(super) fn print_message(message: &str) {
    let lines: Vec<_> = message.trim_end().lines().map(printable).collect();
    let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
}

/// A writer whose errors say that they are about standard output.
struct StandardOutput<W>(W);

impl<W: Write> Write for StandardOutput<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).map_err(name_the_stream)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().map_err(name_the_stream)
    }
}

fn name_the_stream(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write to standard output: {error}"))
}
