//! Making a move: carrying it out once the judge has accepted it, and the accounts that every mechanism changes.

use crate::core::{PlayerId, Refusal};
use crate::eighteen::breach::{Verdict, as_company, as_player};
use crate::eighteen::finance::Parcel;
use crate::eighteen::flow::{Offers, Source};
use crate::eighteen::judge::Terms;
use crate::eighteen::mishaps::Mishap;
use crate::eighteen::{Action, Decision, Event, Move, Rules, State, View};
use crate::formula::{Evaluation, Fault, Money, Scope, Var};
use crate::game::Failure;
use crate::model::Moment;
use crate::vocabulary::eighteen::limits;
use crate::vocabulary::{Holder, MoveKind, Rule};

/// A game while a move is being carried out.
pub(crate) struct Play<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) state: &'a mut State,
    pub(crate) events: &'a mut Vec<Event>,
    /// How many steps and effects there have been so far.
    pub(crate) work: u32,
    /// How many lists of effects are running inside one another.
    pub(crate) effect_depth: u8,
    /// How many formulas are waiting for this move, which is then only being tried.
    pub(crate) formula_depth: u8,
    /// The first thing that has gone wrong in the title's formulas and effects. The move is then refused.
    pub(crate) fault: Fault,
    /// False while the terms of a deal are worked out.
    pub(crate) fires_triggers: bool,
    /// How many lists of effects have paused since the agenda was last looked at.
    pub(crate) newly_paused: usize,
    pub(crate) mishap: Option<Box<Mishap>>,
}

impl Rules {
    /// Makes a move in a bare state, as a search would, and adds what happened to `events`. Play stops at the next
    /// step, even if there is nothing to decide there. After a refusal both are as they were.
    pub fn apply(&self, state: &mut State, action: &Action, events: &mut Vec<Event>) -> Result<(), Refusal> {
        let (mut next, known) = (state.clone(), events.len());
        match Play::new(self, &mut next, events).apply(action) {
            Ok(()) => {
                *state = next;
                Ok(())
            }
            Err(Failure::Illegal(refusal) | Failure::Spoilt(refusal)) => {
                events.truncate(known);
                Err(refusal)
            }
        }
    }
}

impl<'a> Play<'a> {
    pub(crate) fn new(rules: &'a Rules, state: &'a mut State, events: &'a mut Vec<Event>) -> Self {
        Play {
            rules,
            state,
            events,
            work: 0,
            effect_depth: 0,
            formula_depth: 0,
            fault: Fault::default(),
            fires_triggers: true,
            newly_paused: 0,
            mishap: None,
        }
    }

