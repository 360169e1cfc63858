//! The title's own actions, which include the powers of privates.

use crate::eighteen::breach::{Breach, Verdict, afford, price_within};
use crate::eighteen::flow::Source;
use crate::eighteen::judge::{Terms, Test};
use crate::eighteen::offers::{PriceRange, Sink};
use crate::eighteen::play::Play;
use crate::eighteen::state::Deed;
use crate::eighteen::{Action, Decision, Event, Move, View};
use crate::formula::{List, Money, Scope, Thing, Var};
use crate::ids::*;
use crate::model::{Choice, Row};
use crate::vocabulary::eighteen::limits;
use crate::vocabulary::{Actor, MoveKind, Rule};

impl View<'_> {
    pub(crate) fn action_used(&self, action: ActionId) -> bool {
        self.state.variables[self.rules.action_place(action)] != 0
    }

    pub(crate) fn action_scope(&self, action: ActionId) -> Scope {
        let private = self.rules.actions[action].private;
        let question = self.question_for(action);
        let mut scope = question.map_or_else(|| self.scope(), |question| self.answer_scope(question));
        let keeps_private_of_question = question.is_some() && private.is_none();
        if !keeps_private_of_question {
            scope.set(Var::Private, private);
        }
        scope.set(Var::Action, action);
        scope
    }

    /// Who would use an action.
    pub(crate) fn user(&self, action: ActionId, scope: &Scope) -> Option<Actor> {
        if let Some(question) = self.question_for(action) {
            return Some(question.asked);
        }
        self.rules.actions[action].who.as_ref().map_or_else(|| self.step_actor(), |who| who.get(*self, scope)?.actor())
    }

    /// Whether the time is right for an action, whatever is chosen with it.
    fn action_open(&self, decision: Decision, id: ActionId, scope: &Scope) -> Verdict {
        let action = &self.rules.actions[id];
        Rule::NotInPlay.unless(action.in_play && action.private.is_none_or(|it| self.rules.privates[it].in_play))?;
        Rule::ActionUsed.unless(!(action.once && self.action_used(id)))?;
        match decision {
            Decision::FollowUp(_) => return Rule::DecideFirst.unless(self.state.agenda.offers().actions.contains(&id)),
            _ if decision.is_question() && self.question_for(id).is_some() => return Ok(()),
            Decision::Question(_) => return Err(Rule::DecideFirst.into()),
            Decision::Step(_) => {}
            Decision::City(_) | Decision::Discard(_) => Rule::DecideFirst.unless(action.who.is_some())?,
            Decision::None | Decision::Auction(_) | Decision::Start(..) => return Err(Rule::WrongStep.into()),
        }
        Rule::WrongStep.unless(action.during.list(*self, scope).any(|step| Some(step) == self.step()))?;
        let works = action.works.as_ref().unwrap_or(&self.rules.settings.powers_work);
        let always_works = action.private.is_none() && action.works.is_none();
        Rule::ActionUnavailable.unless(always_works || works.get(*self, scope))
    }

    /// When an action can be used, as a further sentence of a refusal.
    pub(crate) fn time_for(&self, id: ActionId) -> String {
        let action = &self.rules.actions[id];
        let steps: Vec<_> =
            action.during.list(*self, &self.action_scope(id)).map(|it| self.rules.steps[it].id.as_str()).collect();
        match steps.is_empty() {
            true => format!(" `{}` is used only when it is asked for.", action.id),
            false => format!(" `{}` is used during `{}`.", action.id, steps.join("` or `")),
        }
    }

    /// Whether a move made with an action answers the decision. Gives the variables of the action's formulas.
    pub(crate) fn admit_action(&self, decision: Decision, by: Actor, id: ActionId, play: &Move) -> Verdict<Scope> {
        let (action, mut scope) = (&self.rules.actions[id], self.action_scope(id));
        let may_be_his = action.who.is_some() || decision.is_question() || self.step_actor() == Some(by);
        Rule::NotYourTurn.unless(may_be_his)?;
        self.action_open(decision, id, &scope)?;
        let chosen = if let Move::Use { choices, .. } = play { choices.as_slice() } else { &[] };
        Rule::ActionUnavailable.unless(action.kind() == play.kind() && chosen.len() == action.choose.len())?;
        for (choice, &thing) in action.choose.iter().zip(chosen) {
            match (self.range(choice, &scope), thing) {
                (Some(PriceRange { min, max, step }), Thing::Number(number)) => {
                    Rule::ActionUnavailable.unless(min <= max)?;
                    price_within(number, min, max, step)?;
                }
                _ => Rule::ActionUnavailable.unless(self.options(choice, &scope).any(|option| option == thing))?,
            }
            scope = scope.with_slot(choice.slot, thing.value());
        }
        Rule::NotYourTurn.unless(self.user(id, &scope) == Some(by))?;
        Ok(scope)
    }

    /// Tries a move on a copy of the state, if its action says what must hold afterwards.
    pub(crate) fn check_outcome(
        &self,
        decision: Decision,
        action: &Action,
        id: ActionId,
        terms: &Terms,
        scope: &Scope,
    ) -> Verdict {
        let Some(ensures) = &self.rules.actions[id].ensures else { return Ok(()) };
        let (mut state, mut events) = (self.state.clone(), Vec::new());
        let mut play =
            Play { formula_depth: self.evaluation.depth + 1, ..Play::new(self.rules, &mut state, &mut events) };
        if self.evaluation.depth >= limits::DEPTH {
            play.fault(Rule::EndlessRules);
        }
        play.carry_out(decision, action, terms, scope);
        let holds = ensures.get(play.view(), scope);
        if let Some(rule) = play.fault.get() {
            self.evaluation.fail(rule);
        }
        if holds { Ok(()) } else { Err(Breach::Outcome(id)) }
    }

    /// What can be chosen. A range of numbers gives only its lowest.
    fn options(&self, choice: &Choice, scope: &Scope) -> impl Iterator<Item = Thing> + use<> {
        let (sort, range) = (choice.sort, self.range(choice, scope));
        let values = range.map_or_else(|| choice.from.raw_list(*self, scope), |range| List::from_iter([range.min]));
        values.into_iter().filter_map(move |value| sort.thing(value))
    }

    fn range(&self, choice: &Choice, scope: &Scope) -> Option<PriceRange> {
        let range = choice.range.as_ref()?;
        let bounded = |value: Money| value.clamp(-limits::NUMBER, limits::NUMBER);
        let (min, max) = (bounded(choice.from.raw(*self, scope)), bounded(range.to.get(*self, scope)));
        Some(PriceRange { min, max, step: range.step.get(*self, scope).max(1) })
    }

    /// The numbers that an action's last choice could be, if that is from a range.
    pub(crate) fn range_of_last_choice(&self, action: ActionId, chosen: &[Thing]) -> Option<PriceRange> {
        let choices = &self.rules.actions[action].choose;
        let last = choices.last().filter(|last| last.range.is_some())?;
        let with_choice =
            |scope: Scope, (choice, thing): (&Choice, &Thing)| scope.with_slot(choice.slot, thing.value());
        let earlier = choices[..choices.len() - 1].iter().zip(chosen);
        self.range(last, &earlier.fold(self.action_scope(action), with_choice))
    }

    /// Every way of using an action that is worth testing.
    pub(crate) fn action_candidates(&self, decision: Decision, id: ActionId, sink: Sink<Action>) -> bool {
        let (action, scope) = (&self.rules.actions[id], self.action_scope(id));
        if self.action_open(decision, id, &scope).is_err() {
            return false;
        }
        let mut by_user = |play: Move| self.user(id, &scope).is_some_and(|by| sink(play.by(by)));
        match (&action.lay_on, &action.station_on) {
            (Some(hexes), _) => self.lay_candidates(hexes.list(*self, &scope), Some(id), &mut by_user),
            (None, Some(hexes)) => self.station_candidates(hexes.list(*self, &scope), Some(id), &mut by_user),
            (None, None) => self.choose(id, &scope, &mut Vec::new(), sink),
        }
    }

    fn choose(&self, action: ActionId, scope: &Scope, chosen: &mut Vec<Thing>, sink: Sink<Action>) -> bool {
        let Some(choice) = self.rules.actions[action].choose.get(chosen.len()) else {
            return self
                .user(action, scope)
                .is_some_and(|by| sink(Move::Use { action, choices: chosen.clone() }.by(by)));
        };
        self.options(choice, scope).any(|thing| {
            chosen.push(thing);
            let found = self.choose(action, &scope.with_slot(choice.slot, thing.value()), chosen, sink);
            chosen.pop();
            found
        })
    }
}

