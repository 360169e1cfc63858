//! How a game of the family `boom` is shown.

mod choices;
mod lines;
mod panels;

use super::{Choice, Line, Panel, Picture, Playable, Status, capital, name_or_id};
use crate::boom::{Action, Event, Game, Move, Offer, Rules, Snapshot, Stage};
use crate::formula::{Formula, Raw, Value};
use crate::ids::*;
use crate::model::{Activity, Effect, Title};
use crate::playtest::{Bot, Style};
use crate::{PlayerId, Refusal};

/// What a card or a hex does, as its title writes it.
pub(crate) fn effects_in_words(title: &Title, effects: &[Effect]) -> String {
    let words = |effect: &Effect| match effect {
        Effect::Perform { verb, arguments } => {
            let action = arguments.first().and_then(|it| title.actions.find(it.text())).map(|it| &title.actions[it]);
            if let Some(action) = action.filter(|_| verb.wording().ends_with("ACTION")) {
                return name_or_id(&action.name, &action.id);
            }
            let mut arguments = arguments.iter().map(Formula::<Raw>::text);
            let word =
                |word: &'static str| if word.starts_with(char::is_uppercase) { arguments.next() } else { Some(word) };
            capital(&verb.wording().split(' ').filter_map(word).collect::<Vec<_>>().join(" "))
        }
        Effect::Set { variable, value, .. } => format!("{} becomes {}", title.variables[*variable].id, value.text()),
        Effect::When { test, then, otherwise } => {
            let rest = if otherwise.is_empty() {
                String::new()
            } else {
                format!("; else {}", effects_in_words(title, otherwise))
            };
            format!("If {}: {}{rest}", test.text(), effects_in_words(title, then))
        }
        Effect::Each { order, list, body, .. } => {
            format!("{} of {}: {}", capital(order.word()), list.text(), effects_in_words(title, body))
        }
        // @Eighteen
        Effect::Do { verb, .. } => verb.wording().into(),
    };
    effects.iter().map(words).collect::<Vec<_>>().join(". ")
}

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
}

impl Playable for Rules {
    fn status(game: &Game) -> Status {
        let (view, acting) = (game.view(), game.acting());
        let (heading, prompt) = match view.acting() {
            Some(player) => (
                format!("Round {} · {}", view.round(), game.phase_name(view.phase())),
                format!("{}: {}", game.player_name(player), game.task()),
            ),
            None => (
                "Game over".into(),
                view.ranking().first().map(|&it| format!("{} wins", game.player_name(it))).unwrap_or_default(),
            ),
        };
        Status { heading, prompt, acting, player: view.acting(), secret: false, notice: None }
    }

    fn choice(game: &Game, offer: Offer) -> Choice<Move> {
        game.choice(offer.action)
    }

    fn cost(game: &Game, action: &Action) -> Result<Value, Refusal> {
        game.changes(action).map(|changes| choices::spent(&changes))
    }

    fn line(game: &Game, &event: &Event, _: Option<PlayerId>) -> Line<Event> {
        Line { event, text: game.sentence(event), emphasis: lines::emphasis(event), secret: false }
    }

    fn snapshot_for(game: &Game, _: Option<PlayerId>) -> Snapshot {
        game.snapshot()
    }

    fn worth(game: &Game, player: PlayerId) -> Value {
        let view = game.view();
        let to_come = game.rules().scores.in_play().filter(|_| view.stage() != Stage::Over);
        to_come.map(|(score, _)| view.score(player, score)).fold(view.points(player), Value::saturating_add)
    }

    fn panels(game: &Game, _: Option<PlayerId>) -> Vec<Panel> {
        panels::all(game)
    }

    fn pictures(_: &Game) -> Vec<Picture> {
        vec![Picture { id: "map".into(), name: "Map".into() }]
    }

    fn draw(game: &Game, picture: &str) -> Option<String> {
        (picture == "map").then(|| crate::draw::network_map(game.rules(), Some(game.view()), &[]))
    }

    fn pick(game: &Game, offers: Vec<Offer>, seed: u64) -> Option<Action> {
        <Rules as crate::playtest::Playtest>::choose(&mut Bot::new(Style::Sensible, seed), game, offers)
    }
}
