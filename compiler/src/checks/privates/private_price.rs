//! A private's price and income are in proportion.

use railspec_engine::formula::Var;

use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// A private costs no more than a player starts with, and not five times as much as any other. It does not pay more
    /// in one round than it costs, unless it is free. Such figures have a digit too many, or have changed columns.
    PrivatePrice,
    bad "private MINE { cost 800 }",
    good "private MINE { cost 80 }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let costs: Vec<_> =
        game.privates.in_play().map(|(id, private)| (id, game.number(&private.cost, Var::Private, id))).collect();
    let cash = game.players.in_play().map(|(_, seating)| seating.cash.get(game.view, &game.scope)).max();
    for &(id, cost) in &costs {
        let private = &game.privates[id];
        let income = game.number(&private.income, Var::Private, id);
        let dearest = costs
            .iter()
            .filter(|other| other.0 != id)
            .map(|other| other.1)
            .max()
            .filter(|&it| it > 0 && costs.len() > 2);
        let (field, fault) = match (dearest, cash) {
            (Some(dearest), _) if cost / 5 >= dearest => {
                ("cost", format!("while no other private costs more than {}", game.money(dearest)))
            }
            (_, Some(cash)) if cost > cash => ("cost", "which is more than a player ever starts with".into()),
            _ if cost > 0 && income > cost => ("income", format!("but pays {} in every round", game.money(income))),
            _ => continue,
        };
        let message = format!("{} costs {}, {fault}", private.id, game.money(cost));
        check.flag(row(id), check.field(id, field), message, "compare its `cost` and `income` with its card");
    }
}
