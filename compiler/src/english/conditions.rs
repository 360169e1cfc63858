//! Formulas that give yes or no, as statements.

use railspec_dsl::{Expr, ExprKind, Operator};
use railspec_engine::formula::{Scalar, Type};
use railspec_engine::model::{Color, Kind};

use super::passage::{Passage, unmarked};
use super::values::{IT, binder, ungrouped};
use super::{English, spaced};
use crate::input::syntax::members;

/// A condition that is longer than this gets a line for each of its parts.
const MAX_LINE: usize = 110;

/// A condition with every `not` worked into its statements.
enum Clause {
    One(String),
    All(Vec<Clause>),
    Any(Vec<Clause>),
}

impl Clause {
    fn joined(is_all: bool, parts: [Clause; 2]) -> Clause {
        let flat = |part: Clause| match part {
            Clause::All(inner) if is_all => inner,
            Clause::Any(inner) if !is_all => inner,
            part => vec![part],
        };
        let parts = parts.into_iter().flat_map(flat).collect();
        if is_all { Clause::All(parts) } else { Clause::Any(parts) }
    }

    /// On one line, with each statement as `say` puts it. `None` if it cannot put one.
    fn line(&self, say: &dyn Fn(&str) -> Option<String>) -> Option<String> {
        let (parts, joint) = match self {
            Clause::One(statement) => return say(statement),
            Clause::All(parts) => (parts, " and "),
            Clause::Any(parts) => (parts, " or "),
        };
        let part = |part: &Clause| match part {
            Clause::One(_) => part.line(say),
            _ => part.line(say).map(|line| format!("({line})")),
        };
        Some(parts.iter().map(part).collect::<Option<Vec<_>>>()?.join(joint))
    }

    fn plain(&self) -> String {
        self.line(&|statement| Some(statement.into())).unwrap_or_default()
    }

    fn passage(&self) -> Passage {
        let (line, under) = (self.plain(), |parts: &[Clause]| parts.iter().map(Clause::passage).collect());
        match self {
            _ if unmarked(&line).len() <= MAX_LINE => line.into(),
            Clause::One(_) => line.into(),
            Clause::All(parts) => Passage::under("all of these hold:", under(parts)),
            Clause::Any(parts) => Passage::under("at least one of these holds:", under(parts)),
        }
    }
}

/// Picks the words for yes or for no from a phrase's `[is|is not]`.
fn answered(phrase: &str, holds: bool) -> String {
    let forms = phrase.split_once('|').and_then(|(yes, no)| Some((yes.rsplit_once('[')?, no.split_once(']')?)));
    match forms {
        Some(((before, yes), (no, after))) => format!("{before}{}{after}", if holds { yes } else { no }),
        None if holds => phrase.into(),
        None => format!("it is not so that {phrase}"),
    }
}

/// What is said of one thing, as it is said of several.
fn in_plural(predicate: &str) -> String {
    let (verb, rest) = predicate.split_once(' ').unwrap_or((predicate, ""));
    let verb = match verb {
        "is" => "are",
        "was" => "were",
        "has" => "have",
        "does" | "reaches" | "passes" => &verb[..verb.len() - 2],
        _ => verb.strip_suffix('s').unwrap_or(verb),
    };
    format!("{verb} {rest}").trim_end().into()
}

fn opposite(operator: Operator) -> Operator {
    match operator {
        Operator::Equal => Operator::NotEqual,
        Operator::NotEqual => Operator::Equal,
        Operator::Less => Operator::AtLeast,
        Operator::AtLeast => Operator::Less,
        Operator::Greater => Operator::AtMost,
        _ => Operator::Greater,
    }
}

fn is_comparison(operator: Operator) -> bool {
    use Operator::*;
    matches!(operator, Equal | NotEqual | Less | AtMost | Greater | AtLeast)
}

/// The list of a `count(LIST)`.
fn counted(expr: &Expr) -> Option<&Expr> {
    let ExprKind::Call(head, arguments) = &expr.kind else { return None };
    arguments.first().filter(|_| head.word() == Some("count"))
}

