//! A position as it is shown or sent: plain data, with names for everything.

use crate::core::{PlayerId, shown};
use crate::eighteen::state::{Bid, Slot, Station};
use crate::eighteen::{DraftCard, Progress, View};
use crate::formula::{Money, Thing, UNLIMITED};
use crate::ids::*;
use crate::model::StateSnapshot;
use crate::vocabulary::Round;
use crate::vocabulary::{Actor, Cell, Holder};

shown! {
    /// A position.
    Snapshot {
        /// The kind of round.
        round: Round,
        /// Which of the title's rounds it is.
        round_id: RoundId,
        /// How many stock rounds have begun.
        stock_round: u32,
        /// How many operating rounds have begun in the whole game.
        operating_round: u32,
        phase: PhaseId,
        /// Who is to move.
        acting: Option<Actor>,
        /// The step that is open.
        step: Option<StepId>,
        /// The ending that has been met.
        ending: Option<EndingId>,
        /// The bank's cash, unless it is unlimited. It may be below 0.
        bank: Option<Money>,
        /// The players, in the order of the set-up.
        players: Vec<PlayerSnapshot>,
        /// The order of their seats now.
        seats: Vec<PlayerId>,
        /// Who has the priority deal.
        priority: PlayerId,
        /// The companies that are in the game.
        companies: Vec<CompanySnapshot>,
        /// The started companies, in the order of the market.
        market_order: Vec<CompanyId>,
        privates: Vec<PrivateSnapshot>,
        /// The title's own holders.
        holders: Vec<HolderSnapshot>,
        /// The draft, while it lasts.
        draft: Option<DraftSnapshot>,
        /// The trains that no company has.
        trains: Vec<TrainSnapshot>,
        /// The tiles on the map.
        tiles: Vec<TileSnapshot>,
        stations: Vec<StationSnapshot>,
        unowned_stations: Vec<UnownedStationSnapshot>,
        /// The slots that effects have added to cities.
        added_slots: Vec<AddedSlotSnapshot>,
        markers: Vec<MarkerSnapshot>,
        /// What the title remembers.
        state: Vec<StateSnapshot>,
        progress: Progress,
    }

    /// A player in a position.
    PlayerSnapshot {
        name: String,
        /// Money that is tied up in bids is included.
        cash: Money,
        /// How many of his certificates count toward the limit.
        certificates: i64,
        certificate_limit: i64,
        /// What he would score now.
        worth: Money,
        /// The companies that he has sold in this stock round.
        sold: Vec<CompanyId>,
        bankrupt: bool,
    }

    /// A company in a position.
    CompanySnapshot {
        id: CompanyId,
        /// Whether it is a minor, which has no shares and no price.
        minor: bool,
        cash: Money,
        /// Its par price, or 0 until it is started.
        par: Money,
        /// Its market price, or 0 until it is started.
        price: Money,
        cell: Option<Cell>,
        president: Option<PlayerId>,
        size: SizeId,
        /// How many shares each player holds, in the order of the set-up.
        shares: Vec<u8>,
        /// How many are in the initial offer.
        ipo: u8,
        /// How many are in the pool.
        pool: u8,
        /// How many it holds itself.
        treasury: u8,
        /// How many each player is short of, in the order of the set-up.
        shorts: Vec<u8>,
        /// How many the pool is short of.
        pool_shorts: u8,
        /// Its certificates that are neither the president's nor one share. The counts above leave them out.
        odd_certificates: Vec<CertificateSnapshot>,
        floated: bool,
        operated: bool,
        home_placed: bool,
        /// Whether its president's certificate has left the initial offer. With no president, that is in the pool.
        certificate_is_out: bool,
        /// Whether it stays there, whoever holds enough.
        abandoned: bool,
        trains: Vec<TrainId>,
        /// Those of them that it had when it shared out its revenue in this round.
        have_run: Vec<TrainId>,
        /// Those that it has bought after their run in this round.
        spent: Vec<TrainId>,
        /// The prices of the stations that are still on its charter.
        stations_left: Vec<Money>,
    }

    /// An odd certificate in a position.
    CertificateSnapshot {
        percent: u8,
        holder: Holder,
    }

    /// One of the title's own holders in a position.
    HolderSnapshot {
        id: HolderId,
        cash: Money,
        /// The company of each share that it has.
        shares: Vec<CompanyId>,
        trains: Vec<TrainId>,
    }

    /// A private in a position.
    PrivateSnapshot {
        id: PrivateId,
        /// Who owns it, or owned it last.
        owner: Option<Holder>,
        closed: bool,
        /// Its face value, less what it fell in the auction.
        asking_price: Money,
        /// The bids that stand.
        bids: Vec<BidSnapshot>,
    }

    /// A bid, or a private that has been kept in a draft.
    BidSnapshot {
        player: PlayerId,
        private: PrivateId,
        price: Money,
    }

    /// A draft.
    DraftSnapshot {
        /// How many cards are left, the hand included.
        cards: usize,
        /// The cards that the player to move is looking at. Nobody else sees them, but for a last card.
        hand: Vec<DraftCard>,
        /// The privates that have been kept, with their prices. A player sees only his own.
        kept: Vec<BidSnapshot>,
    }

    /// The supply of one kind of train.
    TrainSnapshot {
        id: TrainId,
        /// How many new ones are left, unless they never run out.
        bank: Option<u16>,
        pool: u16,
        /// Whether one has left the bank.
        appeared: bool,
    }

    /// A tile on the map.
    TileSnapshot {
        hex: HexId,
        tile: TileId,
        rotation: u8,
    }

    /// A station on the map.
    StationSnapshot {
        company: CompanyId,
        hex: HexId,
        /// Its stop, counted from 0, once that has been chosen.
        stop: Option<u8>,
        /// Whether it fills a slot.
        fills_slot: bool,
        /// Whether it lets every train pass.
        neutral: bool,
    }

    /// A station that is nobody's, and fills a slot.
    UnownedStationSnapshot {
        hex: HexId,
        /// Its stop, counted from 0.
        stop: u8,
        /// Whether it lets every train pass.
        neutral: bool,
    }

    /// A slot that a city has on top of those on its tile.
    AddedSlotSnapshot {
        hex: HexId,
        /// Its stop, counted from 0.
        stop: u8,
    }

    /// A marker on the map.
    MarkerSnapshot {
        marker: MarkerId,
        hex: HexId,
        owner: Option<CompanyId>,
    }
}

