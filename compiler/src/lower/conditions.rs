//! The conditions of `option` and `when`, which can depend only on how a game is set up.

use railspec_dsl::{Expr, ExprKind, Operator};
use railspec_engine::model::{Condition, Id, Kind};
use railspec_engine::{OptionId, limits};

use super::Lowering;
use crate::input::syntax::{Name, members};
use crate::lower::typing::Typer;
use crate::report::Code;

impl Lowering {
    pub(super) fn condition(&mut self, expr: &Expr) -> Option<Condition> {
        match &expr.kind {
            ExprKind::Word(_) => Some(Condition::Option(OptionId::at(self.resolve(Kind::Option, &Name::of(expr)?)?))),
            ExprKind::Call(head, inner) if head.word() == Some("option") && inner.len() == 1 => {
                self.condition(&inner[0])
            }
            ExprKind::List(inner) if inner.len() == 1 => self.condition(&inner[0]),
            ExprKind::Not(inner) => Some(Condition::Not(self.condition(inner)?.into())),
            ExprKind::Binary(operator @ (Operator::And | Operator::Or), left, right) => {
                let (left, right) = (self.condition(left), self.condition(right));
                Some(if *operator == Operator::And { Condition::All } else { Condition::Any }(vec![left?, right?]))
            }
            ExprKind::Binary(operator, left, right) => self.comparison(*operator, left, right, expr),
            _ => self.not_a_condition(expr),
        }
    }

    fn comparison(&mut self, operator: Operator, left: &Expr, right: &Expr, whole: &Expr) -> Option<Condition> {
        let mut typer = Typer::new(self, Vec::new(), String::new());
        let values = members(std::slice::from_ref(right)).into_iter();
        let among = match (left.word(), operator) {
            (Some("scenario"), Operator::Equal | Operator::NotEqual | Operator::In) => {
                Condition::Any(values.map(|value| typer.scalar(value).map(Condition::Scenario)).collect::<Option<_>>()?)
            }
            (Some("player_count"), Operator::Equal | Operator::NotEqual | Operator::In) => Condition::Players(
                values.map(|value| typer.number_within(value, 1, limits::PLAYERS)).collect::<Option<_>>()?,
            ),
            (Some("player_count"), Operator::Less | Operator::AtMost | Operator::Greater | Operator::AtLeast) => {
                let bound = typer.number_within(right, 1, limits::PLAYERS)?;
                Condition::Players(match operator {
                    Operator::Less => (1..bound).collect(),
                    Operator::AtMost => (1..=bound).collect(),
                    Operator::Greater => (bound + 1..=limits::PLAYERS).collect(),
                    _ => (bound..=limits::PLAYERS).collect(),
                })
            }
            _ => return self.not_a_condition(whole),
        };
        Some(if operator == Operator::NotEqual { Condition::Not(among.into()) } else { among })
    }

    fn not_a_condition(&mut self, expr: &Expr) -> Option<Condition> {
        let help =
            "test options, `player_count` or `scenario`; what changes during play belongs in a formula or a trigger";
        Typer::new(self, Vec::new(), String::new()).fail(
            Code::Malformed,
            expr.span,
            "this is not known when a game is set up",
            help,
        )
    }
}

/// Scenarios come first, then player counts, then options, and then what settles several options together.
pub(super) fn precedence(condition: &Condition) -> (usize, bool) {
    fn counts_players(condition: &Condition) -> bool {
        match condition {
            Condition::Players(_) => true,
            Condition::Option(_) | Condition::Scenario(_) => false,
            Condition::Not(inner) => counts_players(inner),
            Condition::All(parts) | Condition::Any(parts) => parts.iter().any(counts_players),
        }
    }
    (options_in(condition).len(), counts_players(condition))
}

/// The options that a condition asks about, whether it wants them on or off.
pub(crate) fn options_in(condition: &Condition) -> Vec<OptionId> {
    let mut options = match condition {
        Condition::Option(option) => vec![*option],
        Condition::Players(_) | Condition::Scenario(_) => Vec::new(),
        Condition::Not(inner) => options_in(inner),
        Condition::All(parts) | Condition::Any(parts) => parts.iter().flat_map(options_in).collect(),
    };
    options.sort();
    options.dedup();
    options
}
