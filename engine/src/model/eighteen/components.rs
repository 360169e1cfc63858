//! The components in the box of an 18xx game.

use serde::Serialize;

use crate::formula::*;
use crate::ids::*;
use crate::model::*;
use crate::vocabulary::*;

record! { rows
    /// A selection of components for some games. One whose option is on comes before one that has no option.
    Scenario, ScenarioField {
        /// The numbers of players that play it.
        players: Vec<Value>,
        /// The option that chooses it.
        option: Option<OptionId> = "none",
        /// The companies in play; `none` leaves them all in.
        companies: Vec<CompanyId> = "none",
        /// The privates in play; `none` leaves them all in.
        privates: Vec<PrivateId> = "none",
    }
}

record! { rows
    /// A kind of train. The bank sells them in this order.
    Train, TrainField {
        /// Its price from the bank or the pool.
        cost: Formula<Money> [Train],
        /// How many there are, or `unlimited`. A train that is the `side_of` another needs none.
        count: Formula<Value> [Train],
        /// The train on whose back it is printed. They are one stock, and a buyer from the bank or pool picks the side.
        side_of: Option<TrainId> = "none",
        /// How long its route may be, or `unlimited`. That is its number of stops, unless `stop_length` and
        /// `edge_length` say otherwise. A train whose id is a number needs none.
        reach: Formula<Value> [Train],
        /// What a stop adds to the length of its route.
        stop_length: Formula<Value> [Train Hex City] = "1",
        /// What each edge between two hexes adds. `gauge` is that of the track from one stop to the next, which is dual
        /// only if all of it is. With `unlimited`, the train cannot use that track.
        edge_length: Formula<Value> [Train Gauge] = "0",
        /// Whether it calls at a stop. It runs through the others, which neither count nor pay, and ends at none of them.
        calls_at: Formula<bool> [Train Company Hex City] = "yes",
        /// Whether it can also run with just one stop. No two local trains of a company stop in the same city.
        local: bool = "no",
        /// Makes it a carriage, which has no route. In each run, one train of these kinds has the carriage's `reach` and
        /// `extra_towns` on top of its own.
        couples_to: Vec<TrainId> = "none",
        /// How many of its stops it is paid for: those that earn the run most, one with a station of the company.
        counted_stops: Formula<Value> [Train] = "unlimited",
        /// How many towns it may visit on top of its reach.
        extra_towns: Formula<Value> [Train] = "0",
        /// Whether it passes towns, which then neither count nor pay.
        skips_towns: bool = "no",
        /// The train whose first copy takes this kind out of the game.
        rusts_on: Option<TrainId> = "none",
        /// The train whose first copy makes this kind obsolete: it no longer counts toward the limit, cannot be sold,
        /// and leaves the game when its owner next shares out revenue.
        obsolete_on: Option<TrainId> = "none",
        /// The phase from which it is on sale out of order.
        on_sale_from: Option<PhaseId> = "none",
        /// Whether a company may buy it, from anybody. One that must buy a train needs the cheapest that it may buy.
        sold_to: Formula<bool> [Train Company] = "yes",
        /// What one old train of each kind takes off the price.
        trade_in: Vec<(TrainId, Money)> = "none",
        /// What the values of its cities and off-board areas are multiplied by.
        city_factor: Value = "1",
        /// What those of its towns are multiplied by.
        town_factor: Value = "1",
        /// Whether it has no route of its own, and earns one stop of another train's again. No company has to buy one.
        attached: bool = "no",
        /// Trains of different groups may run on the same track.
        track_group: Value = "0",
        /// For `site`: what an 18xx.games record calls it, if not its id. Kinds with one name are numbered in order.
        recorded_as: String = "none",
    }
}

record! { rows
    /// A company that runs trains. Unless it is a minor, it has shares and a price.
    Company, CompanyField {
        /// The colour of its charter and stations.
        color: Paint = "none",
        /// The hex of its first station, where a slot is kept for it. With `none`, it has only the stations that effects
        /// place for it.
        home: Option<HexId>,
        /// Which stop of the home hex, counted from 1. With `none`, one of several cities is chosen in play.
        home_city: Option<Value> = "none",
        /// The hex that it aims for. It has no effect until a formula gives it one.
        destination: Option<HexId> = "none",
        /// Another hex in which a slot is kept until it has a station there.
        reserves: Formula<Option<HexId>> [Company] = "none",
        /// The prices of its stations in order, the home station first.
        stations: Vec<Money>,
        /// How its shares are divided when the game starts.
        size: SizeId = "ten",
        /// How much must be sold before it floats, if not the title's `float_at`.
        float_at: Option<Formula<Percent>> [Company] = "none",
        /// Makes it a minor with no private. It opens when an effect gives it to a player.
        minor: bool = "no",
        /// Makes it a minor of the player who holds this private. It floats when a player first gets the private, is
        /// absorbed by a company that buys it, and closes with it.
        minor_of: Option<PrivateId> = "none",
        /// What the bank gives it when it floats, on top of the title's `capital`.
        starting_cash: Formula<Money> [Company] = "0",
        /// The trains that the bank gives it then.
        starting_trains: Vec<TrainId> = "none",
    }
}

record! { rows
    /// A way of dividing a company into shares. With as many in the president's certificate, that is the only one.
    Size, SizeField {
        /// How many shares there are.
        shares: Value,
        /// How many of them make the president's certificate.
        president: Value = "2",
        /// The certificates, besides the president's, that are not one share each.
        odd_certificates: Vec<Percent> = "none",
        /// For `site`: a record's numbers for the ordinary certificates and then the odd ones, if not from 1 up.
        recorded_as: Vec<Value> = "none",
    }
}

