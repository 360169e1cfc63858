//! Runs a formula's tree. `emit` prints Rust that does the same, and a test holds the two together.

use railspec_engine::formula::{Context, List, Program, Run, Value};

use super::{Arithmetic, Comparison, Fold, Node, Tree};

/// How many lists and `by`s may be open inside one another.
pub(crate) const MAX_BOUND: usize = 24;

impl Program for Tree {
    fn value(&self, context: &Context) -> Value {
        Interpreter([0; MAX_BOUND]).value(&self.node, context)
    }

    fn list(&self, context: &Context) -> List {
        Interpreter([0; MAX_BOUND]).list(&self.node, context)
    }

    fn serial(&self) -> usize {
        self.serial
    }
}

struct Interpreter([Value; MAX_BOUND]);

impl Interpreter {
    #[inline(always)]
    fn holds(&mut self, node: &Node, cx: &Context) -> bool {
        self.value(node, cx) != 0
    }

    #[inline(always)]
    fn bound(&mut self, depth: usize, value: Value, body: &Node, cx: &Context) -> Value {
        self.0[depth] = value;
        self.value(body, cx)
    }

    /// Runs a word with the values of its arguments.
    #[inline(always)]
    fn call<T>(&mut self, run: fn(&Context, &[Value]) -> T, nodes: &[Node], cx: &Context) -> T {
        match nodes {
            [] => run(cx, &[]),
            &[Node::Bound(depth)] => run(cx, &[self.0[depth]]),
            &[Node::Var(var)] => run(cx, &[cx.var(var)]),
            _ => run(cx, &self.arguments(nodes, cx)[..nodes.len()]),
        }
    }

    fn arguments(&mut self, nodes: &[Node], cx: &Context) -> [Value; 4] {
        std::array::from_fn(|place| nodes.get(place).map_or(0, |node| self.value(node, cx)))
    }

    /// Most nodes are constants and words, which are spared the large frame of [`Self::any_value`].
    #[inline(always)]
    fn value(&mut self, node: &Node, cx: &Context) -> Value {
        match node {
            Node::Constant(value, _) => *value,
            Node::Word(word, nodes) if let Run::Value(run) = word.run => self.call(run, nodes, cx),
            _ => self.any_value(node, cx),
        }
    }

    fn any_value(&mut self, node: &Node, cx: &Context) -> Value {
        match node {
            Node::Constant(value, _) => *value,
            Node::Var(var) => cx.var(*var),
            Node::Slot(slot) => cx.slot(*slot),
            Node::Bound(depth) => self.0[*depth],
            Node::Option(option) => cx.option(*option).into(),
            Node::Word(word, nodes) => match word.run {
                Run::Value(run) => self.call(run, nodes, cx),
                Run::List(_) => 0,
            },
            Node::Define(define) => cx.define(*define),
            Node::Recall(variable, owner) => cx.recall(*variable, self.value(owner, cx)),
            Node::With(var, value, body) => cx.with(*var, self.value(value, cx), |cx| self.value(body, cx)),
            Node::Let { depth, value, body } => {
                let value = self.value(value, cx);
                self.bound(*depth, value, body, cx)
            }
            Node::Not(inner) => (!self.holds(inner, cx)).into(),
            Node::And(a, b) => (self.holds(a, cx) && self.holds(b, cx)).into(),
            Node::Or(a, b) => (self.holds(a, cx) || self.holds(b, cx)).into(),
            Node::Compare(comparison, a, b) => compare(*comparison, self.value(a, cx), self.value(b, cx)).into(),
            Node::Arithmetic(operation, a, b) => calculate(*operation, self.value(a, cx), self.value(b, cx), cx),
            Node::Divisor(inner) => cx.divisor(self.value(inner, cx)),
            Node::If(parts) => {
                let branch = if self.holds(&parts[0], cx) { &parts[1] } else { &parts[2] };
                self.value(branch, cx)
            }
            Node::In(member, list) => {
                let member = self.value(member, cx);
                self.list(list, cx).contains(&member).into()
            }
            Node::Same(a, b) => cx.same(self.list(a, cx), self.list(b, cx)).into(),
            Node::SameInOrder(a, b) => cx.same_in_order(self.list(a, cx), self.list(b, cx)).into(),
            Node::Count(list) => self.list(list, cx).len() as Value,
            Node::End { last, list, nothing } => {
                let list = self.list(list, cx);
                *if *last { list.last() } else { list.first() }.unwrap_or(nothing)
            }
            Node::Fold { fold, list, depth, body } => {
                let members = self.list(list, cx);
                let mut values = members.iter().map(|&member| self.bound(*depth, member, body, cx));
                match fold {
                    Fold::Any => values.any(|value| value != 0).into(),
                    Fold::All => values.all(|value| value != 0).into(),
                    Fold::Sum => values.fold(0, |sum, value| cx.add(sum, value)),
                    Fold::Min => values.min().unwrap_or(0),
                    Fold::Max => values.max().unwrap_or(0),
                }
            }
            Node::List(_) | Node::Join(_) | Node::Filter { .. } | Node::Sorted { .. } => 0,
        }
    }

    fn list(&mut self, node: &Node, cx: &Context) -> List {
        match node {
            Node::Word(word, nodes) => match word.run {
                Run::List(run) => self.call(run, nodes, cx),
                Run::Value(_) => List::new(),
            },
            Node::Define(define) => cx.define_list(*define),
            Node::With(var, value, body) => cx.with(*var, self.value(value, cx), |cx| self.list(body, cx)),
            Node::Let { depth, value, body } => {
                self.0[*depth] = self.value(value, cx);
                self.list(body, cx)
            }
            Node::If(parts) => {
                let branch = if self.holds(&parts[0], cx) { &parts[1] } else { &parts[2] };
                self.list(branch, cx)
            }
            Node::List(items) => items.iter().map(|item| self.value(item, cx)).collect(),
            Node::Join(lists) => lists.iter().flat_map(|list| self.list(list, cx)).collect(),
            Node::Filter { list, depth, test } => {
                let mut list = self.list(list, cx);
                list.retain(|&member| self.bound(*depth, member, test, cx) != 0);
                list
            }
            Node::Sorted { list, depth, key } => {
                let mut list = self.list(list, cx);
                list.sort_by_cached_key(|&member| self.bound(*depth, member, key, cx));
                list
            }
            _ => List::new(),
        }
    }
}

fn compare(comparison: Comparison, a: Value, b: Value) -> bool {
    match comparison {
        Comparison::Equal => a == b,
        Comparison::NotEqual => a != b,
        Comparison::Less => a < b,
        Comparison::AtMost => a <= b,
        Comparison::Greater => a > b,
        Comparison::AtLeast => a >= b,
    }
}

fn calculate(operation: Arithmetic, a: Value, b: Value, cx: &Context) -> Value {
    match operation {
        Arithmetic::Add => cx.add(a, b),
        Arithmetic::Subtract => cx.subtract(a, b),
        Arithmetic::Multiply => cx.multiply(a, b),
        Arithmetic::Divide => cx.divide(a, b),
        Arithmetic::Min => a.min(b),
        Arithmetic::Max => a.max(b),
    }
}
