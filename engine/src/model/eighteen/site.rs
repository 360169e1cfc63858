//! The settings that are no rule of any game. They only make it run as it does on 18xx.games.

/// Adds these to the settings, which `model/settings.rs` puts together.
macro_rules! site_settings {
    ([$next:ident $($later:ident)*] $($earlier:tt)*) => { $next! { [$($later)*] $($earlier)* #[cfg(feature = "eighteen")] {
        /// For `site`: whether cards are shuffled as 18xx.games shuffles them, so that its records can be replayed.
        /// Players can foresee such a shuffle from the cards that they see, so leave this off in a game of your own.
        draws_as_site: bool = "no",
        /// For `site`: whether, of two endings that are equally urgent, the one that was met earlier counts.
        earlier_ending_counts: bool = "no",
        /// For `site`: whether others can outbid the player who must take a private whose price has fallen to 0.
        free_private_open: Formula<bool> = "no",
        /// For `site`: whether a route can join only a network that an earlier route of the same run has begun.
        networks_in_order: Formula<bool> = "no",
        /// For `site`: whether a bankrupt's sales put the companies that have yet to operate in order again, as
        /// other sales do.
        bankruptcy_reorders: Formula<bool> = "yes",
        /// For `site`: whether closing cells, and endings after a `move`, wait for the next step that is `asked` or
        /// the round's end.
        closing_waits: bool = "no",
        /// For `site`: whether a subsidy is paid only when the revenue is shared out.
        subsidy_waits: bool = "no",
        /// For `site`: whether companies that are over the train limit discard now.
        discard_now: Formula<bool> = "yes",
    }}};
}
pub(crate) use site_settings;
