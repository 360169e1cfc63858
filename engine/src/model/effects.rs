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
#[allow(clippy::large_enum_variant, reason = "a title has few effects, and never moves them")]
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
    /// Does the effects with a name for a value.
    #[cfg(feature = "eighteen")]
    Let { slot: u8, value: Formula<Raw>, body: Vec<Effect> },
    /// Gives such a name another value.
    #[cfg(feature = "eighteen")]
    Change { slot: u8, value: Formula<Raw> },
    /// Does the effects of a procedure.
    #[cfg(feature = "eighteen")]
    Call { procedure: ProcedureId, arguments: Vec<Formula<Raw>> },
    /// Does the effects again and again, until a test holds or they have asked nobody.
    #[cfg(feature = "eighteen")]
    Repeat { until: Formula<bool>, body: Vec<Effect> },
    /// Waits for a decision.
    #[cfg(feature = "eighteen")]
    Ask(Ask),
    /// Writes a line in the log.
    #[cfg(feature = "eighteen")]
    Say { text: String },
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
            _ => None,
        }
    }

    /// The effect in the title's words, if it is built in.
    #[doc(hidden)]
    pub fn text(&self) -> Option<String> {
        let (usage, arguments) = self.as_built_in()?;
        let mut arguments = arguments.iter().map(Formula::text);
        let is_argument = |word: &str| word.starts_with(char::is_uppercase);
        let words = usage.wording.split(' ').filter_map(|it| if is_argument(it) { arguments.next() } else { Some(it) });
        Some(words.collect::<Vec<_>>().join(" "))
    }

    /// The lists of effects that are inside it.
    #[doc(hidden)]
    pub fn blocks(&self) -> [&[Effect]; 2] {
        match self {
            Effect::When { then, otherwise, .. } => [then, otherwise],
            Effect::Each { body, .. } => [body, &[]],
            #[cfg(feature = "eighteen")]
            Effect::Let { body, .. } | Effect::Repeat { body, .. } => [body, &[]],
            #[cfg(feature = "eighteen")]
            Effect::Ask(ask) => [&ask.then, &ask.otherwise],
            _ => [&[], &[]],
        }
    }

    /// Some effects and all those inside them, in written order.
    #[doc(hidden)]
    pub fn all_in(effects: &[Effect]) -> Vec<&Effect> {
        fn gather<'a>(effects: &'a [Effect], all: &mut Vec<&'a Effect>) {
            for effect in effects {
                all.push(effect);
                effect.blocks().into_iter().for_each(|block| gather(block, all));
            }
        }
        let mut all = Vec::new();
        gather(effects, &mut all);
        all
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
