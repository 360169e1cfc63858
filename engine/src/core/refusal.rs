//! Why a move or a call is refused.

use std::fmt;

use serde::Serialize;

/// Why a move or a set-up is refused. The game is as it was before.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Refusal {
    /// The name of the rule: a built-in one, or the id of one of the title's prohibitions.
    pub code: String,
    /// The rule in a sentence or two.
    pub message: String,
    /// The train whose route is at fault, if a run is refused for one route.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub train: Option<Box<str>>,
    /// The hex at which that route goes wrong, if it does so in one place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hex: Option<Box<str>>,
}

impl Refusal {
    #[doc(hidden)]
    pub fn new(code: &str, message: impl Into<String>) -> Refusal {
        Refusal { code: code.into(), message: message.into(), train: None, hex: None }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} [{}]", self.message, self.code)
    }
}

impl std::error::Error for Refusal {}
