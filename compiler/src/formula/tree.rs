//! The typed tree of a formula. Fractions have been turned into whole numbers by now.

use railspec_engine::formula::{Type, Value, Var, Word, arithmetic};
use railspec_engine::{DefineId, OptionId, VariableId};

/// A whole formula.
pub(crate) struct Tree {
    pub(crate) node: Node,
    pub(crate) ty: Type,
    pub(crate) list: bool,
    /// Its place among its title's formulas.
    pub(crate) serial: usize,
    /// What it is the formula of, such as `private FERRY max_price`.
    pub(crate) purpose: String,
}

/// A node gives a list or a single value; the typer has made sure that each gets what it needs.
#[derive(Clone)]
pub(crate) enum Node {
    Constant(Value, Type),
    Var(Var),
    /// A name that `choose` or `each` has given.
    Slot(u8),
    /// The value that a `Let`, `Filter`, `Fold` or `Sorted` binds, by its depth among those around it.
    Bound(usize),
    Option(OptionId),
    Word(&'static Word, Vec<Node>),
    Define(DefineId),
    /// A `state` and its owner.
    Recall(VariableId, Box<Node>),
    /// Sets a variable to the first node while the second runs.
    With(Var, Box<Node>, Box<Node>),
    Let {
        depth: usize,
        value: Box<Node>,
        body: Box<Node>,
    },
    Not(Box<Node>),
    And(Box<Node>, Box<Node>),
    Or(Box<Node>, Box<Node>),
    Compare(Comparison, Box<Node>, Box<Node>),
    Arithmetic(Arithmetic, Box<Node>, Box<Node>),
    /// A number that is about to be divided by, and so must be above 0.
    Divisor(Box<Node>),
    If(Box<[Node; 3]>),
    /// Whether a value is in a list.
    In(Box<Node>, Box<Node>),
    /// Whether two lists have the same members, in any order.
    Same(Box<Node>, Box<Node>),
    /// Whether they have them in the same order too.
    SameInOrder(Box<Node>, Box<Node>),
    /// A list of single values.
    List(Vec<Node>),
    /// Lists, one after another.
    Join(Vec<Node>),
    Count(Box<Node>),
    /// The first or last member of a list, or `nothing`.
    End {
        last: bool,
        list: Box<Node>,
        nothing: Value,
    },
    Filter {
        list: Box<Node>,
        depth: usize,
        test: Box<Node>,
    },
    Sorted {
        list: Box<Node>,
        depth: usize,
        key: Box<Node>,
    },
    Fold {
        fold: Fold,
        list: Box<Node>,
        depth: usize,
        body: Box<Node>,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    Min,
    Max,
}

/// `Min` and `Max` of an empty list are 0.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fold {
    Any,
    All,
    Sum,
    Min,
    Max,
}

impl Node {
    pub(crate) fn number(value: Value) -> Node {
        Node::Constant(value, Type::Number)
    }

    pub(crate) fn constant(&self) -> Option<Value> {
        if let Node::Constant(value, _) = self { Some(*value) } else { None }
    }

    /// Does arithmetic now where both sides are known.
    pub(crate) fn arithmetic(self, operation: Arithmetic, right: Node) -> Node {
        let known = self.constant().zip(right.constant()).and_then(|(a, b)| match operation {
            Arithmetic::Add => arithmetic::add(a, b),
            Arithmetic::Subtract => arithmetic::subtract(a, b),
            Arithmetic::Multiply => arithmetic::multiply(a, b),
            Arithmetic::Divide => arithmetic::divide(a, b).filter(|_| b > 0),
            Arithmetic::Min => Some(a.min(b)),
            Arithmetic::Max => Some(a.max(b)),
        });
        match (known, operation, self.constant(), right.constant()) {
            (Some(value), ..) => Node::number(value),
            (_, Arithmetic::Multiply | Arithmetic::Divide, _, Some(1)) => self,
            (_, Arithmetic::Multiply, Some(1), _) => right,
            _ => Node::Arithmetic(operation, self.into(), right.into()),
        }
    }

    pub(crate) fn times(self, factor: Node) -> Node {
        self.arithmetic(Arithmetic::Multiply, factor)
    }

    pub(crate) fn negated(self) -> Node {
        Node::number(0).arithmetic(Arithmetic::Subtract, self)
    }

    pub(crate) fn children(&self) -> Vec<&Node> {
        match self {
            Node::Constant(..) | Node::Var(_) | Node::Slot(_) | Node::Bound(_) | Node::Option(_) | Node::Define(_) => {
                Vec::new()
            }
            Node::Word(_, nodes) | Node::List(nodes) | Node::Join(nodes) => nodes.iter().collect(),
            Node::If(parts) => parts.iter().collect(),
            Node::Recall(_, a) | Node::Not(a) | Node::Divisor(a) | Node::Count(a) | Node::End { list: a, .. } => {
                vec![a]
            }
            Node::With(_, a, b)
            | Node::Let { value: a, body: b, .. }
            | Node::And(a, b)
            | Node::Or(a, b)
            | Node::Compare(_, a, b)
            | Node::Arithmetic(_, a, b)
            | Node::In(a, b)
            | Node::Same(a, b)
            | Node::SameInOrder(a, b)
            | Node::Filter { list: a, test: b, .. }
            | Node::Sorted { list: a, key: b, .. }
            | Node::Fold { list: a, body: b, .. } => vec![a, b],
        }
    }

    /// The first depth at which nothing inside this node is bound.
    pub(crate) fn depth(&self) -> usize {
        let own = match self {
            Node::Let { depth, .. }
            | Node::Filter { depth, .. }
            | Node::Sorted { depth, .. }
            | Node::Fold { depth, .. } => depth + 1,
            _ => 0,
        };
        self.children().into_iter().map(Node::depth).fold(own, usize::max)
    }

    pub(crate) fn size(&self) -> usize {
        1 + self.children().into_iter().map(Node::size).sum::<usize>()
    }
}
