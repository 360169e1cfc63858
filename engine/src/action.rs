//! What players and companies can do.

use serde::{Deserialize, Serialize};

use crate::formula::{Money, Thing, Var};
use crate::ids::*;
use crate::{ActionOf, Actor, MoveKind, OfferOf, PlayerId};

/// Somebody or somewhere that holds money, shares, trains or privates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Holder {
    /// It holds money and new trains.
    Bank,
    /// The initial offer, which holds a company's unsold shares.
    Ipo,
    /// It holds sold shares and discarded trains.
    Pool,
    Player(PlayerId),
    /// The shares that a company holds of itself are its treasury.
    Company(CompanyId),
}

impl From<Actor> for Holder {
    fn from(actor: Actor) -> Holder {
        match actor {
            Actor::Player(player) => Holder::Player(player),
            Actor::Company(company) => Holder::Company(company),
        }
    }
}

impl Holder {
    /// The player or company, if it is one.
    pub fn actor(self) -> Option<Actor> {
        match self {
            Holder::Player(player) => Some(Actor::Player(player)),
            Holder::Company(company) => Some(Actor::Company(company)),
            _ => None,
        }
    }

    /// Whether it can have shares of a company.
    pub(crate) fn can_hold(self, company: CompanyId) -> bool {
        self != Holder::Bank && !matches!(self, Holder::Company(other) if other != company)
    }
}

/// A cell of the market, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Cell {
    pub row: u8,
    pub column: u8,
}

/// A move of an 18xx game, and who makes it.
pub type Action = ActionOf<Move>;

/// A legal action of an 18xx game, or a range of them.
pub type Offer = OfferOf<Move>;

/// A card of a draft.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum DraftCard {
    Private(PrivateId),
    /// It is nothing and costs nothing. Blanks are numbered from 1.
    Blank(u8),
}

impl DraftCard {
    pub fn private(self) -> Option<PrivateId> {
        if let DraftCard::Private(private) = self { Some(private) } else { None }
    }
}

/// A move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Move {
    /// Ends the step, or declines what is offered.
    Pass,
    /// Bids on a private. For the one that can be bought outright, `price` is its asking price.
    Bid { private: PrivateId, price: Money },
    /// Keeps a card of the hand in a draft.
    Keep { card: DraftCard },
    /// Starts a company at a par cell, taking its president's certificate.
    Start { company: CompanyId, cell: Cell },
    /// Buys one share from the initial offer or the pool.
    Buy { company: CompanyId, source: Holder },
    /// Sells shares to the pool.
    Sell { company: CompanyId, shares: u8 },
    /// Buys the whole of a sale, so that the price stays.
    Protect { company: CompanyId },
    /// Buys a private from the player who holds it.
    BuyPrivate { private: PrivateId, price: Money },
    /// Lays a tile, turned clockwise by `rotation` sides, perhaps with one of the title's own actions.
    Lay { hex: HexId, tile: TileId, rotation: u8, using: Option<ActionId> },
    /// Places a station in a stop of a hex, counted from 0, or chooses the city of one that is waiting.
    Station { hex: HexId, stop: u8, using: Option<ActionId> },
    /// Runs trains. Those that are left out stay idle.
    Run { routes: Vec<Route> },
    /// Shares out the revenue.
    Dividend { dividend: DividendId },
    /// Buys a train from the bank, the pool or a company. `price` is net of the train that is traded in.
    BuyTrain { train: TrainId, source: Holder, price: Money, trade_in: Option<TrainId> },
    /// Gives up a train, when over the limit.
    Discard { train: TrainId },
    /// Declares that the company's president cannot pay for the train that it must buy.
    Bankrupt,
    /// Uses one of the title's own actions, with a value for each of its choices.
    Use { action: ActionId, choices: Vec<Thing> },
    /// Stops the game by agreement. It is always accepted, and never offered.
    EndGame,
    /// Agrees to the deal that is proposed. A game's history holds the deal, and not this.
    Accept,
    /// Turns that deal down, or takes it back.
    Decline,
}

