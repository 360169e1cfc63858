//! The work that is measured. This file is compiled against the toolkit's engine, and again in each generated crate.

use std::hint::black_box;
use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::engine::formula::Money;
use super::engine::model::Title;
use super::engine::{Actor, Bounds, CompanyId, Game, Move, Save, Setup, TrainId};

/// The recorded games of one title, in the engine's own actions.
#[derive(Default, Serialize, Deserialize)]
pub struct Workload {
    pub games: Vec<Save>,
    /// How many entries their records have. The passes that a record leaves out are played, but not counted.
    pub entries: usize,
    pub positions: Vec<RoutePuzzle>,
    /// The fullest board, with two of the longest trains to run on it.
    pub hardest: Option<(Setup, CompanyId)>,
}

/// A company that is about to run.
#[derive(Serialize, Deserialize)]
pub struct RoutePuzzle {
    pub save: Save,
    pub company: CompanyId,
    pub trains: Vec<TrainId>,
    pub best: Money,
}

/// Seconds for each piece of work.
#[derive(Default, Serialize, Deserialize)]
pub struct Figures {
    pub entry: f64,
    pub clone: f64,
    pub random_game: f64,
    pub random_action: f64,
    pub positions: Vec<f64>,
    pub hardest: Option<f64>,
}

/// Seconds for the quickest of several goes, which is the one that the rest of the machine disturbed least.
pub fn seconds<T>(goes: usize, mut work: impl FnMut() -> T) -> f64 {
    let time = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64()
    };
    (0..goes).map(time).fold(f64::INFINITY, f64::min)
}

pub fn load(title: &Title, save: &Save) -> Game {
    Game::load(title, save.clone()).expect("the game replays")
}

pub fn start(title: &Title, setup: &Setup) -> Game {
    Game::paused(title, setup.clone()).expect("the game starts")
}

pub fn replay(start: &Game, save: &Save) -> Game {
    let mut game = start.clone();
    for played in &save.actions {
        game.step(played.action.clone()).expect("the game replays");
    }
    game
}

pub fn best_revenue(game: &Game, company: CompanyId) -> Money {
    let best = game.best_routes(company);
    assert!(best.proved, "the search ran out of steps");
    best.revenue
}

/// A whole game of four players, each of whom picks among all legal actions at random and runs the best routes.
pub fn random_game(title: &Title, seed: u64) -> Game {
    let mut game = Game::new(title, Setup { seed, ..Setup::new(["A", "B", "C", "D"]) }).expect("the game starts");
    let mut state = seed;
    while game.result().is_none() {
        let mut offers = game.legal_actions();
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let mut offer = offers.swap_remove((state >> 33) as usize % offers.len());
        if let (Some(Bounds::Routes { .. }), Actor::Company(company)) = (offer.bounds, offer.action.by) {
            offer.action.play = Move::Run { routes: game.best_routes(company).routes };
        }
        game.apply(offer.action).expect("an offer applies");
    }
    game
}

impl Workload {
    /// The longest game, at its end.
    pub fn late_game(&self, title: &Title) -> Game {
        load(title, self.games.iter().max_by_key(|save| save.actions.len()).expect("the title has games"))
    }

    pub fn measure(&self, title: &Title, random_games: u64) -> Figures {
        let replays = self.games.iter().map(|save| {
            let start = start(title, &save.setup);
            seconds(20, || replay(&start, save))
        });
        let late = self.late_game(title);
        let positions = self.positions.iter().map(|position| {
            let game = load(title, &position.save);
            seconds(7, || assert_eq!(best_revenue(&game, position.company), position.best))
        });
        let (mut games, mut random) = (Vec::new(), 0.0);
        for seed in 0..random_games {
            random += seconds(1, || games.push(random_game(title, seed)));
        }
        let chosen = games.iter().flat_map(|game| game.save().actions).filter(|played| !played.automatic).count();
        Figures {
            entry: replays.sum::<f64>() / self.entries as f64,
            clone: seconds(50, || (0..1000).for_each(|_| drop(black_box(late.state().clone())))) / 1000.0,
            random_game: random / random_games.max(1) as f64,
            random_action: random / chosen.max(1) as f64,
            positions: positions.collect(),
            hardest: self.hardest.as_ref().map(|(setup, company)| {
                let game = start(title, setup);
                seconds(3, || best_revenue(&game, *company))
            }),
        }
    }
}
