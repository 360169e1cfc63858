//! Checks of a title's own formulas and effects. They read what is written, and so run once for all variants.

pub(super) mod idle_condition;
pub(super) mod idle_word;

use crate::lower::{Key, Lowering, Origin, RowKey, WrittenValue};
use crate::report::Diagnostic;

pub(super) fn check(lowering: &Lowering) -> Vec<Diagnostic> {
    [idle_condition::check(lowering), idle_word::check(lowering)].concat()
}

/// Each value that the title itself gives to a field, in the order of the text.
fn own_values(lowering: &Lowering) -> Vec<(RowKey, &str, &WrittenValue)> {
    let is_own = |origin: &&Origin| origin.layer() == lowering.origins.own_layer;
    let mut values = Vec::new();
    for (key, origins) in &lowering.origins.values {
        if let Key::Field(row, field) = key {
            values.extend(
                origins.iter().filter(is_own).filter_map(|it| Some((*row, field.as_str(), it.written.as_ref()?))),
            );
        }
    }
    values.sort_by_key(|&(row, _, written)| (written.span, row));
    values.dedup_by_key(|(.., written)| written.span);
    values
}
