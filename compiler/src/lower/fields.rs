//! One field at a time: finding its declaration, its variables and its default, and holding it to its range.

use railspec_engine::formula::{Type, UNLIMITED, Var};
use railspec_engine::model::*;
use railspec_engine::{Family, Rule, limits};

use super::draft::WrittenValue;
use super::names::split_owner;
use super::provided::{Provided, provide};
use super::reader::FieldReader;
use super::{LAYOUT_WORDS, Lowering, RowKey};
use crate::input::source::File;
use crate::input::syntax::Name;
use crate::lower::typing::{Definition, Typer};
use crate::report::{Code, Diagnostic, list, nearest, suggest};

/// The types of the entries that are moves in an 18xx.games record.
#[rustfmt::skip]
const ENTRY_TYPES: &[&str] = &[
    "acquire_company", "assign", "bankrupt", "bid", "blind_bid", "borrow_train", "buy_company", "buy_corporation",
    "buy_power", "buy_shares", "buy_token", "buy_train", "choose", "choose_ability", "claim_hex_token",
    "combined_trains", "convert", "corporate_buy_company", "corporate_buy_shares", "corporate_sell_company",
    "corporate_sell_shares", "credit_mobilier", "destination_connection", "discard_train", "dividend",
    "double_head_trains", "failed_merge", "hex_token", "lay_tile", "manual_close_company", "merge", "move_bid",
    "offer", "par", "pass", "payoff_debt", "payoff_loan", "payoff_player_debt", "payoff_player_debt_partial",
    "place_token", "purchase_train", "reassign_trains", "remove_border", "remove_hex_token", "remove_token",
    "respond", "run_routes", "scrap_train", "select_multiple_companies", "sell_company", "sell_shares",
    "sell_train", "short", "special_buy", "split", "swap_train", "switch_trains", "take_loan", "use_graph",
    "view_merge_options",
];

/// The name of the file that the default of a field is read from.
pub(super) const A_DEFAULT: &str = "(a default)";

/// Fields that others depend on are lowered first.
pub(super) fn urgency(field: &str) -> u8 {
    match field {
        "colors" | "orientation" | "letters" => 0,
        "on" | "per" | "each_route" | "choose" | "lay_on" | "station_on" | "takes" => 1,
        _ => 2,
    }
}

impl Lowering {
    /// What a row is called in a message.
    pub(crate) fn row_name(&self, row: RowKey) -> String {
        row.map_or("the title".into(), |(kind, index)| {
            format!("{} `{}`", kind.word(), self.names.all(kind)[index].text)
        })
    }

    pub(super) fn default_value(&mut self, text: &'static str) -> WrittenValue {
        if !self.origins.defaults.contains_key(text) {
            let file = self.sources.add(File::new(A_DEFAULT, text));
            let items = railspec_dsl::parse(text, file).statements.pop().unwrap_or_default().items;
            self.origins.defaults.insert(text, WrittenValue::items(&items, self.origins.title));
        }
        self.origins.defaults[text].clone()
    }

    /// The `define` whose column a row's field is, and the row's index.
    fn own_column(&self, row: RowKey, name: &Name) -> Option<(usize, usize)> {
        let (kind, index) = row?;
        Some((self.names.find(Kind::Define, &format!("{}.{}", kind.word(), name.text))?, index))
    }

    /// Reports a column that is no field of its table's rows.
    pub(super) fn heading(&mut self, row: RowKey, name: &Name) {
        if self.names.fields(row).all(|field| field.name != name.text) && self.own_column(row, name).is_none() {
            self.unknown_field(row, name);
        }
    }

    /// The edits that a value in the title's text comes to. A column of its own comes before a field of that name.
    pub(super) fn written_field(
        &mut self,
        guard: Option<usize>,
        row: RowKey,
        name: &Name,
        value: &WrittenValue,
    ) -> Option<Vec<Edit>> {
        match self.own_column(row, name) {
            Some((define, index)) => {
                Some(vec![self.column(define, index, Some(value).filter(|value| !value.broken)?)?])
            }
            None => self.field(guard, row, name, value),
        }
    }

