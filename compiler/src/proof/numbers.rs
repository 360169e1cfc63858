//! The numbers that a number might have been.

use railspec_dsl::Span;

use super::value::{Edit, Number, Way};

/// The step by which such a number usually differs from its like: 10 for 80, 5 for 65, and 1 for 3 or 67.
pub(super) fn usual_step(number: i64) -> i64 {
    [10, 5].into_iter().find(|&step| number >= 10 && number % step == 0).unwrap_or(1)
}

/// The number with two neighbouring digits exchanged, in each way.
fn transposed(number: i64) -> Vec<i64> {
    let digits = number.to_string().into_bytes();
    let exchanged = |place: usize| {
        let mut digits = digits.clone();
        digits.swap(place - 1, place);
        String::from_utf8(digits).ok()?.parse().ok()
    };
    (1..digits.len()).filter_map(exchanged).collect()
}

impl Number {
    pub(super) fn written_as(&self, value: i64, span: Span) -> Edit {
        let way = Some(if value > self.value { Way::Up } else { Way::Down });
        let words = format!("{value}{}", if self.suffix == "%" { "%" } else { "" });
        Edit { way, ..Edit::replacing(span, format!("{value}{}", self.suffix), words) }
    }

    /// Steps of growing length both ways, and then what a slip of the finger makes.
    pub(super) fn edits(&self, span: Span) -> Vec<Edit> {
        let (number, step) = (self.value, usual_step(self.value));
        let near: &[i64] = match number {
            _ if self.suffix == "%" => &[10, 5, 20],
            ..10 => &[1, 2],
            _ if step == 10 => &[1, 10, 5, 20],
            _ => &[1, 5, 10, 2],
        };
        let both_ways =
            |steps: &[i64]| steps.iter().flat_map(|step| [number + step, number - step]).collect::<Vec<_>>();
        let far_steps: &[i64] = match number {
            ..10 => &[3, 10, 20, 40],
            10..100 => &[20, 30, 40, 3],
            100..1000 => &[100, 50, 30],
            _ => &[100, 1000, 500],
        };
        let far = [transposed(number), both_ways(far_steps), vec![number * 10, number / 10, number * 2, number / 2]];
        let (near, mut seen) = (both_ways(near), vec![number]);
        let all = near.iter().map(|&it| (it, false)).chain(far.concat().into_iter().map(|it| (it, true)));
        let is_new = |&(other, _): &(i64, bool)| other >= 0 && !seen.contains(&other) && (seen.push(other), true).1;
        all.filter(is_new).map(|(other, is_far)| self.written_as(other, span).far(is_far)).collect()
    }
}

/// The numbers in a text, and the text without them.
fn figures(text: &str) -> (Vec<i64>, String) {
    let numbers = text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
    (numbers.collect(), text.replace(|c: char| c.is_ascii_digit(), ""))
}

/// A value went up by `step`, and a failure's wording went from `before` to `after`. Each figure that moved is taken to
/// follow the value in a straight line. These are the steps that would bring it to one of the figures that stood still.
pub(super) fn steps_to_agree(before: &str, after: &str, step: i64) -> Vec<i64> {
    let ((before, shape), (after, new_shape)) = (figures(before), figures(after));
    let pairs = || before.iter().zip(&after).filter(|_| shape == new_shape && before.len() == after.len());
    let mut steps = Vec::new();
    for (found, moved) in pairs().filter(|(old, new)| old != new).take(2) {
        for (wanted, _) in pairs().filter(|(old, new)| old == new) {
            let Some(distance) = (wanted - found).checked_mul(step) else { continue };
            steps.extend((distance != 0 && distance % (moved - found) == 0).then(|| distance / (moved - found)));
        }
    }
    steps.sort_by_key(|step| (step.abs(), *step));
    steps.dedup();
    steps
}

#[test]
fn a_figure_that_follows_a_value_gives_the_step_that_mends_it() {
    let said = |found: i64| format!("expected the total to be 1200, found {found}");
    assert_eq!(steps_to_agree(&said(1080), &said(1084), 1), [30]);
    assert_eq!(steps_to_agree(&said(1080), &said(1070), 10), [-120]);
    assert_eq!(steps_to_agree(&said(1080), "this move is refused", 1), [0; 0]);
}
