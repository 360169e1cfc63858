//! A formula's text in one form, whatever its brackets and the order of its sets and cases.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use railspec_dsl::{Expr, ExprKind, Operator};

use crate::input::syntax::{members, show, sign};

/// What is known in one variant, and so picks a case at once.
pub(super) struct Formulas<'a> {
    pub(super) parsed: &'a Parsed,
    pub(super) players: String,
    pub(super) scenario: Option<String>,
}

/// The formulas that have been parsed so far. The variants of a title have nearly all of theirs in common.
#[derive(Default)]
pub(super) struct Parsed(RefCell<HashMap<String, Rc<Expr>>>);

impl Parsed {
    fn get(&self, text: &str) -> Rc<Expr> {
        Rc::clone(self.0.borrow_mut().entry(text.into()).or_insert_with(|| Rc::new(parse(text))))
    }
}

/// The functions that come to the same whatever the order of the list that is their first argument.
const OVER_SETS: [&str; 7] = ["any", "all", "count", "sum", "min", "max", "nearest"];

fn parse(text: &str) -> Expr {
    let statement = railspec_dsl::parse(text, 0).statements.pop().unwrap_or_default();
    match <[Expr; 1]>::try_from(statement.items) {
        Ok([only]) => only,
        Err(items) => Expr { kind: ExprKind::List(items), span: statement.span },
    }
}

/// The parts of an expression, each with whether it is used as a set. A list's order counts unless it is known not to.
fn parts(expr: &Expr, is_set: bool) -> Vec<(&Expr, bool)> {
    match &expr.kind {
        ExprKind::List(items) => members(items).into_iter().map(|item| (item, is_set)).collect(),
        ExprKind::Binary(Operator::In, member, list) => vec![(member, false), (list, true)],
        ExprKind::Binary(Operator::Where, list, test) => vec![(list, is_set), (test, false)],
        ExprKind::If(parts) => vec![(&parts[0], false), (&parts[1], is_set), (&parts[2], is_set)],
        ExprKind::By(key, cases) => {
            [(&**key, false)].into_iter().chain(cases.iter().map(|case| (&case.value, is_set))).collect()
        }
        ExprKind::Call(head, arguments) => {
            // A list that is given to a member, as in `route.visits(port.hexes)`, stands for any one of its own.
            let is_member = matches!(head.kind, ExprKind::Member(..));
            let over_set = is_member || head.word().is_some_and(|name| OVER_SETS.contains(&name));
            let mut parts = vec![(&**head, is_set)];
            for (place, argument) in arguments.iter().enumerate() {
                match &argument.kind {
                    // This `in` only names the member, and equals keep their order.
                    ExprKind::Binary(Operator::In, name, list) if place == 0 && head.word() == Some("sorted") => {
                        parts.extend([(&**name, false), (&**list, is_set)]);
                    }
                    _ => parts.push((argument, place == 0 && over_set)),
                }
            }
            parts
        }
        _ => expr.children().into_iter().map(|child| (child, false)).collect(),
    }
}

/// Adds the words that a formula uses where the order of a list would count. `auction.lots` is there both as that and
/// as `.lots`.
pub(super) fn note_ordered_words(text: &str, is_set: bool, words: &mut HashSet<String>) {
    fn note(expr: &Expr, is_set: bool, words: &mut HashSet<String>) {
        if let ExprKind::Member(owner, name) = &expr.kind {
            if !is_set {
                words.extend([show(expr), format!(".{}", show(name))]);
            }
            return note(owner, false, words);
        }
        words.extend(expr.word().filter(|_| !is_set).map(String::from));
        parts(expr, is_set).into_iter().for_each(|(part, is_set)| note(part, is_set, words));
    }
    note(&parse(text), is_set, words);
}

/// Adds all the words of a formula.
pub(super) fn note_words(text: &str, words: &mut HashSet<String>) {
    fn note(expr: &Expr, words: &mut HashSet<String>) {
        words.extend(expr.word().map(String::from));
        expr.children().into_iter().for_each(|child| note(child, words));
    }
    note(&parse(text), words);
}

impl Formulas<'_> {
    /// The form that is compared. With `is_set`, the order of the list that it comes to means nothing.
    pub(super) fn meaning(&self, text: &str, is_set: bool) -> String {
        self.form(&self.parsed.get(text), is_set)
    }

    /// The form that is shown.
    pub(super) fn shown(&self, text: &str) -> String {
        let expr = self.parsed.get(text);
        let is_bare_list = matches!(expr.kind, ExprKind::List(_)) && !text.starts_with('(');
        if is_bare_list { text.into() } else { show(self.known_case(&expr)) }
    }

    fn known_case<'e>(&self, expr: &'e Expr) -> &'e Expr {
        let ExprKind::By(key, cases) = &expr.kind else { return expr };
        let known = match key.word() {
            Some("player_count") => Some(self.players.as_str()),
            Some("scenario") => self.scenario.as_deref(),
            _ => None,
        };
        let case = |wanted| cases.iter().find(|case| case.keys.iter().any(|key| key.word() == Some(wanted)));
        known.and_then(|known| case(known).or(case("else"))).map_or(expr, |case| &case.value)
    }

    fn form(&self, expr: &Expr, is_set: bool) -> String {
        let expr = self.known_case(expr);
        let inner =
            || parts(expr, is_set).into_iter().map(|(part, is_set)| self.form(part, is_set)).collect::<Vec<_>>();
        match &expr.kind {
            ExprKind::List(_) => {
                let mut forms = inner();
                if is_set {
                    forms.sort();
                }
                if let [only] = forms.as_slice() { only.clone() } else { format!("({})", forms.join(" ")) }
            }
            ExprKind::By(key, cases) => {
                let each = cases.iter().flat_map(|case| case.keys.iter().map(|key| (key, &case.value)));
                let mut each: Vec<_> =
                    each.map(|(key, value)| format!("{}: {}", show(key), self.form(value, is_set))).collect();
                each.sort();
                format!("by {} ({})", self.form(key, false), each.join(", "))
            }
            ExprKind::Binary(operator, ..) => format!("({})", inner().join(&format!(" {} ", sign(*operator)))),
            ExprKind::Member(..) => inner().join("."),
            ExprKind::Call(..) => format!("call({})", inner().join(", ")),
            ExprKind::If(_) => format!("if({})", inner().join(", ")),
            ExprKind::Not(_) => format!("not {}", inner().concat()),
            _ => show(expr),
        }
    }
}
