//! Which ways of writing a title its rules can see: the order of a list, a tile's rotation, the numbers of stops.
//!
//! What either title can see in any variant counts for both, in all of them.

use std::collections::HashSet;

use railspec_engine::formula::Type;
use railspec_engine::model::{Kind, Row};
use serde_json::Value;

use super::formulas::{note_ordered_words, note_words};
use super::sets;
use super::values::{Target, Values, members, text};

pub(super) struct Sight<'a> {
    pub(super) titles: [&'a Values<'a>; 2],
    /// The words of all formulas.
    words: HashSet<String>,
    /// Those that stand where the order of a list counts. A member is written with its dot.
    ordered: HashSet<String>,
    /// The built-in effects, each with its arguments.
    effects: Vec<(&'a str, &'a Value)>,
    /// Whether a rule tells stops by their numbers on any hex.
    numbers_all_stops: bool,
    /// The hexes on which one does so for what is printed, and those on which it does for tiles too.
    numbered_prints: HashSet<String>,
    numbered_sites: HashSet<String>,
}

/// What becomes of the list that a formula gives.
enum Use {
    Set,
    InOrder,
    /// Whatever becomes of this word, of which it is the definition.
    Defines(String),
}

/// How a formula writes the use of a `define`: `rich`, or `.rich` for `company.rich`.
fn word_for(define: &str) -> &str {
    &define[define.find('.').unwrap_or(0)..]
}

impl<'a> Sight<'a> {
    pub(super) fn of(titles: [&'a Values<'a>; 2]) -> Self {
        let mut sight = Sight {
            titles,
            words: HashSet::new(),
            ordered: HashSet::new(),
            effects: Vec::new(),
            numbers_all_stops: false,
            numbered_prints: HashSet::new(),
            numbered_sites: HashSet::new(),
        };
        sight.read_formulas();
        sight.numbers_all_stops = sight.rules_number_stops();
        titles.into_iter().for_each(|values| sight.find_numbered_hexes(values));
        sight
    }

    fn read_formulas(&mut self) {
        let (mut formulas, closing_is_seen) = (Vec::new(), self.has_trigger_on("private_closed"));
        let all = self.titles.into_iter().flat_map(|values| values.given.iter().map(move |given| (values, given)));
        let course_is_usual = self.titles.iter().all(|values| has_usual_course(values));
        for (values, (target, given)) in all {
            // What the usual course of a game sees is known without reading it: only one of its sales is ever played.
            if matches!(target, Target::Field((kind, id), _) if course_is_usual && is_usual(values, *kind, id)) {
                continue;
            }
            for value in given.iter().map(|given| &given.value) {
                match target {
                    Target::Field((Kind::Define, define), _) | Target::Column(_, define) => {
                        formulas
                            .extend(value["formula"].as_str().map(|it| (it, Use::Defines(word_for(define).into()))));
                    }
                    Target::Field(_, field) | Target::Setting(field) => {
                        self.gather(field, value, closing_is_seen, &mut formulas);
                    }
                    _ => {}
                }
            }
        }
        formulas.iter().for_each(|(formula, _)| note_words(formula, &mut self.words));
        // A `define` that turns out to be used in order passes that on to the words of its own formula.
        loop {
            let known = self.ordered.len();
            for (formula, usage) in &formulas {
                let is_set = match usage {
                    Use::Set => true,
                    Use::InOrder => false,
                    Use::Defines(word) => !self.ordered.contains(word),
                };
                note_ordered_words(formula, is_set, &mut self.ordered);
            }
            if self.ordered.len() == known {
                return;
            }
        }
    }

