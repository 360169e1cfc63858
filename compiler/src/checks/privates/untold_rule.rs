//! A player is told a rule in the title's own words.

use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// The card of a private that has a power shows its `text`, and so does a card of the family `boom` that works
    /// something out. Without one, a player is shown the formulas put into English, which is exact but seldom clear.
    UntoldRule,
    bad "private MINE { power dig { during track; once; do { pay company 20 } } }",
    good r#"private MINE {
  text "Once, its company takes $20 from the bank."
  power dig { during track; once; do { pay company 20 } }
}"#,
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    for (id, private) in game.privates.in_play().filter(|(_, private)| private.text.is_empty()) {
        if let Some((_, power)) = game.powers().find(|(_, power)| power.private == Some(id)) {
            let message =
                format!("{} has the power `{}` and no `text`, so its card shows formulas", private.id, power.id);
            check.flag(
                row(id),
                check.declared(id),
                message,
                "say what its card says, as in `text \"Once, its company may …\"`",
            );
        }
    }
}
