//! Where several edits mend a title, which is likeliest to undo the slip.

use std::collections::HashMap;

use super::value::{Edit, Effect, Mark, Value};

/// The values of the same column of a table, or of the same row of the market, in written order.
fn fellows<'v>(values: &'v [Value], value: &Value) -> Vec<&'v Value> {
    let is_fellow = |other: &&Value| {
        let is_same_place = match (other.topic.marks.first(), value.topic.marks.first()) {
            (Some(Mark::Field(a, field)), Some(Mark::Field(b, its))) => {
                a.map(|it| it.0) == b.map(|it| it.0) && field == its
            }
            (Some(Mark::Cell(_)), Some(Mark::Cell(_))) => other.topic.aspect == value.topic.aspect,
            _ => false,
        };
        is_same_place && other.number.is_some() == value.number.is_some() && other.is_unwritten == value.is_unwritten
    };
    let mut fellows: Vec<_> = values.iter().filter(is_fellow).collect();
    fellows.sort_by_key(|other| other.place);
    fellows
}

fn text(value: &Value) -> &str {
    value.part.as_ref().unwrap_or(&value.says)
}

/// How many of a value's fellows have this text, on a scale from 0 to 3.
fn uses(fellows: &[&Value], value: &Value, wanted: &str) -> i64 {
    let others = fellows.iter().filter(|other| other.place != value.place && text(other) == wanted);
    i64::from((1 + others.map(|other| other.topic.marks.len().max(1)).sum::<usize>()).ilog2().min(3))
}

/// How much more usual a new value is than the old among its fellows, from -3 to 3.
fn usualness(fellows: &[&Value], value: &Value, new: &str) -> i64 {
    uses(fellows, value, new) - uses(fellows, value, text(value))
}

/// For a number in a series that mostly rises or mostly falls: whether the new one fits it better, from -3 to 3.
fn smoothness(fellows: &[&Value], value: &Value, new: &str) -> Option<i64> {
    let numbers: Vec<_> = fellows.iter().filter_map(|it| Some(it.number.as_ref()?.value)).collect();
    let steps =
        |rises: bool| numbers.windows(2).filter(|pair| pair[0] != pair[1] && (pair[0] < pair[1]) == rises).count();
    let is_series = numbers.len() > 3 && 4 * steps(true).max(steps(false)) >= 3 * (numbers.len() - 1);
    let at = fellows.iter().position(|it| it.place == value.place).filter(|_| is_series)?;
    let roughness = |number: i64| {
        let mut near = numbers[at.saturating_sub(2)..numbers.len().min(at + 3)].to_vec();
        near[at.min(2)] = number;
        // A series starts again with each row of the market.
        let bends = near.windows(3).filter(|it| it.iter().max() <= it.iter().min().map(|least| least * 4).as_ref());
        let repeats = near.windows(2).filter(|pair| pair[0] == pair[1]).count() as i64;
        (bends.map(|it| (it[0] - 2 * it[1] + it[2]).abs()).sum::<i64>(), repeats)
    };
    let ((was, repeated), (is, repeats)) = (roughness(numbers[at]), roughness(new.trim_end_matches('%').parse().ok()?));
    Some(((was - is).signum() * (1 + i64::from(was > 2 * is || is > 2 * was)) + repeated - repeats).clamp(-3, 3))
}

/// How likely an edit is, against others. One that makes a value like its fellows is likely, and one that takes a rule
/// out is not: that mends many a failure without being its cause.
pub(super) fn weight(values: &[Value], value: &Value, edit: &Edit) -> f64 {
    let fellows = fellows(values, value);
    let exponent = match &edit.effect {
        Effect::Becomes(new) if !value.is_unwritten => {
            let is_market = matches!(value.topic.marks.first(), Some(Mark::Cell(_)));
            match smoothness(&fellows, value, new) {
                Some(fit) if is_market => fit + usualness(&fellows, value, new),
                Some(fit) => 2 * fit,
                None => 2 * usualness(&fellows, value, new),
            }
        }
        Effect::Follows(_) => 2,
        Effect::Swaps(_) => -1,
        // A list that is like no other is the likeliest to have lost a member.
        Effect::Gains(_) if value.is_unwritten => -2 - uses(&fellows, value, text(value)),
        _ if value.is_unwritten => -3,
        _ => -5,
    };
    2f64.powi(exponent as i32 - i32::from(edit.is_far))
}

/// Puts weighted things in order: the best of each line first, from the heaviest line down, and then the rest.
pub(super) fn by_line<T>(mut things: Vec<((usize, usize), f64, T)>) -> Vec<T> {
    let mut totals: HashMap<_, f64> = HashMap::new();
    things.iter().for_each(|(line, weight, _)| *totals.entry(*line).or_default() += weight);
    things.sort_by(|a, b| totals[&b.0].total_cmp(&totals[&a.0]).then(a.0.cmp(&b.0)).then(b.1.total_cmp(&a.1)));
    let (firsts, rest): (Vec<_>, Vec<_>) = things.into_iter().partition(|(line, ..)| totals.remove(line).is_some());
    firsts.into_iter().chain(rest).map(|(.., thing)| thing).collect()
}