    /// Finds the formulas and the built-in effects in the value of a field.
    fn gather(&mut self, field: &str, value: &'a Value, closing_is_seen: bool, formulas: &mut Vec<(&'a str, Use)>) {
        if let Some(formula) = value["formula"].as_str() {
            return formulas.push((formula, if sets::is_set(field) { Use::Set } else { Use::InOrder }));
        }
        self.effects.extend(value["verb"].as_str().map(|verb| (verb, &value["arguments"])));
        for item in value.as_array().into_iter().flatten() {
            self.gather("", item, closing_is_seen, formulas);
        }
        for (name, part) in value.as_object().into_iter().flatten() {
            match part["formula"].as_str() {
                Some(list) if name == "list" && only_closes(value) && !closing_is_seen => {
                    formulas.push((list, Use::Set))
                }
                _ => self.gather(name, part, closing_is_seen, formulas),
            }
        }
    }

    pub(super) fn mentions(&self, word: &str) -> bool {
        self.words.contains(word)
    }

    /// Whether a rule can ask who is `acting` while companies must discard. The test of an action is not made then.
    pub(super) fn sees_who_discards(&self) -> bool {
        let is_test_of_action =
            |target: &Target| matches!(target, Target::Field((Kind::Action, _), field) if field == "when");
        let given = self.titles.iter().flat_map(|values| &values.given);
        let mut values = given.filter(|(target, _)| !is_test_of_action(target)).flat_map(|(_, given)| given);
        self.mentions("acting") && values.any(|given| has_word(&given.value, "acting"))
    }

    pub(super) fn has_trigger_on(&self, moment: &str) -> bool {
        self.any_in_column(Kind::Trigger, "on", |on| on == moment)
    }

    pub(super) fn any_in_column(&self, kind: Kind, field: &str, test: impl Fn(&Value) -> bool) -> bool {
        self.titles.iter().any(|values| values.column(kind, field).any(&test))
    }

    pub(super) fn any_setting(&self, setting: &str, test: impl Fn(&Value) -> bool) -> bool {
        self.titles.iter().any(|values| values.setting(setting).any(&test))
    }

    fn has_effect(&self, verb: &str) -> bool {
        self.effects.iter().any(|(used, _)| *used == verb)
    }

    /// Whether the order of a field's list means nothing.
    pub(super) fn is_set(&self, field: &str) -> bool {
        sets::is_set(field) && !sets::words_that_read(field).any(|word| self.ordered.contains(word))
    }

    pub(super) fn defines_a_set(&self, define: &str) -> bool {
        !self.ordered.contains(word_for(define))
    }

    /// Whether a formula goes through rows of a kind in the order of their table.
    pub(super) fn lists_in_order(&self, kind: Kind) -> bool {
        let mut words = self.titles[0].title.settings.family.words();
        words.any(|word| {
            let follows_table = word.is_set && sets::follows_table(word.name);
            follows_table && word.result == Type::Row(kind) && self.ordered.contains(word.name)
        })
    }

    /// Whether it matters which way round a tile is written: a rule reads its rotation, or puts it down with one.
    pub(super) fn sees_rotation_of(&self, tile: &str) -> bool {
        let is_a_tile = |id: &str| self.titles.iter().any(|values| values.title.tiles.find(id).is_some());
        let placed = self.effects.iter().filter(|(verb, _)| *verb == "place_tile");
        let mut placed = placed.map(|(_, arguments)| text(&arguments[0]));
        self.mentions("rotation") || placed.any(|placed| placed == tile || !is_a_tile(&placed))
    }

    /// Whether it matters in which order the stops of a hex or a tile are written.
    pub(super) fn sees_stop_order_of(&self, kind: Kind, id: &str) -> bool {
        let can_lie_on = |hex: &String| {
            let lifts_label = |rules: &Value| members(rules).iter().any(|rule| rule == "wrong_label");
            [Kind::Action, Kind::Permit].into_iter().any(|kind| self.any_in_column(kind, "despite", lifts_label))
                || self.titles.iter().any(|values| {
                    let asked = labels(values, hex);
                    values.field(Kind::Tile, id, "label").any(|label| asked.contains(&label))
                })
        };
        self.numbers_all_stops
            || if kind == Kind::Hex {
                self.numbered_prints.contains(id)
            } else {
                self.numbered_sites.iter().any(can_lie_on)
            }
    }

    fn rules_number_stops(&self) -> bool {
        // A station in a city with no track goes to the first that is free on the next tile.
        let has_city_aside = |layout: &Value| {
            let has_track = |stop: &Value| !members(&stop["sides"]).is_empty();
            let has_any_track = members(&layout["stops"]).iter().any(has_track)
                || ["track", "stubs"].iter().any(|part| !members(&layout[part]).is_empty());
            has_any_track && cities(layout).any(|city| !has_track(city))
        };
        let words = ["city", "open_cities", "city_in", "reaches_city", "visits_city"];
        let verbs = ["place_station", "place_neutral", "place_neutral_of", "block_slot", "move_station"];
        words.iter().any(|word| self.mentions(word))
            || verbs.iter().any(|verb| self.has_effect(verb))
            || self.any_setting("lifted_station_city", |city| city != 0)
            || self.any_in_column(Kind::Marker, "station", |is_station| is_station == true)
            || self.has_effect("place_tile")
            || self.has_effect("remove_tile")
            || [Kind::Hex, Kind::Tile].into_iter().any(|kind| self.any_in_column(kind, "layout", has_city_aside))
    }

    fn find_numbered_hexes(&mut self, values: &Values) {
        // Outside a company's own turn nobody chooses, so its home station goes to the first city that is free.
        let homes_go_unasked = self.any_setting("home_station", |time| time == "first_round" || time == "floating")
            || self.has_effect("place_home");
        for company in values.rows(Kind::Company) {
            let has_city = values.field(Kind::Company, company, "home_city").all(|city| !city.is_null());
            for home in values.field(Kind::Company, company, "home").map(text) {
                let layouts = || values.field(Kind::Hex, &home, "layout");
                let has_choice = layouts().any(|layout| cities(layout).count() > 1)
                    || labels(values, &home).iter().any(|&label| label != "");
                // A printed city is found again on a later tile by its track, or failing that by its number.
                let lacks_track = layouts().flat_map(cities).any(|city| members(&city["sides"]).is_empty());
                let names_city = values.field(Kind::Company, company, "home_city").any(|city| !city.is_null());
                let is_found_by_number = names_city && lacks_track;
                let takes_first_free = !has_city && homes_go_unasked;
                if has_choice && (is_found_by_number || takes_first_free) {
                    self.numbered_sites.insert(home.clone());
                }
                self.numbered_prints.insert(home);
            }
        }
        for private in values.rows(Kind::Private) {
            if values.field(Kind::Private, private, "reserves_city").any(|city| !city.is_null()) {
                let hexes = || values.field(Kind::Private, private, "reserves").map(text);
                self.numbered_prints.extend(hexes());
                self.numbered_sites.extend(hexes());
            }
        }
    }
}

