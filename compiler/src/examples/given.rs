//! Reads the `given` position of an example.

use std::collections::HashMap;

use railspec_dsl::{Expr, ExprKind, Span, Statement};
use railspec_engine::formula::{Money, Scalar, Sort, Thing, Type};
use railspec_engine::model::{Id, Kind};
use railspec_engine::{Cell, CompanyId, Given, HexId, Holder, VariableId, limits};

use crate::formula::Node;
use crate::input::syntax::{is_comma, match_wording, members, show, word};
use crate::lower::typing::{Typed, Typer};
use crate::report::{Code, Diagnostic, list, suggest};

/// The forms of a `given`'s statements, with what they mean. Parts in brackets may be left out.
pub(crate) const FACTS: &[(&str, &str)] = &[
    ("phase PHASE", "The phase. Earlier trains have left the bank, and no trigger runs."),
    ("stock_round NUMBER", "How many stock rounds have begun; 2 if it is left out."),
    ("operating_round NUMBER", "How many operating rounds have begun, the one that is being played included."),
    ("at WHO [STEP]", "Whose turn it is: a player's in a stock round, or a company's in the last round of a set."),
    ("tile TILE on HEX rotation NUMBER", "A tile on the map."),
    ("tile TILE on HEX to SIDES", "The same, turned so that it has track to those sides."),
    ("NAME becomes VALUE", "A `state`."),
    ("WHO { … }", "What a player, a company, the `pool` or the `bank` has."),
];

/// The same, inside the block of a holder.
pub(crate) const HOLDINGS: &[(&str, &str)] = &[
    ("cash AMOUNT", "Cash. A player otherwise has his starting cash, and a company none."),
    ("shares (COMPANY: PERCENT, …)", "Shares. The largest holder presides, and the rest are in the initial offer."),
    ("privates PRIVATES", "Open privates. The bank's have yet to be sold, and those that nobody holds have closed."),
    ("closed PRIVATES", "Privates that were held when they closed."),
    ("trains TRAINS", "Trains."),
    ("price PRICE [row NUMBER]", "A company's price. Without a row, its par cell or else its highest cell."),
    ("par PRICE", "Its par price, if that is not its price."),
    ("size SIZE", "How it is divided."),
    ("run_by PLAYER", "Who runs a minor that has no private. One that nobody runs has closed."),
    ("operated", "It has had a turn, and its home station is placed."),
    ("stations HEX [city NUMBER], …", "Its stations."),
    ("marker MARKER on HEX", "A marker that it has placed."),
];

