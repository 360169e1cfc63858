//! From a figure that came out wrong to the places in the title that it is made of.

use std::collections::BTreeSet;

use railspec_dsl::Span;
use railspec_engine::formula::{Context, Program, Scalar, Type, Value, Word};
use railspec_engine::model::{Id, Kind, Moment, Trigger};
use railspec_engine::{Cell, CompanyId, HexId, Move, Route, ZoneId, boom};

use super::ledger::describe;
use super::{AnyAction, AnyGame, Either, Figure};
use crate::formula::{Fold, Node, Tree};
use crate::lower::{Key, Origins};
use crate::report::{Diagnostic, list};

/// More places than this, each within `MAX_GAP` bytes of the last, are shown as one stretch.
const MAX_LABELS: usize = 4;
const MAX_GAP: usize = 300;

/// A list with more members than this is not spelt out.
const MAX_LISTED: usize = 40;

/// How many parts of a formula are followed.
const MAX_VISITS: usize = 5000;

/// The words that read a field of another name.
const FIELDS: [(&str, &[&str]); 6] = [
    ("layout", &["value", "value_in", "cities", "towns", "slots", "exits", "leads_to", "upgrades"]),
    ("terrain", &["terrain_cost"]),
    ("stations", &["stations_left"]),
    ("count", &["left"]),
    ("color", &["has_color"]),
    ("label", &["takes_label_of"]),
];

/// The values that the lists around a part of a formula have bound, by depth.
type Bound = [(usize, Value)];

pub(super) struct Leads<'a> {
    game: &'a AnyGame,
    routes: &'a [Route],
    origins: &'a Origins,
    places: BTreeSet<Span>,
    /// What the outermost list of a formula is made of.
    parts: Option<String>,
    visits: usize,
}

