//! What kind of place a cursor is at, from the syntax alone, so that it can be told in a file that is half typed.

use std::ops::Range;

use railspec_dsl::{Expr, ExprKind, Span, Statement, Table};
use railspec_engine::model::Kind;

use crate::lower::kind_named;

/// Stands in for the word that is being typed, so that the statement around it can be read.
const STAND_IN: &str = "zzz";

/// What a block holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Block {
    Statements,
    /// The fields of a row, or the settings.
    Fields(Option<Kind>),
    Map,
    Effects,
    Script,
    Given,
    Holdings,
}

pub(super) enum Slot {
    /// The first word of a statement.
    Start,
    /// A later word, with the words before it. What is not a plain word is empty there.
    After(Vec<String>),
    /// The heading of a column.
    Heading,
    /// The word after a dot, with the word before it.
    Member(String),
}

pub(super) struct Spot {
    pub(super) block: Block,
    pub(super) position: Slot,
    /// Whether it is within a formula or a list, and not one of the statement's own items.
    pub(super) is_nested: bool,
    pub(super) word: String,
    pub(super) range: Range<usize>,
    /// The players of the example that it is in.
    pub(super) players: Vec<String>,
}

fn holds(span: Span, offset: usize) -> bool {
    (span.start..=span.end).contains(&offset)
}

impl Spot {
    pub(super) fn of_word_at(text: &str, offset: usize) -> Option<Spot> {
        within(&railspec_dsl::parse(text, 0).statements, Block::Statements, offset)
    }

    /// Its range is what has been typed of the word so far. There is none in a comment or a text.
    pub(super) fn to_write_at(text: &str, offset: usize) -> Option<Spot> {
        let (before, after) = text.split_at_checked(offset)?;
        let spot = Spot::of_word_at(&format!("{before}{STAND_IN}{after}"), offset + 1)?;
        Some(Spot { range: spot.range.start.min(offset)..offset, ..spot })
    }

    fn new(block: Block, position: Slot, word: &str, span: Span) -> Spot {
        Spot { block, position, is_nested: false, word: word.into(), range: span.start..span.end, players: Vec::new() }
    }
}

fn within(statements: &[Statement], block: Block, offset: usize) -> Option<Spot> {
    let statement = statements.iter().rfind(|statement| statement.span.start <= offset)?;
    if holds(statement.span, offset) {
        return among(&statement.items, Vec::new(), block, offset);
    } else if let Some(table) = &statement.table {
        return in_table(statement, table, offset);
    }
    let mut spot = within(statement.body(), inner(statement, block), offset)?;
    let players =
        statement.body().iter().filter(|it| it.keyword() == Some("players") && spot.block != Block::Statements);
    spot.players.extend(players.flat_map(Statement::rest).filter_map(Expr::word).map(String::from).collect::<Vec<_>>());
    Some(spot)
}

/// What the block of a statement holds.
fn inner(statement: &Statement, outer: Block) -> Block {
    let keyword = statement.keyword().unwrap_or_default();
    let replaced = statement.rest().first().and_then(Expr::word).filter(|_| keyword == "replace");
    match (outer, keyword) {
        (Block::Statements | Block::Fields(Some(Kind::Option)), _) => match keyword {
            "title" | "rules" => Block::Fields(None),
            _ if replaced.unwrap_or(keyword) == "map" => Block::Map,
            _ if replaced.unwrap_or(keyword) == "procedure" => Block::Effects,
            "pattern" => Block::Fields(Some(Kind::Action)),
            "example" | "claim" | "erratum" => Block::Script,
            _ => kind_named(replaced.unwrap_or(keyword)).map_or(Block::Statements, |kind| Block::Fields(Some(kind))),
        },
        (Block::Fields(_), "power") => Block::Fields(Some(Kind::Action)),
        (Block::Fields(_) | Block::Effects, _) => Block::Effects,
        (Block::Map, _) => Block::Fields(Some(Kind::Hex)),
        (Block::Script, "given") => Block::Given,
        (Block::Script, _) => Block::Script,
        (Block::Given | Block::Holdings, _) => Block::Holdings,
    }
}

/// `before` has the words that the items follow.
fn among(items: &[Expr], mut before: Vec<String>, block: Block, offset: usize) -> Option<Spot> {
    let at = items.iter().rposition(|item| holds(item.span, offset) && !matches!(item.kind, ExprKind::Comma))?;
    before.extend(items[..at].iter().map(|item| item.word().unwrap_or_default().into()));
    let (mut expr, mut owner) = (&items[at], None);
    while let Some(child) = expr.children().into_iter().rfind(|child| holds(child.span, offset)) {
        owner = match &expr.kind {
            ExprKind::Member(owner, member) if std::ptr::eq(&**member, child) => Some(owner.word().unwrap_or_default()),
            _ => None,
        };
        expr = child;
    }
    let is_nested = !std::ptr::eq(expr, &items[at]);
    let position = match owner {
        Some(owner) => Slot::Member(owner.into()),
        None if before.is_empty() && !is_nested => Slot::Start,
        None => Slot::After(before),
    };
    Some(Spot { is_nested, ..Spot::new(block, position, expr.word()?, expr.span) })
}

fn in_table(statement: &Statement, table: &Table, offset: usize) -> Option<Spot> {
    let (plural, field) = match &statement.items.first()?.kind {
        ExprKind::Member(owner, field) => (owner.word()?, field.word()),
        _ => (statement.keyword()?, None),
    };
    let block = Block::Fields(Some(kind_named(plural)?));
    let cells = table
        .rows
        .iter()
        .enumerate()
        .flat_map(|(row, it)| it.cells.iter().enumerate().map(move |(column, cell)| (row, column, cell)));
    let (row, column, cell) = cells.into_iter().find(|(.., cell)| holds(cell.span, offset))?;
    let heading = table.rows[0].cells.get(column)?.text.to_lowercase().replace([' ', '-'], "_");
    let items = cell.items.as_deref().unwrap_or_default();
    match (row, column, field) {
        (0, _, None) => Some(Spot::new(block, Slot::Heading, &heading, cell.span)),
        (0, ..) => among(items, vec!["when".into()], Block::Statements, offset),
        (_, 0, _) => among(items, vec![plural.into()], Block::Statements, offset),
        _ => among(items, vec![field.map_or(heading, String::from)], block, offset),
    }
}
