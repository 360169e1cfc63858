//! Results go to standard output, and everything for people to standard error.
//!
//! Names, paths and the fields of files are printed as text, whatever they hold. So [`print`] and [`tell`] print one
//! line, in which a line end or a terminal's escape is written out. [`print_lines`] is for several.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use railspec_compiler::internal::{TextError, visible, visible_lines};
use railspec_compiler::{Diagnostic, Position, Sources};
use railspec_engine::Refusal;
use serde_json::{Value, json};

/// Why a command did not succeed.
pub(crate) enum Stop {
    /// The input is wrong, and that has been reported.
    Reported,
    /// The input is wrong, or the output cannot be written.
    Failed(String),
    /// The call is wrong.
    BadCall(String),
    /// Nobody is reading any more.
    PipeClosed,
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Stop {
        Stop::Failed(refusal.to_string())
    }
}

impl Stop {
    pub(crate) fn exit(self) -> ExitCode {
        if let Stop::Failed(message) | Stop::BadCall(message) = &self {
            tell(format_args!("error: {message}"));
        }
        ExitCode::from(if matches!(self, Stop::BadCall(_)) { 2 } else { 1 })
    }

    /// A file that cannot be opened is a fault of the call, and one that holds no text is a fault of the input.
    pub(crate) fn unreadable(path: &Path, error: &TextError) -> Stop {
        let message = format!("cannot read `{}`: {error}", path.display());
        if matches!(error, TextError::Io(_)) { Stop::BadCall(message) } else { Stop::Failed(message) }
    }

    pub(crate) fn unless(succeeded: bool) -> Result<(), Stop> {
        if succeeded { Ok(()) } else { Err(Stop::Reported) }
    }
}

/// Prints a line of the result.
pub(crate) fn print(line: impl Display) -> Result<(), Stop> {
    print_verbatim(&format!("{}\n", visible(line)))
}

/// Prints several lines. Whatever in them may hold a line end of its own must have been made [`visible`].
pub(crate) fn print_lines(lines: impl Display) -> Result<(), Stop> {
    print_verbatim(&format!("{}\n", visible_lines(lines)))
}

/// Prints the text of a file, to be stored as it is.
pub(crate) fn print_verbatim(text: &str) -> Result<(), Stop> {
    io::stdout().write_all(text.as_bytes()).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Stop::PipeClosed,
        _ => Stop::Failed(format!("the output cannot be written: {error}")),
    })
}

/// Prints a line for people. If even that fails, there is nobody left to tell.
pub(crate) fn tell(line: impl Display) {
    writeln!(io::stderr(), "{}", visible(line)).ok();
}

pub(crate) fn show(diagnostic: &Diagnostic, sources: &Sources) {
    let color = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    writeln!(io::stderr(), "{}", diagnostic.render(sources, color)).ok();
}

pub(crate) fn as_json(diagnostic: &Diagnostic, sources: &Sources) -> Value {
    let Position { file, line, column, .. } = diagnostic.place().position(sources);
    let Diagnostic { code, message, help, .. } = diagnostic;
    json!({ "code": code.word(), "severity": code.severity().to_string(), "message": message, "file": file, "line": line, "column": column, "help": help })
}

pub(crate) fn position_as_json(Position { file, line, column, .. }: Position) -> Value {
    json!({ "file": file, "line": line, "column": column })
}

/// `1 error`, `2 errors`
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
