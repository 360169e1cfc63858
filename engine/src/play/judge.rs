//! The one judge of legality: whose decision it is, and whether a move answers it.

use std::cell::OnceCell;

use super::RouteValue;
use crate::board::StopMap;
use crate::formula::{Money, Scope, Var};
use crate::ids::*;
use crate::model::Step;
use crate::refusal::{Breach, Verdict};
use crate::state::Deed;
use crate::{Action, Actor, Holder, Move, MoveKind, PlayerId, Refusal, Round, Rule, View};

/// What the game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision {
    /// Nothing: it is over.
    None,
    /// A player's turn in the auction.
    Auction(PlayerId),
    /// A player must start a company that came with a private.
    Start(PlayerId, CompanyId),
    /// An action that an effect has offered, or the first of several.
    FollowUp(ActionId),
    /// The operating company must choose the city of a station in this hex.
    City(HexId),
    /// A company that is over the train limit must discard. If there are several, any may go first.
    Discard(CompanyId),
    /// A step of a turn.
    Step(StepId),
}

/// What the test of a legal move has worked out, so that carrying it out need not do so again.
pub(super) struct Terms {
    pub(super) cost: Money,
    pub(super) deed: Option<Deed>,
    pub(super) stops: StopMap,
    pub(super) routes: Vec<RouteValue>,
}

/// The test of one move: its variables, and the rules that the title lifts for it.
pub(super) struct Test<'a> {
    pub(super) view: View<'a>,
    kind: MoveKind,
    pub(super) scope: &'a mut Scope,
    pub(super) using: Option<ActionId>,
    /// Whether its player is bound to sell. One test can be put to many moves of a player, and this is dear.
    pub(super) must_sell: OnceCell<bool>,
}

impl<'a> Test<'a> {
    pub(super) fn new(view: View<'a>, kind: MoveKind, scope: &'a mut Scope) -> Self {
        Test { view, kind, using: scope.get(Var::Action), scope, must_sell: OnceCell::new() }
    }

    /// Whether the move's action or one of the title's permits lifts a rule.
    pub(super) fn lifts(&self, rule: Rule) -> bool {
        let rules = self.view.rules;
        self.using.is_some_and(|using| rules.actions[using].despite.contains(&rule))
            || rules.permits.in_play().any(|(_, permit)| {
                permit.despite.contains(&rule)
                    && permit.on.contains(&self.kind)
                    && permit.when.get(self.view, self.scope)
            })
    }

    pub(super) fn require(&self, rule: Rule, holds: bool) -> Verdict {
        rule.unless(holds || self.lifts(rule))
    }

    pub(super) fn within(&self, rule: Rule, amount: i64, limit: i64) -> Verdict {
        self.require(rule, amount <= limit).map_err(|_| Breach::Limit(rule, limit))
    }

    /// Applies the title's own prohibitions.
    pub(super) fn forbids(&self) -> Verdict {
        let rules = self.view.rules;
        let mut forbids = rules.forbids_on[self.kind as usize].iter();
        forbids
            .find(|&&forbid| rules.forbids[forbid].when.get(self.view, self.scope))
            .map_or(Ok(()), |&forbid| Err(Breach::Forbid(forbid)))
    }

    /// Ends the test with the prohibitions. The move costs `cost`, and the turn remembers it as `deed`.
    pub(super) fn pass(&self, cost: Money, deed: Option<Deed>) -> Verdict<Terms> {
        self.forbids()?;
        Ok(self.terms(cost, deed))
    }

    /// Ends the test of a move that no title can prohibit.
    pub(super) fn terms(&self, cost: Money, deed: Option<Deed>) -> Terms {
        let deed = deed.map(|deed| Deed { kind: self.kind, using: self.using, ..deed });
        Terms { cost, deed, stops: StopMap::default(), routes: Vec::new() }
    }
}

impl<'a> View<'a> {
    /// What the game is waiting for.
    pub fn decision(&self) -> Decision {
        let state = self.state;
        if state.round == Round::Over {
            Decision::None
        } else if let Some((player, company)) = state.to_start {
            Decision::Start(player, company)
        } else if state.round == Round::Auction {
            Decision::Auction(self.bidder())
        } else if let Some(&action) = state.follow_up.actions.first() {
            Decision::FollowUp(action)
        } else if let Some(station) = self.station_without_city() {
            Decision::City(station.hex)
        } else if let Some(company) = state.crowded.then(|| self.must_discard().next()).flatten() {
            Decision::Discard(company)
        } else {
            self.step().map_or(Decision::None, Decision::Step)
        }
    }

