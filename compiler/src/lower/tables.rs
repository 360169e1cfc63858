//! Tables, which are shorthand for one block to a row.

use std::borrow::Cow;

use foldhash::HashMap;
use railspec_dsl::{Case, Cell, Expr, ExprKind, Row, Statement, Table};
use railspec_engine::model::Kind;

use super::draft::{Entry, Form, WrittenValue};
use super::gather::Gatherer;
use crate::input::syntax::{Name, is_comma, show};
use crate::report::{Code, Diagnostic, suggest};

const MAX_COLUMNS: usize = 200;

/// `Train Limit` heads the column `train_limit`.
fn heading(cell: &Cell) -> Name {
    let words: Vec<_> = cell
        .text
        .trim_matches('*')
        .split(|c: char| c.is_whitespace() || c == '-')
        .filter(|word| !word.is_empty())
        .collect();
    Name::new(words.join("_").to_lowercase(), cell.span)
}

fn is_note(heading: &Name) -> bool {
    matches!(heading.text.as_str(), "note" | "notes")
}

/// What the columns of a two-way table are the cases of.
fn column_key(heading: &Statement) -> Option<&Expr> {
    let [Expr { kind: ExprKind::By(key, cases), .. }] = heading.rest() else { return None };
    cases.is_empty().then_some(key)
}

fn filled(row: &Row) -> impl Iterator<Item = &Cell> {
    row.cells.iter().filter(|cell| !cell.text.is_empty())
}

/// The column that says which row each is, if this row is a heading that has one.
fn id_column(kind: Kind, head: &Row) -> Option<usize> {
    let first = heading(head.cells.first()?).text;
    let is_player_count = kind == Kind::Players && first == "count";
    let names_rows = is_player_count || ["name", "number", kind.word(), kind.plural()].contains(&first.as_str());
    head.cells.iter().position(|cell| heading(cell).text == "id").or(names_rows.then_some(0))
}

