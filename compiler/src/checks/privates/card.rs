//! A private's text, and the rules that it could be describing.

use railspec_dsl::Span;
use railspec_engine::formula::{Money, Thing};
use railspec_engine::model::{Bonus, OwnAction, Private};
use railspec_engine::{ActionId, BonusId, PrivateId};

use crate::checks::words::{Defines, formulas_in, words};
use crate::checks::{Check, Game};

const SIGNS: [&str; 4] = ["$", "£", "€", "¥"];

pub(super) struct Card<'a> {
    pub(super) id: PrivateId,
    pub(super) private: &'a Private,
    /// Where its text is written.
    pub(super) place: Span,
    pub(super) powers: Vec<(ActionId, &'a OwnAction)>,
    /// The bonuses that name it, or a marker that it places.
    pub(super) bonuses: Vec<(BonusId, &'a Bonus)>,
    /// The words of its own formulas, and of every rule that names it or one of its powers or markers.
    pub(super) rules: Vec<&'a str>,
}

/// The privates that have a text.
pub(super) fn cards<'a>(check: &Check, game: &Game<'a>) -> Vec<Card<'a>> {
    let title = game.rules;
    if title.privates.in_play().all(|(_, private)| private.text.is_empty()) {
        return Vec::new();
    }
    let defines = Defines::of(title);
    let words_of = |formulas: Vec<&'a str>| defines.mentioned(formulas);
    let bonuses: Vec<_> =
        title.bonuses.in_play().map(|(id, it)| (id, words_of(vec![it.when.text(), it.amount.text()]))).collect();
    let triggers = title.triggers.in_play().map(|(_, it)| [vec![it.when.text()], formulas_in(&it.effects)].concat());
    let forbids = title.forbids.in_play().map(|(_, it)| vec![it.when.text()]);
    let permits = title.permits.in_play().map(|(_, it)| vec![it.when.text()]);
    let actions = title.actions.in_play().map(|(_, it)| formulas_of(it));
    let settings = [vec![title.settings.lay_cost.text()], vec![title.settings.capital.text()]];
    let costs = title
        .trains
        .in_play()
        .map(|(_, it)| vec![it.cost.text()])
        .chain(title.borders.in_play().map(|(_, it)| vec![it.cost.text()]));
    let others: Vec<_> =
        triggers.chain(forbids).chain(permits).chain(actions).chain(settings).chain(costs).map(words_of).collect();
    let card = |(id, private): (PrivateId, &'a Private)| {
        let powers: Vec<_> = game.powers().filter(|(_, power)| power.private == Some(id)).collect();
        let mut own = vec![private.cost.text(), private.income.text(), private.share.text(), private.presidency.text()];
        own.extend([private.min_price.text(), private.max_price.text()]);
        own.extend(powers.iter().flat_map(|(_, power)| formulas_of(power)));
        let columns = title.columns.iter().filter(|column| column.row == Thing::Private(id));
        own.extend(columns.map(|column| column.value.text()));
        let mut rules = words_of(own);
        let mut names: Vec<_> = rules.iter().copied().filter(|word| title.markers.find(word).is_some()).collect();
        names.extend(powers.iter().map(|(_, power)| power.id.as_str()).chain([private.id.as_str()]));
        let is_about = |words: &[&str]| names.iter().any(|name| words.contains(name));
        let bonuses: Vec<_> = bonuses.iter().filter(|(_, words)| is_about(words)).collect();
        rules.extend(
            others.iter().filter(|words| is_about(words)).chain(bonuses.iter().map(|(_, words)| words)).flatten(),
        );
        let bonuses = bonuses.iter().map(|&&(id, _)| (id, &title.bonuses[id])).collect();
        Card { id, private, place: check.field(id, "text"), powers, bonuses, rules }
    };
    title.privates.in_play().filter(|(_, private)| !private.text.is_empty()).map(card).collect()
}

pub(super) fn formulas_of(action: &OwnAction) -> Vec<&str> {
    let mut formulas = formulas_in(&action.effects);
    formulas.extend([action.when.text(), action.cost.text(), action.extra.text()]);
    formulas.extend(action.lay_on.iter().chain(&action.station_on).map(|hexes| hexes.text()));
    formulas.extend(action.tiles.iter().map(|tiles| tiles.text()));
    formulas.extend(action.choose.iter().map(|choice| choice.from.text()));
    formulas
}

impl Card<'_> {
    pub(super) fn says(&self, word: &str) -> bool {
        words(&self.private.text).any(|(_, said)| said == word)
    }

    /// Where the text has some characters, or else the whole text.
    pub(super) fn find(&self, check: &Check, part: &str) -> Span {
        let written =
            check.sources.file(self.place.file).text.get(self.place.start..self.place.end).unwrap_or_default();
        let is_whole = |&(at, _): &(usize, &str)| !written[at + part.len()..].starts_with(char::is_alphanumeric);
        let start = written.match_indices(part).find(is_whole).map(|(at, _)| self.place.start + at);
        start.map_or(self.place, |start| Span { start, end: start + part.len(), ..self.place })
    }

    /// Each amount of money in the text: its sign, its value, and how it is written.
    pub(super) fn amounts<'s>(&'s self, currency: &'s str) -> Vec<(&'s str, Money, &'s str)> {
        let text = &self.private.text;
        let signs =
            SIGNS.into_iter().filter(|sign| !currency.contains(sign)).chain([currency]).filter(|sign| !sign.is_empty());
        let amount = |(at, sign): (usize, &'s str)| {
            let rest = &text[at + sign.len()..];
            let digits = rest[..rest.find(|c: char| !c.is_ascii_digit() && c != ',').unwrap_or(rest.len())]
                .trim_end_matches(',');
            Some((sign, digits.replace(',', "").parse().ok()?, &text[at..at + sign.len() + digits.len()]))
        };
        signs.flat_map(|sign| text.match_indices(sign)).filter_map(amount).collect()
    }
}
