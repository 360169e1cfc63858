//! Privates, with those of their powers that have the form of an ability.

use railspec_engine::formula::{Formula, Raw, Scope, Var};
use railspec_engine::model::Verb;
use railspec_engine::model::{Effect, Moment, OwnAction};
use railspec_engine::{PrivateId, Rules};
use serde_json::{Value, json};

use super::cards::heading;
use super::{Table, text};
use crate::grid::Grid;

pub(super) fn privates(tables: &[Table], grid: Grid) -> Vec<Value> {
    let Some(full) = tables.last() else { return Vec::new() };
    let card = |id: PrivateId| {
        let playing: Vec<_> = tables.iter().filter(|table| table.rules.privates[id].in_play).collect();
        let (least, table) = (playing.first()?.players(), *playing.last()?);
        let private = &table.rules.privates[id];
        let abilities = abilities(table, id, grid);
        Some(json!({
            "name": text(&private.name).unwrap_or(&private.id),
            "sym": private.id,
            "price": table.work_out(&private.cost, Var::Private, id).max(0),
            "revenue": table.work_out(&private.income, Var::Private, id).max(0),
            "debt": Some(private.debt).filter(|&debt| debt > 0),
            "company": table.rules.companies.in_play().find(|(_, it)| it.minor_of == Some(id)).map(|(_, it)| &it.id),
            "description": text(&private.text).map(|text| grid.in_text(text, |id| full.rules.hexes.find(id).map(|_| grid.coordinate(id)))),
            "minPlayers": (least > tables[0].players()).then_some(least),
            "maxPlayers": (table.players() < full.players()).then_some(table.players()),
            "abilities": (!abilities.is_empty()).then_some(abilities),
        }))
    };
    full.rules.privates.iter().filter_map(|(id, _)| card(id)).collect()
}

/// The id of the phase in which the privates close, and the formula that lists them.
pub(super) fn closing(rules: &Rules) -> Option<(&str, &str)> {
    rules.triggers.in_play().filter(|(_, trigger)| trigger.on == Moment::PhaseStart).find_map(|(_, trigger)| {
        let phase = trigger.when.text().strip_prefix("phase == ")?;
        let list = trigger.effects.iter().find_map(|effect| match effect {
            Effect::Each { list, body, .. } => arguments(body, Verb::Close).map(|_| list.text()),
            _ => Some(arguments(std::slice::from_ref(effect), Verb::Close)?.first()?.text()),
        });
        Some((phase, list.filter(|list| list.starts_with("privates"))?))
    })
}

fn arguments(effects: &[Effect], wanted: Verb) -> Option<&[Formula<Raw>]> {
    effects.iter().find_map(|effect| match effect {
        Effect::Do { verb, arguments } if *verb == wanted => Some(&arguments[..]),
        _ => None,
    })
}

/// What follows a wording in a formula, where `@` stands for the private.
fn after<'f>(formula: &'f str, wording: &str, private: &str) -> impl Iterator<Item = &'f str> + use<'f> {
    let wordings = [private.to_owned(), format!("private({private})")].map(|name| wording.replace('@', &name));
    let rests: Vec<_> =
        wordings.iter().flat_map(|it| formula.match_indices(it).map(|(at, it)| &formula[at + it.len()..])).collect();
    rests.into_iter()
}

fn abilities(table: &Table, id: PrivateId, grid: Grid) -> Vec<Value> {
    let (rules, private) = (&table.rules, &table.rules.privates[id]);
    let mut abilities = Vec::new();
    if !private.blocks.is_empty() {
        let hexes: Value = private.blocks.iter().map(|&hex| grid.coordinate(&rules.hexes[hex].id)).collect();
        abilities.push(json!({ "type": "blocks_hexes", "hexes": hexes, "owner_type": "player" }));
    }
    for (company, is_president) in [(&private.share, false), (&private.presidency, true)] {
        let company = table.work_out(company, Var::Private, id).map(|company| &rules.companies[company].id);
        abilities.extend(
            company.map(|id| json!({ "type": "shares", "corporation": id, "president": is_president.then_some(true) })),
        );
    }
    abilities.extend((private.for_sale.constant() == Some(0)).then(|| json!({ "type": "no_buy" })));
    abilities.extend(
        private.reserves.map(|hex| json!({ "type": "reservation", "hex": grid.coordinate(&rules.hexes[hex].id) })),
    );
    let powers = rules.actions.in_play().filter(|(_, action)| action.private == Some(id));
    abilities.extend(powers.filter_map(|(_, power)| ability(table, power, grid)));
    for rest in after(rules.settings.lay_cost.text(), "@.owner == company and hex.terrain == ", &private.id) {
        abilities
            .push(json!({ "type": "ignore_terrain", "terrain": rest.split(' ').next(), "owner_type": "corporation" }));
    }
    let spared = closing(rules).into_iter().flat_map(|(_, list)| after(list, "it != @", &private.id));
    for rest in spared.filter(|rest| rest.is_empty() || rest.starts_with([' ', ')'])) {
        let owners = [(" or not it.player_owned", "player"), (" or it.player_owned", "corporation")];
        let owner = owners.into_iter().find(|(test, _)| rest.starts_with(test)).map(|(_, owner)| owner);
        abilities.push(json!({ "type": "never_closes", "owner_type": owner }));
    }
    let income = private.income.text().trim_start_matches('(');
    let by_phase = income.strip_prefix("by phase (").and_then(|cases| cases.rsplit_once(", ")?.1.split_once(": "));
    let change = by_phase.or_else(|| income.strip_prefix("if phase >= ")?.split_once(" then ")).and_then(|(test, then)| {
        let (phase, holder) = test.split_once(" and ").unwrap_or((test, ""));
        let owner = [("", None), ("private.player_owned", Some("player")), ("not private.player_owned", Some("corporation"))];
        let (phase, revenue) = (&rules.phases[rules.phases.find(phase)?], then.split([' ', ')']).next()?.parse::<u32>().ok()?);
        let owner = owner.into_iter().find(|(test, _)| *test == holder)?.1;
        Some(json!({ "type": "revenue_change", "revenue": revenue, "when": heading(&phase.id, &phase.name), "owner_type": owner }))
    });
    abilities.extend(change);
    abilities
}

fn ability(table: &Table, power: &OwnAction, grid: Grid) -> Option<Value> {
    let (rules, view) = (&table.rules, table.rules.view(&table.state));
    let Some(hexes) = &power.lay_on else {
        let company = rules.companies.find(arguments(&power.effects, Verb::MoveShares)?.get(1)?.text())?;
        return Some(json!({ "type": "exchange", "corporation": rules.companies[company].id, "owner_type": "player" }));
    };
    let company = rules.companies.in_play().map(|(id, _)| id).next();
    let scope = Scope::of(Var::Private, power.private).with(Var::Company, company);
    let tiles = power.tiles.iter().flat_map(|tiles| tiles.list(view, &scope));
    Some(json!({
        "type": "tile_lay",
        "hexes": hexes.list(view, &scope).map(|hex| grid.coordinate(&rules.hexes[hex].id)).collect::<Value>(),
        "tiles": tiles.map(|tile| rules.tiles[tile].id.as_str()).collect::<Value>(),
        "when": (power.during.text() == "none").then_some("sold"),
        "free": (power.cost.constant() == Some(0)).then_some(true),
        "owner_type": if power.who.as_ref().is_some_and(|who| who.text() == "private.owner") { "player" } else { "corporation" },
    }))
}
