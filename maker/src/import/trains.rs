//! The trains.

use railspec_dsl::quote;
use railspec_engine::formula::UNLIMITED;

use super::Findings;
use super::phases::Phases;
use super::players::by_players;
use crate::json::Node;
use crate::reach::{BACK_OF, Reach};
use crate::text::{Figure, Ids, Row, table, word};

struct Train<'a> {
    id: String,
    name: String,
    /// The entries that describe it. There are several if its stock is listed in parts.
    entries: Vec<Node<'a>>,
    /// Whether it seems to be the other side of the train before it.
    is_back: bool,
}

impl Train<'_> {
    /// The reach that an exported file describes, and the name of the train on whose back this one is.
    fn described(&self) -> Option<(Reach, Option<&str>)> {
        let text = self.entries[0].value["description"].as_str()?;
        let (reach, front) = text.split_once(BACK_OF).map_or((text, None), |(reach, it)| (reach, it.strip_suffix('.')));
        Some((Reach::of_description(reach)?, front))
    }
}

/// A file lists both sides of a card as trains. They are alike in stock and in fate, and one phase names both.
fn share_a_card(game: Node, front: &Train, back: &Train) -> bool {
    let is_same = |key| front.entries[0].value[key] == back.entries[0].value[key];
    let names_both = |phase: Node| {
        let is_listed = |key: &str| phase.value[key] == serde_json::json!([front.name, back.name]);
        is_listed("train") || is_listed("on") || phase.value["name"] == format!("{}/{}", front.name, back.name)
    };
    ["quantity", "rust", "obsolete", "phased", "variant"].into_iter().all(is_same)
        && game.get("phases").objects().into_iter().any(names_both)
}

pub(super) struct Trains<'a>(Vec<Train<'a>>);

impl<'a> Trains<'a> {
    pub(super) fn read(game: Node<'a>, found: &mut Findings) -> Self {
        let (mut trains, mut ids) = (Vec::<Train>::new(), Ids::default());
        let entries = game.get("trains").objects();
        let is_priced = |entry: &Node| Figure::read(entry.get("price")).is_some();
        for &entry in &entries {
            let is_namesake = |other: &&Node| other.value["name"] == entry.value["name"];
            if !is_priced(&entry) && entries.iter().filter(is_namesake).any(is_priced) {
                found.left_out.push(format!("a train that the bank does not sell: {}", entry.value));
                entry.take();
                continue;
            }
            let Some(name) = entry.get("name").words() else { continue };
            let is_part_of = |train: &&mut Train| {
                let same = |key| train.entries[0].value[key] == entry.value[key];
                let alike = ["rust", "obsolete", "phased", "variant", "description"].into_iter().all(same);
                train.name == name && alike && (same("price") || entry.get("players").exists())
            };
            match trains.iter_mut().find(is_part_of) {
                Some(train) => train.entries.push(entry),
                None => trains.push(Train { id: ids.give(&name), name, entries: vec![entry], is_back: false }),
            }
        }
        for place in 1..trains.len() {
            trains[place].is_back =
                !trains[place - 1].is_back && share_a_card(game, &trains[place - 1], &trains[place]);
        }
        Trains(trains)
    }

    pub(super) fn ids(&self) -> Vec<String> {
        self.0.iter().map(|train| train.id.clone()).collect()
    }

    pub(super) fn id(&self, train: usize) -> &str {
        &self.0[train].id
    }

    /// The train of that name, or the first of those that it names between slashes.
    pub(super) fn find(&self, name: &str) -> Option<usize> {
        let exactly = |name: &str| self.0.iter().position(|train| train.name == name.trim());
        exactly(name).or_else(|| name.split('/').filter_map(exactly).min())
    }