record! { rows
    /// A private company. Its block may hold `power NAME { … }`, an action that belongs to it.
    Private, PrivateField {
        /// Its face value: the opening price, and its worth at the end.
        cost: Formula<Money> [Private],
        /// What it costs in a draft on top of that.
        debt: Money = "0",
        /// What it pays its holder at the start of each operating round.
        income: Formula<Money> [Private],
        /// What its card says.
        text: String = "none",
        /// Hexes that take no tile while the title's `blocks_apply` holds.
        blocks: Vec<HexId> = "none",
        /// A hex in which it keeps one slot while the title's `reservations_apply` holds.
        reserves: Option<HexId> = "none",
        /// Which stop of that hex, counted from 1. With `none`, each.
        reserves_city: Option<Value> = "none",
        /// Whether it can be bought from a player.
        for_sale: Formula<bool> [Private] = "yes",
        /// The least that a company may pay for it.
        min_price: Formula<Money> [Private Company] = "round_up(private.cost / 2)",
        /// The most that a company may pay for it.
        max_price: Formula<Money> [Private Company] = "2 * private.cost",
        /// The company of which its first buyer gets one share.
        share: Formula<Option<CompanyId>> [Private] = "none",
        /// The company that its first buyer starts, taking the president's certificate for nothing.
        presidency: Formula<Option<CompanyId>> [Private] = "none",
    }
}

record! { rows
    /// A kind of market cell. Its id is written after a cell's price, as in `100p`.
    Zone, ZoneField {
        /// How its cells are painted.
        color: Paint = "none",
        /// Whether a company can be started here.
        par: bool = "no",
        /// Whether a company that arrives here closes.
        closes: bool = "no",
        /// Whether certificates of a company here are left out of the certificate limit.
        uncounted: bool = "no",
        /// Whether the holding limit is lifted for a company here.
        any_holding: bool = "no",
        /// Whether several shares can be bought in a turn, as the title's `may_buy_again` says.
        buy_several: bool = "no",
        /// Whether it lies beyond a ledge: a move right into it goes up instead, and a sale's last step stops short.
        beyond_ledge: bool = "no",
        /// Whether moves of a price stop short of it, so that only `set price` puts a company here.
        barred: bool = "no",
    }
}

record! { rows
    /// A piece that is put on a hex. It remembers the company that placed it.
    Marker, MarkerField {
        /// Whether it is also a station of that company, in the hex's first stop.
        station: bool = "no",
        /// Whether that station takes a free slot, now or when an upgrade adds one.
        takes_slot: Formula<bool> [Company Hex] = "no",
    }
}

record! { rows
    /// A way of sharing out revenue. With no revenue, or with its dividend step skipped, a company takes the
    /// title's `default_dividend`.
    Dividend, DividendField {
        /// How much of the revenue the company keeps. The rest is paid out by shares, each holder's part rounded up.
        keeps: Formula<Money> [Company Revenue],
        /// How the price moves.
        moves: Formula<Option<PriceMove>> [Company Revenue Paid],
    }
}

record! { rows
    /// A holder of the title's own, such as a reserve or an escrow. Effects give it money, shares, privates and trains.
    OwnHolder, HolderField {
        /// Whether its shares count as sold, and earn it their dividends.
        invests: bool = "no",
        /// For `site`: the private on which a trace shows its money and shares.
        recorded_as: String = "none",
    }
}

impl Train {
    /// Whether it runs by itself, and is neither `attached` nor a carriage.
    pub(crate) fn has_own_route(&self) -> bool {
        !self.attached && self.couples_to.is_empty()
    }
}

impl Size {
    /// How many shares there are outside the odd certificates.
    pub fn whole_shares(&self) -> Value {
        self.shares - self.odd_certificates.iter().map(|part| part.0 * self.shares).sum::<Value>() / 100
    }
}

/// One cell of the market.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct MarketCell {
    pub price: Money,
    pub zone: Option<ZoneId>,
}

impl Title {
    /// The train whose stock a train comes out of: itself, or the one that it is the other side of.
    pub fn card(&self, train: TrainId) -> TrainId {
        self.trains[train].side_of.unwrap_or(train)
    }

    /// The trains that share a card with a train, itself included.
    pub fn sides(&self, train: TrainId) -> impl Iterator<Item = TrainId> + Clone {
        let card = self.card(train);
        self.trains.in_play().map(|(id, _)| id).filter(move |&side| self.card(side) == card)
    }

    /// What is in a cell of the market, if there is such a cell.
    pub fn cell(&self, cell: Cell) -> Option<MarketCell> {
        *self.market.get(usize::from(cell.row))?.get(usize::from(cell.column))?
    }

    /// Every cell of the market, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, MarketCell)> + Clone {
        self.market.iter().zip(0..).flat_map(|(cells, row)| {
            cells.iter().zip(0..).filter_map(move |(cell, column)| Some((Cell { row, column }, (*cell)?)))
        })
    }

    /// The cells at which a company can be started.
    pub fn par_cells(&self) -> impl Iterator<Item = (Cell, MarketCell)> + Clone {
        self.cells().filter(|(_, cell)| cell.zone.is_some_and(|zone| self.zones[zone].par))
    }
}