    /// The edits that a field's value comes to.
    pub(super) fn field(
        &mut self,
        guard: Option<usize>,
        row: RowKey,
        name: &Name,
        value: &WrittenValue,
    ) -> Option<Vec<Edit>> {
        let Some(field) = self.names.fields(row).find(|field| field.name == name.text) else {
            return self.unknown_field(row, name);
        };
        let edit = match row {
            _ if value.broken => None,
            Some((kind @ (Kind::Define | Kind::Variable), index)) if field.name == "value" => {
                return self.own_word(kind, index, value);
            }
            _ => self.read(guard, row, field, value),
        };
        if let (Some(row), 1) = (row, urgency(field.name)) {
            let (family, before) = (self.names.family, self.provided(guard, row).map(|it| it.vars.clone()));
            provide(self.provided_mut(guard, row), family, edit.as_ref());
            if let (Some(Edit::Procedure(id, ProcedureField::takes(vars))), Some(_)) = (&edit, guard)
                && self.title.procedures[*id].in_play
                && before.is_some_and(|before| before != *vars)
            {
                let (message, help) =
                    ("a procedure takes the same variables in every game", "give this one another name");
                self.report(Diagnostic::new(Code::Malformed, value.span, message, help));
            }
        }
        let edit = edit?;
        if matches!(edit, Edit::Setting(SettingField::family(family)) if family != self.names.family) {
            let message = format!("this title is of the family `{}`", self.names.family.word());
            let help = "the first `title` block settles it, and no variant can change it";
            self.report(Diagnostic::new(Code::OutOfRange, value.span, message, help));
            return None;
        } else if let Some((message, help)) = out_of_range(&edit) {
            self.report(Diagnostic::new(Code::OutOfRange, value.span, message, help));
            return None;
        }
        Some(vec![edit])
    }

    fn read(&mut self, guard: Option<usize>, row: RowKey, field: &Field, value: &WrittenValue) -> Option<Edit> {
        let mut provided = row.and_then(|row| self.provided(guard, row)).cloned().unwrap_or_default();
        let on_missing =
            matches!(row, Some((Kind::Trigger | Kind::Forbid | Kind::Permit, _))) && !self.provided.contains_key(&row?);
        if (provided.broken || on_missing) && urgency(field.name) > 1 {
            return None;
        }
        // An action's time, user and lists are settled before its tile, its station and its choices are known.
        match field.name {
            "during" | "works" | "choose" | "lay_on" | "station_on" | "tiles" | "takes" => {
                provided = Provided::default()
            }
            "who" => provided.vars.clear(),
            "extra" => provided.vars.retain(|&var| var != Var::Extra),
            _ => {}
        }
        let compass = Some(self.title.settings.orientation).filter(|_| !matches!(row, Some((Kind::Tile, _))));
        let owner =
            row.map_or(String::new(), |(kind, index)| format!("{} {} ", kind.word(), self.names.all(kind)[index].text));
        let mut typer = Typer::new(self, field.vars.iter().copied().chain(provided.vars).collect(), owner + field.name);
        typer.row = row.map(|(kind, index)| Row::new(kind, index));
        for (name, ty) in provided.choices {
            typer.give_name(&Name::new(name, value.span), ty);
        }
        // An action's formulas are worked out for each way of making its choices, but its effects only for one.
        typer.around = if field.name == "do" { Vec::new() } else { provided.lists };
        let first_formula = typer.lowering.formulas.len();
        let reader = &mut FieldReader { typer: &mut typer, value, compass };
        let edit = match row {
            Some((kind, index)) => Edit::read(Row::new(kind, index), field.name, reader),
            None => SettingField::read(field.name, reader).map(Edit::Setting),
        }?;
        typer.note_name(&edit, value.span);
        if let (Some(action @ (Kind::Action, index)), "choose") = (row, field.name) {
            let lists = typer.around;
            self.work.choices.push((index, value.span, lists.clone()));
            self.provided_mut(guard, action).lists = lists;
        }
        let formulas = (first_formula..self.formulas.len()).map(Definition::Formula);
        self.work.fields.entry(field.name).or_default().extend(formulas);
        Some(edit)
    }

    fn unknown_field(&mut self, row: RowKey, name: &Name) -> Option<Vec<Edit>> {
        let mut known: Vec<String> = self.names.fields(row).map(|field| field.name.into()).collect();
        let kind = row.map(|(kind, _)| kind);
        let columns = self
            .names
            .of(Kind::Define)
            .map(split_owner)
            .filter(|(owner, _)| owner.map(Owner::word) == kind.map(Kind::word));
        known.extend(columns.map(|(_, column)| column.into()));
        match kind {
            Some(Kind::Hex | Kind::Tile) if self.names.family == Family::Eighteen => {
                known.extend(LAYOUT_WORDS.into_iter().chain(Color::ALL.iter().map(|it| it.word())).map(String::from))
            }
            Some(Kind::Private) => known.push("power".into()),
            _ => {}
        }
        let (message, what) = match kind {
            _ if name.text.is_empty() => ("this column has no heading".into(), "fields"),
            Some(kind) => (format!("{} has no field `{}`", Type::Row(kind).describe(), name.text), "fields"),
            None => (format!("no setting is called `{}`", name.text), "settings"),
        };
        self.report(Diagnostic::new(Code::UnknownField, name.span, message, suggest(&name.text, &known, what)));
        self.origins.doubted.insert(row);
        if let (Some(row), Some(1)) = (row, nearest(&name.text, &known).map(urgency)) {
            self.provided_mut(None, row).broken = true;
        }
        None
    }
}

