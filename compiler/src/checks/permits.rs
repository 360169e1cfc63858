//! Which hexes and tiles a permit can ever be for.
//!
//! Its condition is split at `and`, `or` and `not`. A part that asks only about what is printed is worked out, and one
//! that depends on the game so far is taken to go whichever way lets the permit hold.

use std::sync::Arc;

use railspec_engine::formula::{Formula, Scalar, Type, Var};

use super::Game;
use crate::formula::{Node, Tree};

/// The words whose answers never change in a game, by what they are asked of.
const PRINTED: [(Var, &[&str]); 3] = [
    (Var::Tile, &[".color", ".cities", ".towns", ".slots", ".exits"]),
    (Var::Hex, &[".barrier", ".has_name", ".borders"]),
    (Var::Company, &[".home", ".destination"]),
];

/// The candidates for which a condition can hold, with `var` standing for each.
pub(super) fn admitted<T: Scalar + Copy>(game: &Game, when: &Formula<bool>, var: Var, candidates: &[T]) -> Vec<T> {
    let can_hold = match when.serial() {
        Some(serial) => can_be(game, &game.trees[serial].node, true, var, candidates),
        None => vec![when.constant() != Some(0); candidates.len()],
    };
    candidates.iter().zip(can_hold).filter_map(|(&candidate, holds)| holds.then_some(candidate)).collect()
}

/// For each candidate, whether a test can come out as `wanted`.
fn can_be<T: Scalar + Copy>(game: &Game, test: &Node, wanted: bool, var: Var, candidates: &[T]) -> Vec<bool> {
    let part = |test, wanted| can_be(game, test, wanted, var, candidates);
    match test {
        Node::Not(inner) => part(inner, !wanted),
        Node::And(a, b) | Node::Or(a, b) => {
            let needs_both = matches!(test, Node::And(..)) == wanted;
            let pairs = part(a, wanted).into_iter().zip(part(b, wanted));
            pairs.map(|(a, b)| if needs_both { a && b } else { a || b }).collect()
        }
        _ if is_printed(game, test, var) => {
            let tree = Tree { node: test.clone(), ty: Type::Flag, list: false, serial: 0, purpose: String::new() };
            let formula = Formula::<bool>::interpreted(String::new(), Arc::new(tree));
            let for_some_company = |&candidate: &T| {
                let scope = |company| game.scope.with(var, candidate).with(Var::Company, company);
                game.companies.in_play().any(|(company, _)| formula.get(game.view, &scope(company)) == wanted)
            };
            candidates.iter().map(for_some_company).collect()
        }
        _ => vec![true; candidates.len()],
    }
}

/// Whether a formula asks only about what is printed for `var` and the company.
fn is_printed(game: &Game, node: &Node, var: Var) -> bool {
    let own = match node {
        Node::Var(used) => [var, Var::Company].contains(used),
        Node::Word(word, _) => {
            PRINTED.iter().any(|(of, names)| names.contains(&word.name) && word.parameters[0].1 == of.ty())
        }
        Node::Define(define) => {
            let columns = game.columns.iter().filter(|column| column.define == *define).map(|column| &column.value);
            let mut trees = columns.chain([&game.defines[*define].value]).filter_map(Formula::serial);
            // A column may use its own `define`, so one `define` is not followed into another.
            trees.all(|serial| !has_define(&game.trees[serial].node) && is_printed(game, &game.trees[serial].node, var))
        }
        Node::Recall(..) | Node::Slot(_) => false,
        _ => true,
    };
    own && node.children().into_iter().all(|child| is_printed(game, child, var))
}

fn has_define(node: &Node) -> bool {
    matches!(node, Node::Define(_)) || node.children().into_iter().any(has_define)
}
