//! The operators between two values, but for arithmetic: `and`, `or`, `where`, `in` and the comparisons.

use railspec_dsl::{Expr, Operator, Span};
use railspec_engine::formula::{Scalar, Type};
use railspec_engine::model::{Color, Kind};

use super::typer::{Typed, Typer, common};
use crate::formula::{Comparison, Node};
use crate::report::Code;

impl Typer<'_> {
    /// Types two expressions, starting with the one that can do so by itself.
    pub(crate) fn pair(&mut self, left: &Expr, right: &Expr, wanted: Option<Type>) -> Option<(Typed, Typed)> {
        let swap = self.is_open(left) && !self.is_open(right);
        let (first, second) = if swap { (right, left) } else { (left, right) };
        let a = self.expr(first, wanted);
        if a.is_none() && self.is_open(second) {
            return None;
        }
        let b = match &a {
            Some(a) if a.list && second.word() == Some("none") => self.any_list(second, Some(a.ty)),
            _ => self.expr(second, a.as_ref().map(|a| a.ty).or(wanted)),
        };
        if swap { b.zip(a) } else { a.zip(b) }
    }

    pub(super) fn binary(
        &mut self,
        operator: Operator,
        left: &Expr,
        right: &Expr,
        wanted: Option<Type>,
    ) -> Option<Typed> {
        let comparison = match operator {
            Operator::And => return self.logic(Node::And, left, right),
            Operator::Or => return self.logic(Node::Or, left, right),
            Operator::Where => return self.filter(left, right, wanted),
            Operator::Plus | Operator::Minus | Operator::Times | Operator::Divide => {
                return self.arithmetic(operator, left, right, wanted);
            }
            Operator::In => None,
            Operator::Equal => Some(Comparison::Equal),
            Operator::NotEqual => Some(Comparison::NotEqual),
            Operator::Less => Some(Comparison::Less),
            Operator::AtMost => Some(Comparison::AtMost),
            Operator::Greater => Some(Comparison::Greater),
            Operator::AtLeast => Some(Comparison::AtLeast),
        };
        self.relation(comparison, left, right)
    }

    fn logic(&mut self, join: fn(Box<Node>, Box<Node>) -> Node, left: &Expr, right: &Expr) -> Option<Typed> {
        let (a, b) = (self.single(left, Type::Flag), self.single(right, Type::Flag));
        Some(Typed::flag(join(a?.into(), b?.into())))
    }

    /// `list where test`
    fn filter(&mut self, list: &Expr, test: &Expr, wanted: Option<Type>) -> Option<Typed> {
        let list = self.any_list(list, wanted)?;
        let (depth, test) = self.for_each("it", &list, test.span, |this| this.single(test, Type::Flag))?;
        Some(Typed::list(Node::Filter { list: list.node.into(), depth, test: test.into() }, list.ty))
    }

    /// The same where the members are about to get a name, which the test may use as well as `it`.
    pub(super) fn filter_by_name(
        &mut self,
        name: &str,
        list: &Expr,
        test: &Expr,
        wanted: Option<Type>,
    ) -> Option<Typed> {
        let list = self.any_list(list, wanted)?;
        let (depth, test) = self.for_each("it", &list, test.span, |this| {
            this.named.push((name.into(), Typed::single(Node::Bound(this.depth - 1), list.ty)));
            let test = this.single(test, Type::Flag);
            this.named.pop();
            test
        })?;
        Some(Typed::list(Node::Filter { list: list.node.into(), depth, test: test.into() }, list.ty))
    }

    /// A comparison, or with none an `in`.
    fn relation(&mut self, comparison: Option<Comparison>, left: &Expr, right: &Expr) -> Option<Typed> {
        let (a, b) = self.pair(left, right, None)?;
        if common(a.ty, b.ty).is_none() {
            return self.mismatch(right, &b.describe(), a.ty);
        }
        Some(Typed::flag(match comparison {
            None if a.list || a.over.is_some() || b.over.is_some() => {
                return self.mismatch(left, "a list or a fraction", a.ty);
            }
            None => super::calls::is_member(a.node, b.into_list()),
            Some(comparison) => self.compare(comparison, a, b, left.span.to(right.span))?,
        }))
    }

    pub(super) fn compare(&mut self, comparison: Comparison, a: Typed, b: Typed, span: Span) -> Option<Node> {
        let by_order = !matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        if by_order && (a.list || b.list || !is_ordered(a.ty)) {
            let what = if b.list { b.describe() } else { a.describe() };
            return self.fail(
                Code::WrongType,
                span,
                format!("{what} is neither more nor less than another"),
                "compare it with `==`, `!=` or `in`",
            );
        } else if a.list || b.list {
            let is_set = self.is_set(&a.node) || self.is_set(&b.node);
            let (a, b) = (a.into_list().into(), b.into_list().into());
            let same = if is_set { Node::Same(a, b) } else { Node::SameInOrder(a, b) };
            return Some(if comparison == Comparison::Equal { same } else { Node::Not(same.into()) });
        }
        let ranked =
            |typed: Typed| Typed { node: if by_order { rank(typed.node, typed.ty) } else { typed.node }, ..typed };
        let (a, b, _) = super::numbers::over_one_divisor(ranked(a), ranked(b));
        Some(Node::Compare(comparison, a.into(), b.into()))
    }

    /// Whether a list has no order of its own: it is a set that a word gives, or is made from one without `sorted`.
    pub(crate) fn is_set(&self, list: &Node) -> bool {
        match list {
            Node::Word(word, _) => word.is_set,
            Node::Define(define) => self.lowering.defines_a_set(*define),
            Node::Filter { list, .. } | Node::With(_, _, list) | Node::Let { body: list, .. } => self.is_set(list),
            Node::If(parts) => parts[1..].iter().any(|branch| self.is_set(branch)),
            Node::Join(parts) => parts.iter().any(|part| self.is_set(part)),
            _ => false,
        }
    }
}

pub(super) fn is_ordered(ty: Type) -> bool {
    matches!(ty, Type::Number | Type::Percent | Type::Row(Kind::Phase | Kind::Train)) || ty == Color::TYPE
}

/// A number that puts values of an ordered type in the title's order.
pub(super) fn rank(node: Node, ty: Type) -> Node {
    let color_rank = railspec_engine::words::inner("color_rank");
    match color_rank.filter(|_| ty == Color::TYPE) {
        Some(word) => Node::Word(word, vec![node]),
        None => node,
    }
}
