//! The `railspec` command: arguments, files and printing. It holds no rules.

mod authoring;
mod build;
mod causes;
mod check;
mod coverage;
mod diff;
mod errata;
mod explain;
mod figures;
mod file;
mod folder;
mod games;
mod help;
mod input;
mod interrupt;
mod lessons;
mod missed;
mod output;
mod page;
mod playing;
mod position;
mod proof;
mod replay;
mod report;
mod routes;
mod serve;
mod simulate;
mod test;
mod titles;
mod unpinned;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use railspec_compiler::internal::visible;

use output::Stop;

/// Checks a railway game that is written in .rail files, plays its examples, and generates its rules engine.
///
/// A TITLE or PATH is a folder, a .rail file, or the name of a bundled title.
/// The exit status is 0 if all is well, 1 if the input is wrong, and 2 if the call is wrong.
#[derive(Parser)]
#[command(name = "railspec", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Finds every title under the paths, and reports all their problems
    Check {
        /// A folder to search, a .rail file, or the name of a bundled title
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// Print the diagnostics as JSON
        #[arg(long)]
        json: bool,
        /// Exit with 1 if there is any warning
        #[arg(long)]
        deny_warnings: bool,
        /// List each value and rule that is marked as assumed, with its place
        #[arg(long)]
        assumed: bool,
    },
    /// Explains the code of an error or warning, with examples, or prints a library. Without a word, lists the codes
    Explain {
        /// The word in brackets after `error` or `warning`, or a library such as `loans` or `rounds`
        code: Option<String>,
    },
    /// Checks a title and plays its examples, then writes its JSON, the schemas and its Rust engine
    Build {
        /// A folder, a .rail file, or the name of a bundled title
        title: PathBuf,
        /// The folder to write to. Files in it that railspec did not write are left alone
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
    /// Plays the examples of every title under the paths
    Test(test::Arguments),
    /// Replays game records of 18xx.games, and saved games, checking every move
    Replay(replay::Arguments),
    /// Finds the run that earns most, at any point of a game record
    Routes(routes::Arguments),
    /// Shows the differences in meaning between two titles, or what an option changes
    Diff(diff::Arguments),
    /// Plays seeded games with bots, checks that nothing is lost and nobody is stuck, and reports how they went
    Simulate(simulate::Arguments),
    /// Shows how games went, from saves and records alike, as one page with charts
    Report(report::Arguments),
    /// Serves a table in the browser, at which friends and bots can play. It follows the title as its files are saved
    Serve(serve::Arguments),
    #[command(flatten)]
    Playing(playing::Command),
    #[command(flatten)]
    Authoring(authoring::Command),
    /// Prints a script with which a shell completes railspec's commands and flags
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    let matches = matches();
    let outcome = match Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).command {
        Command::Completions { shell } => help::completions(shell, Arguments::command()),
        Command::Check { paths, json, deny_warnings, assumed } => check::run(&paths, json, deny_warnings, assumed),
        Command::Explain { code } => explain::run(code.as_deref()),
        Command::Build { title, out } => build::run(&title, &out),
        Command::Test(arguments) => test::run(&arguments),
        Command::Diff(arguments) => diff::run(&arguments),
        Command::Replay(arguments) => replay::run(&arguments),
        Command::Routes(arguments) => routes::run(&arguments),
        Command::Simulate(arguments) => simulate::run(&arguments),
        Command::Report(arguments) => report::run(&arguments),
        Command::Serve(arguments) => serve::run(&arguments),
        Command::Playing(command) => command.run(),
        Command::Authoring(command) => command.run(),
    };
    outcome.map_or_else(Stop::exit, |()| ExitCode::SUCCESS)
}

/// A wrong argument is quoted in the error, which is therefore made from the arguments as they may be shown.
fn matches() -> ArgMatches {
    let command = || help::with_examples(Arguments::command());
    command().try_get_matches().unwrap_or_else(|error| {
        let shown = std::env::args_os().map(|argument| visible(argument.display()));
        command().try_get_matches_from(shown).err().unwrap_or(error).exit()
    })
}
