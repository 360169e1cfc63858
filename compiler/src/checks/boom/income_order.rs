//! Income does not fall along a track.

use railspec_engine::boom::View;

use crate::checks::Check;
use crate::checks::context::row;

lesson! {
    /// In the family `boom`, a higher level of an income track yields at least as much as a lower one. A fall is most
    /// often two figures that have changed places, or a level that was copied in place of its yield.
    IncomeOrder,
    bad "title \"Example\" extends \"../boom\"\nresource coal { income 2 4 3 5 }",
    good "title \"Example\" extends \"../boom\"\nresource coal { income 2 3 3 5 }",
}

pub(super) fn check(check: &mut Check, view: View) {
    for (id, resource) in view.rules().resources.in_play() {
        if let Some((pair, level)) = resource.income.windows(2).zip(2..).find(|(pair, _)| pair[1] < pair[0]) {
            let message =
                format!("the income of `{}` falls from {} to {} at level {level}", resource.id, pair[0], pair[1]);
            check.flag(row(id), check.field(id, "income"), message, "compare the track with the player board");
        }
    }
}
