//! The title's own texts, with their values put in.

use crate::eighteen::{Action, Game, TextValues};
use crate::formula::{Scope, Thing, UNLIMITED, Value};
use crate::frontend::{capital, name_or_id};
use crate::ids::*;
use crate::model::{Phrase, PhraseValue, Row};

impl Game {
    /// A rule's text with some values. One that is hidden shows as dots.
    pub(super) fn text_with(&self, rule: Row, text: &str, values: TextValues) -> String {
        self.rules().phrase(rule, text).map_or_else(|| text.into(), |phrase| self.phrase_with(phrase, values))
    }

    /// A rule's text with the values that it has now.
    pub(super) fn text_now(&self, rule: Row, text: &str, scope: &Scope) -> String {
        self.text_with(rule, text, self.view().values_in(rule, text, scope))
    }

    /// The same for everybody to read: its values are hidden if they depend on a secret.
    pub(super) fn public_text(&self, rule: Row, text: &str, scope: &Scope) -> String {
        if !self.view().has_secrets() {
            return self.text_now(rule, text, scope);
        }
        let guess = |seed| self.rules().view(&self.view().redealt(None, seed)).values_in(rule, text, scope);
        let guesses = [0, 1, 3, 5, 7, 9, 11, 13].map(guess);
        let is_public = guesses.iter().all(|values| *values == guesses[0]);
        self.text_with(rule, text, if is_public { guesses[0] } else { TextValues::HIDDEN })
    }

    pub(super) fn phrase_with(&self, phrase: &Phrase, values: TextValues) -> String {
        let (parts, end) = Phrase::parts(&phrase.text);
        let mut text = String::new();
        for (place, ((words, _), kind)) in parts.into_iter().zip(&phrase.values).enumerate() {
            let before_money = words.strip_suffix('$');
            text += before_money.unwrap_or(words);
            text += &match values.get(place) {
                None => "…".into(),
                Some(amount) if before_money.is_some() => self.rules().money(amount),
                Some(value) => self.value_in_words(kind, value),
            };
        }
        text + end
    }

    fn value_in_words(&self, kind: &PhraseValue, value: Value) -> String {
        match kind.sort.thing(value) {
            _ if kind.is_percent => format!("{value}%"),
            Some(Thing::Number(UNLIMITED)) => "unlimited".into(),
            Some(thing) => self.things_named(&[thing]),
            None => "none".into(),
        }
    }

    pub(super) fn action_text(&self, action: ActionId, values: TextValues) -> String {
        match self.rules().phrase(Row::Action(action), &self.rules().actions[action].name) {
            Some(phrase) => self.phrase_with(phrase, values),
            None => self.action_name(action),
        }
    }

    /// The values in the name of the title's own action that a legal move uses.
    pub(super) fn values_of_move(&self, action: &Action) -> TextValues {
        let (view, mut scope) = (self.view(), Scope::EMPTY);
        let using = action.play.using().filter(|_| view.judge(view.decision(), action, &mut scope).is_ok());
        using.map_or(TextValues::HIDDEN, |it| view.values_in(Row::Action(it), &self.rules().actions[it].name, &scope))
    }

    pub(super) fn round_text(&self, id: RoundId, values: TextValues) -> String {
        let round = &self.rules().rounds[id];
        if round.name.is_empty() {
            capital(&name_or_id("", &round.id))
        } else {
            self.text_with(Row::Round(id), &round.name, values)
        }
    }
}
