//! Small helpers for reading the syntax tree.

use railspec_dsl::{Case, Expr, ExprKind, Operator, Span};

/// A name as it is written.
#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub(crate) text: String,
    pub(crate) span: Span,
}

impl Name {
    pub(crate) fn new(text: impl Into<String>, span: Span) -> Name {
        Name { text: text.into(), span }
    }

    /// The word that an expression is, if it is one.
    pub(crate) fn of(expr: &Expr) -> Option<Name> {
        expr.word().map(|word| Name::new(word, expr.span))
    }

    pub(crate) fn expr(&self) -> Expr {
        word(&self.text, self.span)
    }
}

pub(crate) fn word(text: &str, span: Span) -> Expr {
    Expr { kind: ExprKind::Word(text.into()), span }
}

pub(crate) fn text_of(expr: &Expr) -> Option<&str> {
    if let ExprKind::Text(text) = &expr.kind { Some(text) } else { None }
}

pub(crate) fn is_comma(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Comma)
}

pub(crate) fn span_of(items: &[Expr]) -> Option<Span> {
    Some(items.first()?.span.to(items.last()?.span))
}

/// The members of a list that is written with or without brackets and commas.
pub(crate) fn members(items: &[Expr]) -> Vec<&Expr> {
    let each = |item| match item {
        &Expr { kind: ExprKind::List(ref inner), .. } => members(inner),
        item => vec![item],
    };
    items.iter().filter(|item| !is_comma(item)).flat_map(each).collect()
}

/// Items in one spelling, whatever their layout and comments.
pub(crate) fn show_all(items: &[Expr]) -> String {
    let gap = |(place, item): (usize, &Expr)| {
        format!("{}{}", if place == 0 || is_comma(item) { "" } else { " " }, show(item))
    };
    items.iter().enumerate().map(gap).collect()
}

pub(crate) fn show(expr: &Expr) -> String {
    let cases = |cases: &[Case]| {
        let shown: Vec<_> =
            cases.iter().map(|case| format!("{}: {}", show_all(&case.keys), show(&case.value))).collect();
        format!("({})", shown.join(", "))
    };
    match &expr.kind {
        ExprKind::Word(text) | ExprKind::Color(text) => text.clone(),
        ExprKind::Text(text) => format!("{text:?}"),
        ExprKind::Percent(number) => format!("{number}%"),
        ExprKind::Comma => ",".into(),
        ExprKind::Member(owner, name) => format!("{}.{}", show(owner), show(name)),
        ExprKind::Call(head, arguments) => {
            format!("{}({})", show(head), arguments.iter().map(show).collect::<Vec<_>>().join(", "))
        }
        ExprKind::List(items) => {
            let gap = if items.iter().all(|item| item.children().is_empty()) { " " } else { ", " };
            format!("({})", items.iter().map(show).collect::<Vec<_>>().join(gap))
        }
        ExprKind::Cases(pairs) => cases(pairs),
        ExprKind::By(key, pairs) if pairs.is_empty() => format!("by {}", show(key)),
        ExprKind::By(key, pairs) => format!("by {} {}", show(key), cases(pairs)),
        ExprKind::If(parts) => format!("if {} then {} else {}", show(&parts[0]), show(&parts[1]), show(&parts[2])),
        ExprKind::Not(inner) => format!("not {}", show(inner)),
        ExprKind::Negative(inner) => format!("-{}", show(inner)),
        ExprKind::Binary(operator, left, right) => format!("{} {} {}", show(left), sign(*operator), show(right)),
    }
}

pub(crate) fn sign(operator: Operator) -> &'static str {
    match operator {
        Operator::Or => "or",
        Operator::And => "and",
        Operator::Equal => "==",
        Operator::NotEqual => "!=",
        Operator::Less => "<",
        Operator::AtMost => "<=",
        Operator::Greater => ">",
        Operator::AtLeast => ">=",
        Operator::In => "in",
        Operator::Where => "where",
        Operator::Plus => "+",
        Operator::Minus => "-",
        Operator::Times => "*",
        Operator::Divide => "/",
    }
}

/// Matches items against a wording such as `pay HOLDER AMOUNT`, and gives what stands for the words in capitals.
///
/// A word that ends in `s` may be written without it, as in `1 share`.
pub(crate) fn match_wording<'e>(wording: &str, items: &'e [Expr]) -> Option<Vec<&'e Expr>> {
    let parts: Vec<_> = wording.split(' ').collect();
    let is_hole = |part: &str| part.starts_with(|c: char| c.is_ascii_uppercase());
    let fits = |(part, item): (&&str, &Expr)| {
        is_hole(part) || item.word().is_some_and(|word| word == *part || part.strip_suffix('s') == Some(word))
    };
    let holes = parts.iter().zip(items).filter(|(part, _)| is_hole(part)).map(|(_, item)| item);
    (parts.len() == items.len() && parts.iter().zip(items).all(fits)).then(|| holes.collect())
}
