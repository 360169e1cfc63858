//! The rules sheet: every setting and rule of one variant, in English.

use std::cell::RefCell;
use std::collections::BTreeSet;

use railspec_engine::draw::Escaped;
use railspec_engine::model::{Field, Kind, Row, Title};
use railspec_engine::{Family, Variant};

use super::Preview;
use crate::english::{Chapter, English, Passage, anchor, capital, field_label, is_for_site};
use crate::lower::{Key, Origins, RowKey};

/// The kinds of rule, each with its heading and what a reader needs to know about it.
#[rustfmt::skip]
const RULES: [(Kind, &str, &str); 18] = [
    (Kind::Round, "Rounds", "The game begins with the first."),
    (Kind::Step, "Steps of a turn", "Play stops at each step until it is passed or its work is done."),
    (Kind::ExtraTurn, "Extra turns", ""),
    (Kind::Size, "Sizes of company", "The president's certificate is two shares unless it says otherwise."),
    (Kind::Zone, "Zones of the market", ""),
    (Kind::Dividend, "Dividends", "What the company does not keep is paid out by shares, each holder's part rounded up."),
    (Kind::Bonus, "Bonuses", "They come on top of the values of a route's stops."),
    (Kind::Action, "Powers and special moves", ""),
    (Kind::Trigger, "What happens by itself", "Those for one moment happen in this order."),
    (Kind::Forbid, "Prohibitions", ""),
    (Kind::Permit, "Exceptions", ""),
    (Kind::Border, "Borders", ""),
    (Kind::Barrier, "Barriers", ""),
    (Kind::Marker, "Markers", ""),
    (Kind::Holder, "Other holders of money and shares", ""),
    (Kind::Ending, "How the game ends", "If several come about, the most urgent counts."),
    (Kind::Score, "Scoring", ""),
    (Kind::Procedure, "Procedures", "Other rules carry these out."),
];

/// The kinds that are listed only as far as the rest of the sheet speaks of them.
const ON_DEMAND: [Kind; 3] = [Kind::Procedure, Kind::Define, Kind::Variable];

