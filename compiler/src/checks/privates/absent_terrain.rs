//! A terrain that a rule asks about is on the map.

use super::card::formulas_of;
use crate::checks::context::row;
use crate::checks::words::mentioned;
use crate::checks::{Check, Game};
use crate::report::list;

lesson! {
    /// A discount or power for a terrain does nothing if no hex or tile of any variant has that terrain. Most often the
    /// map says `river` and the rule `water`, or the other way round.
    AbsentTerrain,
    bad "rules { lay_cost if hex.terrain == river then 0 else cost }",
    good "rules { lay_cost if hex.terrain == water then 0 else cost }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let costs =
        game.hexes.in_play().map(|(_, hex)| &hex.terrain).chain(game.box_tiles().map(|(_, tile)| &tile.terrain));
    let kinds: Vec<_> = costs.flat_map(|cost| &cost.kinds).collect();
    let (present, absent): (Vec<_>, Vec<_>) = game.terrains.in_play().partition(|(id, _)| kinds.contains(&id));
    check.cleared.extend(present.iter().map(|&(id, _)| row(id)));
    let mut rules = vec![(None, vec![game.settings.lay_cost.text()])];
    rules.extend(game.powers().map(|(id, power)| (row(id), formulas_of(power))));
    rules.extend(game.bonuses.in_play().map(|(id, it)| (row(id), vec![it.when.text(), it.amount.text()])));
    rules.extend(game.triggers.in_play().map(|(id, it)| (row(id), vec![it.when.text()])));
    rules.extend(game.forbids.in_play().map(|(id, it)| (row(id), vec![it.when.text()])));
    rules.extend(game.permits.in_play().map(|(id, it)| (row(id), vec![it.when.text()])));
    for (rule, formulas) in rules {
        let words = mentioned(game, formulas);
        for &(id, terrain) in
            absent.iter().filter(|(_, it)| words.contains(&"terrain") && words.contains(&it.id.as_str()))
        {
            let fields = ["lay_cost", "lay_on", "when", "cost", "amount"].map(|field| check.place(rule, field));
            let written = fields.into_iter().flat_map(|field| check.words(field)).find(|&(word, _)| word == terrain.id);
            let help = match present.iter().map(|(_, it)| &it.id).collect::<Vec<_>>().as_slice() {
                [] => "no hex has any terrain; give it as in `terrain water 40`".into(),
                names => format!("the map has {}; use the same word in the rule and on the hexes", list(names, "and")),
            };
            let here = written.map_or(check.place(rule, "when"), |(_, place)| place);
            check.flag(row(id), here, format!("this rule asks about {}, which no hex has", terrain.id), help);
        }
    }
}
