//! Phases go forward.

use railspec_engine::formula::{UNLIMITED, Var};
use railspec_engine::model::Phase;

use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// From one phase to the next, the starting train is a later one, no tile colour is withdrawn, the train limit does
    /// not rise and the number of operating rounds does not fall. Neither of those two changes by more than 1. Two phases
    /// that are named after trains are not each started by the other's.
    PhaseOrder,
    bad "phase late { train_limit 4 }",
    good "phase late { train_limit 2 }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let phases: Vec<_> = game.phases.in_play().collect();
    let rank = |color| game.settings.colors.iter().position(|&listed| listed == color);
    let company = game.view.companies().next();
    let number = |formula| game.number(formula, Var::Company, company);
    for pair in phases.windows(2) {
        let ((earlier, was), (id, is)) = (pair[0], pair[1]);
        let mut undone = Vec::new();
        if let Some((from, to)) = was.starts_on.zip(is.starts_on).filter(|(from, to)| to < from) {
            let (from, to) = (&game.trains[from].id, &game.trains[to].id);
            undone.push(("starts_on", format!("the starting train goes back from {from} to {to}")));
        }
        if rank(was.tiles).zip(rank(is.tiles)).is_some_and(|(from, to)| to < from) {
            undone.push(("tiles", format!("tiles go back from {} to {}", was.tiles.word(), is.tiles.word())));
        }
        // Where limits go by a company's size, that of some size may well rise.
        let limit = |formula, company| game.number(formula, Var::Company, company);
        let rises_for = |company| (1..limit(&is.train_limit, company)).contains(&limit(&was.train_limit, company));
        let is_by_size = [was, is].iter().any(|phase| phase.train_limit.text().contains(".size"));
        let (from, to) = (number(&was.train_limit), number(&is.train_limit));
        undone.extend(
            (!is_by_size && from < to && game.view.companies().all(rises_for))
                .then(|| ("train_limit", format!("the train limit rises from {from} to {to}"))),
        );
        let is_plain = [was, is].iter().all(|phase| phase.train_limit.constant().is_some_and(|it| it != UNLIMITED));
        undone.extend(
            (is_plain && from - to > 1).then(|| ("train_limit", format!("the train limit drops from {from} to {to}"))),
        );
        let (from, to) = (number(&was.rounds), number(&is.rounds));
        undone.extend((to - from > 1).then(|| ("rounds", format!("the operating rounds leap from {from} to {to}"))));
        let starter = |phase: &Phase| phase.starts_on.map(|train| game.trains[train].id.as_str());
        let namesake =
            phases.iter().find(|(other, it)| *other > id && starter(is) == Some(&it.id) && starter(it) == Some(&is.id));
        undone.extend(namesake.map(|(_, it)| ("starts_on", format!("the train of phase {} is used", it.id))));
        undone.extend((to < from).then(|| ("rounds", format!("the operating rounds fall from {from} to {to}"))));
        for (field, what) in undone {
            let help = format!("compare the `{field}` of phases {} and {} with the rule book", was.id, is.id);
            let (here, there) = (check.field(id, field), check.field(earlier, field));
            check.flag(row(id), here, format!("{what} in phase {}", is.id), help).beside(
                "this phase",
                there,
                "the one before",
            );
        }
    }
}
