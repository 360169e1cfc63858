//! The effects that steer the course of a game: `let`, `call`, `repeat`, `ask` and `say`. Ranges to choose from.

use railspec_dsl::{Expr, ExprKind, Span, Statement};
use railspec_engine::formula::{Formula, Sort, Type, Var};
use railspec_engine::model::{Ask, Choice, ChoiceRange, Effect, Id, Kind};
use railspec_engine::{ActionId, Family, MoveKind, ProcedureId, limits};

use super::Typer;
use super::typer::fits;
use crate::input::syntax::{Name, match_wording, members, show, text_of};
use crate::report::{Code, list, suggest};

const ASK: &str = "for example `ask player \"Bid or pass\" for bid { … } otherwise { … }`";

/// A payment, or a question with no block of its own runs on into its `otherwise`, as one statement. This gives the two.
pub(super) fn parted_at_otherwise(statement: &Statement) -> Option<(Statement, Statement)> {
    let (question, rest) =
        statement.items.split_at(statement.items.iter().position(|it| it.word() == Some("otherwise"))?);
    let question = Statement { items: question.to_vec(), span: statement.span, ..Statement::default() };
    Some((question, Statement { items: rest.to_vec(), ..statement.clone() }))
}

impl Typer<'_> {
    pub(super) fn course_words(&self) -> &'static [&'static str] {
        if self.family() == Family::Eighteen { &["let", "call", "repeat", "ask", "say"] } else { &[] }
    }

    /// The one of those that a statement starts with. A `state` may have such a name too.
    pub(super) fn course_word(&self, statement: &Statement) -> Option<&'static str> {
        let is_change = statement.items.get(1).and_then(Expr::word) == Some("becomes");
        self.course_words().iter().copied().find(|&word| !is_change && statement.keyword() == Some(word))
    }

    pub(super) fn course_effect(
        &mut self,
        word: &str,
        statement: &Statement,
        otherwise: Option<&Statement>,
    ) -> Option<Effect> {
        let is_line = statement.block.is_none() && statement.table.is_none();
        let help = match (word, statement.rest()) {
            ("ask", _) => {
                return match parted_at_otherwise(statement).filter(|_| otherwise.is_none()) {
                    Some((question, otherwise)) => self.ask(&question, Some(&otherwise)),
                    None => self.ask(statement, otherwise),
                }
                .map(Effect::Ask);
            }
            ("call", [call]) if is_line => return self.call_procedure(call),
            ("say", texts) if is_line && !texts.is_empty() && texts.iter().all(|it| text_of(it).is_some()) => {
                let text = texts.iter().filter_map(text_of).collect::<Vec<_>>().join(" ");
                return self.note_phrase(&text, statement.span).map(|()| Effect::Say { text });
            }
            ("repeat", [until, test @ ..]) if until.word() == Some("until") && statement.block.is_some() => {
                let (until, body) =
                    (self.formula(test, statement.span, Type::Flag, false), self.effects(statement.body()));
                return Some(Effect::Repeat { until: until?.cast(), body: body? });
            }
            ("call", _) => "write `call NAME` or `call NAME(VALUES)`",
            ("say", _) => "write `say \"TEXT\"`",
            _ => "write `repeat until TEST { … }`",
        };
        self.fail(Code::Malformed, statement.span, format!("this is not how `{word}` is written"), help)
    }

    /// `let NAME VALUE`, which holds for the `later` effects of its block.
    pub(super) fn name_value(&mut self, statement: &Statement, later: &[Statement]) -> Option<Effect> {
        let parts = statement.rest().split_first().filter(|_| statement.block.is_none() && statement.table.is_none());
        let Some((name, value)) = parts.and_then(|(name, value)| Some((Name::of(name)?, value))) else {
            return self.fail(
                Code::Malformed,
                statement.span,
                "this is not how `let` is written",
                "write `let NAME VALUE`",
            );
        };
        let var = self.family().vars().find(|var| var.word() == name.text);
        let expr = self.one_expr(value, statement.span, false)?;
        let typed = self.whole(&expr, var.map(Var::ty))?;
        if typed.list {
            return self.fail(
                Code::WrongType,
                expr.span,
                "`let` names one value, not a list",
                "name a list with `define`",
            );
        } else if let Some(var) = var.filter(|var| !fits(typed.ty, var.ty())) {
            return self.mismatch(&expr, &typed.describe(), var.ty());
        }
        let (ty, value) = (typed.ty, self.finish(typed, show(&expr), expr.span)?);
        let outer = (self.named.len(), self.vars.len());
        let slot = self.give_name(&name, ty)?;
        self.changeable.push((name.text, slot));
        let body = self.nested(statement.span, |this| this.effects(later));
        self.changeable.pop();
        self.forget(outer);
        Some(Effect::Let { slot, value, body: body? })
    }

    /// Each `let` puts what follows it one level deeper, with no brace to show for it.
    fn nested<T>(&mut self, span: Span, inner: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.changeable.len() > usize::from(limits::DEPTH) {
            let message = format!("more than {} `let`s are in force here", limits::DEPTH);
            return self.fail(
                Code::OutOfRange,
                span,
                message,
                "change a name with `becomes`, or split this into procedures",
            );
        }
        inner(self)
    }

    fn call_procedure(&mut self, call: &Expr) -> Option<Effect> {
        let (head, given) =
            if let ExprKind::Call(head, given) = &call.kind { (&**head, given.as_slice()) } else { (call, &[][..]) };
        let procedure = ProcedureId::at(self.lowering.resolve(Kind::Procedure, &Name::new(show(head), head.span))?);
        self.lowering.mentions.insert((Kind::Procedure, procedure.index()));
        let takes = self.lowering.variables_of(procedure)?;
        if takes.len() != given.len() {
            let words: Vec<_> = takes.iter().map(|var| format!("`{}`", var.word())).collect();
            let help =
                if takes.is_empty() { "it takes none".into() } else { format!("it takes {}", list(&words, "and")) };
            return self.fail(
                Code::Malformed,
                call.span,
                format!("`{}` is given the wrong number of values", show(head)),
                help,
            );
        }
        let argument =
            |(var, value): (Var, &Expr)| self.formula(std::slice::from_ref(value), value.span, var.ty(), false);
        let arguments: Vec<_> = takes.into_iter().zip(given).map(argument).collect();
        Some(Effect::Call { procedure, arguments: arguments.into_iter().collect::<Option<_>>()? })
    }

    fn ask(&mut self, statement: &Statement, otherwise: Option<&Statement>) -> Option<Ask> {
        let span = statement.span;
        let (who, text, answers) = match statement.rest() {
            [who, text, word, answers @ ..]
                if word.word() == Some("for") && !answers.is_empty() && statement.table.is_none() =>
            {
                (who, text, answers)
            }
            _ => {
                return self.fail(
                    Code::Malformed,
                    span,
                    "a question says who is asked, in what words, and for what",
                    ASK,
                );
            }
        };
        let Some(words) = text_of(text) else {
            return self.fail(Code::Malformed, text.span, "the question goes in quotes", ASK);
        };
        let who = self.formula(std::slice::from_ref(who), who.span, Type::Holder, false);
        let (phrase, answers) = (self.note_phrase(words, text.span), self.answers(answers));
        let (moves, actions) = answers?;
        let outer = (self.named.len(), self.vars.len());
        self.vars.push(Var::Action);
        if actions.is_empty() && moves.iter().all(|kind| matches!(kind, MoveKind::Bid | MoveKind::Keep)) {
            self.vars.extend([Var::Private, Var::Price]);
        }
        let then = self.effects(statement.body());
        self.forget(outer);
        let may_pass = otherwise.map(|otherwise| self.when_passed(otherwise));
        let otherwise = self.effects(otherwise.map_or(&[], Statement::body));
        let may_pass = may_pass.map_or(Some(None), |test| test.map(Some))?;
        phrase?;
        Some(Ask { who: who?.cast(), text: words.into(), moves, actions, then: then?, may_pass, otherwise: otherwise? })
    }

    /// The kinds of move and the actions that a question asks for. An action comes before a kind of its name.
    fn answers(&mut self, items: &[Expr]) -> Option<(Vec<MoveKind>, Vec<ActionId>)> {
        let (mut moves, mut actions) = (Vec::new(), Vec::new());
        for item in members(items) {
            let (name, names) = (show(item), &self.lowering.names);
            if let Some(action) = names.find(Kind::Action, &name) {
                actions.push(ActionId::at(action));
            } else if let Some(&kind) = Ask::MOVES.iter().find(|kind| kind.word() == name) {
                moves.push(kind);
            } else if names.is_doubted(Kind::Action) {
                return None;
            } else {
                let help =
                    suggest(&name, names.of(Kind::Action).chain(Ask::MOVES.iter().map(|kind| kind.word())), "answers");
                return self.fail(
                    Code::UnknownName,
                    item.span,
                    format!("`{name}` is no action or move to ask for"),
                    help,
                );
            }
        }
        Some((moves, actions))
    }

    /// When a question can be passed: `otherwise { … }` or `otherwise when TEST { … }`.
    fn when_passed(&mut self, otherwise: &Statement) -> Option<Formula<bool>> {
        match otherwise.rest() {
            _ if otherwise.broken => None,
            [] if otherwise.block.is_some() => Some(Formula::fixed("yes", 1)),
            [when, test @ ..] if when.word() == Some("when") && otherwise.block.is_some() => {
                self.formula(test, otherwise.span, Type::Flag, false).map(Formula::cast)
            }
            _ => self.fail(
                Code::Malformed,
                otherwise.span,
                "this is not how `otherwise` is written",
                "write `otherwise { … }` or `otherwise when TEST { … }`",
            ),
        }
    }

    /// `LOW to HIGH step STEP`, after `NAME from`.
    pub(super) fn range_choice(&mut self, name: Name, items: &[Expr], span: Span) -> Option<Choice> {
        let Some(parts) = match_wording("LOW to HIGH", items).or(match_wording("LOW to HIGH step STEP", items)) else {
            let help = "for example `choose price from 5 to player.cash step 5`";
            return self.fail(Code::Malformed, span, "a range is `LOW to HIGH`, and perhaps a `step`", help);
        };
        let mut number = |part: &Expr| self.formula(std::slice::from_ref(part), part.span, Type::Number, false);
        let (from, to) = (number(parts[0]), number(parts[1]));
        let step = parts.get(2).map_or(Some(Formula::fixed("1", 1)), |step| number(step));
        let range = Some(ChoiceRange { to: to?.cast(), step: step?.cast() });
        Some(Choice {
            slot: self.give_name(&name, Type::Number)?,
            name: name.text,
            sort: Sort::Number,
            from: from?,
            range,
        })
    }
}