impl<'a> Leads<'a> {
    pub(super) fn new(game: &'a AnyGame, routes: &'a [Route], origins: &'a Origins) -> Self {
        Leads { game, routes, origins, places: BTreeSet::new(), parts: None, visits: 0 }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    /// Adds what has been found to a failure.
    pub(super) fn add_to(self, mut failure: Diagnostic) -> Diagnostic {
        let idle = self.idle_rules();
        let places: Vec<_> = self.places.into_iter().collect();
        for close in places.chunk_by(|a, b| a.file == b.file && b.start < a.end + MAX_GAP) {
            if close.len() > MAX_LABELS {
                let stretch = close.iter().copied().fold(close[0], Span::to);
                failure.labels.push((stretch, "it depends on the figures here".into()));
            } else {
                failure.labels.extend(close.iter().map(|&place| (place, "it depends on this".into())));
            }
        }
        if (1..=MAX_LABELS).contains(&idle.len()) {
            failure.help += &format!("\nnot once in this example did {} apply", list(&idle, "or"));
        }
        failure.help.extend(self.parts.map(|parts| format!("\n{parts}")));
        failure
    }

    /// The title's rules about runs that have not applied, though trains have run.
    fn idle_rules(&self) -> Vec<String> {
        let Some(game) = self.game.eighteen().filter(|_| !self.routes.is_empty()) else { return Vec::new() };
        let bonuses = game.rules().bonuses.in_play().map(|(id, it)| (Kind::Bonus, id.index(), &it.id));
        let is_about_runs = |it: &Trigger| it.on == Moment::TrainsRan || it.when.text().contains("routes");
        let triggers = game.rules().triggers.in_play().filter(|(_, it)| is_about_runs(it));
        let rules = bonuses.chain(triggers.map(|(id, it)| (Kind::Trigger, id.index(), &it.id)));
        let idle =
            rules.filter(|&(kind, index, _)| !game.log().iter().any(|event| event.rule() == Some((kind, index))));
        idle.map(|(kind, _, id)| format!("the {} `{id}`", kind.word())).collect()
    }

    pub(super) fn figure(&mut self, figure: &Figure) {
        self.node(&figure.tree.node, &[]);
    }

    /// The figures that decide what a move costs or earns, and whether it may be made.
    pub(crate) fn action(&mut self, action: &AnyAction) {
        match action {
            Either::Eighteen(action) => self.play(&action.play),
            Either::Boom(action) => self.boom_play(&action.play),
        }
    }

    fn boom_play(&mut self, play: &boom::Move) {
        let (kind, index, fields): (_, _, &[&str]) = match *play {
            boom::Move::Take { card } => (Kind::Card, card.index(), &["cost"]),
            boom::Move::Load { card, .. } => (Kind::Card, card.index(), &["room"]),
            boom::Move::Run { card } => (Kind::Card, card.index(), &["fuel", "do"]),
            boom::Move::Activate { card } => (Kind::Card, card.index(), &["do"]),
            boom::Move::Station { hex } => (Kind::Hex, hex.index(), &["power", "symbols"]),
            boom::Move::Lay { hex } => (Kind::Hex, hex.index(), &["cost"]),
            _ => return,
        };
        fields.iter().for_each(|field| self.field(kind, index, field));
    }

    fn play(&mut self, play: &Move) {
        match *play {
            Move::Lay { hex, .. } => self.field(Kind::Hex, hex.index(), "terrain"),
            Move::BuyTrain { train, trade_in, .. } => {
                self.field(Kind::Train, train.index(), "cost");
                trade_in.iter().for_each(|_| self.field(Kind::Train, train.index(), "trade_in"));
            }
            Move::Bid { private, .. } | Move::BuyPrivate { private, .. } => {
                self.field(Kind::Private, private.index(), "cost")
            }
            Move::Use { action, .. } => self.field(Kind::Action, action.index(), "choose"),
            Move::Run { ref routes } => routes.iter().for_each(|route| self.route(route)),
            _ => {}
        }
    }

    /// A field's place or, if it is left at its default, that of its row.
    pub(super) fn field(&mut self, kind: Kind, index: usize, field: &str) {
        let variant = self.game.rules().variant();
        let row = || self.origins.in_variant(&Key::Presence(kind, index), variant).next().map(|origin| origin.span);
        let place = self.origins.field(Some((kind, index)), field, variant).or_else(row);
        self.places.extend(place);
    }

    fn route(&mut self, route: &Route) {
        for (hex, _) in route.stops() {
            self.stops(hex);
        }
    }

    fn stops(&mut self, hex: HexId) {
        match self.game.eighteen().and_then(|game| game.view().tile(hex)) {
            Some((tile, _)) => self.field(Kind::Tile, tile.index(), "layout"),
            None => self.field(Kind::Hex, hex.index(), "layout"),
        }
    }

    fn cells(&mut self, wanted: impl Fn(Cell, Option<ZoneId>) -> bool) {
        let rules = self.game.rules();
        let cells = rules.cells().filter(|&(at, cell)| wanted(at, cell.zone));
        self.places.extend(cells.filter_map(|(at, _)| self.origins.cell(at, rules.variant())));
    }

    /// Works out a part of a formula, with the members of the lists around it.
    fn run<T>(&self, node: &Node, bound: &Bound, work: impl FnOnce(&Tree, &Context) -> T) -> T {
        let node = substituted(node, bound);
        let tree = Tree { node, ty: Type::Number, list: false, serial: 0, purpose: String::new() };
        self.game.with(self.routes, |context| work(&tree, context))
    }

    fn value(&self, node: &Node, bound: &Bound) -> Value {
        self.run(node, bound, |tree, context| tree.value(context))
    }

    fn members(&self, list: &Node, bound: &Bound) -> Vec<Value> {
        self.run(list, bound, |tree, context| tree.list(context).to_vec())
    }

    fn node(&mut self, node: &Node, bound: &Bound) {
        self.visits += 1;
        let with = |depth: usize, value| [bound, &[(depth, value)]].concat();
        match node {
            _ if self.visits > MAX_VISITS => {}
            Node::Word(word, arguments) => {
                let values: Vec<_> = arguments.iter().map(|argument| self.value(argument, bound)).collect();
                self.word(word, &values);
                arguments.iter().for_each(|argument| self.node(argument, bound));
            }
            Node::Fold { fold, list, depth, body } => {
                let valued = |member| (member, self.value(body, &with(*depth, member)));
                let mut members: Vec<_> = self.members(list, bound).into_iter().map(valued).collect();
                members.retain(|&(_, value)| *fold != Fold::All || value == 0);
                match fold {
                    _ if !bound.is_empty() => {}
                    Fold::All => self.spell_out("it is not so for", list, members.iter().map(|it| (it.0, None))),
                    Fold::Any => {}
                    _ => self.spell_out("its parts are", list, members.iter().map(|it| (it.0, Some(it.1)))),
                }
                members.iter().for_each(|&(member, _)| self.node(body, &with(*depth, member)));
                if element_type(list) == Some(Type::Number) {
                    self.node(list, bound);
                }
            }
            Node::Count(list) if bound.is_empty() => {
                let members = self.members(list, bound);
                self.spell_out("it counts", list, members.into_iter().map(|member| (member, None)));
                self.node(list, bound);
            }
            Node::Filter { list, depth, test } => {
                self.members(node, bound).into_iter().for_each(|member| self.node(test, &with(*depth, member)));
                self.node(list, bound);
            }
            Node::Sorted { list, .. } => self.node(list, bound),
            Node::Let { depth, value, body } => {
                self.node(value, bound);
                self.node(body, &with(*depth, self.value(value, bound)));
            }
            Node::Define(define) => self.field(Kind::Define, define.index(), "value"),
            // What is inside may need the variable, which has no value out here.
            Node::With(..) => {}
            _ => node.children().into_iter().for_each(|child| self.node(child, bound)),
        }
    }

    fn spell_out(&mut self, lead: &str, list: &Node, members: impl Iterator<Item = (Value, Option<Value>)>) {
        let Some(ty) = element_type(list).filter(|_| self.parts.is_none()) else { return };
        let part = |(member, value): (Value, Option<Value>)| {
            let value = value.filter(|_| ty != Type::Number);
            let value = value.map(|value| format!(": {}", describe(self.game, Type::Number, &[value])));
            describe(self.game, ty, &[member]) + &value.unwrap_or_default()
        };
        let parts: Vec<_> = members.map(part).collect();
        if (1..=MAX_LISTED).contains(&parts.len()) {
            self.parts = Some(format!("{lead} {}", parts.join(", ")));
        }
    }

    fn word(&mut self, word: &Word, values: &[Value]) {
        let (rules, name) = (self.game.rules(), word.name.trim_start_matches('.'));
        let is_at = |place: u8, wanted: Value| Value::from(place) + 1 == wanted;
        match (word.function, values, word.parameters.first().map(|&(_, ty)| ty)) {
            ("setup_bank", ..) => self.places.extend(self.origins.field(None, "bank", rules.variant())),
            ("setup_rounds" | "setup_stations" | "setup_tokens", ..) => {
                self.places.extend(self.origins.field(None, name.trim_start_matches("setup."), rules.variant()))
            }
            ("auction_part", ..) => self.seating("pays"),
            ("setup_cash", ..) => self.seating("cash"),
            ("player_certificate_limit", ..) => self.seating("certificate_limit"),
            ("market_prices", ..) => self.cells(|_, _| true),
            ("market_pars", ..) => self.cells(|_, zone| zone.is_some_and(|zone| rules.zones[zone].par)),
            ("market_row", &[row], _) => self.cells(|at, _| is_at(at.row, row)),
            ("market_price" | "market_zone", &[row, column], _) => {
                self.cells(|at, _| is_at(at.row, row) && is_at(at.column, column))
            }
            ("zone_prices", &[wanted], _) => self.cells(|_, zone| zone.value() == wanted),
            ("company_price", &[company], _) => {
                let cell =
                    CompanyId::from_value(company).and_then(|company| self.game.eighteen()?.view().cell(company));
                self.cells(|at, _| Some(at) == cell)
            }
            ("route_value", &[route], _) => self.routes.get(route as usize).into_iter().for_each(|it| self.route(it)),
            (_, &[row, ..], Some(Type::Row(kind))) if row >= 0 => {
                let field = FIELDS.iter().find(|(_, words)| words.contains(&name)).map_or(name, |&(field, _)| field);
                if kind == Kind::Hex && field == "layout" {
                    self.stops(HexId::at(row as usize));
                } else if kind.fields().iter().any(|known| known.name == field) {
                    self.field(kind, row as usize, field);
                }
            }
            _ => {}
        }
    }

    fn seating(&mut self, field: &str) {
        let rules = self.game.rules();
        if let Some(row) = rules.players.find(&rules.variant().players.to_string()) {
            self.field(Kind::Players, row.index(), field);
        }
    }
}

/// A node inside the `Let`s that give it the values around it.
fn substituted(node: &Node, bound: &Bound) -> Node {
    let wrap = |body: Node, &(depth, value): &(usize, Value)| Node::Let {
        depth,
        value: Node::number(value).into(),
        body: body.into(),
    };
    bound.iter().rev().fold(node.clone(), wrap)
}

/// The type of a list's members, where its node shows it.
fn element_type(list: &Node) -> Option<Type> {
    match list {
        Node::Word(word, _) => Some(word.result),
        Node::Constant(_, ty) => Some(*ty),
        Node::List(items) | Node::Join(items) => element_type(items.first()?),
        Node::Filter { list, .. } | Node::Sorted { list, .. } => element_type(list),
        _ => None,
    }
}
