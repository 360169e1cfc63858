//! Each `cell` lies in the market of every variant that has it, and no other option's market wipes it out unasked.

use railspec_engine::Cell;

use super::{Check, option_clashes};
use crate::lower::{Key, Origins};
use crate::report::{Code, Diagnostic};

/// The cells that some `cell` changes.
pub(super) fn changed(origins: &Origins) -> Vec<Cell> {
    origins.values.keys().filter_map(|key| if let Key::Cell(cell) = key { Some(*cell) } else { None }).collect()
}

pub(super) fn check(check: &mut Check, changed: &[Cell]) {
    let (origins, variant) = (check.origins, check.variant);
    let last = |key| origins.in_variant(&key, variant).next_back();
    let Some((market, rows)) = last(Key::Market).and_then(|it| Some((it, origins.markets.get(&it.span)?))) else {
        return;
    };
    for (cell, origin) in changed.iter().filter_map(|&cell| Some((cell, last(Key::Cell(cell))?))) {
        let (row, column) = (usize::from(cell.row) + 1, usize::from(cell.column) + 1);
        if market.is_after(origin) {
            check.found.extend(option_clashes::between(check.base, origin, market));
            continue;
        }
        let help = match rows.get(row - 1) {
            Some(cells) if column <= cells.len() => continue,
            Some(cells) => format!("that row ends at column {}", cells.len()),
            None => format!("it ends at row {}", rows.len()),
        };
        let message = format!("the market has no row {row}, column {column}");
        let stray = Diagnostic::new(Code::OutOfRange, origin.span, message, help);
        check.found.push(stray.against("this cell", market.span, "is not in this market"));
    }
}
