//! Moves as they are sent and offered, in every family.

use serde::{Deserialize, Serialize};

use crate::vocabulary::{Actor, Bounds};

/// A move, and who makes it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename = "Action", deny_unknown_fields)]
pub struct ActionOf<M> {
    pub by: Actor,
    pub play: M,
}

/// A legal action, or a range of them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename = "Offer")]
#[non_exhaustive]
pub struct OfferOf<M> {
    /// The action at its lowest price, or a run with no routes.
    pub action: ActionOf<M>,
    /// What else the action could say.
    pub bounds: Option<Bounds>,
}

/// The offer of just this action.
impl<M> From<ActionOf<M>> for OfferOf<M> {
    fn from(action: ActionOf<M>) -> Self {
        OfferOf { action, bounds: None }
    }
}
