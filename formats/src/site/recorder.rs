//! Playing a game so that it leaves a record.

use railspec_engine::model::Title;
use railspec_engine::playtest::Driver;
use railspec_engine::*;
use serde::Deserialize;
use serde_json::{Value, json};

use super::declared::declaring_private;
use super::{Entry, Record, Replay, SITE, bad_record};

/// So many prices of one offer are tried, when the site refuses some.
const MAX_PRICES: usize = 1_000;

/// A game that stops where the site asks, and writes down each decision.
///
/// A move is made by writing its entry and giving that to a [`Replay`]. So the record holds the game that was played.
pub struct Recorder {
    pub(super) replay: Replay,
    envelope: Value,
    entries: Vec<Value>,
}

impl Recorder {
    /// Sets up a game with the site's readings of its title. The players' ids are their seats, from 1.
    pub fn new(title: &Title, setup: &Setup) -> Result<Recorder, Refusal> {
        if !setup.position.is_empty() {
            return Err(bad_record("A record cannot begin from a position."));
        }
        let count = setup.players.len();
        let variant = Variant::new(title, count, &setup.options)?;
        let players: Vec<_> =
            setup.players.iter().zip(1..).map(|(name, id)| json!({ "id": id, "name": name })).collect();
        let options = variant.options.iter().map(|&option| &title.options[option].id).filter(|id| *id != SITE);
        let envelope = json!({
            "id": setup.seed, "title": title.name, "description": "", "user": { "id": 0, "name": "You" },
            "players": players, "min_players": count, "max_players": count,
            "settings": { "seed": setup.seed, "optional_rules": options.collect::<Vec<_>>() },
            "actions": [],
        });
        let replay = Replay::new(title, &Record::parse(&envelope.to_string())?)?;
        Ok(Recorder { replay, envelope, entries: Vec::new() })
    }

    /// The record of the game so far.
    pub fn record(&self) -> Value {
        let mut record = self.envelope.clone();
        record["actions"] = self.entries.clone().into();
        record["status"] = if self.replay.end_reason().is_some() { "finished" } else { "active" }.into();
        record["result"] = json!(self.replay.result().unwrap_or_default());
        if let Some(reason) = self.replay.end_reason() {
            record["game_end_reason"] = reason.into();
        }
        record
    }

    fn play(&mut self, action: &Action) -> Result<Value, Refusal> {
        self.game().view().check(action)?;
        if action.play != Move::EndGame {
            self.game().view().check_for_export(action)?;
        }
        let entry = self.entry(action).ok_or_else(|| bad_record("A record has no way to say this move."))?;
        self.play_entry(&entry).map(|()| entry)
    }

    fn play_entry(&mut self, entry: &Value) -> Result<(), Refusal> {
        self.replay.play(&Entry::deserialize(entry).map_err(|error| bad_record(error.to_string()))?)
    }

    /// Whether the site could play on from here.
    pub fn can_go_on(&self) -> bool {
        !self.exportable_offers().is_empty()
    }

    /// The legal actions, but for those of the title's own that a record cannot name, and those that the site would
    /// refuse.
    fn exportable_offers(&self) -> Vec<Offer> {
        let can_be_named = |action: ActionId| {
            let action = &self.game().rules().actions[action];
            if action.kind() == MoveKind::Use { !action.recorded_as.is_empty() } else { action.private.is_some() }
        };
        let offers = self.game().legal_actions().into_iter();
        // In a company's turn the site gives no change for a sale.
        let is_operating = self.game().view().operating().is_some();
        let is_misread = |play: &Move| is_operating && matches!(play, Move::SellOdd { as_change: true, .. });
        let named = offers
            .filter(|offer| offer.action.play.using().is_none_or(can_be_named) && !is_misread(&offer.action.play));
        named.filter_map(|offer| self.exportable(offer)).collect()
    }

    /// What is left of an offer without the moves that the site would refuse. Of a range of prices, that is the first
    /// stretch.
    fn exportable(&self, mut offer: Offer) -> Option<Offer> {
        let view = self.game().view();
        let (min, max, step) = match offer.bounds {
            Some(Bounds::Price { min, max, step }) => (min, max, step),
            Some(_) => return Some(offer),
            None => return view.check_for_export(&offer.action).is_ok().then_some(offer),
        };
        let mut trial = offer.action.clone();
        let mut passes = |price: &Money| {
            trial.play.price_mut().into_iter().for_each(|named| *named = *price);
            view.check_for_export(&trial).is_ok()
        };
        if passes(&min) && passes(&max) {
            return Some(offer);
        }
        let mut prices = (min..=max).step_by(step as usize).take(MAX_PRICES);
        let min = prices.find(&mut passes)?;
        let max = prices.take_while(passes).last().unwrap_or(min);
        *offer.action.play.price_mut()? = min;
        offer.bounds = (min < max).then_some(Bounds::Price { min, max, step });
        Some(offer)
    }

    /// A run without as many of its last routes as the site would refuse it for. Any other action is left as it is.
    fn without_refused_routes(&self, mut action: Action) -> Action {
        let is_refused =
            |action: &Action| self.game().check(action).is_ok() && self.game().view().check_for_export(action).is_err();
        while is_refused(&action)
            && let Move::Run { routes } = &mut action.play
            && routes.pop().is_some()
        {}
        action
    }

    /// The pass of a step that looks for extra turns, which the site makes by itself.
    fn automatic_action(&self) -> Option<Action> {
        let view = self.game().view();
        Some(Move::Pass.by(view.acting()?))
            .filter(|pass| self.replay.looks_for_extra_turns() && view.check(pass).is_ok())
    }
}

impl Driver<Rules> for Recorder {
    fn game(&self) -> &Game {
        self.replay.game()
    }

    /// The moves that can be exported. If the site would refuse all that are legal, the game can only be stopped.
    fn offers(&self) -> Vec<Offer> {
        let offers = self.exportable_offers();
        match self.game().view().acting() {
            Some(actor) if offers.is_empty() && !self.game().legal_actions().is_empty() => {
                vec![Move::EndGame.by(actor).into()]
            }
            _ => offers,
        }
    }

    fn decide(&mut self, action: Action) -> Result<(), Refusal> {
        let action = self.without_refused_routes(action);
        if let Some(private) = action.play.using().and_then(|power| declaring_private(self.game().rules(), power)) {
            self.game().view().check_for_export(&action)?;
            return self.replay.declare(private, action);
        }
        if let Move::Run { routes } = &action.play
            && self.game().check(&action).is_ok()
            && let Some(mut coupling) = self.replay.coupling_entry(routes)
        {
            self.play_entry(&coupling)?;
            coupling["id"] = (self.entries.len() + 1).into();
            self.entries.push(coupling);
        }
        let mut entry = self.play(&action)?;
        entry["id"] = (self.entries.len() + 1).into();
        let mut automatic = Vec::new();
        let outcome = (0..playtest::MAX_DECISIONS)
            .map_while(|_| self.automatic_action().map(|pass| self.play(&pass)))
            .try_for_each(|played| played.map(|entry| automatic.push(entry)));
        if !automatic.is_empty() {
            entry["auto_actions"] = automatic.into();
        }
        self.entries.push(entry);
        outcome
    }
}
