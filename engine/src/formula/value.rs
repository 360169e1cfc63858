//! The values that formulas work with. At run time each is one integer; the compiler has checked its type.

use serde::{Deserialize, Serialize};
use tinyvec::TinyVec;

use crate::ids::*;
use crate::model::{Keywords, Kind, keywords};
use crate::{PlayerId, limits};

// @Eighteen

use crate::Holder;

// @Both

/// Any value of a formula.
pub type Value = i64;
/// An amount of money, in whole units.
pub type Money = i64;
/// The value of a formula that gives a list.
pub type List = TinyVec<[Value; INLINE]>;
const INLINE: usize = 12;

/// The same as collecting them, in half the time.
#[inline]
pub(crate) fn list_of(mut members: impl Iterator<Item = Value>) -> List {
    let mut first = [0; INLINE];
    for length in 0..first.len() {
        let Some(member) = members.next() else { return List::from_array_len(first, length) };
        first[length] = member;
    }
    match members.next() {
        Some(member) => List::Heap(first.into_iter().chain([member]).chain(members).collect()),
        None => List::from(first),
    }
}

/// `none`: no company, no hex, and so on.
pub const NONE: Value = -1;
/// `unlimited`: more than any number that a game can reach.
pub const UNLIMITED: Value = 1 << 44;

/// The type of a value, or of each member of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Number,
    Percent,
    Flag,
    Player,
    Row(Kind),
    Keyword(&'static Keywords),
    // @Eighteen
    /// A player, a company, or one of `bank`, `ipo` and `pool`.
    Holder,
    PriceMove,
    /// A move made earlier in this turn.
    Deed,
    Route,
    Network,
}

impl Type {
    /// What a formula calls it.
    pub fn word(self) -> &'static str {
        match self {
            Type::Number => "number",
            Type::Percent => "percentage",
            Type::Flag => "yes or no",
            Type::Player => "player",
            Type::Row(Kind::Players) => "number of players",
            Type::Row(kind) => kind.word(),
            Type::Keyword(keywords) => keywords.name,
            // @Eighteen
            Type::Holder => "holder",
            Type::PriceMove => "price move",
            Type::Deed => "move of this turn",
            Type::Route => "route",
            Type::Network => "network",
        }
    }

    /// The word with its article.
    pub fn describe(self) -> String {
        match self.word() {
            word if self == Type::Flag => word.into(),
            word if word.starts_with(['a', 'e', 'i', 'o']) => format!("an {word}"),
            word => format!("a {word}"),
        }
    }

    /// The value that stands for nothing: 0, `no` or `none`.
    pub const fn nothing(self) -> Value {
        if matches!(self, Type::Number | Type::Percent | Type::Flag) { 0 } else { NONE }
    }
}

/// A Rust type that stands for one [`Type`].
pub trait Scalar: Copy {
    const TYPE: Type;
    /// What `none` means for this type, if anything.
    const EMPTY: Option<Self> = None;

    fn from_value(value: Value) -> Option<Self>;
    fn value(self) -> Value;
}

impl<T: Scalar> Scalar for Option<T> {
    const TYPE: Type = T::TYPE;
    const EMPTY: Option<Self> = Some(None);

    fn from_value(value: Value) -> Option<Self> {
        Some(T::from_value(value))
    }

    fn value(self) -> Value {
        self.map_or(T::TYPE.nothing(), T::value)
    }
}

macro_rules! scalars {
    ($($ty:ty, $kind:ident, |$value:ident| $from:expr, |$this:ident| $to:expr;)*) => {$(
        impl Scalar for $ty {
            const TYPE: Type = Type::$kind;

            fn from_value($value: Value) -> Option<Self> {
                $from
            }

            fn value(self) -> Value {
                let $this = self;
                $to
            }
        }
    )*};
}

/// Players and the bank's holders are numbered after every company, so each is also a holder as it stands.
const FIRST_PLAYER: Value = limits::ROWS as Value;
const BANK: Value = FIRST_PLAYER + limits::PLAYERS as Value;

