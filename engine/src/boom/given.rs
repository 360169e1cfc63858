//! Beginning a game from a given position, which is itself checked.

use serde::{Deserialize, Serialize};

use super::play::Play;
use super::state::{Whereabouts, bit};
use super::{Event, Stage};
use crate::boom::limits;
use crate::core::{PlayerId, Refusal};
use crate::formula::{Thing, Value};
use crate::ids::*;
use crate::model::Role;

/// One fact of a position. What no fact gives is as it is when a game starts, with the players in the order of their
/// seats.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Given {
    /// The round, counted from 1.
    Round { number: u32 },
    /// The phase, which has just begun.
    Phase { phase: PhaseId },
    /// The phase's auction is over, and it is this player's turn.
    Turn { player: PlayerId },
    /// The order of play, first place first.
    Order { players: Vec<PlayerId> },
    /// A card is on show. Its deck reveals no others for now.
    Shown { card: CardId },
    /// A player holds a card. If it has an immediate effect, that has happened.
    Held { player: PlayerId, card: CardId },
    /// How much of a resource a player has.
    Holds { player: PlayerId, resource: ResourceId, amount: Value },
    /// The level of his income track, counted from 1.
    Level { player: PlayerId, resource: ResourceId, level: u8 },
    /// He has a resource tile that is on no card.
    Tile { player: PlayerId, resource: ResourceId },
    /// A resource tile is on a card.
    Loaded { card: CardId, resource: ResourceId },
    /// He has a station.
    Station { player: PlayerId, hex: HexId },
    /// He has a token.
    Token { player: PlayerId, hex: HexId },
    /// He has the next cube on a route card or an objective.
    Cube { player: PlayerId, card: CardId },
    /// His disc is on a space of the bidding track.
    Bid { player: PlayerId, price: Value },
    /// His bid is final.
    Locked { player: PlayerId },
    /// The value of a `state`.
    State { variable: VariableId, owner: Option<Thing>, value: Option<Thing> },
}

type Finding = Result<(), Refusal>;

fn sound(holds: bool, problem: impl FnOnce() -> String) -> Finding {
    if holds { Ok(()) } else { Err(Refusal::new("bad_position", problem())) }
}

impl Given {
    fn players(&self) -> &[PlayerId] {
        match self {
            Given::Order { players } => players,
            Given::Turn { player }
            | Given::Held { player, .. }
            | Given::Holds { player, .. }
            | Given::Level { player, .. }
            | Given::Tile { player, .. }
            | Given::Station { player, .. }
            | Given::Token { player, .. }
            | Given::Cube { player, .. }
            | Given::Bid { player, .. }
            | Given::Locked { player } => std::slice::from_ref(player),
            _ => &[],
        }
    }
}

