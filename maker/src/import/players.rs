//! The players' table, and the bank.

use super::Findings;
use crate::json::Node;
use crate::text::{Figure, table};

pub(super) struct Players {
    /// The numbers of players that can play.
    pub(super) counts: Vec<i64>,
    pub(super) bank: Figure,
    pub(super) table: String,
}

pub(super) fn read(game: Node, found: &mut Findings) -> Players {
    let (mut counts, mut rows, mut banks) = (Vec::new(), Vec::new(), Vec::new());
    let general = ["bank", "capital", "certLimit"].map(|key| Figure::read(game.get(key)));
    for row in game.get("players").objects() {
        let Some(count) = row.get("number").number() else { continue };
        if counts.contains(&count) {
            found.mistakes.push(format!("There are two rows for {count} players. The first counts."));
            continue;
        }
        let mut figure = |at: usize, key, what: &str| {
            let figure = Figure::read(row.get(key)).or(general[at].clone());
            if figure.is_none() && !what.is_empty() {
                found.mistakes.push(format!("The row for {count} players has no `{key}`, so it gives no {what}."));
            }
            figure
        };
        banks.push((count, figure(0, "bank", "")));
        let (cash, limit) = (figure(1, "capital", "starting cash"), figure(2, "certLimit", "certificate limit"));
        rows.push(vec![
            ("count", Figure::given(count)),
            ("cash", cash.unwrap_or_default()),
            ("certificate_limit", limit.unwrap_or_default()),
        ]);
        counts.push(count);
    }
    let unknown = Figure::assumed("unlimited", "the file gives no bank");
    let banks: Vec<_> = banks.into_iter().map(|(count, bank)| (count, bank.unwrap_or(unknown.clone()))).collect();
    let bank = by_players(&banks).or(general[0].clone()).unwrap_or(unknown);
    counts.sort_unstable();
    Players { counts, bank, table: table("players", &rows) }
}

/// One value, if it is the same for each number of players, and else a case for each.
pub(super) fn by_players(cases: &[(i64, Figure)]) -> Option<Figure> {
    let (_, first) = cases.first()?;
    let why = cases.iter().find_map(|(_, figure)| figure.why.clone());
    if cases.iter().all(|(_, figure)| figure.text == first.text) {
        return Some(Figure { why, ..first.clone() });
    }
    let pairs: Vec<_> = cases.iter().map(|(count, figure)| format!("{count}: {}", figure.text)).collect();
    Some(Figure { text: format!("(by player_count ({}))", pairs.join(", ")), why })
}
