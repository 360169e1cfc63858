//! A condition can be both true and false, and every part of it counts.

use railspec_dsl::{Expr, ExprKind, Operator, Span, Statement};
use railspec_engine::Family;
use railspec_engine::formula::{Type, Value};
use railspec_engine::model::{Id, Kind, Moment};

use super::own_values;
use crate::input::syntax::{members, show};
use crate::lower::{Lowering, RowKey, Sense};
use crate::report::{Code, Diagnostic};

lesson! {
    /// A condition that can never hold, always holds, or has a part that changes nothing, has a wrong sign, `and` for
    /// `or`, or a wrong figure. So has a trigger for the start of the first phase, which is there from the beginning,
    /// and one for the purchase of a private that is not for sale. Adding 0 and multiplying by 0 or 1 are reported too.
    IdleCondition,
    bad "trigger gift { on phase_start; when phase == mid and phase == late; do { pay companies 10 } }",
    good "trigger gift { on phase_start; when phase == mid or phase == late; do { pay companies 10 } }",
}

/// A comparison of one thing with values that are written out.
struct Test<'e> {
    thing: &'e Expr,
    operator: Operator,
    values: Vec<Value>,
    ty: Type,
    span: Span,
}

impl Test<'_> {
    fn holds_for(&self, value: Value) -> bool {
        match self.operator {
            Operator::NotEqual => value != self.values[0],
            Operator::Less => value < self.values[0],
            Operator::AtMost => value <= self.values[0],
            Operator::Greater => value > self.values[0],
            Operator::AtLeast => value >= self.values[0],
            _ => self.values.contains(&value),
        }
    }
}

struct Reader<'l> {
    lowering: &'l Lowering,
    row: RowKey,
    /// Whether the first phase is over, as it is in a trigger for the start of a phase.
    is_past_first_phase: bool,
    found: Vec<Diagnostic>,
}

pub(in crate::checks) fn check(lowering: &Lowering) -> Vec<Diagnostic> {
    let mut reader = Reader { lowering, row: None, is_past_first_phase: false, found: Vec::new() };
    for (row, field, written) in own_values(lowering).into_iter().filter(|(_, field, _)| *field != "layout") {
        let moment =
            row.filter(|row| row.0 == Kind::Trigger).map(|(_, index)| lowering.title.triggers.rows()[index].on);
        let is_eighteen = lowering.names.family == Family::Eighteen;
        (reader.row, reader.is_past_first_phase) = (row, is_eighteen && moment == Some(Moment::PhaseStart));
        written.items.iter().for_each(|item| reader.expr(item));
        reader.statements(written.body.as_deref().unwrap_or_default());
        if let (Some(Moment::PrivateBought), "when", [test]) = (moment, field, written.items.as_slice()) {
            reader.unsold_private(test);
        }
    }
    reader.found
}

/// The parts of a chain of `and`s, or of `or`s.
fn chain(expr: &Expr, joint: Operator) -> Vec<&Expr> {
    match &expr.kind {
        ExprKind::Binary(operator, left, right) if *operator == joint => {
            [chain(left, joint), chain(right, joint)].concat()
        }
        _ => vec![expr],
    }
}