impl Typer<'_> {
    pub(super) fn given(&mut self, given: &Statement) -> Option<Vec<Given>> {
        let mut facts = vec![Given::StockRound { number: 2 }];
        let once = |line: &&Statement| {
            line.block.is_some() || matches!(line.keyword(), Some("phase" | "stock_round" | "operating_round" | "at"))
        };
        self.report_repeats(given.body().iter().filter(once));
        // Percentages depend on sizes, so those are read first.
        let mut statements: Vec<_> = given.body().iter().collect();
        statements.sort_by_key(|statement| !statement.body().iter().any(|line| line.keyword() == Some("size")));
        let read: Vec<_> = statements
            .into_iter()
            .map(|statement| self.checked(statement, FACTS, |this| this.fact(statement, &mut facts)))
            .collect();
        read.into_iter().collect::<Option<()>>().map(|()| facts)
    }

    /// Reports each statement that starts with the same word as an earlier one.
    pub(super) fn report_repeats<'s>(&mut self, lines: impl Iterator<Item = &'s Statement>) {
        let mut seen = HashMap::new();
        for (keyword, span) in lines.filter_map(|line| Some((line.keyword()?, line.span))) {
            if let Some(first) = seen.insert(keyword, span) {
                self.lowering.report(Diagnostic::duplicate(&format!("`{keyword}`"), span, first));
            }
        }
    }

    /// Reads a statement, and if nothing has said why that fails, shows the forms that it could have.
    pub(super) fn checked(
        &mut self,
        statement: &Statement,
        forms: &[(&str, &str)],
        read: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let known = self.lowering.diagnostics.len();
        if statement.broken {
            return None;
        }
        let outcome = if statement.table.is_none() { read(self) } else { None };
        if outcome.is_some() {
            return outcome;
        } else if self.lowering.diagnostics.len() > known || statement.body().iter().any(|line| line.broken) {
            return None;
        }
        let keyword = statement.keyword().unwrap_or_default();
        let first_words = forms
            .iter()
            .filter_map(|(form, _)| form.split(' ').next())
            .filter(|word| !word.starts_with(char::is_uppercase));
        let own: Vec<_> = forms
            .iter()
            .filter(|(form, _)| form.split(' ').next() == Some(keyword))
            .map(|(form, _)| format!("`{form}`"))
            .collect();
        let help = if own.is_empty() {
            suggest(keyword, first_words, "facts")
        } else {
            format!("write {}", list(&own, "or")).into()
        };
        self.fail(Code::Malformed, statement.span, "a position cannot say this here", help)
    }

    fn fact(&mut self, statement: &Statement, facts: &mut Vec<Given>) -> Option<()> {
        let form = |wording| match_wording(wording, &statement.items);
        let fact = match (statement.items.as_slice(), &statement.block) {
            ([who], Some(block)) => return self.holdings(who, &block.statements, facts),
            (_, Some(_)) => return None,
            ([target, becomes, value], _) if becomes.word() == Some("becomes") => {
                // What is wrong with the target has been reported, here or where it is declared.
                let Some(typed) = self.whole(target, None) else { return Some(()) };
                let (variable, owner, value) = self.state(typed, target, value)?;
                Given::State { variable, owner, value }
            }
            ([at, who, step @ ..], _) if at.word() == Some("at") && step.len() < 2 => Given::Turn {
                by: self.actor(who)?,
                step: step.first().map_or(Some(None), |step| self.scalar(step).map(Some))?,
            },
            ([first, ..], _) if first.word() == Some("tile") => self.tile(&statement.items, statement.span)?,
            _ if let Some(parts) = form("operating_round NUMBER") => {
                Given::OperatingRound { number: self.number_within(parts[0], 1, 9999)? as u32 }
            }
            _ => match (form("phase PHASE"), form("stock_round NUMBER")) {
                (Some(parts), _) => Given::Phase { phase: self.scalar(parts[0])? },
                (_, parts) => Given::StockRound { number: self.number_within(parts?[0], 1, 99)? as u32 },
            },
        };
        facts.push(fact);
        Some(())
    }

    /// A `state`, its owner and its value.
    pub(super) fn state(
        &mut self,
        typed: Typed,
        target: &Expr,
        value: &Expr,
    ) -> Option<(VariableId, Option<Thing>, Option<Thing>)> {
        let Node::Recall(variable, owner) = typed.node else { return None };
        let owner = match target.kind {
            ExprKind::Member(..) => self.variable_owner(variable, owner.constant()?),
            _ => None,
        };
        Some((variable, owner, Sort::of(typed.ty)?.thing(self.single(value, typed.ty)?.constant()?)))
    }

    fn variable_owner(&self, variable: VariableId, owner: i64) -> Option<Thing> {
        self.lowering.title.variables[variable].owner.thing(owner)
    }

    fn tile(&mut self, items: &[Expr], span: Span) -> Option<Given> {
        let (head, turning) = items.split_at_checked(4)?;
        let parts = match_wording("tile TILE on HEX", head)?;
        let (tile, hex) = (self.scalar(parts[0])?, self.scalar(parts[1])?);
        if let Some(parts) = match_wording("rotation NUMBER", turning) {
            return Some(Given::Tile { hex, tile, rotation: self.number_within(parts[0], 0, 5)? as u8 });
        }
        let (_, sides) = turning.split_first().filter(|(to, _)| to.word() == Some("to"))?;
        let title = &self.lowering.title;
        let turned: Vec<(u8, Vec<u8>)> =
            title.distinct_rotations(tile).map(|rotation| (rotation, title.exits(tile, rotation).collect())).collect();
        let sides = self.sides(sides, Some(title.settings.orientation), span)?;
        match turned
            .iter()
            .filter(|(_, exits)| sides.iter().all(|side| exits.contains(side)))
            .collect::<Vec<_>>()
            .as_slice()
        {
            [(rotation, _)] => Some(Given::Tile { hex, tile, rotation: *rotation }),
            // A tile whose own lines had an error is blank, and has been reported.
            _ if turned.iter().all(|(_, exits)| exits.is_empty()) => Some(Given::Tile { hex, tile, rotation: 0 }),
            _ => self.fail(
                Code::OutOfRange,
                span,
                "these sides do not leave one way to turn the tile",
                "name the sides that its track leads to, or give its `rotation`",
            ),
        }
    }

    fn holdings(&mut self, who: &Expr, lines: &[Statement], facts: &mut Vec<Given>) -> Option<()> {
        let holder: Holder = self.scalar(who)?;
        self.report_repeats(lines.iter().filter(|line| line.keyword() != Some("marker")));
        let par = lines.iter().find_map(|line| match_wording("par PRICE", &line.items)).map(|parts| parts[0]);
        let mut lines: Vec<_> = lines.iter().collect();
        lines.sort_by_key(|line| line.keyword() != Some("size"));
        let has_price = lines.iter().any(|line| line.keyword() == Some("price"));
        let holding = |this: &mut Self, line: &Statement, facts: &mut Vec<Given>| {
            let found = match (line.keyword().filter(|_| line.block.is_none())?, holder) {
                ("par", Holder::Company(_)) if has_price && par.is_some() => Vec::new(),
                ("par" | "price", Holder::Company(company)) => vec![this.price(company, line.rest(), par)?],
                (keyword, _) => this.holding(holder, keyword, line.rest(), facts)?,
            };
            facts.extend(found);
            Some(())
        };
        lines
            .into_iter()
            .map(|line| self.checked(line, HOLDINGS, |this| holding(this, line, facts)))
            .collect::<Vec<_>>()
            .into_iter()
            .collect()
    }

    fn holding(&mut self, holder: Holder, keyword: &str, items: &[Expr], facts: &[Given]) -> Option<Vec<Given>> {
        let each = members(items).into_iter();
        let company = CompanyId::from_value(holder.value());
        match (keyword, items) {
            (_, []) if keyword != "operated" => None,
            ("cash", [amount]) => Some(vec![Given::Cash { holder, amount: self.money(amount)? }]),
            ("shares", [pairs]) if !matches!(holder, Holder::Bank | Holder::Ipo) => {
                let pairs = self.pairs(pairs, CompanyId::TYPE)?;
                pairs
                    .into_iter()
                    .map(|(company, part)| self.shares(holder, CompanyId::from_value(company)?, &part, facts))
                    .collect()
            }
            ("privates" | "closed", _) if holder.actor().is_some() || holder == Holder::Bank => each
                .map(|private| {
                    Some(Given::Private { private: self.scalar(private)?, holder, closed: keyword == "closed" })
                })
                .collect(),
            ("trains", _) if company.is_some() || matches!(holder, Holder::Pool | Holder::Own(_)) => {
                each.map(|train| Some(Given::Train { holder, train: self.scalar(train)? })).collect()
            }
            ("size", [size]) => Some(vec![Given::Size { company: company?, size: self.scalar(size)? }]),
            ("run_by", [player]) => Some(vec![Given::Minor { company: company?, player: self.scalar(player)? }]),
            ("operated", []) => Some(vec![Given::Operated { company: company? }]),
            ("marker", [marker, on, hex]) if on.word() == Some("on") => {
                Some(vec![Given::Marker { company: company?, marker: self.scalar(marker)?, hex: self.scalar(hex)? }])
            }
            ("stations", _) => Some(
                items.split(is_comma).map(|part| self.stations(company?, part)).collect::<Option<Vec<_>>>()?.concat(),
            ),
            _ => None,
        }
    }

    fn stations(&mut self, company: CompanyId, items: &[Expr]) -> Option<Vec<Given>> {
        if let Some(parts) = match_wording("HEX city NUMBER", items) {
            let stop = self.number_within(parts[1], 1, limits::STOPS)? as u8 - 1;
            return Some(vec![Given::Station { company, hex: self.scalar(parts[0])?, stop }]);
        }
        items.iter().map(|hex| self.scalar::<HexId>(hex).map(|hex| Given::Station { company, hex, stop: 0 })).collect()
    }

    fn shares(&mut self, holder: Holder, company: CompanyId, part: &Expr, facts: &[Given]) -> Option<Given> {
        let title = &self.lowering.title;
        let resized = facts.iter().rev().find_map(|fact| {
            if let Given::Size { company: it, size } = *fact { (it == company).then_some(size) } else { None }
        });
        let all = title.sizes[resized.unwrap_or(title.companies[company].size)].shares;
        let hundredths = self.constant(part, Type::Percent)?.saturating_mul(all);
        if hundredths % 100 != 0
            || !(0..=100 * all).contains(&hundredths)
            || matches!(holder, Holder::Company(own) if own != company)
        {
            let name = &self.lowering.names.all(Kind::Company)[company.index()].text;
            let help = format!("{name} has {all} shares; a company can hold only its own");
            return self.fail(Code::OutOfRange, part.span, format!("`{}` cannot be held here", show(part)), help);
        }
        Some(Given::Shares { holder, company, shares: (hundredths / 100) as u8 })
    }

    fn price(&mut self, company: CompanyId, items: &[Expr], par: Option<&Expr>) -> Option<Given> {
        let parts = match_wording("PRICE", items).or(match_wording("PRICE row NUMBER", items))?;
        let (price, row): (Money, _) =
            (self.money(parts[0])?, parts.get(1).map(|row| self.number_within(row, 1, limits::MARKET)));
        let (row, par) = (
            row.map_or(Some(None), |row| row.map(Some))?,
            self.money(par.unwrap_or(&word(&price.to_string(), parts[0].span)))?,
        );
        let title = &self.lowering.title;
        let matching = title
            .cells()
            .filter(|(at, cell)| cell.price == price && row.is_none_or(|row| row == usize::from(at.row) + 1));
        match matching.min_by_key(|(_, cell)| !cell.zone.is_some_and(|zone| title.zones[zone].par)) {
            Some((cell, _)) => Some(Given::Price { company, par, cell }),
            // A market that is missing or had an error has been reported.
            None if title.market.is_empty() => Some(Given::Price { company, par, cell: Cell::default() }),
            None => self.fail(
                Code::OutOfRange,
                parts[0].span,
                "the market has no such cell",
                "check the price, and the row if one is given",
            ),
        }
    }
}