impl Test<'_> {
    /// Tests the conditions of the action that the move is made with, if any. Gives whether the move is extra.
    pub(crate) fn action_applies(&mut self) -> Verdict<bool> {
        let (view, scope) = (self.view, self.scope.set(Var::Extra, false));
        let Some(id) = self.using else { return Ok(false) };
        let action = &view.rules.actions[id];
        let hexes = action.lay_on.as_ref().or(action.station_on.as_ref());
        let tiles = action.tiles.as_ref().filter(|_| action.lay_on.is_some());
        let on_hex = hexes.is_none_or(|hexes| hexes.list(view, scope).any(|hex| scope.get(Var::Hex) == Some(hex)));
        let with_tile =
            tiles.is_none_or(|tiles| tiles.list(view, scope).any(|tile| scope.get(Var::Tile) == Some(tile)));
        Rule::ActionUnavailable.unless(on_hex && with_tile)?;
        if !action.when.get(view, scope) {
            return Err(Breach::Action(id));
        }
        let extra = action.extra.get(view, scope) || (view.question_for(id).is_some() && action.counts_as.is_none());
        scope.set(Var::Extra, extra);
        Ok(extra)
    }

    /// What the move costs, given what it would without an action.
    pub(crate) fn action_cost(&self, usual: Money) -> Money {
        let cost = |using| self.view.rules.actions[using].cost.get(self.view, &self.scope.with(Var::Cost, usual));
        self.using.map_or(usual, cost).max(0)
    }

    pub(crate) fn plain_action(&mut self, by: Actor) -> Verdict<Terms> {
        let extra = self.action_applies()? || by != self.view.state.turn.actor;
        if let (Actor::Player(player), false) = (by, extra) {
            self.not_bound_to_sell(player)?;
        }
        let turn = &self.view.state.turn;
        match self.counts_as().filter(|_| !extra) {
            Some(MoveKind::Start | MoveKind::Buy | MoveKind::BuyPrivate) => {
                self.require(Rule::OnePurchase, !self.view.has_purchased())?;
            }
            Some(MoveKind::Station) => {
                self.require(Rule::OneStation, turn.deeds_of(MoveKind::Station).all(|it| it.extra))?
            }
            Some(MoveKind::Lay) => self.require(Rule::NoLayLeft, self.view.lays_left() > 0)?,
            _ => {}
        }
        let cost = self.action_cost(0);
        afford(cost, self.view.cash(by.into()))?;
        let mut deed = Deed { company: self.scope.get(Var::Company), extra, ..Deed::default() };
        if self.counts_as().is_some() {
            (deed.source, deed.hex) = (self.scope.get(Var::Source), self.scope.get(Var::Hex));
        }
        self.accept(cost, Some(deed))
    }
}