    /// The first train that an event names, with its id. An unknown name is passed on, for `check` to point at.
    pub(super) fn event(&self, event: Node, subject: &str, found: &mut Findings) -> (Option<usize>, Figure) {
        let (mut known, mut unknown, mut why) = (Vec::new(), None, None);
        for item in event.items() {
            let Some(name) = item.get("on").or(item).words() else { continue };
            if let Some(index) = item.get("index").number() {
                found.left_out.push(format!("{subject} copy {index} of the {name}: here it is the first copy"));
                why = Some(format!("the file says copy {index}"));
            }
            match self.find(&name) {
                Some(train) => known.push(train),
                None => {
                    found.mistakes.push(format!("The {subject} `{name}`, and there is no such train."));
                    unknown = Some(Figure::given(word(&name)));
                }
            }
        }
        let Some(&first) = known.iter().min() else { return (None, unknown.unwrap_or_default()) };
        if known.len() > 1 {
            why = Some(format!("the {} comes first of the trains that are named", self.0[first].name));
        }
        (Some(first), Figure { text: self.id(first).into(), why })
    }

    pub(super) fn write(&self, phases: &Phases, counts: &[i64], found: &mut Findings) -> String {
        let rows: Vec<_> = self.0.iter().map(|train| self.row(train, phases, counts, found)).collect();
        let is_needed = |id: &str| {
            let mut cells = rows
                .iter()
                .flat_map(|row| &row[1..])
                .filter(|(column, _)| column.ends_with("_on") || matches!(*column, "trade_in" | "side_of"));
            phases.wait_for(id) || cells.any(|(_, cell)| cell.text.split([' ', '(', ':']).any(|word| word == id))
        };
        let (mut options, mut text) = (Vec::new(), table("trains", &rows));
        for train in &self.0 {
            let Some(variant) = train.entries.iter().filter_map(|entry| entry.get("variant").words()).max() else {
                continue;
            };
            if is_needed(&train.id) {
                found
                    .left_out
                    .push(format!("train {}: its variant `{variant}`, as other rules need the train", train.name));
                continue;
            }
            let option = format!("{}_trains", word(&variant));
            if !options.contains(&option) {
                text += &format!("\noption {option} {}\n", quote(&format!("The trains of the variant {variant}")));
            }
            text += &format!("when not {option} {{ remove train {} }}\n", train.id);
            options.push(option);
        }
        text
    }

    fn row(&self, train: &Train, phases: &Phases, counts: &[i64], found: &mut Findings) -> Row {
        let (entry, name) = (train.entries[0], &train.name);
        for (other, key) in train.entries[1..].iter().flat_map(|other| {
            ["rust", "obsolete", "phased", "description", "available", "discount"].map(|key| (other, key))
        }) {
            if other.value[key] == entry.value[key] {
                other.get(key).take();
            }
        }
        let mut event = |key, verb| self.event(entry.get(key), &format!("{name} train {verb}"), found);
        let ((rusted_by, rusts_on), (mut aged_by, mut obsolete_on)) =
            (event("rust", "rusts on"), event("obsolete", "is obsolete on"));
        if obsolete_on.text.is_empty() {
            (aged_by, obsolete_on) = event("phased", "is phased out on");
            obsolete_on.why = Some("to be phased out is to become obsolete".into());
        }
        // Once it has rusted, that changes nothing.
        if rusted_by.is_some() && aged_by >= rusted_by {
            obsolete_on = Figure::default();
        }
        let (unlocked_by, available) = event("available", "is available on");
        let on_sale_from = unlocked_by.and_then(|train| phases.during(train)).map(Figure::given);
        if on_sale_from.is_none() && !available.text.is_empty() {
            found.left_out.push(format!("train {name}: that it is available on the {}", available.text));
        }
        // It only repeats that nothing rusts the train.
        if entry.value["permanent"] == rusts_on.text.is_empty() {
            entry.get("permanent").take();
        }
        let (cost, count) = stock(train, counts);
        let described = train.described().and_then(|(_, front)| self.find(front?)).map(|it| Figure::given(self.id(it)));
        let before = self.0.windows(2).find(|pair| pair[1].id == train.id && train.is_back);
        let front =
            described.or(before.map(|pair| Figure::assumed(&pair[0].id, "one phase names both, and they are as many")));
        let mut row = vec![
            ("id", Figure::given(&train.id)),
            ("name", if *name == train.id || word(name) != train.id { Figure::default() } else { Figure::prose(name) }),
            ("cost", cost),
            ("count", if front.is_some() { Figure::default() } else { count }),
            ("side_of", front.unwrap_or_default()),
        ];
        row.extend(reach(train, found));
        row.extend([
            ("obsolete_on", obsolete_on),
            ("rusts_on", rusts_on),
            ("on_sale_from", on_sale_from.unwrap_or_default()),
            ("trade_in", self.trade_in(train, found)),
        ]);
        row
    }

