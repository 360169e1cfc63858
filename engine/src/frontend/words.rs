//! The words that every family's labels are made of.

use super::Playable;
use crate::formula::Thing;
use crate::game::GameOf;
use crate::ids::*;

/// The name of a row, or its id in words if it has none.
pub(crate) fn name_or_id(name: &str, id: &str) -> String {
    if name.is_empty() { id.replace('_', " ") } else { name.into() }
}

pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(crate) fn list(words: impl Iterator<Item = impl Into<String>>, joint: &str) -> String {
    words.map(Into::into).collect::<Vec<String>>().join(joint)
}

impl<R: Playable> GameOf<R> {
    pub(crate) fn action_name(&self, action: ActionId) -> String {
        let action = &self.rules().actions[action];
        capital(&name_or_id(&action.name, &action.id))
    }

    /// `B9 (Topeka)`
    pub(crate) fn hex_name(&self, hex: HexId) -> String {
        let hex = &self.rules().hexes[hex];
        if hex.name.is_empty() { hex.id.clone() } else { format!("{} ({})", hex.id, hex.name) }
    }

    /// What has been chosen with an action.
    pub(crate) fn things_named(&self, things: &[Thing]) -> String {
        let name = |thing: &Thing| match *thing {
            Thing::Number(number) => number.to_string(),
            Thing::Flag(flag) => if flag { "yes" } else { "no" }.into(),
            Thing::Player(player) => self.player_name(player).into(),
            Thing::Hex(hex) => self.hex_name(hex),
            own => R::thing_name(self, own).unwrap_or_default(),
        };
        list(things.iter().map(name), ", ")
    }
}
