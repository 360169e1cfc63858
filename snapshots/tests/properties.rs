//! What holds in every position that a bot can reach.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use railspec_compiler::{Checked, TitleSource, compile};
use railspec_engine::model::Title;
use railspec_engine::playtest::{Bot, Style};
use railspec_engine::{Action, Actor, Bounds, Game, Move, Offer, PlayerId, Setup};

static TITLES: LazyLock<Vec<Checked>> = LazyLock::new(|| {
    let bundled = |name| compile(&TitleSource::bundled(name).unwrap()).into_checked().unwrap();
    railspec_compiler::internal::bundled_in(railspec_engine::Family::Eighteen).into_iter().map(bundled).collect()
});

#[derive(Clone, Debug)]
struct Case {
    players: usize,
    /// One bit for each of the title's options.
    options: u32,
    seed: u64,
    style: Style,
    decisions: usize,
}

fn cases() -> impl Strategy<Value = Case> {
    let style = prop_oneof![Just(Style::Random), Just(Style::Sensible)];
    (2..=6usize, any::<u32>(), any::<u64>(), style, 0..400usize)
        .prop_map(|(players, options, seed, style, decisions)| Case { players, options, seed, style, decisions })
}

impl Case {
    /// Plays each title, and shows `visit` every position with its offers and the action that is taken next.
    fn play(&self, mut visit: impl FnMut(&Title, &Game, &[Offer], &Action)) {
        for title in TITLES.iter().map(Checked::title) {
            let counts = title.players.in_play().map(|(_, row)| row.id.parse::<usize>().unwrap());
            let players = counts.min_by_key(|count| count.abs_diff(self.players)).unwrap();
            let mut setup = Setup { seed: self.seed, ..Setup::new((0..players).map(|seat| seat.to_string())) };
            for ((option, _), _) in title.options.in_play().zip(0..32).filter(|(_, bit)| self.options & 1 << bit != 0) {
                setup.options.push(option);
                if Game::paused(title, setup.clone()).is_err() {
                    setup.options.pop();
                }
            }
            let (mut game, mut bot) = (Game::new(title, setup).unwrap(), Bot::new(self.style, self.seed));
            for _ in 0..self.decisions {
                let offers = game.legal_actions();
                let Some(action) = bot.choose_among(game.view(), offers.clone()) else {
                    assert!(game.result().is_some(), "{} is stuck", title.name);
                    break;
                };
                visit(title, &game, &offers, &action);
                game.apply(action).unwrap();
            }
        }
    }
}

fn at_price(action: &Action, price: i64) -> Action {
    let mut action = action.clone();
    *action.play.price_mut().unwrap() = price;
    action
}

/// An offer as it stands, or at both ends and in the middle of its prices, or with the best routes.
fn instances(game: &Game, Offer { action, bounds, .. }: &Offer) -> Vec<Action> {
    match (bounds, action.by) {
        (&Some(Bounds::Price { min, max, step }), _) => {
            [min, min + (max - min) / step / 2 * step, max].map(|price| at_price(action, price)).into()
        }
        (Some(Bounds::Routes { .. }), Actor::Company(company)) => {
            vec![Move::Run { routes: game.view().best_routes(company).routes }.by(action.by)]
        }
        _ => vec![action.clone()],
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(2, |count| count.parse().unwrap()),
        rng_seed: RngSeed::Fixed(18),
        failure_persistence: None,
        max_shrink_iters: 20,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_offered_action_applies(case in cases()) {
        case.play(|title, game, offers, _| {
            for action in offers.iter().flat_map(|offer| instances(game, offer)) {
                // The rules know nothing of a proposal, which is the game's.
                let outcome = match game.proposal() {
                    Some(_) => game.clone().apply(action.clone()).map(|_| ()),
                    None => game.rules().apply(&mut game.state().clone(), &action, &mut Vec::new()),
                };
                assert_eq!(outcome, Ok(()), "{}: {action:?}", title.name);
            }
        });
    }

    #[test]
    fn a_refused_action_changes_nothing(case in cases()) {
        let (mut earlier, mut refusals) = ((String::new(), Vec::new()), 0);
        case.play(|title, game, offers, next| {
            if earlier.0 != title.name {
                earlier = (title.name.clone(), Vec::new());
            }
            // Moves whose time has gone by, prices out of bounds, and a move by somebody who is not playing.
            let too_dear = offers.iter().filter_map(|offer| match offer.bounds {
                Some(Bounds::Price { max, .. }) => Some(at_price(&offer.action, max + 1)),
                _ => None,
            });
            let stale = earlier.1.iter().rev().take(8).cloned();
            let mut copy = game.clone();
            for action in stale.chain(too_dear).chain([next.play.clone().by(Actor::Player(PlayerId(99)))]) {
                if copy.apply(action.clone()).is_ok() {
                    copy = game.clone();
                } else {
                    refusals += 1;
                    assert_eq!((copy.state(), copy.log().len()), (game.state(), game.log().len()), "{action:?}");
                }
            }
            assert_eq!((copy.history(), copy.proposal()), (game.history(), game.proposal()));
            earlier.1.push(next.clone());
        });
        prop_assert!(refusals >= case.decisions);
    }

    #[test]
    fn undo_and_loading_give_back_the_same_state(case in cases()) {
        let mut positions = 0;
        case.play(|title, game, _, next| {
            positions += 1;
            if positions % 40 != 1 {
                return;
            }
            let mut undone = game.clone();
            undone.apply(next.clone()).unwrap();
            assert_eq!(undone.undo().as_ref(), Some(next));
            let text = title.with_names(|| serde_json::to_string(&game.save())).unwrap();
            let loaded = Game::load(title, title.with_names(|| serde_json::from_str(&text)).unwrap()).unwrap();
            for same in [undone, loaded] {
                assert_eq!((same.state(), same.log(), same.save()), (game.state(), game.log(), game.save()));
            }
        });
    }
}
