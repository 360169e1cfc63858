//! What happens in a game, as data.

use serde::Serialize;

use crate::formula::Money;
use crate::ids::*;
use crate::model::{Id, Kind};
use crate::{Actor, Cell, DraftCard, Holder, PlayerId, Round};

/// One thing that happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// A round began. `number` counts the rounds of its kind in the game, from 1.
    RoundBegan { round: Round, number: u32 },
    /// A company's turn began, or one of the title's extra turns.
    TurnBegan { company: CompanyId, extra: Option<ExtraTurnId> },
    /// A player passed in the auction, or let a stock turn go by.
    Passed { player: PlayerId },
    /// A player bid on a private.
    Bid { player: PlayerId, private: PrivateId, price: Money },
    /// A player kept a card in the draft. Only he sees which.
    Kept { player: PlayerId, card: Option<DraftCard> },
    /// A private's asking price fell.
    PriceDropped { private: PrivateId, price: Money },
    /// Money moved.
    Paid { from: Holder, to: Holder, amount: Money },
    /// A player started a company and took its president's certificate.
    Started { company: CompanyId, player: PlayerId, price: Money },
    /// Shares moved, or with no `to` left the game.
    SharesMoved { company: CompanyId, from: Holder, to: Option<Holder>, shares: u8 },
    /// The presidency changed hands. With no president, the certificate lies in the pool.
    PresidentChanged { company: CompanyId, president: Option<PlayerId> },
    /// A company floated.
    Floated { company: CompanyId },
    /// A company was divided anew, and its new shares went to `to`.
    Resized { company: CompanyId, size: SizeId, to: Holder },
    /// A share price moved.
    PriceMoved { company: CompanyId, cell: Cell, price: Money },
    /// A company absorbed a minor, and took over so many of its stations.
    Absorbed { minor: CompanyId, company: CompanyId, stations: u8 },
    /// A company closed or left the game.
    CompanyClosed { company: CompanyId },
    /// A private changed hands.
    PrivateMoved { private: PrivateId, to: Holder },
    /// A private closed.
    PrivateClosed { private: PrivateId },
    /// One of the title's own actions was used.
    Used { by: Actor, action: ActionId },
    /// One of the title's triggers ran.
    Triggered { trigger: TriggerId },
    /// A tile was laid.
    TileLaid { hex: HexId, tile: TileId, rotation: u8 },
    /// A tile was taken off the map.
    TileRemoved { hex: HexId },
    /// A company's charter gained a station.
    StationGiven { company: CompanyId, price: Money },
    /// A station was placed.
    StationPlaced { company: CompanyId, hex: HexId },
    /// A marker was placed.
    MarkerPlaced { marker: MarkerId, hex: HexId },
    /// All markers of a kind left the map.
    MarkersRemoved { marker: MarkerId },
    /// A train ran. `revenue` includes its bonuses.
    Ran { company: CompanyId, train: TrainId, revenue: Money },
    /// The route that is reported next earned a bonus.
    BonusEarned { bonus: BonusId, amount: Money },
    /// A company shared out its revenue.
    Dividend { company: CompanyId, dividend: DividendId, kept: Money, paid: Money },
    /// A train moved, or with no `to` left the game.
    TrainMoved { train: TrainId, from: Holder, to: Option<Holder> },
    /// The train that leaves the bank next is exported.
    TrainExported { train: TrainId },
    /// A phase began.
    PhaseBegan { phase: PhaseId },
    /// A player went bankrupt.
    Bankrupt { player: PlayerId },
    /// The game ended. With no `ending`, by agreement.
    GameEnded { ending: Option<EndingId> },
}

impl Event {
    /// The title's own bonus, trigger or action that it reports, as a kind and a place in that table.
    #[doc(hidden)]
    pub fn rule(&self) -> Option<(Kind, usize)> {
        match *self {
            Event::BonusEarned { bonus, .. } => Some((Kind::Bonus, bonus.index())),
            Event::Triggered { trigger } => Some((Kind::Trigger, trigger.index())),
            Event::Used { action, .. } => Some((Kind::Action, action.index())),
            _ => None,
        }
    }

    /// The event as a player may see it, or with `None` as an onlooker may.
    #[must_use]
    pub fn seen_by(self, viewer: Option<PlayerId>) -> Event {
        match self {
            Event::Kept { player, .. } if Some(player) != viewer => Event::Kept { player, card: None },
            _ => self,
        }
    }
}
