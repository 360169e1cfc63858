//! A formula's tree as a Rust expression that does what the interpreter does, in the same order.

use railspec_engine::Holder;
use railspec_engine::formula::{NONE, Scalar, Type, UNLIMITED, Value};

use super::names::Names;
use crate::formula::{Arithmetic, Comparison, Fold, Node};

/// How tightly a piece of code holds together, from the loosest up.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    /// Statements and a result, without their braces.
    Statements,
    If,
    Or,
    And,
    Comparison,
    Cast,
    Atom,
}

pub(super) struct Code(Binding, String);

impl Code {
    /// As the inside of a block.
    pub(super) fn body(self) -> String {
        self.1
    }

    /// As an argument, or the result of a closure.
    pub(super) fn alone(self) -> String {
        if self.0 == Binding::Statements { format!("{{ {} }}", self.1) } else { self.1 }
    }

    fn operand(self, least: Binding) -> String {
        if self.0 < least { format!("({})", self.alone()) } else { self.1 }
    }
}

fn atom(code: impl Into<String>) -> Code {
    Code(Binding::Atom, code.into())
}

pub(super) fn number(value: Value) -> String {
    match value {
        UNLIMITED => "UNLIMITED".into(),
        value if i32::try_from(value).is_err() => format!("{value}_i64"),
        value => value.to_string(),
    }
}

/// What to call the context in a function or closure with this body.
pub(super) fn context_name(body: &str) -> &'static str {
    if body.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == "cx") { "cx" } else { "_" }
}

fn bound_name(depth: usize) -> String {
    if depth == 0 { "it".into() } else { format!("it{}", depth + 1) }
}

/// The pattern that binds a depth's value for `body`.
fn pattern(by: &str, depth: usize, body: &Node) -> String {
    if reads(body, depth) { format!("{by}{}", bound_name(depth)) } else { "_".into() }
}

fn reads(node: &Node, wanted: usize) -> bool {
    match node {
        Node::Bound(depth) => *depth == wanted,
        Node::Let { depth, value: outside, .. }
        | Node::Filter { depth, list: outside, .. }
        | Node::Sorted { depth, list: outside, .. }
        | Node::Fold { depth, list: outside, .. }
            if *depth == wanted =>
        {
            reads(outside, wanted)
        }
        _ => node.children().into_iter().any(|child| reads(child, wanted)),
    }
}

/// Whether it cannot fail, so that it makes no difference when it is worked out.
fn is_plain(node: &Node) -> bool {
    match node {
        Node::Constant(..) | Node::Var(_) | Node::Slot(_) | Node::Bound(_) => true,
        Node::List(items) => items.iter().all(is_plain),
        _ => false,
    }
}

#[derive(Clone, Copy)]
pub(super) struct Expressions<'a>(pub(super) &'a Names<'a>);