impl Gatherer<'_> {
    /// A table without the lines that a spreadsheet has over it, such as its title. Each has one cell, that `is_caption`
    /// accepts, and after them comes a row of several that `is_first` accepts.
    fn without_captions<'t>(
        &mut self,
        table: &'t Table,
        is_caption: impl Fn(&Cell) -> bool,
        is_first: impl Fn(&Row) -> bool,
    ) -> Cow<'t, Table> {
        let count =
            table.rows.iter().take_while(|row| filled(row).count() == 1 && filled(row).all(&is_caption)).count();
        let (captions, rows) = table.rows.split_at(count);
        if captions.is_empty() || !rows.first().is_some_and(|row| filled(row).count() > 1 && is_first(row)) {
            return Cow::Borrowed(table);
        }
        captions.iter().for_each(|caption| self.push(Entry::Note(caption.span)));
        Cow::Owned(Table { rows: rows.to_vec(), has_bars: table.has_bars })
    }

    pub(super) fn market(&mut self, table: &Table, statement: &Statement) {
        let is_prose =
            |word: &str| word.chars().count() > 1 && word.chars().all(char::is_alphabetic) && word != "assumed";
        let table = self.without_captions(table, |cell| cell.text.split_whitespace().any(is_prose), |_| true);
        self.push(Entry::Market(table.into_owned(), statement.span));
    }

    pub(super) fn table(&mut self, kind: Kind, table: &Table) {
        let table = &*self.without_captions(table, |_| true, |row| id_column(kind, row).is_some());
        let Some(head) = table.rows.first() else { return };
        if id_column(kind, head).is_none()
            && let Some(at) = table.rows.iter().position(|row| heading(&row.cells[0]).text == "id")
        {
            let problem =
                Diagnostic::new(Code::Malformed, head.span, "this row stands above the heading", "take it out");
            self.diagnostics.push(problem.against("this row", table.rows[at].span, "the heading"));
            return self.table(kind, &Table { rows: table.rows[at..].to_vec(), has_bars: table.has_bars });
        }
        if let Some(extra) = filled(head).nth(MAX_COLUMNS) {
            self.push(Entry::Unreadable(kind));
            let help = format!("it can have {MAX_COLUMNS}");
            return self.diagnostics.push(Diagnostic::new(
                Code::OutOfRange,
                extra.span,
                "this table has too many columns",
                help,
            ));
        }
        let headings: Vec<_> = head.cells.iter().map(heading).collect();
        if id_column(kind, head).is_none() {
            let help = "the first row heads the columns, and the first column is `id`";
            self.malformed(
                head.cells[0].span,
                format!("this table does not say which {} each row is", kind.word()),
                help,
            );
        }
        let id_column = id_column(kind, head).unwrap_or(0);
        let rows = self.named_rows(kind, table, id_column);
        let fields = headings.iter().enumerate().filter(|&(column, it)| column != id_column && !is_note(it));
        for (column, field) in fields.filter(|(_, heading)| !heading.text.is_empty()) {
            if let Some(first) = headings[..column].iter().find(|earlier| earlier.text == field.text) {
                self.diagnostics.push(Diagnostic::duplicate(&format!("`{}`", field.text), field.span, first.span));
            } else if let Some(name) = rows.iter().find_map(|(names, _)| names.first()) {
                self.push(Entry::Heading { row: (kind, name.clone()), field: field.clone() });
            }
        }
        let is_first = |column: usize| headings[..column].iter().all(|it| it.text != headings[column].text);
        for (names, row) in rows {
            let cells = headings.iter().zip(&row.cells).enumerate().filter(|&(column, (heading, _))| {
                column != id_column && !is_note(heading) && (is_first(column) || heading.text.is_empty())
            });
            for (_, (heading, cell)) in cells.filter(|(_, (_, cell))| !cell.text.is_empty()) {
                for name in &names {
                    self.push(Entry::Set {
                        row: Some((kind, name.clone())),
                        field: heading.clone(),
                        value: WrittenValue::cell(cell),
                    });
                }
            }
        }
    }

    /// Declares what the rows under the heading name, and gives those rows that can be read.
    fn named_rows<'t>(&mut self, kind: Kind, table: &'t Table, id_column: usize) -> Vec<(Vec<Name>, &'t Row)> {
        let width = table.rows[0].cells.len();
        let mut seen = HashMap::default();
        let mut rows = Vec::new();
        for row in &table.rows[1..] {
            let cells = table.rows[0].cells.iter().zip(&row.cells);
            cells.filter(|(head, _)| is_note(&heading(head))).for_each(|(_, cell)| self.push(Entry::Note(cell.span)));
            let Some(Ok(items)) = row.cells.get(id_column).filter(|cell| !cell.text.is_empty()).map(|cell| &cell.items)
            else {
                self.malformed(
                    row.span,
                    "this row has no id",
                    "an id is one word; a blank cell never means \"as above\"",
                );
                self.push(Entry::Unreadable(kind));
                continue;
            };
            if items.len() > 1 && heading(&table.rows[0].cells[id_column]).text == "name" {
                let help = "add an `id` column with a short name of one word, which formulas and moves will use";
                self.malformed(row.cells[id_column].span, "a name of several words cannot be an id", help);
                self.push(Entry::Unreadable(kind));
                continue;
            }
            let mut names = self.names(items);
            names.retain(|name| match seen.insert(name.text.clone(), name.span) {
                Some(first) => {
                    self.diagnostics.push(Diagnostic::duplicate(
                        &format!("{} `{}`", kind.word(), name.text),
                        name.span,
                        first,
                    ));
                    false
                }
                None => true,
            });
            // A spreadsheet leaves out blank cells at the end of a row. With bars, a short row has lost one somewhere.
            let fits = row.cells.iter().skip(width).all(|cell| cell.text.is_empty())
                && (row.cells.len() >= width || !table.has_bars);
            if !fits {
                let message = format!("this row has {} cells, and the heading has {width}", row.cells.len());
                self.malformed(row.span, message, "give every column a cell, blank if it has the default");
            }
            for name in &names {
                self.push(Entry::Declare { kind, name: name.clone(), form: Form::Table });
                if !fits {
                    self.push(Entry::Doubt { row: Some((kind, name.clone())) });
                }
            }
            rows.extend(fits.then_some((names, row)));
        }
        rows
    }

    /// `trains.count by scenario`, with a column for each case.
    pub(super) fn two_way_table(&mut self, owner: &Expr, field: &Expr, statement: &Statement, table: &Table) {
        let Some(kind) = owner.word().and_then(|word| self.kind(word)) else {
            let help = suggest(&show(owner), self.family.kinds().map(|kind| kind.plural()), "tables");
            return self.diagnostics.push(Diagnostic::new(
                Code::UnknownStatement,
                owner.span,
                format!("there is no table of `{}`", show(owner)),
                help,
            ));
        };
        let table = &*self.without_captions(table, |_| true, |row| id_column(kind, row).is_some());
        let (Some(key), Some(head), Some(field)) = (column_key(statement), table.rows.first(), Name::of(field)) else {
            if statement.broken {
                return;
            }
            return self.malformed(
                statement.span,
                "a table of one field must say what its columns are",
                "for example `trains.count by player_count`",
            );
        };
        for (names, row) in self.named_rows(kind, table, 0) {
            let filled = head
                .cells
                .iter()
                .zip(&row.cells)
                .skip(1)
                .filter(|(head, cell)| !cell.text.is_empty() && !is_note(&heading(head)));
            let cases: Vec<_> = filled.map(|(head, cell)| self.case(head, cell)).collect();
            let cases: Option<Vec<_>> = cases.into_iter().collect();
            // A blank row keeps what the field has.
            if cases.as_ref().is_some_and(Vec::is_empty) {
                continue;
            }
            let broken = cases.is_none();
            let value = WrittenValue {
                broken,
                ..WrittenValue::one(Expr {
                    kind: ExprKind::By(key.clone().into(), cases.unwrap_or_default()),
                    span: row.span,
                })
            };
            for name in names {
                self.push(Entry::Set { row: Some((kind, name)), field: field.clone(), value: value.clone() });
            }
        }
    }

    fn case(&mut self, head: &Cell, cell: &Cell) -> Option<Case> {
        let otherwise = (head.text == "else").then(|| vec![Name::new("else", head.span).expr()]);
        match (otherwise.or(head.items.clone().ok()), cell.items.as_deref()) {
            (Some(keys), Ok([value])) if !keys.is_empty() => {
                return Some(Case {
                    keys: keys.into_iter().filter(|key| !is_comma(key)).collect(),
                    value: value.clone(),
                });
            }
            (Some(keys), _) if !keys.is_empty() => {
                self.malformed(cell.span, "this cell must hold one value", "put a list in brackets")
            }
            _ => self.malformed(
                head.span,
                "this heading must name its cases",
                "write the values that the column is for, or `else`",
            ),
        }
        None
    }
}
