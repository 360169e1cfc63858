//! What a title has that no example or game has exercised.

use std::collections::HashSet;

use railspec_engine::model::{Id, Kind, Title};
use railspec_engine::{Event, Game, boom};
use railspec_titles::{LIBRARY, MECHANISMS};

use crate::compilation::Checked;
use crate::examples::claims::Claim;
use crate::examples::{AnyGame, Beat, Either};
use crate::lower::{Key, Origin};

/// The kinds that can be exercised, in the order in which they are listed.
const KINDS: [Kind; 8] =
    [Kind::Action, Kind::Bonus, Kind::Trigger, Kind::Procedure, Kind::Round, Kind::Train, Kind::Phase, Kind::Score];

/// The rows of one title that have been exercised so far.
pub struct Coverage<'a> {
    checked: &'a Checked,
    exercised: HashSet<(Kind, usize)>,
}

impl<'a> Coverage<'a> {
    /// What the title's examples exercise, and those of its claims and errata that name players.
    pub fn of_examples(checked: &'a Checked) -> Self {
        let mut coverage = Coverage { checked, exercised: HashSet::new() };
        for example in checked.examples.iter().chain(checked.claims.iter().filter_map(Claim::example)) {
            if let Ok(game) = AnyGame::paused(&checked.title, &example.setup) {
                coverage.add_either(&game);
                coverage.play(game, &example.run(&checked.title).beats);
            }
        }
        coverage
    }

    fn play(&mut self, mut game: AnyGame, beats: &[Beat]) {
        for beat in beats {
            match beat {
                Beat::Apply(action) if game.step(action.clone()).is_err() => break,
                Beat::Aside(beats) => self.play(game.clone(), beats),
                _ => {}
            }
        }
        self.add_either(&game);
    }

    fn add_either(&mut self, game: &AnyGame) {
        match game {
            Either::Eighteen(game) => self.add_game(game),
            Either::Boom(game) => game.log().iter().for_each(|event| match *event {
                boom::Event::Used { action, .. } => self.add(action),
                boom::Event::Triggered { trigger, .. } => self.add(trigger),
                boom::Event::PhaseBegan { phase, .. } => self.add(phase),
                boom::Event::Scored { score, .. } => self.add(score),
                _ => {}
            }),
        }
    }

    /// Adds what has happened in a game of the title.
    pub fn add_game(&mut self, game: &Game) {
        self.add(game.view().phase());
        self.add(game.view().round_id());
        if game.setup().position.is_empty() {
            game.rules().phases.in_play().take(1).for_each(|(first, _)| self.add(first));
        }
        for event in game.log() {
            self.exercised.extend(event.rule());
            match *event {
                Event::Ran { train, .. }
                | Event::TrainMoved { train, to: Some(railspec_engine::Holder::Company(_)), .. } => self.add(train),
                Event::PhaseBegan { phase, .. } => self.add(phase),
                Event::RoundBegan { id, .. } => self.add(id),
                _ => {}
            }
        }
    }

    fn add<I: Id>(&mut self, id: I) {
        self.exercised.insert((I::KIND, id.index()));
    }

    /// Whether a row is taken as it is from a library or title that comes with railspec, and has its own tests.
    fn is_borrowed(&self, kind: Kind, index: usize, own_layer: usize) -> bool {
        let origins = self.checked.origins.values.get(&Key::Presence(kind, index)).map_or(&[][..], Vec::as_slice);
        let path = |origin: &Origin| self.checked.sources.file(origin.span.file).bundled;
        let is_library = |path: &str| [LIBRARY, MECHANISMS].iter().any(|folder| path.starts_with(folder));
        let is_inherited = |origin: &Origin| path(origin).is_some() && origin.layer() < own_layer;
        origins.first().is_some_and(|first| path(first).is_some_and(is_library) || origins.iter().all(is_inherited))
    }

    /// What is left, each as the word for its kind and its id.
    pub fn left_out(&self) -> Vec<(&'static str, &'a str)> {
        let title = &self.checked.title;
        let rows = KINDS
            .into_iter()
            .flat_map(|kind| title.entries(kind).enumerate().map(move |(index, entry)| (kind, index, entry.id)));
        let own_layer = self.checked.origins.values.values().flatten().map(Origin::layer).max().unwrap_or(0);
        rows.filter(|&(kind, index, _)| !self.exercised.contains(&(kind, index)))
            .filter(|&(kind, index, _)| !self.is_borrowed(kind, index, own_layer))
            .map(|(kind, index, id)| (kind_word(title, kind, index), id))
            .collect()
    }
}

/// What reports call the kind of a row. An action that belongs to a private is a `power`.
fn kind_word(title: &Title, kind: Kind, index: usize) -> &'static str {
    match kind {
        Kind::Action if title.actions.rows()[index].private.is_some() => "power",
        _ => kind.word(),
    }
}
