//! The move notation. Each written move is a whole action.

use railspec_dsl::{Expr, Span};
use railspec_engine::boom::{Action, Move};
use railspec_engine::limits;

use crate::input::syntax::{match_wording, members};
use crate::lower::typing::Typer;

/// Each form of move after the name of whoever makes it, with what it means. Parts in brackets may be left out.
pub(crate) const NOTATION: &[(&str, &str)] = &[
    ("passes", "Ends the turn. In an auction it locks the bid."),
    ("bids NUMBER", "Moves the disc to a space of the bidding track."),
    ("chooses row NUMBER of DECK", "Chooses a row of cards, counted from 1."),
    ("takes CARD", "Takes a card, and pays for it unless it is free."),
    ("places station on HEX", "Places a station on a marked city."),
    ("lays token on HEX", "Lays a token, and buys the power that is lacking."),
    ("loads RESOURCES on CARD", "Puts resource tiles on a locomotive or carriage."),
    ("runs CARD", "Runs a locomotive, or a carriage behind the cards that have just run."),
    ("activates CARD", "Activates a development."),
    ("uses ACTION [CHOICES]", "Uses one of the title's own actions."),
];

impl Typer<'_> {
    pub(crate) fn boom_action(&mut self, items: &[Expr], span: Span) -> Option<Action> {
        let (player, play) = self.written_move(NOTATION, items, span, Self::scalar, Self::boom_move)?;
        Some(play.by(player))
    }

    /// `None` with nothing reported means that no form fits.
    fn boom_move(&mut self, items: &[Expr], span: Span) -> Option<Move> {
        let form = |wording| match_wording(wording, items);
        Some(match (items.first()?.word()?, &items[1..]) {
            ("passes", []) => Move::Pass,
            ("bids", [price]) => Move::Bid { price: self.money(price)? },
            ("chooses", _) => {
                let parts = form("chooses row NUMBER of DECK")?;
                let row = self.number_within(parts[0], 1, limits::TRACK)? as u8 - 1;
                Move::ChooseRow { row, deck: self.scalar(parts[1])? }
            }
            ("takes", [card]) => Move::Take { card: self.scalar(card)? },
            ("places", _) => Move::Station { hex: self.scalar(form("places station on HEX")?[0])? },
            ("lays", _) => Move::Lay { hex: self.scalar(form("lays token on HEX")?[0])? },
            ("loads", [tiles @ .., on, card]) if on.word() == Some("on") && !tiles.is_empty() => {
                let tiles = members(tiles).into_iter().map(|tile| self.scalar(tile)).collect::<Option<_>>()?;
                Move::Load { tiles, card: self.scalar(card)? }
            }
            ("runs", [card]) => Move::Run { card: self.scalar(card)? },
            ("activates", [card]) => Move::Activate { card: self.scalar(card)? },
            ("uses", [action, choices @ ..]) => {
                let (action, choices) = self.own_action(action, choices, span)?;
                Move::Use { action, choices }
            }
            _ => return None,
        })
    }
}
