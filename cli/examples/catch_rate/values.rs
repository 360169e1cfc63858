//! The values that a title's text holds, each with the stretches of text around it that an edit may take out.

use railspec_dsl::{Expr, ExprKind, Span, Statement, Table};
use railspec_engine::model::{Color, Kind, Orientation, Title};

/// The parts of a title, by the words that start their statements. Any other statement is among the rules.
pub(crate) const SECTIONS: [(&str, &[&str]); 10] = [
    ("trains", &["train", "trains"]),
    ("phases", &["phase", "phases"]),
    ("privates", &["private", "privates"]),
    ("companies", &["company", "companies"]),
    ("cash", &["players", "bank"]),
    ("market", &["market", "cell"]),
    ("tiles", &["tile", "tiles"]),
    ("map", &["map", "hex", "hexes"]),
    ("scenarios", &["scenario", "scenarios"]),
    ("rules", &[]),
];

const RULES: usize = SECTIONS.len() - 1;

/// Statements that hold no value of the game: its tests, and its prose.
const SKIPPED: [&str; 9] =
    ["example", "claim", "erratum", "railspec", "waive", "text", "designer", "say", "recorded_as"];

/// The kinds of row whose names are values.
const NAMED: [Kind; 8] =
    [Kind::Hex, Kind::Company, Kind::Private, Kind::Train, Kind::Phase, Kind::Tile, Kind::Terrain, Kind::Size];

pub(crate) struct Value {
    pub(crate) span: Span,
    pub(crate) section: usize,
    pub(crate) sort: Sort,
    /// What goes if it is dropped alone: its cell, or its place in a list.
    pub(crate) cell: Option<Span>,
    /// What goes with its row or line.
    pub(crate) row: Option<Span>,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Sort {
    /// Digits, perhaps with a zone or a per cent sign after them.
    Number,
    /// It can change places with another of the same class.
    Name(String),
    /// A side of a hex, and all the sides of its stop or track.
    Side(Vec<Span>),
    /// A comparison, a sign, `and` or `or`.
    Operator,
    /// A setting or a field that has no other value in it, such as `once`. It can only be left out.
    Line,
}

pub(crate) struct Finder<'t> {
    pub(crate) title: &'t Title,
    pub(crate) values: Vec<Value>,
}

/// Where in the text the finder is.
#[derive(Clone, Copy)]
struct Within<'a> {
    section: usize,
    row: Option<Span>,
    column: Option<&'a str>,
}

fn section_of(word: &str) -> Option<usize> {
    SECTIONS.iter().position(|(_, words)| words.contains(&word))
}

