//! Listing legal actions: every candidate goes before the same judge as a move that is made.

use crate::eighteen::breach::{as_company, as_player};
use crate::eighteen::judge::Test;
use crate::eighteen::{Action, Decision, Move, Offer, View};
use crate::formula::Money;
use crate::ids::*;
use crate::vocabulary::{Actor, Bounds, Holder, MoveKind, Rule};

/// Takes one candidate or offer. True stops the search.
pub(crate) type Sink<'s, T> = &'s mut dyn FnMut(T) -> bool;

/// The prices that a move could name: from `min` to `max`, in steps of `step`.
#[derive(Clone, Copy)]
pub(crate) struct PriceRange {
    pub(crate) min: Money,
    pub(crate) max: Money,
    pub(crate) step: Money,
}

impl View<'_> {
    /// Every legal action, those that can be used out of turn included.
    pub fn legal_actions(&self) -> Vec<Offer> {
        let mut offers = Vec::with_capacity(16);
        let mut collect = |offer| {
            offers.push(offer);
            false
        };
        let decision = self.decision();
        let (allows, also) = self.open_kinds(decision);
        let is_open = |kind: &MoveKind| *kind == MoveKind::Pass || allows.contains(kind) || also.contains(kind);
        for kind in MoveKind::ALL.iter().copied().filter(is_open) {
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

    /// The legal built-in moves of some kinds.
    pub(crate) fn legal_moves_of(&self, kinds: &[MoveKind]) -> Vec<Offer> {
        let mut offers = Vec::new();
        for &kind in kinds {
            self.offers_of(self.decision(), kind, &mut |offer| {
                offers.push(offer);
                false
            });
        }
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
        let (decision, step) = match self.decision() {
            decision @ Decision::Step(step) => (decision, step),
            // To skip a secret question would show that he had no choice.
            decision @ Decision::Question(asked) if !self.question_is_secret() => {
                let has_choice = self.question().is_some_and(|question| self.can_answer(question));
                return Some(Move::Pass.by(asked)).filter(|pass| !has_choice && self.is_legal(decision, pass));
            }
            _ => return None,
        };
        let actor = self.step_actor()?;
        let mut own = |offer: Offer| offer.action.by == actor || Some(offer.action.by) == self.presiding();
        let can = |&kind: &MoveKind| kind != MoveKind::Pass && self.offers_of(decision, kind, &mut |_| true);
        let has_choice = self.rules.steps[step].allows.iter().any(can)
            || self
                .rules
                .actions
                .in_play()
                .any(|(it, _)| self.action_offers(decision, it, &mut own) && !self.can_wait(it));
        Some(Move::Pass.by(actor)).filter(|pass| !has_choice && self.is_legal(decision, pass))
    }

    /// Whether an action that can be used out of turn is no reason to stop in the middle of a company's turn, because
    /// it can still be used at the next step.
    fn can_wait(&self, id: ActionId) -> bool {
        let (action, place) = (&self.rules.actions[id], usize::from(self.state.turn.step));
        let is_open_at = |&next: &StepId| action.during.list(*self, &self.action_scope(id)).any(|step| step == next);
        let is_by_a_player = || self.user(id, &self.action_scope(id)).and_then(Actor::player).is_some();
        let is_mid_turn = self.operating().is_some() && place > 0;
        is_mid_turn && action.who.is_some() && is_by_a_player() && self.steps().get(place + 1).is_some_and(is_open_at)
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
            Decision::Step(_) if kind == MoveKind::Sell => self.presiding().is_some_and(offer_by),
            _ => self.decider(decision).is_some_and(offer_by),
        }
    }

    pub(crate) fn action_offers(&self, decision: Decision, action: ActionId, sink: Sink<Offer>) -> bool {
        let is_legal = |action: &Action| self.is_legal(decision, action);
        let may_have_gaps = self.rules.actions[action].when.constant().is_none();
        self.action_candidates(decision, action, &mut |candidate| match self.price_range(&candidate) {
            Some(range) if may_have_gaps && range.is_short() => range.stretches(candidate, is_legal, sink),
            _ => self.offer(candidate, is_legal).is_some_and(&mut *sink),
        })
    }

    /// The offer that a candidate stands for, if it is legal.
    fn offer(&self, action: Action, mut is_legal: impl FnMut(&Action) -> bool) -> Option<Offer> {
        if let (Actor::Company(company), Move::Run { .. }) = (action.by, &action.play) {
            return self.run_offer(company);
        }
        match self.price_range(&action) {
            Some(range) => range.offer(action, is_legal),
            None => is_legal(&action).then_some(Offer { action, bounds: None }),
        }
    }

    /// The prices that a candidate stands for, if its price is open.
    fn price_range(&self, action: &Action) -> Option<PriceRange> {
        match (action.by, &action.play) {
            (Actor::Player(player), &Move::Bid { private, .. }) => Some(self.affordable_bids(player, private)),
            (buyer, &Move::BuyPrivate { private, .. }) => Some(self.affordable_private_prices(buyer, private)),
            (Actor::Company(company), &Move::BuyTrain { train, source: source @ Holder::Company(_), price, .. }) => {
                self.used_train_prices(company, train, source, price)
            }
            (_, &Move::Use { action, ref choices }) => self.range_of_last_choice(action, choices),
            _ => None,
        }
    }

    /// Asks a kind's mechanism for the moves that are worth testing.
    fn candidates(&self, kind: MoveKind, by: Actor, sink: Sink<Move>) -> bool {
        let hexes = self.rules.hexes.in_play().map(|(id, _)| id);
        match kind {
            MoveKind::Pass => sink(Move::Pass),
            MoveKind::Bid => self.bid_candidates(sink),
            MoveKind::Keep => self.keep_candidates(sink),
            MoveKind::Start => self.start_candidates(by, sink),
            MoveKind::Buy => as_player(by).is_ok_and(|player| self.purchase_candidates(player, sink)),
            MoveKind::Sell => self.sale_candidates(by, sink),
            MoveKind::Protect => self.protection_candidates(sink),
            MoveKind::BuyPrivate => self.private_candidates(by, sink),
            MoveKind::Lay => self.lay_candidates(hexes, None, sink),
            MoveKind::Station => self.station_candidates(hexes, None, sink),
            MoveKind::Run => sink(Move::Run { routes: Vec::new() }),
            MoveKind::Dividend => self.dividend_candidates(sink),
            MoveKind::BuyTrain => as_company(by).is_ok_and(|company| self.train_candidates(company, sink)),
            MoveKind::Discard => as_company(by).is_ok_and(|company| self.discard_candidates(company, sink)),
            MoveKind::Bankrupt => sink(Move::Bankrupt),
            // Each of the title's own actions has its own candidates.
            MoveKind::Use => false,
        }
    }

    /// Whether a rule could be lifted for some move that is made with a power, or without one.
    pub(crate) fn may_lift(&self, using: Option<ActionId>, rule: Rule) -> bool {
        using.is_some_and(|using| self.rules.actions[using].despite.contains(&rule))
            || self.rules.permits.in_play().any(|(_, permit)| permit.despite.contains(&rule))
    }
}

