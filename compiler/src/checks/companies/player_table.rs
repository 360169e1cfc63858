//! Cash and certificate limits fall gently as players are added.

use railspec_engine::PlayersId;
use railspec_engine::formula::{UNLIMITED, Value};

use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// With more players, each has no more cash and no higher a certificate limit, though a game for two often has
    /// rules of its own. No entry is under half or over twice its neighbours, and no number of players is skipped. The
    /// total of all cash need not be constant, but it is odd if it is so for every count over two but one.
    PlayerTable,
    bad "players 3 { cash 40 }",
    good "players 3 { cash 400 }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let mut rows: Vec<(usize, _, _)> =
        game.players.in_play().filter_map(|(id, it)| Some((it.id.parse().ok()?, id, it))).collect();
    rows.sort_by_key(|&(count, ..)| count);
    for pair in rows.windows(2).filter(|pair| pair[1].0 > pair[0].0 + 1) {
        let message =
            format!("the title is for {} and for {} players, but not for {}", pair[0].0, pair[1].0, pair[0].0 + 1);
        check.flag(row(pair[1].1), check.declared(pair[1].1), message, "add the missing row to `players`");
    }
    let cash = rows.iter().map(|&(count, id, it)| (count, id, it.cash.get(game.view, &game.scope)));
    let cash: Vec<_> = cash.collect();
    odd_total(check, &cash);
    column(check, "cash", "the starting cash", cash);
    let limits = rows.iter().map(|&(count, id, it)| (count, id, it.certificate_limit.get(game.view, &game.scope)));
    column(check, "certificate_limit", "the certificate limit", limits.collect());
}

fn column(check: &mut Check, field: &str, what: &str, mut entries: Vec<(usize, PlayersId, Value)>) {
    entries.retain(|entry| (0..UNLIMITED).contains(&entry.2));
    let apart = |a: usize, b: usize| entries[a].2 > 2 * entries[b].2 || entries[b].2 > 2 * entries[a].2;
    let all = 1..entries.len();
    let lone = all.clone().find(|&at| at + 1 < entries.len() && apart(at - 1, at) && apart(at, at + 1));
    let jump = || all.clone().find(|&at| apart(at - 1, at)).map(|at| if at == 1 && entries.len() > 2 { 0 } else { at });
    let rise = || all.clone().find(|&at| entries[at - 1].0 > 2 && entries[at].2 > entries[at - 1].2);
    let Some(at) = lone.or_else(jump).or_else(rise) else { return };
    let (count, id, value) = entries[at];
    let neighbours: Vec<_> = [at.wrapping_sub(1), at + 1].into_iter().filter_map(|at| entries.get(at)).collect();
    let others: Vec<_> = neighbours.iter().map(|(count, _, value)| format!("{value} for {count}")).collect();
    let message = format!("{what} for {count} players is {value}, against {}", others.join(" and "));
    let places: Vec<_> = neighbours.iter().map(|&&(count, id, _)| (check.field(id, field), count)).collect();
    let problem = check.flag(
        row(id),
        check.field(id, field),
        message,
        "it should fall gently as players are added; compare it with the rule book",
    );
    for (place, count) in places {
        problem.beside("out of line", place, &format!("{count} players"));
    }
}

/// So many counts must share one total.
const MIN_AGREED: usize = 3;

/// A share of the total may be rounded by this much.
const ROUNDING: Value = 5;

fn odd_total(check: &mut Check, cash: &[(usize, PlayersId, Value)]) {
    let total = |&(count, _, each): &(usize, PlayersId, Value)| each.saturating_mul(count as Value);
    for entry @ &(count, id, each) in cash.iter().filter(|entry| entry.0 > 2) {
        let others: Vec<_> = cash.iter().filter(|other| other.1 != id).map(total).collect();
        let is_agreed = others.len() >= MIN_AGREED && others.iter().all(|&other| other == others[0]);
        if is_agreed && (total(entry) - others[0]).abs() > ROUNDING * count as Value {
            let message = format!(
                "{count} players with {each} each share {}, and every other number {}",
                total(entry),
                others[0]
            );
            check.flag(row(id), check.field(id, "cash"), message, "compare it with the rule book");
        }
    }
}
