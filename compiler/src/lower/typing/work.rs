//! Refuses formulas that would take too long, and actions that could be used in too many ways.
//!
//! Both are judged once every formula has been typed, since an option or a column may give a `define` a new value.
//! Each list counts as long as it could be in any game.

use foldhash::HashMap;
use railspec_dsl::Span;
use railspec_engine::formula::{Run, Type, Value, Word};
use railspec_engine::model::{Edit, Id, Kind, MarketCell, Title};
use railspec_engine::{Family, limits};

use crate::formula::{Arithmetic, MAX_BOUND, Node};
use crate::lower::Lowering;
use crate::report::{Code, Diagnostic};

/// Steps of one formula, times how often the `each` or `choose` around it may run it.
const MAX_STEPS: u64 = 20_000_000;

/// Ways of making an action's choices, each of which is tried whenever the legal moves are listed.
fn max_ways(family: Family) -> u64 {
    match family {
        Family::Eighteen => 100_000,
        // Each is tried on a copy of the game.
        Family::Boom => 10_000,
    }
}

/// The length of a list that neither a table nor the market bounds, such as the moves of a turn.
const SHORT_LIST: u64 = 12;

/// The place of a formula among the lowering's.
pub(crate) type Serial = usize;

/// What has yet to be judged.
#[derive(Default)]
pub(crate) struct Work {
    pub(super) formulas: Vec<Use>,
    /// Each `choose`, with its action's index and its lists.
    pub(crate) choices: Vec<(usize, Span, Vec<Serial>)>,
    /// Every value that each `define` is given, by its index.
    pub(crate) defines: HashMap<usize, Vec<Definition>>,
    /// The formulas of each field and setting, by its name.
    pub(crate) fields: HashMap<&'static str, Vec<Definition>>,
}

pub(super) struct Use {
    pub(super) formula: Serial,
    pub(super) span: Span,
    /// The lists of the `each`es and choices, for whose members it is worked out.
    pub(super) around: Vec<Serial>,
}

pub(crate) enum Definition {
    Constant(Value),
    Formula(Serial),
}

/// The most that a part of a formula can come to.
#[derive(Clone, Copy)]
struct Size {
    steps: u64,
    /// Its members, or 1 if it is no list.
    length: u64,
    /// Its value, or that of any member.
    largest: Value,
}

impl Size {
    const UNKNOWN_VALUE: Size = Size { steps: 1, length: 1, largest: Value::MAX };

    fn constant(value: Value) -> Size {
        Size { largest: value, ..Size::UNKNOWN_VALUE }
    }

    /// Whichever of two.
    fn or(self, other: Size) -> Size {
        Size {
            steps: self.steps.max(other.steps),
            length: self.length.max(other.length),
            largest: self.largest.max(other.largest),
        }
    }

    /// One list and then another.
    fn then(self, other: Size) -> Size {
        Size { length: self.length.saturating_add(other.length), largest: self.largest.max(other.largest), ..self }
            .after(other.steps)
    }

    fn with_steps(self, steps: u64) -> Size {
        Size { steps, ..self }
    }

    /// The same, when some other steps come first.
    fn after(self, steps: u64) -> Size {
        self.with_steps(self.steps.saturating_add(steps))
    }
}

