//! The functions that belong to the language itself: those on lists, and rounding.

use railspec_dsl::{Expr, ExprKind, Operator, Span};
use railspec_engine::formula::Type;
use railspec_engine::model::Kind;
use railspec_engine::words;

use super::names::global_word;
use super::operators::{is_ordered, rank};
use super::{Typed, Typer};
use crate::formula::{Arithmetic, Fold, Node};
use crate::input::syntax::Name;
use crate::report::Code;

pub(crate) struct Function {
    pub(crate) name: &'static str,
    pub(crate) usage: &'static str,
    pub(crate) doc: &'static str,
}

macro_rules! functions {
    ($($name:literal $usage:literal $doc:literal;)*) => {
        pub(crate) const FUNCTIONS: &[Function] = &[$(Function { name: $name, usage: $usage, doc: $doc }),*];
    };
}

functions! {
    "count" "count(LIST)" "How many members it has.";
    "any" "any(LIST, TEST)" "Whether the test holds for some member.";
    "all" "all(LIST, TEST)" "Whether it holds for every member.";
    "sum" "sum(LIST, NUMBER)" "The total over all members. A list of numbers needs no second part.";
    "min" "min(A, B) or min(LIST, NUMBER)" "The least, or 0 for an empty list.";
    "max" "max(A, B) or max(LIST, NUMBER)" "The greatest, or 0 for an empty list.";
    "first" "first(LIST)" "Its first member, or `none`.";
    "last" "last(LIST)" "Its last member, or `none`.";
    "sorted" "sorted(LIST, KEY, …)" "The members from the lowest key up; `-KEY` goes down. Equals keep their order.";
    "nearest" "nearest(LIST, NUMBER)" "The member that is nearest to the number. A tie goes to the higher.";
    "round_down" "round_down(NUMBER, UNIT)" "Rounded down to a multiple of the unit, which is 1 if it is left out.";
    "round_up" "round_up(NUMBER, UNIT)" "The same, rounded up.";
    "clamp" "clamp(NUMBER, LOW, HIGH)" "The number, but no less than one bound and no more than the other.";
}

