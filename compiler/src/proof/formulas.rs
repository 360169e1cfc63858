//! The values inside formulas and effects: numbers, names, members of lists, comparisons and signs.

use railspec_dsl::{Expr, ExprKind, Operator, Span, Statement};
use railspec_engine::formula::{Type, UNLIMITED};
use railspec_engine::model::Kind;

use super::inventory::Inventory;
use super::value::{Edit, Effect, Number, Topic};
use crate::input::syntax::{is_comma, sign, span_of};
use crate::lower::Sense;

/// How many other names are tried in the place of one: on a title that passes, and in the search for a cause.
const NEAR_NAMES: usize = 6;
const FAR_NAMES: usize = 30;

/// Words that are easily written for one another.
const CONFUSED: [&[&str]; 8] = [
    &["up", "down", "left", "right"],
    &["ipo", "pool", "bank"],
    &["min", "max"],
    &["any", "all"],
    &["first", "last"],
    &["round_down", "round_up"],
    &["left_of", "right_of"],
    &["yes", "no"],
];

/// Where in a title some values are.
#[derive(Clone)]
pub(super) struct Spot {
    pub(super) topic: Topic,
    /// What the title says there, in English.
    pub(super) says: String,
    /// Whether a list is wanted, however few members it has.
    pub(super) is_list: bool,
}

fn confused_with(operator: Operator) -> &'static [Operator] {
    use Operator::*;
    match operator {
        Or => &[And],
        And => &[Or],
        Equal => &[NotEqual, AtLeast, AtMost],
        NotEqual => &[Equal, Less, Greater],
        Less => &[AtMost, Greater, AtLeast, Equal],
        AtMost => &[Less, AtLeast, Greater, Equal],
        Greater => &[AtLeast, Less, AtMost, Equal],
        AtLeast => &[Greater, AtMost, Less, Equal],
        Plus => &[Minus, Times],
        Minus => &[Plus],
        Times => &[Plus, Divide],
        Divide => &[Times],
        In | Where => &[],
    }
}

fn in_words(operator: Operator) -> &'static str {
    match operator {
        Operator::Equal => "is",
        Operator::NotEqual => "is not",
        Operator::Less => "less than",
        Operator::AtMost => "at most",
        Operator::Greater => "more than",
        Operator::AtLeast => "at least",
        Operator::Plus => "plus",
        Operator::Minus => "minus",
        Operator::Times => "times",
        Operator::Divide => "divided by",
        _ => sign(operator),
    }
}

/// A statement with its block.
pub(super) fn whole(statement: &Statement) -> Span {
    statement.block.as_ref().map_or(statement.span, |block| statement.span.to(block.span))
}

