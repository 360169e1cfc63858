//! From a game file to the files of a title.

mod companies;
mod map;
mod market;
mod phases;
mod players;
mod powers;
mod privates;
mod shares;
mod tiles;
mod trains;
mod zones;

use std::collections::BTreeSet;

use railspec_dsl::quote;
use railspec_engine::model::Color;
use serde_json::Value;

use super::drawing::Setting;
use super::json::{Ledger, Node};
use super::palette::Palette;
use super::text::{Figure, block, comment, marked};
use super::unread::Unread;

const USUAL_COLORS: [Color; 4] = [Color::Yellow, Color::Green, Color::Brown, Color::Gray];

/// What came of a game file.
pub struct Import {
    /// The name and text of each `.rail` file. One of them keeps the file's prose, and both lists, as comments.
    pub files: Vec<(&'static str, String)>,
    /// Where the file contradicts itself.
    pub mistakes: Vec<String>,
    /// All that the file says and the title does not.
    pub left_out: Vec<String>,
}

/// What the parts of a file give, besides their own text.
#[derive(Default)]
struct Findings {
    mistakes: Vec<String>,
    left_out: Vec<String>,
    /// Rules that the file gives in words.
    prose: Vec<String>,
    /// The statements of the `rules` block.
    settings: Vec<String>,
}

impl Findings {
    fn set(&mut self, setting: &str, value: Figure) {
        self.settings.extend(value.field(setting));
    }

    /// Keeps every text in a value, under a heading.
    fn keep(&mut self, heading: &str, node: Node) {
        fn texts(value: &Value) -> Vec<String> {
            let is_prose = |key: &&String| !["color", "icon", "ordered", "repeat", "minor"].contains(&key.as_str());
            match value {
                Value::String(text) => vec![text.clone()],
                Value::Number(number) => vec![number.to_string()],
                Value::Array(items) => items.iter().flat_map(texts).collect(),
                Value::Object(fields) => fields.keys().filter(is_prose).flat_map(|key| texts(&fields[key])).collect(),
                Value::Null | Value::Bool(_) => Vec::new(),
            }
        }
        let texts = texts(node.value);
        if !texts.is_empty() {
            self.prose.push(format!("{heading}: {}", texts.join("; ")));
        }
        node.take();
    }