    /// Who is to move. Others may still have an action that can be used out of turn.
    pub fn acting(&self) -> Option<Actor> {
        self.decider(self.decision())
    }

    pub(super) fn decider(&self, decision: Decision) -> Option<Actor> {
        match decision {
            Decision::None => None,
            Decision::Auction(player) | Decision::Start(player, _) => Some(Actor::Player(player)),
            Decision::FollowUp(action) => self.user(action, &self.action_scope(action)),
            Decision::City(_) => Some(self.state.turn.actor),
            Decision::Discard(company) => Some(Actor::Company(company)),
            Decision::Step(_) => self.step_actor(),
        }
    }

    /// Whether 18xx.games stops here to ask, as far as the title's `asked` says.
    #[doc(hidden)]
    pub fn is_asked(&self) -> bool {
        let Decision::Step(step) = self.decision() else { return true };
        match &self.rules.steps[step] {
            Step { asked: Some(asked), .. } => asked.get(*self, &self.scope()),
            Step { allows, .. } => allows.iter().any(|&kind| self.can(kind)),
        }
    }

    /// Whether a legal action may be part of an exported game, as far as the title's `exports_only` prohibitions say.
    #[doc(hidden)]
    pub fn check_for_export(&self, action: &Action) -> Result<(), Refusal> {
        for (id, forbid) in self.rules.forbids.in_play() {
            if forbid.exports_only && forbid.on.contains(&action.play.kind()) {
                let mut scope = Scope::default();
                self.judge(self.decision(), action, &mut scope).map_err(|breach| self.explain(breach))?;
                let holds = forbid.when.get(*self, &scope);
                let breach = self.state.fault.take().map(Breach::from).or(holds.then_some(Breach::Forbid(id)));
                breach.map_or(Ok(()), |breach| Err(self.explain(breach)))?;
            }
        }
        Ok(())
    }

    /// Whether an action is legal, and if not, why.
    pub fn check(&self, action: &Action) -> Result<(), Refusal> {
        self.judge(self.decision(), action, &mut Scope::default()).map(drop).map_err(|breach| self.explain(breach))
    }

    /// What a legal action costs whoever makes it, now or when the auction is settled. Otherwise, why it is not legal.
    pub fn cost(&self, action: &Action) -> Result<Money, Refusal> {
        self.judge(self.decision(), action, &mut Scope::default())
            .map(|terms| terms.cost)
            .map_err(|breach| self.explain(breach))
    }

    pub(super) fn explain(&self, breach: Breach) -> Refusal {
        let mut refusal = breach.explain(self.rules);
        if let (Breach::Rule(Rule::WrongStep), Decision::Step(step)) = (breach, self.decision()) {
            refusal.message += &format!(" The step is `{}`.", self.rules.steps[step].id);
        }
        refusal
    }

    /// Tests an action from outside any formula, and reports a formula that fails on the way. `scope` is left with the
    /// variables of the move.
    pub(super) fn judge(&self, decision: Decision, action: &Action, scope: &mut Scope) -> Verdict<Terms> {
        self.state.fault.take();
        let verdict = self.test(decision, action, scope);
        self.state.fault.take().map_or(verdict, |rule| Err(rule.into()))
    }

    fn test(&self, decision: Decision, action: &Action, scope: &mut Scope) -> Verdict<Terms> {
        let by = action.by;
        Rule::GameOver.unless(decision != Decision::None)?;
        Rule::NotInPlay.unless(!matches!(by, Actor::Player(player) if player.index() >= self.rules.variant.players))?;
        if let Some(using) = action.play.using() {
            *scope = self.admit_action(decision, by, using, &action.play)?;
        } else {
            if !matches!(action.play, Move::EndGame) {
                self.admit(decision, by, action.play.kind())?;
            }
            *scope = self.scope_of(by);
        }
        let terms = Test::new(*self, action.play.kind(), scope).admitted(decision, action)?;
        match action.play.using() {
            Some(using) => self.check_outcome(decision, action, using, &terms, scope).map(|()| terms),
            None => Ok(terms),
        }
    }

    /// Whether an action is legal. A formula that fails on the way is left for the caller to find.
    pub(super) fn is_legal(&self, decision: Decision, action: &Action) -> bool {
        self.test(decision, action, &mut Scope::default()).is_ok()
    }

    /// The variables that the test of a built-in move starts from.
    pub(super) fn scope_of(&self, by: Actor) -> Scope {
        let mut scope = self.scope();
        if let Actor::Player(player) = by {
            scope.set(Var::Player, player);
        }
        scope
    }

