//! No two cards share what ought to tell them apart.

use foldhash::HashMap;
use railspec_engine::boom::View;

use crate::checks::Check;
use crate::checks::context::row;

lesson! {
    /// In the family `boom`, two cards of one deck seldom name the same cities, and the numbers that settle the first
    /// order of play are all different. A repeat is most often a row that was copied and not changed.
    TwinCards,
    bad "title \"Example\" extends \"../boom\"\ncard EAST { number 1 }",
    good "title \"Example\" extends \"../boom\"\ncard EAST { number 4 }",
}

pub(super) fn check(check: &mut Check, view: View) {
    let (rules, mut numbers, mut cities) = (view.rules(), HashMap::default(), HashMap::default());
    for (id, card) in rules.cards.in_play() {
        let mut hexes = card.cities.clone();
        hexes.sort_unstable();
        let same_cities = (!hexes.is_empty()).then(|| *cities.entry((card.deck, hexes)).or_insert(id));
        let same_number =
            (rules.settings.order_from == Some(card.deck)).then(|| *numbers.entry(card.number).or_insert(id));
        for (field, first) in [("cities", same_cities), ("number", same_number)] {
            if let Some(first) = first.filter(|&first| first != id) {
                let message =
                    format!("the cards `{}` and `{}` have the same `{field}`", rules.cards[first].id, card.id);
                let (here, there) = (check.field(id, field), check.field(first, field));
                check
                    .flag(row(id), here, message, "compare both with the printed cards")
                    .beside("this one", there, "and this");
            }
        }
    }
}
