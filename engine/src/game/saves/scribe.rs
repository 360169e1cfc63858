//! Writing the text of a save after every move, without playing the whole game again each time.

use std::sync::Arc;

use serde::Serialize;

use super::SaveOf;
use super::figures::{Changes, Tracker};
use crate::core::PlayerId;
use crate::game::{GameOf, Mechanics};

/// Keeps what it has written of a game, and adds to that as long as the game only goes on.
#[derive(Clone, Debug)]
pub struct Scribe<R: Mechanics> {
    /// The game as far as it has been written.
    written: Option<GameOf<R>>,
    tracker: Tracker,
    actions: String,
    figures: String,
}

impl<R: Mechanics> Default for Scribe<R> {
    fn default() -> Self {
        Scribe { written: None, tracker: Tracker::default(), actions: String::new(), figures: String::new() }
    }
}

/// Adds a member to a list that has each on a line of its own.
fn add_line(list: &mut String, member: &impl Serialize) {
    list.extend((!list.is_empty()).then_some(",\n"));
    list.extend(serde_json::to_string(member));
}

impl<R: Mechanics> Scribe<R> {
    /// The text of a saved game, with a line for each action.
    pub fn write(&mut self, game: &GameOf<R>, bots: Vec<PlayerId>) -> String {
        game.rules().with_names(|| {
            self.catch_up(game);
            // These two are the last fields.
            let without_lists = serde_json::to_string(&SaveOf { bots, ..game.save_without_actions() });
            let without_lists = without_lists.unwrap_or_default();
            let head = without_lists.trim_end_matches(r#""actions":[],"figures":[]}"#);
            format!("{head}\"actions\":[\n{}\n],\"figures\":[\n{}\n]}}\n", self.actions, self.figures)
        })
    }

    fn catch_up(&mut self, game: &GameOf<R>) {
        let leads_to_it = |written: &GameOf<R>| {
            Arc::ptr_eq(written.rules(), game.rules())
                && written.format_1_actions == game.format_1_actions
                && game.history().starts_with(written.history())
        };
        let Some(mut written) = self.written.take().filter(leads_to_it).or_else(|| self.begin(game)) else { return };
        for played in &game.history()[written.history().len()..] {
            let outcome = written.record(played.clone());
            debug_assert!(outcome.is_ok(), "the rules gave two answers to one move");
            add_line(&mut self.actions, played);
            self.add_figures(&written);
        }
        self.written = Some(written);
    }

    fn begin(&mut self, game: &GameOf<R>) -> Option<GameOf<R>> {
        *self = Scribe::default();
        game.rewound().ok().inspect(|start| self.add_figures(start))
    }

    fn add_figures(&mut self, game: &GameOf<R>) {
        add_line(&mut self.figures, &Changes::from_iter(self.tracker.changes(game)));
    }
}
