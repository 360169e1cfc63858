//! A private's text names the tiles and the company that its rules do.

use railspec_engine::formula::Var;

use super::card::{Card, cards};
use crate::checks::context::row;
use crate::checks::words::words;
use crate::checks::{Check, Game};

lesson! {
    /// A tile that the text of a private names, as in "tile 57", is one that its power lays. If the private comes with
    /// a share or a presidency, and its text names companies by their ids, that company is among them.
    TextPiece,
    bad r#"private MINE { share NR; text "It comes with a share of the SR." }"#,
    good r#"private MINE { share NR; text "It comes with a share of the NR." }"#,
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    for card in cards(check, game) {
        tiles(check, game, &card);
        companies(check, game, &card);
    }
}

const HELP: &str = "one of them is wrong: compare both with the card";

fn tiles(check: &mut Check, game: &Game, card: &Card) {
    let lists: Vec<_> = card.powers.iter().filter_map(|&(id, power)| Some((id, game.tiles_of(power)?))).collect();
    let Some(&(power, _)) = lists.first() else { return };
    let mut in_list = false;
    for (_, word) in words(&card.private.text) {
        let tile = game.tiles.find(word).filter(|_| in_list);
        if tile.is_some_and(|tile| lists.iter().all(|(_, tiles)| !tiles.contains(&tile))) {
            let message = format!("the text of {} says tile {word}, which its power does not lay", card.private.id);
            let (here, there) = (check.word(card.place, word), check.field(power, "tiles"));
            return check.flag(row(card.id), here, message, HELP).beside("in the text", there, "in the rules");
        }
        let list_goes_on = in_list && word == "or";
        in_list = ["tile", "tiles"].contains(&word) || tile.is_some() || list_goes_on;
    }
}

fn companies(check: &mut Check, game: &Game, card: &Card) {
    for (field, formula) in [("share", &card.private.share), ("presidency", &card.private.presidency)] {
        let given =
            formula.get(game.view, &game.scope.with(Var::Private, card.id)).filter(|_| formula.constant().is_some());
        let Some(given) = given.map(|company| &game.companies[company]) else { continue };
        let is_named_in_full = !given.name.is_empty() && card.private.text.contains(&given.name);
        let is_said = card.says(&given.id) || is_named_in_full;
        if let Some((_, other)) = game.companies.in_play().find(|(_, other)| !is_said && card.says(&other.id)) {
            let message =
                format!("the text of {} says {}, but its `{field}` is of {}", card.private.id, other.id, given.id);
            let (here, there) = (check.word(card.place, &other.id), check.field(card.id, field));
            check.flag(row(card.id), here, message, HELP).beside("in the text", there, "in the rules");
        }
    }
}