    pub(crate) fn view(&self) -> View<'_> {
        View { rules: self.rules, state: self.state, evaluation: Evaluation::new(&self.fault, self.formula_depth) }
    }

    pub(crate) fn apply(&mut self, action: &Action) -> Result<(), Failure> {
        if self.view().puts_off_offers() {
            self.go_past_offers();
        }
        let (decision, mut scope) = (self.view().decision(), Scope::EMPTY);
        let terms = self
            .view()
            .judge(decision, action, &mut scope)
            .map_err(|breach| Failure::Illegal(self.view().refuse(action, breach)))?;
        let is_recorded = self.note_recorded_move(action);
        self.carry_out(decision, action, &terms, &scope);
        if is_recorded && !self.is_over() {
            self.fire(Moment::MoveRecorded, &self.view().scope());
        }
        let has_failed_to_pay = decision.is_question() && action.play == Move::Bankrupt;
        if has_failed_to_pay {
            self.move_on_from_bankruptcy()
        } else {
            self.move_on()
        }
        self.finish().map_err(Failure::Spoilt)
    }

    /// In the auction of a save of format 1, what was required was dropped, and what was offered held nothing up.
    #[cold]
    fn go_past_offers(&mut self) {
        if !self.state.agenda.offers().may_pass {
            self.state.agenda.set_offers(Offers::default());
        }
        self.catch_up();
    }

    /// Does a move that the judge has accepted, with the effects of its action and the triggers that it fires.
    pub(crate) fn carry_out(&mut self, decision: Decision, action: &Action, terms: &Terms, scope: &Scope) {
        let using = action.play.using();
        if decision.is_question() && action.play != Move::EndGame {
            self.note_answer(action, scope);
        }
        if let Some(using) = using {
            self.begin_action(action.by, using, scope);
        }
        if let Some(deed) = terms.deed {
            self.state.turn.deeds.push(deed);
        }
        if self.make_move(decision, action, terms, scope).is_err() {
            self.fault(Rule::WrongStep);
        }
        if let Some(using) = using {
            self.do_effects(Source::Action(using), scope);
        }
        match terms.deed.map(|_| action.play.kind()) {
            Some(MoveKind::Lay) => self.fire(Moment::TileLaid, scope),
            Some(MoveKind::Station) => self.fire(Moment::StationPlaced, scope),
            _ => {}
        }
    }

    /// Hands a move to its mechanism. This fails only for one that the judge would not have accepted.
    fn make_move(&mut self, decision: Decision, action: &Action, terms: &Terms, scope: &Scope) -> Verdict {
        let by = action.by;
        match action.play {
            Move::EndGame => self.stop_by_agreement(),
            Move::Accept | Move::Decline => return Err(Rule::WrongStep.into()),
            Move::Pass => self.pass(decision),
            Move::Bid { private, price } => self.bid(as_player(by)?, private, price),
            Move::Keep { card } => self.keep(as_player(by)?, card),
            Move::Start { company, cell } => self.start(as_player(by)?, company, cell, terms.cost),
            Move::Buy { company, source } | Move::BuyOdd { company, source, .. } => {
                self.buy(as_player(by)?, company, source, Parcel::of(&action.play), terms.cost);
            }
            Move::Sell { company, .. } | Move::SellOdd { company, .. } => {
                self.sell(as_player(by)?, company, Parcel::of(&action.play));
            }
            Move::Protect { .. } => self.protect(as_player(by)?),
            Move::BuyPrivate { private, price } => self.buy_private(by, private, price),
            Move::Lay { hex, tile, rotation, .. } => self.lay(hex, tile, rotation, terms, scope),
            Move::Station { hex, stop, using } => self.station(decision, hex, stop, using, terms.cost),
            Move::Run { ref routes } => self.run(as_company(by)?, routes, &terms.routes),
            Move::Dividend { dividend } => self.share_out(as_company(by)?, dividend),
            Move::BuyTrain { train, source, price, trade_in } => {
                self.buy_train(as_company(by)?, train, source, price, trade_in);
            }
            Move::Discard { train } => self.discard(as_company(by)?, train),
            Move::Bankrupt => self.go_bankrupt(by),
            Move::Use { .. } => self.pay(by.into(), Holder::Bank, terms.cost),
        }
        Ok(())
    }

    pub(crate) fn log(&mut self, event: Event) {
        self.events.push(event);
    }

    pub(crate) fn fault(&self, rule: Rule) {
        self.fault.raise(rule);
    }

    /// Counts one step of work. False once the move has gone wrong, so that every loop ends.
    pub(crate) fn keep_working(&mut self) -> bool {
        self.work += 1;
        if self.work > limits::WORK {
            self.fault(Rule::EndlessRules);
        }
        self.fault.get().is_none()
    }

    /// Moves money between two accounts. Only the bank may go below 0, which breaks it.
    pub(crate) fn pay(&mut self, from: Holder, to: Holder, amount: Money) {
        let cash = self.view().cash(from);
        if from.purse() != Holder::Bank && amount > cash.max(0) && amount <= limits::NUMBER {
            let (amount, cash) = (self.rules.money(amount), self.rules.money(cash));
            return self.fail(format!("{} must pay {amount}, and has {cash}", self.name_of(from)));
        }
        self.move_money(from, to, amount);
    }

    /// Lets the title's triggers find what a company lacks for something that it buys on `credit`.
    pub(crate) fn draw_on_credit(&mut self, buyer: Holder, source: Holder, cost: Money) {
        let view = self.view();
        if let Holder::Company(company) = buyer
            && cost > view.cash(buyer)
            && view.credit(company, source) > 0
        {
            self.fire(Moment::CashShort, &view.company_scope(company).with(Var::Cost, cost));
        }
    }

    /// Has a player pay the bank, even if he is then in debt.
    pub(crate) fn charge(&mut self, player: PlayerId, amount: Money) {
        self.move_money(Holder::Player(player), Holder::Bank, amount);
        let debt = -self.view().cash(Holder::Player(player));
        if amount > 0 && debt > 0 {
            self.log(Event::InDebt { player, debt });
        }
    }

    fn move_money(&mut self, from: Holder, to: Holder, amount: Money) {
        if amount < 0 {
            return self.fail(format!("{} would pay {}", self.name_of(from), self.rules.money(amount)));
        } else if amount > limits::NUMBER {
            return self.fault(Rule::BadArithmetic);
        } else if amount == 0 {
            return;
        }
        *self.account(from) -= amount;
        *self.account(to) += amount;
        self.state.bank_broken |= self.state.bank < 0;
        self.log(Event::Paid { from: from.purse(), to: to.purse(), amount });
    }

    pub(crate) fn account(&mut self, holder: Holder) -> &mut Money {
        match holder {
            Holder::Player(player) => &mut self.state.players[player.index()].cash,
            Holder::Company(company) => &mut self.state.companies[company].cash,
            Holder::Own(own) => &mut self.state.stores.cash[own],
            Holder::Bank | Holder::Ipo | Holder::Pool => &mut self.state.bank,
        }
    }
}
