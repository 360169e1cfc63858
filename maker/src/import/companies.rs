//! The companies. No field gives a home, so it is found from what is printed on the map.

use super::Findings;
use super::map::Map;
use super::shares::{self, Size, TEN};
use crate::json::Node;
use crate::palette::Palette;
use crate::text::{Figure, Ids, Row, block, marked, table, word};

pub(super) struct Company {
    pub(super) id: String,
    pub(super) abbrev: String,
    pub(super) name: String,
    /// Whether it has one owner, and no shares.
    pub(super) is_minor: bool,
    row: Row,
}

impl Company {
    fn home(&self) -> Option<&str> {
        self.row
            .iter()
            .find(|(column, hex)| *column == "home" && !hex.text.is_empty())
            .map(|(_, hex)| hex.text.as_str())
    }
}

#[derive(Default)]
pub(super) struct Companies {
    pub(super) all: Vec<Company>,
    sizes: Vec<(String, Size)>,
    size_ids: Ids,
}

/// How a company is shown in a hex, from the best evidence of a home to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    InCity(usize),
    Token,
    Reserved(usize),
    Destination,
}

impl Companies {
    pub(super) fn read(game: Node, map: &Map, palette: Palette, found: &mut Findings) -> Self {
        let (mut companies, mut ids) = (Companies::default(), Ids::default());
        companies.size_ids.give("ten");
        capitalisation(game, found);
        for node in game.get("companies").objects() {
            let name = node.get("name").words().unwrap_or_default();
            let Some(abbrev) = node.get("abbrev").words().or(Some(name.clone()).filter(|it| !it.is_empty())) else {
                continue;
            };
            if companies.find(&abbrev).is_some() {
                found.mistakes.push(format!("Two companies have the abbreviation {abbrev}."));
            }
            let id = ids.give(&abbrev);
            let (certificates, type_name) = shares::list_of(game, node, "shares", found);
            let (size, doubt) = shares::size(certificates);
            let is_whole = size.is_none_or(|size| size.president == size.shares);
            let is_minor = node.value["minor"] == true && is_whole;
            if is_minor || node.value["minor"] == false {
                node.get("minor").take();
            }
            let size = match size {
                _ if is_minor => Figure::default(),
                Some(TEN) if doubt.is_none() => Figure::default(),
                Some(size) => Figure { text: companies.size_id(size, type_name), why: doubt },
                None => Figure::assumed("ten", "the file does not divide it into shares"),
            };
            let color = node.get("color").words();
            let paint = color.as_ref().and_then(|color| palette.paint(color));
            found
                .left_out
                .extend(color.filter(|_| paint.is_none()).map(|it| format!("company {abbrev}: the colour {it}")));
            found.keep(&format!("Company {abbrev}"), node.get("subtext"));
            let (tokens, _) = shares::list_of(game, node, "tokens", found);
            let mut row = vec![
                ("id", Figure::given(&id)),
                ("name", Figure::prose(&name)),
                ("color", Figure::given(paint.unwrap_or_default())),
            ];
            row.extend(places(&abbrev, tokens, map, found));
            let float_at = node.get("floatPercent").number().map(|percent| Figure::given(format!("{percent}%")));
            row.extend([
                ("stations", shares::stations(tokens)),
                ("size", size),
                ("float_at", float_at.unwrap_or_default()),
            ]);
            let cash = node.get("startingCash").number().map(Figure::given).unwrap_or_default();
            let trains: Vec<_> = node.get("startingTrains").texts().iter().map(|name| word(name)).collect();
            row.extend([("starting_cash", cash), ("starting_trains", Figure::given(trains.join(" ")))]);
            companies.all.push(Company { id, abbrev, name, is_minor, row });
        }
        companies
    }

    fn size_id(&mut self, size: Size, type_name: Option<String>) -> String {
        let known = self.sizes.iter().find(|(_, known)| *known == size).map(|(id, _)| id.clone());
        known.or((size == TEN).then(|| "ten".into())).unwrap_or_else(|| {
            let id = self.size_ids.give(&type_name.unwrap_or(format!("shares_{}", size.shares)));
            self.sizes.push((id.clone(), size));
            id
        })
    }

    pub(super) fn ids(&self) -> Vec<String> {
        self.all.iter().map(|company| company.id.clone()).collect()
    }

    pub(super) fn homes(&self) -> impl Iterator<Item = &str> {
        self.all.iter().filter_map(Company::home)
    }

    pub(super) fn find(&self, abbrev: &str) -> Option<&Company> {
        self.all.iter().find(|company| company.abbrev == abbrev)
    }

