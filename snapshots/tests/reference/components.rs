//! Money, market, phases, trains, privates and companies.

use railspec_engine::formula::{Formula, Scope, UNLIMITED, Var};
use railspec_engine::{Game, Holder, PlayerId, View};
use serde_json::{Value, json};

use super::{items, text, texts};

fn number(view: View, formula: &Formula<i64>, scope: &Scope) -> Value {
    Some(formula.get(view, scope)).filter(|&number| number < UNLIMITED).map_or(json!("unlimited"), Value::from)
}

pub fn check(game: &Game, facts: &Value) {
    let (view, players) = (game.view(), game.setup().players.len().to_string());
    let seating = &game.rules().players[game.rules().players.find(&players).unwrap()];
    assert_eq!(
        number(view, &game.rules().settings.bank, &Scope::EMPTY),
        *facts["bank"].get(&players).unwrap_or(&facts["bank"])
    );
    assert_eq!(number(view, &seating.cash, &Scope::EMPTY), facts["starting_cash"][&players]);
    let limit = &facts["cert_limit"][&players];
    match limit["by_companies_in_game"].as_object() {
        // The lower limits come into force only as companies close, so the formula's own words are compared.
        Some(limits) => {
            let cases = seating.certificate_limit.text().split(['(', ',', ')']);
            let cases: Vec<_> = cases.filter_map(|case| case.trim().split_once(": ")).collect();
            for (companies, limit) in limits {
                let case = cases.iter().find(|case| case.0 == companies || case.0 == "else");
                assert_eq!(case.unwrap().1, limit.to_string(), "with {companies} companies");
            }
        }
        None => assert_eq!(number(view, &seating.certificate_limit, &Scope::of(Var::Player, PlayerId(0))), *limit),
    }
    market(view, facts);
    phases(view, facts);
    trains(view, facts);
    privates(view, facts);
    companies(view, facts);
}

fn market(view: View, facts: &Value) {
    let (rules, rows) = (view.rules(), items(&facts["market"]["rows"]));
    assert_eq!(rules.cells().count(), rows.iter().flat_map(items).filter(|cell| !cell.is_null()).count());
    for (at, cell) in rules.cells() {
        let fact = &rows[usize::from(at.row)][usize::from(at.column)];
        let (wanted, zone) = (
            &facts["market"]["zones"][text(&fact["zone"])],
            cell.zone.map(|zone| rules.zones[zone].clone()).unwrap_or_default(),
        );
        assert_eq!(fact["price"], cell.price, "{at:?}");
        let several = wanted["may_buy_several_per_turn"] == true || wanted["president_may_buy_per_turn"] == 2;
        let flags = ["start_price", "closes_company", "may_exceed_holding_limit", "stops_last_step_of_a_sale"]
            .map(|key| wanted[key] == true);
        assert_eq!([zone.par, zone.closes, zone.any_holding, zone.beyond_ledge], flags, "{at:?}");
        assert_eq!(
            (zone.uncounted, zone.buy_several),
            (wanted["counts_toward_cert_limit"] == false, several),
            "{at:?}"
        );
    }
}

fn phases(view: View, facts: &Value) {
    let rules = view.rules();
    assert_eq!(rules.phases.in_play().count(), items(&facts["phases"]).len());
    for ((_, phase), fact) in rules.phases.in_play().zip(items(&facts["phases"])) {
        let colors = rules.settings.colors.split_inclusive(|&color| color == phase.tiles).next().unwrap();
        assert_eq!(
            (&fact["name"], &fact["first_train"]),
            (&json!(phase.id), &json!(phase.starts_on.map(|it| &rules.trains[it].id)))
        );
        assert_eq!(texts(&fact["tile_colors"]), colors.iter().map(|color| color.word()).collect::<Vec<_>>());
        assert_eq!(fact["operating_rounds"], number(view, &phase.rounds, &Scope::EMPTY));
        let (five, ten) = (&fact["train_limit"]["5-share"], &fact["train_limit"]["10-share"]);
        if five.is_null() {
            let company = Scope::of(Var::Company, view.companies().next());
            assert_eq!(fact["train_limit"], number(view, &phase.train_limit, &company));
        } else {
            assert_eq!(phase.train_limit.text(), format!("by company.size (five: {five}, ten: {ten})"));
        }
    }
}

fn trains(view: View, facts: &Value) {
    let rules = view.rules();
    let sides = items(&facts["trains"])
        .iter()
        .flat_map(|card| [card].into_iter().chain(items(&card["variants"])).map(move |side| (card, side)));
    assert_eq!(rules.trains.in_play().count(), sides.clone().count());
    for ((id, train), (card, fact)) in rules.trains.in_play().zip(sides) {
        let of = |formula| number(view, formula, &Scope::of(Var::Train, id));
        let trade_in: serde_json::Map<_, _> =
            train.trade_in.iter().map(|&(old, off)| (rules.trains[old].id.clone(), off.into())).collect();
        let found = json!([
            train.id,
            of(&train.cost),
            rules.trains[rules.card(id)].id,
            of(&rules.trains[rules.card(id)].count),
            of(&train.reach),
            of(&train.counted_stops),
            train.obsolete_on.map(|it| &rules.trains[it].id),
            of(&train.extra_towns),
            train.skips_towns,
            train.rusts_on.map(|it| &rules.trains[it].id),
            train.on_sale_from.map(|it| &rules.phases[it].id),
            trade_in
        ]);
        let reach = &fact["reach"];
        let wanted = json!([
            fact["name"],
            fact["price"],
            card["name"],
            facts["train_counts"].get(text(&card["name"])).unwrap_or(&card["count"]),
            reach["stops"],
            reach.get("counted_stops").unwrap_or(&json!("unlimited")),
            card["obsoleted_by"],
            reach["extra_towns"].as_i64().unwrap_or(0),
            reach["towns"] == "ignored",
            fact["rusted_by"],
            fact["also_on_sale_from_phase"],
            fact["trade_in_discount"].as_object().cloned().unwrap_or_default()
        ]);
        assert_eq!(found, wanted);
    }
}

