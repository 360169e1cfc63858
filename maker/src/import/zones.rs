//! The zones of the market, whose rules a file gives only in prose.

use std::collections::BTreeSet;

use railspec_dsl::quote;

use crate::json::Node;
use crate::palette::Palette;
use crate::text::{block, marked};

/// The yes-or-no fields of a zone.
const RULES: [&str; 6] = ["par", "closes", "uncounted", "any_holding", "buy_several", "beyond_ledge"];

/// What each rule's description usually says.
const PHRASES: [(&str, &[&str]); 6] = [
    (
        "par",
        &[
            "par value",
            "par price",
            "par range",
            "par here",
            "par for",
            "valid par",
            "may par",
            "open here",
            "open at",
            "start here",
            "start at",
            "starting",
            "initial",
        ],
    ),
    ("closes", &["close", "liquidat", "bankrupt", "wound up", "out of business"]),
    ("uncounted", &["certificate limit", "cert limit", "not count", "counting cert", "n't count"]),
    ("any_holding", &["60%", "holding limit", "own more", "hold more", "exceed"]),
    ("buy_several", &["several", "multiple", "any number", "more than one"]),
    ("ends", &["game end", "end game", "end of game", "end of the game", "ends the game", "end the game"]),
];

/// The zones of the library, by colour. Their rules are what those colours usually mean.
const USUAL: [(&str, &str, &[&str]); 5] = [
    ("p", "pink", &["par"]),
    ("y", "yellow", &["uncounted"]),
    ("o", "orange", &["uncounted", "any_holding"]),
    ("b", "brown", &["uncounted", "any_holding", "buy_several"]),
    ("c", "black", &["closes"]),
];

#[derive(Clone, Default, PartialEq)]
pub(super) struct Zone {
    /// The id that an exported file asks for.
    id: Option<String>,
    name: String,
    color: Option<String>,
    pub(super) rules: BTreeSet<&'static str>,
    why: Option<String>,
}

/// The rules that a description seems to give.
pub(super) fn rules_in(description: &str) -> BTreeSet<&'static str> {
    let text = description.to_lowercase();
    let is_par = text.split(|c: char| !c.is_alphabetic()).any(|word| word == "par").then_some("par");
    let found = PHRASES.iter().filter(|(_, phrases)| phrases.iter().any(|phrase| text.contains(phrase)));
    found.map(|(rule, _)| *rule).chain(is_par).collect()
}

impl Zone {
    pub(super) fn of_legend(entry: Node, palette: Palette) -> Zone {
        let name = entry.get("description").words().unwrap_or_default();
        let color = entry.get("color").words().and_then(|color| palette.paint(&color));
        if entry.get("rules").value.is_array() {
            let is_stated = |rule: &&str| {
                entry.get("rules").items().into_iter().filter(|it| it.value == *rule).map(Node::take).count() > 0
            };
            let id =
                entry.get("id").words().filter(|id| id.starts_with(char::is_alphabetic) && railspec_dsl::is_word(id));
            return Zone { id, name, color, rules: RULES.into_iter().filter(is_stated).collect(), why: None };
        }
        let mut rules = rules_in(&name);
        // The zones of the usual colours each add a rule to those before, which a description need not repeat.
        let usual = USUAL[1..].iter().find(|(_, usual, _)| color.as_deref() == Some(usual)).map(|(.., rules)| *rules);
        rules.extend(
            usual
                .filter(|usual| name.is_empty() || usual.last().is_some_and(|it| rules.contains(it)))
                .unwrap_or_default(),
        );
        let why = if name.is_empty() { "the usual rules of the colour" } else { "read from the description" };
        Zone { id: None, name, color, rules, why: Some(why.into()) }
    }

    /// Its description, if no rule could be read from that.
    pub(super) fn riddle(&self) -> Option<&str> {
        Some(self.name.as_str()).filter(|name| !name.is_empty() && self.rules.is_empty() && self.why.is_some())
    }

    pub(super) fn painted(color: String) -> Zone {
        Zone { color: Some(color), ..Zone::default() }
    }

    /// The same with one more rule, unless an exported file has stated them all.
    pub(super) fn with(mut self, rule: &'static str, why: Option<&str>) -> Zone {
        if !self.rules.contains(rule) {
            self.rules.insert(rule);
            (self.id, self.why) = (None, why.map(String::from).or(self.why));
        }
        self
    }

    fn usual(&self) -> Option<&'static str> {
        let fits = |(_, color, rules): &&(_, &str, &[&str])| {
            self.rules == rules.iter().copied().collect() && self.color.as_deref().is_none_or(|own| own == *color)
        };
        USUAL.iter().find(fits).map(|(id, ..)| *id)
    }
}

/// The zones that cells have been found in, each with its id.
#[derive(Default)]
pub(super) struct Zones(Vec<(String, Zone)>);

impl Zones {
    pub(super) fn id(&mut self, zone: Zone) -> String {
        // Zones that differ only in how sure they are, are one.
        let is_same = |(_, known): &&mut (String, Zone)| Zone { why: zone.why.clone(), ..known.clone() } == zone;
        if let Some((id, known)) = self.0.iter_mut().find(is_same) {
            known.why = known.why.take().or(zone.why);
            return id.clone();
        } else if zone == Zone::default() {
            return String::new();
        }
        let initial = zone.color.as_ref().and_then(|color| color.get(..1)).filter(|it| *it != "#").unwrap_or("z");
        let own = (1..).map(|count: usize| if count == 1 { initial.into() } else { format!("{initial}{count}") });
        let own = own.filter(|id| USUAL.iter().all(|(usual, ..)| usual != id));
        let mut ids = zone.id.clone().into_iter().chain(zone.usual().map(String::from)).chain(own);
        let id = ids.find(|id| self.0.iter().all(|(taken, _)| taken != id)).unwrap_or_default();
        self.0.push((id.clone(), zone));
        id
    }

    pub(super) fn write(&self) -> String {
        let mut text = String::new();
        for (id, zone) in &self.0 {
            let is_usual = zone.usual() == Some(id) && (zone.id.is_none() || zone.color.is_some());
            if is_usual && zone.name.is_empty() && zone.why.is_none() && zone.id.is_none() {
                continue;
            }
            let replace = if !is_usual && USUAL.iter().any(|(usual, ..)| usual == id) { "replace " } else { "" };
            let name = if zone.name.is_empty() { String::new() } else { format!(" {}", quote(&zone.name)) };
            let rules: Vec<_> = RULES.into_iter().filter(|rule| zone.rules.contains(rule)).collect();
            let rules = (!rules.is_empty()).then(|| marked(rules.join("; "), zone.why.as_deref()));
            let statements: Vec<_> = zone.color.iter().map(|color| format!("color {color}")).chain(rules).collect();
            text += &block(&format!("{replace}zone {id}{name}"), &statements);
            if zone.rules.contains("ends") {
                let test = format!("when any(companies, it.zone == zone({id}))");
                text += &block(
                    &format!("ending zone_{id}"),
                    &[test, marked("ends_after operating_round".into(), zone.why.as_deref())],
                );
            }
        }
        text
    }
}