fn is_digits(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

impl Finder<'_> {
    /// A statement of a file, an `option`, a `when` or the `title`.
    pub(crate) fn outer(&mut self, statement: &Statement) {
        let word = |place: usize| match &statement.items.get(place)?.kind {
            ExprKind::Member(owner, _) => owner.word(),
            _ => statement.items[place].word(),
        };
        match word(0).unwrap_or_default() {
            "title" | "option" | "when" => statement.body().iter().for_each(|inner| self.outer(inner)),
            "remove" | "replace" => self.statement(statement, word(1).and_then(section_of).unwrap_or(RULES), false),
            first => self.statement(statement, section_of(first).unwrap_or(RULES), false),
        }
    }

    fn statement(&mut self, statement: &Statement, section: usize, is_inner: bool) {
        let keyword = statement.keyword().unwrap_or_default();
        if SKIPPED.contains(&keyword) {
            return;
        }
        let whole = statement.block.as_ref().map_or(statement.span, |block| statement.span.to(block.span));
        let within = Within { section, row: is_inner.then_some(whole), column: None };
        let turn_from = match keyword {
            "track" | "stub" | "junction" | "barrier" => Some(0),
            _ if self.title.borders.find(keyword).is_some() => Some(0),
            _ => statement.items.iter().position(|item| item.word() == Some("to")),
        };
        let compass = self.title.settings.orientation.sides();
        let is_side = |item: &&Expr| item.word().is_some_and(|word| compass.contains(&word) || is_digits(word));
        let on_board = matches!(SECTIONS[section].0, "map" | "tiles");
        let turning = statement.items.iter().skip(turn_from.filter(|_| on_board).unwrap_or(usize::MAX));
        let sides: Vec<_> = turning.filter(is_side).map(|item| item.span).collect();
        let known = self.values.len();
        for (place, item) in statement.items.iter().enumerate() {
            let is_listed = |other: Option<&Expr>| {
                other.and_then(|it| self.class(it)).is_some_and(|it| Some(it) == self.class(item))
            };
            let in_list = is_listed(statement.items.get(place + 1)) || is_listed(statement.items[..place].last());
            match item.kind {
                _ if sides.contains(&item.span) => {
                    self.push(item.span, Sort::Side(sides.clone()), (sides.len() > 2).then_some(item.span), within)
                }
                // Outside the map, quoted words after a name are a caption or a message.
                ExprKind::Text(_) if !on_board => {}
                _ => self.expr(item, in_list.then_some(item.span), within),
            }
        }
        if is_inner && statement.block.is_none() && self.values.len() == known {
            self.push(whole, Sort::Line, Some(whole), within);
        }
        statement.body().iter().for_each(|inner| self.statement(inner, section, true));
        match &statement.table {
            Some(table) if keyword == "market" => self.market(table, section),
            Some(table) => self.table(table, section),
            None => {}
        }
    }

    fn table(&mut self, table: &Table, section: usize) {
        let Some((head, rows)) = table.rows.split_first() else { return };
        for row in rows {
            // A row's span leaves out its first bar.
            let line = Span { start: row.span.start - usize::from(table.has_bars), ..row.span };
            for (cell, heading) in row.cells.iter().zip(&head.cells).filter(|(cell, _)| !cell.text.is_empty()) {
                let within = Within { section, row: Some(line), column: Some(&heading.text) };
                match &cell.items {
                    _ if matches!(heading.text.as_str(), "note" | "recorded_as" | "text") => {}
                    Ok(items) if heading.text != "name" => {
                        items.iter().for_each(|item| self.expr(item, Some(item.span), within))
                    }
                    _ => self.push(cell.span, Sort::Name("name".into()), Some(cell.span), within),
                }
            }
        }
    }

    fn market(&mut self, table: &Table, section: usize) {
        for (row, cell) in table.rows.iter().flat_map(|row| row.cells.iter().map(move |cell| (row, cell))) {
            let line = Span { start: row.span.start - usize::from(table.has_bars), ..row.span };
            let mut start = cell.span.start;
            for word in cell.text.split(' ') {
                let span = Span { start, end: start + word.len(), ..cell.span };
                if word.starts_with(|first: char| first.is_ascii_digit()) {
                    self.push(span, Sort::Number, Some(span), Within { section, row: Some(line), column: None });
                }
                start = span.end + 1;
            }
        }
    }

    /// What kind of thing a word names, if it names one.
    fn class(&self, expr: &Expr) -> Option<&'static str> {
        let word = expr.word()?;
        let row = NAMED.into_iter().find(|&kind| self.title.entries(kind).any(|entry| entry.id == word));
        row.map(Kind::word).or(Color::ALL.iter().any(|color| color.word() == word).then_some("colour"))
    }

    fn expr(&mut self, expr: &Expr, cell: Option<Span>, within: Within) {
        let class = match (&expr.kind, within.column) {
            (ExprKind::Percent(_), _) => return self.push(expr.span, Sort::Number, cell, within),
            (ExprKind::Word(word), _) if is_digits(word) => return self.push(expr.span, Sort::Number, cell, within),
            (ExprKind::Word(_) | ExprKind::Color(_), Some(column)) => Some(column),
            (ExprKind::Word(_), None) => self.class(expr),
            (ExprKind::Text(_), _) => Some("name"),
            (ExprKind::Member(owner, _), _) => return self.expr(owner, None, within),
            (ExprKind::Call(_, arguments), _) => return arguments.iter().for_each(|it| self.expr(it, None, within)),
            (ExprKind::List(items), _) => {
                return items.iter().for_each(|item| self.expr(item, (items.len() > 1).then_some(item.span), within));
            }
            (ExprKind::Binary(_, left, right), _) => {
                self.push(
                    Span { start: left.span.end, end: right.span.start, ..expr.span },
                    Sort::Operator,
                    None,
                    within,
                );
                return [left, right].into_iter().for_each(|side| self.expr(side, None, within));
            }
            _ => return expr.children().into_iter().for_each(|child| self.expr(child, None, within)),
        };
        class.into_iter().for_each(|class| self.push(expr.span, Sort::Name(class.into()), cell, within));
    }

    fn push(&mut self, span: Span, sort: Sort, cell: Option<Span>, Within { section, row, .. }: Within) {
        self.values.push(Value { span, section, sort, cell, row });
    }
}

/// The side that is some steps clockwise from this one.
pub(crate) fn turned(side: &str, steps: usize, orientation: Orientation) -> String {
    let compass = orientation.sides();
    match compass.iter().position(|&known| known == side) {
        Some(place) => compass[(place + steps) % 6].into(),
        None => side.parse().map_or(side.into(), |number: usize| ((number + steps) % 6).to_string()),
    }
}
