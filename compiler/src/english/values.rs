//! Formulas that give a value, as nouns.

use railspec_dsl::{Case, Expr, ExprKind, Operator};
use railspec_engine::formula::{Scalar, Type, Word};
use railspec_engine::model::{Color, Kind};

use super::passage::{Passage, term, unmarked};
use super::{English, phrases, spaced};
use crate::input::syntax::{members, show};
use crate::lower::Sense;
use crate::report::list;

/// Stands for `it` until the list that gives it its value has chosen a pronoun or a noun.
pub(super) const IT: &str = "\u{4}";

/// A longer owner comes after what it has: "the price of the first of …".
const MAX_OWNER_WORDS: usize = 3;

/// Fills the holes of a phrase.
pub(crate) fn fill(phrase: &str, arguments: &[String]) -> String {
    if let (Some(attribute), [owner]) = (phrase.strip_prefix('\''), arguments) {
        let is_short = owner.split(' ').count() <= MAX_OWNER_WORDS && !owner.ends_with([')', '”', 's']);
        return if is_short { format!("{owner}'s {attribute}") } else { format!("the {attribute} of {owner}") };
    }
    let mut parts = phrase.split('{');
    let filled = |part: &str| {
        let (place, rest) = part.split_once('}').unwrap_or(("", part));
        let argument = place.parse().ok().and_then(|place: usize| arguments.get(place));
        format!("{}{rest}", argument.map_or("", String::as_str))
    };
    parts.next().into_iter().map(String::from).chain(parts.map(filled)).collect()
}

/// The name that a list gives to its members, unless that is `it`, and the list itself.
pub(super) fn binder(list: &Expr) -> (Option<&str>, &Expr) {
    match &list.kind {
        ExprKind::Binary(Operator::In, name, list) if name.word().is_some() => (name.word(), list),
        _ => (None, list),
    }
}

/// What is inside brackets that only group it.
pub(super) fn ungrouped(expr: &Expr) -> &Expr {
    match &expr.kind {
        ExprKind::List(inner) if inner.len() == 1 => ungrouped(&inner[0]),
        _ => expr,
    }
}

/// Whether a formula speaks of an `it` that it does not give a meaning itself.
fn mentions_it(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Binary(Operator::Where, members, _) => mentions_it(members),
        ExprKind::Call(head, given) if matches!(head.word(), Some("any" | "all" | "sum" | "sorted")) => {
            given.first().is_some_and(mentions_it)
        }
        _ => expr.word() == Some("it") || expr.children().into_iter().any(mentions_it),
    }
}

