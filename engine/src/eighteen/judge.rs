//! The one judge of legality: whose decision it is, and whether a move answers it.

use std::cell::OnceCell;

use crate::core::{PlayerId, Refusal};
use crate::eighteen::breach::{Breach, Verdict, as_company, as_player};
use crate::eighteen::finance::Parcel;
use crate::eighteen::state::Deed;
use crate::eighteen::track::StopMap;
use crate::eighteen::{Action, Move, RouteValue, View};
use crate::formula::{Money, Scope, Thing, Var};
use crate::ids::*;
use crate::vocabulary::{Actor, Holder, MoveKind, Rule};

/// What the game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision {
    /// Nothing: it is over.
    None,
    /// A player is asked to bid on a private, or to keep a card.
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
    /// Any other question that effects `ask`.
    Question(Actor),
}

/// What the test of a legal move has worked out, so that carrying it out need not do so again.
pub(crate) struct Terms {
    pub(crate) cost: Money,
    pub(crate) deed: Option<Deed>,
    pub(crate) stops: StopMap,
    pub(crate) routes: Vec<RouteValue>,
}

/// The test of one move: its variables, and the rules that the title lifts for it.
pub(crate) struct Test<'a> {
    pub(crate) view: View<'a>,
    kind: MoveKind,
    pub(crate) scope: &'a mut Scope,
    pub(crate) using: Option<ActionId>,
    /// Whether its player is bound to sell. One test can be put to many moves of a player, and this is dear.
    pub(crate) must_sell: OnceCell<bool>,
}

impl<'a> Test<'a> {
    pub(crate) fn new(view: View<'a>, kind: MoveKind, scope: &'a mut Scope) -> Self {
        Test { view, kind, using: scope.get(Var::Action), scope, must_sell: OnceCell::new() }
    }

    /// Whether the move's action or one of the title's permits lifts a rule.
    pub(crate) fn lifts(&self, rule: Rule) -> bool {
        let rules = self.view.rules;
        self.using.is_some_and(|using| rules.actions[using].despite.contains(&rule))
            || rules.permits.in_play().any(|(_, permit)| {
                permit.despite.contains(&rule)
                    && permit.on.contains(&self.kind)
                    && permit.when.get(self.view, self.scope)
            })
    }

    pub(crate) fn require(&self, rule: Rule, holds: bool) -> Verdict {
        rule.unless(holds || self.lifts(rule))
    }

    pub(crate) fn within(&self, rule: Rule, amount: i64, limit: i64) -> Verdict {
        self.require(rule, amount <= limit).map_err(|_| Breach::Limit(rule, limit))
    }

    /// Applies the title's own prohibitions.
    pub(crate) fn forbids(&self) -> Verdict {
        let rules = self.view.rules;
        let mut forbids = rules.forbids_on[self.kind as usize].iter();
        forbids
            .find(|&&forbid| rules.forbids[forbid].when.get(self.view, self.scope))
            .map_or(Ok(()), |&forbid| Err(Breach::Forbid(forbid)))
    }

    /// Accepts the move, unless the title prohibits it. It costs `cost`, and the turn remembers it as `deed`.
    pub(crate) fn accept(&self, cost: Money, deed: Option<Deed>) -> Verdict<Terms> {
        self.forbids()?;
        Ok(self.terms(cost, deed))
    }

    /// The kind of move that the turn takes it for, if its action says.
    pub(crate) fn counts_as(&self) -> Option<MoveKind> {
        self.view.rules.actions[self.using?].counts_as
    }

    /// Accepts a move that no title can prohibit.
    pub(crate) fn terms(&self, cost: Money, deed: Option<Deed>) -> Terms {
        let deed = deed.map(|deed| Deed { kind: self.counts_as().unwrap_or(self.kind), using: self.using, ..deed });
        Terms { cost, deed, stops: StopMap::default(), routes: Vec::new() }
    }
}

impl<'a> View<'a> {
    /// Who is to move. Others may still have an action that can be used out of turn.
    pub fn acting(&self) -> Option<Actor> {
        self.decider(self.decision())
    }

    pub(crate) fn decider(&self, decision: Decision) -> Option<Actor> {
        match decision {
            Decision::None => None,
            Decision::Auction(player) | Decision::Start(player, _) => Some(Actor::Player(player)),
            Decision::FollowUp(action) => self.user(action, &self.action_scope(action)),
            Decision::City(_) => Some(self.state.turn.actor),
            Decision::Discard(company) => Some(Actor::Company(company)),
            Decision::Step(_) => self.step_actor(),
            Decision::Question(asked) => Some(asked),
        }
    }

    /// Whether an action is legal, and if not, why.
    pub fn check(&self, action: &Action) -> Result<(), Refusal> {
        self.judge(self.decision(), action, &mut Scope::default())
            .map(drop)
            .map_err(|breach| self.refuse(action, breach))
    }

    /// What a legal action costs whoever makes it, now or when the auction is settled. Otherwise, why it is not legal.
    pub fn cost(&self, action: &Action) -> Result<Money, Refusal> {
        self.judge(self.decision(), action, &mut Scope::default())
            .map(|terms| terms.cost)
            .map_err(|breach| self.refuse(action, breach))
    }

