//! A price is protected only in a step that allows it.

use railspec_engine::MoveKind;

use crate::checks::{Check, Game};

lesson! {
    /// `may_protect` says who may protect a price, but sales wait for him only if a later step of the turn allows
    /// `protect`. If no variant has such a step, nobody is ever asked.
    IdleProtection,
    bad "rules { may_protect source != player }",
    good "rules { may_protect source != player; stock_turn trading protection }
step protection { allows protect }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    if game.settings.may_protect.constant() == Some(0) {
        return;
    }
    if game.steps.in_play().any(|(_, step)| step.allows.contains(&MoveKind::Protect)) {
        check.cleared.push(None);
    } else {
        let message = "`may_protect` is set, but no step allows `protect`";
        let help = "add `step protection { allows protect }`, and list it last in `stock_turn`";
        check.flag(None, check.place(None, "may_protect"), message, help);
    }
}