/// The way that one train goes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Route {
    pub train: TrainId,
    /// Every hex that it goes through, in order. The first and last are stops.
    pub path: Vec<Waypoint>,
}

/// One hex of a route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Waypoint {
    pub hex: HexId,
    /// The stop that it passes there, counted from 0, unless it is on plain track.
    pub stop: Option<u8>,
}

/// Whether a path goes straight through three hexes, either way.
pub(crate) fn passes(path: &[Waypoint], [from, through, to]: [HexId; 3]) -> bool {
    path.windows(3).any(|it| it[1].hex == through && [(from, to), (to, from)].contains(&(it[0].hex, it[2].hex)))
}

impl Route {
    /// Its stops in order, each as a hex and a stop of that hex.
    pub fn stops(&self) -> impl DoubleEndedIterator<Item = (HexId, u8)> + Clone {
        self.path.iter().filter_map(|point| Some((point.hex, point.stop?)))
    }
}

impl MoveKind {
    /// The variables that a prohibition or permit of this move can use.
    #[doc(hidden)]
    pub fn vars(self) -> &'static [Var] {
        use Var::*;
        match self {
            MoveKind::Pass | MoveKind::Run | MoveKind::Bankrupt => &[Company, Player],
            MoveKind::Bid | MoveKind::Keep => &[Player, Private, Price],
            MoveKind::Start => &[Company, Player, Source, Shares, Price],
            MoveKind::Buy => &[Company, Player, Source, Shares],
            MoveKind::Sell | MoveKind::Protect => &[Company, Player, Shares],
            MoveKind::BuyPrivate => &[Company, Player, Private, Source, Price],
            MoveKind::Lay => &[Company, Player, Hex, Tile, Rotation, Upgrade, Action, Extra],
            MoveKind::Station => &[Company, Player, Hex, City, Action, Extra],
            MoveKind::Dividend => &[Company, Player, Dividend, Revenue],
            MoveKind::BuyTrain => &[Company, Player, Train, Source, Price],
            MoveKind::Discard => &[Company, Train],
            MoveKind::Use => &[Company, Player, Action],
        }
    }
}

impl Move {
    /// Its kind. Ending the game and answering a proposal count as passes.
    pub fn kind(&self) -> MoveKind {
        match self {
            Move::Pass | Move::EndGame | Move::Accept | Move::Decline => MoveKind::Pass,
            Move::Bid { .. } => MoveKind::Bid,
            Move::Keep { .. } => MoveKind::Keep,
            Move::Start { .. } => MoveKind::Start,
            Move::Buy { .. } => MoveKind::Buy,
            Move::Sell { .. } => MoveKind::Sell,
            Move::Protect { .. } => MoveKind::Protect,
            Move::BuyPrivate { .. } => MoveKind::BuyPrivate,
            Move::Lay { .. } => MoveKind::Lay,
            Move::Station { .. } => MoveKind::Station,
            Move::Run { .. } => MoveKind::Run,
            Move::Dividend { .. } => MoveKind::Dividend,
            Move::BuyTrain { .. } => MoveKind::BuyTrain,
            Move::Discard { .. } => MoveKind::Discard,
            Move::Bankrupt => MoveKind::Bankrupt,
            Move::Use { .. } => MoveKind::Use,
        }
    }

    /// The title's own action that it uses, if any.
    pub fn using(&self) -> Option<ActionId> {
        match *self {
            Move::Lay { using, .. } | Move::Station { using, .. } => using,
            Move::Use { action, .. } => Some(action),
            _ => None,
        }
    }

    /// The price that it names, if any.
    #[doc(hidden)]
    pub fn price_mut(&mut self) -> Option<&mut Money> {
        match self {
            Move::Bid { price, .. } | Move::BuyPrivate { price, .. } | Move::BuyTrain { price, .. } => Some(price),
            _ => None,
        }
    }

    /// This move, made by `actor`.
    pub fn by(self, actor: Actor) -> Action {
        Action { by: actor, play: self }
    }
}