impl Lowering {
    /// Judges what has been typed since the last time. False if any of it must not be run.
    pub(crate) fn judge_work(&mut self) -> bool {
        let (formulas, choices) = (std::mem::take(&mut self.work.formulas), std::mem::take(&mut self.work.choices));
        let mut gauge = Gauge::new(self);
        let mut problems = Vec::new();
        let most_ways = max_ways(self.names.family);
        for (action, span, lists) in choices {
            if gauge.ways(&lists) > most_ways {
                let name = &self.names.all(Kind::Action)[action].text;
                let message = format!("`{name}` could be used in more than {most_ways} ways");
                let help = "choose from shorter lists, or split it into actions that `require` one another";
                problems.push(Diagnostic::new(Code::OutOfRange, span, message, help));
            }
        }
        let formulas = if problems.is_empty() { formulas } else { Vec::new() };
        for Use { formula, span, around } in formulas {
            // Play itself stops effects that go on for longer.
            let repeats = gauge.ways(&around).min(limits::WORK.into());
            if gauge.formula(formula).steps.saturating_mul(repeats) > MAX_STEPS {
                let often =
                    if repeats > 1 { format!(", since it may be needed {repeats} times") } else { String::new() };
                let message =
                    format!("this formula could take more than {} million steps{often}", MAX_STEPS / 1_000_000);
                let help = "go through fewer or shorter lists, or remember the result in a `state`";
                problems.push(Diagnostic::new(Code::OutOfRange, span, message, help));
                // Those that use it would only say the same.
                break;
            }
        }
        let is_bearable = problems.is_empty();
        problems.into_iter().for_each(|problem| self.report(problem));
        is_bearable
    }
}

struct Gauge<'l> {
    lowering: &'l Lowering,
    market: MarketSize,
    formulas: HashMap<Serial, Size>,
    callees: HashMap<Callee, Size>,
    /// How many of those are being measured inside one another.
    depth: u8,
}

/// Other formulas that a formula runs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Callee {
    Define(usize),
    /// A word such as `company.train_limit` runs the field or setting of its name.
    Field(&'static str),
}

/// The largest value that is bound at each depth.
type Bounds = [Value; MAX_BOUND];

impl<'l> Gauge<'l> {
    fn new(lowering: &'l Lowering) -> Self {
        let market = MarketSize::of(&lowering.title);
        Gauge { lowering, market, formulas: HashMap::default(), callees: HashMap::default(), depth: 0 }
    }

    fn ways(&mut self, lists: &[Serial]) -> u64 {
        lists.iter().map(|&list| self.formula(list).length.max(1)).fold(1, u64::saturating_mul)
    }

    fn formula(&mut self, serial: Serial) -> Size {
        if let Some(&known) = self.formulas.get(&serial) {
            return known;
        }
        let size = self.node(&self.lowering.formulas[serial].node, &mut [Value::MAX; MAX_BOUND]);
        self.formulas.insert(serial, size);
        size
    }

    /// The most that any value of a `define` or field comes to. Play stops one that goes round in a circle, so the way
    /// back to it counts as one step.
    fn called(&mut self, callee: Callee) -> Size {
        if let Some(&known) = self.callees.get(&callee) {
            return known;
        } else if self.depth == limits::DEPTH {
            return Size::UNKNOWN_VALUE;
        }
        let values = match callee {
            Callee::Define(index) => self.lowering.work.defines.get(&index),
            Callee::Field(name) => self.lowering.work.fields.get(name),
        };
        self.callees.insert(callee, Size::UNKNOWN_VALUE);
        self.depth += 1;
        let sizes = values.into_iter().flatten().map(|value| match *value {
            Definition::Constant(value) => Size::constant(value),
            Definition::Formula(serial) => self.formula(serial),
        });
        let size = sizes.reduce(Size::or).unwrap_or(Size::UNKNOWN_VALUE);
        self.depth -= 1;
        self.callees.insert(callee, size);
        size
    }

