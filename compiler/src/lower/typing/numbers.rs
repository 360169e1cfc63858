//! Exact arithmetic. A fraction is carried as two whole numbers until the formula says how it is rounded.

use railspec_dsl::{Expr, Operator, Span};
use railspec_engine::formula::{Type, Value};
use railspec_engine::limits;

use super::{Typed, Typer};
use crate::formula::{Arithmetic, Node};
use crate::input::syntax::{show, sign};
use crate::report::Code;

/// A divisor is copied wherever its fraction is used, so its size is capped.
const MAX_DIVISOR: usize = 100;

/// The two dividends of `a` and `b` when both are over one divisor, and that divisor.
pub(super) fn over_one_divisor(a: Typed, b: Typed) -> (Node, Node, Option<Node>) {
    let scaled = |node: Node, by: &Option<Node>| if let Some(by) = by { node.times(by.clone()) } else { node };
    (scaled(a.node, &b.over), scaled(b.node, &a.over), product(a.over, b.over))
}

fn product(a: Option<Node>, b: Option<Node>) -> Option<Node> {
    a.into_iter().chain(b).reduce(Node::times)
}

/// A fraction, or a whole number if it is known to be one.
fn fraction(node: Node, over: Option<Node>, ty: Type) -> Typed {
    match node.constant().zip(over.as_ref().map_or(Some(1), Node::constant)) {
        Some((top, bottom)) if bottom > 0 && top % bottom == 0 => Typed::constant(top / bottom, ty),
        _ => Typed { node, ty, list: false, over },
    }
}

impl Typer<'_> {
    pub(super) fn number(&mut self, digits: &str, span: Span) -> Option<Value> {
        if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return self.fail(
                Code::WrongType,
                span,
                format!("`{digits}` is not a number"),
                "write it in digits, as in 60%",
            );
        }
        if digits.len() > 1 && digits.starts_with('0') {
            let help = "write a number with no spaces or commas, as in 12000";
            return self.fail(Code::Malformed, span, format!("`{digits}` starts with a 0"), help);
        }
        digits.parse().ok().filter(|&number| number <= limits::NUMBER).or_else(|| {
            let help = format!("the largest is {}; for no limit, write `unlimited`", limits::NUMBER);
            self.fail(Code::OutOfRange, span, "this number is too large", help)
        })
    }

    /// A number or a percentage, which may be a fraction.
    pub(super) fn amount(&mut self, expr: &Expr, wanted: Option<Type>) -> Option<Typed> {
        let typed = self.expr(expr, wanted.filter(|&ty| ty == Type::Percent).or(Some(Type::Number)))?;
        let is_amount = !typed.list && matches!(typed.ty, Type::Number | Type::Percent);
        if is_amount { Some(typed) } else { self.mismatch(expr, &typed.describe(), Type::Number) }
    }

    pub(super) fn arithmetic(
        &mut self,
        operator: Operator,
        left: &Expr,
        right: &Expr,
        wanted: Option<Type>,
    ) -> Option<Typed> {
        let (a, b) = (self.amount(left, wanted), self.amount(right, wanted));
        self.join_amounts(operator, (left, a?), (right, b?), wanted)
    }

    /// It is apart from [`Self::arithmetic`], of which a long sum has one call on the stack for each term.
    fn join_amounts(
        &mut self,
        operator: Operator,
        (left, a): (&Expr, Typed),
        (right, b): (&Expr, Typed),
        wanted: Option<Type>,
    ) -> Option<Typed> {
        let percents = [&a, &b].into_iter().filter(|side| side.ty == Type::Percent).count();
        let result = match operator {
            Operator::Times if percents < 2 => {
                // 350 * 75% is a number, unless the place asks for a percentage.
                let of_a_number = percents == 1 && wanted != Some(Type::Percent);
                let over = product(product(a.over, b.over), of_a_number.then(|| Node::number(100)));
                fraction(
                    a.node.times(b.node),
                    over,
                    if percents == 0 || of_a_number { Type::Number } else { Type::Percent },
                )
            }
            Operator::Divide if a.ty == Type::Percent || percents == 0 => {
                let ty = if percents == 1 { Type::Percent } else { Type::Number };
                let divisor = self.divisor(b.node, right)?;
                fraction(product(Some(a.node), b.over)?, product(a.over, Some(divisor)), ty)
            }
            Operator::Plus if percents != 1 => self.combine(Arithmetic::Add, a, b),
            Operator::Minus if percents != 1 => self.combine(Arithmetic::Subtract, a, b),
            _ => {
                let message = format!("`{}` cannot join {} and {}", sign(operator), a.describe(), b.describe());
                let help = "shares and percentages differ: `company.percent(shares)` turns one into the other";
                return self.fail(Code::WrongType, left.span.to(right.span), message, help);
            }
        };
        if result.over.as_ref().is_some_and(|over| over.size() > MAX_DIVISOR) {
            return self.fail(
                Code::OutOfRange,
                right.span,
                format!("the divisors of this formula have more than {MAX_DIVISOR} parts together"),
                "round its parts, and name them with `define`",
            );
        }
        Some(result)
    }

    pub(super) fn combine(&self, operation: Arithmetic, a: Typed, b: Typed) -> Typed {
        let ty = a.ty;
        let (a, b, over) = over_one_divisor(a, b);
        fraction(a.arithmetic(operation, b), over, ty)
    }

    fn divisor(&mut self, node: Node, expr: &Expr) -> Option<Node> {
        match node.constant() {
            None if node.size() > MAX_DIVISOR => {
                let help = "give it a name with `define`";
                self.fail(Code::OutOfRange, expr.span, format!("this divisor has more than {MAX_DIVISOR} parts"), help)
            }
            None => Some(Node::Divisor(node.into())),
            Some(1..) => Some(node),
            Some(_) => self.fail(
                Code::OutOfRange,
                expr.span,
                format!("nothing can be divided by `{}`", show(expr)),
                "divide by a number above 0",
            ),
        }
    }

    /// `round_down(x)` or `round_up(x, 10)`.
    pub(super) fn round(&mut self, up: bool, value: &Expr, unit: Option<&Expr>, wanted: Option<Type>) -> Option<Typed> {
        let value = self.amount(value, wanted)?;
        let unit = match unit {
            Some(unit) => self.single(unit, value.ty).and_then(|node| self.divisor(node, unit))?,
            None => Node::number(1),
        };
        let flipped = |node: Node| if up { node.negated() } else { node };
        let units =
            flipped(flipped(value.node).arithmetic(Arithmetic::Divide, product(value.over, Some(unit.clone()))?));
        Some(fraction(units.times(unit), None, value.ty))
    }
}
