//! A formula's text in one form, whatever its brackets and the order of its sets and cases.

use railspec_dsl::{Case, Expr, ExprKind};

use crate::syntax::{members, show, sign};

/// What is known in one variant, and so picks a case at once.
pub(super) struct Formulas {
    pub(super) players: String,
    pub(super) scenario: Option<String>,
}

impl Formulas {
    /// The form that is compared, or else the one that is shown. With `numbers_in_order`, a list of nothing but
    /// numbers is a sequence; otherwise every list of words is a set.
    pub(super) fn words(&self, text: &str, compared: bool, numbers_in_order: bool) -> String {
        let items = railspec_dsl::parse(text, 0).statements.pop().unwrap_or_default().items;
        match items.as_slice() {
            [only] if compared => self.form(only, numbers_in_order),
            [only] => show(self.known_case(only)),
            _ if compared => self.list(&items, numbers_in_order),
            _ => text.into(),
        }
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

    fn list(&self, items: &[Expr], numbers_in_order: bool) -> String {
        let mut forms: Vec<_> = members(items).into_iter().map(|item| self.form(item, false)).collect();
        if !(numbers_in_order && forms.iter().all(|form| form.parse::<i64>().is_ok())) {
            forms.sort();
        }
        if let [only] = forms.as_slice() { only.clone() } else { format!("({})", forms.join(" ")) }
    }

    fn cases(&self, cases: &[Case]) -> String {
        let each = cases.iter().flat_map(|case| case.keys.iter().map(|key| (show(key), self.form(&case.value, false))));
        let mut each: Vec<_> = each.map(|(key, value)| format!("{key}: {value}")).collect();
        each.sort();
        each.join(", ")
    }

    fn form(&self, expr: &Expr, numbers_in_order: bool) -> String {
        let expr = self.known_case(expr);
        let inner = || expr.children().into_iter().map(|child| self.form(child, false)).collect::<Vec<_>>();
        match &expr.kind {
            ExprKind::List(items) => self.list(items, numbers_in_order),
            ExprKind::By(key, cases) => format!("by {} ({})", self.form(key, false), self.cases(cases)),
            ExprKind::Binary(operator, ..) => format!("({})", inner().join(&format!(" {} ", sign(*operator)))),
            ExprKind::Member(..) => inner().join("."),
            ExprKind::Call(..) => format!("call({})", inner().join(", ")),
            ExprKind::If(_) => format!("if({})", inner().join(", ")),
            ExprKind::Not(_) => format!("not {}", inner().concat()),
            _ => show(expr),
        }
    }
}
