//! The parameters of the mechanisms of 18xx.

use crate::vocabulary::keywords;

/// Adds these to the settings, which `model/settings.rs` puts together.
macro_rules! eighteen_settings {
    ([$next:ident $($later:ident)*] $($earlier:tt)*) => { $next! { [$($later)*] $($earlier)* #[cfg(feature = "eighteen")] {
        /// The sign that goes before an amount of money.
        currency: String = "\"$\"",
        /// All the money in the game, the players' included, or `unlimited`.
        bank: Formula<Money>,
        /// The colours of the phases, from first to last. Upgrades skip any of yellow, green and brown that is left out.
        colors: Vec<Color> = "yellow green brown gray",

        /// Which of the library's procedures the round `auction` calls.
        auction: AuctionStyle = "waterfall",
        /// The least that the first bid on a private can be.
        opening_bid: Formula<Money> [Private] = "private.asking_price",
        /// Whether that is also the most, so that bidding is buying.
        sold_outright: Formula<bool> [Private] = "no",
        /// How far a bid must go above the top bid.
        bid_raise: Formula<Money> [Private] = "5",
        /// A bid is the minimum plus a multiple of this.
        bid_step: Formula<Money> [Private] = "1",
        /// Whether a bid that has been beaten still ties up its money.
        beaten_bids_hold_cash: Formula<bool> = "yes",
        /// How far the effect `lower price of` takes an asking price down.
        price_drop: Formula<Money> [Private] = "5",
        /// How many cards a player looks at in a draft.
        draft_hand: Formula<Value> = "player_count + 2",
        /// How many blank cards are shuffled in with the privates.
        draft_blanks: Formula<Value> = "player_count",

        /// The steps of a player's turn in a stock round.
        stock_turn: Vec<StepId> = "trading",
        /// When in his turn a player may sell.
        selling: Selling = "before_or_after",
        /// Whether shares of a company can be sold in a stock round.
        may_sell: Formula<bool> [Company Player] = "stock_round > 1",
        /// Whether a player may sell each company only once in a turn.
        one_sale_per_company: Formula<bool> = "no",
        /// Whether a player who has made a purchase this turn may buy this share too.
        may_buy_again: Formula<bool> [Company Player Source] =
            "company.zone.buy_several and all(turn.purchases, it.company == company and it.source != ipo) and source == pool",
        /// The most of a company that sales may put in the pool.
        pool_limit: Formula<Percent> [Company] = "50%",
        /// The most of a company that a player may buy.
        holding_limit: Formula<Percent> [Company Player] = "60%",
        /// Whether a player who is over the holding limit must sell.
        must_sell_down: Formula<bool> = "yes",
        /// Whether a private counts toward the certificate limit.
        privates_count: Formula<bool> [Private] = "yes",
        /// How much a certificate that is this `part` of a company counts toward that limit.
            certificate_weight: Formula<Percent> [Company Part] = "100%",
            /// Whether the president's certificate may be sold to the pool, leaving no president. A player who holds the rest
        /// of its shares can then take it over by buying one more.
        presidency_to_pool: Formula<bool> [Company] = "no",
        /// The price of a share from the initial offer.
        ipo_price: Formula<Money> [Company] = "company.par",
        /// Who is paid for it.
        ipo_pays: Formula<Option<Holder>> [Company] = "bank",
        /// What the bank pays for a share.
        sale_price: Formula<Money> [Company] = "company.price",
        /// How a sale moves the price. `president` is the president before the sale.
        sale_moves: Formula<Option<PriceMove>> [Company Player Shares President] = "down(shares)",
        /// Whether `player`, the president before a sale by `source`, may buy the whole sale to keep the price. The
        /// `stock_turn` must end with a step that allows `protect`; prices move only then.
        may_protect: Formula<bool> [Company Player Source Shares] = "no",
        /// How much of a company must leave the initial offer before it floats.
        float_at: Formula<Percent> [Company] = "60%",
        /// What the bank pays a company when it floats.
        capital: Formula<Money> [Company] = "company.shares * company.par",
        /// How the price of a floated company moves when a stock round ends.
        round_end_moves: Formula<Option<PriceMove>> [Company] = "if company.sold_out then up(1) else none",
        /// What a move up does in the top row of the market.
        top_row: TopRow = "stays",
        /// Who starts the next stock round.
        priority: Priority = "left_of_last",
        /// Whether a player may buy a private from another, as his purchase for the turn.
        players_buy_privates: Formula<bool> [Player Private] = "no",
        /// Whether a company may buy a private from a player.
        companies_buy_privates: Formula<bool> [Company Private] = "phase.tiles == green",

        /// The order in which companies operate, if they have floated. Minors that it leaves out go first.
        operating_order: Formula<Vec<CompanyId>> = "market_order",
        /// The steps of a company's turn.
        operating_turn: Vec<StepId> = "track station routes dividend trains privates",
        /// The steps of a minor's turn. With `none`, those of `operating_turn` as far as the run.
        minor_turn: Vec<StepId> = "none",
        /// How much of its revenue a minor keeps. Its owner gets the rest.
        minor_keeps: Formula<Money> [Company Revenue] = "round_down(revenue / 2)",
        /// When a company's home station is placed.
        home_station: HomeTiming = "first_turn",
        /// Whether a home whose city has yet to be chosen keeps a slot in each city of its hex. Otherwise it keeps the last.
    home_keeps_each_city: bool = "yes",
    /// Which city, counted from 1, a station of `owner` goes to when `company` lays a tile with several under it.
        /// With 0, `company` chooses.
        lifted_station_city: Formula<Value> [Company Owner Hex] = "0",
        /// How many tiles a company may lay in a turn.
        lays: Formula<Value> [Company] = "1",
        /// What a new tile must add to the company's reach.
        track_rule: TrackRule = "semi_restrictive",
        /// Whether a city must be given the tile with the most exits that is left and fits.
            most_exits: bool = "no",
            /// Track may not point at a trackless side of a hex that is printed in one of these colours.
        solid_colors: Vec<Color> = "gray red blue",
        /// What a tile costs, where `cost` is that of the terrain. Borders come on top.
        lay_cost: Formula<Money> [Company Hex Tile Upgrade Cost] = "cost",
        /// The player who must agree to a tile, if any.
        lay_needs_consent_of: Formula<Option<PlayerId>> [Company Hex Tile Rotation Upgrade] = "none",
        /// What a station costs, where `cost` is the next price on the charter.
        station_cost: Formula<Money> [Company Hex City Cost] = "cost",
        /// Whether a private's `blocks` apply.
        blocks_apply: Formula<bool> [Private] = "private.open and private.player_owned",
        /// Whether a private's `reserves` applies.
        reservations_apply: Formula<bool> [Private] = "private.open",
        /// Whether a private's powers work, unless a power has its own `works`.
        powers_work: Formula<bool> [Private Company Player] = "private.open and private.owner == company",
        /// Whether only the first of a route's stops in one hex is paid.
        one_payment_per_hex: Formula<bool> = "no",
        /// A train that a company runs without owning it, in place of its own.
        leased_train: Formula<Option<TrainId>> [Company] = "none",
        /// Whose shares pay their dividends to the company, besides its own treasury's.
        company_earns_from: Vec<Holder> = "pool",
        /// The dividend that a company takes when it has no choice.
        default_dividend: DividendId = "withhold",

        /// The dividend that a company must take, without being asked, when it has earned something.
            forced_dividend: Formula<Option<DividendId>> [Company Revenue] = "none",
            /// What a company may spend on a tile, a station or a train beyond its cash. Triggers at `cash_short` find it.
            credit: Formula<Money> [Company Source] = "0",
            /// Whether a company must buy a train before its turn goes on.
        must_buy_train: Formula<bool> [Company] = "count(company.trains) == 0 and company.has_route",
        /// Which trains the president of a company that must buy may help to pay for.
        president_helps: Help = "face_value",
        /// The least that one company may pay another for a train.
            min_train_price: Formula<Money> [Company Train Source] = "1",
            /// The most.
            max_train_price: Formula<Money> [Company Train Source] = "unlimited",
        /// Whether a sale to pay for a train or a debt may change the president of a company that is not operating.
        emergency_dumping: Formula<bool> [Company] = "yes",
        /// What becomes of a player who cannot pay for a train, or pay his debt.
            bankruptcy: Bankruptcy = "keeps_shares",
        /// Whether discarded trains go to the pool. Otherwise they leave the game.
        discards_to_pool: Formula<bool> [Train] = "yes",
        /// Whether the trains of a company that closes go to the pool. Otherwise they leave the game.
        closed_trains_to_pool: Formula<bool> = "no",
        /// What one certificate of `shares` shares is worth at the end.
        certificate_value: Formula<Money> [Company Shares] = "shares * company.price",
            /// What a player scores.
            worth: Formula<Money> [Player] = "player.assets",
    }}};
}
pub(crate) use eighteen_settings;