    pub(crate) fn explain(&self, breach: Breach) -> Refusal {
        let mut refusal = breach.explain(self.rules);
        if let Breach::Rule(Rule::WrongStep | Rule::DecideFirst) = breach {
            refusal.message += &self.awaited();
        }
        refusal
    }

    /// What the game is waiting for, as a further sentence of a refusal.
    fn awaited(&self) -> String {
        let (rules, decision) = (self.rules, self.decision());
        let quoted = |words: Vec<&str>| format!("`{}`", words.join("` or `"));
        let actions = |actions: &[ActionId]| Vec::from_iter(actions.iter().map(|&it| rules.actions[it].id.as_str()));
        let what = match decision {
            Decision::None => return String::new(),
            Decision::Step(step) => return format!(" The step is `{}`.", rules.steps[step].id),
            Decision::Start(_, company) => format!("start {}", rules.companies[company].id),
            Decision::City(hex) => format!("choose the city of a station on {}", rules.hexes[hex].id),
            Decision::Discard(_) => "discard a train".into(),
            Decision::FollowUp(_) => format!("answer with {}", quoted(actions(&self.state.agenda.offers().actions))),
            Decision::Auction(_) | Decision::Question(_) => {
                let moves = self.question().into_iter().flat_map(|it| &it.ask.moves).map(|kind| kind.word());
                format!("answer with {}", quoted(moves.chain(actions(self.actions_asked_for())).collect()))
            }
        };
        let who = self.decider(decision).map(|actor| rules.plain_name(Thing::Holder(actor.into())));
        format!(" The game waits for {} to {what}.", who.unwrap_or("somebody".into()))
    }

    /// Tests an action from outside any formula, and reports a formula that fails on the way. `scope` is left with the
    /// variables of the move.
    pub(crate) fn judge(&self, decision: Decision, action: &Action, scope: &mut Scope) -> Verdict<Terms> {
        self.verdict_of(|view| view.test(decision, action, scope))
    }

    fn test(&self, decision: Decision, action: &Action, scope: &mut Scope) -> Verdict<Terms> {
        let by = action.by;
        Rule::GameOver.unless(decision != Decision::None)?;
        Rule::NotInPlay.unless(by.player().is_none_or(|player| player.index() < self.rules.variant.players))?;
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
    pub(crate) fn is_legal(&self, decision: Decision, action: &Action) -> bool {
        self.test(decision, action, &mut Scope::default()).is_ok()
    }

    /// The variables that the test of a built-in move starts from.
    pub(crate) fn scope_of(&self, by: Actor) -> Scope {
        let asked_company = by.company().filter(|&company| self.operating() != Some(company));
        let mut scope = asked_company.map_or_else(|| self.scope(), |company| self.company_scope(company));
        if let Actor::Player(player) = by {
            scope.set(Var::Player, player);
        }
        scope
    }

    /// Whether a built-in move of this kind, by this actor, answers the decision.
    pub(crate) fn admit(&self, decision: Decision, by: Actor, kind: MoveKind) -> Verdict {
        let only = |wanted| Rule::DecideFirst.unless(kind == wanted);
        match decision {
            Decision::None => return Err(Rule::GameOver.into()),
            Decision::Auction(_) | Decision::Question(_) => self.admit_answer(decision, by, kind)?,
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
    pub(crate) fn builder(&self) -> Holder {
        self.state.turn.actor.into()
    }
}

impl Test<'_> {
    /// Tests a move that is of the right kind, and by the right actor.
    pub(crate) fn admitted(&mut self, decision: Decision, action: &Action) -> Verdict<Terms> {
        let by = action.by;
        match action.play {
            Move::EndGame => Ok(self.terms(0, None)),
            Move::Accept | Move::Decline => Err(Rule::WrongStep.into()),
            Move::Pass => self.pass(decision),
            Move::Bid { private, price } => self.bid(as_player(by)?, private, price),
            Move::Keep { card } => self.keep(as_player(by)?, card),
            Move::Start { company, cell } => self.start(as_player(by)?, company, cell),
            Move::Buy { company, source } | Move::BuyOdd { company, source, .. } => {
                self.buy(as_player(by)?, company, source, Parcel::of(&action.play))
            }
            Move::Sell { company, .. } | Move::SellOdd { company, .. } => {
                self.sell(as_player(by)?, company, Parcel::of(&action.play))
            }
            Move::Protect { company } => as_player(by).and_then(|_| self.protect(company)),
            Move::BuyPrivate { private, price } => self.buy_private(by, private, price),
            Move::Lay { hex, tile, rotation, .. } => self.lay(hex, tile, rotation),
            Move::Station { hex, stop, .. } => self.station(decision, hex, stop),
            Move::Run { ref routes } => self.run(as_company(by)?, routes),
            Move::Dividend { dividend } => as_company(by).and_then(|_| self.dividend(dividend)),
            Move::BuyTrain { train, source, price, trade_in } => {
                self.buy_train(as_company(by)?, train, source, price, trade_in)
            }
            Move::Discard { train } => self.discard(as_company(by)?, train),
            Move::Bankrupt => self.bankrupt(by),
            Move::Use { .. } => self.plain_action(by),
        }
    }
}