scalars! {
    Value, Number, |value| Some(value), |this| this;
    bool, Flag, |value| Some(value != 0), |this| this.into();
    Percent, Percent, |value| Some(Percent(value)), |this| this.0;
    PlayerId, Player,
        |value| (FIRST_PLAYER..BANK).contains(&value).then(|| PlayerId((value - FIRST_PLAYER) as u8)),
        |this| FIRST_PLAYER + Value::from(this.0);
    // @Eighteen
    Holder, Holder,
        |value| match value - BANK {
            0 => Some(Holder::Bank),
            1 => Some(Holder::Ipo),
            2 => Some(Holder::Pool),
            _ => PlayerId::from_value(value).map(Holder::Player).or(CompanyId::from_value(value).map(Holder::Company)),
        },
        |this| match this {
            Holder::Bank => BANK,
            Holder::Ipo => BANK + 1,
            Holder::Pool => BANK + 2,
            Holder::Player(player) => player.value(),
            Holder::Company(company) => company.value(),
        };
    PriceMove, PriceMove,
        |value| (value >= 0).then(|| PriceMove { direction: Direction::ALL[value as usize % 4], cells: value / 4 }),
        |this| this.cells.clamp(0, 2 * limits::MARKET as Value) * 4 + this.direction as Value;
    DeedRef, Deed, |value| usize::try_from(value).ok().map(DeedRef), |this| this.0 as Value;
    RouteRef, Route, |value| usize::try_from(value).ok().map(RouteRef), |this| this.0 as Value;
    Network, Network, |value| u32::try_from(value).ok().map(Network), |this| this.0.into();
}

/// A whole number of per cent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Percent(pub Value);

// @Eighteen
/// A move of a share price.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PriceMove {
    pub(crate) direction: Direction,
    pub(crate) cells: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    const ALL: [Direction; 4] = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];
}

/// A place in the list of this turn's moves.
#[derive(Clone, Copy)]
pub(crate) struct DeedRef(pub(crate) usize);

/// A place in the run that is being priced.
#[derive(Clone, Copy)]
pub(crate) struct RouteRef(pub(crate) usize);

/// Routes of the run that is being priced, one bit for each.
#[derive(Clone, Copy)]
pub(crate) struct Network(pub(crate) u32);

// @Both
/// A value that is chosen with an action or remembered by the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Thing {
    Number(Value),
    Flag(bool),
    Player(PlayerId),
    Hex(HexId),
    // @Boom
    Resource(ResourceId),
    Card(CardId),
    // @Eighteen
    Company(CompanyId),
    Holder(Holder),
    Private(PrivateId),
    Train(TrainId),
    Tile(TileId),
}

keywords! {
    /// The types of value that can be chosen or remembered.
    Sort "sort of value" {
        /// A whole number.
        Number "number",
        /// Yes or no.
        Flag "flag",
        /// A player.
        Player "player",
        /// A hex.
        Hex "hex",
        @Boom
        /// A resource.
        Resource "resource",
        /// A card.
        Card "card",
        @Eighteen
        /// A company.
        Company "company",
        /// A player, a company, the bank, the initial offer or the pool.
        Holder "holder",
        /// A private.
        Private "private",
        /// A kind of train.
        Train "train",
        /// A tile.
        Tile "tile",
    }
}

macro_rules! things {
    ($($sort:ident $ty:ty,)*) => {
        impl Sort {
            #[doc(hidden)]
            pub fn of(wanted: Type) -> Option<Sort> {
                [$((Sort::$sort, <$ty>::TYPE)),*].into_iter().find(|&(_, ty)| ty == wanted).map(|(sort, _)| sort)
            }

            #[doc(hidden)]
            pub fn ty(self) -> Type {
                match self {
                    $(Sort::$sort => <$ty>::TYPE,)*
                }
            }

            /// The thing that a value of this sort stands for, unless it is `none`.
            #[doc(hidden)]
            pub fn thing(self, value: Value) -> Option<Thing> {
                match self {
                    $(Sort::$sort => <$ty>::from_value(value).map(Thing::$sort),)*
                }
            }
        }

        impl Thing {
            /// What a formula sees.
            #[doc(hidden)]
            pub fn value(self) -> Value {
                match self {
                    $(Thing::$sort(inner) => inner.value(),)*
                }
            }
        }
    };
}

things! {
    Number Value, Flag bool, Player PlayerId, Hex HexId,
    // @Boom
    Resource ResourceId, Card CardId,
    // @Eighteen
    Company CompanyId, Holder Holder, Private PrivateId, Train TrainId, Tile TileId,
}
