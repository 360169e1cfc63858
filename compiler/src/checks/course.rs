//! The course of a game always comes to a question: no procedure needs itself, and every loop asks somebody.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use railspec_engine::formula::{Formula, Scalar, Type};
use railspec_engine::model::{Effect, Id, Kind, Title, Verb};
use railspec_engine::{ActionId, ProcedureId, Round, RoundId};

use super::Check;
use crate::formula::{Node, Tree};
use crate::report::{Code, list};

lesson! {
    /// Play must come to a question. So a `repeat` holds an `ask`, a procedure never comes back to itself, and rounds
    /// that follow one another in a circle include one that has `actors` or an `ask`. To do something for each of
    /// several, use `each`.
    Endless,
    bad "trigger gifts { on game_start; do { repeat until bank.broken { pay priority 1 } } }",
    good "trigger gifts { on game_start; do { each player in players { pay player 1 } } }",
}

/// A list of effects, with the row and the field that have it.
type Script<'t> = ((Kind, usize), &'static str, &'t [Effect]);

/// Every list of effects that is in play.
pub(super) fn scripts(title: &Title) -> Vec<Script<'_>> {
    fn script<'t, I: Id>(id: I, field: &'static str, effects: &'t [Effect]) -> Script<'t> {
        ((I::KIND, id.index()), field, effects)
    }
    let triggers = title.triggers.in_play().map(|(id, it)| script(id, "do", &it.effects));
    let actions = title.actions.in_play().map(|(id, it)| script(id, "do", &it.effects));
    let procedures = title.procedures.in_play().map(|(id, it)| script(id, "do", &it.effects));
    let extra_turns = title.extra_turns.in_play().map(|(id, it)| script(id, "do", &it.effects));
    let rounds =
        title.rounds.in_play().flat_map(|(id, it)| [script(id, "do", &it.effects), script(id, "at_end", &it.at_end)]);
    triggers.chain(actions).chain(procedures).chain(extra_turns).chain(rounds).collect()
}

/// The first argument of each use of a built-in effect, where that is the same in every game.
pub(super) fn fixed_arguments<T: Scalar>(title: &Title, verb: Verb) -> Vec<Option<T>> {
    let effects = scripts(title).into_iter().flat_map(|(.., effects)| Effect::all_in(effects));
    let argument = |effect: &Effect| match effect {
        Effect::Do { verb: its, arguments } if *its == verb => {
            Some(arguments.first()?.constant().and_then(T::from_value))
        }
        _ => None,
    };
    effects.filter_map(argument).collect()
}

/// A procedure or an action.
type Callee = (Kind, usize);

/// The procedures and actions whose effects some effects set off directly.
fn callees(effects: &[Effect]) -> Vec<Callee> {
    let of = |effect: &Effect| match effect {
        Effect::Call { procedure, .. } => vec![(Kind::Procedure, procedure.index())],
        Effect::Ask(ask) => ask.actions.iter().map(|action| (Kind::Action, action.index())).collect(),
        Effect::Do { verb: Verb::CarryOut, arguments } => {
            Vec::from_iter(arguments[0].constant().and_then(ActionId::from_value).map(|it| (Kind::Action, it.index())))
        }
        _ => Vec::new(),
    };
    Effect::all_in(effects).into_iter().flat_map(of).collect()
}

fn effects_of(title: &Title, (kind, index): Callee) -> &[Effect] {
    if kind == Kind::Procedure {
        &title.procedures[ProcedureId::at(index)].effects
    } else {
        &title.actions[ActionId::at(index)].effects
    }
}

/// All that can be reached from some starting points, they included.
fn reached<T: Copy + Eq + std::hash::Hash>(mut waiting: Vec<T>, next: impl Fn(T) -> Vec<T>) -> HashSet<T> {
    let mut seen = HashSet::default();
    while let Some(one) = waiting.pop() {
        if seen.insert(one) {
            waiting.extend(next(one));
        }
    }
    seen
}

struct Calls<'t> {
    title: &'t Title,
    direct: HashMap<Callee, Vec<Callee>>,
}

