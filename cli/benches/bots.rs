//! One bot that looks ahead against three sensible ones, with the seats rotated. See `docs/bots.md`.
//!
//! `cargo bench --bench bots -- [GAMES] [TITLE...]`

use std::time::Instant;

use railspec_compiler::internal::bundled_title;
use railspec_engine::model::Title;
use railspec_engine::playtest::{Bot, MAX_DECISIONS, Style};
use railspec_engine::{Family, GameOf, Rules, SetupOf, boom};
use railspec_formats::hosted::Hosted;
use rayon::prelude::*;

const TITLES: [&str; 6] = ["1830", "1846", "1870", "1889", "18chesapeake", "18gb"];
const PLAYERS: usize = 4;

/// The part of the win that the bot which looks ahead takes.
fn play<R: Hosted>(title: &Title, number: u64) -> f64 {
    let seat = number as usize % PLAYERS;
    let setup = SetupOf { seed: number, ..SetupOf::new((1..=PLAYERS).map(|seat| seat.to_string())) };
    let mut game = GameOf::<R>::new(title, setup).unwrap();
    let mut bots = [Bot::new(Style::Sensible, number), Bot::new(Style::Lookahead, number)];
    for _ in 0..MAX_DECISIONS {
        let Some(player) = game.acting().map(|actor| game.decider(actor)) else { break };
        let mut offers = game.legal_actions();
        offers.retain(|offer| game.decider(offer.action.by) == player);
        let bot = &mut bots[usize::from(player.index() == seat)];
        let action = R::choose(bot, &game, offers).or_else(|| bot.decide(&game)).unwrap();
        game.apply(action).unwrap();
    }
    let places = game.places().expect("the game ends");
    let winners = places.iter().filter(|&&place| place == 1).count();
    f64::from(places[seat] == 1) / winners as f64
}

/// The seconds that a game takes on one core, with that bot in every seat.
fn seconds_alone<R: Hosted>(title: &Title, games: u64) -> f64 {
    let begun = Instant::now();
    for seed in 0..games {
        let setup = SetupOf { seed, ..SetupOf::new((1..=PLAYERS).map(|seat| seat.to_string())) };
        R::play_out(Bot::new(Style::Lookahead, seed), &mut GameOf::new(title, setup).unwrap()).unwrap();
    }
    begun.elapsed().as_secs_f64() / games as f64
}

fn row<R: Hosted>(title: &Title, games: u64) -> f64 {
    // Its weights were chosen on the seeds below 100, which would flatter it.
    let first = 10_000;
    let wins: f64 = (first..first + games).into_par_iter().map(|number| play::<R>(title, number)).sum();
    let wins = 100.0 * wins / games as f64;
    let seconds = if games >= 100 { format!("{:.2} s", seconds_alone::<R>(title, 3)) } else { String::new() };
    println!("| {} | {wins:.0}% | {seconds} |", title.name);
    wins
}

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let games = arguments.first().map_or(100, |games| games.parse().expect("the number of games comes first"));
    let names = if arguments.len() > 1 { arguments[1..].to_vec() } else { TITLES.map(String::from).into() };
    println!("| Title | Wins | A game with it in every seat |\n| --- | --: | --: |");
    let wins = names.iter().map(|name| {
        let title = bundled_title(name).expect("a bundled title");
        match title.settings.family {
            Family::Eighteen => row::<Rules>(&title, games),
            Family::Boom => row::<boom::Rules>(&title, games),
        }
    });
    println!("| All | {:.0}% | |", wins.sum::<f64>() / names.len() as f64);
}
