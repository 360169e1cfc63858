//! The parameters of the mechanisms of the family `boom`.

/// Adds these to the settings, which `model/settings.rs` puts together.
macro_rules! boom_settings {
    ([$next:ident $($later:ident)*] $($earlier:tt)*) => { $next! { [$($later)*] $($earlier)* #[cfg(feature = "boom")] {
        /// How many rounds the game has.
        rounds: Value,
        /// The resource that is victory points. It wins the game, and is not among `resources`.
        points: ResourceId,
        /// The resource that trains burn.
        fuel: ResourceId,
        /// How many stations each player has.
        stations: Value,
        /// How many tokens each player has.
        tokens: Value,
        /// The deck from which each player draws for the first order of play, highest `number` first.
        order_from: Option<DeckId> = "none",
        /// The spaces of the bidding track above 0. Each holds one disc.
        bid_spaces: Vec<Value>,
        /// Who bids next.
        next_bidder: NextBidder = "lowest",
        /// What the player in a `place` pays, having bid `price`.
        bid_payment: Formula<Value> [Player Place Price] = "round_up(price * auction.part(place))",
        /// The power that a token takes.
        token_cost: Formula<Value> [Player Hex] = "hex.cost",
        /// The resource that buys the power which a station lacks.
        power_from: Option<ResourceId> = "none",
        /// How much of it one point of power takes.
        power_price: Value = "1",
        /// Which resource tiles are `train.tiles` for a card that runs.
        tiles_in_view: TilesInView = "ahead",
        /// What an objective scores a player.
        objective_points: Formula<Value> [Player Card] = "card.counts(player) * card.multiplier(player)",
        /// What a player's longest railway is.
        railway: Railway = "path",
    }}};
}
pub(crate) use boom_settings;