impl English<'_> {
    pub(super) fn is_condition(&self, expr: &Expr) -> bool {
        let expr = ungrouped(expr);
        match &expr.kind {
            ExprKind::Word(word) if matches!(word.as_str(), "yes" | "no") => false,
            ExprKind::Not(_) | ExprKind::Binary(Operator::And | Operator::Or | Operator::In, ..) => true,
            ExprKind::Binary(operator, ..) => is_comparison(*operator),
            ExprKind::Call(head, _) if matches!(head.word(), Some("any" | "all" | "option")) => true,
            ExprKind::If(parts) => parts[1..].iter().any(|part| self.is_condition(part)),
            _ => self.type_of(expr) == Some(Type::Flag),
        }
    }

    /// A condition on one line.
    pub(super) fn condition(&self, expr: &Expr) -> String {
        self.clause(expr, true).plain()
    }

    /// A condition, as a list if it is long.
    pub(super) fn conditions(&self, expr: &Expr) -> Passage {
        self.clause(expr, true).passage()
    }

    /// "that have floated and whose price is 100", for a test of `it`.
    pub(super) fn relative(&self, test: &Expr, is_plural: bool) -> String {
        let clause = self.clause(test, true);
        let about_it = |statement: &str| {
            let rest = statement.strip_prefix(IT)?.replace(&format!("{IT}'s"), "its").replace(IT, "it");
            match rest.strip_prefix("'s ") {
                Some(rest) => Some(format!("whose {rest}")),
                None if is_plural => Some(format!("that {}", in_plural(rest.trim_start()))),
                None => Some(format!("that{rest}")),
            }
        };
        let in_full =
            || format!("for which {}", clause.plain().replace(IT, &format!("that {}", self.noun_of_it(test))));
        clause.line(&about_it).unwrap_or_else(in_full)
    }

    /// That a condition holds, or that it does not.
    fn clause(&self, expr: &Expr, holds: bool) -> Clause {
        let expr = ungrouped(expr);
        Clause::One(match &expr.kind {
            ExprKind::Not(inner) => return self.clause(inner, !holds),
            ExprKind::Binary(operator @ (Operator::And | Operator::Or), left, right) => {
                let changes_nothing = |side: &Expr| self.foregone(side) == Some(*operator == Operator::And);
                if changes_nothing(left) || changes_nothing(right) {
                    return self.clause(if changes_nothing(left) { right } else { left }, holds);
                }
                let is_all = (*operator == Operator::And) == holds;
                return Clause::joined(is_all, [self.clause(left, holds), self.clause(right, holds)]);
            }
            ExprKind::Binary(Operator::In, member, among) => self.membership(member, among, holds),
            ExprKind::Binary(operator, left, right) if is_comparison(*operator) => {
                self.comparison(if holds { *operator } else { opposite(*operator) }, left, right)
            }
            ExprKind::If(parts) => {
                let [then, otherwise] = [&parts[1], &parts[2]].map(|part| self.clause(part, holds).plain());
                format!("(if {}: {then}; otherwise: {otherwise})", self.condition(&parts[0]))
            }
            ExprKind::Word(word) if matches!(word.as_str(), "yes" | "no") => {
                if (word == "yes") == holds { "always" } else { "never" }.into()
            }
            ExprKind::Call(head, arguments) => match (head.word(), arguments.as_slice()) {
                (Some("any"), [among, test]) => self.existence(among, Some(test), holds),
                (Some("all"), [among, test]) => self.of_all(among, test, holds),
                (Some("option"), [option]) => answered(&format!("{} [is|is not] in play", self.value(option)), holds),
                (Some(_), _) => answered(&self.phrase(&Expr { span: expr.span, ..(**head).clone() }, arguments), holds),
                (None, _) => answered(&self.phrase(head, arguments), holds),
            },
            ExprKind::Word(_) | ExprKind::Member(..) => answered(&self.phrase(expr, &[]), holds),
            ExprKind::By(key, cases) => {
                answered(&format!("(by {}: {})", self.value(key), self.cases(cases, "for")), holds)
            }
            _ => crate::input::syntax::show(expr),
        })
    }

    /// A phase or a tile without the word that says what it is, where the other side of a comparison has said so.
    fn compared(&self, expr: &Expr) -> String {
        match (expr.word(), self.type_of(expr)) {
            (Some(id), Some(Type::Row(Kind::Phase | Kind::Tile))) if self.is_literal(expr) => id.into(),
            _ => self.value(expr),
        }
    }

    fn membership(&self, member: &Expr, among: &Expr, holds: bool) -> String {
        let (member, is) = (self.value(member), if holds { "is" } else { "is not" });
        match &among.kind {
            ExprKind::List(items) if items.iter().all(|item| self.is_literal(item)) => {
                let items: Vec<_> = members(items).into_iter().map(|item| self.compared(item)).collect();
                format!("{member} {is} {}", crate::report::list(&items, "or"))
            }
            _ => format!("{member} {is} among {}", self.value(among)),
        }
    }

    fn comparison(&self, operator: Operator, left: &Expr, right: &Expr) -> String {
        match (counted(left), operator, right.word()) {
            (Some(among), Operator::Equal | Operator::AtMost, Some("0")) => return self.existence(among, None, false),
            (Some(among), Operator::NotEqual | Operator::Greater, Some("0")) => {
                return self.existence(among, None, true);
            }
            _ => {}
        }
        let is_in_time = self.type_of(left).is_some_and(|ty| ty == Type::Row(Kind::Phase) || ty == Color::TYPE);
        let is_long = matches!(&left.kind, ExprKind::Call(..));
        let (left, right) = (if is_long { self.operand(left) } else { self.value(left) }, self.compared(right));
        match (operator, is_in_time) {
            (Operator::Equal, _)
                if right == "none"
                    && let Some(holder) = left.strip_suffix(" as a company") =>
            {
                format!("{holder} is not a company")
            }
            (Operator::Equal, _) => format!("{left} is {right}"),
            (Operator::NotEqual, _) if right == "nobody" => format!("{left} is somebody"),
            (Operator::NotEqual, _) if right == "none" => format!("{left} exists"),
            (Operator::NotEqual, _) => format!("{left} is not {right}"),
            (Operator::Less, true) => format!("{left} is earlier than {right}"),
            (Operator::Less, false) => format!("{left} is less than {right}"),
            (Operator::AtMost, true) => format!("{left} is {right} or earlier"),
            (Operator::AtMost, false) => format!("{left} is at most {right}"),
            (Operator::Greater, true) => format!("{left} is later than {right}"),
            (Operator::Greater, false) => format!("{left} is more than {right}"),
            (_, true) => format!("{left} is {right} or later"),
            (_, false) => format!("{left} is at least {right}"),
        }
    }

    /// That a list has a member, perhaps one that passes a test; or that it has none.
    fn existence(&self, among: &Expr, test: Option<&Expr>, holds: bool) -> String {
        let (name, among) = binder(among);
        let (among, test) = match (&among.kind, test) {
            (ExprKind::Binary(Operator::Where, among, test), None) => (&**among, Some(&**test)),
            _ => (among, test),
        };
        let members = self.value(among);
        let (one, some) = if holds { ("one", "at least one") } else { ("none", "none") };
        match (name, test) {
            (Some(name), Some(test)) => {
                let article = if holds { "some" } else { "no" };
                format!("for {article} {} among {members}, {}", spaced(name), self.operand_condition(test))
            }
            (_, Some(test)) => {
                let relative = self.relative(test, false);
                match relative
                    .strip_prefix("that ")
                    .filter(|rest| !rest.contains(" that ") && !rest.contains(" whose "))
                {
                    Some(predicate) => format!("{some} of {members} {predicate}"),
                    None => format!("(among {members} there is {one} {relative})"),
                }
            }
            (_, None) => match (members.rsplit_once("'s "), members.strip_prefix("the ")) {
                (Some((owner, things)), _) if matches!(among.kind, ExprKind::Member(..)) => {
                    format!("{owner} has {} {things}", if holds { "some" } else { "no" })
                }
                (_, Some(things)) => format!("there are {} {things}", if holds { "some" } else { "no" }),
                _ => format!("there is {some} of {members}"),
            },
        }
    }

    fn of_all(&self, among: &Expr, test: &Expr, holds: bool) -> String {
        let (name, among) = binder(among);
        let noun = name.map_or(self.noun_of_it(test).into(), spaced);
        let test = self.operand_condition(test).replace(IT, &format!("that {noun}"));
        format!("{}for every {noun} among {}, {test}", if holds { "" } else { "not " }, self.value(among))
    }

    /// A condition inside another, in brackets if it has several parts.
    fn operand_condition(&self, test: &Expr) -> String {
        match self.clause(test, true) {
            Clause::One(statement) => statement,
            several => format!("({})", several.plain()),
        }
    }
}
