//! Nothing that is in play depends on something that is not.

use railspec_engine::formula::Scalar;
use railspec_engine::model::{Id, Kind};
use railspec_engine::{Edition, RoundId, Rules};

use super::Check;
use super::context::row;
use crate::lower::{Key, RowKey};
use crate::report::{Code, Diagnostic};

lesson! {
    /// When a variant or a derived title removes a train, hex or other row, whatever named it has to change too. This
    /// finds what was inherited from a game with another map or roster.
    Removed,
    bad "option short { remove train 4 }",
    good "option short { remove train 4; train 2 { rusts_on 5 } }",
}

pub(super) fn check(check: &mut Check, rules: &Rules) {
    let mut needs = Needs { check, rules };
    for (id, train) in rules.trains.in_play() {
        needs.all(row(id), "rusts_on", train.rusts_on);
        needs.all(row(id), "obsolete_on", train.obsolete_on);
        needs.all(row(id), "side_of", train.side_of);
        needs.all(row(id), "on_sale_from", train.on_sale_from);
        needs.all(row(id), "trade_in", train.trade_in.iter().map(|&(old, _)| old));
    }
    for (id, phase) in rules.phases.in_play() {
        needs.all(row(id), "starts_on", phase.starts_on);
    }
    for (id, company) in rules.companies.in_play() {
        needs.all(row(id), "home", company.home);
        needs.all(row(id), "destination", company.destination);
        needs.all(row(id), "starting_trains", company.starting_trains.iter().copied());
        needs.all(row(id), "size", [company.size]);
    }
    for (id, private) in rules.privates.in_play() {
        needs.all(row(id), "blocks", private.blocks.iter().copied());
        needs.all(row(id), "reserves", private.reserves);
    }
    for (id, step) in rules.steps.in_play() {
        needs.all(row(id), "extra_turn", step.extra_turn);
    }
    for (id, extra_turn) in rules.extra_turns.in_play() {
        needs.all(row(id), "steps", extra_turn.steps.iter().copied());
    }
    for (id, round) in rules.rounds.in_play() {
        needs.all(row(id), "steps", round.steps.iter().copied());
        needs.all(row(id), "next", round.next.constant().and_then(RoundId::from_value));
    }
    needs.all(None, "stock_turn", rules.settings.stock_turn.iter().copied());
    needs.all(None, "operating_turn", rules.settings.operating_turn.iter().copied());
    needs.all(None, "minor_turn", rules.settings.minor_turn.iter().copied());
    needs.all(None, "default_dividend", [rules.settings.default_dividend]);
    check_leftovers(check, rules, &[Kind::Phase, Kind::Train, Kind::Company, Kind::Round]);
}

/// Some row of each `needed` kind is in play, and so is every `define` and `state`.
pub(super) fn check_leftovers(check: &mut Check, rules: &Edition, needed: &[Kind]) {
    for kind in needed.iter().filter(|&&kind| !rules.entries(kind).any(|entry| entry.in_play)) {
        check.report(
            Code::Removed,
            check.origins.title,
            format!("no {} is left in play", kind.word()),
            "a game needs at least one",
        );
    }
    for kind in [Kind::Define, Kind::Variable] {
        for (index, entry) in rules.entries(kind).enumerate().filter(|(_, entry)| !entry.in_play) {
            let help =
                "give it a value outside any `option` or `when`, where it can then be changed, and do not remove it";
            check.report(
                Code::Removed,
                check.place(Some((kind, index)), "value"),
                format!("`{}` has no value in some games", entry.id),
                help,
            );
        }
    }
}

pub(super) struct Needs<'c, 'a> {
    pub(super) check: &'c mut Check<'a>,
    pub(super) rules: &'c Edition,
}

impl Needs<'_, '_> {
    pub(super) fn all<I: Id>(&mut self, row: RowKey, field: &str, needed: impl IntoIterator<Item = I>) {
        for needed in needed {
            let Some(entry) = self.rules.entries(I::KIND).nth(needed.index()).filter(|entry| !entry.in_play) else {
                continue;
            };
            let message = format!("`{field}` names {} `{}`, which is not in play", I::KIND.word(), entry.id);
            let problem = Diagnostic::new(
                Code::Removed,
                self.check.place(row, field),
                message,
                format!("change `{field}` in the same variant, or keep `{}`", entry.id),
            );
            let removal =
                self.check.origins.in_variant(&Key::Presence(I::KIND, needed.index()), self.check.variant).next_back();
            self.check.found.push(match removal {
                Some(removal) => problem.against("needed here", removal.span, "removed here"),
                None => problem,
            });
        }
    }
}