    fn node(&mut self, node: &Node, bounds: &mut Bounds) -> Size {
        match node {
            Node::Constant(value, _) => Size::constant(*value),
            Node::Bound(depth) => Size::constant(bounds[*depth]),
            Node::Define(define) => self.called(Callee::Define(define.index())).after(1),
            Node::Word(word, arguments) => {
                let arguments = self.all(arguments, bounds);
                let field = self.called(Callee::Field(word.name.rsplit('.').next().unwrap_or_default()));
                let own = self.word(word, arguments.largest);
                own.with_steps(own.steps.max(field.steps)).after(arguments.steps)
            }
            Node::List(parts) | Node::Join(parts) => {
                let list = self.all(parts, bounds);
                list.with_steps(list.steps.max(list.length).max(1))
            }
            Node::With(_, value, body) => self.node(body, bounds).after(self.node(value, bounds).steps),
            Node::Let { depth, value, body } => {
                let value = self.node(value, bounds);
                bounds[*depth] = value.largest;
                self.node(body, bounds).after(value.steps)
            }
            Node::If(parts) => {
                let [test, yes, no] = parts.each_ref().map(|part| self.node(part, bounds));
                yes.or(no).after(test.steps)
            }
            Node::Filter { list, depth, test: body } | Node::Sorted { list, depth, key: body } => {
                self.each_member(list, *depth, body, bounds)
            }
            Node::Fold { list, depth, body, .. } => {
                Size::UNKNOWN_VALUE.after(self.each_member(list, *depth, body, bounds).steps)
            }
            Node::Arithmetic(Arithmetic::Min, a, b) => {
                let (a, b) = (self.node(a, bounds), self.node(b, bounds));
                Size::constant(a.largest.min(b.largest)).after(a.steps).after(b.steps)
            }
            Node::Count(list) => {
                let list = self.node(list, bounds);
                Size::constant(list.length.try_into().unwrap_or(Value::MAX)).after(list.steps)
            }
            _ => Size::UNKNOWN_VALUE.after(self.all(node.children(), bounds).steps),
        }
    }

    fn all<'n>(&mut self, nodes: impl IntoIterator<Item = &'n Node>, bounds: &mut Bounds) -> Size {
        let nothing = Size { steps: 0, length: 0, largest: 0 };
        nodes.into_iter().map(|node| self.node(node, bounds)).fold(nothing, Size::then)
    }

    /// A list, with the steps of working out `body` for each of its members.
    fn each_member(&mut self, list: &Node, depth: usize, body: &Node, bounds: &mut Bounds) -> Size {
        let list = self.node(list, bounds);
        bounds[depth] = list.largest;
        list.after(list.length.saturating_mul(self.node(body, bounds).steps))
    }

    /// A call of a word, none of whose arguments is larger than `argument`.
    fn word(&self, word: &Word, argument: Value) -> Size {
        let Lowering { names, title, .. } = self.lowering;
        let players = || names.of(Kind::Players).filter_map(|count| count.parse().ok()).max().unwrap_or(SHORT_LIST);
        let length = match (word.run, word.function, word.result) {
            (Run::Value(_), "player_count", _) => return Size::constant(players().min(SHORT_LIST) as Value),
            (Run::Value(_), ..) => return Size::UNKNOWN_VALUE,
            (_, "up_to", _) => {
                let last = argument.clamp(0, limits::SHARES as Value);
                return Size { steps: last.max(1) as u64, length: last as u64, largest: last };
            }
            (_, "players" | "ranking", _) => players(),
            (_, "market_prices" | "zone_prices", _) => self.market.cells,
            (_, "market_row", _) => self.market.columns,
            (_, "market_pars", _) => self.market.pars,
            (_, "auction_spaces", _) => SHORT_LIST.max(title.settings.bid_spaces.len() as u64),
            (_, _, Type::Row(kind)) => names.count(kind) as u64,
            _ => SHORT_LIST,
        };
        Size { steps: length.max(1), length, largest: Value::MAX }
    }
}

/// The most that any variant's market has.
#[derive(Default)]
struct MarketSize {
    cells: u64,
    columns: u64,
    pars: u64,
}

impl MarketSize {
    fn of(title: &Title) -> MarketSize {
        let edits = title.patches.iter().flat_map(|patch| &patch.edits);
        let others = edits.filter_map(|edit| if let Edit::Market(market) = edit { Some(market) } else { None });
        let is_par = |cell: &&MarketCell| cell.zone.is_some_and(|zone| title.zones[zone].par);
        let mut most = MarketSize { pars: SHORT_LIST, ..MarketSize::default() };
        for market in others.chain([&title.market]) {
            let cells = || market.iter().flatten().flatten();
            most.cells = most.cells.max(cells().count() as u64);
            most.columns = market.iter().map(|row| row.len() as u64).fold(most.columns, u64::max);
            most.pars = most.pars.max(cells().filter(is_par).count() as u64);
        }
        most
    }
}
