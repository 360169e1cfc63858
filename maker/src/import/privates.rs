//! The privates.

use railspec_dsl::quote;

use super::Findings;
use super::powers::{Known, Powers};
use crate::json::Node;
use crate::text::{Figure, Ids, Row, block, marked, table, wrapped};

#[derive(Default)]
pub(super) struct Privates {
    pub(super) text: String,
    /// The id of each minor company, with the private that stands for it.
    pub(super) minors: Vec<(String, Figure)>,
    /// The tiles that powers lay, and the terrains that they make free.
    pub(super) laid_tiles: Vec<String>,
    pub(super) terrains: Vec<String>,
}

pub(super) fn read(game: Node, known: &Known, counts: &[i64], found: &mut Findings) -> Privates {
    let (mut privates, mut ids, mut rows) = (Privates::default(), Ids::default(), Vec::new());
    let (mut parts, mut free_ground, mut lasting) = (Vec::new(), Vec::new(), Vec::new());
    for node in game.get("privates").objects() {
        let Some(name) = node.get("name").words() else { continue };
        let initials: String = name
            .split_whitespace()
            .filter_map(|word| word.chars().next())
            .filter(|c| c.is_alphanumeric() && !c.is_lowercase())
            .collect();
        let symbol = node.get("sym").words().or_else(|| node.get("id").words()).unwrap_or(initials);
        let id = ids.give(if symbol.is_empty() { &name } else { &symbol });
        let figure = |key: &'static str| {
            Figure::read(node.get(key)).unwrap_or_else(|| match node.get(key).words() {
                Some(text) => Figure::assumed(0, format!("the file has the {key} {text}")),
                None => Figure::assumed(0, format!("the file gives no {key}")),
            })
        };
        let mut powers = Powers::new(&id, figure("revenue"), known);
        node.get("abilities").objects().into_iter().for_each(|ability| powers.read(ability));
        let description = node.get("description").words().map(|text| known.map.card_text(&text));
        if description.is_some() && !node.get("abilities").exists() {
            found.left_out.push(format!("private {id}: any power that its text describes. The text is kept"));
        }
        found.keep(&format!("Private {id}"), node.get("note"));
        let debt = node.get("debt").number().map(Figure::given).unwrap_or_default();
        rows.push(row(&id, &name, [figure("price"), debt, powers.income.clone(), powers.blocks.clone()]));
        let statements: Vec<_> = description.map(|text| card(&text)).into_iter().chain(powers.statements).collect();
        let own = (!statements.is_empty()).then(|| block(&format!("private {id}"), &statements));
        parts.push(own.into_iter().chain(powers.triggers).chain(presence(node, &id, counts)).collect::<String>());
        let is_shown = |abbrev: &str| node.value["company"] == abbrev || symbol == abbrev;
        let is_free = |minor: &str| privates.minors.iter().all(|(taken, _)| taken != minor);
        let minor = known
            .companies
            .all
            .iter()
            .find(|it| it.is_minor && is_free(&it.id) && (is_shown(&it.abbrev) || it.name == name));
        privates
            .minors
            .extend(minor.map(|minor| (minor.id.clone(), Figure::assumed(&id, "that private shows the minor"))));
        // These choose the picture on the card.
        ["hex", "tile", "company", "id"].into_iter().for_each(|key| node.get(key).take());
        free_ground.extend(powers.terrains.iter().map(|terrain| (powers.private.clone(), terrain.clone())));
        lasting.extend(powers.lasts);
        privates.laid_tiles.extend(powers.tiles);
        privates.terrains.extend(powers.terrains);
    }
    for minor in known.companies.all.iter().filter(|company| company.is_minor) {
        if privates.minors.iter().all(|(company, _)| *company != minor.id) {
            let (id, why) = (ids.give(&minor.id), "the minor is sold as a private");
            rows.push(row(
                &id,
                &minor.name,
                [Figure::assumed(100, why), Figure::default(), Figure::assumed(0, why), Figure::default()],
            ));
            privates.minors.push((minor.id.clone(), Figure::given(id)));
        }
    }
    if !free_ground.is_empty() {
        let case = |(private, terrain): &(String, String)| {
            format!("{private}.open and {private}.owner == company and hex.terrain == {terrain}")
        };
        parts.push(format!(
            "rules {{ lay_cost if {} then 0 else cost }}\n",
            free_ground.iter().map(case).collect::<Vec<_>>().join("\n  or ")
        ));
    }
    if let Some(phase) = known.phases.closing().filter(|_| !rows.is_empty()) {
        let spared = if lasting.is_empty() { String::new() } else { format!(" where {}", lasting.join(" and ")) };
        let statements = [
            "on phase_start".into(),
            marked(format!("when phase == {}", phase.text), phase.why.as_deref()),
            format!("do {{ close privates{spared} }}"),
        ];
        parts.push(block("trigger privates_close", &statements));
    }
    privates.text = table("privates", &rows) + "\n" + &parts.join("\n");
    privates
}

fn row(id: &str, name: &str, figures: [Figure; 4]) -> Row {
    let named = [("id", Figure::given(id)), ("name", Figure::prose(name))];
    named.into_iter().chain(["cost", "debt", "income", "blocks"].into_iter().zip(figures)).collect()
}

fn card(text: &str) -> String {
    let lines: Vec<_> = wrapped(text.split_whitespace()).iter().map(|line| quote(line)).collect();
    format!("text {}", lines.join("\n     "))
}

/// Takes the private out of the games that have too few or too many players for it.
fn presence(node: Node, id: &str, counts: &[i64]) -> Option<String> {
    let least = node.get("minPlayers").number().filter(|least| counts.first().is_some_and(|first| first < least));
    let most = node.get("maxPlayers").number().filter(|most| counts.last().is_some_and(|last| last > most));
    let tests =
        [least.map(|least| format!("player_count < {least}")), most.map(|most| format!("player_count > {most}"))];
    let tests: Vec<_> = tests.into_iter().flatten().collect();
    (!tests.is_empty()).then(|| format!("when {} {{ remove private {id} }}\n", tests.join(" or ")))
}