    /// Whether a built-in move of this kind, by this actor, answers the decision.
    pub(super) fn admit(&self, decision: Decision, by: Actor, kind: MoveKind) -> Verdict {
        let only = |wanted| Rule::DecideFirst.unless(kind == wanted);
        match decision {
            Decision::None => return Err(Rule::GameOver.into()),
            Decision::Auction(_) => {
                let takes = if self.is_draft() { MoveKind::Keep } else { MoveKind::Bid };
                Rule::WrongStep.unless(kind == takes || kind == MoveKind::Pass)?;
            }
            Decision::Start(..) => only(MoveKind::Start)?,
            Decision::FollowUp(_) => only(MoveKind::Pass)?,
            Decision::City(_) => only(MoveKind::Station)?,
            Decision::Discard(_) => {
                only(MoveKind::Discard)?;
                return Rule::NotYourTurn.unless(self.must_discard().any(|company| by == Actor::Company(company)));
            }
            Decision::Step(step) => {
                let step = &self.rules.steps[step];
                let actor = match self.step_actor() {
                    Some(Actor::Company(company)) if kind == MoveKind::Sell => {
                        self.president(company).map(Actor::Player)
                    }
                    actor => actor,
                };
                Rule::NotYourTurn.unless(actor == Some(by))?;
                return Rule::WrongStep
                    .unless(kind == MoveKind::Pass || step.allows.contains(&kind) || step.also.contains(&kind));
            }
        }
        Rule::NotYourTurn.unless(self.decider(decision) == Some(by))
    }

    /// The company or player that pays for a lay or a station: the operating company, if there is one.
    pub(super) fn builder(&self) -> Holder {
        self.state.turn.actor.into()
    }
}

impl Test<'_> {
    /// Tests a move that is of the right kind, and by the right actor.
    pub(super) fn admitted(&mut self, decision: Decision, action: &Action) -> Verdict<Terms> {
        let by = action.by;
        match (by, &action.play) {
            (_, Move::EndGame) => Ok(self.terms(0, None)),
            (_, Move::Accept | Move::Decline) => Err(Rule::WrongStep.into()),
            (_, Move::Pass) => self.passing(decision),
            (Actor::Player(player), &Move::Bid { private, price }) => self.bid(player, private, price),
            (Actor::Player(player), &Move::Keep { card }) => self.keep(player, card),
            (Actor::Player(player), &Move::Start { company, cell }) => self.start(player, company, cell),
            (Actor::Player(player), &Move::Buy { company, source }) => self.buy(player, company, source),
            (Actor::Player(player), &Move::Sell { company, shares }) => self.sell(player, company, shares),
            (Actor::Player(_), &Move::Protect { company }) => self.protect(company),
            (_, &Move::BuyPrivate { private, price }) => self.buy_private(by, private, price),
            (_, &Move::Lay { hex, tile, rotation, .. }) => self.lay(hex, tile, rotation),
            (_, &Move::Station { hex, stop, .. }) => self.station(decision, hex, stop),
            (Actor::Company(company), Move::Run { routes }) => self.run(company, routes),
            (Actor::Company(_), &Move::Dividend { dividend }) => self.dividend(dividend),
            (Actor::Company(company), &Move::BuyTrain { train, source, price, trade_in }) => {
                self.buy_train(company, train, source, price, trade_in)
            }
            (Actor::Company(company), &Move::Discard { train }) => self.discard(company, train),
            (Actor::Company(company), Move::Bankrupt) => self.bankrupt(company),
            (_, Move::Use { .. }) => self.plain_action(by),
            _ => Err(Rule::WrongStep.into()),
        }
    }

    fn passing(&self, decision: Decision) -> Verdict<Terms> {
        let view = self.view;
        match decision {
            Decision::FollowUp(_) => Rule::CannotPass.unless(view.state.follow_up.may_pass)?,
            Decision::Auction(_) => self.passing_in_draft()?,
            Decision::Step(step) => {
                let step = &view.rules.steps[step];
                let allows = |kind| step.allows.contains(&kind);
                Rule::CannotPass.unless(step.may_pass.get(view, self.scope))?;
                match view.state.turn.actor {
                    Actor::Player(player) if allows(MoveKind::Sell) => self.not_bound_to_sell(player)?,
                    Actor::Player(_) => {}
                    Actor::Company(company) => {
                        Rule::CannotPass.unless(!(allows(MoveKind::Run) && view.has_run_to_make(company)))?;
                        Rule::CannotPass.unless(!(allows(MoveKind::Dividend) && view.state.turn.revenue > 0))?;
                        Rule::MustBuyTrain.unless(!view.must_buy_train(company))?;
                    }
                }
            }
            _ => {}
        }
        self.pass(0, None)
    }
}
