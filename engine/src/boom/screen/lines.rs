//! Events in words.

use crate::boom::{Event, Game};
use crate::frontend::{Emphasis, name_or_id};

pub(super) fn emphasis(event: Event) -> Emphasis {
    match event {
        Event::RoundBegan { .. } | Event::PhaseBegan { .. } | Event::GameEnded { .. } => Emphasis::Heading,
        Event::Gained { .. } | Event::Spent { .. } | Event::Revealed { .. } | Event::Discarded { .. } => {
            Emphasis::Detail
        }
        Event::Triggered { .. } | Event::TurnBegan { .. } | Event::TileTaken { .. } => Emphasis::Detail,
        _ => Emphasis::Normal,
    }
}

impl Game {
    pub(super) fn sentence(&self, event: Event) -> String {
        let (name, card_name) = (|id| self.player_name(id), |id| self.card_name(id));
        let (kind, hex_name) = (|id| self.resource_name(id), |id| self.hex_name(id));
        match event {
            Event::Drew { player, card } => format!("{} draws {} for the order of play", name(player), card_name(card)),
            Event::RoundBegan { number } => format!("Round {number}"),
            Event::PhaseBegan { phase } => format!("{} phase", self.phase_name(phase)),
            Event::Revealed { card } => format!("{} is revealed", card_name(card)),
            Event::Discarded { card } => format!("{} is discarded", card_name(card)),
            Event::AuctionBegan { resource } => format!("The players bid {} for the order of play", kind(resource)),
            Event::Bid { player, price } => format!("{} bids {price}", name(player)),
            Event::Locked { player } => format!("{} bids no more", name(player)),
            Event::Placed { player, place, bid } => format!("{} takes place {place} with a bid of {bid}", name(player)),
            Event::TurnBegan { player } => format!("The turn of {} begins", name(player)),
            Event::Gained { player, resource, amount } => format!("{} gains {amount} {}", name(player), kind(resource)),
            Event::Spent { player, resource, amount } => format!("{} spends {amount} {}", name(player), kind(resource)),
            Event::IncomeRaised { player, resource, level } => {
                format!("{} raises the income of {} to level {level}", name(player), kind(resource))
            }
            Event::TileTaken { player, resource } => format!("{} gets a tile of {}", name(player), kind(resource)),
            Event::RowChosen { player, deck, row } => {
                format!("{} chooses row {} of {}", name(player), row + 1, self.deck_name(deck))
            }
            Event::CardTaken { player, card } => format!("{} gets {}", name(player), card_name(card)),
            Event::StationPlaced { player, hex, power } => {
                format!("{} places a station on {}, which gives {power} power", name(player), hex_name(hex))
            }
            Event::TokenLaid { player, hex, cost } => {
                format!("{} lays a token on {} for {cost} power", name(player), hex_name(hex))
            }
            Event::TokenReturned { player, hex } => {
                format!("{} takes back the token on {}", name(player), hex_name(hex))
            }
            Event::RouteJoined { player, card, points } => {
                format!("{} completes {} for {points}", name(player), card_name(card))
            }
            Event::Loaded { player, card, resource } => {
                format!("{} loads {} on {}", name(player), kind(resource), card_name(card))
            }
            Event::Ran { player, card } => format!("{} runs {}", name(player), card_name(card)),
            Event::Activated { player, card } => format!("{} activates {}", name(player), card_name(card)),
            Event::Used { player, action } => format!("{}: {}", name(player), self.action_name(action)),
            Event::Triggered { trigger } => self.rules().triggers[trigger].name.clone(),
            Event::Claimed { player, card, multiplier } => {
                format!("{} takes ×{multiplier} on {}", name(player), card_name(card))
            }
            Event::Scored { player, score, points } => {
                let score = &self.rules().scores[score];
                format!("{} scores {points}: {}", name(player), name_or_id(&score.name, &score.id))
            }
            Event::GameEnded { winner } => format!("The game is over: {} wins", name(winner)),
        }
    }
}
