//! Games that the library had to stop, because the title's own rules did not end them.

use railspec_compiler::Checked;
use railspec_engine::Game;
use railspec_engine::formula::Scope;
use serde::Serialize;

/// Fewer games than this with one number of players say nothing about that number.
const ENOUGH_GAMES: usize = 3;

#[derive(Serialize)]
pub(super) struct Unfinished {
    pub(super) game: u32,
    pub(super) players: usize,
    /// The id of the ending that stopped it.
    pub(super) ending: String,
}

/// The fallback ending that has stopped a game, unless one of the title's own endings is met too.
pub(super) fn fallback_of(checked: &Checked, game: &Game) -> Option<String> {
    let (view, rules) = (game.view(), game.rules());
    let is_fallback = |ending| checked.is_fallback(ending, rules.variant());
    let ending = view.ending().filter(|&ending| is_fallback(ending))?;
    let mut own = rules.endings.in_play().filter(|&(id, _)| !is_fallback(id));
    let ends_anyway = own.any(|(_, ending)| ending.when.get(view, &Scope::EMPTY));
    (!ends_anyway).then(|| rules.endings[ending].id.clone())
}

/// What is wrong with the title, if more than a few games are unfinished. `finished` has the number of players of each
/// game that did end.
pub(super) fn complaint(unfinished: &[Unfinished], finished: &[usize]) -> Option<String> {
    if unfinished.len() > finished.len() {
        let which = if finished.is_empty() { "The" } else { "Most" };
        return Some(format!("{which} games did not end by the title's own rules."));
    }
    let never_ends = |players: &usize| {
        !finished.contains(players) && unfinished.iter().filter(|it| it.players == *players).count() >= ENOUGH_GAMES
    };
    let players = unfinished.iter().map(|it| it.players).find(never_ends)?;
    Some(format!("With {players} players, the games did not end by the title's own rules."))
}
