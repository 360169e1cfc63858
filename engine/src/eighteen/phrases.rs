//! Texts with values in them. The values are worked out when the thing happens, and put into words when it is shown.

use crate::eighteen::play::Play;
use crate::eighteen::{Event, Rules, View};
use crate::formula::{Scope, Thing, UNLIMITED, Value};
use crate::model::{Phrase, Row};
use crate::vocabulary::Holder;
use crate::vocabulary::eighteen::limits;

/// The values of one text. They are narrow, so that an event stays small.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct TextValues([i32; limits::VALUES_IN_TEXT]);

const HIDDEN: i32 = i32::MIN;

impl TextValues {
    /// No value is known.
    pub(crate) const HIDDEN: TextValues = TextValues([HIDDEN; _]);

    pub(crate) fn get(self, place: usize) -> Option<Value> {
        match self.0[place] {
            HIDDEN => None,
            i32::MAX => Some(UNLIMITED),
            value => Some(value.into()),
        }
    }

    /// Those on which two sets of values agree.
    pub(crate) fn shared_with(self, other: TextValues) -> TextValues {
        TextValues(std::array::from_fn(|at| if self.0[at] == other.0[at] { self.0[at] } else { HIDDEN }))
    }
}

impl Rules {
    /// The place of a rule's text among the title's phrases, if it is one.
    fn phrase_place(&self, rule: Row, text: &str) -> Option<usize> {
        self.notes.0.phrases.iter().rposition(|phrase| phrase.rule == rule && phrase.text == text)
    }

    pub(crate) fn phrase(&self, rule: Row, text: &str) -> Option<&Phrase> {
        self.phrase_place(rule, text).map(|place| &self.notes.0.phrases[place])
    }

    /// A value in a word or two, where the players' names are not known.
    pub(crate) fn plain_name(&self, thing: Thing) -> String {
        match thing {
            Thing::Number(number) => number.to_string(),
            Thing::Flag(flag) => if flag { "yes" } else { "no" }.into(),
            Thing::Player(player) | Thing::Holder(Holder::Player(player)) => format!("player {}", player.0 + 1),
            Thing::Company(company) | Thing::Holder(Holder::Company(company)) => self.companies[company].id.clone(),
            Thing::Holder(Holder::Bank) => "the bank".into(),
            Thing::Holder(Holder::Ipo) => "the initial offer".into(),
            Thing::Holder(Holder::Pool) => "the pool".into(),
            Thing::Holder(Holder::Own(own)) => self.holders[own].id.clone(),
            Thing::Hex(hex) => self.hexes[hex].id.clone(),
            Thing::Private(private) => self.privates[private].id.clone(),
            Thing::Train(train) => self.trains[train].id.clone(),
            Thing::Tile(tile) => self.tiles[tile].id.clone(),
            #[cfg(feature = "boom")]
            Thing::Resource(_) | Thing::Card(_) => String::new(),
        }
    }
}

impl View<'_> {
    /// The values in a rule's text now. One whose formula fails is hidden, since a text never decides a game.
    #[inline]
    pub(crate) fn values_in(&self, rule: Row, text: &str, scope: &Scope) -> TextValues {
        let mut values = TextValues::HIDDEN;
        let phrase = if text.contains('{') { self.rules.phrase(rule, text) } else { None };
        for (shown, value) in values.0.iter_mut().zip(phrase.iter().flat_map(|phrase| &phrase.values)) {
            if let (value, None) = self.attempt(|view| value.formula.raw(view, scope)) {
                *shown = value.clamp(Value::from(HIDDEN) + 1, i32::MAX.into()) as i32;
            }
        }
        values
    }
}

impl Play<'_> {
    pub(super) fn say(&mut self, rule: Row, text: &str, scope: &Scope) {
        if let Some(phrase) = self.rules.phrase_place(rule, text) {
            self.log(Event::Said { phrase: phrase as u32, values: self.view().values_in(rule, text, scope) });
        }
    }
}
