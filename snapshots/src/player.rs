//! A seeded player that is just good enough to take any title from its first move to its last.

use railspec_engine::formula::Money;
use railspec_engine::model::Title;
use railspec_engine::{
    Action, Actor, Bounds, CompanyId, Game, Holder, Move, Offer, Onward, Route, RouteValue, Setup, TrainId, View, Walk,
};

/// How many hexes the search for one train's route enters.
const STEPS: u32 = 150;
/// The same, for a route that the title insists on.
const DEMANDED_STEPS: u32 = 200_000;
/// The most stops on such a route.
const DEMANDED_STOPS: usize = 24;
/// A game that takes more decisions than this is not going to end.
const MAX_DECISIONS: usize = 30_000;

/// Makes every seat's decisions.
pub struct Player {
    state: u64,
}

/// Plays a game to its end, with the set-up's seed.
///
/// # Panics
///
/// If the game cannot start, refuses an action that it offered, or does not end.
pub fn whole_game(title: &Title, setup: Setup) -> Game {
    let mut player = Player::new(setup.seed);
    let mut game = Game::new(title, setup).expect("the game starts");
    for _ in 0..MAX_DECISIONS {
        if game.result().is_some() {
            return game;
        }
        let action = player.choose(&game).expect("a game that is not over has a legal action");
        if let Err(refusal) = game.apply(action.clone()) {
            panic!("{action:?} was offered, and then refused: {refusal}");
        }
    }
    panic!("the game has not ended after {MAX_DECISIONS} decisions");
}

impl Player {
    pub fn new(seed: u64) -> Player {
        Player { state: seed }
    }

    /// A legal action, unless there is none. It picks a kind of move by its appeal, and then any move of that kind.
    pub fn choose(&mut self, game: &Game) -> Option<Action> {
        let offers = game.legal_actions();
        let appeal_of = |offer: &Offer| {
            let play = &offer.action.play;
            (appeal(play) * 1000 / offers.iter().filter(|other| other.action.play.kind() == play.kind()).count()).max(1)
        };
        let appeals: Vec<_> = offers.iter().map(appeal_of).collect();
        let mut ticket = self.below(appeals.iter().sum::<usize>().max(1));
        let chosen = appeals.iter().position(|&appeal| ticket.checked_sub(appeal).map(|rest| ticket = rest).is_none());
        let Offer { mut action, bounds } = offers.into_iter().nth(chosen?)?;
        if let (Some(Bounds::Routes { trains }), Actor::Company(company)) = (bounds, action.by) {
            action.play = Move::Run { routes: routes(game.view(), company, &trains) };
            if game.view().check(&action).is_err() {
                return demanded_run(game.view(), company, &trains).or(Some(Move::Pass.by(action.by)));
            }
        }
        Some(action)
    }

    /// The high bits of a linear congruential generator.
    fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.state >> 33) as usize % bound
    }
}

fn appeal(play: &Move) -> usize {
    match play {
        Move::Run { .. } => 10_000,
        Move::Lay { .. } | Move::Buy { .. } => 300,
        Move::BuyTrain { source: Holder::Company(_), .. } | Move::Sell { .. } => 2,
        Move::Bankrupt => 0,
        Move::Start { .. } | Move::Use { .. } | Move::BuyPrivate { .. } => 10,
        _ => 40,
    }
}

/// For each train in turn, the best route from a station that a short search finds.
fn routes(view: View, company: CompanyId, trains: &[TrainId]) -> Vec<Route> {
    let mut routes = Vec::new();
    for &train in trains {
        let mut best: Option<(Money, Route)> = None;
        for (hex, stop) in view.stations(company) {
            Walk::new(view, STEPS).from(hex, stop, &mut |path| {
                routes.push(Route { train, path: path.to_vec() });
                let priced = view.price_routes(company, &routes);
                let (Some(route), Ok(values)) = (routes.pop(), priced) else { return Onward::Extend };
                let revenue = values.iter().map(RouteValue::total).sum();
                if best.as_ref().is_none_or(|&(most, _)| revenue > most) {
                    best = Some((revenue, route));
                }
                Onward::Extend
            });
        }
        routes.extend(best.map(|(_, route)| route));
    }
    routes
}

/// One route that the title's own prohibitions accept, with as few stops as can be.
fn demanded_run(view: View, company: CompanyId, trains: &[TrainId]) -> Option<Action> {
    let mut found = None;
    (2..=DEMANDED_STOPS).any(|length| {
        view.stations(company).any(|(hex, stop)| {
            Walk::new(view, DEMANDED_STEPS).from(hex, stop, &mut |path| {
                if path.iter().filter(|point| point.stop.is_some()).count() < length {
                    return Onward::Extend;
                }
                let runs = trains.iter().map(|&train| Move::Run { routes: vec![Route { train, path: path.to_vec() }] });
                found = runs.map(|run| run.by(Actor::Company(company))).find(|run| view.check(run).is_ok());
                if found.is_some() { Onward::Finish } else { Onward::TurnBack }
            })
        })
    });
    found
}
