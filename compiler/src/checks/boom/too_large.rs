//! Nothing is so large that playing it would take too long.

use railspec_engine::{Edition, limits};

use crate::checks::Check;
use crate::report::Code;

pub(super) fn check(check: &mut Check, rules: &Edition) {
    let pieces = rules.settings.stations + rules.settings.tokens;
    if pieces > limits::PIECES as i64 {
        let help = format!("the longest railway can be found among at most {}", limits::PIECES);
        let message = format!("a player has {pieces} stations and tokens");
        check.report(Code::OutOfRange, check.place(None, "tokens"), message, help);
    }
}
