//! Something ends the privates.

use railspec_engine::PrivateId;
use railspec_engine::formula::{Scalar, Var};
use railspec_engine::model::{Effect, Id, Kind, Verb};

use crate::checks::course::scripts;
use crate::checks::{Check, Game};

lesson! {
    /// No private closes unless the title says so. In a game of four phases or more, it is odd if most of those that
    /// pay an income have nothing that closes them or takes them from their owners.
    LastingPrivates,
    bad "phase last { starts_on 6; train_limit 2; tiles brown; rounds 3 }
train 5 { count 2 }
train 6 { cost 630; count 2 }",
    good "phase last { starts_on 6; train_limit 2; tiles brown; rounds 3 }
train 5 { count 2 }
train 6 { cost 630; count 2 }
trigger privates_close { on phase_start; when phase == late; do { close privates } }",
}

const MIN_PHASES: usize = 4;
const MIN_PRIVATES: usize = 3;

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let pays = |&(id, private): &(PrivateId, &railspec_engine::model::Private)| {
        game.number(&private.income, Var::Private, id) > 0
    };
    let mut lasting: Vec<_> = game.privates.in_play().filter(pays).map(|(id, _)| id).collect();
    let paying = lasting.len();
    for ((kind, index), _, effects) in scripts(game) {
        let is_set_up = kind == Kind::Trigger && game.triggers.rows()[index].on.word() == "game_start";
        for effect in Effect::all_in(effects).into_iter().filter(|_| !is_set_up) {
            let Effect::Do { verb: Verb::Close | Verb::GivePrivate, arguments } = effect else { continue };
            let own =
                (kind == Kind::Action && arguments[0].text() == "private").then(|| game.actions.rows()[index].private);
            // One that is worked out in play could be any.
            match arguments[0].constant().and_then(PrivateId::from_value).or(own.flatten()) {
                Some(one) => lasting.retain(|&id| id != one),
                None => lasting.clear(),
            }
        }
    }
    if game.phases.in_play().count() >= MIN_PHASES && paying >= MIN_PRIVATES && 2 * lasting.len() > paying {
        let ids: Vec<_> = lasting.iter().map(|&id| &game.privates[id].id).collect();
        let message = format!("nothing ever closes {}", crate::report::list(&ids, "or"));
        let help = "say when they close, as in `trigger privates_close { on phase_start; when phase == 5; do { close privates } }`";
        check.flag(None, check.names.all(Kind::Private)[lasting[0].index()].span, message, help);
    }
}
