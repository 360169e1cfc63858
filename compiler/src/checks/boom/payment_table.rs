//! The payment table has a figure for each place.

use railspec_engine::boom::View;

use crate::checks::Check;
use crate::checks::context::row;

lesson! {
    /// In the family `boom`, each number of players `pays` one percentage for each place in an auction. A place with
    /// none would pay nothing.
    PaymentTable,
    bad "title \"Example\" extends \"../boom\"\nplayers 2 { pays 100% 50% 0% }",
    good "title \"Example\" extends \"../boom\"\nplayers 2 { pays 100% 50% }",
}

pub(super) fn check(check: &mut Check, view: View) {
    let (rules, players) = (view.rules(), view.rules().variant().players);
    let Some(id) = rules.players.find(&players.to_string()) else { return };
    let places = rules.players[id].pays.len();
    if places != players {
        let message = format!("`pays` has {places} figures for {players} places");
        check.flag(row(id), check.field(id, "pays"), message, "give one for each place, from the first");
    }
}
