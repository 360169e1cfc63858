//! An off-board area does not lose value, alone of all.

use railspec_engine::formula::Money;
use railspec_engine::model::{Color, Hex, Stop, StopKind};

use crate::checks::context::row;
use crate::checks::words::words;
use crate::checks::{Check, Game};

lesson! {
    /// An off-board area's values rise from colour to colour. One that falls, where no other does, usually has two
    /// figures exchanged or one mistyped. A place that is named as a mine, or that dwindles to 10, is taken to run out.
    FallingValue,
    bad "hex A7 { offboard (yellow: 40, green: 20) to w }",
    good "hex A7 { offboard (yellow: 20, green: 40) to w }",
}

const MINING: [&str; 5] = ["coal", "mine", "gold", "silver", "oil"];

/// The least that a stop usually pays.
const LEAST: Money = 10;

fn is_worked_out(hex: &Hex, values: &[Money]) -> bool {
    let is_mining = |word: &str| MINING.iter().any(|stem| word.to_lowercase().starts_with(stem));
    let dwindles = values.is_sorted_by(|a, b| a >= b) && values.last().is_some_and(|&last| last == LEAST || last == 0);
    dwindles || words(&hex.name).any(|(_, word)| is_mining(word))
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let in_order = |stop: &Stop| {
        let rank = |color: Color| game.settings.colors.iter().position(|&listed| listed == color);
        let mut values: Vec<_> = stop.by_color.iter().map(|&(color, value)| (rank(color), value)).collect();
        values.extend(
            stop.by_phase.iter().map(|&(phase, value)| (Some(railspec_engine::model::Id::index(phase)), value)),
        );
        values.sort_unstable();
        values.into_iter().map(|(_, value)| value).collect::<Vec<_>>()
    };
    let stops = game.hexes.in_play().flat_map(|(id, hex)| hex.layout.stops.iter().map(move |stop| (id, hex, stop)));
    let falling: Vec<_> =
        stops.map(|(id, hex, stop)| (id, hex, stop.kind, in_order(stop))).filter(|it| !it.3.is_sorted()).collect();
    let Some((id, hex, kind, values)) = falling.first() else { return };
    let is_alone =
        falling.iter().all(|(_, other, ..)| other.id == hex.id || !hex.area.is_empty() && other.area == hex.area);
    if is_alone && (*kind == StopKind::Offboard || hex.color == Color::Red) && !is_worked_out(hex, values) {
        let shown: Vec<_> = values.iter().map(Money::to_string).collect();
        let message = format!("the value of {} falls ({}), as that of no other place does", hex.id, shown.join(", "));
        check.flag(
            row(*id),
            check.field(*id, "layout"),
            message,
            "compare its figures, and their order, with the board",
        );
    }
}
