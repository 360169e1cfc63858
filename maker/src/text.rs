//! Writing `.rail` text: names, values that may be assumed, and tables.

use std::collections::HashSet;
use std::fmt::Display;

use railspec_dsl::{is_word, quote};
use railspec_engine::limits;

use super::json::Node;

/// The nearest that the language has to a name: `D/E` is `D-E`, and `3+` is `3plus`.
pub(super) fn word(name: &str) -> String {
    let is_free = |id: &str| is_word(id) && !["none", "yes", "no", "unlimited", "it"].contains(&id);
    let spelt = |part: &str| part.strip_suffix('+').map_or(part.into(), |stem| format!("{stem}plus"));
    let spelt = name.split('/').map(spelt).collect::<Vec<_>>().join("-");
    let parts: Vec<_> = spelt.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty()).collect();
    [name.into(), spelt.clone(), parts.join("_")].into_iter().find(|id| is_free(id)).unwrap_or(parts.join("_") + "_")
}

/// The ids of one kind.
#[derive(Default)]
pub(super) struct Ids(HashSet<String>);

impl Ids {
    /// An id for a name, unlike any so far.
    pub(super) fn give(&mut self, name: &str) -> String {
        let stem = word(name);
        let mut ids = std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}_{number}")));
        ids.find(|id| self.0.insert(id.clone())).unwrap_or_default()
    }
}

/// The whole numbers in a text: 20 and 40 in `20/40`, and 1100 in `$1,100`.
pub(super) fn numbers_in(text: &str) -> Vec<i64> {
    let mut numbers = Vec::new();
    for run in text.split(|c: char| !c.is_ascii_digit() && c != ',') {
        let is_grouped = run.split(',').skip(1).all(|group| group.len() == 3);
        let run = if is_grouped { run.replace(',', "") } else { run.into() };
        numbers.extend(run.split(',').filter_map(|digits| digits.parse::<i64>().ok()));
    }
    numbers.retain(|&number| number <= limits::NUMBER);
    numbers
}

/// A value as it is written, with the reason for it if the file does not give it. Empty, it is the default.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Figure {
    pub(super) text: String,
    pub(super) why: Option<String>,
}

impl Figure {
    pub(super) fn given(text: impl Display) -> Figure {
        Figure { text: text.to_string(), why: None }
    }

    pub(super) fn assumed(text: impl Display, why: impl Into<String>) -> Figure {
        Figure { text: text.to_string(), why: Some(why.into()) }
    }

    /// A number, `∞`, a price such as `$70`, or else the first number of a text or list.
    pub(super) fn read(node: Node) -> Option<Figure> {
        if let Some(number) = node.number() {
            return Some(Figure::given(number));
        }
        let shown = node.value.as_str().map_or(node.value.to_string(), |text| text.trim().into());
        let is_sign = |c: char| c.is_ascii_digit() || c == ',' || "$£€¥ ".contains(c);
        let figure = match numbers_in(&shown)[..] {
            _ if shown == "∞" => Figure::given("unlimited"),
            [number] if shown.chars().all(is_sign) => Figure::given(number),
            [first, ..] if !node.value.is_object() => Figure::assumed(first, format!("the file has {shown}")),
            _ => return None,
        };
        node.take();
        Some(figure)
    }

    /// Free text for a cell.
    pub(super) fn prose(text: &str) -> Figure {
        let is_plain = text != "none" && text.chars().all(|c| c.is_alphanumeric() || " &.,;:'’-+/$%*()_[]".contains(c));
        Figure::given(if is_plain { text.into() } else { quote(text) })
    }

    /// `bank 2000 assumed "why"`, or nothing for a default.
    pub(super) fn field(&self, name: &str) -> Option<String> {
        (!self.text.is_empty()).then(|| marked(format!("{name} {}", self.text), self.why.as_deref()))
    }
}

pub(super) fn marked(statement: String, why: Option<&str>) -> String {
    why.map_or(statement.clone(), |why| format!("{statement} assumed {}", quote(why)))
}

pub(super) type Row = Vec<(&'static str, Figure)>;

/// A table, without the columns that are blank. An assumed value gets a `?`, and the reasons follow in comments.
pub(super) fn table(heading: &str, rows: &[Row]) -> String {
    let Some(first) = rows.first() else { return String::new() };
    let columns: Vec<_> = (0..first.len()).filter(|&at| rows.iter().any(|row| !row[at].1.text.is_empty())).collect();
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let mut text = format!("{heading}\n{}", line(columns.iter().map(|&at| first[at].0.into()).collect()));
    // Each reason in each column, with the ids of its rows.
    let mut reasons: Vec<(usize, &str, Vec<&str>)> = Vec::new();
    for row in rows {
        let mut cells = Vec::new();
        for (at, Figure { text, why }) in columns.iter().map(|&at| (at, &row[at].1)) {
            let why = why.as_deref().filter(|_| !text.is_empty());
            cells.push(format!("{text}{}", why.map_or("", |_| "?")));
            match reasons.iter_mut().find(|known| (known.0, Some(known.1)) == (at, why)) {
                Some((.., ids)) => ids.push(&row[0].1.text),
                None => reasons.extend(why.map(|why| (at, why, vec![row[0].1.text.as_str()]))),
            }
        }
        text += &line(cells);
    }
    reasons.sort_by_key(|&(at, ..)| at);
    let reason = |(at, why, ids): &(usize, &str, Vec<&str>)| {
        comment(&format!("`{}` is assumed for {}: {why}.", first[*at].0, ids.join(", ")))
    };
    text + &reasons.iter().map(reason).collect::<String>()
}

/// `head { a; b }`, on several lines if it is long.
pub(super) fn block(head: &str, statements: &[String]) -> String {
    let line = format!("{head} {{ {} }}\n", statements.join("; "));
    match statements {
        [] => format!("{head}\n"),
        _ if line.len() <= 120 && line.lines().count() == 1 => line,
        _ => format!("{head} {{\n{}\n}}\n", statements.iter().map(|it| it.trim_end()).collect::<Vec<_>>().join("\n")),
    }
}

/// The parts, joined by spaces into lines of about the width of a page.
pub(super) fn wrapped<'t>(parts: impl IntoIterator<Item = &'t str>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for part in parts {
        match lines.last_mut().filter(|line| line.len() + part.len() < 108) {
            Some(line) => *line += &format!(" {part}"),
            None => lines.push(part.into()),
        }
    }
    lines
}

/// A comment. Its later lines are indented.
pub(super) fn comment(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    format!("# {}\n", wrapped(words).join("\n#   "))
}