impl Reader<'_> {
    fn flag(&mut self, span: Span, message: String) {
        let help = "compare its signs, its figures and each `and` and `or` with the rule book";
        self.found.push(Diagnostic { about: self.row, ..Diagnostic::new(Code::IdleCondition, span, message, help) });
    }

    fn statements(&mut self, body: &[Statement]) {
        for statement in body {
            // In `each NAME in LIST`, `in` is no comparison.
            statement
                .items
                .iter()
                .filter(|_| !matches!(statement.keyword(), Some("each" | "shuffle" | "pick")))
                .for_each(|it| self.expr(it));
            self.statements(statement.body());
        }
    }

    fn expr(&mut self, expr: &Expr) {
        let ExprKind::Binary(operator, left, right) = &expr.kind else {
            return expr.children().into_iter().for_each(|child| self.expr(child));
        };
        let is_number = |side: &Expr, number| matches!(self.lowering.origins.sense(side.span), Some(Sense::Literal(Type::Number, it)) if it == number);
        let does_nothing = match operator {
            Operator::Plus | Operator::Minus => is_number(right, 0),
            Operator::Times => [left, right].iter().any(|side| is_number(side, 0) || is_number(side, 1)),
            _ => false,
        };
        if does_nothing {
            self.flag(expr.span, format!("`{}` is an odd way to reckon", show(expr)));
        }
        let joint = if *operator == Operator::Or { Operator::Or } else { Operator::And };
        let parts = chain(expr, joint);
        let tests: Vec<_> = parts.iter().filter_map(|part| self.test(part)).collect();
        if let Some((span, fault)) = tests.iter().find_map(|test| self.fault(test, &tests, joint)) {
            return self.flag(span, fault);
        }
        let inner = if parts.len() > 1 { parts } else { expr.children() };
        inner.into_iter().for_each(|part| self.expr(part));
    }

    fn test<'e>(&self, expr: &'e Expr) -> Option<Test<'e>> {
        use Operator::*;
        let ExprKind::Binary(operator @ (Equal | NotEqual | Less | AtMost | Greater | AtLeast | In), thing, right) =
            &expr.kind
        else {
            return None;
        };
        let literal = |item: &Expr| match (self.lowering.origins.sense(item.span), &item.kind) {
            (Some(Sense::Literal(ty, value)), _) => Some((ty, value)),
            (_, ExprKind::Percent(digits)) => Some((Type::Percent, digits.parse().ok()?)),
            _ => None,
        };
        let literals: Vec<_> = members(std::slice::from_ref(right)).into_iter().map(literal).collect::<Option<_>>()?;
        let (ty, values) = (literals.first()?.0, literals.iter().map(|it| it.1).collect::<Vec<_>>());
        // Colours go by the title's order, and a list can be equal to one value.
        let is_ordered = matches!(ty, Type::Number | Type::Percent | Type::Row(Kind::Phase));
        let is_understood =
            (is_ordered || matches!(operator, Equal | NotEqual | In)) && (*operator == In || values.len() == 1);
        is_understood.then_some(Test { thing, operator: *operator, values, ty, span: expr.span })
    }

    /// The values that a thing can have, as far as some tests of it can tell them apart.
    fn possible(&self, test: &Test, tests: &[&Test]) -> Vec<Value> {
        let near =
            tests.iter().flat_map(|it| &it.values).flat_map(|&it| [it.saturating_sub(1), it, it.saturating_add(1)]);
        let is_count = matches!(&test.thing.kind, ExprKind::Call(head, _) if head.word() == Some("count"));
        match test.ty {
            Type::Row(Kind::Phase) if test.thing.word() == Some("phase") => {
                (Value::from(self.is_past_first_phase)..self.lowering.names.count(Kind::Phase) as Value).collect()
            }
            _ => near.filter(|&value| value >= 0 || !is_count).collect(),
        }
    }

    /// What is wrong with one of the tests that a chain joins.
    fn fault(&self, test: &Test, tests: &[Test], joint: Operator) -> Option<(Span, String)> {
        let thing = show(test.thing);
        let fellows: Vec<_> = tests.iter().filter(|other| show(other.thing) == thing && other.ty == test.ty).collect();
        let possible = self.possible(test, &fellows);
        let answer = |value: Value, without: Option<Span>| {
            let mut answers = fellows.iter().filter(|it| Some(it.span) != without).map(|it| it.holds_for(value));
            if joint == Operator::Or { answers.any(|holds| holds) } else { answers.all(|holds| holds) }
        };
        let whole = fellows.first()?.span.to(fellows.last()?.span);
        // Naming every phase is a plain way of saying "in each".
        let names_phases = test.ty == Type::Row(Kind::Phase)
            && (fellows.len() == 1 || fellows.iter().all(|it| it.operator == Operator::Equal));
        if possible.iter().all(|&value| !answer(value, None)) {
            let is_first_phase = test.ty == Type::Row(Kind::Phase) && self.is_past_first_phase && answer(0, None);
            let why =
                if is_first_phase { ": the first phase is there from the beginning, and never starts" } else { "" };
            Some((whole, format!("this can never hold{why}")))
        } else if possible.iter().all(|&value| answer(value, None)) && !names_phases {
            Some((whole, "this always holds".into()))
        } else if fellows.len() > 1
            && possible.iter().all(|&value| answer(value, None) == answer(value, Some(test.span)))
        {
            Some((test.span, format!("this changes nothing, given what else is asked of `{thing}`")))
        } else {
            None
        }
    }

    fn unsold_private(&mut self, condition: &Expr) {
        let title = &self.lowering.title;
        let is_never_sold = |value: Value| {
            let is_changed = |index| {
                self.lowering
                    .origins
                    .values
                    .get(&crate::lower::Key::Field(Some((Kind::Private, index)), "for_sale".into()))
                    .is_some_and(|it| it.len() > 1)
            };
            title.privates.iter().any(|(id, it)| {
                id.index() as Value == value && it.for_sale.constant() == Some(0) && !is_changed(id.index())
            })
        };
        let tests = chain(condition, Operator::And).into_iter().filter_map(|part| self.test(part));
        let mut named = tests
            .filter(|it| it.thing.word() == Some("private") && matches!(it.operator, Operator::Equal | Operator::In));
        if let Some(span) = named.find(|it| it.values.iter().all(|&value| is_never_sold(value))).map(|it| it.span) {
            self.flag(span, "this can never hold: that private is not for sale".into());
        }
    }
}
