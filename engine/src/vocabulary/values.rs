//! The values that formulas work with. At run time each is one integer; the compiler has checked its type.

use serde::Serialize;
use tinyvec::TinyVec;

use super::{Keywords, Kind};
use crate::core::{PlayerId, limits};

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
    /// A player, a company, one of the title's own holders, or one of `bank`, `ipo` and `pool`.
    #[cfg(feature = "eighteen")]
    Holder,
    #[cfg(feature = "eighteen")]
    PriceMove,
    /// A move made earlier in this turn.
    #[cfg(feature = "eighteen")]
    Deed,
    #[cfg(feature = "eighteen")]
    Route,
    #[cfg(feature = "eighteen")]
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
            #[cfg(feature = "eighteen")]
            Type::Holder => "holder",
            #[cfg(feature = "eighteen")]
            Type::PriceMove => "price move",
            #[cfg(feature = "eighteen")]
            Type::Deed => "move of this turn",
            #[cfg(feature = "eighteen")]
            Type::Route => "route",
            #[cfg(feature = "eighteen")]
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

    /// The row that a value of this type stands for, as its kind and its place in that table.
    pub(crate) fn row(self, value: Value) -> Option<(Kind, usize)> {
        let kind = match self {
            Type::Row(kind) => kind,
            #[cfg(feature = "eighteen")]
            Type::Holder if value >= super::eighteen::FIRST_OWN => {
                return Some((Kind::Holder, (value - super::eighteen::FIRST_OWN) as usize));
            }
            #[cfg(feature = "eighteen")]
            Type::Holder => Kind::Company,
            _ => return None,
        };
        (0..FIRST_PLAYER).contains(&value).then_some((kind, value as usize))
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

/// A whole number of per cent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Percent(pub Value);

impl Scalar for Percent {
    const TYPE: Type = Type::Percent;

    #[inline]
    fn from_value(value: Value) -> Option<Self> {
        Some(Percent(value))
    }

    #[inline]
    fn value(self) -> Value {
        self.0
    }
}

impl Scalar for Value {
    const TYPE: Type = Type::Number;

    #[inline]
    fn from_value(value: Value) -> Option<Self> {
        Some(value)
    }

    #[inline]
    fn value(self) -> Value {
        self
    }
}

impl Scalar for bool {
    const TYPE: Type = Type::Flag;

    #[inline]
    fn from_value(value: Value) -> Option<Self> {
        Some(value != 0)
    }

    #[inline]
    fn value(self) -> Value {
        self.into()
    }
}

/// Players are numbered after the rows of any table, so that one value can stand for either.
const FIRST_PLAYER: Value = limits::ROWS as Value;
/// The first value that stands for neither.
pub(super) const AFTER_PLAYERS: Value = FIRST_PLAYER + limits::PLAYERS as Value;

impl Scalar for PlayerId {
    const TYPE: Type = Type::Player;

    #[inline]
    fn from_value(value: Value) -> Option<Self> {
        (FIRST_PLAYER..AFTER_PLAYERS).contains(&value).then(|| PlayerId((value - FIRST_PLAYER) as u8))
    }

    #[inline]
    fn value(self) -> Value {
        FIRST_PLAYER + Value::from(self.0)
    }
}
