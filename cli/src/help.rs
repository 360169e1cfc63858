//! The examples in `--help`, and completions for shells.

use clap::Command;
use clap_complete::Shell;

use crate::output::{Stop, print_lines};

/// Each call with what it does. A command has those that start with its name.
const EXAMPLES: &[(&str, &str)] = &[
    ("new my-game", "Start a title"),
    ("new house-rules --from 1870", "Start a variant of a bundled title"),
    ("check my-game", "Report a title's errors and warnings"),
    ("check . --deny-warnings", "Fail on any problem in any title under this folder"),
    ("test 1870", "Play the examples of a bundled title, and list its errata"),
    ("test my-game --coverage game.json", "Also list what neither they nor this game exercise"),
    (
        "test my-game --unpinned game.json",
        "List the values that neither its tests nor this game would notice to be wrong",
    ),
    ("build 1870 --out out/1870", "Write its JSON, the schemas and its Rust engine"),
    ("explain train-reach", "Explain one warning"),
    ("replay game.json", "Check every move of a game"),
    ("replay game.json --title my-game", "Hold your transcription to a game that was played"),
    ("routes game.json --before 500", "Find the best run before an action"),
    ("diff my-game theirs", "Compare two transcriptions"),
    ("diff 1870 --option diesels", "Show what an option changes"),
    ("simulate 1889 --games 100 --seed 1", "Have bots play a hundred games"),
    ("simulate my-game --against my-change --players 4", "Say what a change does beyond chance"),
    ("simulate 1870 --against-option diesels --html diesels.html", "The same for an option, with charts"),
    ("report first.json second.json --title my-game --out evening.html", "Show how two playtests went"),
    ("render my-game --out pictures --watch", "Draw a title, and again whenever it is saved"),
    ("render my-game --out pictures --unpinned", "Mark the values that nothing checks"),
    ("serve my-game", "Play in the browser, under the rules as they were last saved"),
    ("serve 1889 --host --port 8000 --games evening", "Let friends on other computers join"),
    ("play 1889", "Play at the terminal"),
    ("play 1889 --json", "Let a program play, with a line of JSON for each call"),
    ("fmt my-game", "Tidy a title's files"),
    ("import 18XY.json --out my-game", "Start a title from a game file of 18xx-maker"),
    ("export my-game --to 18xx-maker --out 18XY.json", "Write a title for 18xx-maker"),
    ("lsp", "Serve an editor, which starts this command itself"),
    ("completions bash", "Print the script; `source <(railspec completions bash)` loads it"),
];

fn examples_of(name: &str) -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    EXAMPLES.iter().filter(move |(call, _)| call.split(' ').next() == Some(name))
}

fn listed<'a>(examples: impl Iterator<Item = &'a (&'a str, &'a str)>) -> String {
    examples.fold("Examples:".into(), |text, (call, what)| format!("{text}\n  # {what}\n  railspec {call}"))
}

pub(crate) fn with_examples(command: Command) -> Command {
    let first = ["new", "check", "test", "serve", "build"].into_iter().filter_map(|name| examples_of(name).next());
    command.after_help(listed(first)).mut_subcommands(|inner| {
        let examples = listed(examples_of(inner.get_name()));
        inner.after_help(examples)
    })
}

pub(crate) fn completions(shell: Shell, mut command: Command) -> Result<(), Stop> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "railspec", &mut script);
    print_lines(String::from_utf8_lossy(&script).trim_end())
}

#[test]
fn every_command_has_examples_that_it_accepts() {
    let command = <crate::Arguments as clap::CommandFactory>::command();
    for name in command.get_subcommands().map(Command::get_name) {
        assert!(examples_of(name).next().is_some(), "`{name}` has no example");
        for (call, _) in examples_of(name) {
            let outcome = command.clone().try_get_matches_from(["railspec"].into_iter().chain(call.split(' ')));
            assert!(outcome.is_ok(), "{call}: {outcome:?}");
        }
    }
}

#[test]
fn the_calls_of_earlier_releases_are_accepted() {
    let frozen = concat!(env!("CARGO_MANIFEST_DIR"), "/../snapshots/tests/frozen/commands.txt");
    for call in std::fs::read_to_string(frozen).unwrap().lines() {
        let outcome =
            <crate::Arguments as clap::Parser>::try_parse_from(["railspec"].into_iter().chain(call.split(' ')));
        assert!(outcome.is_ok(), "{call}");
    }
}
