//! The market's cells, and the borders between hexes.

use railspec_dsl::{Expr, Span, Statement, Table};
use railspec_engine::model::{Edge, Edit, Id, Kind, MarketCell};
use railspec_engine::{BorderId, Cell, HexId, limits, locate, step_toward};

use super::{Key, Lowering};
use crate::input::syntax::{Name, match_wording, word};
use crate::lower::typing::Typer;
use crate::report::{Code, Diagnostic, suggest};

impl Lowering {
    fn typer(&mut self) -> Typer<'_> {
        Typer::new(self, Vec::new(), String::new())
    }

    /// Each row is a cell of words, or a cell for each word. `-` or a blank cell is a gap.
    pub(super) fn market(&mut self, table: &Table, span: Span) -> Option<Edit> {
        let mut rows = Vec::new();
        for row in &table.rows {
            let mut words: Vec<_> = row.cells.iter().flat_map(|cell| self.market_words(cell)).collect();
            words.truncate(words.iter().rposition(|word| word.text != "-").map_or(0, |last| last + 1));
            if table.rows.len() > limits::MARKET || words.len() > limits::MARKET {
                let help = format!("it can have {} rows and as many columns", limits::MARKET);
                return self.typer().fail(Code::OutOfRange, span, "this market is too large", help);
            }
            rows.push(words);
        }
        let places = rows.iter().map(|row| row.iter().map(|word| word.span).collect());
        self.origins.markets.insert(span, places.collect());
        let mut cell = |word: &Name| if word.text == "-" { Some(None) } else { self.market_cell(word).map(Some) };
        let rows: Vec<Vec<_>> = rows.iter().map(|row| row.iter().map(&mut cell).collect()).collect();
        rows.into_iter().map(|row| row.into_iter().collect()).collect::<Option<_>>().map(Edit::Market)
    }

    /// The words of a table's cell, without their marks. A gap is no expression, so each word is read by itself.
    fn market_words(&mut self, cell: &railspec_dsl::Cell) -> Vec<Name> {
        self.unmark(cell.span);
        let (mut words, mut rest) = (Vec::new(), cell.text.as_str());
        while let Some(word) = rest.split_whitespace().next() {
            let start = cell.span.end - rest.len();
            let span = Span { start, end: start + word.len(), ..cell.span };
            let price = word.strip_suffix('?').unwrap_or(word);
            let mark = railspec_dsl::mark_length(&rest[price.len()..]);
            self.assumed.extend(mark.map(|_| span));
            words.push(Name::new(price, span));
            rest = rest[price.len() + mark.unwrap_or(0)..].trim_start();
        }
        words.extend(words.is_empty().then(|| Name::new("-", cell.span)));
        words
    }

    /// `100p`: a price, and perhaps a zone.
    fn market_cell(&mut self, cell: &Name) -> Option<MarketCell> {
        let text = cell.text.trim_start_matches(['$', '£', '€', '¥']);
        let (price, zone) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        if price.is_empty() || zone.starts_with(|c: char| !c.is_alphabetic()) {
            let help = "write a price and then its zone, if any, as in `100p`, with no comma inside it; `-` is a gap";
            return self.typer().fail(
                Code::Malformed,
                cell.span,
                format!("`{}` is not a market cell", cell.text),
                help,
            );
        }
        let zone = if zone.is_empty() { None } else { Some(self.typer().scalar(&word(zone, cell.span))?) };
        Some(MarketCell { price: self.typer().money(&word(price, cell.span))?, zone })
    }

    /// `cell row 5 column 1 40o`
    pub(super) fn cell(&mut self, statement: &Statement) -> Option<(Key, Edit)> {
        let parts = match_wording("cell row ROW column COLUMN CELL", &statement.items);
        let Some((row, column, cell)) = parts.and_then(|parts| Some((parts[0], parts[1], Name::of(parts[2])?))) else {
            let help = "for example `cell row 5 column 1 40y`, counted from 1 at the top left";
            return self.typer().fail(
                Code::Malformed,
                statement.span,
                "this does not say which cell becomes what",
                help,
            );
        };
        // Which market it is in depends on the variant, so a check holds it to that.
        let row = self.typer().number_within(row, 1, limits::MARKET)? - 1;
        let column = self.typer().number_within(column, 1, limits::MARKET)? - 1;
        let at = Cell { row: row as u8, column: column as u8 };
        Some((Key::Cell(at), Edit::Cell(at, self.market_cell(&cell)?)))
    }

    /// `hill A1 s se`, or `none A1 s` to take a border away.
    pub(super) fn edges(&mut self, statement: &Statement) -> Option<Vec<(Key, Span, Edit)>> {
        let name = Name::of(statement.items.first()?)?;
        let border = self.names.find(Kind::Border, &name.text).map(BorderId::at);
        if border.is_none() && name.text != "none" {
            let help = suggest(&name.text, self.names.of(Kind::Border).chain(["area", "letters"]), "words for a map");
            self.report(Diagnostic::new(
                Code::UnknownStatement,
                name.span,
                format!("`{}` is neither a hex nor a kind of border", name.text),
                help,
            ));
            return None;
        }
        let (Some((hex, sides)), None) = (statement.rest().split_first(), &statement.block) else {
            let help = format!("for example `{} A1 sw se`", name.text);
            return self.typer().fail(Code::Malformed, statement.span, "a border needs a hex and its sides", help);
        };
        let (orientation, letters) = (self.title.settings.orientation, self.title.settings.letters);
        let id: HexId = self.typer().scalar(hex)?;
        let place = locate(hex.word()?, orientation, letters)?;
        let spans = sides.iter().map(|side: &Expr| side.span).chain(std::iter::repeat(statement.span));
        let edge = |(side, span): (u8, Span)| {
            let beyond = step_toward(place, side.into(), orientation);
            (Key::Edge(place.min(beyond), place.max(beyond)), span, Edit::Edge(Edge { hex: id, side, border }))
        };
        Some(self.typer().sides(sides, Some(orientation), statement.span)?.into_iter().zip(spans).map(edge).collect())
    }
}
