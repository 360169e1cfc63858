//! Every scenario and option can be played.

use railspec_engine::formula::Value;

use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// A scenario or option is for numbers of players that the title has. Of two scenarios for one number, an `option`
    /// chooses one, or else the second is never played.
    IdleVariant,
    bad "option crowded { only_for 5 }",
    good "option crowded { only_for 4 }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let is_unknown = |count: &&Value| check.base.players.rows().iter().all(|row| row.id != count.to_string());
    let options = game.options.in_play().map(|(id, it)| (row(id), "only_for", &it.id, &it.only_for));
    let scenarios = game.scenarios.in_play().map(|(id, it)| (row(id), "players", &it.id, &it.players));
    let unknown =
        |(row, field, id, counts): (_, _, _, &Vec<Value>)| Some((row, field, id, *counts.iter().find(is_unknown)?));
    for (row, field, id, count) in options.chain(scenarios).filter_map(unknown).collect::<Vec<_>>() {
        let here = check.word(check.place(row, field), &count.to_string());
        let message = format!("`{id}` is for {count} players, and the title is not");
        check.flag(row, here, message, "correct the number, or add its row to `players`");
    }
    for (id, scenario) in game.scenarios.in_play() {
        let mut earlier = game.scenarios.in_play().filter(|&(other, its)| other < id && its.option == scenario.option);
        let hidden = earlier
            .find_map(|(other, its)| Some((other, its.players.iter().find(|it| scenario.players.contains(it))?)));
        let Some((first, count)) = hidden else { continue };
        let message = format!("`{}` is never played by {count}, who get `{}`", scenario.id, game.scenarios[first].id);
        let (here, there) = (check.field(id, "players"), check.field(first, "players"));
        check.flag(row(id), here, message, "correct the number, or give one of them an `option`").beside(
            "again here",
            there,
            "first here",
        );
    }
}
