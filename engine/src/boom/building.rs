//! Stations, power, tokens, and the route cards that they complete.

use super::judge::{Breach, Verdict, require};
use super::play::Play;
use super::state::bit;
use super::view::scope_of;
use super::{Event, Move, View};
use crate::core::PlayerId;
use crate::formula::{Scope, Value, Var};
use crate::ids::*;
use crate::model::{Moment, Role};
use crate::vocabulary::Rule;

impl<'a> View<'a> {
    /// The cities on which a station can be placed in this phase.
    pub fn marked(&self) -> impl Iterator<Item = HexId> + use<'a> {
        let cards = &self.rules.cards;
        self.shown_as(Role::Station).flat_map(move |card| cards[card].cities.iter().copied())
    }

    /// The station that has been placed in this turn, and what is left of its power.
    pub fn building_from(&self) -> Option<(HexId, Value)> {
        self.state.turn.station.map(|hex| (hex, self.state.turn.power))
    }

    /// The power that a player's token on a hex takes.
    pub fn token_cost(&self, player: PlayerId, hex: HexId) -> Value {
        self.rules.settings.token_cost.get(*self, &scope_of(player).with(Var::Hex, hex)).max(0)
    }

    /// The hexes that a player's own pieces join to one of them.
    pub(super) fn group(&self, player: PlayerId, from: HexId) -> Vec<HexId> {
        let (mut group, mut next) = (Vec::from_iter(self.has_piece(player, from).then_some(from)), 0);
        while let Some(&hex) = group.get(next) {
            for neighbour in self.rules.neighbours(hex) {
                if self.has_piece(player, neighbour) && !group.contains(&neighbour) {
                    group.push(neighbour);
                }
            }
            next += 1;
        }
        group
    }

    /// Whether a player's railway joins all the cities of a card.
    pub(super) fn joins(&self, player: PlayerId, card: CardId) -> bool {
        let cities = &self.rules.cards[card].cities;
        let group = cities.first().map(|&first| self.group(player, first));
        group.is_some_and(|group| cities.iter().all(|city| group.contains(city)))
    }

    /// The stations or, once there is one, the tokens that are worth testing.
    pub(super) fn builds(&self, player: PlayerId) -> Vec<Move> {
        let mut hexes: Vec<_> = match self.state.turn.station {
            Some(station) => {
                self.group(player, station).into_iter().flat_map(|hex| self.rules.neighbours(hex)).collect()
            }
            None => self.marked().collect(),
        };
        hexes.sort_unstable();
        hexes.dedup();
        let build = |hex| if self.state.turn.station.is_some() { Move::Lay { hex } } else { Move::Station { hex } };
        hexes.into_iter().map(build).collect()
    }

    pub(super) fn test_station(&self, player: PlayerId, hex: HexId) -> Verdict {
        require(self.state.turn.station.is_none(), Rule::StationPlaced)?;
        require(self.marked().any(|marked| marked == hex), Rule::NotMarked)?;
        require(self.state.pieces[hex].stations & bit(player) == 0, Rule::OwnPiece)?;
        require((self.stations(player).count() as Value) < self.rules.settings.stations, Rule::NoPieceLeft)
    }

    pub(super) fn test_lay(&self, player: PlayerId, hex: HexId) -> Verdict {
        let station = self.state.turn.station.ok_or(Breach::Rule(Rule::StationFirst))?;
        require(self.rules.hexes[hex].in_play, Rule::NotInPlay)?;
        require(!self.has_piece(player, hex), Rule::OwnPiece)?;
        require((self.tokens(player).count() as Value) < self.rules.settings.tokens, Rule::NoPieceLeft)?;
        let group = self.group(player, station);
        require(self.rules.neighbours(hex).any(|neighbour| group.contains(&neighbour)), Rule::NotConnected)?;
        require(
            self.rules.settings.power_from.is_some() || self.token_cost(player, hex) <= self.state.turn.power,
            Rule::NotEnough,
        )
    }
}

impl Play<'_> {
    pub(super) fn place_station(&mut self, player: PlayerId, hex: HexId, scope: &Scope) {
        let rules = self.rules;
        let marking = self.view().shown_as(Role::Station).find(|&card| rules.cards[card].cities.contains(&hex));
        if let Some(card) = marking {
            self.discard(card);
        }
        if self.view().has_piece(player, hex) {
            self.state.pieces[hex].tokens &= !bit(player);
            self.log(Event::TokenReturned { player, hex });
        }
        let power = rules.hexes[hex].power;
        self.state.pieces[hex].stations |= bit(player);
        (self.state.turn.station, self.state.turn.power) = (Some(hex), power);
        self.log(Event::StationPlaced { player, hex, power });
        self.fire(Moment::StationPlaced, scope);
        self.score_routes(player);
    }

    pub(super) fn lay(&mut self, player: PlayerId, hex: HexId, scope: &Scope) {
        let (cost, settings) = (self.view().token_cost(player, hex), &self.rules.settings);
        let covered = cost.min(self.state.turn.power);
        self.state.turn.power -= covered;
        if let Some(resource) = settings.power_from {
            self.spend(player, resource, (cost - covered).saturating_mul(settings.power_price));
        }
        self.state.pieces[hex].tokens |= bit(player);
        self.log(Event::TokenLaid { player, hex, cost });
        self.do_effects(&self.rules.hexes[hex].effects, scope);
        self.fire(Moment::TokenLaid, scope);
        self.score_routes(player);
    }

    fn score_routes(&mut self, player: PlayerId) {
        let view = self.view();
        let is_new = |&card: &CardId| view.cubes(card).all(|other| other != player) && view.joins(player, card);
        for card in view.shown_as(Role::Route).filter(is_new).collect::<Vec<_>>() {
            let rewards = &self.rules.cards[card].rewards;
            let points = rewards.get(self.view().cubes(card).count()).or(rewards.last()).copied().unwrap_or(0);
            self.state.cubes.push((card, player));
            self.log(Event::RouteJoined { player, card, points });
            self.gain(player, self.rules.settings.points, points);
        }
    }
}
