//! The kinds of round.

use crate::vocabulary::keywords;

keywords! {
    /// The kinds of round. A kind says which built-in rules and moments a round has.
    Round "kind of round" {
        /// The privates are being sold.
        Auction "auction",
        /// A stock round: the limits on selling and holding apply, and dealing moves the priority deal.
        Stock "stock",
        /// An operating round: the privates pay, and it is one of a set.
        Operating "operating",
        /// The game has ended.
        Over "over",
        /// A round of the title's own, with no built-in rules.
        Own "own",
    }
}
