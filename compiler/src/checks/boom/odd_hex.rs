//! A hex has what its site needs, and no more.

use railspec_engine::boom::View;
use railspec_engine::model::Site;

use crate::checks::Check;
use crate::checks::context::row;

lesson! {
    /// In the family `boom`, a city gives power and no other hex does, a plain hex has no symbols, and every hex
    /// touches another. Anything else is most often a `site` that was left out, or a slip in the hex's id.
    OddHex,
    bad "title \"Example\" extends \"../boom\"\nhex A3 { power 9 }",
    good "title \"Example\" extends \"../boom\"\nhex A3 { power 9; site city }",
}

pub(super) fn check(check: &mut Check, view: View) {
    let rules = view.rules();
    let named = |hex| rules.cards.in_play().any(|(_, card)| card.cities.contains(&hex));
    for (id, hex) in rules.hexes.in_play() {
        let (field, problem) = match hex.site {
            Site::City if hex.power == 0 => ("power", "is a city that gives no power"),
            Site::Plain | Site::Resort if hex.power > 0 => ("power", "gives power, and is not a `city`"),
            Site::Plain if !hex.symbols.is_empty() => ("symbols", "has symbols, and no `site`"),
            // A card that cannot be used for that reason is reported itself.
            _ if rules.neighbours(id).next().is_none() && !named(id) => ("id", "touches no other hex"),
            _ => continue,
        };
        check.flag(row(id), check.field(id, field), format!("{} {problem}", hex.id), "compare it with the board");
    }
}
