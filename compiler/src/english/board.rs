//! What is printed on a hex or a tile.

use railspec_dsl::{Expr, ExprKind, Statement};

use super::English;
use crate::input::syntax::{members, show, text_of};
use crate::report::list;

/// A side by the compass, or that of a tile by its number.
pub(crate) fn side(written: &str) -> String {
    let point = |letter| match letter {
        'n' => Some("north"),
        's' => Some("south"),
        'e' => Some("east"),
        'w' => Some("west"),
        _ => None,
    };
    match written.chars().map(point).collect::<Option<Vec<_>>>() {
        Some(points) => format!("the {}", points.join("-")),
        None if written == "all" => "all sides".into(),
        None => format!("side {written}"),
    }
}

pub(super) fn sides(items: &[Expr]) -> String {
    list(&members(items).into_iter().map(|item| side(&show(item))).collect::<Vec<_>>(), "and")
}

impl English<'_> {
    pub(super) fn layout(&self, parts: &[Statement]) -> String {
        parts.iter().map(|part| self.layout_part(part)).collect::<Vec<_>>().join("; ")
    }

    fn layout_part(&self, part: &Statement) -> String {
        let at = |items: &[Expr]| if items.is_empty() { String::new() } else { format!(" at {}", sides(items)) };
        match (part.keyword().unwrap_or_default(), part.rest()) {
            ("track", ends) => format!("track between {}", sides(ends)),
            ("junction", ends) => format!("a junction of {}", sides(ends)),
            ("stub", ends) => format!("a stub{}", at(ends)),
            ("link", [a, b]) => format!("track between stops {} and {}", show(a), show(b)),
            ("gauge", [gauge, ends @ ..]) => format!("{} gauge{}", show(gauge), at(ends)),
            ("lanes", [count, ends @ ..]) => format!("{} lanes{}", show(count), at(ends)),
            ("terminal", ends) => format!("routes that enter{} end here", at(ends)),
            ("offboard", rest) => self.stop("an off-board area", rest),
            (kind, rest) => self.stop(&format!("a {kind}"), rest),
        }
    }

    fn stop(&self, kind: &str, mut rest: &[Expr]) -> String {
        let mut words = kind.to_owned();
        while let [first, after @ ..] = rest {
            let (part, used) = match (first.word(), &first.kind, after) {
                (Some("for"), _, [train, value, ..]) => (format!(", {} for {}", show(value), self.value(train)), 2),
                (Some("slots"), _, [count, ..]) => (format!(", with {} slots", show(count)), 1),
                (Some("to"), _, ends) => (format!(", with track to {}", sides(ends)), ends.len()),
                (_, ExprKind::Cases(cases), _) => (format!(" worth {}", self.cases(cases, "from")), 0),
                _ if text_of(first).is_some() => (format!(" {}", self.value(first)), 0),
                _ => (format!(" worth {}", show(first)), 0),
            };
            words += &part;
            rest = &after[used..];
        }
        words
    }

    /// `water mountain 80`
    pub(super) fn terrain(&self, items: &[Expr]) -> String {
        match items {
            [kinds @ .., cost] if !kinds.is_empty() => format!("{}, costing {}", self.values(kinds, "and"), show(cost)),
            _ => format!("a cost of {}", self.values(items, "and")),
        }
    }

    /// `river sw w stops_with w`
    pub(super) fn barrier(&self, items: &[Expr]) -> String {
        let Some((barrier, rest)) = items.split_first() else { return String::new() };
        let mut parts = rest.split(|item| item.word() == Some("stops_with"));
        let bank = format!("{}, with {} on one bank", self.value(barrier), sides(parts.next().unwrap_or_default()));
        bank + &parts.next().map_or(String::new(), |ends| format!(", and its stops with {}", sides(ends)))
    }
}
