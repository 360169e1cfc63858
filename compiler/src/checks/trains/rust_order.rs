//! Trains rust in the order in which they are sold, and not at once.

use railspec_engine::TrainId;
use railspec_engine::model::Verb;

use super::{roster, same_line};
use crate::checks::context::row;
use crate::checks::course::fixed_arguments;
use crate::checks::{Check, Game};

lesson! {
    /// Older trains rust first. So it is odd for a train to be permanent while a later one of its line rusts, to
    /// outlast a later one, or to be rusted by the very next train or by an earlier one of another line. The
    /// sides of one card rust, and become obsolete, together, unless an effect turns it over.
    RustOrder,
    bad "train 2 { rusts_on none }
train 3 { rusts_on 5 }",
    good "train 3 { rusts_on 5 }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let turned = fixed_arguments::<TrainId>(game, Verb::TurnTrain);
    let is_upgraded = |id| turned.contains(&Some(game.card(id)));
    for (id, train) in game.trains.in_play().filter(|&(id, _)| !is_upgraded(id)) {
        let front = &game.trains[game.card(id)];
        let ends =
            [("rusts_on", train.rusts_on, front.rusts_on), ("obsolete_on", train.obsolete_on, front.obsolete_on)];
        if let Some((field, ..)) = ends.into_iter().find(|(_, own, its)| own != its) {
            let message =
                format!("the {}-train and the {}-train are one card, but differ in `{field}`", front.id, train.id);
            let (here, there) = (check.field(id, field), check.field(game.card(id), field));
            check.flag(row(id), here, message, "compare both sides with the card").beside(
                "this side",
                there,
                "the front",
            );
            continue;
        }
        let mut later = roster(game).filter(|&(other, _)| game.card(other) > game.card(id));
        let name = |train| &game.trains[train].id;
        let next = later.clone().next().map(|(next, _)| next);
        let outlasted = later.find_map(|(other, its)| {
            let by = its.rusts_on.filter(|&by| {
                same_line(train, its) && train.obsolete_on.or(train.rusts_on).is_none_or(|own| by < own)
            })?;
            Some((other, by))
        });
        let help = "compare `rusts_on` with the train's card: it names the train whose first copy ends this one";
        match (train.rusts_on, outlasted) {
            (Some(by), _) if Some(by) == next || by < game.card(id) => {
                let which = if by < id { "an earlier" } else { "the very next" };
                let message = format!("the {}-train is rusted by {which} train, the {}", train.id, name(by));
                check.flag(row(id), check.field(id, "rusts_on"), message, help);
            }
            (own, Some((other, by))) => {
                let fate = own.map_or("never rusts".into(), |own| format!("lasts until the {}", name(own)));
                let message =
                    format!("the {}-train {fate}, while the later {} rusts on the {}", train.id, name(other), name(by));
                let (here, there) = (check.field(id, "rusts_on"), check.field(other, "rusts_on"));
                check.flag(row(id), here, message, help).beside(&fate, there, "a later train rusts");
            }
            _ => {}
        }
    }
}
