//! Listing legal actions: every candidate goes before the same judge as a move that is made.

use super::Decision;
use crate::formula::{Money, Scope, Var};
use crate::ids::*;
use crate::{Action, Actor, Bounds, Holder, Move, MoveKind, Offer, View};

/// Takes one candidate or offer. True stops the search.
type Sink<'s, T> = &'s mut dyn FnMut(T) -> bool;

impl View<'_> {
    /// Every legal action, those that can be used out of turn included.
    pub fn legal_actions(&self) -> Vec<Offer> {
        let mut offers = Vec::new();
        let mut collect = |offer| {
            offers.push(offer);
            false
        };
        self.state.fault.take();
        for &kind in MoveKind::ALL {
            self.offers_of(kind, &mut collect);
        }
        for (action, _) in self.rules.actions.in_play() {
            self.action_offers(action, &mut collect);
        }
        // An action's effects can fail where its test did not, and only trying it shows that.
        let works = |action: &Action| self.rules.apply(&mut self.state.clone(), action, &mut Vec::new()).is_ok();
        offers.retain(|offer| !matches!(offer.action.play, Move::Use { .. }) || works(&offer.action));
        offers
    }

    /// Whether any built-in move of a kind is legal now.
    pub fn can(&self, kind: MoveKind) -> bool {
        self.offers_of(kind, &mut |_| true)
    }

    /// Whether one of the title's own actions can be used now.
    pub(crate) fn can_use(&self, action: ActionId) -> bool {
        self.action_offers(action, &mut |_| true)
    }

    /// The pass of whoever is to move, if he has nothing else to decide at this step.
    pub fn forced_pass(&self) -> Option<Action> {
        let Decision::Step(step) = self.decision() else { return None };
        let actor = self.step_actor()?;
        let presiding = self.scope().get(Var::Player).map(Actor::Player);
        let mut own = |offer: Offer| offer.action.by == actor || Some(offer.action.by) == presiding;
        let has_choice = self.rules.steps[step].allows.iter().any(|&kind| kind != MoveKind::Pass && self.can(kind))
            || self.rules.actions.in_play().any(|(action, _)| self.action_offers(action, &mut own));
        Some(Move::Pass.by(actor)).filter(|pass| !has_choice && self.test(pass).is_ok())
    }

    fn offers_of(&self, kind: MoveKind, sink: Sink<Offer>) -> bool {
        let decision = self.decision();
        let president = if kind == MoveKind::Sell { self.scope().get(Var::Player).map(Actor::Player) } else { None };
        let mut offer_by = |by: Actor| {
            self.admit(decision, by, kind).is_ok()
                && self.candidates(kind, by, &mut |play| self.offer(play.by(by)).is_some_and(&mut *sink))
        };
        match decision {
            Decision::Discard(_) => self.must_discard().any(|company| offer_by(Actor::Company(company))),
            _ => president.or_else(|| self.decider(decision)).is_some_and(offer_by),
        }
    }

    fn action_offers(&self, action: ActionId, sink: Sink<Offer>) -> bool {
        self.action_candidates(action, &mut |candidate| self.offer(candidate).is_some_and(&mut *sink))
    }

    /// The offer that a candidate stands for, if it is legal.
    fn offer(&self, mut action: Action) -> Option<Offer> {
        if let (Actor::Company(company), Move::Run { .. }) = (action.by, &action.play) {
            let bounds = Some(Bounds::Routes { trains: self.runnable_trains(company).to_vec() });
            return self.has_run_to_make(company).then_some(Offer { action, bounds });
        }
        let Some((min, max, step)) = self.price_range(&action) else {
            return self.test(&action).is_ok().then_some(Offer { action, bounds: None });
        };
        let mut legal_at = |steps: Money| {
            action.play.price_mut().into_iter().for_each(|price| *price = min + steps * step);
            self.test(&action).is_ok()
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
        let mut privates = rules.privates.in_play().map(|(id, _)| id).filter(|&id| !self.private_closed(id));
        let hexes = rules.hexes.in_play().map(|(id, _)| id);
        match (kind, by) {
            (MoveKind::Pass, _) => sink(Move::Pass),
            (MoveKind::Bid, _) => privates.any(|private| sink(Move::Bid { private, price: 0 })),
            (MoveKind::Keep, _) => self.hand().iter().any(|&card| sink(Move::Keep { card })),
            (MoveKind::Start, _) => companies
                .filter(|&company| self.cell(company).is_none() && !self.is_minor(company))
                .any(|company| rules.pars.iter().any(|&cell| sink(Move::Start { company, cell }))),
            (MoveKind::Buy, _) => companies.filter(|&company| self.cell(company).is_some()).any(|company| {
                [Holder::Ipo, Holder::Pool].into_iter().any(|source| sink(Move::Buy { company, source }))
            }),
            (MoveKind::Sell, _) => companies.any(|company| {
                (1..=self.shares(by.into(), company)).any(|shares| sink(Move::Sell { company, shares }))
            }),
            (MoveKind::Protect, _) => {
                self.state.sales.first().is_some_and(|sale| sink(Move::Protect { company: sale.company }))
            }
            (MoveKind::BuyPrivate, _) => privates.any(|private| sink(Move::BuyPrivate { private, price: 0 })),
            (MoveKind::Lay, _) => self.lay_candidates(hexes, None, sink),
            (MoveKind::Station, _) => self.station_candidates(hexes, None, sink),
            (MoveKind::Run, _) => sink(Move::Run { routes: Vec::new() }),
            (MoveKind::Dividend, _) => rules.dividends.in_play().any(|(dividend, _)| sink(Move::Dividend { dividend })),
            (MoveKind::BuyTrain, Actor::Company(company)) => self.train_candidates(company, sink),
            (MoveKind::Discard, Actor::Company(company)) => {
                distinct(self.trains(company)).any(|train| sink(Move::Discard { train }))
            }
            (MoveKind::Bankrupt, _) => sink(Move::Bankrupt),
            (MoveKind::BuyTrain | MoveKind::Discard | MoveKind::Use, _) => false,
        }
    }

    pub(super) fn station_candidates(
        &self,
        mut hexes: impl Iterator<Item = HexId>,
        power: Option<ActionId>,
        sink: Sink<Move>,
    ) -> bool {
        hexes.any(|hex| {
            let mut stops = self.stops(hex).iter().zip(0..).filter(|(stop, _)| stop.slots > 0);
            stops.any(|(_, stop)| self.empty_slots(hex, stop) > 0 && sink(Move::Station { hex, stop, power }))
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