    fn trade_in(&self, train: &Train, found: &mut Findings) -> Figure {
        let mut pairs = Vec::new();
        for (old, amount) in train.entries[0].get("discount").entries() {
            match self.find(old) {
                Some(old) => pairs.extend(Figure::read(amount).map(|it| format!("{}: {}", self.id(old), it.text))),
                None => found
                    .mistakes
                    .push(format!("The {} train has a discount for `{old}`, and there is no such train.", train.name)),
            }
        }
        if pairs.is_empty() { Figure::default() } else { Figure::given(format!("({})", pairs.join(", "))) }
    }
}

/// A train's price, and how many there are.
fn stock(train: &Train, counts: &[i64]) -> (Figure, Figure) {
    let players = |entry: &Node| entry.get("players").number();
    // With an entry for each number of players, each is the whole stock. Otherwise one joins in from its number on.
    let is_table = train.entries.len() > 1 && train.entries.iter().all(|entry| players(entry).is_some());
    let (mut costs, mut stocks) = (Vec::new(), Vec::new());
    for &count in if counts.is_empty() { &[i64::MAX] } else { counts } {
        let is_used = |entry: &&Node| players(entry).is_none_or(|from| from == count || from < count && !is_table);
        let used: Vec<_> = train.entries.iter().filter(is_used).collect();
        let price = used.last().unwrap_or(&&train.entries[0]).get("price");
        let cost = Figure::read(price).unwrap_or_else(|| match price.words() {
            Some(text) => Figure::assumed(0, format!("the file has the price {text}")),
            None => Figure::assumed(0, "the file gives no price"),
        });
        let parts: Vec<_> = used
            .iter()
            .map(|entry| {
                Figure::read(entry.get("quantity")).unwrap_or(Figure::assumed(1, "the file gives no quantity"))
            })
            .collect();
        let total: Option<i64> = parts.iter().map(|part| part.text.parse::<i64>().ok()).sum();
        let guess = (!is_table && train.entries.iter().any(|entry| players(entry).is_some()))
            .then(|| "`players` is the least number of players".into());
        let why = parts.iter().find_map(|part| part.why.clone()).or(guess);
        costs.push((count, cost));
        stocks.push((count, Figure { text: total.map_or("unlimited".into(), |total| total.to_string()), why }));
    }
    (by_players(&costs).unwrap_or_default(), by_players(&stocks).unwrap_or_default())
}

fn reach(train: &Train, found: &mut Findings) -> Row {
    let (name, description) = (&train.name, train.entries[0].get("description"));
    let described = train.described().map(|(reach, _)| reach);
    let (named, lost) = Reach::of_name(name);
    match described {
        Some(_) => description.take(),
        None => {
            found.keep(&format!("Train {name}"), description);
            found.left_out.extend(lost.map(|lost| format!("train {name}: {lost}")));
        }
    }
    let reach = described.unwrap_or(named);
    let figure = |is_usual: bool, text: String| match is_usual {
        true => Figure::default(),
        false => Figure { text, why: described.is_none().then(|| "it is read from the name".into()) },
    };
    let number = |number: i64| if number >= UNLIMITED { "unlimited".into() } else { number.to_string() };
    vec![
        ("reach", figure(reach.stops.to_string() == train.id, number(reach.stops))),
        ("stop_length", figure(!reach.counts_edges, "0".into())),
        ("edge_length", figure(!reach.counts_edges, "1".into())),
        ("counted_stops", figure(reach.counts.is_none(), number(reach.counts.unwrap_or(0)))),
        ("extra_towns", figure(reach.extra_towns == 0, number(reach.extra_towns))),
        ("skips_towns", figure(!reach.skips_towns, "yes".into())),
    ]
}
