//! Places and moves on the stock market.

use serde::{Deserialize, Serialize};

use super::limits;
use crate::vocabulary::{Scalar, Type, Value};

/// A cell of the market, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Cell {
    pub row: u8,
    pub column: u8,
}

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

impl Scalar for PriceMove {
    const TYPE: Type = Type::PriceMove;

    #[inline]
    fn from_value(value: Value) -> Option<Self> {
        (value >= 0).then(|| PriceMove { direction: Direction::ALL[value as usize % 4], cells: value / 4 })
    }

    #[inline]
    fn value(self) -> Value {
        self.cells.clamp(0, 2 * limits::MARKET as Value) * 4 + self.direction as Value
    }
}
