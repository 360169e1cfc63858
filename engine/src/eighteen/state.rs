//! Everything that changes in a game. It is small and flat: no strings, maps or history.

use std::sync::Arc;

use tinyvec::ArrayVec;

use crate::core::{Dice, PlayerId};
use crate::eighteen::DraftCard;
use crate::eighteen::flow::{Agenda, Stage};
use crate::formula::{Memory, Money, Value};
use crate::ids::*;
use crate::model::{Id, Table};
use crate::vocabulary::eighteen::limits;
use crate::vocabulary::{Actor, Cell, Holder, MoveKind, Places, Round, Route};

/// A position. It means something only together with the [`Rules`](super::Rules) that made it, and is read through a
/// [`View`](super::View).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// The kind of round, unless the game is over.
    pub(crate) round: Round,
    pub(crate) round_id: RoundId,
    /// What the round does next, once nothing on the agenda holds it up.
    pub(crate) stage: Stage,
    pub(crate) agenda: Agenda,
    /// How many questions have been answered or passed.
    pub(crate) answers: u32,
    pub(crate) phase: PhaseId,
    pub(crate) bank: Money,
    pub(crate) bank_broken: bool,
    pub(crate) dice: Dice,
    pub(crate) stock_rounds: u32,
    pub(crate) operating_rounds: u32,
    /// Operating rounds of this set that have yet to begin.
    pub(crate) rounds_left: Value,
    pub(crate) ending: Option<EndingId>,

    pub(crate) players: [PlayerState; limits::PLAYERS],
    pub(crate) seats: Seats,
    pub(crate) priority: PlayerId,
    pub(crate) companies: Table<CompanyId, CompanyState>,
    pub(crate) privates: Table<PrivateId, PrivateState>,
    pub(crate) trains: Table<TrainId, TrainState>,
    pub(crate) hexes: Table<HexId, Option<Laid>>,
    pub(crate) tiles_left: Table<TileId, u16>,
    pub(crate) odd_certificates: Vec<OddCertificate>,
    pub(crate) stores: Stores,
    /// The trains that came from another company after their run in this round, each with its new owner.
    pub(crate) spent: Vec<(CompanyId, TrainId)>,
    pub(crate) stations: Vec<Station>,
    pub(crate) markers: Vec<Placed>,
    /// The title's `state`, then whether each of its actions has been used, then how often each round has begun.
    pub(crate) variables: Vec<Value>,
    /// How many price markers have moved. It orders the markers in one cell.
    pub(crate) price_moves: u32,

    pub(crate) turn: Turn,
    /// Turns in a row that were passed, and how many actors there are to pass them.
    pub(crate) passes: u8,
    pub(crate) actor_count: u8,
    pub(crate) passing_order: Seats,
    /// The bids that stand, or in a draft the privates that have been kept.
    pub(crate) bids: Vec<Bid>,
    /// The cards of a draft, the top one first.
    pub(crate) deck: Vec<DraftCard>,
    pub(crate) is_drafting: bool,
    /// Those who have one turn each in this round, in order.
    pub(crate) order: ArrayVec<[Actor; limits::COMPANIES]>,
    /// The place of the latest actor among the round's, counted from 1.
    pub(crate) turns_begun: u8,
    /// Whether some price may be in a cell that closes its company. It saves looking after every move.
    pub(crate) may_have_fallen: bool,
    /// Whether closings and endings are to be looked for at the next stop. Only `closing_waits` puts that off.
    pub(crate) closings_are_due: bool,
    /// The stops that each route of the latest run left out, if any did. An example asks about them in later turns.
    pub(crate) last_uncounted: Option<Arc<[Places]>>,
    /// Whether the move that is being made comes from a save of format 1, which keeps the rules that it was played by.
    pub(crate) follows_format_1: bool,
}

impl Memory for State {
    fn variables(&self) -> &[Value] {
        &self.variables
    }

    fn follows_format_1(&self) -> bool {
        self.follows_format_1
    }
}

pub(crate) type Seats = ArrayVec<[PlayerId; limits::PLAYERS]>;
pub(crate) type Trains = ArrayVec<[TrainId; limits::TRAINS]>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct PlayerState {
    pub(crate) cash: Money,
    /// The companies that he has sold in this stock round, one bit for each.
    pub(crate) sold: u64,
    pub(crate) bankrupt: bool,
}

impl PlayerState {
    pub(crate) fn has_sold(&self, company: CompanyId) -> bool {
        self.sold & (1 << company.index()) != 0
    }
}

/// Shares are counted, not listed, and the president's certificate counts as all its shares. Nobody has both a share
/// and a short of one company.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CompanyState {
    pub(crate) cash: Money,
    pub(crate) par: Money,
    pub(crate) cell: Option<Cell>,
    /// The value of `price_moves` when its marker arrived.
    pub(crate) arrived: u32,
    pub(crate) president: Option<PlayerId>,
    pub(crate) size: SizeId,
    pub(crate) held: [u8; limits::PLAYERS],
    pub(crate) ipo: u8,
    pub(crate) pool: u8,
    pub(crate) treasury: u8,
    pub(crate) shorts: [u8; limits::PLAYERS],
    pub(crate) pool_shorts: u8,
    /// Whether the president's certificate has left the initial offer. With no president it is then in the pool.
    pub(crate) certificate_is_out: bool,
    /// Whether it stays there, whoever holds enough.
    pub(crate) is_abandoned: bool,
    pub(crate) trains: Trains,
    /// Which of those it had when it shared out its revenue in this round, one bit for each.
    pub(crate) have_run: u16,
    /// The prices of the stations on its charter, the next one first.
    pub(crate) charter: ArrayVec<[i32; limits::STATIONS]>,
    pub(crate) home_placed: bool,
    pub(crate) floated: bool,
    pub(crate) operated: bool,
    /// It has closed, has been removed, or was never in play.
    pub(crate) closed: bool,
}