impl Typer<'_> {
    pub(super) fn call(&mut self, head: &Expr, arguments: &[Expr], span: Span, wanted: Option<Type>) -> Option<Typed> {
        if let ExprKind::Member(owner, name) = &head.kind {
            return self.member(owner, &Name::of(name)?, Some(arguments));
        }
        let name = Name::of(head)?;
        let kind = self.family().kinds().find(|kind| kind.word() == name.text);
        if let (Some(kind), [only]) = (kind, arguments) {
            let ty = if kind == Kind::Holder { Type::Holder } else { Type::Row(kind) };
            return Some(Typed::single(self.single(only, ty)?, ty));
        } else if let Some(word) = global_word(self.family(), &name.text) {
            return self.apply_word(word, Vec::new(), arguments, span);
        }
        match (name.text.as_str(), arguments) {
            ("count", [list]) => Some(Typed::single(count(self.any_list(list, None)?.node), Type::Number)),
            ("any", [list, test]) => self.fold(Fold::Any, list, Some(test)),
            ("all", [list, test]) => self.fold(Fold::All, list, Some(test)),
            ("sum", [list] | [list, _]) => self.fold(Fold::Sum, list, arguments.get(1)),
            ("min", [first] | [first, _]) => self.extreme(Arithmetic::Min, Fold::Min, first, arguments.get(1), wanted),
            ("max", [first] | [first, _]) => self.extreme(Arithmetic::Max, Fold::Max, first, arguments.get(1), wanted),
            ("first" | "last", [list]) => self.any_list(list, wanted).map(|list| end(list, name.text == "last")),
            ("sorted", [list, keys @ ..]) if !keys.is_empty() => self.sorted(list, keys, wanted),
            ("nearest", [list, target]) => self.nearest(list, target),
            ("round_down" | "round_up", [value] | [value, _]) => {
                self.round(name.text == "round_up", value, arguments.get(1), wanted)
            }
            ("clamp", [value, low, high]) => {
                let value = self.amount(value, wanted)?;
                let raised = self.with_amount(Arithmetic::Max, value, low)?;
                self.with_amount(Arithmetic::Min, raised, high)
            }
            _ => match FUNCTIONS.iter().find(|function| function.name == name.text) {
                Some(function) => {
                    self.fail(Code::Malformed, span, format!("this is written `{}`", function.usage), function.doc)
                }
                None => self.unknown_function(&name),
            },
        }
    }

    fn with_amount(&mut self, operation: Arithmetic, a: Typed, other: &Expr) -> Option<Typed> {
        let b = self.amount(other, Some(a.ty))?;
        if a.ty == b.ty { Some(self.combine(operation, a, b)) } else { self.mismatch(other, &b.describe(), a.ty) }
    }

    /// A list and the name of its member: `it`, or `other` after `other in players`.
    fn named_list(&mut self, expr: &Expr, wanted: Option<Type>) -> Option<(String, Typed)> {
        if let ExprKind::Binary(Operator::In, name, list) = &expr.kind
            && let Some(name) = name.word()
        {
            let var = self.family().vars().find(|var| var.word() == name);
            return Some((name.into(), self.any_list(list, wanted.or(var.map(|var| var.ty())))?));
        }
        Some(("it".into(), self.any_list(expr, wanted)?))
    }

    /// Types an expression for each member. A member that is named like a variable sets it, for `define`s to see.
    fn per_member(&mut self, name: &str, list: &Typed, body: &Expr, wanted: Type) -> Option<(usize, Typed)> {
        let var = self.family().vars().find(|var| var.word() == name && var.ty() == list.ty);
        let (vars, used) = (self.vars.len(), self.used.len());
        self.vars.extend(var);
        let result = self.for_each(name, list, body.span, |this| this.whole(body, Some(wanted)));
        self.vars.truncate(vars);
        let needs_var = self.used.extract_if(used.., |used| Some(*used) == var).count() > 0;
        let (depth, typed) = result?;
        let node = match var.filter(|_| needs_var) {
            Some(var) => Node::With(var, Node::Bound(depth).into(), typed.node.into()),
            None => typed.node,
        };
        Some((depth, Typed { node, ..typed }))
    }

    fn fold(&mut self, fold: Fold, list: &Expr, body: Option<&Expr>) -> Option<Typed> {
        let (name, typed) = self.named_list(list, None)?;
        self.fold_over(fold, &name, typed, body.unwrap_or(&Name::new(&name, list.span).expr()))
    }

    fn fold_over(&mut self, fold: Fold, name: &str, list: Typed, body: &Expr) -> Option<Typed> {
        let wanted = if matches!(fold, Fold::Any | Fold::All) { Type::Flag } else { Type::Number };
        let (depth, typed) = self.per_member(name, &list, body, wanted)?;
        let is_of_wanted_type = typed.ty == wanted || (wanted, typed.ty) == (Type::Number, Type::Percent);
        if typed.list || !is_of_wanted_type {
            return self.mismatch(body, &typed.describe(), wanted);
        }
        Some(Typed::single(Node::Fold { fold, list: list.node.into(), depth, body: typed.node.into() }, typed.ty))
    }

    fn extreme(
        &mut self,
        operation: Arithmetic,
        fold: Fold,
        first: &Expr,
        second: Option<&Expr>,
        wanted: Option<Type>,
    ) -> Option<Typed> {
        let Some(second) = second.filter(|_| !matches!(first.kind, ExprKind::Binary(Operator::In, ..))) else {
            return self.fold(fold, first, second);
        };
        let a = self.expr(first, wanted.filter(|&ty| ty == Type::Percent))?;
        match a.ty {
            _ if a.list => self.fold_over(fold, "it", a, second),
            Type::Number | Type::Percent => self.with_amount(operation, a, second),
            _ => self.mismatch(first, &a.describe(), Type::Number),
        }
    }

    fn sorted(&mut self, list: &Expr, keys: &[Expr], wanted: Option<Type>) -> Option<Typed> {
        let (name, mut list) = self.named_list(list, wanted)?;
        for key in keys.iter().rev() {
            let (depth, typed) = self.per_member(&name, &list, key, Type::Number)?;
            let can_sort = is_ordered(typed.ty) || typed.ty == Type::Flag;
            if typed.list || !can_sort {
                return self.mismatch(key, &typed.describe(), Type::Number);
            }
            list.node = Node::Sorted { list: list.node.into(), depth, key: rank(typed.node, typed.ty).into() };
        }
        Some(list)
    }

    /// Sorts from the highest down, and then by distance, so that a tie goes to the higher.
    fn nearest(&mut self, list: &Expr, target: &Expr) -> Option<Typed> {
        let list = Typed::list(self.list_of(list, Type::Number)?, Type::Number);
        let (depth, target) = self.for_each("", &list, target.span, |this| this.amount(target, None))?;
        let member = Typed::single(Node::Bound(depth), Type::Number);
        let gap = self.combine(Arithmetic::Subtract, member, target).node;
        let distance = gap.clone().arithmetic(Arithmetic::Max, gap.negated());
        let falling = Node::Sorted { list: list.node.into(), depth, key: Node::Bound(depth).negated().into() };
        Some(end(Typed::list(Node::Sorted { list: falling.into(), depth, key: distance.into() }, Type::Number), false))
    }
}

/// `count(list)`. Like the next two, it asks no more of `route.stops` than it needs, which spares the engine much work.
fn count(list: Node) -> Node {
    match (list, words::inner("route_stop_count")) {
        (Node::Word(word, route), Some(stop_count)) if word.function == "route_stops" => Node::Word(stop_count, route),
        (list, _) => Node::Count(list.into()),
    }
}

/// `member in list`.
pub(super) fn is_member(member: Node, list: Node) -> Node {
    match (list, words::inner("route_has_stop")) {
        (Node::Word(word, mut arguments), Some(has_stop)) if word.function == "route_stops" => {
            arguments.push(member);
            Node::Word(has_stop, arguments)
        }
        (list, _) => Node::In(member.into(), list.into()),
    }
}

fn end(list: Typed, last: bool) -> Typed {
    let one_end = words::inner(if last { "route_last_stop" } else { "route_first_stop" });
    let node = match (list.node, one_end) {
        (Node::Word(word, route), Some(one_end)) if word.function == "route_stops" => Node::Word(one_end, route),
        (node, _) => Node::End { last, list: node.into(), nothing: list.ty.nothing() },
    };
    Typed::single(node, list.ty)
}
