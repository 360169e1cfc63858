//! What actions and triggers do, and how a family declares its built-in effects.

use serde::Serialize;

use super::*;
use crate::formula::*;
use crate::ids::*;
use crate::vocabulary::*;

/// Something that an action or trigger does.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[doc(hidden)]
pub enum Effect {
    /// A built-in effect.
    #[cfg(feature = "boom")]
    Perform { verb: BoomVerb, arguments: Vec<Formula<Raw>> },
    /// A built-in effect.
    #[cfg(feature = "eighteen")]
    Do { verb: Verb, arguments: Vec<Formula<Raw>> },
    /// Changes what the game remembers.
    Set { variable: VariableId, owner: Option<Formula<Raw>>, value: Formula<Raw> },
    /// Does one list of effects or the other.
    When { test: Formula<bool>, then: Vec<Effect>, otherwise: Vec<Effect> },
    /// Does the effects for members of a list, which is fixed when it starts.
    Each { order: Order, slot: u8, list: Formula<Raw>, body: Vec<Effect> },
}

impl Effect {
    /// How it is written, and its arguments, if it is built in.
    #[doc(hidden)]
    pub fn as_built_in(&self) -> Option<(Usage, &[Formula<Raw>])> {
        match self {
            #[cfg(feature = "boom")]
            Effect::Perform { verb, arguments } => Some((verb.usage(), arguments)),
            #[cfg(feature = "eighteen")]
            Effect::Do { verb, arguments } => Some((verb.usage(), arguments)),
            Effect::Set { .. } | Effect::When { .. } | Effect::Each { .. } => None,
        }
    }
}

keywords! {
    /// Which members of a list an effect visits.
    Order "way through a list" {
        /// All, in order.
        Each "each",
        /// All, in random order.
        Shuffle "shuffle",
        /// One, at random.
        Pick "pick",
    }
}

/// How a built-in effect is written, in any family.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Usage {
    /// With its arguments in capitals.
    pub wording: &'static str,
    pub doc: &'static str,
    pub parameters: &'static [Type],
    pub(crate) index: usize,
    pub(crate) effect: fn(usize, Vec<Formula<Raw>>) -> Effect,
}

impl Usage {
    pub fn with(self, arguments: Vec<Formula<Raw>>) -> Effect {
        (self.effect)(self.index, arguments)
    }
}

/// Declares a family's built-in effects, after the variant of [`Effect`] that holds them. It makes an enum of their
/// verbs, and one of instructions: verbs with the values of their arguments, for the family to carry out.
macro_rules! verbs {
    ($effect:ident, $verbs:ident, $instructions:ident {
        $($(#[doc = $doc:literal])* $verb:ident $wording:literal ($($name:ident: $ty:ty),*);)*
    }) => {
        /// A built-in effect.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #[serde(rename_all = "snake_case")]
        #[doc(hidden)]
        pub enum $verbs {
            $($(#[doc = $doc])* $verb,)*
        }

        pub(crate) enum $instructions {
            $($verb { $($name: $ty),* },)*
        }

        impl $verbs {
            pub const ALL: &[Self] = &[$(Self::$verb),*];

            pub fn usage(self) -> Usage {
                let (wording, doc, parameters): (_, _, &[Type]) = match self {
                    $(Self::$verb => ($wording, concat!($($doc),*), &[$(<$ty>::TYPE),*]),)*
                };
                let effect = |index: usize, arguments| Effect::$effect { verb: Self::ALL[index], arguments };
                Usage { wording, doc, parameters, index: self as usize, effect }
            }

            /// What is to be done with these arguments, unless one of them is `none`.
            pub(crate) fn with(self, arguments: &[Value]) -> Option<$instructions> {
                let mut arguments = arguments.iter().copied();
                Some(match self {
                    $(Self::$verb => $instructions::$verb { $($name: <$ty>::from_value(arguments.next()?)?),* },)*
                })
            }
        }
    };
}
pub(super) use verbs;