    /// `minors` has the private that stands for each minor.
    pub(super) fn write(&self, minors: &[(String, Figure)]) -> String {
        let homeless: Vec<_> = self.all.iter().filter(|it| it.home().is_none()).map(|it| it.id.as_str()).collect();
        let mut choosing = String::new();
        if !homeless.is_empty() {
            let why = "the map shows no home, so one is chosen when the company starts";
            choosing = format!(
                "\nuse chosen_home\n{}",
                block(&format!("company {}", homeless.join(" ")), &[marked("home none".into(), Some(why))])
            );
        }
        let size = |(id, size): &(String, Size)| {
            format!("size {id} {{ shares {}; president {} }}\n", size.shares, size.president)
        };
        let row = |company: &Company| {
            let private = minors.iter().find(|(minor, _)| *minor == company.id).map(|(_, private)| private.clone());
            [company.row.clone(), vec![("minor_of", private.unwrap_or_default())]].concat()
        };
        self.sizes.iter().map(size).collect::<String>()
            + "\n"
            + &table("companies", &self.all.iter().map(row).collect::<Vec<_>>())
            + &choosing
            + "\n"
    }
}

fn capitalisation(game: Node, found: &mut Findings) {
    let kind = game.get("info").get("capitalization");
    let is_incremental = kind.value == "incremental";
    if is_incremental || kind.value == "full" {
        kind.take();
    }
    match game.get("floatPercent").number() {
        Some(60) => {}
        Some(percent) => found.set("float_at", Figure::given(format!("{percent}%"))),
        None if game.get("companies").exists() => {
            found.set("float_at", Figure::assumed(if is_incremental { "20%" } else { "60%" }, "the file does not say"));
        }
        None => {}
    }
    if is_incremental {
        found.settings.extend(["capital 0".into(), "ipo_pays company".into()]);
        for (setting, value) in [("ipo_price", "company.price"), ("company_earns_from", "ipo")] {
            found.set(setting, Figure::assumed(value, "as is usual with incremental capital"));
        }
    }
}

/// Wherever the map shows a company.
fn signs(abbrev: &str, map: &Map) -> Vec<(Sign, String)> {
    let names = |entry: Node, keys: &[&'static str]| {
        let name = keys.iter().map(|key| entry.get(key)).fold(entry.get(keys[0]), Node::or).or(entry);
        let is_named = name.value.as_str().is_some_and(|name| name.trim() == abbrev);
        is_named.then(|| name.take()).is_some()
    };
    let mut signs = Vec::new();
    for hex in map.hexes() {
        for (stop, city) in hex.drawn.stops.iter().enumerate() {
            for entry in city.get("companies").items().into_iter().filter(|&entry| names(entry, &["abbrev", "label"])) {
                let sign = match (entry.get("destination").flag(), entry.get("reserved").flag()) {
                    (true, _) => Sign::Destination,
                    (_, true) => Sign::Reserved(stop),
                    _ => Sign::InCity(stop),
                };
                signs.push((sign, hex.id.clone()));
            }
        }
        for token in hex.tokens.iter().filter(|&&token| names(token, &["company", "label"])) {
            signs.push((if token.get("destination").flag() { Sign::Destination } else { Sign::Token }, hex.id.clone()));
        }
    }
    signs.sort_by_key(|(sign, _)| match sign {
        Sign::InCity(_) => Sign::InCity(0),
        other => *other,
    });
    signs
}

fn places(abbrev: &str, tokens: Node, map: &Map, found: &mut Findings) -> Row {
    let mut signs = signs(abbrev, map);
    let destination = signs.iter().position(|(sign, _)| *sign == Sign::Destination).map(|at| signs.remove(at).1);
    let written =
        tokens.value[0].as_str().map(|caption| map.id(caption)).filter(|id| map.hexes().any(|hex| hex.id == *id));
    let shown =
        signs.iter().position(|(sign, hex)| *sign != Sign::Destination && written.as_ref().is_none_or(|it| it == hex));
    let shown = shown.map(|at| signs.remove(at));
    let home = match (written, &shown) {
        (Some(hex), _) => Figure::assumed(hex, "the first station names that hex"),
        (None, Some((_, hex))) => Figure::assumed(hex, "the map shows the company there"),
        (None, None) => Figure::default(),
    };
    for (_, hex) in signs {
        found.left_out.push(format!("company {abbrev}: that it is also shown in {hex}"));
    }
    let stops = map.hexes().find(|hex| hex.id == home.text).map_or(&[][..], |hex| &hex.drawn.face.stops);
    let city = match shown {
        _ if stops.iter().filter(|stop| stop.slots > 0).count() < 2 => Figure::default(),
        Some((Sign::InCity(stop) | Sign::Reserved(stop), _)) => Figure::given(stop + 1),
        _ => Figure::given("none"),
    };
    vec![("home", home), ("home_city", city), ("destination", destination.map(Figure::given).unwrap_or_default())]
}
