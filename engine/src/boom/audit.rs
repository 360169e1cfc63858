//! The invariants. They keep books from the log alone, and hold the state to those.

use super::state::{Pieces, PlayerState, Stock, Whereabouts, bit};
use super::{Event, Game, Move, View};
use crate::core::PlayerId;
use crate::formula::Value;
use crate::game::playtest::{Flaw, ViolationOf};
use crate::ids::*;
use crate::model::{Id, Table};

/// What there ought to be: what there was at first, and what the log has announced since.
#[derive(Clone, Debug)]
pub struct Audit {
    events_read: usize,
    players: Vec<PlayerState>,
    /// The row of a card on show is not kept.
    cards: Table<CardId, Whereabouts>,
    loads: Vec<(CardId, ResourceId)>,
    pieces: Table<HexId, Pieces>,
}

type Finding = Result<(), ViolationOf<Move>>;

fn require(holds: bool, flaw: Flaw, message: impl FnOnce() -> String) -> Finding {
    if holds { Ok(()) } else { Err(ViolationOf::new(flaw, message())) }
}

fn without_row(place: Whereabouts) -> Whereabouts {
    if let Whereabouts::Shown(_) = place { Whereabouts::Shown(0) } else { place }
}

impl Audit {
    /// Takes stock of a game as it stands.
    pub fn new(game: &Game) -> Audit {
        let state = game.state();
        Audit {
            events_read: game.log().len(),
            players: state.players.clone(),
            cards: state.cards.map(|card| without_row(card.place)),
            loads: state.loads.clone(),
            pieces: state.pieces.clone(),
        }
    }

    /// Checks that everything is accounted for. The game must be the same one, with no move undone since.
    pub fn check(&mut self, game: &Game) -> Result<(), ViolationOf<Move>> {
        game.log().iter().skip(self.events_read).try_for_each(|event| self.read(game.view(), event))?;
        self.events_read = game.log().len();
        self.count(game.view())
    }

    /// Compares a position with what there ought to be.
    pub fn count(&self, view: View) -> Result<(), ViolationOf<Move>> {
        let (rules, state) = (view.rules, view.state);
        for (player, books) in rules.player_ids().zip(&self.players) {
            for (id, resource) in rules.resources.iter() {
                let (found, due) = (view.stock(player, id), books.stocks[id.index()]);
                let message = || format!("A player has {found:?} of `{}`, and should have {due:?}.", resource.id);
                require(found == due && found.amount >= 0, Flaw::Resources, message)?;
            }
            let (tokens, stations) = (view.tokens(player).count() as Value, view.stations(player).count() as Value);
            let in_supply = tokens <= rules.settings.tokens && stations <= rules.settings.stations;
            require(in_supply, Flaw::Pieces, || "A player has more pieces on the map than he owns.".into())?;
        }
        require(state.loads == self.loads, Flaw::Resources, || "Tiles have come onto a card, or left it.".into())?;
        for &(card, _) in &state.loads {
            let fits = view.load(card).count() as Value <= rules.cards[card].room;
            require(fits, Flaw::Cards, || format!("Card `{}` has more tiles than room.", rules.cards[card].id))?;
        }
        for (id, card) in state.cards.iter() {
            let is_listed = (without_row(card.place) == Whereabouts::Shown(0)) == state.shown.contains(&id);
            let message = || format!("Card `{}` is not where the log put it.", rules.cards[id].id);
            require(is_listed && without_row(card.place) == self.cards[id], Flaw::Cards, message)?;
        }
        state.pieces.iter().try_for_each(|(hex, &pieces)| {
            let message = || format!("The pieces on {} are not those that were put there.", rules.hexes[hex].id);
            require(pieces == self.pieces[hex] && pieces.tokens & pieces.stations == 0, Flaw::Pieces, message)
        })
    }

    fn stock(&mut self, player: PlayerId, resource: ResourceId) -> &mut Stock {
        &mut self.players[player.index()].stocks[resource.index()]
    }

    fn move_card(&mut self, view: View, card: CardId, from: Whereabouts, to: Whereabouts) -> Finding {
        let was = std::mem::replace(&mut self.cards[card], to);
        require(was == from, Flaw::Cards, || {
            format!("Card `{}` left a place where it was not.", view.rules.cards[card].id)
        })
    }

    fn read(&mut self, view: View, event: &Event) -> Finding {
        match *event {
            Event::Gained { player, resource, amount } => self.stock(player, resource).amount += amount,
            Event::Spent { player, resource, amount } => self.stock(player, resource).amount -= amount,
            Event::IncomeRaised { player, resource, .. } => self.stock(player, resource).raised += 1,
            Event::TileTaken { player, resource } => self.stock(player, resource).tiles += 1,
            Event::Loaded { player, card, resource } => {
                let tiles = &mut self.stock(player, resource).tiles;
                *tiles = tiles.wrapping_sub(1);
                self.loads.push((card, resource));
            }
            Event::Revealed { card } => self.move_card(view, card, Whereabouts::Deck, Whereabouts::Shown(0))?,
            Event::Discarded { card } => self.move_card(view, card, Whereabouts::Shown(0), Whereabouts::Gone)?,
            Event::CardTaken { player, card } => {
                self.move_card(view, card, Whereabouts::Shown(0), Whereabouts::Held(player))?
            }
            Event::StationPlaced { player, hex, .. } => self.pieces[hex].stations ^= bit(player),
            Event::TokenReturned { player, hex } => self.pieces[hex].tokens ^= bit(player),
            Event::TokenLaid { player, hex, .. } => {
                let beside = view.rules.neighbours(hex).map(|other| self.pieces[other]);
                let touches = beside.into_iter().any(|pieces| (pieces.tokens | pieces.stations) & bit(player) != 0);
                require(touches, Flaw::Pieces, || format!("A token on {} joins nothing.", view.rules.hexes[hex].id))?;
                self.pieces[hex].tokens ^= bit(player);
            }
            _ => {}
        }
        Ok(())
    }
}
