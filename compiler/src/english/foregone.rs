//! What is settled before a game begins. A rule that cannot apply is left out, so that nobody looks for it in the book.

use railspec_dsl::{Expr, ExprKind, Operator};
use railspec_engine::formula::Type;
use railspec_engine::model::{Id, Kind};

use super::English;
use super::values::ungrouped;
use crate::input::syntax::{show, show_all};
use crate::lower::Sense;

/// How many `define`s are followed. A title with errors may have them in a circle.
const MAX_TERMS: usize = 3;

impl English<'_> {
    /// The answer to a condition, if it is the same all through this variant.
    pub(super) fn foregone(&self, test: &Expr) -> Option<bool> {
        self.variant.and_then(|_| self.answer_within(test, MAX_TERMS))
    }

    /// Whether a row's `when` can never hold in this variant.
    pub(crate) fn never_applies(&self, kind: Kind, index: usize) -> bool {
        let test = self.given(Some((kind, index)), "when").and_then(|written| written.items.first());
        test.and_then(|test| self.foregone(test)) == Some(false)
    }

    fn answer_within(&self, test: &Expr, terms: usize) -> Option<bool> {
        let test = ungrouped(test);
        match (&test.kind, self.sense_of(test)) {
            (ExprKind::Not(inner), _) => self.answer_within(inner, terms).map(|holds| !holds),
            (ExprKind::Binary(operator @ (Operator::And | Operator::Or), left, right), _) => {
                let deciding = *operator == Operator::Or;
                match [left, right].map(|side| self.answer_within(side, terms)) {
                    [Some(left), Some(right)] if left == right => Some(left),
                    answers => answers.contains(&Some(deciding)).then_some(deciding),
                }
            }
            (ExprKind::Binary(Operator::Equal, left, right), _) if show(left) == "auction.style" => {
                let style = self.given(None, "auction").map_or("waterfall".into(), |it| show_all(&it.items));
                self.is_literal(right).then(|| show(right) == style)
            }
            (ExprKind::Word(word), Some(Sense::Literal(Type::Flag, _))) => match word.as_str() {
                "yes" | "no" => Some(word == "yes"),
                option => Some(self.variant?.options.contains(&self.title.options.find(option)?)),
            },
            (_, Some(Sense::Own(Kind::Define, index, Type::Flag))) => {
                let has_column = self.title.columns.iter().any(|column| column.define.index() == index);
                let value = self.given(Some((Kind::Define, index)), "value").filter(|_| !has_column)?;
                self.answer_within(value.items.first()?, terms.checked_sub(1)?)
            }
            _ => None,
        }
    }

    /// The branch of an `if` that this variant always takes, or else the `if` itself.
    pub(super) fn taken_branch<'e>(&self, expr: &'e Expr) -> &'e Expr {
        let expr = ungrouped(expr);
        let ExprKind::If(parts) = &expr.kind else { return expr };
        self.foregone(&parts[0]).map_or(expr, |holds| self.taken_branch(&parts[if holds { 1 } else { 2 }]))
    }
}
