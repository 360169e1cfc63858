//! A private's text names the hexes that its rules do.

use railspec_dsl::Span;
use railspec_engine::formula::Sort;
use railspec_engine::{HexId, locate};

use super::card::{Card, cards};
use crate::checks::context::row;
use crate::checks::words::{mentioned, words};
use crate::checks::{Check, Game};

lesson! {
    /// The hexes in the text of a private are compared with those that it blocks and reserves, and with those of its
    /// powers, bonuses and other rules. A hex counts as named by its id or by the name of its place. In "Midway (A3)",
    /// the name has to be that of the hex. A landmark, as in "next to A3", is left out. Either side can be the wrong
    /// one.
    TextHex,
    bad r#"private FERRY { blocks B4; text "It blocks B2." }"#,
    good r#"private FERRY { blocks B4; text "It blocks B4." }"#,
}

/// Words after which a hex is only a landmark.
const LANDMARKS: [&str; 7] = ["next to", "adjacent to", "near", "beside", "north of", "south of", "st of"];

/// Some hexes that a private's rules give: what gives them, where, and which.
struct Aim {
    what: String,
    place: Span,
    hexes: Vec<HexId>,
}

fn aims(check: &Check, game: &Game, card: &Card) -> Vec<Aim> {
    let aim = |what: &str, place, hexes| Aim { what: what.into(), place, hexes };
    let mut aims = vec![
        aim("it blocks", check.field(card.id, "blocks"), card.private.blocks.clone()),
        aim("it reserves", check.field(card.id, "reserves"), card.private.reserves.into_iter().collect()),
    ];
    for &(id, power) in &card.powers {
        let what = format!("its power `{}` is for", power.id);
        for (field, list) in [("lay_on", &power.lay_on), ("station_on", &power.station_on)] {
            aims.extend(list.iter().map(|list| aim(&what, check.field(id, field), game.hexes_of(power, list))));
        }
        let choices = power.choose.iter().filter(|choice| choice.sort == Sort::Hex);
        aims.extend(
            choices.map(|it| aim(&what, check.field(id, "choose"), game.hexes_of(power, &it.from.clone().cast()))),
        );
    }
    for &(id, bonus) in &card.bonuses {
        let hexes = mentioned(game, [bonus.when.text()]).into_iter().filter_map(|word| game.hexes.find(word));
        aims.push(aim(&format!("its bonus `{}` is for", bonus.id), check.field(id, "when"), hexes.collect()));
    }
    aims
}

/// The words of the text that are ids of hexes, on the map or not, each with the text before it.
fn ids<'a>(game: &Game, card: &Card<'a>) -> Vec<(&'a str, &'a str)> {
    let text = &card.private.text;
    let is_other = |word: &str| {
        let is_money = !game.settings.currency.is_empty() && word.starts_with(&game.settings.currency);
        is_money
            || game.tiles.find(word).is_some()
            || game.trains.find(word).is_some()
            || game.privates.find(word).is_some()
            || game.companies.find(word).is_some()
    };
    let is_like = |word: &str| {
        word.chars().filter(char::is_ascii_uppercase).count() == 1
            && locate(word, game.settings.orientation, game.settings.letters).is_some()
    };
    let is_id = |word: &str, before: &str| match game.hexes.find(word) {
        Some(_) => {
            let is_also_tile = game.tiles.find(word).is_some();
            let is_meant_as_hex = !before.ends_with("tile") && card.rules.contains(&word);
            !is_other(word) || (is_also_tile && is_meant_as_hex)
        }
        None => is_like(word) && !is_other(word),
    };
    words(text).map(|(at, word)| (word, text[..at].trim_end())).filter(|&(word, before)| is_id(word, before)).collect()
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    for card in cards(check, game) {
        let ids = ids(game, &card);
        if !misnamed(check, game, &card, &ids) {
            compare(check, game, &card, &ids);
        }
    }
}

