//! A private has one minor at most, and a minor has no shares to give.

use railspec_engine::formula::Var;

use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// A minor belongs, whole, to whoever holds its private. So each minor has a private of its own, and no private
    /// comes with a `share` or the `presidency` of one.
    BadMinor,
    bad "company NR { minor_of MINE }
private CANAL { share NR }",
    good "company NR { minor_of MINE }
private CANAL { share SR }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    for (id, company) in game.companies.in_play() {
        let Some(private) = company.minor_of else { continue };
        let twin = game.companies.in_play().find(|&(other, its)| other < id && its.minor_of == Some(private));
        let Some((first, other)) = twin else { continue };
        let message = format!("{} and {} are both the minor of {}", other.id, company.id, game.privates[private].id);
        let (here, there) = (check.field(id, "minor_of"), check.field(first, "minor_of"));
        check.flag(row(id), here, message, "give each minor a private of its own").beside(
            "again here",
            there,
            "first here",
        );
    }
    for (id, private) in game.privates.in_play() {
        for (field, formula) in [("share", &private.share), ("presidency", &private.presidency)] {
            let given = formula.get(game.view, &game.scope.with(Var::Private, id));
            let Some(minor) = given.filter(|&company| game.companies[company].minor_of.is_some()) else { continue };
            let message = format!("the `{field}` of {} is of {}, a minor", private.id, game.companies[minor].id);
            let (here, there) = (check.field(id, field), check.field(minor, "minor_of"));
            check
                .flag(row(id), here, message, "a minor has no shares; `minor_of` gives it to its private's holder")
                .beside("given here", there, "a minor");
        }
    }
}
