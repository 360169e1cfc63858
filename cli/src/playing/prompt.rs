//! Reading lines, with history and completion.

use std::io::{self, IsTerminal};

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor};

use crate::input::{self, Line};
use crate::output::Stop;

/// Bytes in a line that comes from a file or a pipe.
const MAX_LINE: usize = 64 << 10;

/// Every whole line that makes sense now.
struct Lines(Vec<String>);

impl Lines {
    /// Where the last word starts, and what can stand there.
    fn next_words(&self, typed: &str) -> (usize, Vec<String>) {
        let start = typed.rfind(' ').map_or(0, |space| space + 1);
        let rests = self.0.iter().filter(|line| line.starts_with(typed)).map(|line| &line[start..]);
        let mut words: Vec<_> = rests.filter_map(|rest| rest.split_inclusive(' ').next()).map(String::from).collect();
        words.sort();
        words.dedup();
        (start, words)
    }
}

impl Completer for Lines {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(self.next_words(&line[..cursor]))
    }
}

impl rustyline::hint::Hinter for Lines {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Lines {}
impl rustyline::validate::Validator for Lines {}
impl rustyline::Helper for Lines {}

pub(super) struct Prompt(Editor<Lines, DefaultHistory>);

fn failed(error: impl std::fmt::Display) -> Stop {
    Stop::Failed(format!("the input cannot be read: {error}"))
}

impl Prompt {
    pub(super) fn new() -> Result<Prompt, Stop> {
        let config = Config::builder().completion_type(CompletionType::List).auto_add_history(true).build();
        Editor::with_config(config).map(Prompt).map_err(failed)
    }

    /// The next line, unless the input has ended. Tab completes toward one of `lines`, and Ctrl-C drops what is typed.
    pub(super) fn read(&mut self, lines: Vec<String>) -> Result<Option<String>, Stop> {
        if !io::stdin().is_terminal() {
            return piped_line();
        }
        self.0.set_helper(Some(Lines(lines)));
        match self.0.readline("> ") {
            Ok(line) => Ok(Some(line)),
            Err(ReadlineError::Interrupted) => Ok(Some(String::new())),
            Err(ReadlineError::Eof) => Ok(None),
            Err(error) => Err(failed(error)),
        }
    }
}

fn piped_line() -> Result<Option<String>, Stop> {
    match input::line(&mut io::stdin().lock(), MAX_LINE).map_err(failed)? {
        Line::Whole(line) => String::from_utf8(line).map(Some).map_err(|_| failed("a line is not UTF-8 text")),
        Line::TooLong { .. } => Err(failed(input::too_long("a line", MAX_LINE))),
        Line::End => Ok(None),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn completion_goes_word_by_word() {
        let lines =
            Lines(["starts NR at 70", "starts NR at 80", "starts SR at 70", "sells 1 NR"].map(String::from).into());
        assert_eq!(lines.next_words("s"), (0, vec!["sells ".into(), "starts ".into()]));
        assert_eq!(lines.next_words("starts NR at "), (13, vec!["70".into(), "80".into()]));
    }
}
