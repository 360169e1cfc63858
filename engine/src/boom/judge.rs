//! The one judge of legality, and the list of legal actions that it gives.

use super::play::Play;
use super::view::scope_of;
use super::{Action, Move, Offer, Rules, Stage, View};
use crate::core::{PlayerId, Refusal};
use crate::formula::{Evaluation, Fault, Scope, Thing, Value, Var};
use crate::ids::*;
use crate::model::{Activity, Choice, Row};
use crate::vocabulary::{Actor, Rule};

/// A refusal before it is put into words.
#[derive(Clone, Copy, Debug)]
pub(super) enum Breach {
    Rule(Rule),
    Forbid(ForbidId),
    Short { rule: Rule, resource: ResourceId, needed: Value, held: Value },
}

pub(super) type Verdict<T = ()> = Result<T, Breach>;

pub(super) fn require(holds: bool, rule: Rule) -> Verdict {
    if holds { Ok(()) } else { Err(Breach::Rule(rule)) }
}

impl Breach {
    pub(super) fn explain(self, rules: &Rules) -> Refusal {
        match self {
            Breach::Rule(rule) => rule.into(),
            Breach::Forbid(forbid) => {
                rules.forbids[forbid].refusal(rules.notes.wording(Row::Forbid(forbid), "when", Some(rules.variant())))
            }
            Breach::Short { rule, resource, needed, held } => {
                let resource = &rules.resources[resource].id;
                Refusal::new(
                    rule.word(),
                    format!("{} It takes {needed} {resource}, and he has {held}.", rule.sentence()),
                )
            }
        }
    }
}