impl Play<'_> {
    /// Takes the cards that a position names out of their decks, before chance can deal them elsewhere.
    pub(super) fn arrange_cards(&mut self, position: &[Given]) -> Finding {
        let (rules, mut shown) = (self.rules, Vec::new());
        let is_seated = position.iter().flat_map(Given::players).all(|player| player.index() < rules.variant.players);
        sound(is_seated, || "The position names a player who is not in the game.".into())?;
        for fact in position {
            let (&Given::Shown { card } | &Given::Held { card, .. }) = fact else { continue };
            let is_there = self.state.cards[card].place == Whereabouts::Deck;
            sound(is_there, || format!("Card `{}` is given twice, or is not in this game.", rules.cards[card].id))?;
            self.state.cards[card].place = Whereabouts::Gone;
            if let Given::Held { player, .. } = *fact {
                self.state.cards[card].place = Whereabouts::Held(player);
                self.state.cards[card].used = rules.role(card) == Role::Development && !self.view().is_activated(card);
                self.log(Event::CardTaken { player, card });
            } else {
                shown.push(card);
            }
        }
        for (deck, _) in rules.decks.iter() {
            self.lay_out(deck, shown.iter().copied().filter(|&card| rules.cards[card].deck == deck).collect());
        }
        Ok(())
    }

    pub(super) fn arrange(&mut self, position: &[Given]) -> Finding {
        position.iter().try_for_each(|fact| self.arrange_before_phase(fact))?;
        let (rules, phase) = (self.rules, self.state.phase);
        for &card in &self.state.shown {
            let in_time = rules.decks[rules.cards[card].deck].revealed_in.is_none_or(|its| its == phase);
            sound(in_time, || format!("Card `{}` is not on show in this phase.", rules.cards[card].id))?;
        }
        self.begin_phase(phase);
        position.iter().try_for_each(|fact| self.arrange_auction(fact))?;
        match position.iter().find_map(|fact| if let Given::Turn { player } = *fact { Some(player) } else { None }) {
            Some(player) => {
                let is_settled = self.state.players.iter().all(|player| player.bid == 0 && !player.locked);
                sound(is_settled, || "Nobody has a bid once the turns have begun.".into())?;
                self.begin_turn(Stage::Turns, player)
            }
            None if self.state.stage == Stage::Bidding => self.continue_auction(None),
            None => {}
        }
        Ok(())
    }

    fn arrange_before_phase(&mut self, fact: &Given) -> Finding {
        let (rules, view) = (self.rules, self.view());
        match *fact {
            Given::Round { number } => {
                let rounds = rules.settings.rounds;
                sound((1..=rounds).contains(&i64::from(number)), || format!("The game has {rounds} rounds."))?;
                self.state.round = number;
            }
            Given::Phase { phase } => {
                sound(rules.phases[phase].in_play, || "That phase is not in this game.".into())?;
                self.state.phase = phase;
            }
            Given::Order { ref players } => {
                let is_whole =
                    players.len() == rules.variant.players && rules.player_ids().all(|it| players.contains(&it));
                sound(is_whole, || "The order must name every player once.".into())?;
                self.state.order = players.iter().copied().collect();
            }
            Given::Holds { player, resource, amount } => {
                sound((0..=limits::NUMBER).contains(&amount), || format!("Nobody can hold {amount} of anything."))?;
                self.stock(player, resource).amount = amount;
            }
            Given::Level { player, resource, level } => {
                let track = &rules.resources[resource];
                let is_on_track = (1..=track.income.len()).contains(&usize::from(level));
                sound(is_on_track, || format!("The income track of `{}` has no level {level}.", track.id))?;
                self.stock(player, resource).raised = level - 1;
            }
            Given::Tile { player, resource } => self.stock(player, resource).tiles += 1,
            Given::Loaded { card, resource } => {
                let is_held = matches!(self.state.cards[card].place, Whereabouts::Held(_));
                let fits = is_held && (view.load(card).count() as Value) < rules.cards[card].room;
                sound(fits, || format!("Card `{}` is held by nobody, or has no room.", rules.cards[card].id))?;
                self.state.loads.push((card, resource));
            }
            Given::Station { player, hex } | Given::Token { player, hex } => {
                let is_free = rules.hexes[hex].in_play && !view.has_piece(player, hex);
                sound(is_free, || {
                    format!("A player has two pieces on {}, or it is not in play.", rules.hexes[hex].id)
                })?;
                let pieces = &mut self.state.pieces[hex];
                *(if matches!(fact, Given::Token { .. }) { &mut pieces.tokens } else { &mut pieces.stations }) |=
                    bit(player);
                let (tokens, stations) = (self.view().tokens(player).count(), self.view().stations(player).count());
                let are_his = tokens as Value <= rules.settings.tokens && stations as Value <= rules.settings.stations;
                sound(are_his, || "A player has more pieces on the map than in his supply.".into())?;
            }
            Given::Cube { player, card } => {
                let takes_cubes =
                    matches!(rules.role(card), Role::Route | Role::Objective) && view.row_of(card).is_some();
                let fits = takes_cubes && view.cubes(card).all(|other| other != player);
                sound(fits, || format!("Card `{}` is not on show, or takes no such cube.", rules.cards[card].id))?;
                self.state.cubes.push((card, player));
            }
            Given::State { variable, owner, value } => {
                let (place, value) = rules.given_state(variable, owner, value)?;
                self.state.variables[place] = value;
            }
            Given::Turn { .. }
            | Given::Shown { .. }
            | Given::Held { .. }
            | Given::Bid { .. }
            | Given::Locked { .. } => {}
        }
        Ok(())
    }

    fn arrange_auction(&mut self, fact: &Given) -> Finding {
        match *fact {
            Given::Bid { player, price: amount } => {
                let refusal = self.view().test_bid(player, amount).err().map(|breach| breach.explain(self.rules));
                refusal.map_or(Ok(()), |why| {
                    sound(false, || format!("A bid of {amount} cannot stand. {}", why.message))
                })?;
                self.state.players[player.index()].bid = amount;
            }
            Given::Locked { player } => {
                sound(self.state.stage == Stage::Bidding, || "This phase has no auction.".into())?;
                self.state.players[player.index()].locked = true;
            }
            _ => {}
        }
        Ok(())
    }
}