impl English<'_> {
    /// A value. One that has cases gets a line for each.
    pub(super) fn passage(&self, expr: &Expr) -> Passage {
        let expr = self.taken_branch(expr);
        match &expr.kind {
            _ if self.is_condition(expr) => self.conditions(expr),
            ExprKind::If(_) => Passage::under("", self.branches(expr).into_iter().map(Passage::from).collect()),
            _ => self.value(expr).into(),
        }
    }

    fn branches(&self, expr: &Expr) -> Vec<String> {
        let (mut branches, mut rest) = (Vec::new(), ungrouped(expr));
        while let ExprKind::If(parts) = &rest.kind {
            let lead = if branches.is_empty() { "if" } else { "otherwise, if" };
            branches.push(format!("{lead} {}: {}", self.condition(&parts[0]), self.value(&parts[1])));
            rest = self.taken_branch(&parts[2]);
        }
        branches.push(format!("otherwise: {}", self.value(rest)));
        branches
    }

    pub(super) fn value(&self, expr: &Expr) -> String {
        match &expr.kind {
            ExprKind::Word(word) if matches!(word.as_str(), "yes" | "no") => word.clone(),
            _ if self.is_condition(expr) => format!("whether {}", self.condition(expr)),
            ExprKind::Word(_) | ExprKind::Member(..) => self.phrase(expr, &[]),
            ExprKind::Text(text) => format!("“{text}”"),
            ExprKind::Percent(_) | ExprKind::Color(_) | ExprKind::Comma => show(expr),
            ExprKind::Call(head, arguments) => self.call(expr, head, arguments),
            ExprKind::List(items) if items.len() == 1 && items[0].children().len() > 1 => self.operand(&items[0]),
            ExprKind::List(items) => self.values(items, "and"),
            ExprKind::Cases(cases) => self.cases(cases, "for"),
            ExprKind::By(key, cases) => self.lookup(key, cases),
            ExprKind::If(parts) if self.foregone(&parts[0]).is_some() => self.operand(self.taken_branch(expr)),
            ExprKind::If(_) => format!("({})", self.branches(expr).join("; ")),
            ExprKind::Negative(inner) => format!("minus {}", self.operand(inner)),
            ExprKind::Binary(Operator::Where, members, test) => {
                format!("{} {}", self.value(members), self.relative(test, true))
            }
            ExprKind::Binary(operator, left, right) => self.arithmetic(*operator, left, right),
            ExprKind::Not(_) => self.condition(expr),
        }
    }

    pub(super) fn values(&self, items: &[Expr], joint: &str) -> String {
        let items = members(items);
        let has_clauses = items.len() > 1 && items.iter().any(|item| matches!(item.kind, ExprKind::Binary(..)));
        let words: Vec<_> = items.into_iter().map(|item| self.value(item)).collect();
        if has_clauses { words.join("; and then ") } else { list(&words, joint) }
    }

    /// A value inside another, in brackets if its end would not be clear.
    pub(super) fn operand(&self, expr: &Expr) -> String {
        let expr = ungrouped(expr);
        let is_long_call = matches!(&expr.kind, ExprKind::Call(_, given) if given.iter().any(|it| it.children().len() > 1 && !matches!(it.kind, ExprKind::Member(..))));
        let is_open = matches!(expr.kind, ExprKind::Binary(..) | ExprKind::By(..)) || is_long_call;
        if is_open { format!("({})", self.value(expr)) } else { self.value(expr) }
    }

    fn arithmetic(&self, operator: Operator, left: &Expr, right: &Expr) -> String {
        let (word, is_sum) = match operator {
            Operator::Plus => ("plus", true),
            Operator::Minus => ("minus", true),
            Operator::Times => ("times", false),
            _ => ("divided by", false),
        };
        let continues = |inner: &Operator| is_sum == matches!(inner, Operator::Plus | Operator::Minus);
        let left = match &left.kind {
            ExprKind::Binary(inner, ..) if continues(inner) => self.value(left),
            _ => self.operand(left),
        };
        format!("{left} {word} {}", self.operand(right))
    }

    /// A word or a member with its arguments. That of a statement still has both its `[yes|no]` forms.
    pub(super) fn phrase(&self, head: &Expr, arguments: &[Expr]) -> String {
        let (owner, name) = match &head.kind {
            ExprKind::Member(owner, name) => (Some(&**owner), &**name),
            _ => (None, head),
        };
        let written = name.word().unwrap_or_default();
        match self.sense_of(head) {
            Some(Sense::Word(word)) => self.built_in(word, owner, arguments),
            Some(Sense::Own(kind, index, ty)) => {
                let is_owned = !self.id(kind, index).starts_with("auction.");
                self.own_word(kind, index, ty, written, owner.filter(|_| is_owned))
            }
            Some(Sense::Variable(var)) => phrases::of_variable(var),
            Some(Sense::Given(_)) if written == "it" => IT.into(),
            Some(Sense::Given(Type::Flag)) => format!("“{}” [holds|does not hold]", spaced(written)),
            Some(Sense::Given(_)) => format!("the {}", spaced(written)),
            Some(Sense::Literal(ty, value)) => self.literal(ty, value, written),
            None => show(head),
        }
    }

    fn built_in(&self, word: &Word, owner: Option<&Expr>, arguments: &[Expr]) -> String {
        let owner = owner.filter(|_| word.name.starts_with('.'));
        // A question about a list is about any of its members.
        let argument = |expr: &Expr| match &ungrouped(expr).kind {
            ExprKind::List(items) => self.values(items, "or"),
            _ => self.operand(expr),
        };
        let mut arguments: Vec<_> = owner.into_iter().chain(arguments).map(argument).collect();
        if let (".percent", [_, count]) = (word.name, arguments.as_mut_slice())
            && let Ok(shares) = count.parse::<usize>()
        {
            count.push_str(if shares == 1 { " share" } else { " shares" });
        }
        let name = spaced(word.name.trim_start_matches('.'));
        let spelt_out = match (owner, word.result) {
            (Some(_), Type::Flag) => format!("{{0}} [is|is not] {name}"),
            (Some(_), _) => format!("'{name}"),
            (None, _) => format!("the {name}"),
        };
        fill(phrases::of_word(word).unwrap_or(&spelt_out), &arguments).replace("] city the city", "] the city")
    }

    /// A `define` or a `state`.
    fn own_word(&self, kind: Kind, index: usize, ty: Type, name: &str, owner: Option<&Expr>) -> String {
        let marked = |words: &str| term(kind, index, words);
        let (words, owner) = (spaced(name), owner.map(|owner| self.operand(owner)));
        let (verb, rest) = words.split_once(' ').unwrap_or((&words, ""));
        let is_helping_verb = ["is", "was", "has", "can", "could", "may", "must"].contains(&verb) && !rest.is_empty();
        match (owner, ty) {
            (Some(owner), Type::Flag) if is_helping_verb => {
                let denial = if verb == "can" { "cannot".into() } else { format!("{verb} not") };
                format!("{owner} [{verb}|{denial}] {}", marked(rest))
            }
            (Some(owner), Type::Flag) => format!("{owner} [meets|does not meet] the condition “{}”", marked(&words)),
            (None, Type::Flag) => format!("“{}” [holds|does not hold]", marked(&words)),
            (Some(owner), _) => fill(&format!("'{}", marked(&words)), &[owner]),
            (None, _) => match self.fixed_value(kind, index) {
                Some(fixed) => format!("{} (the {})", self.value(fixed), marked(&words)),
                None if ["after", "before"].contains(&verb) => format!("the {} “{}”", ty.word(), marked(&words)),
                None => format!("the {}", marked(&words)),
            },
        }
    }

    /// The figure or name that a `define` stands for, if it is only that.
    fn fixed_value(&self, kind: Kind, index: usize) -> Option<&Expr> {
        let [only] = self.written(Some((kind, index)), "value").filter(|_| kind == Kind::Define)?.items.as_slice()
        else {
            return None;
        };
        let is_fixed =
            matches!(only.kind, ExprKind::Percent(_)) || matches!(self.sense_of(only), Some(Sense::Literal(..)));
        is_fixed.then_some(only)
    }

    pub(super) fn literal(&self, ty: Type, value: i64, written: &str) -> String {
        match (ty, usize::try_from(value)) {
            (Type::Player | Type::Holder, _) if written == "none" => "nobody".into(),
            (Type::PriceMove, _) => "no move".into(),
            (Type::Row(kind), Ok(index)) => self.row(kind, index),
            (Type::Flag, _) if !matches!(written, "yes" | "no") => {
                format!("the option “{}” [is|is not] in play", spaced(written))
            }
            (Type::Keyword(_), _) if ty != Color::TYPE && written != "none" => format!("“{}”", spaced(written)),
            (Type::Holder, _) => format!("the {}", spaced(written)),
            _ => written.into(),
        }
    }

    fn call(&self, whole: &Expr, head: &Expr, arguments: &[Expr]) -> String {
        if let Some(Sense::Word(word)) = self.sense_of(whole).filter(|_| head.word().is_some()) {
            return self.built_in(word, None, arguments);
        }
        let rounded = |way: &str, value: &Expr, unit: &[Expr]| {
            let unit = unit.first().map(|unit| format!(" to a multiple of {}", self.operand(unit)));
            format!("{}, rounded {way}{}", self.value(value), unit.unwrap_or_default())
        };
        let is_fold = |list: &Expr, body: &[Expr]| binder(list).0.is_some() || body.iter().all(mentions_it);
        match (head.word(), arguments) {
            (None, _) => self.phrase(head, arguments),
            (Some("count"), [members]) => {
                let members = self.value(members);
                let is_plural_noun = members.starts_with("the ") && !members.contains("'s ");
                format!("the number of {}", if is_plural_noun { &members["the ".len()..] } else { &members })
            }
            (Some("sum"), [members, body @ ..]) => self.fold("total", "over", members, body.first()),
            (Some("min"), [members, body @ ..]) if is_fold(members, body) => {
                self.fold("lowest", "among", members, body.first())
            }
            (Some("max"), [members, body @ ..]) if is_fold(members, body) => {
                self.fold("highest", "among", members, body.first())
            }
            (Some("min"), [a, b]) => format!("the lower of {} and {}", self.operand(a), self.operand(b)),
            (Some("max"), [a, b]) => format!("the higher of {} and {}", self.operand(a), self.operand(b)),
            (Some(end @ ("first" | "last")), [members]) => format!("the {end} of {}", self.value(members)),
            (Some("sorted"), [members, keys @ ..]) => {
                let keys: Vec<_> = keys.iter().map(|key| self.sort_key(key)).collect();
                format!("{}, sorted by {}", self.value(binder(members).1), keys.join(" and then by "))
            }
            (Some("nearest"), [members, target]) => {
                format!("whichever of {} is nearest to {}", self.operand(members), self.operand(target))
            }
            (Some("round_down"), [value, unit @ ..]) => rounded("down", value, unit),
            (Some("round_up"), [value, unit @ ..]) => rounded("up", value, unit),
            (Some("clamp"), [value, low, high]) => {
                format!("{}, but at least {} and at most {}", self.value(value), self.value(low), self.value(high))
            }
            // `hex(D2)` only says what kind of thing its argument is.
            (Some(_), [only]) => self.value(only),
            _ => show(whole),
        }
    }

    /// "the total cost of the privates"
    fn fold(&self, result: &str, over: &str, members: &Expr, body: Option<&Expr>) -> String {
        let (name, members) = binder(members);
        let members = self.value(members);
        let Some(body) = body else { return format!("the {result} of {members}") };
        let each = self.operand(body);
        match (each.strip_prefix(IT).and_then(|rest| rest.strip_prefix("'s ")), name) {
            (Some(attribute), None) => format!("the {result} {attribute} {over} {members}"),
            (_, Some(name)) => format!("the {result}, for each {} among {members}, of {each}", spaced(name)),
            (None, None) => {
                let each = each.replace(IT, &format!("that {}", self.noun_of_it(body)));
                format!("the {result}, {over} {members}, of {each}")
            }
        }
    }

    fn sort_key(&self, key: &Expr) -> String {
        let (key, way) = match &key.kind {
            ExprKind::Negative(key) => (&**key, "highest first"),
            _ => (key, "lowest first"),
        };
        let words = self.operand(key).replace(&format!("{IT}'s "), "");
        format!("{} ({way})", words.replace(IT, &format!("that {}", self.noun_of_it(key))))
    }

    /// What kind of thing `it` is in a formula.
    pub(super) fn noun_of_it(&self, expr: &Expr) -> &'static str {
        match self.sense_of(expr) {
            Some(Sense::Given(Type::Deed)) if expr.word() == Some("it") => "move",
            Some(Sense::Given(ty)) if expr.word() == Some("it") => ty.word(),
            _ => expr.children().into_iter().find(|it| mentions_it(it)).map_or("one", |it| self.noun_of_it(it)),
        }
    }

    fn lookup(&self, key: &Expr, cases: &[Case]) -> String {
        match self.type_of(key) {
            Some(Type::Row(Kind::Phase)) => self.cases(cases, "from"),
            Some(ty) if ty == Color::TYPE => format!("by {}: {}", self.value(key), self.cases(cases, "from")),
            _ => format!("by {}: {}", self.value(key), self.cases(cases, "for")),
        }
    }

    pub(super) fn cases(&self, cases: &[Case], lead: &str) -> String {
        let case = |case: &Case| match case.keys.first().and_then(Expr::word) {
            Some("else") => format!("otherwise {}", self.operand(&case.value)),
            _ => format!("{} {lead} {}", self.operand(&case.value), self.values(&case.keys, "or")),
        };
        cases.iter().map(case).collect::<Vec<_>>().join(", ")
    }

    /// A text of the title, with its formulas in words.
    pub(super) fn quoted(&self, text: &str) -> String {
        let (parts, end) = railspec_engine::model::Phrase::parts(text);
        let part = |(words, formula): (&str, &str)| {
            let words =
                words.strip_suffix('$').map_or(words.into(), |it| format!("{it}{}", self.title.settings.currency));
            format!("{words}‹{}›", spaced(formula).replace('.', "'s "))
        };
        unmarked(&parts.into_iter().map(part).chain([end.into()]).collect::<String>())
    }
}