/// Whether a row is the library's, and unchanged.
fn is_usual(values: &Values, kind: Kind, id: &str) -> bool {
    let usual = &values.title.notes.0.usual;
    let mut first_rows = values.title.entries(kind).take(usual.len());
    first_rows.position(|entry| entry.id == id).is_some_and(|index| usual.contains(&Row::new(kind, index)))
}

fn has_usual_course(values: &Values) -> bool {
    [Kind::Round, Kind::Procedure].into_iter().all(|kind| values.rows(kind).all(|id| is_usual(values, kind, id)))
}

/// Whether any formula within a value has a word.
fn has_word(value: &Value, word: &str) -> bool {
    match value {
        _ if let Some(formula) = value["formula"].as_str() => {
            let mut words = HashSet::new();
            note_words(formula, &mut words);
            words.contains(word)
        }
        Value::Array(items) => items.iter().any(|item| has_word(item, word)),
        Value::Object(fields) => fields.values().any(|part| has_word(part, word)),
        _ => false,
    }
}

/// Whether an `each` does nothing but close its members, which comes to the same in any order.
fn only_closes(each: &Value) -> bool {
    let [effect] = members(&each["body"]) else { return false };
    let is_a_name = |argument: &Value| text(argument).chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    each["order"] == "each" && effect["do"]["verb"] == "close" && is_a_name(&effect["do"]["arguments"][0])
}

fn cities(layout: &Value) -> impl Iterator<Item = &Value> {
    members(&layout["stops"]).iter().filter(|stop| stop["slots"].as_u64() > Some(0))
}

/// The labels that tiles on a hex can have.
fn labels<'v>(values: &'v Values, hex: &str) -> Vec<&'v Value> {
    let later = values.field(Kind::Hex, hex, "later_labels").flat_map(members).map(|pair| &pair[1]);
    values.field(Kind::Hex, hex, "label").chain(later).collect()
}