pub(super) struct Sheet<'a> {
    pub(super) preview: &'a Preview,
    pub(super) title: &'a Title,
    pub(super) origins: &'a Origins,
    pub(super) variant: &'a Variant,
    pub(super) english: English<'a>,
    /// The anchors of the terms that have been used so far.
    used: RefCell<BTreeSet<String>>,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(preview: &'a Preview, title: &'a Title, variant: &'a Variant) -> Self {
        let (origins, english) = (&preview.origins, English::new(title, &preview.origins, Some(variant)));
        Sheet { preview, title, origins, variant, english, used: RefCell::default() }
    }

    pub(super) fn rows(&self, kind: Kind) -> impl Iterator<Item = usize> {
        self.title.entries(kind).enumerate().filter(|(_, entry)| entry.in_play).map(|(index, _)| index)
    }

    /// A passage for the page. Its terms will be explained.
    pub(super) fn html(&self, words: &Passage) -> String {
        self.used.borrow_mut().extend(words.terms().into_iter().map(String::from));
        words.html()
    }

    /// Every setting that the title has a use for, by chapter. Those that it gives itself are marked.
    pub(super) fn settings(&self) -> String {
        let family = self.title.settings.family;
        let fields = family.fields(None).filter(|field| !is_for_site(field) && self.english.has_use_for(field.name));
        let fields: Vec<_> = fields.map(|field| (Chapter::of_setting(family, field.name), field)).collect();
        let chapter = |fields: &[(Chapter, &Field)]| {
            let lines: String = fields.iter().map(|(_, field)| self.setting(field)).collect();
            let heading = if family == Family::Eighteen { fields[0].0.heading() } else { "Settings" };
            format!("<h3>{heading}</h3>\n<table class=\"settings\">\n{lines}</table>\n")
        };
        fields.chunk_by(|a, b| a.0 == b.0).map(chapter).collect()
    }

    fn setting(&self, field: &Field) -> String {
        let origin = self.origins.in_variant(&Key::Field(None, field.name.into()), self.variant).next_back();
        let class = if origin.is_none_or(|it| it.is_library()) { "default" } else { "own" };
        let words = self.english.value_of(None, field).map_or("?".into(), |words| self.html(&words));
        let lead = if self.english.is_conditional(None, field) { "only if " } else { "" };
        let (question, mark) = (question(field), self.mark(None, field.name));
        format!("<tr><th title=\"{}\">{question}</th><td class=\"{class}{mark}\">{lead}{words}</td></tr>\n", field.name)
    }

    /// The rules of each kind, and then the terms that they use. This comes after all else that may use a term.
    pub(super) fn rules(&self) -> String {
        let family = self.title.settings.family;
        let kinds = RULES.iter().filter(|(kind, ..)| family.has(kind.section()));
        let mut entries: Vec<_> = Vec::new();
        for &(kind, ..) in kinds.clone().filter(|(kind, ..)| !ON_DEMAND.contains(kind)) {
            let rows = self.rows(kind).filter(|&index| self.is_worth_telling(kind, index));
            entries.extend(rows.map(|index| (kind, index, self.entry(kind, index))));
        }
        let mut waiting: Vec<_> =
            ON_DEMAND.iter().flat_map(|&kind| self.rows(kind).map(move |index| (kind, index))).collect();
        while let Some(place) =
            waiting.iter().position(|&(kind, index)| self.used.borrow().contains(&anchor(kind, index)))
        {
            let (kind, index) = waiting.remove(place);
            entries.push((kind, index, self.entry(kind, index)));
        }
        entries.sort();
        let is_usual = |kind, index| kind != Kind::Round && self.title.notes.0.usual.contains(&Row::new(kind, index));
        let section = |heading: &str, about: &str, wanted: &dyn Fn(Kind, usize) -> bool| {
            let entries = entries.iter().filter(|(kind, index, _)| wanted(*kind, *index));
            let entries: String = entries.map(|(.., entry)| entry.as_str()).collect();
            let about = if about.is_empty() { String::new() } else { format!("<p>{about}</p>") };
            if entries.is_empty() {
                entries
            } else {
                format!("<h3>{heading}</h3>{about}<div class=\"rules\">{entries}</div>\n")
            }
        };
        let mut html: String = kinds
            .map(|(its, heading, about)| section(heading, about, &|kind, index| kind == *its && !is_usual(kind, index)))
            .collect();
        html += &section("What the game keeps track of", "", &|kind, _| kind == Kind::Variable);
        html += &section("Terms", "", &|kind, index| kind == Kind::Define && !is_usual(kind, index));
        html + &section("The sale of the privates, step by step", "", &is_usual)
    }

    /// A zone, a border or a size that the library offers and the title does not use is no rule of it.
    fn is_worth_telling(&self, kind: Kind, index: usize) -> bool {
        use railspec_engine::model::Id;
        match kind {
            Kind::Zone => self.title.cells().any(|(_, cell)| cell.zone.map(Id::index) == Some(index)),
            Kind::Border => self.title.edges.iter().any(|edge| edge.border.map(Id::index) == Some(index)),
            Kind::Round => self.title.rounds.rows()[index].kind.word() != "over",
            _ => !self.english.never_applies(kind, index),
        }
    }

    fn entry(&self, kind: Kind, index: usize) -> String {
        let line = |(field, words): (&Field, Passage)| {
            let (label, doc) = (capital(&field_label(Some(kind), field.name)), Escaped(field.doc.trim()));
            let mark = self.mark(Some((kind, index)), field.name);
            format!("<dt title=\"{doc}\">{label}</dt><dd class=\"value{mark}\">{}</dd>", self.html(&words))
        };
        let lines: String = self.english.entry(kind, index).into_iter().map(line).collect();
        let (anchor, id, heading) =
            (anchor(kind, index), self.english.id(kind, index), self.english.heading(kind, index));
        format!(
            "<div class=\"rule\" id=\"{anchor}\"><h4 title=\"{}\">{}</h4><dl>{lines}</dl></div>\n",
            Escaped(id),
            Escaped(&heading)
        )
    }

    /// The class of a value that nothing checks, with a space before it.
    pub(super) fn mark(&self, row: RowKey, field: &str) -> &'static str {
        if self.preview.is_unpinned(row, field) { " unpinned" } else { "" }
    }
}

/// What a setting decides.
fn question(field: &Field) -> String {
    let doc = field.doc.trim().replace('`', "").replace('_', " ");
    format!("{}<small>{}</small>", capital(&field_label(None, field.name)), Escaped(&doc))
}
