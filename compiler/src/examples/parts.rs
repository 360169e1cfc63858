//! What a figure that came out wrong is made of.

use railspec_engine::Route;
use railspec_engine::formula::{Context, Program, Type, Value};
use railspec_engine::model::{Id, Kind, Moment, Trigger};

use super::ledger::describe;
use super::{AnyGame, Figure};
use crate::formula::{Fold, Node, Tree};
use crate::report::list;

/// More rules than this are not named, and a list with more members than this is not spelt out.
const MAX_RULES: usize = 4;
const MAX_LISTED: usize = 40;

/// The title's rules about runs that have not applied, though trains have run.
pub(super) fn idle_rules(game: &AnyGame, routes: &[Route]) -> Option<String> {
    let game = game.eighteen().filter(|_| !routes.is_empty())?;
    let bonuses = game.rules().bonuses.in_play().map(|(id, it)| (Kind::Bonus, id.index(), &it.id));
    let is_about_runs = |it: &Trigger| it.on == Moment::TrainsRan || it.when.text().contains("routes");
    let triggers = game.rules().triggers.in_play().filter(|(_, it)| is_about_runs(it));
    let rules = bonuses.chain(triggers.map(|(id, it)| (Kind::Trigger, id.index(), &it.id)));
    let idle = rules.filter(|&(kind, index, _)| !game.log().iter().any(|event| event.rule() == Some((kind, index))));
    let idle: Vec<_> = idle.map(|(kind, _, id)| format!("the {} `{id}`", kind.word())).collect();
    (1..=MAX_RULES).contains(&idle.len()).then(|| format!("not once in this example did {} apply", list(&idle, "or")))
}

/// The members of the outermost list of a formula, with what each adds.
pub(super) fn parts_of(game: &AnyGame, routes: &[Route], figure: &Figure) -> Option<String> {
    Parts { game, routes }.within(&figure.tree.node)
}

struct Parts<'a> {
    game: &'a AnyGame,
    routes: &'a [Route],
}

impl Parts<'_> {
    fn run<T>(&self, node: Node, work: impl FnOnce(&Tree, &Context) -> T) -> T {
        let tree = Tree { node, ty: Type::Number, list: false, serial: 0, purpose: String::new() };
        self.game.with(self.routes, |context| work(&tree, context))
    }

    fn members(&self, list: &Node) -> Vec<Value> {
        self.run(list.clone(), |tree, context| tree.list(context).to_vec())
    }

    fn within(&self, node: &Node) -> Option<String> {
        match node {
            Node::Fold { fold: Fold::Any, .. } => None,
            Node::Fold { fold, list, depth, body } => {
                let valued = |member| {
                    let node = Node::Let { depth: *depth, value: Node::number(member).into(), body: body.clone() };
                    (member, self.run(node, |tree, context| tree.value(context)))
                };
                let members = self.members(list).into_iter().map(valued);
                match fold {
                    Fold::All => {
                        self.spell_out("it is not so for", list, members.filter(|it| it.1 == 0).map(|it| (it.0, None)))
                    }
                    _ => self.spell_out("its parts are", list, members.map(|it| (it.0, Some(it.1)))),
                }
            }
            Node::Count(list) => self.spell_out("it counts", list, self.members(list).into_iter().map(|it| (it, None))),
            // What is inside these may need a value that only they give.
            Node::With(..) | Node::Let { .. } | Node::Filter { .. } | Node::Sorted { .. } => None,
            _ => node.children().into_iter().find_map(|child| self.within(child)),
        }
    }

    fn spell_out(
        &self,
        lead: &str,
        list: &Node,
        members: impl Iterator<Item = (Value, Option<Value>)>,
    ) -> Option<String> {
        let ty = element_type(list)?;
        let part = |(member, value): (Value, Option<Value>)| {
            let value = value.filter(|_| ty != Type::Number);
            let value = value.map(|value| format!(": {}", describe(self.game, Type::Number, &[value])));
            describe(self.game, ty, &[member]) + &value.unwrap_or_default()
        };
        let parts: Vec<_> = members.map(part).collect();
        (1..=MAX_LISTED).contains(&parts.len()).then(|| format!("{lead} {}", parts.join(", ")))
    }
}

/// The type of a list's members, where its node shows it.
fn element_type(list: &Node) -> Option<Type> {
    match list {
        Node::Word(word, _) => Some(word.result),
        Node::Constant(_, ty) => Some(*ty),
        Node::List(items) | Node::Join(items) => element_type(items.first()?),
        Node::Filter { list, .. } | Node::Sorted { list, .. } => element_type(list),
        _ => None,
    }
}
