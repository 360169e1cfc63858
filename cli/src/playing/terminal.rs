//! A game at the terminal: moves in the notation of examples, and a few commands.

use std::path::Path;

use comfy_table::{Table, presets};
use railspec_compiler::Checked;
use railspec_compiler::internal::{Notated, Notation, visible};
use railspec_engine::frontend::{Choice, Emphasis, Panel};
use railspec_engine::playtest::MAX_DECISIONS;
use railspec_engine::{ActionOf, GameOf, OnChange, PlayerId};

use super::files;
use super::prompt::Prompt;
use crate::output::{Stop, print, print_lines};

const COMMANDS: [(&str, &str); 13] = [
    ("moves [WORDS]", "Lists the legal moves, or those with these words. A number then makes that move."),
    ("show [TABLE]", "Shows who holds what."),
    ("log", "Shows all that has happened."),
    ("accept", "Agrees to the deal that is proposed."),
    ("decline", "Turns it down."),
    ("undo", "Takes back the last move of a person."),
    ("auto", "Has a bot make the next move."),
    ("bots [NAMES|all]", "Says whose moves a bot makes from now on."),
    ("save FILE", "Saves the game. `railspec render --game` draws a saved game."),
    ("load FILE", "Takes up a saved game. With `--accept-changes` before the file, even if its figures change."),
    ("example [FILE]", "Writes the moves so far as an example."),
    ("help", "Shows this."),
    ("quit", "Leaves, as Ctrl-D does."),
];

pub(super) struct Terminal<'a, R: Notated> {
    checked: &'a Checked,
    notation: Notation,
    game: GameOf<R>,
    bots: Vec<PlayerId>,
    /// How many lines of the log have been printed.
    told: usize,
}

impl<'a, R: Notated> Terminal<'a, R> {
    pub(super) fn new(checked: &'a Checked, notation: Notation, game: GameOf<R>) -> Self {
        let told = if game.history().is_empty() { 0 } else { game.log().len() };
        Terminal { checked, notation, game, bots: Vec::new(), told }
    }

