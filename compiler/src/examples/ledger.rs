//! An example as a table: its steps and moves down the side, and the figures that it shows after each step.

use std::fmt;

use railspec_engine::formula::{NONE, Scalar, Type, UNLIMITED, Value};
use railspec_engine::{Event, Game, Holder, Route, boom};
use unicode_width::UnicodeWidthStr;

use super::AnyGame;

pub(super) struct Ledger {
    headings: Vec<String>,
    rows: Vec<(String, Vec<String>)>,
    depth: usize,
    failed: bool,
    has_passes: bool,
}

impl Ledger {
    pub(super) fn new(headings: Vec<String>) -> Ledger {
        Ledger { headings, rows: Vec::new(), depth: 0, failed: false, has_passes: false }
    }

    pub(super) fn line(&mut self, text: &str) {
        self.rows.push((format!("{}{text}", "    ".repeat(self.depth)), Vec::new()));
    }

    /// Shows passes that the script leaves out.
    pub(super) fn passes(&mut self, note: &str) {
        self.has_passes = true;
        self.line(note);
    }

    pub(super) fn has_passes(&self) -> bool {
        self.has_passes
    }

    /// Starts a step or an aside, and gives the row that its figures will go in.
    pub(super) fn open(&mut self, heading: String) -> usize {
        self.line(&heading);
        self.depth += 1;
        self.rows.len() - 1
    }

    pub(super) fn close(&mut self, row: usize, figures: Vec<String>) {
        self.depth -= 1;
        self.rows[row].1 = figures;
    }

    /// Marks the last line as the one that went wrong.
    pub(super) fn fail(&mut self) {
        if let Some((text, _)) = self.rows.last_mut().filter(|_| !self.failed) {
            *text += "   <- FAILED";
        }
        self.failed = true;
    }

    /// Shows what each route of a run earned, stop by stop.
    pub(super) fn run(&mut self, game: &Game, routes: &[Route], events: &[Event]) {
        let (view, rules) = (game.view(), game.rules());
        let company =
            events.iter().find_map(|event| if let Event::Ran { company, .. } = *event { Some(company) } else { None });
        let earnings = events.split_inclusive(|event| matches!(event, Event::Ran { .. }));
        for (place, (route, events)) in routes.iter().zip(earnings).enumerate() {
            let stop = |(hex, stop): (_, u8)| {
                format!(
                    "{} {}",
                    rules.hexes[hex].id,
                    view.stop_value(&view.stops(hex)[usize::from(stop)], Some(route.train))
                )
            };
            let counted = view.counted_stops(company, route, view.last_uncounted(place));
            let mut text = counted.map(stop).collect::<Vec<_>>().join(", ");
            for event in events {
                match *event {
                    Event::BonusEarned { bonus, amount, .. } => {
                        text += &format!(", {} {amount}", rules.bonuses[bonus].id)
                    }
                    Event::Ran { revenue, .. } => text += &format!(": {}", rules.money(revenue)),
                    _ => {}
                }
            }
            self.line(&format!("  {text}"));
        }
        let earned =
            events.iter().filter_map(|it| if let Event::Ran { revenue, .. } = *it { Some(revenue) } else { None });
        if earned.fold(0, i64::saturating_add) < 0 {
            self.line(&format!("  a run earns no less than {}", rules.money(0)));
        }
    }

    /// Shows what a move of the family `boom` gained and cost, player by player.
    pub(super) fn changes(&mut self, game: &boom::Game, events: &[boom::Event]) {
        let name = |resource| &game.rules().resources[resource].id;
        let change = |event: &boom::Event| match *event {
            boom::Event::Gained { player, resource, amount, .. } => {
                Some((player, format!("+{amount} {}", name(resource))))
            }
            boom::Event::Spent { player, resource, amount, .. } => {
                Some((player, format!("-{amount} {}", name(resource))))
            }
            boom::Event::TileTaken { player, resource, .. } => Some((player, format!("+1 {} tile", name(resource)))),
            boom::Event::IncomeRaised { player, resource, level, .. } => {
                Some((player, format!("{} income to level {level}", name(resource))))
            }
            _ => None,
        };
        let changes: Vec<_> = events.iter().filter_map(change).collect();
        for own in changes.chunk_by(|a, b| a.0 == b.0) {
            let parts: Vec<_> = own.iter().map(|(_, text)| text.as_str()).collect();
            self.line(&format!("  {}: {}", game.player_name(own[0].0), parts.join(", ")));
        }
    }
}

impl fmt::Display for Ledger {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let head = (!self.headings.is_empty()).then(|| (String::new(), self.headings.clone()));
        let rows = || head.iter().chain(&self.rows);
        let label_width = self.rows.iter().map(|(label, _)| label.width()).max().unwrap_or(0);
        let width = |column: usize| {
            rows().filter_map(|(_, figures)| figures.get(column)).map(|figure| figure.width()).max().unwrap_or(0)
        };
        let widths: Vec<_> = (0..self.headings.len()).map(width).collect();
        for (label, figures) in rows() {
            let mut line = format!("  {label}{}", " ".repeat(label_width - label.width()));
            for (figure, width) in figures.iter().zip(&widths) {
                line += &format!("  {}{figure}", " ".repeat(width - figure.width()));
            }
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

/// A formula's value, or the members of its list, in the words of the game.
pub(super) fn describe(game: &AnyGame, ty: Type, values: &[Value]) -> String {
    let one = |&value: &Value| match ty {
        Type::Number if value >= UNLIMITED / 2 => "unlimited".into(),
        Type::Percent => format!("{value}%"),
        Type::Flag => if value == 0 { "no" } else { "yes" }.into(),
        _ if value == NONE && ty != Type::Number => "none".into(),
        Type::Player => game.player_name(value).unwrap_or("none").into(),
        Type::Holder => {
            game.eighteen().zip(Holder::from_value(value)).map_or("none", |(game, it)| game.name_of(it)).into()
        }
        Type::Row(kind) => game.rules().entries(kind).nth(value as usize).map_or("none", |entry| entry.id).into(),
        Type::Keyword(set) => set.words.get(value as usize).map_or("none", |&(word, _)| word).into(),
        _ => value.to_string(),
    };
    if values.is_empty() { "none".into() } else { values.iter().map(one).collect::<Vec<String>>().join(" ") }
}
