//! `waive CODE "reason"`: takes the waivers out of a title's statements, and notes what each stands by.

use railspec_dsl::{Expr, Span, Statement};
use railspec_engine::model::Kind;

use super::Lowering;
use super::gather::kind_named;
use crate::input::syntax::{members, text_of};
use crate::limits;
use crate::report::{Code, Diagnostic, Help, suggest};

lesson! {
    /// `waive CODE "reason"` waives a warning where the printed game really is unusual. The reason is for the next
    /// reader, so it cannot be left out. An error cannot be waived, since a title that has one cannot be right.
    BadWaiver,
    bad "train 3 { reach 4; waive train-reach }",
    good r#"train 3 { reach 4; waive train-reach "The card says four stops." }"#,
}

pub(crate) struct Waiver {
    pub(crate) code: Code,
    pub(crate) span: Span,
    /// The statement that it stands in or before, with its block or table.
    pub(crate) covers: Span,
    /// The rows that this statement is the block of.
    pub(crate) rows: Vec<(Kind, String)>,
    /// The ids or values to which it is narrowed, if any.
    pub(crate) only: Vec<String>,
    /// Whether it comes from a title that this one extends.
    pub(crate) inherited: bool,
}

fn is_waiver(statement: &Statement) -> bool {
    statement.keyword() == Some("waive")
}

fn whole(statement: &Statement) -> Span {
    let table = statement.table.as_ref().and_then(|table| table.rows.last()).map(|row| row.span);
    statement.span.to(table.or(statement.block.as_ref().map(|block| block.span)).unwrap_or(statement.span))
}

/// The rows that a statement is the block of.
fn rows_of(statement: &Statement, in_map: bool) -> Vec<(Kind, String)> {
    let named =
        |kind, items: &[Expr]| members(items).into_iter().filter_map(|it| Some((kind, it.word()?.into()))).collect();
    match (statement.keyword().unwrap_or_default(), statement.rest()) {
        ("area", _) => statement.body().iter().filter_map(|part| Some((Kind::Hex, part.keyword()?.into()))).collect(),
        _ if in_map => named(Kind::Hex, &statement.items),
        ("power", names) => named(Kind::Action, names),
        ("replace", [kind, names @ ..]) => kind.word().and_then(kind_named).map_or(Vec::new(), |it| named(it, names)),
        (keyword, names) => kind_named(keyword).map_or(Vec::new(), |kind| named(kind, names)),
    }
}

impl Lowering {
    pub(super) fn take_waivers(&mut self, statements: &mut Vec<Statement>, inherited: bool) {
        self.take_between(statements, false, inherited);
    }

    /// Among whole statements, a waiver is for the one after it, or at the end of a file or block for the one before.
    fn take_between(&mut self, statements: &mut Vec<Statement>, in_map: bool, inherited: bool) {
        for (at, waiver) in statements.iter().enumerate().filter(|(_, statement)| is_waiver(statement)) {
            if self.is_swamped() {
                break;
            }
            let fits = |other: &&Statement| !is_waiver(other) && other.span.file == waiver.span.file;
            let target = statements[at..].iter().find(fits).or_else(|| statements[..at].iter().rfind(fits));
            let target = target.unwrap_or(waiver);
            self.waiver(waiver, whole(target), rows_of(target, in_map), inherited);
        }
        statements.retain(|statement| !is_waiver(statement));
        statements.iter_mut().for_each(|statement| self.take_inside(statement, in_map, inherited));
    }

    fn take_inside(&mut self, statement: &mut Statement, in_map: bool, inherited: bool) {
        let Some(mut block) = statement.block.take() else { return };
        match statement.keyword() {
            Some("example" | "claim" | "erratum") => {}
            Some(word @ ("map" | "option" | "when")) => {
                self.take_between(&mut block.statements, word == "map", inherited)
            }
            _ => {
                let waivers: Vec<_> = block.statements.extract_if(.., |inner| is_waiver(inner)).collect();
                for power in block.statements.iter_mut().filter(|inner| inner.keyword() == Some("power")) {
                    self.take_inside(power, false, inherited);
                }
                statement.block = Some(block);
                for waiver in &waivers {
                    self.waiver(waiver, whole(statement), rows_of(statement, in_map), inherited);
                }
                return;
            }
        }
        statement.block = Some(block);
    }

    fn waiver(&mut self, statement: &Statement, covers: Span, rows: Vec<(Kind, String)>, inherited: bool) {
        if statement.broken {
            return;
        }
        let (span, is_full) = (statement.span, self.waivers.len() == limits::ROWS);
        let mut refuse =
            |message: String, help: Help| self.report(Diagnostic::new(Code::BadWaiver, span, message, help));
        let items = members(statement.rest());
        let words: Vec<_> = items.iter().map_while(|item| item.word()).collect();
        let reason: Option<String> = items[words.len()..].iter().map(|item| text_of(item)).collect();
        let (Some((word, only)), Some(reason), None, None) =
            (words.split_first(), reason, &statement.block, &statement.table)
        else {
            return refuse("this is not the form of a waiver".into(), "write `waive CODE \"reason\"`".into());
        };
        let waivable = |code: &Code| code.is_warning() && *code != Code::NeedlessWaiver;
        match Code::named(word) {
            None => {
                let known = Code::ALL.iter().copied().filter(waivable).map(Code::word);
                refuse(format!("no warning is called `{word}`"), suggest(word, known, "warnings"))
            }
            Some(code) if !waivable(&code) => refuse(
                format!("`{word}` cannot be waived"),
                format!("take this out and put the title right; `railspec explain {word}` says how").into(),
            ),
            Some(_) if reason.trim().is_empty() => refuse(
                "this waiver gives no reason".into(),
                format!("say why the title is right, as in `waive {word} \"The board prints it so.\"`").into(),
            ),
            Some(_) if is_full => {
                refuse("there are too many waivers".into(), format!("a title can have {}", limits::ROWS).into())
            }
            Some(code) => {
                let only = only.iter().map(|&word| word.into()).collect();
                self.waivers.push(Waiver { code, span, covers, rows, only, inherited })
            }
        }
    }
}
