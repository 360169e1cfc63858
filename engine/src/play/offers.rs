//! Listing legal actions: every candidate goes before the same judge as a move that is made.

use super::Decision;
use super::judge::Test;
use crate::formula::{Money, Scope, Var};
use crate::ids::*;
use crate::{Action, Actor, Bounds, Holder, Move, MoveKind, Offer, PlayerId, Rule, View};

/// Takes one candidate or offer. True stops the search.
type Sink<'s, T> = &'s mut dyn FnMut(T) -> bool;

impl View<'_> {
    /// Every legal action, those that can be used out of turn included.
    pub fn legal_actions(&self) -> Vec<Offer> {
        let mut offers = Vec::with_capacity(16);
        let mut collect = |offer| {
            offers.push(offer);
            false
        };
        self.state.fault.take();
        let decision = self.decision();
        let (allows, also) = self.open_kinds(decision);
        for &kind in
            MoveKind::ALL.iter().filter(|&kind| *kind == MoveKind::Pass || allows.contains(kind) || also.contains(kind))
        {
            self.offers_of(decision, kind, &mut collect);
        }
        for (action, _) in self.rules.actions.in_play() {
            self.action_offers(decision, action, &mut collect);
        }
        // An action's effects can fail where its test did not, and only trying it shows that.
        let works = |action: &Action| self.rules.apply(&mut self.state.clone(), action, &mut Vec::new()).is_ok();
        offers.retain(|offer| !matches!(offer.action.play, Move::Use { .. }) || works(&offer.action));
        offers
    }

    /// Whether any built-in move of a kind is legal now.
    pub fn can(&self, kind: MoveKind) -> bool {
        self.offers_of(self.decision(), kind, &mut |_| true)
    }

    /// Whether one of the title's own actions can be used now.
    pub(crate) fn can_use(&self, action: ActionId) -> bool {
        self.action_offers(self.decision(), action, &mut |_| true)
    }

    /// The pass of whoever is to move, if he has nothing else to decide at this step.
    pub fn forced_pass(&self) -> Option<Action> {
        let decision @ Decision::Step(step) = self.decision() else { return None };
        let actor = self.step_actor()?;
        let mut own = |offer: Offer| offer.action.by == actor || Some(offer.action.by) == self.presiding();
        let can = |&kind: &MoveKind| kind != MoveKind::Pass && self.offers_of(decision, kind, &mut |_| true);
        let has_choice = self.rules.steps[step].allows.iter().any(can)
            || self.rules.actions.in_play().any(|(action, _)| self.action_offers(decision, action, &mut own));
        Some(Move::Pass.by(actor)).filter(|pass| !has_choice && self.is_legal(decision, pass))
    }

    /// Two lists that hold every kind of move, passes aside, that could answer a decision.
    fn open_kinds(&self, decision: Decision) -> (&[MoveKind], &[MoveKind]) {
        match decision {
            Decision::Step(step) => (&self.rules.steps[step].allows, &self.rules.steps[step].also),
            _ => (MoveKind::ALL, &[]),
        }
    }

    /// The player whose turn it is, or who presides over the company whose turn it is.
    fn presiding(&self) -> Option<Actor> {
        self.operating().map_or(Some(self.state.turn.actor), |company| self.president(company).map(Actor::Player))
    }

    fn offers_of(&self, decision: Decision, kind: MoveKind, sink: Sink<Offer>) -> bool {
        let mut offer_by = |by: Actor| {
            if self.admit(decision, by, kind).is_err() {
                return false;
            }
            // Every test of a kind sets the same variables, so one serves for all the candidates.
            let scope = &mut self.scope_of(by);
            let mut test = Test::new(*self, kind, scope);
            let mut is_legal = |action: &Action| test.admitted(decision, action).is_ok();
            self.candidates(kind, by, &mut |play| self.offer(play.by(by), &mut is_legal).is_some_and(&mut *sink))
        };
        match decision {
            Decision::Discard(_) => self.must_discard().any(|company| offer_by(Actor::Company(company))),
            _ if kind == MoveKind::Sell => self.presiding().is_some_and(offer_by),
            _ => self.decider(decision).is_some_and(offer_by),
        }
    }

    fn action_offers(&self, decision: Decision, action: ActionId, sink: Sink<Offer>) -> bool {
        let is_legal = |action: &Action| self.is_legal(decision, action);
        self.action_candidates(decision, action, &mut |candidate| {
            self.offer(candidate, is_legal).is_some_and(&mut *sink)
        })
    }

    /// The offer that a candidate stands for, if it is legal.
    fn offer(&self, mut action: Action, mut is_legal: impl FnMut(&Action) -> bool) -> Option<Offer> {
        if let (Actor::Company(company), Move::Run { .. }) = (action.by, &action.play) {
            let bounds = Some(Bounds::Routes { trains: self.runnable_trains(company).to_vec() });
            return self.has_run_to_make(company).then_some(Offer { action, bounds });
        }
        let Some((min, max, step)) = self.price_range(&action) else {
            return is_legal(&action).then_some(Offer { action, bounds: None });
        };
        let mut legal_at = |steps: Money| {
            action.play.price_mut().into_iter().for_each(|price| *price = min + steps * step);
            is_legal(&action)
        };
        // A title's prohibitions may cut the range short at either end.
        let last = (max - min).div_euclid(step);
        let (low, high) = match (last >= 0 && legal_at(0), last > 0 && legal_at(last)) {
            (true, true) => (0, last),
            (true, false) => (0, furthest(0, last.max(1), &mut legal_at)),
            (false, true) => (furthest(last, 0, &mut legal_at), last),
            (false, false) => return None,
        };
        let (min, max) = (min + low * step, min + high * step);
        action.play.price_mut().into_iter().for_each(|price| *price = min);
        Some(Offer { action, bounds: (min < max).then_some(Bounds::Price { min, max, step }) })
    }

    /// The lowest and highest price that a move could name, and the step between them.
    fn price_range(&self, action: &Action) -> Option<(Money, Money, Money)> {
        match (action.by, &action.play) {
            (Actor::Player(player), &Move::Bid { private, .. }) => {
                let (min, max, step) = self.bid_range(private);
                Some((min, max.min(self.uncommitted_cash(player, private)), step))
            }
            (buyer, &Move::BuyPrivate { private, .. }) => {
                let (min, max) = self.private_prices(buyer, private);
                Some((min, max.min(self.cash(buyer.into())), 1))
            }
            // What the company can pay alone and what its president can help with are two offers, with a gap after a sale.
            (Actor::Company(company), &Move::BuyTrain { train, source: Holder::Company(_), price, .. }) => {
                let alone = (1, self.company(company).cash);
                let (min, max) = if price == 0 { alone } else { self.helped_prices(company, train)? };
                Some((min, max.min(self.max_train_price(company, train)), 1))
            }
            _ => None,
        }
    }

    fn candidates(&self, kind: MoveKind, by: Actor, sink: Sink<Move>) -> bool {
        let rules = self.rules;
        let mut companies = self.companies();
        let mut privates = self.state.privates.iter().filter(|(_, private)| !private.closed).map(|(id, _)| id);
        let hexes = rules.hexes.in_play().map(|(id, _)| id);
        match (kind, by) {
            (MoveKind::Pass, _) => sink(Move::Pass),
            (MoveKind::Bid, _) => privates.any(|private| sink(Move::Bid { private, price: 0 })),
            (MoveKind::Keep, _) => self.hand().iter().any(|&card| sink(Move::Keep { card })),
            (MoveKind::Start, _) => self.start_candidates(by, sink),
            (MoveKind::Buy, Actor::Player(player)) => self.share_candidates(player, sink),
            (MoveKind::Sell, _) => companies.any(|company| {
                (1..=self.shares(by.into(), company)).any(|shares| sink(Move::Sell { company, shares }))
            }),
            (MoveKind::Protect, _) => {
                self.state.sales.first().is_some_and(|sale| sink(Move::Protect { company: sale.company }))
            }
            (MoveKind::BuyPrivate, _) => privates
                .filter(|&private| self.is_with_another_player(private, by))
                .any(|private| sink(Move::BuyPrivate { private, price: 0 })),
            (MoveKind::Lay, _) => self.lay_candidates(hexes, None, sink),
            (MoveKind::Station, _) => self.station_candidates(hexes, None, sink),
            (MoveKind::Run, _) => sink(Move::Run { routes: Vec::new() }),
            (MoveKind::Dividend, _) => rules.dividends.in_play().any(|(dividend, _)| sink(Move::Dividend { dividend })),
            (MoveKind::BuyTrain, Actor::Company(company)) => self.train_candidates(company, sink),
            (MoveKind::Discard, Actor::Company(company)) => {
                distinct(self.trains(company)).any(|train| sink(Move::Discard { train }))
            }
            (MoveKind::Bankrupt, _) => sink(Move::Bankrupt),
            (MoveKind::Buy | MoveKind::BuyTrain | MoveKind::Discard | MoveKind::Use, _) => false,
        }
    }

    fn start_candidates(&self, by: Actor, sink: Sink<Move>) -> bool {
        let can_pay = |price| self.state.to_start.is_some() || price <= self.cash(by.into());
        self.companies().filter(|&company| self.cell(company).is_none() && !self.is_minor(company)).any(|company| {
            let cost = |cell| self.rules.cell(cell).map_or(0, |cell| cell.price) * self.size(company).president;
            self.rules.pars.iter().any(|&cell| can_pay(cost(cell)) && sink(Move::Start { company, cell }))
        })
    }

    fn share_candidates(&self, player: PlayerId, sink: Sink<Move>) -> bool {
        let (cash, may_rebuy) = (self.cash(Holder::Player(player)), self.may_lift(None, Rule::SoldThisRound));
        let open = |&company: &CompanyId| {
            self.cell(company).is_some() && (may_rebuy || !self.sold_this_round(player, company))
        };
        self.companies().filter(open).any(|company| {
            [Holder::Ipo, Holder::Pool].into_iter().any(|source| {
                self.shares(source, company) > 0
                    && self.share_price(company, source) <= cash
                    && sink(Move::Buy { company, source })
            })
        })
    }

    pub(super) fn station_candidates(
        &self,
        hexes: impl Iterator<Item = HexId>,
        using: Option<ActionId>,
        sink: Sink<Move>,
    ) -> bool {
        let in_reach =
            self.operating().filter(|_| self.station_without_city().is_none() && !self.may_lift(using, Rule::Reach));
        let near = in_reach.map(|company| self.near(company));
        hexes.filter(|&hex| near.as_ref().is_none_or(|near| near(hex))).any(|hex| {
            let mut stops = self.stops(hex).iter().zip(0..).filter(|(stop, _)| stop.slots > 0);
            stops.any(|(_, stop)| self.empty_slots(hex, stop) > 0 && sink(Move::Station { hex, stop, using }))
        })
    }

    fn train_candidates(&self, company: CompanyId, sink: Sink<Move>) -> bool {
        let new = self.trains_on_sale().any(|(train, source)| {
            let cost = self.train_cost(train);
            let trades = self.rules.trains[train].trade_in.iter().map(|&(old, off)| (Some(old), (cost - off).max(0)));
            [(None, cost)]
                .into_iter()
                .chain(trades)
                .any(|(trade_in, price)| sink(Move::BuyTrain { train, source, price, trade_in }))
        });
        new || self.companies().filter(|&seller| seller != company).any(|seller| {
            let source = Holder::Company(seller);
            distinct(self.trains(seller)).any(|train| {
                let mut prices = [0].into_iter().chain(self.helped_prices(company, train).map(|(min, _)| min));
                prices.any(|price| sink(Move::BuyTrain { train, source, price, trade_in: None }))
            })
        })
    }

    /// Whether a rule could be lifted for some move that is made with a power, or without one.
    pub(super) fn may_lift(&self, using: Option<ActionId>, rule: Rule) -> bool {
        using.is_some_and(|using| self.rules.actions[using].despite.contains(&rule))
            || self.rules.permits.in_play().any(|(_, permit)| permit.despite.contains(&rule))
    }

    /// The scope of a formula about one company.
    pub(crate) fn company_scope(&self, company: CompanyId) -> Scope {
        Scope::of(Var::Company, company).with(Var::Player, self.president(company))
    }
}

fn distinct(trains: &[TrainId]) -> impl Iterator<Item = TrainId> {
    trains.iter().enumerate().filter(|&(place, train)| !trains[..place].contains(train)).map(|(_, &train)| train)
}

/// The number nearest to `bad` for which `legal` holds, given that it holds for `good`.
fn furthest(mut good: Money, mut bad: Money, legal: &mut dyn FnMut(Money) -> bool) -> Money {
    while (good - bad).abs() > 1 {
        let middle = good.midpoint(bad);
        *(if legal(middle) { &mut good } else { &mut bad }) = middle;
    }
    good
}