/// A certificate that is neither a president's nor one share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct OddCertificate {
    pub(crate) company: CompanyId,
    pub(crate) percent: u8,
    pub(crate) holder: Holder,
}

/// What the title's own holders have.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Stores {
    pub(crate) cash: Table<HolderId, Money>,
    pub(crate) shares: Vec<(HolderId, CompanyId, u8)>,
    pub(crate) trains: Vec<(HolderId, TrainId)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct PrivateState {
    /// It stays set when the private closes.
    pub(crate) holder: Option<Holder>,
    pub(crate) closed: bool,
    /// How far its asking price has fallen.
    pub(crate) dropped: Money,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TrainState {
    pub(crate) bank: u16,
    pub(crate) pool: u16,
    /// Whether one has left the bank. The other side of a card has this, and its `bank`, in the card's row.
    pub(crate) seen: bool,
}

/// A count of tiles or trains that never runs out.
pub(crate) const ENDLESS: u16 = u16::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Laid {
    pub(crate) tile: TileId,
    pub(crate) rotation: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Station {
    pub(crate) company: Option<CompanyId>,
    /// Whether it lets every train pass.
    pub(crate) neutral: bool,
    pub(crate) hex: HexId,
    /// `None` while its city has yet to be chosen.
    pub(crate) stop: Option<u8>,
    pub(crate) slot: Slot,
}

impl Station {
    /// A company's own station in a slot.
    pub(crate) fn of(company: CompanyId, hex: HexId, stop: Option<u8>) -> Station {
        Station { company: Some(company), neutral: false, hex, stop, slot: Slot::Fills }
    }

    /// One that is nobody's, and has yet to be given its city.
    pub(crate) fn unowned(hex: HexId, neutral: bool) -> Station {
        Station { company: None, neutral, hex, stop: None, slot: Slot::Fills }
    }

    #[inline]
    pub(crate) fn is_of(&self, company: CompanyId) -> bool {
        self.company == Some(company)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Slot {
    Fills,
    /// It will fill one when an upgrade adds it.
    Waits,
    Beside,
    /// It is no station, but a slot that an effect has added. Upgrades move it as they move a station.
    Added,
}

impl Slot {
    /// How many slots of its city it takes.
    #[inline]
    pub(crate) fn taken(self) -> Value {
        Value::from(self == Slot::Fills) - Value::from(self == Slot::Added)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Placed {
    pub(crate) marker: MarkerId,
    pub(crate) hex: HexId,
    pub(crate) owner: Option<CompanyId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bid {
    pub(crate) private: PrivateId,
    pub(crate) player: PlayerId,
    pub(crate) price: Money,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sale {
    pub(crate) company: CompanyId,
    pub(crate) seller: PlayerId,
    pub(crate) shares: u8,
    /// The president just before the sale.
    pub(crate) president: Option<PlayerId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Turn {
    pub(crate) actor: Actor,
    /// The place in the turn's list of steps.
    pub(crate) step: u8,
    pub(crate) step_over: bool,
    /// Whether the step was over as soon as it was reached.
    pub(crate) skipped: bool,
    pub(crate) deeds: Vec<Deed>,
    /// Its last run.
    pub(crate) run: Option<Arc<[Route]>>,
    /// The stops that each of those routes left out, if any did.
    pub(crate) uncounted: Option<Arc<[Places]>>,
    /// What each of those routes earned, subsidies aside.
    pub(crate) earned: Option<Arc<[Money]>>,
    /// The subsidy that `subsidy_waits` has put off.
    pub(crate) subsidy: Money,
    /// Whether its company has been reset, and so has no more of it.
    pub(crate) is_cut_short: bool,
    /// What the trains earned, until it is shared out.
    pub(crate) revenue: Money,
    pub(crate) shared_out: bool,
    /// The player after whom play goes on, if not the one whose turn it is.
    pub(crate) protector: Option<PlayerId>,
}

impl Turn {
    pub(crate) fn new(actor: Actor, mut deeds: Vec<Deed>) -> Turn {
        deeds.clear();

        Turn {
            actor,
            step: 0,
            step_over: false,
            skipped: false,
            deeds,
            run: None,
            uncounted: None,
            earned: None,
            subsidy: 0,
            is_cut_short: false,
            revenue: 0,
            shared_out: false,
            protector: None,
        }
    }

    /// One with no steps, which stands in while it is nobody's turn.
    pub(crate) fn is_empty(&self) -> bool {
        self.step == u8::MAX
    }

    pub(crate) fn deeds_of(&self, kind: MoveKind) -> impl DoubleEndedIterator<Item = &Deed> {
        self.deeds.iter().filter(move |deed| deed.kind == kind)
    }
}

/// A move that was made in this turn, as far as later rules ask about it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Deed {
    pub(crate) kind: MoveKind,
    pub(crate) company: Option<CompanyId>,
    pub(crate) source: Option<Holder>,
    pub(crate) hex: Option<HexId>,
    pub(crate) tile: Option<TileId>,
    pub(crate) using: Option<ActionId>,
    pub(crate) upgrade: bool,
    /// The sides to which its tile added track.
    pub(crate) new_sides: u8,
    /// How many borders it paid for.
    pub(crate) borders: u8,
    pub(crate) extra: bool,
    /// Whether its player presided over the company before it.
    pub(crate) by_president: bool,
    /// The price of each share of a sale, or the revenue of a run.
    pub(crate) amount: Money,
}

impl Deed {
    pub(crate) fn is_purchase(&self) -> bool {
        matches!(self.kind, MoveKind::Start | MoveKind::Buy | MoveKind::BuyPrivate)
    }
}