fn privates(view: View, facts: &Value) {
    let rules = view.rules();
    let wanted: Vec<_> =
        items(&facts["privates"]).iter().filter(|it| !items(&facts["privates_removed"]).contains(&it["id"])).collect();
    assert_eq!(rules.privates.in_play().count(), wanted.len());
    for ((id, private), fact) in rules.privates.in_play().zip(wanted) {
        let scope = Scope::of(Var::Private, id);
        let of = |formula| number(view, formula, &scope);
        let ability =
            |kind: &str| items(&fact["abilities"]).iter().find(|it| it["type"] == kind).unwrap_or(&Value::Null);
        assert_eq!(
            json!([private.id, of(&private.cost), of(&private.income)]),
            json!([fact["id"], fact["value"], fact["revenue"]])
        );
        assert_eq!(private.debt, fact["debt"].as_i64().unwrap_or(0), "{}", private.id);
        assert!(
            fact["name"].is_null() || text(&fact["name"]).trim_end_matches(" (Minor)") == private.name,
            "{}",
            private.id
        );
        assert!(!private.text.is_empty(), "{} has no text", private.id);
        assert_eq!(private.for_sale.get(view, &scope), ability("not_for_sale").is_null(), "{}", private.id);
        let range = [&ability("early_purchase")["price_range"], &fact["company_price_range"]]
            .into_iter()
            .find(|it| it.is_array());
        assert!(
            range.is_none_or(|range| *range == json!([of(&private.min_price), of(&private.max_price)])),
            "{}",
            private.id
        );
        let hex = |hex| rules.hexes[hex].id.as_str();
        assert_eq!(
            private.blocks.iter().copied().map(hex).collect::<Vec<_>>(),
            texts(&ability("blocks_hexes")["hexes"])
        );
        assert_eq!(private.reserves.map(hex), ability("reservation")["hex"].as_str());
        let brings = if ability("shares")["president"] == true { &private.presidency } else { &private.share };
        let company = brings.get(view, &scope).map(|company| rules.companies[company].id.as_str());
        assert!(
            company == ability("shares")["company"].as_str() || ability("shares")["company"] == "random",
            "{}",
            private.id
        );
        let powers = rules.actions.in_play().filter(|(_, action)| action.private == Some(id));
        let mut targets: Vec<&str> = Vec::new();
        for (_, power) in powers {
            targets.extend(
                [&power.lay_on, &power.station_on]
                    .into_iter()
                    .flatten()
                    .flat_map(|hexes| hexes.list(view, &scope))
                    .map(hex),
            );
            let chosen = power
                .choose
                .iter()
                .filter(|choice| choice.name == "hex")
                .flat_map(|choice| choice.from.text().split(['(', ' ', ',', ')']));
            targets.extend(chosen.filter(|word| rules.hexes.find(word).is_some()));
        }
        let mut wanted: Vec<_> = ["tile_lay", "teleport", "station", "assign_hexes"]
            .into_iter()
            .flat_map(|kind| texts(&ability(kind)["hexes"]))
            .collect();
        wanted.sort_unstable();
        targets.sort_unstable();
        targets.dedup();
        assert_eq!(targets, wanted, "the hexes of {}", private.id);
    }
}

fn companies(view: View, facts: &Value) {
    let rules = view.rules();
    let (minors, companies): (Vec<_>, Vec<_>) = rules.companies.in_play().partition(|&(id, _)| view.is_minor(id));
    assert_eq!((minors.len(), companies.len()), (items(&facts["minors"]).len(), items(&facts["companies"]).len()));
    for ((_, minor), fact) in minors.into_iter().zip(items(&facts["minors"])) {
        let found = json!([
            minor.id,
            minor.name,
            rules.hexes[minor.home.unwrap()].id,
            minor.stations,
            minor.minor_of.map(|it| &rules.privates[it].id),
            minor.starting_cash.constant(),
            rules.trains[minor.starting_trains[0]].id
        ]);
        let keys = ["id", "name", "home", "station_costs", "private", "starting_cash", "starting_train"];
        assert_eq!(found, json!(keys.map(|key| &fact[key])));
    }
    for ((id, company), fact) in companies.into_iter().zip(items(&facts["companies"])) {
        let float_at =
            company.float_at.as_ref().unwrap_or(&rules.settings.float_at).get(view, &Scope::of(Var::Company, id));
        let hex = |hex| &rules.hexes[hex].id;
        let found = json!([
            company.id,
            company.name,
            company.color.0,
            hex(company.home.unwrap()),
            company.destination.map(hex),
            company.stations,
            float_at.0
        ]);
        let wanted = json!([
            fact["id"],
            fact["name"],
            text(&fact["color"]).to_lowercase(),
            fact["home"],
            fact["destination"],
            fact["station_costs"],
            fact["float_percent"]
        ]);
        assert_eq!(found, wanted);
        let size = &rules.sizes[company.size];
        let ordinary = std::iter::repeat_n(100 / size.shares, (size.shares - size.president) as usize);
        assert_eq!(
            json!([100 * size.president / size.shares].into_iter().chain(ordinary).collect::<Vec<_>>()),
            fact["certificates"]
        );
        assert!(!view.companies().any(|it| it == id) || i64::from(view.shares(Holder::Ipo, id)) == size.shares);
    }
}