impl Calls<'_> {
    fn set_off_by(&self, effects: &[Effect]) -> HashSet<Callee> {
        reached(callees(effects), |callee| self.direct.get(&callee).cloned().unwrap_or_default())
    }

    fn may_ask(&self, effects: &[Effect]) -> bool {
        has_ask(effects) || self.set_off_by(effects).into_iter().any(|callee| has_ask(effects_of(self.title, callee)))
    }
}

fn has_ask(effects: &[Effect]) -> bool {
    Effect::all_in(effects).into_iter().any(|effect| matches!(effect, Effect::Ask(_)))
}

pub(super) fn check(check: &mut Check, title: &Title, trees: &[Arc<Tree>]) {
    let scripts = scripts(title);
    let calls = Calls { title, direct: scripts.iter().map(|&(row, _, effects)| (row, callees(effects))).collect() };
    for &(row @ (kind, index), field, effects) in &scripts {
        let place = check.place(Some(row), field);
        let name = format!("{} `{}`", kind.word(), check.id(kind, index));
        let could_nest = kind == Kind::Procedure || (kind == Kind::Action && has_ask(effects));
        if could_nest && calls.set_off_by(effects).contains(&row) {
            let help = "to ask again and again, use `repeat until TEST { … }`";
            return check.report(Code::Endless, place, format!("{name} comes back to itself"), help);
        }
        let is_silent = |effect: &&Effect| matches!(effect, Effect::Repeat { body, .. } if !calls.may_ask(body));
        if let Some(Effect::Repeat { until, .. }) = Effect::all_in(effects).into_iter().find(is_silent) {
            let message = format!("`repeat until {}` in {name} asks nobody", until.text());
            return check.report(Code::Endless, place, message, "put an `ask` in it, or go through a list with `each`");
        }
    }
    let is_silent = |&id: &RoundId| {
        let round = &title.rounds[id];
        let has_turns = round
            .actors
            .serial()
            .is_some_and(|serial| !matches!(&trees[serial].node, Node::List(none) if none.is_empty()));
        round.kind != Round::Over && !has_turns && !calls.may_ask(&round.effects) && !calls.may_ask(&round.at_end)
    };
    let silent: Vec<_> = title.rounds.in_play().map(|(id, _)| id).filter(is_silent).collect();
    let silent_after = |id| successors(title, trees, id).into_iter().filter(|next| silent.contains(next)).collect();
    for &id in &silent {
        let circle = reached(silent_after(id), silent_after);
        if circle.contains(&id) {
            let names: Vec<_> = silent
                .iter()
                .filter(|it| circle.contains(it))
                .map(|&it| format!("`{}`", title.rounds[it].id))
                .collect();
            let message = format!("play can go round {} for ever, and asks nobody there", list(&names, "and"));
            return check.report(
                Code::Endless,
                check.field(id, "next"),
                message,
                "give a round `actors` or an `ask`, or another `next`",
            );
        }
    }
}

/// The rounds that a round's `next` could give.
fn successors(title: &Title, trees: &[Arc<Tree>], round: RoundId) -> Vec<RoundId> {
    let mut found = Vec::new();
    let mut waiting: Vec<&Node> = Vec::new();
    let mut defines = HashSet::default();
    let open = |formula: Formula<Option<RoundId>>, found: &mut Vec<RoundId>| {
        found.extend(formula.constant().and_then(RoundId::from_value));
        formula.serial().map(|serial| &trees[serial].node)
    };
    waiting.extend(open(title.rounds[round].next.clone(), &mut found));
    while let Some(node) = waiting.pop() {
        match node {
            Node::Constant(value, Type::Row(Kind::Round)) => found.extend(RoundId::from_value(*value)),
            Node::Word(word, _) if word.name == "round" => found.push(round),
            Node::If(parts) => waiting.extend(&parts[1..]),
            Node::Let { body, .. } | Node::With(_, _, body) => waiting.push(body),
            Node::Define(define) if defines.insert(*define) => {
                waiting.extend(open(title.defines[*define].value.clone().cast(), &mut found));
            }
            other => waiting.extend(other.children()),
        }
    }
    found
}