impl PriceRange {
    /// Whether each of its prices can be tested.
    fn is_short(self) -> bool {
        (self.max - self.min) / self.step <= 2_000
    }

    /// Gives an offer for each unbroken stretch of legal prices.
    fn stretches(self, mut action: Action, is_legal: impl Fn(&Action) -> bool, sink: Sink<Offer>) -> bool {
        let (mut prices, step) = ((self.min..=self.max).step_by(self.step as usize), self.step);
        let legal_at = |action: &mut Action, price: Money| {
            action.play.price_mut().into_iter().for_each(|named| *named = price);
            is_legal(action)
        };
        while let Some(min) = prices.find(|&price| legal_at(&mut action, price)) {
            let lowest = action.clone();
            let max = prices.by_ref().take_while(|&price| legal_at(&mut action, price)).last().unwrap_or(min);
            if sink(Offer { action: lowest, bounds: (min < max).then_some(Bounds::Price { min, max, step }) }) {
                return true;
            }
        }
        false
    }

    /// The offer of an action at those of these prices that are legal. A title's prohibitions may cut the range short
    /// at either end.
    fn offer(self, mut action: Action, mut is_legal: impl FnMut(&Action) -> bool) -> Option<Offer> {
        let PriceRange { min, max, step } = self;
        let set_price = |action: &mut Action, steps: Money| {
            if let Some(price) = action.play.price_mut() {
                *price = min + steps * step;
            }
        };
        let mut legal_at = |steps: Money| {
            set_price(&mut action, steps);
            is_legal(&action)
        };
        let last = (max - min).div_euclid(step);
        let lowest_is_legal = last >= 0 && legal_at(0);
        let highest_is_legal = last > 0 && legal_at(last);
        let (low, high) = match (lowest_is_legal, highest_is_legal) {
            (true, true) => (0, last),
            (true, false) => (0, furthest(0, last.max(1), &mut legal_at)),
            (false, true) => (furthest(last, 0, &mut legal_at), last),
            (false, false) => return None,
        };
        set_price(&mut action, low);
        let (min, max) = (min + low * step, min + high * step);
        Some(Offer { action, bounds: (min < max).then_some(Bounds::Price { min, max, step }) })
    }
}

/// The number nearest to `bad` for which `legal` holds, given that it holds for `good`.
fn furthest(mut good: Money, mut bad: Money, legal: &mut dyn FnMut(Money) -> bool) -> Money {
    while (good - bad).abs() > 1 {
        let middle = good.midpoint(bad);
        if legal(middle) {
            good = middle;
        } else {
            bad = middle;
        }
    }
    good
}