keywords! {
    /// How the privates are first sold.
    AuctionStyle "kind of auction" {
        /// The cheapest can be bought outright and the others bid on. Its bidders contest each as it becomes cheapest.
        Waterfall "waterfall",
        /// All are bid on at once. When everybody passes, top bids win and the other prices fall.
        Open "open",
        /// From the last seat backwards, each keeps one card of a hand in secret. A last private may be passed, and
        /// gets cheaper. All pay when none is left.
        Draft "draft",
    }

    /// When in his turn a player may sell.
    Selling "time of selling" {
        /// Before his purchase or after it, but not both.
        BeforeOrAfter "before_or_after",
        /// Only before his purchase.
        Before "before",
        /// At any point.
        AnyTime "any_time",
    }

    /// What a move up does in the top row of the market.
    TopRow "move in the top row" {
        /// Nothing.
        Stays "stays",
        /// It goes one row down and one column right.
        DownRight "down_right",
        /// The same, and so it does from any other cell that has none above it.
        DownRightAtAnyCeiling "down_right_at_any_ceiling",
    }

    /// Who starts the next stock round.
    Priority "rule of priority" {
        /// The player left of the last one to deal.
        LeftOfLast "left_of_last",
        /// The players change seats into the order in which they passed.
        PassingOrder "passing_order",
    }

    /// When a company's home station is placed.
    HomeTiming "time for home stations" {
        /// At the start of its first turn.
        FirstTurn "first_turn",
        /// At the start of its first operating round.
        FirstRound "first_round",
        /// When it floats.
        Floating "floating",
        /// When the game is set up.
        Setup "setup",
    }

    /// What a new tile must add to the company's reach.
    TrackRule "track rule" {
        /// It must reach new track, or a stop whose value changes.
        SemiRestrictive "semi_restrictive",
        /// Nothing: it is enough to reach the tile.
        Permissive "permissive",
        /// It must reach new track.
        Restrictive "restrictive",
    }

    /// What becomes of a president who cannot pay for a train.
    Bankruptcy "kind of bankruptcy" {
        /// He sells all that he may, loses his cash to the bank, and keeps the rest.
        KeepsShares "keeps_shares",
        /// He leaves the game. His shares go to the pool, his privates close, and the company gets his cash. A
        /// company that nobody can preside over is in receivership.
        Leaves "leaves",
    }

    /// Which trains a president may help to pay for.
    Help "kind of help" {
        /// The cheapest in the bank or pool, or another company's at up to its face value.
        FaceValue "face_value",
        /// Only the cheapest in the bank or pool.
        BankOnly "bank_only",
        /// Any in the bank or pool, if the company cannot pay for the cheapest. He may sell enough for the dearest.
        AnyFromBank "any_from_bank",
        /// None. So he never sells shares for a train, and never goes bankrupt.
        Never "never",
    }
}
