//! Money and ownership: shares, prices, privates, dividends, and a president's debts.

mod dividends;
mod emergency;
mod market;
mod minors;
mod privates;
mod protection;
mod shares;
mod stock;