    pub(super) fn seat_bots<'n>(&mut self, names: impl Iterator<Item = &'n str>) -> Result<(), String> {
        let (handles, mut bots) = (self.notation.players(&self.game), Vec::new());
        for name in names.filter(|name| !name.is_empty()) {
            let is_meant = |&player: &PlayerId| {
                ["all", &handles[player.index()], self.game.player_name(player)]
                    .iter()
                    .any(|it| it.eq_ignore_ascii_case(name))
            };
            let meant: Vec<_> = self.game.rules().player_ids().filter(is_meant).collect();
            if meant.is_empty() {
                return Err(format!("nobody is called `{name}`; the players are {}", handles.join(", ")));
            }
            bots.extend(meant);
        }
        self.bots = bots;
        Ok(())
    }

    pub(super) fn run(&mut self) -> Result<(), Stop> {
        let (mut prompt, players) = (Prompt::new()?, self.notation.players(&self.game).join(", "));
        print(format_args!(
            "{}, with {players}. `moves` lists the legal moves, and `help` the rest.",
            self.game.rules().name
        ))?;
        let mut shown = None;
        loop {
            if let Err(problem) = self.let_bots_move() {
                print(problem)?;
            }
            let (status, now) = (self.game.status(), Some((self.game.history().to_vec(), self.game.status())));
            if shown != now {
                let known = std::mem::replace(&mut self.told, self.game.log().len());
                status.notice.iter().try_for_each(print)?;
                print_lines(self.log(known))?;
                [status.heading, status.prompt].iter().try_for_each(print)?;
                let scores = self.game.setup().players.iter().zip(self.game.result().unwrap_or_default());
                scores.into_iter().try_for_each(|(name, score)| print(format_args!("  {name}: {score}")))?;
                shown = now;
            }
            let Some(line) = prompt.read(self.completions())? else { return Ok(()) };
            match line.trim_start_matches('\u{feff}').trim() {
                "quit" | "exit" => return Ok(()),
                line => match self.obey(line) {
                    Ok(answer) if answer.is_empty() => {}
                    Ok(answer) => print_lines(answer.trim_end())?,
                    Err(problem) => print(format_args!("No: {problem}"))?,
                },
            }
        }
    }

    fn obey(&mut self, line: &str) -> Result<String, String> {
        let (word, rest) = line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()));
        let path = Path::new(rest.trim_matches('"'));
        match (word, rest) {
            ("", _) => {}
            ("#", _) => {}
            ("help" | "?", _) => return Ok(help::<R>()),
            ("moves", _) => return Ok(self.moves(rest)),
            ("show", _) => return self.show(rest),
            ("log", "") => return Ok(self.log(0)),
            ("undo", "") => self.undo()?,
            ("accept" | "accepts", "") => drop(self.game.accept(self.asked()).map_err(|it| it.to_string())?),
            ("decline" | "declines", "") => self.game.decline(self.asked()).map_err(|it| it.to_string())?,
            (_, "accepts" | "declines") => {
                let mut answers = self.game.legal_actions().into_iter().map(|offer| offer.action);
                let meant = answers.find(|it| self.notation.write(&self.game, it) == format!("{word} {rest}"));
                self.apply(meant.ok_or_else(|| format!("{word} is not being asked to agree to anything"))?)?;
            }
            ("auto", "") => self.apply(self.game.suggest(0).ok_or("there is no move")?)?,
            ("bots", _) => self.seat_bots(rest.split([' ', ',']))?,
            ("save" | "load", "") => return Err("name a file".into()),
            ("save", _) => return files::save(&self.game, path).map(|()| format!("Saved {}.", path.display())),
            ("load", _) => {
                let flagged =
                    rest.strip_prefix("--accept-changes ").map(|file| Path::new(file.trim().trim_matches('"')));
                let on_change = if flagged.is_some() { OnChange::Accept } else { OnChange::Refuse };
                self.game = files::load(self.checked.title(), flagged.unwrap_or(path), on_change)?;
                (self.told, self.bots) = (self.game.log().len(), Vec::new());
            }
            ("example", "") => return self.notation.example(self.checked, &self.game, "A game"),
            ("example", _) => {
                let name = path.file_stem().unwrap_or_default().to_string_lossy();
                files::write(path, &self.notation.example(self.checked, &self.game, &name)?, false)?;
                return Ok(format!("Wrote {}.", path.display()));
            }
            (_, "") if let Ok(number) = word.parse::<usize>() => {
                let choice = number.checked_sub(1).and_then(|place| self.choices().into_iter().nth(place));
                self.apply(choice.ok_or("`moves` lists no such number")?.action)?;
            }
            _ => {
                let action = self.notation.read(&self.game, line)?;
                self.apply(action)?;
            }
        }
        Ok(String::new())
    }

    fn apply(&mut self, action: ActionOf<R::Move>) -> Result<(), String> {
        self.game.apply(action).map(drop).map_err(|refusal| refusal.to_string())
    }

    fn asked(&self) -> PlayerId {
        self.game.status().player.unwrap_or_default()
    }

    fn is_bots_turn(&self) -> bool {
        self.game.status().player.is_some_and(|player| self.bots.contains(&player))
    }

    /// After a problem every seat is a person's again, so that it is not met for ever.
    fn let_bots_move(&mut self) -> Result<(), String> {
        for _ in 0..MAX_DECISIONS {
            if !self.is_bots_turn() {
                return Ok(());
            } else if self.game.suggest(0).is_none_or(|action| self.apply(action).is_err()) {
                break;
            }
        }
        self.bots.clear();
        Err("The bots find no way on. Every seat is yours.".into())
    }

    /// A bot would only make its move again, so those go too. If all seats are bots', they stop.
    fn undo(&mut self) -> Result<(), String> {
        if self.game.rules().player_ids().all(|player| self.bots.contains(&player)) {
            self.bots.clear();
        }
        self.game.undo().ok_or("there is nothing to take back")?;
        while self.is_bots_turn() && self.game.undo().is_some() {}
        self.told = self.game.log().len();
        Ok(())
    }

    /// The one person among bots sees his secrets. Otherwise whoever is to move has the keyboard.
    fn viewer(&self) -> Option<PlayerId> {
        match self.game.rules().player_ids().filter(|player| !self.bots.contains(player)).collect::<Vec<_>>()[..] {
            [only] => Some(only),
            _ => self.game.status().player.filter(|_| self.game.status().secret),
        }
    }

    fn choices(&self) -> Vec<Choice<R::Move>> {
        self.game.choices(self.viewer())
    }

    fn completions(&self) -> Vec<String> {
        let moves: Vec<_> =
            self.choices().iter().map(|choice| self.notation.write(&self.game, &choice.action)).collect();
        let short = moves.iter().filter_map(|line| line.split_once(' ')).map(|(_, rest)| rest.to_owned());
        let commands = COMMANDS.iter().filter_map(|(usage, _)| usage.split_inclusive(' ').next()).map(String::from);
        short.chain(commands).chain(moves.clone()).collect()
    }

    fn moves(&self, wanted: &str) -> String {
        let mut table = plain_table();
        for (choice, number) in self.choices().iter().zip(1..) {
            let written = self.notation.write(&self.game, &choice.action);
            let range = choice.prices.map_or(String::new(), |it| format!(", for {} to {}", it.min, it.max));
            if wanted.split_whitespace().all(|word| written.split(' ').any(|it| it.eq_ignore_ascii_case(word))) {
                table.add_row([number.to_string(), written, format!("{}{range}", visible(&choice.label))]);
            }
        }
        if table.is_empty() { "There is no such move.".into() } else { table.trim_fmt() }
    }

    fn log(&self, from: usize) -> String {
        let line = |line: railspec_engine::frontend::Line<_>| match line.emphasis {
            Emphasis::Silent => String::new(),
            Emphasis::Heading => format!("== {} ==\n", visible(line.text)),
            Emphasis::Detail => format!("  {}\n", visible(line.text)),
            _ => format!("{}\n", visible(line.text)),
        };
        let mut lines = self.game.lines(self.viewer(), from);
        lines.sort_by_key(|line| line.reading_order);
        lines.into_iter().map(line).collect()
    }

    fn show(&self, wanted: &str) -> Result<String, String> {
        let panels = self.game.panels(self.viewer());
        let shown = panels.iter().filter(|panel| panel.title.to_lowercase().contains(&wanted.to_lowercase()));
        let text: String = shown.map(|panel| as_text(panel, !wanted.is_empty())).collect();
        let titles: Vec<_> = panels.iter().map(|panel| panel.title.as_str()).collect();
        if text.is_empty() { Err(format!("the tables are {}", titles.join(", "))) } else { Ok(text) }
    }
}

fn plain_table() -> Table {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING);
    table
}

fn as_text(panel: &Panel, with_notes: bool) -> String {
    let mut table = plain_table();
    table.set_header([&panel.title].into_iter().chain(&panel.columns).map(visible));
    for item in &panel.items {
        let name = format!("{}{}", if item.active { "> " } else { "  " }, item.name);
        table.add_row([&name].into_iter().chain(&item.cells).chain(with_notes.then_some(&item.note)).map(visible));
    }
    table.trim_fmt() + "\n\n"
}

fn help<R: Notated>() -> String {
    let section = |lines: &[(&str, &str)]| {
        let mut table = plain_table();
        table.add_rows(lines.iter().map(|&(usage, meaning)| [usage, meaning]));
        table.trim_fmt()
    };
    let (moves, commands) = (section(Notation::forms::<R>()), section(&COMMANDS));
    format!("A move may follow the name of whoever makes it. Tab completes.\n{moves}\n\nCommands:\n{commands}")
}