/// Reports `Name (HEX)` where the name is that of another hex.
fn misnamed(check: &mut Check, game: &Game, card: &Card, ids: &[(&str, &str)]) -> bool {
    let found = ids.iter().find_map(|&(id, before)| {
        let before = before.strip_suffix('(')?.trim_end();
        let mut named = game.hexes.in_play().filter(|(_, hex)| !hex.name.is_empty() && before.ends_with(&hex.name));
        named.clone().all(|(_, hex)| hex.id != id).then(|| named.next().map(|named| (id, named)))?
    });
    let Some((id, (other, hex))) = found else { return false };
    let message = format!("the text of {} says {} ({id}), but {1} is {}", card.private.id, hex.name, hex.id);
    let (here, there) = (card.find(check, id), check.field(other, "name"));
    check.flag(row(card.id), here, message, "correct the hex or the name, in the text or on the map").beside(
        "in the text",
        there,
        "on the map",
    );
    true
}

fn compare(check: &mut Check, game: &Game, card: &Card, ids: &[(&str, &str)]) {
    let (aims, text) = (aims(check, game, card), &card.private.text);
    let is_said = |hex: HexId| {
        let hex = &game.hexes[hex];
        card.says(&hex.id)
            || hex.name.split([',', '&']).map(str::trim).any(|name| !name.is_empty() && text.contains(name))
    };
    let is_home = |id: &str| {
        game.companies.in_play().any(|(_, it)| {
            it.home.is_some_and(|home| game.hexes[home].id == id)
                && (card.rules.contains(&it.id.as_str()) || card.says(&it.id))
        })
    };
    let has = |hexes: &[HexId], id: &str| hexes.iter().any(|&hex| game.hexes[hex].id == id);
    let is_ruled = |&(id, before): &(&str, &str)| match before.ends_with("blocks") || before.ends_with("Blocks") {
        true => {
            let blocks_by_a_rule = card.private.blocks.is_empty() && card.powers.is_empty() && card.rules.contains(&id);
            has(&card.private.blocks, id) || blocks_by_a_rule
        }
        false => {
            aims.iter().any(|aim| has(&aim.hexes, id))
                || card.rules.contains(&id)
                || is_home(id)
                || LANDMARKS.iter().any(|it| before.ends_with(it))
        }
    };
    let stray = ids.iter().find(|said| !is_ruled(said)).map(|&(id, _)| id);
    // A text need not list hexes. One that names most of a list, or gives ids at all, is expected to be complete.
    let unsaid = aims.iter().enumerate().find_map(|(at, aim)| {
        let said = aim.hexes.iter().filter(|&&hex| is_said(hex)).count();
        let is_spoken_of = at > 1 || stray.is_some() || text.contains("lock");
        let names_most = 2 * said > aim.hexes.len();
        let gives_ids_for_a_short_list = aim.hexes.len() <= 2 && !ids.is_empty() && is_spoken_of;
        let is_listed = names_most || gives_ids_for_a_short_list;
        Some((aim, &game.hexes[*aim.hexes.iter().find(|&&hex| is_listed && !is_said(hex))?].id))
    });
    let (name, help) = (&card.private.id, "one of them is wrong: compare both with the card");
    match (stray, unsaid) {
        (Some(id), Some((aim, hex))) => {
            let (here, there) = (card.find(check, id), check.word(aim.place, hex));
            let message = format!("the text of {name} says {id}, but {} {hex}", aim.what);
            check.flag(row(card.id), here, message, help).beside("in the text", there, "in the rules");
        }
        (Some(id), None) => {
            let help = "correct the text, or add the hex to its `blocks` or to its power";
            check.flag(
                row(card.id),
                card.find(check, id),
                format!("the text of {name} says {id}, but its rules do not"),
                help,
            );
        }
        (None, Some((aim, hex))) => {
            let last = ids.last().map(|&(id, _)| id);
            let says = last.map_or("does not name it".into(), |id| format!("says {id}"));
            let there = last.map_or(card.place, |id| card.find(check, id));
            let message = format!("{name}: {} {hex}, but its text {says}", aim.what);
            check.flag(row(card.id), check.word(aim.place, hex), message, help).beside(
                "in the rules",
                there,
                "in the text",
            );
        }
        (None, None) => {}
    }
}