impl Snapshot {
    /// The position as a player may see it, or with `None` as an onlooker may.
    #[must_use]
    pub fn seen_by(mut self, viewer: Option<PlayerId>) -> Snapshot {
        let is_own = |state: &StateSnapshot| viewer.is_some() && state.owner == viewer.map(Thing::Player);
        self.state.retain(|state| !state.secret || is_own(state));
        if let Some(draft) = &mut self.draft {
            draft.kept.retain(|kept| Some(kept.player) == viewer);
            if draft.cards > 1 && self.acting != viewer.map(Actor::Player) {
                draft.hand.clear();
            }
        }
        self
    }
}

impl View<'_> {
    pub(crate) fn snapshot(&self, names: &[String]) -> Snapshot {
        let (rules, state) = (self.rules, self.state);
        let player = |(id, name): (PlayerId, &String)| PlayerSnapshot {
            name: name.clone(),
            cash: self.cash(Holder::Player(id)),
            certificates: self.certificates(id, true),
            certificate_limit: self.certificate_limit(id),
            worth: self.worth(id),
            sold: self.companies().filter(|&company| self.sold_this_round(id, company)).collect(),
            bankrupt: state.players[id.index()].bankrupt,
        };
        let bid = |&Bid { player, private, price }: &Bid| BidSnapshot { player, private, price };
        let private = |(id, _)| PrivateSnapshot {
            id,
            owner: self.private_owner(id),
            closed: self.private_closed(id),
            asking_price: self.asking_price(id),
            bids: self.bids_on(id).filter(|_| !self.is_draft()).map(bid).collect(),
        };
        let train = |(id, _)| TrainSnapshot {
            id,
            bank: self.trains_left(id),
            pool: state.trains[id].pool,
            appeared: self.has_appeared(Some(id)),
        };
        let tile = |(hex, _)| self.tile(hex).map(|(tile, rotation)| TileSnapshot { hex, tile, rotation });
        let stations = state.stations.iter().filter_map(|&Station { company, neutral, hex, stop, slot }| {
            Some(StationSnapshot { company: company?, hex, stop, fills_slot: slot == Slot::Fills, neutral })
        });
        let unowned = state.stations.iter().filter(|it| it.company.is_none() && it.slot != Slot::Added);
        let added = state.stations.iter().filter(|station| station.slot == Slot::Added);
        let unowned =
            unowned.filter_map(|it| Some(UnownedStationSnapshot { hex: it.hex, stop: it.stop?, neutral: it.neutral }));
        Snapshot {
            round: state.round,
            round_id: self.round_id(),
            stock_round: state.stock_rounds,
            operating_round: state.operating_rounds,
            phase: state.phase,
            acting: self.acting(),
            step: self.step(),
            ending: state.ending,
            bank: Some(state.bank).filter(|&cash| cash < UNLIMITED / 2),
            players: rules.player_ids().zip(names).map(player).collect(),
            seats: state.seats.to_vec(),
            priority: state.priority,
            companies: self.companies().map(|company| self.company_snapshot(company)).collect(),
            market_order: self.market_order().to_vec(),
            privates: rules.privates.in_play().map(private).collect(),
            holders: rules.holders.in_play().map(|(id, _)| self.holder_snapshot(id)).collect(),
            draft: self.is_draft().then(|| DraftSnapshot {
                cards: state.deck.len(),
                hand: self.hand().to_vec(),
                kept: state.bids.iter().map(bid).collect(),
            }),
            trains: rules.trains.in_play().map(train).collect(),
            tiles: rules.hexes.iter().filter_map(tile).collect(),
            stations: stations.collect(),
            unowned_stations: unowned.collect(),
            added_slots: added.filter_map(|it| Some(AddedSlotSnapshot { hex: it.hex, stop: it.stop? })).collect(),
            markers: state
                .markers
                .iter()
                .map(|it| MarkerSnapshot { marker: it.marker, hex: it.hex, owner: it.owner })
                .collect(),
            state: rules.state_snapshots(&state.variables),
            progress: self.progress(),
        }
    }

    fn holder_snapshot(&self, id: HolderId) -> HolderSnapshot {
        let holder = Holder::Own(id);
        let shares = self.companies().flat_map(|it| std::iter::repeat_n(it, self.shares(holder, it).into())).collect();
        HolderSnapshot { id, cash: self.cash(holder), shares, trains: self.trains_of(holder).to_vec() }
    }

    fn company_snapshot(&self, id: CompanyId) -> CompanySnapshot {
        let company = self.company(id);
        let odd = self.state.odd_certificates.iter().filter(|it| it.company == id);
        CompanySnapshot {
            id,
            minor: self.is_minor(id),
            cash: company.cash,
            par: company.par,
            price: self.price(id),
            cell: company.cell,
            president: company.president,
            size: company.size,
            shares: company.held[..self.rules.variant.players].to_vec(),
            ipo: company.ipo,
            pool: company.pool,
            treasury: company.treasury,
            shorts: company.shorts[..self.rules.variant.players].to_vec(),
            pool_shorts: company.pool_shorts,
            odd_certificates: odd.map(|it| CertificateSnapshot { percent: it.percent, holder: it.holder }).collect(),
            floated: company.floated,
            operated: company.operated,
            home_placed: company.home_placed,
            certificate_is_out: company.certificate_is_out,
            abandoned: company.is_abandoned,
            trains: company.trains.to_vec(),
            have_run: (0..).zip(company.trains).filter(|it| company.have_run >> it.0 & 1 == 1).map(|it| it.1).collect(),
            spent: self.state.spent.iter().filter(|it| it.0 == id).map(|it| it.1).collect(),
            stations_left: company.charter.iter().map(|&price| price.into()).collect(),
        }
    }
}