/// What is wrong with a value that has the right type but that the engine cannot work with.
fn out_of_range(edit: &Edit) -> Option<(String, String)> {
    let within = |what: &str, number: i64, low: usize, high: usize| {
        (!(low as i64..=high as i64).contains(&number))
            .then(|| (format!("{what} cannot be {number}"), format!("it must be from {low} to {high}")))
    };
    if let Some((what, numbers, low, high)) = super::ranges::of(edit) {
        return numbers.into_iter().find_map(|number| within(what, number, low, high));
    }
    let most = limits::NUMBER as usize;
    // Only a formula that is the same in every game can be judged here.
    let fixed = |what: &str, number: Option<i64>, low, high| within(what, number?, low, high);
    let at_least = |what: &str, number: Option<i64>, low: usize| {
        within(what, number.filter(|&number| number != UNLIMITED)?, low, most)
    };
    match edit {
        Edit::Setting(SettingField::bank(amount)) => at_least("the bank", amount.constant(), 0),
        Edit::Players(_, PlayersField::cash(amount))
        | Edit::Train(_, TrainField::cost(amount))
        | Edit::Private(_, PrivateField::cost(amount) | PrivateField::income(amount)) => {
            fixed("this amount", amount.constant(), 0, most)
        }
        Edit::Players(_, PlayersField::certificate_limit(count))
        | Edit::Train(_, TrainField::count(count) | TrainField::reach(count))
        | Edit::Tile(_, TileField::count(count)) => at_least("this count", count.constant(), 0),
        Edit::Phase(_, PhaseField::train_limit(count)) => at_least("a train limit", count.constant(), 0),
        Edit::Phase(_, PhaseField::rounds(count)) => fixed("the number of rounds", count.constant(), 1, 100),
        Edit::Setting(
            SettingField::float_at(part) | SettingField::pool_limit(part) | SettingField::holding_limit(part),
        )
        | Edit::Company(_, CompanyField::float_at(Some(part))) => fixed("this percentage", part.constant(), 0, 100),
        Edit::Option(_, OptionField::only_for(counts)) | Edit::Scenario(_, ScenarioField::players(counts)) => {
            counts.iter().find_map(|&count| within("a number of players", count, 1, limits::PLAYERS))
        }
        Edit::Size(_, SizeField::shares(shares) | SizeField::president(shares)) => {
            within("a number of shares", *shares, 1, limits::SHARES)
        }
        Edit::Size(_, SizeField::odd_certificates(parts)) => {
            within("the number of odd certificates", parts.len() as i64, 0, limits::SHARES)
                .or_else(|| parts.iter().find_map(|part| within("the percentage of a certificate", part.0, 1, 99)))
        }
        Edit::Size(_, SizeField::recorded_as(numbers)) => {
            numbers.iter().find_map(|&number| within("the number of a certificate", number, 1, 1000))
        }
        Edit::Train(_, TrainField::city_factor(factor) | TrainField::town_factor(factor)) => {
            within("this factor", *factor, 0, 100)
        }
        Edit::Company(_, CompanyField::home_city(Some(city))) => {
            within("the number of a city", *city, 1, limits::STOPS)
        }
        Edit::Company(_, CompanyField::stations(prices)) => {
            within("the number of stations", prices.len() as i64, 0, limits::STATIONS).or_else(|| {
                prices.iter().find_map(|&price| within("the price of a station", price, 0, limits::NUMBER as usize))
            })
        }
        Edit::Setting(SettingField::stock_turn(steps) | SettingField::operating_turn(steps)) => {
            within("the number of steps", steps.len() as i64, 1, 100)
        }
        Edit::Round(_, RoundField::steps(steps)) | Edit::ExtraTurn(_, ExtraTurnField::steps(steps)) => {
            within("the number of steps", steps.len() as i64, 0, 100)
        }
        Edit::Action(_, ActionField::recorded_as(text)) => {
            let kind = text.split(' ').next().filter(|kind| !kind.is_empty() && !ENTRY_TYPES.contains(kind))?;
            let help = suggest(kind, ENTRY_TYPES, "types of entry").to_string();
            Some((format!("no entry of an 18xx.games record has the type `{kind}`"), help))
        }
        Edit::Action(_, ActionField::despite(rules)) | Edit::Permit(_, PermitField::despite(rules)) => {
            let liftable: Vec<_> =
                Rule::ALL.iter().filter(|rule| rule.can_be_lifted()).map(|rule| rule.word()).collect();
            let fixed = rules.iter().find(|rule| !rule.can_be_lifted())?;
            Some((
                format!("the rule `{}` cannot be lifted", fixed.word()),
                format!("those that can are {}", list(&liftable, "and")),
            ))
        }
        _ => None,
    }
}
