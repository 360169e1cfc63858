//! Companies, trains and phases.

use railspec_engine::formula::{Formula, Scalar, UNLIMITED, Var};
use railspec_engine::model::{Color, Phase};
use railspec_engine::{Given, Rules, TrainId};
use serde_json::{Map, Value, json};

use super::{Table, amount, privates, text};
use crate::palette::name_of;
use crate::reach::{BACK_OF, Reach};
use crate::text::{numbers_in, word};

/// What a card is headed with: its name, if that leads back to its id.
pub(super) fn heading<'a>(id: &'a str, name: &'a str) -> &'a str {
    if word(name) == id { name } else { id }
}

fn train_name(rules: &Rules, train: TrainId) -> &str {
    heading(&rules.trains[train].id, &rules.trains[train].name)
}

pub(super) fn share_types(rules: &Rules) -> Map<String, Value> {
    let is_used = |size| rules.companies.in_play().any(|(_, company)| company.size == size);
    let types = rules.sizes.in_play().filter(|&(id, _)| is_used(id)).map(|(_, size)| {
        let percent = |shares: i64| match 100 * shares % size.shares {
            0 => json!(100 * shares / size.shares),
            _ => json!((10_000.0 * shares as f64 / size.shares as f64).round() / 100.0),
        };
        let certificates = json!([
            { "quantity": 1, "label": "President's Certificate", "percent": percent(size.president), "shares": size.president },
            { "quantity": size.shares - size.president, "percent": percent(1), "shares": 1 },
        ]);
        (size.id.clone(), certificates)
    });
    types.collect()
}

pub(super) fn companies(table: &Table) -> Value {
    let rules = &table.rules;
    let cards = rules.companies.in_play().map(|(id, company)| {
        let trains: Vec<_> = company.starting_trains.iter().map(|&train| train_name(rules, train)).collect();
        let token = |(at, &price): (usize, &i64)| if (at, price) == (0, 0) { json!("Free") } else { json!(price) };
        json!({
            "name": company.name,
            "abbrev": company.id,
            "color": text(&company.color.0),
            "tokens": company.stations.iter().enumerate().map(token).collect::<Value>(),
            "minor": company.minor_of.map(|_| true),
            "shares": if company.minor_of.is_some() { json!([]) } else { json!(rules.sizes[company.size].id) },
            "startingCash": Some(table.work_out(&company.starting_cash, Var::Company, id)).filter(|&cash| cash > 0),
            "startingTrains": (!trains.is_empty()).then_some(trains),
            "floatPercent": company.float_at.as_ref().map(|it| table.work_out(it, Var::Company, id).value()),
        })
    });
    cards.collect()
}

pub(super) fn trains(tables: &[Table]) -> Vec<Value> {
    let Some(full) = tables.last() else { return Vec::new() };
    let (rules, mut cards) = (&full.rules, Vec::new());
    for (id, train) in rules.trains.in_play() {
        let stock = |table: &Table| {
            let its = &table.rules.trains[id];
            let count = if its.in_play {
                table.work_out(&table.rules.trains[its.side_of.unwrap_or(id)].count, Var::Train, id)
            } else {
                0
            };
            (table.work_out(&its.cost, Var::Train, id), count)
        };
        let number = |formula: &Formula<i64>| full.work_out(formula, Var::Train, id).min(UNLIMITED);
        let reach = Reach {
            stops: number(&train.reach),
            counts_edges: train.stop_length.constant() == Some(0),
            extra_towns: number(&train.extra_towns),
            skips_towns: train.skips_towns,
            counts: Some(number(&train.counted_stops)).filter(|&counts| counts < UNLIMITED),
        };
        let name = train_name(rules, id);
        let back = train.side_of.map(|front| format!("{BACK_OF}{}.", train_name(rules, front)));
        let phase = rules.phases.in_play().rfind(|(_, it)| it.starts_on.is_none_or(|first| first <= id));
        let trade_in = train.trade_in.iter().map(|&(old, value)| (train_name(rules, old).to_owned(), json!(value)));
        let card = json!({
            "name": name,
            "color": name_of(phase.map_or(Color::Yellow, |(_, phase)| phase.tiles)),
            "description": (Reach::of_name(name) != (reach, None) || back.is_some()).then(|| reach.description() + &back.unwrap_or_default()),
            "obsolete": train.obsolete_on.map(|other| train_name(rules, other)),
            "rust": train.rusts_on.map(|other| train_name(rules, other)),
            "available": train.on_sale_from.map(|phase| {
                let first = rules.trains.in_play().map(|(id, _)| id).next();
                rules.phases[phase].starts_on.or(first).map(|other| train_name(rules, other))
            }),
            "discount": (!train.trade_in.is_empty()).then(|| trade_in.collect::<Map<_, _>>()),
        });
        let varies = tables.iter().any(|table| stock(table) != stock(full));
        for table in tables.iter().filter(|table| stock(table).1 > 0 && (varies || table.players() == full.players())) {
            let (mut card, (price, count)) = (card.clone(), stock(table));
            (card["price"], card["quantity"]) = (price.max(0).into(), amount(count));
            card["print"] = json!((count >= UNLIMITED / 2).then_some(6));
            card["players"] = json!(varies.then_some(table.players()));
            cards.push(card);
        }
    }
    cards
}

pub(super) fn phases(table: &Table) -> Value {
    let rules = &table.rules;
    let closing = privates::closing(rules).map(|(phase, _)| phase);
    let buys = |phase| {
        let state = rules.start(0, &[Given::Phase { phase }], &mut Vec::new());
        let private = rules.privates.in_play().map(|(id, _)| id).next();
        state
            .is_ok_and(|state| table.work_out_in(&state, &rules.settings.companies_buy_privates, Var::Private, private))
    };
    let rows = rules.phases.in_play().map(|(id, phase)| {
        json!({
            "name": heading(&phase.id, &phase.name),
            "on": phase.starts_on.map(|train| train_name(rules, train)),
            "limit": limit(table, phase),
            "tiles": name_of(phase.tiles),
            "rounds": table.number(&phase.rounds).max(1),
            "buy_companies": buys(id).then_some(true),
            "events": (closing == Some(&phase.id)).then(|| json!({ "close_companies": true })),
        })
    });
    rows.collect()
}

/// `3/4`, if the limit depends on a company's size.
fn limit(table: &Table, phase: &Phase) -> Value {
    let cases = phase.train_limit.text().strip_prefix("by company.size").unwrap_or_default();
    match cases.split(", ").filter_map(|case| numbers_in(case).pop()).collect::<Vec<_>>()[..] {
        [small @ 1..10, large @ 1..10] if small != large => format!("{small}/{large}").into(),
        _ => amount(table.number(&phase.train_limit).max(1)),
    }
}
