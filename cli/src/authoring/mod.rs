//! The commands for writing a title.

mod fmt;
mod fresh;
mod lsp;
mod maker;
mod new;

use std::path::PathBuf;

use crate::output::Stop;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Starts a title: a small game that is ready to be changed into yours, or a variant of another
    New {
        /// The folder to write to, which gives the title its name
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Start a variant of this title
        #[arg(long, value_name = "TITLE")]
        from: Option<PathBuf>,
    },
    /// Tidies every .rail file under the paths: indents blocks and aligns tables
    Fmt {
        /// A folder or a file, or `-` to go from standard input to standard output
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// Change nothing, but list the files that are not tidy, and exit with 1 if there is one
        #[arg(long)]
        check: bool,
    },
    /// Turns a game file of 18xx-maker into a title, and lists what it cannot carry
    Import {
        /// The game file, such as 18XY.json
        file: PathBuf,
        /// The folder to write to, which must not hold a title yet
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
    /// Writes a title's components as another tool's file, and lists what that cannot hold
    Export {
        /// A folder, a .rail file, or the name of a bundled title
        title: PathBuf,
        /// The tool
        #[arg(long, value_parser = ["18xx-maker"])]
        to: String,
        /// The file to write
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// Replace the file even if it is not an export, or has been edited since
        #[arg(long)]
        force: bool,
    },
    /// Serves an editor by the Language Server Protocol, over standard input and output
    Lsp {
        /// Changes nothing; some editors pass it
        #[arg(long, hide = true)]
        stdio: bool,
    },
}

impl Command {
    pub(crate) fn run(self) -> Result<(), Stop> {
        match self {
            Command::New { folder, from } => new::run(&folder, from.as_deref()),
            Command::Fmt { paths, check } => fmt::run(&paths, check),
            Command::Lsp { .. } => lsp::run(),
            Command::Import { file, out } => maker::import(&file, &out),
            Command::Export { title, to: _, out, force } => maker::export(&title, &out, force),
        }
    }
}
