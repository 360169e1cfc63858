//! The ranges of the fields of the family `boom`.

use railspec_engine::limits;
use railspec_engine::model::*;

/// What a value is, its numbers, and the least and most that each can be.
pub(super) fn of(edit: &Edit) -> Option<(&'static str, Vec<i64>, usize, usize)> {
    let (most, track) = (limits::NUMBER as usize, limits::TRACK);
    Some(match edit {
        Edit::Setting(SettingField::bid_spaces(list)) | Edit::Resource(_, ResourceField::income(list))
            if list.len() > track =>
        {
            ("the length of a track", vec![list.len() as i64], 0, track)
        }
        Edit::Setting(SettingField::bid_spaces(list)) => ("a space of the bidding track", list.clone(), 1, most),
        Edit::Setting(SettingField::rounds(count)) => ("the number of rounds", vec![*count], 1, track),
        Edit::Setting(SettingField::stations(count) | SettingField::tokens(count)) => {
            ("a number of pieces", vec![*count], 0, limits::PIECES)
        }
        Edit::Players(_, PlayersField::pays(parts)) => ("a percentage", parts.iter().map(|it| it.0).collect(), 0, 100),
        Edit::Deck(_, DeckField::row(Some(length))) => ("the length of a row", vec![*length], 1, track),
        Edit::Deck(_, DeckField::dealt(count) | DeckField::free(count)) => {
            ("a number of cards", vec![*count], 0, track)
        }
        Edit::Deck(_, DeckField::reveal(count) | DeckField::must_take(count)) => {
            ("a number of cards", vec![count.constant()?], 0, track)
        }
        Edit::Resource(_, ResourceField::start(amount)) => ("this amount", vec![amount.constant()?], 0, most),
        Edit::Resource(_, ResourceField::income(list)) | Edit::Card(_, CardField::rewards(list)) => {
            ("an amount", list.clone(), 0, most)
        }
        Edit::Setting(SettingField::power_price(amount))
        | Edit::Hex(_, HexField::cost(amount) | HexField::power(amount))
        | Edit::Card(
            _,
            CardField::number(amount) | CardField::cost(amount) | CardField::fuel(amount) | CardField::room(amount),
        ) => ("this amount", vec![*amount], 0, most),
        _ => return None,
    })
}