impl Inventory<'_> {
    pub(super) fn effects(&mut self, body: &[Statement], spot: &Spot) {
        for statement in body.iter().filter(|it| it.keyword() != Some("say")) {
            let spot = Spot { says: self.english.statement("do", statement), is_list: false, ..spot.clone() };
            let is_part = matches!(statement.keyword(), Some("let" | "otherwise"));
            if !is_part {
                let effect = Effect::Other(format!("is without “{}”", spot.says));
                self.push(statement.span, &spot, "", vec![Edit { effect, ..Edit::dropping(whole(statement)) }]);
            }
            statement.items.iter().for_each(|item| self.expr(item, &spot));
            self.effects(statement.body(), &spot);
        }
    }

    /// The items of a field, which may be the members of a list.
    pub(super) fn items(&mut self, items: &[Expr], spot: &Spot) {
        if spot.is_list { self.members(items, spot) } else { items.iter().for_each(|item| self.expr(item, spot)) }
    }

    /// Any member of a list may be one too many, and the list may lack one.
    fn members(&mut self, items: &[Expr], spot: &Spot) {
        let members: Vec<_> = items.iter().filter(|item| !is_comma(item)).collect();
        for member in &members {
            let first = self.values.len();
            self.expr(member, spot);
            let next = items.iter().find(|item| item.span.start >= member.span.end && is_comma(item));
            let with_comma = next.filter(|it| self.text(Span { start: member.span.end, ..it.span }).trim() == ",");
            let dropped = Edit::dropping(with_comma.map_or(member.span, |comma| member.span.to(comma.span)));
            let is_plain = member.children().is_empty() && members.len() > 1;
            self.values.get_mut(first).filter(|_| is_plain).into_iter().for_each(|it| it.edits.push(dropped.clone()));
        }
        let (Some(last), Some(place)) = (members.last(), span_of(items)) else { return };
        let Some(Sense::Literal(ty, value)) = self.checked.origins.sense(last.span) else { return };
        let is_new = |edit: &Edit| members.iter().all(|member| member.word() != Some(&edit.changes[0].1));
        let others = match ty {
            Type::Number => vec![Edit::replacing(last.span, value.to_string(), value.to_string())],
            _ => self.other_names(ty, value, last.span).into_iter().filter(is_new).collect(),
        };
        let added = |edit: Edit| {
            let words = if let Effect::Becomes(words) = edit.effect { words } else { String::new() };
            Edit::adding(last.span, format!(" {}", edit.changes[0].1), words).far(edit.is_far)
        };
        let edits = others.into_iter().filter(|_| last.word() != Some("none")).map(added).collect();
        let value = self.push(Span { start: place.end, ..place }, spot, "", edits);
        (value.says, value.is_unwritten) = (format!("{}, and no more", spot.says), true);
    }

    pub(super) fn expr(&mut self, expr: &Expr, spot: &Spot) {
        match &expr.kind {
            ExprKind::Word(word) => self.word(word, expr.span, spot),
            ExprKind::Percent(digits) => self.number(digits, "%", expr.span, spot),
            ExprKind::Member(owner, _) => self.expr(owner, spot),
            ExprKind::List(items) if items.len() > 1 => self.members(items, spot),
            ExprKind::Binary(operator, left, right) => self.operation(*operator, left, right, spot),
            ExprKind::Not(inner) | ExprKind::Negative(inner) => {
                let sign = Span { end: inner.span.start, ..expr.span };
                if let word @ ("not" | "-") = self.text(sign).trim() {
                    self.push(sign, spot, word, vec![Edit::dropping(sign)]);
                }
                self.expr(inner, spot);
            }
            _ => expr.children().into_iter().for_each(|child| self.expr(child, spot)),
        }
    }

    fn operation(&mut self, operator: Operator, left: &Expr, right: &Expr, spot: &Spot) {
        self.expr(left, spot);
        let between = Span { start: left.span.end, end: right.span.start.max(left.span.end), ..left.span };
        if let Some(at) = self.text(between).rfind(sign(operator)) {
            let place = Span { start: between.start + at, end: between.start + at + sign(operator).len(), ..between };
            let other = |&other: &Operator| Edit::replacing(place, sign(other), in_words(other));
            let mut edits: Vec<_> = confused_with(operator).iter().map(other).collect();
            if matches!(operator, Operator::And | Operator::Or | Operator::Plus | Operator::Minus | Operator::Where) {
                let effect = Effect::Other(format!("is without `{}`", self.text(right.span)));
                edits.push(Edit { effect, ..Edit::dropping(place.to(right.span)) });
            }
            self.push(place, spot, in_words(operator), edits);
        }
        self.expr(right, spot);
    }

    pub(super) fn number(&mut self, digits: &str, suffix: &str, span: Span, spot: &Spot) {
        let Ok(value) = digits.parse() else { return };
        let number = Number { value, suffix: suffix.into() };
        let (part, edits) = (format!("{digits}{}", if suffix == "%" { "%" } else { "" }), number.edits(span));
        self.push(span, spot, &part, edits).number = Some(number);
    }

    fn word(&mut self, word: &str, span: Span, spot: &Spot) {
        let is_digits = word.bytes().all(|byte| byte.is_ascii_digit());
        let confused = CONFUSED.iter().find(|words| words.contains(&word));
        match self.checked.origins.sense(span) {
            Some(Sense::Literal(Type::Number, UNLIMITED)) => {
                self.push(span, spot, word, ["6", "10"].map(|number| Edit::replacing(span, number, number)).into());
            }
            None | Some(Sense::Literal(Type::Number, _)) if is_digits => self.number(word, "", span, spot),
            // Lowering makes up some words, and gives them the place of their cause.
            _ if !self.text(span).contains(word) => {}
            Some(Sense::Literal(ty @ (Type::Row(_) | Type::Keyword(_)), value)) => {
                self.push(span, spot, &self.english.word(ty, value, word), self.other_names(ty, value, span));
            }
            sense
                if let Some(words) = confused.filter(|_| !matches!(sense, Some(Sense::Own(..) | Sense::Given(_)))) =>
            {
                let others = words.iter().filter(|&&other| other != word);
                self.push(span, spot, word, others.map(|&other| Edit::replacing(span, other, other)).collect());
            }
            _ => {}
        }
    }

    /// The other rows or keywords that could stand in a place, the nearest first.
    pub(super) fn other_names(&self, ty: Type, value: i64, span: Span) -> Vec<Edit> {
        let title = &self.checked.title;
        let mut others: Vec<(i64, &str)> = match ty {
            Type::Row(kind) => (0..).zip(title.entries(kind).map(|entry| entry.id)).collect(),
            Type::Keyword(set) => title.settings.family.keywords(set).map(|(other, word, _)| (other, word)).collect(),
            _ => Vec::new(),
        };
        others.retain(|&(other, _)| other != value);
        match (ty, usize::try_from(value)) {
            (Type::Row(Kind::Hex), Ok(hex)) => others.sort_by_key(|&(other, _)| self.unlikeness(hex, other as usize)),
            _ => others.sort_by_key(|&(other, _)| (other.abs_diff(value.max(0)), -other)),
        }
        let suspicion = |word: &str| self.suspects.iter().position(|it| it == word).unwrap_or(usize::MAX);
        // The id of a train or a phase is often a number, and any figure of a failure would pass for it.
        others.sort_by_cached_key(
            |&(_, word)| if word.starts_with(char::is_numeric) { usize::MAX } else { suspicion(word) },
        );
        let edit = |(rank, (other, word)): (usize, (i64, &str))| {
            Edit::replacing(span, word, self.english.word(ty, other, word)).far(rank >= NEAR_NAMES)
        };
        others.into_iter().take(FAR_NAMES).enumerate().map(edit).collect()
    }
}
