//! Effects, and the choices that go with an action.

use railspec_dsl::{Block, Expr, ExprKind, Operator, Span, Statement};
use railspec_engine::formula::{Formula, Raw, Sort, Type, Var};
use railspec_engine::model::{Choice, Effect, Order, Usage};
use railspec_engine::{Family, limits};

use super::course::parted_at_otherwise;
use super::typer::fits;
use super::{Typed, Typer};
use crate::formula::Node;
use crate::input::syntax::{Name, is_comma, match_wording, show, word};
use crate::report::{Code, list, suggest};

impl Typer<'_> {
    pub(crate) fn effects(&mut self, mut statements: &[Statement]) -> Option<Vec<Effect>> {
        let mut effects = Vec::new();
        while let [statement, later @ ..] = statements {
            let takes_otherwise = matches!(statement.keyword(), Some("when" | "ask" | "pay"));
            let otherwise = later.first().filter(|next| takes_otherwise && next.keyword() == Some("otherwise"));
            statements = &later[usize::from(otherwise.is_some())..];
            effects.push(match self.course_word(statement) {
                _ if statement.broken => None,
                Some("let") => self.name_value(statement, std::mem::take(&mut statements)),
                Some(word) => self.course_effect(word, statement, otherwise),
                None => match parted_at_otherwise(statement).filter(|_| otherwise.is_none()) {
                    Some((payment, otherwise)) if statement.keyword() == Some("pay") => {
                        self.payment(&payment, &otherwise)
                    }
                    _ if statement.keyword() == Some("pay")
                        && let Some(otherwise) = otherwise =>
                    {
                        self.payment(statement, otherwise)
                    }
                    _ => self.effect(statement, otherwise),
                },
            });
        }
        effects.into_iter().collect()
    }

    fn effect(&mut self, statement: &Statement, otherwise: Option<&Statement>) -> Option<Effect> {
        let (span, keyword) = (statement.span, statement.keyword().unwrap_or_default());
        let order = Order::ALL.iter().copied().find(|order| order.word() == keyword);
        if statement.table.is_some() || statement.block.is_some() != (order.is_some() || keyword == "when") {
            let help =
                "only `when`, `each`, `shuffle`, `pick`, `repeat` and `ask` take a block, and `otherwise` after one";
            return self.fail(Code::Malformed, span, "this effect has the wrong shape", help);
        } else if let Some(extra) = otherwise.filter(|it| !it.broken && (!it.rest().is_empty() || it.block.is_none())) {
            return self.fail(
                Code::Malformed,
                extra.span,
                "`otherwise` takes only a block",
                "put another `when` inside it",
            );
        }
        match (order, statement.items.as_slice()) {
            (Some(order), _) => self.each(order, statement),
            _ if keyword == "when" => {
                let test = self.formula(statement.rest(), span, Type::Flag, false);
                let (then, otherwise) =
                    (self.effects(statement.body()), self.effects(otherwise.map_or(&[], Statement::body)));
                Some(Effect::When { test: test?.cast(), then: then?, otherwise: otherwise? })
            }
            (_, [target, becomes, value @ ..]) if becomes.word() == Some("becomes") => {
                self.becomes(target, value, span)
            }
            (_, items) => {
                let matched = self.family().verbs().find_map(|verb| Some((verb, match_wording(verb.wording, items)?)));
                let Some((verb, arguments)) = matched else { return self.unknown_effect(keyword, span) };
                self.verb(verb, &arguments, Vec::new()).inspect(|effect| self.note_effect(effect, span))
            }
        }
    }

    /// `pay HOLDER AMOUNT from PAYER otherwise { … }`, which is a `when` on the payer's cash.
    fn payment(&mut self, payment: &Statement, otherwise: &Statement) -> Option<Effect> {
        let Some(&[_, amount, payer]) = match_wording("pay HOLDER AMOUNT from PAYER", &payment.items).as_deref() else {
            let help = "write `pay HOLDER AMOUNT from PAYER otherwise { … }`";
            return self.fail(Code::Malformed, payment.span, "only a payment with a payer can fall short", help);
        };
        let cash =
            Expr { kind: ExprKind::Member(payer.clone().into(), word("cash", payer.span).into()), span: payer.span };
        let has_enough = ExprKind::Binary(Operator::AtLeast, cash.into(), amount.clone().into());
        let when = Statement {
            items: vec![word("when", payment.span), Expr { kind: has_enough, span: amount.span }],
            block: Some(Block { statements: vec![payment.clone()], span: payment.span }),
            span: payment.span,
            ..Statement::default()
        };
        self.effect(&when, Some(otherwise))
    }

    fn unknown_effect(&mut self, keyword: &str, span: Span) -> Option<Effect> {
        let first_word = |verb: &Usage| verb.wording.split(' ').next().unwrap_or_default();
        let wordings: Vec<_> = self
            .family()
            .verbs()
            .filter(|verb| first_word(verb) == keyword)
            .map(|verb| format!("`{}`", verb.wording))
            .collect();
        if wordings.is_empty() {
            let known = self
                .family()
                .verbs()
                .map(|verb| first_word(&verb))
                .chain(["when", "each", "shuffle", "pick"])
                .chain(self.course_words().iter().copied());
            let help = if keyword.is_empty() {
                "to change a `state`, write `NAME becomes VALUE`".into()
            } else {
                suggest(keyword, known, "effects")
            };
            return self.fail(Code::UnknownStatement, span, "no effect is written like this", help);
        }
        let has_move = wordings.iter().any(|wording| wording.contains("MOVE"));
        self.fail(
            Code::Malformed,
            span,
            format!("this is not how `{keyword}` is written"),
            format!(
                "write {}{}",
                list(&wordings, "or"),
                if has_move { ", with a MOVE such as `right(1)`" } else { "" }
            ),
        )
    }

    /// A built-in effect. Given a list where it needs one value, it is done for each member.
    fn verb(&mut self, verb: Usage, exprs: &[&Expr], mut arguments: Vec<Formula<Raw>>) -> Option<Effect> {
        let (Some(&expr), Some(&wanted)) = (exprs.get(arguments.len()), verb.parameters.get(arguments.len())) else {
            return Some(verb.with(arguments));
        };
        let typed = self.whole(expr, Some(wanted));
        let typed = typed.and_then(|typed| {
            if fits(typed.ty, wanted) { Some(typed) } else { self.mismatch(expr, &typed.describe(), wanted) }
        });
        let is_list = typed.as_ref().is_some_and(|typed| typed.list);
        let Some(formula) = typed.and_then(|typed| self.finish(typed, show(expr), expr.span)) else {
            arguments.push(Formula::default());
            return self.verb(verb, exprs, arguments).and(None);
        };
        if !is_list {
            arguments.push(formula);
            return self.verb(verb, exprs, arguments);
        }
        let (outer, around) = ((self.named.len(), self.vars.len()), self.around.len());
        let slot = self.give_name(&Name::new("", expr.span), wanted)?;
        self.around.extend(self.last_formula());
        arguments.push(self.finish(Typed::single(Node::Slot(slot), wanted), "it".into(), expr.span)?);
        let body = self.verb(verb, exprs, arguments);
        self.around.truncate(around);
        self.forget(outer);
        Some(Effect::Each { order: Order::Each, slot, list: formula, body: vec![body?] })
    }

    fn becomes(&mut self, target: &Expr, value: &[Expr], span: Span) -> Option<Effect> {
        let typed = self.whole(target, None)?;
        let given = self.changeable.iter().rfind(|(name, _)| target.word() == Some(name)).map(|&(_, slot)| slot);
        let is_that_name = |&slot: &u8| match typed.node {
            Node::Slot(its) => its == slot,
            Node::Var(var) => var.slot() == slot,
            _ => false,
        };
        if let Some(slot) = given.filter(is_that_name) {
            return Some(Effect::Change { slot, value: self.formula(value, span, typed.ty, false)? });
        }
        let Node::Recall(variable, owner) = typed.node else {
            let help = "`becomes` changes only what a `state` or a `let` has declared";
            return self.fail(
                Code::WrongType,
                target.span,
                format!("`{}` cannot be changed like this", show(target)),
                help,
            );
        };
        let owner = match &target.kind {
            ExprKind::Member(written, _) => {
                Some(self.finish(Typed::single(*owner, Type::Number), show(written), span)?)
            }
            _ => None,
        };
        Some(Effect::Set { variable, owner, value: self.formula(value, span, typed.ty, false)? })
    }

    fn each(&mut self, order: Order, statement: &Statement) -> Option<Effect> {
        let parts = match statement.rest() {
            [Expr { kind: ExprKind::Binary(Operator::In, name, list), .. }] => Name::of(name).map(|name| (name, list)),
            _ => None,
        };
        let Some((name, list)) = parts else {
            let help = format!("for example `{} company in companies {{ … }}`", order.word());
            return self.fail(Code::Malformed, statement.span, "this needs a name and a list", help);
        };
        let (ty, list) = self.list_to_name(&name, list)?;
        let serial = self.last_formula();
        let outer = (self.named.len(), self.vars.len());
        let slot = self.give_name(&name, ty)?;
        self.vars.push(Var::Place);
        // `pick` runs its effects once.
        let around = self.around.len();
        self.around.extend(serial.filter(|_| order != Order::Pick));
        let body = self.effects(statement.body());
        self.around.truncate(around);
        self.forget(outer);
        Some(Effect::Each { order, slot, list, body: body? })
    }

    /// A list whose members are about to get a name. The name of a variable says what type they are.
    pub(super) fn list_to_name(&mut self, name: &Name, list: &Expr) -> Option<(Type, Formula<Raw>)> {
        let hint = self.family().vars().find(|var| var.word() == name.text).map(|var| var.ty());
        let typed = match &list.kind {
            ExprKind::Binary(Operator::Where, members, test) if !self.has_value(&name.text) => {
                self.filter_by_name(&name.text, members, test, hint)?
            }
            _ => self.any_list(list, hint)?,
        };
        Some((typed.ty, self.finish(typed, show(list), list.span)?))
    }

    /// Gives a name to a value that effects or an action will put in the scope, and says in which slot.
    pub(crate) fn give_name(&mut self, name: &Name, ty: Type) -> Option<u8> {
        if let Some(var) = self.family().vars().find(|var| var.word() == name.text && fits(ty, var.ty())) {
            self.vars.push(var);
            return Some(var.slot());
        }
        let locals = self.named.iter().filter(|(_, typed)| matches!(typed.node, Node::Slot(_))).count();
        if locals == limits::LOCALS {
            let message = format!("more than {locals} names are given at one time here");
            return self.fail(Code::OutOfRange, name.span, message, "split it into two actions or triggers");
        }
        let slot = locals as u8;
        self.named.push((name.text.clone(), Typed::single(Node::Slot(slot), ty)));
        Some(slot)
    }

    pub(super) fn forget(&mut self, (named, vars): (usize, usize)) {
        self.named.truncate(named);
        self.vars.truncate(vars);
    }

    /// `company from player.companies, seller from players`. The names stay in force afterwards.
    pub(crate) fn choices(&mut self, items: &[Expr], span: Span) -> Option<Vec<Choice>> {
        let choice = |this: &mut Self, items: &[Expr]| {
            let parts = match items {
                [name, from, list @ ..] if from.word() == Some("from") => Name::of(name).map(|name| (name, list)),
                _ => None,
            };
            let Some((name, list)) = parts else {
                return this.fail(
                    Code::Malformed,
                    span,
                    "a choice is `NAME from LIST`",
                    "for example `choose company from player.companies`",
                );
            };
            if list.get(1).and_then(Expr::word) == Some("to") && this.family() == Family::Eighteen {
                return this.range_choice(name, list, span);
            }
            let list = this.one_expr(list, span, true)?;
            let (ty, from) = this.list_to_name(&name, &list)?;
            this.around.extend(this.last_formula());
            let sort = Sort::of(ty).or_else(|| {
                let help = match this.family() {
                    Family::Eighteen => "choose among companies, players, privates, hexes, trains, tiles or numbers",
                    Family::Boom => "choose among resources, cards, players, hexes or numbers",
                };
                this.fail(Code::WrongType, list.span, format!("{} cannot be chosen", ty.describe()), help)
            })?;
            Some(Choice { slot: this.give_name(&name, ty)?, name: name.text, sort, from, range: None })
        };
        let choices: Vec<_> = items.split(is_comma).map(|items| choice(self, items)).collect::<Option<_>>()?;
        if choices.iter().rev().skip(1).any(|choice| choice.range.is_some()) {
            return self.fail(
                Code::Malformed,
                span,
                "only the last choice can be a range",
                "ask for the other in a question of its own",
            );
        }
        Some(choices)
    }
}
