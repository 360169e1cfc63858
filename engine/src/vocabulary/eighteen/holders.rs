//! Who can hold things.

use serde::{Deserialize, Serialize};

use crate::core::PlayerId;
use crate::ids::*;
use crate::vocabulary::values::AFTER_PLAYERS;
use crate::vocabulary::{Actor, Scalar, Type, Value};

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
    /// One that the title declares, such as a reserve of shares.
    Own(HolderId),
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

    /// Whose account its money is in. The initial offer and the pool use the bank's.
    pub(crate) fn purse(self) -> Holder {
        if matches!(self, Holder::Ipo | Holder::Pool) { Holder::Bank } else { self }
    }

    /// Whether it can have shares of a company.
    pub(crate) fn can_hold(self, company: CompanyId) -> bool {
        self != Holder::Bank && !matches!(self, Holder::Company(other) if other != company)
    }
}

const BANK: Value = AFTER_PLAYERS;
const IPO: Value = BANK + 1;
const POOL: Value = BANK + 2;
pub(crate) const FIRST_OWN: Value = BANK + 3;

/// A player or a company has the same value as a holder that it has as itself.
impl Scalar for Holder {
    const TYPE: Type = Type::Holder;

    #[inline]
    fn from_value(value: Value) -> Option<Self> {
        match value {
            BANK => Some(Holder::Bank),
            IPO => Some(Holder::Ipo),
            POOL => Some(Holder::Pool),
            FIRST_OWN.. => HolderId::from_value(value - FIRST_OWN).map(Holder::Own),
            _ => PlayerId::from_value(value).map(Holder::Player).or(CompanyId::from_value(value).map(Holder::Company)),
        }
    }

    #[inline]
    fn value(self) -> Value {
        match self {
            Holder::Bank => BANK,
            Holder::Ipo => IPO,
            Holder::Pool => POOL,
            Holder::Player(player) => player.value(),
            Holder::Company(company) => company.value(),
            Holder::Own(own) => FIRST_OWN + own.value(),
        }
    }
}
