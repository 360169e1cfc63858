//! What is kept of a finished game, and the figures of many.

pub(crate) mod boom;
pub(crate) mod comparison;
pub(crate) mod eighteen;
pub(crate) mod facts;
pub(crate) mod sheet;
pub(crate) mod statistics;