impl View<'_> {
    /// Whether an action is legal, and if not, why.
    pub fn check(&self, action: &Action) -> Result<(), Refusal> {
        self.judge(action).map_err(|breach| breach.explain(self.rules))
    }

    /// Every legal action: the pass first if there is one, and free actions last.
    pub fn legal_actions(&self) -> Vec<Offer> {
        self.legal().map(|action| Offer { action, bounds: None }).collect()
    }

    /// The pass of whoever is to move, if he can do nothing else, not even a free action.
    pub fn forced_pass(&self) -> Option<Action> {
        let mut legal = self.legal();
        legal.next().filter(|first| first.play == Move::Pass && legal.next().is_none())
    }

    pub(super) fn legal(&self) -> impl Iterator<Item = Action> {
        let actions = self.acting().into_iter().flat_map(|by| self.candidates(by).into_iter().map(move |it| it.by(by)));
        actions.filter(|action| self.judge(action).is_ok())
    }

    /// Tests a move, and then tries it on a copy, since only that shows whether its effects can be paid for.
    pub(super) fn judge(&self, action: &Action) -> Verdict {
        let (player, scope) = self.test(action)?;
        Play::new(self.rules, &mut self.state.clone(), &mut Vec::new()).carry_out(player, &action.play, &scope)
    }

    /// Gives the player, and the variables of the move. A formula that fails on the way refuses it.
    pub(super) fn test(&self, action: &Action) -> Verdict<(PlayerId, Scope)> {
        let player = self.acting().ok_or(Breach::Rule(Rule::GameOver))?;
        require(action.by == Actor::Player(player), Rule::NotYourTurn)?;
        let fault = Fault::default();
        let view = View { evaluation: Evaluation::new(&fault, 0), ..*self };
        let verdict =
            view.test_move(player, &action.play).and_then(|scope| view.test_prohibitions(&action.play, scope));
        match fault.get() {
            Some(rule) => Err(Breach::Rule(rule)),
            None => Ok((player, verdict?)),
        }
    }

    fn test_prohibitions(&self, play: &Move, scope: Scope) -> Verdict<Scope> {
        let mut forbids = self.rules.forbids_on[play.kind() as usize].iter();
        let broken = forbids.find(|&&forbid| self.rules.forbids[forbid].when.get(*self, &scope));
        broken.map_or(Ok(scope), |&forbid| Err(Breach::Forbid(forbid)))
    }

    fn test_move(&self, player: PlayerId, play: &Move) -> Verdict<Scope> {
        let (scope, due) = (scope_of(player), self.state.due.first().map(|&(_, action)| action));
        require(due.is_none_or(|due| matches!(*play, Move::Use { action, .. } if action == due)), Rule::DecideFirst)?;
        let during = |activity| require(self.activity() == Some(activity), Rule::WrongStep);
        match *play {
            Move::Pass => require(self.may_pass(player), Rule::CannotPass).map(|()| scope),
            Move::Bid { price } => self.test_bid(player, price).map(|()| scope.with(Var::Price, price)),
            Move::ChooseRow { deck, row } => {
                during(Activity::TakeCards).and_then(|()| self.test_row(player, deck, row)).map(|()| scope)
            }
            Move::Take { card } => {
                during(Activity::TakeCards)?;
                self.test_take(player, card).map(|()| scope.with(Var::Card, card))
            }
            Move::Station { hex } => {
                during(Activity::Build)?;
                self.test_station(player, hex).map(|()| scope.with(Var::Hex, hex))
            }
            Move::Lay { hex } => {
                during(Activity::Build)?;
                self.test_lay(player, hex).map(|()| scope.with(Var::Hex, hex))
            }
            Move::Load { card, ref tiles } => {
                during(Activity::Operate)?;
                self.test_load(player, card, tiles).map(|()| scope.with(Var::Card, card))
            }
            Move::Run { card } => {
                during(Activity::Operate)?;
                self.test_run(player, card).map(|()| scope.with(Var::Card, card))
            }
            Move::Activate { card } => self.test_activation(player, card).map(|()| scope.with(Var::Card, card)),
            Move::Use { action, ref choices } => self.test_use(scope, action, choices),
        }
    }

    /// A player cannot pass while he has something compulsory that he can do.
    fn may_pass(&self, player: PlayerId) -> bool {
        let compulsory = match self.activity() {
            Some(Activity::TakeCards) => self.compulsory_takes(player),
            Some(Activity::Build) => self.marked().map(|hex| Move::Station { hex }).collect(),
            _ => Vec::new(),
        };
        !compulsory.into_iter().any(|play| self.judge(&play.by(player)).is_ok())
    }

    pub(super) fn afford(&self, player: PlayerId, resource: ResourceId, needed: Value, rule: Rule) -> Verdict {
        let held = self.holds(player, resource);
        if needed <= held { Ok(()) } else { Err(Breach::Short { rule, resource, needed, held }) }
    }

    fn test_use(&self, scope: Scope, id: ActionId, chosen: &[Thing]) -> Verdict<Scope> {
        let (action, mut scope) = (&self.rules.actions[id], scope.with(Var::Action, id));
        require(action.in_play, Rule::NotInPlay)?;
        let is_open = action.free || !self.state.due.is_empty();
        require(is_open && chosen.len() == action.choose.len(), Rule::ActionUnavailable)?;
        for (choice, &thing) in action.choose.iter().zip(chosen) {
            require(self.options(choice, &scope).any(|option| option == thing), Rule::ActionUnavailable)?;
            scope = scope.with_slot(choice.slot, thing.value());
        }
        require(action.when.get(*self, &scope), Rule::ActionUnavailable).map(|()| scope)
    }

    fn options(&self, choice: &Choice, scope: &Scope) -> impl Iterator<Item = Thing> + use<> {
        let sort = choice.sort;
        choice.from.raw_list(*self, scope).into_iter().filter_map(move |value| sort.thing(value))
    }

    /// Every move that is worth testing.
    fn candidates(&self, player: PlayerId) -> Vec<Move> {
        let mut moves = Vec::new();
        let uses = |action, moves: &mut Vec<Move>| {
            self.uses(action, &scope_of(player).with(Var::Action, action), &mut Vec::new(), moves)
        };
        if let Some(&(_, action)) = self.state.due.first() {
            uses(action, &mut moves);
            return moves;
        }
        moves.push(Move::Pass);
        match self.activity() {
            None if self.state.stage == Stage::Bidding => {
                moves.extend(self.rules.settings.bid_spaces.iter().map(|&price| Move::Bid { price }))
            }
            Some(Activity::TakeCards) => moves.extend(self.open_decks().flat_map(|deck| self.takes(player, deck))),
            Some(Activity::Build) => moves.extend(self.builds(player)),
            Some(Activity::Operate) => moves.extend(self.operations(player)),
            Some(Activity::Claim) | None => {}
        }
        moves.extend(self.hand(player).filter(|&card| self.is_activated(card)).map(|card| Move::Activate { card }));
        self.rules.actions.in_play().filter(|(_, action)| action.free).for_each(|(action, _)| uses(action, &mut moves));
        moves
    }

    /// Adds each way of making an action's remaining choices under which its condition holds.
    fn uses(&self, action: ActionId, scope: &Scope, chosen: &mut Vec<Thing>, moves: &mut Vec<Move>) {
        let declared = &self.rules.actions[action];
        let Some(choice) = declared.choose.get(chosen.len()) else {
            return moves
                .extend(declared.when.get(*self, scope).then(|| Move::Use { action, choices: chosen.clone() }));
        };
        let mut seen = Vec::new();
        for thing in self.options(choice, scope) {
            if !seen.contains(&thing) {
                seen.push(thing);
                chosen.push(thing);
                self.uses(action, &scope.with_slot(choice.slot, thing.value()), chosen, moves);
                chosen.pop();
            }
        }
    }
}
