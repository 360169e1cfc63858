//! Every train comes on sale.

use railspec_engine::formula::{UNLIMITED, Var};

use super::roster;
use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// The bank sells trains in order, so those after an unlimited one need `on_sale_from`. That names a phase which
    /// begins before the train is bought, not the one that the train itself starts.
    UnsoldTrain,
    bad "train 4 { count unlimited }",
    good "train 4 { count unlimited }
train 5 { on_sale_from mid }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let endless = game.trains.in_play().find(|&(id, train)| game.number(&train.count, Var::Train, id) >= UNLIMITED);
    let behind = |&(id, _): &(_, _)| endless.is_some_and(|(endless, _)| endless < game.card(id));
    let unsold = roster(game).filter(behind).find(|&(id, _)| game.trains[game.card(id)].on_sale_from.is_none());
    if let Some(((id, first), (other, train))) = endless.zip(unsold) {
        let message = format!("the {}-trains never run out, so the {}-train is never on sale", first.id, train.id);
        let help = "correct the count, or give the later train `on_sale_from`";
        let (here, there) = (check.field(id, "count"), check.declared(other));
        check.flag(row(id), here, message, help).beside("unlimited", there, "waits for the last of them");
    }
    for (id, train) in game.trains.in_play() {
        let Some(phase) = train.on_sale_from.filter(|&phase| game.phases[phase].starts_on == Some(id)) else {
            continue;
        };
        let message =
            format!("the {}-train is on sale from phase {}, which it starts itself", train.id, game.phases[phase].id);
        check.flag(row(id), check.field(id, "on_sale_from"), message, "name the phase in which it can first be bought");
    }
}
