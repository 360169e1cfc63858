//! The words that every family's labels are made of.

use crate::formula::Thing;
use crate::ids::*;
use crate::{GameOf, Mechanics};

/// The name of a row, or its id in words if it has none.
pub(super) fn name_or_id(name: &str, id: &str) -> String {
    if name.is_empty() { id.replace('_', " ") } else { name.into() }
}

pub(super) fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(super) fn list(words: impl Iterator<Item = impl Into<String>>, joint: &str) -> String {
    words.map(Into::into).collect::<Vec<String>>().join(joint)
}

impl<R: Mechanics> GameOf<R> {
    pub(super) fn action_name(&self, action: ActionId) -> String {
        let action = &self.rules().actions[action];
        capital(&name_or_id(&action.name, &action.id))
    }

    pub(super) fn trigger_name(&self, trigger: TriggerId) -> String {
        match &self.rules().triggers[trigger] {
            trigger if trigger.name.is_empty() => format!("The rule “{}” applies", trigger.id.replace('_', " ")),
            trigger => trigger.name.clone(),
        }
    }

    /// `B9 (Topeka)`
    pub(super) fn hex_name(&self, hex: HexId) -> String {
        let hex = &self.rules().hexes[hex];
        if hex.name.is_empty() { hex.id.clone() } else { format!("{} ({})", hex.id, hex.name) }
    }

    /// What has been chosen with an action.
    pub(super) fn things_named(&self, things: &[Thing]) -> String {
        let rules = self.rules();
        let name = |thing: &Thing| match *thing {
            Thing::Number(number) => number.to_string(),
            Thing::Flag(flag) => if flag { "yes" } else { "no" }.into(),
            Thing::Player(player) => self.player_name(player).into(),
            Thing::Hex(hex) => self.hex_name(hex),
            // @Boom
            Thing::Resource(resource) => name_or_id(&rules.resources[resource].name, &rules.resources[resource].id),
            Thing::Card(card) => rules.cards[card].id.clone(),
            // @Eighteen
            Thing::Holder(crate::Holder::Bank) => "the bank".into(),
            Thing::Holder(crate::Holder::Ipo) => "the initial offer".into(),
            Thing::Holder(crate::Holder::Pool) => "the pool".into(),
            Thing::Holder(crate::Holder::Player(player)) => self.player_name(player).into(),
            Thing::Company(company) | Thing::Holder(crate::Holder::Company(company)) => {
                rules.companies[company].id.clone()
            }
            Thing::Private(private) => name_or_id(&rules.privates[private].name, &rules.privates[private].id),
            Thing::Train(train) => format!("{}-train", rules.trains[train].id),
            Thing::Tile(tile) => format!("tile {}", rules.tiles[tile].id),
        };
        list(things.iter().map(name), ", ")
    }
}
