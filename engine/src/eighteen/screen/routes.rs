//! The calls about routes and the map, which only this family has.

use serde::{Deserialize, Serialize};

use super::board::MapData;
use super::sketch::Sketch;
use crate::core::{Refusal, shown};
use crate::eighteen::{BestRun, Game, RouteValue};
use crate::formula::Money;
use crate::ids::*;
use crate::vocabulary::Route;

/// A call about routes or the map.
#[doc(hidden)]
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(tag = "call", rename_all = "snake_case", deny_unknown_fields)]
pub enum RouteCall {
    /// The run that earns a company most. It need not be the company's turn.
    BestRoutes { company: CompanyId },
    /// What a company's routes would earn. It is refused if they are not legal.
    PriceRoutes { company: CompanyId, routes: Vec<Route> },
    /// How a run that is being drawn stands, and the ways in which one of its routes could go on.
    NextLegs {
        company: CompanyId,
        /// Their paths may be half-drawn, or empty.
        routes: Vec<Route>,
        /// The place among those of the one to go on with, from 0.
        extend: Option<usize>,
    },
    /// The map as SVG, with these routes on it in the colours that `next_legs` gives. They need not be legal.
    DrawRoutes { routes: Vec<Route> },
    /// The map as it stands, as data.
    Map {},
}

#[doc(hidden)]
#[derive(Serialize)]
#[serde(untagged)]
pub enum RouteAnswer {
    BestRoutes(BestRun),
    PriceRoutes(Vec<PricedRoute>),
    NextLegs(Sketch),
    DrawRoutes(String),
    Map(MapData),
}

/// What each call about routes answers, for the schema.
#[doc(hidden)]
#[cfg(feature = "schemars")]
#[derive(Serialize, schemars::JsonSchema)]
pub struct RouteAnswers {
    best_routes: BestRun,
    price_routes: Vec<PricedRoute>,
    next_legs: Sketch,
    draw_routes: String,
    map: MapData,
}

shown! {
    /// What one route earns.
    PricedRoute {
        /// All of it.
        revenue: Money,
        /// The part that comes from each bonus.
        bonuses: Vec<EarnedBonus>,
        /// The places among its stops, from 0, that its train does not count.
        uncounted: Vec<u16>,
    }

    /// A bonus that a route earns.
    EarnedBonus {
        bonus: BonusId,
        amount: Money,
    }
}

impl Game {
    /// What a company's routes would earn, or why they are not legal. It need not be the company's turn.
    pub fn price_routes(&self, company: CompanyId, routes: &[Route]) -> Result<Vec<PricedRoute>, Refusal> {
        let priced = |value: RouteValue| PricedRoute {
            revenue: value.total(),
            bonuses: value.bonuses.into_iter().map(|(bonus, amount)| EarnedBonus { bonus, amount }).collect(),
            uncounted: value.uncounted,
        };
        Ok(self.view().price_routes(company, routes)?.into_iter().map(priced).collect())
    }
}
