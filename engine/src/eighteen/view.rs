//! Reading a position.

use crate::core::PlayerId;
use crate::eighteen::breach::Verdict;
use crate::eighteen::state::{CompanyState, ENDLESS};
use crate::eighteen::{Rules, State};
use crate::formula::{Evaluation, Fault, GameView, Money, Percent, Scope, Value, Var};
use crate::ids::*;
use crate::model::{Bankruptcy, Color, Size, Zone};
use crate::vocabulary::Round;
use crate::vocabulary::eighteen::limits;
use crate::vocabulary::{Actor, Cell, Holder, Rule};

/// A position together with its rules: everything that can be asked about a game.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) state: &'a State,
    pub(crate) evaluation: Evaluation<'a>,
}

impl<'a> From<View<'a>> for GameView<'a> {
    #[inline]
    fn from(View { rules, state, evaluation }: View<'a>) -> Self {
        GameView { rules, state, evaluation }
    }
}

impl Rules {
    /// Reads a state that these rules made.
    pub fn view<'a>(&'a self, state: &'a State) -> View<'a> {
        View { rules: self, state, evaluation: Evaluation::default() }
    }
}

impl<'a> View<'a> {
    pub fn rules(&self) -> &'a Rules {
        self.rules
    }

    pub fn round(&self) -> Round {
        self.state.round
    }

    pub fn phase(&self) -> PhaseId {
        self.state.phase
    }

    /// The latest colour of tile that the phase allows.
    pub fn color(&self) -> Color {
        self.rules.phases[self.state.phase].tiles
    }

    /// The ending that has been met, if any. A game that is over without one was stopped by agreement.
    pub fn ending(&self) -> Option<EndingId> {
        self.state.ending
    }

    /// The company whose turn it is.
    pub fn operating(&self) -> Option<CompanyId> {
        match self.state.turn.actor {
            Actor::Company(company) => Some(company),
            Actor::Player(_) => None,
        }
    }

    /// The variables that every formula starts from: the operating company, and the player whose turn it is.
    #[doc(hidden)]
    pub fn scope(&self) -> Scope {
        let player = match self.state.turn.actor {
            Actor::Company(company) => self.president(company),
            Actor::Player(player) => Some(player),
        };
        Scope::of(Var::Company, self.operating()).with(Var::Player, player)
    }

    /// The scope of a formula about one company.
    pub(crate) fn company_scope(&self, company: CompanyId) -> Scope {
        Scope::of(Var::Company, company).with(Var::Player, self.president(company))
    }

    /// The same position, for an evaluation whose faults are noted in `record`.
    pub(crate) fn reporting_to(self, record: &'a Fault) -> View<'a> {
        View { evaluation: Evaluation::new(record, self.evaluation.depth), ..self }
    }

    /// Runs `work` in an evaluation of its own. Gives its result, and the first fault of a formula on the way.
    pub(crate) fn attempt<T>(&self, work: impl FnOnce(View) -> T) -> (T, Option<Rule>) {
        let fault = Fault::default();
        let result = work(self.reporting_to(&fault));
        (result, fault.get())
    }

    /// The verdict of `test`, unless a formula fails on the way to it.
    pub(crate) fn verdict_of<T>(&self, test: impl FnOnce(View) -> Verdict<T>) -> Verdict<T> {
        match self.attempt(test) {
            (_, Some(rule)) => Err(rule.into()),
            (verdict, None) => verdict,
        }
    }

    /// What each player is given at set-up.
    pub(crate) fn starting_cash(&self) -> Money {
        self.rules.players[self.rules.seating].cash.get(*self, &Scope::EMPTY)
    }

    pub fn cash(&self, holder: Holder) -> Money {
        match holder {
            Holder::Player(player) => self.state.players.get(player.index()).map_or(0, |player| player.cash),
            Holder::Company(company) => self.company(company).cash,
            Holder::Own(own) => self.state.stores.cash[own],
            Holder::Bank | Holder::Ipo | Holder::Pool => self.state.bank,
        }
    }

    /// What a company may spend on something from `source`, beyond its cash.
    pub(crate) fn credit(&self, company: CompanyId, source: Holder) -> Money {
        let credit = &self.rules.settings.credit;
        let worked_out = || credit.get(*self, &self.company_scope(company).with(Var::Source, source));
        credit.constant().unwrap_or_else(worked_out).clamp(0, limits::NUMBER)
    }

    /// Somebody's cash, with the credit that a company has for buying from the bank.
    pub(crate) fn means(&self, holder: Holder) -> Money {
        self.cash(holder) + if let Holder::Company(company) = holder { self.credit(company, Holder::Bank) } else { 0 }
    }

    pub(crate) fn company(&self, company: CompanyId) -> &'a CompanyState {
        &self.state.companies[company]
    }

    /// The companies that are in the game and have not closed, started or not. Minors are among them.
    pub fn companies(&self) -> impl Iterator<Item = CompanyId> + Clone + use<'a> {
        self.state.companies.iter().filter(|(_, company)| !company.closed).map(|(id, _)| id)
    }

    pub fn president(&self, company: CompanyId) -> Option<PlayerId> {
        self.company(company).president
    }

    /// Where the company's price marker is, once it has been started.
    pub fn cell(&self, company: CompanyId) -> Option<Cell> {
        self.company(company).cell
    }

    /// The market price of one share, or 0 before the company has been started.
    pub fn price(&self, company: CompanyId) -> Money {
        self.cell(company).and_then(|cell| self.rules.cell(cell)).map_or(0, |cell| cell.price)
    }

    /// The price at which the company was started, unless an effect has changed it since.
    pub fn par(&self, company: CompanyId) -> Money {
        self.company(company).par
    }

    pub(crate) fn zone_at(&self, cell: Option<Cell>) -> Option<&'a Zone> {
        Some(&self.rules.zones[self.rules.cell(cell?)?.zone?])
    }

    pub(crate) fn in_zone(&self, company: CompanyId, test: impl FnOnce(&Zone) -> bool) -> bool {
        self.zone_at(self.cell(company)).is_some_and(test)
    }

    /// How the company is divided now.
    pub fn size(&self, company: CompanyId) -> &'a Size {
        &self.rules.sizes[self.company(company).size]
    }

    /// How many shares of a company somebody holds. The president's certificate counts as all its shares, and odd
    /// certificates and shorts are left out.
    pub fn shares(&self, holder: Holder, company: CompanyId) -> u8 {
        let state = self.company(company);
        match holder {
            Holder::Player(player) => state.held.get(player.index()).copied().unwrap_or(0),
            Holder::Ipo => state.ipo,
            Holder::Pool => state.pool,
            Holder::Company(owner) if owner == company => state.treasury,
            Holder::Own(own) => {
                let mut stored = self.state.stores.shares.iter();
                stored.find(|it| (it.0, it.1) == (own, company)).map_or(0, |it| it.2)
            }
            Holder::Company(_) | Holder::Bank => 0,
        }
    }

    /// The same, without the president's certificate.
    pub(crate) fn ordinary_shares(&self, holder: Holder, company: CompanyId) -> u8 {
        let state = self.company(company);
        let keeper =
            if state.certificate_is_out { state.president.map_or(Holder::Pool, Holder::Player) } else { Holder::Ipo };
        let has_certificate = holder == keeper;
        let certificate = if has_certificate { self.size(company).president as u8 } else { 0 };
        self.shares(holder, company).saturating_sub(certificate)
    }

    /// What part of a company some of its shares are, rounded down.
    pub fn percent(&self, company: CompanyId, shares: u8) -> Percent {
        Percent(Value::from(shares) * 100 / self.size(company).shares)
    }

    /// The trains that a company owns.
    pub fn trains(&self, company: CompanyId) -> &'a [TrainId] {
        &self.company(company).trains
    }

    /// How many new trains of a kind the bank has, unless they never run out.
    pub fn trains_left(&self, train: TrainId) -> Option<u16> {
        Some(self.state.trains[self.rules.card(train)].bank).filter(|&left| left != ENDLESS)
    }

    /// How many tiles of a kind are in the supply, unless they never run out.
    pub fn tiles_left(&self, tile: TileId) -> Option<u16> {
        Some(self.state.tiles_left[tile]).filter(|&left| left != ENDLESS)
    }

    pub fn train_cost(&self, train: TrainId) -> Money {
        self.rules.trains[train].cost.get(*self, &Scope::of(Var::Train, train))
    }

    /// The tile that has been laid on a hex, and its rotation.
    pub fn tile(&self, hex: HexId) -> Option<(TileId, u8)> {
        self.state.hexes[hex].map(|laid| (laid.tile, laid.rotation))
    }

    /// The hex and stop of each of a company's stations, but for one whose city has yet to be chosen.
    pub fn stations(&self, company: CompanyId) -> impl Iterator<Item = (HexId, u8)> + use<'a> {
        let own = self.state.stations.iter().filter(move |station| station.is_of(company));
        own.filter_map(|station| Some((station.hex, station.stop?)))
    }

    /// Who holds a private, or held it last if it has closed.
    pub fn private_owner(&self, private: PrivateId) -> Option<Holder> {
        self.state.privates[private].holder
    }

    /// Whether a private has closed, or was never in play.
    pub fn private_closed(&self, private: PrivateId) -> bool {
        self.state.privates[private].closed
    }

    pub(crate) fn open_privates(&self, holder: Holder) -> impl Iterator<Item = PrivateId> + use<'a> {
        let held = self.state.privates.iter().filter(move |(_, it)| !it.closed && it.holder == Some(holder));
        held.map(|(id, _)| id)
    }

    /// A private's face value.
    pub fn private_cost(&self, private: PrivateId) -> Money {
        self.rules.privates[private].cost.get(*self, &Scope::of(Var::Private, private))
    }

    /// The seats clockwise, from the one after `player` round to his own.
    pub(crate) fn seats_after(&self, player: PlayerId) -> impl Iterator<Item = PlayerId> + Clone + use<'a> {
        let seats = &self.state.seats;
        let after = seats.iter().position(|&seat| seat == player).map_or(0, |place| place + 1);
        seats[after..].iter().chain(&seats[..after]).copied()
    }

    /// Whether a player has left the game, and takes no more turns.
    pub(crate) fn has_left(&self, player: PlayerId) -> bool {
        self.state.players[player.index()].bankrupt && self.rules.settings.bankruptcy == Bankruptcy::Leaves
    }

    pub(crate) fn left_of(&self, player: PlayerId) -> PlayerId {
        self.seats_after(player).find(|&next| !self.has_left(next)).unwrap_or(player)
    }

    pub(crate) fn right_of(&self, player: PlayerId) -> PlayerId {
        self.seats_after(player).filter(|&other| other != player).last().unwrap_or(player)
    }

    /// Whether the company has had a president, and has none now.
    pub fn in_receivership(&self, company: CompanyId) -> bool {
        self.company(company).certificate_is_out && self.president(company).is_none()
    }

    /// What a player would score now.
    pub fn worth(&self, player: PlayerId) -> Money {
        self.rules.settings.worth.get(*self, &Scope::of(Var::Player, player))
    }

    /// A player's cash, shares and open privates, less his shorts.
    pub(crate) fn assets(&self, player: PlayerId) -> Money {
        let holder = Holder::Player(player);
        let is_held = |company| self.shares(holder, company) > 0 || self.stake(holder, company) != 0;
        let shares =
            self.companies().filter(|&company| is_held(company) && self.cell(company).is_some()).map(|company| {
                let scope = Scope::of(Var::Company, company);
                let value =
                    |shares: Value| self.rules.settings.certificate_value.get(*self, &scope.with(Var::Shares, shares));
                let (ordinary, share) = (self.ordinary_shares(holder, company), value(1));
                let presidency =
                    if ordinary < self.shares(holder, company) { value(self.size(company).president) } else { 0 };
                let odd = self.odd_certificates(holder, company).map(|percent| self.odd_price(company, percent, share));
                let net = Value::from(ordinary) - Value::from(self.shorts(holder, company));
                odd.fold(share.saturating_mul(net).saturating_add(presidency), Money::saturating_add)
            });
        let privates = self.open_privates(holder).map(|private| self.private_cost(private));
        shares.chain(privates).fold(self.cash(holder), Money::saturating_add)
    }
}
