//! What happens in a game, as data.

use serde::Serialize;

use crate::core::PlayerId;
use crate::eighteen::{DraftCard, TextValues};
use crate::formula::Money;
use crate::ids::*;
use crate::model::{Id, Kind};
use crate::vocabulary::Round;
use crate::vocabulary::{Actor, Cell, Holder};

/// One thing that happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// A round began. `round` is its kind, and `number` counts how often it has begun, from 1.
    #[non_exhaustive]
    RoundBegan {
        round: Round,
        number: u32,
        id: RoundId,
        #[doc(hidden)]
        #[serde(skip)]
        values: TextValues,
    },
    /// A company's turn began, or one of the title's extra turns.
    #[non_exhaustive]
    TurnBegan { company: CompanyId, extra: Option<ExtraTurnId> },
    /// A player passed when he was asked, or let a stock turn go by.
    #[non_exhaustive]
    Passed { player: PlayerId },
    /// A player bid on a private.
    #[non_exhaustive]
    Bid { player: PlayerId, private: PrivateId, price: Money },
    /// A player kept a card in the draft. Only he sees which.
    #[non_exhaustive]
    Kept { player: PlayerId, card: Option<DraftCard> },
    /// A private's asking price fell.
    #[non_exhaustive]
    PriceDropped { private: PrivateId, price: Money },
    /// Money moved.
    #[non_exhaustive]
    Paid { from: Holder, to: Holder, amount: Money },
    /// A player started a company and took its president's certificate.
    #[non_exhaustive]
    Started { company: CompanyId, player: PlayerId, price: Money },
    /// Shares moved, or with no `to` left the game.
    #[non_exhaustive]
    SharesMoved { company: CompanyId, from: Holder, to: Option<Holder>, shares: u8 },
    /// A president bought the shares of a sale, so that their price stays.
    #[non_exhaustive]
    Protected { company: CompanyId, player: PlayerId },
    /// A company was given a price, and has no president yet.
    #[non_exhaustive]
    Formed { company: CompanyId, price: Money },
    /// A player or the pool went short of the shares that move next.
    #[non_exhaustive]
    WentShort { company: CompanyId, holder: Holder, shares: u8 },
    /// An odd certificate moved.
    #[non_exhaustive]
    CertificateMoved { company: CompanyId, from: Holder, to: Holder, percent: u8 },
    /// The shares and shorts of one company became those of another.
    #[non_exhaustive]
    SharesExchanged { old: CompanyId, company: CompanyId },
    /// A company became as it was before it was started, but for so many stations on the map.
    #[non_exhaustive]
    CompanyReset { company: CompanyId, stations: u8 },
    /// The presidency changed hands. With no president, the certificate lies in the pool.
    #[non_exhaustive]
    PresidentChanged { company: CompanyId, president: Option<PlayerId> },
    /// A company floated.
    #[non_exhaustive]
    Floated { company: CompanyId },
    /// A company was divided anew, and its new shares went to `to`.
    #[non_exhaustive]
    Resized { company: CompanyId, size: SizeId, to: Holder },
    /// A share price moved.
    #[non_exhaustive]
    PriceMoved { company: CompanyId, cell: Cell, price: Money },
    /// A company's par price was changed.
    #[non_exhaustive]
    ParSet { company: CompanyId, price: Money },
    /// A player moved to the last seat.
    #[non_exhaustive]
    Seated { player: PlayerId },
    /// A company absorbed a minor, and took over so many of its stations.
    #[non_exhaustive]
    Absorbed { minor: CompanyId, company: CompanyId, stations: u8 },
    /// A company closed or left the game.
    #[non_exhaustive]
    CompanyClosed { company: CompanyId },
    /// A private changed hands.
    #[non_exhaustive]
    PrivateMoved { private: PrivateId, to: Holder },
    /// A private closed.
    #[non_exhaustive]
    PrivateClosed { private: PrivateId },
    /// One of the title's own actions was used.
    #[non_exhaustive]
    Used {
        by: Actor,
        action: ActionId,
        #[doc(hidden)]
        #[serde(skip)]
        values: TextValues,
        /// The only player who may see those values, if they are secret.
        #[doc(hidden)]
        #[serde(skip)]
        secret_of: Option<PlayerId>,
    },
    /// One of the title's triggers ran.
    #[non_exhaustive]
    Triggered {
        trigger: TriggerId,
        #[doc(hidden)]
        #[serde(skip)]
        values: TextValues,
    },
    /// One of the title's procedures was called.
    #[non_exhaustive]
    Called { procedure: ProcedureId },
    /// The title wrote a line in the log.
    #[non_exhaustive]
    Said {
        #[doc(hidden)]
        #[serde(skip)]
        phrase: u32,
        #[doc(hidden)]
        #[serde(skip)]
        values: TextValues,
    },
    /// A payment left a player with less than nothing.
    #[non_exhaustive]
    InDebt { player: PlayerId, debt: Money },
    /// An effect changed the revenue that is to be shared out.
    #[non_exhaustive]
    RevenueSet { amount: Money },
    /// A tile was laid.
    #[non_exhaustive]
    TileLaid { hex: HexId, tile: TileId, rotation: u8 },
    /// A tile was taken off the map.
    #[non_exhaustive]
    TileRemoved { hex: HexId },
    /// A company's charter gained a station.
    #[non_exhaustive]
    StationGiven { company: CompanyId, price: Money },
    /// A company's charter lost its next station.
    #[non_exhaustive]
    StationTaken { company: CompanyId },
    /// A station on the map became another company's.
    #[non_exhaustive]
    StationHandedOver { company: CompanyId, hex: HexId, stop: u8, to: CompanyId },
    /// A station was placed in a stop, counted from 0. With no `stop`, its city has yet to be chosen.
    #[non_exhaustive]
    StationPlaced { company: CompanyId, hex: HexId, stop: Option<u8> },
    /// A station that was waiting for its city has one.
    #[non_exhaustive]
    CityChosen { company: CompanyId, hex: HexId, stop: u8 },
    /// A slot was filled with a station from no charter. A `neutral` one lets every train pass.
    #[non_exhaustive]
    SlotFilled { company: Option<CompanyId>, hex: HexId, stop: u8, neutral: bool },
    /// A city was given one more slot.
    #[non_exhaustive]
    SlotAdded { hex: HexId, stop: u8 },
    /// A station moved to a stop of another hex.
    #[non_exhaustive]
    StationMoved { company: CompanyId, from: HexId, to: HexId, stop: u8 },
    /// A station left the game.
    #[non_exhaustive]
    StationRemoved { company: CompanyId, hex: HexId, stop: Option<u8>, neutral: bool },
    /// A marker was placed.
    #[non_exhaustive]
    MarkerPlaced { marker: MarkerId, hex: HexId },
    /// All markers of a kind left the map.
    #[non_exhaustive]
    MarkersRemoved { marker: MarkerId },
    /// A train ran. `revenue` includes its bonuses.
    #[non_exhaustive]
    Ran { company: CompanyId, train: TrainId, revenue: Money },
    /// The route that is reported next earned a bonus.
    #[non_exhaustive]
    BonusEarned { bonus: BonusId, amount: Money },
    /// A company shared out its revenue.
    #[non_exhaustive]
    Dividend { company: CompanyId, dividend: DividendId, kept: Money, paid: Money },
    /// A train moved, or with no `to` left the game.
    #[non_exhaustive]
    TrainMoved { train: TrainId, from: Holder, to: Option<Holder> },
    /// A company's train was turned over to another side of its card.
    #[non_exhaustive]
    TrainTurned { company: CompanyId, train: TrainId, side: TrainId },
    /// One more train came into the game.
    #[non_exhaustive]
    TrainAdded { train: TrainId, to: Holder },
    /// The train that leaves the bank next is exported.
    #[non_exhaustive]
    TrainExported { train: TrainId },
    /// A phase began.
    #[non_exhaustive]
    PhaseBegan { phase: PhaseId },
    /// A player went bankrupt.
    #[non_exhaustive]
    Bankrupt { player: PlayerId },
    /// The game ended. With no `ending`, by agreement.
    #[non_exhaustive]
    GameEnded { ending: Option<EndingId> },
}

impl Event {
    /// The title's own bonus, trigger, procedure or action that it reports, as a kind and a place in that table.
    #[doc(hidden)]
    pub fn rule(&self) -> Option<(Kind, usize)> {
        match *self {
            Event::BonusEarned { bonus, .. } => Some((Kind::Bonus, bonus.index())),
            Event::Called { procedure } => Some((Kind::Procedure, procedure.index())),
            Event::Triggered { trigger, .. } => Some((Kind::Trigger, trigger.index())),
            Event::Used { action, .. } => Some((Kind::Action, action.index())),
            _ => None,
        }
    }

    /// The event as a player may see it, or with `None` as an onlooker may.
    #[must_use]
    pub fn seen_by(self, viewer: Option<PlayerId>) -> Event {
        match self {
            Event::Kept { player, .. } if Some(player) != viewer => Event::Kept { player, card: None },
            Event::Used { by, action, secret_of: secret_of @ Some(_), .. } if secret_of != viewer => {
                Event::Used { by, action, values: TextValues::HIDDEN, secret_of }
            }
            _ => self,
        }
    }
}