impl Expressions<'_> {
    /// Code that gives a `Value`.
    pub(super) fn value(self, node: &Node) -> Code {
        match node {
            Node::Constant(value, ty) => atom(self.constant(*value, *ty).unwrap_or_else(|| number(*value))),
            Node::Var(var) => atom(format!("cx.var(Var::{var:?})")),
            Node::Slot(slot) => atom(format!("cx.slot({slot})")),
            Node::Bound(depth) => atom(bound_name(*depth)),
            Node::Define(define) => atom(format!("cx.define({})", self.0.of(*define))),
            Node::Recall(variable, owner) => {
                atom(format!("cx.recall({}, {})", self.0.of(*variable), self.value(owner).alone()))
            }
            Node::Arithmetic(operation, a, b) => {
                let function = match operation {
                    Arithmetic::Add => "cx.add",
                    Arithmetic::Subtract => "cx.subtract",
                    Arithmetic::Multiply => "cx.multiply",
                    Arithmetic::Divide => "cx.divide",
                    Arithmetic::Min => "Value::min",
                    Arithmetic::Max => "Value::max",
                };
                atom(format!("{function}({}, {})", self.value(a).alone(), self.value(b).alone()))
            }
            Node::Divisor(inner) => atom(format!("cx.divisor({})", self.value(inner).alone())),
            Node::Count(list) => Code(Binding::Cast, format!("{}.len() as Value", self.receiver(list))),
            Node::End { last, list, nothing } => {
                let end = if *last { "last" } else { "first" };
                let nothing = if *nothing == NONE { "NONE".into() } else { number(*nothing) };
                atom(format!("{}.{end}().copied().unwrap_or({nothing})", self.receiver(list)))
            }
            Node::Fold { fold: Fold::Sum, list, depth, body } => {
                let (member, term) = (pattern("", *depth, body), self.value(body).alone());
                atom(format!("{}.into_iter().fold(0, |sum, {member}| cx.add(sum, {term}))", self.receiver(list)))
            }
            Node::Fold { fold: fold @ (Fold::Min | Fold::Max), list, depth, body } => {
                let map = match **body {
                    Node::Bound(bound) if bound == *depth => String::new(),
                    _ => format!(".map(|{}| {})", pattern("", *depth, body), self.value(body).alone()),
                };
                let extreme = if *fold == Fold::Min { "min" } else { "max" };
                atom(format!("{}.into_iter(){map}.{extreme}().unwrap_or(0)", self.receiver(list)))
            }
            Node::Option(_)
            | Node::Not(_)
            | Node::And(..)
            | Node::Or(..)
            | Node::Compare(..)
            | Node::In(..)
            | Node::Same(..)
            | Node::SameInOrder(..)
            | Node::Fold { fold: Fold::Any | Fold::All, .. } => {
                atom(format!("Value::from({})", self.test(node).alone()))
            }
            Node::Word(..) | Node::With(..) | Node::Let { .. } | Node::If(_) => self.either(node, Self::value),
            Node::List(_) | Node::Join(_) | Node::Filter { .. } | Node::Sorted { .. } => atom("0"),
        }
    }

    /// Code that gives a `bool`.
    pub(super) fn test(self, node: &Node) -> Code {
        let joined = |binding, a, operator, b| {
            Code(binding, format!("{} {operator} {}", self.test(a).operand(binding), self.test(b).operand(binding)))
        };
        match node {
            Node::Constant(value, _) => atom((*value != 0).to_string()),
            Node::Option(option) => atom(format!("cx.option({})", self.0.of(*option))),
            Node::Not(inner) => match &**inner {
                Node::Var(_) | Node::Slot(_) | Node::Bound(_) | Node::Word(..) | Node::Define(_) | Node::Recall(..) => {
                    self.compare(inner, "==", &Node::number(0))
                }
                _ => atom(format!("!{}", self.test(inner).operand(Binding::Atom))),
            },
            Node::And(a, b) => joined(Binding::And, a, "&&", b),
            Node::Or(a, b) => joined(Binding::Or, a, "||", b),
            Node::Compare(comparison, a, b) => {
                let operator = match comparison {
                    Comparison::Equal => "==",
                    Comparison::NotEqual => "!=",
                    Comparison::Less => "<",
                    Comparison::AtMost => "<=",
                    Comparison::Greater => ">",
                    Comparison::AtLeast => ">=",
                };
                self.compare(a, operator, b)
            }
            Node::In(member, list) => {
                let members = match &**list {
                    Node::List(items) if !items.is_empty() => format!("[{}]", self.each(items, Self::value)),
                    _ => self.receiver(list),
                };
                if is_plain(member) || is_plain(list) {
                    return atom(format!("{members}.contains(&{})", self.value(member).operand(Binding::Atom)));
                }
                let member = self.value(member).alone();
                Code(Binding::Statements, format!("let member = {member}; {members}.contains(&member)"))
            }
            Node::Same(a, b) => atom(format!("cx.same({}, {})", self.list(a).alone(), self.list(b).alone())),
            Node::SameInOrder(a, b) => {
                atom(format!("cx.same_in_order({}, {})", self.list(a).alone(), self.list(b).alone()))
            }
            Node::Fold { fold: fold @ (Fold::Any | Fold::All), list, depth, body } => {
                let method = if *fold == Fold::Any { "any" } else { "all" };
                let (member, test) = (pattern("", *depth, body), self.test(body).alone());
                atom(format!("{}.into_iter().{method}(|{member}| {test})", self.receiver(list)))
            }
            Node::With(..) | Node::Let { .. } | Node::If(_) => self.either(node, Self::test),
            _ => self.compare(node, "!=", &Node::number(0)),
        }
    }

    /// Code that gives a `List`.
    pub(super) fn list(self, node: &Node) -> Code {
        match node {
            Node::Define(define) => atom(format!("cx.define_list({})", self.0.of(*define))),
            Node::List(items) if !items.is_empty() => {
                atom(format!("List::from_iter([{}])", self.each(items, Self::value)))
            }
            Node::Join(lists) if !lists.is_empty() => {
                atom(format!("[{}].into_iter().flatten().collect::<List>()", self.each(lists, Self::list)))
            }
            Node::Filter { list, depth, test } => {
                let (member, test) = (pattern("&", *depth, test), self.test(test).alone());
                atom(format!("{}.into_iter().filter(|{member}| {test}).collect::<List>()", self.receiver(list)))
            }
            Node::Sorted { list, depth, key } => {
                let sort =
                    format!("list.sort_by_cached_key(|{}| {})", pattern("&", *depth, key), self.value(key).alone());
                Code(Binding::Statements, format!("let mut list = {}; {sort}; list", self.list(list).alone()))
            }
            Node::Word(..) | Node::With(..) | Node::Let { .. } | Node::If(_) => self.either(node, Self::list),
            _ => atom("List::new()"),
        }
    }

    /// The nodes that can give any type. `result` prints the part that they give.
    fn either(self, node: &Node, result: fn(Self, &Node) -> Code) -> Code {
        match node {
            Node::Word(word, arguments) => {
                let arguments: String = arguments.iter().map(|it| format!(", {}", self.value(it).alone())).collect();
                atom(format!("words::{}(cx{arguments})", word.function))
            }
            Node::With(var, value, body) => {
                let (value, body) = (self.value(value).alone(), result(self, body).alone());
                atom(format!("cx.with(Var::{var:?}, {value}, |{}| {body})", context_name(&body)))
            }
            Node::Let { depth, value, body } => {
                let (name, value) = (pattern("", *depth, body), self.value(value).alone());
                Code(Binding::Statements, format!("let {name}: Value = {value}; {}", result(self, body).body()))
            }
            Node::If(parts) => {
                let (test, then) = (self.test(&parts[0]).alone(), result(self, &parts[1]).body());
                let otherwise = match result(self, &parts[2]) {
                    Code(Binding::If, chain) => chain,
                    Code(_, body) => format!("{{ {body} }}"),
                };
                Code(Binding::If, format!("if {test} {{ {then} }} else {otherwise}"))
            }
            _ => result(self, node),
        }
    }

    fn compare(self, a: &Node, operator: &str, b: &Node) -> Code {
        // After a cast, `<` would start generic arguments.
        let left = self.value(a).operand(if operator == "<" { Binding::Atom } else { Binding::Cast });
        Code(Binding::Comparison, format!("{left} {operator} {}", self.value(b).operand(Binding::Cast)))
    }

    fn receiver(self, list: &Node) -> String {
        self.list(list).operand(Binding::Atom)
    }

    fn each(self, nodes: &[Node], print: fn(Self, &Node) -> Code) -> String {
        nodes.iter().map(|node| print(self, node).alone()).collect::<Vec<_>>().join(", ")
    }

    /// A constant by its name, if it has one.
    fn constant(self, value: Value, ty: Type) -> Option<String> {
        let named = match ty {
            Type::Number | Type::Percent => return None,
            _ if value == NONE => return Some("NONE".into()),
            Type::Flag => return matches!(value, 0 | 1).then(|| format!("Value::from({})", value == 1)),
            Type::Row(kind) => self.0.path(kind, value.try_into().ok()?)?,
            Type::Keyword(keywords) => {
                format!("{}::{}", keywords.rust_type, keywords.rust_variants.get(usize::try_from(value).ok()?)?)
            }
            Type::Player | Type::Holder => match Holder::from_value(value)? {
                Holder::Company(company) => self.0.of(company),
                Holder::Player(player) => format!("PlayerId({})", player.0),
                Holder::Own(own) => format!("Holder::Own({})", self.0.of(own)),
                holder => format!("Holder::{holder:?}"),
            },
            Type::PriceMove | Type::Deed | Type::Route | Type::Network => return None,
        };
        Some(format!("{named}.value()"))
    }
}
