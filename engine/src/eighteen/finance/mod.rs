//! Money and ownership: shares, prices, privates, dividends, and a president's debts.

mod companies;
mod dividends;
mod emergency;
mod market;
mod minors;
mod odd;
mod privates;
mod protection;
mod shares;
mod shorts;
mod stock;

pub(super) use odd::Parcel;