impl Play<'_> {
    pub(crate) fn begin_action(&mut self, by: Actor, action: ActionId, scope: &Scope) {
        let (row, view) = (&self.rules.actions[action], self.view());
        let values = view.values_in(Row::Action(action), &row.name, scope);
        self.log(Event::Used { by, action, values, secret_of: row.secret.then(|| view.player_for(by)) });
        self.state.variables[self.rules.action_place(action)] = 1;
        let mut offers = self.state.agenda.offers();
        offers.actions.retain(|&due| due != action);
        self.state.agenda.set_offers(offers);
    }

    /// Puts an action before its user, ahead of everything else. That is not done if it has no user, or if it is
    /// required and cannot be used in any way.
    pub(crate) fn put_before_user(&mut self, action: ActionId, may_pass: bool) {
        let before = self.state.agenda.offers();
        let mut due = before;
        due.may_pass = may_pass && (due.may_pass || due.actions.is_empty());
        if !due.actions.contains(&action) && due.actions.try_push(action).is_some() {
            return self.fail(format!("more than {} actions would be on offer at once", limits::OFFERS));
        }
        self.state.agenda.set_offers(due);
        let view = self.view();
        let can_be_answered = match view.decision() {
            // A company must be started first, and the action waits for that.
            Decision::Start(..) if !self.state.follows_format_1 => {
                let decision = Decision::FollowUp(action);
                view.decider(decision).is_some() && (may_pass || view.action_offers(decision, action, &mut |_| true))
            }
            _ => (view.acting().is_some() || view.puts_off_offers()) && (may_pass || view.can_use(action)),
        };
        if !can_be_answered {
            self.state.agenda.set_offers(before);
        }
    }

    /// Does what an action does, without its tests.
    pub(crate) fn carry_out_untested(&mut self, action: ActionId, scope: &Scope) {
        self.begin_action(self.state.turn.actor, action, scope);
        let company = scope.get(Var::Company);
        self.state.turn.deeds.push(Deed { kind: MoveKind::Use, using: Some(action), company, ..Deed::default() });
        self.do_effects(Source::Action(action), scope);
    }
}
