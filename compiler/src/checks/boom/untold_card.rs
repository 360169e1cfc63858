//! A card that works something out says so in its own words. `privates::untold_rule` has the lesson.

use railspec_engine::boom::View;
use railspec_engine::formula::Formula;
use railspec_engine::model::Effect;

use crate::checks::Check;
use crate::checks::context::row;

pub(super) fn check(check: &mut Check, view: View) {
    let is_plain = |effect: &Effect| {
        effect
            .as_built_in()
            .is_some_and(|(_, arguments)| arguments.iter().map(Formula::constant).all(|it| it.is_some()))
    };
    for (id, card) in view.rules().cards.in_play().filter(|(_, card)| card.text.is_empty()) {
        let field = match &card.counts {
            Some(counts) if counts.constant().is_none() => "counts",
            _ if !card.effects.iter().all(is_plain) => "do",
            _ => continue,
        };
        let message = "this card has no `text`, so it shows its formula";
        check.flag(row(id), check.field(id, field), message, "say what the card says, in a `text`");
    }
}