    fn lose(&mut self, subject: &str, losses: &[String]) {
        self.left_out.extend(losses.iter().map(|loss| format!("{subject}: {loss}")));
    }
}

/// Turns the text of a game file into a title, which may have the file's mistakes and lack what it lacks.
///
/// It fails only if the text is no game file at all.
pub fn import(text: &str) -> Result<Import, String> {
    let mut document: Value = railspec_formats::json::parse(text)?;
    super::json::drop_zero_decimals(&mut document);
    let (ledger, mut found) = (Ledger::default(), Findings::default());
    let (game, palette) = (ledger.root(&document), Palette(&document["colors"]));
    let name =
        game.get("info").get("title").words().ok_or("it is not a game of 18xx-maker, as it has no `info.title`")?;

    let mut head = information(game.get("info"), &mut found);
    let players = players::read(game, &mut found);
    head.extend(players.bank.field("bank"));
    let trains = trains::Trains::read(game, &mut found);
    let phases = phases::Phases::read(game, &trains, palette, &mut found);
    let train_ids = trains.ids();
    let setting = Setting { palette, is_pointy: false, trains: &train_ids };
    let mut map = map::Map::read(game, setting, &mut found);
    let companies = companies::Companies::read(game, &map, palette, &mut found);
    companies.homes().for_each(|hex| map.make_room(hex));
    let mut tiles = tiles::Tiles::read(game, setting, &mut found);
    let others = [train_ids.clone(), phases.ids(), companies.ids(), map.ids(), tiles.ids()].concat();
    let known = powers::Known { phases: &phases, companies: &companies, map: &map, others: &others };
    let privates = privates::read(game, &known, &players.counts, &mut found);
    tiles.reserve(&privates.laid_tiles, &map.labels(), &mut found);
    tiles.set_aside(&phases.colors(), &mut found);
    map.keep_labels(&tiles.labels(), &mut found);

    let tables = [
        players.table,
        trains.write(&phases, &players.counts, &mut found),
        phases.write(&trains, &mut found),
        companies.write(&privates.minors),
        market::read(game.get("stock"), palette, &mut found),
    ];
    let colors = phases.colors();
    if !colors.iter().all(|color| USUAL_COLORS.contains(color)) {
        head.push(format!("colors {}", colors.iter().map(|color| color.word()).collect::<Vec<_>>().join(" ")));
    }
    let own_terrains: BTreeSet<_> =
        map.faces().chain(tiles.faces()).flat_map(|face| &face.terrain).chain(&privates.terrains).collect();
    let rules = (!found.settings.is_empty()).then(|| format!("rules {{\n{}\n}}\n", found.settings.join("\n")));
    let heading = format!("railspec 1\n\n{}", block(&format!("title {}", quote(&name)), &head));
    let title: Vec<_> = [heading].into_iter().chain(rules).chain(tables).collect();
    let files = [
        ("title.rail", title.join("\n")),
        ("map.rail", terrains(own_terrains) + &map.write()),
        ("tiles.rail", tiles.write()),
        ("privates.rail", privates.text),
    ];
    for (key, heading) in [("turns", "Turn"), ("pools", "Pool"), ("tokens", "Further token")] {
        game.get(key).items().into_iter().for_each(|node| found.keep(heading, node));
    }
    found.keep("Links", game.get("links"));
    finish(files.into(), found, Unread::of(&document, &ledger))
}

/// The settings that go beside the title's name. Those that are rules go to `found`.
fn information(info: Node, found: &mut Findings) -> Vec<String> {
    let mut head: Vec<_> =
        info.get("designer").words().map(|name| format!("designer {}", quote(&name))).into_iter().collect();
    let pattern = info.get("currency").words().unwrap_or("$#".into());
    match pattern.split_once('#').unwrap_or((&pattern, "")) {
        ("$", "") => {}
        (sign, "") => head.push(format!("currency {}", quote(sign))),
        (before, after) => {
            let sign = quote(&format!("{before}{}", after.trim()));
            head.push(marked(format!("currency {sign}"), Some("the file puts it after the amount")));
        }
    }
    for (key, heading) in [("subtitle", "Subtitle"), ("publisher", "Publisher"), ("notes", "Notes")] {
        found.keep(heading, info.get(key));
    }
    if info.get("mustSellInBlocks").flag() {
        found.settings.push("one_sale_per_company".into());
    }
    head
}

/// Declares the terrains that the library lacks.
fn terrains(used: BTreeSet<&String>) -> String {
    let is_own = |kind: &&str| !["water", "mountain", "river", "lake", "swamp", "desert", "forest"].contains(kind);
    let own: Vec<_> = used.into_iter().map(String::as_str).filter(is_own).collect();
    if own.is_empty() { String::new() } else { format!("terrain {}\n\n", own.join(" ")) }
}

fn finish(mut files: Vec<(&'static str, String)>, found: Findings, unread: Unread) -> Result<Import, String> {
    let Findings { mut mistakes, mut left_out, prose, .. } = found;
    mistakes.extend(unread.misspelt);
    left_out.extend(unread.lost);
    if !unread.print_only.is_empty() {
        left_out.push(format!("how things are printed: {}", Vec::from_iter(unread.print_only).join(", ")));
    }
    for lines in [&mut mistakes, &mut left_out] {
        // A file's texts are shown at a terminal, and each variant of a map finds the same again.
        lines.iter_mut().for_each(|line| *line = line.replace(char::is_control, " "));
        let mut seen = BTreeSet::new();
        lines.retain(|line| seen.insert(line.clone()));
    }
    let sections = [
        ("Mistakes in the game file", &mistakes),
        ("What the game file says in words. Where it differs from the usual rules, say it in the title", &prose),
        ("What was left out", &left_out),
    ];
    let section = |(heading, lines): &(&str, &Vec<String>)| {
        format!("# ---- {heading}\n\n{}", lines.iter().map(|line| comment(line)).collect::<String>())
    };
    let notes: Vec<_> = sections.iter().filter(|(_, lines)| !lines.is_empty()).map(section).collect();
    files.push(("notes.rail", notes.join("\n")));
    files.retain(|(_, text)| !text.trim().is_empty());
    for (name, text) in &mut files {
        *text = railspec_dsl::format(text).map_err(|errors| {
            let line = text[..errors[0].span.start].lines().last().unwrap_or_default();
            format!("railspec cannot write {name} for it: {} after `{line}`", errors[0].message)
        })?;
    }
    Ok(Import { files, mistakes, left_out })
}
