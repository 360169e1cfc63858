//! From a title to a game file: its components, in the base game.
//!
//! Where the format has no field for something, it goes into a key that the schema leaves free, so that [`import`]
//! need not guess.
//!
//! [`import`]: super::import

mod board;
mod cards;
mod picture;
mod privates;

use railspec_engine::formula::{Formula, Scalar, Scope, UNLIMITED, Var};
use railspec_engine::model::{Orientation, Title};
use railspec_engine::{Family, PlayerId, Rules, State};
use serde_json::{Value, json};

pub(super) use picture::{PICTURE_KEYS, picture};

/// A game that has just been set up, in which formulas can be worked out.
struct Table {
    rules: Rules,
    state: State,
}

impl Table {
    fn players(&self) -> usize {
        self.rules.variant().players
    }

    fn work_out<T: Scalar + Default>(&self, formula: &Formula<T>, var: Var, subject: impl Scalar) -> T {
        self.work_out_in(&self.state, formula, var, subject)
    }

    fn work_out_in<T: Scalar + Default>(
        &self,
        state: &State,
        formula: &Formula<T>,
        var: Var,
        subject: impl Scalar,
    ) -> T {
        let company = self.rules.companies.in_play().map(|(id, _)| id).next();
        let scope = Scope::of(Var::Company, company).with(Var::Player, PlayerId(0)).with(var, subject);
        formula.get(self.rules.view(state), &scope)
    }

    fn number(&self, formula: &Formula<i64>) -> i64 {
        self.work_out(formula, Var::Player, PlayerId(0))
    }
}

/// The game file of a title, without its options. Where a component depends on the number of players and the format
/// cannot say so, it is as for the most.
pub fn export(title: &Title) -> Result<Value, String> {
    if title.settings.family != Family::Eighteen {
        return Err("18xx-maker holds only 18xx games".into());
    }
    let mut counts: Vec<usize> = title.players.rows().iter().filter_map(|row| row.id.parse().ok()).collect();
    counts.sort_unstable();
    let mut tables = Vec::new();
    // A number of players that only an option brings has no game here.
    for rules in counts.into_iter().filter_map(|count| Rules::new(title, count, &[]).ok()) {
        let state = rules.start(0, &[], &mut Vec::new()).map_err(|refusal| refusal.to_string())?;
        tables.push(Table { rules, state });
    }
    let full = tables.last().ok_or("it cannot be played without an option")?;
    let (settings, grid) = (&full.rules.settings, board::grid(&full.rules));
    let mut game = json!({
        "info": {
            "title": title.name,
            "designer": text(&settings.designer),
            "orientation": (settings.orientation == Orientation::Flat).then_some("horizontal"),
            "currency": format!("{}#", settings.currency),
            "capitalization": if full.work_out(&settings.ipo_pays, Var::Player, PlayerId(0)).is_some_and(|paid| paid.actor().is_some()) { "incremental" } else { "full" },
            "mustSellInBlocks": (settings.one_sale_per_company.constant() == Some(1)).then_some(true),
        },
        "colors": board::colors(&full.rules),
        "floatPercent": full.work_out(&settings.float_at, Var::Player, PlayerId(0)).value().clamp(0, 100),
        "players": tables.iter().map(players).collect::<Value>(),
        "shareTypes": cards::share_types(&full.rules),
        "companies": cards::companies(full),
        "privates": privates::privates(&tables, grid),
        "trains": cards::trains(&tables),
        "phases": cards::phases(full),
        "stock": board::stock(full, grid),
        "tiles": board::tiles(full),
        "map": { "hexes": board::hexes(&full.rules, grid), "borderTexts": board::border_costs(full, grid) },
    });
    board::place_name(&mut game["info"], &full.rules, grid);
    drop_nulls(&mut game);
    Ok(game)
}

fn players(table: &Table) -> Value {
    let row = table.rules.players.in_play().map(|(_, row)| row).find(|row| row.id == table.players().to_string());
    json!({
        "number": table.players(),
        "capital": row.map(|row| table.number(&row.cash)),
        "certLimit": row.map(|row| amount(table.number(&row.certificate_limit).max(1))),
        "bank": amount(table.number(&table.rules.settings.bank).max(1)),
    })
}

fn amount(number: i64) -> Value {
    if number >= UNLIMITED / 2 { "∞".into() } else { number.into() }
}

fn text(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.is_empty())
}

/// Takes out each key that has no value. In a list, `null` is a gap, and stays.
fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(drop_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}
