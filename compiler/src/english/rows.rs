//! What rows, fields and variants are called.

use railspec_engine::model::{Condition, Field, Id, Kind};

use super::capital;
use super::passage::term;
use super::{English, spaced};
use crate::report::list;

/// Where a field's own name is not what a rule book would call it. An empty kind stands for any.
#[rustfmt::skip]
const FIELDS: &[(&str, &str, &str)] = &[
    ("action", "during", "steps in which it can be made"),
    ("action", "who", "who makes it"),
    ("action", "works", "works only if"),
    ("action", "once", "only once in the game"),
    ("action", "lay_on", "lays a tile on one of"),
    ("action", "tiles", "tiles that it can lay"),
    ("action", "station_on", "places a station on one of"),
    ("action", "from_charter", "station comes from the charter"),
    ("action", "extra", "comes on top of the turn's own moves"),
    ("action", "private", "power of"),
    ("action", "choose", "choices"),
    ("action", "ensures", "afterwards it must hold that"),
    ("trigger", "on", "happens when"),
    ("forbid", "on", "moves"),
    ("forbid", "when", "refused if"),
    ("permit", "on", "moves"),
    ("ending", "when", "comes about if"),
    ("ending", "ends_after", "still played"),
    ("step", "allows", "moves"),
    ("step", "also", "further moves"),
    ("round", "do", "first"),
    ("round", "actors", "turns go to"),
    ("round", "skips", "turn is lost if"),
    ("round", "until", "turns go round until"),
    ("round", "at_end", "at the end"),
    ("round", "next", "next round"),
    ("procedure", "takes", "for"),
    ("procedure", "do", "steps"),
    ("dividend", "keeps", "the company keeps"),
    ("dividend", "moves", "the share price moves"),
    ("bonus", "per", "earned by"),
    ("players", "cash", "starting cash"),
    ("phase", "starts_on", "starting train"),
    ("phase", "tiles", "latest tile colour"),
    ("phase", "rounds", "operating rounds"),
    ("train", "count", "number in the box"),
    ("train", "rusts_on", "rusted by"),
    ("train", "obsolete_on", "made obsolete by"),
    ("train", "trade_in", "trade-in discount"),
    ("tile", "count", "number in the box"),
    ("company", "stations", "station prices"),
    ("private", "cost", "face value"),
    ("private", "blocks", "blocked hexes"),
    ("private", "min_price", "least price for a company"),
    ("private", "max_price", "highest price for a company"),
    ("private", "share", "free share"),
    ("size", "president", "shares of the president"),
    ("zone", "par", "companies start here"),
    ("zone", "closes", "closes a company"),
    ("zone", "uncounted", "certificates do not count"),
    ("zone", "any_holding", "no holding limit"),
    ("zone", "buy_several", "several purchases in a turn"),
    ("define", "value", "meaning"),
    ("state", "value", "at first"),
    ("state", "resets", "starts afresh when"),
    ("", "color", "colour"),
    ("hex", "later_labels", "labels of later tiles"),
    ("", "when", "only if"),
    ("", "do", "then"),
    ("", "despite", "these refusals do not apply"),
    ("", "layout", "stops and track"),
];

/// What a field is called, in lower case.
pub(crate) fn field_label(kind: Option<Kind>, field: &str) -> String {
    let is_its = |&&(its_kind, its_name, _): &&(&str, &str, &str)| {
        its_name == field && kind.is_some_and(|kind| its_kind.is_empty() || its_kind == kind.word())
    };
    FIELDS.iter().find(is_its).map_or_else(|| spaced(field), |&(.., label)| label.into())
}

/// Whether a field is only about how 18xx.games records a game, which no rule book speaks of.
pub(crate) fn is_for_site(field: &Field) -> bool {
    field.doc.trim_start().starts_with("For `site`")
}

impl English<'_> {
    pub(crate) fn id(&self, kind: Kind, index: usize) -> &str {
        self.title.entries(kind).nth(index).map_or("", |entry| entry.id)
    }

    /// A row as a noun in a sentence.
    pub(super) fn row(&self, kind: Kind, index: usize) -> String {
        let Some(entry) = self.title.entries(kind).nth(index) else { return String::new() };
        let (id, has_plain_name) = (entry.id, !entry.name.is_empty() && !entry.name.contains('{'));
        match kind {
            Kind::Company | Kind::Private => format!("the {id}"),
            Kind::Hex if has_plain_name => format!("{id} ({})", entry.name),
            Kind::Train => format!("the {id}-train"),
            Kind::Phase | Kind::Tile | Kind::Card | Kind::Scenario => format!("{} {id}", kind.word()),
            Kind::Players => format!("{id} players"),
            Kind::Hex => id.into(),
            Kind::Terrain | Kind::Resource => spaced(id),
            Kind::Option => format!("the option “{}”", spaced(id)),
            Kind::Forbid => format!("“{}”", term(kind, index, &spaced(id))),
            _ if has_plain_name => format!("“{}”", term(kind, index, entry.name)),
            _ => format!("“{}”", term(kind, index, &spaced(id).replace('.', "'s "))),
        }
    }

    /// A row where nothing else says what kind of thing it is.
    pub(crate) fn subject(&self, kind: Kind, index: usize) -> String {
        let lead = match kind {
            Kind::Action => "the move ",
            Kind::Trigger => "the rule ",
            Kind::Forbid => "the prohibition ",
            Kind::Permit => "the exception ",
            Kind::Define => "the term ",
            Kind::Variable => "the record ",
            Kind::Private => return format!("the private {}", self.id(kind, index)),
            Kind::Hex => "hex ",
            Kind::Company | Kind::Train | Kind::Phase | Kind::Tile | Kind::Card | Kind::Scenario => "",
            Kind::Players | Kind::Option => "",
            _ => &format!("the {} ", spaced(kind.word())),
        };
        super::passage::unmarked(&format!("{lead}{}", self.row(kind, index)))
    }

    /// What heads a row's own entry.
    pub(crate) fn heading(&self, kind: Kind, index: usize) -> String {
        let Some(entry) = self.title.entries(kind).nth(index) else { return String::new() };
        match kind {
            _ if entry.name.is_empty() || kind == Kind::Variable => capital(&spaced(entry.id).replace('.', ": ")),
            Kind::Forbid => entry.name.into(),
            _ => self.quoted(entry.name),
        }
    }

    /// "with 2 players and without the option “beginner game”"
    pub(crate) fn variants(&self, when: &Condition) -> String {
        self.with(when, true)
    }

    fn with(&self, when: &Condition, holds: bool) -> String {
        let lead = if holds { "with" } else { "without" };
        let joined = |parts: &[Condition], is_all: bool| {
            let parts: Vec<_> = parts.iter().map(|part| self.with(part, holds)).collect();
            parts.join(if is_all { " and " } else { " or " })
        };
        match when {
            Condition::Option(option) => format!("{lead} {}", self.row(Kind::Option, option.index())),
            Condition::Scenario(scenario) => format!("{lead} {}", self.row(Kind::Scenario, scenario.index())),
            Condition::Players(counts) => {
                let is_meant = |id: &&str| id.parse().is_ok_and(|count| counts.contains(&count) == holds);
                let counts: Vec<_> = self.title.entries(Kind::Players).map(|entry| entry.id).filter(is_meant).collect();
                format!("with {} players", if counts.is_empty() { "no number of".into() } else { list(&counts, "or") })
            }
            Condition::Not(inner) => self.with(inner, !holds),
            Condition::All(parts) => joined(parts, holds),
            Condition::Any(parts) => joined(parts, !holds),
        }
    }
}
