//! How a game of the family `boom` is shown.

pub(crate) mod board;
mod choices;
mod lines;
mod map;
mod panels;

use board::{BoardAnswer, BoardCall};
pub use map::network_map;

use crate::boom::{Action, Event, Game, Move, Offer, Rules, Snapshot, Stage};
use crate::core::{PlayerId, Refusal};
use crate::formula::{Thing, Value};
use crate::frontend::{Choice, Detail, Line, Panel, Picture, Playable, Status, capital, name_or_id};
use crate::game::playtest::{Bot, Playtest, Style};
use crate::ids::*;
use crate::model::Activity;

impl Game {
    fn resource_name(&self, resource: ResourceId) -> String {
        let resource = &self.rules().resources[resource];
        name_or_id(&resource.name, &resource.id)
    }

    /// `Parcels (C2)`, or `Locomotive L1`.
    fn card_name(&self, id: CardId) -> String {
        let card = &self.rules().cards[id];
        match card.name.as_str() {
            "" => format!("{} {}", capital(self.rules().role(id).word()), card.id),
            name => format!("{name} ({})", card.id),
        }
    }

    fn deck_name(&self, deck: DeckId) -> String {
        name_or_id(&self.rules().decks[deck].name, &self.rules().decks[deck].id)
    }

    fn phase_name(&self, phase: PhaseId) -> String {
        name_or_id(&self.rules().phases[phase].name, &self.rules().phases[phase].id)
    }

    fn task(&self) -> String {
        let view = self.view();
        if let Some(action) = self.snapshot().required {
            return self.action_name(action);
        }
        match (view.bid_with(), view.activity(), view.building_from()) {
            (Some(resource), ..) => format!("Bid {} for the order of play", self.resource_name(resource)),
            (_, Some(Activity::TakeCards), _) => "Take cards".into(),
            (_, Some(Activity::Build), None) => "Place a station".into(),
            (_, Some(Activity::Build), Some((_, power))) => format!("Lay tokens, with {power} power left"),
            (_, Some(Activity::Operate), _) => "Load and run trains".into(),
            _ => "Free actions".into(),
        }
    }

    fn why(&self) -> Vec<String> {
        let (view, rules) = (self.view(), self.rules());
        let Some(player) = view.acting() else { return Vec::new() };
        let has = |resource| {
            format!(
                "{} has {} {}",
                self.player_name(player),
                view.holds(player, resource),
                self.resource_name(resource)
            )
        };
        let reason = match (view.bid_with(), view.activity(), rules.settings.power_from) {
            _ if !self.state().due.is_empty() => Some("This must be decided before play goes on.".into()),
            _ if view.stage() == Stage::LastCall => Some("This is the last chance before the final scoring.".into()),
            (Some(resource), ..) => Some(format!("The highest bid plays first. {}.", has(resource))),
            (_, Some(Activity::Build), Some(resource)) => {
                Some(format!("More power costs {} for each point. {}.", rules.settings.power_price, has(resource)))
            }
            (_, Some(Activity::Operate), _) => {
                Some(format!("A train is a locomotive, and then its carriages. {}.", has(rules.settings.fuel)))
            }
            _ => None,
        };
        reason.into_iter().collect()
    }
}

impl Playable for Rules {
    const OWN_CALLS: &[&str] = &["map"];
    type OwnCall = BoardCall;
    type OwnAnswer = BoardAnswer;

    fn status(game: &Game) -> Status {
        let (view, acting) = (game.view(), game.acting());
        let (heading, prompt) = match view.acting() {
            Some(player) => (
                format!(
                    "Round {} of {} · {}",
                    view.round(),
                    game.rules().settings.rounds,
                    game.phase_name(view.phase())
                ),
                format!("{}: {}", game.player_name(player), game.task()),
            ),
            None => (
                "Game over".into(),
                view.ranking().first().map(|&it| format!("{} wins", game.player_name(it))).unwrap_or_default(),
            ),
        };
        Status { heading, prompt, why: game.why(), acting, player: view.acting(), secret: false, notice: None }
    }

    fn choice(game: &Game, offer: Offer) -> Choice<Move> {
        game.choice(offer.action)
    }

    fn cost(game: &Game, action: &Action) -> Result<Value, Refusal> {
        game.changes(action).map(|changes| choices::spent(&changes))
    }

    fn line(game: &Game, &event: &Event, _: Option<PlayerId>) -> Line<Event> {
        Line {
            event,
            text: game.sentence(event),
            emphasis: lines::emphasis(event),
            secret: false,
            move_number: 0,
            reading_order: 0,
        }
    }

    fn snapshot_for(game: &Game, _: Option<PlayerId>) -> Snapshot {
        game.snapshot()
    }

    fn worth(game: &Game, player: PlayerId) -> Value {
        game.view().worth(player)
    }

    fn panels(game: &Game, _: Option<PlayerId>) -> Vec<Panel> {
        panels::all(game)
    }

    fn pictures(_: &Game) -> Vec<Picture> {
        vec![Picture { id: "map".into(), name: "Map".into() }]
    }

    fn draw(game: &Game, picture: &str) -> Option<String> {
        (picture == "map").then(|| network_map(game.rules(), Some(game.view()), &[]))
    }

    fn pick(game: &Game, offers: Vec<Offer>, seed: u64) -> Option<Action> {
        <Rules as Playtest>::choose(&mut Bot::new(Style::Lookahead, seed), game, offers)
    }

    fn answer(game: &Game, BoardCall::Map {}: BoardCall) -> Result<BoardAnswer, Refusal> {
        Ok(BoardAnswer::Map(game.map()))
    }

    fn look(game: &Game, subject: &str) -> Option<Detail> {
        match subject.strip_prefix("hex/") {
            Some(hex) => Some(game.hex_detail(game.rules().hexes.find(hex)?)),
            None => (subject == "map").then(Detail::default),
        }
    }

    fn thing_name(game: &Game, thing: Thing) -> Option<String> {
        match thing {
            Thing::Resource(resource) => Some(game.resource_name(resource)),
            Thing::Card(card) => Some(game.rules().cards[card].id.clone()),
            _ => None,
        }
    }
}
