//! A train's reach is the number in its name.

use railspec_engine::formula::{UNLIMITED, Value, Var};

use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// A 4-train visits four stops, and so does a 4X or a 4P. A 4+2 has a `reach` of 4 and 2 `extra_towns`, or a reach
    /// of 6. A 3/5 has a `reach` of 5 and `counted_stops` 3. A train whose name is only a number needs no `reach` at all.
    TrainReach,
    bad "train 4 { reach 5 }",
    good "train 4 { reach 4 }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    for (id, train) in game.trains.in_play() {
        let (digits, rest) = train.id.split_at(train.id.find(|c: char| !c.is_ascii_digit()).unwrap_or(train.id.len()));
        let [paid, visited] = [&train.counted_stops, &train.reach].map(|formula| game.number(formula, Var::Train, id));
        if (visited..UNLIMITED).contains(&paid) && !rest.starts_with('/') && train.extra_towns.constant() == Some(0) {
            let message = format!("the {}-train counts {paid} stops, and can visit only {visited}", train.id);
            check.flag(
                row(id),
                check.field(id, "counted_stops"),
                message,
                "`reach` is the stops that it visits, and `counted_stops` the fewer that pay",
            );
            continue;
        }
        let Ok(named) = digits.parse::<u16>().map(Value::from) else { continue };
        let plus = rest.strip_prefix('+').and_then(|towns| towns.parse::<u16>().ok()).map(Value::from);
        let (reach, towns) =
            (game.number(&train.reach, Var::Train, id), game.number(&train.extra_towns, Var::Train, id));
        let visits = rest.strip_prefix('/').and_then(|stops| stops.parse::<u16>().ok()).map(Value::from);
        let counts = game.number(&train.counted_stops, Var::Train, id);
        let has_no_limit = reach >= UNLIMITED && !rest.is_empty();
        let adds_both_parts = plus.is_some_and(|plus| towns == 0 && reach == named + plus);
        let counts_otherwise = has_no_limit || adds_both_parts;
        let (field, has, wanted) = match plus {
            _ if visits.is_some_and(|visits| visits != reach) => {
                ("reach", format!("a reach of {reach}"), visits.unwrap_or(0))
            }
            _ if counts == named && counts < reach => continue,
            _ if visits.is_some() && counts >= UNLIMITED => {
                ("counted_stops", "no limit on the stops that it counts".into(), named)
            }
            _ if visits.is_some() => ("counted_stops", format!("`counted_stops` {counts}"), named),
            _ if counts_otherwise => continue,
            _ if reach >= UNLIMITED => ("reach", "an unlimited reach".into(), named),
            _ if reach != named => ("reach", format!("a reach of {reach}"), named),
            // Some games write a double-headed train as 4+4.
            Some(plus) if towns != plus && (towns != 0 || plus != named) => {
                let towns = if towns >= UNLIMITED { "unlimited".into() } else { towns.to_string() };
                ("extra_towns", format!("`extra_towns` {towns}"), plus)
            }
            _ => continue,
        };
        let (here, there) = (check.field(id, field), check.declared(id));
        let help = format!("write `{field} {wanted}`, or correct the train's name");
        check.flag(row(id), here, format!("the {}-train has {has}", train.id), help).beside(
            "given here",
            there,
            &format!("its name says {wanted}"),
        );
    }
}
