//! The invariants that playtesting holds a game to.

use super::keywords;

keywords! {
    /// What can be wrong with a game.
    Flaw "flaw" {
        #[cfg(feature = "boom")] {
            /// Resources, tiles or income have appeared or vanished, or somebody has less than nothing.
            Resources "resources_not_conserved",
            /// A card is not where it was put, or is overloaded.
            Cards "cards_not_conserved",
            /// Tokens or stations have appeared or vanished, or a token joins nothing.
            Pieces "pieces_not_conserved",
        }
        #[cfg(feature = "eighteen")] {
            /// Money has appeared or vanished, or somebody other than the bank is in debt.
            Money "money_not_conserved",
            /// Shares have appeared or vanished, or a president is not the largest holder.
            Shares "shares_not_conserved",
            /// Tiles have appeared or vanished.
            Tiles "tiles_not_conserved",
            /// Trains have appeared or vanished, or have failed to rust.
            Trains "trains_not_conserved",
            /// Stations have appeared or vanished, or a city has more than it holds.
            Stations "stations_not_conserved",
        }
        #[cfg(true)] {
            /// The game is not over, and nobody can move.
            Stuck "stuck",
            /// An action was offered, and then refused.
            Refused "offer_refused",
            /// The game does not end.
            Endless "endless",
        }
    }
}
